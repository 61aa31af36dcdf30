"""Write docs/results.md: our figures beside the papers'.

python -m benchmarks.results [OUTPUT]   (needs the corpora and the sentence encoder)
"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from stsim_core import MEASURES, METHODS, StsimError, neural
from stsim_core.base.settings import PAPER
from stsim_core.cli.options import progress_bar
from stsim_core.corpora.catalogue import CORPORA
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.corpora.pair_sets import load_pairs
from stsim_core.corpora.sense_sets import SENSE_SETS
from stsim_core.evaluation import pair_tables, printed, recorded, sense_tables
from stsim_core.evaluation.answers import answer
from stsim_core.evaluation.evaluating import Experiment, evaluation_of
from stsim_core.evaluation.figures import TITLES, Labels, labels_of, percent
from stsim_core.evaluation.predicted import PUBLISHED_ANSWERS
from stsim_core.evaluation.ranking import ranked
from stsim_core.evaluation.result_table import ResultCell, ResultTable
from stsim_core.evaluation.sense_scores import judge_senses, sense_outcomes
from stsim_core.evaluation.system_result import SystemResult
from stsim_core.evaluation.systems import (
    WITH_WSI,
    WITHOUT_WSI,
    Named,
    Scores,
    Scoring,
    System,
    score_systems,
    system,
    systems,
)
from stsim_core.views.tables import as_markdown

OUTPUT = Path(__file__).parent.parent / "docs" / "results.md"
MSRP = "msrp", "test"
BOTH = [WITH_WSI, WITHOUT_WSI]
UNDER_EVERY_METHOD = recorded.under_every_method()
EVERY_METHOD = systems(UNDER_EVERY_METHOD, [method.spelling for method in METHODS])
CHOSEN_FIRST = systems(["mihalcea:lin", "mihalcea:lin-chosen", "li", "li:chosen"], BOTH)
SUPERVISED = (
    "Unlike the papers' systems, `blend` is fitted on MSRP's training labels, some of STS-B's "
    "and model-labelled pairs, and `alignment` on STS-B's training labels."
)
INTRODUCTION = """# Results

`python -m benchmarks.results` writes this page. Figures are in percent, at the default settings;
small print is the 95% interval. Those in italics are the papers' own. The first paper is
Abdalgader's on word sense identification (WSI); the second is Shrestha's on SVSM. "With WSI" is
the first paper's gloss–context method, and "without WSI" gives each word its first sense.

Intervals are Wilson's for shares, DeLong's for AUC and the infinitesimal jackknife's for
correlations. Differences are paired. ★ marks the best of a table, and ≈ those not significantly
worse, with Holm's correction; other differences are not corrected for the number of comparisons."""

Section = Iterator[str | ResultTable]


def scored(corpus: str, split: str, wanted: list[System]) -> tuple[Labels, Scores]:
    pairs, wanted = load_pairs(corpus, split), list(dict.fromkeys(wanted))
    with progress_bar(f"{corpus} {split}") as report:
        return labels_of(pairs), score_systems(pairs, wanted, PAPER, report, named=(corpus, split))


def only(scores: Scores, wanted: list[System]) -> Scores:
    return {each: scores[each] for each in wanted}


def corpora(named: Named, wanted: Iterable[System]) -> str:
    return Scoring(named=named).name_corpora(wanted)


def overview(
    named: Named, labels: Labels, scores: Scores, fitted: Iterable[tuple[System, float]] = ()
) -> Section:
    results = pair_tables.judged_and_ranked(labels, scores, Scoring(named=named), fitted)
    yield pair_tables.overview(labels, results, "test")
    yield corpora(named, scores)


def msrp() -> Section:
    table_2 = systems(printed.WORD_MEASURES, BOTH)
    in_papers = [row.system for row in printed.rows_for("msrp", "test")]
    reported = {MEASURES[each.measure].name for each in in_papers}
    others = systems([each.name for each in MEASURES if each.name not in reported], BOTH)
    wanted = [*in_papers, *others, *CHOSEN_FIRST, *EVERY_METHOD, *printed.two_by_two().values()]
    labels, scores = scored("msrp", "test", wanted)
    train, on_train = scored("msrp", "train", table_2)
    best = max(printed.TABLE_2.rows, key=lambda row: row.accuracy)
    ours = labels.confusion(scores[best.system], best.threshold).accuracy.value

    yield f"## Paraphrases: MSRP test, {len(labels.gold):,} pairs"
    yield f"### {printed.TABLE_2.title}"
    yield (
        f"The paper's best accuracy is {best.accuracy} for {best.system.title}; "
        f"following its method, we get {percent(ours)}."
    )
    fitted = train.best_thresholds(on_train)
    yield from overview(MSRP, labels, only(scores, table_2), fitted.items())
    yield "### Does WSI help?"
    yield "With WSI minus without. A gain in accuracy at 0.5 but not in AUC only moved the scale."
    yield pair_tables.gains(pair_tables.wsi_gains(labels, only(scores, table_2), printed.THRESHOLD))
    yield (
        "PageRank and Embedding also read other words than the paper does (multiword entries, and "
        "those on its stop list), so their rows mix the two effects; [Measures](measures.md) parts "
        "them."
    )
    yield from by_method(labels, scores)
    yield "### First paper, Table 4"
    yield "Pearson correlations. The paper does not say whether WSI was on."
    yield pair_tables.table_4(scores)
    for table in (printed.TABLE_3, printed.SVSM_TABLE_1):
        yield f"### {table.title}"
        yield pair_tables.beside_paper(labels, scores, table)
        yield corpora(MSRP, (row.system for row in table.rows))
    yield "The second paper picked each threshold on the test split, from these accuracies:"
    own = [row.system for row in printed.SVSM_TABLE_1.rows[:4]]
    yield pair_tables.threshold_sweep(labels, only(scores, own))
    yield f"### {printed.SVSM_TABLE_2.title} (all 5,801 pairs)"
    on_all = [row.system for row in printed.SVSM_TABLE_2.rows]
    yield pair_tables.beside_paper(*scored("msrp", "all", on_all), printed.SVSM_TABLE_2)
    yield corpora(("msrp", "all"), on_all)
    yield "### Stemming and the source of idf"
    yield "The last row is both papers' vector-based baseline, on WordNet's glosses, not the BNC."
    yield pair_tables.stemming_and_idf(labels, scores)
    yield "### Measures that neither paper reports"
    yield f"{SUPERVISED} Thresholds other than 0.5 come from MSRP's training split."
    yield from overview(MSRP, labels, only(scores, others))
    yield "### Choosing senses first"
    yield "Mihalcea et al. and Li et al. take the best over all senses. These variants choose one."
    yield from overview(MSRP, labels, only(scores, CHOSEN_FIRST))


