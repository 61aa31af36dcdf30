"""A sense method's numbers as text."""

from collections.abc import Iterable

from stsim_core.senses.method import SenseMethod


def amount(value: float, sign: str = "") -> str:
    """Counts stay whole, and a value too small for three decimals does not pass for 0.

    >>> amount(1200), amount(-0.25), amount(0.00009, "+")
    ('1,200', '−0.250', '+0.00009')
    """
    value = round(value, 12)
    if value == round(value):
        return f"{value:{sign},.0f}".replace("-", "−") if value else "0"
    decimals = next(n for n in range(3, 13) if abs(value) >= 10**-n)
    return f"{value:{sign}.{decimals}f}".replace("-", "−")


def bar_length(score: float, scores: Iterable[float]) -> float:
    """The best of the scores has 1. Bars start at 0, or at the lowest if that is negative.

    >>> bar_length(1, [1, 4]), bar_length(-2, [-1, -2, -5]), bar_length(0, [0, 0])
    (0.25, 0.75, 0.0)
    """
    scores = list(scores)
    start = min(0, *scores)
    return (score - start) / (max(scores) - start or 1)


def score_text(score: float, method: SenseMethod) -> str:
    if not method.probabilities or not score:
        return amount(score)
    return "<0.1%" if score < 0.001 else ">99.9%" if 0.999 < score < 1 else f"{score:.1%}"
