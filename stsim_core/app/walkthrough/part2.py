"""Part 2: the similarity of the two texts, over their senses."""

from collections.abc import Mapping

from stsim_core.app.debug.debug_state import DebugState
from stsim_core.app.overrides import DROP_OVERRIDES
from stsim_core.app.page_state import Changes
from stsim_core.app.walkthrough import printed_example
from stsim_core.app.walkthrough.guess import Guess
from stsim_core.app.walkthrough.pieces import ROLES, union_sets
from stsim_core.app.walkthrough.vector_steps import cosine_view, vectors_view
from stsim_core.app.walkthrough.walk import Walk, address
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.evaluation.systems import WITH_WSI, WITHOUT_WSI
from stsim_core.senses.result import Identification, WordResult
from stsim_core.views.choosing import labelled_menu, measure_row, switch
from stsim_core.views.markup import Html, action, bar, join, note, shorten, tag
from stsim_core.views.tables import scrolling, table, table_row
from stsim_core.views.vectors import vector_table

SIDES = ("Text 1", "Text 2")


def menus(walk: Walk, methods: Mapping[str, str]) -> Html:
    """The choices that hold for all of Part 2. `methods` are the sense methods on offer."""
    measures = {name: measure.title for name, measure in WORD_MEASURES.items()}
    printed = {"printed": not walk.prints}
    by_hand = {"by_hand": not walk.is_overridden, "printed": None}
    return tag(
        "div.menus",
        labelled_menu("Measure", "measure", measures, walk.measure),
        labelled_menu("Sense method", "senses", methods, walk.method),
        walk.has_printed_senses
        and switch("Use the paper's printed senses", to=printed, on=walk.prints, data_id="printed"),
        bool(walk.by_hand)
        and [
            switch("Use my overrides", to=by_hand, on=walk.is_overridden, data_id="by_hand"),
            action("Drop my overrides", to=DROP_OVERRIDES),
        ],
    )


def why(walk: Walk, side: int, text: Identification, word: WordResult) -> Changes:
    """A link to how the method in use chose this word's sense."""
    place = {"side": side + 1, "word": address(text, word)}
    kept = {"stop_list": "none"} if walk.keeps_stop_words else {}
    if walk.method == WITH_WSI:
        return {"step": "choice", **place, **kept}
    return {**DebugState.opening(method=walk.method, measure=walk.measure), **place, **kept}


def senses(walk: Walk, guess: Guess) -> Html:
    texts = walk.sentences.first, walk.sentences.second
    tables = (
        scrolling(sense_table(walk, side, text), SIDES[side], data_keep=f"senses {side}")
        for side, text in enumerate(texts)
    )
    return join(tag("div.halves", tables), _differences(walk))


def sense_table(walk: Walk, side: int, text: Identification, on_page: bool = True) -> Html:
    paper = printed_example.SENSES[side] if on_page and walk.has_printed_senses else {}

    def row(word: WordResult) -> Html:
        if not word.chosen:
            alone = tag("td.small.soft", "not in WordNet: it matches only itself")
            return table_row(word.form, alone)
        name = f"{word.form} {word.chosen.number}"
        opens = on_page and action(name, to=why(walk, side, text, word), cls="value")
        flags = [
            ("overridden", word.overridden and not walk.prints),
            ("fallback", not word.overridden and word.fallback and len(word.candidates) > 1),
            ("tie", not word.overridden and word.tie and not word.fallback),
        ]
        theirs = paper.get(word.form, "–")
        printed = theirs if theirs in (word.chosen.number, "–") else tag("b.bad.ink", f"≠ {theirs}")
        badges = [(tag("span.badge", flag), " ") for flag, is_set in flags if is_set]
        sense = tag(
            "td.small", badges, tag("code", word.sense), " ", shorten(word.chosen.gloss, 44)
        )
        return table_row(opens or name, sense, bool(paper) and tag("td.num", printed), cls="num")

    once = {text.words[i].item: text.words[i] for i in text.passage.content}
    heads = [tag("span.ink", SIDES[side], cls=ROLES[side]), "Sense", *["Paper"] * bool(paper)]
    return table(heads, map(row, once.values()), cls="rows")


def _differences(walk: Walk) -> Html | None:
    if not walk.has_printed_senses:
        return None
    in_use = walk.identified if walk.prints else (walk.sentences.first, walk.sentences.second)
    differ = " and ".join(
        f"“{word.form}” ({'yours' if word.overridden else 'ours'} {word.item.number}, "
        f"the paper's {paper[word.form]})"
        for text, paper in zip(in_use, printed_example.SENSES, strict=True)
        for word in text.tagged
        if paper.get(word.form, word.item.number) != word.item.number
    )
    if walk.prints:
        said = f"The paper's senses are in use here. Algorithm 1 differs on {differ}."
    else:
        said = f"We differ from the paper on {differ}. The switch above uses the paper's."
    return note(said if differ else "These are the senses that the paper prints.", kind="paper")


def union(walk: Walk, guess: Guess) -> Html:
    return union_sets(walk.sentences.vectors, SIDES, senses=True)


def _is_printed(walk: Walk) -> bool:
    return walk.has_printed_senses and walk.measure == printed_example.MEASURE


def vectors(walk: Walk, guess: Guess) -> Html:
    paper = printed_example.SENTENCE_VECTORS if _is_printed(walk) else None
    view = vectors_view(walk.sentences.vectors, SIDES, guess, True, paper)
    return join(view, None if walk.prints or not paper else _differences(walk))


def score(walk: Walk, guess: Guess) -> Html:
    trace = walk.sentences.vectors
    if guess.hiding:
        return join(vector_table(trace, SIDES), cosine_view(trace, guess))
    ours, without = walk.scores[walk.measure]
    figures = [
        not walk.is_baseline and _figure("wsi", walk.title, f"{ours:.3f}", walk.senses_used),
        _figure("plain", "Without WSI", f"{without:.3f}", "every word's first sense"),
        _is_printed(walk)
        and _figure("", "The paper prints", str(printed_example.SCORE), "with its senses"),
    ]
    working = tag("div", tag("div.figures", figures), cosine_view(trace, guess))
    return join(tag("div.halves.uneven", working, _every_measure(walk)), _differences(walk))


def _figure(role: str, title: str, value: str, below: str) -> Html:
    return tag("div.figure", title, tag("b.num", value), tag("small.soft", below), cls=role)


def _every_measure(walk: Walk) -> Html:
    def row(name: str) -> Html:
        with_wsi, without = walk.scores[name]
        working = {"measure": name, "senses": WITHOUT_WSI, "step": "sense-vectors"}
        working |= {"by_hand": "no"} if any(walk.overrides) else {}
        opens = action(f"{without:.3f}", to=working, cls="value")
        ours = not walk.is_baseline and tag("td.num", bar(with_wsi, "wsi"), f" {with_wsi:.3f}")
        return measure_row(
            name, walk.measure, ours, tag("td.num", bar(without, "plain"), " ", opens)
        )

    heads = ["Measure", *[walk.title] * (not walk.is_baseline), "Without WSI"]
    return tag("div", table(heads, map(row, WORD_MEASURES), cls="rows"))
