"""Part 2: the similarity of the two texts, over their senses."""

from collections.abc import Set

from stsim_core.app.overrides import DROP_OVERRIDES
from stsim_core.app.page_state import Changes
from stsim_core.app.walkthrough import printed_example
from stsim_core.app.walkthrough.family import Scene, Step
from stsim_core.app.walkthrough.pieces import ROLES, union_sets
from stsim_core.app.walkthrough.vector_steps import ask_cosine, ask_entry, cosine_view, vectors_view
from stsim_core.app.walkthrough.walk import Walk, address
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.evaluation.systems import WITHOUT_WSI
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.result import Identification, WordResult
from stsim_core.views.choosing import labelled_menu, measure_row, switch
from stsim_core.views.markup import Html, action, bar, join, note, tag
from stsim_core.views.sense import sense_link, sense_tag
from stsim_core.views.tables import scrolling, table, table_row
from stsim_core.views.titles import menu_titles
from stsim_core.views.vectors import vector_table

SIDES = ("Text 1", "Text 2")


def menus(walk: Walk) -> Html:
    """The choices that hold for all of Part 2."""
    measures = {name: measure.title for name, measure in WORD_MEASURES.items()}
    printed = {"printed": not walk.prints}
    by_hand = {"by_hand": not walk.is_overridden, "printed": None}
    return tag(
        "div.menus",
        labelled_menu("Measure", "measure", measures, walk.measure),
        labelled_menu("Sense method", "senses", menu_titles(METHODS), walk.senses),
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
    place = {"method": walk.senses, "side": side + 1, "word": address(text, word)}
    return {"step": "choice", **place, **({"stop_list": "none"} if walk.keeps_stop_words else {})}


def _senses(scene: Scene) -> Html:
    walk = scene.walk
    tables = (
        scrolling(sense_table(walk, side, text), SIDES[side], data_keep=f"senses {side}")
        for side, text in enumerate((walk.sentences.first, walk.sentences.second))
    )
    return join(tag("div.halves", tables), _differences(walk))


def sense_table(
    walk: Walk, side: int, text: Identification, secret: Set[str] | None = None
) -> Html:
    """On paper, give `secret`: a word that can have one of those senses is printed without any."""
    paper = printed_example.SENSES[side] if secret is None and walk.has_printed_senses else {}

    def row(word: WordResult) -> Html:
        if not word.chosen:
            alone = tag("td.small.soft", "not in WordNet: it matches only itself")
            return table_row(word.form, alone)
        if secret and any(c.sense in secret for c in word.candidates):
            return table_row(word.form, tag("td.small.soft", "left out, for Part 1"))
        flags = [
            ("overridden", word.overridden and not walk.prints),
            ("fallback", not word.overridden and word.fallback and len(word.candidates) > 1),
            ("tie", not word.overridden and word.tie and not word.fallback),
        ]
        badges = [(" ", tag("span.badge", flag)) for flag, is_set in flags if is_set]
        sense = word.chosen.id
        theirs = paper.get(word.form, word.chosen.number)
        printed = f"{word.form} {theirs}" if word.form in paper else "–"
        differs = theirs != word.chosen.number and tag("b.bad.ink", f"≠ {printed}")
        return table_row(
            action(word.form, to=why(walk, side, text, word), cls="value"),
            tag("td.small", sense_tag(word.form, sense), " ", sense_link(word.form, sense), badges),
            bool(paper) and tag("td.num.small", differs or printed),
            cls="num",
        )

    once = {text.words[i].item: text.words[i] for i in text.passage.content}
    title = tag("span.ink", SIDES[side], cls=ROLES[side])
    heads = [title, "Sense", *["Paper"] * bool(paper)]
    return table(heads, map(row, once.values()), cls="rows")


def _differences(walk: Walk) -> Html | None:
    if not walk.has_printed_senses:
        return None
    in_use = walk.identified if walk.prints else (walk.sentences.first, walk.sentences.second)
    differ = " and ".join(
        f"“{word.form}” (it has {word.candidates[paper[word.form]].sense})"
        for text, paper in zip(in_use, printed_example.SENSES, strict=True)
        for word in text.tagged
        if paper.get(word.form, word.item.number) != word.item.number
    )
    if walk.prints:
        said = f"The paper's senses are in use here. Algorithm 1 differs on {differ}."
    else:
        said = f"We differ from the paper on {differ}. The switch above uses the paper's."
    return note(said if differ else "These are the senses that the paper prints.", kind="paper")


def _is_printed(walk: Walk) -> bool:
    return walk.has_printed_senses and walk.measure == printed_example.MEASURE


def _vectors(scene: Scene) -> Html:
    walk = scene.walk
    view = vectors_view(scene, walk.sentences.vectors, SIDES, True, _is_printed(walk))
    return join(view, _is_printed(walk) and not walk.prints and _differences(walk))


def _score(scene: Scene) -> Html:
    walk, trace = scene.walk, scene.walk.sentences.vectors
    if scene.hiding:
        return join(scrolling(vector_table(trace, SIDES), "V1 and V2"), cosine_view(scene, trace))
    ours, without = walk.scores[walk.measure]
    figures = [
        not walk.is_baseline and _figure("wsi", walk.title, f"{ours:.3f}", walk.senses_used),
        _figure("plain", "Without WSI", f"{without:.3f}", "every word's first sense"),
        _is_printed(walk)
        and _figure("", "The paper prints", str(printed_example.SCORE), "with its senses"),
    ]
    working = tag("div", tag("div.figures", figures), cosine_view(scene, trace))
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


STEPS = (
    Step(
        "senses",
        "Senses",
        "Both texts, with senses",
        "Choosing a sense for every content word, or {WSI}, turns each text into a set of senses.",
        _senses,
        of_word=False,
    ),
    Step(
        "sense-union",
        "Union",
        "Union set of senses",
        "U now holds words with their senses, so one word in two senses counts as two members.",
        lambda scene: union_sets(scene.walk.sentences.vectors, SIDES, senses=True),
        of_word=False,
    ),
    Step(
        "sense-vectors",
        "Vectors",
        "V1 and V2",
        "Each text scores every member of U: 1 if it has it, "
        "or else the similarity ({measure}) of its closest sense.",
        _vectors,
        ask=lambda scene: ask_entry(scene.walk.sentences.vectors, SIDES, True),
        of_word=False,
    ),
    Step(
        "score",
        "Score",
        "Similarity score",
        "The {cosine} of V1 and V2 is the similarity of the two texts, from 0 to 1.",
        _score,
        ask=lambda scene: ask_cosine(scene.walk.sentences.vectors),
        of_word=False,
    ),
)
