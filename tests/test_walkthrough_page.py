"""The walk-through, in Chromium."""

import json
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

import stsim_core as stsim
from stsim_core.app.walkthrough.steps import STEPS
from stsim_core.corpora.example_pairs import EXAMPLES
from tests.serving import by_menu, settle

MARKUP = "It costs $5 or $6, *not* <b>7</b> ![x](y.png) <img src=z.png>"


def step(page, name):
    shown = page.locator(f'section.step[data-step="{name}"]')
    expect(shown).to_be_visible()
    return shown


def query(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def type_text(page, number, text):
    box = page.get_by_role("textbox", name=f"Text {number}")
    box.fill(text)
    box.press("Enter")
    settle(page)


def overflow(page):
    """By how many pixels the page, or the step within it, would have to scroll."""
    return page.evaluate(
        """() => Math.max(...[...document.querySelectorAll('[data-testid=stMain], .body, .rival')]
            .flatMap(e => [e.scrollHeight - e.clientHeight, e.scrollWidth - e.clientWidth]))"""
    )


def test_a_clicker_steps_through_the_papers_example(visit, bare_server):
    page = visit(bare_server, viewport=(1366, 640))
    says = {
        "flow": "virus.n.03",
        "words": "W = {virus, spread, saving, deposit, money, systems, bank}",
        "glosses": "a harmful or corrupting agency",
        "context": "economy.n.04",
        "union": "9 members",
        "vectors": "paper 0.076",
        "cosine": "0.547 / (1.742 × 2.451) = 0.128",
        "choice": "wins with 0.244",
        "senses": "We differ from the paper on “fish” (it has fish.n.01) and “infected”",
        "sense-union": "13 members",
        "sense-vectors": "cuts decimals off",
        "score": "0.428",
    }
    place = page.get_by_role("button", name="Next").bounding_box()
    for each in STEPS:
        expect(step(page, each.name)).to_contain_text(says[each.name])
        assert page.get_by_role("button", name="Next").bounding_box() == place
        assert overflow(page) <= 1, each.name
        assert page.locator(".algorithm li[aria-current]").count() == len(each.lines)
        page.keyboard.press("PageDown")
    settle(page)
    page.get_by_role("button", name="Use the paper's printed senses").click()
    expect(page.locator(".figure").first).to_contain_text("0.151")
    page.keyboard.press("PageUp")
    expect(step(page, "sense-vectors")).to_contain_text("fish.n.01")


def test_quick_presses_all_count_also_after_a_click_on_a_word(visit, bare_server):
    page = visit(bare_server)
    page.locator(".sentences").get_by_role("button", name="fish").click()
    expect(page.locator(".sentences [aria-pressed=true]")).to_have_text("fish")
    for _ in range(7):
        page.keyboard.press("PageDown")
    expect(step(page, "choice")).to_contain_text("Here we differ from the paper")
    settle(page)
    assert query(page) == {"side": "2", "word": "fish", "step": "choice"}


def test_the_link_holds_the_whole_state(visit, bare_server):
    page = visit(bare_server, step="glosses", window="2")
    type_text(page, 1, "Workers take a coffee break & rest.")
    page.locator(".sentences").get_by_role("button", name="break").click()
    expect(page.locator(".step tbody tr")).to_have_count(75)
    assert overflow(page) <= 1
    page.locator(".step tbody th button").nth(60).click()
    settle(page)
    page.get_by_role("button", name="5 Vectors").click()
    before = step(page, "vectors").inner_text()
    again = visit(bare_server, page.url.removeprefix(f"{bare_server}/"))
    assert step(again, "vectors").inner_text() == before
    expect(again.get_by_label("Candidate")).to_have_value("60")
    expect(again.get_by_text("1 changed")).to_be_visible()
    again.get_by_role("button", name="Reset").click()
    expect(again.get_by_text("1 changed")).to_have_count(0)


def test_a_setting_changes_the_numbers(visit, bare_server):
    page = visit(bare_server, step="choice")
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("combobox", name="Word measure inside WSI").click()
    page.get_by_role("option", name="Wup").click()
    virus = stsim.identify(EXAMPLES[0].text1, settings=stsim.Settings(wsi_measure="wup")).tagged[0]
    expect(step(page, "choice")).to_contain_text(f"wins with {virus.chosen.score:.3f}")


def test_a_dropped_word_comes_back_with_one_click(visit, bare_server):
    page = visit(bare_server, step="words", text1="He saw a novel by the well")
    expect(step(page, "words")).to_contain_text("Every word here is a stop word")
    expect(step(page, "words")).to_contain_text("one on): saw, novel, well")
    page.get_by_role("button", name="novel switch on").click()
    expect(step(page, "words")).to_contain_text("W = {novel}")


def test_an_example_opens_and_a_value_shows_its_path(visit, bare_server):
    page = visit(bare_server, step="vectors")
    page.get_by_role("button", name="Example").click()
    page.get_by_role("menuitem", name="The method fails").click()
    expect(page.locator(".sentences [aria-pressed=true]")).to_have_text("bat")
    page.locator(".vectors button.value").first.click()
    expect(page.get_by_role("dialog")).to_be_visible()


def test_awkward_texts_get_a_message_and_stay_as_typed(visit, bare_server):
    page = visit(bare_server, step="cosine", text2="")
    for text, message in [
        ("", "no words in this text"),
        ("Zxqv blorft", "knows none"),
        ("Москва большой город", "not English"),
        ("word " * 2000, "the limit is 5,000"),
        (MARKUP, MARKUP),
    ]:
        type_text(page, 1, text)
        expect(page.get_by_test_id("stMain")).to_contain_text(message)
        expect(page.get_by_role("textbox", name="Text 1")).to_have_value(text)
    assert page.locator(".stsim img").count() == 0


def test_a_mangled_link_recovers_and_keeps_the_text(visit, bare_server):
    page = visit(
        bare_server,
        "?text1=A+dog+barks%E0%A4&step=99&word=%3Cb%3E&candidate=-4&side=x&window=lots&measure=no"
        "&senses=%00&override1=nonsense&answer=1/0",
    )
    expect(page.get_by_text("This link had a bad setting")).to_be_visible()
    expect(step(page, "flow")).to_contain_text("has no step “99”")


def test_texts_and_settings_follow_from_page_to_page(visit, bare_server):
    page = visit(bare_server, text1="A heron stood in the marsh.", ic="bnc")
    for name in ("MSRP", "Compare", "Walk-through"):
        page.get_by_role("link", name=name).click()
        settle(page)
    expect(step(page, "flow")).to_contain_text("heron")
    assert query(page)["ic"] == "bnc"


def test_guess_then_reveal(visit, bare_server):
    page = visit(bare_server, step="vectors", guess="yes")
    expect(page.locator("td.asked").first).to_contain_text("?")
    page.get_by_label("What does “saving” get in V1, to 3 decimals?").fill("1/12")
    page.keyboard.press("Enter")
    expect(page.locator(".step [role=status]")).to_contain_text("Right.")
    page.keyboard.press("PageDown")
    expect(step(page, "cosine")).not_to_contain_text("0.128")
    page.get_by_label("What is the cosine").fill("0,5")
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".step [role=status]")).to_contain_text("Not quite. You said 0,5")
    page.keyboard.press("PageDown")
    expect(step(page, "choice")).not_to_contain_text("0.24")
    page.get_by_role("button", name="virus.n.01").click()
    expect(page.locator(".step [role=status]")).to_contain_text("wins with 0.244")


