"""The Compare page: one pair of texts under many measures."""

from collections.abc import Sequence

import streamlit as st

from stsim_core.corpora.catalogue import CORPORA
from stsim_core.corpora.pair_sets import PAIR_SETS
from stsim_core.evaluation.comparison import DEFAULT_MEASURES, Comparison, Row
from stsim_core.evaluation.systems import WITH_WSI, WITHOUT_WSI
from stsim_core.measures.api import PairOverrides
from stsim_core.measures.corpus import NAMED, describe
from stsim_core.measures.measure import Measure
from stsim_core.measures.table import MEASURES
from stsim_core.senses.table import METHODS
from stsim_core.settings import Settings
from stsim_core.ui import controls, state
from stsim_core.ui.board import board, show
from stsim_core.ui.model import require_model
from stsim_core.ui.overrides import overrides
from stsim_core.views.compare.axis import axis, edit, menu_title
from stsim_core.views.compare.examples import examples, lesson
from stsim_core.views.compare.working import working
from stsim_core.views.markup import Html, action, note, tag

Texts = tuple[str, str]


def page() -> None:
    texts = controls.texts()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container(key="contrasts"):
            board(examples(texts), key="examples")
        senses, corpus = _senses_and_corpus()
        measures, opened = _measures()
        settings = controls.settings_button(("paper", "words", "terms", "random"))

    with st.container():  # always there, so that a message does not move what follows
        method = METHODS[senses]
        if any(entry.needs_model for entry in (method, *measures)) and not require_model():
            measures = [measure for measure in measures if not measure.needs_model]
            senses = WITH_WSI if method.needs_model else senses
        by_hand = overrides(senses)
    if not measures:
        show(note("Choose a measure to compare the texts with."))
        return

    def compare(slot: str, pair: Texts, own: PairOverrides) -> Comparison:
        inputs = senses, own, corpus, settings
        return state.kept(slot, (pair, inputs), lambda: Comparison(pair[0], pair[1], *inputs))

    spellings = [measure.spelling for measure in measures]
    now = compare("comparison", texts, by_hand)
    with st.spinner("Scoring"):
        rows, before = now.rows(spellings), _before_edit(texts, by_hand, (senses, settings))
        was = compare("comparison_before", *before).rows(spellings) if before else []
    board(
        lesson(texts),
        before and edit(before[0], texts, rows, was),
        _remarks(now, measures, any(by_hand)),
        axis(rows, was, opened, _working(now, rows, opened)),
        _footnote(measures, corpus, settings),
        key="comparison",
    )


def _measures() -> tuple[list[Measure], str]:
    """Those chosen, and the spelling of the open one. The menu lists families, not variants."""
    known = {measure.name: measure.spelling for measure in MEASURES}
    known |= {spelling: spelling for spelling in MEASURES.spellings()}
    named = state.get("measures", ",".join(DEFAULT_MEASURES)).split(",")
    chosen = [MEASURES[each] for each in dict.fromkeys(known[n] for n in named if n in known)]
    opened = ""
    if wanted := known.get(state.get("open")):
        # A link may open a measure that is not listed; a working stays open if its variant changes.
        if not state.get("measures"):
            chosen = [each for each in chosen if each.name != MEASURES[wanted].name]
        family = [each.spelling for each in chosen if each.name == MEASURES[wanted].name]
        chosen += [] if family else [MEASURES[wanted]]
        opened = wanted if wanted in family or not family else family[0]

    def store(names: list[str]) -> None:
        kept = [each.spelling for each in chosen if each.name in names]
        added = [name for name in names if all(each.name != name for each in chosen)]
        state.update(
            {"measures": ",".join(kept + added), "open": opened if opened in kept else None}
        )

    titles = {measure.name: menu_title(measure) for measure in MEASURES}
    chosen.sort(key=lambda measure: list(titles).index(measure.name))
    panel = st.popover("Measures", icon=":material/checklist:", key="menu", on_change="rerun")
    if panel.open:
        names = list(dict.fromkeys(each.name for each in chosen))
        look = {"label": "Measures to compare", "options": titles, "format_func": titles.get}
        with panel, st.container(width=640):
            controls.bound(st.pills, "measures", names, store, selection_mode="multi", **look)
    return chosen, opened


def _senses_and_corpus() -> tuple[str, str | None]:
    methods = {m.spelling: m.full_title for m in METHODS if m.name != WITHOUT_WSI}
    senses = controls.select("Sense method", "senses", methods, width=200)
    present = [name for name in NAMED if name in CORPORA and CORPORA[name].folder.is_dir()]
    titles = {"built-in": "Built in"} | {name: PAIR_SETS[name].title for name in present}
    about = "The sentences that say how rare a term is. Two texts alone are too few for that."
    corpus = controls.select("Corpus", "corpus", titles, help=about, width=140)
    return senses, corpus if corpus in present else None


def _before_edit(
    texts: Texts, by_hand: PairOverrides, reading: object
) -> tuple[Texts, PairOverrides] | None:
    """The pair as it was, if the visitor's last change was to one of its texts."""
    last, before = st.session_state.get("compared", (None, None))
    if last and last[0] != texts:
        before = last if sum(a != b for a, b in zip(last[0], texts, strict=True)) == 1 else None
    st.session_state["compared"] = (texts, by_hand, reading), before
    # Overrides are by position, which another sense method or setting may count differently.
    return before and (before[0], before[1] if before[2] == reading else None)


def _working(comparison: Comparison, rows: Sequence[Row], opened: str) -> Html | None:
    for row in rows:
        if row.measure.spelling == opened:
            shown = row.scores[-1 if state.get("working") == "without" else 0]
            return working(row, shown, comparison.trace(shown.system))
    return None


def _remarks(comparison: Comparison, measures: Sequence[Measure], by_hand: bool) -> list[Html]:
    pair, remarks = comparison.pair, []
    english_only = [measure for measure in measures if not measure.any_language]
    if pair.settings.language != "english":
        if english_only:
            names = ", ".join(dict.fromkeys(map(menu_title, english_only)))
            remarks.append(note(f"These measures still read the texts as English: {names}."))
    else:
        problems = {n: pair.identification(n - 1).problem for n in (1, 2)}
        remarks += [note(tag("b", f"Text {n}: "), said) for n, said in problems.items() if said]
    if by_hand:
        undo = action("Remove them", to={"override1": None, "override2": None}, cls="link")
        remarks.append(note("The scores with WSI use the senses that you set by hand. ", undo))
    return remarks


def _footnote(measures: Sequence[Measure], corpus: str | None, settings: Settings) -> Html:
    return tag(
        "p.small.soft",
        "WSI (word sense identification) chooses each word's sense from its context; without it, "
        "every word takes its first sense. Raw scores are on different scales, so compare the "
        "percentiles: the share of MSRP's 1,725 test pairs (news sentences, two thirds of them "
        "paraphrases) that scored lower at the default settings. ",
        any(measure.uses_corpus for measure in measures)
        and f"Corpus here: {describe(1, corpus, settings)}.",
    )
