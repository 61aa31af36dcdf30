"""The live class on loopback: 120 students wait, hear a question, answer, and follow the teacher.

python -m benchmarks.live_class

Each student has a Streamlit session and a connection to the class, as a phone does, and follows the
teacher's screen, which is the costly case. Times leave out the browser's repaint, and include the
work of this script, which plays everyone.
"""

import asyncio
import csv
import random
import time
from contextlib import AsyncExitStack

import psutil
import requests

from benchmarks.student import phone, student, teachers_cookie
from tests.serving import serve

STUDENTS, WITHIN, WAIT = 120, 2.0, 35.0  # the wait outlasts one round of the server's pings
SECRET = "a secret for the benchmark"


def cpu_seconds(pid: int) -> float:
    server = psutil.Process(pid)
    return sum(sum(each.cpu_times()[:2]) for each in [server, *server.children(recursive=True)])


async def since(start: float, waited) -> float:
    await waited
    return time.monotonic() - start


async def attend(page, line, runs: asyncio.Queue) -> None:
    """Runs the page again whenever the class asks, as live.js does."""
    done = 0
    while True:
        await line.until(lambda now, done=done: now["turn"] > done)
        done = line.now["turn"]
        runs.put_nowait(await page.take_turn())


async def drawn(runs: asyncio.Queue, showing: str) -> None:
    while showing not in (run := await runs.get()).html:
        assert not run.faults


async def lesson(port: int, pid: int) -> None:
    cookie = teachers_cookie(port, SECRET)
    async with AsyncExitStack() as stack:

        async def arrive(number: int, **more):
            page = await stack.enter_async_context(student(port, number))
            await page.open(step="cosine", guess="yes")
            line, runs = phone(port, number, page.tab, **more), asyncio.Queue()
            line = await stack.enter_async_context(line)
            stack.callback(asyncio.create_task(attend(page, line, runs)).cancel)
            return page, line, runs

        screen, teacher, own_runs = await arrive(999, cookie=cookie)
        pupils = [await arrive(number, following=True) for number in range(STUDENTS)]
        await teacher.say("present", True)

        before = cpu_seconds(pid)
        await asyncio.sleep(WAIT)
        print(f"waiting: {(cpu_seconds(pid) - before) / WAIT:.2%} of one core, over {WAIT:.0f} s")

        async def take_part(number: int, line) -> tuple[float, float]:
            """Answers at once, while the pages are still being drawn. Some send theirs twice."""
            heard = await since(start, line.until(lambda now: now["round"]))
            await asyncio.sleep(random.Random(number).uniform(0, WITHIN))
            sent = time.monotonic()
            for _ in range(1 + (number % 3 == 0)):
                await line.answer(f"0.{number:03}")
            return heard, sent

        async def count() -> float:
            await teacher.say("ask")
            await teacher.until(lambda now: now["tally"].startswith(f"{STUDENTS} of {STUDENTS} "))
            return time.monotonic()

        async def followed(step: str) -> float:
            shown = (drawn(runs, f'data-step="{step}"') for *_, runs in pupils)
            return await since(start, asyncio.gather(*shown))

        start = time.monotonic()
        counted, *times = await asyncio.gather(
            count(), *(take_part(number, line) for number, (_, line, _) in enumerate(pupils))
        )
        heard, sent = zip(*times, strict=True)
        print(f"the question reached the last student after {max(heard):.3f} s")
        print(f"{STUDENTS} answered within {max(sent) - min(sent):.2f} s")
        print(f"the teacher's count was right {counted - max(sent):.3f} s after the last answer")

        await followed("cosine")
        await own_runs.get()
        start = time.monotonic()
        await screen.click(step="vectors")
        print(
            f"the teacher's step reached the last follower after {await followed('vectors'):.2f} s"
        )

    with requests.Session() as http:
        http.trust_env = False
        saved = http.get(f"http://localhost:{port}/class/answers.csv", headers={"Cookie": cookie})
    kept = [float(row["answer"]) for row in csv.DictReader(saved.text.splitlines())]
    lost = {number / 1000 for number in range(STUDENTS)} - set(kept)
    print(f"{len(kept)} answers kept, {len(lost)} lost, {len(kept) - len(set(kept))} counted twice")


if __name__ == "__main__":
    with serve(STSIM_TEACHER_SECRET=SECRET) as app:
        asyncio.run(asyncio.wait_for(lesson(app.port, app.pid), 180))
        print(f"{app.output().count('Traceback')} tracebacks")
