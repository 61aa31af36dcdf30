"""Speed and memory of the sense methods, accuracy of the tagger, and the two settings on raw text.

Run: python -m benchmarks.sense_methods
"""

import random
import time
import tracemalloc
from collections.abc import Callable, Iterable
from functools import partial
from itertools import cycle, islice
from statistics import median

from stsim_core import METHODS, Settings, StsimError, identify, neural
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


def usable() -> list[str]:
    """Every sense method that can run here, with what it needs loaded."""
    names = [m for m in METHODS.spellings() if not neural.missing(METHODS[m])]
    for name in names:
        identify("Load what this method needs", name)
    return names


def speed(corpus: SenseCorpus) -> ResultTable:
    texts = list(dict.fromkeys(each.text for each in corpus.instances))
    sentences = random.Random(0).sample([t for t in texts if len(read(t).words) == 25], 15)
    longest = " ".join(texts)[:MAX_TEXT_CHARACTERS]
    rows = []
    for method in usable():
        tag = partial(identify, method=method)
        times = [1000 * seconds(partial(tag, text)) for text in sentences]
        whole = seconds(partial(answer, corpus, method))
        cells = [median(times), max(times), 1000 * seconds(partial(tag, longest)), whole]
        rows.append([ResultCell(f"`{method}`"), *(ResultCell(f"{cell:.1f}") for cell in cells)])
    if neural.LARGE.ready():  # on single sentences only: ALL would take a minute more
        tag = partial(identify, method="embedding:large")
        times = [1000 * seconds(partial(tag, text)) for text in ["Load it", *sentences]][1:]
        cells = "`embedding:large`", f"{median(times):.1f}", f"{max(times):.1f}", "", ""
        rows.append([*map(ResultCell, cells)])
    titles = ["25 words, median ms", "25 words, worst ms", "5,000 characters, ms", "ALL, s"]
    return ResultTable(["Sense method", *titles], rows)


def memory() -> ResultTable:
    """The most that one call and one trace allocate, on the costliest texts within the limit."""
    short = [name for name in wordnet().lemmas.names if name.isalpha() and len(name) < 6]
    dense = sorted(short, key=lambda name: -len(look_up(name).candidates) / (len(name) + 1))
    words = {"Digits": "123456789", "13 polysemous words": dense[:13], "1,000 of them": dense}

    def megabytes(method: str, some: Iterable[str]) -> ResultCell:
        text = " ".join(islice(cycle(some), MAX_TEXT_CHARACTERS))[:MAX_TEXT_CHARACTERS]
        tracemalloc.start()
        try:
            found = identify(text, method, settings=Settings(check_language=False))
            assert max(found.tagged, key=lambda word: len(word.candidates)).trace
            return ResultCell(f"{tracemalloc.get_traced_memory()[1] / 2**20:.0f}")
        except StsimError:
            return ResultCell("refused")
        finally:
            tracemalloc.stop()

    rows = [
        [ResultCell(f"`{method}`"), *(megabytes(method, some) for some in words.values())]
        for method in usable()
    ]
    return ResultTable(["Working memory, MB", *words], rows)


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
            cells = [ResultCell(percent(headline(answers).value)) for answers in results]
            rows.append([ResultCell(f"`{method}`, {title}"), *cells])
    return ResultTable(["", *READINGS], rows)


if __name__ == "__main__":
    everything = read_all()
    raw = {"ALL (F1)": everything, "TWA (accuracy)": read_twa()}
    for table, *data in [
        (speed, everything),
        (memory,),
        (tagger_accuracy, everything),
        (on_raw_text, raw),
    ]:
        print(as_markdown(table(*data)), end="\n\n", flush=True)
