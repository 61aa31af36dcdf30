"""The measures' speed and memory, their thresholds, and what fitting and senses add, and edits.

python -m benchmarks.measures [speed] [memory] [thresholds] [fitted] [senses] [edits]

The default is all of them.
"""

import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np

from stsim_core import MEASURES, Settings, score_pairs
from stsim_core.base.ragged import Floats
from stsim_core.corpora.pair_sets import load_pairs
from stsim_core.evaluation.binary import auc, auc_difference, predict
from stsim_core.evaluation.graded import correlation, correlation_difference
from stsim_core.evaluation.intervals import Estimate, proportion
from stsim_core.lexicon import wordnet
from stsim_core.measures.differences.finding import differences
from stsim_core.measures.idf_corpus import threshold_with
from training.pair_data import edited_pairs

# Every sense method then reads the same words, so that only the senses differ.
SAME_WORDS = Settings(use_pos=True, multiwords=False, stop_list="function")


def timed(title: str, work: Callable[[], object], unit: float = 0) -> float:
    wall, start = time.perf_counter(), time.process_time()
    work()
    cpu, wall = time.process_time() - start, time.perf_counter() - wall
    print(f"{title:44}{cpu:6.2f} s CPU {wall:6.2f} s wall" + f"{cpu / (unit or cpu):7.1f} x")
    return cpu


def speed() -> None:
    """Each time includes whatever the measure builds at first use."""
    whole, test = load_pairs("msrp", "all"), load_pairs("msrp", "test")
    four = ["svsm", "tfidf", "dice", "resemblance"]
    unit = timed("the second paper's four, 5,801 pairs", lambda: score_pairs(whole, four))
    for name in MEASURES.spellings():
        timed(f"{name}, 1,725 pairs", partial(score_pairs, test, name), unit)


def memory() -> None:
    """Peak working memory in MB, on the longest legal texts of three costly kinds."""
    lemmas, draw = wordnet().lemmas, np.random.default_rng(0)
    by_senses = np.argsort(-lemmas.senses.sizes.reshape(len(lemmas.names), -1).sum(axis=1))
    kinds = {
        "many senses": [lemmas.names[lemma] for lemma in by_senses[:3_000]],
        "numbers": list(map(str, range(1_000))),
        "digits": list("0123456789"),
    }
    files = {
        kind: [[" ".join(draw.choice(words, 2_500))[:5_000] for _ in "ab"] for _ in range(3)]
        for kind, words in kinds.items()
    }
    print(f"{'':26}", *(f"{kind:>12}" for kind in files))
    for name in [*MEASURES.rows, "mihalcea:lsa", "mihalcea:pmi", "walk:js"]:
        score = partial(score_pairs, measures=name, settings=Settings(check_language=False))
        score([("a dog", "a cat")])  # which loads what stays loaded
        peaks = []
        for pairs in files.values():
            tracemalloc.start()
            score(pairs)
            peaks.append(tracemalloc.get_traced_memory()[1] >> 20)
            tracemalloc.stop()
        print(f"{name:26}", *(f"{peak:12}" for peak in peaks), flush=True)


def thresholds() -> None:
    """Accuracy on MSRP's training split at each measure's threshold and at the best, by corpus."""
    train, tried = load_pairs("msrp", "train"), np.arange(101) / 100
    gold, names = train["label"].to_numpy(), [each.name for each in MEASURES if each.uses_corpus]
    for corpus in ("msrp:train", "glosses"):
        for name, scores in score_pairs(train, names, corpus=corpus).items():
            own = threshold_with(MEASURES[str(name)], corpus)
            *right, at_own = (100 * np.mean(predict(scores, t) == gold) for t in [*tried, own])
            best = f"{max(right):.1f} at {tried[np.argmax(right)]}"
            print(f"{corpus:12}{name:10}{at_own:.1f} at {own}; best {best}")


def shown(estimate: Estimate, sign: str = "") -> str:
    value, low, high = (100 * each for each in (estimate.value, estimate.low, estimate.high))
    return f"{value:{sign}.1f} ({low:{sign}.1f} to {high:{sign}.1f})"


def fitted() -> None:
    names = [name for name in MEASURES.spellings() if MEASURES[name].needs_model]
    msrp, stsb = load_pairs("msrp", "test"), load_pairs("stsb", "test")
    gold, ratings = msrp["label"].to_numpy(), stsb["label"].to_numpy()
    binary, graded = (
        {name: column.to_numpy() for name, column in score_pairs(pairs, names).items()}
        for pairs in (msrp, stsb)
    )
    for name in names:
        right = predict(binary[name], MEASURES[name].threshold) == gold
        accuracy = shown(proportion(right.sum(), len(right)))
        spearman = shown(correlation(graded[name], ratings, "spearman"))
        print(f"{name:26}MSRP accuracy {accuracy}   STS-B Spearman {spearman}")
    for name in ("alignment:any-sense", "alignment:likely-senses"):
        plain = "alignment:no-senses"
        by_auc = auc_difference(binary[name], binary[plain], gold)
        by_rank = correlation_difference(graded[name], graded[plain], ratings, "spearman")
        print(f"{name} less no-senses: AUC {shown(by_auc, '+')}, Spearman {shown(by_rank, '+')}")


def edits() -> None:
    """The share of held-out pairs judged rightly: by the marks alone, and by some measures."""
    pairs, names = edited_pairs("held_out"), ["blend", "blend:quick", "alignment", "embedding"]
    same = score_pairs(pairs, names) >= [MEASURES[name].threshold for name in names]
    same["marks"] = [
        not differences(*pair) for pair in zip(pairs["text1"], pairs["text2"], strict=True)
    ]
    right = 100 * same.eq(pairs["label"] == 1, axis=0)
    print(right.groupby([pairs["relation"], pairs["kind"]]).mean().round())
    print(right.groupby(pairs["relation"]).mean().round(1))


def senses() -> None:
    """Each measure with the `embedding` method's senses, against the same with first senses."""
    names, methods = (
        ["path", "mihalcea:path-chosen", "soft:choices", "soft"],
        ["embedding", "first-sense"],
    )
    for corpus in ("msrp", "stsb"):
        pairs = load_pairs(corpus, "test")
        gold, table = (
            pairs["label"].to_numpy(),
            score_pairs(pairs, names, methods, settings=SAME_WORDS),
        )
        for name in names:
            ours, first = (table[method, name].to_numpy() for method in methods)
            print(f"{corpus} {name:22}{_against(ours, first, gold, graded=corpus == 'stsb')}")


def _against(ours: Floats, first: Floats, gold: Floats, graded: bool) -> str:
    if graded:
        gain = correlation_difference(ours, first, gold, "spearman")
        return f"Spearman {shown(correlation(ours, gold, 'spearman'))}, gain {shown(gain, '+')}"
    return f"AUC {shown(auc(ours, gold))}, gain {shown(auc_difference(ours, first, gold), '+')}"


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, memory, thresholds, fitted, senses, edits)}
    for wanted in sys.argv[1:] or parts:
        parts[wanted]()
