"""The pages of results keep what was chosen, and their numbers hold on the far side of a link."""

import csv
import io
import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

import stsim_core as stsim
from tests.serving import by_menu, settle

expect.set_options(timeout=60_000)

PAIRS = [
    ("The bank approved\nthe loan quickly.", "The lender granted the bank credit.", 1),
    ("We fished from the river bank.", "The bank raised its rates.", 0),
    ("A crane lifted the steel beam.", "The machine raised a beam.", 1),
]
GERMAN = ("Der Hund schläft heute unter dem Tisch.", "Die Katze sitzt lieber auf dem Dach.", 0)


def upload(page, rows, header=("text1", "text2", "label")):
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": text.getvalue().encode()}
    page.locator("input[type=file]").first.set_input_files(file)


def parameters(url):
    return parse_qs(urlsplit(url).query)


def follow(page, item, link):
    """Gives the score in the list, once the page that explains it has opened."""
    score = item.locator("b.num").first.inner_text()
    item.get_by_role("button", name=link).click()
    expect(page).to_have_title(re.compile("Compare" if link == "Compare" else "Walk-through"))
    settle(page)
    return score


def test_your_data_has_its_controls_after_msrp(visit, server):
    page = visit(server, "your_data", data="sample", view="distributions", measures="path,lin,jcn")
    by_menu(page, "MSRP", "Sentence pairs")
    page.get_by_role("button", name="Systems").click()
    expect(page.locator("[class*=st-key-widget_measures]")).to_contain_text(
        re.compile("Path.*Lin.*J&C")
    )
    expect(page.get_by_role("slider")).to_have_value("0.5")
    expect(page.locator("table.counts tbody tr")).to_have_count(6)


def test_choices_survive_the_menu_and_a_filter_goes_back_to_the_first_page(visit, server):
    chosen = {"split": "train", "measures": "dice,mihalcea:lin-chosen", "senses": "lesk"}
    page = visit(server, "msrp", view="pairs", low=30, **chosen)
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_text("21 to 40 of")).to_be_visible()
    url, first = page.url, page.locator("ul.pairs li").first.inner_text()
    by_menu(page, "Words", "MSRP")
    assert parameters(page.url) == parameters(url)
    assert page.locator("ul.pairs li").first.inner_text() == first

    for menu, option in [("Label", "Not paraphrase"), ("Highest first under", "Dice")]:
        page.get_by_role("combobox", name=menu).click()
        page.get_by_role("option", name=option).click()
        expect(page.get_by_text(re.compile("^1 to 20 of"))).to_be_visible()
        page.get_by_role("button", name="Next").click()
        expect(page.get_by_text("21 to 40 of")).to_be_visible()


def test_the_sense_benchmarks_choices_survive_the_menu(visit, server):
    chosen = {"corpus": "all-words", "part": "semeval2007", "methods": "lesk,first-sense"}
    page = visit(server, "benchmark", raw="yes", **chosen)
    url, table = page.url, page.locator("table.estimates").inner_text()
    by_menu(page, "Words", "Word senses")
    assert parameters(page.url) == parameters(url)
    assert page.locator("table.estimates").inner_text() == table
    page.get_by_role("button", name="Systems").click()
    expect(page.get_by_role("switch", name="Raw text")).to_be_checked()


@pytest.mark.parametrize(
    "where",
    [
        {"path": "msrp"},
        {"path": "msrp", "split": "train"},
        {"path": "msrp", "split": "all"},
        {"path": "msrp", "idf": "outside"},
        {"path": "your_data", "data": "sample", "idf": "pairs"},
    ],
    ids=str,
)
def test_a_wrongly_accepted_pair_has_the_same_score_on_compare(visit, server, where):
    page = visit(server, measures="svsm", threshold=40, cell="svsm|fp", **where)
    item = page.get_by_role("dialog").locator("ul.pairs li").nth(4)
    expect(item).to_be_visible()
    assert not item.get_by_role("button", name="Walk through").count()
    score = follow(page, item, "Compare")
    expect(page.locator(".working").first).to_contain_text(score)


