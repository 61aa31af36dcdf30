"""Pair off what two texts share, and name what is left: the differences."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from stsim_core.measures.differences.difference import TextDifference
from stsim_core.measures.differences.mentions import PRONOUNS, Mention, mentions, names_something
from stsim_core.measures.differences.negations import Negation, clause_of, is_denial, negations
from stsim_core.measures.differences.proper_names import same_name
from stsim_core.measures.differences.roles import Roles, Row, mirrored, roles, swaps
from stsim_core.measures.differences.word_kin import NEAR_WORD, SAME_WORD
from stsim_core.measures.pairs import Pairs

Found = tuple[str, Sequence[Mention], Sequence[Mention]]  # a kind, and its mentions in each text
_FEW = 3  # content words with no partner, in texts that are close
_REACH = 40  # mentions: in long texts, how far from its own place a word looks for a partner


@dataclass(frozen=True)
class PairFindings:
    differences: tuple[TextDifference, ...]
    unexplained: int  # content words, of both texts, that are neither shared nor in a difference
    restated: tuple[str, str]  # the texts, with what is known to be equal written alike


def differences(a: str, b: str) -> tuple[TextDifference, ...]:
    """What two English texts say differently: negation, numbers, opposites, roles and names.

    Args:
        a, b: The texts.

    >>> print(*differences("Spain beat Italy by two goals.", "Italy beat Spain by 2 goals."))
    Swapped roles: “Spain … Italy” against “Italy … Spain”
    >>> differences("The ferry is not safe.", "The ferry is unsafe.")
    ()
    """
    return findings(a, b).differences


def findings(a: str, b: str) -> PairFindings:
    if b < a:  # so that the order of the texts decides no tie
        other = findings(b, a)
        turned = (TextDifference(d.kind, d.spans[::-1], d.words[::-1]) for d in other.differences)
        return PairFindings(_in_order(turned), other.unexplained, other.restated[::-1])
    first, second = mentions(a), mentions(b)
    _align(first, second)
    role = roles(first) | roles(second)
    restated = (a, a) if mirrored(first, second) else _restated(a, b, first, second)
    found = [*_turned_round(a, b, first, second, role), *_replaced(first, second, role)]
    marked = {mention for _, one, two in found for mention in (*one, *two)}
    rest = sum(m.is_content and not m.partner and m not in marked for m in first + second)
    return PairFindings(_in_order(_difference(a, b, *each) for each in found), rest, restated)


def findings_of(pairs: Pairs) -> list[PairFindings]:
    texts = pairs.texts
    return pairs.remember("findings", lambda: list(map(findings, texts[::2], texts[1::2])))


def _in_order(found: Iterable[TextDifference]) -> tuple[TextDifference, ...]:
    return tuple(sorted(found, key=lambda each: each.spans))


def _restated(a: str, b: str, first: Row, second: Row) -> tuple[str, str]:
    """Of two ways to write one quantity, both texts take the shorter."""

    def rewritten(text: str, row: Row) -> str:
        for mine in reversed(row):
            one, other = mine.quantity, mine.twin.quantity
            if one and other and one.restates(other):
                shorter = min(mine.written, mine.twin.written, key=lambda w: (len(w), w))
                text = text[: mine.start] + shorter + text[mine.end :]
        return text

    return rewritten(a, first), rewritten(b, second)


def _difference(a: str, b: str, kind: str, one: Row, two: Row) -> TextDifference:
    def marked(text: str, row: Row) -> tuple[tuple[tuple[int, int], ...], str]:
        spans: list[tuple[int, int]] = []
        for each in sorted(set(row), key=lambda mention: mention.at):
            touches = spans and text[spans[-1][1] : each.start] in (" ", "-")
            spans.append((spans.pop()[0] if touches else each.start, each.end))
        if spans and text[spans[-1][0] :].rstrip().partition(".")[1:] == (".", ""):
            spans[-1] = spans[-1][0], min(spans[-1][1], text.rindex("."))  # "in May." ends the text
        return tuple(spans), " … ".join(text[start:end] for start, end in spans)

    (spans_a, words_a), (spans_b, words_b) = marked(a, one), marked(b, two)
    return TextDifference(kind, (spans_a, spans_b), (words_a, words_b))


def _nearness(a: Row, b: Row, x: Mention, y: Mention) -> int:
    """How many of the two places before them and the two after hold partners."""
    places = ((x.at + step, y.at + step) for step in (-2, -1, 1, 2))
    return sum(0 <= i < len(a) and 0 <= j < len(b) and a[i].partner is b[j] for i, j in places)


def _pair_off(
    a: Row, b: Row, fits: Callable[[Mention, Mention], float], among: Callable[[Mention], object]
) -> list[tuple[Mention, Mention]]:
    """Of the mentions that have no partner yet: the best fit first, then the likest place."""
    left, right = ([m for m in row if not m.partner and among(m)] for row in (a, b))
    stretch = len(b) / max(len(a), 1)
    options = [
        (-fit, -_nearness(a, b, x, y), apart, x.at, y.at)
        for x in left
        for y in right
        if (apart := abs(x.at * stretch - y.at)) < _REACH and (fit := fits(x, y))
    ]
    paired = []
    for *_, i, j in sorted(options):
        if not (a[i].partner or b[j].partner):
            a[i].partner, b[j].partner = b[j], a[i]
            paired.append((a[i], b[j]))
    return paired


def _alike(x: Mention, y: Mention) -> int:
    if x.quantity or y.quantity:
        return SAME_WORD * bool(x.quantity and y.quantity and x.quantity.equals(y.quantity))
    if PRONOUNS.get(x.form, x.form) == PRONOUNS.get(y.form, y.form):
        return SAME_WORD + 1
    if x.is_name or y.is_name:
        return SAME_WORD * (
            all(m.is_name or m.may_be_name for m in (x, y)) and same_name(x.form, y.form)
        )
    return x.kin.likeness(y.kin) if x.is_content and y.is_content else 0


def _close(a: Row, b: Row) -> bool:
    return all(sum(m.is_content and not m.partner for m in row) <= _FEW for row in (a, b))


def _align(a: Row, b: Row) -> None:
    matcher = SequenceMatcher(None, [m.key for m in a], [m.key for m in b])
    for i, j, size in matcher.get_matching_blocks():
        for x, y in zip(a[i : i + size], b[j : j + size], strict=True):
            if size > 1:
                x.partner, y.partner = y, x

    def opposite(x: Mention, y: Mention) -> int:
        # Little words are opposites only in the very same place: "turn it on", "turn it off".
        if not x.kin.opposes(y.kin):
            return 0
        if x.is_content and y.is_content:
            return max(_nearness(a, b, x, y) + (x.pos == y.pos) - (not close), 0)
        plain = {x.form, y.form} & {"in", "on", "for", "over", "into", "up", "out"}
        return _nearness(a, b, x, y) >= 2 * bool(plain) and bool(
            x.is_content == y.is_content or _nearness(a, b, x, y)
        )

    _pair_off(a, b, lambda x, y: max(_alike(x, y) - NEAR_WORD, 0), lambda m: True)
    close = _close(a, b)
    for x, y in _pair_off(a, b, opposite, lambda m: m.is_word and not is_denial(m)):
        x.opposed = y.opposed = True
    _pair_off(a, b, _alike, lambda m: m.is_content)


def _turned_round(text_a: str, text_b: str, a: Row, b: Row, role: Roles) -> Iterator[Found]:
    """Negations, opposites and swaps. Two of them on one point undo each other."""
    opposed = [x for x in a if x.opposed]
    sides = [[*negations(text_a, a)], [*negations(text_b, b)]]
    if all(sides):  # "not all are" is "some are not"
        opposed = [x for x in opposed if "some" not in (x.form, x.twin.form)]
    _cancel_across(a, b, *sides)

    for x, y in swaps(a, b, role):
        one, two = sorted([x.twin, y.twin], key=lambda mention: mention.at)
        # "A bought from B" is "B sold to A", and "A is taller" is "B is not as tall".
        if converse := [m for m in opposed if m in clause_of(a, x.at)]:
            opposed.remove(converse[0])
        elif any(m.form == "as" for m in [*a[x.at : y.at], *b[one.at : two.at]]) and any(sides):
            (sides[0] or sides[1]).pop()
        else:
            yield "number" if x.quantity and y.quantity else "roles", [x, y], [one, two]

    for side, (row, left) in enumerate(zip((a, b), sides, strict=True)):
        while sure := [each for each in left if each.sure]:
            left.remove(negation := sure[0])
            near = [m.partner if side else m for m in negation.scope[:4] if m.opposed]
            twice = [each for each in left if each.sure and 0 < each.word.at - negation.word.at < 5]
            twice = [each for each in twice if each.word in clause_of(row, negation.word.at)]
            if undone := [m for m in near if m in opposed]:
                opposed.remove(undone[0])
            elif twice:
                left.remove(twice[0])
            elif negation.scope and (other := _affirmed(negation, b if row is a else a)):
                here = [negation.word, other.twin]
                yield ("negation", [other], here) if side else ("negation", here, [other])

    for x in opposed:
        y = x.twin
        if _crossed(a, x) and (not x.is_content or "than" in {m.form for m in a}):
            continue  # "A before B" is "B after A"
        if any(m.partner and not m.opposed for m in clause_of(a, x.at)) or len(a) + len(b) < 5:
            yield "negation" if x.kin.is_negation_of(y.kin) else "opposite", [x], [y]


def _crossed(row: Row, pivot: Mention) -> bool:
    """What stands on each side of it stands on the other side of its partner."""
    there = pivot.twin.at
    before, after = (
        [m.partner.at for m in part if m.partner and m.is_content]
        for part in (row[: pivot.at], row[pivot.at + 1 :])
    )
    return bool(before and after) and after[0] < there < before[-1]


def _affirmed(negation: Negation, other: Row) -> Mention | None:
    """The other text's word for what is negated.

    A word that has been replaced by one unknown to WordNet may be its opposite: "did not make it".
    """
    head, *rest = negation.scope
    if head.partner or any(m.is_content and not m.partner for m in other):
        return head.partner
    return next((m.partner for m in rest[:3] if m.partner), None)


def _cancel_across(a: Row, b: Row, mine: list[Negation], theirs: list[Negation]) -> None:
    def elsewhere(one: Negation, other: Negation, row: Row) -> bool:
        """What `one` negates stands in another clause than `other`."""
        head = one.scope[0].partner if one.scope else None
        return bool(head) and head not in clause_of(row, other.word.at)

    options = [
        (not (x.sure and y.sure), x.word.partner is not y.word, i, j)
        for i, x in enumerate(mine[:_REACH])
        for j, y in enumerate(theirs[:_REACH])
        if (x.sure or y.sure) and not (elsewhere(x, y, b) and elsewhere(y, x, a))
    ]
    for x, y in [(mine[i], theirs[j]) for *_, i, j in sorted(options)]:
        if x in mine and y in theirs:
            mine.remove(x)
            theirs.remove(y)


def _replaced(a: Row, b: Row, role: Roles) -> Iterator[Found]:
    """A number or a name that stands where the other text has another.

    The more else the texts differ in, the more alike the two places must be.
    """
    close = _close(a, b)

    def same_place(x: Mention, y: Mention) -> int:
        shared = any((slot, anchor and anchor.twin) in role[y] for slot, anchor in role[x])
        return _nearness(a, b, x, y) + shared

    def repeats(x: Mention, y: Mention) -> bool:
        """One of them only says again what the other text says elsewhere."""
        return not close and (any(_alike(x, m) for m in b) or any(_alike(m, y) for m in a))

    def numbers(x: Mention, y: Mention) -> int:
        comparable = bool(x.quantity and y.quantity and x.quantity.comparable(y.quantity))
        fit = max(same_place(x, y) + (close if comparable else -2), 0)
        return 0 if fit and fit < 3 and repeats(x, y) else fit

    def counts(x: Mention, y: Mention) -> bool:
        """“A man” against “six men”."""
        counted = a[min(x.at + 1, len(a) - 1)]
        if not (close and counted.partner and counted.partner.at == y.at + 1):
            return False
        return bool(x.quantity) != bool(y.quantity) and counted.form != counted.partner.form

    def names(x: Mention, y: Mention) -> int:
        if not (names_something(x) or names_something(y)):
            return 0
        fit = max(same_place(x, y) + (x.is_name and y.is_name) - 2 * (not close), 0)
        return 0 if fit and fit < 3 and repeats(x, y) else fit

    for x, y in _pair_off(a, b, numbers, lambda m: m.quantity):
        yield "number", [x], [y]
    for x, y in _pair_off(a, b, counts, lambda m: m.quantity or m.form in ("a", "an")):
        yield "number", [x], [y]
    for x, y in _pair_off(a, b, names, lambda m: m.is_name or m.may_be_name):
        yield "name", [x], [y]
