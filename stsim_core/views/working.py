"""The working behind one score: a view for each kind of trace."""

from collections.abc import Iterable, Sequence
from functools import singledispatch
from typing import Any

from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.evaluation.comparison import MeasureRow, Scored
from stsim_core.measures import li
from stsim_core.measures.alignment import AlignmentTrace
from stsim_core.measures.blend import BlendTrace
from stsim_core.measures.measure import Measure, Trace
from stsim_core.measures.mihalcea import BestMatchTrace
from stsim_core.measures.overlap import OverlapTrace
from stsim_core.measures.random_score import RandomTrace
from stsim_core.measures.random_walk import WalkTrace
from stsim_core.measures.sentence_embedding import EmbeddingTrace
from stsim_core.measures.sts import StsTrace
from stsim_core.measures.union_set_cosine import UnionSetTrace
from stsim_core.measures.vector_space import SvsmTrace, VectorTrace
from stsim_core.views.markup import Html, action, bar, join, shorten, tag
from stsim_core.views.tables import scrolling
from stsim_core.views.vectors import cosine_formula, number, vector_table
from stsim_core.views.word_grid import heatmap

_BEST = "Boxed cells are some word's best match."
_FIRST, _SECOND = tag("span.first.ink", "Text 1"), tag("span.second.ink", "Text 2")


def working(row: MeasureRow, shown: Scored, trace: Trace) -> Html:
    measure = row.measure
    switch = [
        action(
            each.system.senses_title,
            to={"working": None if each is row.scores[0] else "without"},
            aria_pressed=str(each is shown).lower(),
        )
        for each in row.scores
    ]
    side = "at or above" if shown.score >= measure.threshold else "below"
    return tag(
        "div.working",
        tag("p", measure.summary),
        tag(
            "p.small.soft", f"{measure.formula}. Range: {measure.range}. Source: {measure.source}."
        ),
        len(switch) > 1 and tag("div.chips.small", switch),
        steps(trace, measure),
        tag(
            "p.small.soft",
            f"The score is {side} this measure's threshold of {measure.threshold:g}. ",
            trace.corpus and f"Corpus: {trace.corpus}.",
        ),
    )


def _formula(text: str, score: float) -> Html:
    return tag("p.formula", text.replace("-", "−"), " = ", tag("b.num", f"{score:.3f}"))


def _table(
    name: str, heads: Sequence[Any], rows: Iterable[Sequence[Any]], caption: str = ""
) -> Html:
    body = [
        tag("tr", tag("th", head, scope="row"), (tag("td", c) for c in rest))
        for head, *rest in rows
    ]
    top = tag("thead", tag("tr", (tag("th", head, scope="col") for head in heads)))
    table = scrolling(tag("table.rows.small", top, tag("tbody", body)), name)
    return tag("div.listing", table, caption and tag("p.small.soft", caption)) if body else join()


def _beside(*parts: Html) -> Html:
    return tag("div.beside", parts)


def _amount(value: float, of: float, role: str, digits: int = 2) -> Html:
    return tag("span.num", bar(value / of if of else 0, role), f" {value:.{digits}f}")


def _signed(value: float) -> str:
    return f"{value:+.2f}".replace("-", "−")


@singledispatch
def steps(trace: Trace, measure: Measure) -> Html:
    """A measure with no view of its own still shows its score."""
    return _formula("score", trace.score)


@steps.register
def _union_set(trace: UnionSetTrace, measure: Measure) -> Html:
    to = {"step": "score", "measure": measure.name, "senses": trace.first.method}
    return join(
        tag("div.listing", scrolling(vector_table(trace.vectors), "The two vectors")),
        tag(
            "p.small.soft",
            "U holds the words of both texts, each with its sense number. A text's vector has 1 "
            "for its own words, and for the others the best match that it can offer. ",
            action("Walk through it step by step", to=to, page="walkthrough", cls="link"),
        ),
        cosine_formula(trace.vectors),
    )


def _cosine(trace: VectorTrace) -> Html:
    if not all(trace.norms):
        return tag("p.formula", "One text has no term with any weight, so the score is 0.")
    lengths = " × ".join(f"{norm:,.2f}" for norm in trace.norms)
    return _formula(f"V1·V2 / (|V1| × |V2|) = {trace.dot:,.2f} / ({lengths})", trace.score)


