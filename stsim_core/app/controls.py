"""Streamlit widgets that show the page's state. Labels are Markdown: keep users' text out."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

import streamlit as st

from stsim_core.app import state
from stsim_core.app.board import show
from stsim_core.base.settings import OPTIONS, PAPER, Settings, spell
from stsim_core.views.markup import tag


def bound(
    widget: Callable[..., Any],
    name: str,
    value: Any,
    store: Callable[[Any], None] | None = None,
    **options: Any,
) -> Any:
    """A widget that shows `value`. A change goes to `store`, or else to the parameter `name`.

    Any other change takes a new widget, since a slow browser may yet report the old one's value.
    """
    session, choices = st.session_state, list(options.get("options", ()))
    turns = session.setdefault("widget_turns", {})
    turn, offered = turns.get(name, (0, choices))
    held = session.get(f"widget_{name}-{turn}", value)
    same = set(held) == set(value) if isinstance(value, list) else held == value
    turn += not same or offered != choices
    turns[name], key = (turn, choices), f"widget_{name}-{turn}"

    def hear() -> None:
        if turns[name][0] == turn:
            (store or (lambda new: state.update({name: new})))(session[key])

    if widget in (st.selectbox, st.radio):
        options["index"] = choices.index(value)
    else:
        options["default" if "options" in options else "value"] = value
    widget(key=key, on_change=hear, **options)
    return value


def select(
    label: str,
    name: str,
    choices: Mapping[str, str],
    default: str | None = None,
    widget: Callable[..., Any] = st.selectbox,
    **options: Any,
) -> str:
    """The field `name`, as one of `choices` (spelling -> title). `widget` may be st.radio too.

    `default`, or the first choice, stands in where the field is empty or not among them.
    """
    value = getattr(state.current(), name)
    if value not in choices:
        if value != getattr(type(state.current()), name):
            state.update({name: None})  # so that the URL says what the page shows
            return select(label, name, choices, default, widget, **options)
        value = next(iter(choices)) if default is None else default
    options |= {"label": label, "options": list(choices), "format_func": choices.__getitem__}
    return str(bound(widget, name, value, **options))


def tabs(label: str, name: str, choices: Mapping[str, str], default: str | None = None) -> str:
    """A row of views, of which the page draws only the open one."""
    look = {"required": True, "label_visibility": "collapsed"}
    return select(label, name, choices, default, st.segmented_control, **look)


def multiselect(
    label: str, name: str, choices: Mapping[str, str], default: Collection[str] = (), **options: Any
) -> list[str]:
    """`default` stands in where the field is None."""
    named = getattr(state.current(), name)
    value = [each for each in (default if named is None else named) if each in choices]
    options |= {"label": label, "options": list(choices), "format_func": choices.__getitem__}
    return list(bound(options.pop("widget", st.multiselect), name, value, **options))


def toggle(label: str, name: str, **options: Any) -> bool:
    return bool(bound(st.toggle, name, getattr(state.current(), name), label=label, **options))


def popover(label: str, icon: str, key: str) -> Any:
    """Draw its contents only if it is `.open`. A new label would close it."""
    return st.popover(label, icon=f":material/{icon}:", key=key, on_change="rerun")


def dialog(title: str, body: Callable[[], None], held_by: Collection[str], **look: Any) -> None:
    """Closing it clears the parameters that it is `held_by`."""

    @st.dialog(title, on_dismiss=lambda: state.update(dict.fromkeys(held_by)), **look)
    def draw() -> None:
        if state.is_leaving():  # a click in a dialog runs only the dialog again
            st.rerun()
        body()

    draw()


def text_box(name: str, label: str, placeholder: str, label_visibility: str = "collapsed") -> None:
    """A box for the field `name` that grows with its text. shell.js lets Enter send it.

    There is no max_chars, which would cut a pasted text without a word.
    """
    look: dict[str, Any] = {"placeholder": placeholder, "label_visibility": label_visibility}
    # A box turns Windows' line ends into plain ones, which is no edit.
    value = getattr(state.current(), name).replace("\r\n", "\n")
    bound(st.text_area, name, value, label=label, height="content", **look)


def texts() -> None:
    """Both texts, side by side."""
    for number, column in enumerate(st.columns(2), 1):
        with column:
            text_box(f"text{number}", f"Text {number}", "Type a sentence, then Enter", "visible")


def settings_button(groups: Collection[str] = ("paper", "words")) -> Settings:
    """The settings of these groups or names, folded away, with a reset once any is changed."""
    settings = state.current().settings
    changed, groups = settings.changed(), {*groups, "language"}
    panel = popover("Settings", "tune", "settings_panel")
    if panel.open:
        with panel, st.container(width=640):
            names = [
                n for n, o in OPTIONS.items() if o.choices and {o.group, n} & {*groups, *changed}
            ]
            for row in range(0, len(names), 2):
                for column, name in zip(st.columns(2), names[row : row + 2], strict=False):
                    with column:
                        setting(name, settings)
            for name in ("keep", "drop"):
                if name in changed:
                    show(tag("b", OPTIONS[name].label), ": ", changed[name])
    if changed:
        label, back = f"Reset :orange-badge[{len(changed)} changed]", dict.fromkeys(OPTIONS)
        st.button(label, on_click=state.update, args=[back])
    return settings


def setting(name: str, settings: Settings, **options: Any) -> None:
    """The menu for one setting."""
    option, default = OPTIONS[name], spell(getattr(PAPER, name))
    titles = {spell(value): title for value, title in option.choices.items()}
    titles[default] += " (default)"
    look: dict[str, Any] = {
        "label": option.label,
        "help": option.help,
        "options": titles,
        "format_func": titles.get,
    }
    bound(st.selectbox, name, spell(getattr(settings, name)), **look | options)