def test_downloads(visit, bare_server):
    page = visit(bare_server)
    page.get_by_role("button", name="Download").click()

    def saved(label):
        with page.expect_download() as download:
            page.get_by_role("button", name=label).first.click()
        return Path(download.value.path()).read_text("utf-8-sig")

    assert "0.128" not in saved("Worksheet")
    assert "0.128" in saved("Solution")
    assert r"agency & 1 & 0.083 \\" in saved("LaTeX")
    assert saved("CSV").startswith("word,sense,V1")
    assert json.loads(saved("Trace"))["sense"] == "virus.n.03"


@pytest.mark.parametrize("name", ["flow", "words", "vectors", "choice", "sense-vectors", "score"])
def test_a_phone_needs_no_sideways_scrolling(visit, bare_server, name):
    page = visit(bare_server, step=name, viewport=(390, 844))
    step(page, name)
    widths = "e => e.scrollWidth - e.clientWidth"
    assert page.get_by_test_id("stMain").evaluate(widths) <= 1
    assert page.locator(".step :is(.body, .flow)").evaluate(widths) <= 1


def test_the_browsers_back_button_returns_to_the_same_view(visit, bare_server):
    page = visit(bare_server, step="cosine", text1="A dog barks")
    page.keyboard.press("PageDown")
    page.get_by_role("button", name="Debug it").click()
    page.wait_for_url("**/debug?*")
    settle(page)
    for name in ("choice", "cosine"):
        page.go_back()
        step(page, name)
        assert query(page) == {"step": name, "text1": "A dog barks"}


