"""The graph methods' walk-throughs: one graph, in which rank flows round by round."""

from typing import cast

from stsim_core.app.walkthrough.family import Family, Scene, Step
from stsim_core.app.walkthrough.general_family import general_family
from stsim_core.app.walkthrough.shared_steps import choice_step, glosses_step, words_step
from stsim_core.app.walkthrough.telling_word import telling_word
from stsim_core.base.sense_blocks import SenseGraph
from stsim_core.senses.centrality import ROUNDS
from stsim_core.senses.method import SenseMethod
from stsim_core.senses.pagerank import STEPS
from stsim_core.views.choosing import switch
from stsim_core.views.markup import Html, action, join, tag
from stsim_core.views.questions import StepQuestion
from stsim_core.views.sense_graph import UNRANKED, graph_picture
from stsim_core.views.sense_picture import behind_a_click

_BY_LIKENESS = "Senses of nearby words are linked, the more thickly the more alike they are (J&C)."
# spelling -> lines 3 to 6 of the pseudocode, and what the graph and flow steps say
_FORMS = {
    "centrality:degree": (
        ("link alike senses", "rank ← 0 for each sense", "for each link", "rank += its weight"),
        _BY_LIKENESS,
        "In one round, each candidate collects the weights of all its links.",
    ),
    "centrality:pagerank": (
        (
            "link alike senses",
            "rank ← 1 for each sense",
            f"repeat {ROUNDS} times",
            "pass 85% of rank on",
        ),
        _BY_LIKENESS,
        "In each round, every sense shares out its rank along its links, by their weights. "
        "A score is the rank that arrives.",
    ),
    "pagerank": (
        (
            "take WordNet's links",
            "rank ← the other words",
            f"repeat {2 * STEPS} times",
            "pass 85% of rank on",
        ),
        "{WordNet} links senses by their relations and their glosses. Paths lead from the other "
        "words to the senses of “{word}”.",
        "The candidates start from how common they are. In each round, rank from the other words "
        "travels one link further.",
    ),
}
_STOPS = (*range(9), 15)  # the rounds that have a button, with the last


def _graph(scene: Scene) -> SenseGraph:
    return cast(SenseGraph, scene.focus.word.picture)


def _ask(scene: Scene) -> StepQuestion | None:
    return telling_word(scene, [n.number for n in _graph(scene).nodes if n.number is not None])


def _links(scene: Scene) -> Html:
    return graph_picture(scene.focus.word, UNRANKED)


def _flow(scene: Scene) -> Html:
    if scene.hiding:
        return _links(scene)
    word, last = scene.focus.word, len(_graph(scene).scores) - 1
    stops = [*(stop for stop in _STOPS if stop < last), last]
    now = scene.round if scene.round is not None and scene.round <= last else None
    # Play alternates between two links that mean the same, so that it can be pressed again.
    play = action("▶ Play", to={"round": last + 1 if scene.round is None else None}, data_id="play")
    buttons = (
        switch(str(stop), to={"round": stop}, on=stop == (last if now is None else now))
        for stop in stops
    )
    rounds = tag("div.chips.rounds", tag("b", "Round"), buttons, play)
    since = max((stop for stop in stops if stop < (now or 0)), default=0)
    drawn = graph_picture(word, now, since=since, told=not scene.guessing)
    return join(not scene.locked and rounds, drawn, not scene.guessing and behind_a_click(word))


def graph_family(method: SenseMethod) -> Family:
    (link, start, loop, move), about_graph, about_flow = _FORMS[method.spelling]
    sums = general_family(method).sheet
    return Family(
        title=method.full_title,
        code=(
            (0, "W ← the content words"),
            (0, "a node for each sense"),
            (0, link),
            (0, start),
            (0, loop),
            (1, move),
            (0, "sense(w) ← its top sense"),
        ),
        steps=(
            words_step(0),
            glosses_step(1),
            Step("graph", "Graph", "Graph of senses", about_graph, _links, (2,)),
            Step(
                "rounds",
                "Rounds",
                "Rank flows",
                about_flow,
                _flow,
                (3, 4, 5),
                _ask,
            ),
            choice_step(6),
        ),
        score_name="Probability" if method.probabilities else "Rank",
        score_step="rounds",
        sheet=lambda scene, solved: join(
            graph_picture(scene.focus.word, None if solved else UNRANKED), sums(scene, solved)
        ),
    )
