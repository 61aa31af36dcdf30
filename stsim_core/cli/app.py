"""`stsim app`: serve the app, from a checkout or an installed wheel."""

import argparse
import os
import signal
import socket
import sys
from pathlib import Path

from stsim_core.base.errors import StsimError
from stsim_core.lexicon import wordnet

_PACKAGE = Path(__file__).parent.parent
_DEFAULT_PORT = 8501


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Streamlit's own environment variables, such as STREAMLIT_SERVER_PORT, apply."
    parser.add_argument("--port", type=int, help=f"default: {_DEFAULT_PORT}")
    parser.add_argument(
        "--share",
        action="store_true",
        help="let anyone on the local network in, and show the address as a QR code",
    )
    parser.add_argument("--lesson", type=Path, metavar="FILE", help="a lesson of your own, in TOML")


def run(arguments: argparse.Namespace) -> None:
    from streamlit.web import cli

    wordnet()  # a broken install is reported here, in one line
    _prepare_class(arguments.lesson)
    in_wheel = _PACKAGE / "site" / "app.py"
    script = in_wheel if in_wheel.exists() else _PACKAGE.parent / "app.py"
    flags = [] if arguments.port is None else [f"--server.port={arguments.port}"]
    if arguments.share:
        flags += _share(arguments.port or os.environ.get("STREAMLIT_SERVER_PORT", _DEFAULT_PORT))
    signal.signal(signal.SIGINT, _stop)  # the server shuts down first, then passes Ctrl-C on
    cli.main(["run", str(script), *flags], prog_name="streamlit")


def _prepare_class(lesson: Path | None) -> None:
    """Before the server starts, so that a mistake takes one line."""
    from stsim_core.app.classroom import teacher_pass
    from stsim_core.app.lesson import shelf, view_questions
    from stsim_core.app.lesson.lesson_file import load_lesson

    teacher_pass.secret()
    if lesson:
        shelf.OWN[shelf.SERVED] = load_lesson(lesson, view_questions.check)


def _stop(*_: object) -> None:
    """End at once: Python would wait for each visitor's thread, and none has work to save."""
    print("stsim: Stopped.", file=sys.stderr, flush=True)
    os._exit(130)


def _share(port: int | str) -> list[str]:
    import segno

    named = os.environ.get("STREAMLIT_BROWSER_SERVER_ADDRESS")
    path = os.environ.get("STREAMLIT_SERVER_BASE_URL_PATH", "").strip("/")
    url, *others = (f"http://{host}:{port}/{path}" for host in ([named] if named else _addresses()))
    os.environ["STSIM_SHARED_AT"] = url  # the app shows it too, for the projector
    print(f"Anyone on this network can now open stsim at {url}")
    segno.make_qr(url).terminal(compact=True)
    if others:
        print(f"This machine is on several networks. If that fails, try: {', '.join(others)}")
    # The teacher's own browser opens on localhost, where the download buttons are offered.
    return [
        "--server.address=0.0.0.0",
        f"--server.port={port}",
        "--browser.serverAddress=localhost",
    ]


def _addresses() -> list[str]:
    """This machine's IPv4 addresses, those usual for Wi-Fi first and for virtual bridges last."""
    import psutil

    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        if not entry.address.startswith(("127.", "169.254."))
    ]
    if not found:
        raise StsimError("This machine is on no network. Join one, then share again.")
    return sorted(found, key=lambda a: (not a.startswith("192.168."), a.startswith("172.")))
