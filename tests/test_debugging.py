"""The questions behind the Debug page, asked of every sense method."""

import gc
import re
import tracemalloc
from dataclasses import replace
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

import stsim_core as stsim
from stsim_core.app.debug.candidates import untagged
from stsim_core.app.debug.debug_state import DebugState
from stsim_core.app.debug.debug_view import word_panes
from stsim_core.app.debug.debug_work import Debugging
from stsim_core.app.debug.what_if_view import under_other_settings, without_each_word
from stsim_core.app.debug.who_agrees import ROWS, agreement
from stsim_core.app.picked_word import locate
from stsim_core.base import runner
from stsim_core.corpora.example_pairs import PAPER_EXAMPLE
from stsim_core.corpora.sense_sets import read_sample
from stsim_core.debugging.contrast import contrast, ranked
from stsim_core.debugging.focus import DebugFocus, DebugText
from stsim_core.debugging.question import Question, ask
from stsim_core.debugging.spelling import (
    fit_overrides,
    parse_targets,
    spell_targets,
    with_override,
)
from stsim_core.debugging.survey import survey
from stsim_core.debugging.what_if import leave_one_out, neighbouring_settings, under_each
from stsim_core.evaluation.answers import answer, target_of
from stsim_core.lexicon import wordnet
from stsim_core.text.passage import Target, read
from stsim_core.views.labelled_text import labelled_text
from stsim_core.views.sense import sense_tag

S2 = PAPER_EXAMPLE.text2
LUNCH = "He ate a hot dog by the bank and gave up on the bank's loan."
JOINED = stsim.Settings(multiwords=True)


def examined(side, position, *right):
    asked, word = (side.question, side.method), side.result.words[position]
    if not word.sense:
        return DebugFocus(side, position)
    changes = neighbouring_settings(side.result.settings)
    tried = tuple(zip(changes, under_each(*asked, word.start, changes), strict=True))
    return DebugFocus(side, position, right, leave_one_out(*asked, position), tried)


def focus_on(text, word, method="gloss-context", expected="", **settings):
    side = DebugText(1, Question(text, stsim.Settings(**settings)), method)
    return examined(side, side.answer.passage.find(word)[0], *expected.split())


def why(focus):
    return word_panes(focus, DebugState())


def plain(html):
    return unescape(re.sub("<[^>]*>", "", html))


def test_verdicts_are_the_choices_of_identify(method):
    verdicts = ask(Question(LUNCH), method).verdicts
    words = stsim.identify(LUNCH, method).words
    assert [(v.start, v.end, v.sense, v.reason) for v in verdicts] == [
        (w.start, w.end, w.sense, w.reason) for w in words
    ]
    assert all(bool(v.sense) != bool(v.reason) for v in verdicts)


@pytest.mark.parametrize(("text", "word"), [(S2, "fish"), (LUNCH, "loan")])
def test_leaving_a_word_out_foretells_switching_it_off(method, text, word):
    focus = focus_on(text, word, method)
    assert len(focus.influences) >= 4
    for influence in focus.influences:
        settings = stsim.Settings(drop=influence.word)
        after = stsim.identify(text, method, settings=settings).word(word)
        assert influence.scores == pytest.approx([c.score for c in after.candidates], abs=1e-4)
        assert influence.flips == (after.sense != focus.word.sense)


def test_other_settings_foretell_applying_them(method):
    for (name, value), verdict in focus_on(S2, "fish", method).alternatives:
        after = stsim.identify(S2, method, settings=stsim.Settings(**{name: value}))
        assert verdict.sense == after.word("fish").sense, (name, value)


def test_the_differences_make_up_the_lead(method):
    word = stsim.identify(S2, method).word("bank")
    last = ranked(word)[-1]
    found = contrast(word, last.sense)
    assert (found.winner.sense, found.rival) == (word.sense, last)
    lead = sum(difference.value for difference in found.differences)
    assert lead >= -1e-9
    if found.evidence[0].adds_up_to == "score":
        assert lead == pytest.approx(found.winner.score - last.score)


