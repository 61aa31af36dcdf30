"""The Debug page in Chromium, used as a visitor would."""

import json
import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

import stsim_core as stsim
from stsim_core.corpora.example_pairs import PAPER_EXAMPLE
from tests.serving import settle

expect.set_options(timeout=30_000)
MARKUP = "It costs $5 or $6, *not* <b>7</b> ![x](y.png)"


def word(page, written):
    label = page.locator(".written").get_by_text(written, exact=True)
    return page.locator("button.word", has=label).first


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    settle(page)


def parameters(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def test_why_fish_is_pisces_and_its_remedy_in_three_clicks(visit, server):
    page = visit(server, "debug")
    expect(word(page, "fish")).to_contain_text("a person who")
    expect(page.locator(".similarity")).to_contain_text("0.143")

    word(page, "fish").click()
    page.locator(".candidates button", has_text="the animal").click()
    expect(page.locator(".candidates .picked")).to_contain_text("fish.n.01")
    expect(page.locator(".answer")).to_contain_text(re.compile("person.*virus"))
    press(page, "Override with “the animal”")

    moved = stsim.similarity(PAPER_EXAMPLE.text1, PAPER_EXAMPLE.text2, overrides={"fish": 0})
    assert f"{moved:.3f}" != "0.143"
    expect(page.locator(".similarity")).to_contain_text(f"0.143 → {moved:.3f}")
    again = visit(server, "debug", **parameters(page))
    expect(again.locator(".similarity")).to_contain_text(f"0.143 → {moved:.3f}")
    expect(word(again, "fish")).to_contain_text("the animal (yours)")
    expect(again.locator(".why h2")).to_have_text(re.compile("person.*and not “the animal”"))
    press(again, "Undo the override")
    expect(word(again, "fish")).to_contain_text("a person who")


def test_a_value_opens_its_drawing_and_closing_clears_the_link(visit, server):
    page = visit(server, "debug", word="fish", expected="fish.n.01")
    page.locator(".tug .pull button").first.press("Enter")
    dialog = page.get_by_role("dialog")
    expect(dialog.locator(".ancestor")).to_contain_text("organism.n.01")
    expect(dialog.locator(".formula")).to_contain_text("1 / (3 + 1) = 0.250")
    dialog.get_by_role("button", name="Wup").click()
    expect(dialog.locator(".formula")).to_contain_text("Wup")
    page.keyboard.press("Escape")
    page.wait_for_url(lambda url: "link=" not in url)
    expect(dialog).to_have_count(0)

    page.locator(".tug .pull button").first.click()
    press(page, "on the Words page")
    expect(page.get_by_label("Word 2", exact=True)).to_have_value("virus")


def test_words_are_switched_off_and_on_and_the_window_changed(visit, server):
    page = visit(server, "debug", side=2, word="bank", view="what-if")
    flipping = page.locator(".trials tr", has_text="flips").first
    name, sense = flipping.locator("th").inner_text(), flipping.locator("code").inner_text()
    press(page, f"Switch off {name}")
    picked = page.locator("button.word.picked")
    expect(picked).to_have_attribute("title", re.compile(sense))
    press(page, f"Switch “{name}” on")
    expect(picked).to_contain_text("sloping land")
    page.locator("select[name=window]").select_option("1")
    expect(page.get_by_text("outside the window")).to_have_count(3)

    page = visit(server, "debug", text1="He saw a novel by the well")
    word(page, "novel").click()
    expect(page.get_by_text("it is on the stop list")).to_be_visible()
    press(page, "Switch “novel” on")
    expect(word(page, "novel")).to_have_attribute("title", re.compile("novel.n.01"))


def test_the_grid_fills_in_and_a_cell_opens_its_method(visit, server, model):
    page = visit(server, "debug", view="methods")
    row = page.locator(".camps", has=page.locator(".name b", has_text="fish"))
    expect(row.locator(".chips button")).to_have_count(len(list(stsim.METHODS)))
    row.get_by_role("button", name="First sense").click()
    expect(page.locator(".why h2")).to_have_text("Why “the animal” and not “the food”?")
    assert parameters(page)["method"] == "first-sense"


def test_the_trace_downloads(visit, server):
    page = visit(server, "debug", word="fish")
    with page.expect_download() as download:
        page.get_by_role("button", name="Trace as JSON").click()
    trace = json.loads(download.value.path().read_text("utf-8"))
    assert trace["verdict"]["sense"] == "pisces.n.02"
    assert len(trace["candidates"]) == len(trace["evidence"]) == 6
    assert len(trace["leave_one_out"]) == 5


def test_a_benchmarks_link_limits_the_candidates(visit, server):
    link = {"text1": "He saw the bass take off", "targets": "3-6 11-15:bass.n.01,sea_bass.n.01"}
    page = visit(server, "debug", **link, word=11, expected="sea_bass.n.01")
    expect(page.locator(".candidates li")).to_have_count(2)
    expect(page.locator("button.tagged .written")).to_have_text(["saw", "bass"])
    press(page, "Read it as plain text")
    expect(page.locator(".candidates li")).to_have_count(9)


def test_markup_is_shown_exactly(visit, server):
    page = visit(server, "debug", text1=MARKUP, text2="<img src=x>")
    typed = (
        "line => [...line.childNodes].map(n => (n.querySelector?.('.written') ?? n).textContent)"
    )
    assert "".join(page.locator(".labelled .sense-text").first.evaluate(typed)) == MARKUP
    assert not page.locator(".stsim img").count()
    page = visit(server, "words", word1=MARKUP)
    expect(page.get_by_role("alert")).to_contain_text(MARKUP)


@pytest.mark.parametrize(
    ("path", "link", "messages"),
    [
        (
            "debug",
            {
                "word": "9999",
                "side": "x",
                "method": "?",
                "view": "",
                "measure": "svsm",
                "targets": "8-4",
            },
            ["not in the text", "targets do not fit"],
        ),
        (
            "debug",
            {"expected": "<i>", "override1": "4:dog.n.01 junk", "link": "dog.n.01"},
            ["no sense '<i>'", "not one of the 3 senses", "two senses and a word measure"],
        ),
        ("debug", {"text1": "", "text2": "of the"}, ["no words in this text", "is a stop word"]),
        ("debug", {"text1": "ab " * 1700}, ["the limit is 5,000"]),
        (
            "words",
            {"sense1": "dog.n.99", "word2": " ", "measure": "x", "link": "a b c"},
            ["no sense 'dog.n.99'", "Type an English word", "no value that can be drawn"],
        ),
    ],
)
def test_a_mangled_link_gives_messages(visit, server, path, link, messages):
    page = visit(server, path, **link)
    for message in messages:
        expect(page.locator("body")).to_contain_text(message)


def test_an_override_that_stops_fitting_is_set_aside_and_can_be_removed(visit, server):
    page = visit(server, "debug", override2="4:fish.v.01 16:river.n.01", use_pos="yes")
    expect(page.get_by_role("alert")).to_contain_text("4:fish.v.01 of Text 2 is not used")
    press(page, "Remove it")
    page.wait_for_url(lambda url: "fish.v.01" not in url)
    assert parameters(page)["override2"] == "16:river.n.01"


def test_both_pages_are_useful_on_a_fresh_install_and_a_phone(visit, bare_server):
    overflow = "[...document.querySelectorAll('[data-testid=stMain]')].map(e => e.scrollWidth)[0]"
    for path, link, part in [
        ("debug", {"word": "fish"}, ".tug"),
        ("debug", {"view": "methods"}, ".methods"),
        ("words", {"word2": "car"}, ".chains"),
        ("words", {"view": "ratings"}, "text=need no files"),
    ]:
        page = visit(bare_server, path, viewport=(390, 844), **link)
        expect(page.locator(part)).to_be_visible()
        assert page.evaluate(overflow) <= 390


@pytest.mark.parametrize("path", ["debug", "words", "compare"])
def test_a_page_has_its_heading(visit, server, path):
    expect(visit(server, path).get_by_role("heading", level=1)).to_have_text(path.title())


def test_the_keyboard_keeps_its_place_when_a_button_goes(visit, server):
    page = visit(server, "debug", word="fish", view="what-if")
    focused = page.locator(":focus")
    page.get_by_role("button", name="Switch off river").press("Enter")
    expect(focused).to_have_text("Switch “river” on")
    page.keyboard.press("Enter")
    expect(focused).to_have_text("Switch off")
    page.get_by_role("button", name="Apply Context window: 1 on").press("Enter")
    expect(focused).to_have_accessible_name(re.compile("Context window: 2"))
    press(page, "All methods")
    expect(page.locator(".camps.picked")).to_be_in_viewport()
    page.locator(".camps.picked").get_by_role("button", name="First sense").press("Enter")
    expect(focused).to_contain_text("the animal chosen")


def test_the_drawing_is_readable_in_the_dark(visit, server):
    page = visit(server, "debug", link="dog.n.01 cat.n.01 lin", scheme="dark")
    light_ink = page.locator(".answer").evaluate("e => getComputedStyle(e).color")
    expect(page.get_by_role("dialog").locator(".formula")).to_have_css("color", light_ink)
    page.keyboard.press("Escape")
    page.wait_for_url(lambda url: "link=" not in url)
    page.locator(".tug .pull button").first.click()
    expect(page.get_by_role("dialog").locator(".formula")).to_have_css("color", light_ink)


def test_debugs_view_survives_the_menu_and_an_edit_of_the_other_text(visit, server):
    view = {"word": "deposit", "view": "what-if", "method": "lesk", "measure": "wup"}
    page = visit(server, "debug", **view)
    page.get_by_role("link", name="Words").click()
    expect(page.locator(".tree")).to_be_visible()
    page.get_by_role("link", name="Debug").click()
    expect(page.locator(".trials")).to_have_count(2)
    page.get_by_role("textbox", name="Text 2").fill("A heron stood in the marsh.")
    page.keyboard.press("Enter")
    expect(word(page, "heron")).to_be_visible()
    expect(page.locator("button.word.picked")).to_contain_text("deposit")
    assert parameters(page).items() >= view.items()


@pytest.mark.parametrize("method", ["gloss-context", "first-sense", "pagerank"])
def test_the_working_has_the_score_with_the_overrides(visit, server, method):
    page = visit(server, "debug", method=method, measure="wup", override2="4:fish.n.02")
    score = page.locator(".similarity b").inner_text()
    press(page, "See the working")
    expect(page.locator(".figure").first).to_contain_text(f"With your overrides{score}")


def test_any_of_several_right_senses_is_a_success(visit, server):
    page = visit(server, "debug", word="fish", expected="fish.n.01,pisces.n.02")
    expect(page.locator(".answer")).to_contain_text("chose the sense you expected")


def test_another_language_gets_no_senses_until_overruled(visit, server):
    page = visit(server, "debug", text2="Le chat dort toute la journée sur la table du jardin.")
    expect(page.get_by_role("alert")).to_contain_text("Text 2 is not English")
    expect(page.get_by_role("alert")).not_to_contain_text("--check-language")
    expect(page.locator(".labelled")).to_have_text([re.compile("^The virus")])
    press(page, "Read it as English")
    expect(word(page, "chat")).to_contain_text("chat")
