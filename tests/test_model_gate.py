"""What a page offers while the sentence encoder is missing."""

import re

import pytest
from streamlit.testing.v1 import AppTest

from stsim_core import neural
from stsim_core.app import require_model as gate
from stsim_core.app import waiting
from stsim_core.app.collection import collection_page
from stsim_core.app.collection.collection_state import CollectionState
from stsim_core.app.lesson import view_questions
from stsim_core.app.lesson.view_links import view_at
from stsim_core.base.errors import StsimError
from stsim_core.base.runner import Runner
from stsim_core.collections.collection_study import CollectionStudy
from stsim_core.corpora.text_rows import TextCollection
from stsim_core.evaluation.systems import system


def page():
    import streamlit as st

    from stsim_core.app.require_model import require_model

    st.text("ready" if require_model() else "waiting")


@pytest.fixture
def said(monkeypatch):
    """The extra is installed, the model is not, and the visitor is local."""
    lines = []
    monkeypatch.setattr(neural.Download, "problem", lambda _: "No model yet.")
    monkeypatch.setattr(neural.Download, "can_fetch", lambda _: True)
    monkeypatch.setattr(gate, "RUNNER", None)  # nobody asked for a download
    monkeypatch.setattr(gate, "is_local", lambda: True)
    monkeypatch.setattr(gate, "show", lines.append)
    monkeypatch.setattr(waiting, "show", lines.append)
    monkeypatch.setattr(waiting, "warn", lines.append)
    return lines


@pytest.mark.parametrize("lacking", [(gate, "is_local"), (neural.Download, "can_fetch")])
def test_no_button_for_a_visitor_or_without_the_extra(said, monkeypatch, lacking):
    monkeypatch.setattr(*lacking, lambda *_: False)
    app = AppTest.from_function(page).run()
    assert not app.button and app.text[0].value == "waiting" and "No model yet." in said[0]


def test_the_button_fetches_the_model_and_the_page_goes_on(said, monkeypatch):
    app = AppTest.from_function(page).run()
    assert app.text[0].value == "waiting" and "91 MB" in said[0]
    monkeypatch.setattr(
        gate, "_fetch", lambda _: setattr(neural.Download, "problem", lambda _: None)
    )
    assert app.button[0].click().run().text[0].value == "ready"


@pytest.mark.parametrize(
    ("link", "name"),
    [("compare?open=blend", "entailment-model"), ("?method=embedding", "model")],
)
def test_a_question_starts_no_download(monkeypatch, link, name):
    monkeypatch.setattr(neural.Download, "ready", lambda model: model.name != name)
    monkeypatch.setattr(view_questions, "call", None)
    with pytest.raises(StsimError, match=f"stsim download {name}"):
        view_questions.asked_on(view_at(link))


def test_what_moved_in_a_collection_starts_no_download(monkeypatch):
    monkeypatch.setattr(neural.Download, "ready", lambda model: model is neural.SMALL)
    study = CollectionStudy(TextCollection(["a cat", "a dog"]), system("dice"))
    now = CollectionState(old_measure="blend", old_senses="first-sense", redo=True)
    assert collection_page._before(study, now) == (None, None)


def test_a_failed_download_is_a_message(said, monkeypatch, tmp_path):
    monkeypatch.setenv("STSIM_MODEL", str(tmp_path))  # so the worker has nowhere to fetch from
    monkeypatch.setattr(gate, "RUNNER", runner := Runner())
    app = AppTest.from_function(page, default_timeout=60).run().button[0].click().run()
    runner.stop()
    assert re.search("STSIM_MODEL|pip install", said[-1]) and not app.exception and app.button
