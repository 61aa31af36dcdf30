"""Each picture's numbers against the engine's, and the walk-throughs that show them."""

import pickle
import re
from collections import Counter
from html import unescape
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

import stsim_core as stsim
from stsim_core import METHODS, Settings
from stsim_core.app.walkthrough import walk_view
from stsim_core.app.walkthrough.walk_state import WalkState
from stsim_core.app.walkthrough.worksheet import handout
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.graph import graph
from stsim_core.senses.corpus_words import corpus_words
from stsim_core.senses.use_vectors import in_context, sense_vectors, use_vectors
from stsim_core.views.amounts import score_text
from stsim_core.views.point_map import Point, point_map
from stsim_core.views.sense_graph import graph_picture
from stsim_core.views.sense_picture import sense_picture
from tests.serving import settle

MONEY = "The bank pays interest on deposits and lends money for a mortgage."
RIVER = "We sat on the bank of the river and watched the fish."
LONG = (
    "After the long drought the farmers who had worked the dry land for years went to the old "
    "bank in town, where a tired clerk checked their papers, counted their savings, set a high "
    "rate of interest, and broke the news that no new loan would be made before the river rose "
    "again and the spring crop was safely in."
)
WORDS = [
    (MONEY, "bank"),
    (RIVER, "bank"),
    (LONG, "broke"),
    ("bank", "bank"),
    ("wombat xqzv", "wombat"),
    ("A <u>very</u> good & happy day, good day", "good"),
]
LESKS = [
    *(each.spelling for name in ("lesk", "extended-lesk") for each in METHODS[name].each_variant())
]
GRAPHS = ["centrality:degree", "centrality:pagerank", "pagerank"]


@pytest.fixture(params=[*LESKS, *GRAPHS, "embedding"])
def method(request):
    if METHODS[request.param].needs_model:
        request.getfixturevalue("model")
    return request.param


def word_of(text, word, method, **settings):
    return stsim.identify(text, method, settings=Settings(**settings)).word(word)


def plain(html):
    return unescape(re.sub("<[^>]+>", "", html))


@pytest.mark.parametrize(("text", "written"), WORDS)
def test_a_picture_is_plain_data_and_shows_the_winner_with_its_score(method, text, written):
    word = word_of(text, written, method)
    assert type(pickle.loads(pickle.dumps(word.picture))) is type(word.picture)
    html = sense_picture(word, numbers=False)
    assert word.sense in plain(html)
    assert score_text(word.chosen.score, word.method) in plain(html)
    assert html.count("✓") == (not word.fallback)
    assert "<u>" not in html
    assert not re.search(r"\b(nan|inf|None)\b", html)
    assert all(c.sense in plain(sense_picture(word)) for c in word.candidates)


def test_there_is_no_picture_of_a_stop_word_or_for_a_method_without_one():
    assert sense_picture(word_of(MONEY, "the", "lesk")) is None
    assert sense_picture(word_of(MONEY, "bank", "random")) is None


@pytest.mark.parametrize("method", ["lesk", "lesk:textbook", "lesk:corpus"])
@pytest.mark.parametrize("settings", [{}, {"window": 2}, {"stop_list": "none"}, {"drop": "money"}])
def test_the_words_on_both_sides_are_those_that_lesk_counts(method, settings):
    for text, written in WORDS:
        word = word_of(text, written, method, **settings)
        for sides, evidence in zip(word.picture.sides, word.trace, strict=True):
            ours = set().union(*(each.bases for each in sides.ours))
            assert ours & word.picture.context.bases == {p.word for p in evidence.contributions}


@pytest.mark.parametrize(("text", "written"), WORDS)
def test_the_neighbours_glosses_add_up_to_lesks_original(text, written):
    word = word_of(text, written, "extended-lesk:original", window=2)
    theirs = Counter(base for gloss in word.picture.neighbours for base in gloss.bases)
    counted = [sum(theirs[base] for base in sides.ours[0].bases) for sides in word.picture.sides]
    assert counted == [c.score for c in word.candidates]


