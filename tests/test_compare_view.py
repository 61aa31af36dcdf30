"""The Compare page's screen, without a browser."""

import re

import pytest

from stsim_core.app.compare.compare_state import CompareState
from stsim_core.app.compare.compare_view import Compared, view

TEXTS = "We fished from the bank.", "The river has a steep shore."


@pytest.mark.parametrize(
    ("senses", "override", "marked"),
    [
        ("gloss-context", "19:bank.n.02", ["with WSI"]),
        ("first-sense", "19:bank.n.02", ["without WSI"]),
        ("gloss-context", "19:dog.n.01", []),  # no sense of this word, so not in use
        ("gloss-context", "", []),
    ],
)
def test_the_legend_says_which_scores_use_overrides(senses, override, marked):
    now = CompareState(measures=("lin", "dice"), senses=senses)
    pair = Compared(TEXTS, (override, ""), senses, None, now.settings)
    html = view(now, pair, None, lambda status: None)
    assert re.findall(r">([^<>]*), and your overrides<", html) == marked


def test_the_workings_switch_says_which_score_uses_overrides():
    now = CompareState(measures=("lin",), open="lin")
    pair = Compared(TEXTS, ("19:bank.n.02", ""), now.senses, None, now.settings)
    html = view(now, pair, None, lambda status: None)
    assert re.findall(r">([^<>]*), and your overrides</button>", html) == ["with WSI"]
