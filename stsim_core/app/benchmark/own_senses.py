"""A visitor's own sense data. It, its answers and their corrections stay in that session."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from uuid import uuid4

import streamlit as st

from stsim_core.app import controls, state
from stsim_core.app.board import show, warn
from stsim_core.app.upload import pick_columns, show_notes, table_input
from stsim_core.base.errors import StsimError
from stsim_core.corpora.all_words import read_xml
from stsim_core.corpora.file_limits import MAX_MEGABYTES, MAX_ROWS
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.corpora.sense_rows import KNOWN_NAMES, SenseColumns, choose_columns, to_corpus
from stsim_core.corpora.table import counted
from stsim_core.lexicon import wordnet
from stsim_core.views.markup import tag

KEY = "senses"
_EXAMPLE = """text, word, sense (optional)
We fished from the bank., bank, bank.n.01
The bank cashed my check., bank, bank%1:14:00::"""


class OwnData:
    def __init__(self, read: SenseCorpus) -> None:
        self.id, self.as_read, self.corpus = uuid4().hex[:8], read, read
        self.corrections: dict[int, int] = {}  # an instance's number -> its right sense

    def correct(self, spelled: str) -> None:
        """Apply "id number sense"; with no sense, go back to the file's own label."""
        with suppress(ValueError, StsimError):  # a mangled link corrects nothing
            data, number, *sense = spelled.split()
            if data == self.id and 0 <= int(number) < len(self.corpus):
                others = {n: s for n, s in self.corrections.items() if n != int(number)}
                self.corrections = others | {int(number): wordnet().sense(s) for s in sense}
                self.corpus = self.as_read.relabelled(self.corrections)


def own_data() -> OwnData | None:
    """Draws the upload, and applies the correction that the visitor just made, if any."""
    with st.expander("Upload or paste", expanded=True, key="own_senses_open"):
        forms = {"rows": "Rows of text, word and sense", "xml": "All-words XML"}
        look = {"horizontal": True, "label_visibility": "collapsed"}
        own = _READERS[controls.select("Form", "form", forms, None, st.radio, **look)]()
    if spelled := state.get("correct"):
        state.update({"correct": None})
        if own:
            own.correct(spelled)
    if own:
        show_notes(own.corpus.notes)
    return own


def _kept(form: str, made_from: Hashable, read: Callable[[], SenseCorpus]) -> OwnData:
    slot = f"{KEY}_{form}"
    if slot not in st.session_state or st.session_state[slot][0] != made_from:
        st.session_state[slot] = made_from, OwnData(read())
    return st.session_state[slot][1]


def _rows() -> OwnData | None:
    table = table_input(KEY, KNOWN_NAMES, _EXAMPLE)
    if table is None:
        st.session_state.pop(f"{KEY}_rows", None)
        st.session_state.pop(f"{KEY}_guess", None)
        return None
    if st.session_state.get(f"{KEY}_guess", [None])[0] is not table:
        st.session_state[f"{KEY}_guess"] = table, choose_columns(table)
    guess = st.session_state[f"{KEY}_guess"][1]
    if guess.doubt:
        warn(f"{guess.doubt} Check the choice below.")
    guesses = {"Text": guess.text, "Word": guess.word, "Right sense": guess.sense}
    text, word, sense = pick_columns(table, guesses, optional=["Right sense"], key=KEY)
    if text is None or word is None or len({text, word, sense}) < 3:
        raise StsimError("Choose a different column for each of Text, Word and Right sense.")
    columns = SenseColumns(text, word, sense)
    return _kept("rows", (table, columns), partial(to_corpus, table, columns))


def _xml() -> OwnData | None:
    """The session keeps the files, as uploaders forget them on a visit to another page."""
    files = st.session_state.setdefault(f"{KEY}_files", {})
    fresh = st.session_state.get(f"{KEY}_xml_cleared", 0)

    def uploaded(role: str) -> None:
        files[role] = st.session_state[f"{KEY}_{role}_{fresh}"]

    def forget() -> None:
        files.clear()
        st.session_state[f"{KEY}_xml_cleared"] = fresh + 1

    labels = {"data": "Upload the XML file", "keys": "And its key file (optional)"}
    for place, (role, label) in zip(st.columns(2), labels.items(), strict=True):
        place.file_uploader(label, key=f"{KEY}_{role}_{fresh}", on_change=uploaded, args=[role])
    limits = f"A file may have up to {MAX_ROWS:,} instances and {MAX_MEGABYTES} MB."
    show(tag("p.soft.small", limits, " Only you see it; it is never saved."))
    if not files.get("data"):
        st.session_state.pop(f"{KEY}_xml", None)
        return None
    st.button("Forget this data", on_click=forget)
    given = [files[role] for role in labels if files.get(role)]
    ids = tuple(file.file_id for file in given)
    own = _kept("xml", ids, lambda: read_xml(*(file.getvalue() for file in given)))
    show(tag("p", "Read ", tag("b", given[0].name), f": {counted(len(own.corpus), 'instance')}."))
    return own


_READERS = {"rows": _rows, "xml": _xml}
