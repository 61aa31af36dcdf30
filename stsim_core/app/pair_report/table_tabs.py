"""The views that are mostly tables."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import streamlit as st

from stsim_core.app import controls, menus, state
from stsim_core.app.board import show
from stsim_core.app.page_parts import fine_print, result_table
from stsim_core.app.pair_report.pair_study import PairStudy, chooses_senses, threshold_slider
from stsim_core.app.pair_report.plot_tabs import PRECISION_AND_RECALL
from stsim_core.app.plot import plot
from stsim_core.base.settings import PAPER
from stsim_core.corpora.pair_sets import PAIR_SETS
from stsim_core.evaluation import pair_tables, printed
from stsim_core.evaluation.figures import TITLES, Figures, Labels
from stsim_core.evaluation.predicted import within
from stsim_core.evaluation.ranking import KEY
from stsim_core.evaluation.recorded import recording
from stsim_core.evaluation.system_result import SystemResult
from stsim_core.evaluation.systems import WITHOUT_WSI, System, systems
from stsim_core.measures.all_measures import MEASURES
from stsim_core.senses.all_methods import METHODS
from stsim_core.views import pair_plots
from stsim_core.views.glossary import term
from stsim_core.views.markup import Html, note, tag

_INTERVALS = "In percent, with 95% intervals. "
_PAPER_TABLES = {
    "3": printed.TABLE_3,
    "svsm-1": printed.SVSM_TABLE_1,
    "svsm-2": printed.SVSM_TABLE_2,
}


def results(study: PairStudy) -> None:
    source, scores, labels = study.source, study.scores, study.labels
    fitted, unfitted = {}, []
    if source.named == (printed.CORPUS, "test"):
        fitted = recording().thresholds(scores) if study.settings == PAPER else {}
        unfitted = [each for each in scores if each.measure and each not in fitted and study.live]
    notes, table = st.container(), st.container()
    if labels.kind == "graded":
        said = "How closely the scores (Pearson) or their order (Spearman) follow the labels."
        fine_print(_INTERVALS, KEY, " ", said)
    else:
        fine_print(
            [_INTERVALS, KEY, " ", PRECISION_AND_RECALL, "F balances the two, and "],
            [term("AUC"), " needs no threshold. "],
            "Each measure has its paper's threshold, or one from MSRP's training split, or else "
            "the middle of its scale. One picked on the pairs that it is judged on flatters it.",
        )
    if unfitted and controls.toggle("Also fit thresholds on the training split", "fit"):
        train = source.other_split("train")
        with notes:
            on_train = train.scores(unfitted, study.settings)
        scales = {each: each.scale for each in unfitted}
        on_test_scale = {s: within(s.as_given(v), scales[s]) for s, v in on_train.items()}
        fitted |= train.summary(Labels.best_thresholds, on_test_scale, study.settings)
    found = study.draw(pair_tables.judged_and_ranked, scores, study.scoring, tuple(fitted.items()))
    split = "the test split" if source.named[1] == "test" else "these pairs"
    overview = pair_tables.overview(labels, found, split)
    with notes:
        if study.papers and (best := _beside_best(study, found)):
            show(best)
    with table:
        result_table(overview if study.papers else overview.without_papers(), "Results")
    show(_supervised(study))


def _beside_best(study: PairStudy, results: Sequence[SystemResult]) -> Html | None:
    best = max(printed.TABLE_2.rows, key=lambda row: row.accuracy)
    ours = next((r for r in results if r.system == best.system and r.paper), None)
    if ours is None or study.settings != PAPER:
        return None
    said = f"The paper's best accuracy is {best.accuracy} for {best.system.title}. "
    return note(said, f"Following its method, we get {ours.cell('accuracy').text}.", kind="paper")


def _supervised(study: PairStudy) -> Iterator[Html]:
    name, split = study.source.named
    for title, corpus in {MEASURES[m].title: MEASURES[m].fitted_on for m in study.measures}.items():
        if corpus:
            said = f"Unlike the papers' measures, {title} is supervised: it was fitted on "
            said += f"{PAIR_SETS[corpus].title}'s training labels."
            seen = name == corpus and split != "test"
            yield note(said, " Only the test split gives it a fair figure." * seen)


def does_wsi_help(study: PairStudy) -> None:
    measures = list(dict.fromkeys(each.measure for each in study.scores if each.method))
    if not measures:
        show(note("None of the chosen measures uses senses. Add one that does, such as Lin."))
        return
    left, middle, right = st.columns([5, 2, 5], vertical_alignment="bottom")
    with left:
        label = "Sense methods to compare with the first sense"
        methods = menus.several(
            label, "methods", METHODS, [study.method], chooses_senses, wrap=True
        )
    every = {"methods": [each.spelling for each in METHODS if chooses_senses(each)]}
    middle.button("Try every method", on_click=state.update, args=[every])
    with right:
        threshold = threshold_slider() if study.labels.kind == "binary" else 0
    soft = [each for each in MEASURES if each.uses_probabilities and each.spelling not in measures]
    offer = f"Add {' and '.join(each.title for each in soft)}, which keeps every likely sense"
    if soft and controls.toggle(f"{offer} under PageRank and Embedding", "soft"):
        measures += [each.spelling for each in soft]
    scores = study.score(systems(measures, [*methods, WITHOUT_WSI]))
    found = study.draw(pair_tables.wsi_gains, scores, threshold)
    if not found:
        show(note("Choose a sense method to compare with always taking the first sense."))
        return
    names = list(next(iter(found.values())))
    show(note(_verdict(found, name) for name in names))
    fine_print(
        "Each figure is with WSI minus without (every word in its first sense), on the same pairs, "
        "with its 95% interval; an interval that crosses zero leaves it unclear. ",
        "auc" in names
        and [
            "A gain in accuracy but not in ",
            term("AUC"),
            " only moved scores past the threshold.",
        ],
    )
    _warn_of_other_words(study, methods)
    for place, name in zip(st.columns(len(names)), names, strict=True):
        with place:
            plot(pair_plots.gains(found, name), f"wsi-{name}", f"What WSI adds to {TITLES[name]}")
    result_table(pair_tables.gains(found), "What WSI changes")


def _warn_of_other_words(study: PairStudy, methods: Sequence[str]) -> None:
    """A method with a stop list of its own changes more than the senses."""
    own = [METHODS[name].title for name in methods if "stop_list" in METHODS[name].defaults]
    if own and study.settings.stop_list is None:
        fine_print(
            f"Under {' and '.join(own)} more words are kept than under the paper's stop list, "
            "which may account for part of the change. For a like-for-like figure, set the stop "
            "list, part of speech and multiword entries in Settings."
        )


def _verdict(found: Mapping[System, Figures], name: str) -> object:
    signs = Counter(figures[name].sign for figures in found.values())
    said = f"WSI helps in {signs[1]} of {len(found)} cases and hurts in {signs[-1]}."
    return tag("div", tag("b", f"{TITLES[name]}: "), said)


def papers(study: PairStudy) -> None:
    """The papers' other tables, which have their own measures, splits and thresholds."""
    titles = {name: table.title for name, table in _PAPER_TABLES.items()}
    chosen = controls.tabs("Table", "table", titles | {"idf": "Stemming and idf"})
    fine_print(
        "The first paper is Abdalgader's, on senses. The second is Shrestha's, which uses none. "
        "These tables have their own measures, whichever are chosen above."
    )
    if chosen not in _PAPER_TABLES:
        _stemming_and_idf(study)
        return
    table = _PAPER_TABLES[chosen]
    source = study.source.other_split(table.split)
    fine_print(
        f"On {'all' if table.split == 'all' else 'the test split’s'} "
        f"{len(source.labels.values):,} pairs, at the paper's thresholds. ",
        _INTERVALS,
        "The paper's figures are in italics; the gap is ours minus the paper's.",
    )
    wanted = _affordable(study, [row.system for row in table.rows])
    scores = source.scores(wanted, study.settings)
    result_table(
        source.summary(pair_tables.beside_paper, scores, study.settings, table), table.title
    )
    fine_print(source.scoring(study.settings).name_corpora(scores))
    if table is not printed.TABLE_3:
        show(tag("h2", "Accuracy at each threshold"))
        fine_print(
            "The second paper reports each method at the best of these, picked on these pairs."
        )
        own = {row.system: scores[row.system] for row in table.rows[:4] if row.system in scores}
        result_table(pair_tables.threshold_sweep(source.labels, own), "Accuracy at each threshold")


def _stemming_and_idf(study: PairStudy) -> None:
    fine_print(
        "The second paper credits its tf-idf's lead over the vector-based baseline (the last row) "
        "to stemming and to taking idf from the pairs. Here each is changed alone, on the "
        "test split, in percent. The outside corpus is WordNet's glosses; the papers' was the BNC."
    )
    source = study.source.other_split("test")
    scores = source.scores(list(printed.two_by_two().values()), study.settings)
    table = source.summary(pair_tables.stemming_and_idf, scores, study.settings)
    result_table(table, "Stemming and idf")


def _affordable(study: PairStudy, wanted: Sequence[System]) -> list[System]:
    """Leaves out the slow systems until the visitor asks for them."""
    slow = [each for each in wanted if each.slow and study.live]
    names = ", ".join(dict.fromkeys(e.title for each in slow for e in each.entries if e.slow))
    if slow and controls.toggle(f"Also compute {names} (slow)", "slow"):
        return list(wanted)
    return [each for each in wanted if each not in slow]
