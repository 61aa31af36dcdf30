"""One text as words: which of them stay, which get a sense, and why the others do not."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from stsim_core.base.cache import cached_property
from stsim_core.base.errors import StsimError
from stsim_core.base.limits import check_text
from stsim_core.base.settings import PAPER, Settings
from stsim_core.base.tokens import TOKEN, Span
from stsim_core.text.refine import as_one_word, refine
from stsim_core.text.stop_words import FIXED_PHRASES, stop_words
from stsim_core.text.words import Word, look_up


class Reason(StrEnum):
    """Why a word has no sense, or plays no part."""

    STOP_WORD = "on the stop list"
    CONTRACTION = "a contraction in n't"
    SWITCHED_OFF = "switched off"
    UNKNOWN = "not in WordNet"
    NOT_ASKED = "not asked about"
    FOREIGN = "in a sentence that is not English"


@dataclass(frozen=True)
class Target:
    """A stretch of text to be read as one word and given a sense, whatever the stop list says."""

    start: int
    end: int
    candidates: tuple[int, ...] | None = None  # default: all the word's senses
    entries: tuple[int, ...] | None = None  # a known lemma and part of speech; default: morphy's


@dataclass(frozen=True, eq=False)
class Passage:
    """A *position* is an index into `words`."""

    text: str
    settings: Settings
    words: tuple[Word, ...]  # one per token
    content: tuple[int, ...]  # the words that stay (the paper's W), known to WordNet or not
    targets: tuple[int, ...]  # the words to be given a sense; each has candidates
    joined_spans: tuple[Span, ...] | None = None  # set once tokens have been joined
    english: bool = True  # a document's other sentences have no targets

    @classmethod
    def of(
        cls,
        text: str,
        settings: Settings,
        words: Iterable[Word],
        joined_spans: tuple[Span, ...] | None = None,
    ) -> Passage:
        """Every content word that WordNet knows becomes a target."""
        words, stop, drop = tuple(words), stop_words(settings), settings.drop
        dropping, keep = settings.stop_list != "none", settings.keep
        content = [
            position
            for position, word in enumerate(words)
            if not (word.form in stop if word.stop is None else word.stop and word.form not in keep)
            and not ((word.negated and dropping) or word.form in drop)
        ]
        targets = [position for position in content if words[position].candidates]
        return cls(text, settings, words, tuple(content), tuple(targets), joined_spans)

    @cached_property
    def spans(self) -> tuple[Span, ...]:
        return self.joined_spans or tuple(match.span() for match in TOKEN.finditer(self.text))

    def written(self, position: int) -> str:
        start, end = self.spans[position]
        return self.text[start:end]

    def reason(self, position: int) -> Reason | None:
        """Why this word gets no sense, or None if it gets one."""
        word = self.words[position]
        if position in self.targets:
            return None
        if not self.english:
            return Reason.FOREIGN
        if word.negated and position not in self.content:
            return Reason.CONTRACTION
        if word.form in self.settings.drop:
            return Reason.SWITCHED_OFF
        if position not in self.content:
            return Reason.STOP_WORD
        return Reason.NOT_ASKED if word.candidates else Reason.UNKNOWN

    def with_targets(self, targets: Sequence[Target]) -> Passage:
        """The same text with just these targets, which must not overlap.

        A target on the stop list is given a sense but stays out of other words' contexts.
        """
        read = {(t.start, t.end): self._target_word(t) for t in targets}
        others = {
            span: word
            for span, word in zip(self.spans, self.words, strict=True)
            if not any(span[0] < end and start < span[1] for start, end in read)
        }
        by_span = others | read
        spans = tuple(sorted(by_span))
        passage = Passage.of(self.text, self.settings, [by_span[s] for s in spans], spans)
        positions = [i for i, span in enumerate(spans) if span in read and read[span].candidates]
        return replace(passage, targets=tuple(positions))

    def _target_word(self, target: Target) -> Word:
        span = target.start, target.end
        if span in self.spans:
            word = self.words[self.spans.index(span)]
        else:
            word = as_one_word(self.text[target.start : target.end])
        if target.entries is not None:
            word = Word.of(word.form, target.entries)
        return word if target.candidates is None else replace(word, candidates=target.candidates)

    def find(self, word: str | int) -> list[int]:
        """The positions of a written word, or the position given."""
        if isinstance(word, str):
            forms = {look_up(word).form, as_one_word(word).form}
            found = [i for i, known in enumerate(self.words) if known.form in forms]
        else:
            found = [word] if 0 <= word < len(self.words) else []
        return found

    def locate(self, word: str | int) -> list[Span]:
        """Where a word stands, even if it is several tokens or part of a multiword entry."""
        wanted = (
            [look_up(token).form for token in TOKEN.findall(word)] if isinstance(word, str) else []
        )
        if wanted and not self.find(word):
            tokens = list(TOKEN.finditer(self.text))
            forms = [look_up(token[0]).form for token in tokens]
            for i in range(len(tokens)):
                if forms[i : i + len(wanted)] == wanted:
                    start, end = tokens[i].start(), tokens[i + len(wanted) - 1].end()
                    return [(start, end + (str(word)[-1] == self.text[end : end + 1] == "."))]
        return [self.spans[position] for position in self.require(word)]

    def require(self, word: str | int) -> list[int]:
        if found := self.find(word):
            return found
        raise no_such_word(word)


def no_such_word(word: str | int) -> StsimError:
    return StsimError(f"The text has no word {word!r:.60}. Give it as it is written there.")


def why_no_senses(passages: Sequence[Passage]) -> str:
    """For a text with no targets: a sentence for the user."""
    if not any(each.words for each in passages):
        return "There are no words in this text. Type an English sentence."
    if not any(each.content for each in passages):
        return "Every word here is a stop word, or switched off, so none gets a sense."
    return "WordNet knows none of the content words here. It covers English only."


def read(text: str, settings: Settings = PAPER) -> Passage:
    check_text(text)
    if settings.multiwords or settings.use_pos:
        return Passage.of(text, settings, *refine(text, settings))
    return Passage.of(text, settings, map(look_up, TOKEN.findall(text)))


def only_stop_words(texts: Iterable[str], settings: Settings) -> list[bool]:
    """For each text, whether it has words and the stop list leaves none of them."""
    stop, all_on = stop_words(settings), replace(settings, drop=frozenset())
    if settings.multiwords:
        stop = stop.union(*FIXED_PHRASES)

    def stopped(text: str) -> bool:
        # Most texts are settled by their last word, or one of their first.
        last = text.rstrip(' ."?!').rpartition(" ")[2].lower()
        if last.isascii() and last.isalnum() and last not in stop:
            return False
        words = (look_up(token[0]) for token in TOKEN.finditer(text))
        if not all(word.form in stop or word.negated for word in words):
            return False
        passage = read(text, all_on)  # stop words may join into an entry: "look after"
        return bool(passage.words) and not passage.content

    return list(map(stopped, texts))
