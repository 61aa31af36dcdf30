"""Speed of the sense methods, accuracy of the tagger, and the two settings on raw text.

Run: python -m benchmarks.sense_methods
"""

import random
import time
from collections.abc import Callable
from functools import partial
from statistics import median

from stsim_core import METHODS, Settings, identify, neural
from stsim_core.base.limits import MAX_TEXT_CHARACTERS
from stsim_core.corpora.all_words import read_all
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.corpora.twa import read_twa
from stsim_core.evaluation.answers import answer
from stsim_core.evaluation.figures import percent
from stsim_core.evaluation.result_table import ResultCell, ResultTable
from stsim_core.evaluation.sense_tables import headline
from stsim_core.lexicon import POS_NAMES, wordnet
from stsim_core.lexicon.lemmas import pos_of
from stsim_core.text.passage import read
from stsim_core.text.words import look_up
from stsim_core.views.tables import as_markdown

READINGS = {
    "Neither": Settings(),
    "Part of speech": Settings(use_pos=True),
    "Multiwords": Settings(multiwords=True),
    "Both": Settings(use_pos=True, multiwords=True),
}


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def speed(corpus: SenseCorpus) -> ResultTable:
    texts = list(dict.fromkeys(each.text for each in corpus.instances))
    sentences = random.Random(0).sample([t for t in texts if len(read(t).words) == 25], 15)
    longest = " ".join(texts)[:MAX_TEXT_CHARACTERS]
    rows = []
    for method in [each for entry in METHODS for each in entry.each_variant()]:
        if not method.needs_model or neural.ready():
            tag = partial(identify, method=method.spelling)
            tag("Load what this method needs")
            times = [1000 * seconds(partial(tag, text)) for text in sentences]
            whole = seconds(partial(answer, corpus, method.spelling))
            cells = [median(times), max(times), 1000 * seconds(partial(tag, longest)), whole]
            rows.append(
                [ResultCell(f"`{method.spelling}`"), *(ResultCell(f"{cell:.1f}") for cell in cells)]
            )
    titles = ["25 words, median ms", "25 words, worst ms", "5,000 characters, ms", "ALL, s"]
    return ResultTable(["Sense method", *titles], rows)


def tagger_accuracy(corpus: SenseCorpus) -> ResultTable:
    """On the instances that are one token which WordNet knows."""
    found = []
    for each in corpus.instances:
        passage, span = read(each.text, READINGS["Part of speech"]), (each.start, each.end)
        if span in passage.spans and (entries := look_up(each.written).entries):
            tagged = passage.words[passage.spans.index(span)].entries[0]
            guesses = entries[0], max(entries, key=wordnet().times_seen), tagged
            found.append((each.pos, *map(pos_of, guesses)))
    groups = [found, *([row for row in found if row[0] == pos] for pos in range(4))]
    rows = [
        [
            ResultCell(title),
            *(ResultCell(percent(sum(r[n] == r[0] for r in g) / len(g))) for g in groups),
        ]
        for n, title in enumerate(["WordNet's order", "WordNet's counts", "The tagger"], 1)
    ]
    return ResultTable(
        ["Part of speech from", f"All {len(found):,}", *(f"{n.title()}s" for n in POS_NAMES)], rows
    )


def on_raw_text(corpora: dict[str, SenseCorpus]) -> ResultTable:
    rows = []
    for method in ("gloss-context", "first-sense"):
        for title, corpus in corpora.items():
            results = [answer(corpus, method, each, raw=True) for each in READINGS.values()]
            results.append(answer(corpus, method))
            cells = [ResultCell(percent(headline(answers).value)) for answers in results]
            rows.append([ResultCell(f"`{method}`, {title}"), *cells])
    return ResultTable(["", *READINGS, "Corpus's own candidates"], rows)


if __name__ == "__main__":
    everything = read_all()
    raw = {"ALL (F1)": everything, "TWA (accuracy)": read_twa()}
    for grid in (speed(everything), tagger_accuracy(everything), on_raw_text(raw)):
        print(as_markdown(grid), end="\n\n")
