"""Who does what to whom, read off the order of words, and two things that have traded places."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from stsim_core.lexicon.lemmas import ADJECTIVE, ADVERB, NOUN, VERB
from stsim_core.measures.differences.mentions import PRONOUNS, Mention, word_set
from stsim_core.measures.differences.word_kin import SAME_WORD

Row = Sequence[Mention]
Role = tuple[str, Mention | None]  # "subject", "object", "of" or a preposition; and of what
Roles = defaultdict[Mention, set[Role]]
Swap = tuple[Mention, Mention]  # in the first text, in its order

_MOST_MOVED, _LONGEST_PHRASE = 60, 12
_BE = word_set("am is are was were be been being isn't aren't wasn't weren't")
_PASSIVE = _BE | word_set("get gets got")
_HAVE = word_set("has have had")
_ARTICLES = word_set("a an the")
_AND = word_set("and or nor but while whereas")
_WHO = word_set("who whom which that")
_PREPOSITIONS = word_set(
    """about above across after against around as at before behind below beside between beyond by
    during for from in into near of off on onto over than through to toward towards under with"""
)
_BECAUSE = word_set("because if unless before after until although")
# With one of these between them, two things may trade places and mean the same.
_MUTUAL = word_set(
    """marry wed meet resemble border equal match date divorce adjoin neighbor neighbour overlap
    near next beside alongside opposite adjacent similar same identical equivalent parallel
    different differ related engaged friend sibling cousin colleague twin classmate rival versus
    vs plus"""
)
_MUTUAL_WITH = word_set(
    """agree disagree talk speak chat work play fight argue compete clash collide merge tie draw
    dance share shake swap trade negotiate cooperate collaborate partner team live connect link
    associate compare mix combine quarrel coincide correlate"""
)


def _is_thing(mention: Mention) -> bool:
    return mention.pos == NOUN or mention.form in PRONOUNS


def _parts(last: Mention, then: Mention) -> bool:
    """Two things side by side, as in "lent Sam $50", and not one phrase, as in "Sam's old car"."""
    if not _is_thing(last) or last.owns or last.quantity:
        return False
    return bool(then.quantity) or (then.is_name if last.is_name else then.pos == ADJECTIVE)


def _phrases(row: Row) -> Iterator[list[Mention]]:
    """Each noun with the words that lead up to it, and every other word alone."""
    phrase: list[Mention] = []
    for mention in row:
        leads = mention.pos in (NOUN, ADJECTIVE) and not mention.after_pause
        last = phrase[-1] if phrase else None
        if last and not (leads and last.pos in (NOUN, ADJECTIVE) and not _parts(last, mention)):
            yield phrase
            phrase = []
        phrase.append(mention)
    if phrase:
        yield phrase


def _is_verb(head: Mention, ahead: Row) -> bool:
    """A form of "be" or "have" is the verb unless it helps another."""
    if head.form not in _BE | _HAVE:
        return head.pos == VERB
    helped = next((each for each in ahead if each.form not in _BE and each.form != "not"), None)
    return not (helped and helped.pos == VERB)


def _is_inverted(verb: Mention) -> bool:
    return verb.form in ("said", "says") and verb.after_pause


class _RoleReader:
    """Reads a text's phrases from left to right, and gives each its roles."""

    def __init__(self, row: Row) -> None:
        self.row = row
        self.roles: Roles = defaultdict(set)
        self.verb: Mention | None = None
        self.passive = False
        self.group: list[Mention] = []  # the last thing, and those joined to it by "and"
        self.subjects: list[Mention] = []  # of the next verb
        self.fronted: list[Mention] = []  # "the fish that" the cat ate
        self.slot = self.link = ""  # the preposition before a thing; the "because" before a verb
        self.little: set[str] = set()  # the function words since the last thing or verb

    def thing(self, first: Mention, head: Mention, ahead: Row) -> None:
        comma = first.gap.strip() == "," and self.row[first.at - 1] in self.group
        listed = bool(self.group) and not self.slot and (comma or bool(self.little & _AND))
        acts = bool(ahead) and (ahead[0].pos == VERB or ahead[0].form in _BE | _HAVE)
        new_clause = acts and (listed or self.link or self.fronted or first.after_pause)
        if self.slot == "of" and self.group:
            self.roles[head].add(("of", self.group[-1]))
        elif listed and self.roles[self.group[-1]] and not acts:
            self.roles[head] |= self.roles[self.group[-1]]
            self.group = [*self.group, head]
        elif listed and self.group == self.subjects and not self.roles[self.group[-1]]:
            self.subjects = self.group = [*self.group, head]
        elif self.slot:
            by = self.slot == "by" and self.passive
            self.roles[head].add(("subject" if by else self.slot.replace("into", "to"), self.verb))
            self.group = [head]
        elif self.verb and not new_clause:
            self.roles[head].add(("object", self.verb))
            self.group = [head]
            self.subjects = self.group if acts else self.subjects
        else:
            self.subjects = self.group = [head]
        self.slot, self.little = "", set()

    def act(self, head: Mention, ahead: Row) -> None:
        by = bool(ahead) and ahead[0].form == "by"
        self.passive = head.pos == VERB and not head.form.endswith(("ing", "s"))
        self.passive &= by or bool(self.little & _PASSIVE)
        inverted = _is_inverted(head)
        relative = self.fronted and self.fronted == self.group
        for each in [] if inverted else self.fronted if relative else self.subjects:
            self.roles[each].add(("object" if self.passive else "subject", head))
        for each in [] if relative else self.fronted:
            self.roles[each].add(("object", head))
        self.roles[head].add((f"{self.link} clause", None))
        self.verb, self.slot, self.link = head, "subject" * inverted, ""
        self.fronted, self.little = [], set()

    def other(self, head: Mention, ahead: Row) -> None:
        self.little.add(head.form)
        if head.form in _WHO and self.row[head.at - 1] in self.group:
            self.fronted = self.group
        if head.form in _BECAUSE and any(m.pos == VERB or m.form in _BE for m in ahead[:3]):
            self.link = head.form
        elif head.form in _PREPOSITIONS:
            self.slot = head.form


