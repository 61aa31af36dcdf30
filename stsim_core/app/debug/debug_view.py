"""From the Debug page's state, and what has been found out so far, to its screen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from stsim_core.app.debug.candidates import candidate_list, ruled_out, unranked, untagged
from stsim_core.app.debug.debug_state import VIEWS, DebugState
from stsim_core.app.debug.remedies import other_systems, remedies
from stsim_core.app.debug.similarity_line import similarity_line
from stsim_core.app.debug.what_if_view import under_other_settings, without_each_word
from stsim_core.app.debug.who_agrees import agreement
from stsim_core.app.debug.word_actions import choice_id, picking, switching
from stsim_core.app.overrides import ByHand
from stsim_core.app.picked_word import locate, not_found
from stsim_core.base.cache import remembered
from stsim_core.base.errors import NotEnglish, StsimError
from stsim_core.base.limits import check_text
from stsim_core.base.settings import Settings
from stsim_core.debugging.focus import DebugFocus, DebugText
from stsim_core.debugging.question import Question, Verdict
from stsim_core.debugging.spelling import parse_targets
from stsim_core.debugging.what_if import (
    Change,
    Influence,
    context_words,
    neighbouring_settings,
    words_to_try,
)
from stsim_core.lexicon import wordnet
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.scoring import one_pair
from stsim_core.measures.special_pairs import notes_of, score_of
from stsim_core.text.language import require_english
from stsim_core.views.choosing import not_english, switch
from stsim_core.views.export import trace_json
from stsim_core.views.labelled_text import MOST_LABELLED, labelled_text
from stsim_core.views.markup import Html, action, join, note, tag
from stsim_core.views.questions import StepQuestion, which_sense_of
from stsim_core.views.why import why

Opinions = tuple[tuple[tuple[Question, str], tuple[Verdict, ...]], ...]  # by question and method


@dataclass(frozen=True)
class Plan:
    """What there is to try for the picked word."""

    question: Question
    position: int
    start: int
    words: tuple[str, ...]
    changes: tuple[Change, ...]


@dataclass(frozen=True)
class Findings:
    opinions: Opinions = ()
    influences: tuple[Influence, ...] = ()
    alternatives: tuple[tuple[Change, Verdict], ...] = ()


def view(now: DebugState, columns: Sequence[str], found: Findings) -> Html:
    """`columns` are the methods to compare, whether or not their opinions are in."""
    sides, focus, remarks = _subject(now, found)
    texts = [_labelled(side, focus, now.locked) for side in sides]
    if not focus:
        return join(remarks, texts)
    if now.locked:
        return join(texts, unranked(focus.word))
    tabs = [switch(title, to={"view": name}, on=name == now.view) for name, title in VIEWS.items()]
    score = len(sides) == 2 and _similarity(now)
    return join(
        remarks,
        texts,
        tag("div.debug-bar", tag("div.chips", tabs, role="group", aria_label="View"), score),
        agreement(sides, focus, columns, now.other_choices)
        if now.view == "methods"
        else word_panes(focus, now),
    )


def _labelled(side: DebugText, focus: DebugFocus | None, locked: bool) -> Html:
    result = side.result
    short = len(result.words) <= MOST_LABELLED
    doubts = {p: verdict.doubt for p, verdict in enumerate(side.answer.verdicts) if not locked}
    words = [replace(word, sense=None) for word in result.words] if locked else result.words
    text = labelled_text(
        result.text,
        words,
        picked=focus.position if focus and side is focus.side else None,
        picking=None if locked else lambda word: picking(side.number, word.start),
        doubts=doubts,
        overrides={} if locked else side.overrides,
        labels=short,
    )
    remarks = [
        result.problem and tag("p.small", result.problem),
        not short
        and tag(
            "p.small.soft",
            "? marks a tie or near tie, or a word with no evidence. ",
            action(
                "Read it sentence by sentence",
                to={"prose": True, "document": result.text},
                cls="link",
            ),
        ),
    ]
    body = tag("div.scroll", text, data_keep=f"text{side.number}")
    return tag("div.labelled", body, remarks, cls=("first", "second")[side.number - 1])


def question(now: DebugState) -> StepQuestion | None:
    """What a lesson or the class is asked about this view."""
    _, focus, _ = _subject(now, Findings())
    if now.prose or not focus or not focus.word.sense:
        return None
    return which_sense_of(focus.word)


def plan(now: DebugState) -> Plan | None:
    _, focus, _ = _subject(now, Findings())
    if not focus or not focus.word.sense:
        return None
    word = focus.word
    words = (context_words if now.try_all else words_to_try)(word.passage, word.position)
    tries = tuple(words), neighbouring_settings(word.passage.settings)
    return Plan(focus.side.question, word.position, word.start, *tries)


def trace(now: DebugState, found: Findings) -> str:
    _, focus, _ = _subject(now, found)
    return trace_json(focus.trace() if focus else {})


def questions(now: DebugState) -> tuple[list[Question], list[Html]]:
    """Both texts or, for a link from a benchmark, the first with its targets; and any remarks."""
    texts = [check_text(text, f"Text {n}") for n, text in enumerate(now.texts, 1)]
    plain = [Question(text, now.settings) for text in texts]
    if not now.targets:
        return plain[: 1 if now.alone or not texts[1].strip() else 2], []
    leave = action("Read it as plain text", to={"targets": None}, cls="link")
    try:
        targets = parse_targets(now.targets, now.text1)
    except StsimError as error:
        said = f"This link's targets do not fit its text, so they are not used. {error} "
        return plain[:1], [note(said, leave, kind="warning")]
    remark = note(
        "This text is read as the benchmark read it: only its targets get a sense, from the "
        "candidates that the corpus allows. ",
        leave,
        " to override a sense or compare it with a second text.",
    )
    return [replace(plain[0], targets=targets)], [remark]


def _subject(
    now: DebugState, found: Findings
) -> tuple[list[DebugText], DebugFocus | None, list[Html]]:
    """The picked word is the one that the link names, or else the first that had a real choice."""
    asked, remarks = questions(now)
    spelled, both, sides = ("", "") if now.targets else now.overrides, [], []
    for n, question in enumerate(asked, 1):
        others = {method: said for (q, method), said in found.opinions if q == question}
        both.append(DebugText(n, question, now.method, others, spelled[n - 1]))
        try:
            require_english(question.text, now.settings, f"Text {n}")
            sides.append(both[-1])
        except NotEnglish as error:
            remarks.append(not_english(error))
    remarks += ByHand.fit(now.texts, spelled, now.method, now.settings).messages
    try:
        right = tuple(wordnet().names[wordnet().sense(name)] for name in now.expected)
    except StsimError as error:
        remarks.append(note(f"This link's expected sense is not used. {error}", kind="warning"))
        right = ()

    place = locate([side.question.passage(now.method) for side in both], now.side, now.word)
    if place and both[place[0]] in sides:
        side, position = both[place[0]], place[1]
    else:
        if now.word:
            remarks += [] if place else [not_found(now.word)]
            right = ()
        in_turn = sorted(sides, key=lambda side: side.number != now.side)
        words = [(side, word) for side in in_turn for word in side.result.words]
        if not words:
            return sides, None, remarks
        with_choice = [pair for pair in words if len(pair[1].candidates) > 1]
        side, word = max(
            with_choice or words,
            key=lambda pair: (bool(pair[1].sense), pair[0] is in_turn[0], not pair[1].fallback),
        )
        position = word.position
    return sides, DebugFocus(side, position, right, found.influences, found.alternatives), remarks


def word_panes(focus: DebugFocus, now: DebugState) -> Html:
    word, side = focus.word, focus.side
    others = other_systems(word.form, now.other_choices)
    if not word.sense:
        return join(untagged(focus), others)
    if now.view == "why":
        place = choice_id(side.number, word.start, side.method)
        off = switching(side.question.settings, word.form, False)
        below = ruled_out(focus), action(f"Switch “{word.text}” off", to=off, cls="link small")
        candidates = candidate_list(word, focus.wanted, focus.override, place, below)
        reasons = why(word, focus.contrast, focus.expected, others, remedies(focus))
        return tag("div.debug-panes", candidates, reasons)
    return tag("div.debug-panes.even", without_each_word(focus), under_other_settings(focus))


def _similarity(now: DebugState) -> Html:
    return _scored(now.texts, now.overrides, now.method, now.measure, now.settings)


@remembered(size=len)
def _scored(
    texts: tuple[str, str], spelled: tuple[str, str], method: str, name: str, settings: Settings
) -> Html:
    measure, by_hand = MEASURES[name], ByHand.fit(texts, spelled, method, settings)
    pair = one_pair(*texts, method, None, None, settings)
    own = score_of(pair, measure)
    moved = score_of(replace(pair, overrides=by_hand.senses), measure) if by_hand else None
    (remark,) = notes_of(pair, measure, [own if moved is None else moved])
    return similarity_line(measure, method, own, moved, remark)
