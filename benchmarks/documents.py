"""How the time for a document grows with its length. Run: python -m benchmarks.documents

Each length is timed in a process of its own, once the method is loaded.
"""

import textwrap
import time
from concurrent.futures import ProcessPoolExecutor

from stsim_core import METHODS, identify_document, neural
from stsim_core.base.limits import MAX_DOCUMENT_CHARACTERS
from stsim_core.corpora.all_words import read_all
from stsim_core.corpora.twa import read_twa
from stsim_core.evaluation.result_table import ResultCell, ResultTable
from stsim_core.views.tables import as_markdown

LENGTHS = MAX_DOCUMENT_CHARACTERS // 10, MAX_DOCUMENT_CHARACTERS


def seconds(text: str, method: str) -> float:
    identify_document("Load what this method needs. Then time it.", method)
    start = time.process_time()
    assert identify_document(text, method).words
    return time.process_time() - start


def main() -> None:
    prose = dict.fromkeys(
        each.text for corpus in (read_all(), read_twa()) for each in corpus.instances
    )
    rows = []
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for method in ("gloss-context", "lesk", "pagerank", "embedding"):
            if not neural.missing(METHODS[method]):
                whole = textwrap.fill(" ".join(prose)[: 2 * LENGTHS[1]], 72)[: LENGTHS[1]]
                short, long = (pool.submit(seconds, whole[:n], method).result() for n in LENGTHS)
                cells = f"`{method}`", f"{short:.2f}", f"{long:.2f}", f"{long / short:.1f}"
                rows.append([*map(ResultCell, cells)])
    titles = [f"{n:,} characters, CPU s" for n in LENGTHS]
    print(as_markdown(ResultTable(["Sense method", *titles, "Ratio"], rows)))


if __name__ == "__main__":
    main()
