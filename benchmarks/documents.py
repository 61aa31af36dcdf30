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
    passages = dict.fromkeys(each.text for c in (read_all(), read_twa()) for each in c.instances)
    whole = " ".join(passages)[: LENGTHS[1]]
    # The short text is a slice of each tenth of the long one, so that both are equally hard.
    tenth = " ".join(whole[at:][: LENGTHS[0] // 10] for at in range(0, len(whole), LENGTHS[0]))
    texts = [textwrap.fill(text, 72)[:n] for text, n in zip((tenth, whole), LENGTHS, strict=True)]
    rows = []
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for method in ("gloss-context", "lesk", "pagerank", "embedding"):
            if not neural.missing(METHODS[method]):
                short, long = (pool.submit(seconds, text, method).result() for text in texts)
                cells = f"`{method}`", f"{short:.2f}", f"{long:.2f}", f"{long / short:.1f}"
                rows.append([*map(ResultCell, cells)])
    titles = [f"{n:,} characters, CPU s" for n in LENGTHS]
    print(as_markdown(ResultTable(["Sense method", *titles, "Ratio"], rows)))


if __name__ == "__main__":
    main()
