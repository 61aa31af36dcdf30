"""From running text to a `Document`, in one call or as work for the runner."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np

from stsim_core.base.batches import Progress, batches
from stsim_core.base.given import Text, as_text
from stsim_core.base.limits import check_document
from stsim_core.base.ragged import Floats
from stsim_core.base.registry import Choice
from stsim_core.base.runner import Cost, Work
from stsim_core.base.settings import PAPER, Settings
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.choice import choose
from stsim_core.senses.document import Document, ScoredSentence
from stsim_core.senses.pooling import pooled
from stsim_core.senses.result import Overrides
from stsim_core.text.language import not_english, refused
from stsim_core.text.passage import read
from stsim_core.text.reading import Reading
from stsim_core.text.sentences import PlacedSentence, split_sentences


def identify_document(
    text: Text,
    method: Choice = "embedding",
    *,
    overrides: Overrides | None = None,
    settings: Settings = PAPER,
    progress: Progress | None = None,
) -> Document:
    r"""Choose a sense for each word of running text, which is read sentence by sentence.

    Args:
        text: Up to 200,000 characters. Hard-wrapped lines are rejoined.
        method: A name in `METHODS`, or a function of your own.
        overrides: Senses of your own: a written word or position -> a sense or candidate number.
        settings: The choices that the papers leave open.
        progress: Called now and then with the sentences done and their total.

    Raises:
        NotEnglish: Most of it is in another language. A few such sentences just get no senses.

    >>> found = identify_document("It rained. The pitcher poured\nlemonade into a glass.", "lesk")
    >>> word = found.word("lemonade")
    >>> word.sense, word.start, word.end, found.sentences[word.sentence].text
    ('lemonade.n.01', 30, 38, 'The pitcher poured lemonade into a glass.')
    """
    work = document_work(as_text(text, "The document"), METHODS[method].spelling, settings)
    microseconds = (work.cost.seconds * 1e6).astype(int)
    parts = [work.part(rows)() for rows in batches(microseconds, progress, most=1_000_000)]
    document: Document = work.join(parts)
    return document.overruled(overrides or {})


def document_work(text: str, method: str, settings: Settings = PAPER) -> Work:
    """What `identify_document` does, with a row for each sentence. Its result is a `Document`."""
    chosen, sentences = METHODS[method], split_sentences(check_document(text))
    settings = settings.or_else(chosen.defaults)
    return Work(
        (document_work, text, chosen.spelling, settings),
        Cost.of_rows([chosen], [len(each.text) for each in sentences]),
        lambda rows: partial(_scored, sentences[rows], method, settings),
        partial(_joined, text, chosen.spelling, settings),
    )


def _scored(
    sentences: Sequence[PlacedSentence], method: str, settings: Settings
) -> list[ScoredSentence]:
    texts = [each.text for each in sentences]
    passages = [
        replace(read(text, settings), targets=(), english=False)
        if foreign
        else read(text, settings)
        for text, foreign in zip(texts, refused(texts, settings), strict=True)
    ]
    reading = Reading(passages, settings)
    scores = _by_sentence(reading, choose(reading, METHODS[method]).scores.values)
    return list(map(ScoredSentence, sentences, passages, scores, scores))


def _by_sentence(reading: Reading, scores: Floats) -> list[Floats]:
    return np.split(scores, reading.candidates.starts[reading.targets.starts[1:-1]])


def _joined(
    text: str, method: str, settings: Settings, parts: Iterable[list[ScoredSentence]]
) -> Document:
    sentences = tuple(chain.from_iterable(parts))
    foreign = [each.text for each in sentences if not each.passage.english]
    if 2 * sum(map(len, foreign)) > sum(len(each.text) for each in sentences):
        raise not_english(foreign[0])
    if (pull := METHODS[method].pooling) and len(sentences) > 1:
        reading = Reading([each.passage for each in sentences], settings)
        alone = np.concatenate([each.scores for each in sentences])
        scores = _by_sentence(reading, pooled(reading, alone, np.zeros(len(sentences), int), pull))
        sentences = tuple(replace(s, scores=new) for s, new in zip(sentences, scores, strict=True))
    return Document(text, method, settings, sentences)
