"""A page's state and its URL say the same, and what points at a word follows an edit."""

import pytest

from stsim_core import Settings
from stsim_core.app import shell
from stsim_core.app.compare.compare_state import CompareState
from stsim_core.app.debug.debug_state import DebugState
from stsim_core.app.page_state import STATES
from stsim_core.app.walkthrough.walk_state import WalkState

TEXTS = {"text1": "The bank by the river bank.", "text2": "A bass swam past."}


def test_every_state_has_a_page():
    assert set(STATES.values()) == set(shell.TITLES)


@pytest.mark.parametrize("kind", STATES.values())
def test_the_url_holds_just_what_differs_and_reads_back(kind):
    assert kind().parameters() == {}
    state = kind(text1="None", text2="", settings=Settings(window=2, keep=frozenset({"not"})))
    assert kind.read(state.parameters()) == (state, [])


def test_mangled_parameters_take_their_defaults_and_are_named():
    asked = {"measure": "nope", "side": "3", "window": "x", "guess": "yes", "utm_source": "a"}
    assert WalkState.read(asked) == (WalkState(guess=True), ["measure", "side", "window"])


def test_a_name_may_leave_out_its_variant():
    state, _ = CompareState.read({"measures": "walk,lin,lin"})
    assert state.measures == ("walk:cosine", "lin")


@pytest.mark.parametrize(
    ("text", "word", "overrides"),
    [
        ("The bank by the river bank!", "bank@22", "4:bank.n.02 22:bank.n.01"),
        ("So, the bank by the old river bank.", "bank@30", "8:bank.n.02 30:bank.n.01"),
        ("The bank by the river.", "", "4:bank.n.02"),
        ("Quite another bank altogether, with no link", "", ""),
    ],
)
def test_the_picked_word_and_the_overrides_follow_an_edit(text, word, overrides):
    state = WalkState(**TEXTS, word="bank@22", candidate=3, override1="4:bank.n.02 22:bank.n.01")
    edited = state.changed({"text1": text})
    assert (edited.word, edited.override1) == (word, overrides)
    assert edited.candidate == (3 if word else None)


def test_editing_one_text_leaves_the_word_picked_in_the_other():
    state = DebugState(**TEXTS, word="4", expected=("bank.n.02",))
    assert state.changed({"text2": "New."}) == DebugState(**vars(state) | {"text2": "New."})
    assert DebugState(**TEXTS, word="bass").changed({"text1": "New."}).word == "bass"


def test_a_guess_is_forgotten_when_its_question_changes():
    state = WalkState(guess=True, step="score", answer="0.143")
    assert state.changed({"link": "dog.n.01 cat.n.01 path"}).answer == "0.143"
    for change in {"measure": "path"}, {"window": 2}, {"text2": "A dog."}, {"printed": True}:
        assert state.changed(change).answer == ""


def test_a_link_names_only_fields_that_its_page_has():
    assert DebugState.opening(word=4) == {"page": "debug", "word": 4}
    with pytest.raises(TypeError):
        DebugState.opening(step="score")
