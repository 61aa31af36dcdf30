"""Results in a notebook: their views, reprs, tables and figures, and the example notebook."""

import json
import os
import pickle
import re
import subprocess
import sys

import nbformat
import pandas as pd
import plotly.graph_objects as go
import pytest
from axe_playwright_python.sync_playwright import Axe
from nbclient import NotebookClient

import stsim_core as stsim
from stsim_core.views.chains import chains
from stsim_core.views.static import inert
from tests.serving import ROOT

NOTEBOOK = ROOT / "examples" / "your_own_measure.ipynb"
ODD = "The bank <img src=x onerror=alert(1)> lends $5 and $6 </style> of money."
LONG = " ".join(["The old bank lends money to farmers who plant crops near the river."] * 70)


def lengths(text1, text2):
    return {"<img src=x>": len(text1), "second": len(text2)}


def check(result, most=50_000):
    html = result._repr_html_()
    assert not re.search(r"<(button|a|img|script|select|input|link)\b|url\(|Save SVG", html)
    assert html.count("</style>") == 1 and len(html) < most
    assert len(repr(result)) < 400
    assert type(result.to_frame()) is pd.DataFrame
    return html


@pytest.fixture(scope="module")
def results():
    return stsim.evaluate("sample", [lengths, "dice", "lin"], against="dice", by="kind")


@pytest.fixture(scope="module")
def on_senses():
    return stsim.evaluate("sense-sample", methods=["lesk", "first-sense"])


