"""A visitor's own pairs. They and their scores are kept in that visitor's session only."""

from uuid import uuid4

import streamlit as st

from stsim_core.corpora.pairs import KNOWN_NAMES, PairColumns, choose_columns, to_pairs
from stsim_core.errors import StsimError
from stsim_core.evaluation.jobs import ScoreStore
from stsim_core.ui.board import show
from stsim_core.ui.own_file import pick_columns, show_notes, table_input
from stsim_core.ui.pair_report.source import Live
from stsim_core.views.markup import note

KEY = "pairs"
_EXAMPLE = """text1, text2, label (optional)
The doctor saw the infant., The physician saw the baby., yes
The match was a draw., The match burned his hand., no"""


def own_source() -> Live | None:
    """Draws the upload, the preview and the column pickers."""
    slot = f"{KEY}_source"
    table = table_input(KEY, KNOWN_NAMES, _EXAMPLE)
    if table is None:
        st.session_state.pop(slot, None)
        return None
    guess = choose_columns(table)
    if guess.doubt:
        show(note(f"{guess.doubt} Check the choice below.", kind="warning"))
    guesses = {"Text 1": guess.text1, "Text 2": guess.text2, "Label": guess.label}
    first, second, label = pick_columns(table, guesses, optional=["Label"], key=KEY)
    if first is None or second is None or len({first, second, label}) < 3:
        raise StsimError("Choose a different column for each of Text 1, Text 2 and Label.")

    columns = PairColumns(first, second, label)
    kept = st.session_state.get(slot)
    if kept is None or kept[0] is not table or kept[1] != columns:
        pairs, notes = to_pairs(table, columns)
        source = Live("", uuid4(), pairs, ScoreStore(columns=64))
        kept = st.session_state[slot] = table, columns, source, notes
    show_notes(kept[3])
    return kept[2]
