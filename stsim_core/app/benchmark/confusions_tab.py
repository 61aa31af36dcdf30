"""The pairs of senses that a system confuses most. Each opens its examples."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
import streamlit as st

from stsim_core.app import controls, state
from stsim_core.app.benchmark.benchmark_state import ANY, BenchmarkState
from stsim_core.app.benchmark.sense_study import SenseStudy
from stsim_core.app.board import board, show
from stsim_core.app.page_parts import bare_menu
from stsim_core.corpora.table import counted
from stsim_core.evaluation.confusions import Confused, confusions
from stsim_core.evaluation.result_table import ResultCell, ResultTable
from stsim_core.lexicon import wordnet
from stsim_core.views.markup import Html, action, bar, join, tag
from stsim_core.views.sense import named_sense, sense_line
from stsim_core.views.tables import downloads, scrolling, table

_MOST = 40
_HEAD = "Right sense", "Taken for", "Times"


def confusions_view(study: SenseStudy) -> None:
    now = state.of(BenchmarkState)
    with st.container(horizontal=True):
        answers = study.results[bare_menu("System", "method", study.titles)]
        found, errors = confusions(answers), Counter[str]()
        for each, numbers in found.items():
            errors[each.word] += len(numbers)
        words = {word: f"{word} ({count:,} wrong)" for word, count in errors.most_common()}
        word = bare_menu("Word", "word", {ANY: "Every word"} | words)
    found = {each: numbers for each, numbers in found.items() if word in (ANY, each.word)}
    board(_table(found) if found else tag("p", "It confuses no senses here."), key="confusions")

    def body(each: Confused) -> None:
        show(
            tag(
                "p",
                tag("b", sense_line(each.word, each.right)),
                " taken for ",
                tag("b", sense_line(each.word, each.chosen)),
            )
        )
        study.list_words(np.array(found[each]), [answers.system], "listed")

    if opened := now.confused and next((e for e in found if _spelled(e) == now.confused), None):
        controls.dialog("Examples", lambda: body(opened), ["confused"], width="large")
    elif now.confused:
        state.update({"confused": None})


def _spelled(each: Confused) -> str:
    names = wordnet().names
    return f"{names[each.right]} {names[each.chosen]} {each.word}"


def _table(found: Mapping[Confused, list[int]]) -> Html:
    counts = {each: len(numbers) for each, numbers in list(found.items())[:_MOST]}
    most, rows, cells = max(counts.values()), [], []
    for each, count in counts.items():
        senses = each.right, each.chosen
        examples = action(counted(count, "example"), to={"confused": _spelled(each)}, cls="link")
        named = (tag("td", named_sense(each.word, sense)) for sense in senses)
        rows.append(tag("tr", named, tag("td.num", bar(count / most, "bad"), " ", examples)))
        texts = each.word, *(sense_line(each.word, sense) for sense in senses), str(count)
        cells.append(list(map(ResultCell, texts)))
    rest = (
        len(found) > _MOST and f"The commonest {_MOST} of {len(found):,}. Choose a word for more."
    )
    return join(
        scrolling(table(_HEAD, rows, cls="rows small confusions"), "Confusions", cls="results"),
        downloads(ResultTable(["Word", *_HEAD], cells), "Confusions"),
        rest and tag("p.soft.small", rest),
    )
