"""Plug-ins in the running app: menus, evidence, failures and saves."""

import sys

import pytest
from playwright.sync_api import expect

from tests.serving import serve
from tests.test_plugin_files import EXAMPLES, write

FAILING = """import os, stsim_core as stsim
@stsim.sense_method
def too_few(word, text, candidates):
    return []
@stsim.measure
def fatal(text1, text2):
    os.abort()
@stsim.sense_method
def hunches(word, text, candidates):
    return [{"rarity of the sense": -sense.count - 1} for sense in candidates]
"""
TEXTS = {"text1": "He sat by the water on the bank.", "text2": "A dog."}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugins")
    (folder / "failing.py").write_text(FAILING)
    write(folder / "hw.py", "return {'lengths': len(text2) - len(text1), 'luck': -0.25}")
    return folder


@pytest.fixture(scope="module")
def app(chromium, folder):
    plugins = "--plugin", str(folder), "--plugin", str(EXAMPLES / "my_lesk.py")
    with serve((sys.executable, "-m", "stsim_core", "app", *plugins)) as running:
        yield running.url


def shows(page, *texts):
    for text in texts:
        expect(page.get_by_test_id("stMain")).to_contain_text(text)


def test_a_methods_parts_and_what_if_beside_one_that_fails(app, visit):
    page = visit(app, "debug", method="hunches", word="bank", **TEXTS)
    shows(page, "rarity of the sense")
    page.get_by_role("button", name="What if").click()
    shows(page, "Without each context word")
    page.get_by_role("button", name="All methods").click()
    shows(page, "too_few (failing.py, line 2) returned 0 scores", "Simplified Lesk")


def test_tables_keep_their_other_rows(app, visit):
    page = visit(app, "benchmark", corpus="sense-sample", methods="lesk,my_lesk,too_few")
    shows(page, "too_few (failing.py, line 2)")
    expect(page.get_by_role("row").filter(has_text="my_lesk")).to_be_visible()
    page = visit(app, "your_data", data="sample", view="results", measures="dice,mine,fatal")
    shows(page, "fatal (failing.py, line 7) crashed Python")
    expect(page.get_by_role("row").filter(has_text="mine").first).to_be_visible()


def test_an_open_page_follows_each_save(app, visit, folder):
    page = visit(app, "compare", measures="dice,mine,fatal", open="mine", **TEXTS)
    shows(page, "26.25", "lengths", "fatal (failing.py, line 7) crashed Python")
    write(folder / "hw.py", "return (")
    shows(page, "hw.py did not load: line 5 raised SyntaxError", "Dice")
    write(folder / "hw.py", "return 41.5")
    shows(page, "41.5")
    expect(page.get_by_text("SyntaxError")).to_have_count(0)


def test_a_link_cannot_name_a_file(app, visit, tmp_path):
    file = write(tmp_path / "other.py", "return 1", head=f"open({str(tmp_path / 'ran')!r}, 'w')")
    visit(app, "compare", plugin=str(file), measures=str(file), senses=str(file))
    assert not (tmp_path / "ran").exists()
