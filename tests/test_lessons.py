"""Lesson files, the built-in lessons, the editor and the printed sheets."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

import stsim_core as stsim
from stsim_core import StsimError
from stsim_core.app.lesson import shelf
from stsim_core.app.lesson.lesson_editor import edited, editor
from stsim_core.app.lesson.lesson_file import (
    Lesson,
    LessonStep,
    load_lesson,
    read_lesson,
    write_lesson,
)
from stsim_core.app.lesson.lesson_sheet import lesson_sheet
from stsim_core.app.lesson.lesson_view import Learner, lesson
from stsim_core.app.lesson.view_links import view_at
from stsim_core.app.lesson.view_questions import as_step, check, posed
from tests.serving import ROOT, settle

STORED = ROOT / "tests" / "fixtures" / "stored" / "lesson-format-1" / "lesson.toml"
HEAD = (
    'format = 1\ntitle = "T"\nnotes = """\nlink = "no key"\n[[step]]\n"""\n[[step]]\ntitle = "A"\n'
)
ASK = '[[step]]\nquestion = "Q"\n'  # lines 9 and 10
ANSWERS = {
    "wsi": "0.20 0.13 virus.n.03 0.151 0.23 0.82 2.1 72.4",
    "wordnet": "4 2 2 0.20 3 0.93 0.41 0.1 0.7",
    "lesk-to-embeddings": "3 crane.n.05 mouse.n.01 mouse.n.04 hoisted 0.96 3",
}


def answers(whole):
    asked = (posed(step) for step in whole.steps if step.question and not step.opinion)
    return " ".join(q.printed(q.answer) if q.kind == "number" else q.answer for q in asked)


def words_of(html):
    return unescape(re.sub(r"<style>.*?</style>|<[^>]*>", " ", html, flags=re.S))


def test_a_lesson_of_the_first_format_still_reads_whole():
    stored = load_lesson(STORED, check)
    assert answers(stored) == "0.20 virus.n.03 0.128 fish.n.01 4 2"
    assert [n for n, step in enumerate(stored.steps, 1) if step.hides] == [2, 3, 5]
    assert (stored.steps[0].minutes, stored.steps[1].explanation) == (2, "Four edges.")
    assert read_lesson(write_lesson(stored)) == stored


def test_the_example_reads():
    assert len(load_lesson(ROOT / "examples" / "lesson.toml", check).steps) == 5


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_lesson_as_windows_saves_it(tmp_path, encoding):
    example = ROOT / "examples" / "lesson.toml"
    (tmp_path / "a.toml").write_text(example.read_text("utf-8"), encoding, newline="\r\n")
    assert load_lesson(tmp_path / "a.toml") == load_lesson(example)


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ("", 1, "format = 1"),
        ('# mine\nformat = 2\ncolour = "red"', 2, "Upgrade"),
        ('format = 1\ntitle = "T"\n[step]\ntitle = "A"', 3, "[[step]]"),
        (HEAD + "notes = “curly”", 9, "straight quotes"),
        (HEAD + 'notes = """never closed\n\nminutes = 3\n', 9, "Unterminated"),
        (HEAD + 'title = "again"', 9, "overwrite"),
        (HEAD + 'minutes = "five"', 9, "whole number"),
        (HEAD + "answer = 3", 9, "no question"),
        (HEAD + ASK + 'anwser = 3\nasks = "number"', 11, "Did you mean answer?"),
        (HEAD + ASK, 9, "needs asks"),
        (HEAD + ASK + 'asks = "number"', 10, "needs a link"),
        (HEAD + ASK + 'asks = "number"\nanswer = nan', 12, "a number"),
        (HEAD + ASK + 'asks = "number"\nanswer = 1\nopinion = true', 12, "no answer"),
        (HEAD + ASK + 'asks = "choice"\nchoices = [\n"a",\n"A",\n]\nopinion = true', 12, "differ"),
        (
            HEAD + ASK + 'asks = "choice"\nchoices = [\n"a",\n"b",\n]\nanswer = "c"',
            16,
            "one choice",
        ),
        (HEAD + ASK + 'asks = "sense"\nlink = "?word=virus"\nanswer = "dog.n.01"', 13, "“virus”"),
        (HEAD + ASK + 'asks = "sense"\nlink = "?word=zebra"', 12, "not in its texts"),
        (HEAD + ASK + 'asks = "number"\nlink = "?step=choice"', 12, "asks for a sense"),
        (HEAD + ASK + 'asks = "number"\nlink = "?step=words"', 12, "no question of its own"),
        (HEAD + ASK + 'asks = "number"\nlink = "words?sense1=dog.n.99"', 12, "dog.n.99"),
        (HEAD + 'link = "javascript:alert(1)"', 9, "no page"),
        (HEAD + 'link = "?wrod=bank"', 9, "no parameter “wrod”"),
        (HEAD + 'link = "?measure=best"', 9, "cannot be “best”"),
        (HEAD + 'link = "?step=cosin"', 9, "no step “cosin”"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, line, says):
    with pytest.raises(StsimError, match=rf"^line {line}: .*{re.escape(says)}"):
        read_lesson(text, check)


def test_the_app_does_not_start_on_a_mistake(run, tmp_path):
    (tmp_path / "mine.toml").write_text(HEAD + "minutes = -1", "utf-8")
    assert (
        "mine.toml, line 9: minutes" in run("app", "--lesson", tmp_path / "mine.toml", status=1).err
    )
    assert "No such file" in run("app", "--lesson", tmp_path / "none.toml", status=1).err


@pytest.mark.parametrize("name", shelf.BUILT_IN)
def test_a_built_in_lesson_takes_50_minutes_and_has_the_answers_that_it_explains(name, monkeypatch):
    monkeypatch.setattr("stsim_core.neural.Download.ready", lambda _: False)
    whole = shelf.built_in(name)
    assert sum(step.minutes for step in whole.steps) == 50
    assert answers(whole) == ANSWERS[name]


