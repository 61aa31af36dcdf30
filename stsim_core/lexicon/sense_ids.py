"""The ways in which people write a sense: by name, by key, by offset or by number."""

import re
from collections.abc import Iterable

import numpy as np

from stsim_core.base.errors import StsimError
from stsim_core.lexicon.lemmas import POS, Lemmas, entries_of_lemma
from stsim_core.lexicon.store import Store

_NAME = re.compile(r"(.+)\.([nvasr])\.(\d{1,3})")  # bank.n.01
_NUMBERED = re.compile(r"(.+)#([nvasr])#(\d{1,3})")  # cat#n#1
# 09213565-n, n02084071, wn:02084071n, eng-30-02084071-n
_OFFSET = re.compile(r"(?:wn:|wn30[-:]|eng-30-|omw-en-)?(?:(\d{8})-?([nvasr])|([nvasr])(\d{8}))")
_MARKER = re.compile(r"\((?:a|p|ip)\)")  # where an adjective may stand; some keys keep it


def address(pos: int, offset: int) -> int:
    """One number that rises with the sense's own."""
    return pos * 10**8 + offset


class SenseIds:
    def __init__(self, store: Store, lemmas: Lemmas) -> None:
        self._lemmas, self._addresses = lemmas, store.array("addresses")
        self._names, self._keys = store.strings("names"), store.strings("entry_keys")

    def sense(self, written: str) -> int:
        """The sense with this name (bank.n.01), key (bank%1:17:01::), offset or number."""
        name = written.strip().lower()
        if (found := self._find(name)) is None and (found := self._former(name)) is None:
            raise StsimError(
                f"WordNet 3.0 has no sense {name[:60]!r}. Names look like 'bank.n.01'."
            )
        return found

    def in_one_file(self, names: Iterable[str]) -> tuple[dict[str, int], str]:
        """The senses of those names that can mean two, and a note for the user if there are any.

        Before 3.10, NLTK numbered a satellite (bright.s.02) among all its word's adjectives; since
        then, like us, among the satellites. A name that only one numbering has tells which a file
        uses.
        """
        both = {n: (self._find(n.lower()), self._former(n.lower())) for n in set(names)}
        both = {name: both[name] for name in sorted(both) if ".s." in name.lower()}
        only_ours = [n for n, (ours, old) in both.items() if old is None and ours is not None]
        only_old = [n for n, (ours, old) in both.items() if ours is None and old is not None]
        two = {n: (a, b) for n, (a, b) in both.items() if None not in (a, b) and a != b}
        is_old = bool(only_old and not only_ours)
        senses = {name: found for name, pair in two.items() if (found := pair[is_old]) is not None}
        if not two or (only_ours and not only_old):
            return senses, ""
        name, (_, old) = next(iter(two.items()))
        assert old is not None
        if is_old:
            return senses, (
                f"Senses are numbered as in NLTK before 3.10, since only that has {only_old[0]}. "
                f"So {name} was read as today's {self._names[old]}."
            )
        return senses, (
            f"{name} was read as stsim and NLTK 3.10 number senses; earlier NLTK meant today's "
            f"{self._names[old]} by it. Names with this doubt: {len(two):,}. If they come from an "
            "earlier NLTK, give sense keys or offsets instead."
        )

    def _find(self, name: str) -> int | None:
        if match := _NAME.fullmatch(name):
            return self._nth(*match.groups(), among_satellites=match[2] == "s")
        if match := _NUMBERED.fullmatch(name):
            return self._nth(*match.groups())
        if match := _OFFSET.fullmatch(name):
            wanted = address(_pos(match[2] or match[3]), int(match[1] or match[4]))
            at = int(np.searchsorted(self._addresses, np.int32(wanted)))
            return at if wanted in self._addresses[at : at + 1] else None
        key = _plain_key(name)
        lemma = self._lemmas.ids.get(key.partition("%")[0])
        for entry in () if lemma is None else entries_of_lemma(lemma):
            for at in self._lemmas.places(entry):
                if _plain_key(self._keys[at]) == key:
                    return int(self._lemmas.senses.values[at])
        return None

    def _former(self, name: str) -> int | None:
        """The satellite that had this name in NLTK before 3.10."""
        match = _NAME.fullmatch(name)
        found = self._nth(*match.groups()) if match and match[2] == "s" else None
        return found if found is not None and self._is_satellite(found) else None

    def _nth(self, *parts: str, among_satellites: bool = False) -> int | None:
        lemma, kind, number = parts
        entry = self._lemmas.entry(lemma, _pos(kind))
        senses = self._lemmas.candidates([] if entry is None else [entry])
        listed = filter(self._is_satellite, senses) if among_satellites else senses
        return dict(enumerate(listed, 1)).get(int(number))

    def _is_satellite(self, sense: int) -> bool:
        return self._names[sense].rsplit(".", 2)[1] == "s"


def _pos(kind: str) -> int:
    return POS.index(kind.replace("s", "a"))


def _plain_key(key: str) -> str:
    """Some corpora give a satellite (5) the number of any other adjective (3)."""
    return (_MARKER.sub("", key) if "(" in key else key).replace("%5", "%3")
