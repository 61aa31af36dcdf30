"""The graph of senses, and what is particular to the `pagerank` sense method."""

from itertools import pairwise

import numpy as np
import pytest
from scipy.sparse import csr_array

import stsim_core as stsim
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.graph import Graph, graph
from stsim_core.senses import pagerank
from stsim_core.text.words import look_up


def ids(*names):
    return [wordnet().sense(name) for name in names]


def seeds(senses):
    rows = range(len(senses))
    return csr_array(([1.0] * len(senses), (rows, senses)), (len(senses), len(wordnet())))


@pytest.fixture
def small():
    links = np.triu(np.random.default_rng(0).random((9, 9)).round(1) ** 4, 1)
    links[links < 0.1] = 0
    links += links.T
    return Graph(csr_array(links / links.sum(axis=1)[:, None]), links.sum(axis=1), None)


def test_two_half_walks_make_pagerank(small):
    exact = 0.15 * np.linalg.inv(np.eye(9) - 0.85 * small.transitions.toarray())
    half = small.halfway(csr_array(np.eye(9)), 0.85, steps=100, smallest=0)
    aimless = small.degree / small.degree.sum()
    assert (half @ half.T).toarray() * aimless == pytest.approx(exact, abs=1e-5)


def test_the_pruned_walk_ranks_senses_as_power_iteration_does():
    senses = list(look_up("bank").candidates)
    start = seeds(ids("river.n.01"))
    exact = np.zeros(len(wordnet()))
    for _ in range(40):
        exact = 0.15 * start.toarray()[0] + 0.85 * exact @ graph().transitions
    exact *= graph().degree.sum() / graph().degree
    a, b = (
        graph().halfway(each, pagerank.DAMPING, pagerank.STEPS, pagerank.SMALLEST)
        for each in (start, seeds(senses))
    )
    pruned = (a @ b.T).toarray()[0]
    assert pruned.argmax() == exact[senses].argmax() == 0
    assert (pruned <= exact[senses]).all() and pruned[0] > 0.5 * exact[senses[0]]


def test_the_heaviest_path_is_the_best_of_all_short_paths(small):
    chance = 0.85 * small.transitions.toarray()
    best = np.eye(9)
    for _ in range(4):
        best = np.maximum(best, (best[:, :, None] * chance).max(axis=1))
    reach = [small.paths(np.array([sense]), np.ones(1), 0.85) for sense in range(9)]
    for a, b in np.ndindex(9, 9):
        path = small.heaviest(reach[a], reach[b])
        assert np.prod([chance[step] for step in pairwise(path)]) == pytest.approx(best[a, b])


def test_a_gloss_word_is_linked_in_the_sense_that_the_gloss_means():
    riverbank, slope, lender = ids("riverbank.n.01", "bank.n.01", "bank.n.02")
    (account,) = ids("bank_account.n.01")
    assert slope in graph().in_gloss[riverbank] and lender not in graph().in_gloss[riverbank]
    assert lender in graph().in_gloss[account] and slope not in graph().in_gloss[account]
    assert graph().relation(account, lender) == "its gloss uses"
    assert graph().relation(riverbank, slope) == "hypernym"


@pytest.mark.parametrize(
    ("text", "sense"),
    [
        ("They rowed down the river to the bank.", "bank.n.01"),
        ("She paid the money into her bank.", "depository_financial_institution.n.01"),
    ],
)
def test_the_context_decides_and_the_paths_are_links_of_the_graph(text, sense):
    word = stsim.identify(text, "pagerank").word("bank")
    paths = word.trace[word.chosen.number].paths
    assert word.sense == sense and paths[0][0] in ("river", "money")
    for path in paths:
        assert path[-1] == sense
        assert all(graph().transitions[a, b] > 0 for a, b in pairwise(ids(*path[2::2])))


def test_with_no_known_neighbour_the_choice_is_a_fallback():
    word = stsim.identify("the bank of Zxqv", "pagerank").word("bank")
    assert word.fallback and word.chosen.number == 0 and not word.trace[0].contributions
