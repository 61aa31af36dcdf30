"""The teacher's draft of a lesson: its list, its forms, and what they do to it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from zlib import crc32

from stsim_core.app.lesson import shelf
from stsim_core.app.lesson.lesson_file import KINDS, Lesson, LessonStep, as_table, lesson_step
from stsim_core.app.lesson.lesson_view import (
    file_links,
    heading,
    lesson_tabs,
    paragraphs,
    step_buttons,
)
from stsim_core.app.lesson.view_questions import check
from stsim_core.base.errors import StsimError
from stsim_core.views.markup import Html, action, note, tag

Form = Mapping[str, str]
_SOURCES = {
    "computed": "The engine's, from the link",
    "given": "Mine",
    "opinion": "None: an opinion",
}
_HIDING = {"": "Hide if it may tell", "True": "Hide the result", "False": "Show everything"}


def editor(draft: Lesson, editing: int | None, refused: Form, can_undo: bool) -> Html:
    """`refused` is a form that was sent with a mistake, which it holds too."""

    def card(number: int, step: LessonStep) -> Html:
        title = tag("h2", heading(number, step))
        if number == editing:
            form = _step_form(refused or _as_form(step), number, step)
            return tag("li.card", title, form, data_reveal=number)

        def button(label: str, name: str, **more: Any) -> Html:
            return action(label, to={name: number}, aria_label=f"{label}: step {number}", **more)

        buttons = (
            button("Edit", "edit"),
            button("Up", "up", disabled=number == 1),
            button("Down", "down", disabled=number == len(draft.steps)),
            button("Remove", "remove"),
        )
        return tag(
            "li.card",
            title,
            paragraphs(step.notes),
            step.question and tag("p.asked", step.question),
            step_buttons(number, step, f"{shelf.DRAFT}.{number}", True, buttons),
        )

    saved = {"title": draft.title, "notes": draft.notes}
    own = refused or saved
    about = _form(own, 0, saved, _box(own, "title", "Title"), _area(own, "notes", "Notes"))
    tools = (
        action("Change the title", to={"edit": 0}),
        action("Add a step", to={"add": "yes"}),
        can_undo and action("Undo", to={"undo": "yes"}),
        bool(draft.steps) and file_links(shelf.DRAFT, True),
    )
    return tag(
        "div.lesson",
        lesson_tabs(shelf.DRAFT, True),
        tag("h1", draft.title),
        about if editing == 0 else paragraphs(draft.notes),
        tag("div.ask.small", tools),
        tag("ol", (card(*each) for each in enumerate(draft.steps, 1))),
        tag(
            "p.small.soft",
            "Add any view with Class › Make this a question. Students do not see this draft: "
            "download the lesson file, and serve it with ",
            tag("kbd", "stsim app --lesson lesson.toml"),
            ".",
        ),
    )


def edited(draft: Lesson, change: Mapping[str, str]) -> Lesson:
    """After a button or a form of the editor's. A mistake in a form raises."""
    steps = list(draft.steps)
    name = next(name for name in ("save", "add", "up", "down", "remove") if name in change)
    if name == "add":
        return replace(draft, steps=(*steps, LessonStep(title="A new step")))
    at = int(change[name]) - 1
    if name == "save" and at < 0:
        about = lesson_step({"title": change["title"], "notes": change["notes"]})
        return replace(draft, title=about.title, notes=about.notes)
    if not 0 <= at < len(steps):
        raise StsimError("That step is gone. The lesson was changed in another tab.")
    step = steps.pop(at)
    if name == "save":
        step = _from_form(change, step)
        check(step)
    if name != "remove":
        steps.insert(max(at + {"up": -1, "down": 1}.get(name, 0), 0), step)
    return replace(draft, steps=tuple(steps))


def _as_form(step: LessonStep) -> Form:
    source = "opinion" if step.opinion else "computed" if step.answer is None else "given"
    plain = {name: str(value) for name, value in as_table(step).items()}
    return plain | {"choices": "\n".join(step.choices), "source": source}


def _from_form(form: Form, old: LessonStep) -> LessonStep:
    """What the form hides, because the other fields make it pointless, is left out."""
    values: dict[str, Any] = {name: form[name] for name in ("title", "notes", "link", "question")}
    values["minutes"] = int(float(form["minutes"] or 0))
    if form["question"].strip():
        asks, source = form["asks"], form["source"]
        values |= {"asks": asks, "explanation": form["explanation"], "opinion": source == "opinion"}
        if form["hide"]:
            values["hide"] = form["hide"] == "True"
        if source == "given":
            values["answer"] = form["answer"]
        if source == "computed":
            values["answer_link"] = old.answer_link
        elif asks == "choice":
            values["choices"] = [line for line in form["choices"].splitlines() if line.strip()]
        if asks == "number" and form["decimals"]:
            values["decimals"] = int(float(form["decimals"]))
    return lesson_step(values)


def _step_form(form: Form, number: int, saved: LessonStep) -> Html:
    kinds = {kind: words.capitalize() for kind, words in KINDS.items()}
    return _form(
        form,
        number,
        _as_form(saved),
        _area(form, "question", "Question (none for a note)"),
        tag(
            "div.ask",
            _menu(form, "asks", "It asks for", kinds),
            _menu(form, "source", "Right answer", _SOURCES),
            _menu(form, "hide", "Until it is answered", _HIDING),
            _box(form, "answer", "My answer"),
            _box(form, "decimals", "Decimals", type="number", min=0, max=6, placeholder=2),
        ),
        _area(form, "choices", "Choices, one on each line"),
        _area(form, "explanation", "Explanation, shown with the answer"),
        tag(
            "div.ask",
            _box(form, "title", "Title"),
            _box(form, "minutes", "Minutes", type="number", min=0, max=600),
            _box(form, "link", "Link"),
        ),
        _area(form, "notes", "Notes, shown before the question"),
    )


def _form(form: Form, number: int, saved: Form, *fields: Html) -> Html:
    """Unsent text is kept for this very step, so it never turns up in another's form."""
    save = tag("button.primary", "Save", type="submit", name="save", value=number)
    mistake = "mistake" in form and note(form["mistake"], kind="warning")
    buttons = tag("div.ask", save, action("Cancel", to={"edit": None}))
    name = f"{number}-{crc32(ascii(saved).encode())}"
    return tag("form.edit", fields, mistake, buttons, data_unsent=name)


def _box(form: Form, name: str, label: str, **more: Any) -> Html:
    box = tag("input", name=name, value=form.get(name, ""), autocomplete="off", **more)
    return _field(name, label, box)


def _area(form: Form, name: str, label: str) -> Html:
    return _field(name, label, tag("textarea", form.get(name, ""), name=name, rows=2))


def _menu(form: Form, name: str, label: str, choices: Mapping[str, str]) -> Html:
    options = (tag("option", t, value=k, selected=k == form.get(name)) for k, t in choices.items())
    return _field(name, label, tag("select", options, name=name))


def _field(name: str, label: str, control: Html) -> Html:
    return tag("label", tag("small.soft", label), control, data_field=name)
