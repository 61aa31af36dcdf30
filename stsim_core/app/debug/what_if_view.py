"""What the choice would be without each context word, or under another setting."""

from collections.abc import Sequence

from stsim_core.app.debug.word_actions import doubt_badge, switching
from stsim_core.base.settings import OPTIONS, spell
from stsim_core.debugging.contrast import rival
from stsim_core.debugging.focus import DebugFocus
from stsim_core.debugging.question import Verdict
from stsim_core.debugging.what_if import Influence, context_words
from stsim_core.views.amounts import amount
from stsim_core.views.choosing import menu
from stsim_core.views.markup import Html, action, bar, join, tag
from stsim_core.views.sense import named_sense, sense_tag
from stsim_core.views.tables import table

_LOOK = "rows trials"
_LISTED = 12


def without_each_word(focus: DebugFocus) -> Html:
    word, settings = focus.word, focus.side.question.settings
    winner, other = focus.verdict.number, rival(word, focus.expected)

    def lead(scores: Sequence[float]) -> float:
        return scores[winner] - (scores[other.number] if other else 0)

    def pull(influence: Influence) -> float:
        return round(lead([c.score for c in word.candidates]) - lead(influence.scores), 12)

    influences = sorted(focus.influences, key=lambda i: (not i.flips, -abs(pull(i))))
    points = word.method.probabilities
    largest = max((abs(pull(i)) for i in influences), default=0) or 1

    def row(influence: Influence) -> Html:
        value, name = pull(influence), influence.word
        far = not influence.in_window and tag("small.soft", "outside the window")
        size = bar(abs(value) / largest, "first" if value > 0 else "second")
        off = action(
            "Switch off",
            to=switching(settings, name, False),
            aria_label=f"Switch off {name}",
            data_id=f"switch {name}",
        )
        return tag(
            "tr",
            tag("th", name, far, scope="row"),
            tag(
                "td.num",
                f"{100 * value:+z.1f}".replace("-", "−") if points else amount(value, "+"),
                size,
            ),
            tag("td", _outcome(focus, influence.verdict)),
            tag("td", off),
        )

    own = sense_tag(word.form, word.candidates[winner].id)
    against = f"lead of “{own}” over “{sense_tag(word.form, other.id)}”" if other else "score"
    against += ", in percentage points" * points
    everyone = context_words(word.passage, word.position)
    cut = len(influences) < len(everyone) and [
        f" These are the nearest of {len(everyone)} words. ",
        action("Try the rest", to={"try_all": True}, cls="link"),
    ]
    unlisted = len(influences) > _LISTED and f" The {_LISTED} that matter most are listed."
    flips = sum(influence.flips for influence in influences)
    gist = f" Leaving out one word flips the choice in {flips} of {len(influences)} cases."
    switched_off = [
        action(f"Switch “{form}” on", to=switching(settings, form, True), data_id=f"switch {form}")
        for form in sorted(settings.drop)
    ]
    return tag(
        "section",
        tag("h2", "Without each context word"),
        tag(
            "p.small",
            f"A word's influence is what it adds to the {against}.",
            bool(influences) and gist,
            cut,
            unlisted,
        ),
        table(
            ["Word", "Influence", "Choice without it", "Try"],
            map(row, influences[:_LISTED]),
            cls=_LOOK,
        )
        if influences
        else tag("p", "This word has no context: the text holds no other content word."),
        tag("div.chips.small", _any_word(focus, everyone), switched_off),
    )


def _any_word(focus: DebugFocus, forms: Sequence[str]) -> Html:
    dropped = focus.side.question.settings.drop
    titles = {spell(dropped | {form}): form.replace("_", " ") for form in sorted(forms)}
    choices = {spell(dropped): "Switch off any word…"} | titles
    return menu("drop", choices, spell(dropped), aria_label="Switch off any word")


def under_other_settings(focus: DebugFocus) -> Html:
    def row(name: str, value: object, verdict: Verdict) -> Html:
        label = f"{OPTIONS[name].label}: {OPTIONS[name].choices[value]}"
        apply = action(
            "Apply", to={name: spell(value)}, aria_label=f"Apply {label}", data_id=f"try {name}"
        )
        cells = tag("td", _outcome(focus, verdict)), tag("td", apply)
        return tag("tr", tag("th.setting", label, scope="row"), cells)

    window, own = focus.side.question.settings.window, focus.word.method.defaults.get("window")
    rows = (row(*change, verdict) for change, verdict in focus.alternatives)
    titles = OPTIONS["window"].choices
    windows = {
        spell(value): title if value else f"{title} ({titles[own or 'all'].lower()})"
        for value, title in titles.items()
    }
    return tag(
        "section",
        tag("h2", "With another window or setting"),
        tag("p.small", tag("label", "Context window ", menu("window", windows, spell(window)))),
        table(["Change", "Choice then", "Try"], rows, cls=_LOOK),
    )


def _outcome(focus: DebugFocus, verdict: Verdict) -> Html:
    if not verdict.sense:
        return tag("span.soft", f"no sense: {verdict.reason}")
    if verdict.sense == focus.word.sense:
        return join(tag("span.soft", "the same "), doubt_badge(verdict))
    written = focus.side.question.text[verdict.start : verdict.end].lower()
    wanted = verdict.sense in focus.wanted
    return join(
        tag(
            "span.badge",
            "flips to expected" if wanted else "flips",
            cls="good" if wanted else "bad",
        ),
        " ",
        named_sense(written, verdict.sense),
        " ",
        doubt_badge(verdict),
    )
