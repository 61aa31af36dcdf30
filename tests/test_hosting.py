"""How the app is started, whom it lets do what, and what survives a lost connection."""

import os
import select
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from stsim_core import StsimError
from stsim_core.app.access import comes_from_here
from stsim_core.cli import app as app_command
from stsim_core.corpora.example_pairs import EXAMPLES
from tests.check_install import PAGES
from tests.serving import ROOT, serve, settle

HERE = {"Host": "localhost:8501", "Origin": "http://localhost:8501"}


def listening(running):
    sockets = psutil.Process(running.pid).net_connections()
    return {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN}


@pytest.mark.parametrize(
    ("address", "headers", "local"),
    [
        (None, HERE, True),
        (None, {"host": "[::1]:8501", "origin": "http://[::1]:8501"}, True),
        ("192.168.1.20", HERE, False),
        (None, HERE | {"X-Forwarded-For": "192.168.1.20"}, False),
        (None, HERE | {"Origin": "https://class.example"}, False),  # a proxy that adds nothing
        (None, HERE | {"Origin": "http://localhost:3000"}, False),  # another page in this browser
        (None, HERE | {"Host": "localhost.example"}, False),
        (None, HERE | {"Host": "[broken"}, False),
        (None, {}, False),
    ],
)
def test_who_counts_as_local(address, headers, local):
    assert comes_from_here(address, headers) is local


@pytest.mark.parametrize("command", [("stsim_core", "app"), ("streamlit", "run", "app.py")])
def test_the_app_listens_on_loopback_and_serves_no_files(command):
    with serve((sys.executable, "-m", *command)) as running:
        assert listening(running) == {"127.0.0.1"}
        for path in ("pyproject.toml", "app/static/app.py", ".streamlit/config.toml"):
            try:
                body = build_opener(ProxyHandler({})).open(f"{running.url}/{path}").read()
            except HTTPError as refusal:
                body = refusal.read()
            assert b"stsim" not in body and b"[server]" not in body


def test_a_page_from_elsewhere_is_refused_without_a_look_up():
    """Any request of the server's would have to go through this stand-in for a proxy."""
    with socket.create_server(("127.0.0.1", 0)) as trap:
        proxy = f"http://127.0.0.1:{trap.getsockname()[1]}"
        with serve(http_proxy=proxy, https_proxy=proxy, no_proxy="") as running:
            stream = f"ws://localhost:{running.port}/_stcore/stream"
            with pytest.raises(InvalidStatus):
                connect(stream, origin="http://elsewhere.example", proxy=None)
        assert select.select([trap], [], [], 0)[0] == []


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize(
    "command, statuses",  # Streamlit's own status depends on when the second signal lands
    [(("stsim_core", "app"), [130]), (("streamlit", "run", "app.py"), [0, 1])],
)
def test_an_impatient_ctrl_c_gives_no_traceback(command, statuses):
    with serve((sys.executable, "-m", *command)) as running:
        stream = f"ws://localhost:{running.port}/_stcore/stream"
        with connect(stream, proxy=None, open_timeout=60) as visitor:
            os.kill(running.pid, signal.SIGINT)
            with pytest.raises(ConnectionClosed):  # the server has begun to shut down
                visitor.recv(timeout=60)
            os.kill(running.pid, signal.SIGINT)
        assert psutil.Process(running.pid).wait(60) in (*statuses, -signal.SIGINT)
        assert "Traceback" not in running.output()


def test_streamlit_advertises_no_installer(tmp_path):
    ask = "print(skills.should_show_skills_nudge(), skills.should_recommend_skills_in_console())"
    code = f"""
from streamlit import config
from streamlit.web import skills
config.set_option("server.headless", False)
skills.agent_harness_present = lambda: True
{ask}
import app
{ask}
"""
    home = os.environ | {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path)}
    shown = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=home, text=True)
    assert shown.splitlines() == ["True True", "False False"]


