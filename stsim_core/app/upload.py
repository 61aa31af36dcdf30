"""A visitor's own table: upload or paste it, pick its columns, and download results.

The data lives in that visitor's session state and nowhere else.
"""

from collections.abc import Callable, Collection, Container, Mapping
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import streamlit as st

from stsim_core.app.board import show, warn
from stsim_core.base.errors import StsimError
from stsim_core.corpora.csv_output import for_spreadsheet
from stsim_core.corpora.file_limits import LIMITS
from stsim_core.corpora.table import Table, counted, read_table
from stsim_core.views.markup import note, shorten, tag
from stsim_core.views.tables import scrolling

_PREVIEW_ROWS = 4
_PASTED = "the pasted rows"
_HEADER = {None: "Work it out", True: "Column names", False: "Data"}
_ENCODINGS = {
    None: "Work it out",
    "utf-8": "Unicode (UTF-8)",
    "utf-16-le": "Unicode (UTF-16)",
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1254": "Turkish",
    "cp1253": "Greek",
    "cp1251": "Cyrillic",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp949": "Korean",
}


@dataclass
class _Given:
    """Outlives the widgets, which forget their values when the visitor opens another page."""

    name: str
    data: bytes
    encoding: str | None = None
    header: bool | None = None
    sheet: str | None = None
    table: Table | None = None
    sheets: tuple[str, ...] = ()  # still offered when the chosen one cannot be read
    picked: dict[str, int | None] = field(default_factory=dict)
    id: str = field(default_factory=lambda: uuid4().hex)  # changes whenever the table does


def table_input(key: str, known: Container[str], example: str) -> Table | None:
    """The table last uploaded or pasted: the same object on every run, until it changes."""
    slot, fresh = f"{key}_given", st.session_state.get(f"{key}_cleared", 0)
    upload, paste = f"{key}_upload_{fresh}", f"{key}_paste_{fresh}"

    def uploaded() -> None:
        file = st.session_state[upload]
        st.session_state[slot] = file and _Given(file.name, file.getvalue())

    def pasted() -> None:
        data, old = st.session_state[paste].encode(errors="replace"), st.session_state.get(slot)
        if data.strip():
            st.session_state[slot] = _Given(_PASTED, data, "utf-8")
        elif old and old.name == _PASTED:  # an empty box does not undo an upload
            st.session_state[slot] = None

    def forget() -> None:
        st.session_state.update({slot: None, paste: "", f"{key}_cleared": fresh + 1})

    left, right = st.columns(2)
    left.file_uploader("Upload CSV, TSV, xlsx or JSON Lines", key=upload, on_change=uploaded)
    with left:
        show(tag("p.soft.small", f"A file may have {LIMITS}. Only you see it; it is never saved."))
    right.text_area(
        "Or paste rows", placeholder=example, key=paste, on_change=pasted, persist_state="session"
    )
    right.button("Read the pasted rows", key=f"{key}_read", on_click=pasted)

    given: _Given | None = st.session_state.get(slot)
    if given is None:
        return None
    try:
        given.table = given.table or read_table(
            given.data, known, header=given.header, sheet=given.sheet, encoding=given.encoding
        )
    except StsimError as error:
        warn(f"Could not read {given.name}. {error}")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if given.table:
            show(tag("p", "Read ", tag("b", given.name), f": {counted(len(given.table), 'row')}."))
        _layout_choices(given)
        st.button("Forget this data", key=f"{key}_forget", on_click=forget)
    return given.table


def _layout_choices(given: _Given) -> None:
    def reread(name: str, widget: str) -> None:
        setattr(given, name, st.session_state[widget])
        given.table, given.picked, given.id = None, {}, uuid4().hex

    def menu(label: str, name: str, titles: Mapping[Any, str], value: object) -> None:
        key, index = f"{name}_{given.id}", list(titles).index(value)
        look: dict[str, Any] = {"placeholder": titles[value], "width": 220, "key": key}
        st.selectbox(
            label, titles, index, titles.__getitem__, on_change=reread, args=[name, key], **look
        )

    table = given.table
    menu("The first row holds", "header", _HEADER, given.header)
    if given.name != _PASTED and (given.encoding or not table or table.guessed_encoding):
        menu("Encoding", "encoding", _ENCODINGS, given.encoding)
    given.sheets = table.sheets if table else given.sheets
    if len(given.sheets) > 1:
        menu(
            "Sheet", "sheet", {name: name for name in given.sheets}, given.sheet or given.sheets[0]
        )


def pick_columns(
    table: Table, guesses: Mapping[str, int | None], *, optional: Collection[str] = (), key: str
) -> list[int | None]:
    """A picker for each role, set to its guess, over a preview. `key` is `table_input`'s."""
    given: _Given = st.session_state[f"{key}_given"]
    titles = {-1: "(none)"} | {i: shorten(name, 40) for i, name in enumerate(table.names)}
    for place, (role, guess) in zip(st.columns(len(guesses)), guesses.items(), strict=True):
        options = list(titles)[role not in optional :]
        start = given.picked.get(role, guess)
        index = options.index(start) if start in options else 0
        chosen = place.selectbox(role, options, index, titles.__getitem__, key=f"{role}{given.id}")
        given.picked[role] = None if chosen == -1 else chosen

    roles = {given.picked[role]: role for role in guesses}
    head = [
        tag("th", shorten(name, 30), i in roles and [" ", tag("span.badge.first", roles[i])])
        for i, name in enumerate(table.names)
    ]
    body = [
        tag("tr", (tag("td", shorten(column[row], 70)) for column in table.columns))
        for row in range(min(len(table), _PREVIEW_ROWS))
    ]
    preview = tag("table.rows.small", tag("thead", tag("tr", head)), tag("tbody", body))
    show(scrolling(preview, "The first rows"))
    return [given.picked[role] for role in guesses]


def show_notes(notes: Collection[str]) -> None:
    """What the reader skipped or guessed."""
    if notes:
        show(note(tag("div", each) for each in notes))


def csv_button(label: str, make_text: Callable[[], str], file_name: str) -> None:
    """The file is made only when asked for, in another thread: `make_text` may not use `st`."""
    st.download_button(
        label,
        lambda: for_spreadsheet(make_text()),
        file_name,
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )
