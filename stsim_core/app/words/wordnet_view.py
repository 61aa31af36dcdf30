"""One word in WordNet: its senses, and around the picked one its tree and its other links."""

from collections.abc import Sequence
from itertools import groupby

from stsim_core.app.words.words_state import WordsState
from stsim_core.engine.word_pairs import Senses
from stsim_core.lexicon import POS_NAMES, wordnet
from stsim_core.lexicon.relatives import (
    DOWNWARD,
    UPWARD,
    is_satellite,
    longest_route,
    opposites,
    related,
    times_tagged,
)
from stsim_core.views.choosing import switch
from stsim_core.views.glossary import glossary, term
from stsim_core.views.markup import Html, action, bar, join, tag
from stsim_core.views.picture import picture
from stsim_core.views.sense import sense_line, sense_tag

_ABOVE, _FEW = 3, 6  # shown before "more" is pressed
_TOP = "top"  # in `opened`, beside senses' names, and names with + whose whole list is shown
_LINKS = {
    "Parts": ("has part", "has member", "has substance"),
    "Part of": ("part of", "member of", "substance of"),
    "Entails": ("entails",),
    "Causes": ("causes",),
    "Related forms": ("derived form", "pertains to", "participle of", "attribute"),
    "See also": ("see also", "verb group"),
    "Used in": ("topic", "region", "usage"),
}
_HOW_TO_READ = (
    "Each sense is a kind of the one it hangs from.",
    "Each verb is a way of doing the one it hangs from.",
    "Adjectives have no hierarchy: similar ones hang from a main one.",
    "Adverbs have no hierarchy.",
)


def one_word(senses: Senses, picked: int, opened: Sequence[str]) -> Html:
    line = _line(picked)
    tree = _Tree(senses.word, line, opened)
    drawn = tag("div.around", tag("div.tree", tree.whole()), tree.links())
    caption = _HOW_TO_READ[wordnet().pos[picked]], " Press a word to go to it."
    right = picture(drawn, name=wordnet().names[picked], caption=caption)
    return join(tag("div.one-word", _sense_list(senses, picked), right), glossary())


def _sense_list(senses: Senses, picked: int) -> Html:
    wn = wordnet()
    counts = {sense: times_tagged(senses.word, sense) for sense in senses.ids}
    most = max(counts.values()) or 1

    def item(sense: int) -> Html:
        seen = tag("span.seen.num", bar(counts[sense] / most), " ", counts[sense])
        said = tag("span", sense_tag(senses.word, sense), " ", tag("code", wn.names[sense]))
        pick = switch(said, seen, to=_going_to(senses.word, sense), on=sense == picked)
        return tag("li", pick, cls="picked" if sense == picked else None)

    groups = [
        (tag("h3", POS_NAMES[pos].title()), tag("ul", map(item, group)))
        for pos, group in groupby(senses.ids, key=lambda sense: int(wn.pos[sense]))
    ]
    many = len(senses.ids) != 1
    head = f"{len(senses.ids)} ", term("sense", "sense" + "s" * many), " in ", term("WordNet")
    return tag(
        "div.sense-list",
        tag("p.small", tag("span", head), tag("span.soft", "uses in ", term("SemCor"))),
        tag("div.scroll", groups, data_keep=f"senses of {senses.word}"),
    )


def _going_to(word: str, sense: int) -> dict[str, object]:
    return {"view": "wordnet", "word1": word, "sense1": wordnet().names[sense]}


def _line(sense: int) -> list[int]:
    """From the top down to the sense."""
    return [*related(sense, "similar to"), sense] if is_satellite(sense) else longest_route(sense)


def _below(sense: int) -> list[int]:
    """The most used first."""
    wn = wordnet()
    kinds = [] if is_satellite(sense) else related(sense, *DOWNWARD, "similar to")
    return sorted(kinds, key=lambda kind: (wn.is_instance(kind), wn.ic["brown"][kind]))


