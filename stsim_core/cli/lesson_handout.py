"""`stsim handout LESSON`: a whole lesson as a worksheet and a key."""

from pathlib import Path

from stsim_core.app.lesson import shelf
from stsim_core.app.lesson.lesson_file import load_lesson
from stsim_core.app.lesson.lesson_sheet import lesson_sheet
from stsim_core.app.lesson.view_questions import check
from stsim_core.base.errors import StsimError


def is_lesson(source: str) -> bool:
    return source in shelf.BUILT_IN or source.lower().endswith(".toml")


def write_lesson_sheets(source: str, out: Path) -> None:
    built_in = source in shelf.BUILT_IN
    lesson = shelf.built_in(source) if built_in else load_lesson(Path(source), check)
    sheets = {name: lesson_sheet(lesson, solved=name == "key") for name in ("worksheet", "key")}
    if out.exists() and any(out.iterdir()):
        raise StsimError(f"{out} already holds files. Name a new folder with --out.")
    out.mkdir(parents=True, exist_ok=True)
    for name, html in sheets.items():
        (out / f"{name}.html").write_text(html, "utf-8")
    print(f"Wrote worksheet.html and key.html to {out}")
