"""A text as a row of mentions: a word, a whole name, or a whole quantity."""

from dataclasses import dataclass, field

import regex

from stsim_core.base.tokens import TOKEN, spelled
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.lemmas import ADJECTIVE, NOUN, pos_of
from stsim_core.measures.differences.quantities import Quantity, quantities
from stsim_core.measures.differences.word_kin import Kin, kin
from stsim_core.text.capitals import DOTTED
from stsim_core.text.stop_words import is_function_word
from stsim_core.text.tagger import OTHER, probabilities
from stsim_core.text.words import look_up


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


PRONOUNS = {"me": "i", "him": "he", "her": "she", "us": "we", "them": "they"}
PRONOUNS |= {word: word for word in [*PRONOUNS.values(), "you", "it"]}
TITLES = word_set("mr mrs ms miss dr prof gov sen rep gen lt col sgt capt rev st mt sir jr sr")
_SMALL_IN_HEADLINES = word_set("a an the and or of in on at to for by with from")
_NEW_SENTENCE = regex.compile(r"[.!?:\n\"“‘(]")
_IN_A_NAME = regex.compile(r" |-| ?& ?")


@dataclass(eq=False)
class Mention:
    at: int  # its place in the row
    start: int
    end: int
    written: str
    gap: str  # what stands between it and the mention before
    form: str
    pos: int
    quantity: Quantity | None = None
    is_name: bool = False
    may_be_name: bool = False  # its capital may only be a sentence's: Apple
    partner: "Mention | None" = field(default=None, repr=False)  # in the other text
    opposed: bool = False  # the partner says the opposite

    @property
    def twin(self) -> "Mention":
        """Its partner, where it is known to have one."""
        return self.partner or self

    @property
    def kin(self) -> Kin:
        return kin(self.form)

    @property
    def key(self) -> str:
        """Equal for two mentions that need no closer look."""
        return (
            repr(self.quantity.readings) + str(self.quantity.bound) if self.quantity else self.form
        )

    @property
    def is_word(self) -> bool:
        return not (self.quantity or self.is_name)

    @property
    def is_content(self) -> bool:
        return self.pos != OTHER

    @property
    def after_pause(self) -> bool:
        return any(mark in self.gap for mark in ",;:.!?()—")

    @property
    def owns(self) -> bool:
        return spelled(self.written).endswith("'s") and self.form not in PRONOUNS


def mentions(text: str) -> list[Mention]:
    """In order, with every word of the text in one of them.

    >>> [each.written for each in mentions("Dr. Jane Miller paid about $2 million.")]
    ['Dr. Jane Miller', 'paid', 'about $2 million']
    """
    whole: dict[tuple[int, int], Quantity | None] = {each.span: each for each in quantities(text)}
    taken = {at for span in whole for at in range(*span)}
    for dotted in DOTTED.finditer(text):
        if taken.isdisjoint(range(*dotted.span())):
            whole[dotted.span()] = None
            taken.update(range(*dotted.span()))
    tags = dict.fromkeys(whole, NOUN)
    tokens = list(TOKEN.finditer(text))
    for token, odds in zip(tokens, probabilities(text).tolist(), strict=True):
        if token.start() not in taken:
            tags[token.span()] = _pos(token[0], odds)

    # Capitals say nothing in a headline, or in shouting.
    small = any(token[0].islower() and token[0] not in _SMALL_IN_HEADLINES for token in tokens)
    cased = not text.isupper() and (small or len(tokens) < 3)
    row: list[Mention] = []
    for (start, end), pos in sorted(tags.items()):
        last, written = row[-1] if row else None, text[start:end]
        gap, form = text[last.end if last else 0 : start], look_up(written).form
        now = Mention(len(row), start, end, written, gap, form, pos, whole.get((start, end)))
        titled = bool(last and gap == ". " and _is_short(last.written.split()[-1]))
        if not now.quantity:
            _judge_name(
                now, cased, opens=not last or (bool(_NEW_SENTENCE.search(gap)) and not titled)
            )
        joins = last and now.is_name and (titled or _IN_A_NAME.fullmatch(gap)) and not last.owns
        if (
            last
            and joins
            and (last.is_name or (last.may_be_name and cased) or _is_entry(last, now))
        ):
            last.end, last.written, last.is_name = end, text[last.start : end], True
            last.form, last.pos = f"{last.form}_{form}", NOUN
        else:
            row.append(now)
    return row


def names_something(mention: Mention) -> bool:
    """In at least one of its senses: Amazon, Frank."""
    spellings = map(wordnet().synonyms, look_up(mention.form).candidates)
    return mention.is_name or any(mention.form.title() in each for each in spellings)


def _is_entry(first: Mention, second: Mention) -> bool:
    return first.written.istitle() and bool(look_up(f"{first.form}_{second.form}").entries)


def _is_short(written: str) -> bool:
    return written.lower() in TITLES or (len(written) == 1 and written.isupper())


def _pos(written: str, odds: list[float]) -> int:
    word = look_up(written)
    if word.negated or is_function_word(word.form) or word.form == "near":
        return OTHER
    return max({*map(pos_of, word.entries)} or {NOUN}, key=odds.__getitem__)


def _judge_name(mention: Mention, cased: bool, opens: bool) -> None:
    written, wn, word = mention.written, wordnet(), look_up(mention.written)
    capital = any(map(str.isupper, written)) and written[:2] not in ("I", "I'", "I’")
    if not mention.is_content:
        mention.is_name = cased and len(written) > 1 and written.isupper() and not word.negated
    elif capital and cased and (not opens or not written[1:].islower()):
        mention.is_name = len(written) > 1 or not opens
    else:
        # In most of its first senses WordNet writes it with a capital.
        firsts = [wn.lemmas.candidates([entry])[0] for entry in word.entries]
        proper = [
            mention.form not in wn.synonyms(s) and wn.synonyms(s)[0][0].isupper() for s in firsts
        ]
        mention.is_name = all(proper) and (capital or bool(proper))
        mention.may_be_name = capital and mention.pos in (NOUN, ADJECTIVE)
    if mention.is_name:
        mention.pos = NOUN
