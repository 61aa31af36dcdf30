"""Giving the pages one's own data: what is read, what is kept, and the memory that it takes."""

import csv
import gc
import io
import pickle
import random
import sys
import tracemalloc
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

import stsim_core as stsim
from stsim_core.app import upload_budget
from stsim_core.app.upload_reading import PAIRS, SENSES, Packed, ReadAs, read
from tests.serving import by_menu, serve, settle

MARKUP = "It costs $5 or $6, *not* <b>7</b> ![x](y.png)"
OWN = f"""Spring term;;;
Satz;Umschreibung;Label;Kurs
The café opened at nine.;At nine the café opened.;yes;A
=1+1 is a sum;A dog chased the ball.;no;Ä
{MARKUP};The price is five dollars.;yes;B
The zyzzyva ate my homework.;The sun was shining.;no;B
"""
PASTED = "A cat sat down.\tA dog sat down.\nIt rained hard.\tWe ate out."


def upload(page, name, content, keys=False):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    settle(page)
    page.locator("input[type=file]").nth(int(keys)).set_input_files(file)


def paste(page, text):
    page.get_by_role("textbox", name="Or paste rows").fill(text)
    page.get_by_role("button", name="Read the pasted rows").click()


def menu(page, name):
    return page.get_by_role("combobox", name=name, exact=True)


def pick(page, name, option):
    settle(page)
    # A scroll closes an open menu, so the click must not need one.
    menu(page, name).evaluate("box => box.scrollIntoView({block: 'center'})")
    settle(page)
    menu(page, name).click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def workbook(**sheets):
    with pd.ExcelWriter(file := io.BytesIO()) as writer:
        for name, (head, *rows) in sheets.items():
            pd.DataFrame(rows, columns=head).to_excel(writer, sheet_name=name, index=False)
    return file.getvalue()


