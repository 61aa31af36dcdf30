"""A class on one server, over loopback. In each load all its visitors act at the same moment.

python -m benchmarks.classroom [LOAD ...]

Each load gets a new server, on which one visitor has opened the page before, as a teacher would
have. Times leave out the browser's repaint. Memory is the resident size of the server and its
workers, added up. Needs MSRP and the sentence encoder.
"""

import asyncio
import random
import statistics
import sys
import threading
import time
from contextlib import suppress
from itertools import cycle, product

import psutil

import stsim_core as stsim
from benchmarks.student import Run, student
from benchmarks.texts import pairs, sentences
from stsim_core.app.walkthrough.steps import STEPS
from stsim_core.corpora.csv_output import to_csv
from stsim_core.corpora.pair_sets import load_pairs
from tests.serving import serve

PAUSE, LONG, DEADLINE = 3.0, 4_950, 900
# Words with very many senses, which cost the most for their length.
_POLYSEMOUS = "break cut run play make light set hold give take draw line head point fall pass turn"


def texts(number: int, words: int = 25) -> dict[str, str]:
    ((first, second),) = pairs(1, words, seed=number)
    return {"text1": f"pupil{number}x {first}"[:LONG], "text2": second[:LONG]}


def costly_texts(number: int) -> dict[str, str]:
    rng, own = random.Random(number), texts(number, 500)
    filler = " ".join(rng.choices(_POLYSEMOUS.split(), k=1_000))
    return {name: f"{text} {filler}"[:LONG] for name, text in own.items()}


def csv_file(count: int, words: int, seed: int = 0) -> bytes:
    made = [text[:LONG] for text in sentences(200, words, seed)]
    rng = random.Random(seed)
    rows = [(f"{n} {rng.choice(made)}", rng.choice(made), n % 2) for n in range(count)]
    return to_csv(["text1", "text2", "label"], rows).encode()


def report(title: str, runs: list[Run], seconds=lambda run: run.seconds) -> None:
    times = sorted(map(seconds, runs))
    faults = [fault for run in runs for fault in run.faults]
    print(
        f"  {title:44} {len(times):5} runs, median {statistics.median(times):7.3f} s, "
        f"95% {times[-1 - len(times) // 20]:7.3f} s, worst {times[-1]:7.3f} s, "
        f"{len(faults)} faults {sorted(set(faults)) or ''}"
    )


async def visit(port: int, number: int, page: str, **parameters) -> Run:
    async with student(port, number) as visitor:
        return await visitor.open(page, **parameters)


async def upload(port: int, number: int, data: bytes, **parameters) -> Run:
    async with student(port, number) as visitor:
        await visitor.open("your_data", view="results", **parameters)
        return await visitor.upload(data)


async def stepping(port: int, number: int, log: list[Run], pause: float = PAUSE) -> None:
    """Until cancelled."""
    await asyncio.sleep(random.Random(number).uniform(0, pause))
    async with student(port, number) as visitor:
        await visitor.open(**texts(number, 15))
        due = time.monotonic()
        for step in cycle(STEPS):
            await asyncio.sleep((due := due + pause) - time.monotonic())
            log.append(run := await visitor.click(step=step.name))
            run.faults += ["the wrong step"] * (f'data-step="{step.name}"' not in run.html)


async def msrp(port: int) -> None:
    """60 open MSRP's results, with 40 different settings."""
    choices = {
        "wsi_measure": ["path", "wup", "lin", "jcn", "lch"],
        "window": ["all", "3"],
        "gloss_examples": ["no", "yes"],
        "ic": ["brown", "bnc"],
    }
    settings = [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]
    await visit(port, 999, "msrp", view="results")
    asked = [settings[n % len(settings)] for n in range(60)]
    runs = await asyncio.gather(
        *(visit(port, n, "msrp", view="results", **each) for n, each in enumerate(asked))
    )
    data = load_pairs("msrp")
    for run, each in list(zip(runs, asked, strict=True))[::7]:
        scores = stsim.score_pairs(data, "lin", settings=stsim.Settings.parse(each))["lin"]
        accuracy = f">{100 * ((scores >= 0.5 - 1e-9) == data['label']).mean():.1f}"
        run.faults += ["another's figures"] * (accuracy not in run.html)
    report("results", runs)
    print(f"  {sum(run.queued for run in runs)} were shown their place in the queue")


async def debug(port: int) -> None:
    """60, and then 120, open Debug's All methods on texts of their own."""
    await visit(port, 999, "debug", view="methods", **texts(999))
    for numbers in range(60), range(100, 220):
        asked = {number: texts(number) for number in numbers}
        runs = await asyncio.gather(
            *(visit(port, n, "debug", view="methods", **own) for n, own in asked.items())
        )
        report(f"{len(runs)} visitors, first paint", runs, lambda run: run.painted)
        report(f"{len(runs)} visitors, complete", runs)