@pytest.mark.parametrize("text", [S2, "bank", "The river", "a naïve café owner", "good <b>7</b>"])
def test_every_word_can_be_examined(method, text):
    side = DebugText(1, Question(text), method)
    for word in side.result.words:
        focus = examined(side, word.position)
        if word.sense:
            assert why(focus).count("data-sense=") == len(word.candidates)
            assert f"Why “{sense_tag(word.form, word.sense)}”" in plain(why(focus))
            assert without_each_word(focus).count(">Switch off<") == len(focus.influences)
        else:
            assert word.reason in plain(untagged(focus))


def test_fish_is_pisces_because_a_person_is_like_a_virus():
    focus = focus_on(S2, "fish", expected="fish.n.01")
    top = focus.contrast.differences[0]
    assert (focus.word.sense, top.word) == ("pisces.n.02", "person")
    assert [wordnet().names[s] for s in top.for_winner.senses] == ["person.n.01", "virus.n.01"]
    assert "Override with “the animal”" in plain(why(focus))
    assert "in 0 of 5 cases" in plain(without_each_word(focus))


def test_a_change_that_brings_the_expected_sense_is_marked_and_offered():
    flip = next(i for i in focus_on(S2, "bank").influences if i.flips)
    focus = focus_on(S2, "bank", expected=flip.verdict.sense)
    assert "flips to expected" in without_each_word(focus)
    assert f"“{flip.word}” switched off" in why(focus)
    assert under_other_settings(focus).count(">Apply<") == len(focus.alternatives)


def test_an_expected_sense_that_is_no_candidate_is_explained():
    said = plain(why(focus_on("They caught a fish", "fish", expected="fish.v.02", use_pos=True)))
    assert "not among the candidates" in said
    assert "Allow every part of speech" in said


def test_senses_that_the_tagger_rules_out_are_owned_up_to():
    def listed(**settings):
        return why(focus_on("They caught a fish", "fish", **settings))

    left_out = 6 - listed(use_pos=True).count("data-sense=")
    assert f"Only noun senses are listed, which leaves out {left_out}" in listed(use_pos=True)
    assert "are listed" not in listed()


def test_doubts():
    def doubt(text, word, method="gloss-context"):
        return focus_on(text, word, method).verdict.doubt

    assert doubt("bank", "bank") == "fallback"
    assert doubt("river", "river") is None  # one sense leaves nothing to doubt
    assert doubt("bank money", "bank", "lesk") == "tie"
    assert doubt(S2, "bank") == "near tie"
    assert doubt(S2, "fish") is None


def test_methods_that_cut_the_text_differently_are_aligned():
    apart, joined = (
        ask(Question(LUNCH), "gloss-context"),
        ask(Question(LUNCH, JOINED), "first-sense"),
    )
    rows = {
        LUNCH[slice(*span)]: row
        for span, row in survey({a.method: a.verdicts for a in (apart, joined)}).items()
    }
    assert rows["hot dog"].sense("first-sense")
    assert rows["hot dog"].sense("gloss-context") is None
    assert rows["dog"].sense("first-sense") is None


def test_a_fallback_or_a_draw_is_no_dissent():
    others = {m: ask(Question(S2), m).verdicts for m in ("first-sense", "lesk", "random")}
    row = DebugText(1, Question(S2), "gloss-context", others).rows[4, 8]
    assert row.verdicts["lesk"].doubt == "fallback"
    assert row.choosing("fish.n.01") == ["first-sense"]


def test_a_long_text_is_paged_and_only_its_nearest_words_are_left_out():
    names = [name for name in wordnet().lemmas.names[30_000:33_000] if name.isalpha()]
    focus = focus_on(" ".join([*names[:200], "bank", *names[200:400]]), "bank")
    tried = [i.word for i in leave_one_out(focus.side.question, "gloss-context", focus.position)]
    assert set(tried[:2]) == {names[199], names[200]}
    assert f"of {len(tried)} cases. These are the nearest of" in plain(without_each_word(focus))
    grid = agreement([focus.side], focus, ["gloss-context", "lesk"], {})
    assert grid.count('class="camps') == ROWS
    assert all(
        part in grid
        for part in ("camps picked", "Still working: 1", "Earlier words", "Later words")
    )