def roles(row: Row) -> Roles:
    """A passive's subject counts as its object, and what follows its "by" as its subject."""
    parser, phrases = _RoleReader(row), list(_phrases(row))
    for n, phrase in enumerate(phrases):
        *leading, head = phrase
        ahead = [each[-1] for each in phrases[n + 1 : n + 5] if each[-1].pos != ADVERB]
        for each in leading:
            parser.roles[each].add(("of", head))
        if _is_thing(head):
            parser.thing(phrase[0], head, ahead)
        elif _is_verb(head, ahead):
            parser.act(head, ahead)
        else:
            parser.other(head, ahead)
    return parser.roles


def _same(role: Role, other: Role, x: Mention, y: Mention) -> bool:
    """The same role in the other text, once x and y have traded places."""
    anchor = y if role[1] is x else x if role[1] is y else role[1]
    if role[0] != other[0] or not anchor or not other[1]:
        return role[0] == other[0] and anchor is other[1]
    return anchor.partner is other[1] or anchor.form == other[1].form


def _mutual(between: Row) -> bool:
    said = {lemma for each in between for lemma in each.kin.lemmas}
    if len(between) > 4 or any(each.form in _AND or each.owns for each in between):
        return False
    return bool(
        said & _MUTUAL or ("with" in said and said & _MUTUAL_WITH) or {"close", "to"} <= said
    )


def _either_way(between: Row) -> bool:
    """Also as in "Paris is the capital", and "It rained, said Ann"."""
    verbs = [each for each in between if each.pos == VERB or each.form in _BE]
    if any(each.owns or each.form in _PREPOSITIONS - {"as"} for each in between) or not verbs:
        return _mutual(between)
    return all(m.form in _BE for m in verbs) or _is_inverted(verbs[-1]) or _mutual(between)


def _between(row: Row, x: Mention, y: Mention) -> Row:
    first, last = sorted([x.at, y.at])
    return [each for each in row[first + 1 : last + row[last].owns] if each.form not in _ARTICLES]


def mirrored(a: Row, b: Row) -> bool:
    """The texts are the same but for the order of two things that "met", or the like."""
    exchanged = _exchanged(a, b)
    return bool(exchanged and _mutual(exchanged[1]))


