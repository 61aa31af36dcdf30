"""The cosine of two sentence vectors, and the encoding that the neural measures share."""

from dataclasses import dataclass

import numpy as np

from stsim_core import neural
from stsim_core.base.blocks import FIRST, SECOND, Block, Formula, Strip
from stsim_core.base.ragged import Floats
from stsim_core.base.settings import Settings
from stsim_core.measures.matrix_form import MatrixForm
from stsim_core.measures.measure import Measure, Trace, WordGrid
from stsim_core.measures.pairs import Pairs
from stsim_core.text.reading import Reading

# The encoder reads each text whole, so the settings about words do not bear on it.
EVERY_WORD = Settings(stop_list="function", multiwords=False)
_EARLY_LAYER = 1
_MAGNIFIED = 6  # a long vector of length 1 has only small entries


@dataclass(frozen=True)
class Encoding:
    reading: Reading
    sentences: np.ndarray  # by text, of length 1
    words: np.ndarray  # by token, of length 1
    early_words: np.ndarray  # the same from an early layer, which says more of the word itself

    def written(self, row: int) -> list[str]:
        passage = self.reading.passages[row]
        return [passage.written(position) for position in range(len(passage.words))]


def encoding(pairs: Pairs) -> Encoding:
    def encode() -> Encoding:
        reading, sentences, words = pairs.read(EVERY_WORD), [], []
        for passage, text in zip(
            reading.passages, neural.encoder().encode(pairs.texts), strict=True
        ):
            sentences.append(text.sentence)
            words.append(text.layers(passage.spans)[:, [-1, _EARLY_LAYER]])
        last, early = neural.unit(np.concatenate(words)).swapaxes(0, 1)
        return Encoding(reading, np.array(sentences, float), last, early)

    return pairs.remember("encoding", encode)


@dataclass(frozen=True, kw_only=True)
class EmbeddingTrace(Trace):
    cosine: float  # which, unlike the score, can be negative
    vectors: tuple[tuple[float, ...], tuple[float, ...]]
    grid: WordGrid  # for the reader: the score does not use it

    def blocks(self) -> list[Block]:
        first, second = np.clip(_MAGNIFIED * np.array(self.vectors), -1, 1).tolist()
        caption = (
            "The encoder's view of each two words in their contexts. It is only a hint: the score "
            "compares the whole texts' vectors above, whose single numbers have no names."
        )
        return [
            Strip(FIRST, first),
            Strip(SECOND, second),
            self.grid.block(caption),
            Formula(f"max(0, {self.cosine:.3f})", self.score),
        ]


def cosines(pairs: Pairs) -> Floats:
    sentences = encoding(pairs).sentences
    return np.einsum("ij,ij->i", sentences[::2], sentences[1::2])


def score(pairs: Pairs, variant: str = "") -> Floats:
    return np.clip(cosines(pairs), 0, 1)


def explain(pair: Pairs, variant: str = "") -> EmbeddingTrace:
    e = encoding(pair)
    first, second = np.split(e.words, [e.reading.starts[1]])
    values = np.clip(first @ second.T, 0, 1).astype(float)
    return EmbeddingTrace(
        score=float(score(pair)[0]),
        cosine=float(cosines(pair)[0]),
        vectors=(tuple(e.sentences[0].tolist()), tuple(e.sentences[1].tolist())),
        grid=WordGrid.of_words(e.written(0), e.written(1), values),
    )


EMBEDDING = Measure(
    name="embedding",
    title="Embedding",
    summary="A neural encoder turns each whole text into 384 numbers, and the score is the cosine "
    "of the two lists.",
    formula="max(0, cos(e1, e2)), e the mean of the encoder's word-piece vectors",
    source="Reimers and Gurevych 2019; the model all-MiniLM-L6-v2",
    score=score,
    explain=explain,
    matrix=MatrixForm(
        lambda texts, variant: neural.encoder().sentences(texts.texts),
        lambda columns, job: lambda rows: np.clip(rows @ columns.T, 0, 1),
        has_stop_list=False,
    ),
    pace=4.3,
    needs_model=True,
    slow=True,
    threshold=0.68,  # no paper has one: the best on MSRP's training split
)
