"""Clusters and a map from nothing but each text's neighbours, so any measure on any scale will do.

Texts are placed by where a random walk along the neighbours takes them (a diffusion map, Coifman
and Lafon 2006), and that space is cut by Ward's method and then k-means. Every constant was chosen
on Banking77's training split. Workers import this module; it is slow to load.
"""

import warnings
from itertools import chain

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array, diags_array, eye_array
from scipy.special import rel_entr
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.manifold import TSNE
from sklearn.metrics import pairwise_distances_argmin
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from threadpoolctl import threadpool_limits

from stsim_core.base.ragged import Bools, Floats, Ints
from stsim_core.collections.nearest_texts import NearestTexts

_DAMPING = 0.1  # of the mean degree, added to each: a few stray texts then take no dimension
_MOST_DIMENSIONS = 300
_MOST_MERGED = 4_000  # texts: Ward's method holds all their distances
_MOST_FOUND = 400  # clusters
_THRIFT = 0.2  # a silhouette creeps up with the number of clusters, by about this power
_SCALES = np.array([4, 12, 36, 108])  # a tree made for so many clusters serves for numbers near it


def graph_of(near: NearestTexts, usable: Bools, count: int) -> csr_array:
    """Among the usable texts: each one's r-th neighbour weighs 1 / (r + 1), and weights add up."""
    index, scores = near.texts[usable], near.scores[usable]
    linked = usable[index] & (index != np.flatnonzero(usable)[:, None]) & ~np.isnan(scores)
    if not (scores < 0).any():  # then 0 means nothing in common
        linked &= scores > 0
    rank = linked.cumsum(axis=1)
    linked &= rank <= count
    ends = np.nonzero(linked)[0], (usable.cumsum() - 1)[index[linked]]
    graph = csr_array((1 / (rank[linked] + 1), ends), (len(index), len(index)))
    return graph + graph.T


def _diffused(graph: csr_array, clusters: int) -> Floats:
    """The walk lasts until differences finer than this many clusters have faded."""
    degree = graph.sum(axis=1)
    scale = diags_array((degree + _DAMPING * degree.mean() + 1e-9) ** -0.5)
    step = ((scale @ graph @ scale + eye_array(len(degree))) / 2).astype(np.float32)
    size = min(2 * clusters + 10, _MOST_DIMENSIONS, len(degree))
    vectors, values, _ = randomized_svd(step, size, n_iter=10, n_oversamples=20, random_state=0)
    values /= values[0]
    steps = -1 / np.log(np.clip(values[min(clusters, size - 1)], 1e-3, 1 - 1e-4))
    return np.asarray(normalize(vectors * values**steps))


def _sample(places: Floats, most: int) -> tuple[Ints, Ints]:
    """Some of the texts, and by text the one among those that stands for it."""
    some = np.sort(np.random.default_rng(0).permutation(len(places))[:most])
    stand_in = pairwise_distances_argmin(places, places[some])
    stand_in[some] = np.arange(len(some))
    return some, stand_in


def _cuts(places: Floats, counts: Ints) -> list[Ints]:
    """Ward's tree, cut into each of these numbers of clusters."""
    some, stand_in = _sample(places, _MOST_MERGED)
    tree = linkage(places[some], "ward")
    tree[:, 2] = np.arange(len(tree))  # with no two merges level, a cut gives just the count asked
    return [fcluster(tree, count, "maxclust")[stand_in] - 1 for count in counts]


def _surprise(graph: csr_array, cluster: Ints) -> float:
    """How far the share of links inside clusters exceeds chance (Traag et al. 2015)."""
    links = graph.tocoo()
    weights = links.data / links.data.sum()
    inside = min(weights[cluster[links.row] == cluster[links.col]].sum(), 1)
    chance = min((np.bincount(cluster[links.row], weights) ** 2).sum(), 1 - 1e-9)
    return float(rel_entr(inside, chance) + rel_entr(1 - inside, 1 - chance))


def _silhouette(scores: Floats, cluster: Ints) -> float:
    """With 1 − score as the distance (Rousseeuw 1987). scikit-learn's takes ten times as long."""
    cluster, texts = np.unique(cluster, return_inverse=True)[1], np.arange(len(cluster))
    sizes = np.bincount(cluster)
    sums = csr_array((np.ones(len(texts), scores.dtype), (cluster, texts))) @ scores
    own = (sums[cluster, texts] - scores.diagonal()) / np.maximum(sizes[cluster] - 1, 1)
    sums[cluster, texts] = 0
    other = (sums / sizes[:, None]).max(axis=0)
    return float(
        np.mean((sizes[cluster] > 1) * (own - other) / (1 + 1e-6 - np.minimum(own, other)))
    )


@threadpool_limits.wrap(1)  # sums shared among threads differ from run to run
def count_found(graph: csr_array, sample: tuple[Ints, Floats] | None) -> int:
    """The number of clusters whose surprise times their silhouette is highest.

    Surprise alone splits a large topic and joins tiny ones; silhouette alone goes to extremes.
    `sample` is some of the texts and all their scores. Without one, or where the measure parts
    nothing cleanly, surprise decides.
    """
    if graph.shape[0] < 4 or not graph.nnz:
        return 1
    counts = np.unique(np.geomspace(2, min(graph.shape[0] // 2, _MOST_FOUND), 36).round())
    scale = _SCALES[np.abs(np.log(counts[:, None] / _SCALES)).argmin(axis=1)]
    trees = (_cuts(_diffused(graph, each), counts[scale == each]) for each in np.unique(scale))
    cuts = list(chain.from_iterable(trees))
    merit = np.array([_surprise(graph, cut) for cut in cuts])
    if sample:
        silhouettes = np.array([_silhouette(sample[1], cut[sample[0]]) for cut in cuts])
        merit *= silhouettes / counts**_THRIFT if silhouettes[merit.argmax()] > 0 else 1
    return int(counts[merit.argmax()])


@threadpool_limits.wrap(1)
def clusters_of(graph: csr_array, count: int) -> Ints:
    """By text: its cluster, from 0."""
    if count == 1:
        return np.zeros(graph.shape[0], int)
    places = _diffused(graph, count)
    (cut,) = _cuts(places, np.array([count]))
    centres = [places[cut == number].mean(axis=0) for number in range(count)]
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        better = KMeans(count, init=np.array(centres), n_init=1).fit_predict(places)
    return better if len(set(better)) == count else cut


def most_typical(graph: csr_array, cluster: Ints) -> Ints:
    """By cluster: the text with the strongest links to the others in it."""
    links = graph.tocoo()
    inside = links.data * (cluster[links.row] == cluster[links.col])
    order = np.lexsort((-np.bincount(links.row, inside, len(cluster)), cluster))
    return order[np.unique(cluster[order], return_index=True)[1]]


@threadpool_limits.wrap(1)
def map_of(graph: csr_array, most: int) -> tuple[Floats, Ints]:
    """By text, a place on a plane; and the texts that t-SNE placed. Others lie on the nearest."""
    size = graph.shape[0]
    if size < 4 or not graph.nnz:
        angles = np.linspace(0, 2 * np.pi, size, endpoint=False)
        return np.c_[np.cos(angles), np.sin(angles)], np.arange(min(size, most))
    places = _diffused(graph, max(2 * int(size**0.5), size // 3 * (size < 200)))
    some, stand_in = _sample(places, most)
    flat = TSNE(perplexity=min(30, len(some) / 5), max_iter=500, angle=0.7, random_state=0)
    return flat.fit_transform(places[some])[stand_in].astype(float), some
