"""A word measure against people's ratings: the correlations, the scatter, the worst misses."""

from typing import Any

from stsim_core.base.settings import Settings
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.evaluation.graded import disagreements
from stsim_core.evaluation.result_table import ResultCell, ResultTable
from stsim_core.evaluation.word_ratings import RATING_SETS, Rated, RatingSet, rated
from stsim_core.views import palette
from stsim_core.views.chains import value_text
from stsim_core.views.choosing import measure_row
from stsim_core.views.markup import Html, action, join, tag
from stsim_core.views.tables import downloads, scrolling, table

_MISSES = 5


def against_people(name: str, measure: str, settings: Settings) -> tuple[Rated, Html]:
    """The scored pairs, and the table of correlations, whose intervals take a while."""
    pairs = rated(name, settings)
    return pairs, _correlations(pairs, RATING_SETS[name], measure)


def opening(rated: Rated, measure: str, pair: int) -> dict[str, object]:
    """The change of link that shows one pair's words, with their closest senses."""
    (a, b), (sense_a, sense_b) = rated.words[pair], rated.senses[measure][pair]
    return {"word1": a, "word2": b, "sense1": sense_a, "sense2": sense_b, "view": "measures"}


def _correlations(rated: Rated, about: RatingSet, measure: str) -> Html:
    def cell(name: str, kind: str, first_senses: bool) -> ResultCell:
        r = rated.correlation(name, kind, first_senses)
        return ResultCell(f"{r.value:.3f}", f"{r.low:.2f} to {r.high:.2f}")

    def drawn(figure: ResultCell) -> Html:
        return tag("td.num", f"{figure.text} ", tag("small.soft", figure.note))

    columns = ("spearman", False), ("pearson", False), ("spearman", True)
    cells = {name: [cell(name, *each) for each in columns] for name in WORD_MEASURES}
    rows = [measure_row(name, measure, map(drawn, row)) for name, row in cells.items()]
    saved = [[ResultCell(WORD_MEASURES[name].title), *row] for name, row in cells.items()]
    heads = ("Measure", "Spearman", "Pearson", "Spearman, first senses only")
    unknown = ", ".join("–".join(pair) for pair in rated.unknown)
    return join(
        scrolling(table(heads, rows, cls="rows word-ratings"), "Correlations"),
        downloads(ResultTable(heads, saved), f"Correlations with {about.title}"),
        tag(
            "p.small.soft",
            f"{len(rated.words)} pairs ({about.credit}), with 95% intervals. Spearman's "
            "correlation compares the order of the pairs, Pearson's their values. People rated "
            "words, so a pair scores as its two closest senses. J&C is infinite for synonyms, and "
            "is cut off at 1. ",
            unknown and f"Left out, as WordNet lacks a word: {unknown}.",
        ),
    )


def misses(rated: Rated, measure: str) -> Html:
    values = rated.values[measure]
    buttons = [
        action(
            "–".join(rated.words[k]),
            tag("small.soft", f" rated {rated.ratings[k]:g}, scored {value_text(values[k])}"),
            to=opening(rated, measure, k),
        )
        for k in disagreements(values, rated.ratings)[:_MISSES].tolist()
    ]
    said = f"Where {WORD_MEASURES[measure].title} and people differ most:"
    return tag("div.chips.small", tag("b", said), buttons)


def scatter(rated: Rated, about: RatingSet, measure: str) -> Any:
    import plotly.graph_objects as go

    title = WORD_MEASURES[measure].title
    points = go.Scatter(
        x=rated.ratings.tolist(),
        y=rated.values[measure].tolist(),
        text=["–".join(pair) for pair in rated.words],
        customdata=list(range(len(rated.words))),
        mode="markers",
        marker={"color": palette.FIRST, "size": 9, "opacity": 0.7},
        hovertemplate=f"%{{text}}<br>rated %{{x}}, {title} %{{y:.3f}}<extra></extra>",
    )
    layout = {
        "title": {"text": f"{title} against people's ratings", "font": {"size": 16}},
        "xaxis": {"title": {"text": f"People's rating in {about.title}, 0 to {about.top}"}},
        "yaxis": {"title": {"text": f"{title} of the closest senses"}},
        "margin": {"l": 10, "r": 10, "t": 60, "b": 10},
        "height": 420,
        "dragmode": False,
    }
    return go.Figure(points, layout)
