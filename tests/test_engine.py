"""The public functions, the settings and the traces."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import stsim_core as stsim
from stsim_core import Settings, StsimError
from stsim_core.base.limits import MAX_TEXT_CHARACTERS
from stsim_core.base.settings import OPTIONS
from stsim_core.corpora.example_pairs import EXAMPLES
from stsim_core.engine import matching
from stsim_core.engine.word_measures import WORD_MEASURES, similarity_table
from stsim_core.lexicon import store, wordnet
from stsim_core.text.stop_words import stop_words

TEXTS = [text for example in EXAMPLES for text in (example.text1, example.text2)]
texts = st.lists(st.sampled_from([*" ".join(TEXTS).split(), "Zxqv", "好"]), max_size=12).map(
    " ".join
)
measures = st.sampled_from(list(WORD_MEASURES))
any_settings = st.builds(
    Settings,
    check_language=st.just(False),
    keep=st.sets(st.sampled_from(["not", "in", "at"])),
    drop=st.sets(st.sampled_from(["bank", "ball"])),
    **{n: st.sampled_from(list(o.choices)) for n, o in OPTIONS.items() if o.group == "paper"},
)


@given(st.text(max_size=60))
def test_any_text_gives_its_own_words_back(text):
    for word in stsim.identify(text, settings=Settings(check_language=False)).words:
        assert text[word.start : word.end] == word.text
        assert (word.sense is None) == (word.reason is not None) == (not word.candidates)


@given(texts, any_settings)
def test_a_words_trace_adds_up_to_its_scores(text, settings):
    for word in stsim.identify(text, settings=settings).tagged[:2]:
        for candidate, evidence in zip(word.candidates, word.trace, strict=True):
            assert sum(c.value for c in evidence.contributions) == pytest.approx(candidate.score)
            sides = evidence.vectors.left, evidence.vectors.right
            for tokens, items in zip(
                (evidence.gloss_words, evidence.context_words), sides, strict=True
            ):
                assert {t.base for t in tokens if not t.dropped} == {item.word for item in items}


@given(texts, texts, measures, any_settings)
def test_each_entry_is_the_value_of_its_link(a, b, measure, settings):
    trace = stsim.explain(a, b, measure, settings=settings)
    vectors = trace.vectors
    assert trace.score == stsim.similarity(a, b, measure, settings=settings)
    assert vectors.dot == pytest.approx(trace.score * np.prod(vectors.norms))
    for cell in (*vectors.v1, *vectors.v2):
        if cell.link and settings.scaling == "clip" and cell.item.id != cell.nearest.id:
            assert cell.value == pytest.approx(min(cell.link.value, 1))
            assert (cell.value == 0) == (cell.link.reason is not None)


def test_one_explain_computes_its_matches_once(monkeypatch):
    kind, calls = type(WORD_MEASURES["lin"]), []
    ranks = kind.ranks
    monkeypatch.setattr(kind, "ranks", lambda *given: calls.append(given) or ranks(*given))
    trace = stsim.explain("A crane lifts steel.", "A heron eats fish.", "lin", "first-sense")
    assert len(calls) == 1 and 0 < trace.score < 1


@pytest.mark.parametrize("measure", WORD_MEASURES)
def test_a_trace_holds_each_words_best_match_however_the_table_is_cut(measure, monkeypatch):
    monkeypatch.setattr(matching, "_SLAB_CELLS", 50)
    vectors = stsim.explain(" ".join(TEXTS[:6:2]), " ".join(TEXTS[1:6:2]), measure).vectors
    for cell in (cell for cell in (*vectors.v1, *vectors.v2) if not cell.member):
        others = [other.id for other in cell.others]
        (row,) = similarity_table([cell.item.id], others, measure, entries=True)
        assert cell.value == row.max()
        assert cell.source == (cell.others[row.argmax()] if row.any() else None)


@given(st.integers(0, len(wordnet()) - 1), st.integers(0, len(wordnet()) - 1), measures)
def test_word_measures_are_symmetric_and_highest_for_the_same_sense(a, b, measure):
    table = similarity_table([a, b], [a, b], measure)
    assert table[0, 1] == table[1, 0] <= table[0, 0]
    assert stsim.word_similarity(wordnet().names[a], wordnet().names[b], measure) == table[0, 1]


def test_normalising_divides_by_the_maximum():
    def entry(measure, scaling):
        trace = stsim.explain("dog", "cat", measure, settings=Settings(scaling=scaling))
        return trace.vectors.v1[1].value

    assert entry("lch", "clip") == entry("resnik", "clip") == 1
    assert entry("lch", "normalise") == pytest.approx(np.log(38 / 5) / np.log(38))
    assert entry("resnik", "normalise") == pytest.approx(7.9117 / np.log(1_915_712), abs=1e-4)


def test_the_function_words_are_part_of_smart():
    """Glosses are compiled with only SMART's words marked."""
    assert stop_words(Settings(stop_list="function")) < stop_words(Settings())
    assert len(wordnet().smart) == 571
    kept = stsim.identify("He saw a novel by the well", settings=Settings(stop_list="function"))
    assert [word.text for word in kept.tagged] == ["saw", "novel", "well"]


