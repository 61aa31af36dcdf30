"""The words behind a sense method's score. In a visitor's own data they can be corrected."""

from collections.abc import Mapping, Sequence

from stsim_core.app.benchmark.own_senses import OwnData
from stsim_core.app.debug.debug_state import DebugState, spell_others
from stsim_core.app.upload_reading import place_of
from stsim_core.base.ragged import Ints
from stsim_core.base.settings import Settings
from stsim_core.debugging.spelling import spell_targets
from stsim_core.evaluation.answers import Answers, target_of
from stsim_core.evaluation.systems import WITH_WSI
from stsim_core.lexicon import NO_SENSE, wordnet
from stsim_core.senses.all_methods import METHODS
from stsim_core.text.language import NOT_ENGLISH
from stsim_core.text.passage import read
from stsim_core.text.words import look_up
from stsim_core.views.choosing import menu
from stsim_core.views.markup import Html, action, in_excerpt, join, note, shorten, tag
from stsim_core.views.pager import pager
from stsim_core.views.sense import named_sense, sense_line

_PAGE_SIZE = 15
_AROUND = 130  # characters shown on each side of a word


def instance_list(
    compared: Sequence[Answers],
    every: Sequence[Answers],
    numbers: Ints,
    name: str,
    page: int,
    settings: Settings,
    own: OwnData | None,
) -> Html:
    """One page of these instances, with each compared system's choice.

    Debug is told the choices of all the predictions among `every`. `name` is the page's field.
    """
    undo = own and _last_correction(own)
    if not len(numbers):
        return join(tag("p", "No word fits these filters."), undo)
    shown, turns = pager(len(numbers), page, name, _PAGE_SIZE, "words")
    items = [_item(compared, every, n, settings, own) for n in numbers[shown].tolist()]
    key = "The margin is the chosen sense's lead over the runner-up, on the method's own scale."
    ours = not all(each.given for each in compared)
    return join(turns, tag("ul.sense-words", items), ours and tag("p.soft.small", key), undo)


def instance_card(answers: Answers, number: int, settings: Settings) -> Html:
    """One instance, as the list shows it."""
    return tag("ul.sense-words", _item([answers], [answers], number, settings, None))


def _last_correction(own: OwnData) -> Html | None:
    """Apart from the list, which a corrected word may leave."""
    if own.last is None:
        return None
    instance, sense = own.corpus.instances[own.last], own.corrections.get(own.last)
    label = "as in the file" if sense is None else named_sense(instance.word, sense)
    said = [tag("b", instance.written), f" in “{shorten(instance.text, 50)}” is now ", label, ". "]
    undo = action("Undo", to={"undo": place_of(instance)}, data_id="undo")
    count = tag("span.soft", f" Corrections so far: {len(own.corrections)}.")
    return tag("div.sense-undo", note(said, undo, count), role="status")


def _item(
    compared: Sequence[Answers],
    every: Sequence[Answers],
    number: int,
    settings: Settings,
    own: OwnData | None,
) -> Html:
    instance = compared[0].corpus.instances[number]
    senses = instance.candidates or look_up(instance.written).candidates
    right = [tag("div", named_sense(instance.word, sense)) for sense in instance.gold[:2]]
    more = len(instance.gold) > 2 and tag("div.soft", f"or {len(instance.gold) - 2} more")
    label = _corrector(own, number, senses) if own else join(right, more)
    others = {each.method: _name(each, number) for each in every if each.given}
    # Debug runs one of ours, beside which it shows what predictions chose.
    ours = next((each for each in (*compared, *every) if not each.given), None)
    rows = [
        join(tag("dt", "Right sense"), tag("dd", label)) if label else None,
        *(
            _choice(each, ours if each.given else each, number, settings, others)
            for each in compared
        ),
    ]
    return tag(
        "li",
        tag("p", in_excerpt(instance.text, instance.start, instance.end, _AROUND)),
        tag("dl.small", rows),
    )


def _name(answers: Answers, number: int) -> str:
    sense = int(answers.sense[number])
    return "" if sense == NO_SENSE else wordnet().names[sense]


def _choice(
    answers: Answers,
    debugged: Answers | None,
    number: int,
    settings: Settings,
    others: Mapping[str, str],
) -> Html:
    instance = answers.corpus.instances[number]
    title = answers.method if answers.given else METHODS[answers.method].full_title
    if answers.refused[number]:
        return join(tag("dt", title), tag("dd", tag("span.badge", NOT_ENGLISH)))
    method = METHODS[debugged.method if debugged else WITH_WSI]
    passage = read(instance.text, settings.or_else(method.defaults))
    target = target_of(instance, passage, bool(debugged and debugged.raw))
    asked = passage.with_targets([target])
    senses = [sense for position in asked.targets for sense in asked.words[position].candidates]
    sense, names = int(answers.sense[number]), wordnet().names
    link = DebugState.opening(
        text1=instance.text,
        override1="",
        targets=spell_targets([target]),
        side=1,
        word=target.start,
        method=method.spelling,
        expected=[names[s] for s in sorted(instance.gold, key=lambda s: s not in senses)],
        others=spell_others(others),
    )

    verdict = ("good", "✓ right") if answers.right[number] else ("bad", "✗ wrong")
    how = "only sense" if len(senses) == 1 else f"margin {answers.margin[number]:.3f}"
    how = "fallback" if answers.fallback[number] else "tie" if answers.tie[number] else how
    pooled = bool(instance.document and method.pooling) and not answers.given
    none = "Left out" if answers.given else "Not in WordNet"
    facts = [
        bool(instance.gold) and tag("span.badge", verdict[1], cls=verdict[0]),
        none if sense == NO_SENSE else named_sense(instance.word, sense),
        sense != NO_SENSE and not answers.given and tag("span.badge", how),
        pooled and tag("span.soft", "Its other uses in the document counted too."),
        action("Open in Debug", to=link, cls="link"),
    ]
    return join(tag("dt", title), tag("dd", ([fact, " "] for fact in facts)))


def _corrector(own: OwnData, number: int, senses: Sequence[int]) -> Html:
    """A form, so that passing over a sense with the arrow keys saves nothing."""
    wn, instance = wordnet(), own.corpus.instances[number]
    place, given = place_of(instance), own.as_read.instances[number].gold
    titles = {"": "(as in the file)" if given else "(not given)"} | {
        wn.names[sense]: sense_line(instance.word, sense) for sense in [*senses, *instance.gold]
    }
    current = wn.names[instance.gold[0]] if instance.gold else None
    label = f"Right sense of {instance.written}, {instance.id}"
    return tag(
        "form.chips",
        menu("sense", titles, current, data_id=f"sense {place} {number}", aria_label=label),
        tag("button", "Save", name="correct", value=place, data_id=f"save {place} {number}"),
        (tag("span", "or ", named_sense(instance.word, sense)) for sense in instance.gold[1:]),
        number in own.corrections and tag("span.badge.first", "corrected"),
    )
