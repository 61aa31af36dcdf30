"""The Word senses page, used in Chromium."""

import csv
import re
from pathlib import Path

from playwright.sync_api import expect

from stsim_core import METHODS
from stsim_core.corpora.twa import read_twa
from stsim_core.evaluation.answers import answer
from tests.serving import free_port, serve, settle
from tests.test_cases import MARKUP
from tests.test_sense_data import FINANCIAL, KEYS, MONEY, RIVER, XML
from tests.test_uploads import paste, pick, too_large_for_the_tab, upload, workbook

SLOPE = "bank.n.01"


def figures(page):
    return page.get_by_role("region", name="Results by sense method")


def row(page, text):
    return page.locator("ul.sense-words li", has_text=text).first


def correct(page, text, sense):
    row(page, text).get_by_role("combobox").select_option(sense)
    row(page, text).get_by_role("button", name="Save").click()
    expect(page.locator(".sense-undo")).to_contain_text(sense)


def expect_corrected(page, text, sense):
    expect(row(page, text)).to_contain_text("corrected")
    expect(row(page, text).get_by_role("combobox")).to_have_value(sense)


def own_page(visit, url, **parameters):
    return visit(url, "benchmark", corpus="own", methods="first-sense", view="errors", **parameters)


def test_an_error_is_found_by_filters_and_opens_in_the_debugger(visit, server):
    page = visit(server, "benchmark", methods="gloss-context,lesk", papers="yes")
    expect(page.get_by_role("region", name="Table 1")).to_contain_text("70.0 paper 75.6")
    page.get_by_role("button", name="Gloss–context", exact=True).click()
    pick(page, "While this system is right", "Simplified Lesk")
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
    page.get_by_role("button", name="Add six published systems").click()
    expect(page.get_by_role("row", name="UKB")).to_contain_text("67.3")
    expect(figures(page).get_by_role("row", name="ESCHER 2 left out")).to_contain_text("80.7")
    page.get_by_role("button", name="Systems").click()
    page.get_by_text("Raw text").click()
    expect(page.get_by_text("UKB")).to_have_count(0)
    expect(figures(page)).not_to_contain_text("65.2")


def test_without_corpora_the_sample_is_shown_and_marked(visit, bare_server):
    page = visit(bare_server, "benchmark", view="nonsense", listed="99", word="?")
    expect(page.get_by_text("built-in sample of 63 model-labelled")).to_be_visible()
    expect(page.get_by_role("button", name="Download the corpus")).to_be_visible()
    expect(figures(page)).to_contain_text("Nouns (38)")


def test_own_rows_are_corrected_downloaded_and_private(visit, bare_server):
    page = visit(bare_server, "benchmark", corpus="own", methods="first-sense")
    rows = f"{RIVER}\tbank\n{MONEY}\tbank\n{MARKUP}\tcosts"
    paste(page, rows)
    expect(page.locator("ul.sense-words li > p").filter(has_text="costs")).to_have_text(MARKUP)

    correct(page, MONEY, FINANCIAL)
    expect(row(page, MONEY)).to_contain_text("✗ wrong")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download choices").click()
    table = list(csv.DictReader(Path(saved.value.path()).read_text("utf-8-sig").splitlines()))
    assert [(row["text"], row["sense"], row["first-sense"]) for row in table[:2]] == [
        (RIVER, "", "bank.n.01"),
        (MONEY, FINANCIAL, "bank.n.01"),
    ]

    other = visit(page.url.split("/benchmark")[0], "benchmark", corpus="own", view="errors")
    expect(other.get_by_text("Give your own data here")).to_be_visible()
    expect(other.locator("ul.sense-words")).to_have_count(0)


def test_a_sense_is_saved_only_on_confirming_and_can_be_undone(visit, bare_server):
    page = own_page(visit, bare_server)
    paste(page, f"text,word,sense\n{MONEY},bank,{FINANCIAL}")
    senses = row(page, MONEY).get_by_role("combobox")
    senses.press("ArrowUp")  # to the method's own choice, which would take the row off the list
    pick(page, "Word", "bank")
    expect(senses).to_have_value(SLOPE)
    expect(row(page, MONEY)).to_contain_text("✗ wrong")
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)

    correct(page, MONEY, "bank.n.03")
    correct(page, MONEY, SLOPE)
    expect(page.get_by_text("No word fits these filters")).to_be_visible()
    expect(page.get_by_role("button", name="Undo")).to_be_in_viewport()
    for before in ("bank.n.03", FINANCIAL):
        page.get_by_role("button", name="Undo").click()
        expect(senses).to_have_value(before)
    expect(row(page, MONEY)).not_to_contain_text("corrected")