def test_the_other_figures_that_the_lessons_state():
    pairs = {"plants": ("plant.n.02", "animal.n.01"), "horses": ("horse.n.01", "zebra.n.01")}
    said = write_lesson(shelf.built_in("wordnet"))
    for pair, measure in ("plants", "wup"), ("horses", "lin"):
        assert f"get {stsim.word_similarity(*pairs[pair], measure):.2f}" in said
    assert len({stsim.word_similarity(*pair) for pair in pairs.values()}) == 1
    assert sum(".n." in sense.name for sense in stsim.senses_of("mouse")) == 4
    assert "machine" in stsim.senses_of("car")[0].synonyms
    ancestor = stsim.explain_words("violin.n.01", "guitar.n.01").ancestor
    assert ancestor.sense == "stringed_instrument.n.01"


def test_every_built_in_step_opens_without_its_answer_on_a_fresh_install(visit, bare_server):
    for name in shelf.BUILT_IN:
        page = visit(bare_server, "lesson", lesson=name)
        # The page is drawn again once its visitor is known to be the teacher.
        expect(page.locator(".lesson").get_by_text("Ask the class").first).to_be_visible()
        settle(page)
        for number, step in enumerate(shelf.built_in(name).steps, 1):
            if not step.link:
                continue
            page.get_by_role("button", name=f"Open exercise {number}", exact=True).click()
            expect(page.locator(".lesson-strip h2")).to_contain_text(step.title)
            settle(page)
            expect(page.locator(".note.warning")).to_have_count(0)
            question = posed(step)
            if step.computed and question.kind == "number" and question.decimals:
                shown = f"{question.answer:.{3 if question.answer < 1 else 1}f}"
                text = page.get_by_test_id("stMain").inner_text()
                assert not re.search(rf"(?<![\d.]){re.escape(shown)}(?!\d)", text), step.title
            page.get_by_role("button", name="All steps").click()


def test_a_lessons_text_stays_text():
    hostile = '</textarea><script>alert("x")</script><img src=x>'
    fields = dict.fromkeys(["title", "notes", "question", "explanation", "answer"], hostile)
    whole = Lesson(hostile, hostile, (LessonStep(**fields, asks="choice", choices=(hostile, "b")),))
    assert read_lesson(write_lesson(whole), check) == whole
    for html in (
        lesson("wsi", whole, Learner(lambda name: "show", lambda view: False)),
        *(editor(whole, editing, {}, False) for editing in (None, 0, 1)),
        *(lesson_sheet(whole, solved=solved) for solved in (False, True)),
    ):
        assert "<script" not in html and "<img" not in html and hostile in unescape(html)


@pytest.mark.parametrize(
    ("link", "asks", "computed"),
    [
        ("?step=cosine", "number", True),
        ("?method=lesk&step=choice&guess=yes&answer=show", "sense", True),
        ("words?word1=eat&word2=drink&measure=wup", "number", True),
        ("debug?word=bank", "sense", True),
        ("compare?open=dice", "number", True),
        ("msrp?view=wsi", "number", True),
        ("?step=words", "choice", False),
        ("your_data", "choice", False),
    ],
)
def test_any_view_becomes_a_question(link, asks, computed):
    step = as_step(view_at(link))
    assert ("candidate=" in step.link) == ("cosine" in link)
    assert (step.asks, step.computed) == (asks, computed) and "answer" not in step.link
    assert read_lesson(write_lesson(Lesson("T", "", (step,))), check).steps == (step,)


def test_the_editor_reorders_and_removes():
    draft = Lesson("T", "", tuple(LessonStep(title=title) for title in "abc"))
    changes = {"up": "3"}, {"down": "1"}, {"remove": "2"}, {"up": "1"}, {"down": "3"}
    orders = ["".join(step.title for step in edited(draft, each).steps) for each in changes]
    assert orders == ["acb", "bac", "ac", "abc", "abc"]


@pytest.mark.parametrize("name", shelf.BUILT_IN)
def test_a_lesson_prints_as_a_worksheet_and_a_key(name, run, tmp_path):
    run("handout", name, "--out", tmp_path)
    sheet, key = ((tmp_path / f"{n}.html").read_text("utf-8") for n in ("worksheet", "key"))
    assert not re.search(r"<(script|link|img|button)\b", sheet)
    for step in shelf.built_in(name).steps:
        question = posed(step)
        assert step.question in words_of(sheet) and step.explanation not in words_of(sheet)
        assert question.answer is None or question.printed(question.answer) in words_of(key)
        if step.computed and question.kind == "number" and question.decimals:
            assert f" {question.answer:.3f} " not in words_of(sheet), step.title
    assert "already holds" in run("handout", STORED, "--out", tmp_path, status=1).err


def test_one_questions_material_does_not_answer_another():
    def sheet(*links):
        steps = tuple(as_step(view_at(link)) for link in links)
        return posed(steps[0]), words_of(lesson_sheet(Lesson("T", "", steps), solved=False))

    entry, together = sheet("?step=vectors&candidate=1", "?step=cosine&candidate=1")
    assert f"{entry.answer:.3f}" in sheet("?step=cosine&candidate=1")[1]
    assert f"{entry.answer:.3f}" not in together
    for other in ("?step=sense-vectors", "?step=score", "?step=cosine&candidate=2"):
        sense, together = sheet("?step=choice&word=virus", other)
        plain = [label.split(" · ")[0].partition(": ")[2] for _, label in sense.choices]
        assert len({together.count(key) for key, _ in sense.choices}) == 1
        assert together.count(plain[2]) <= max(map(together.count, plain[:2]))
