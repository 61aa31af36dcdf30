"""What a plug-in costs: a ten-line one on ALL, and one that does nothing on each word and pair.

python -m benchmarks.plugins
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import psutil

import stsim_core as stsim
from stsim_core.base.own_function import PluginLimits
from stsim_core.base.plugin_files import PLUGINS
from stsim_core.corpora.pair_sets import load_pair_list
from stsim_core.corpora.sense_sets import SENSE_SETS
from stsim_core.evaluation.answers import answer
from stsim_core.measures.scoring import score_arrays

LESK = Path(__file__).parent.parent / "examples" / "my_lesk.py"
IDLE = """
def idle_method(word, text, candidates):
    return [0] * len(candidates)

def idle_measure(text1, text2):
    return 0
"""


def processor_seconds() -> float:
    """Of this process and all that it started."""
    running = sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())
    return sum(os.times()[:4]) + running


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """The least of three runs, in seconds on the clock and on the processor."""
    laps = []
    for _ in range(3):
        clock, processor = time.perf_counter(), processor_seconds()
        work()
        laps.append((time.perf_counter() - clock, processor_seconds() - processor))
    return min(lap[0] for lap in laps), min(lap[1] for lap in laps)


def main() -> None:
    print("| Work | Clock | Processor |\n|---|---|---|")
    command = [sys.executable, "-m", "stsim_core", "evaluate", "all-words", "--plugin", str(LESK)]
    for title, flags in ("alone", ["--method", "my_lesk"]), ("with the baselines", []):
        run = partial(subprocess.run, command + flags, check=True, capture_output=True)
        print(
            "| The ten-line Lesk on ALL, {}, cold | {:.1f} s | {:.1f} s |".format(
                title, *timed(run)
            )
        )

    words, pairs = SENSE_SETS["all-words"].read(), load_pair_list("msrp", "all")
    local: dict = {}
    exec(IDLE, local)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "idle.py").write_text(IDLE)
        PLUGINS.load([folder], PluginLimits())
        for where, method, measure in [
            ("in Python", local["idle_method"], local["idle_measure"]),
            ("from a file", "idle_method", "idle_measure"),
        ]:
            on_words = partial(answer, words, stsim.METHODS[method].spelling)
            on_pairs = partial(score_arrays, pairs, stsim.MEASURES.named(measure), ["first-sense"])
            for unit, work, size in (
                ("word", on_words, len(words.instances)),
                ("pair", on_pairs, len(pairs)),
            ):
                clock, processor = (1000 * seconds / size for seconds in timed(work))
                print(f"| Overhead for a {unit}, {where} | {clock:.3f} ms | {processor:.3f} ms |")


if __name__ == "__main__":
    main()
