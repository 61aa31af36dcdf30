"""A seeded visitor wanders among pages, links, controls, Back and reload. Nothing may go astray."""

import random
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

import stsim_core as stsim
from stsim_core.app.page_state import STATES
from stsim_core.app.shell import TITLES
from stsim_core.evaluation.systems import system
from tests.serving import Visitor, by_menu, settle

SENTENCES = [
    "The crane lifted a beam over the river bank.",
    "The crane lifted a steel beam over the river bank!",
    "A bass swam under the boat & cost $5 <b>",
    "Who is it?",
]
IN_MENU = {kind.page: title for kind, title in TITLES.items() if kind.page != "lesson"}
# What each of Streamlit's controls shows, by the parameter that it is for, and the views' menus.
CONTROLS = """() => Object.fromEntries([
    ...[...document.querySelectorAll("[class*=st-key-widget_]")].map((widget) => [
        widget.className.match(/widget_(\\w+)/)[1],
        [widget.innerText, ...[...widget.querySelectorAll("input, textarea, button")].map(
            (e) => [e.value, e.checked, e.ariaChecked, e.ariaPressed].join())],
    ]),
    ...[...document.querySelectorAll(".stsim select")].map((e) => [e.ariaLabel ?? e.name, e.value]),
    ["on", [...document.querySelectorAll(".stsim [aria-pressed=true]")].map((e) => e.innerText)],
])"""
NUMBERS = """() => [...document.querySelectorAll("b.num, td.num, .score > b, .similarity b")]
    .map((e) => e.textContent)"""


def where(page):
    url = urlsplit(page.url)
    return url.path.strip("/") or "walkthrough", dict(parse_qsl(url.query, keep_blank_values=True))


def state_of(page):
    name, parameters = where(page)
    state, mangled = STATES[name].read(parameters)
    assert not mangled
    return state


class Wanderer:
    def __init__(self, page, seed):
        self.page, self.rng, self.left, self.trail = page, random.Random(seed), {}, []

    @property
    def way(self):
        return f"{self.trail} led to {self.page.url}"

    def any_of(self, selector):
        found = self.page.locator(selector).filter(visible=True)
        return found.nth(self.rng.randrange(found.count())) if found.count() else None

    def by_the_menu(self):
        before = state_of(self.page)
        name = self.rng.choice([name for name in IN_MENU if name != before.page])
        by_menu(self.page, IN_MENU[name])
        now, was = state_of(self.page), self.left.get(name)
        assert now.shared() == before.shared(), "the texts and settings come along"
        if was and was.shared() == now.shared():
            assert now == was, "the page is as it was left"
        self.trail.append(name)

    def press(self, selector="button[data-set]:not([disabled])"):
        if button := self.any_of(f".stsim {selector}"):
            self.trail.append(button.get_attribute("data-set"))
            button.click()

    def follow_a_link(self):
        self.press("""button[data-set*='"page"']""")

    def use_a_control(self):
        kinds = "[data-testid=stButtonGroup] button, [data-testid=stCheckbox] label"
        if control := self.any_of(f"[class*=st-key-widget_] :is({kinds})"):
            self.trail.append(control.inner_text())
            control.click()

    def type(self):
        if box := self.any_of("[class*=st-key-widget_text] :is(input, textarea)"):
            box.fill(text := self.rng.choice(SENTENCES))
            box.press("Enter")
            settle(self.page)
            assert text in state_of(self.page).texts

    def back(self):
        if self.page.evaluate("navigation.canGoBack"):
            self.page.go_back()

    def reload(self):
        before = self.page.url
        self.page.reload()
        settle(self.page)
        assert self.page.url == before

    def act(self):
        if self.page.get_by_role("dialog").count() and self.rng.random() < 0.5:
            self.page.get_by_role("dialog").get_by_role("button", name="Close").click()
            settle(self.page)
            return
        moves = [self.back, self.reload]
        if not self.page.get_by_role("dialog").count():
            moves += [self.by_the_menu, self.press, self.use_a_control] * 2
            moves += [self.by_the_menu, self.follow_a_link, self.type]
        move = self.rng.choice(moves)
        self.trail.append(move.__name__)
        move()
        settle(self.page)


