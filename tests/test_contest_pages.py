"""Other systems, slices and any two compared, on the pages in Chromium."""

import csv
import re
from pathlib import Path

from playwright.sync_api import expect

import stsim_core as stsim
from tests.serving import settle
from tests.test_accessibility import serious_faults
from tests.test_pair_pages import open_view
from tests.test_predictions import MINE, MONEY, PAIRS, RIVER, WORDS
from tests.test_uploads import paste, pick


def add_file(page, name, text):
    settle(page)
    page.get_by_role("button", name="Systems").click()
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_test_id("stPopoverBody").locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("listitem").filter(has_text=name)).to_be_visible()
    page.keyboard.press("Escape")
    settle(page)


def mark_as_system(page, column):
    pick(page, "Columns that are another system", column)
    page.keyboard.press("Escape")


def saved(page, kind):
    with page.expect_download() as file:
        page.get_by_role("link", name=f"Save as {kind}").first.click()
    return Path(file.value.path()).read_text("utf-8-sig")


def test_the_sample_opens_on_its_slices_which_sort_save_and_open(visit, bare_server):
    page = visit(bare_server, "your_data")
    page.get_by_role("button", name="synonyms", exact=True).click()
    expect(page.get_by_role("columnheader", name="synonyms")).to_have_attribute(
        "aria-sort", "descending"
    )
    *rows, sizes = csv.DictReader(saved(page, "CSV").splitlines())
    shares = [float(row["synonyms"]) for row in rows]
    assert (len(rows), sizes["negation"], shares) == (12, "5", sorted(shares, reverse=True))
    assert "swapped roles" in saved(page, "LaTeX")
    assert serious_faults(page) == []
    page.get_by_role("button", name="Lin with WSI, negation").click()
    expect(page.get_by_role("dialog").locator("ul.pairs li")).to_have_count(5)


def test_a_file_of_scores_joins_every_view_and_a_wrong_one_harms_nothing(visit, bare_server):
    page, name = visit(bare_server, "your_data", measures="dice"), "<i>my|*own*"
    gold = stsim.read_pairs("sample").label
    add_file(page, f"{name}.txt", "\n".join(["", *(str(80 * each + 10) for each in gold[1:])]))
    add_file(page, "short.txt", "1\n2")
    name = name.replace("|", "/")
    expect(page.get_by_role("alert")).to_contain_text("short has 2 answers")
    expect(page.get_by_text("leaves out 1 of 100 pairs")).to_be_visible()
    expect(page.get_by_role("row", name=name)).to_contain_text("99.0")
    open_view(page, "Results")
    expect(page.get_by_role("row", name=name)).to_contain_text(re.compile(r"50\s*99.0 ★"))
    for view in ("Correlations", "Curves", "Distributions"):
        open_view(page, view)
        expect(page.locator(".js-plotly-plot text", has_text=name).first).to_be_attached()
    page.get_by_role("button", name=f"Paraphrases missed, {name}").click()
    expect(page.get_by_role("dialog").locator("ul.pairs li")).to_contain_text(["left out"])
    page.keyboard.press("Escape")
    open_view(page, "Compare two")
    expect(page.locator(".verdict")).to_contain_text(re.compile("ahead of Dice.*Significant"))
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_text("21 to 40")).to_be_visible()
    page.get_by_role("button", name="Only Dice is right").click()
    expect(page).not_to_have_url(re.compile("parted="))
    assert serious_faults(page) == []

    page.reload()
    settle(page)
    page.get_by_role("button", name="Systems").click()
    page.get_by_role("listitem").filter(has_text="short").get_by_role("button").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.locator(".verdict")).to_contain_text(name)


def test_a_column_of_scores_is_given_the_role_of_a_system(visit, bare_server):
    page = visit(bare_server, "your_data", data="own", measures="dice", view="results")
    paste(page, PAIRS.assign(model=MINE).to_csv(index=False))
    mark_as_system(page, "model")
    expect(page.get_by_role("row", name=re.compile("^model"))).to_contain_text("83.3")


def test_senses_from_a_column_and_a_key_file_reach_the_errors_and_debug(visit, bare_server):
    page = visit(bare_server, "benchmark", corpus="own", methods="first-sense")
    paste(page, WORDS.assign(model=[RIVER, MONEY, MONEY, MONEY]).to_csv(index=False))
    mark_as_system(page, "model")
    add_file(page, "a,b.key", f"d.t1 {MONEY}\nd.t7 {RIVER}")
    expect(page.get_by_text("matched nothing: 'd.t7'")).to_be_visible()
    expect(page.get_by_role("row", name="a,b 3 left out")).to_contain_text("25.0")
    page.get_by_role("button", name="model", exact=True).click()
    expect(page.locator("ul.sense-words li > p")).to_have_text(["A muddy bank."])

    open_view(page, "Confusions")
    page.get_by_role("button", name="1 example").click()
    page.get_by_role("dialog").get_by_role("button", name="Open in Debug").click()
    expect(page).to_have_url(re.compile(f"/debug.*others=model%3D{MONEY}%2Ca%252Cb%3D"))


def test_anyone_can_ask_where_escher_fails_and_lesk_is_right(visit, server):
    asked = {"corpus": "all-words", "part": "semeval2007", "methods": "lesk", "papers": "yes"}
    page = visit(server, "benchmark", view="two", system="lesk", against="ESCHER", **asked)
    expect(page.get_by_text("Maru, Conia, Bevilacqua and Navigli 2022")).to_be_visible()
    expect(page.locator(".verdict")).to_contain_text("behind ESCHER")
    first = page.locator("ul.sense-words li").first
    expect(first).to_contain_text(re.compile("Lesk.*✓ right.*ESCHER✗ wrong"))
