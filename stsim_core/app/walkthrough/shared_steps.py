"""The steps that every sense method has: the content words, the candidates, and the choice."""

from collections.abc import Callable, Iterable
from typing import Any

from stsim_core.app.debug.debug_state import DebugState
from stsim_core.app.walkthrough import printed_example
from stsim_core.app.walkthrough.family import Scene, Step
from stsim_core.app.walkthrough.guess import pick
from stsim_core.app.walkthrough.walk import Walk, WalkFocus
from stsim_core.base.settings import Settings, spell
from stsim_core.corpora.table import counted
from stsim_core.evaluation.systems import WITH_WSI
from stsim_core.lexicon import POS_NAMES, wordnet
from stsim_core.senses.result import Candidate, Identification, WordResult
from stsim_core.text.passage import Reason
from stsim_core.text.stop_words import is_function_word
from stsim_core.views.choosing import switch
from stsim_core.views.markup import Html, action, bar, join, note, tag
from stsim_core.views.questions import StepQuestion, which_sense_of
from stsim_core.views.sense import named_sense, sense_line, sense_link, sense_words
from stsim_core.views.tables import scrolling, table, table_row


def words_step(*lines: int) -> Step:
    said = "First the {stop words}, such as “the”, are dropped. That leaves the content words, W."
    return Step("words", "Words", "Content words", said, _content_words, lines, of_word=False)


def glosses_step(*lines: int, draw: Callable[[Scene], Html] | None = None) -> Step:
    said = "{WordNet} lists the senses that “{word}” can have, each with a definition, its {gloss}."
    return Step("glosses", "Glosses", "Candidate glosses", said, draw or candidates, lines)


def choice_step(*lines: int) -> Step:
    said = "The candidate with the highest score becomes the sense of “{word}”."
    return Step(
        "choice", "Choice", "Chosen sense", said, _choice, lines, which_sense, shows_choices=True
    )


def _content_words(scene: Scene) -> Html:
    texts = enumerate(scene.walk.identified, 1)
    return join(_words_of(number, text, scene.walk.settings) for number, text in texts)


def _words_of(number: int, text: Identification, settings: Settings) -> Html:
    def chip(word: WordResult) -> Html:
        if word.form in settings.keep and word.sense:
            off = {"keep": spell(settings.keep - {word.form}) or None}
            return action(tag("b", word.text), tag("small", "switch off"), to=off, cls="token kept")
        if word.sense:
            senses = counted(len(word.candidates), "sense")
            return tag("span.token.kept", tag("b", word.text), tag("small", senses))
        if word.can_switch_on:
            why = f"{word.text}: {word.reason}. Switch it on"
            label = tag("s", word.text), tag("small", "switch on")
            return action(label, to=switch_on(word.form, settings), cls="token", title=why)
        why = "stop word" if word.reason is Reason.STOP_WORD else str(word.reason)
        shown = tag("span" if word.reason is Reason.UNKNOWN else "s", word.text)
        return tag("span.token", shown, tag("small", why))

    return join(
        tag("div.chips", tag("b", f"Text {number}"), map(chip, text.words)),
        tag("p.set", "W = {", ", ".join(dict.fromkeys(item.word for item in text.items)), "}"),
        (lost := lost_words(text, settings)) and note(lost),
    )


def lost_words(text: Identification, settings: Settings) -> Html | None:
    stopped = [w for w in text.words if w.reason is Reason.STOP_WORD and w.can_switch_on]
    lost = dict.fromkeys(w.form for w in stopped if w.form == "not" or not is_function_word(w.form))
    links = [
        (", " * (n > 0), action(form, to=switch_on(form, settings), cls="link"))
        for n, form in enumerate(lost)
    ]
    said = "The stop list also took words that may matter (click to switch one on): "
    return join(said, links, ". ") if links else None


def switch_on(form: str, settings: Settings) -> dict[str, str | None]:
    if form in settings.drop:
        return {"drop": spell(settings.drop - {form}) or None}
    return {"keep": spell(settings.keep | {form})}


def listed(heads: list[str], rows: Iterable[Html], label: str, keep: str) -> Html:
    """It stays scrolled as it was for as long as `keep` is the same."""
    return scrolling(table(heads, rows, cls="rows"), label, data_keep=keep)


