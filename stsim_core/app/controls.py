"""Streamlit widgets whose values live in the URL. Labels are Markdown: keep users' text out."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

import streamlit as st

from stsim_core.app import state
from stsim_core.app.board import show
from stsim_core.base.settings import OPTIONS, PAPER, Settings, spell
from stsim_core.views.markup import tag


def bound(
    widget: Callable[..., Any], name: str, value: Any, store: Callable[[Any], None], **options: Any
) -> Any:
    """A widget that shows `value`, and hands each change to `store` before the page is drawn."""
    key = f"widget_{name}"
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    widget(key=key, on_change=lambda: store(st.session_state[key]), **options)
    return value


def select(
    label: str,
    name: str,
    choices: Mapping[str, str],
    default: str | None = None,
    widget: Callable[..., Any] = st.selectbox,
    **options: Any,
) -> str:
    """One of `choices` (spelling -> title). `widget` may also be st.radio or st.pills."""
    first = next(iter(choices)) if default is None else default
    value = state.choice(name, choices, first)

    def store(new: str | None) -> None:
        state.update({name: None if new == first else new})

    options |= {"label": label, "options": list(choices), "format_func": choices.__getitem__}
    return str(bound(widget, name, value, store, **options))


def tabs(label: str, name: str, choices: Mapping[str, str]) -> str:
    """A row of views, of which the page draws only the open one."""
    look = {"required": True, "label_visibility": "collapsed"}
    return select(label, name, choices, None, st.segmented_control, **look)


def multiselect(
    label: str, name: str, choices: Mapping[str, str], default: Collection[str], **options: Any
) -> list[str]:
    named = state.get(name, ",".join(default)).split(",")
    value = [spelling for spelling in dict.fromkeys(named) if spelling in choices]

    def store(new: list[str]) -> None:
        state.update({name: None if new == list(default) else ",".join(new)})

    options |= {"label": label, "options": list(choices), "format_func": choices.__getitem__}
    return list(bound(st.multiselect, name, value, store, **options))


def toggle(label: str, name: str, **options: Any) -> bool:
    def store(on: bool) -> None:
        state.update({name: "yes" if on else None})

    return bool(bound(st.toggle, name, state.get(name) == "yes", store, label=label, **options))


def popover(label: str, icon: str, key: str) -> Any:
    """Draw its contents only if it is `.open`. Its callback keeps a change still on its way."""
    return st.popover(label, icon=f":material/{icon}:", key=key, on_change=state.update, args=[{}])


def text(number: int, **options: Any) -> str:
    """Text 1 or Text 2. There is no max_chars, which would cut a pasted text without a word."""
    name = f"text{number}"

    def store(new: str) -> None:
        state.set_texts({name: new})

    options = {"label": f"Text {number}", "placeholder": "Type a sentence, then Enter"} | options
    return str(bound(st.text_input, name, state.texts()[number - 1], store, **options))


def texts(**options: Any) -> tuple[str, str]:
    """Both texts, side by side."""
    left, right = st.columns(2)
    with left:
        first = text(1, **options)
    with right:
        return first, text(2, **options)


def settings_button(groups: Collection[str] = ("paper", "words")) -> Settings:
    """The settings of these groups, folded away, with a badge and a reset once any is changed."""
    settings = state.settings()
    changed = settings.changed()
    label = f"Settings :orange-badge[{len(changed)} changed]" if changed else "Settings"
    panel = popover(label, "tune", "settings_panel")
    if panel.open:
        with panel, st.container(width=640):
            names = [
                n for n, o in OPTIONS.items() if o.choices and (o.group in groups or n in changed)
            ]
            for row in range(0, len(names), 2):
                for column, name in zip(st.columns(2), names[row : row + 2], strict=False):
                    with column:
                        setting(name, settings)
            for name in ("keep", "drop"):
                if name in changed:
                    show(tag("b", OPTIONS[name].label), ": ", changed[name])
    if changed:
        back = dict.fromkeys(OPTIONS)
        st.button("Reset", help="Back to the paper's settings", on_click=state.update, args=[back])
    return settings


def setting(name: str, settings: Settings, **options: Any) -> None:
    """The menu for one setting."""
    option = OPTIONS[name]
    values = {spell(value): value for value in option.choices}

    def title(spelling: str) -> str:
        is_default = values[spelling] == getattr(PAPER, name)
        return option.choices[values[spelling]] + " (default)" * is_default

    def store(spelling: str) -> None:
        state.set_setting(name, values[spelling])

    look = {"label": option.label, "help": option.help, "options": values, "format_func": title}
    key = options.pop("key", name)
    bound(st.selectbox, key, spell(getattr(settings, name)), store, **look | options)
