"""The download of sense choices, which the sense reader takes back."""

from collections.abc import Collection, Sequence

import numpy as np

from stsim_core.base.settings import Settings
from stsim_core.corpora.csv_output import to_csv
from stsim_core.corpora.instances import Instance, SenseCorpus
from stsim_core.corpora.sense_rows import SenseRows
from stsim_core.corpora.stamps import NOTE_COLUMN, Columns, as_named, free_name, last_stamp, stamped
from stsim_core.evaluation.answers import Answers
from stsim_core.lexicon import NO_SENSE, POS_NAMES, wordnet
from stsim_core.text.language import NOT_ENGLISH


def choice_columns(
    results: Sequence[Answers], settings: Settings, corrected: Collection[int] = ()
) -> Columns:
    """The data in the form it was read in, then each method's choices. It can be read again."""
    corpus, names = results[0].corpus, wordnet().names
    own, rows, roles = _as_read(corpus)
    # An earlier download's marks are added to, but not a user's own column of that name.
    earlier = last_stamp(corpus.table) if isinstance(corpus, SenseRows) else {}
    if earlier.get("corrected") in own:
        roles["corrected"] = earlier["corrected"]
    if corrected:
        marks = roles.setdefault("corrected", free_name("corrected", own))
        senses = list(own[roles["sense"]])
        marked = list(own.get(marks, [""] * len(senses)))
        for number in corrected:
            senses[rows[number]] = _spelled(corpus.instances[number].gold)
            marked[rows[number]] = "yes"
        # A correction has today's name, so no satellite may keep one from an earlier NLTK.
        for row, each in zip(rows, corpus.instances, strict=True):
            cell = senses[row].lower()
            if ".s." in cell and any(names[sense] not in cell for sense in each.gold):
                senses[row] = _spelled(each.gold)
        own |= {roles["sense"]: senses, marks: marked}

    added: Columns = {}
    for answers in results:
        flags = zip(answers.fallback, answers.tie, strict=True)
        added[answers.method] = ["" if s == NO_SENSE else names[s] for s in answers.sense.tolist()]
        margins = np.where(answers.refused, None, answers.margin.round(9))  # type: ignore[call-overload]
        added[f"{answers.method} margin"] = margins.tolist()
        added[f"{answers.method} decided by"] = [
            "fallback" if fallback else "tie" if tie else "" for fallback, tie in flags
        ]
    if results[0].refused.any():
        added[NOTE_COLUMN] = [NOT_ENGLISH * each for each in results[0].refused.tolist()]
    stamp = settings.spelled() | {"raw": "yes" * results[0].raw} | roles
    return stamped(own, added, stamp, rows)


def choices_csv(
    results: Sequence[Answers], settings: Settings, corrected: Collection[int] = ()
) -> str:
    columns = choice_columns(results, settings, corrected)
    return to_csv(columns, zip(*columns.values(), strict=True))


def _as_read(corpus: SenseCorpus) -> tuple[Columns, Sequence[int], dict[str, str]]:
    """The columns, each instance's row in them, and the names of those that were read."""
    roles = {role: role for role in ("text", "word", "sense")}
    if not isinstance(corpus, SenseRows):
        names = ("id", "text", "word", "start", "lemma", "pos", "candidates", "sense")
        columns = zip(*map(_row, corpus.instances), strict=True)
        named: Columns = dict(zip(names, columns, strict=True))
        if not any(named["candidates"]):
            del named["candidates"]
        return named, range(len(corpus)), roles
    at = {role: getattr(corpus.columns, role) for role in roles}
    own = as_named(corpus.table, at)
    roles = {role: list(own)[index] for role, index in at.items() if index is not None}
    if "sense" not in roles:
        roles["sense"] = free_name("right sense" if "sense" in own else "sense", own)
        own[roles["sense"]] = [""] * len(corpus.table)
    return own, corpus.rows, roles


def _row(each: Instance) -> tuple[object, ...]:
    """The candidates are listed only where the lemma and its part of speech do not give them."""
    lemmas = wordnet().lemmas
    entry = None if each.pos is None else lemmas.entry(each.word, each.pos)
    implied = entry is not None and each.candidates == lemmas.candidates([entry])
    limit = "" if implied else _spelled(each.candidates or ())
    pos = "" if each.pos is None else POS_NAMES[each.pos]
    return each.id, each.text, each.written, each.start, each.word, pos, limit, _spelled(each.gold)


def _spelled(senses: Sequence[int]) -> str:
    return " ".join(wordnet().names[sense] for sense in senses)
