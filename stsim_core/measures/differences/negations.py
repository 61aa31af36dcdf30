"""The words that negate, and what each of them negates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import regex

from stsim_core.base.tokens import is_negated
from stsim_core.lexicon.lemmas import ADVERB
from stsim_core.measures.differences.mentions import Mention, word_set
from stsim_core.text.clauses import CONJUNCTIONS

_NOT = word_set(
    """not no never none nobody nothing nowhere neither cannot without non unable hardly scarcely
    rarely seldom dont doesnt didnt isnt arent wasnt cant wont"""
)
_NOT_TO = word_set("fail refuse decline neglect forget yet")  # before "to"
# These can answer a negation in the other text, but alone they prove none.
_HINTING = word_set(
    """nor unless deny miss absent absence stop cease quit prevent ban forbid prohibit bar reject
    refuse fail failure skip ignore doubt few little barely only zero free out exclude except false
    instead rather until too devoid refrain empty wrong oppose against"""
)
_NEGATES_NOTHING = regex.compile(
    r"""(?ix) not\ (?:only|just|merely|to\ mention) | no\ (?:doubt|matter|wonder|sooner) | no\.\ ?\d
    | (?<=\bor\ )not | nothing\ (?:but|short) | none\ other
    | without\ (?:a\ )?(?:doubt|question|fail)
    | (?<=,\ )\w+n.t\ \w+\? | no, | (?:can.t|cannot|couldn.t)\ (?:wait|help)"""
)
_FILLERS = word_set("longer ever even yet really always very one true case able")


@dataclass(eq=False)
class Negation:
    word: Mention
    scope: list[Mention]  # the content words that it bears on, nearest first
    sure: bool


def is_denial(mention: Mention) -> bool:
    """It negates wherever it stands, so it is no word's opposite."""
    return mention.form in _NOT or is_negated(mention.form) or "lack" in mention.kin.lemmas


def clause_of(row: Sequence[Mention], at: int) -> Sequence[Mention]:
    def opens(mention: Mention) -> bool:
        return mention.form in CONJUNCTIONS or any(mark in mention.gap for mark in ";.!?")

    start = next((k for k in range(at, 0, -1) if opens(row[k])), 0)
    return row[start : next((k for k in range(at + 1, len(row)) if opens(row[k])), len(row))]


def negations(text: str, row: Sequence[Mention]) -> Iterator[Negation]:
    for mention, after in zip(row, [*(each.form for each in row[1:]), ""], strict=False):
        form, lemmas = mention.form, mention.kin.lemmas
        if mention.opposed or mention.is_name or _NEGATES_NOTHING.match(text, mention.start):
            continue
        suffix = form == "free" and mention.gap == "-"
        sure = (
            is_denial(mention) or suffix or bool(lemmas & {"deny", "avoid"} and not mention.partner)
        )
        sure = sure or (after == "to" and bool(lemmas & _NOT_TO))
        sure = sure or (form == "free" and after in ("of", "from"))
        if sure or (not mention.partner and (lemmas & _HINTING or mention.kin.negates)):
            clause = [m for m in clause_of(row, mention.at) if m.is_content or m.opposed]
            later = [m for m in clause if m.at > mention.at and m.form not in _FILLERS]
            later = [m for m in later if m.pos != ADVERB or m.partner] * (not suffix)
            earlier = [m for m in reversed(clause) if m.at < mention.at]
            yield Negation(mention, later or earlier or [*row[: mention.at][-1:]], sure)