def _may_trade(row: Row, x: Mention, y: Mention) -> bool:
    """The parts of a date come in any order, and "it" may stand for the other one."""
    if not (x.quantity or y.quantity):
        return x.key != y.key and "it" not in (x.form, y.form)
    near = (m.quantity for m in row[max(x.at - 1, 0) : y.at + 2] if m.quantity)
    return bool(x.quantity and y.quantity) and not any("month" in q.measures for q in near)


def swaps(a: Row, b: Row, role: Roles) -> Iterator[Swap]:
    """Each two mentions of `a` whose partners in `b` have each other's role."""
    if exchanged := _exchanged(a, b):
        (x, y), between = exchanged
        listed = all(_is_thing(m) or not m.is_content for m in a[x.at : y.at + 1])
        listed = listed and any(m.form in _AND or m.after_pause for m in a[x.at + 1 : y.at + 1])
        if not (listed and role[x] == role[y]) and not _either_way([*between, *[y] * y.owns]):
            yield x, y
        return

    def takes(x: Mention, y: Mention, wanted: set[Role]) -> bool:
        """In `b`, y has one of these roles of x's."""
        return any(_same(r, s, x, y) for r in wanted for s in role[y.twin])

    def steps_down(doer: Mention, other: Mention) -> bool:
        """Whatever role it then takes: "A beat B" and "B lost to A", "gave B it" and "to A"."""
        return any(
            (verb.opposed or verb.kin.likeness(verb.twin.kin) == SAME_WORD)
            and takes(doer, other, {(slot, verb)})
            and any(anchor is verb for _, anchor in lost[other])
            and any(anchor is verb.twin for _, anchor in role[doer.twin])
            for slot, verb in lost[doer]
            if verb and slot == "subject"
        )

    paired = [x for x in a if x.partner and not x.opposed]
    lost = {x: {r for r in role[x] if not takes(x, x, {r})} for x in paired}
    used: set[Mention] = set()
    for x, y in combinations([x for x in lost if lost[x]][:_MOST_MOVED], 2):
        if used & {x, y} or lost[x] & lost[y] or not _may_trade(a, x, y):
            continue
        traded = takes(x, y, lost[x]) and takes(y, x, lost[y])
        traded = traded or steps_down(x, y) or steps_down(y, x)
        if traded and not any(map(_either_way, [_between(a, x, y), _between(b, x.twin, y.twin)])):
            used |= {x, y}
            yield x, y


def _spelling(mention: Mention) -> str:
    if mention.quantity:
        return f"{mention.quantity.bare or mention.quantity.readings[0][1]:g}"
    return PRONOUNS.get(mention.form, mention.form)


def _head(phrase: Row) -> Mention:
    return next((m for m, then in pairwise(phrase) if then.form in _PREPOSITIONS), phrase[-1])


def _exchanged(a: Row, b: Row) -> tuple[Swap, Row] | None:
    """If `a` has "X M Y" where `b` has "Y M X", and no other change: X's and Y's heads, and M.

    This needs no parts of speech, which the tagger often misses in a short text.
    """
    a, b = ([each for each in row if each.form not in _ARTICLES] for row in (a, b))
    one, two = list(map(_spelling, a)), list(map(_spelling, b))
    if one == two or sorted(one) != sorted(two):
        return None
    changed = [at for at in range(len(one)) if one[at] != two[at]]
    start, end = changed[0], changed[-1] + 1
    before, after = one[:start], one[end:]
    one, two, size = one[start:end], two[start:end], end - start
    if any(one[k:] + one[:k] == two for k in range(size)):
        return None  # a phrase has moved, and taken its role along
    for i in range(1, min(size, _LONGEST_PHRASE)):
        for j in range(max(i + 1, size - _LONGEST_PHRASE), size):
            if one[j:] + one[i:j] + one[:i] == two:
                x, y = a[start : start + i], a[start + j : end]
                # "A sang well and B sang well" may be turned round at "and".
                reordered = any(
                    one[i:k] == after[: k - i] and one[k + 1 : j] == before[start - (j - k - 1) :]
                    for k in range(i, j)
                    if one[k] in _AND
                )
                moved = {x[0].form, y[0].form} & _PREPOSITIONS and len(x + y) > 2
                between = a[start + i : start + j]
                return None if reordered or moved else ((_head(x), _head(y)), between)
    return None
