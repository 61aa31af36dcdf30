"""The real app on a loopback port, and a visitor to it. The benchmarks use these too."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlencode, urlsplit
from weakref import WeakSet

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

ROOT = Path(__file__).parent.parent


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serve(command=(sys.executable, "-m", "stsim_core", "app"), cwd=ROOT, port=None, **environment):
    port = port or free_port()
    environment |= {"STREAMLIT_SERVER_PORT": str(port), "STREAMLIT_SERVER_HEADLESS": "true"}
    with tempfile.TemporaryFile("w+", encoding="utf-8") as log:
        env = os.environ | environment | {"PYTHONUNBUFFERED": "1"}
        process = subprocess.Popen(command, cwd=cwd, env=env, stdout=log, stderr=log)

        def output():
            log.seek(0)
            return log.read()

        try:
            deadline = time.monotonic() + 60
            while not _listening(port):
                assert process.poll() is None and time.monotonic() < deadline, output()
                time.sleep(0.02)
            url = f"http://localhost:{port}"
            yield SimpleNamespace(url=url, port=port, pid=process.pid, output=output)
        finally:
            process.kill()
            process.wait()
            if "Traceback" in output():
                print(output(), file=sys.stderr)


def _listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
        return True
    return False


# The script has ended, every element's code has loaded and run, and that holds on the next frame.
_SETTLED = """async () => {
    const busy = `[data-testid=stApp]:not([data-test-script-state=notRunning]),
        [data-testid=stSkeleton], [data-testid=stBidiComponentRegular]:not(:has([data-ready]))`;
    for (let frame = 0; frame < 3; frame++) {
        await new Promise((next) => requestAnimationFrame(() => setTimeout(next)));
        if (document.querySelector(busy)) return false;
    }
    return Boolean(document.querySelector("[data-testid=stElementContainer]"));
}"""


_UNANSWERED = WeakSet()  # pages whose last request the server has not yet answered


def _follow(page):
    """The page itself shows no sign of a request until the server starts on it."""

    def sent(frame):
        if BackMsg.FromString(frame).HasField("rerun_script"):
            _UNANSWERED.add(page)

    def received(frame):
        if ForwardMsg.FromString(frame).HasField("script_finished"):
            _UNANSWERED.discard(page)

    def listen(line):
        if line.url.endswith("/_stcore/stream"):
            line.on("framesent", sent)
            line.on("framereceived", received)

    page.on("websocket", listen)


def settle(page):
    """Wait until the server has answered the last action, and the page shows the answer."""
    deadline = time.monotonic() + 120
    while page in _UNANSWERED or not page.evaluate(_SETTLED) or page in _UNANSWERED:
        assert time.monotonic() < deadline, "the page never came to rest"
        page.evaluate("new Promise(requestAnimationFrame)")


def by_menu(page, *titles):
    """Go to each of these pages in turn by the navigation bar."""
    for title in titles:
        link = page.get_by_role("link", name=title, exact=True)
        if not link.is_visible():
            page.get_by_test_id("stTopNavSection").click()
            link = page.get_by_role("menuitem", name=title, exact=True)
        link.click()
        page.wait_for_function("title => document.title.startsWith(title)", arg=title)
        settle(page)


class Visitor:
    def __init__(self, browser, viewport=(1366, 768), scheme="light", **device):
        size = dict(zip(("width", "height"), viewport, strict=True))
        self.context = browser.new_context(viewport=size, color_scheme=scheme, **device)
        self.context.set_default_timeout(60_000)
        self.context.on("page", _follow)
        self.page = self.context.new_page()
        self.requests = []
        self.page.on("request", lambda request: self.requests.append(request.url))

    def open(self, url, path="", **parameters):
        self.page.goto(f"{url}/{path}" + (f"?{urlencode(parameters)}" if parameters else ""))
        settle(self.page)
        return self.page

    def __enter__(self):
        return self

    def __exit__(self, failed, *_):
        exceptions = self.page.locator('[data-testid="stException"]').count()
        self.context.close()
        hosts = {urlsplit(url).hostname for url in self.requests if url.startswith("http")}
        if not failed:
            assert not exceptions, "the page shows an exception"
            assert hosts <= {"localhost", "127.0.0.1"}, hosts
