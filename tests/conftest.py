"""Fixtures for what a clean machine may lack: the corpora, a browser and the model."""

import os
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from stsim_core import MEASURES, METHODS, StsimError, neural
from stsim_core.base import runner
from stsim_core.cli import main
from stsim_core.corpora.catalogue import CORPORA
from tests.serving import ROOT, Visitor, serve

settings.register_profile(
    "quick", derandomize=True, deadline=None, max_examples=40, suppress_health_check=HealthCheck
)
settings.load_profile("quick")

runner.MOST_MEGABYTES = 10**6  # the tests' own process is larger than any server

DATA = Path(os.environ.get("STSIM_DATA", ROOT.parent / "shared" / "data"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("STSIM_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"No skips allowed: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def nothing_stays_listed():
    """A function that one test marks would otherwise join the next one's tables."""
    yield
    for registry in MEASURES, METHODS:
        for name in registry.own():
            registry.remove(name)


@pytest.fixture(scope="session")
def data():
    """The folder of public corpora, which STSIM_DATA then names."""
    if not all((DATA / name).is_dir() for name in CORPORA):
        pytest.skip("the public corpora are not in the folder that STSIM_DATA names")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STSIM_DATA", str(DATA))
        runner.RUNNER.stop()  # its workers keep the environment that they started in
        yield DATA


@pytest.fixture(scope="session")
def model():
    if not neural.installed():
        pytest.skip("the extra [neural] is not installed")
    try:
        neural.encoder()
        neural.MODELS["entailment-model"].locate()
    except StsimError as error:
        pytest.skip(f"a model is not to be had: {error}")


@pytest.fixture(params=METHODS.spellings())
def method(request):
    """Each sense method, in each of its variants."""
    if METHODS[request.param].needs_model:
        request.getfixturevalue("model")
    return request.param


@pytest.fixture
def run(capsys):
    """`run("score", path)` checks the command's status, and gives what it printed."""

    def run(*arguments, status=0):
        assert main([str(argument) for argument in arguments]) == status
        return capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def oracle(tmp_path_factory):
    """The paper's rules in plain NLTK."""
    from tests.oracle import Oracle

    return Oracle(tmp_path_factory.mktemp("nltk_data"))


@pytest.fixture(scope="session")
def chromium():
    names = [os.environ.get("STSIM_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.skip("no Chromium on PATH or in STSIM_CHROMIUM")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)  # only a failure waits this long
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def server(chromium, data):
    """The address of the app, with the corpora present."""
    with serve(STSIM_DATA=str(data)) as running:
        yield running.url


@pytest.fixture(scope="session")
def bare_server(chromium, tmp_path_factory):
    """The address of the app as on a fresh install: no corpus and no model."""
    empty = tmp_path_factory.mktemp("empty")
    with serve(STSIM_DATA=str(empty / "data"), HF_HOME=str(empty), HF_HUB_OFFLINE="1") as running:
        yield running.url


@pytest.fixture
def visit(chromium):
    """`visit(server, "debug", text1=...)` gives a Playwright page, as a new visitor.

    Afterwards no page may show an exception or have asked for anything off this machine.
    """
    with ExitStack() as stack:

        def open_page(url, path="", *, viewport=(1366, 768), scheme="light", **parameters):
            visitor = stack.enter_context(Visitor(chromium, viewport, scheme))
            return visitor.open(url, path, **parameters)

        yield open_page