def test_the_textbooks_form_knows_the_noun_and_reads_the_examples():
    text = "The bank guards the deposits and holds a mortgage."
    word = word_of(text, "bank", "lesk:textbook")
    assert (word.sense, word.chosen.score) == ("depository_financial_institution.n.01", 3)
    lit = re.findall("<mark[^>]*>(.*?)</mark>", sense_picture(word, numbers=False))
    assert [lit.count(each) for each in ("deposits", "holds", "mortgage")] == [2, 2, 2]
    assert all(".n." in c.sense for c in word.candidates)


def test_corpus_lesk_weighs_the_words_that_semcor_has_near_a_sense():
    wn, word = wordnet(), word_of("The bank refused the loan.", "bank", "lesk:corpus")
    assert word.sense == "depository_financial_institution.n.01"
    parts = {part.word: part for part in word.trace[word.chosen.number].contributions}
    assert "SemCor" in parts["loan"].note
    loan, make = (corpus_words().idf[wn.lemmas.ids.row(lemma)] for lemma in ("loan", "make"))
    assert parts["loan"].value == loan > make


@pytest.mark.parametrize("method", GRAPHS)
@pytest.mark.parametrize(("text", "written"), WORDS)
def test_the_graphs_last_round_is_the_score_and_its_links_are_real(method, text, written):
    word, wn = word_of(text, written, method), wordnet()
    drawn = word.picture
    assert drawn.scores[-1] == pytest.approx([c.score for c in word.candidates], abs=1e-5)
    assert len(set(drawn.spots)) == len(drawn.nodes)
    for link in drawn.links:
        a, b = drawn.nodes[link.source], drawn.nodes[link.target]
        if a.sense is None:
            assert wn.names[b.sense] in {sense.name for sense in stsim.senses_of(a.word)}
        elif link.weight is None:
            assert graph().transitions[a.sense, b.sense] > 0
        else:
            alike = stsim.word_similarity(wn.names[a.sense], wn.names[b.sense], "jcn")
            assert link.weight == pytest.approx(min(alike, 1))


def test_the_winner_grows_round_by_round():
    word = word_of(MONEY, "bank", "pagerank")
    shares = word.picture.scores[:, word.chosen.number]
    assert shares[0] < 0.5 < shares[-1]
    widths = []
    for k, share in enumerate(shares):
        html = graph_picture(word, k, since=k)
        assert f"{share:.1%}" in plain(html)
        circles = re.findall(r'width:([\d.]+)em" class="circle"></i><div', html)
        widths.append(
            float(circles[[n.number for n in word.picture.nodes].index(word.chosen.number)])
        )
    assert (np.array(widths) / max(widths)) ** 2 == pytest.approx(shares / shares.max(), abs=0.01)


def test_the_point_moves_on_a_map_that_stays_put(model):
    whole, cut = (word_of(RIVER, "bank", "embedding", drop=d) for d in ("", "river fish"))
    before, after = whole.picture, cut.picture
    assert (before.shown, before.spots) == (after.shown, after.spots)
    assert before.here == before.whole == pytest.approx(after.whole, abs=1e-5)
    assert np.hypot(*np.subtract(after.here, before.here)) > 0.05
    for word in whole, cut:
        (use,) = use_vectors([in_context(word.passage, word.position)])
        cosines, shown = sense_vectors([c.id for c in word.candidates]) @ use, [*word.picture.shown]
        assert word.picture.cosines == pytest.approx(cosines, abs=1e-5)
        assert all(f"cosine {cosines[k]:.3f}" in sense_picture(word) for k in shown)
        apart = np.hypot(*np.subtract(word.picture.spots, word.picture.here)[shown].T)
        assert apart.argsort().tolist() == (-cosines[shown]).argsort().tolist()


@pytest.mark.parametrize(("text", "written"), WORDS)
def test_every_step_draws_and_guess_first_keeps_the_winner_back(method, text, written):
    place = {"text1": text, "text2": RIVER, "method": method, "word": written}
    for step in walk_view.family(WalkState(**place)).steps:
        assert 'aria-current="true"' in walk_view.view(WalkState(**place, step=step.name))
        now = WalkState(**place, step=step.name, guess=True)
        asked = walk_view.question(now)
        if asked or step.name != "choice":
            assert not re.search('✓|class="[^"]*(good|won)', walk_view.view(now))
        if asked:
            said = asked.printed(asked.answer) if asked.kind == "number" else asked.answer
            answered = WalkState(**place, step=step.name, guess=True, answer=said)
            assert asked.is_right(asked.read(said))
            assert len(said) > 20 or "Right." in walk_view.view(answered)


