"""Part 1: Algorithm 1, for one word."""

from collections.abc import Iterable
from typing import Any

from stsim_core.app.debug.debug_state import DebugState
from stsim_core.app.walkthrough import printed_example
from stsim_core.app.walkthrough.guess import Guess, give_up, reveal
from stsim_core.app.walkthrough.pieces import marked_gloss, union_sets, word_set
from stsim_core.app.walkthrough.vector_steps import TRUNCATES, cosine_view, vectors_view
from stsim_core.app.walkthrough.walk import Walk, WalkFocus
from stsim_core.base.settings import Settings, spell
from stsim_core.engine.union_set import Item
from stsim_core.evaluation.systems import WITH_WSI
from stsim_core.lexicon import POS_NAMES, wordnet
from stsim_core.senses.gloss_context import Token
from stsim_core.senses.result import Candidate, Identification, WordResult
from stsim_core.text.passage import Reason
from stsim_core.text.stop_words import is_function_word
from stsim_core.views.choosing import labelled_menu, switch
from stsim_core.views.markup import Html, action, bar, join, note, shorten, tag
from stsim_core.views.sense import sense_label, sense_text
from stsim_core.views.tables import scrolling, table, table_row
from stsim_core.views.vectors import fits_one_band, vector_table

SIDES = ("gloss", "context")


def content_words(walk: Walk) -> Html:
    return join(_words_of(n, text, walk.settings) for n, text in enumerate(walk.identified, 1))


def _words_of(number: int, text: Identification, settings: Settings) -> Html:
    def chip(word: WordResult) -> Html:
        if word.form in settings.keep and word.sense:
            off = {"keep": spell(settings.keep - {word.form}) or None}
            return action(tag("b", word.text), tag("small", "switch off"), to=off, cls="token kept")
        if word.sense:
            senses = f"{len(word.candidates)} sense" + "s" * (len(word.candidates) > 1)
            return tag("span.token.kept", tag("b", word.text), tag("small", senses))
        if word.can_switch_on:
            why = f"{word.text}: {word.reason}. Switch it on"
            label = tag("s", word.text), tag("small", "switch on")
            return action(label, to=_switch_on(word.form, settings), cls="token", title=why)
        why = "stop word" if word.reason is Reason.STOP_WORD else str(word.reason)
        shown = tag("span" if word.reason is Reason.UNKNOWN else "s", word.text)
        return tag("span.token", shown, tag("small", why))

    stopped = [w for w in text.words if w.reason is Reason.STOP_WORD and w.can_switch_on]
    lost = dict.fromkeys(w.form for w in stopped if w.form == "not" or not is_function_word(w.form))
    return join(
        tag("div.chips", tag("b", f"Text {number}"), map(chip, text.words)),
        tag("p.set", "W = {", ", ".join(dict.fromkeys(item.word for item in text.items)), "}"),
        note(f"The stop list also took words that may matter: {', '.join(lost)}.")
        if lost
        else None,
    )


def _switch_on(form: str, settings: Settings) -> dict[str, str | None]:
    if form in settings.drop:
        return {"drop": spell(settings.drop - {form}) or None}
    return {"keep": spell(settings.keep | {form})}


def _candidate_row(focus: WalkFocus, candidate: Candidate, *cells: Any) -> Html:
    name, picked = f"{focus.word.form} {candidate.number}", candidate is focus.candidate
    pick = switch(name, to={"candidate": candidate.number}, on=picked, cls="num")
    return table_row(pick, cells, picked=picked)


def _listed(heads: list[str], rows: Iterable[Html], label: str, keep: str) -> Html:
    """It stays scrolled as it was for as long as `keep` is the same."""
    return scrolling(table(heads, rows, cls="rows"), label, data_keep=keep)