def _terms(trace: VectorTrace, caption: str) -> Html:
    most = max((max(term.first, term.second) for term in trace.terms), default=0)
    rows = [
        (
            t.term,
            f"{t.df:,}",
            f"{t.idf:.2f}",
            *map(_amount, (t.first, t.second), [most] * 2, ("first", "second")),
        )
        for t in sorted(trace.terms, key=lambda term: -term.first * term.second)
    ]
    idf = " Idf (inverse document frequency) is higher the fewer corpus sentences hold the term."
    return _table("Terms", ("Term", "Sentences", "Idf", _FIRST, _SECOND), rows, caption + idf)


@steps.register
def _tfidf(trace: VectorTrace, measure: Measure) -> Html:
    return join(_terms(trace, "The two vectors, shared terms first."), _cosine(trace))


@steps.register
def _svsm(trace: SvsmTrace, measure: Measure) -> Html:
    rows = [
        (
            shorten(s.text, 130),
            ", ".join(s.terms),
            f"{s.first:.1f}",
            f"{s.second:.1f}",
            f"{s.share:.3f}",
        )
        for s in trace.links
    ]
    heads = ("Corpus sentence", "Terms in it", "V1", "V2", "Adds")
    count = (
        f"{trace.link_count:,} of the corpus's {trace.dimensions:,} sentences hold a term of each "
        "text, and so link the two."
    )
    return join(
        _beside(
            _terms(trace, "A term's vector has a 1 for each corpus sentence that holds it."),
            _table("Linking sentences", heads, rows, f"{count} These add most to the cosine.")
            or tag("p", count),
        ),
        _cosine(trace),
    )


@steps.register
def _overlap(trace: OverlapTrace, measure: Measure) -> Html:
    shared = set(trace.shared)

    def group(title: str, role: str, terms: Sequence[str]) -> Html:
        chips = [tag("span.chip", term, cls=role) for term in terms]
        return tag("div.chips", tag("b", f"{title} ({len(terms)})"), chips)

    return join(
        group("In both", "good", trace.shared),
        group("Only in Text 1", "first", [term for term in trace.first if term not in shared]),
        group("Only in Text 2", "second", [term for term in trace.second if term not in shared]),
        tag("p.small.soft", "Terms are what is left after the stop list, by default cut to stems."),
        _formula("{} / {}".format(*trace.fraction), trace.score)
        if trace.fraction[1]
        else tag("p.formula", "Neither text has any terms, so the score is 0."),
    )


@steps.register
def _best_match(trace: BestMatchTrace, measure: Measure) -> Html:
    caption = f"{_BEST} Beside each word is its idf: rare words weigh more."
    word_measure = measure.variant if measure.variant in WORD_MEASURES else None
    if word_measure:
        caption += " Values are scaled to run from 0 to 1. Pick one to see where it comes from."
    return join(
        heatmap(trace.grid, caption, word_measure),
        _formula(
            "½ ({:.3f} for Text 1's words + {:.3f} for Text 2's)".format(*trace.means), trace.score
        ),
    )


@steps.register
def _li(trace: li.LiTrace, measure: Measure) -> Html:
    caption = f"{_BEST} Beside each word is its weight: rare words weigh more."
    rows = [(w.word, *map(number, w.semantic), *w.order) for w in trace.joint]
    vectors = "s is the best match times both words' weights; r is where that match stands, or 0."
    mix = f"{li.DELTA} × {trace.semantic:.3f} for meaning"
    mix += f" + {1 - li.DELTA:.2f} × {trace.order:.3f} for order"
    return join(
        _beside(
            heatmap(trace.grid, caption),
            _table("Vectors", ("Word", "s1", "s2", "r1", "r2"), rows, vectors),
        ),
        _formula(mix, trace.score),
    )


@steps.register
def _sts(trace: StsTrace, measure: Measure) -> Html:
    m, n = trace.grid.values.shape
    rows = [
        (f"{x.first} – {x.second}", *map(number, (x.spelling, x.company, x.value)))
        for x in trace.matches
    ]
    company = (
        "Company: how far the two words have the same neighbours in the corpus (second-order PMI)."
    )
    total = sum(match.value for match in trace.matches)
    return join(
        _beside(
            heatmap(
                trace.grid, "Boxed cells are the pairs chosen. Each word is used once at most."
            ),
            _table("Matches", ("Match", "Spelling", "Company", "Mean"), rows, company),
        ),
        m * n > 0
        and _formula(f"({trace.exact} + {total:.3f}) × ({m} + {n}) / (2 × {m} × {n})", trace.score),
    )


