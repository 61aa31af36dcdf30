"""The hypernym drawing, and the word measures against people's ratings."""

import re
from html import unescape

import numpy as np
import pytest
from scipy.stats import pearsonr, spearmanr

import stsim_core as stsim
from stsim_core.app.words.words_view import heatmap
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.engine.word_pairs import Senses
from stsim_core.evaluation.word_ratings import rated, score_ratings
from stsim_core.lexicon import wordnet
from stsim_core.views.chains import chains, link_formula

RATINGS = b"""sofa\tcouch\t3.9
violin\tcello\t3.1
spoon\tcloud\t0.1
zzyzx\tcloud\t1.5
bank\tshore\t3.0
"""


@pytest.mark.parametrize(
    ("a", "b"),
    [("dog.n.01", "cat.n.01"), ("car.n.01", "wheeled_vehicle.n.01"), ("entity.n.01", "dog.n.01")],
)
def test_the_drawing_has_each_sense_and_numbers_each_edge(a, b):
    link = stsim.explain_words(a, b, "path")
    html = chains(link)
    steps = {*link.chain_a, *link.chain_b}
    assert sorted(re.findall(r"look_up&#34;: &#34;(\S+)", html)) == sorted(
        step.sense for step in steps
    )
    edges = sorted(map(int, re.findall(r">edge (\d+)<", html)))
    assert edges == list(range(1, round(1 / link.value)))
    assert all(role in html for role in ("common ancestor c", "sense a<", "sense b<"))


@pytest.mark.parametrize("measure", WORD_MEASURES)
@pytest.mark.parametrize(
    ("a", "b", "why"),
    [
        ("table.n.01", "go.v.01", "nouns and verbs share no hierarchy"),
        ("good.a.01", "purple.s.01", "adjectives have no hierarchy"),
        ("run.v.01", "think.v.01", "no common ancestor"),
    ],
)
def test_every_zero_says_why(a, b, why, measure):
    link = stsim.explain_words(a, b, measure)
    assert why in link_formula(link)
    assert "never meet" in chains(link)


def test_a_value_past_one_says_what_a_vector_holds():
    said = link_formula(stsim.explain_words("dog.n.01", "dog.n.01", "jcn"), 1.0)
    assert all(part in said for part in ("∞", "the same sense", "it is 1."))


def test_a_path_that_is_not_the_shortest_says_so():
    pair = "dog.n.01", "domestic_cat.n.01"
    shortest, best = (stsim.explain_words(*pair, name) for name in ("path", "resnik"))
    assert best.edges > shortest.edges
    assert f"The shortest has {shortest.edges}" in chains(best, shortest.edges)


@pytest.mark.parametrize(
    ("typed", "sense"),
    [
        (" Dogs. ", "dog.n.01"),
        ("hot  dog", "hotdog.n.01"),
        ("ice-cream", "ice_cream.n.01"),
        ("mother in law", "mother-in-law.n.01"),
        ("café", "cafe.n.01"),
        ("bank.n.03", "bank.n.01"),
    ],
)
def test_words_as_people_type_them(typed, sense):
    assert wordnet().names[Senses.of(typed).ids[0]] == sense


def test_the_heatmap_has_a_cell_for_each_pair_within_a_part_of_speech():
    a, b = Senses.of("bank"), Senses.of("shore")
    html = heatmap(a, b, (0, 0), "lin", stsim.Settings())
    cells = re.findall(r"<td.*?link.: .(\S+) (\S+) lin.}.>(.*?)<", unescape(str(html)))
    assert len(cells) == 10 * 2 + 8 * 3
    assert "46 of the 90 pairs are 0" in html
    for first, second, shown in cells:
        assert float(shown) == pytest.approx(
            stsim.word_similarity(first, second, "lin"), abs=0.0051
        )


def test_a_rated_pair_scores_as_its_closest_senses():
    pairs = score_ratings(RATINGS)
    assert pairs.unknown == (("zzyzx", "cloud"),)
    assert pairs.ratings.tolist() == [3.9, 3.1, 0.1, 3.0]
    assert pairs.values["path"][0] == pairs.values["jcn"][0] == 1
    for measure in WORD_MEASURES:
        value = stsim.word_similarity(*pairs.senses[measure][3], measure)
        assert pairs.values[measure][3] == value
        assert np.all(pairs.values[measure] >= pairs.first_senses[measure])


@pytest.mark.parametrize(("name", "size"), [("rg-65", 65), ("wordsim-353", 203)])
def test_the_public_ratings(data, name, size):
    pairs = rated(name)
    assert len(pairs.words) + len(pairs.unknown) == size
    for measure, values in pairs.values.items():
        for kind, oracle in ("spearman", spearmanr), ("pearson", pearsonr):
            ours = pairs.correlation(measure, kind).value
            assert ours == pytest.approx(oracle(values.round(12), pairs.ratings)[0])
            assert ours > 0.5