@pytest.mark.parametrize("seed", range(3))
def test_every_control_and_number_is_what_the_url_says(visit, chromium, server, seed):
    """Whatever the way there, a page shows what it shows to a stranger who opens its link."""
    wanderer = Wanderer(page := visit(server), seed)
    with Visitor(chromium) as stranger:
        for _ in range(25):
            wanderer.act()
            now = state_of(page)
            wanderer.left[now.page] = now
            stranger.open(server, page.url.removeprefix(f"{server}/"))
            for shown in CONTROLS, NUMBERS:
                assert page.evaluate(shown) == stranger.page.evaluate(shown), wanderer.way
            for number, text in enumerate(now.texts, 1):
                boxes = page.locator(f"[class*=st-key-widget_text{number}] :is(input, textarea)")
                assert [box.input_value() for box in boxes.all()] in ([], [text]), wanderer.way


@pytest.mark.parametrize("senses", ["gloss-context", "first-sense"])
def test_a_score_is_the_same_on_both_sides_of_a_link_under_every_measure(
    visit, server, model, senses
):
    rng = random.Random(senses)
    page = visit(server)
    for measure in stsim.MEASURES:
        scorer = system(measure.spelling, senses)
        if senses == "first-sense" and not measure.uses_senses:
            continue
        asked = f"data=sample&view=pairs&measures={measure.spelling}&x={scorer.spelling}"
        page.goto(f"{server}/your_data?{asked}{rng.choice(['', '&idf=pairs', '&window=2'])}")
        pair = page.locator("ul.pairs > li").nth(rng.randrange(8))
        score = pair.locator("b.num").first.inner_text()
        pair.get_by_role("button", name="Compare").click()
        scores = page.locator(".axis li.open .scores b")
        expect(scores.last if senses == "first-sense" else scores.first).to_have_text(score)
        if (onward := page.get_by_role("button", name="Walk through it")).count():
            onward.click()
            expect(page.locator('[data-step="score"]')).to_contain_text(score)


def test_text_that_is_typed_but_not_entered_comes_along_on_a_touch_screen(chromium, bare_server):
    with Visitor(chromium, has_touch=True) as visitor:
        page = visitor.open(bare_server, text1="The old text.", text2="The other text.")
        for title, typed in ("Debug", "A new text."), ("Compare", "A newer text."):
            page.get_by_label("Text 1", exact=True).fill(typed)
            page.get_by_role("link", name=title, exact=True).tap()
            expect(page).to_have_title(f"{title} · stsim")
            settle(page)
            expect(page.get_by_label("Text 1", exact=True)).to_have_value(typed)
            assert where(page) == (title.lower(), {"text1": typed, "text2": "The other text."})


def test_a_phones_menu_closes_once_it_has_taken_a_typed_text_along(chromium, bare_server):
    with Visitor(chromium, (390, 800), has_touch=True) as visitor:
        page = visitor.open(bare_server)
        page.get_by_label("Text 1", exact=True).fill("A new text.")
        page.get_by_test_id("stExpandSidebarButton").tap()
        page.get_by_role("link", name="Debug").tap()
        expect(page).to_have_title("Debug · stsim")
        expect(page.get_by_label("Text 1", exact=True)).to_have_value("A new text.")
        expect(page.get_by_role("link", name="Debug")).not_to_be_in_viewport()


def test_an_answer_that_is_typed_but_not_checked_outlasts_the_menu(visit, bare_server):
    page = visit(bare_server, "lesson")
    page.locator(".card input").nth(2).fill("2")
    for title in "Walk-through", "Lesson":
        page.get_by_role("link", name=title).click()
        expect(page).to_have_title(f"{title} · stsim")
        settle(page)
    expect(page.locator(".card input").nth(2)).to_have_value("2")


def test_a_text_too_long_for_a_link_outlasts_a_reload(visit, bare_server):
    page, text = visit(bare_server, "compare"), "word " * 1100
    box = page.get_by_label("Text 1", exact=True)
    box.fill(text)
    box.press("Enter")
    settle(page)
    page.reload()
    expect(box).to_have_value(text)
    expect(page.get_by_role("alert")).to_contain_text("the limit is 5,000")


def test_a_text_of_stop_words_is_told_so_beside_its_score(visit, bare_server):
    page = visit(bare_server, text1="of the and", step="score")
    expect(page.get_by_role("alert")).to_contain_text("Every word here is a stop word")
