"""The app's navigation. Start it with `stsim app` or `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from stsim_core.app import access, shell


def main() -> None:
    shell.run(Path(__file__).parent / "pages")


access.stay_offline()
app = st.App(main)
