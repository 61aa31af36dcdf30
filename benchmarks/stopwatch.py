"""Timing in Chromium, from a key press or click to the repaint."""

import os
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from tests.serving import Visitor, serve, settle

_EMPTY_APP = """
import streamlit as st
st.button("Next", shortcut="PageDown")
st.session_state["runs"] = st.session_state.get("runs", 0) + 1
st.html(f'<p id="runs">{st.session_state["runs"]}</p>')
"""
# Notes the next action, and the end of each later frame in which the element's text has changed.
_WATCH = """(selector) => {
    const read = () => document.querySelector(selector)?.textContent;
    const lap = (window.lap = { text: read(), changes: [] });
    for (const kind of ["keydown", "click", "change"])
        addEventListener(kind, (e) => (lap.start ??= e.timeStamp), { once: true, capture: true });
    const look = () => {
        if (window.lap !== lap) return;
        if (lap.start && read() && read() !== lap.text) {
            lap.text = read();
            setTimeout(() => lap.changes.push(performance.now() - lap.start));
        }
        requestAnimationFrame(look);
    };
    look();
}"""


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("STSIM_CHROMIUM", "chromium"))
        yield playwright.chromium.launch(executable_path=path)


def lap(page: Page, selector: str, act: Callable[[], object]) -> tuple[float, float]:
    """Milliseconds to the first change of the element, and to its last."""
    page.evaluate(_WATCH, selector)
    act()
    page.wait_for_function("window.lap.changes.length", polling=200)
    settle(page)
    changes = page.evaluate("window.lap.changes")
    return changes[0], changes[-1]


def press(page: Page, selector: str, key: str) -> float:
    return lap(page, selector, partial(page.keyboard.press, key))[0]


def typing(page: Page, selector: str, texts: list[str], box: str = "Text 1") -> list[float]:
    """The medians of `lap` for entering each text. The first only warms up."""
    laps = []
    for text in texts:
        page.get_by_label(box, exact=True).fill(text)
        laps.append(lap(page, selector, partial(page.keyboard.press, "Enter")))
    return [statistics.median(column) for column in zip(*laps[1:], strict=True)]


def empty_rerun(browser: Browser) -> float:
    with tempfile.TemporaryDirectory() as folder:
        (script := Path(folder, "empty.py")).write_text(_EMPTY_APP)
        with (
            serve((sys.executable, "-m", "streamlit", "run", str(script))) as app,
            Visitor(browser) as visitor,
        ):
            page = visitor.open(app.url)
            return statistics.median(press(page, "#runs", "PageDown") for _ in range(15))
