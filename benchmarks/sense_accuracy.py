"""How often `embedding` is right, beside the published systems.

Run: python -m benchmarks.sense_accuracy [METHOD ...]. `embedding:large` takes some minutes.
"""

import sys
from collections.abc import Iterator

import numpy as np

from stsim_core.corpora.all_words import read_all
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.corpora.twa import read_twa
from stsim_core.evaluation.answers import Answers, answer
from stsim_core.evaluation.figures import interval, percent
from stsim_core.evaluation.intervals import paired_difference
from stsim_core.evaluation.predicted import PUBLISHED_FILES, as_answers, given_senses, published
from stsim_core.evaluation.result_table import ResultCell, ResultTable
from stsim_core.evaluation.sense_tables import headline
from stsim_core.views.tables import as_markdown
from training.semcor import sentences


def never_tagged(corpus: SenseCorpus) -> np.ndarray:
    """The words none of whose right senses SemCor ever gives to their lemma."""
    words = (word for sentence in sentences(verbs_only_too=True) for word in sentence.words)
    seen = {(word.lemma.lower(), sense) for word in words for sense in word.senses}
    return np.array([seen.isdisjoint((e.word, s) for s in e.gold) for e in corpus.instances])


def tables(methods: list[str]) -> Iterator[ResultTable]:
    corpus, twa = read_all(), read_twa()
    rare = never_tagged(corpus)
    several = rare & np.array([len(each.candidates or ()) > 1 for each in corpus.instances])
    ours = [answer(corpus, method) for method in methods]
    theirs = [as_answers(corpus, *given_senses(published(n, corpus))[0]) for n in PUBLISHED_FILES]

    def figures(each: Answers) -> list[str]:
        shares = [headline(each).value, each.right[rare].mean(), each.right[several].mean()]
        if each.given:
            return [each.method, *map(percent, shares), "", ""]
        more = answer(corpus, each.method, raw=True), answer(twa, each.method)
        return [f"`{each.method}`", *map(percent, [*shares, *(headline(m).value for m in more)])]

    titles = f"Never tagged ({rare.sum():,})", f"Of those, ambiguous ({several.sum():,})"
    rows = [[*map(ResultCell, figures(each))] for each in [*ours, *theirs]]
    yield ResultTable(["", "ALL", *titles, "ALL, raw text", "TWA"], rows)

    def lead(own: Answers, other: Answers) -> ResultCell:
        difference = paired_difference(own.right, other.right)
        return ResultCell(f"{percent(difference.value, True)} ({interval(difference, True)})")

    rows = [[ResultCell(other.method), *(lead(own, other) for own in ours)] for other in theirs]
    yield ResultTable(["Lead on ALL over", *(f"`{method}`" for method in methods)], rows)


if __name__ == "__main__":
    for table in tables(sys.argv[1:] or ["embedding", "embedding:large"]):
        print(as_markdown(table), end="\n\n")
