"""How much foreign text the language check catches, and how much English it refuses.

python -m benchmarks.language [--tuning]   (needs MSRP, STS-B, ALL and Banking77)

The foreign sentences are programs' translated messages, from the system's gettext catalogues. The
thresholds were set on what --tuning shows: training splits, and other programs' messages.
"""

import csv
import gettext
import random
import sys
import time
from collections import defaultdict
from pathlib import Path

import regex

from stsim_core.corpora.all_words import read_all
from stsim_core.corpora.catalogue import data_folder
from stsim_core.corpora.pair_sets import load_pairs
from stsim_core.text.language import is_english, plainly_english

LOCALES = Path("/usr/share/locale")
TUNING_PROGRAMS = {"coreutils", "apt", "dpkg", "PackageKit", "software-properties", "Linux-PAM"}
MOST_FOR_A_LANGUAGE, FEWEST = 200, 20
_NOT_PROSE = regex.compile(r"[%<>_=/\\|{}\[\]$@\t]|--|  ")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Khmer}\p{Myanmar}]")


def english(tuning: bool) -> dict[str, list[str]]:
    splits = [("msrp", "train"), ("stsb", "train"), ("stsb", "dev")]
    sets = {}
    for name, split in splits if tuning else [("msrp", "test"), ("stsb", "test")]:
        pairs = load_pairs(name, split)
        sets[f"{name} {split}"] = [*pairs["text1"], *pairs["text2"]]
    split = "train" if tuning else "test"
    with (data_folder() / "banking77" / f"{split}.csv").open(encoding="utf-8") as file:
        sets[f"banking77 {split}"] = [row["text"] for row in csv.DictReader(file)]
    if not tuning:
        sets["ALL"] = list(dict.fromkeys(each.text for each in read_all().instances))
    return sets


def foreign(tuning: bool) -> dict[str, list[str]]:
    """By language, sentences of six words or more, or of six characters where none are spaced."""
    found: dict[bool, dict[str, set[str]]] = {True: defaultdict(set), False: defaultdict(set)}
    for path in LOCALES.glob("*/LC_MESSAGES/*.mo"):
        language = regex.split("[_@]", path.parts[-3])[0]
        if language == "en" or path.stem.startswith("iso"):  # the latter are lists of names
            continue
        try:
            with path.open("rb") as file:
                catalogue = gettext.GNUTranslations(file)._catalog
        except (ValueError, IndexError):  # a malformed header
            continue
        for original, translated in catalogue.items():
            text = " ".join(translated.strip().split("\n"))
            long = len(text.split()) >= 6 or len(_UNSPACED.findall(text)) >= 6
            if original and long and translated not in original and not _NOT_PROSE.search(text):
                found[path.stem in TUNING_PROGRAMS][language].add(text)
    sets = {
        name: texts if tuning else texts - found[True][name]
        for name, texts in found[tuning].items()
    }
    return {
        name: random.Random(0).sample(sorted(texts), min(len(texts), MOST_FOR_A_LANGUAGE))
        for name, texts in sorted(sets.items())
        if len(texts) >= FEWEST
    }


def main() -> None:
    tuning = "--tuning" in sys.argv
    print("| English | Sentences | Refused | Needed the identifier | CPU µs each, before it |")
    print("|---|---|---|---|---|")
    for name, texts in english(tuning).items():
        start = time.process_time()
        doubtful = [text for text in texts if not plainly_english(text)]
        each = 1e6 * (time.process_time() - start) / len(texts)
        refused = sum(not is_english(text) for text in doubtful)
        print(f"| {name} | {len(texts):,} | {refused} | {len(doubtful)} | {each:.0f} |")

    sets = foreign(tuning)
    caught = {name: sum(not is_english(text) for text in texts) for name, texts in sets.items()}
    total = sum(map(len, sets.values()))
    print(f"\nCaught {sum(caught.values()) / total:.1%} of {total:,} in {len(sets)} languages.")
    shares = sorted((caught[name] / len(texts), name) for name, texts in sets.items())
    print("Under 95%:", ", ".join(f"{name} {share:.0%}" for share, name in shares if share < 0.95))


if __name__ == "__main__":
    main()
