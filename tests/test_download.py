"""Downloads, against a server on this machine."""

import hashlib
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from streamlit.testing.v1 import AppTest

from stsim_core.base.errors import StsimError
from stsim_core.cli import main
from stsim_core.corpora.catalogue import CORPORA, CorpusUnavailable, PublicCorpus
from stsim_core.corpora.fetching import download

CONTENT = b"A cat sat.\tA dog sat.\t1\n" * 20_000


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_response(
            503 if len(self.server.asked) <= self.server.outages else self.server.status
        )
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *args):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.status, server.body = [], 200, CONTENT
        server.outages = 0
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def toy(server, tmp_path, monkeypatch):
    monkeypatch.setenv("STSIM_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("stsim_core.corpora.fetching._PAUSES", (0, 0, 0))
    files = {"part/pairs.tsv": hashlib.sha256(CONTENT).hexdigest()}
    url = f"http://127.0.0.1:{server.server_port}/"
    corpus = PublicCorpus("toy", "The toy corpus", "this test", "free for all", url, files)
    monkeypatch.setitem(CORPORA, "toy", corpus)
    return corpus


def test_fetches_once_with_progress(toy, server):
    with pytest.raises(CorpusUnavailable, match="stsim download toy"):
        toy.check()
    shares = []
    download(toy, shares.append)
    download(toy)
    assert toy.read("pairs.tsv") == CONTENT
    assert server.asked == ["/part/pairs.tsv"]
    assert 0 < shares[0] < shares[-1] == 1


@pytest.mark.parametrize(
    "status, body, message",
    [(200, CONTENT[:999], "cut off"), (200, CONTENT[::-1], "checksum"), (404, CONTENT, "404")],
    ids=["cut off", "altered", "gone"],
)
def test_a_failed_download_leaves_nothing_and_can_be_repeated(toy, server, status, body, message):
    server.status, server.body = status, body
    with pytest.raises(StsimError, match=message):
        download(toy)
    assert list(toy.folder.iterdir()) == []
    server.status, server.body = 200, CONTENT
    download(toy)
    assert toy.read("pairs.tsv") == CONTENT


@pytest.mark.parametrize("outages", [0, 1, 2, 5])
def test_each_address_is_tried_in_turn_until_one_answers(toy, server, outages):
    server.outages = outages
    download(replace(toy, mirrors=(toy.url + "mirror/",)))
    assert server.asked == (["/part/pairs.tsv", "/mirror/part/pairs.tsv"] * 3)[: outages + 1]
    assert toy.read("pairs.tsv") == CONTENT


def test_a_damaged_file_is_refused_and_mended(toy):
    (download(toy) / "pairs.tsv").write_bytes(CONTENT[:-24])
    with pytest.raises(CorpusUnavailable, match="damaged"):
        toy.read("pairs.tsv")
    download(toy)
    assert toy.read("pairs.tsv") == CONTENT


def test_a_folder_that_cannot_be_written_names_the_fix(toy, tmp_path):
    (tmp_path / "data").write_text("A file in the folder's place stops the root user too.")
    with pytest.raises(StsimError, match="Set STSIM_DATA"):
        download(toy)


def test_the_command_names_the_licence_and_the_folder(toy, capsys):
    assert main(["download", "toy"]) == 0
    output = capsys.readouterr()
    assert (output.out.strip(), "free for all" in output.err) == (str(toy.folder), True)
    toy.check()


PAGE = """
    import streamlit as st
    from stsim_core.app.require_corpus import require_corpus
    st.text(require_corpus("toy"))
"""


def test_a_visitor_from_elsewhere_gets_no_button(toy, monkeypatch):
    monkeypatch.setattr("stsim_core.app.require_corpus.is_local", lambda: False)
    page = AppTest.from_string(PAGE, default_timeout=60).run()
    assert not page.button
    assert "stsim download toy" in page.get("html")[0].proto.body


def test_the_button_reports_a_failure_and_then_recovers(toy, server, monkeypatch):
    monkeypatch.setattr("stsim_core.app.require_corpus.is_local", lambda: True)
    page = AppTest.from_string(PAGE, default_timeout=60).run()
    assert (page.text[0].value, server.asked) == ("False", [])
    assert "free for all" in page.get("html")[0].proto.body
    server.body = CONTENT[:999]
    page.button[0].click().run()
    assert "cut off" in page.get("html")[-1].proto.body
    server.body = CONTENT
    assert page.button[0].click().run().text[0].value == "True"
