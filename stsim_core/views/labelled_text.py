"""A text that stays readable, with a few plain words under each word that had a choice."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from stsim_core.senses.result import WordResult
from stsim_core.views.markup import Html, action, tag
from stsim_core.views.sense import marked_text, sense_line, sense_tag

MOST_LABELLED = 40  # words; a longer text is prose, in which only the picked word has a label


def labelled_text(
    text: str,
    words: Sequence[WordResult],
    *,
    picked: int | None = None,
    picking: Callable[[Any], Mapping[str, object]] | None = None,
    doubts: Mapping[int, str | None] | None = None,
    overrides: Mapping[Any, str] | None = None,
    labels: bool = True,
    offset: int = 0,
) -> Html:
    """Words go by position. With `picking`, each is a button. `offset` is where `text` starts."""

    def mark(word: WordResult) -> Html:
        here, forced = word.position == picked, (overrides or {}).get(word.position)
        sense = forced or word.sense
        doubt = not (forced or word.overridden) and (doubts or {}).get(word.position)
        flag = "yours" if forced or word.overridden else doubt
        under = None
        if sense and labels and (here or len(word.candidates) > 1):
            under = tag(
                "span.under", sense_tag(word.form, sense), flag and [" ", tag("b", f"({flag})")]
            )
        looks = {"tagged": sense, "picked": here, "doubtful": doubt, "stacked": under}
        look: dict[str, Any] = {
            "cls": " ".join(["word", *(name for name, holds in looks.items() if holds)]),
            "title": sense_line(word.form, sense) if sense else word.reason,
        }
        parts = tag("span.written", word.text), under, doubt and not under and tag("sup", "?")
        if picking is None:
            return tag("span", parts, **look)
        return action(parts, to=picking(word), aria_pressed=str(here).lower(), **look)

    return tag("div.sense-text", marked_text(text, words, mark, offset))