@pytest.mark.parametrize(
    "parameters",
    [
        {"candidate": "0"},  # the longest gloss of the paper's example
        {"guess": "yes"},
        *({"method": method} for method in ("lesk", "centrality", "max-similarity", "svsm")),
        *({"text1": e.text1, "text2": e.text2, "word": e.word} for e in EXAMPLES[1:6]),
    ],
    ids=lambda parameters: list(parameters.values())[-1],
)
def test_every_step_of_the_examples_fits_a_projector(visit, bare_server, parameters):
    page = visit(bare_server, viewport=(1366, 640), **parameters)
    for each in json.loads(page.get_attribute("[data-steps]", "data-steps")):
        step(page, each["step"])
        assert overflow(page) <= 1, each
        controls = page.locator("nav.stepper").bounding_box()
        assert controls["y"] + controls["height"] <= 640 / 4
        page.keyboard.press("PageDown")


def test_the_view_survives_the_menu_and_an_edit(visit, bare_server):
    view = {"step": "senses", "word": "bank", "measure": "wup", "guess": "yes"}
    page = visit(bare_server, **view, override2="4:fish.n.01")
    by_menu(page, "Debug", "Walk-through")
    expect(step(page, "senses")).to_contain_text("overridden")
    expect(page.get_by_role("textbox", name="Text 1")).to_have_value(EXAMPLES[0].text1)
    type_text(page, 2, f"Sadly, {EXAMPLES[0].text2[:-1]}!")
    page.wait_for_url(lambda url: "Sadly" in url)
    assert query(page).items() >= {**view, "override2": "11:fish.n.01"}.items()
    expect(step(page, "senses")).to_contain_text("overridden")


def test_the_settings_panel_stays_open(visit, bare_server):
    page = visit(bare_server)
    page.get_by_role("button", name="Settings").click()
    for label, option, count in [("Word measure inside WSI", "Wup", 1), ("Gloss", "With ex", 2)]:
        page.get_by_role("combobox", name=label).click()
        page.get_by_role("option", name=option).click()
        expect(page.get_by_text(f"{count} changed")).to_be_visible()


def test_a_score_without_wsi_is_never_called_with_wsi(visit, bare_server):
    page = visit(bare_server, step="score", override2="4:fish.n.01")
    expect(page.locator(".figure").first).to_contain_text("With your overrides0.151")
    expect(step(page, "score")).not_to_contain_text("“fish” (it has")
    page.locator("tr.picked button.value").click()
    step(page, "sense-vectors")
    page.keyboard.press("PageDown")
    expect(page.locator(".figure")).to_have_text(["Without WSI0.428every word's first sense"])
    expect(step(page, "score").locator(".formula")).to_contain_text("= 0.428")
    expect(step(page, "score")).not_to_contain_text("With WSI")
    assert query(page)["override2"] == "4:fish.n.01"


def test_a_sense_opens_the_method_that_chose_it(visit, bare_server):
    page = visit(bare_server, step="senses", senses="lesk")
    sense = stsim.identify(EXAMPLES[0].text2, "lesk").word("fish").chosen
    page.locator(".sentences").get_by_role("button", name="fish").click()
    expect(step(page, "choice")).to_contain_text(sense.sense)
    assert query(page)["method"] == "lesk"


