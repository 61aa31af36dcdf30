"""A table of results as a CSV or LaTeX file. Users' text stays text in both."""

import re
from collections.abc import Callable

from stsim_core.corpora.csv_output import to_csv
from stsim_core.evaluation.figures import in_percent
from stsim_core.evaluation.result_table import ResultCell, ResultTable

_LATEX = {sign: "\\" + sign for sign in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",  # after \\, these two would be taken for its arguments
    "*": "{*}",
    "−": "$-$",
    "–": "--",
    "★": r"$\star$",
    "≈": r"$\approx$",
}


def _value(cell: ResultCell) -> str:
    if cell.number is None or cell.text.startswith("<"):
        return "" if cell.text == "–" else cell.text
    figure, _, words = cell.text.partition(" ")
    bare = figure.replace("−", "-").replace(",", "").removeprefix("+")
    return bare if cell.estimate or not words else cell.text


# What a cell holds besides its figure -> how that is read off. Each may become a column.
_PARTS: dict[str, Callable[[ResultCell], object]] = {
    "low": lambda cell: cell.estimate and in_percent(cell.estimate.low),
    "high": lambda cell: cell.estimate and in_percent(cell.estimate.high),
    "mark": lambda cell: cell.mark or None,
    "paper": lambda cell: cell.paper or None,
    "note": lambda cell: None if cell.estimate else cell.note or None,
}


def as_csv(grid: ResultTable) -> str:
    """Figures are plain numbers, and an interval's ends have columns of their own."""
    header: list[str] = []
    columns: list[list[object]] = []
    for at, title in enumerate(grid.header):
        cells = [row[at] for row in grid.filled]
        header.append(title)
        columns.append([_value(cell) if at else cell.text for cell in cells])
        for name, part in _PARTS.items():
            if any(value is not None for value in map(part, cells)):
                header.append(f"{title} {name}")
                columns.append(list(map(part, cells)))
    return to_csv(header, zip(*columns, strict=True))


def as_latex(grid: ResultTable) -> str:
    r"""A `tabular` that needs no package.

    >>> print(as_latex(ResultTable(["System", "F1"], [[ResultCell("a_b"), ResultCell("50.0")]])))
    \begin{tabular}{lr}
    \hline
    System & F1 \\
    \hline
    a\_b & 50.0 \\
    \hline
    \end{tabular}
    <BLANKLINE>
    """

    def content(cell: ResultCell) -> str:
        text = rf"\textbf{{{latex_text(cell.marked)}}}" if cell.strong else latex_text(cell.marked)
        small = "; ".join(filter(None, [cell.note, cell.paper and f"paper {cell.paper}"]))
        return rf"{text} {{\scriptsize ({latex_text(small)})}}" if small else text

    rows = [" & ".join(map(content, row)) + r" \\" for row in grid.filled]
    head = " & ".join(map(latex_text, grid.header)) + r" \\"
    opening = rf"\begin{{tabular}}{{l{'r' * (len(grid.header) - 1)}}}"
    return "\n".join([opening, r"\hline", head, r"\hline", *rows, r"\hline", r"\end{tabular}", ""])


def latex_text(text: str) -> str:
    return "".join(_LATEX.get(sign, sign) for sign in re.sub(r"[\s\x00-\x1f\x7f]+", " ", text))
