"""The Words page's pictures of WordNet, and the map of a word's uses."""

import random
import re
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

import stsim_core as stsim
from stsim_core.app.uses.uses_view import mapped, uses_map
from stsim_core.app.words.shown_words import shown_pair, shown_words
from stsim_core.app.words.wordnet_view import one_word
from stsim_core.app.words.words_state import WordsState
from stsim_core.app.words.words_view import measures_and_chains, question
from stsim_core.base.settings import PAPER
from stsim_core.corpora.wordnet_examples import examples_of
from stsim_core.engine.links import link
from stsim_core.engine.projection import Projection
from stsim_core.engine.word_pairs import Senses
from stsim_core.evaluation.answers import answer
from stsim_core.evaluation.induction import induce, match
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.relatives import related, times_tagged
from tests.serving import settle


def pair_of(**fields):
    return [wordnet().names[s] for s in shown_pair(*shown_words(WordsState(**fields)))]


def two_words(a, b, locked=False):
    pair = shown_pair(*shown_words(WordsState(word1=a, word2=b)))
    return measures_and_chains(Senses.of(a), Senses.of(b), pair, "wup", PAPER, locked).striptags()


@pytest.mark.parametrize(
    ("fields", "senses"),
    [
        ({"word1": "eat", "word2": "drink"}, ["eat.v.01", "drink.v.01"]),
        ({"word1": "walk", "word2": "run"}, ["walk.v.01", "run.v.01"]),
        ({"word1": "dog", "word2": "cat"}, ["dog.n.01", "cat.n.01"]),
        ({"word1": "hot", "word2": "cold"}, ["hot.a.01", "cold.a.01"]),
        ({"word1": "quickly", "word2": "table"}, ["quickly.r.01", "table.n.01"]),
        ({"word1": "fish", "sense1": "fish.v.02", "word2": "dog"}, ["fish.v.02", "chase.v.01"]),
    ],
)
def test_two_words_start_on_a_part_of_speech_that_they_share(fields, senses):
    assert pair_of(**fields) == senses


def test_opposites_are_said_to_be_so():
    assert "“hot” and “cold” are opposites" in two_words("hot", "cold")
    assert "are opposites" in two_words("scorching", "cold")
    assert "opposites" not in two_words("dog", "cat")


def test_an_open_question_leaves_the_depths_and_hides_the_value():
    asked = question(WordsState(word1="dog", word2="cat", measure="wup"))
    assert asked.answer == pytest.approx(24 / 28)
    assert "0.857" in two_words("dog", "cat")
    assert "depth 12" in (locked := two_words("dog", "cat", locked=True))
    assert not re.search(r"\d\.\d{3}", locked)


def test_wup_can_be_worked_out_from_the_drawn_chains():
    wn, rng = wordnet(), random.Random(0)
    several = np.flatnonzero(wn.route_count[:82_000] > 1).tolist()
    for a in rng.sample(several, 150):
        drawn = link(a, a + rng.randrange(1, 40), "wup")
        depths = [len(drawn.chain_a), len(drawn.chain_b)]
        assert drawn.value == pytest.approx(2 * drawn.ancestor.depth / sum(depths))
        for chain in drawn.chain_a, drawn.chain_b:
            assert [step.depth for step in chain] == list(range(1, len(chain) + 1))
            senses = [wn.sense(step.sense) for step in chain]
            assert all(
                up in related(down, "hypernym", "instance of") for up, down in pairwise(senses)
            )


@pytest.mark.parametrize(
    ("word", "sense", "shown"),
    [
        ("car", "car.n.01", ["motor vehicle", "Parts", "air bag", "he needs a car", "motorcar"]),
        ("snore", "snore.v.01", ["Entails", "sleep", "Related forms", "snorer"]),
        ("scorching", "scorching.s.01", ["hot", "Opposites", "cold"]),
        ("dog", "dog.n.01", ["Also a kind of", "domestic animal", "10 more above"]),
    ],
)
def test_one_word_shows_its_links(word, sense, shown):
    text = one_word(Senses.of(word), wordnet().sense(sense), ()).striptags()
    assert [each for each in shown if each not in text] == []


def test_any_sense_can_be_drawn():
    wn = wordnet()
    for sense in range(0, len(wn), 1499):
        senses = Senses.of(wn.names[sense])
        assert wn.names[sense] in one_word(senses, sense, ("top", wn.names[sense] + "+"))
    assert times_tagged("dogs", wn.sense("dog.n.01")) == 42


def test_a_projection_of_points_on_a_plane_keeps_their_distances():
    rng = np.random.default_rng(0)
    vectors = rng.normal(size=(9, 2)) @ np.linalg.qr(rng.normal(size=(7, 2)))[0].T
    projection = Projection.fit(vectors)
    places = projection.place(vectors)
    assert projection.kept == pytest.approx(1)
    lengths = [np.linalg.norm(each - each[0], axis=1) for each in (places, vectors)]
    assert lengths[0] == pytest.approx(lengths[1])