def test_corrections_outlast_another_sheet_and_label_column(visit, bare_server):
    page, head = own_page(visit, bare_server, show="all"), ("text", "word", "sense", "second")
    sheets = {"one": [head, (MONEY, "bank", SLOPE, SLOPE)], "two": [head, (RIVER, "bank", "", "")]}
    upload(page, "two.xlsx", workbook(**sheets))
    correct(page, MONEY, FINANCIAL)
    pick(page, "Right sense", "second")
    expect(page.get_by_text("'second' as the right sense")).to_be_visible()
    expect_corrected(page, MONEY, FINANCIAL)
    pick(page, "Sheet", "two")
    expect(row(page, RIVER)).not_to_contain_text("corrected")
    pick(page, "Sheet", "one")
    expect_corrected(page, MONEY, FINANCIAL)


def test_pasted_rows_and_corrections_outlast_a_new_row_a_reload_and_the_session(visit, tmp_path):
    port = free_port()
    with serve(port=port, STSIM_DATA=str(tmp_path)) as app:
        page = own_page(visit, app.url)
        paste(page, f"{MONEY}\tbank")
        correct(page, MONEY, FINANCIAL)
        paste(page, rows := f"{RIVER}\tbank\n{MONEY}\tbank")
        expect(row(page, RIVER)).not_to_contain_text("corrected")
        expect_corrected(page, MONEY, FINANCIAL)
        page.reload()
        expect_corrected(page, MONEY, FINANCIAL)
        settle(page)
        session = page.evaluate(stored := "JSON.parse(sessionStorage.stsim).id")
    with serve(port=port, STSIM_DATA=str(tmp_path)):
        page.wait_for_function(f"{stored} !== {session!r}")
        settle(page)  # until then, the list on screen is the old session's
        correct(page, RIVER, SLOPE)
        expect_corrected(page, MONEY, FINANCIAL)
        expect(page.get_by_role("textbox", name="Or paste rows")).to_have_value(rows)


def test_corrections_return_with_a_file_that_was_too_large_to_keep(visit, bare_server):
    page, rows = own_page(visit, bare_server), too_large_for_the_tab(f"text,word\n{MONEY},bank")
    upload(page, "big.csv", rows)
    correct(page, MONEY, FINANCIAL)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("big.csv is no longer here")
    expect(page.get_by_role("alert")).to_contain_text("your 1 correction")
    settle(page)
    expect(page.locator("ul.sense-words")).to_have_count(0)
    upload(page, "big.csv", rows)
    expect_corrected(page, MONEY, FINANCIAL)


def test_debug_is_told_every_right_sense(visit, bare_server):
    page = own_page(visit, bare_server, show="all")
    paste(page, f"text,word,sense\n{MONEY},bank,{FINANCIAL} {SLOPE}")
    expect(row(page, MONEY)).to_contain_text("✓ right")
    page.get_by_role("button", name="Open in Debug").click()
    expect(page).to_have_url(re.compile(rf"/debug\?.*expected={FINANCIAL}%2C{SLOPE}"))
    expect(page.get_by_text("The method chose the sense you expected")).to_be_visible()


def test_a_row_in_another_language_gets_no_sense_and_is_no_error(visit, bare_server):
    page, german = own_page(visit, bare_server, show="all"), "Ich habe mein Geld zur Bank gebracht."
    paste(page, f"text,word,sense\n{german},Bank,{FINANCIAL}\n{MONEY},bank,{FINANCIAL}")
    expect(row(page, german).locator("dd").last).to_have_text("not English")
    pick(page, "Its choices", "Wrong")
    expect(page.locator("ul.sense-words li > p")).to_have_text([MONEY])


def test_own_xml_is_scored_with_its_keys(visit, bare_server):
    page = visit(bare_server, "benchmark", corpus="own", form="xml", methods="first-sense")
    upload(page, "x.xml", XML)
    expect(page.get_by_text("Read x.xml: 4 words")).to_be_visible()
    upload(page, "x.key", KEYS, keys=True)
    expect(figures(page)).to_contain_text("57.1")


def test_a_method_that_needs_the_model_says_so_and_the_others_still_run(visit, bare_server):
    page = visit(bare_server, "benchmark", corpus="sense-sample", methods="lesk,embedding")
    expect(page.get_by_text("sentence encoder")).to_be_visible()
    expect(figures(page).get_by_role("rowheader")).to_have_text(["Simplified Lesk"])


def test_our_best_method_is_there_unasked_once_it_is_installed(visit, server, model):
    page = visit(server, "benchmark", corpus="sense-sample")
    expect(figures(page)).to_contain_text(METHODS["embedding"].title)