def stsb() -> Section:
    every_measure = systems([measure.name for measure in MEASURES], BOTH) + CHOSEN_FIRST
    labels, scores = scored("stsb", "test", every_measure + EVERY_METHOD)
    yield f"## Graded similarity: STS-B test, {len(labels.gold):,} pairs"
    yield f"Neither paper reports this corpus. {SUPERVISED}"
    yield from overview(("stsb", "test"), labels, only(scores, every_measure))
    yield "### Does WSI help on STS-B?"
    yield from by_method(labels, scores)


def by_method(labels: Labels, scores: Scores) -> Section:
    """A table for each figure, with a row for each sense method and a column for each measure."""
    found = pair_tables.wsi_gains(labels, scores, printed.THRESHOLD)
    methods = [method for method in METHODS if method.name != WITHOUT_WSI]
    header = ["Sense method", *(MEASURES[name].title for name in UNDER_EVERY_METHOD)]
    for name in list(next(iter(found.values()))):
        yield f"Change in {TITLES[name]} under each sense method, against the first sense:"
        rows = []
        for method in methods:
            gains = [found[system(m, method.spelling)][name] for m in UNDER_EVERY_METHOD]
            rows.append([ResultCell(method.full_title), *map(pair_tables.gain_cell, gains)])
        yield ResultTable(header, rows)


def senses() -> Section:
    def judged(name: str) -> tuple[SenseCorpus, list[SystemResult]]:
        corpus = SENSE_SETS[name].read()
        with progress_bar(name, "word") as report:
            answers = [answer(corpus, each.spelling, PAPER, progress=report) for each in METHODS]
        return corpus, ranked(list(map(judge_senses, answers)), sense_outcomes(answers))

    twa, results = judged("twa")
    yield "## Senses: TWA"
    yield "### First paper, Table 1"
    yield sense_tables.table_1(
        twa, next(each for each in results if each.system.method == WITH_WSI)
    )
    yield "### Every sense method"
    yield "Fallback and Tie are the shares of words that WordNet's order decided."
    yield sense_tables.overview(twa, results)
    yield "## Senses: ALL"
    yield sense_tables.overview(*judged("all-words"))
    yield "### ALL without SemEval-2007"
    yield "SemEval-2007 is part of ALL and served for tuning; these are the other four parts."
    yield sense_tables.overview(*judged("all-words-held-out"))
    yield "### Published systems"
    yield from beside_published()
    yield "As their authors report them:"
    yield sense_tables.published()


def beside_published() -> Section:
    """Our best method on ALL, paired with six systems' own answers."""
    ours = METHODS["embedding:large" if neural.LARGE.ready() else "embedding"].spelling
    answers = [("", PUBLISHED_ANSWERS)]
    found = evaluation_of(
        Experiment(source="all-words", methods=[ours], predictions=answers, against=ours, say=print)
    )
    terms = CORPORA[PUBLISHED_ANSWERS]
    yield f"{terms.title}, {terms.credit}, scored here. {found.key}"
    yield found.table


def main(output: Path = OUTPUT) -> None:
    for name in ("msrp", "stsb", "twa", "all-words", PUBLISHED_ANSWERS):
        CORPORA[name].check()
    parts = [INTRODUCTION, *msrp(), *stsb(), *senses()]
    text = "\n\n".join(
        as_markdown(part) if isinstance(part, ResultTable) else part for part in parts if part
    )
    # The benchmark of collections writes the last section.
    kept = output.read_text("utf-8").partition("\n## Collections")[1:] if output.exists() else ()
    output.write_text("".join([text, "\n", *kept]), "utf-8")


if __name__ == "__main__":
    try:
        main(*map(Path, sys.argv[1:]))
    except StsimError as error:
        sys.exit(str(error))
