"""Many texts at once: a map of clusters, a search, duplicates, and measures against labels."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from stsim_core import neural
from stsim_core.app import controls, menus, state
from stsim_core.app.board import board, show
from stsim_core.app.collection.collection_map import CollectionMap
from stsim_core.app.collection.collection_state import CollectionState
from stsim_core.app.collection.page_stages import InWorkers, already_done
from stsim_core.app.collection.text_lists import FOUND, duplicate_list, search_results
from stsim_core.app.page_parts import csv_button, data_tabs, fine_print, result_table, view_tabs
from stsim_core.app.require_corpus import require_corpus
from stsim_core.app.require_model import require_model
from stsim_core.app.upload import upload_box
from stsim_core.app.upload_reading import TEXTS
from stsim_core.app.waiting import progress_bar
from stsim_core.base.limits import check_text
from stsim_core.base.runner import Waiting
from stsim_core.collections.agreement import agreement_table, usual_measures
from stsim_core.collections.collection_csv import Writer, clusters_csv, duplicates_csv, search_csv
from stsim_core.collections.collection_study import MOST_CLUSTERS, CollectionStudy, default_measure
from stsim_core.corpora.catalogue import CORPORA
from stsim_core.corpora.text_rows import COLLECTION_SETS, TextCollection, load_collection
from stsim_core.evaluation.jobs import unkept
from stsim_core.evaluation.systems import WITHOUT_WSI, System, system, systems
from stsim_core.measures.all_measures import MEASURES
from stsim_core.senses.all_methods import METHODS
from stsim_core.views.glossary import term
from stsim_core.views.markup import action, note, tag

SOURCES = {
    "sample": (
        "Built-in sample",
        "Model-labelled sentences on eight topics, which share words such as bank, bass and virus. "
        "For teaching, not a benchmark.",
    ),
    "own": ("Your texts", "One text to a row, and if you have one the name of its group."),
    "banking77": ("Banking77", "Questions that customers put to a bank, in 77 groups."),
}
_EXAMPLE = """My card has not arrived yet.
When will I get my card?
How do I change my PIN?"""
_FIRST_QUERY = {"sample": "A physician treats a disease.", "banking77": "My card has not come yet."}


def page() -> None:
    if collection := _collection(data_tabs("Collections", "Texts", "data", SOURCES)):
        views = {"map": "Map and clusters", "search": "Search", "duplicates": "Duplicates"}
        if len(collection.groups[0]) > 1:
            views["labels"] = "Which measure is best?"
        view = view_tabs(views)
        with st.container(key=f"texts_view_{view}", gap="xsmall"):
            _VIEWS[view](collection, state.of(CollectionState))


def _collection(source: str) -> TextCollection | None:
    if source == "own":
        label = "Upload plain text, CSV, TSV, xlsx, Parquet or JSON"
        return upload_box(TEXTS, label, _EXAMPLE, sample={"data": "sample"})
    if source in CORPORA and not require_corpus(source):
        return None
    split = state.of(CollectionState).split
    return load_collection(source, split if split in COLLECTION_SETS[source] else None)


@contextmanager
def _menus() -> Iterator[None]:
    """A row for a view's own controls, between those that every view has."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(splits := COLLECTION_SETS.get(state.of(CollectionState).data, {})) > 1:
            controls.select("Split", "split", {name: name.title() for name in splits}, width=110)
        yield
        controls.settings_button()


def _senses(measures: Sequence[str]) -> str:
    if any(MEASURES[name].uses_senses for name in measures):
        return menus.one("Sense method", "senses", METHODS, width=230)
    return WITHOUT_WSI


def _one_system() -> System:
    usual = default_measure(state.current().settings)
    measure = menus.one("Measure", "measure", MEASURES, default=MEASURES[usual].spelling, width=230)
    return system(measure, _senses([measure]))


def _studies(collection: TextCollection, wanted: Sequence[System]) -> list[CollectionStudy]:
    """None at all while one of them lacks the encoder. Their progress shows here."""
    if not require_model(*(entry for each in wanted for entry in each.entries)):
        return []
    place = st.container(key="collection_progress")

    @contextmanager
    def progress(title: str) -> Iterator[Waiting]:
        with place, progress_bar(doing=title) as waiting:
            yield waiting

    # Compare could not give the same score with idf from a collection that it does not have.
    settings = replace(state.current().settings, idf=None)
    return [CollectionStudy(collection, each, settings, InWorkers(progress)) for each in wanted]


