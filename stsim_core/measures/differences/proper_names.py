"""Whether two names may be one thing's: in full and in short, by initials, or by WordNet."""

from functools import lru_cache

import regex

from stsim_core.base.tokens import without_accents
from stsim_core.measures.differences.mentions import TITLES, word_set
from stsim_core.measures.differences.word_kin import linked
from stsim_core.text.words import look_up

_NO_PART = TITLES | word_set(
    """inc corp corporation co company ltd plc group the of and for president prime minister senator
    governor professor doctor general judge chancellor king queen saint mount chief"""
)
# Those that are not the start of the full name.
_NICKNAMES = """bill:william bob:robert dick:richard jim:james jimmy:james joe:joseph mike:michael
    tom:thomas tony:anthony ted:edward liz:elizabeth beth:elizabeth kate:katherine kate:catherine
    peggy:margaret maggie:margaret jack:john dave:david steve:stephen andy:andrew nick:nicholas
    chuck:charles charlie:charles harry:henry sue:susan becky:rebecca jenny:jennifer"""
_SHORT_FOR = {tuple(pair.split(":")) for pair in _NICKNAMES.split()}


@lru_cache(maxsize=5_000)
def _parts(form: str) -> tuple[str, ...]:
    parts = tuple(regex.split("[_ ]", without_accents(form).replace(".", "")))
    return tuple(part for part in parts if part not in _NO_PART) or parts


@lru_cache(maxsize=5_000)
def _things(form: str) -> frozenset[int]:
    """French stands for France too."""
    senses = look_up(form).candidates or look_up("_".join(_parts(form))).candidates
    return frozenset({*senses, *linked(senses, "\\")})


def _abbreviates(short: str, long: str) -> bool:
    """Calif. and Fed, or Utd and Intl; but not Niger, for Nigeria."""
    if (short, long) in _SHORT_FOR or short == long:
        return True
    if len(short) > 4 and _things(short) and _things(long):
        return not _things(short).isdisjoint(_things(long))
    letters = iter(long)
    squeezed = not regex.search("[aeiouy]", short[1:]) and all(c in letters for c in short)
    return long.startswith(short) or (squeezed and short[:1] == long[:1])


def same_name(a: str, b: str) -> bool:
    """For names in lower case, with _ between their words.

    >>> same_name("barack_obama", "mr_obama"), same_name("barack_obama", "michelle_obama")
    (True, False)
    """
    if not _things(a).isdisjoint(_things(b)):
        return True
    for short, long in [(a, b), (b, a)]:
        few, many = _parts(short), _parts(long)
        if len(few) == 1 < len(every := long.split("_")) and len(few[0]) > 1:
            # Its initials, of which "of" may have cut some off.
            initials = ["".join(word[:1] for word in words) for words in (every, many)]
            if any(few[0].startswith(each) or few[0] == each[:-1] for each in initials if each[1:]):
                return True
        if few == many[1:] and many[0] in ("north", "south", "east", "west", "new"):
            return False
        if all(any(_abbreviates(*sorted((x, y), key=len)) for y in many) for x in few):
            return True
    return False