def glosses(walk: Walk, focus: WalkFocus, guess: Guess) -> Html:
    def row(c: Candidate) -> Html:
        name = tag("code", f"{c.sense} · {POS_NAMES[wordnet().pos[c.id]]}")
        gloss = marked_gloss(focus.evidence[c.number])
        return _candidate_row(focus, c, tag("td", name, " ", gloss))

    word = focus.word
    heads = [f"{len(word.candidates)} in all", "WordNet's name and gloss (kept words in bold)"]
    return join(
        _listed(heads, map(row, word.candidates), "Candidates", f"glosses {word.form}"),
        tag(
            "div.result",
            word_set(
                f"Gloss {focus.number} in base forms:",
                (tag("span.chip.first", item.word) for item in focus.working.vectors.left),
            ),
            _dropped(focus.working.gloss_words, walk.settings),
        ),
    )


def _dropped(tokens: Iterable[Token], settings: Settings) -> Html:
    by_reason: dict[str, dict[str, Token]] = {}
    for token in tokens:
        if token.dropped:
            by_reason.setdefault(token.dropped, {})[token.form] = token

    def word(token: Token) -> Html:
        if not token.base or token.dropped not in (Reason.STOP_WORD, Reason.SWITCHED_OFF):
            return join(token.text)
        change = _switch_on(token.form, settings)
        return action(token.text, to=change, cls="link", aria_label=f"Switch on {token.text}")

    groups = [
        tag(
            "span",
            [(", " * (n > 0), word(t)) for n, t in enumerate(words.values())],
            f" ({reason}). ",
        )
        for reason, words in by_reason.items()
    ]
    said = "Left out (click an underlined word to switch it on): "
    return tag("p.small.soft", said, groups) if groups else join()


def context(walk: Walk, focus: WalkFocus, guess: Guess) -> Html:
    tokens, items = focus.working.context_words, focus.working.vectors.right

    def row(item: Item) -> Html:
        forms = dict.fromkeys(t.form for t in tokens if t.base == item.word and not t.dropped)
        sense = sense_label(item.word, 0, item.sense or "", item.gloss or "", 58)
        cells = ", ".join(forms), tag("span.chip.second", item.word), sense
        return tag("tr", (tag("td", cell) for cell in cells))

    heads = ["As written", "Base form", "Stands for its first sense"]
    return join(
        _listed(heads, map(row, items), "Context", f"context {focus.word.start}")
        if items
        else note("No other word is left, so there is no context and every candidate scores 0."),
        _dropped(tokens, walk.settings),
    )


def candidate_menu(focus: WalkFocus) -> Html:
    form, candidates = focus.word.form, focus.word.candidates
    titles = {c.number: sense_text(form, c.number, c.sense, c.gloss, 80) for c in candidates}
    return labelled_menu("Candidate", "candidate", titles, focus.number)


def union(walk: Walk, focus: WalkFocus, guess: Guess) -> Html:
    sets = union_sets(focus.working.vectors, ("Gloss", "Context"), senses=False)
    return join(candidate_menu(focus), sets)


def vectors(walk: Walk, focus: WalkFocus, guess: Guess) -> Html:
    is_printed = focus.is_printed and focus.number == printed_example.CANDIDATE
    paper = printed_example.GLOSS_VECTORS if is_printed else None
    return join(
        candidate_menu(focus), vectors_view(focus.working.vectors, SIDES, guess, False, paper)
    )


def cosine(walk: Walk, focus: WalkFocus, guess: Guess) -> Html:
    trace = focus.working.vectors
    paper = focus.is_printed and not guess.hiding
    entries = vector_table(trace, SIDES, senses=False, products=not guess.hiding)
    return join(
        candidate_menu(focus),
        (guess.hiding or fits_one_band(trace, senses=False)) and entries,  # else the sums say it
        cosine_view(trace, guess),
        paper and note(f"The paper prints {printed_example.COSINES[focus.number]}.", kind="paper"),
    )


