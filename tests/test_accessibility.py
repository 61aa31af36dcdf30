"""axe-core over our own markup, and the walk-through by keyboard alone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from stsim_core.app.walkthrough.steps import STEPS
from tests.check_install import PAGES


def serious_faults(page):
    page.wait_for_selector(".stsim:visible")
    found = Axe().run(page, context=".stsim").response["violations"]
    return [
        (fault["id"], node["html"][:150], node["failureSummary"][:200])
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"][:2]
    ]


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("guess", ["", "yes"])
def test_every_step(visit, bare_server, scheme, guess):
    page = visit(bare_server, scheme=scheme, guess=guess)
    for step in STEPS:
        expect(page.locator(f'[data-step="{step.name}"]')).to_be_visible()
        assert serious_faults(page) == [], step.name
        page.keyboard.press("PageDown")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("path", [*list(PAGES)[1:], "?link=dog.n.01+cat.n.01+lin"])
def test_every_other_page(visit, server, scheme, path):
    page = visit(server, path, scheme=scheme)
    assert serious_faults(page) == []
    expect(page.locator(".stsim").last).to_have_css("color-scheme", scheme)  # in a dialog too


def test_a_word_is_picked_by_keyboard_and_keeps_the_focus(visit, bare_server):
    page = visit(bare_server, step="glosses")
    page.get_by_role("textbox", name="Text 1").focus()
    word = page.locator(".sentences").get_by_role("button", name="money")
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.textContent") == "money":
            break
    page.keyboard.press("Enter")
    expect(word).to_have_attribute("aria-pressed", "true")
    expect(word).to_be_focused()
