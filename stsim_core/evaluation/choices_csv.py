"""The download of sense choices, which the sense reader takes back."""

from collections.abc import Collection, Sequence
from typing import Any

from stsim_core.base.settings import Settings
from stsim_core.corpora.csv_output import to_csv
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.corpora.sense_rows import SenseRows
from stsim_core.evaluation.answers import Answers
from stsim_core.lexicon import NO_SENSE, wordnet


def choice_columns(
    results: Sequence[Answers], settings: Settings, corrected: Collection[int] = ()
) -> dict[str, list[Any]]:
    """The data in the form it was read in, then each method's choices. It can be read again."""
    corpus, names = results[0].corpus, wordnet().names
    columns, rows, sense_column = _as_read(corpus)
    size = len(columns[sense_column])

    def column(values: Sequence[Any]) -> list[Any]:
        by_row = dict(zip(rows, values, strict=True))
        return [by_row.get(row, "") for row in range(size)]

    for number in corrected:
        columns[sense_column][rows[number]] = _spelled(corpus.instances[number].gold)
    if corrected:
        earlier = columns.get("corrected", [""] * size)
        now = column(["yes" * (number in corrected) for number in range(len(corpus))])
        columns["corrected"] = [new or old for new, old in zip(now, earlier, strict=True)]
    for answers in results:
        senses, flags = answers.sense.tolist(), zip(answers.fallback, answers.tie, strict=True)
        columns[answers.method] = column(["" if s == NO_SENSE else names[s] for s in senses])
        columns[f"{answers.method} margin"] = column(answers.margin.round(9).tolist())
        columns[f"{answers.method} decided by"] = column(
            ["fallback" if fallback else "tie" if tie else "" for fallback, tie in flags]
        )
    made_with = settings.spelled() | {"raw": "yes" * results[0].raw}
    columns["settings"] = ["; ".join(f"{k}={v}" for k, v in made_with.items() if v)] * size
    return columns


def choices_csv(
    results: Sequence[Answers], settings: Settings, corrected: Collection[int] = ()
) -> str:
    columns = choice_columns(results, settings, corrected)
    return to_csv(columns, zip(*columns.values(), strict=True))


def _as_read(corpus: SenseCorpus) -> tuple[dict[str, list[Any]], Sequence[int], str]:
    """The columns, each instance's row in them, and the name of the column of right senses."""
    if not isinstance(corpus, SenseRows):
        cells = [(i.id, i.text, i.written, i.start, _spelled(i.gold)) for i in corpus.instances]
        named = zip(("id", "text", "word", "start", "sense"), zip(*cells, strict=True), strict=True)
        return {name: list(values) for name, values in named}, range(len(corpus)), "sense"
    table, at = corpus.table, corpus.columns
    roles = {} if table.has_header else {at.text: "text", at.word: "word", at.sense: "sense"}
    names = [roles.get(i, name) for i, name in enumerate(table.names)]
    columns = dict(zip(names, map(list, table.columns), strict=True))
    if at.sense is not None:
        return columns, corpus.rows, names[at.sense]
    added = "right sense" if any(columns.get("sense", ())) else "sense"
    return columns | {added: [""] * len(table)}, corpus.rows, added


def _spelled(senses: Sequence[int]) -> str:
    return " ".join(wordnet().names[sense] for sense in senses)
