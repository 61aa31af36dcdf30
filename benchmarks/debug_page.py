"""The Debug page's repaints in Chromium, each as a ratio to an empty Streamlit rerun.

python -m benchmarks.debug_page
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import sync_playwright

from stsim_core.corpora.sense_sets import read_sample
from tests.serving import Visitor, serve, settle

ROUNDS, WORDS = 15, 25
EMPTY_APP = "import streamlit as st\nst.text(st.text_input('Text 1'))"

# From the next key or click to the frame after `element` has changed, and to the first frame in
# which nothing in it is still being worked out.
STOPWATCH = """selector => { window.lap = new Promise((resolve) => {
  const read = () => document.querySelector(selector)?.textContent ?? "", before = read();
  let start, first;
  for (const kind of ["keydown", "click"])
    addEventListener(kind, () => (start ??= performance.now()), { once: true, capture: true });
  const frame = () => {
    if (start && read() !== before) {
      first ??= performance.now() - start;
      if (!read().includes("working…")) return resolve([first, performance.now() - start]);
    }
    requestAnimationFrame(frame);
  };
  frame();
}) }"""


def sentences() -> list[str]:
    """All different, so that no answer comes from a cache."""
    words = " ".join(dict.fromkeys(each.text for each in read_sample().instances)).split()
    return [" ".join(words[k * WORDS : (k + 1) * WORDS]) for k in range(ROUNDS + 1)]


def laps(page: Any, selector: str, texts: list[str] | None = None) -> list[float]:
    """Medians for typing each text, or else for picking word after word. The first warms up."""
    times = []
    for k in range(ROUNDS + 1):
        box = page.get_by_label("Text 1", exact=True)
        if texts:
            box.fill(texts[k])
        page.evaluate(STOPWATCH, selector)
        if texts:
            box.press("Enter")
        else:
            page.locator("button.tagged:not(.picked)").nth(k % 8).click()
        times.append(page.evaluate("window.lap"))
        settle(page)
    return [median(column) for column in zip(*times[1:], strict=True)]


def main() -> None:
    texts = sentences()
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        path = shutil.which(os.environ.get("STSIM_CHROMIUM", "chromium"))
        browser = playwright.chromium.launch(executable_path=path)
        (script := Path(folder) / "empty.py").write_text(EMPTY_APP)
        with serve((sys.executable, "-m", "streamlit", "run", str(script))) as app:
            empty, _ = laps(Visitor(browser).open(app.url), "[data-testid=stText]", texts)
        with serve() as app:
            grid = Visitor(browser).open(app.url, "debug", view="methods")
            first, whole = laps(grid, "table.methods", texts)
            why = Visitor(browser).open(app.url, "debug", text1=texts[0])
            picked, _ = laps(why, ".debug-panes")
    for name, time in {
        "empty rerun": empty,
        f"grid for a new {WORDS}-word text, first paint": first,
        "the same, with the slow methods": whole,
        "another word picked": picked,
    }.items():
        print(f"{name:45} {time:5.0f} ms  {time / empty:4.1f} x")


if __name__ == "__main__":
    main()
