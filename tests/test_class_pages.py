"""A teacher and several students, in Chromium."""

import csv
import re
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from stsim_core.app.lesson.lesson_file import load_lesson
from tests.serving import Visitor, serve, settle

APP = (sys.executable, "-m", "stsim_core", "app")
CONNECTED = "[data-test-connection-state=CONNECTED]"
COSINE = {"step": "cosine", "word": "virus", "candidate": "1"}
# Lets a test reach the class's connection, to cut it or to speak on it.
TAP = """window.WebSocket = class extends WebSocket {
    constructor(...given) { super(...given); if (this.url.includes("/class/")) window.line = this; }
}"""


@pytest.fixture
def arrive(chromium):
    """A student is on another machine, in that nothing but the app's own port answers them."""
    with ExitStack() as stack:

        def open_page(app, path="", *, student=False, **parameters):
            size = (390, 844) if student else (1366, 768)
            visitor = stack.enter_context(Visitor(chromium, size))
            visitor.context.add_init_script(TAP)
            if student:
                elsewhere = re.compile(rf"^http://localhost:(?!{app.port})")
                visitor.context.route(elsewhere, lambda route: route.abort())
            return visitor.open(app.url, path, **parameters)

        yield open_page


def card(page):
    return page.locator(".class-card")


def press(page, name):
    page.locator(".classroom").get_by_role("button", name=name, exact=True).click()


def from_menu(page, name):
    page.locator(".class-bar summary").click()
    page.locator(".class-bar details").get_by_text(name).click()


def send(page, typed):
    card(page).get_by_label("Your answer").fill(typed)
    press(page, "Send")
    expect(card(page)).to_contain_text("Counted")


def accessible(page, part=".classroom"):
    found = Axe().run(page, part)
    assert not found.violations_count, found.generate_report()


def saved(page, click):
    with page.expect_download() as download:
        click()
    return Path(download.value.path())


def test_a_question_from_asking_to_a_restart(arrive):
    with serve() as app:
        teacher, first = arrive(app, **COSINE, guess="yes"), arrive(app, student=True)
        expect(first.locator(".class-bar")).to_be_empty()
        press(teacher, "Ask the class")
        expect(first.locator('[data-step="cosine"]')).to_be_visible()  # it follows
        send(first, "0.9")
        send(first, "0.5")
        accessible(first)
        expect(card(teacher)).to_contain_text("1 of 1 answered")

        late = arrive(app, "words", student=True)
        expect(card(teacher)).to_contain_text("1 of 2 answered")
        late.evaluate("line.send = () => {}")  # asleep: the line only looks alive
        send(late, "0.128")
        second_tab = first.context.new_page()
        second_tab.goto(f"{app.url}/lesson")
        expect(card(second_tab).get_by_label("Your answer")).to_have_value("0.5")
        expect(second_tab.locator(".card").nth(1)).to_contain_text("waits until the teacher")
        second_tab.close()
        for page in (first, teacher):
            page.reload()
        expect(card(first).get_by_label("Your answer")).to_have_value("0.5")
        expect(card(teacher)).to_contain_text("2 of 2 answered")
        expect(card(teacher)).not_to_contain_text("0.5")

        late.evaluate("line.send(JSON.stringify({do: 'reveal'}))")
        expect(late.locator(".class-dock")).to_contain_text("Only the teacher")
        assert late.request.get(f"{app.url}/class/answers.csv").status == 403

        press(teacher, "Reveal")
        expect(card(first)).to_contain_text("You said 0.5")
        settle(first)
        assert "0.128" not in first.get_by_test_id("stMain").inner_html()
        press(teacher, "Ask again")
        expect(card(first).get_by_label("Your answer")).to_have_value("")
        send(first, "0.128")
        press(teacher, "Reveal")
        expect(card(teacher)).to_contain_text(
            re.compile("Round 1: 2 answered.*Round 2: 1 answered")
        )
        press(teacher, "Show the answer")
        expect(card(late)).to_contain_text("Right: 1 of 2, then 1 of 1")
        expect(first.get_by_test_id("stMain")).to_contain_text("0.128")
        accessible(teacher)
        file = saved(teacher, lambda: from_menu(teacher, "Download the answers"))
        rows = csv.DictReader(file.read_text("utf-8-sig").splitlines())
        answers = [(row["round"], row["answer"]) for row in rows]
        assert answers == [("1", "0.128"), ("1", "0.5"), ("2", "0.128")]

        press(teacher, "Close")
        first.keyboard.press("PageUp")  # wanders off
        expect(first.locator('[data-step="vectors"]')).to_be_visible()
        teacher.keyboard.press("PageDown")
        expect(teacher.locator('[data-step="choice"]')).to_be_visible()
        expect(first.locator('[data-step="vectors"]')).to_be_visible()
        press(first, "Follow the teacher")
        expect(first.locator('[data-step="choice"]')).to_be_visible()
        teacher.keyboard.press("PageUp")
        expect(first.locator('[data-step="cosine"]')).to_be_visible()
        press(teacher, "Ask the class")
        card(first).get_by_label("Your answer").fill("0.7")
    press(first, "Send")  # while the server is down

    with serve(port=app.port) as again:
        expect(teacher.locator(".class-dock")).to_contain_text("The server has restarted")
        expect(first.locator(".class-dock")).to_contain_text("not counted")
        expect(card(first)).to_be_empty()
        press(teacher, "Ask the class")
        expect(card(teacher)).to_contain_text("0 of 2 answered")
        send(first, "0.2")
        expect(card(teacher)).to_contain_text("1 of 2 answered")
        assert "Traceback" not in again.output()


