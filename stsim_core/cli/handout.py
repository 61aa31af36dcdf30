"""`stsim handout FILE`: a worksheet and a solution for each row, or for a whole lesson."""

import argparse
from dataclasses import replace
from pathlib import Path

from stsim_core.app.lesson import shelf
from stsim_core.app.lesson.lesson_file import load_lesson
from stsim_core.app.lesson.lesson_sheet import lesson_sheet
from stsim_core.app.lesson.view_questions import check
from stsim_core.app.walkthrough.answer_key import ANSWER_COLUMNS, answers
from stsim_core.app.walkthrough.walk_state import SVSM, WalkState, method_named
from stsim_core.app.walkthrough.walk_view import on_paper
from stsim_core.app.walkthrough.worksheet import handout
from stsim_core.base.errors import StsimError
from stsim_core.cli.files import print_notes
from stsim_core.cli.options import add_settings, progress_bar, settings_from
from stsim_core.cli.pair_options import add_file_arguments, pairs_from
from stsim_core.corpora.csv_output import for_spreadsheet, to_csv
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.evaluation.systems import WITH_WSI
from stsim_core.text.language import NOT_ENGLISH, OVERRULE, refused

MAX_SHEETS = 1_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        metavar="FILE",
        help="two texts in each row (- for standard input), or a lesson: FILE.toml, wsi, wordnet "
        "or lesk-to-embeddings",
    )
    parser.add_argument(
        "--out", type=Path, default=Path("handouts"), help="a new or empty folder (handouts)"
    )
    parser.add_argument(
        "--word",
        dest="focus",
        metavar="WORD",
        default="",
        help="for Part 1; by default Text 1's first with several senses",
    )
    parser.add_argument(
        "--method", default=WITH_WSI, help=f"a sense method, or {SVSM} ({WITH_WSI})"
    )
    parser.add_argument("--measure", default="lin", choices=WORD_MEASURES, help="for Part 2 (lin)")
    add_file_arguments(parser)
    parser.set_defaults(label=False, split=None)
    add_settings(parser, ("paper", "words", "text"))


def run(arguments: argparse.Namespace) -> None:
    source = arguments.source
    if source in shelf.BUILT_IN or source.lower().endswith(".toml"):
        _lesson(source, arguments.out)
    else:
        _class_set(arguments)


def _new_folder(out: Path) -> None:
    if out.exists() and any(out.iterdir()):
        raise StsimError(f"{out} already holds files. Name a new folder with --out.")
    out.mkdir(parents=True, exist_ok=True)


def _lesson(source: str, out: Path) -> None:
    built_in = source in shelf.BUILT_IN
    lesson = shelf.built_in(source) if built_in else load_lesson(Path(source), check)
    sheets = {name: lesson_sheet(lesson, solved=name == "key") for name in ("worksheet", "key")}
    _new_folder(out)
    for name, html in sheets.items():
        (out / f"{name}.html").write_text(html, "utf-8")
    print(f"Wrote worksheet.html and key.html to {out}")


def _class_set(arguments: argparse.Namespace) -> None:
    (pairs, _), settings, out = pairs_from(arguments), settings_from(arguments), arguments.out
    if len(pairs) > MAX_SHEETS:
        raise StsimError(f"The file has {len(pairs):,} rows; the limit is {MAX_SHEETS:,} sheets.")
    method, measure = method_named(arguments.method), arguments.measure
    start = WalkState(method=method, measure=measure, word=arguments.focus, settings=settings)
    foreign = [bool(start.sense_methods) and any(refused(pair, settings)) for pair in pairs]
    columns, rows = ("sheet", *ANSWER_COLUMNS), []
    try:
        _new_folder(out)
        with progress_bar("Writing", "sheet") as report:
            for number, pair in enumerate(pairs, 1):
                row: dict[str, object] = {"sheet": number, "text1": pair[0], "text2": pair[1]}
                if foreign[number - 1]:
                    rows.append(row | {"note": NOT_ENGLISH})
                    print_notes([f"No sheet {number}: its texts are {NOT_ENGLISH}. {OVERRULE}"])
                    continue
                scene = on_paper(replace(start, text1=pair[0], text2=pair[1]))
                sheet = f"{number:0{len(str(len(pairs)))}}"
                for name, solved in (("worksheet", False), ("solution", True)):
                    html = handout(scene, solved=solved, sheet=sheet)
                    (out / f"{name}-{sheet}.html").write_text(html, "utf-8")
                rows.append(row | answers(scene))
                report(number, len(pairs))
        key = to_csv(columns, ([row.get(name, "") for name in columns] for row in rows))
        (out / "answers.csv").write_bytes(for_spreadsheet(key))
    except OSError as error:
        raise StsimError(f"Could not write to {out}: {error.strerror}.") from error
    print(f"Wrote {foreign.count(False)} worksheets, their solutions and answers.csv to {out}")
