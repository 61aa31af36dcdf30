"""A word's ranked candidates, or the reason why it has none."""

from stsim_core.app.debug.word_actions import choice_id, score_text, switching
from stsim_core.debugging.contrast import ranked
from stsim_core.debugging.focus import DebugFocus
from stsim_core.lexicon import POS_NAMES, wordnet
from stsim_core.senses.result import Candidate
from stsim_core.text.passage import Reason
from stsim_core.text.words import look_up
from stsim_core.views.markup import Html, action, bar, join, note, tag

_CONSEQUENCE = {
    Reason.STOP_WORD: "Such words are dropped before any sense is chosen.",
    Reason.CONTRACTION: "Its stem would be misread as a noun, as don and won are.",
    Reason.SWITCHED_OFF: "It plays no part in either text.",
    Reason.UNKNOWN: "In the similarity it matches only itself.",
    Reason.NOT_ASKED: "The benchmark uses it only as context.",
}


def candidate_list(focus: DebugFocus) -> Html:
    word, wn = focus.word, wordnet()
    candidates = ranked(word)
    least = min(candidates[-1].score, 0)  # a user's function may give negative scores
    span = 1 if word.method.probabilities else candidates[0].score - least or 1
    place = choice_id(focus.side.number, word.start, focus.side.method)
    chosen = "chosen" if focus.override in (None, word.sense) else "overridden"

    def item(candidate: Candidate) -> Html:
        sense = candidate.sense
        expected = sense in focus.wanted
        marks = [
            sense == word.sense and tag("span.badge.first", chosen),
            expected and sense != focus.override and tag("span.badge.second", "expected"),
            sense == focus.override and tag("span.badge.good", "override, in use"),
        ]
        score = tag(
            "span.num",
            bar((candidate.score - least) / span),
            " ",
            score_text(candidate.score, word.method),
        )
        synonyms = ", ".join(name.replace("_", " ") for name in wn.synonyms(candidate.id))
        examples = " ".join(f"“{example}”" for example in candidate.examples[:2])
        button = action(
            tag(
                "span.top",
                tag(
                    "span",
                    tag("b", f"{word.form} {candidate.number}"),
                    " ",
                    tag("code", sense),
                    " ",
                    marks,
                ),
                score,
            ),
            tag("span.gloss", candidate.gloss),
            tag("span.gloss.soft", synonyms, examples and tag("i", " · ", examples)),
            to={"expected": sense},
            aria_pressed=str(expected).lower(),
            data_id=sense == word.sense and place,
        )
        return tag("li", button, cls="picked" if expected else None)

    count, what = len(candidates), "probability" if word.method.probabilities else "score"
    title = f"{count} senses by {what}. Which did you expect?" if count > 1 else "Its only sense"
    return tag(
        "section",
        tag("h2", title),
        _ruled_out(focus),
        tag("ol.candidates.scroll", map(item, candidates), data_keep=place),
    )


def _ruled_out(focus: DebugFocus) -> Html | None:
    """The tagger may be wrong, and then the expected sense is not even listed."""
    word = focus.word
    if not word.passage.settings.use_pos or focus.side.question.targets:
        return None
    others = set(look_up(word.form).candidates) - {c.id for c in word.candidates}
    if not others:
        return None
    pos = POS_NAMES[wordnet().pos[word.candidates[0].id]]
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
