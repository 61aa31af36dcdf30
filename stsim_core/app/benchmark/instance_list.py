"""The words behind a sense method's score. In a visitor's own data they can be corrected."""

from collections.abc import Sequence

from stsim_core.app.benchmark.own_senses import OwnData
from stsim_core.app.debug.debug_state import DebugState
from stsim_core.app.upload_reading import place_of
from stsim_core.base.ragged import Ints
from stsim_core.base.settings import Settings
from stsim_core.corpora.instances import Instance
from stsim_core.debugging.spelling import spell_targets
from stsim_core.evaluation.answers import Answers, target_of
from stsim_core.lexicon import NO_SENSE, wordnet
from stsim_core.senses.all_methods import METHODS
from stsim_core.text.language import NOT_ENGLISH
from stsim_core.text.passage import read
from stsim_core.text.words import look_up
from stsim_core.views.choosing import menu
from stsim_core.views.markup import Html, action, join, note, shorten, tag
from stsim_core.views.pager import pager
from stsim_core.views.sense import sense_label, sense_text

_PAGE_SIZE = 15
_AROUND = 130  # characters shown on each side of a word


def instance_list(
    compared: Sequence[Answers], numbers: Ints, page: int, settings: Settings, own: OwnData | None
) -> Html:
    """One page of these instances, with each compared method's choice."""
    undo = own and _last_correction(own)
    if not len(numbers):
        return join(tag("p", "No word fits these filters."), undo)
    shown, turns = pager(len(numbers), page, "listed", _PAGE_SIZE, "words")
    items = [_item(compared, number, settings, own) for number in numbers[shown].tolist()]
    key = "The margin is the chosen sense's lead over the runner-up, on the method's own scale."
    return join(turns, tag("ul.sense-words", items), tag("p.soft.small", key), undo)


def instance_card(answers: Answers, number: int, settings: Settings) -> Html:
    """One instance, as the list shows it."""
    return tag("ul.sense-words", _item([answers], number, settings, None))


def _last_correction(own: OwnData) -> Html | None:
    """Apart from the list, which a corrected word may leave."""
    if own.last is None:
        return None
    instance, sense = own.corpus.instances[own.last], own.corrections.get(own.last)
    label = "as in the file" if sense is None else tag("code", wordnet().names[sense])
    said = [tag("b", instance.written), f" in “{shorten(instance.text, 50)}” is now ", label, ". "]
    undo = action("Undo", to={"undo": place_of(instance)}, data_id="undo")
    count = tag("span.soft", f" Corrections so far: {len(own.corrections)}.")
    return tag("div.sense-undo", note(said, undo, count), role="status")


def _item(
    compared: Sequence[Answers], number: int, settings: Settings, own: OwnData | None
) -> Html:
    instance = compared[0].corpus.instances[number]
    senses = instance.candidates or look_up(instance.written).candidates
    right = [tag("div", _label(instance, senses, sense)) for sense in instance.gold[:2]]
    more = len(instance.gold) > 2 and tag("div.soft", f"or {len(instance.gold) - 2} more")
    label = _corrector(own, number, senses) if own else join(right, more)
    rows = [
        join(tag("dt", "Right sense"), tag("dd", label)) if label else None,
        *(_choice(answers, number, settings) for answers in compared),
    ]
    return tag("li", tag("p", _excerpt(instance)), tag("dl.small", rows))


def _excerpt(instance: Instance) -> list[object]:
    before, after = instance.text[: instance.start], instance.text[instance.end :]
    if len(before) > _AROUND:
        before = "…" + before[-_AROUND:].split(" ", 1)[-1]
    if len(after) > _AROUND:
        after = after[:_AROUND].rsplit(" ", 1)[0] + "…"
    return [before, tag("mark", instance.written), after]


def _label(instance: Instance, senses: Sequence[int], sense: int) -> Html:
    wn = wordnet()
    if sense not in senses:
        return join(tag("code", wn.names[sense]), " ", wn.gloss(sense))
    return sense_label(instance.word, senses.index(sense), wn.names[sense], wn.gloss(sense), 70)


def _choice(answers: Answers, number: int, settings: Settings) -> Html:
    instance, method = answers.corpus.instances[number], METHODS[answers.method]
    if answers.refused[number]:
        return join(tag("dt", method.full_title), tag("dd", tag("span.badge", NOT_ENGLISH)))
    passage = read(instance.text, settings.or_else(method.defaults))
    target = target_of(instance, passage, answers.raw)
    asked = passage.with_targets([target])
    senses = [sense for position in asked.targets for sense in asked.words[position].candidates]
    sense, names = int(answers.sense[number]), wordnet().names
    link = DebugState.opening(
        text1=instance.text,
        override1="",
        targets=spell_targets([target]),
        side=1,
        word=target.start,
        method=answers.method,
        expected=[names[s] for s in sorted(instance.gold, key=lambda s: s not in senses)],
    )

    verdict = ("good", "✓ right") if answers.right[number] else ("bad", "✗ wrong")
    how = "only sense" if len(senses) == 1 else f"margin {answers.margin[number]:.3f}"
    how = "fallback" if answers.fallback[number] else "tie" if answers.tie[number] else how
    facts = [
        bool(instance.gold) and tag("span.badge", verdict[1], cls=verdict[0]),
        "Not in WordNet" if sense == NO_SENSE else _label(instance, senses, sense),
        sense != NO_SENSE and tag("span.badge", how),
        action("Open in Debug", to=link, cls="link"),
    ]
    return join(tag("dt", method.full_title), tag("dd", ([fact, " "] for fact in facts)))


def _corrector(own: OwnData, number: int, senses: Sequence[int]) -> Html:
    """A form, so that passing over a sense with the arrow keys saves nothing."""
    wn, instance = wordnet(), own.corpus.instances[number]
    place, given = place_of(instance), own.as_read.instances[number].gold
    titles = {"": "(as in the file)" if given else "(not given)"} | {
        wn.names[sense]: sense_text(instance.word, rank, wn.names[sense], wn.gloss(sense), 70)
        for rank, sense in enumerate(dict.fromkeys([*senses, *instance.gold]))
    }
    current = wn.names[instance.gold[0]] if instance.gold else None
    label = f"Right sense of {instance.written}, {instance.id}"
    return tag(
        "form.chips",
        menu("sense", titles, current, data_id=f"sense {place} {number}", aria_label=label),
        tag("button", "Save", name="correct", value=place, data_id=f"save {place} {number}"),
        (tag("span", "or ", tag("code", wn.names[sense])) for sense in instance.gold[1:]),
        number in own.corrections and tag("span.badge.first", "corrected"),
    )
