"""Output that cannot be written gets one line and a failing status, and piped text is decoded."""

import errno
import io
import os
import subprocess
import sys
from argparse import Namespace

import pytest

from stsim_core.cli.files import text_from
from tests.serving import ROOT

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and ulimit")
SCORE = ("-m", "stsim_core", "score", "sample", "--measure", "dice")


def run(arguments, stdout, unbuffered="", **options):
    """The exit status, and what was said apart from notes that a successful run gives too."""
    env = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    done = subprocess.run(
        [sys.executable, *arguments],
        stdout=stdout,
        stderr=subprocess.PIPE,
        cwd=ROOT,
        env=env,
        text=True,
        **options,
    )
    assert "Traceback" not in done.stderr and "Exception" not in done.stderr
    return done.returncode, done.stderr


@linux
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_write_that_is_cut_short_fails(tmp_path, unbuffered):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    with (tmp_path / "scores.csv").open("w") as file:
        status, said = run(("-B", *SCORE), file, unbuffered, preexec_fn=limit)
    assert status == 1 and said.endswith("stsim: File too large. The output is incomplete.\n")


@linux
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("arguments", [SCORE, ("-m", "stsim_core", "--help")])
def test_a_full_disk_fails(arguments, unbuffered):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        status, said = run(arguments, full, unbuffered)
    assert status == 1 and said.endswith("No space left on device. The output is incomplete.\n")


@pytest.mark.parametrize(
    "error, outcome",
    [
        ("BrokenPipeError(32, '')", (1, "")),
        (f"OSError({errno.EINVAL}, '')", (1, "")),  # a closed pipe on Windows
        ("KeyboardInterrupt", (130, "stsim: Stopped.\n")),
    ],
)
def test_a_closed_pipe_is_quiet_and_ctrl_c_takes_one_line(error, outcome):
    code = f"""
from stsim_core.cli import download, main
def fail(arguments): raise {error}
download.run = fail
raise SystemExit(main(["download", "twa"]))
"""
    assert run(("-c", code), subprocess.DEVNULL) == outcome


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_piped_text_is_read_whatever_the_consoles_code_page(monkeypatch, capsys, encoding):
    text = "The café didn’t open, as it was 30° outside.\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode(encoding)), "cp437"))
    assert text_from("-", Namespace(encoding=None)) == text
    assert ("The café didn’t" in capsys.readouterr().err) == (encoding == "cp1252")
