"""The app's navigation. Start it with `stsim app` or `streamlit run app.py`."""

import gc
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from stsim_core.app import access, shell
from stsim_core.app.classroom import channel
from stsim_core.app.upload_budget import UploadGate


def main() -> None:
    shell.run(Path(__file__).parent / "pages")


access.stay_offline()
# With a class connected, a full collection stops everyone for a fifth of a second: have fewer.
gc.set_threshold(5_000)
app = st.App(
    main, lifespan=channel.lifespan, routes=channel.routes(), middleware=[Middleware(UploadGate)]
)
