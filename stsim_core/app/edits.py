"""Where the words of a text went when it was edited, so that what pointed at them can follow."""

import re
from bisect import bisect_right
from difflib import SequenceMatcher

from stsim_core.base.cache import cached_property
from stsim_core.base.limits import MAX_TEXT_CHARACTERS
from stsim_core.base.tokens import TOKEN, written_form
from stsim_core.debugging.spelling import overrides_in

_ALIKE = 0.5  # below this share of words in common, it is another text and no edit
_SURROUNDINGS = (30, 40), (0, 40), (30, 8)  # characters before and after a word's start


def forms(text: str) -> list[str]:
    return [written_form(token) for token in TOKEN.findall(text)]


def has_word(text: str, word: str) -> bool:
    return set(forms(word)) <= set(forms(text))


class Edit:
    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = (text[: 2 * MAX_TEXT_CHARACTERS] for text in (old, new))

    @cached_property
    def _moves(self) -> list[tuple[int, int, int]]:
        """For each word that stayed, its old start and end, and its new start."""
        old, new = list(TOKEN.finditer(self.old)), list(TOKEN.finditer(self.new))
        matcher = SequenceMatcher(None, forms(self.old), forms(self.new), autojunk=len(new) > 500)
        runs = matcher.get_matching_blocks()
        if sum(run.size for run in runs) < _ALIKE * min(len(old), len(new)):
            return []
        return [(*old[a + k].span(), new[b + k].start()) for a, b, n in runs for k in range(n)]

    def offset(self, offset: int) -> int | None:
        """The new start of the word that covered this character, or None if it is gone."""
        at = bisect_right(self._moves, offset, key=lambda move: move[0]) - 1
        return self._moves[at][2] if at >= 0 and offset < self._moves[at][1] else None

    def word(self, address: str) -> str | None:
        """For "bank", "40" or "bank@40", the same in the new text."""
        form, at, start = address.rpartition("@")
        if not (start.isdecimal() and len(start) < 6):
            return address if has_word(self.new, address) else None
        moved = self.offset(int(start))
        return None if moved is None else f"{form}{at}{moved}"

    def overrides(self, spelled: str) -> str:
        """Those of "4:fish.n.01 46:infect.v.01" whose words are still there."""
        parts = (part.partition(":") for part in spelled.split())
        return " ".join(f"{at}:{sense}" for start, _, sense in parts if (at := self.word(start)))


def moved_overrides(spelled: str, old: str, new: str) -> str:
    """For a document, which is too long to align: each goes where its surroundings now stand."""
    moved = []
    for at, sense in overrides_in(spelled).items():
        for before, after in _SURROUNDINGS if at < len(old) else ():
            first = max(at - before, 0)
            around = old[first : at + after]
            places = [m.start() + at - first for m in re.finditer(re.escape(around), new)]
            if places:
                moved.append(f"{min(places, key=lambda place: abs(place - at))}:{sense}")
                break
    return " ".join(moved)
