"""Fits all of the `embedding` method: python -m training.sense_vectors CACHE_FOLDER [MODEL ...]

For each encoder it writes the sense space, and the weights of the method's formula.
"""

import argparse
import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from zlib import crc32

import numpy as np
import torch
from scipy.stats import ortho_group

from stsim_core.base.ragged import Floats, Ragged
from stsim_core.corpora.all_words import read_semeval2007
from stsim_core.lexicon import wordnet
from stsim_core.neural import LARGE, SMALL, Model
from stsim_core.neural.sense_space import SenseSpace, quantise, space_file
from stsim_core.senses.nearest_embedding import WEIGHTS_FILE
from training.encoding import encoded
from training.semcor import read_semcor
from training.sense_descriptions import Descriptions, standardised
from training.sense_maps import Lessons, Map, fit
from training.sense_weights import Exam, exam, fit_weights
from training.uses import Use, example_uses, gloss_uses, semcor_uses

SIZES = {SMALL: 144, LARGE: 192}  # dimensions: together they stay under 25 MB
FITTED_ON = {
    "maps": "SemCor 3.0 less every tenth fully tagged document, and WordNet 3.0's examples",
    "sense vectors": "WordNet 3.0's glosses, links and examples, and all of SemCor 3.0",
    "weights": "the documents left out of the maps, and SemEval-2007",
}


def sense_codes(of_sense: Map, described: Descriptions, shown: np.ndarray) -> np.ndarray:
    parts = np.array_split(np.arange(len(wordnet())), 4)
    rows = (torch.cat([described.of_glosses[p], described.of_uses(shown, p)], 1) for p in parts)
    return quantise(torch.cat([*map(of_sense, rows)]).numpy() @ _turn(len(of_sense.start)))


def projection(of_use: Map, centre: np.ndarray) -> np.ndarray:
    weights = (of_use.start + of_use.change).numpy().T @ _turn(len(of_use.start))
    return weights.reshape(*centre.shape, -1).astype(np.float16)


def _turn(size: int) -> np.ndarray:
    """A rotation changes no cosine, and gives every dimension the same spread for rounding."""
    return ortho_group.rvs(size, random_state=0).astype(np.float32)


def exams(space: SenseSpace, model: Model, cache: Path, held_out: Sequence[str]) -> dict[str, Exam]:
    """With given lemmas and from raw text; the latter on documents that the tagger never saw."""
    semcor, semeval = read_semcor().instances, read_semeval2007().instances
    sets = {
        "SemCor": ([each for each in semcor if each.document in held_out], False),
        "SemCor, raw": ([each for each in semcor if each.document in held_out[::2]], True),
        "SemEval-2007": (semeval, False),
        "SemEval-2007, raw": (semeval, True),
    }
    return {
        name: exam(*each, partial(_cosines, space, model, cache)) for name, each in sets.items()
    }


def _cosines(
    space: SenseSpace, model: Model, cache: Path, uses: list[Use], candidates: Ragged
) -> Floats:
    features = encoded(uses, model, cache, f"exam-{crc32(repr(uses).encode())}")
    parts = np.array_split(features, len(uses) // 500 + 1)
    words = np.concatenate([space.uses(part).sum(axis=1) for part in parts])
    return (words[candidates.rows] * space.senses(candidates.values)).sum(axis=1)


def rebuild(model: Model, cache: Path) -> None:
    semcor, examples = semcor_uses(), example_uses()
    uses = [*semcor, *examples]
    held_out = [*dict.fromkeys(each.document for each in read_semcor().instances)][::10]
    taught = np.array([use.document not in held_out for use in uses])
    features, centre = standardised(
        [encoded(semcor, model, cache, "semcor"), encoded(examples, model, cache, "examples")]
    )
    glosses = encoded(gloss_uses(), SMALL, cache, "glosses")
    described = Descriptions(glosses, features, np.array([use.sense for use in uses]))
    of_use, of_sense = fit(features, Lessons(uses, taught, described), SIZES[model])

    mapped = projection(of_use, centre)
    unseen = SenseSpace(centre, mapped.astype(np.float32), sense_codes(of_sense, described, taught))
    sat = exams(unseen, model, cache, held_out)
    weights = fit_weights([*sat.values()])
    for name, each in sat.items():
        print(f"{model.name}, {name}: {each.accuracy([*weights.values()]):.1%}")

    record = {"encoder": f"{model.repository}@{model.revision}", **FITTED_ON}
    codes = sense_codes(of_sense, described, np.ones(len(uses), bool))
    np.savez_compressed(
        space_file(model),
        centre=centre,
        projection=mapped,
        codes=codes,
        fitted_on=json.dumps(record),
    )
    saved = json.loads(WEIGHTS_FILE.read_bytes()) | {model.name: weights | {"fitted on": record}}
    WEIGHTS_FILE.write_text(json.dumps(saved, indent=2) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path, help="a folder for 6 GB of encoded text")
    parser.add_argument("models", nargs="*", help="model, large-model or, by default, both")
    arguments = parser.parse_args()
    for model in SIZES:
        if model.name in (arguments.models or [model.name]):
            rebuild(model, arguments.cache)


if __name__ == "__main__":
    main()