class _Tree:
    def __init__(self, word: str, line: list[int], opened: Sequence[str]) -> None:
        self.word, self.line, self.picked, self.opened = word, line, line[-1], opened

    def whole(self) -> Html:
        folded = max(len(self.line) - 1 - _ABOVE, 0)
        is_open = _TOP in self.opened
        said = "▼ Hide the top" if is_open else f"▲ {folded} more above"
        more = bool(folded) and self._toggle(_TOP, said, cls="link small")
        return join(more, tag("ul", self._node(self.line[0 if is_open else folded], True)))

    def links(self) -> Html:
        groups = {
            "Opposites": opposites(self.picked),
            "Also a kind of": [s for s in related(self.picked, *UPWARD) if s not in self.line],
            **{title: related(self.picked, *how) for title, how in _LINKS.items()},
        }
        drawn = [
            tag("section", tag("h3", title), tag("div.chips", self._some(title, senses, True)))
            for title, senses in groups.items()
            if senses
        ]
        return tag("div.links", drawn)

    def _node(self, sense: int, on_line: bool) -> Html:
        name, below = wordnet().names[sense], _below(sense)
        onward = self.line[self.line.index(sense) + 1 :][:1] if on_line else []
        others = [kind for kind in below if kind not in onward]
        is_picked = on_line and not onward
        is_open = is_picked or name in self.opened
        said = "−" if is_open else f"+{len(others)}"
        about = f"{len(others)} {'others ' * bool(onward)}below {name}"
        opener = bool(others) and self._toggle(name, said, cls="opener", aria_label=about)
        head = self._card() if is_picked else (self._chip(sense), opener)
        children = [
            *(self._some(name, others, False) if is_open else ()),
            *(self._node(kind, True) for kind in onward),
        ]
        row = tag("div.row", tag("i.twig"), head)
        return tag("li", row, bool(children) and tag("ul", children), cls="on-line" * on_line)

    def _some(self, key: str, senses: list[int], flat: bool) -> list[Html]:
        """The first few, and a button for the rest."""
        key = f"{key}+"
        shown = senses if key in self.opened or len(senses) <= _FEW + 1 else senses[:_FEW]
        items = [self._chip(s, self.word) if flat else self._node(s, False) for s in shown]
        if len(senses) > _FEW + 1:
            said = "fewer" if key in self.opened else f"{len(senses) - _FEW} more"
            more = self._toggle(key, said, cls="link small")
            items.append(more if flat else tag("li", tag("div.row", tag("i.twig"), more)))
        return items

    def _card(self) -> Html:
        wn, sense = wordnet(), self.picked
        words = ", ".join(word.replace("_", " ") for word in wn.synonyms(sense))
        return tag(
            "div.card",
            tag("b", words),
            " ",
            tag("code", wn.names[sense]),
            tag("p", wn.gloss(sense)),
            tag("p.small.soft", (tag("i", f"“{example}” ") for example in wn.examples(sense))),
        )

    def _chip(self, sense: int, like: str = "") -> Html:
        """Under whichever of its words is most `like` that one: "fisher" for "fish"."""
        words = [word.replace("_", " ") for word in wordnet().synonyms(sense)]
        word = max(words, key=lambda word: bool(like) and word.lower().startswith(like[:3]))
        pos = wordnet().pos[sense]
        kind = pos != wordnet().pos[self.picked] and tag("small.soft", f" {POS_NAMES[pos]}")
        return action(
            word, kind, to=_going_to(word, sense), title=sense_line(word, sense), cls="chip"
        )

    def _toggle(self, key: str, said: str, **attributes: object) -> Html:
        is_open = key in self.opened
        opened = [k for k in self.opened if k != key] if is_open else [*self.opened, key]
        to = {"opened": opened[-WordsState.MOST_OPENED :]}
        expanded = str(is_open).lower()
        return action(said, to=to, data_id=f"open {key}", aria_expanded=expanded, **attributes)
