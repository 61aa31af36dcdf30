"""The MSRP and Sentence pairs pages, used in Chromium."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import stsim_core as stsim
from stsim_core.corpora.pair_sets import load_pairs
from tests.serving import settle
from tests.test_accessibility import serious_faults

expect.set_options(timeout=60_000)


def open_view(page, title):
    page.get_by_role("radio", name=title).click()
    settle(page)


def click_mark(page, mark):
    """Plotly listens on a layer above its marks, so aim the mouse at one."""
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    page.wait_for_selector(".hovertext")
    page.mouse.down()
    page.mouse.up()


def test_a_confusion_count_follows_the_threshold_and_leads_to_the_walk_through(visit, server):
    pairs = load_pairs("msrp")
    scores = stsim.score_pairs(pairs, "lin")["lin"][pairs.label == 1]
    page = visit(server, "msrp", threshold=60)
    count = page.get_by_role("button", name="Paraphrases missed, Lin with WSI")
    expect(count).to_have_text(str((scores < 0.6 - 1e-9).sum()))
    page.get_by_role("slider").press("ArrowLeft")
    expect(count).to_have_text(str((scores < 0.59).sum()))

    count.click()
    worst, listed = pairs.loc[scores.idxmin()], page.locator("ul.pairs li").first
    expect(listed).to_contain_text(worst.text1)
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("dialog")).to_contain_text("21 to 40")
    page.get_by_role("button", name="Previous").click()
    expect(listed).to_contain_text(worst.text1)
    listed.get_by_role("button", name="Walk through").click()
    expect(page.get_by_role("textbox", name="Text 2")).to_have_value(worst.text2)


def test_bars_cells_and_points_open_and_plots_export_as_svg(visit, server):
    page = visit(server, "msrp", measures="path,lin")
    for _ in range(2):  # the same bar opens again once its list is closed
        click_mark(page, page.locator(".barlayer .point").nth(12))
        expect(page.get_by_role("dialog")).to_contain_text(re.compile("Paraphrases scored .* Path"))
        page.keyboard.press("Escape")
        expect(page).not_to_have_url(re.compile("bar="))
        settle(page)
    with page.expect_download() as saved:
        page.locator('.modebar-btn[data-title*="Download"]').click()
    assert Path(saved.value.path()).read_text("utf-8").startswith("<svg")

    open_view(page, "Correlations")
    charts = page.locator(".js-plotly-plot")
    click_mark(page, charts.nth(1).locator(".scatterlayer .point").nth(1))
    expect(page.get_by_text("Where Lin without WSI and Path without WSI disagree")).to_be_visible()
    settle(page)
    click_mark(page, charts.nth(2).locator(".scatterlayer .point").first)
    expect(page.get_by_role("dialog").locator("ul.pairs li")).to_have_count(1)


@pytest.mark.parametrize("where", ["server", "bare_server"])
def test_every_view_opens_with_or_without_the_corpus(visit, where, request):
    page = visit(request.getfixturevalue(where), "msrp", measures="lin,svsm")
    expect(page.get_by_role("radio", name=re.compile("Table|Other systems"))).to_have_count(0)
    page.get_by_text("Beside the papers").click()
    titles = page.locator(".textpoint", has_text=re.compile("Lin|SVSM"))
    expect(titles).to_have_text(["Lin with WSI", "Lin without WSI", "SVSM"])
    assert page.get_by_text("These are recorded scores").count() == (where == "bare_server")
    assert page.get_by_role("button", name="Download the corpus").count() == (where != "server")
    for title, sign in [
        ("Results", r"Lin with WSI 0.5 7\d\.\d . paper 75.2"),
        ("Compare two", "Lin with WSI is 2\\.\\d points ahead of Lin without WSI"),
        ("Does WSI help?", "AUC: WSI helps in 0 of 1 cases and hurts in 1"),
        ("Correlations", "Without WSI"),
        ("Curves", "Accuracy by threshold"),
        ("Other systems", "Random walk, Dice"),
        ("Second paper, Table 2", r"SVSM 0.6 68\.\d paper 68.3"),
        ("Stemming and idf", "Words as written"),
    ]:
        open_view(page, title)
        words = re.compile(sign.replace(" ", r"\s*"))
        expect(page.get_by_test_id("stMain")).to_contain_text(words)


def test_a_list_of_pairs_is_readable_in_the_dark_theme(visit, bare_server):
    page = visit(
        bare_server, "your_data", data="sample", scheme="dark", measures="dice", cell="dice|fn"
    )
    expect(page.get_by_role("dialog").locator("ul.pairs")).to_have_css("color-scheme", "dark")
    assert serious_faults(page) == []


def test_on_a_phone_the_threshold_stays_beside_the_distributions(visit, server):
    page = visit(server, "msrp", viewport=(390, 844))
    expect(page.locator(".textpoint", has_text="Path with WSI")).to_be_in_viewport()
    page.locator(".textpoint", has_text="J&C with WSI").scroll_into_view_if_needed()
    expect(page.locator(".st-key-threshold")).to_be_in_viewport(ratio=1)


def test_graded_labels_and_a_mangled_link(visit, server):
    mangled = {
        "cell": "x|y|z",
        "point": "lin first-sense|-1",
        "threshold": "1e9",
        "split": "?",
        "senses": "?",
    }
    page = visit(server, "your_data", data="stsb", measures="lin", **mangled)
    expect(page.locator(".scatterlayer .point")).to_have_count(2 * 1379)
    open_view(page, "Does WSI help?")
    expect(page.get_by_role("columnheader", name="Change in Spearman")).to_be_visible()
    open_view(page, "Pairs")
    text = page.locator("ul.pairs p").first.inner_text()
    page.get_by_role("button", name="Compare").first.click()
    expect(page.get_by_role("textbox", name="Text 1")).to_have_value(text)
    assert "compare" in page.url


def test_others_are_served_while_a_long_file_is_scored(visit, server):
    rows = "The bank by the river broke the light spring line,A plant can break a match\n" * 50_000
    scoring = visit(
        server, "your_data", data="own", measures="lin,mihalcea,li,sts", senses="centrality:degree"
    )
    file = {"name": "long.csv", "mimeType": "text/csv", "buffer": rows.encode()}
    scoring.locator("input[type=file]").first.set_input_files(file)
    expect(scoring.get_by_text(re.compile("Scored .* of 50,000 pairs"))).to_be_visible()
    other = visit(server, "msrp", measures="dice", view="pairs")
    expect(other.locator("ul.pairs li")).to_have_count(20)
    assert scoring.get_by_text(re.compile("Scored .* of 50,000 pairs")).is_visible()
