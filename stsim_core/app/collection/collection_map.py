"""The map of a collection, and beside it the clusters, one of them, or a text's neighbours."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from stsim_core.app.collection.collection_state import CollectionState
from stsim_core.app.collection.text_lists import alike, score_link, scored_list, text_list
from stsim_core.base.cache import cached_property
from stsim_core.base.ragged import Ints
from stsim_core.collections.collection_study import CollectionStudy
from stsim_core.collections.moves import Moves, moves
from stsim_core.collections.telling_words import cluster_name
from stsim_core.corpora.table import counted
from stsim_core.views.glossary import term
from stsim_core.views.markup import Html, action, join, note, shorten, tag
from stsim_core.views.pager import pager
from stsim_core.views.point_map import Point, point_map, swatch
from stsim_core.views.sense import named_sense

_NEIGHBOURS, _AT_A_TIME, _GROUPS_AT_A_TIME = 8, 20, 100


@dataclass(frozen=True, eq=False)
class CollectionMap:
    """A *group* is a cluster or a label, whichever the map is coloured by."""

    study: CollectionStudy
    now: CollectionState
    before: CollectionStudy | None = None  # what the last switch was from

    def html(self) -> Html:
        if self.picked is not None:
            side = self._text(self.picked)
        else:
            side = self._groups() if self.listed is None else self._members(self.listed)
        place = f"side {self.picked} {self.now.group} {self.now.listed}"
        panel = tag(
            "div.scroll", side, tabindex=0, role="region", aria_label="Texts", data_keep=place
        )
        return tag("div.mapped", tag("div", self._map()), tag("div", self._summary(), panel))

    @cached_property
    def moved(self) -> Moves | None:
        return moves(self.before, self.study, self.now.clusters) if self.before else None

    @cached_property
    def by_label(self) -> bool:
        return self.now.colour == "label" and bool(self.study.collection.labels)

    @cached_property
    def group(self) -> Ints:
        """By row."""
        if self.by_label:
            return self.study.collection.groups[1]
        return self.study.clusters(self.now.clusters).by_row

    @cached_property
    def names(self) -> list[str]:
        return self.study.collection.groups[0] if self.by_label else self._named(self.study)

    def _named(self, study: CollectionStudy) -> list[str]:
        return list(map(cluster_name, study.names(self.now.clusters)))

    def _mark(self, group: int) -> int | None:
        """A cluster keeps the colour and shape of the one that it follows on from."""
        if group < 0:
            return None
        return int(self.moved.successor[group]) if self.moved and not self.by_label else group

    def _row(self, row: int | None) -> int | None:
        return row if row is not None and row < len(self.group) else None

    @cached_property
    def picked(self) -> int | None:
        return self._row(self.now.picked)

    @cached_property
    def marked(self) -> Ints:
        return np.flatnonzero([*map(bool, self.study.marks())])

    @cached_property
    def opened(self) -> int | None:
        return int(self.now.group) if self.now.group in map(str, range(len(self.names))) else None

    @cached_property
    def listed(self) -> Ints | None:
        """The rows of the list that is open."""
        if self.opened is not None:
            return np.flatnonzero(self.group == self.opened)
        moved = self.moved.rows if self.moved else None
        return {"marked": self.marked, "moved": moved}.get(self.now.group)

    @cached_property
    def near(self) -> list[tuple[int, float]]:
        if self.picked is None:
            return []
        texts = self.study.collection
        found = self.study.neighbours().rows(texts, texts.place[self.picked])
        return alike(self.study, (each for each in found if each[0] != self.picked), _NEIGHBOURS)

    def _map(self) -> Html:
        texts, (places, some) = self.study.collection, self.study.places()
        places = (self.moved.places if self.moved else places)[texts.place]
        near, drawn = [row for row, _ in self.near], ~np.isnan(places[:, 0])
        chosen = [row for row in (self.picked, *near) if row is not None and drawn[row]]
        stands_for = texts.first_row[some[~np.isin(some, texts.place[chosen])]]
        rows = np.union1d(stands_for, chosen).astype(int)
        lit = np.isin(rows, rows if self.listed is None else [*self.listed, *chosen])
        ringed = np.isin(rows, self.moved.rows if self.moved else [])
        points = [
            Point(
                places[row, 0],
                places[row, 1],
                text=shorten(texts.texts[row], 80),
                group=self._mark(int(self.group[row])) if bright else None,
                to={"picked": row},
                size=1 if bright else 0.5,
                ringed=ring and bright,
                picked=row == self.picked,
                key=f"text {row}" * (len(rows) < 400),  # more would not glide smoothly
            )
            for row, bright, ring in zip(rows.tolist(), lit.tolist(), ringed.tolist(), strict=True)
        ]
        for group in range(len(self.names)) if self.opened is None else [self.opened]:
            if len(own := places[rows[self.group[rows] == group]]):
                x, y = own[np.abs(own - np.median(own, axis=0)).sum(axis=1).argmin()]
                name = shorten(self.names[group].partition(", ")[0].replace("_", " "), 24)
                points.append(Point(x, y, text=name, label=name, size=0.01))
        at = np.searchsorted(rows, chosen).tolist()
        total = int(self.study.usable.sum())
        caption = [
            "Near texts are alike; long distances mean little in this ",
            term("projection"),
            ". ",
            len(some) < total and f"It shows {len(some):,} of the {total:,} different texts. ",
            ringed.any() and "Ringed texts changed cluster.",
        ]
        lines = [(at[0], other) for other in at[1:]]
        label = f"Map of the texts under {self.study.system.title}"
        return point_map(points, name="collection", label=label, lines=lines, caption=caption)

    def _summary(self) -> Html:
        def opener(title: str, group: str) -> Html:
            is_open = self.picked is None and self.now.group == group
            to = {"group": group or None, "picked": None}
            return action(title, to=to, aria_pressed=str(is_open).lower())

        groups = counted(len(self.names), "label" if self.by_label else "cluster")
        return tag(
            "div.chips.small",
            opener(groups + " found" * (not self.by_label and not self.now.clusters), ""),
            self.moved and opener(f"{len(self.moved.rows):,} moved", "moved"),
            len(self.marked) > 0
            and opener(f"{len(self.marked):,} empty, repeated or not English", "marked"),
        )

    def _groups(self) -> Html:
        if not self.names:
            return note("This measure can score none of the texts: they are empty or not English.")
        sizes = np.bincount(self.group[self.group >= 0], minlength=len(self.names))
        shown, buttons = pager(len(sizes), self.now.listed, "listed", _GROUPS_AT_A_TIME, "groups")

        def item(group: int) -> Html:
            name = tag("b", self.names[group]), " ", tag("span.soft.num", f"{sizes[group]:,}")
            typical = not self.by_label and tag("small.soft", shorten(self._typical(group), 110))
            button = action(name, typical, to={"group": group}, cls="text")
            return tag("li", swatch(self._mark(group)), button)

        listing = tag("ul.texts", map(item, range(len(sizes))[shown]))
        return join(listing, len(sizes) > _GROUPS_AT_A_TIME and buttons)

    def _typical(self, cluster: int) -> str:
        return self.study.collection.texts[self.study.clusters(self.now.clusters).typical[cluster]]

    def _members(self, rows: Ints) -> Html:
        shown, buttons = pager(len(rows), self.now.listed, "listed", _AT_A_TIME, "texts")
        after: Any = self._other_side
        if self.opened is not None:
            about = not self.by_label and self._about(self.opened)
            head = [tag("h2", self.names[self.opened]), about]
        elif self.now.group == "moved" and self.before:
            said = f"Texts in another cluster than under {self.before.system.title}."
            head, after = [tag("p.small", said)], self._move
        else:
            head = [tag("p.small", "These rows stay in every download.")]
        listing = text_list(self.study, rows[shown].tolist(), self._swatch, after)
        return join(head, listing, len(rows) > _AT_A_TIME and buttons)

    def _about(self, cluster: int) -> Html:
        items = [item for item in self.study.names(self.now.clusters)[cluster] if item.sense]
        senses = (tag("div", named_sense(item.word, item.id)) for item in items)
        return tag(
            "div.small", senses, tag("p", "Most typical: ", tag("i", self._typical(cluster)))
        )

    def _swatch(self, row: int) -> Html:
        return swatch(self._mark(int(self.group[row])))

    def _other_side(self, row: int) -> Any:
        """A text's label, where the colours are its cluster's."""
        labels = self.study.collection.labels
        return bool(labels) and not self.by_label and [" ", tag("small.soft.label", labels[row])]

    @cached_property
    def _both_names(self) -> list[tuple[list[str], Ints]]:
        both = filter(None, (self.before, self.study))
        return [(self._named(each), each.clusters(self.now.clusters).by_row) for each in both]

    def _move(self, row: int) -> Html:
        old, new = (names[cluster[row]] for names, cluster in self._both_names)
        return tag("small.soft", f"from “{old}” to “{new}”")

    def _text(self, row: int) -> Html:
        study, group, pinned = self.study, int(self.group[row]), self._row(self.now.pinned)
        text, mark = study.collection.texts[row], study.marks()[row]
        facts = tag(
            "div.chips.small",
            tag("span.soft", f"Row {row + 1:,}"),
            mark and tag("span.badge", mark),
            group >= 0
            and action(
                self._swatch(row),
                f" {self.names[group]}",
                to={"group": group, "picked": None},
                cls="value",
            ),
            self._other_side(row),
        )
        moved = self.moved and row in self.moved.rows and tag("p", "Moved ", self._move(row))
        why = study.unscorable(text) or "No other text has anything in common with it."
        listing = scored_list(study, text, self.near, self._swatch)
        nearest = [tag("h2.small", "Nearest texts. A score opens in Compare."), listing]
        return join(
            tag("p.quoted", text),
            facts,
            moved,
            self._with_pinned(row, pinned),
            nearest if self.near else tag("p.soft", why),
        )

    def _with_pinned(self, row: int, pinned: int | None) -> Html:
        if pinned is None:
            return tag("p.small", action("Compare with another text", to={"pinned": row}))
        release = action("Stop comparing", to={"pinned": None}, cls="link")
        if pinned == row:
            return note("Now pick another text, on the map or in a list. ", release)
        first, (score,) = self.study.collection.texts[pinned], self.study.scores(((pinned, row),))
        scored = "No score" if np.isnan(score) else score_link(self.study, first, row, score)
        return note(scored, " with ", tag("i", shorten(first, 110)), " ", release)
