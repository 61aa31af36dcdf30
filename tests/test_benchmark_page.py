"""The Sense benchmark page, used in Chromium."""

import csv
import re
from pathlib import Path

from playwright.sync_api import expect

from stsim_core import METHODS
from stsim_core.corpora.twa import read_twa
from stsim_core.evaluation.answers import answer
from tests.serving import settle
from tests.test_cases import MARKUP
from tests.test_sense_data import FINANCIAL, KEYS, MONEY, RIVER, XML

expect.set_options(timeout=60_000)


def pick(page, menu, option):
    page.get_by_role("combobox", name=menu).click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def figures(page):
    return page.get_by_role("region", name="Results by sense method")


def test_an_error_is_found_by_filters_and_opens_in_the_debugger(visit, server):
    page = visit(server, "benchmark", methods="gloss-context,lesk")
    expect(page.get_by_role("region", name="Table 1")).to_contain_text("70.0 paper 75.6")
    page.get_by_role("button", name="Gloss–context", exact=True).click()
    pick(page, "While this method is right", "Simplified Lesk")
    pick(page, "Word", "plant")

    twa = read_twa()
    ours, lesk = answer(twa, "gloss-context"), answer(twa, "lesk")
    errors = [n for n in twa.by_word["plant"] if lesk.right[n] and not ours.right[n]]
    expect(page.get_by_text(f"1 to 15 of {len(errors)} words")).to_be_visible()
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_text("16 to")).to_be_visible()
    pick(page, "Its choices", "All, closest call first")
    expect(page.get_by_text("1 to 15 of")).to_be_visible()
    pick(page, "Its choices", "Wrong")

    first = page.locator("ul.sense-words li").first
    right, chosen = (first.locator("dd code").nth(n).inner_text() for n in (0, 1))
    first.get_by_role("button", name="Open in Debug").first.click()
    expect(page).to_have_url(re.compile(rf"/debug\?.*expected={right}"))
    expect(page.get_by_role("textbox", name="Text 1")).to_have_value(twa.instances[errors[0]].text)
    expect(
        page.locator(".stsim").filter(has_text=right).filter(has_text=chosen).first
    ).to_be_visible()


def test_all_words_stands_beside_published_figures_unless_it_is_read_raw(visit, server):
    page = visit(server, "benchmark", corpus="all-words", methods="first-sense")
    expect(figures(page)).to_contain_text("65.2")
    expect(page.get_by_role("row", name="UKB as published")).to_contain_text("67.3")
    page.get_by_role("button", name="Add Simplified Lesk").click()
    expect(figures(page)).to_contain_text("Simplified Lesk")
    page.get_by_text("Raw text").click()
    expect(page.get_by_text("UKB")).to_have_count(0)
    expect(figures(page)).not_to_contain_text("65.2")


def test_without_corpora_the_sample_is_shown_and_marked(visit, bare_server):
    page = visit(bare_server, "benchmark", view="nonsense", listed="99", word="?", correct="1 2 3")
    expect(page.get_by_text("built-in sample of 63 model-labelled")).to_be_visible()
    expect(page.get_by_role("button", name="Download the corpus")).to_be_visible()
    expect(figures(page)).to_contain_text("Nouns (38)")


def test_own_rows_are_corrected_downloaded_and_private(visit, bare_server):
    page = visit(bare_server, "benchmark", corpus="own", methods="first-sense")
    rows = f"{RIVER}\tbank\n{MONEY}\tbank\n{MARKUP}\tcosts"
    page.get_by_role("textbox", name="Or paste rows").fill(rows)
    page.get_by_role("button", name="Read the pasted rows").click()
    expect(page.locator("ul.sense-words li > p").filter(has_text="costs")).to_have_text(MARKUP)

    page.get_by_role("combobox", name="Right sense of bank, line 2").select_option(index=2)
    expect(page.locator("ul.sense-words li", has_text=MONEY)).to_contain_text("✗ wrong")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download choices").click()
    table = list(csv.DictReader(Path(saved.value.path()).read_text("utf-8-sig").splitlines()))
    assert [(row["text"], row["sense"], row["first-sense"]) for row in table[:2]] == [
        (RIVER, "", "bank.n.01"),
        (MONEY, FINANCIAL, "bank.n.01"),
    ]

    other = visit(page.url.split("/benchmark")[0], "benchmark", corpus="own", view="errors")
    expect(other.locator("ul.sense-words")).not_to_contain_text(MONEY)


def test_own_xml_is_scored_with_its_keys(visit, bare_server):
    page = visit(bare_server, "benchmark", corpus="own", form="xml", methods="first-sense")
    for number, (name, content) in enumerate({"x.xml": XML, "x.key": KEYS}.items()):
        file = {"name": name, "mimeType": "text/plain", "buffer": content}
        page.locator("input[type=file]").nth(number).set_input_files(file)
        expect(page.get_by_text("4 instances")).to_be_visible()
    expect(figures(page)).to_contain_text("57.1")


def test_a_method_that_needs_the_model_says_so_and_the_others_still_run(visit, bare_server):
    page = visit(bare_server, "benchmark", corpus="sense-sample", methods="lesk,embedding")
    expect(page.get_by_text("sentence encoder")).to_be_visible()
    expect(figures(page).get_by_role("rowheader")).to_have_text(["Simplified Lesk"])


def test_a_slow_method_runs_only_when_added(visit, server, model):
    page, title = visit(server, "benchmark", corpus="sense-sample"), METHODS["embedding"].title
    expect(figures(page)).not_to_contain_text(title)
    page.get_by_role("button", name=f"Add {title}").click()
    expect(figures(page)).to_contain_text(title)