def test_importing_and_printing_load_no_heavy_library():
    code = (
        "import sys, stsim_core; repr(stsim_core.identify('a bank'));"
        "print({'pandas', 'plotly', 'streamlit', 'stsim_core.views'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "set()\n"


@pytest.mark.parametrize("name", ["gloss-context", "lesk", "pagerank", "first-sense"])
def test_a_text_and_its_words(name):
    found = stsim.identify(ODD, name)
    word = found.word("bank")
    assert "&lt;" in check(found) and "Why “" in check(word, 80_000)
    assert "on the stop list" in check(found.word("The"))
    assert max(len(repr(each)) for each in (*word.trace, *word.candidates)) < 400
    assert found.to_frame().text.tolist() == [each.text for each in found.words]
    assert word.to_frame().query("chosen").sense.tolist() == [word.sense]
    assert pickle.loads(pickle.dumps(found))._repr_html_() == found._repr_html_()


def test_an_override_is_not_passed_off_as_the_methods_choice():
    word = stsim.identify("The bank lends money.", "lesk", overrides={"bank": 0}).word("bank")
    assert "You chose" in check(word) and "Why “a financial institution”" in check(word)


def test_a_documents_word_is_marked_in_its_own_sentence():
    document = stsim.identify_document("It rained all day.\n\nThe bank lends money.", "lesk")
    assert '<b class="target">bank</b>' in check(document.word("bank"))
    assert document.to_frame().query("text == 'bank'").sentence.tolist() == [1]


def test_empty_and_long_texts():
    for identify in stsim.identify, stsim.identify_document:
        assert "no words" in check(identify("", "lesk"))
        found = identify(LONG, "lesk")
        assert "of 910 words are drawn" in check(found, 70_000)
        assert len(found.to_frame()) == 910
        check(found.word(905), 70_000)
    nouns = " ".join(s.synonyms[0] for s in stsim.Sense.of("person.n.01").related("hyponym"))
    trace = stsim.explain(nouns[:4_000], "A dog.", "path", "first-sense")
    assert "too large" in check(trace) and len(trace.to_frame()) == len(trace.vectors.union)


@pytest.mark.parametrize("name", [each.name for each in stsim.MEASURES if not each.named_only])
def test_every_measures_working(name, request):
    if stsim.MEASURES[name].needs_model:
        request.getfixturevalue("model")
    trace = stsim.explain(ODD, "The bank does not lend money.", name)
    html = check(trace)
    assert f"{trace.score:.3f}" in html and "Pick " not in html and len(trace.to_frame())
    assert pickle.loads(pickle.dumps(trace))._repr_html_() == html
    check(stsim.explain("", "A dog.", name))


def test_a_functions_parts_and_two_senses():
    trace = stsim.explain("dog", "a cat", lengths)
    assert "&lt;img src=x&gt;" in check(trace)
    assert trace.to_frame().value.tolist() == [3, 5]
    link = stsim.explain_words("dog.n.01", "cat.n.01")
    assert inert(chains(link)) in check(link)
    assert link.to_frame().query("shared").sense.iloc[-1] == "carnivore.n.01"


def test_evaluate_is_the_commands_frame(run):
    printed = run("evaluate", "sample", "--measure", "dice", "--json").out
    frame = stsim.evaluate("sample", "dice")
    pd.testing.assert_frame_equal(frame, pd.DataFrame(json.loads(printed)))
    pd.testing.assert_frame_equal(pickle.loads(pickle.dumps(frame)), frame)
    assert f"{frame.accuracy[0]:.1f}" in check(frame)


def test_a_derived_frame_is_plain(results):
    assert "Accuracy by kind" in check(results) and "verdict" in check(results)
    derived = results[1:], results.sort_values("p"), results.round(), results.copy(), results.T
    assert {type(each) for each in derived} == {pd.DataFrame}


@pytest.mark.parametrize(
    "change",
    [
        "frame.loc[0, 'accuracy'] = 1.0",
        "frame.sort_values('measure', inplace=True)",
        "frame.drop(index=0, inplace=True)",
        "frame['mine'] = 1",
        "frame.accuracy_interval[0][0] = 0",
    ],
)
def test_a_frame_changed_in_place_shows_nothing_stale(change):
    frame = stsim.evaluate("sample", ["tfidf", "dice"])
    exec(change, {"frame": frame})
    assert frame._repr_html_() == pd.DataFrame(frame)._repr_html_()
    with pytest.raises(stsim.StsimError, match="was changed"):
        frame.figure()


def test_a_frame_outlives_its_functions_name():
    stsim.measure(lengths)
    frame = stsim.evaluate("sample", ["lengths", "dice"], against="dice")
    stsim.MEASURES.remove("lengths")
    assert "lengths" in check(frame)


def test_figures_hold_the_frames_numbers(results, on_senses):
    rows = results.query("measure != 'dice'").sort_values("difference", ascending=False)
    assert results.figure().data[0].x == pytest.approx(rows.difference.tolist(), abs=0.01)
    best = results.sort_values("accuracy", ascending=False, kind="stable").slices.iloc[0]
    assert results.figure("slices").data[0].z[0] == pytest.approx([*best.values()], abs=0.06)
    assert results.figure("scatter", x=lengths, y="dice").layout.xaxis.title.text == "lengths"
    assert len(results.figure("curves", curve="thresholds").data) == 3
    others = results.figure("distributions"), results.figure("correlations"), on_senses.figure()
    assert all(isinstance(each, go.Figure) and each.data for each in others)
    rated = [("a dog", "a dog", 5), ("a red car", "a car", 3.5), ("a pear", "a bank", 0)]
    assert stsim.evaluate(rated, "dice").figure("scatter").data[0].x.tolist() == [5, 3.5, 0]


def test_a_wrong_figure_is_refused_by_name(results, on_senses):
    for frame, kind, options, message in [
        (results, "pie", {}, "No figure is called 'pie'"),
        (results, "slices", {"x": 1}, "no option"),
        (results, "slices", {"by": "colour"}, "cannot be sliced"),
        (results, "curves", {"curve": "s"}, "No curve"),
        (results, "differences", {"against": "wup"}, "none of the systems"),
        (on_senses, "scatter", {}, "for pairs"),
    ]:
        with pytest.raises(stsim.StsimError, match=message):
            frame.figure(kind, **options)


@pytest.mark.parametrize("dark", [False, True])
def test_outputs_read_in_a_host_page_and_leave_it_alone(chromium, results, dark):
    word = stsim.identify(ODD, "lesk").word("bank")
    shown = (
        word,
        stsim.explain(ODD, "A bank."),
        stsim.explain_words("dog.n.01", "cat.n.01"),
        results,
    )
    host = "body { background: #111; color: #eee }" * dark + ".host table td { opacity: .1 }"
    with chromium.new_context() as context:
        page, requests = context.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.set_content(
            f"<style>{host}</style><body class=host data-jp-theme-light={str(not dark).lower()}>"
            f"<p class='note small'>Ours</p>{''.join(each._repr_html_() for each in shown)}"
        )
        look = "element => getComputedStyle(element)"
        assert page.locator("body > p").evaluate(f"{look}.fontSize") == "16px"
        assert page.locator("td").last.evaluate(f"{look}.opacity") == "1"
        ground = page.locator(".stsim").first.evaluate(f"{look}.backgroundColor")
        assert (ground == "rgb(255, 255, 255)") != dark
        assert not Axe().run(page, options={"runOnly": ["color-contrast"]}).violations_count
        assert not requests


def test_the_example_notebook_runs_on_a_fresh_install(tmp_path):
    notebook = nbformat.read(NOTEBOOK, 4)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    folders = dict.fromkeys(["STSIM_DATA", "HF_HOME", "IPYTHONDIR"], str(tmp_path))
    bare = os.environ | folders | {"HF_HUB_OFFLINE": "1", "PYTHONPATH": str(ROOT)}
    NotebookClient(notebook, timeout=300).execute(cwd=str(tmp_path), env=bare)

    outputs = [each for cell in notebook.cells for each in cell.get("outputs", [])]
    assert not [each for each in outputs if each.output_type == "stream"], "it warns"
    html = "".join(each.data.get("text/html", "") for each in outputs)
    assert html.count('class="stsim notebook') == 6 and html.count('<div class="verdict">') == 2
    assert sum("application/vnd.plotly.v1+json" in each.data for each in outputs) == 2
