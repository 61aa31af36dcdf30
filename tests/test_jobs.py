"""Work that the runner cuts into parts gives what one call gives, and is done once."""

import random
from dataclasses import replace
from uuid import uuid4

import numpy as np
import pandas as pd
import pytest

from stsim_core import MEASURES, METHODS, Settings, StsimError, score_pairs
from stsim_core.corpora.pair_sets import load_pairs
from stsim_core.corpora.sense_sets import SENSE_SETS
from stsim_core.evaluation import jobs
from stsim_core.evaluation.answers import answer
from stsim_core.evaluation.systems import UNNAMED, system, systems

GERMAN = "Der Hund schläft heute unter dem Tisch."


@pytest.fixture
def asked(monkeypatch):
    """The work that reached the runner, which here cuts it every seven rows."""

    def run(work, waiting):
        seen.append(work)
        starts = range(0, len(work.cost.seconds), 7)
        return work.join([work.part(slice(start, start + 7))() for start in starts])

    seen = []
    monkeypatch.setattr(jobs.RUNNER, "run", run)
    return seen


def sliced(pairs, wanted, settings=None, named=UNNAMED, name=None):
    return jobs.pair_scores(name or uuid4(), pairs, wanted, settings or Settings(), named, print)


@pytest.mark.parametrize("idf", [None, "pairs", "outside"])
def test_a_files_pairs_score_the_same_in_parts(asked, idf):
    odd = pd.DataFrame({"text1": [GERMAN, "of the"], "text2": ["A dog sleeps.", "of it"]})
    pairs, settings = pd.concat([load_pairs("sample")[:20], odd]), Settings(idf=idf)
    wanted = systems([each.name for each in MEASURES if not each.slow], ["gloss-context"])
    whole = score_pairs(pairs, [each.measure for each in wanted], settings=settings, warn=False)
    for each, scores in sliced(pairs, wanted, settings).items():
        np.testing.assert_allclose(scores, whole[each.measure], atol=1e-9, err_msg=each.spelling)


def test_msrp_is_scored_with_its_own_sentences_unless_a_system_says_otherwise(asked, data):
    pairs, own, outside = load_pairs("msrp"), system("tfidf"), system("tfidf", idf="outside")
    scores = sliced(pairs[:20], [own, outside], named=("msrp", "test"))
    assert scores[own] == pytest.approx(score_pairs(pairs, "tfidf", corpus="pairs")["tfidf"][:20])
    assert scores[outside] == pytest.approx(score_pairs(pairs[:20], "tfidf")["tfidf"])


def test_the_workers_give_the_same_scores():
    pairs, settings = pd.concat([load_pairs("sample")] * 8), Settings(idf="pairs")
    scores = sliced(pairs, systems(["lin", "svsm"], ["gloss-context"]), settings)
    whole = score_pairs(pairs, ["lin", "svsm"], settings=settings)
    assert np.array([*scores.values()]) == pytest.approx(whole.to_numpy().T)


def test_only_missing_columns_are_worked_out(asked):
    pairs, name, lin, dice = load_pairs("sample")[:5], uuid4(), system("lin"), system("dice")
    for wanted in ([lin], [dice, lin], [lin, dice]):
        assert list(sliced(pairs, wanted, name=name)) == wanted
    assert [work.key[1:-1] for work in asked] == [(lin,), (dice,)]
    sliced(pairs, [lin], Settings(ic="bnc"), name=name)
    assert len(asked) == 3


def test_more_scores_than_a_page_can_hold_are_refused_at_once(asked):
    pairs = pd.DataFrame({"text1": ["a cat"] * 50_000, "text2": "a dog"})
    with pytest.raises(StsimError, match="takes 40"):
        sliced(pairs, systems(MEASURES.spellings(), METHODS.spellings()))
    assert not asked


@pytest.mark.parametrize("raw", [False, True])
def test_senses_are_the_same_in_parts(asked, data, raw):
    corpus = SENSE_SETS["semeval2007"].read()
    some = random.Random(0).sample(corpus.instances[:40], 40)  # parting the words of each text
    corpus = replace(corpus, instances=tuple(some))
    methods = [each.spelling for each in METHODS if not each.needs_model]
    for method, parts in jobs.sense_answers(
        uuid4(), corpus, methods, Settings(), raw, print
    ).items():
        whole = answer(corpus, method, raw=raw)
        for name in ("sense", "margin", "fallback", "tie", "refused"):
            np.testing.assert_allclose(getattr(parts, name), getattr(whole, name), 1e-6, 1e-9)


def test_a_summary_is_kept_and_a_download_is_not(asked):
    name = uuid4()
    assert [jobs.summary(name, lambda: "table", 1, print) for _ in range(2)] == ["table"] * 2
    assert len(asked) == 1
    assert [jobs.unkept(name, lambda: "file", 1) for _ in range(2)] == ["file"] * 2
    assert not any(work.kept for work in asked)