def test_sharing_opens_the_port_and_shows_the_address(chromium, visit):
    command = (sys.executable, "-m", "stsim_core", "app", "--share")
    with serve(command, STREAMLIT_BROWSER_SERVER_ADDRESS="127.0.0.1") as running:
        address = f"http://127.0.0.1:{running.port}/"
        assert listening(running) <= {"0.0.0.0", "::"}
        assert address in running.output() and "█" in running.output()
        page = visit(running.url)
        page.get_by_role("button", name="Join").click()
        expect(page.get_by_role("heading", name=address)).to_be_visible()
        expect(page.locator("svg.segno")).to_be_visible()


def test_the_shared_address_is_the_likeliest_one(monkeypatch):
    def on(**interfaces):
        entries = {
            n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in interfaces.items()
        }
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        up = dict.fromkeys(interfaces, SimpleNamespace(isup=True))
        monkeypatch.setattr(psutil, "net_if_stats", lambda: up)
        return app_command._addresses()

    assert on(lo="127.0.0.1", docker="172.17.0.1", wifi="10.1.2.3") == ["10.1.2.3", "172.17.0.1"]
    with pytest.raises(StsimError, match="no network"):
        on(lo="127.0.0.1")


@pytest.mark.parametrize(("path", "words"), PAGES.items())
def test_a_cold_link_to_each_page_is_useful_on_a_fresh_install(visit, bare_server, path, words):
    expect(visit(bare_server, path).get_by_test_id("stMain")).to_contain_text(
        words, ignore_case=True
    )


def test_the_text_and_step_survive_a_restart_of_the_server(chromium, visit):
    with serve() as first:
        page = visit(first.url, step="context")
        page.get_by_role("textbox", name="Text 1").fill("A heron stood in the marsh.")
        page.keyboard.press("Enter")
        page.wait_for_url("**heron**")
    connected = page.locator("[data-test-connection-state=CONNECTED]")
    expect(connected).to_have_count(0)
    with serve(port=first.port):
        expect(connected).to_have_count(1)
        settle(page)
        page.keyboard.press("PageDown")
        expect(page.locator('[data-step="union"]')).to_contain_text("marsh")
        expect(page.get_by_role("textbox", name="Text 1")).to_have_value(
            "A heron stood in the marsh."
        )


@contextmanager
def slow_network(page):
    """Holds the server's answers back. Gives a function that waits until one more is complete."""
    held, hold = [], []

    def route(browser):
        server = browser.connect_to_server()
        server.on_message(lambda m: held.append((browser, m)) if hold else browser.send(m))

    def answered():
        ends = (ForwardMsg.FromString(message).HasField("script_finished") for _, message in held)
        return sum(ends)

    def wait_for_answer():
        while answered() <= hold[-1]:
            page.evaluate("new Promise(requestAnimationFrame)")
        hold.append(answered())

    page.route_web_socket("**/_stcore/stream", route)
    page.reload()
    settle(page)
    hold.append(0)
    yield wait_for_answer
    while held:
        browser, message = held.pop(0)
        browser.send(message)
    hold.clear()
    settle(page)


@pytest.mark.parametrize("button", ["Next", "Settings", "Download"])
def test_typed_text_survives_a_click_that_overtakes_the_servers_answer(visit, bare_server, button):
    page = visit(bare_server)
    with slow_network(page) as wait_for_answer:
        page.get_by_role("textbox", name="Text 1").fill("A heron stood in the marsh.")
        page.keyboard.press("Enter")
        wait_for_answer()
        page.get_by_role("button", name=button).click()
        wait_for_answer()
    expect(page.locator(".sentences")).to_contain_text("heron")
    assert "heron" in page.url


def test_an_example_survives_a_click_that_still_carries_the_old_texts(visit, bare_server):
    page = visit(bare_server, text1="A heron stood in the marsh.", step="words")
    with slow_network(page) as wait_for_answer:
        page.get_by_role("button", name="Examples").click()
        page.get_by_role("menuitem", name=EXAMPLES[2].title).click()
        wait_for_answer()
        page.get_by_role("button", name="Next").click()
        wait_for_answer()
    expect(page.locator('[data-step="glosses"]')).to_be_visible()
    expect(page.get_by_role("textbox", name="Text 1")).to_have_value(EXAMPLES[2].text1)