def choice(walk: Walk, focus: WalkFocus, guess: Guess) -> Html:
    word, winner = focus.word, focus.winner
    if guess.hiding:
        return _which_sense(focus)

    def row(c: Candidate) -> Html:
        chosen = c is winner and (tag("span.badge.good", "chosen"), " ")
        value = action(f"{c.score:.3f}", to={"step": "cosine", "candidate": c.number}, cls="value")
        return _candidate_row(
            focus,
            c,
            tag("td.num", bar(c.score / (winner.score or 1)), " ", value),
            focus.is_printed and tag("td.num", printed_example.COSINES[c.number]),
            tag("td", chosen, tag("code", c.sense), " ", shorten(c.gloss, 110)),
        )

    ranked = sorted(word.candidates, key=lambda c: (c is not winner, -c.score))
    heads = ["Candidate", "Cosine", *["Paper"] * focus.is_printed, "Gloss"]
    debug = DebugState.opening(side=focus.side + 1, word=word.start)
    return join(
        reveal(_marking(guess, focus), why_chosen(focus)),
        _listed(heads, map(row, ranked), "Candidates by cosine", f"choice {word.start}"),
        (said := used_instead(walk, focus)) and note(said),
        _against_paper(walk, focus),
        tag("p.small", action("Not the sense you expected? Debug it", to=debug, cls="link")),
    )


def _which_sense(focus: WalkFocus) -> Html:
    def row(c: Candidate) -> Html:
        pick = action(f"{focus.word.form} {c.number}", to={"answer": c.number}, cls="num")
        return table_row(pick, tag("td", tag("code", c.sense), " ", c.gloss))

    return join(
        note(tag("b", "Which sense will Algorithm 1 choose? "), "Pick one. ", give_up()),
        _listed(["Your guess", "Gloss"], map(row, focus.word.candidates), "Candidates", "guess"),
    )


def _marking(guess: Guess, focus: WalkFocus) -> Html | None:
    guessed = next((c for c in focus.word.candidates if str(c.number) == guess.answer), None)
    if not guess.on or guessed is None:
        return None
    if guessed is focus.winner:
        return tag("b", "Right. ")
    return join(
        tag("b", "Not this time. "), f"Your sense {guessed.number} scores {guessed.score:.3f}. "
    )


def why_chosen(focus: WalkFocus) -> str:
    word, winner = focus.word, focus.winner
    name = f"“{word.form} {winner.number}”"
    if len(word.candidates) == 1:
        return f"{name} is the only candidate."
    if word.fallback:
        return f"Every cosine is 0, so the method falls back on the first sense, {name}."
    if word.tie:
        return f"It is a tie at {winner.score:.3f}, which goes to the earliest candidate, {name}."
    top = max(focus.evidence[winner.number].contributions, key=lambda part: part.value)
    return (
        f"{name} wins with {winner.score:.3f}, a margin of {word.margin:.3f} over the next. "
        f"The word that adds most is “{top.word}” ({top.note})."
    )


def used_instead(walk: Walk, focus: WalkFocus) -> str | None:
    """Where Part 2 does not take this word's sense from Algorithm 1."""
    if walk.method != WITH_WSI:
        return f"This is Algorithm 1's choice. Part 2 uses {walk.senses_used}."
    word, given = focus.word, walk.given[focus.side]
    sense = given.get(word.position, given.get(word.form))
    used = next((c for c in word.candidates if sense in (c.sense, c.number)), focus.winner)
    if used is focus.winner:
        return None
    source = "the paper prints" if walk.prints else "you set by hand"
    return f"Part 2 uses “{word.form} {used.number}” ({used.sense}) instead, which {source}."


def _against_paper(walk: Walk, focus: WalkFocus) -> Html | None:
    theirs = printed_example.SENSES[focus.side].get(focus.word.form) if walk.is_paper else None
    if theirs is None:
        return None
    if theirs == focus.winner.number:
        cut = f" {TRUNCATES}" * focus.is_printed
        return note(f"The paper chooses sense {theirs} too.{cut}", kind="paper")
    c = focus.word.candidates[theirs]
    return note(
        "Here we differ from the paper, which prints ",
        sense_label(focus.word.form, theirs, c.sense, c.gloss),
        f". Under these rules that sense scores {c.score:.3f}.",
        kind="paper",
    )
