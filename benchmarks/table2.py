"""All of the paper's Table 2 from a cold process, against memoised NLTK in the same run.

python -m benchmarks.table2   (needs MSRP; takes about two minutes)
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from stsim_core.corpora.catalogue import data_folder

ROOT = Path(__file__).parent.parent
RUNS = 7

# Each prints its peak memory in kilobytes, and saves its 1,725 x 12 scores.
FINISH = """
import numpy, resource
numpy.save(sys.argv[2], scores)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // (1024 if sys.platform == "darwin" else 1))
"""
OURS = """
import sys
import stsim_core as stsim
pairs = stsim.read_pairs(sys.argv[1])
scores = stsim.score_pairs(pairs, senses=["gloss-context", "first-sense"]).to_numpy()
"""
NLTK = """
import sys
from pathlib import Path
from tests.oracle import MEASURES, Oracle
oracle = Oracle(Path(sys.argv[2]).parent)
rows = [line.split("\\t") for line in Path(sys.argv[1]).read_text("utf-8-sig").splitlines()[1:]]
scores = [
    [oracle.similarity(a, b, measure, wsi) for wsi in (True, False) for measure in MEASURES]
    for *_, a, b in rows[: int(sys.argv[3])]
]
"""


def run(program: str, folder: str, pairs: int = 1725) -> tuple[float, float, np.ndarray]:
    """Seconds from start to exit, peak megabytes, and the scores."""
    corpus, output = data_folder() / "msrp" / "msr_paraphrase_test.txt", Path(folder, "scores.npy")
    environment = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-c", program + FINISH, str(corpus), str(output), str(pairs)]
    start = time.perf_counter()
    peak = subprocess.check_output(command, cwd=ROOT, env=environment)
    return time.perf_counter() - start, int(peak) / 1024, np.load(output)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        # Untimed: compiles bytecode for both, as pip does, and unpacks NLTK's files.
        run(OURS, folder), run(NLTK, folder, pairs=1)
        times, peaks, scores = zip(*(run(OURS, folder) for _ in range(RUNS)), strict=True)
        their_time, their_peak, their_scores = run(NLTK, folder)
    our_time = statistics.median(times)
    print(f"stsim          {our_time:7.2f} s {max(peaks):6.0f} MB  (median of {RUNS})")
    print(f"memoised NLTK  {their_time:7.2f} s {their_peak:6.0f} MB")
    print(f"ratio          {their_time / our_time:7.0f}")
    print(f"largest difference between the scores: {np.abs(scores[0] - their_scores).max():.1e}")


if __name__ == "__main__":
    main()
