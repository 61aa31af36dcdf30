"""Clicks in Chromium, each as a ratio to an empty Streamlit rerun; and the time to the first page.

python -m benchmarks.clicks
"""

import statistics
import time

from benchmarks.stopwatch import chromium, empty_rerun, lap, press, typing
from benchmarks.texts import sentences
from stsim_core.app.walkthrough.steps import STEPS
from tests.serving import Visitor, serve

MAIN = "[data-testid=stMain]"
THERE_AND_BACK = ["PageDown"] * (len(STEPS) - 1) + ["PageUp"] * (len(STEPS) - 1)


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

            for title, given in [("the paper's example", []), ("two 25-word texts", texts[:2])]:
                page = visitor.open(app.url, **dict(zip(("text1", "text2"), given, strict=False)))
                steps = (press(page, ".step header", key) for key in THERE_AND_BACK)
                report(f"A step, {title}", statistics.median(steps))
            report("Walk-through, a new text", typing(page, ".sentences", texts[2:])[0])

            page = visitor.open(app.url, "debug", view="methods")
            first, whole = typing(page, "table.methods", texts)
            report("Debug grid, a new text", first)
            report("Debug grid, with the slow methods", whole)
            page = visitor.open(app.url, "debug")
            words = page.locator("button.tagged:not(.picked)")
            picks = (lap(page, MAIN, words.nth(n).click)[0] for n in range(9))
            report("Debug, another word", statistics.median(picks))

            page = visitor.open(app.url, "compare", text2=texts[0])
            report("Compare, a new text", typing(page, ".axis", texts)[0])

            page = visitor.open(app.url, "msrp")
            page.get_by_role("slider").focus()
            moves = (press(page, "table.counts", "ArrowRight") for _ in range(9))
            report("MSRP, the threshold", statistics.median(moves))
    print(f"\nFrom `stsim app` to the first page: {first_page:.1f} s")


if __name__ == "__main__":
    main()
