"""The Compare page in Chromium, used as a visitor would."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

import stsim_core as stsim
from stsim_core.app.compare.compare_state import CompareState
from stsim_core.app.compare.contrast_pairs import CONTRASTS
from stsim_core.corpora.example_pairs import PAPER_EXAMPLE
from tests.serving import settle
from tests.test_accessibility import serious_faults

expect.set_options(timeout=30_000)
PAIR = PAPER_EXAMPLE.text1, PAPER_EXAMPLE.text2


def row(page, title):
    return page.locator(".axis li", has=page.get_by_role("button", name=title, exact=True))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def test_scores_and_percentiles_need_no_corpus_and_no_model(visit, bare_server):
    page = visit(bare_server, "compare", measures="lin,svsm,blend")
    both = r"with WSI 0\.143 MSRP percentile \d+%.*without WSI 0\.428"
    expect(row(page, "Union set: Lin")).to_contain_text(re.compile(both))
    expect(row(page, "SVSM")).to_contain_text(f"{stsim.similarity(*PAIR, 'svsm'):.3f}")
    expect(page.get_by_text("This needs the sentence encoder")).to_be_visible()
    expect(page.get_by_text("does without Blend")).to_be_visible()


def test_a_measure_opens_to_its_working_and_the_link_holds_it(visit, server):
    page = visit(server, "compare")
    page.get_by_role("button", name="SVSM").press("Enter")
    expect(page.get_by_role("region", name="Linking sentences")).to_contain_text("money, bank")

    press(page, "Mihalcea et al.")
    page.get_by_label("Mihalcea et al.: variant").select_option(
        label=stsim.MEASURES["mihalcea"].variants["path-chosen"]
    )
    settle(page)
    press(page, "without WSI")
    again = visit(server, "compare", **dict(parse_qsl(urlsplit(page.url).query)))
    score = stsim.similarity(*PAIR, "mihalcea:path-chosen", "first-sense")
    expect(again.locator(".working .formula")).to_contain_text(f"= {score:.3f}")
    again.locator(".word-grid button").first.click()
    expect(again.get_by_role("dialog")).to_contain_text("virus.n.01")


def test_an_edit_shows_what_moved_and_can_be_undone(visit, server):
    page = visit(server, "compare")
    press(page, "Negation")
    expect(row(page, "Dice")).to_contain_text("1.000")
    expect(page.locator("mark b")).to_have_text(["suitable", "not suitable"])
    expect(page.get_by_text("You edited")).to_have_count(0)

    box = page.get_by_role("textbox", name="Text 2")
    box.fill("The <i>tunnel</i> is not suitable for infants.")
    box.press("Enter")
    expect(page.locator(".note", has_text="You edited Text 2")).to_contain_text(
        "vaccine → <i>tunnel</i>"
    )
    expect(row(page, "Dice")).to_contain_text(re.compile(r"0\.667.*▼ 0\.333"))
    press(page, "Undo")
    expect(box).to_have_value(CONTRASTS[2].text2)


def test_choosing_measures_and_the_corpus(visit, server, model):
    page = visit(server, "compare", measures="tfidf", corpus="msrp", viewport=(390, 844))
    expect(row(page, "Tf-idf")).to_contain_text(
        f"{stsim.similarity(*PAIR, 'tfidf', corpus='msrp'):.3f}"
    )
    page.get_by_role("button", name="Measures").click()
    page.get_by_text(stsim.MEASURES["alignment"].full_title, exact=True).click()
    settle(page)
    page.keyboard.press("Escape")
    press(page, "Alignment")
    expect(page.locator(".opener")).to_have_text(["Tf-idf", "Alignment"])
    expect(page.locator(".word-grid")).to_contain_text("deposit")
    main = page.get_by_test_id("stMain")
    assert main.evaluate("main => main.scrollWidth <= main.clientWidth")


def test_bad_input_gets_a_message(visit, server):
    page = visit(server, "compare", text1="the of", measures="dice", open="x")
    expect(page.get_by_text("compared with the stop words kept")).to_be_visible()
    box = page.get_by_role("textbox", name="Text 2")
    box.fill("word " * 1200)
    box.press("Enter")
    expect(page.get_by_test_id("stMain")).to_contain_text("the limit is 5,000")


def test_the_examples_teach_what_they_say():
    synonyms, senses, negation, roles, _ = ((each.text1, each.text2) for each in CONTRASTS)
    assert stsim.similarity(*synonyms, "dice") == 0
    assert stsim.similarity(*synonyms) < 0.5 < stsim.similarity(*synonyms, "lin", "first-sense")
    assert stsim.similarity(*senses, "lin") < stsim.similarity(*senses, "lin", "first-sense") - 0.1
    assert stsim.similarity(*negation, "dice") == stsim.similarity(*roles, "dice") == 1
    assert max(stsim.similarity(*roles, measure) for measure in ("li", "resemblance")) < 0.99


@pytest.mark.parametrize(("measure", "scheme"), [("mihalcea", "dark"), ("svsm", "light")])
def test_an_open_working_passes_axe(visit, server, measure, scheme):
    page = visit(server, "compare", measures="", open=measure, working="without", scheme=scheme)
    expect(page.locator(".working")).to_be_visible()
    assert serious_faults(page) == []


def test_a_link_names_variants_as_code_does(visit, server):
    page = visit(server, "compare", measures="mihalcea:jcn,mihalcea:pmi", open="mihalcea:pmi")
    for line, name in zip(page.locator(".axis li").all(), ["jcn", "pmi"], strict=True):
        expect(line).to_contain_text(f"{stsim.similarity(*PAIR, f'mihalcea:{name}'):.3f}")
    expect(page.locator(".working")).to_contain_text("glosses for PMI")
    alone = visit(server, "compare", open="mihalcea:pmi")
    expect(alone.locator(".working")).to_contain_text("glosses for PMI")


def test_the_visitors_own_pairs_can_be_the_corpus_and_are_nobody_elses(visit, server):
    texts = ["A virus hit the bank.", "The fish swam.", "The bank was shut.", "A river ran dry."]
    page = visit(server, "your_data", data="own")
    rows = "text1,text2\n{},{}\n{},{}\n".format(*texts).encode()
    page.locator("input[type=file]").first.set_input_files(
        {"name": "own.csv", "mimeType": "text/csv", "buffer": rows}
    )
    expect(page.get_by_text(re.compile("2 (rows|pairs)")).first).to_be_visible()
    settle(page)
    page.get_by_role("link", name="Compare").click()
    page.get_by_role("button", name="Measures").click()
    page.get_by_role("combobox", name="Corpus").click()
    page.get_by_role("option", name="Your pairs").click()
    settle(page)
    page.keyboard.press("Escape")
    for second in (PAIR[1], "A virus in the river"):
        page.get_by_role("textbox", name="Text 2").fill(second)
        page.keyboard.press("Enter")
        score = stsim.similarity(PAIR[0], second, "tfidf", corpus=texts)
        expect(row(page, "Tf-idf")).to_contain_text(f"{score:.3f}")
    expect(page.get_by_text("the 4 texts given on the Sentence pairs page")).to_be_visible()
    expect(page.get_by_text("say little about how rare")).to_be_visible()

    other = visit(server, "compare", corpus="own")
    expect(other.get_by_text("You have no pairs loaded")).to_be_visible()
    expect(row(other, "Tf-idf")).to_contain_text(f"{stsim.similarity(*PAIR, 'tfidf'):.3f}")


@pytest.mark.parametrize("method", ["max-similarity:path", "first-sense"])
def test_the_working_of_the_debug_pages_score_has_that_score(visit, server, method):
    page = visit(server, "debug", method=method, measure="li:chosen")
    score = page.locator(".similarity b").inner_text()
    press(page, "See the working")
    expect(page.locator(".working .formula")).to_contain_text(f"= {score}")


def test_a_zero_in_the_heatmap_says_why(visit, server):
    page = visit(server, "compare", open="mihalcea")
    page.locator(".word-grid .zero button").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("It is 0 because")


@pytest.mark.parametrize(("shown", "title"), [("with", "your overrides"), ("without", "Without")])
def test_a_working_leads_to_the_same_score_in_the_walk_through(visit, server, shown, title):
    page = visit(server, "compare", open="wup", working=shown, override2="4:fish.v.01")
    score = page.locator(".working .formula b").inner_text()
    press(page, "Walk through it step by step")
    expect(page.locator(".figure").first).to_contain_text(re.compile(f"{title}.*{score}"))


def test_the_measures_survive_the_menu_and_a_line_break_parts_words(visit, server):
    texts = {"text1": "The dog\nbarked.", "text2": "A dog barked."}
    page = visit(server, "compare", **texts, measures="dice,svsm", corpus="msrp:train")
    page.get_by_role("link", name="Debug").click()
    expect(page.locator(".tagged .written")).to_have_text(["dog", "barked"] * 2)
    page.get_by_role("link", name="Compare").click()
    expect(page.locator(".opener")).to_have_count(2)
    expect(row(page, "Dice")).to_contain_text("1.000")
    expect(page.get_by_text("Corpus here: MSRP's training sentences")).to_be_visible()


def test_another_language_gets_only_the_scores_that_need_no_english(visit, server):
    texts = "Der Hund schläft den ganzen Tag unter dem Baum.", "Die Katze schläft unter dem Baum."
    page = visit(server, "compare", text1=texts[0], text2=texts[1], open="lin")
    expect(row(page, "Union set: Lin")).to_contain_text("not English")
    expect(row(page, "Dice")).to_contain_text(f"{stsim.similarity(*texts, 'dice'):.3f}")
    press(page, "Read it as English")
    expect(page.locator(".working .formula")).to_be_visible()


def test_a_link_opens_its_own_variant_and_a_working_follows_its_measure():
    linked = CompareState(measures=("mihalcea:lin",), open="mihalcea:jcn")
    assert linked.shown == ("mihalcea:lin", "mihalcea:jcn")
    assert linked.changed({"measures": "mihalcea:lin,mihalcea:wup"}).open == "mihalcea:wup"
    assert linked.changed({"measures": "dice"}).shown == ("dice",)