def too_large_for_the_tab(rows):
    """With a column of noise, which does not compress."""
    noise = random.Random(0).randbytes
    head, *body = rows.splitlines()
    lines = [f"{row},{noise(200).hex()}" for row in body * (1_000 // len(body))]
    return "\n".join([f"{head},noise", *lines]).encode()


def test_upload_read_the_results_and_download_the_scores(visit, bare_server):
    page = visit(bare_server, "your_data", measures="lin", view="results")
    upload(page, "mine.csv", OWN.encode("utf-16"))
    expect(page.get_by_text("Skipped line 1 above the table")).to_be_visible()
    expect(page.get_by_text("Took 'Satz' and 'Umschreibung' as the texts")).to_be_visible()
    with pytest.warns(UserWarning):
        pairs = stsim.read_pairs(OWN.encode())
    scores = stsim.score_pairs(pairs, "lin")["lin"]
    accuracy = 100 * ((scores >= 0.5) == pairs.label).mean()
    expect(page.locator("table.estimates tbody tr").first).to_contain_text(f"{accuracy:.1f}")

    page.get_by_role("radio", name="Pairs").click()
    expect(page.locator("ul.pairs p", has_text="It costs")).to_have_text(MARKUP)
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download scores").click()
    rows = list(csv.DictReader(Path(saved.value.path()).read_text("utf-8-sig").splitlines()))
    assert [float(row["lin gloss-context"]) for row in rows] == pytest.approx(scores.tolist())
    assert (rows[1]["Satz"], rows[1]["Kurs"]) == ("'=1+1 is a sum", "Ä")

    other = visit(bare_server, page.url.removeprefix(bare_server + "/"))
    expect(other.get_by_text("Give your own data here")).to_be_visible()
    expect(other.locator("ul.pairs")).to_have_count(0)


def test_pasted_rows_get_a_picker_when_ambiguous_and_are_kept_when_wrong(visit, bare_server):
    page = visit(bare_server, "your_data", measures="lin,path", view="pairs")
    paste(page, "/etc/hostname")
    expect(page.get_by_role("alert")).to_contain_text("only one column")
    expect(page.get_by_role("textbox", name="Or paste rows")).to_have_value("/etc/hostname")
    paste(page, "A cat sat.\tA dog sat.\tA cow sat.\nIt rained hard.\tIt poured down.\tWe ate out.")
    expect(page.get_by_role("alert")).to_contain_text("could be the texts")
    expect(page.locator("ul.pairs")).to_have_count(0)
    pick(page, "Text 2", "column 3")
    expect(page.locator("ul.pairs")).to_contain_text("We ate out.")

    page.get_by_role("button", name="Read the pasted rows").click()
    settle(page)
    page.reload()
    expect(page.locator("ul.pairs")).to_contain_text("We ate out.")
    expect(menu(page, "Text 2")).to_have_value("column 3")


def test_a_wrongly_guessed_encoding_can_be_changed(visit, bare_server):
    page = visit(bare_server, "your_data", measures="dice", view="pairs")
    upload(page, "old.csv", "text1;text2\nThe café is open.;It is open.\n".encode("cp1252"))
    expect(page.get_by_text("Guessed the encoding")).to_be_visible()
    pick(page, "Encoding", "Cyrillic")
    expect(page.locator("ul.pairs")).to_contain_text("The cafй is open.")
    expect(menu(page, "Encoding")).to_have_value("Cyrillic")


def test_what_was_chosen_outlasts_the_menu_and_a_reload(visit, bare_server):
    page = visit(bare_server, "your_data", measures="dice", view="pairs")
    first = [("text1", "text2"), ("A cat sat.", "A dog sat.")]
    second = [("text1", "text2", "gloss"), ("It rained.", "It poured.", "We ate out.")]
    upload(page, "two.xlsx", workbook(first=first, second=second))
    expect(page.locator("ul.pairs")).to_contain_text("A cat sat.")
    pick(page, "Sheet", "second")
    pick(page, "The first row holds", "Column names")
    pick(page, "Text 2", "gloss")

    def by_the_menu():
        page.get_by_role("link", name="Words").click()
        expect(page.locator("ul.pairs")).to_have_count(0)
        by_menu(page, "Sentence pairs")

    for leave in (by_the_menu, page.reload):
        leave()
        expect(page.locator("ul.pairs")).to_contain_text("We ate out.")
        expect(menu(page, "Sheet")).to_have_value("second")
        expect(menu(page, "The first row holds")).to_have_value("Column names")
        expect(menu(page, "Text 2")).to_have_value("gloss")


def test_classes_are_evaluated_once_some_count_as_yes(visit, bare_server):
    page = visit(bare_server, "your_data", measures="dice", view="results")
    rows = [("A cat sat.", "A cat sat.", "kept"), ("It rained.", "We ate out.", "dropped")] * 3
    upload(page, "x.parquet", pd.DataFrame(rows, columns=["text1", "text2", "label"]).to_parquet())
    expect(page.get_by_role("alert")).to_contain_text("choose which count as yes")
    expect(page.locator("table.estimates")).to_have_count(0)
    pick(page, "Labels that count as yes", "kept")
    page.keyboard.press("Escape")
    page.get_by_role("radio", name="Results").click()
    expect(page.locator("table.estimates tbody tr").first).to_contain_text("100.0")


def test_removing_a_file_leaves_the_pasted_rows(visit, bare_server):
    page = visit(bare_server, "your_data", measures="dice", view="pairs")
    paste(page, PASTED)
    expect(page.locator("ul.pairs")).to_contain_text("We ate out.")
    upload(page, "mine.csv", OWN.encode())
    expect(page.locator("ul.pairs")).to_contain_text("zyzzyva")
    expect(page.get_by_role("textbox", name="Or paste rows")).to_be_hidden()
    page.get_by_role("button", name="Remove the file").click()
    expect(page.locator("ul.pairs")).to_contain_text("We ate out.")
    expect(page.get_by_role("textbox", name="Or paste rows")).to_have_value(PASTED)


def test_a_lost_file_is_named_and_nothing_stands_in_for_it(visit, bare_server):
    page = visit(bare_server, "your_data", measures="dice", view="pairs")
    upload(page, "big.csv", too_large_for_the_tab("text1,text2\nA cat sat.,A dog sat."))
    expect(page.locator("ul.pairs")).to_contain_text("A cat sat.")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("big.csv is no longer here")
    settle(page)
    expect(page.get_by_role("radio", name="Pairs")).to_have_count(0)


def test_a_full_server_refuses_a_file_until_another_is_removed(visit, tmp_path):
    rows = too_large_for_the_tab("text1,text2\nA cat sat.,A dog sat.")
    start = (
        "import runpy, stsim_core.app.upload_budget as budget;"
        f"budget.MOST_BYTES = {3 * len(rows)}; budget.SMALL_BYTES = budget.MOST_BYTES;"
        "runpy.run_module('stsim_core', run_name='__main__')"
    )
    with serve([sys.executable, "-c", start, "app"], STSIM_DATA=str(tmp_path)) as app:
        first, second = (visit(app.url, "your_data", measures="dice", view="pairs") for _ in "12")
        upload(first, "first.csv", rows)
        expect(first.locator("ul.pairs")).to_contain_text("A cat sat.")
        upload(second, "second.csv", rows)
        expect(second.get_by_role("alert")).to_contain_text("no room")
        first.get_by_role("button", name="Next").click()
        expect(first.get_by_text("21 to 40 of 1,000")).to_be_visible()
        first.get_by_role("button", name="Remove the file").click()
        expect(first.get_by_text("Give your own data here")).to_be_visible()
        upload(second, "second.csv", rows)
        expect(second.locator("ul.pairs")).to_contain_text("A cat sat.")


def test_large_files_leave_room_for_small_ones_and_go_when_their_session_ends():
    budget, large = upload_budget.UploadBudget(), 60 << 20
    budget.hold(("stays", "pairs"), "kept", large)
    budget.hold(("leaves", "pairs"), "left", large)
    with pytest.raises(stsim.StsimError, match="no room"):
        budget.hold(("late", "pairs"), "refused", 20 << 20)
    budget.hold(("stays", "senses"), "small", 1 << 20)

    budget.sweep({"stays"}.__contains__, now=0)
    budget.sweep({"stays", "leaves"}.__contains__, now=100)  # it came back in time
    budget.sweep({"stays"}.__contains__, now=130)
    assert budget.get(("leaves", "pairs")) == "left"
    budget.sweep({"stays"}.__contains__, now=130 + upload_budget.ABSENT_SECONDS)
    budget.hold(("late", "pairs"), "taken", large)
    held = [budget.get((session, "pairs")) for session in ("stays", "leaves", "late")]
    assert held == ["kept", None, "taken"]


@pytest.mark.parametrize(
    ("kind", "head", "row"),
    [
        (PAIRS, "text1,text2,label", "A cat sat on mat {n} of the hall.,A dog sat on rug {n}.,1"),
        (PAIRS, "text1,text2", "“A cat” sat on {n} mats" + " and mats" * 30 + ",🐕 {n} sat"),
        (PAIRS, "text1,text2,label" + ",x" * 40, "A cat {n}.,A dog {n}.,1" + ",a{n}" * 40),
        (SENSES, "text,word,sense", "We fished from the bank on day {n}.,bank,bank.n.01"),
    ],
    ids=["plain", "accents", "wide", "senses"],
)
def test_an_upload_counts_for_about_the_memory_that_it_takes(kind, head, row):
    data = "\n".join([head, *(row.format(n=n) for n in range(1_000))]).encode()
    found = read(kind, [Packed.of(data)], ReadAs())
    assert found.data
    sent = pickle.dumps(found)
    tracemalloc.start()
    held = pickle.loads(sent)
    pickle.dumps(held)  # as when its rows go to a worker
    gc.collect()
    taken, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert taken <= found.size <= 2 * taken


def test_an_upload_is_named_by_its_content_and_its_choices():
    def named(rows, **choices):
        return read(PAIRS, [Packed.of(rows.encode())], ReadAs(**choices)).data.id

    assert named(PASTED) == named(PASTED)
    assert len({named(PASTED), named(PASTED + "!"), named(PASTED, header="names")}) == 3
