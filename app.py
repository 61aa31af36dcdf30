"""The app's navigation. Start it with `stsim app` or `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from stsim_core.app import access, shell

PAGES = {
    "walkthrough": "Walk-through",
    "debug": "Debug",
    "words": "Words",
    "compare": "Compare",
    "msrp": "MSRP",
    "your_data": "Your data",
    "benchmark": "Sense benchmark",
    "lesson": "Lesson",
}


def main() -> None:
    folder = Path(__file__).parent / "pages"
    pages = [
        st.Page(
            folder / f"{name}.py",
            title=title,
            default=name == "walkthrough",
            visibility="hidden" if name == "lesson" else "visible",  # the walk-through links to it
        )
        for name, title in PAGES.items()
    ]
    shell.run(st.navigation(pages, position="top"))


access.stay_offline()
app = st.App(main)
