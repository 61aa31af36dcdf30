"""The Compare page: one pair of texts under many measures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import streamlit as st

from stsim_core.app import controls, state
from stsim_core.app.board import board, show
from stsim_core.app.compare.axis import axis, edit, menu_title
from stsim_core.app.compare.contrast_pairs import examples, lesson
from stsim_core.app.overrides import overrides
from stsim_core.app.pair_report.own_pairs import own_texts
from stsim_core.app.require_model import require_model
from stsim_core.base.settings import Settings
from stsim_core.corpora.catalogue import CORPORA
from stsim_core.corpora.pair_sets import PAIR_SETS
from stsim_core.evaluation.comparison import DEFAULT_MEASURES, Comparison, Scored
from stsim_core.evaluation.systems import WITH_WSI, WITHOUT_WSI, System
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.idf_corpus import ENOUGH_TEXTS, NAMED, describe
from stsim_core.measures.measure import Measure
from stsim_core.measures.pairs import CorpusChoice, Memo
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.result import Overrides
from stsim_core.views.markup import Html, action, note, tag
from stsim_core.views.working import working

Texts = tuple[str, str]
_OWN = "own"


@dataclass(frozen=True)
class _Inputs:
    """All that a score depends on."""

    texts: Texts
    senses: str
    by_hand: tuple[Overrides, Overrides] | None
    corpus: CorpusChoice
    settings: Settings


def page() -> None:
    show(tag("h1.unseen", "Compare"))
    texts = controls.texts()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container(key="contrasts"):
            board(examples(texts), key="examples")
        senses, corpus = _sense_method(), _corpus()
        measures, opened = _measures()
        settings = controls.settings_button(("paper", "words", "terms", "random"))

    with st.container():  # always there, so that a message does not move what follows
        needy = [each.title for each in (METHODS[senses], *measures) if each.needs_model]
        if needy and not require_model():
            show(note(f"Until then, this page does without {' and '.join(dict.fromkeys(needy))}."))
            measures = [measure for measure in measures if not measure.needs_model]
            senses = WITH_WSI if METHODS[senses].needs_model else senses
        now = _Inputs(texts, senses, overrides(senses), corpus, settings)
    if not measures:
        show(note("Choose a measure to compare the texts with."))
        return

    spellings = [measure.spelling for measure in measures]
    with st.spinner("Scoring"):
        comparison = _comparison(now)
        rows, before = comparison.rows(spellings), _before_edit(now)
        was = _comparison(before).rows(spellings) if before else []
        remarks = _remarks(comparison, now, measures)
        steps = _working(comparison, now, opened) if opened in spellings else None
    board(
        lesson(texts),
        before and edit(before.texts, texts, rows, was),
        remarks,
        axis(rows, was, opened, steps),
        _footnote(measures, now),
        key="comparison",
    )


def _comparison(inputs: _Inputs) -> Comparison:
    """With the scores that the visitor has lately had for these inputs."""
    recent = st.session_state.get("compare_scores", [])
    scores: dict[System, Scored] = next((known for given, known in recent if given == inputs), {})
    others = [each for each in recent if each[0] != inputs]
    st.session_state["compare_scores"] = [*others[-2:], (inputs, scores)]
    corpus, settings = inputs.corpus, inputs.settings
    indexed = state.kept("compare_index", (corpus, settings), Memo)
    return Comparison(
        *inputs.texts,
        inputs.senses,
        inputs.by_hand,
        corpus,
        settings,
        scores=scores,
        indexed=indexed if corpus else None,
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
    panel = controls.popover("Measures", "checklist", "menu")
    if panel.open:
        names = list(dict.fromkeys(each.name for each in chosen))
        look = {"label": "Measures to compare", "options": titles, "format_func": titles.get}
        with panel, st.container(width=640):
            controls.bound(st.pills, "measures", names, store, selection_mode="multi", **look)
    return chosen, opened


def _sense_method() -> str:
    """The menu lists each method once, and whatever else a link from the Debug page names."""
    known = {method.name: method.spelling for method in METHODS}
    named = state.get("senses")
    titles = {
        each.spelling: each.full_title
        for method in METHODS
        for each in method.each_variant()
        if each.spelling == named or (each.variant == method.variant and each.name != WITHOUT_WSI)
    }
    return controls.select("Sense method", "senses", titles, known.get(named, WITH_WSI), width=200)


def _corpus() -> CorpusChoice:
    present = [name for name in NAMED if name in CORPORA and CORPORA[name].folder.is_dir()]
    titles = {"built-in": "Built in"} | {name: PAIR_SETS[name].title for name in present}
    about = (
        "The sentences that say how rare a term is. Two texts alone are too few for that. Pairs "
        "that you load on the Your data page are offered here too."
    )
    own = own_texts()
    titles |= {_OWN: "Your data"} if own else {}
    corpus = controls.select("Corpus", "corpus", titles, help=about, width=140)
    return own if corpus == _OWN else corpus if corpus in present else None


def _before_edit(now: _Inputs) -> _Inputs | None:
    """The pair as it was, if the visitor's last change of text was to just one of the two."""
    last, before = st.session_state.get("compared", (None, None))
    if last and last.texts != now.texts:
        before = last if sum(map(str.__ne__, last.texts, now.texts)) == 1 else None
    st.session_state["compared"] = now, before
    if not before:
        return None
    # Overrides are by position, which another sense method or setting may count differently.
    read_alike = (before.senses, before.settings) == (now.senses, now.settings)
    return replace(now, texts=before.texts, by_hand=before.by_hand if read_alike else None)


