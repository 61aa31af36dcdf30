"""The sentence encoder, and how its model is found."""

import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import stsim_core as stsim
from stsim_core import neural
from stsim_core.base.worker import Worker
from stsim_core.neural.encoder import OVERLAP, WINDOW, _windows
from stsim_core.neural.model import SMALL, TOKENIZER
from tests.serving import ROOT

TEXTS = [
    "A naïve café owner won’t pay $5.50 (or €6) for the U.S. edition!",
    "unaffordable antidisestablishmentarianism, 東京 and emoji 🙂 too",
    "tabs\tand\nnew lines -- a_b <b>c</b>",
]


@pytest.fixture(scope="module")
def encoder(model):
    return neural.encoder()


@pytest.mark.parametrize("text", TEXTS)
def test_a_sentence_vector_is_the_mean_that_the_plain_libraries_give(encoder, text):
    import onnxruntime
    from tokenizers import Tokenizer

    folder = neural.fetch()
    saved = json.loads((folder / TOKENIZER).read_bytes()) | {"padding": None}
    tokenizer = Tokenizer.from_str(json.dumps(saved))
    tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
    ids = np.array([tokenizer.encode(text).ids], np.int64)
    inputs = {"input_ids": ids, "attention_mask": 0 * ids + 1, "token_type_ids": 0 * ids}
    (states,) = onnxruntime.InferenceSession(folder / SMALL.weights).run(None, inputs)

    assert encoder.tokenise(text)[0] == ids[0, 1:-1].tolist()
    assert encoder.sentences([text])[0] == pytest.approx(neural.unit(states[0].mean(0)), abs=1e-5)


def test_a_word_pasted_from_a_pdf_is_read_as_the_plain_word(encoder):
    ids, offsets = encoder.tokenise("govern\xadment ﬁsh didn´t")
    assert ids == encoder.tokenise("government fish didn’t")[0]
    assert offsets[:2].tolist() == [[0, 11], [12, 15]]


def test_a_word_vector_depends_on_its_context(encoder):
    texts = ["the bank of the stream", "the bank of the river", "the bank raised its fees"]
    stream, river, fees = (each.words([(4, 8)])[0] for each in encoder.encode(texts))
    assert stream @ river > stream @ fees + 0.05


def test_no_words_give_zero_vectors(encoder):
    assert not encoder.sentences(["", " \n", "\ud800"]).any()
    assert encoder.sentences([]).shape == (0, 384)
    (encoded,) = encoder.encode(["a  b"])
    assert encoded.words([(0, 1), (1, 3)]).any(axis=1).tolist() == [True, False]


def test_the_end_of_a_long_text_is_read(encoder):
    start = "The committee met again on a wet morning. " * 80
    a, b = encoder.encode([start + "bank of the river", start + "bank loans and fees"])
    span = [(len(start), len(start) + 4)]
    assert len(a.pieces) > 2 * WINDOW
    assert 0.3 < a.words(span)[0] @ b.words(span)[0] < 0.99
    assert not np.allclose(a.sentence, b.sentence, atol=1e-4)


