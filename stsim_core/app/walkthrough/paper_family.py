"""The paper's method, Algorithm 1, for one word."""

from collections.abc import Iterable, Iterator

from stsim_core.app.walkthrough import printed_example
from stsim_core.app.walkthrough.family import Family, Scene, Step
from stsim_core.app.walkthrough.pieces import item_chip, union_sets, word_set
from stsim_core.app.walkthrough.shared_steps import (
    candidates,
    choice_step,
    glosses_step,
    listed,
    switch_on,
    words_step,
)
from stsim_core.app.walkthrough.sheet_parts import BLANK
from stsim_core.app.walkthrough.vector_sheet import vector_tasks
from stsim_core.app.walkthrough.vector_steps import (
    ask_cosine,
    ask_entry,
    cosine_view,
    vectors_view,
)
from stsim_core.base.settings import Settings
from stsim_core.engine.union_set import Item
from stsim_core.senses.gloss_context import GlossEvidence, Token
from stsim_core.text.passage import Reason
from stsim_core.views.markup import Html, action, join, note, tag
from stsim_core.views.sense import marked_text, named_sense, sense_words
from stsim_core.views.tables import table, table_row
from stsim_core.views.vectors import vector_table

SIDES = ("gloss", "context")


def _marked_gloss(evidence: GlossEvidence) -> Html:
    """The gloss with its kept words strong and its dropped ones faint."""

    def mark(token: Token) -> Html:
        return tag("span.soft" if token.dropped else "b", token.text)

    return marked_text(evidence.gloss, evidence.gloss_words, mark)


def _glosses(scene: Scene) -> Html:
    focus = scene.focus
    chips = (item_chip(item, "first") for item in focus.working.vectors.left)
    return join(
        candidates(scene, lambda c: _marked_gloss(focus.evidence[c.number])),
        tag(
            "div.result",
            word_set("Its bold words, in base forms:", chips),
            _dropped(focus.working.gloss_words, scene.walk.settings),
        ),
    )


def _dropped(tokens: Iterable[Token], settings: Settings) -> Html:
    by_reason: dict[str, dict[str, Token]] = {}
    for token in tokens:
        if token.dropped:
            by_reason.setdefault(token.dropped, {})[token.form] = token

    def word(token: Token) -> Html:
        if not token.base or token.dropped not in (Reason.STOP_WORD, Reason.SWITCHED_OFF):
            return join(token.text)
        change = switch_on(token.form, settings)
        return action(token.text, to=change, cls="link", aria_label=f"Switch on {token.text}")

    groups = [
        tag(
            "span",
            [(", " * (n > 0), word(t)) for n, t in enumerate(words.values())],
            f" ({reason}). ",
        )
        for reason, words in by_reason.items()
    ]
    said = "Left out (click an underlined word to switch it on): "
    return tag("p.small.soft", said, groups) if groups else join()


def _context(scene: Scene) -> Html:
    focus = scene.focus
    tokens, items = focus.working.context_words, focus.working.vectors.right

    def row(item: Item) -> Html:
        forms = dict.fromkeys(t.form for t in tokens if t.base == item.word and not t.dropped)
        cells = ", ".join(forms), item_chip(item, "second"), named_sense(item.word, item.id)
        return tag("tr", (tag("td", cell) for cell in cells))

    heads = ["As written", "Base form", "Stands for its first sense"]
    return join(
        listed(heads, map(row, items), "Context", f"context {focus.word.start}")
        if items
        else note("No other word is left, so there is no context and every candidate scores 0."),
        _dropped(tokens, scene.walk.settings),
    )


def _vectors(scene: Scene) -> Html:
    focus, trace = scene.focus, scene.focus.working.vectors
    is_printed = focus.is_printed and focus.number == printed_example.CANDIDATE
    return vectors_view(scene, trace, SIDES, False, is_printed)


def _cosine(scene: Scene) -> Html:
    focus, trace = scene.focus, scene.focus.working.vectors
    entries = vector_table(trace, SIDES, senses=False, products=not scene.hiding)
    paper = focus.is_printed and not scene.hiding and printed_example.COSINES[focus.number]
    return join(
        tag("div.scroll", entries, tabindex=0, role="region", aria_label="V1 and V2"),
        cosine_view(scene, trace, paper and f"The paper prints {paper}."),
    )


def _clues(evidence: GlossEvidence) -> Iterator[tuple[str, float]]:
    """A gloss word's part goes to the context word that it is most like."""
    for part, cell in zip(evidence.contributions, evidence.vectors.v2, strict=True):
        yield (cell.source or cell.item).word, part.value


def _sheet(scene: Scene, solved: bool) -> Html:
    focus, settings = scene.focus, scene.walk.settings
    trace, word = focus.working.vectors, focus.word
    rows = (
        table_row(
            named_sense(word.form, c.sense),
            tag("td", _marked_gloss(evidence)),
            tag("td.num", f"{c.score:.3f}" if solved or c is not focus.candidate else BLANK),
        )
        for c, evidence in zip(word.candidates, focus.evidence, strict=True)
    )
    name = sense_words(word.form, focus.candidate.sense)
    return join(
        tag("p", f"Compare the gloss of “{name}” with the context."),
        word_set("Gloss", (item_chip(item, "first") for item in trace.left)),
        word_set("Context", (item_chip(item, "second") for item in trace.right)),
        vector_tasks(trace, SIDES, settings.wsi_measure, settings, solved),
        tag("h3", "c. Choose the sense with the highest cosine. A tie goes to the earliest."),
        table(["Candidate", "Gloss (kept words in bold)", "Cosine"], rows, cls="rows"),
    )


ALGORITHM_1 = Family(
    title="Algorithm 1",
    source="After Abdalgader, whose paper this app follows.",
    # Numbered as in the paper, less its three "end" lines.
    code=(
        (0, "W ← the content words"),
        (0, "for each word w in W"),
        (1, "R ← W without w"),
        (1, "best ← 0"),
        (1, "sense(w) ← its first"),
        (1, "for each gloss g of w"),
        (2, "s ← similarity(g, R)"),
        (2, "if s > best"),
        (3, "best ← s"),
        (3, "sense(w) ← g's sense"),
    ),
    steps=(
        words_step(0, 1),
        glosses_step(3, 4, 5, draw=_glosses),
        Step(
            "context",
            "Context",
            "Context vector",
            "The other content words are the context R of “{word}”; "
            "each is cut to its base form and stands for its first sense.",
            _context,
            (2,),
        ),
        Step(
            "union",
            "Union",
            "Union set",
            "To compare this gloss with the context, put the words of both into one set, U.",
            lambda scene: union_sets(scene.focus.working.vectors, ("Gloss", "Context"), False),
            (6,),
            of_candidate=True,
        ),
        Step(
            "vectors",
            "Vectors",
            "V1 and V2",
            "Each side scores every word of U: 1 if it has that word, "
            "or else the similarity ({measure}) of its closest word.",
            _vectors,
            (6,),
            lambda scene: ask_entry(scene.focus.working.vectors, SIDES, False),
            of_candidate=True,
        ),
        Step(
            "cosine",
            "Cosine",
            "Cosine",
            "The {cosine} says how alike the two vectors are, from 0 to 1: this candidate's score.",
            _cosine,
            (6,),
            lambda scene: ask_cosine(scene.focus.working.vectors),
            of_candidate=True,
        ),
        choice_step(7, 8, 9),
    ),
    score_name="Cosine",
    score_step="cosine",
    sheet=_sheet,
    clues=_clues,
    program="algorithm1.py",
)
