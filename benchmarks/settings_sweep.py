"""Table 2 under 40 different settings, as a class would ask for it, in one warm process.

python -m benchmarks.settings_sweep   (needs MSRP)
"""

import random
import time
from itertools import product
from typing import Any

import stsim_core as stsim
from stsim_core.corpora.catalogue import data_folder

CHOICES: dict[str, list[Any]] = {
    "wsi_measure": ["path", "wup", "lch", "lin", "resnik", "jcn"],
    "ic": ["brown", "bnc", "semcor"],
    "scaling": ["clip", "normalise"],
    "window": [None, 2, 5],
    "gloss_examples": [False, True],
    "stop_list": [None, "function"],
    "use_pos": [None, True],
    "multiwords": [None, True],
}


def main() -> None:
    pairs = stsim.read_pairs(data_folder() / "msrp" / "msr_paraphrase_test.txt", encoding="utf-8")
    times = []
    for values in random.Random(0).sample(list(product(*CHOICES.values())), 40):
        settings = stsim.Settings(**dict(zip(CHOICES, values, strict=True)))
        start = time.process_time()
        stsim.score_pairs(pairs, senses=["gloss-context", "first-sense"], settings=settings)
        times.append((time.process_time() - start, str(settings.changed())))
    times.sort()
    for title, at in ("Quickest", 0), ("Median", 20), ("Ninth decile", 36), ("Slowest", 39):
        print("{}: {:.2f} s of CPU, {}".format(title, *times[at]))
    print(f"All 40: {sum(seconds for seconds, _ in times):.1f} s")


if __name__ == "__main__":
    main()