def _working(comparison: Comparison, inputs: _Inputs, opened: str) -> Html:
    (row,) = comparison.rows([opened])
    shown = row.scores[-1 if state.get("working") == "without" else 0]
    return state.kept(
        "compare_working",
        (inputs, shown.system),
        lambda: working(row, shown, comparison.trace(shown.system)),
    )


def _remarks(comparison: Comparison, inputs: _Inputs, measures: Sequence[Measure]) -> list[Html]:
    remarks: list[object] = []
    if inputs.settings.language == "english":
        problems = state.kept(
            "compare_problems",
            inputs,
            lambda: {n: comparison.pair.identification(n - 1).problem for n in (1, 2)},
        )
        remarks += [(tag("b", f"Text {n}: "), said) for n, said in problems.items() if said]
    elif english_only := [menu_title(each) for each in measures if not each.any_language]:
        names = ", ".join(dict.fromkeys(english_only))
        remarks.append(f"These measures still read the texts as English: {names}.")
    if inputs.by_hand and any(inputs.by_hand):
        undo = action("Remove them", to={"override1": None, "override2": None}, cls="link")
        remarks.append(("The scores with WSI use the senses that you set by hand. ", undo))
    if state.get("corpus") == _OWN and not inputs.corpus:
        load = action("Load some", to={}, page="your_data", cls="link")
        remarks.append(("You have no pairs loaded, so the corpus is the built-in one. ", load))
    elif isinstance(inputs.corpus, list) and len(inputs.corpus) < ENOUGH_TEXTS:
        remarks.append(
            f"Your data has {len(inputs.corpus):,} texts, which say little about how rare a term "
            f"is. Below {ENOUGH_TEXTS:,}, the built-in corpus is the safer choice."
        )
    return [note(remark) for remark in remarks]


def _footnote(measures: Sequence[Measure], inputs: _Inputs) -> Html:
    own = " on the Your data page" * isinstance(inputs.corpus, list)
    return tag(
        "p.small.soft",
        "WSI (word sense identification) chooses each word's sense from its context; without it, "
        "every word takes its first sense. Raw scores are on different scales, so compare the "
        "percentiles: the share of MSRP's 1,725 test pairs (news sentences, two thirds of them "
        "paraphrases) that scored lower at the default settings, with ties counting half. ",
        any(measure.uses_corpus for measure in measures)
        and f"Corpus here: {describe(1, inputs.corpus, inputs.settings)}{own}.",
    )
