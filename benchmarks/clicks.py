"""Clicks in Chromium, each as a ratio to an empty Streamlit rerun; and the time to the first page.

python -m benchmarks.clicks
"""

import json
import statistics
import time
from functools import partial

from benchmarks.stopwatch import chromium, empty_rerun, lap, press, typing
from benchmarks.texts import sentences
from stsim_core import neural
from tests.serving import Visitor, serve

MAIN = "[data-testid=stMain]"
WALKS = [
    "gloss-context",
    "lesk",
    "extended-lesk",
    "max-similarity",
    "centrality",
    "pagerank",
    "svsm",
]
STEP = ".step header"


def main() -> None:
    def report(title: str, milliseconds: float) -> None:
        print(f"| {title} | {milliseconds:.0f} | {milliseconds / floor:.1f} |")

    texts = sentences(12, seed=7)
    with chromium() as browser, Visitor(browser) as visitor:
        floor = empty_rerun(browser)
        print("| Action | Median ms | Ratio |\n|---|---|---|")
        report("An empty rerun", floor)
        start = time.perf_counter()
        with serve() as app:
            visitor.page.goto(app.url)
            visitor.page.wait_for_selector("[data-step]")
            first_page = time.perf_counter() - start

            for method in WALKS + ["embedding"] * neural.ready():
                page = visitor.open(app.url, method=method, text1=texts[0], text2=texts[1])
                steps = len(json.loads(page.get_attribute("[data-steps]", "data-steps") or "")) - 1
                keys = ["PageDown"] * steps + ["PageUp"] * steps
                report(f"A step, {method}", statistics.median(press(page, STEP, k) for k in keys))
                report(f"A new text, {method}", typing(page, ".sentences", texts[2:8])[0])
            page = visitor.open(app.url, step="words")
            names = ["6 Cosine", "2 Glosses", "10 Vectors", "4 Union"] * 3
            jumps = (lap(page, STEP, page.get_by_label(name).click)[0] for name in names)
            report("A jump to a far step", statistics.median(jumps))

            page = visitor.open(app.url, "debug", view="methods")
            first, whole = typing(page, ".methods", texts)
            report("Debug grid, a new text", first)
            report("Debug grid, with the slow methods", whole)
            page = visitor.open(app.url, "debug")
            words = page.locator("button.word:not(.picked)")
            picks = (lap(page, MAIN, words.nth(n).click)[0] for n in range(9))
            report("Debug, another word", statistics.median(picks))

            page = visitor.open(app.url, "compare", text2=texts[0])
            report("Compare, a new text", typing(page, ".axis", texts)[0])

            page = visitor.open(app.url, "words")
            names = ["run", "cut", "play", "set", "line", "head"]
            report("Words, a new word's tree", typing(page, ".tree", names, "Word")[0])

            page = visitor.open(app.url, "collection")
            points = page.locator(".point-map [role=button]")
            picks = (lap(page, MAIN, partial(points.nth(n).press, "Enter"))[0] for n in range(9))
            report("Collections, a text's neighbours", statistics.median(picks))

            page = visitor.open(app.url, "msrp")
            page.get_by_role("slider").focus()
            moves = (press(page, "table.counts", "ArrowRight") for _ in range(9))
            report("MSRP, the threshold", statistics.median(moves))
    print(f"\nFrom `stsim app` to the first page: {first_page:.1f} s")


if __name__ == "__main__":
    main()
