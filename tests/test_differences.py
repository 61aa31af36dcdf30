"""What differs between two texts, and what `blend` makes of it."""

import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import stsim_core as stsim
from stsim_core.measures.differences.finding import differences, findings
from stsim_core.measures.differences.quantities import quantities
from stsim_core.neural.entailment import judge
from stsim_core.views.working import draw
from training.pair_data import edited_pairs

EDITS = [
    ("The bridge is safe.", "The bridge is not safe.", "negation", "safe", "not safe"),
    ("The bridge is safe.", "The bridge is unsafe.", "negation", "safe", "unsafe"),
    ("He never called.", "He called.", "negation", "never called", "called"),
    ("3 dead in fire", "300 dead in fire", "number", "3", "300"),
    ("It opens on May 3.", "It opens on 3 June.", "number", "May", "June"),
    ("We move in March.", "We move in May.", "number", "March", "May"),
    ("It is at 7pm.", "It is at 7 a.m.", "number", "7pm", "7 a.m."),
    ("We won the match.", "We lost the match.", "opposite", "won", "lost"),
    ("Spain beat Italy", "Italy beat Spain", "roles", "Spain … Italy", "Italy … Spain"),
    ("SPAIN BEAT ITALY", "Italy Beat Spain", "roles", "SPAIN … ITALY", "Italy … Spain"),
    ("Ann hit Bo.", "Ann was hit by Bo.", "roles", "Ann … Bo", "Ann … Bo"),
    ("She flew to New York.", "She flew to Rome.", "name", "New York", "Rome"),
]


@pytest.mark.parametrize(("a", "b", "kind", "first", "second"), EDITS)
def test_explain_returns_the_difference_under_any_measure(a, b, kind, first, second):
    for measure in ("lin", "dice", lambda a, b: 0.5):
        (found,) = stsim.explain(a, b, measure).differences
        assert (found.kind, found.words) == (kind, (first, second))
    assert " … ".join(b[start:end] for start, end in found.spans[1]) == second


def test_things_may_trade_places_and_mean_the_same(model):
    pairs = [
        ("Tom married Ann.", "Ann married Tom."),
        ("The shop is next to the old bank.", "The old bank is next to the shop."),
        ("Paris is the capital of France.", "The capital of France is Paris."),
    ]
    assert not any(differences(*pair) for pair in pairs)
    assert stsim.score_pairs(pairs, "blend")["blend"].min() > 0.5


@pytest.mark.parametrize(
    ("a", "b", "equal"),
    [
        ("three", "3", True),
        ("two hundred and five thousand", "205,000", True),
        ("$1.5bn", "1.5 billion dollars", True),
        ("a quarter", "25%", True),
        ("an hour and a half", "90 minutes", True),
        ("3 p.m.", "15:00", True),
        ("about 200", "196", True),
        ("200", "196", False),
        ("$2 million", "$2.1 million", False),
        ("a third", "33%", True),
        ("over 200", "under 200", False),
        ("5 km", "5 miles", False),
        ("3 am", "3 pm", False),
        ("$40", "40 euros", False),
    ],
)
def test_quantities_compare_by_value(a, b, equal):
    (one,), (other,) = quantities(a), quantities(b)
    assert one.equals(other) == other.equals(one) == equal


def test_the_marks_on_the_development_pairs():
    pairs = edited_pairs("development").query("relation != 'reworded edit'")
    marked = np.array(list(map(bool, map(differences, pairs["text1"], pairs["text2"]))))
    right = (pairs["label"] != marked).groupby([pairs["relation"], pairs["kind"]]).mean()
    assert len(right) == 10 and right.min() > 0.9


WORDS = """not no never 0 3 1/0 0.0 million half of a May 12:30 pm $ % - , . and by was said than
    Ann Bo's U.S. won lost 水 ² ٣ İ ſix first unsafe it 9999999999999999999999"""
TEXTS = st.lists(st.sampled_from(WORDS.split()), max_size=10).map(" ".join) | st.text(max_size=9)


@settings(max_examples=300)
@given(TEXTS, TEXTS)
def test_differences_are_symmetric_and_a_text_has_none_with_itself(a, b):
    assert differences(a, a) == ()
    assert {d.spans for d in differences(a, b)} == {d.spans[::-1] for d in differences(b, a)}
    assert findings(a, b).restated == findings(b, a).restated[::-1]


def test_none_are_looked_for_in_another_language():
    texts = "El banco no está cerca de 3 ríos grandes.", "El banco está cerca de 4 ríos grandes."
    assert stsim.explain(*texts, "dice").differences == ()


def test_the_command_lists_them(run):
    texts = "Spain beat Italy.", "Italy beat Spain."
    assert "Swapped roles: “Spain … Italy”" in run("compare", *texts, "--measure", "dice").out
    (row,) = json.loads(run("compare", *texts, "--measure", "dice", "--json").out)
    assert row["trace"]["differences"][0]["spans"][0] == [[0, 5], [11, 16]]


def test_the_entailment_model_gives_what_its_makers_library_does(model):
    """The figures are those of transformers' DebertaV2ForSequenceClassification."""
    pairs = [("A man is eating pizza.", "A man eats lunch."), ("Zzyzx won.", "Zzyzx lost 3–1.")]
    chances = np.exp(judge().log_chances([judge().read(*pair)[:2] for pair in pairs]))
    assert chances == pytest.approx(
        np.array([[0.001, 0.011, 0.988], [0.995, 0.0, 0.004]]), abs=0.005
    )


@pytest.mark.parametrize("measure", ["blend", "blend:quick"])
def test_blend_rejects_edits_and_accepts_paraphrases(model, measure):
    assert stsim.score_pairs(EDITS, measure)[measure].max() < 0.5
    pairs = edited_pairs("held_out").query("relation != 'reworded edit'")[::3]
    accepted = stsim.score_pairs(pairs, measure)[measure] >= 0.5
    assert (accepted == pairs["label"]).groupby(pairs["relation"]).mean().min() > 0.8


def test_blend_finds_an_edit_late_in_a_long_text(model):
    start = " ".join(edited_pairs("development")["text1"][:150:3])
    trace = stsim.explain(f"{start} The pilot survived.", f"{start} The pilot died.", "blend")
    assert trace.score < 0.5 and "read only" in trace.note


def test_blends_working_names_the_difference_and_adds_up_as_printed(model):
    trace = stsim.explain(
        "Spain beat Italy in the final.", "Italy beat Spain in the final.", "blend"
    )
    reasons, _, every = trace.blocks()
    assert "“Spain … Italy” against “Italy … Spain”" in draw([reasons])
    for listing in reasons, every.blocks[1]:
        cells = (getattr(cell, "text", cell) for _, cell in listing.rows)
        *terms, total = (float(cell.replace("−", "-")) for cell in cells)
        assert sum(terms) == pytest.approx(total)
        assert re.search(r"The other \d+", str(listing.rows[-2][0]))
