"""Putting the map of a word's uses on a page."""

from collections.abc import Sequence

import streamlit as st

from stsim_core import neural
from stsim_core.app import state
from stsim_core.app.benchmark.instance_list import instance_card
from stsim_core.app.board import board, show
from stsim_core.app.uses.uses_state import WithUses
from stsim_core.app.uses.uses_view import mapped, uses_map
from stsim_core.app.waiting import compute
from stsim_core.base.errors import StsimError
from stsim_core.base.runner import Cost
from stsim_core.corpora.table import counted
from stsim_core.evaluation.answers import Answers
from stsim_core.views.markup import note

_FEWEST, _MOST, _MOST_CHARACTERS = 3, 300, 150_000
_SECONDS_A_CHARACTER = 5e-5


def draw_uses(answers: Answers, numbers: Sequence[int], where: str) -> None:
    """`numbers` are one word's instances, and `where` says where they are from."""
    now, instances = state.of(WithUses), answers.corpus.instances
    read = [number for number in numbers if not answers.refused[number]]
    if len(read) < _FEWEST:
        has = counted(len(read), "use")
        raise StsimError(f"A map needs {_FEWEST} uses of a word, and this one has {has} {where}.")
    characters = sum(len(instances[number].text) for number in read)
    every = max(-(-len(read) // _MOST), -(-characters // _MOST_CHARACTERS))
    shown, encoded = read[::every], neural.ready()
    cost = Cost.about(
        0.1 + _SECONDS_A_CHARACTER * characters / every, needs_model=encoded, heavy=True
    )
    with st.container():
        made = compute(mapped, tuple(instances[number] for number in shown), encoded, cost=cost)
        if every > 1:
            show(note(f"The map has {len(shown)} of the {len(read):,} uses, evenly picked."))
    errors = (n for n in shown if answers.judged[n] and not answers.right[n])
    picked = now.use if now.use is not None and now.use in shown else next(errors, shown[0])
    card = instance_card(answers, picked, now.settings)
    board(uses_map(answers, shown, made, now.colour, picked, card), key="uses")
