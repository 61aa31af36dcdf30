"""The recorded MSRP scores equal a live run, and give away nothing of the corpus."""

from dataclasses import replace

import numpy as np
import pytest

from stsim_core import MEASURES
from stsim_core.corpora.pair_sets import load_pairs
from stsim_core.evaluation import printed, recorded
from stsim_core.evaluation.figures import labels_of
from stsim_core.evaluation.systems import score_systems, system

STALE = "The recording is out of date. Run: python -m stsim_core.evaluation.recorded"
SPLITS = ["test", "all"]


def on_record(split):
    """A measure or method that was added since is not, and needs no new recording."""
    return [
        each for each in recorded.recorded_systems()[split] if each in recorded.recording(split)
    ]


def rows(split, wanted):
    recording = recorded.recording(split)
    return np.array([recording.labels.values, *(recording.steps[s.spelling] for s in wanted)])


@pytest.mark.parametrize("split", SPLITS)
def test_the_papers_systems_are_recorded_in_sorted_rows_and_none_that_is_gone(split):
    recording = recorded.recording(split)
    assert all(row.system in recording for row in printed.rows_for("msrp", split)), STALE
    assert set(recording.steps) == {each.spelling for each in on_record(split)}, STALE
    table = np.array([recording.labels.values, *recording.steps.values()]).T.tolist()
    assert table == sorted(table)


@pytest.mark.parametrize("split", SPLITS)
def test_the_papers_main_systems_equal_a_live_run(data, split):
    wanted = on_record(split)[:12]
    assert np.array_equal(recorded.as_rows(*recorded.scored(split, wanted)), rows(split, wanted)), (
        STALE
    )


def test_the_fitted_thresholds_equal_a_live_run(data):
    fitted = recorded.fit_thresholds(on_record("test")[:12])
    assert fitted.items() <= recorded.recording().fitted.items(), STALE


@pytest.mark.parametrize("neural", [False, True])
def test_the_other_systems_equal_a_live_run(data, neural, request):
    """All of them on every pair would take minutes, so they are checked on every 25th pair."""
    if neural:
        request.getfixturevalue("model")
    wanted, some = on_record("test"), load_pairs("msrp")[::25]
    others = [each for each in wanted[12:] if each.needs_model == neural]
    scores = score_systems(some, wanted[:12] + others, named=("msrp", "test"))

    live, known = recorded.as_rows(labels_of(some), scores), rows("test", scores)
    # A pair's row is the nearest one. The encoder's last digits vary between processors.
    found = [np.abs(known - pair[:, None]).sum(0).argmin() for pair in live.T]
    agreement = (np.abs(live - known[:, found]) <= (20 if neural else 1)).mean(1)[1:]
    wrong = [s.spelling for s, a in zip(scores, agreement, strict=True) if a < 1 - 0.03 * neural]
    assert not wrong, f"{STALE} ({wrong})"


def test_a_measure_that_is_not_recorded_has_no_scores_and_no_percentile():
    MEASURES.add(replace(MEASURES["dice"], name="newcomer", as_written=None))
    try:
        assert system("newcomer") in recorded.recorded_systems()["test"]
        assert system("newcomer") not in on_record("test")
        assert recorded.recording().scores([system("newcomer")]) == {}
        assert recorded.percentile("newcomer", "first-sense", 0.5) is None
    finally:
        MEASURES.remove("newcomer")


def test_percentiles():
    scores = recorded.recording().steps["lin gloss-context"] / recorded.STEPS
    middle = recorded.percentile("lin", "gloss-context", np.median(scores))
    assert middle == pytest.approx(50, abs=0.5)
    assert recorded.percentile("lin", "first-sense", np.median(scores)) < 25