def test_a_guess_is_not_marked_against_another_measure(visit, bare_server):
    page = visit(bare_server, step="score", guess="yes")
    for measure in ("lin", "path"):
        page.locator("select[name=measure]").select_option(measure)
        score = stsim.similarity(EXAMPLES[0].text1, EXAMPLES[0].text2, measure)
        expect(page.locator(".step [role=status]")).to_have_count(0)
        settle(page)
        page.get_by_label("What is the cosine").fill(f"{score:.3f}")
        page.keyboard.press("Enter")
        expect(page.locator(".step [role=status]")).to_contain_text("Right.")


def test_a_links_word_is_found_in_either_text_or_missed_aloud(visit, bare_server):
    page = visit(bare_server, step="glosses", word="river")
    expect(page.locator(".sentences [aria-pressed=true]")).to_have_text("river")
    page = visit(bare_server, step="glosses", word="zebra")
    expect(page.get_by_role("alert")).to_contain_text("“zebra”, that is not in the texts")


def test_another_language_is_refused_until_overruled(visit, bare_server):
    page = visit(bare_server, text1="Der Hund schläft den ganzen Tag unter dem alten Baum.")
    expect(page.get_by_role("alert")).to_contain_text("Text 1 is not English")
    page.get_by_role("button", name="Read it as English").click()
    expect(step(page, "flow")).to_contain_text("Hund")


def test_a_pair_compared_with_its_stop_words_says_so(visit, bare_server):
    page = visit(bare_server, step="score", text1="help", text2="assist")
    expect(step(page, "score")).to_contain_text("compared with the stop words kept")
    expect(page.locator(".figure").first).to_contain_text("1.000")


def test_the_first_screen_asks_a_question_and_each_part_opens_its_step(visit, bare_server):
    page = visit(bare_server, viewport=(1366, 640))
    expect(page.locator(".masthead")).to_contain_text("stsim")
    expect(page.get_by_role("heading", level=1)).to_have_text("What does “virus” mean here?")
    assert page.get_by_test_id("stMain").inner_text().count("in all") == 1
    parts = {"Clues": "context", "Competing": "glosses", "0.244": "cosine", "Winner": "choice"}
    for part, name in (parts | {"Similarity": "score"}).items():
        page.locator(".flow").get_by_role("button", name=part).press("Enter")
        step(page, name)
        page.get_by_role("button", name="Overview").click()
        settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save SVG").click()
    assert "0.244" in Path(download.value.path()).read_text("utf-8")


def test_a_text_is_edited_where_it_stands(visit, bare_server):
    page = visit(bare_server)
    page.locator(".sentences").get_by_text("Edit").first.click()
    page.keyboard.press("Control+A")
    page.keyboard.type("The crane flew over the marsh")
    page.get_by_role("textbox", name="Text 2").fill("A bird")
    page.get_by_role("button", name="Go", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("“crane”")
    page.locator(".sentences").get_by_role("button", name="bird").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("“bird”")


def test_svsms_corpus_is_edited_and_kept_in_the_link(visit, bare_server):
    page = visit(bare_server)
    page.get_by_role("button", name="SVSM").click()
    settle(page)
    page.keyboard.press("PageDown")
    settle(page)
    corpus = ["The bank is by the river.", "Fish swim.", "Money talks."]
    page.get_by_role("textbox", name="The corpus").fill("\n".join(corpus))
    page.get_by_role("button", name="Use this corpus").click()
    settle(page)
    page.get_by_role("button", name="4 Cosine").click()
    settle(page)
    page.reload()
    score = stsim.similarity(EXAMPLES[0].text1, EXAMPLES[0].text2, "svsm", corpus=corpus)
    expect(step(page, "cosine").locator(".formula")).to_contain_text(f"= {score:.3f}")


def test_nothing_that_the_browser_receives_holds_an_open_questions_answer(visit, bare_server):
    page, frames = visit(bare_server, "words"), []
    page.on(
        "websocket", lambda line: line.on("framereceived", lambda sent: frames.append(str(sent)))
    )
    page.goto(f"{bare_server}/?step=cosine&guess=yes")
    settle(page)
    assert "What is the cosine" in "".join(frames) and "0.128" not in "".join(frames)
    page.get_by_role("button", name="Just show me").click()
    settle(page)
    assert "0.128" in "".join(frames)
