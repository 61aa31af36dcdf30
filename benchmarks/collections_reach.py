"""Collections against the usual ways: quality, speed and memory.

Run: python -m benchmarks.collections_reach [PART...], from
    quality  NMI on Banking77 test, against k-means
    others   the same on the sample, and on small collections from Banking77's training split
    matrix   all pairs of Banking77 test under Lin with WSI, from a cold process
    race     duplicates among the training texts, against sentence-transformers, both cold
    memory   50,000 texts under each default measure and under Lin (some minutes)
"""

import json
import subprocess
import sys
import time

import numpy as np

import stsim_core as stsim
from stsim_core import neural
from stsim_core.corpora.catalogue import CORPORA
from stsim_core.corpora.text_rows import load_collection

_READ = "import csv; texts = [r['text'] for r in csv.DictReader(open({!r}, encoding='utf-8'))]\n"
_REPORT = """
import json, resource
used = resource.getrusage(resource.RUSAGE_SELF)
print(json.dumps([used.ru_utime + used.ru_stime, used.ru_maxrss / 1024, found]))
"""
_OURS = """
import stsim_core as stsim
found = stsim.duplicates(texts, 0.95, "embedding")[["index1", "index2"]].values.tolist()
"""
_THEIRS = """
from sentence_transformers import SentenceTransformer, util
model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
found = [sorted(pair) for score, *pair in util.paraphrase_mining(model, texts) if score > 0.95]
"""
# Each text gets the first words of another, so that nearly all 50,000 differ.
_LARGE = """
import stsim_core as stsim
texts = [" ".join([texts[n % 10_003], *texts[n // 5].split()[-2:]]) for n in range(50_000)]
found = int(stsim.cluster(texts, measure={!r}).cluster.max()) + 1
"""


def cold(code, split):
    """Wall seconds, CPU seconds, peak megabytes, and what the code calls `found`."""
    script = _READ.format(str(CORPORA["banking77"].folder / f"{split}.csv")) + code + _REPORT
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-c", script], stdout=subprocess.PIPE, check=True)
    return time.perf_counter() - start, *json.loads(done.stdout)


def nmi_rows(texts, labels):
    """By measure: k-means, ours with the number given, ours without, and the number found."""
    from sklearn.cluster import KMeans
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.metrics import normalized_mutual_info_score as nmi

    count = len(set(labels))
    usual = {"embedding": neural.encoder().sentences, "tfidf": TfidfVectorizer().fit_transform}
    for measure, vectors in usual.items():
        means = KMeans(count, n_init=3, random_state=0).fit_predict(vectors(texts))
        given, found = (stsim.cluster(texts, k, measure).cluster for k in (count, None))
        yield [*(100 * nmi(labels, each) for each in (means, given, found)), found.max() + 1]


def compare(title, collections):
    rows = np.mean([list(nmi_rows(*each)) for each in collections], axis=0)
    for measure, row in zip(("embedding", "tfidf"), rows, strict=True):
        said = "k-means {:.1f}; ours {:.1f}; number not given {:.1f} ({:.0f} clusters)".format(*row)
        print(f"NMI on {title}, {measure}: {said}")


def quality():
    test = load_collection("banking77")
    compare("Banking77 test", [(test.texts, test.labels)])


def others():
    sample, train = load_collection("sample"), load_collection("banking77", "train")
    compare("the sample", [(sample.texts, sample.labels)])
    label, draw = train.groups[1], np.random.default_rng(1)

    def drawn(groups, each):
        chosen = draw.permutation(label.max() + 1)[:groups]
        rows = np.concatenate([draw.permutation(np.flatnonzero(label == g))[:each] for g in chosen])
        return [train.texts[row] for row in rows], label[rows]

    for groups, each in (3, 4), (5, 8), (10, 20), (40, 4), (4, 100):
        compare(f"{groups} groups of {each}", [drawn(groups, each) for _ in range(5)])


def matrix():
    code = "import stsim_core as stsim; found = len(stsim.similarity_matrix(texts, 'lin'))"
    wall, cpu, _, size = cold(code, "test")
    print(f"All pairs of {size:,} texts, Lin with WSI: {wall:.1f} s ({cpu:.1f} s of CPU)")


def race():
    ours, theirs = cold(_OURS, "train"), cold(_THEIRS, "train")
    for name, (wall, cpu, _, found) in ("stsim", ours), ("paraphrase_mining", theirs):
        print(f"{name}: {wall:.1f} s ({cpu:.1f} s of CPU), {len(found):,} pairs above 0.95")
    shared = {*map(tuple, ours[3])} & {*map(tuple, theirs[3])}
    print(f"{theirs[0] / ours[0]:.1f} times as fast, with {len(shared) / len(theirs[3]):.1%} found")


def memory():
    for measure in ("tfidf", "lin", "embedding"):
        wall, cpu, megabytes, found = cold(_LARGE.format(measure), "train")
        said = f"{wall:.0f} s ({cpu:.0f} s of CPU), {megabytes:.0f} MB, {found} clusters"
        print(f"50,000 texts clustered under {measure}: {said}", flush=True)


PARTS = {part.__name__: part for part in (quality, others, matrix, race, memory)}

if __name__ == "__main__":
    for name in sys.argv[1:] or ["quality", "matrix", "race"]:
        PARTS[name]()
