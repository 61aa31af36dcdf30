"""Key press to repaint in Chromium, against an empty Streamlit rerun; and the time to first page.

python -m benchmarks.clicks
"""

import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.texts import sentences
from stsim_core.views.walk.steps import STEPS
from tests.serving import ROOT, Visitor, serve

EMPTY_APP = """
import streamlit as st
st.button("Next", shortcut="PageDown")
st.session_state["runs"] = st.session_state.get("runs", 0) + 1
st.html(f'<p data-step="{st.session_state["runs"]}">.</p>')
"""
# Resolves in the first frame after the step on the page has changed.
WATCH = """() => {
    const step = () => document.querySelector("[data-step]")?.dataset.step;
    const before = step();
    window.timed = new Promise((done) => addEventListener("keydown", ({ timeStamp }) => {
        const look = () => step() && step() !== before
            ? setTimeout(() => done(performance.now() - timeStamp))
            : requestAnimationFrame(look);
        requestAnimationFrame(look);
    }, { once: true, capture: true }));
}"""


def press(page: Page, key: str) -> float:
    page.wait_for_timeout(250)
    page.evaluate(WATCH)
    page.keyboard.press(key)
    return page.evaluate("window.timed")


def main() -> None:
    there_and_back = ["PageDown"] * (len(STEPS) - 1) + ["PageUp"] * (len(STEPS) - 1)
    cases = {"the paper's example": {}}
    for words in (25, 100):
        first, second = sentences(2, words, seed=int(time.time()))
        cases[f"two new {words}-word texts"] = {"text1": first, "text2": second}

    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        Path(folder, "empty.py").write_text(EMPTY_APP)
        command = (sys.executable, "-m", "streamlit", "run", str(Path(folder, "empty.py")))
        with serve(command, ROOT) as empty, Visitor(browser) as visitor:
            page = visitor.open(empty.url)
            floor = statistics.median(press(page, "PageDown") for _ in range(20))
        print(f"{'an empty rerun':28} median {floor:4.0f} ms")

        with Visitor(browser) as visitor:
            start = time.perf_counter()
            with serve() as app:
                visitor.page.goto(app.url)
                visitor.page.wait_for_selector("[data-step]")
                first_page = time.perf_counter() - start
                for name, parameters in cases.items():
                    page = visitor.open(app.url, **parameters)
                    times = [press(page, key) for key in there_and_back]
                    median = statistics.median(times)
                    ratio = f"{median / floor:.1f} x an empty rerun"
                    print(f"{name:28} median {median:4.0f} ms, worst {max(times):4.0f} ms, {ratio}")
        print(f"from the command to the first page: {first_page:.1f} s")


if __name__ == "__main__":
    main()
