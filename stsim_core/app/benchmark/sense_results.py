"""Sense methods ranked by their score, and the words behind that score."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import fmean

from stsim_core.base.ragged import Ints
from stsim_core.base.settings import Settings
from stsim_core.corpora.instances import Instance
from stsim_core.debugging.spelling import debug_link
from stsim_core.evaluation import sense_scores
from stsim_core.evaluation.answers import Answers, target_of
from stsim_core.evaluation.figures import percent
from stsim_core.evaluation.sense_tables import headline
from stsim_core.lexicon import NO_SENSE, wordnet
from stsim_core.senses.all_methods import METHODS
from stsim_core.text.passage import read
from stsim_core.text.words import look_up
from stsim_core.views.markup import Html, action, bar, join, tag
from stsim_core.views.sense import sense_label, sense_text

PAGE_SIZE = 15
_AROUND = 130  # characters shown on each side of a word


def ranking(results: Sequence[Answers]) -> Html:
    """Best first. Our methods open their errors; others' figures are marked as theirs."""
    rows = [(headline(answers).value, _to_errors(answers), "first") for answers in results]
    rows += [(value, name, "plain") for name, value in _others(results[0])]
    body = [
        tag(
            "tr",
            tag("th", name, scope="row"),
            tag("td", bar(value, role)),
            tag("td.num", percent(value)),
        )
        for value, name, role in sorted(rows, key=lambda row: -row[0])
    ]
    caption = tag("caption.soft", "Best first. Pick a method to see its errors.")
    return join(tag("table.rows.sense-ranking", caption, tag("tbody", body)), _not_run(results))


def _not_run(results: Sequence[Answers]) -> Html | None:
    run = [answers.method for answers in results]
    names = {METHODS[spelling].name for spelling in run}
    offers = [
        action(f"Add {method.title}", to={"methods": ",".join([*run, method.spelling])})
        for method in METHODS
        if method.name not in names
    ]
    return tag("div.chips.small.sense-offers", offers) if offers else None


def _to_errors(answers: Answers) -> Html:
    errors = {"view": "errors", "method": answers.method, "show": None}
    return action(METHODS[answers.method].full_title, to=errors, cls="link")


def _others(answers: Answers) -> list[tuple[Html, float]]:
    """Figures for just this corpus, with its lemmas and tags given."""

    def named(name: str, whose: str) -> Html:
        return join(name, " ", tag("span.printed", whose))

    figures = {
        "twa": lambda: [
            (named("Gloss–context", "as the paper prints it"), sense_scores.PRINTED_MEAN / 100),
            (join("Majority baseline"), fmean(sense_scores.majority(answers.corpus).values())),
        ],
        "all-words": lambda: [
            (join(named(name, "as published"), tag("small.soft", uses)), f1 / 100)
            for name, (f1, uses) in sense_scores.PUBLISHED.items()
        ],
    }
    return [] if answers.raw else figures.get(answers.corpus.name, list)()


@dataclass(frozen=True)
class Correcting:
    """A visitor's own data, whose right senses they may set."""

    id: str
    corrected: Collection[int]


def instance_list(
    compared: Sequence[Answers],
    numbers: Ints,
    page: int,
    settings: Settings,
    correcting: Correcting | None = None,
) -> Html:
    """One page of these instances, with each compared method's choice."""
    if not len(numbers):
        return tag("p", "No word fits these filters.")
    page = min(page, (len(numbers) - 1) // PAGE_SIZE)
    shown = numbers[page * PAGE_SIZE : (page + 1) * PAGE_SIZE].tolist()
    last = page * PAGE_SIZE + len(shown)
    turns = [
        action("Previous", to={"listed": page - 1}, disabled=not page, data_id="previous"),
        action("Next", to={"listed": page + 1}, disabled=last == len(numbers), data_id="next"),
    ]
    count = f"{page * PAGE_SIZE + 1:,} to {last:,} of {len(numbers):,} words"
    made = (
        correcting and correcting.corrected and f"Corrections so far: {len(correcting.corrected)}."
    )
    pager = tag(
        "div.chips", len(numbers) > PAGE_SIZE and turns, tag("span.soft", count), made or None
    )
    items = [_item(compared, number, settings, correcting) for number in shown]
    key = "The margin is the chosen sense's lead over the runner-up, on the method's own scale."
    return join(pager, tag("ul.sense-words", items), tag("p.soft.small", key))


def _item(
    compared: Sequence[Answers], number: int, settings: Settings, correcting: Correcting | None
) -> Html:
    instance = compared[0].corpus.instances[number]
    senses = instance.candidates or look_up(instance.written).candidates
    right = [tag("div", _label(instance, senses, sense)) for sense in instance.gold[:2]]
    more = len(instance.gold) > 2 and tag("div.soft", f"or {len(instance.gold) - 2} more")
    label = _corrector(instance, number, senses, correcting) if correcting else join(right, more)
    rows = [
        join(tag("dt", "Right sense"), tag("dd", label)) if correcting or right else None,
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
    passage = read(instance.text, settings.or_else(method.defaults))
    target = target_of(instance, passage, answers.raw)
    asked = passage.with_targets([target])
    senses = [sense for position in asked.targets for sense in asked.words[position].candidates]
    sense, names = int(answers.sense[number]), wordnet().names
    expected = next((names[s] for s in sorted(instance.gold, key=lambda s: s not in senses)), None)
    link = debug_link(instance.text, [target], target.start, answers.method, expected)

    verdict = ("good", "✓ right") if answers.right[number] else ("bad", "✗ wrong")
    how = "only sense" if len(senses) == 1 else f"margin {answers.margin[number]:.3f}"
    how = "fallback" if answers.fallback[number] else "tie" if answers.tie[number] else how
    facts = [
        bool(instance.gold) and tag("span.badge", verdict[1], cls=verdict[0]),
        "Not in WordNet" if sense == NO_SENSE else _label(instance, senses, sense),
        sense != NO_SENSE and tag("span.badge", how),
        action("Open in Debug", to=link, page="debug", cls="link"),
    ]
    return join(tag("dt", method.full_title), tag("dd", ([fact, " "] for fact in facts)))


def _corrector(
    instance: Instance, number: int, senses: Sequence[int], correcting: Correcting
) -> Html:
    wn, corrected = wordnet(), number in correcting.corrected

    def option(sense: int, place: int) -> Html:
        text = sense_text(instance.word, place, wn.names[sense], wn.gloss(sense), 70)
        value = f"{correcting.id} {number} {wn.names[sense]}"
        return tag("option", text, value=value, selected=(sense,) == instance.gold[:1])

    first = (
        "(undo the correction)"
        if corrected
        else "(as in the file)"
        if instance.gold
        else "(not given)"
    )
    options = [option(s, n) for n, s in enumerate(dict.fromkeys([*senses, *instance.gold]))]
    menu = tag(
        "select",
        tag("option", first, value=f"{correcting.id} {number}"),
        options,
        name="correct",
        data_id=f"correct {number}",
        aria_label=f"Right sense of {instance.written}, {instance.id}",
    )
    others = [wn.names[sense] for sense in instance.gold[1:]]
    return join(
        menu,
        [[" or ", tag("code", name)] for name in others],
        corrected and [" ", tag("span.badge.first", "corrected")],
    )
