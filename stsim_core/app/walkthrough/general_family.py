"""The walk-through of any sense method, from nothing but its evidence."""

from stsim_core.app.walkthrough.family import Family, Scene, Step
from stsim_core.app.walkthrough.shared_steps import choice_step, glosses_step, listed, words_step
from stsim_core.app.walkthrough.sheet_parts import filled
from stsim_core.lexicon import wordnet
from stsim_core.senses.method import Contribution, Evidence, SenseMethod
from stsim_core.views.markup import Html, bar, join, link_button, shorten, tag
from stsim_core.views.questions import StepQuestion
from stsim_core.views.sense import named_sense
from stsim_core.views.tables import table, table_row
from stsim_core.views.vectors import BLANK, enough_decimals


def _total(evidence: Evidence) -> float:
    return sum(part.value for part in evidence.contributions)


def _parts(evidence: Evidence) -> list[tuple[Contribution, str]]:
    """Each with its value as printed."""
    values = enough_decimals([part.value for part in evidence.contributions], sum, _total(evidence))
    return list(zip(evidence.contributions, values, strict=True))


def _is_sum(evidence: Evidence) -> bool:
    """Whether the total is anything but a value on show."""
    return sum(part.value != 0 for part in evidence.contributions) > 1


def _evidence(scene: Scene) -> Html:
    focus, evidence = scene.focus, scene.focus.working
    longest = max((abs(part.value) for part in evidence.contributions), default=0) or 1

    def row(part: Contribution, printed: str) -> Html:
        value: str = printed
        if part.senses and part.measure:
            a, b = (wordnet().names[sense] for sense in part.senses)
            value = link_button(printed, a=a, b=b, measure=part.measure)
        length = bar(abs(part.value) / longest, "bad" if part.value < 0 else "second")
        cells = tag("td.num", length, " ", value), tag("td.small", shorten(part.note, 140))
        return table_row(part.word, cells, cls="num")

    rows = [row(*part) for part in _parts(evidence)]
    total = BLANK if scene.hiding else f"{_total(evidence):.3f}"
    is_other = evidence.adds_up_to != "score" and not scene.hiding
    return join(
        listed(["Part", "Adds", "Why"], rows, "Evidence", f"evidence {focus.number}")
        if rows
        else tag("p", "Nothing speaks for this candidate."),
        tag(
            "p.formula",
            f"{evidence.adds_up_to.capitalize()} = ",
            tag("b", total),
            is_other and f", which makes the score {focus.candidate.score:.3f}",
        ),
        not scene.hiding and [tag("p.small.soft", said) for said in evidence.notes],
    )


def _ask_total(scene: Scene) -> StepQuestion | None:
    evidence = scene.focus.working
    prompt = f"Add up the parts: what is the {evidence.adds_up_to}?"
    return StepQuestion(prompt, "number", _total(evidence)) if _is_sum(evidence) else None


def _sheet(scene: Scene, solved: bool) -> Html:
    word, evidence = scene.focus.word, scene.focus.evidence
    rows = (
        table_row(
            named_sense(word.form, c.sense, 80),
            tag("td", "; ".join(f"{p.word} {value}" for p, value in _parts(own) if p.value) or "–"),
            tag("td.num", filled(f"{_total(own):.3f}", solved)),
        )
        for c, own in zip(word.candidates, evidence, strict=True)
    )
    total = evidence[0].adds_up_to
    return join(
        tag("p", word.method.summary),
        tag(
            "h3", "Add up each candidate's parts, and choose the highest. A tie goes to the first."
        ),
        table(["Candidate", "Parts", total.capitalize()], rows, cls="rows"),
    )


def general_family(method: SenseMethod) -> Family:
    said = method.summary.replace("{", "{{").replace("}", "}}")
    evidence = Step(
        "evidence", "Evidence", "Evidence", said, _evidence, (3, 4), _ask_total, of_candidate=True
    )
    return Family(
        title=method.full_title,
        code=(
            (0, "W ← the content words"),
            (0, "for each word w in W"),
            (1, "for each sense s of w"),
            (2, "find the evidence for s"),
            (2, "score(s) ← its sum"),
            (1, "sense(w) ← the best s"),
        ),
        steps=(words_step(0, 1), glosses_step(2), evidence, choice_step(5)),
        score_name="Score",
        score_step="evidence",
        sheet=_sheet,
    )