def test_a_kept_answer_does_not_grow_with_the_square_of_the_text():
    text = "red dog " * 600
    ask(Question(text), "gloss-context")
    tracemalloc.start()
    ask(Question(text + "cat"), "gloss-context")
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 1_000_000


def test_the_what_ifs_of_a_long_text_go_to_the_runner_as_rows(monkeypatch):
    rows = []

    def one_by_one(work, waiting):
        rows.append(len(work.cost.seconds))
        return work.join([work.part(slice(k, k + 1))() for k in range(rows[-1])])

    work = Debugging(DebugState(text1=f"{S2} " * 60, method="lesk", view="what-if"), False)
    monkeypatch.setattr(runner.RUNNER, "run", one_by_one)
    html = work.screen(())
    assert html.count(">Switch off<") == 5 and html.count(">Apply<") == 9
    assert sorted(rows) == [1, 1, 5, 9]


def test_any_of_several_right_senses_counts():
    chosen = focus_on(S2, "fish", expected="fish.n.01 pisces.n.02")
    assert "chose the sense you expected" in why(chosen)
    assert why(chosen).count(">expected<") == 2
    flip = next(i for i in focus_on(S2, "bank").influences if i.flips)
    last = ranked(focus_on(S2, "bank").word)[-1]
    missed = focus_on(S2, "bank", expected=f"{last.sense} {flip.verdict.sense}")
    assert "flips to expected" in without_each_word(missed)
    assert f"“{flip.word}” switched off" in why(missed)


@pytest.mark.parametrize(
    ("side", "word", "place"),
    [
        (None, "river", (1, 4)),
        (1, "river", (1, 4)),
        (None, "bank", (0, 7)),
        (2, "bank", (1, 8)),
        (None, f"bank@{LUNCH.index('by')}", (0, 7)),
        (2, "5", (1, 1)),
        (None, "zebra", None),
        (None, "9" * 5000, None),
        (None, "", None),
    ],
    ids=lambda value: str(value)[:10],
)
def test_a_links_word_is_found_in_whichever_text_has_it(side, word, place):
    assert locate([read(LUNCH), read(S2)], side, word) == place


def test_an_override_survives_the_joining_of_multiwords():
    spelled = with_override("", LUNCH.index("bank"), "bank.n.03")
    for passage in read(LUNCH), read(LUNCH, JOINED):
        fitting, misfits = fit_overrides(spelled, passage)
        assert (fitting, misfits) == ({passage.find("bank")[0]: "bank.n.03"}, {})
    assert with_override(spelled, LUNCH.index("bank"), None) is None


@pytest.mark.parametrize(
    ("part", "why"),
    [
        ("fish", "not written as"),
        ("5:fish.n.01", "No word starts"),
        ("4:dog.n.01", "not one of the 6 senses"),
        ("4:fish.n.99", "no sense"),
        ("0:all.a.01", "stop list"),
    ],
)
def test_an_override_that_does_not_fit_is_left_out_with_its_reason(part, why):
    fitting, misfits = fit_overrides(f"{part} 16:river.n.01", read(S2))
    assert list(fitting.values()) == ["river.n.01"]
    assert why in misfits[part]


def test_a_benchmarks_link_gives_the_benchmarks_choice(method):
    text, senses = "He saw the bass take off near the boat", ["bass.n.01", "sea_bass.n.01"]
    limited = Target(11, 15, tuple(map(wordnet().sense, senses)))
    targets = Target(3, 6, entries=(wordnet().lemmas.entry("see", 1),)), limited, Target(16, 24)
    assert parse_targets(spell_targets(targets), text) == targets
    question = Question(text, targets=parse_targets(spell_targets([limited]), text))
    answer, wanted = (
        ask(question, method),
        stsim.identify(text, method, target="bass", candidates=senses),
    )
    assert answer.verdicts[3].sense == wanted.target.sense


