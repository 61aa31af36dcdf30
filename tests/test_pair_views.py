"""Every view of the report copes with odd data, and with every measure and sense method."""

import pytest
from streamlit.testing.v1 import AppTest

from stsim_core import MEASURES, METHODS
from stsim_core.app.pair_report.report import VIEWS

GERMAN = "Der Hund schläft heute unter dem Tisch.\tDie Katze sitzt lieber auf dem Dach."
ODD = {
    "no English": f"{GERMAN}\t1\n{GERMAN}\t0",
    "no English, rated": f"{GERMAN}\t1.5\n{GERMAN}\t3",
    "some English": f"{GERMAN}\t1\nA cat sat.\tA dog sat.\t0",
    "one pair": "A cat sat.\tA dog sat.\t1",
    "one class": "A cat sat.\tA dog sat.\t0\nIt rained hard.\tIt poured down.\t0",
    "equal ratings": "A cat sat.\tA dog sat.\t2.5\nIt rained hard.\tIt poured down.\t2.5",
    "only stop words": "of the\tand so\t1\nit is\tthat was\t0\nas if\tor not\t",
    "some labels missing": "A cat sat.\tA dog sat.\t3\nIt rained.\tIt poured.\t\nA b.\tC d.\t1.5",
    "no labels": "猫 坐\t狗 跑\nA cat sat.\tA dog sat.",
}


def script(rows):
    import streamlit as st

    from stsim_core.app import state
    from stsim_core.app.pair_report.pair_source import PairSource
    from stsim_core.app.pair_report.report import report
    from stsim_core.app.pair_report.report_state import YourDataState
    from stsim_core.corpora.datasets import DataChoices, pairs_in
    from stsim_core.evaluation.figures import labels_of
    from stsim_core.evaluation.systems import UNNAMED

    pairs = pairs_in(rows.encode(), DataChoices(header=False), say=len)
    frame = pairs.frame()
    state.arrive(YourDataState)
    report(PairSource(UNNAMED, labels_of(frame), frame, pairs.item_columns, rows), st.container())
    st.text("drawn")


def each_view(rows, **parameters):
    page = AppTest.from_function(script, args=(rows,), default_timeout=300)
    page.query_params.update(parameters)
    for title in page.run().button_group(key="widget_view-0").options:
        page.query_params["view"] = next(n for n, view in VIEWS.items() if view[0] == title)
        page.run()
        assert not page.exception, title
        assert page.text[0].value == "drawn"
        yield (
            title,
            " ".join(map(str, [e.proto for e in (*page.get("html"), *page.get("bidi_component"))])),
        )


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", ODD)
def test_odd_data(name):
    views = dict(each_view(ODD[name], measures="lin,dice"))
    assert ("Results" in views) == (name != "no labels")
    assert not any(">nan" in html or " nan" in html for html in views.values())


def test_every_measure_and_sense_method_in_the_tables(model):
    rows = "The bank lent money.\tThe bank gave a loan.\t1\nA crane flew.\tA crane lifts steel.\t0"
    names = {"measures": MEASURES.rows, "methods": METHODS.spellings()}
    views = dict(each_view(rows, **{key: ",".join(each) for key, each in names.items()}))
    assert all(measure.title.partition("&")[0] in views["Results"] for measure in MEASURES)
    others = [method for method in METHODS if method.name not in ("first-sense", "gloss-context")]
    assert all(f"with {method.title}" in views["Does WSI help?"] for method in others)
