"""The paper's rules in plain NLTK, every look-up memoised: the oracle and the speed baseline.

It shares nothing with the product but the SMART list.
"""

import math
import re
import unicodedata
import warnings
import zipfile
from functools import cache
from pathlib import Path

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetICCorpusReader

ROOT = Path(__file__).parent.parent
MEASURES = ("path", "wup", "lch", "lin", "resnik", "jcn")
DEPTH = {"n": 19, "v": 13}


class Reader(WordNetCorpusReader):
    def map_wn(self, version="wordnet"):
        """Only other languages need this map, and making it would load WordNet twice."""


class Oracle:
    def __init__(self, folder, ic="brown"):
        # NLTK reads only private files that lie on its own path.
        if not (folder / "corpora").exists():
            with zipfile.ZipFile(ROOT / ".oracle" / "nltk.zip") as bundle:
                bundle.extractall(folder)
            for path in folder.rglob("*"):
                path.chmod(0o700)
        nltk.data.path.append(str(folder))
        with warnings.catch_warnings(action="ignore"):
            self.wn = Reader(nltk.data.find("corpora/wordnet"), None)
        self.ic_reader = WordNetICCorpusReader(nltk.data.find("corpora/wordnet_ic"), r".*\.dat")
        self.counts = self.ic_reader.ic(f"ic-{ic}.dat")
        import numpy

        smart = numpy.load(ROOT / "stsim_core" / "lexicon" / "arrays" / "smart.npy")
        self.stop = set(smart.tobytes().decode().split())
        for name in ["analyses", "candidates", "ancestors", "ic", "value", "gloss", "senses"]:
            setattr(self, name, cache(getattr(self, name)))

    def words(self, text, keep=False):
        text = unicodedata.normalize("NFC", text).lower().replace("’", "'").replace("´", "'")
        text = re.sub(r"(?<=[^\W_]) ('(?:s|t|d|ll|re|ve|m)|n't)\b", r"\1", text)
        tokens = re.findall(r"\d+(?:[.,]\d+)+|[^\W_]+(?:'[^\W_]+)*", text)
        forms = [re.sub(r"('(s|d|ll|re|ve|m))+$", "", token) for token in tokens]
        return [form for form in forms if keep or not (form in self.stop or form.endswith("n't"))]

    def analyses(self, word):
        def morphy(word):
            found = [(form, pos) for pos in "nvar" for form in self.wn._morphy(word, pos)]
            if word.endswith("ss") or len(word) <= 2:
                irregular = self.wn._exception_map
                return [(f, p) for f, p in found if f == word or word in irregular[p]]
            return found

        plain = "".join(
            c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c)
        )
        doubled = re.fullmatch(r"(.+([^aeiou]))\2(?:ed|ing)", plain)
        undone = doubled and "v" in self.wn._lemma_pos_offset_map.get(doubled[1], {})
        return morphy(word) or morphy(plain) or ([(doubled[1], "v")] if undone else [])

    def candidates(self, word):
        index = self.wn._lemma_pos_offset_map
        found = [(pos, offset) for form, pos in self.analyses(word) for offset in index[form][pos]]
        return [self.wn.synset_from_pos_and_offset(*address) for address in dict.fromkeys(found)]

    def morph(self, words):
        bases = {self.analyses(word)[0][0] for word in words if self.analyses(word)}
        return {(base, self.candidates(base)[0]) for base in bases}

    def gloss(self, sense, examples=False, keep=False):
        text = "; ".join([sense.definition(), *(sense.examples() if examples else [])])
        return self.morph(self.words(text, keep))

    def ancestors(self, sense):
        return sense._shortest_hypernym_paths(False)

    def ic(self, sense):
        counts = self.counts[sense.pos()]
        return -math.log((counts.get(sense.offset()) or 1) / counts[0])

    def value(self, a, b, measure):
        if a.pos() != b.pos() or a.pos() not in "nv":
            return {"lch": 0, "resnik": 0, "jcn": math.inf}.get(measure, 1) if a == b else 0
        up_a, up_b = self.ancestors(a), self.ancestors(b)
        edges = {c: up_a[c] + up_b[c] for c in up_a if c in up_b}
        if measure in ("resnik", "lin", "jcn"):
            resnik, both = max(map(self.ic, edges), default=0), self.ic(a) + self.ic(b)
            if measure == "jcn":
                return 1 / (both - 2 * resnik) if both > 2 * resnik else math.inf
            return resnik if measure == "resnik" else 2 * resnik / both if both else 1
        if not edges:
            return 0
        if measure == "wup":
            return max(1 - n / (2 * (c.max_depth() + 1) + n) for c, n in edges.items())
        nodes = min(edges.values()) + 1
        return 1 / nodes if measure == "path" else max(0, -math.log(nodes / (2 * DEPTH[a.pos()])))

    def entry(self, item, items, measure):
        if item in items:
            return 1
        a, known = item[1], [b for _, b in items if b and item[1]]
        return max((1 if a == b else min(1, self.value(a, b, measure)) for b in known), default=0)

    def cosine(self, first, second, measure):
        if not first or not second:
            return 0
        union = list(first | second)
        v1, v2 = ([self.entry(item, side, measure) for item in union] for side in (first, second))
        return sum(x * y for x, y in zip(v1, v2, strict=True)) / (math.hypot(*v1) * math.hypot(*v2))

    def scores(self, word, context, measure="path", examples=False, keep=False):
        context = self.morph(other for other in context if other != word)
        glosses = [self.gloss(sense, examples, keep) for sense in self.candidates(word)]
        return [self.cosine(gloss, context, measure) for gloss in glosses]

    def senses(self, text, wsi, keep=False):
        words = set(self.words(text, keep))

        def choose(word):
            scores = [round(s, 12) for s in self.scores(word, words, keep=keep)] if wsi else [0]
            return self.candidates(word)[scores.index(max(scores))]

        return {(word, choose(word) if self.candidates(word) else None) for word in words}

    def similarity(self, a, b, measure, wsi=True):
        sides = self.senses(a, wsi), self.senses(b, wsi)
        if not all(sides):  # the stop list left nothing of a text
            sides = self.senses(a, wsi, True), self.senses(b, wsi, True)
        return self.cosine(*sides, measure)
