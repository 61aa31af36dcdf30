"""Sense methods ranked by their score."""

from collections.abc import Sequence
from statistics import fmean

from stsim_core.evaluation import sense_scores
from stsim_core.evaluation.answers import Answers
from stsim_core.evaluation.figures import percent
from stsim_core.evaluation.sense_tables import headline
from stsim_core.senses.all_methods import METHODS
from stsim_core.views.markup import Html, action, bar, join, tag
from stsim_core.views.tables import table_row


def ranking(results: Sequence[Answers]) -> Html:
    """Best first. Our methods open their errors; others' figures are marked as theirs."""
    rows = [(headline(answers).value, _to_errors(answers), "first") for answers in results]
    rows += [(value, name, "plain") for name, value in _others(results[0])]
    body = [
        table_row(name, tag("td", bar(value, role)), tag("td.num", percent(value)))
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

    corpus = answers.corpus
    if answers.raw:
        return []
    if corpus.meanings:
        return [
            (named("Gloss–context", "as the paper prints it"), sense_scores.PRINTED_MEAN / 100),
            (join("Majority baseline"), fmean(sense_scores.majority(corpus).values())),
        ]
    published = sense_scores.PUBLISHED if corpus.name == sense_scores.PUBLISHED_ON else {}
    return [
        (join(named(name, "as published"), tag("small.soft", uses)), f1 / 100)
        for name, (f1, uses) in published.items()
    ]
