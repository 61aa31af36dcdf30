"""Run an installed stsim from an empty folder, with no corpus or model, and open every page.

python -m tests.check_install PATH/TO/stsim
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.serving import Visitor, serve

# What each page shows on a fresh install.
PAGES = {
    "": "See how a word",
    "debug": "Which did you expect",
    "words": "financial institution",
    "compare": "percentile",
    "msrp": "recorded",
    "your_data": "built-in sample",
    "benchmark": "model-labelled",
    "collection": "clusters found",
    "lesson": "Open exercise 1",
}


def check(browser, stsim):
    with tempfile.TemporaryDirectory() as folder:
        printed = subprocess.check_output([stsim, "senses", "a river bank"], cwd=folder, text=True)
        assert "bank.n." in printed
        bare = {"STSIM_DATA": f"{folder}/data", "HF_HOME": folder, "HF_HUB_OFFLINE": "1"}
        with serve((stsim, "app"), folder, **bare) as app, Visitor(browser) as visitor:
            for path, words in PAGES.items():
                page = visitor.open(app.url, path)
                expect(page.get_by_test_id("stMain")).to_contain_text(
                    words, ignore_case=True, timeout=60_000
                )
                expect(page.get_by_test_id("stException")).to_have_count(0)
            expect(page.locator("html")).to_have_css("font-size", "18px")  # the theme applies
            assert "Traceback" not in app.output(), app.output()


if __name__ == "__main__":
    command = Path(sys.argv[1])
    site = next(command.parent.parent.glob("lib/*/site-packages"))
    assert not {"app.py", "pages", "tests", "wn"} & {path.name for path in site.iterdir()}
    assert "SemCor" in next(site.glob("stsim-*.dist-info/licenses/NOTICE")).read_text()
    with sync_playwright() as playwright:
        check(playwright.chromium.launch(executable_path=shutil.which("chromium")), str(command))
    print(f"{command}: every page opens")
