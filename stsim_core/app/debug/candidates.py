"""A word's ranked candidates, or the reason why it has none."""

from collections.abc import Collection
from typing import Any

from stsim_core.app.debug.word_actions import switching
from stsim_core.debugging.contrast import ranked
from stsim_core.debugging.focus import DebugFocus
from stsim_core.lexicon import POS_NAMES, wordnet
from stsim_core.senses.result import Candidate, WordResult
from stsim_core.text.passage import Reason
from stsim_core.text.words import look_up
from stsim_core.views.amounts import bar_length, score_text
from stsim_core.views.markup import Html, action, bar, join, note, tag
from stsim_core.views.sense import named_sense, sense_link, sense_tag

_CONSEQUENCE = {
    Reason.STOP_WORD: "Such words are dropped before any sense is chosen.",
    Reason.CONTRACTION: "Its stem would be misread as a noun, as don and won are.",
    Reason.SWITCHED_OFF: "It plays no part in either text.",
    Reason.UNKNOWN: "In the similarity it matches only itself.",
    Reason.NOT_ASKED: "The benchmark uses it only as context.",
}


def candidate_list(
    word: WordResult, wanted: Collection[str], override: str | None, place: str, *more: Any
) -> Html:
    """`place` names this word under this method. Only senses in play show their whole gloss."""
    candidates = ranked(word)
    scale = [1.0] if word.method.probabilities else [each.score for each in candidates]
    chosen = "chosen" if override in (None, word.sense) else "overridden"

    def item(candidate: Candidate) -> Html:
        sense = candidate.sense
        expected = sense in wanted
        marks = [
            sense == word.sense and tag("span.badge.first", chosen),
            expected and sense != override and tag("span.badge.second", "expected"),
            sense == override and tag("span.badge.good", "override, in use"),
        ]
        score = (
            bar(bar_length(candidate.score, scale)),
            " ",
            score_text(candidate.score, word.method),
        )
        name = tag("span", sense_tag(word.form, candidate.id), " ", marks)
        button = action(
            tag("span.top", name, tag("span.num", score)),
            to={"expected": sense},
            aria_pressed=str(expected).lower(),
            title=candidate.gloss,
            data_id=sense == word.sense and place,
        )
        example = candidate.examples and tag("i", f" “{candidate.examples[0]}”")
        gloss = any(marks) and [" ", candidate.gloss, example]
        about = tag("span.gloss.soft", sense_link(word.form, sense), gloss)
        return tag("li", button, about, cls="picked" if expected else None, data_sense=sense)

    count = len(candidates)
    title = f"{count} senses of “{word.text}”. Which did you expect?"
    return tag(
        "section",
        tag("h2", title if count > 1 else f"“{word.text}” has one sense"),
        tag("ol.candidates.scroll", map(item, candidates), data_keep=place),
        more,
    )


def unranked(word: WordResult) -> Html:
    """While a question about the word is open."""
    items = (tag("li", named_sense(word.form, c.id, 200, link=False)) for c in word.candidates)
    return tag("ul", items)


def ruled_out(focus: DebugFocus) -> Html | None:
    """The tagger may be wrong, and then the expected sense is not even listed."""
    word = focus.word
    if not word.passage.settings.use_pos or focus.side.question.targets:
        return None
    others = set(look_up(word.form).candidates) - {c.id for c in word.candidates}
    if not others:
        return None
    pos = " and ".join(dict.fromkeys(POS_NAMES[wordnet().pos[c.id]] for c in word.candidates))
    return tag(
        "p.small.soft",
        f"Only {pos} senses are listed, which leaves out {len(others)}. ",
        action("Allow every part of speech", to={"use_pos": "no"}, cls="link"),
    )


def untagged(focus: DebugFocus) -> Html:
    word, reason = focus.word, focus.word.reason
    assert reason
    dropped = reason is Reason.SWITCHED_OFF or (reason is Reason.STOP_WORD and word.can_switch_on)
    on = switching(focus.side.question.settings, word.form, True, reason is Reason.STOP_WORD)
    lacks = reason is Reason.STOP_WORD and not dropped and " WordNet does not have it either."
    return join(
        note(
            tag("b", f"“{word.text}” has no sense: it is {reason}. "), _CONSEQUENCE[reason], lacks
        ),
        dropped and action(f"Switch “{word.form}” on", to=on, cls="primary"),
    )
