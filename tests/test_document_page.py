"""Debug on running text."""

import csv
import io
import re
from html import unescape

from playwright.sync_api import expect

import stsim_core as stsim
from stsim_core.app.debug import document_view
from stsim_core.app.debug.debug_state import DebugState
from tests.serving import by_menu, settle

PARAGRAPH = """The town stands on the east bank of the river, where a mill has ground flour for
three hundred years. The miller went to the <b>bank</b> for a loan of money.

"""
LONG = "".join(f"Chapter {n} begins here. {PARAGRAPH}" for n in range(40))


def test_the_pages_hold_the_whole_document_and_mark_its_doubtful_words():
    document, seen, marks = stsim.identify_document(LONG, "lesk"), [], 0
    word = document_view.picked_word(document, None)
    while True:
        html = document_view.prose(document, word)
        texts = re.findall(r'<div class="sense-text">(.*?)</div>', html, re.DOTALL)
        seen += [unescape(re.sub("<sup>.</sup>|<[^>]*>", "", text)) for text in texts]
        marks += html.count("<sup>")
        if not (onward := re.search(r'at&#34;: &#34;(\d+)&#34;}" data-id="Next"', html)):
            break
        word = document_view.picked_word(document, int(onward[1]))
    assert " ".join(seen).split() == LONG.split()
    assert marks == sum(word.doubtful for word in document.words) > 0


def test_a_words_uses_are_listed_by_sense():
    document = stsim.identify_document(LONG, "lesk")
    word = document.word("bank")
    listed = document_view.uses(document, word, "").striptags()
    for sense, positions in document.uses("bank").items():
        assert f"{sense} ({len(positions)})" in listed
    assert document_view.uses(document, word, word.sense).count("<mark>") > listed.count("bank of")


def test_a_long_text_becomes_the_document_and_its_overrides_follow_an_edit():
    now = DebugState().changed({"text1": LONG})
    assert (now.reads, now.document, now.text1) == ("document", LONG, DebugState().text1)
    at = LONG.index("bank", 3000)
    now = now.changed({"corrected": f"{at}:bank.n.03"}).changed({"document": "Hi. " + LONG})
    assert now.corrected == f"{at + 4}:bank.n.03"


def test_a_pasted_document_is_read_corrected_kept_and_downloaded(visit, bare_server):
    page = visit(bare_server, "debug", method="lesk")
    box = page.get_by_label("Text 1", exact=True)
    box.fill(LONG)
    box.press("Enter")
    page.locator(".prose").wait_for()
    page.get_by_label("Document", exact=True).focus()  # as after a paste: the words must stay put
    page.locator(".prose button", has_text="bank").nth(1).click()
    expect(page.locator(".word-uses")).to_contain_text("went to the <b>bank</b>")
    page.locator(".candidates [data-sense='bank.n.03'] > button").click()
    page.get_by_role("button", name="Override with “a long ridge").click()
    expect(page.locator(".word-uses")).to_contain_text("bank.n.03 (1)")
    by_menu(page, "Words", "Debug")
    page.reload()
    expect(page.locator(".word-uses")).to_contain_text("bank.n.03 (1)")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download senses").click()
    rows = csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    (mine,) = (row for row in rows if row["sense"])
    assert LONG[int(mine["document_start"]) :].startswith("bank</b>")
    page.get_by_role("button", name="Debug this sentence by itself").click()
    expect(page.locator(".labelled .picked")).to_contain_text("bank")
    page.get_by_role("radio", name="Document").click()
    box = page.get_by_label("Document", exact=True)
    expect(box).to_have_value(LONG)
    box.fill("word " * 40_001)
    box.press("Enter")
    settle(page)
    expect(page.get_by_role("alert").last).to_contain_text("the limit is 200,000")
    expect(box).to_have_value("word " * 40_001)