@steps.register
def _walk(trace: WalkTrace, measure: Measure) -> Html:
    most = max((max(place.first, place.second) for place in trace.places), default=0)
    rows = [
        (
            join(tag("code", place.sense), " ", shorten(place.gloss, 70)),
            _amount(100 * place.first, 100 * most, "first", 3),
            _amount(100 * place.second, 100 * most, "second", 3),
            f"{place.share:.3f}",
        )
        for place in trace.places
    ]
    caption = (
        "The percentage of its time that each walk spends at a sense. The walks reach "
        "{:,} and {:,} senses; of the {:,} that both reach, these add most to the score."
    ).format(*trace.reached)
    table = _table("Senses", ("Sense", _FIRST, _SECOND, "Adds"), rows, caption)
    return join(
        table or tag("p", "The two walks never meet."), _formula("Sum over all senses", trace.score)
    )


@steps.register
def _embedding(trace: EmbeddingTrace, measure: Measure) -> Html:
    def strip(title: Html, role: str, vector: Sequence[float]) -> Html:
        bars = (tag("i", style=f"--value:{max(-1, min(6 * value, 1)):.2f}") for value in vector)
        drawing = tag("div.strip", bars, cls=role, role="img", aria_label="384 numbers, as bars")
        return join(tag("b.small", title), drawing)

    caption = (
        "The encoder's view of each two words in their contexts. It is only a hint: the score "
        "compares the whole texts' vectors above, whose single numbers have no names."
    )
    return join(
        strip(_FIRST, "first", trace.vectors[0]),
        strip(_SECOND, "second", trace.vectors[1]),
        heatmap(trace.grid, caption),
        _formula(f"max(0, {trace.cosine:.3f})", trace.score),
    )


@steps.register
def _alignment(trace: AlignmentTrace, measure: Measure) -> Html:
    rows = [
        (
            tag("span.ink", m.word, cls=role),
            m.match,
            f"{m.cosine:.2f}",
            "; ".join([*m.relations, *m.kinds]),
            f"{m.counted:.2f}",
            f"{m.weight:.2f}",
        )
        for role, matches in zip(("first", "second"), trace.matches, strict=False)
        for m in matches
    ]
    heads = ("Word", "Best match", "Cosine", "Adjusted for", "Counts as", "Weight")
    share, (first, second) = trace.sentence_share, trace.coverage
    mix = (
        f"{share:.2f} × {trace.sentence_cosine:.3f} for the whole texts + {1 - share:.2f} × "
        f"½ ({first:.3f} for Text 1's words + {second:.3f} for Text 2's)"
    )
    caption = f"{_BEST} Beside each word is its weight."
    return join(
        _beside(heatmap(trace.grid, caption), _table("Matches", heads, rows)),
        bool(rows) and _formula(mix, trace.score),
    )


@steps.register
def _blend(trace: BlendTrace, measure: Measure) -> Html:
    if not trace.parts:
        return tag("p.formula", "One text has no words, so the score is 0.")
    parts = sorted(trace.parts, key=lambda part: -abs(part.contribution))
    rows = [
        (
            join(part.title, tag("span.soft", f" · {part.note}")),
            f"{part.value:.2f}".replace("-", "−"),
            f"{part.typical:.2f}",
            _signed(part.weight),
            tag(
                "span.num",
                bar(
                    abs(part.contribution / parts[0].contribution),
                    "good" if part.contribution > 0 else "bad",
                ),
                f" {_signed(part.contribution)}",
            ),
        )
        for part in parts
    ]
    caption = (
        "Each adds weight × (value − typical) to z, the log odds of a paraphrase. The features "
        "overlap, so one weight can offset another."
    )
    words = [tag("span.chip", f"{word} {_signed(cost)}") for word, cost in trace.words]
    z = f"z = {trace.start:.2f} for a typical pair {_signed(trace.log_odds - trace.start)}"
    return join(
        _table("Features", ("Feature", "Value", "Typical", "Weight", "Adds"), rows, caption),
        bool(words) and tag("div.chips.small", tag("b", "Which words differ:"), words),
        _formula(f"{z} = {trace.log_odds:.2f}, and 1 / (1 + e^−z)", trace.score),
    )


@steps.register
def _random(trace: RandomTrace, measure: Measure) -> Html:
    return _formula(f"The draw for these two texts with seed {trace.seed}", trace.score)
