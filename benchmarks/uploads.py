"""Sixty visitors upload a file at the size limit together, while a bystander takes steps.

python -m benchmarks.uploads [csv] [workbook] [wide]

Each keeps their page open to the end. Memory is resident size, the server's first and then its
workers'.
"""

import asyncio
import io
import random
import sys
import threading
from contextlib import AsyncExitStack

import openpyxl

from benchmarks.classroom import report, stepping, visit, watch
from benchmarks.student import Run, student
from benchmarks.texts import sentences
from stsim_core.corpora.csv_output import to_csv
from stsim_core.corpora.file_limits import MAX_COLUMNS, MAX_MEGABYTES, MAX_ROWS
from tests.serving import serve

HEAD = ["text1", "text2", "label"]


def rows(characters: int) -> list[list[object]]:
    words, rng = " ".join(sentences(500, 25, 0)).replace(",", "").split(), random.Random(0)

    def text() -> str:
        return " ".join(rng.choices(words, k=characters // 3))[:characters]

    return [[text(), text(), number % 2] for number in range(MAX_ROWS)]


def csv() -> bytes:
    return to_csv(HEAD, rows(200)).encode()


def workbook() -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in [HEAD, *rows(200)]:
        sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def wide() -> bytes:
    """Short cells take the most memory for their size."""
    rng, others = random.Random(0), MAX_COLUMNS - len(HEAD)
    body = [[*row, *rng.choices(range(10**8, 10**9), k=others)] for row in rows(10)[:9_900]]
    return to_csv([*HEAD, *(f"x{n}" for n in range(others))], body).encode()


async def crowd(port: int, data: bytes, peak: list[float]) -> None:
    await visit(port, 999, "your_data", data="sample")
    log: list[Run] = []
    bystander = asyncio.create_task(stepping(port, 998, log, pause=0.25))
    async with AsyncExitStack() as stack:
        visitors = [await stack.enter_async_context(student(port, n)) for n in range(60)]
        for visitor in visitors:
            await visitor.open("your_data", measures="dice", view="pairs")
        log.clear()
        print(f"  before any upload: {sum(peak):.0f} MB, of which the server {peak[0]:.0f}")
        runs = await asyncio.gather(*(visitor.upload(data) for visitor in visitors))
    bystander.cancel()
    refused = [run for run in runs if "no room" in run.html]
    for run in refused:
        run.faults.remove("a warning")
    report("taken, read and scored", [run for run in runs if "no room" not in run.html])
    report("refused, from the end of the transfer", refused)
    report("the bystander's steps", log)


def main(names: list[str]) -> None:
    for make in (csv, workbook, wide):
        if make.__name__ in names or not names:
            data, peak = make(), list[float]()
            assert len(data) <= MAX_MEGABYTES * 2**20, len(data)
            print(f"{make.__name__}: {len(data) / 2**20:.1f} MB")
            with serve() as app:
                threading.Thread(target=watch, args=(app.pid, peak), daemon=True).start()
                asyncio.run(crowd(app.port, data, peak))
                parts = " + ".join(f"{size:.0f}" for size in peak)
                tracebacks = app.output().count("Traceback")
                print(f"  peak memory {sum(peak):.0f} MB ({parts}); {tracebacks} tracebacks")


if __name__ == "__main__":
    main(sys.argv[1:])
