"""Sense methods ranked by their score."""

from collections.abc import Sequence
from statistics import fmean

from stsim_core.corpora.instances import SenseCorpus
from stsim_core.evaluation import sense_scores
from stsim_core.evaluation.figures import percent
from stsim_core.evaluation.system_result import SystemResult
from stsim_core.senses.all_methods import METHODS
from stsim_core.views.markup import Html, action, bar, join, tag
from stsim_core.views.tables import table_row


def ranking(corpus: SenseCorpus, results: Sequence[SystemResult], raw: bool) -> Html:
    """Best first. Our methods open their errors; others' figures are marked as theirs."""
    rows = [(each.headline.value, _to_errors(each.system.method), "first") for each in results]
    if not raw:
        rows += [(value, name, "plain") for name, value in _others(corpus)]
    body = [
        table_row(name, tag("td", bar(value, role)), tag("td.num", percent(value)))
        for value, name, role in sorted(rows, key=lambda row: -row[0])
    ]
    caption = tag("caption.soft", "Best first. Pick a method to see its errors.")
    return join(tag("table.rows.sense-ranking", caption, tag("tbody", body)), _not_run(results))


def _not_run(results: Sequence[SystemResult]) -> Html | None:
    run = [each.system.method for each in results]
    names = {METHODS[spelling].name for spelling in run}
    offers = [
        action(f"Add {method.title}", to={"methods": ",".join([*run, method.spelling])})
        for method in METHODS
        if method.name not in names
    ]
    return tag("div.chips.small.sense-offers", offers) if offers else None


def _to_errors(method: str) -> Html:
    errors = {"view": "errors", "method": method, "show": None}
    return action(METHODS[method].full_title, to=errors, cls="link")


def _others(corpus: SenseCorpus) -> list[tuple[Html, float]]:
    """Figures for just this corpus, with its lemmas and tags given."""

    def named(name: str, whose: str) -> Html:
        return join(name, " ", tag("span.printed", whose))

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
