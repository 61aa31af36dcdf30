"""How overrides and targets are written in a link.

Both point at words by character offset. A position would shift whenever a method joins a
multiword entry.
"""

import re
from collections.abc import Iterable
from itertools import pairwise

from stsim_core.base.errors import StsimError
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.lemmas import POS, pos_of
from stsim_core.senses.result import overridden
from stsim_core.text.passage import Passage, Target

_OVERRIDE = re.compile(r"([0-9]{1,6}):(\S+)")
_TARGET = re.compile(r"([0-9]{1,5})-([0-9]{1,5})(?::(\S*))?")


def overrides_in(spelled: str) -> dict[int, str]:
    """Offset -> sense, for those that are written rightly."""
    return {int(m[1]): m[2] for m in map(_OVERRIDE.fullmatch, spelled.split()) if m}


def with_override(spelled: str, start: int, sense: str | None) -> str | None:
    """The same overrides, as "4:fish.n.01 46:infect.v.01", with one word's set or removed."""
    senses = {**overrides_in(spelled), start: sense}
    return " ".join(f"{at}:{name}" for at, name in sorted(senses.items()) if name) or None


def fit_overrides(spelled: str, passage: Passage) -> tuple[dict[str | int, str], dict[str, str]]:
    """Position -> sense for those that fit this passage, and why each of the others does not."""
    fitting: dict[str | int, str] = {}
    misfits = {}
    positions = {start: p for p, (start, _) in enumerate(passage.spans)} if spelled else {}
    for part in spelled.split():
        try:
            if not (match := _OVERRIDE.fullmatch(part)):
                raise StsimError("It is not written as offset:sense, such as 4:fish.n.01.")
            if (position := positions.get(int(match[1]))) is None:
                raise StsimError(f"No word starts at character {match[1]}.")
            sense = overridden(passage, {position: match[2]})[position]
            fitting[position] = wordnet().names[sense]
        except StsimError as error:
            misfits[part] = str(error)
    return fitting, misfits


def spell_targets(targets: Iterable[Target]) -> str:
    """ "4-8" is a span; "4-8:fish.n" fixes its lemma, and "4-8:fish.n.01,fish.n.02" its senses."""
    wn = wordnet()

    def spell(target: Target) -> str:
        lemmas = [f"{wn.lemmas.name(e)}.{POS[pos_of(e)]}" for e in target.entries or ()]
        limits = ",".join([*lemmas, *(wn.names[sense] for sense in target.candidates or ())])
        free = target.entries is None and target.candidates is None
        return f"{target.start}-{target.end}" + ("" if free else f":{limits}")

    return " ".join(map(spell, targets))


def parse_targets(spelled: str, text: str) -> tuple[Target, ...]:
    targets = sorted((_target(part, text) for part in spelled.split()), key=lambda t: t.start)
    if any(a.end > b.start for a, b in pairwise(targets)):
        raise StsimError("Two targets overlap.")
    return tuple(targets)


def _target(part: str, text: str) -> Target:
    match = _TARGET.fullmatch(part)
    start, end = (int(match[1]), int(match[2])) if match else (0, 0)
    if not match or end > len(text) or not text[start:end].strip():
        raise StsimError(f"{part!r:.60} is not a stretch of this text, written as 4-8.")
    if match[3] == "":  # a lemma that WordNet lacks
        return Target(start, end, entries=())
    wn, senses, entries = wordnet(), [], []
    for name in match[3].split(",") if match[3] else ():
        lemma, _, pos = name.rpartition(".")
        entry = wn.lemmas.entry(lemma, POS.index(pos)) if pos in tuple(POS) else None
        if entry is None:
            senses.append(wn.sense(name))
        else:
            entries.append(entry)
    return Target(start, end, tuple(dict.fromkeys(senses)) or None, tuple(entries) or None)
