"""The box in which a visitor uploads or pastes their data, and says how it is to be read."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import streamlit as st
from streamlit.typing import UploadedFile

from stsim_core.app import state
from stsim_core.app.board import board, show, warn
from stsim_core.app.controls import bound
from stsim_core.app.page_parts import fine_print
from stsim_core.app.page_state import Changes
from stsim_core.app.upload_budget import FULL, release_arrival
from stsim_core.app.upload_keeping import Given
from stsim_core.app.upload_reading import ReadAs, UploadKind, UploadRead
from stsim_core.base.errors import StsimError
from stsim_core.corpora.file_limits import LIMITS
from stsim_core.views.markup import action, note, shorten, tag
from stsim_core.views.tables import scrolling, table

T = TypeVar("T")

_PAGE_NUMBERS = ("listed", "browsed", "disagree", "parted", "in_slice")
_HEADER = {"": "Work it out", "names": "Column names", "data": "Data"}
_ENCODINGS = {
    "": "Work it out",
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
class _Uploader:
    turn: int = 0  # each file is taken out of its uploader, and an empty one takes that one's place
    refusal: str = ""
    shown: str = ""  # the id of what was last read


def upload_box(
    kind: UploadKind[T], label: str, example: str, sample: Changes, also_kept: str = ""
) -> T | None:
    """The visitor's data. If there is none to show, the box says why.

    `sample` opens the built-in sample. `also_kept` is said when a file has been lost.
    """
    given = Given(kind)
    with st.container(border=True):
        left, right = st.container(key="ways_in").columns(2)
        with left:
            uploader(given, label)
            limits = f"A file may have {LIMITS}. Only you see it, and the server never saves it."
            fine_print(limits)
        with right:
            _paste_box(given, example)
        with st.container():
            if refusal := refusal_of(given):
                warn(refusal)
            if not given.name:
                offer = action("try the built-in sample", to=sample, cls="link")
                board(tag("p", "Give your own data here, or ", offer, "."), key="no_upload")
                return None
            try:
                read = given.reading()
            except StsimError as error:
                read = UploadRead[T](problem=str(error))
        return _outcome(given, read, also_kept)


def _outcome(given: Given[T], read: UploadRead[T] | None, also_kept: str) -> T | None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if read is None:
            warn(
                f"{given.name} is no longer here: the page was reloaded or lost its connection, "
                "and the file is too large for this tab to keep. Upload it again, and your choices "
                f"for it will return. {also_kept}"
            )
        elif read.problem:
            warn(f"Could not read {given.name}. {read.problem}")
        elif read.doubt:
            warn(f"{read.doubt} Choose below.")
        else:
            said = "Read ", tag("b", given.name), f": {read.summary}"
            show(tag("p", said, cls="file-read" if given.file else None))
        if given.file:
            st.button("Remove the file", on_click=_change, args=[given, given.remove_file])
    if read is None:
        return None
    box = _state(given)
    if box.shown not in ("", read.id):  # other data starts on the first page of every list
        state.update(dict.fromkeys(_PAGE_NUMBERS))
    box.shown = read.id
    unlabelled = given.kind.judged and bool(read.names) and not read.columns[-1]
    unsure = read.data is None or unlabelled or bool(read.notes) or given.read_as != ReadAs()
    with st.expander("Preview and choice of columns", expanded=unsure):
        _layout_menus(given, read)
        if read.names:
            _column_menus(given, read)
        if unlabelled or given.has_keys:
            uploader(given, "If the right answers are in a key file, upload that too", keys=True)
    if read.classes:
        _yes_menu(given, read)
    if read.systems or {*read.answers} - {*read.columns}:
        _systems_menu(given, read)
    if read.notes:
        show(note(tag("div", each) for each in read.notes))
    return read.data


def _state(given: Given[Any]) -> _Uploader:
    box: _Uploader = st.session_state.setdefault(f"{given.kind.name}_uploader", _Uploader())
    return box


def refusal_of(given: Given[Any]) -> str:
    """Why the last file was not taken, if it was not."""
    return _state(given).refusal


def _change(given: Given[Any], change: Callable[..., None], *arguments: Any) -> None:
    _state(given).refusal = ""
    try:
        change(*arguments)
    except StsimError as error:
        _state(given).refusal = str(error)


def uploader(given: Given[Any], label: str, keys: bool = False, adds: bool = False) -> None:
    """The file takes the place of what was given, or is its key file, or `adds` to it."""
    box = _state(given)
    turn = box.turn
    key = f"{given.kind.name}_{'keys' if keys else 'file'}_{turn}"

    def take() -> None:
        file = st.session_state[key]
        if file is None or turn != box.turn:
            return
        box.turn += 1
        if not isinstance(file, UploadedFile):  # the gate did not let it in
            raise StsimError(FULL)
        data = file.getvalue()
        file.truncate(0)
        release_arrival(given.place[0], file.file_id)
        if adds:
            given.add(file.name, data)
        else:
            given.take(file.name, data, keys=keys)

    st.file_uploader(label, key=key, on_change=_change, args=[given, take])


def _paste_box(given: Given[Any], example: str) -> None:
    paste = partial(_change, given, given.paste)
    look = {"label": "Or paste rows", "placeholder": example}
    bound(st.text_area, f"{given.kind.name}_pasted", given.pasted, paste, **look)
    # Leaving the box is what sends its text. The button only puts the rows before a file.
    st.button("Read the pasted rows", on_click=_change, args=[given, given.prefer_pasted])


def _menu(
    label: str, titles: Mapping[str, str], value: str, store: Callable[[str], None], **look: Any
) -> None:
    look |= {"label": label, "options": list(titles), "format_func": titles.get}
    bound(st.selectbox, f"upload {label}", value, store, **look)


def _layout_menus(given: Given[Any], read: UploadRead[Any]) -> None:
    now = given.read_as

    def menu(label: str, name: str, titles: Mapping[str, str], value: str) -> None:
        _menu(label, titles, value, lambda new: given.choose(**{name: new}), width=220)

    with st.container(horizontal=True):
        menu("The first row holds", "header", _HEADER, now.header)
        if given.file and (now.encoding or read.guessed_encoding or not read.names):
            menu("Encoding", "encoding", _ENCODINGS, now.encoding)
        if len(read.sheets) > 1:
            sheets = {name: name for name in sorted(read.sheets)}
            menu("Sheet", "sheet", sheets, read.sheets[0])
        elif now.sheet:  # it could not be read
            menu("Sheet", "sheet", {"": "Work it out", now.sheet: now.sheet}, now.sheet)


def _column_menus(given: Given[Any], read: UploadRead[Any]) -> None:
    """A menu for each role, over the first rows. The last role, the label, may have no column."""
    roles = dict(zip(given.kind.roles.values(), read.columns, strict=True))

    def pick(role: str, name: str) -> None:
        given.choose(among=read.names, columns=tuple((roles | {role: name}).values()), yes=None)

    for place, (role, name) in zip(st.columns(len(roles)), roles.items(), strict=True):
        titles = {"": "(none)"} if role == [*roles][-1] else {}
        with place:
            _menu(role, titles | {each: each for each in read.names}, name, partial(pick, role))
    if read.doubt:
        agree = partial(given.choose, among=read.names, columns=read.columns)
        st.button("Use these columns", on_click=agree, type="primary")
    played = [*roles.items(), *(("Another system", name) for name in read.systems)]
    badges = {name: [" ", tag("span.badge.first", role)] for role, name in played}
    head = [[shorten(name, 30), badges.get(name)] for name in read.names]
    rows = [tag("tr", (tag("td", cell) for cell in row)) for row in read.preview]
    show(scrolling(table(head, rows, cls="rows small"), "The first rows"))


def _systems_menu(given: Given[Any], read: UploadRead[Any]) -> None:
    look = {"label": "Columns that are another system", "select_all": False}
    look["placeholder"] = "Choose any, to judge them beside ours"

    def store(names: list[str]) -> None:
        given.choose(systems=names)

    bound(st.multiselect, "upload systems", list(read.systems), store, options=read.answers, **look)


def _yes_menu(given: Given[Any], read: UploadRead[Any]) -> None:
    if read.needs_yes:
        warn("The labels are classes. To evaluate the measures, choose which count as yes.")
    look = {"label": "Labels that count as yes", "options": read.classes, "select_all": False}
    look["placeholder"] = "Choose one or more" if read.needs_yes else "None: they are ratings"
    bound(st.multiselect, "upload yes", list(read.yes), lambda yes: given.choose(yes=yes), **look)