@pytest.mark.parametrize("raw", [False, True])
def test_the_sample_opens_with_the_choices_that_the_benchmark_made(method, raw):
    corpus = read_sample()
    answers, settings = answer(corpus, method, raw=raw), Question("").passage(method).settings
    for instance, sense in list(zip(corpus.instances, answers.sense, strict=True))[::4]:
        target = target_of(instance, read(instance.text, settings), raw)
        targets = parse_targets(spell_targets([target]), instance.text)
        side = DebugText(1, Question(instance.text, targets=targets), method)
        _, position = locate([side.answer.passage], 1, str(target.start))
        assert DebugFocus(side, position).word.chosen.id == sense


@given(st.lists(st.sampled_from([*"0149-:,. ", "4-8", "fish.n", "dog.n.01", "٣"])).map("".join))
def test_mangled_targets_are_refused_or_usable(spelled):
    try:
        targets = parse_targets(spelled, S2)
    except stsim.StsimError as error:
        assert "\n" not in str(error)
    else:
        assert ask(replace(Question(S2), targets=targets), "gloss-context").verdicts


@given(st.text("ab <>&\"'/*$[]()!é", max_size=30))
def test_a_labelled_text_is_the_text_as_typed(text):
    html = labelled_text(text, stsim.identify(text, "first-sense").words, picking=lambda word: {})
    line = re.search('<div class="sense-text">(.*?)</div>', html)[1]
    written = re.sub('<button.*?"written">(.*?)</span>.*?</button>', r"\1", line)
    assert "<" not in written
    assert unescape(written) == text


def test_the_rest_of_a_long_text_can_be_tried():
    names = [name for name in wordnet().lemmas.names[30_000:31_000] if name.isalpha()][:90]
    now = DebugState(text1=" ".join(["bank", *names]), word="bank", method="lesk", view="what-if")
    assert "Try the rest" in Debugging(now, False).screen(())
    whole = Debugging(now.changed({"try_all": True}), False).screen(())
    assert "Try the rest" not in whole
    assert whole.count("<option") > len(names) - 10 and "Switch off any word" in whole


def test_methods_that_agree_share_a_box_with_another_system():
    others = {m: ask(Question(S2), m).verdicts for m in ("first-sense", "max-similarity:jcn")}
    side = DebugText(1, Question(S2), "gloss-context", others)
    drawn = agreement([side], DebugFocus(side, 1), [side.method, *others], {"<b>": "pisces.n.02"})
    boxes = drawn.split("camps picked")[1].split('class="camps')[0].split('class="camp ')[1:]
    for method, verdicts in {side.method: side.answer.verdicts, **others}.items():
        (box,) = (box for box in boxes if f">{stsim.METHODS[method].title}<" in box)
        assert verdicts[1].sense in box
    assert ["&lt;b&gt;" in box for box in boxes] == ["pisces.n.02" in box for box in boxes]


def test_the_bars_make_up_the_lead():
    focus = focus_on(S2, "fish", expected="fish.n.01")
    tug = why(focus).split('class="picture tug"')[1].split("figcaption")[0]
    pulls = re.findall(r'pull (first|second)"><i [^>]*></i>.*?"num">([\d.]+)', tug)
    lead = sum(float(value) * (1 if side == "first" else -1) for side, value in pulls)
    assert lead == pytest.approx(
        focus.contrast.winner.score - focus.contrast.rival.score, abs=0.004
    )


def test_an_open_question_hides_every_choice():
    now = DebugState(side=2, word="fish", expected=("fish.n.01",), locked=True)
    html = Debugging(now, False).screen(())
    assert html.count("pisces.n.02") == html.count("fish.n.01") == 1
    assert not re.search(r"0\.\d{3}|chosen|under", html)


def test_one_text_is_enough():
    for now in DebugState(text2=" "), DebugState(alone=True):
        html = Debugging(now, False).screen(())
        assert html.count("sense-text") == 1
        assert "Similarity" not in html and "no words" not in html


def test_a_lone_word_is_picked_before_the_other_texts_words():
    assert "senses of “bank”" in Debugging(DebugState(text1="bank"), False).screen(())
    assert "senses of “fish”" in Debugging(DebugState(text1="river"), False).screen(())