async def compare(port: int) -> None:
    """60 open Compare on two 4,950-character texts each, while a bystander takes steps."""
    await visit(port, 999, "compare", **texts(999), measures="walk,embedding")
    asked, log = [texts(number, 1_000) for number in range(60)], []
    bystander = asyncio.create_task(stepping(port, 998, log, pause=0.25))
    await asyncio.sleep(1)
    runs = await asyncio.gather(*(visit(port, n, "compare", **own) for n, own in enumerate(asked)))
    bystander.cancel()
    report("Compare", runs)
    report("the bystander's steps", log)


async def fairness(port: int) -> None:
    """Others ask for `walk` or `embedding`, alone and then beside an upload of 2,000 long pairs."""

    def asking(seed: int) -> dict:  # a seed changes no score here, but makes it new work
        return {
            "MSRP under walk": visit(port, 1, "msrp", view="results", measures="walk", seed=seed),
            "MSRP under embedding": visit(
                port, 2, "msrp", view="results", measures="embedding", seed=seed
            ),
        }

    async def clicks(first: int) -> list[Run]:
        both = {"measures": "walk,embedding"}
        return [
            await visit(port, n, "compare", **both, **texts(n)) for n in range(first, first + 20)
        ]

    await clicks(100)
    alone = {title: (await asked).seconds for title, asked in asking(1).items()}
    usual = statistics.median(run.seconds for run in await clicks(200))
    big = asyncio.create_task(upload(port, 9, csv_file(2_000, 800), measures="walk,embedding"))
    await asyncio.sleep(15)
    beside = await clicks(300)
    report("one pair under both, beside the upload", beside)
    print(f"    {statistics.median(r.seconds for r in beside) / usual:.1f} times its time alone")
    for title, run in zip(alone, await asyncio.gather(*asking(2).values()), strict=True):
        report(f"{title}, beside the upload", [run])
        print(f"    {run.seconds / alone[title]:.1f} times its time alone")
    assert not big.done(), "the upload was meant to outlast the others"
    big.cancel()


async def steps(port: int) -> None:
    """120 take a step every 3 s, for a minute."""
    await visit(port, 999, "")
    log: list[Run] = []
    students = [asyncio.create_task(stepping(port, number, log)) for number in range(120)]
    await asyncio.sleep(60 + PAUSE)
    assert all(task.cancel() for task in students), "a student was cut off"
    report("steps", log)


async def mix(port: int) -> None:
    """For two minutes, the costliest legal inputs on every page at once, and 20 MB uploads."""
    every = ",".join(measure.spelling for measure in stsim.MEASURES)
    views = [
        ("compare", {"measures": every, "senses": "embedding", "open": "blend"}),
        ("compare", {"measures": "walk,soft,svsm,mihalcea:lsa", "senses": "pagerank"}),
        ("debug", {"view": "methods"}),
        ("debug", {"view": "what-if", "method": "embedding"}),
        ("debug", {"view": "what-if", "method": "centrality"}),
        ("", {"step": "score"}),
    ]
    files, log = [csv_file(2_000, 800), csv_file(50_000, 30)], []
    work = [
        *(
            visit(port, number, page, **parameters, **costly_texts(number))
            for number, (page, parameters) in zip(range(48), cycle(views))
        ),
        *(upload(port, 100 + n, files[n % 2] + b"a,b,1\n" * (n % 2 == 0) * n) for n in range(12)),
        visit(port, 200, "msrp", view="results", measures=every),
        visit(port, 201, "benchmark", corpus="all-words", methods="embedding,pagerank"),
    ]
    bystander = asyncio.create_task(stepping(port, 998, log, pause=0.5))
    done, waiting = await asyncio.wait(map(asyncio.create_task, work), timeout=120)
    for task in (*waiting, bystander):
        task.cancel()
    runs = [task.result() for task in done]
    for run in runs:  # the memory for uploads is bounded, so some are told to come back
        run.faults = [fault for fault in run.faults if fault != "a warning"]
    report(f"finished, with {len(waiting)} still in the queue", runs)
    report("the bystander's steps", log)


LOADS = {load.__name__: load for load in (msrp, debug, compare, fairness, steps, mix)}


def watch(pid: int, peak: list[float]) -> None:
    with suppress(psutil.NoSuchProcess):
        server = psutil.Process(pid)
        while True:
            sizes = []
            for process in [server, *server.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    sizes.append(process.memory_info().rss / 2**20)
            peak[:] = max(peak, sizes, key=sum)
            time.sleep(0.1)


def main(names: list[str]) -> None:
    for name in names or LOADS:
        print(f"{name}: {LOADS[name].__doc__}")
        with serve() as app:
            peak: list[float] = []
            threading.Thread(target=watch, args=(app.pid, peak), daemon=True).start()
            asyncio.run(asyncio.wait_for(LOADS[name](app.port), DEADLINE))
            parts = " + ".join(f"{size:.0f}" for size in peak)
            tracebacks = app.output().count("Traceback")
            print(
                f"  peak memory {sum(peak):.0f} MB ({parts}); {tracebacks} tracebacks", flush=True
            )


if __name__ == "__main__":
    main(sys.argv[1:])