def test_induction_finds_two_plain_senses_without_the_encoder():
    texts = [f"The bank lent money to a {who}." for who in ("baker", "miller", "tailor", "poet")]
    texts += [f"The bank of the river had {what}." for what in ("reeds", "mud", "sand", "moss")]
    groups = induce([(text, (4, 8)) for text in texts], neural=False).groups
    assert match(groups, "aaaabbbb").share == 1
    assert induce([("bank", (0, 4))] * 3, neural=False).groups.tolist() == [0, 0, 0]


def test_a_group_for_each_use_is_no_perfect_match():
    found = match([0, 1, 2, 3], "aaab")
    assert (found.share, found.commonest, found.rand) == (0.5, 0.75, 0)


def test_the_map_rings_exactly_the_errors():
    corpus = examples_of("bank", Senses.of("bank").ids)
    assert {use.written.lower() for use in corpus.instances} <= {
        "bank",
        "banks",
        "banking",
        "banked",
    }
    answers, numbers = answer(corpus, "first-sense", raw=True), range(len(corpus))
    drawn = uses_map(answers, numbers, mapped(corpus.instances, False), "right", 0, "")
    assert drawn.count('class="ring"') == (~answers.right).sum() == len(corpus) - 2
    assert drawn.count('role="button"') == len(corpus)


def test_a_student_explores_a_word_by_keyboard_and_saves_the_picture(visit, bare_server):
    page = visit(bare_server, "words", word1="dog", word2="cat")
    page.get_by_role("button", name="cat.n.01", exact=True).press("Enter")
    expect(page.locator(".tree .card")).to_contain_text("true cat")
    page.get_by_role("button", name="more above").press("Enter")
    expect(page.get_by_role("button", name="entity", exact=True)).to_be_visible()
    page.get_by_role("button", name=re.compile("others below feline")).press("Enter")
    page.get_by_role("button", name="big cat", exact=True).press("Enter")
    expect(page.locator(".tree .card")).to_contain_text("able to roar")
    page.go_back()
    expect(page.get_by_role("button", name="entity", exact=True)).to_be_visible()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save SVG").press("Enter")
    svg = ElementTree.parse(saved.value.path()).getroot()
    assert {"entity", "big cat"} <= set(svg.itertext())
    page.get_by_role("button", name="SemCor").press("Enter")
    expect(page.get_by_role("status").last).to_contain_text("people tagged each word")


def test_a_point_shows_its_sentence_and_opens_debug(visit, bare_server):
    page = visit(bare_server, "words", view="uses", word1="bank", method="lesk")
    page.locator(".point-map [tabindex='0']").press("ArrowRight")
    label = page.evaluate("document.activeElement.ariaLabel")
    page.keyboard.press("Enter")
    settle(page)
    assert page.evaluate("document.activeElement.ariaLabel") == label
    sentence = label.rpartition(" (")[0]
    expect(page.locator(".uses .sense-words")).to_contain_text(sentence)
    page.get_by_role("button", name="Groups, with no labels").click()
    expect(page.locator(".uses .note")).to_contain_text("word sense induction")
    page.get_by_role("button", name="Open in Debug").click()
    expect(page.get_by_label("Text 1", exact=True)).to_have_value(re.compile(re.escape(sentence)))


def test_two_words_from_the_heatmap_to_the_formulas(visit, server):
    page = visit(server, "words", view="senses")
    page.locator(".heat tr", has_text="frump.n.01").locator("td button").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("frump.n.01")
    page.keyboard.press("Escape")
    page.wait_for_url(lambda url: "link=" not in url)
    page.get_by_text("Two words", exact=True).click()
    for row, measure in enumerate(["path", "wup", "lch", "lin", "resnik", "jcn"]):
        value = stsim.word_similarity("frump.n.01", "cat.n.01", measure)
        expect(page.locator(".word-measures b").nth(row)).to_have_text(f"{value:.3f}")
    box = page.get_by_label("Word 1", exact=True)
    expect(box).to_have_value("dog")
    box.fill("go")
    box.press("Enter")
    expect(page.locator(".chains .first .end")).to_contain_text("go.n.01")


def test_a_point_of_the_scatter_opens_its_pair(visit, server):
    page = visit(server, "words", view="ratings")
    expect(page.locator(".word-ratings .picked")).to_contain_text("0.781")
    expect(page.locator(".scatterlayer .point")).to_have_count(65)
    page.locator(".scatterlayer .point").nth(30).click(force=True)
    expect(page.locator(".word-measures tr")).to_have_count(6)
    assert "word1=" in page.url and "sense2=" in page.url


def test_words_starts_from_the_visitors_texts(visit, server):
    page = visit(server, "debug", text1="She quickly sold the violin", text2="A violin or a cello")
    page.get_by_role("link", name="Words").click()
    expect(page.get_by_label("Word", exact=True)).to_have_value("violin")
    page.get_by_text("Two words", exact=True).click()
    expect(page.get_by_label("Word 1", exact=True)).to_have_value("violin")
    expect(page.get_by_label("Word 2", exact=True)).to_have_value("cello")
    page.get_by_role("button", name="sold").click()
    expect(page.locator(".chains .first .end")).to_contain_text("sell.v.01")

    page = visit(server, "words", view="measures", text1="of the", text2="")
    expect(page.get_by_label("Word 2", exact=True)).to_have_value("cat")
