"""Every feature through function, command and page, on a small and a large input.

python -m benchmarks.features   (needs the corpora and the sentence encoder)

Functions and pages are timed warm, on texts they have not seen. A command includes Python's start.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path

import stsim_core as stsim
from benchmarks.stopwatch import chromium, lap, typing
from benchmarks.texts import pairs, sentences
from stsim_core.app.walkthrough.walk_state import WalkState
from stsim_core.app.walkthrough.walk_view import on_paper
from stsim_core.app.walkthrough.worksheet import handout
from stsim_core.corpora.all_words import read_all
from stsim_core.corpora.csv_output import to_csv
from stsim_core.corpora.pair_sets import load_pairs
from stsim_core.corpora.twa import read_twa
from stsim_core.evaluation.answers import answer
from stsim_core.evaluation.printed import WORD_MEASURES
from tests.serving import Visitor, serve

MAIN = "[data-testid=stMain]"
BOTH = ["gloss-context", "first-sense"]
Row = tuple[str, str, float | None, float | None, float | None]
seeds = count(100)


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def function(work: Callable[[str, str], object], words: int) -> float:
    return statistics.median([timed(partial(work, *p)) for p in pairs(4, words, next(seeds))][1:])


def command(*arguments: object) -> float:
    line = [sys.executable, "-m", "stsim_core", *map(str, arguments)]
    return timed(partial(subprocess.run, line, check=True, capture_output=True))


def flags(name: str, values: list[str]) -> list[str]:
    return [f"--{name}={value}" for value in values]


def texts(visitor: Visitor, url: str) -> Iterator[Row]:
    methods, measures = list(stsim.METHODS.rows), list(stsim.MEASURES.rows)
    for words in (25, 700):
        size, (a, b) = f"{words} words", sentences(2, words, next(seeds))

        def page(path: str, words: int = words, b: str = b, **parameters: str) -> float:
            opened = visitor.open(url, path, text2=b, **parameters)
            return typing(opened, MAIN, sentences(4, words, next(seeds)))[1]

        yield (
            "The paper's senses",
            size,
            function(lambda a, b: stsim.identify(a), words),
            command("senses", a),
            page("", step="choice"),
        )
        yield (
            "The paper's similarity, with its trace",
            size,
            function(stsim.explain, words),
            command("compare", a, b, "--measure=lin"),
            page("", step="sense-vectors"),
        )
        yield (
            "Every sense method",
            size,
            function(lambda a, b: [stsim.identify(a, m) for m in methods], words),
            command("senses", a, *flags("method", methods)),
            page("debug", view="methods"),
        )
        yield (
            "Every measure",
            size,
            function(lambda a, b: stsim.score_pairs([(a, b)], measures), words),
            command("compare", a, b, *flags("measure", measures)),
            page("compare", measures=",".join(measures)),
        )
    words_page = visitor.open(url, "words", view="measures")
    two_words = typing(words_page, MAIN, ["run", "cut", "play", "set"], "Word 1")[1]
    yield (
        "Two senses",
        "one pair",
        timed(partial(stsim.explain_words, "dog.n.01", "cat.n.01")),
        None,
        two_words,
    )


def files(visitor: Visitor, url: str, folder: Path) -> Iterator[Row]:
    def written(rows: int) -> Path:
        path = folder / f"{next(seeds)}.csv"
        labelled = [(*pair, n % 2) for n, pair in enumerate(pairs(rows, 20, next(seeds)))]
        path.write_text(to_csv(["text1", "text2", "label"], labelled), "utf-8")
        return path

    for rows in (100, 10_000):
        asked = {"data": "own", "view": "results", "measures": ",".join(WORD_MEASURES)}
        path, page = written(rows), visitor.open(url, "your_data", **asked)
        yield (
            "A file, six measures with and without WSI",
            f"{rows:,} pairs",
            timed(lambda path=path: stsim.score_pairs(stsim.read_pairs(path), senses=BOTH)),
            command("score", path, *flags("method", BOTH)),
            lap(page, MAIN, partial(page.locator("input[type=file]").set_input_files, path))[1],
        )
    for rows in (1, 60):
        walks = [WalkState(text1=a, text2=b) for a, b in pairs(rows, 20, next(seeds))]
        sheets = (handout(on_paper(w), solved=solved) for w in walks for solved in (False, True))
        made = command("handout", written(rows), "--out", folder / f"sheets{rows}")
        yield (
            "Handouts",
            f"{rows} pair" + "s" * (rows > 1),
            timed(partial(list, sheets)),
            made,
            None,
        )


def collections(visitor: Visitor, url: str, folder: Path) -> Iterator[Row]:
    """Under the default measure, `embedding`. Each interface gets texts of its own."""

    def written(rows: int) -> Path:
        path = folder / f"{next(seeds)}.txt"
        path.write_text("\n".join(sentences(rows, 12, next(seeds))), "utf-8")
        return path

    query = "A doctor treats a disease."
    for feature, view, work, name, *more in (
        ("Search", "search", partial(stsim.nearest, [query]), "search", query),
        ("Duplicates", "duplicates", stsim.duplicates, "duplicates"),
        ("Clusters (the page adds a map)", "", stsim.cluster, "cluster"),
    ):
        for rows in (100, 3_000):
            page = visitor.open(url, "collection", data="own", view=view, query=query)
            upload = partial(page.locator("input[type=file]").set_input_files, written(rows))
            work(sentences(20, 12, next(seeds)))
            yield (
                feature,
                f"{rows:,} texts",
                timed(partial(work, sentences(rows, 12, next(seeds)))),
                command(name, written(rows), *more),
                lap(page, MAIN, upload)[1],
            )


def documents(visitor: Visitor, url: str, folder: Path) -> Iterator[Row]:
    def document(words: int) -> str:
        return " ".join(f"{each.capitalize()}." for each in sentences(words // 20, 20, next(seeds)))

    for words in (500, 25_000):
        (path := folder / "document.txt").write_text(document(words), "utf-8")
        page = visitor.open(url, "debug", prose="yes", method="pagerank")
        yield (
            "A document, under `pagerank`",
            f"{words:,} words",
            timed(partial(stsim.identify_document, document(words), "pagerank")),
            command("senses", path, "--method=pagerank"),
            typing(page, MAIN, [document(40), document(words)], "Document")[1],
        )


def corpora(visitor: Visitor, url: str) -> Iterator[Row]:
    def first_visit(path: str, **parameters: str) -> float:
        return timed(partial(visitor.open, url, path, **parameters))

    for split, size in (("test", "1,725 pairs"), ("all", "5,801 pairs")):
        yield (
            "MSRP, Table 2",
            size,
            timed(lambda split=split: stsim.score_pairs(load_pairs("msrp", split), senses=BOTH)),
            command("evaluate", "msrp", "--split", split, *flags("method", BOTH)),
            first_visit("msrp", split=split),
        )
    for name, size, read in (
        ("twa", "993 words", read_twa),
        ("all-words", "7,253 words", read_all),
    ):
        yield (
            f"The paper's method on `{name}`",
            size,
            timed(lambda read=read: answer(read(), "gloss-context")),
            command("evaluate", name, "--method=gloss-context"),
            first_visit("benchmark", corpus=name, methods="gloss-context"),
        )


def main() -> None:
    print("| Feature | Input | Function | Command | Page |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, serve() as app, chromium() as browser:
        visitor = Visitor(browser)
        for rows in (
            texts(visitor, app.url),
            files(visitor, app.url, Path(folder)),
            collections(visitor, app.url, Path(folder)),
            documents(visitor, app.url, Path(folder)),
            corpora(visitor, app.url),
        ):
            for feature, size, *times in rows:
                cells = ("–" if ms is None else f"{ms:,.{int(ms < 10)}f}" for ms in times)
                print(f"| {feature} | {size} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