def candidates(scene: Scene, gloss: Callable[[Candidate], Any] = lambda c: c.gloss) -> Html:
    """In WordNet's order. A row's button puts that candidate on show."""
    focus, form = scene.focus, scene.focus.word.form

    def row(c: Candidate) -> Html:
        picked = c is focus.candidate
        name = switch(sense_words(form, c.sense), to={"candidate": c.number}, on=picked)
        kind = tag("small.soft", f" {POS_NAMES[wordnet().pos[c.id]]}")
        cells = tag("td.num", sense_link(form, c.sense), kind), tag("td", gloss(c))
        return table_row(name, cells, picked=picked, cls="num")

    heads = [f"{len(focus.word.candidates)} in all", "WordNet's name", "Gloss"]
    return listed(heads, map(row, focus.word.candidates), "Candidates", f"glosses {form}")


def which_sense(scene: Scene) -> StepQuestion | None:
    word = scene.focus.word
    return which_sense_of(word, why_chosen(scene)) if len(word.candidates) > 1 else None


def guesses(scene: Scene) -> Html:
    """The candidates in WordNet's order, to pick one from."""
    word = scene.focus.word

    picks = (
        pick(scene, named_sense(word.form, c.id, 150, link=False), c.sense) for c in word.candidates
    )
    return scrolling(tag("div.guesses", picks), "Candidates", data_keep=f"guess {word.start}")


def score_link(scene: Scene, candidate: Candidate) -> Html:
    to = {"step": scene.family.score_step, "candidate": candidate.number}
    return action(scene.printed(candidate.score), to=to, cls="value")


def _choice(scene: Scene) -> Html:
    if scene.hiding:
        return guesses(scene)
    walk, focus, family = scene.walk, scene.focus, scene.family
    word, winner = focus.word, focus.winner

    def row(c: Candidate) -> Html:
        length = bar(scene.length(c), "good" if c is winner else "plain")
        chosen = c is winner and (tag("span.badge.good", "chosen"), " ")
        paper = focus.is_printed and f"{word.form} {c.number}: {printed_example.COSINES[c.number]}"
        return table_row(
            (chosen, named_sense(word.form, c.sense, 100)),
            tag("td.num", length, " ", score_link(scene, c)),
            paper and tag("td.num.soft", paper),
            picked=c is winner,
            cls="wide",
        )

    ranked = sorted(word.candidates, key=lambda c: (c is not winner, -c.score))
    heads = ["Candidate", family.score_name, *["The paper"] * focus.is_printed]
    debug = DebugState.opening(side=focus.side + 1, word=word.start, method=walk.method)
    return join(
        not scene.guessing and note(why_chosen(scene)),
        listed(heads, map(row, ranked), "Candidates by score", f"choice {word.start}"),
        (said := used_instead(walk, focus)) and note(said),
        _against_paper(walk, focus),
        tag("p.small", action("Not the sense you expected? Debug it", to=debug, cls="link")),
    )


def why_chosen(scene: Scene) -> str:
    word, winner, printed = scene.focus.word, scene.focus.winner, scene.printed
    name, score = f"“{sense_words(word.form, winner.sense)}”", printed(winner.score)
    if len(word.candidates) == 1:
        return f"{name} is the only candidate."
    if word.fallback:
        return f"Every score is 0, so the method falls back on the first sense, {name}."
    if word.tie:
        return f"It is a tie at {score}, which goes to the earliest candidate, {name}."
    second = max(c.score for c in word.candidates if c is not winner)
    clues = scene.clues(winner)
    most = f" What adds most is “{max(clues, key=clues.__getitem__)}”." if len(clues) > 1 else ""
    return f"{name} wins with {score}; the next has {printed(second)}.{most}"


def used_instead(walk: Walk, focus: WalkFocus) -> str | None:
    """Where Part 2 does not take this word's sense from Part 1."""
    word, given = focus.word, walk.given[focus.side]
    if walk.senses != walk.method:
        return f"This is the choice of {word.method.full_title}. Part 2 uses {walk.senses_used}."
    sense = given.get(word.position, given.get(word.form))
    used = next((c for c in word.candidates if sense in (c.sense, c.number)), focus.winner)
    if used is focus.winner:
        return None
    source = "the paper prints" if walk.prints else "you set by hand"
    return f"Part 2 uses “{sense_line(word.form, used.sense)}” instead, which {source}."


def _against_paper(walk: Walk, focus: WalkFocus) -> Html | None:
    theirs = printed_example.SENSES[focus.side].get(focus.word.form)
    if theirs is None or not walk.is_paper or walk.method != WITH_WSI:
        return None
    c, form = focus.word.candidates[theirs], focus.word.form
    if c is focus.winner:
        cut = f" {printed_example.TRUNCATES}" * focus.is_printed
        return note(f"The paper chooses this sense too, as “{form} {theirs}”.{cut}", kind="paper")
    return note(
        f"Here we differ from the paper, which prints “{form} {theirs}”, that is ",
        named_sense(form, c.sense),
        f". Under these rules that sense scores {c.score:.3f}.",
        kind="paper",
    )