def test_a_worksheet_marks_no_winner(method):
    scene = walk_view.on_paper(WalkState(text1=MONEY, text2=RIVER, method=method, word="bank"))
    sheet, key = (scene.family.sheet(scene, solved) for solved in (False, True))
    assert not re.search('✓|<mark|class="[^"]*(good|won)', sheet)
    assert sheet.count('class="blank"') >= len(scene.focus.word.candidates)
    assert 'class="blank"' not in key
    assert scene.focus.winner.sense in handout(scene, solved=True)


def spills(page):
    """By how many pixels the step would have to scroll, across and down."""
    return page.locator(".step .body").evaluate(
        "e => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"
    )


def saved_text(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save SVG").press("Enter")
    return " ".join(ElementTree.parse(download.value.path()).getroot().itertext())


def test_the_pictures_fit_a_projector_and_a_phone_and_save_as_svg(visit, server, model):
    page = visit(server, step="words")
    steps = {
        "extended-lesk:related": ("Overlap", "Choice"),
        "lesk:corpus": ("Overlap", "Choice"),
        "centrality:pagerank": ("Graph", "Rounds"),
        "pagerank": ("Graph", "Rounds"),
        "embedding": ("Map", "Point"),
    }
    page.get_by_role("textbox", name="Text 1").fill(LONG)
    page.keyboard.press("Enter")
    page.get_by_role("button", name="broke", exact=True).first.click()
    for method, labels in steps.items():
        page.locator(".stepper").get_by_role("button", name="1 Words").click()
        settle(page)
        page.get_by_role("combobox", name="Method").select_option(method)
        expect(page).to_have_url(re.compile(f"method={method.replace(':', '(:|%3A)')}"))
        for label in labels:
            settle(page)
            button = page.locator(".stepper").get_by_role("button", name=re.compile(rf"\d {label}"))
            button.press("Enter")
            expect(button).to_have_attribute("aria-current", "step")
            page.set_viewport_size({"width": 390, "height": 844})
            assert spills(page)[0] == 0, (method, label)
            page.set_viewport_size({"width": 1366, "height": 640})
            assert spills(page) == [0, 0], (method, label)
        assert word_of(LONG, "broke", method).sense in saved_text(page)


def test_rounds_and_switches_work_by_keyboard(visit, server, model):
    place = {"text1": RIVER, "text2": MONEY, "word": "bank"}
    page = visit(server, **place, method="pagerank", step="rounds")
    word = word_of(RIVER, "bank", "pagerank")
    page.locator(".rounds").get_by_role("button", name="0", exact=True).press("Enter")
    first = word.picture.scores[0, word.picture.nodes[0].number]
    expect(page.locator(".candidate .score").first).to_have_text(f"{first:.1%}")

    page = visit(server, **place, method="embedding", step="point")
    cut = word_of(RIVER, "bank", "embedding", drop="river").picture
    river = page.locator(".rounds").get_by_role("button", name="river")
    river.press("Enter")
    expect(page.locator(".map-key")).to_contain_text(f"cosine {cut.cosines[cut.shown[0]]:.3f}")
    expect(river).to_be_focused()


def test_a_label_that_would_run_into_another_goes_under_its_point():
    def offsets(*labels):
        points = [Point(x, 0, "", label=label) for x, label in zip((0, 1), labels, strict=True)]
        html = point_map(points, name="map", label="Map")
        return [int(dy) for dy in re.findall(r'<text dy="(-?\d+)"', html)]

    assert max(offsets("short", "short")) < 0
    first, second = offsets("person who is quiet or timid", "a hand-operated electronic device")
    assert first < 0 < second


def test_a_label_does_not_cover_the_point_that_moves():
    points = [Point(50, 50, "", label="sloping land"), Point(52, 56, "", ringed=True, key="here")]
    html = point_map(points, name="map", label="Map", bounds=[(0, 0), (100, 100)])
    assert int(re.search(r'<text dy="(-?\d+)"', html)[1]) > 0