@given(st.integers(0, 3000))
def test_windows_take_each_piece_once_and_away_from_a_cut(length):
    taken = []
    for start, kept in _windows(length):
        assert kept.start == 0 or kept.start - start >= OVERLAP // 2
        assert kept.stop <= start + WINDOW - (0 if kept.stop == length else OVERLAP // 2)
        taken += range(kept.start, kept.stop)
    assert taken == list(range(length))


def test_threads_and_batches_change_nothing(encoder):
    with ThreadPoolExecutor(8) as pool:
        alone = list(pool.map(lambda text: neural.encoder().sentences([text])[0], TEXTS * 8))
    assert np.array(alone) == pytest.approx(encoder.sentences(TEXTS * 8), abs=1e-6)


def with_one_bit_wrong(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    return data


def test_a_named_folder_replaces_the_hub(model, tmp_path, monkeypatch):
    cached = neural.fetch()
    monkeypatch.setenv("STSIM_MODEL", str(tmp_path))
    assert not neural.ready() and not SMALL.can_fetch()
    with pytest.raises(stsim.StsimError, match="STSIM_MODEL names must hold tokenizer"):
        neural.encoder()

    (tmp_path / "onnx").mkdir()
    (tmp_path / TOKENIZER).write_bytes((cached / TOKENIZER).read_bytes())
    (tmp_path / SMALL.weights).write_bytes(with_one_bit_wrong(cached / SMALL.weights))
    for use in (neural.encoder, neural.fetch):
        with pytest.raises(stsim.StsimError, match=r"model\.onnx is damaged"):
            use()

    (tmp_path / SMALL.weights).write_bytes((cached / SMALL.weights).read_bytes())
    assert neural.problem() is None and neural.fetch() == tmp_path
    assert stsim.identify("the bank of a river", "embedding").word("bank").sense == "bank.n.01"


def test_a_worker_finds_a_folder_named_from_where_the_user_stands(model, monkeypatch):
    folder = neural.fetch()
    monkeypatch.chdir(folder.parent)
    monkeypatch.setenv("STSIM_MODEL", folder.name)
    worker = Worker()
    try:
        assert worker.call(neural.problem)[0] is None
    finally:
        worker.stop()


def test_without_the_extra_one_line_says_how_to_add_it(monkeypatch, tmp_path):
    monkeypatch.setenv("STSIM_MODEL", str(tmp_path))  # so that no loaded encoder is reused
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert not neural.installed() and not neural.ready()
    with pytest.raises(stsim.StsimError, match=r'^[^\n]*pip install "\.\[neural\]"[^\n]*$'):
        stsim.identify("the bank of a river", "embedding")
    assert stsim.identify("the bank of a river", "pagerank").word("bank").sense == "bank.n.01"


def in_a_fresh_process(code, monkeypatch, cache):
    """The hub's library reads its variables once, at import."""
    monkeypatch.setenv("HF_HUB_CACHE", str(cache))
    monkeypatch.delenv("STSIM_MODEL", raising=False)
    command = [sys.executable, "-c", f"from stsim_core import StsimError, neural\n{code}"]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout


def test_only_fetching_starts_a_download(model, monkeypatch, tmp_path):
    code = f"""
import os
before = neural.ready(), os.listdir({str(tmp_path)!r})
neural.fetch()
print(before, neural.ready())
"""
    assert in_a_fresh_process(code, monkeypatch, tmp_path) == "(False, []) True\n"


def test_downloading_again_mends_a_damaged_model(model, monkeypatch, tmp_path):
    cached = neural.fetch()
    copy = tmp_path.joinpath(*cached.parts[-3:])
    shutil.copytree(cached, copy)
    (copy / SMALL.weights).write_bytes(with_one_bit_wrong(cached / SMALL.weights))
    code = """
try: neural.encoder()
except StsimError as error: print(error)
neural.fetch()
print(neural.encoder().sentences(["a"]).shape)
"""
    refusal, shape = in_a_fresh_process(code, monkeypatch, tmp_path).splitlines()
    assert refusal.endswith("Run: stsim download model") and shape == "(1, 384)"


def test_the_encoder_leaves_no_device_id_and_the_hub_is_told_nothing(model, tmp_path):
    code = """
import os, sys

def refuse_to_report(event, arguments):  # so that this test sends nothing even when it fails
    if event == "import" and arguments[0].startswith("onnxruntime"):
        assert os.environ.get("ORT_DISABLE_TELEMETRY") == "1"

sys.addaudithook(refuse_to_report)
import stsim_core
print(stsim_core.identify("the bank of a river", "embedding").word("bank").sense)
from huggingface_hub import constants
print(constants.HF_HUB_DISABLE_TELEMETRY, os.environ["HF_XET_TELEMETRY_ENABLED"])
"""
    env = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    folders = ("HOME", "USERPROFILE", "LOCALAPPDATA", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "TMPDIR")
    env |= dict.fromkeys(folders, str(tmp_path)) | {"STSIM_MODEL": str(neural.fetch())}
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=env, text=True)
    assert printed.split() == ["bank.n.01", "True", "0"]
    assert list(tmp_path.iterdir()) == []


def test_a_failed_download_names_the_way_out(model, monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    code = "try: neural.encoder()\nexcept StsimError as error: print(error)"
    (line,) = in_a_fresh_process(code, monkeypatch, tmp_path).splitlines()
    assert "Could not download" in line and "STSIM_MODEL" in line
