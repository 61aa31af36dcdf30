"""The walk-through of SVSM: a corpus, term vectors, sentence vectors, and their cosine."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from stsim_core.app.walkthrough.family import Family, Scene, Step
from stsim_core.app.walkthrough.flow import column, meter
from stsim_core.app.walkthrough.guess import pick
from stsim_core.app.walkthrough.pieces import ROLES, word_set
from stsim_core.app.walkthrough.ribbons import Ribbon, fitting_scale, ribbons
from stsim_core.app.walkthrough.sheet_parts import BLANK as LINE
from stsim_core.app.walkthrough.small_corpus import MOST_SENTENCES, SmallCorpus, small_corpus
from stsim_core.app.walkthrough.vector_steps import UNKNOWN_COSINE, cosine_question
from stsim_core.app.walkthrough.walk_state import FLOW
from stsim_core.base.blocks import adding_up
from stsim_core.base.tokens import TOKEN
from stsim_core.measures.terms import Analyser
from stsim_core.measures.vector_space import SVSM, Term
from stsim_core.views.markup import Html, action, bar, join, note, shorten, tag
from stsim_core.views.questions import StepQuestion
from stsim_core.views.tables import scrolling, table, table_row
from stsim_core.views.vectors import BLANK, cosine_of, number, sums_of

_IN_FLOW, _IN_GRID = 8, 60  # terms on show


def corpus_of(scene: Scene) -> SmallCorpus:
    return small_corpus(scene.walk.texts, scene.walk.corpus, scene.walk.settings)


def _sides(corpus: SmallCorpus, texts: Iterable[str]) -> list[set[str]]:
    return [set(Analyser(corpus.rules).terms(text)) for text in texts]


def _roles(scene: Scene) -> dict[str, str]:
    """Each term's colour: its text's, or a third for a term of both."""
    first, second = _sides(corpus_of(scene), scene.walk.texts)
    roles = dict.fromkeys(first, "first") | dict.fromkeys(second, "second")
    return roles | dict.fromkeys(first & second, "good")


def _marked(scene: Scene) -> list[Html]:
    """The corpus's sentences, with the texts' terms lit up."""
    corpus, roles = corpus_of(scene), _roles(scene)
    term = Analyser(corpus.rules)

    def lit(number: int, sentence: str) -> Html:
        parts, done = [], 0
        for token in TOKEN.finditer(sentence):
            if role := roles.get(term[token[0]]):
                parts += [sentence[done : token.start()], tag("b.lit", token[0], cls=role)]
                done = token.end()
        return join(tag("small.soft", f"S{number} "), parts, sentence[done:])

    return [lit(*each) for each in enumerate(corpus.sentences, 1)]


def _remarks(scene: Scene) -> Html:
    corpus = corpus_of(scene)
    said = not scene.hiding and corpus.trace.note
    return join(
        corpus.refusal and note(corpus.refusal, kind="warning"), said and note(f"Note: {said}.")
    )


def _flow(scene: Scene) -> Html:
    corpus, hiding = corpus_of(scene), scene.hiding
    terms, size = corpus.trace.terms, len(corpus.sentences)
    lone = [term for term in terms if not term.df and term.first and term.second]
    lines, shares = _marked(scene), corpus.shares
    if lone:
        lines.append(tag("i.soft", "In both texts, though in no sentence"))
        shares.append(corpus.trace.score - sum(shares))
    rows = len(lines)

    def holds(i: int, j: int) -> bool:
        return bool(corpus.holds[i, j]) if i < size else terms[j] in lone

    sides = [
        [j for j, term in enumerate(terms) if term.term in own]
        for own in _sides(corpus, scene.walk.texts)
    ]
    shown = [
        sorted(sorted(own, key=lambda j: not terms[j].df and terms[j] not in lone)[:_IN_FLOW])
        for own in sides
    ]
    held = [
        [(k, i, terms[j].idf) for k, j in enumerate(own) for i in range(rows) if holds(i, j)]
        for own in shown
    ]
    left = [Ribbon(k, i, idf, "first") for k, i, idf in held[0]], (len(shown[0]), rows)
    right = [Ribbon(i, k, idf, "second") for k, i, idf in held[1]], (rows, len(shown[1]))
    scale = min(fitting_scale(*left), fitting_scale(*right))

    def chips(side: int) -> Html:
        own, cls = shown[side], f"chip {ROLES[side]}"
        more = f", {len(own)} of {len(sides[side])}" * (len(own) < len(sides[side]))
        boxes = (action(terms[j].term, to={"step": "terms"}, cls=cls) for j in own)
        return column("clues", f"Text {side + 1}{more}", "terms", boxes)

    def sentence(i: int, text: Html, share: float) -> Html:
        if hiding:
            choice = pick(scene, text, str(i + 1)) if i < size else text
            return tag("div.rival", tag("div.one-line", choice))
        adds = action("+", number(share), to={"step": "vectors"}, cls="value num")
        words = tag("div.one-line", action(text, to={"step": "corpus"}, cls="value"))
        return tag("div.rival", words, share > 0 and adds, cls="good" if share else None)

    boxes = map(sentence, range(rows), lines, adding_up(shares, 3))
    score = meter("Cosine", None if hiding else corpus.trace.score, "good", {"step": "cosine"})
    return join(
        _remarks(scene),
        tag(
            "div.flow.by-corpus",
            chips(0),
            ribbons(*left, scale),
            column("rivals", "The corpus, and what each sentence adds", "corpus", boxes),
            ribbons(*right, scale),
            chips(1),
            column("winner", "Similarity", "cosine", tag("div.node", score)),
        ),
    )


def _ask_link(scene: Scene) -> StepQuestion | None:
    corpus = corpus_of(scene)
    shares = [round(share, 9) for share in corpus.shares]
    if not max(shares) or shares.count(max(shares)) > 1 or len(shares) < 2:
        return None
    return StepQuestion(
        "Which sentence of the corpus adds most to the similarity?",
        "choice",
        str(shares.index(max(shares)) + 1),
        tuple((str(n), f"S{n}, {shorten(s)}") for n, s in enumerate(corpus.sentences, 1)),
        why="It holds the most weight from both texts at once.",
    )


def _term_sets(scene: Scene) -> Html:
    corpus, roles = corpus_of(scene), _roles(scene)
    terms = [term.term for term in corpus.trace.terms]
    return join(
        word_set(f"Text {n}", (tag("span.chip", t, cls=roles[t]) for t in terms if t in own))
        for n, own in enumerate(_sides(corpus, scene.walk.texts), 1)
    )


def _corpus(scene: Scene) -> Html:
    typed, corpus = scene.walk.corpus, corpus_of(scene)
    box = tag(
        "textarea",
        typed or "\n".join(corpus.sentences),
        name="corpus",
        rows=6,
        tabindex=0,
        aria_label="The corpus, a sentence to a line",
        data_id=f"corpus {len(typed)}",
    )
    reset = typed and action("Start again", to={"corpus": None}, cls="link")
    said = tag("small.soft", f"Up to {MOST_SENTENCES} lines.", not typed and " Try adding one.")
    use = tag("button.primary", "Use this corpus", type="submit", data_id="use corpus")
    form = not scene.locked and tag("form.corpus", box, tag("div.ask", use, reset, said))
    lines = scrolling((tag("p", line) for line in _marked(scene)), "The corpus")
    return join(
        _remarks(scene), tag("div.term-sets", _term_sets(scene)), tag("div.halves", form, lines)
    )


def _grid(
    scene: Scene,
    cell: Callable[[Term], Any],
    *,
    absent: Any = "·",
    sums: Callable[[int, int], Any] | None = None,
    foot: Iterable[tuple[str, Callable[[Term], Any]]] = (),
) -> Html:
    """A row for each sentence and a column for each term. `sums` gives V1's or V2's entry."""
    corpus, roles = corpus_of(scene), _roles(scene)
    terms = [(j, term) for j, term in enumerate(corpus.trace.terms) if term.df][:_IN_GRID]
    ends = [(v, ROLES[v]) for v in (0, 1) if sums]

    def row(i: int, sentence: Html) -> Html:
        cells = (
            tag("td.held", cell(term), cls=roles[term.term])
            if corpus.holds[i, j] and cell(term) is not absent
            else tag("td.soft", absent)
            for j, term in terms
        )
        return table_row(
            sentence, cells, (tag("td.sum", sums and sums(v, i), cls=r) for v, r in ends)
        )

    heads = [tag("th.ink", term.term, scope="col", cls=roles[term.term]) for _, term in terms]
    heads += [tag("th.ink", f"V{v + 1}", scope="col", cls=role) for v, role in ends]
    rows = [row(*each) for each in enumerate(_marked(scene))]
    rows += [
        table_row(tag("b", name), (tag("td", of(t)) for _, t in terms), [tag("td")] * len(ends))
        for name, of in foot
    ]
    cut = sum(bool(term.df) for term in corpus.trace.terms) - len(terms)
    return join(
        scrolling(table(["Sentence", *heads], rows, cls="rows term-grid"), "Terms by sentence"),
        bool(cut) and tag("p.small.soft", f"{cut} more terms count too, but are not shown."),
    )


def _unheld(corpus: SmallCorpus, values: bool = True) -> Html | None:
    lone = [term for term in corpus.trace.terms if not term.df]
    if not lone:
        return None
    weight = f"ln({len(corpus.sentences)} / 1)" + f" = {lone[0].idf:.3f}" * values
    names = shorten(", ".join(term.term for term in lone), 160)
    said = f"No sentence holds {names}. Each counts as a sentence of its own, with idf {weight}."
    return tag("p.small.soft", said)


def _terms(scene: Scene) -> Html:
    corpus = corpus_of(scene)
    foot = [
        ("df: the sentences that hold it", lambda term: term.df),
        (
            f"idf = ln({len(corpus.sentences)} / df)",
            lambda term: BLANK if scene.hiding else number(term.idf),
        ),
    ]
    grid = _grid(scene, lambda term: 1, absent=0, foot=foot)
    return join(_remarks(scene), grid, _unheld(corpus, not scene.hiding))


def _ask_idf(scene: Scene) -> StepQuestion | None:
    corpus = corpus_of(scene)
    term = max(corpus.trace.terms[:_IN_GRID], key=lambda term: term.df, default=None)
    if not term or not term.df:
        return None
    why = f"That is ln({len(corpus.sentences)} / {term.df}): the commoner, the lighter."
    return StepQuestion(f"What is the idf of “{term.term}”?", "number", term.idf, why=why)


def _vectors(scene: Scene) -> Html:
    corpus = corpus_of(scene)
    vectors = corpus.vectors
    grid = _grid(
        scene,
        lambda term: number(term.idf),
        sums=lambda v, i: BLANK if scene.hiding else number(vectors[v][i]),
    )
    return join(_remarks(scene), grid, _unheld(corpus))


def _ask_entry(scene: Scene) -> StepQuestion | None:
    """About an entry that is a true sum, since any other stands in the table."""
    corpus = corpus_of(scene)
    for v, vector in enumerate(corpus.vectors):
        for i in range(len(corpus.sentences)):
            held = (t for t, has in zip(corpus.trace.terms, corpus.holds[i], strict=True) if has)
            parts = [round(weight, 3) for t in held if (weight := (t.first, t.second)[v])]
            if len(parts) > 1:
                prompt = f"What does S{i + 1} get in V{v + 1}, the vector of Text {v + 1}?"
                why = f"Add the idf of each term of Text {v + 1} that S{i + 1} holds."
                return StepQuestion(prompt, "number", vector[i], by_hand=sum(parts), why=why)
    return None


def _working(corpus: SmallCorpus) -> Html:
    trace = corpus.trace
    if not all(trace.norms):
        return tag("p.formula", "One text has no term with any weight, so the score is 0.")
    return join(cosine_of(trace.dot, trace.norms, trace.score), sums_of(*corpus.vectors))


def _cosine(scene: Scene) -> Html:
    corpus = corpus_of(scene)
    names = [f"S{n}" for n in range(1, len(corpus.sentences) + 1)]
    names += [term.term for term in corpus.trace.terms if not term.df]
    longest = max((value for vector in corpus.vectors for value in vector), default=0) or 1
    rows = (
        table_row(
            tag("span.ink", f"V{v + 1}", cls=ROLES[v]),
            (tag("td", number(value), bar(value / longest, ROLES[v])) for value in vector),
        )
        for v, vector in enumerate(corpus.vectors)
    )
    entries = scrolling(table(["Vector", *names], rows, cls="rows dimensions"), "V1 and V2")
    return join(_remarks(scene), entries, UNKNOWN_COSINE if scene.hiding else _working(corpus))


def _sheet(scene: Scene, solved: bool) -> Html:
    corpus, gap = corpus_of(scene), "\xa0"
    vectors, size = corpus.vectors, len(corpus.sentences)
    foot = [
        ("df", lambda term: term.df if solved else gap),
        ("idf", lambda term: number(term.idf) if solved else gap),
    ]
    sums: Any = ("V1·V2 = ", LINE, " |V1| = ", LINE, " |V2| = ", LINE)
    return join(
        tag("p.small.soft", f"SVSM ({SVSM.source}). Round to three decimals."),
        tag("h2", "How alike are the two texts, going by this corpus?"),
        corpus.refusal and note(corpus.refusal),
        _term_sets(scene),
        tag("h3", "a. Term vectors: write 1 where a sentence holds the term."),
        tag("h3", f"b. Count the 1s of each term (df), and work out idf = ln({size} / df)."),
        tag(
            "h3", "c. Sentence vectors: in each row, add the idf of Text 1's terms, then Text 2's."
        ),
        _grid(
            scene,
            lambda term: 1 if solved else gap,
            absent=0 if solved else gap,
            sums=lambda v, i: number(vectors[v][i]) if solved else gap,
            foot=foot,
        ),
        _unheld(corpus, solved),
        tag("h3", "d. Work out the cosine."),
        _working(corpus)
        if solved
        else tag("p.answer", sums, tag("br"), "cosine = V1·V2 / (|V1| × |V2|) = ", LINE),
    )


_step = partial(Step, of_word=False)

BY_CORPUS = Family(
    title="SVSM",
    source=f"Short text based Vector Space Model: {SVSM.source}.",
    code=(
        (0, "C ← the corpus's sentences"),
        (0, "for each term t"),
        (1, "t[i] ← 1 if C[i] holds t"),
        (1, "idf(t) ← ln(|C| / df(t))"),
        (0, "for each text"),
        (1, "V ← Σ idf(t) × t"),
        (0, "score ← cosine(V1, V2)"),
    ),
    steps=(
        _step(
            FLOW,
            "Overview",
            "What links the two texts?",
            "Any sentence of a corpus that holds a term of each. A rarer term has a wider ribbon.",
            _flow,
            (),
            _ask_link,
            shows_choices=True,
        ),
        _step(
            "corpus",
            "Corpus",
            "The corpus",
            "A text's terms are its stems, less the {stop words}. They light up in the corpus.",
            _corpus,
            (0,),
        ),
        _step(
            "terms",
            "Term vectors",
            "Term vectors",
            "A term's vector, its column, has a 1 for each sentence that holds it. "
            "Its weight, idf, is higher the fewer do.",
            _terms,
            (1, 2, 3),
            _ask_idf,
        ),
        _step(
            "vectors",
            "Sentence vectors",
            "Sentence vectors",
            "A text's vector adds up the vectors of its own terms, each times its idf.",
            _vectors,
            (4, 5),
            _ask_entry,
        ),
        _step(
            "cosine",
            "Cosine",
            "Cosine",
            "The {cosine} of V1 and V2 is the similarity of the two texts, from 0 to 1.",
            _cosine,
            (6,),
            lambda scene: cosine_question(*corpus_of(scene).vectors, corpus_of(scene).trace.score),
        ),
    ),
    score_name="Cosine",
    score_step="cosine",
    sheet=_sheet,
    whole=True,
)