def test_a_target_is_never_dropped_and_can_be_limited():
    result = stsim.identify("He saw a film", target="Saw", candidates=["see.v.01", "saw.n.02"])
    assert [c.sense for c in result.target.candidates] == ["saw.n.02", "see.v.01"]
    assert [word.text for word in result.tagged] == ["saw", "film"]
    assert stsim.identify("She gave up", target="gave up").target.candidates
    assert stsim.identify("two hot dogs", target="hot dogs").target.sense.startswith("hotdog")


def test_overrides_by_name_number_position_and_for_both_texts():
    a, b = "fish swim", "fish and more fish"
    trace = stsim.explain(a, b, overrides=({"fish": 2}, {"fish": "fish.n.02", 3: "fish.n.01"}))
    assert [w.sense for w in trace.second.tagged] == ["fish.n.02", "fish.n.01"]
    assert trace.first.words[0].sense == "pisces.n.02" and trace.first.words[0].overridden
    both = stsim.explain(a, b, overrides={"fish": "fish.v.02", "swim": 0})
    assert both.first.words[0].sense == both.second.words[0].sense == "fish.v.02"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: stsim.identify("a dog", method="best"), "Use: gloss-context"),
        (lambda: stsim.identify("a dog", target="cat"), "no word 'cat'"),
        (lambda: stsim.identify("a dog", candidates=["dog.n.01"]), "needs target="),
        (lambda: stsim.identify(None), "must be a string"),
        (lambda: stsim.identify("x" * (MAX_TEXT_CHARACTERS + 1)), "limit is 5,000"),
        (lambda: stsim.similarity("a", "b", "lin:x"), "no variant 'x'"),
        (lambda: stsim.similarity("dog", "cat", overrides={"dog": "cat.n.01"}), "not one of the"),
        (lambda: stsim.similarity("dog", "cat", overrides={"cow": 0}), "no word 'cow'"),
        (lambda: stsim.similarity("the dog", "cat", overrides={"the": 0}), "on the stop list"),
        (lambda: stsim.word_similarity("dog", "cat.n.01"), "Names look like"),
        (lambda: stsim.word_similarity("dog.n.99", "cat.n.01"), "no sense 'dog.n.99'"),
        (lambda: stsim.word_similarity("dog.n.01", "cat.n.01", "cos"), "No word measure"),
        (lambda: stsim.score_pairs(["a dog", "a cat"]), "Pair 1 is not two texts"),
        (lambda: stsim.score_pairs([("a", "b"), ("c", None)]), "pair 2 must be a string"),
        (lambda: Settings(window=0), "1 to 50"),
        (lambda: Settings(ic="web"), "brown, bnc, semcor"),
    ],
)
def test_mistakes_get_a_message(call, message):
    with pytest.raises(StsimError, match=message):
        call()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no words"),
        (" ?! ", "no words"),
        ("Zxqv blorft", "knows none"),
        ("我喜欢猫", "WordNet"),
    ],
)
def test_a_text_with_nothing_to_identify_says_why(text, message):
    settings = Settings(check_language=False)
    assert message in stsim.identify(text, settings=settings).problem
    assert stsim.similarity(text, "a dog", settings=settings) == 0


def test_an_unknown_word_matches_only_itself():
    assert stsim.similarity("Zxqv", "zxqv") == 1
    assert stsim.similarity("Zxqv", "Blorft") == 0
    assert stsim.similarity("Zxqv Blorft", "Zxqv") == pytest.approx(2**-0.5)


@given(any_settings)
def test_settings_survive_their_spelling(settings):
    assert Settings.parse(settings.changed()) == Settings.parse(settings.spelled()) == settings


def test_score_pairs_keeps_the_index_and_does_not_depend_on_batches():
    longest = " ".join(TEXTS * 9)[:MAX_TEXT_CHARACTERS]
    rows = [(longest, text) for text in TEXTS] * 3 + [("", "")]
    frame = pd.DataFrame(rows, columns=["text1", "text2"], index=range(100, 100 + len(rows)))
    steps = []
    scores = stsim.score_pairs(frame, ["lin"], progress=lambda *step: steps.append(step))
    assert len(steps) > 1 and steps[-1] == (len(rows), len(rows))
    assert scores.index.equals(frame.index)
    assert scores["lin"].tolist()[-3:] == pytest.approx([stsim.similarity(*r) for r in rows[-3:]])
    assert stsim.score_pairs([], ["lin"]).shape == (0, 1)


def test_eight_threads_agree_with_one():
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(stsim.identify, TEXTS * 8))
    assert together == [stsim.identify(text) for text in TEXTS] * 8


def test_the_arrays_are_read_only():
    with pytest.raises(ValueError, match="read-only"):
        wordnet().depth[0] = 1


def test_a_stale_or_missing_lexicon_names_the_command(tmp_path):
    (tmp_path / "FORMAT").write_text("0")
    with pytest.raises(StsimError, match="pip install"):
        store.Store(tmp_path)
    shutil.rmtree(tmp_path)
    with pytest.raises(StsimError, match="pip install"):
        store.Store(tmp_path)


def test_the_core_imports_nothing_heavy():
    code = "import sys, stsim_core as s; s.similarity('a dog', 'a cat'); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"nltk", "pandas", "plotly", "scipy", "streamlit"} & set(loaded.stdout.split())


def test_a_word_with_no_sense_shares_no_ancestor_with_any_sense():
    everything = np.arange(len(wordnet()))
    assert not similarity_table(everything, [-1], "path").any()
    assert not similarity_table([-1], everything, "path").any()