def _download(name: str, writer: Callable[..., Writer], *studies: CollectionStudy) -> None:
    """The file is made in another thread, where no progress can be shown."""
    quiet, seconds = (
        [replace(s, stages=InWorkers()) for s in studies],
        len(studies[0].collection) / 1e4,
    )
    csv_button(f"Download {name}", lambda: unkept(object(), writer(*quiet), seconds), f"{name}.csv")


def _shortlisting(study: CollectionStudy) -> object:
    return study.shortlisting() and note(study.shortlisting())


def _map(collection: TextCollection, now: CollectionState) -> None:
    with _menus():
        chosen = _one_system()
        look: dict[str, Any] = {
            "label": "Clusters",
            "min_value": 1,
            "max_value": MOST_CLUSTERS,
            "width": 150,
        }
        controls.bound(st.number_input, "clusters", now.clusters, placeholder="Found", **look)
        if collection.labels:
            colours = {"cluster": "Cluster", "label": "Label"}
            controls.select("Colour by", "colour", colours, width=130)
    for study in _studies(collection, [chosen]):
        before, offer = _before(study, now)
        drawn = CollectionMap(study, now, before).html()
        board(_shortlisting(study), offer, drawn, key="collection_map")
        _download("clusters", partial(clusters_csv, count=now.clusters), study)


def _before(study: CollectionStudy, now: CollectionState) -> tuple[CollectionStudy | None, object]:
    """What the last switch was from. If that never finished, it is offered and not waited for."""
    if not now.old_senses:
        return None, None
    before = study.under(system(now.old_measure or default_measure(now.settings), now.old_senses))
    if before.system == study.system or any(map(neural.missing, before.system.entries)):
        return None, None
    try:
        if not now.redo:
            replace(before, stages=already_done).clusters(now.clusters)
    except KeyError:
        offer = f"Show which texts moved from {before.system.title}"
        return None, tag("p.small", action(offer, to={"redo": True}, cls="link"))
    return before, None


def _search(collection: TextCollection, now: CollectionState) -> None:
    query = now.query or _FIRST_QUERY.get(now.data, "")
    look: dict[str, Any] = {"label": "Search for", "placeholder": "Type a text, then Enter"}
    with _menus():
        controls.bound(st.text_input, "query", query, **look)
        usual = dict.fromkeys([default_measure(now.settings), "tfidf", "lin"])
        measures = menus.several("Measures", "searched", MEASURES, usual)
        wanted = systems(measures, [_senses(measures)])
    if not (wanted and query.strip()):
        fine_print("Type a text, and choose one or more measures, to see the texts most like it.")
    elif studies := _studies(collection, wanted):
        board(search_results(studies, check_text(query)), key="collection_search_results")
        fine_print("A score opens its working in Compare, and a text shows itself on the map.")
        _download("results", lambda *each: search_csv(each, (query,), FOUND), *studies)


def _duplicates(collection: TextCollection, now: CollectionState) -> None:
    with _menus():
        chosen, threshold = _one_system(), now.threshold
        look: dict[str, Any] = {"label": "Threshold", "step": 0.01}
        if MEASURES[chosen.measure].own or not 0 <= threshold <= 1:  # on any scale
            controls.bound(st.number_input, "threshold", threshold, width=170, **look)
        else:
            controls.bound(st.slider, "threshold", threshold, min_value=0.0, max_value=1.0, **look)
    for study in _studies(collection, [chosen]):
        listed = duplicate_list(study, study.duplicate_groups(threshold), now.listed)
        board(_shortlisting(study), listed, key="collection_duplicate_groups")
        _download("duplicates", partial(duplicates_csv, threshold=threshold), study)


def _labels(collection: TextCollection, now: CollectionState) -> None:
    with _menus():
        measures = menus.several("Measures", "judged", MEASURES, usual_measures())
        wanted = systems(measures, [_senses(measures), WITHOUT_WSI])
    if not wanted:
        fine_print("Choose one or more measures.")
    elif studies := _studies(collection, wanted):
        said = (
            "Each measure sorts the texts into as many clusters as there are labels, without "
            "seeing them. ",
            term("NMI"),
            " and ",
            term("adjusted Rand"),
            " say how well clusters and labels match. All figures are out of 100. Without ",
            term("WSI"),
            ", each word has its first sense.",
        )
        board(tag("p.small", said), key="collection_about_labels")
        table, notes = agreement_table(studies)
        result_table(table, "Measures against the labels", "bars")
        show(map(note, notes))


_VIEWS = {"map": _map, "search": _search, "duplicates": _duplicates, "labels": _labels}
