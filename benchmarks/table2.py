"""All of the paper's Table 2 from a cold process, against memoised NLTK in the same run.

python -m benchmarks.table2   (needs MSRP; takes about a minute)
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from stsim_core.corpora.catalogue import data_folder

ROOT = Path(__file__).parent.parent
RUNS = 7

# Each saves its 1,725 x 12 scores, and prints its seconds since `start` and its peak megabytes.
FINISH = """
working = time.perf_counter() - start
import numpy, resource
numpy.save(sys.argv[2], scores)
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(working, peak / (2**20 if sys.platform == "darwin" else 2**10))
"""
OURS = """
import sys, time
import pandas, stsim_core as stsim
start = time.perf_counter()
pairs = stsim.read_pairs(sys.argv[1], encoding="utf-8")
scores = stsim.score_pairs(pairs, senses=["gloss-context", "first-sense"]).to_numpy()
"""
NLTK = """
import sys, time
from pathlib import Path
from tests.oracle import MEASURES, Oracle
start = time.perf_counter()
oracle = Oracle(Path(sys.argv[2]).parent)
rows = [line.split("\\t") for line in Path(sys.argv[1]).read_text("utf-8-sig").splitlines()[1:]]
scores = [
    [oracle.similarity(a, b, measure, wsi) for wsi in (True, False) for measure in MEASURES]
    for *_, a, b in rows[: int(sys.argv[3])]
]
"""
# For scale: what pandas takes of ours, since `read_pairs` and `score_pairs` give DataFrames.
PANDAS = """
import sys, time
import pandas
start, scores = time.perf_counter(), []
"""
# The same scores, and also the table's figures with their intervals. It does not import pandas.
EVALUATE = "evaluate msrp --method gloss-context --method first-sense"
COMMAND = ["-m", "stsim_core", *EVALUATE.split()]


def timed(arguments: list[str], folder: str) -> tuple[float, bytes]:
    """Python's seconds from start to exit, and what it printed."""
    environment = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
    start = time.perf_counter()
    printed = subprocess.check_output([sys.executable, *arguments], cwd=ROOT, env=environment)
    return time.perf_counter() - start, printed


def run(program: str, folder: str, pairs: int = 1725) -> tuple[list[float], np.ndarray]:
    """[Seconds from start to exit, seconds after the imports, peak megabytes], and the scores."""
    corpus, output = data_folder() / "msrp" / "msr_paraphrase_test.txt", Path(folder, "scores.npy")
    seconds, printed = timed(["-c", program + FINISH, str(corpus), str(output), str(pairs)], folder)
    return [seconds, *map(float, printed.split())], np.load(output)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        # Untimed: compiles bytecode for both, as pip does, and unpacks NLTK's files.
        run(OURS, folder), run(NLTK, folder, pairs=1), timed(COMMAND, folder)
        figures, scores = zip(*(run(OURS, folder) for _ in range(RUNS)), strict=True)
        command = np.median([timed(COMMAND, folder)[0] for _ in range(RUNS)])
        floor = np.median([run(PANDAS, folder)[0][0] for _ in range(RUNS)])
        theirs, their_scores = run(NLTK, folder)
    ours = np.median(figures, axis=0)
    print("| | Whole process | After imports | Peak memory |\n|---|---|---|---|")
    print("| Memoised NLTK | {:.1f} s | {:.1f} s | {:,.0f} MB |".format(*theirs))
    print("| stsim | {:.2f} s | {:.2f} s | {:,.0f} MB |".format(*ours))
    print("| Ratio | {:.0f} | {:.0f} | {:.0f} |".format(*theirs / ours))
    print(f"| `stsim {EVALUATE}` | {command:.2f} s | | |")
    print(f"| Ratio | {theirs[0] / command:.0f} | | |")
    print(f"\nA process that only imports pandas: {floor:.2f} s")
    print(f"Largest difference between the scores: {np.abs(scores[0] - their_scores).max():.0e}")


if __name__ == "__main__":
    main()