def test_votes_from_a_teacher_who_came_by_the_secret_link(arrive, tmp_path):
    environment = {"STREAMLIT_SERVER_BASE_URL_PATH": "stsim", "HF_HOME": str(tmp_path)}
    with serve(**environment) as app:
        students = [arrive(app, "stsim/", student=True) for _ in range(2)]
        link = re.search(r"stsim/class/teacher\?secret=(\S+)", app.output())
        teacher = arrive(app, link[0], student=True)
        assert link[1] not in teacher.url + teacher.content() + teacher.evaluate("document.cookie")
        for word, picks in ("virus", ("n.03", "n.03")), ("money", ("n.01", "n.02")):
            teacher.goto(f"{app.url}/stsim/debug?word={word}")
            from_menu(teacher, "Which sense do you think is right?")
            for page, pick in zip(students, picks, strict=True):
                expect(card(page).locator("mark")).to_have_text(word)
                card(page).get_by_role("button", name=f"{word}.{pick}").click()
            expect(card(teacher)).to_contain_text("2 of 2 answered")
            press(teacher, "Reveal")
            expect(card(teacher).locator("tr", has_text=f"{word}.n.01")).to_contain_text(
                "First sense"
            )
            if word == "virus":
                press(teacher, "Close")
        expect(card(teacher).locator(".agreement tr", has_text="Another student")).to_contain_text(
            "50%"
        )
        expect(card(teacher).locator(".agreement tr", has_text="First sense")).to_contain_text(
            "25%"
        )
        assert all(link[1] not in page.url + page.content() for page in students)


def test_a_teacher_makes_a_lesson_without_writing_any_toml(arrive, tmp_path):
    hostile = '<img src=x> *“Why”* "so"?'
    with serve() as app:
        page = arrive(app, **COSINE)
        from_menu(page, "Make this a question")
        page.get_by_label("Question (none").fill(hostile)
        page.get_by_label("Right answer").select_option("given")
        page.get_by_label("My answer").fill("a lot")
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_role("alert")).to_contain_text("must be a number")
        expect(page.get_by_label("Question (none")).to_have_value(hostile)
        accessible(page, ".lesson")
        page.get_by_label("Right answer").select_option("computed")
        page.get_by_role("button", name="Save").click()
        expect(page.locator(".asked")).to_have_text(hostile)
        page.goto(f"{app.url}/your_data")
        from_menu(page, "Make this a question")
        page.get_by_role("button", name="Cancel").click()
        page.get_by_role("button", name="Up: step 2").click()
        expect(page.locator(".asked").last).to_have_text(hostile)
        page.wait_for_function("JSON.stringify(localStorage).match(/your_data.*img/)")
    with serve(port=app.port):  # the browser brings the draft back
        page.reload()
        file = saved(page, page.get_by_role("link", name="Lesson file").click)
    assert [step.computed for step in load_lesson(file).steps] == [False, True]

    with serve((*APP, "--lesson", str(file))) as app:
        teacher, pupil = arrive(app, "lesson"), arrive(app, student=True)
        teacher.locator(".card").last.get_by_role("button", name="Ask the class").click()
        expect(card(pupil)).to_contain_text(hostile)
        for page in (teacher, pupil):
            expect(page.locator('[data-step="cosine"]')).to_be_visible()
            assert "0.128" not in page.content()


def test_unsaved_text_in_the_editor_outlasts_a_reload_and_stays_with_its_step(arrive):
    with serve() as app:
        page = arrive(app, **COSINE)
        question = page.get_by_label("Question (none")
        from_menu(page, "Make this a question")
        saved_question = question.input_value()
        page.get_by_role("button", name="Add a step").click()
        expect(question).to_have_value("")
        question.fill("Typed, and no more")
        page.reload()
        expect(question).to_have_value("Typed, and no more")
        page.get_by_role("button", name="Edit: step 1").click()
        expect(question).to_have_value(saved_question)
        page.get_by_role("button", name="Edit: step 2").click()
        expect(question).to_have_value("Typed, and no more")
        page.get_by_role("button", name="Cancel").click()
        page.get_by_role("button", name="Edit: step 2").click()
        expect(question).to_have_value("")


def test_a_student_works_through_a_lesson_alone(arrive):
    with serve() as app:
        page = arrive(app, "lesson", student=True, text1="My own text", window="1")
        cards = page.locator(".card")
        expect(page.get_by_role("link", name="Key")).to_have_count(0)
        cards.nth(2).get_by_label("Sense").fill("virus 2")
        cards.nth(2).get_by_role("button", name="Check").click()
        expect(cards.nth(2)).to_contain_text("Right")
        cards.nth(4).get_by_label("Answer to 2 decimals").fill("0.2")  # typed, and no more
        page.reload()
        expect(cards.nth(2)).to_contain_text("Right")
        expect(cards.nth(4).get_by_label("Answer")).to_have_value("0.2")

        page.get_by_role("button", name="Open exercise 2").click()
        strip, step = page.locator(".lesson-strip"), page.locator('[data-step="cosine"]')
        expect(step).to_be_visible()
        assert "0.128" not in page.content() and "window" not in page.url
        for typed, verdict in ("0.12", "Not quite"), ("0.13", "Right"):
            strip.get_by_label("Answer").fill(typed)
            strip.get_by_role("button", name="Check").click()
            expect(strip).to_contain_text(verdict)
        expect(step).to_contain_text("0.128")
    expect(page.locator(CONNECTED)).to_have_count(0)
    with serve(port=app.port):
        expect(page.locator(CONNECTED)).to_have_count(1)
        settle(page)
        strip.get_by_role("button", name="All steps").click()
        expect(cards.nth(1)).to_contain_text("Right")
