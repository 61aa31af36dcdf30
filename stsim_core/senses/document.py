"""The senses of running text: sentence by sentence, with offsets into the whole."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field, fields, replace

import numpy as np

from stsim_core.base.cache import cached_property
from stsim_core.base.ragged import Floats, Ints, Ragged, starts_of
from stsim_core.base.settings import Settings
from stsim_core.base.showing import Brief, Shown
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.choice import NEAR_TIE, Choices
from stsim_core.senses.method import Contribution, Evidence
from stsim_core.senses.result import Overrides, WordResult, identification, overridden
from stsim_core.text.passage import Passage, no_such_word, why_no_senses
from stsim_core.text.reading import Reading
from stsim_core.text.sentences import PlacedSentence

DOUBT = 1 / 3  # as NEAR_TIE, for probabilities: other scores lie much closer together


@dataclass(frozen=True, eq=False)
class ScoredSentence(Brief):
    placed: PlacedSentence
    passage: Passage
    scores: Floats  # of each candidate of each target
    unpooled: Floats  # the same before the other sentences had their say

    def _in_brief(self) -> dict[str, object]:
        return {"text": self.text, "start": self.start, "end": self.end}

    @property
    def start(self) -> int:
        return int(self.placed.places[0])

    @property
    def end(self) -> int:
        return int(self.placed.places[-1]) + 1

    @property
    def text(self) -> str:
        """As it was read: on one line, with its broken words mended."""
        return self.placed.text

    @property
    def paragraph(self) -> int:
        return self.placed.paragraph


@dataclass(frozen=True)
class DocumentWord(WordResult):
    """Its text, offsets and position are those in the whole document."""

    sentence: int  # an index into the document's sentences
    in_sentence: WordResult = field(repr=False, compare=False)  # with that sentence's offsets
    # By candidate: the log odds that the word's uses in other sentences added. Empty if none.
    from_other_uses: tuple[float, ...] = field(repr=False)

    @property
    def doubtful(self) -> bool:
        """Another sense came close."""
        best = max((each.score for each in self.candidates), default=0)
        close = abs(best) * (DOUBT if self.method.probabilities else NEAR_TIE)
        return len(self.candidates) > 1 and not self.overridden and self.margin <= close

    @property
    def can_switch_on(self) -> bool:
        return self.in_sentence.can_switch_on

    @property
    def key(self) -> str | None:
        return self.in_sentence.key

    @property
    def alone(self) -> Reading:
        return self.in_sentence.alone

    @cached_property
    def trace(self) -> tuple[Evidence, ...]:
        trace, said = self.in_sentence.trace, "how it reads in the document's other sentences"
        added = (Contribution("its other uses", value, said) for value in self.from_other_uses)
        pairs = zip(trace, added, strict=False)
        return tuple(replace(e, contributions=(*e.contributions, c)) for e, c in pairs) or trace


@dataclass(frozen=True, eq=False)
class Document(Shown):
    """Small enough to send and keep: words are made only when asked for."""

    text: str = field(repr=False)
    method: str
    settings: Settings  # with the method's own defaults filled in
    sentences: tuple[ScoredSentence, ...] = field(repr=False)
    forced: dict[int, Overrides] = field(default_factory=dict, repr=False)  # by sentence

    def _in_brief(self) -> dict[str, object]:
        return {"text": self.text, "method": self.method, "sentences": self.sentences}

    @cached_property
    def _starts(self) -> Ints:
        return starts_of([len(each.passage.words) for each in self.sentences])

    @cached_property
    def words(self) -> tuple[DocumentWord, ...]:
        """One for each token. For a page of a long document, `words_of` is quicker."""
        return tuple(w for number in range(len(self.sentences)) for w in self.words_of(number))

    @property
    def tagged(self) -> tuple[DocumentWord, ...]:
        return tuple(word for word in self.words if word.sense)

    @property
    def problem(self) -> str | None:
        """Why no word has a sense, in a sentence for the user."""
        if any(each.passage.targets for each in self.sentences):
            return None
        return why_no_senses([each.passage for each in self.sentences])

    def words_of(self, sentence: int) -> tuple[DocumentWord, ...]:
        """The words of the sentence of this number."""
        scored, first = self.sentences[sentence], int(self._starts[sentence])
        reading = Reading([scored.passage], self.settings)
        choices = Choices(reading, Ragged(reading.candidates.starts, scored.scores))
        found = identification(choices, 0, METHODS[self.method], self.forced.get(sentence))
        shifts = np.zeros(len(scored.scores))
        moved = scored.scores != scored.unpooled
        shifts[moved] = np.log(scored.scores[moved] / scored.unpooled[moved])
        by_target = Ragged(reading.candidates.starts, shifts)
        added = {
            position: tuple((shift - shift.mean()).tolist())
            for number, position in enumerate(scored.passage.targets)
            if abs(shift := by_target[number]).max() > 1e-9
        }

        def placed(word: WordResult) -> DocumentWord:
            start, end = scored.placed.in_document(word.start, word.end)
            own = {part.name: getattr(word, part.name) for part in fields(word)}
            own |= {"text": self.text[start:end], "start": start, "end": end}
            own["position"] += first
            own["from_other_uses"] = added.get(word.position, ())
            return DocumentWord(**own, sentence=sentence, in_sentence=word)

        return tuple(map(placed, found.words))

    def word(self, word: str | int) -> DocumentWord:
        """The first occurrence of a written word, or the word at a position."""
        sentence, position = self.find(word)[0]
        return self.words_of(sentence)[position]

    def find(self, word: str | int) -> list[tuple[int, int]]:
        """Wherever a written word or a position is: the sentence, and the position in it."""
        if isinstance(word, str):
            passages = enumerate(each.passage for each in self.sentences)
            found = [(number, at) for number, passage in passages for at in passage.find(word)]
        else:
            number = bisect_right(self._starts, word) - 1
            inside = 0 <= number < len(self.sentences)
            found = [(number, word - int(self._starts[number]))] * inside
        if not found:
            raise no_such_word(word)
        return found

    def uses(self, word: str | int) -> dict[str, list[int]]:
        """Sense -> the positions of a word's uses, in any inflection. The commonest is first."""
        sentence, at = self.find(word)[0]
        lemmas = self.sentences[sentence].passage.words[at].lemmas
        found = defaultdict(list)
        for number, scored in enumerate(self.sentences):
            passage = scored.passage
            if same := [i for i in passage.targets if lemmas & passage.words[i].lemmas]:
                words = self.words_of(number)
                for i in same:
                    found[str(words[i].sense)].append(words[i].position)
        return dict(sorted(found.items(), key=lambda pair: -len(pair[1])))

    def overruled(self, overrides: Overrides) -> "Document":
        """With senses of your own: a written word or position -> a sense or candidate number."""
        forced = dict(self.forced)
        for word, sense in sorted(overrides.items(), key=lambda pair: isinstance(pair[0], int)):
            for number, at in self.find(word):
                overridden(self.sentences[number].passage, {at: sense})  # to refuse it now
                forced[number] = {**forced.get(number, {}), at: sense}
        return replace(self, forced=forced)
