"""Writes the last section of docs/results.md: every measure on Banking77's test split.

Run: python -m benchmarks.collections_results [OUTPUT]
"""

import sys
from functools import partial
from pathlib import Path

from benchmarks.results import OUTPUT
from stsim_core.cli.options import progress_bar
from stsim_core.collections.agreement import agreement_table
from stsim_core.collections.collection_study import CollectionStudy
from stsim_core.collections.stages import InTurn
from stsim_core.corpora.text_rows import load_collection
from stsim_core.evaluation.systems import WITH_WSI, WITHOUT_WSI, systems
from stsim_core.measures.all_measures import MEASURES
from stsim_core.views.tables import as_markdown

HEADING = "\n## Collections"
SECTION = """{heading}: Banking77 test, {texts:,} texts in {groups} groups

Both papers leave clustering as future work. Each measure here sorts the texts into {groups}
clusters without seeing the labels, as [collections.md](collections.md) describes. Figures are out
of 100. `python -m benchmarks.collections_results` writes this section.

{table}

The paper's WSI lowers NMI under {lowered} of its {word_measures} word measures.
A measure that goes pair by pair reranks each text's 30 nearest under Tf-idf, so its figures owe
much to Tf-idf. The slow ones ({slow}) are left out;
`stsim cluster banking77 --evaluate --measure NAME` scores one.
"""


def section() -> str:
    collection, stages = load_collection("banking77"), InTurn(partial(progress_bar, unit="part"))
    quick = [measure.name for measure in MEASURES if measure.matrix or not measure.slow]
    wanted = systems(quick, [WITH_WSI, WITHOUT_WSI])
    table, _ = agreement_table([CollectionStudy(collection, s, stages=stages) for s in wanted])
    nmi = {name.text: first.number for name, first, *_ in table.rows}
    papers = [s for s in wanted if s.method == WITH_WSI and MEASURES[s.measure].matrix]
    return SECTION.format(
        heading=HEADING,
        texts=len(collection),
        groups=len(collection.groups[0]),
        table=as_markdown(table),
        lowered=sum(nmi[s.title] < nmi[f"{s.measure_title} without WSI"] for s in papers),
        word_measures=len(papers),
        slow=", ".join(measure.title for measure in MEASURES if measure.name not in quick),
    )


def main(output: Path = OUTPUT) -> None:
    added = section()
    output.write_text(output.read_text("utf-8").partition(HEADING)[0] + added, "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
