"""Each word of Text 1 against each word of Text 2."""

from stsim_core.measures.measure import WeightedWords, WordGrid
from stsim_core.views.markup import Html, join, link_button, shorten, tag
from stsim_core.views.tables import scrolling

MOST_WORDS = 40


def _brief(sense: str) -> str:
    lemma, *rest = sense.rsplit(".", 2)
    return ".".join([shorten(lemma, 9), *rest])


def _label(side: WeightedWords, at: int, other: WeightedWords) -> Html:
    """A word that the other text uses in another sense is shown with its own."""
    word, sense = side.words[at], side.senses[at] if side.senses else None
    others = {s for w, s in zip(other.words, other.senses, strict=False) if w == word}
    return join(
        shorten(word.replace("_", " "), 24),
        sense and bool(others - {sense}) and tag("small", f" ({_brief(sense)})", title=sense),
        bool(side.weights) and tag("small", f" {side.weights[at]:.2f}"),
    )


def heatmap(grid: WordGrid, caption: str, word_measure: str | None = None) -> Html:
    """With `word_measure`, a value opens the path between its two senses, or says why it is 0."""
    first, second = grid.first, grid.second
    if not grid.values.size:
        return tag("p", "One text has no words to compare, so the score is 0.")
    rows, columns = (range(min(size, MOST_WORDS)) for size in grid.values.shape)

    def cell(i: int, j: int) -> Html:
        value, counts = float(grid.values[i, j]), (i, j) in grid.matches
        text = {"0.00": "0", "1.00": "1"}.get(f"{value:.2f}", f"{value:.2f}"[1:])
        body = join(text, counts and tag("span.unseen", " counts"))
        if word_measure and (a := first.senses[i]) and (b := second.senses[j]):
            body = link_button(body, a=a, b=b, measure=word_measure)
        look = "counts" if counts else "zero" if text == "0" else None
        return tag("td", body, cls=look, style=f"--shade:{value:.2f}")

    head = [
        tag("th.second.ink", tag("span", _label(second, j, first)), scope="col") for j in columns
    ]
    body = [
        tag(
            "tr",
            tag("th.first.ink", _label(first, i, second), scope="row"),
            (cell(i, j) for j in columns),
        )
        for i in rows
    ]
    if max(grid.values.shape) > MOST_WORDS:
        caption += f" Only the first {MOST_WORDS} words of each text are drawn; the score uses all."
    table = tag("table.word-grid", tag("thead", tag("tr", tag("td"), head)), tag("tbody", body))
    return tag("div", scrolling(table, "Word against word"), tag("p.small.soft", caption))
