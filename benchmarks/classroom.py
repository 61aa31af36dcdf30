"""Sixty students on one server, over loopback, while one more keeps scoring 10,000-pair files.

python -m benchmarks.classroom [SECONDS]

Students speak Streamlit's protocol directly, as their browsers would be on other machines. A step
is timed from the click's message to the end of the run. The uploader is a real Chromium.
"""

import asyncio
import json
import random
import re
import shutil
import statistics
import sys
import time
from contextlib import suppress
from itertools import cycle
from urllib.parse import urlencode

import psutil
from playwright.async_api import async_playwright
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.texts import pairs
from stsim_core.app.walkthrough.steps import STEPS
from stsim_core.corpora.csv_output import to_csv
from tests.serving import serve

STUDENTS, PAUSE, SECONDS, UPLOAD_PAIRS = 60, 3.0, 120, 10_000


class Student:
    def __init__(self, socket, number: int, texts: tuple[str, str]) -> None:
        self.socket, self.mark = socket, f"pupil{number}x"  # a word that is theirs alone
        self.query = urlencode({"text1": f"{texts[0]} {self.mark}", "text2": texts[1]})
        self.board, self.page = None, ""

    async def step(self, name: str) -> list[str]:
        """Click a step, as board.js does, and return whatever was wrong with the answer."""
        message = BackMsg()
        rerun = message.rerun_script
        rerun.query_string, rerun.page_script_hash = self.query, self.page
        if self.board:
            click = rerun.widget_states.widgets.add(
                id=f"$$STREAMLIT_INTERNAL_KEY_{self.board}__events"
            )
            click.json_trigger_value = json.dumps(
                [{"event": "change", "value": {"set": {"step": name}}}]
            )
        await self.socket.send(message.SerializeToString())
        html, faults = "", []
        while not (answer := ForwardMsg.FromString(await self.socket.recv())).HasField(
            "script_finished"
        ):
            element = answer.delta.new_element
            if answer.HasField("page_info_changed"):
                self.query = answer.page_info_changed.query_string
            if answer.HasField("navigation"):
                self.page = answer.navigation.page_script_hash
            if element.HasField("bidi_component"):
                self.board, html = (
                    element.bidi_component.id,
                    json.loads(element.bidi_component.json),
                )
            if element.HasField("exception"):
                faults.append("an exception")
        faults += ["the wrong step"] * (f'data-step="{name}"' not in html)
        crossed = set(re.findall(r"pupil\d+x", html)) != {self.mark}
        return faults + ["another's text"] * crossed


async def study(port: int, number: int, texts: tuple[str, str], end: float, log: list) -> None:
    await asyncio.sleep(random.Random(number).uniform(0, PAUSE))
    address = f"localhost:{port}"
    url, protocols = f"ws://{address}/_stcore/stream", ["streamlit"]
    options = {"origin": f"http://{address}", "max_size": None, "proxy": None}
    async with connect(url, subprotocols=protocols, **options) as socket:
        student = Student(socket, number, texts)
        for step in cycle(STEPS):
            if (start := time.monotonic()) > end:
                return
            faults = await asyncio.wait_for(student.step(step.name), 30)
            log.append((start, time.monotonic() - start, faults))
            await asyncio.sleep(start + PAUSE - time.monotonic())


async def upload(url: str, files: list[bytes], begin: float, end: float) -> list[float]:
    await asyncio.sleep(begin - time.monotonic())
    took = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for data in files:
            page = await browser.new_page()
            await page.goto(f"{url}/your_data?view=results")
            file = {"name": "big.csv", "mimeType": "text/csv", "buffer": data}
            await page.locator("input[type=file]").set_input_files(file)
            start = time.monotonic()
            await page.get_by_text(f"{UPLOAD_PAIRS:,}").first.wait_for(timeout=120_000)
            await page.locator('[data-test-script-state="notRunning"]').wait_for(timeout=120_000)
            took.append(time.monotonic() - start)
            await page.close()
            if time.monotonic() > end:
                break
    return took


async def watch(pid: int, end: float) -> float:
    """The most megabytes that the server and its workers held together."""
    peak, server = 0, psutil.Process(pid)
    while time.monotonic() < end:
        with suppress(psutil.NoSuchProcess):
            family = [server, *server.children(recursive=True)]
            peak = max(peak, sum(process.memory_info().rss for process in family))
        await asyncio.sleep(0.25)
    return peak / 2**20


def report(title: str, log: list) -> None:
    times = [1000 * took for _, took, _ in log]
    faults = [fault for *_, found in log for fault in found]
    print(
        f"{title:24} {len(times):5} steps, median {statistics.median(times):4.0f} ms, "
        f"95% {statistics.quantiles(times, n=20)[-1]:4.0f} ms, worst {max(times):5.0f} ms, "
        f"{len(faults)} faults {sorted(set(faults)) or ''}"
    )


async def main(seconds: float) -> None:
    texts, log = pairs(STUDENTS, words=15), []
    files = [
        to_csv(["text1", "text2", "label"], [(*p, n % 2) for n, p in enumerate(rows)]).encode()
        for rows in (pairs(UPLOAD_PAIRS, 20, seed) for seed in range(1, 31))
    ]
    with serve() as app:
        middle = time.monotonic() + seconds
        end = middle + seconds
        peak, uploads, *_ = await asyncio.gather(
            watch(app.pid, end),
            upload(app.url, files, middle, end),
            *(study(app.port, number, pair, end, log) for number, pair in enumerate(texts)),
        )
        tracebacks = app.output().count("Traceback")
    report("students alone", [row for row in log if row[0] < middle])
    report("beside the uploads", [row for row in log if middle <= row[0] < middle + sum(uploads)])
    print(f"{len(uploads)} uploads scored, in {statistics.median(uploads):.1f} s each")
    print(f"peak memory {peak:.0f} MB; {tracebacks} tracebacks in the server's log")


if __name__ == "__main__":
    asyncio.run(main(min(float(sys.argv[1]), 600) if sys.argv[1:] else SECONDS))
