"""The Debug page when it reads a document."""

from dataclasses import replace
from functools import partial

import streamlit as st

from stsim_core.app.board import board, warn
from stsim_core.app.debug import document_view
from stsim_core.app.debug.debug_state import DebugState
from stsim_core.app.page_parts import csv_button, fine_print
from stsim_core.app.waiting import progress_bar
from stsim_core.base.cache import remembered
from stsim_core.base.errors import StsimError
from stsim_core.base.limits import check_document
from stsim_core.base.runner import RUNNER, Cost, Work
from stsim_core.base.settings import Settings
from stsim_core.debugging.spelling import overrides_in
from stsim_core.evaluation.document_csv import document_csv
from stsim_core.evaluation.jobs import unkept
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.document import Document
from stsim_core.senses.reading_documents import document_work
from stsim_core.views.markup import tag

_CSV_SECONDS_A_CHARACTER = 1e-5


def document_page(now: DebugState, toolbar: st.delta_generator.DeltaGenerator) -> None:
    if not check_document(now.document).strip():
        fine_print("Each word gets its sense from its sentence, and doubtful ones are marked.")
        return
    with progress_bar("sentences") as waiting:
        read: Document = RUNNER.run(_work(now.document, now.method, now.settings), waiting)
        if read.problem:
            raise StsimError(read.problem)
        document = _corrected(read, now.corrected)
        word = document_view.picked_word(document, now.at)
        sentence = read.sentences[word.sentence]
        asked = word.start, next(iter(now.expected), None), now.corrected
        task = partial(document_view.evidence, replace(read, sentences=(sentence,)), *asked)
        key = document_view.evidence, now.document, now.method, now.settings, asked
        cost = Cost.of([METHODS[now.method]], [sentence.text], 2)
        evidence = RUNNER.run(Work(key, cost, lambda _: task), waiting)
    left = document_view.prose(document, word), document_view.uses(document, word, now.all_uses)
    board(tag("div.debug-panes.even", tag("div", left), tag("div", evidence)), key="document")
    write = partial(document_csv, [document], now.settings)
    seconds = _CSV_SECONDS_A_CHARACTER * len(now.document)
    with toolbar:
        csv_button("Download senses", lambda: unkept(write, write, seconds), "document-senses.csv")


@remembered(size=lambda work: 4_000 * len(work.cost.seconds))
def _work(text: str, method: str, settings: Settings) -> Work:
    """Kept, so that a click does not split the text again."""
    return document_work(text, method, settings)


def _corrected(document: Document, spelled: str) -> Document:
    """An override that this method or these settings have no place for stays in the link."""
    overrides = overrides_in(spelled)
    misfits = len(spelled.split()) - len(overrides)
    for start, sense in overrides.items():
        word = document_view.word_at(document, start)
        if word and word.start == start and any(c.sense == sense for c in word.candidates):
            document = document.overruled({word.position: sense})
        else:
            misfits += 1
    if misfits:
        warn(f"Overrides that do not fit this reading, and are not used: {misfits}.")
    return document