@pytest.mark.parametrize("idf", ["default", "pairs"])
def test_every_measures_score_of_an_upload_is_the_same_on_compare(visit, server, model, idf):
    page = visit(server, "your_data", view="pairs", measures="dice")
    upload(page, PAIRS)
    expect(page.locator("ul.pairs li")).to_have_count(3)
    for measure in stsim.MEASURES:
        if measure.uses_corpus or idf == "default":
            page.goto(f"{server}/your_data?view=pairs&measures={measure.name}&idf={idf}")
            score = follow(page, page.locator("ul.pairs li", has_text="approved"), "Compare")
            expect(page.locator(".working").first).to_contain_text(score)
    expect(page.get_by_role("textbox", name="Text 1")).to_have_value(re.compile(r"approved\sthe"))


@pytest.mark.parametrize("link", ["Walk through", "Compare"])
def test_a_score_without_wsi_stays_without(visit, server, link):
    page = visit(server, "your_data", view="pairs", measures="path", x="path first-sense")
    upload(page, PAIRS)
    score = follow(page, page.locator("ul.pairs li", has_text="fished"), link)
    assert score != f"{stsim.similarity(*PAIRS[1][:2], 'path'):.3f}"
    said = page.get_by_test_id("stMain")
    expect(said).to_contain_text(re.compile(rf"without WSI\W*{score}", re.IGNORECASE))
    expect(said).not_to_contain_text(re.compile(rf"with WSI\W*{score}", re.IGNORECASE))


@pytest.mark.parametrize(
    ("path", "link"),
    [
        ("your_data", {"view": "pairs", "point": "lin first-sense|1"}),
        ("benchmark", {"corpus": "own"}),
    ],
)
def test_a_link_about_an_upload_never_shows_the_sample(visit, bare_server, path, link):
    page = visit(bare_server, path, **link)
    expect(page.locator("input[type=file]").first).to_be_attached()
    assert not page.locator("ul.pairs, table.estimates, .js-plotly-plot, [role=dialog]").count()


def test_a_pair_that_is_not_english_is_left_out_until_overruled(visit, bare_server):
    page = visit(bare_server, "your_data", view="pairs", measures="lin")
    upload(page, [GERMAN, *PAIRS])
    expect(page.get_by_role("alert")).to_contain_text("Left out as not English: 1 of 4 pairs.")
    last = page.locator("ul.pairs li").last
    expect(last).to_contain_text(re.compile("Der Hund.*not English"))
    assert not last.locator("b.num, button").count()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download scores").click()
    first, *_ = csv.DictReader(io.StringIO(Path(saved.value.path()).read_text("utf-8-sig")))
    assert first["lin gloss-context"] == "" and "not English" in first.values()

    page.get_by_role("radio", name="Distributions").click()
    counts = page.locator("table.counts tbody tr").first.get_by_role("button")
    expect(counts).to_have_count(4)
    assert sum(map(int, counts.all_inner_texts())) == 3
    page.get_by_role("button", name="Read them as English").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    settle(page)
    assert sum(map(int, counts.all_inner_texts())) == 4


def test_the_training_split_is_scored_only_on_request(visit, server):
    fitted = "threshold fitted on train"
    page = visit(server, "msrp", view="results", measures="lin")
    expect(page.get_by_role("columnheader", name=fitted)).to_be_visible()
    assert not page.get_by_text("Also fit thresholds").count()

    page = visit(server, "msrp", view="results", measures="lin", ic="bnc")
    expect(page.get_by_role("columnheader", name="AUC")).to_be_visible()
    assert not page.get_by_role("columnheader", name=fitted).count()
    page.get_by_text("Also fit thresholds").click()
    expect(page.get_by_role("columnheader", name=fitted)).to_be_visible()
