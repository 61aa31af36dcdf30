"""Texts that we cannot read. The sentences are model-written."""

import subprocess
import sys

import numpy as np
import pytest

import stsim_core as stsim
from benchmarks.language import english
from stsim_core import NotEnglish, Settings
from stsim_core.measures.scoring import pair_notes, score_arrays
from stsim_core.text.language import is_english

SPANISH = "El banco está cerca del río."
OVERRULED = Settings(check_language=False)
FOREIGN = [
    SPANISH,
    SPANISH.upper(),
    "Hola, ¿cómo estás?",
    "Je ne sais pas",
    "No tengo ni idea",
    "Mi Hermano Trabaja En Una Tienda De Ropa",
    "La table est dans le restaurant.",
    "Une question importante pour la nation.",
    "Die Bank ist am Fluss.",
    "Das Kind hat einen Ball in der Hand.",
    "Het water is warm in de zomer.",
    "Han er en god far for sine barn.",
    "Io sono a casa con la mia famiglia.",
    "Eu não sei o que fazer hoje.",
    "Saya suka makan nasi goreng setiap hari.",
    "Mtoto anacheza mpira nje ya nyumba.",
    "Gallia est omnis divisa in partes tres.",
    "Bugün hava çok güzel.",
    "Я люблю Python",
    "Καλημέρα",
    "سلام",
    "我喜欢吃苹果。",
    "我喜欢iPhone",
    "猫",
]
ENGLISH = [
    "",
    "bank",
    "3.14 2.71",
    "α + β = γ",
    "😀",
    "\ud800 ab cd ef gh",
    "crème brûlée recipe",
    "status quo ante bellum",
    "Miguel de Cervantes y Saavedra",
    "Juan de la Cruz visited Santiago de Compostela.",
    "IBM NASA AMD TSMC",
    "Imatinib nilotinib dasatinib ponatinib bosutinib",
    "Pico de gallo salsa",
    "Juan Carlos De La Cruz Visits Santiago",
    "The word 苹果 means apple.",
    'He said "je ne sais quoi" and left.',
    "omg dat movie wuz sooo gud lol",
    "imatinib nilotinib dasatinib ponatinib bosutinib asciminib",
    "Patient denies dyspnea, hx of afib, on apixaban bid.",
    "sudo systemctl restart nginx && journalctl -xe",
    "const res = await fetch(url); if (res.ok) return res.json();",
]


@pytest.fixture(params=stsim.MEASURES.spellings())
def measure(request):
    if stsim.MEASURES[request.param].needs_model:
        request.getfixturevalue("model")
    return stsim.MEASURES[request.param]


def test_other_languages_are_caught_and_odd_english_passes():
    assert [text for text in FOREIGN if is_english(text)] == []
    assert [text for text in ENGLISH if not is_english(text)] == []


def test_no_public_test_sentence_is_refused(data):
    assert [t for texts in english(tuning=False).values() for t in texts if not is_english(t)] == []


def test_msrp_never_loads_the_identifier(data):
    program = (
        "import sys, stsim_core as stsim;"
        "stsim.score_pairs(stsim.read_pairs(sys.argv[1]), 'path', 'first-sense');"
        "print('py3langid' in sys.modules)"
    )
    command = [sys.executable, "-c", program, data / "msrp" / "msr_paraphrase_test.txt"]
    assert subprocess.check_output(command, text=True).strip() == "False"


def test_no_senses_unless_the_user_overrules(method):
    with pytest.raises(NotEnglish, match=r"not English: 'El banco.*check_language=False"):
        stsim.identify(SPANISH, method)
    assert stsim.identify(SPANISH, method, settings=OVERRULED).word("El").sense


def test_only_measures_for_any_language_score(measure):
    pair = "The bank is near the river.", "我讨厌喝咖啡。"
    assert 0 <= stsim.similarity(*pair, measure.spelling, settings=OVERRULED) <= 1
    for function in (stsim.similarity, stsim.explain):
        if measure.any_language:
            function(*pair, measure.spelling)
        else:
            with pytest.raises(NotEnglish, match="Text 2 is not English"):
                function(*pair, measure.spelling)


def test_terms_take_the_chosen_language():
    pair = "Los niños cantaban una canción.", "Las niñas cantan una canción."
    spanish = stsim.similarity(*pair, "dice", settings=Settings(language="spanish"))
    assert spanish > stsim.similarity(*pair, "dice") > 0


def test_a_row_is_blank_with_one_warning_and_a_note():
    pairs = [
        ("a dog", "a cat"),
        (SPANISH, "a bank"),
        ("猫", "猫"),
        ("help", "assist"),
        ("?", "a cat"),
    ]
    with pytest.warns(UserWarning, match="not English in 2 of 5 pairs, first in pair 2") as warned:
        table = stsim.score_pairs(pairs, ["path", "dice"])
    assert len(warned) == 1
    assert np.isnan(table["path"]).tolist() == [False, True, True, False, False]
    assert table["dice"].tolist() == [0, 0, 1, 0, 0]
    assert pair_notes(pairs, score_arrays(pairs, ["path"], ["gloss-context"])) == [
        "",
        "not English",
        "not English",
        "compared with the stop words kept, as text 1 has no other words",
        "text 1 has no words",
    ]


@pytest.mark.parametrize(
    ("text", "settings", "why"),
    [
        ("blorf", {}, "WordNet knows no content word of text 2"),
        ("the cat", {"drop": ["cat"]}, "every content word of text 2 is switched off"),
        ("purple", {}, "nothing in common"),
    ],
)
def test_a_zero_says_why(text, settings, why):
    trace = stsim.explain("a dog", text, settings=Settings(**settings))
    assert trace.score == 0 and why in trace.note


def test_stop_words_alone_are_compared_alike_alone_and_in_a_file(measure):
    pairs = [
        ("Who is it?",) * 2,
        ("a dog", "the cat"),
        ("Don't!",) * 2,
        ("Is it so?", "It is red."),
    ]
    traces = [stsim.explain(a, b, measure.spelling) for a, b in pairs]
    alone = [stsim.similarity(a, b, measure.spelling) for a, b in pairs]
    assert [trace.score for trace in traces] == pytest.approx(alone)
    assert stsim.score_pairs(pairs, measure.spelling).iloc[:, 0].tolist() == pytest.approx(alone)
    if not measure.baseline:
        assert ["stop words kept" in trace.note for trace in traces] == [True, False, True, True]
        # A fitted measure gives a probability, which never reaches 1.
        assert alone[::2] == pytest.approx([1, 1], abs=0.2 if measure.fitted_on else 1e-6)
        assert stsim.similarity("😀", "😢", measure.spelling) == 0


def test_stop_words_take_senses_when_they_are_kept(method):
    assert (
        stsim.similarity("help", "assist", senses=method, overrides={"help": 0, "assist": 0}) == 1
    )
    assert stsim.similarity("according to", "according to", senses=method) == pytest.approx(1)
