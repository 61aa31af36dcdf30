"""The Collections page, as a visitor uses it."""

import csv
import io
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import stsim_core as stsim
from stsim_core.corpora.text_rows import load_collection
from tests.serving import settle
from tests.test_uploads import MARKUP, paste, pick

TEXTS = load_collection("sample").texts


def press(page, name):
    settle(page)
    page.get_by_role("button", name=name).first.click()
    settle(page)


def view(page, name):
    settle(page)
    page.get_by_text(name, exact=True).click()
    settle(page)


def downloaded(page, what):
    with page.expect_download() as download:
        page.get_by_role("button", name=f"Download {what}").click()
    return list(csv.DictReader(io.StringIO(Path(download.value.path()).read_text("utf-8-sig"))))


def test_from_the_map_to_what_moved_and_to_compare(visit, bare_server):
    page = visit(bare_server, "collection", clusters=8)
    points, side = page.locator(".point-map [role=button]"), page.locator(".mapped .scroll")
    expect(points).to_have_count(len(set(TEXTS) - {""}))
    expect(side.locator("li")).to_have_count(8)
    expected = stsim.cluster(TEXTS, 8, "tfidf").cluster
    assert [int(row["cluster"] or -1) for row in downloaded(page, "clusters")] == list(expected)

    pick(page, "Measure", "Lin")
    press(page, "moved")
    expect(side).to_contain_text("in another cluster than under Tf-idf")
    moved = int(page.get_by_role("button", name="moved").first.inner_text().split()[0])
    assert 0 < page.locator(".point-map .ring").count() <= moved
    assert not Axe().run(page, context=".mapped").response["violations"]
    press(page, "not English")
    expect(side.locator(".badge")).to_have_text(["not English", "empty", "repeated"])

    points.nth(0).press("Enter")
    expect(side.locator("li")).to_have_count(8)
    press(page, "Compare with another text")
    points.nth(5).press("Enter")
    score = f"{stsim.similarity(TEXTS[0], TEXTS[5]):.3f}"
    side.locator(".note").get_by_role("button", name=score).click()
    expect(page.get_by_label("Text 2", exact=True)).to_have_value(TEXTS[5])
    expect(page.locator("body")).to_contain_text(score)


def test_pasted_texts_are_searched_and_their_duplicates_grouped(visit, bare_server):
    page = visit(bare_server, "collection", data="own", view="search", query="lost cards")
    lines = ["Hi, I lost my card.", "I lost my card!", MARKUP, "", "My card came late, sadly."]
    paste(page, "\n".join(lines))
    expect(page.get_by_text("The first row holds")).to_be_hidden()  # texts need no labels
    lists = page.locator(".side-by-side section")
    expect(lists.locator("h2")).to_have_text(["Tf-idf", "Lin with WSI"])
    expect(lists.first.locator("button.text")).to_have_text([*lines[:2], lines[4]])
    view(page, "Duplicates")
    expect(page.get_by_text("2 texts in 1 group")).to_be_visible()
    page.get_by_role("slider").press("Home")
    expect(lists).to_contain_text(MARKUP)
    assert [row["text"] for row in downloaded(page, "duplicates")] == lines


def test_the_measures_are_judged_and_banking77_is_offered(visit, bare_server):
    page = visit(bare_server, "collection", view="labels", judged="path,dice", picked=49_000)
    names = page.locator("table tbody th")
    expect(names).to_have_text(["Dice", "Path with WSI", "Path without WSI"])
    view(page, "Map and clusters")
    expect(page.locator(".point-map")).to_be_visible()
    view(page, "Banking77")
    expect(page.get_by_role("button", name="Download the corpus")).to_be_visible()
