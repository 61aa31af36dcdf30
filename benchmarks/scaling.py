"""Ten times the pairs, and memory over 25,000 different sentences.

python -m benchmarks.scaling
"""

import resource
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import psutil

import stsim_core as stsim
from benchmarks.texts import pairs, sentences
from stsim_core import neural
from stsim_core.app.walkthrough.steps import STEPS
from stsim_core.app.walkthrough.walk_state import WalkState
from stsim_core.app.walkthrough.walk_view import view

AS_ENGLISH = stsim.Settings(check_language=False)  # the texts hold made-up words
GROUPS = {
    "The paper's six, with WSI": ["path", "wup", "lch", "lin", "resnik", "jcn"],
    "The second paper's four": ["svsm", "tfidf", "dice", "resemblance"],
    **{f"`{name}`": [name] for name in ("svsm", "mihalcea", "li", "sts")},
}


def score(count: int, measures: list[str]) -> tuple[float, float]:
    """Seconds, once the measures have loaded what they need; and the process's peak megabytes."""
    stsim.score_pairs(pairs(3), measures, settings=AS_ENGLISH)
    texts = pairs(count, 20, seed=count)
    start = time.perf_counter()
    stsim.score_pairs(texts, measures, settings=AS_ENGLISH)
    return time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def memory() -> list[str]:
    """Megabytes after each 5,000 sentences, each of which has words never seen before."""
    methods = [m.name for m in stsim.METHODS if not m.needs_model or neural.ready()]
    measures = [m.name for m in stsim.MEASURES if not m.needs_model or neural.ready()]
    readings = []
    for number, sentence in enumerate(sentences(25_000, 15), 1):
        a, b = f"{sentence} qx{number} zy{number}", "A heron stood in the marsh."
        step = STEPS[number % len(STEPS)].name
        view(WalkState(text1=a, text2=b, step=step, settings=AS_ENGLISH))
        stsim.identify(a, methods[number % len(methods)], settings=AS_ENGLISH)
        stsim.similarity(a, b, measures[number % len(measures)], settings=AS_ENGLISH)
        if number % 5_000 == 0:
            readings.append(f"{psutil.Process().memory_info().rss / 2**20:.0f}")
    return readings


def main() -> None:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        print("| Measures | 2,000 pairs | 20,000 pairs | Ratio | Peak |\n|---|---|---|---|---|")
        for title, measures in GROUPS.items():
            (few, _), (many, peak) = fresh.map(score, (2_000, 20_000), (measures, measures))
            print(f"| {title} | {few:.2f} s | {many:.2f} s | {many / few:.1f} | {peak:.0f} MB |")
        print("\nMB after each 5,000 sentences:", ", ".join(fresh.submit(memory).result()))


if __name__ == "__main__":
    main()
