"""The training pairs of the fitted measures, in batches that the measures accept."""

import json
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from tqdm import tqdm

from stsim_core.base.batches import batches
from stsim_core.base.settings import PAPER
from stsim_core.corpora.pair_sets import load_pairs
from stsim_core.measures.pairs import Job, Pairs
from stsim_core.senses.all_methods import METHODS


def stsb_without_msrp_test(split: str) -> pd.DataFrame:
    """STS-B took pairs from MSRP, its test split included. Those must not reach the blend."""

    def letters(texts: pd.Series) -> pd.Series:
        return texts.str.lower().str.replace(r"[^a-z0-9]", "", regex=True)

    pairs, test = load_pairs("stsb", split), load_pairs("msrp", "test")
    seen = {*letters(test["text1"]), *letters(test["text2"])}
    return pairs[~(letters(pairs["text1"]).isin(seen) | letters(pairs["text2"]).isin(seen))]


def edited_pairs(name: str) -> pd.DataFrame:
    """The model-labelled pairs of edits_NAME.txt. Each line gives three, in this order.

    They are a text and its paraphrase, the text and its edit, and the paraphrase and the edit.
    """
    rows, kind = [], ""
    for line in Path(__file__).with_name(f"edits_{name}.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif not line.startswith("#"):
            text, same, edit = line.split(" | ")
            rows += [
                (text, same, 1, kind, "paraphrase"),
                (text, edit, 0, kind, "edit"),
                (same, edit, 0, kind, "reworded edit"),
            ]
    return pd.DataFrame(rows, columns=["text1", "text2", "label", "kind", "relation"])


def in_batches(pairs: pd.DataFrame) -> Iterator[Pairs]:
    both = list(zip(pairs["text1"], pairs["text2"], strict=True))
    job = Job([text for pair in both for text in pair], PAPER)
    for batch in tqdm(list(batches([len(a + b) for a, b in both], slow=True)), disable=None):
        yield Pairs(job.texts[2 * batch.start : 2 * batch.stop], job, METHODS["first-sense"])


def save(parameters: object, file: Path) -> None:
    rounded = json.loads(json.dumps(parameters), parse_float=lambda text: round(float(text), 4))
    file.write_text(json.dumps(rounded, indent=1) + "\n", "utf-8")
