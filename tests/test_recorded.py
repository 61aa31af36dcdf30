"""The recorded MSRP scores equal a live run, and give away nothing of the corpus."""

import numpy as np
import pytest

from stsim_core.corpora.pair_sets import load_pairs
from stsim_core.evaluation import recorded
from stsim_core.evaluation.figures import labels_of
from stsim_core.evaluation.systems import score_systems

STALE = "The recording is out of date. Run: python -m stsim_core.evaluation.recorded"
WANTED = recorded.recorded_systems()


def rows(split, wanted):
    recording = recorded.recording(split)
    return np.array([recording.labels.values, *(recording.steps[s.spelling] for s in wanted)])


@pytest.mark.parametrize("split", WANTED)
def test_every_system_is_recorded_in_sorted_rows(split):
    assert list(recorded.recording(split).steps) == [s.spelling for s in WANTED[split]], STALE
    table = rows(split, WANTED[split]).T.tolist()
    assert table == sorted(table)


@pytest.mark.parametrize("split", WANTED)
def test_the_papers_main_systems_equal_a_live_run(data, split):
    wanted, pairs = WANTED[split][:12], load_pairs("msrp", split)
    live = recorded.as_rows(labels_of(pairs), score_systems(pairs, wanted))
    assert np.array_equal(live, rows(split, wanted)), STALE


def test_the_fitted_thresholds_equal_a_live_run(data):
    fitted = recorded.fit_thresholds(WANTED["test"][:12])
    assert fitted.items() <= recorded.recording().fitted.items(), STALE


@pytest.mark.parametrize("neural", [False, True])
def test_the_other_systems_equal_a_live_run(data, neural, request):
    """All of them on every pair would take minutes, so most are checked on every 25th pair."""
    if neural:
        request.getfixturevalue("model")
    main, pairs = WANTED["test"][:12], load_pairs("msrp")
    others = [each for each in WANTED["test"][12:] if each.needs_model == neural]
    whole = [each for each in others if each.changes]  # their corpus is not the pairs
    some, texts = pairs[::25], pairs[["text1", "text2"]].to_numpy().ravel().tolist()
    scores = score_systems(some, [s for s in main + others if s not in whole], corpus=texts)
    scores |= {each: values[::25] for each, values in score_systems(pairs, whole).items()}

    live, known = recorded.as_rows(labels_of(some), scores), rows("test", scores)
    # A pair's row is the nearest one. The encoder's last digits vary between processors.
    found = [np.abs(known - pair[:, None]).sum(0).argmin() for pair in live.T]
    agreement = (np.abs(live - known[:, found]) <= (20 if neural else 1)).mean(1)[1:]
    wrong = [s.spelling for s, a in zip(scores, agreement, strict=True) if a < 1 - 0.03 * neural]
    assert not wrong, f"{STALE} ({wrong})"


def test_percentiles():
    scores = recorded.recording().steps["lin gloss-context"] / recorded.STEPS
    middle = recorded.percentile("lin", "gloss-context", np.median(scores))
    assert middle == pytest.approx(50, abs=0.5)
    assert recorded.percentile("lin", "first-sense", np.median(scores)) < 25
