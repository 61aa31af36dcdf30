"""A visitor's own pairs. They and their scores are kept in that visitor's session only."""

from uuid import uuid4

import streamlit as st

from stsim_core.app import state
from stsim_core.app.board import warn
from stsim_core.app.pair_report.pair_source import Live
from stsim_core.app.upload import pick_columns, show_notes, table_input
from stsim_core.base.errors import StsimError
from stsim_core.corpora.pair_rows import KNOWN_NAMES, PairColumns, choose_columns, to_pairs

KEY, _TEXTS = "pairs", "own_texts"
_EXAMPLE = """text1, text2, label (optional)
The doctor saw the infant., The physician saw the baby., yes
The match was a draw., The match burned his hand., no"""


def own_source() -> Live | None:
    """Draws the upload, the preview and the column pickers."""
    table = table_input(KEY, KNOWN_NAMES, _EXAMPLE)
    if table is None:
        state.forget(KEY, "compare_index", "compare_working")
        own_texts().clear()  # in place, as the Compare page holds the same list
        return None
    guess = choose_columns(table)
    if guess.doubt:
        warn(f"{guess.doubt} Check the choice below.")
    guesses = {"Text 1": guess.text1, "Text 2": guess.text2, "Label": guess.label}
    guessed = bool(guess.doubt or table.notes) or not table.has_header
    with st.expander("Preview and choice of columns", expanded=guessed):
        first, second, label = pick_columns(table, guesses, optional=["Label"], key=KEY)
    if first is None or second is None or len({first, second, label}) < 3:
        raise StsimError("Choose a different column for each of Text 1, Text 2 and Label.")

    columns = PairColumns(first, second, label)

    def read() -> tuple[Live, list[str]]:
        pairs, notes = to_pairs(table, columns)
        st.session_state[_TEXTS] = [*pairs["text1"], *pairs["text2"]]
        return Live("", "all", pairs, uuid4().hex), notes

    source, notes = state.kept(KEY, (table, columns), read)
    show_notes(notes)
    return source


def own_texts() -> list[str]:
    """The texts of the pairs that this visitor has loaded, if any."""
    texts: list[str] = st.session_state.get(_TEXTS, [])
    return texts
