"""The senses of one text, word by word, with the trace behind each."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from numbers import Integral

from stsim_core.base.cache import cached_property
from stsim_core.base.errors import StsimError
from stsim_core.base.given import SenseLike, Text, as_sense_name
from stsim_core.base.sense_blocks import SensePicture
from stsim_core.base.settings import Settings
from stsim_core.base.showing import Brief, Shown
from stsim_core.engine.union_set import Item
from stsim_core.lexicon import NO_SENSE, wordnet
from stsim_core.senses.choice import Choices
from stsim_core.senses.inventory import Sense
from stsim_core.senses.method import Evidence, SenseMethod
from stsim_core.text.passage import Passage, Reason, why_no_senses
from stsim_core.text.reading import Reading

# A written word (every occurrence) or a position -> a sense, or the paper's number.
Overrides = Mapping[str | int, SenseLike]


@dataclass(frozen=True)
class Candidate(Brief):
    sense: str
    number: int  # the paper's: its place among the word's candidates, from 0
    gloss: str
    score: float
    id: int = field(repr=False)

    @property
    def examples(self) -> list[str]:
        return wordnet().examples(self.id)


@dataclass(frozen=True)
class WordResult(Shown):
    text: str
    start: int
    end: int
    position: int
    form: str
    sense: str | None
    reason: Reason | None  # why there is no sense
    candidates: tuple[Candidate, ...]
    margin: float  # the method's lead over its runner-up
    tie: bool
    fallback: bool  # every candidate scored 0
    overridden: bool  # the caller, not the method, gave this sense
    passage: Passage = field(repr=False, compare=False)
    method: SenseMethod = field(repr=False, compare=False)

    def _in_brief(self) -> dict[str, object]:
        named = "text", "sense", "reason", "candidates", "margin", "tie", "fallback", "overridden"
        return {name: value for name in named if (value := getattr(self, name))}

    @property
    def chosen(self) -> Candidate | None:
        return next((c for c in self.candidates if c.sense == self.sense), None)

    @property
    def key(self) -> str | None:
        """The chosen sense's key, such as bank%1:17:01::."""
        chosen = self.chosen
        return Sense(chosen.id, self.passage.words[self.position].entries).key if chosen else None

    @property
    def item(self) -> Item:
        """The word as a member of a sentence's set."""
        chosen = self.chosen
        return (
            Item(self.form, chosen.id, chosen.number) if chosen else Item(self.form, NO_SENSE, None)
        )

    @property
    def can_switch_on(self) -> bool:
        """It was dropped, yet WordNet has it."""
        return self.sense is None and bool(self.passage.words[self.position].candidates)

    @property
    def alone(self) -> Reading:
        """Its text, with this word as the only target."""
        return Reading([replace(self.passage, targets=(self.position,))], self.passage.settings)

    @cached_property
    def trace(self) -> tuple[Evidence, ...]:
        """The evidence for each candidate, worked out on first use."""
        if not self.candidates:
            return ()
        return tuple(self.method.evidence(self.alone, self.method.variant))

    @cached_property
    def picture(self) -> SensePicture | None:
        """What there is to draw of the choice, as plain data, if the method has a picture."""
        draw = self.method.picture
        return draw(self.alone, self.method.variant) if draw and self.candidates else None


@dataclass(frozen=True)
class Identification(Shown):
    text: str
    method: str
    settings: Settings  # with the method's own defaults filled in
    words: tuple[WordResult, ...]  # one per token
    passage: Passage = field(repr=False, compare=False)
    target: WordResult | None = None  # the word named as the target, if any

    def _in_brief(self) -> dict[str, object]:
        senses = " ".join(str(word.sense) for word in self.tagged)
        return {"text": self.text, "method": self.method, "senses": senses, "words": self.words}

    @property
    def tagged(self) -> tuple[WordResult, ...]:
        return tuple(word for word in self.words if word.sense)

    @property
    def items(self) -> tuple[Item, ...]:
        """The sentence's set: each content word with its sense, once."""
        return tuple(dict.fromkeys(self.words[i].item for i in self.passage.content))

    def word(self, word: str | int) -> WordResult:
        """The first occurrence of a written word, or the word at a position."""
        return self.words[self.passage.require(word)[0]]

    @property
    def problem(self) -> str | None:
        """Why no word has a sense, in a sentence for the user."""
        return None if self.tagged else why_no_senses([self.passage])


def by_position(key: str | int, text: Text, passage: Passage) -> str | int:
    """A number beside a list of tokens is an index into that list, where commas count too."""
    if isinstance(key, str) or isinstance(text, str):
        return key
    tokens = list(text)
    if 0 <= key < len(tokens):
        start = sum(len(token) + 1 for token in tokens[:key])
        for position, (first, end) in enumerate(passage.spans):
            if start < end and first < start + len(tokens[key]):
                return position
    raise StsimError(f"Token {key} is no word. Tokens are counted from 0.")


def overridden(passage: Passage, overrides: Overrides) -> dict[int, int]:
    """Position -> sense. A position wins over a written word."""
    senses = {}
    for word, sense in sorted(overrides.items(), key=lambda pair: isinstance(pair[0], int)):
        for position in passage.require(word):
            written, candidates = passage.written(position), passage.words[position].candidates
            if position not in passage.targets:
                raise StsimError(
                    f"{written!r:.60} takes no sense: it is {passage.reason(position)}."
                )
            if isinstance(sense, Integral):
                senses[position] = dict(enumerate(candidates)).get(int(sense), NO_SENSE)
            else:
                senses[position] = wordnet().sense(as_sense_name(sense))
            if senses[position] not in candidates:
                raise StsimError(
                    f"{sense!r:.60} is not one of the {len(candidates)} senses of {written!r:.60}."
                )
    return senses


def identification(
    choices: Choices, row: int, method: SenseMethod, overrides: Overrides | None = None
) -> Identification:
    """One passage of a batch, read off the batch's arrays."""
    wn, passage = wordnet(), choices.reading.passages[row]
    forced = overridden(passage, overrides or {})
    targets = dict(zip(passage.targets, choices.reading.targets.positions([row])[0], strict=True))
    sense, margin, tie, fallback = choices.sense, choices.margin, choices.tie, choices.fallback

    def result(position: int) -> WordResult:
        word, t = passage.words[position], targets.get(position)
        scores = [] if t is None else choices.scores[t].tolist()
        return WordResult(
            passage.written(position),
            *passage.spans[position],
            position=position,
            form=word.form,
            sense=None if t is None else wn.names[forced.get(position, sense[t])],
            reason=passage.reason(position),
            candidates=tuple(
                Candidate(wn.names[s], number, wn.gloss(s), score, s)
                for number, (s, score) in enumerate(zip(word.candidates, scores, strict=False))
            ),
            margin=0.0 if t is None else float(margin[t]),
            tie=t is not None and bool(tie[t]),
            fallback=t is not None and bool(fallback[t]),
            overridden=position in forced,
            passage=passage,
            method=method,
        )

    words = tuple(map(result, range(len(passage.words))))
    return Identification(passage.text, method.spelling, passage.settings, words, passage)
