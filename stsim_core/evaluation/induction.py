"""Word sense induction: one word's uses as vectors, and their groups, found with no labels."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from stsim_core.base.ragged import Floats, Ints
from stsim_core.base.settings import Settings
from stsim_core.base.tokens import Span
from stsim_core.engine.projection import Projection
from stsim_core.lexicon import wordnet
from stsim_core.neural import encoder, unit
from stsim_core.text.passage import read

Use = tuple[str, Span]
_MOST_GROUPS, _NEARLY = 6, 0.8
_AXES = 10  # words alone are too sparse to group; their main axes are not


@dataclass(frozen=True, eq=False)
class Induced:
    places: Floats  # (uses, 2)
    kept: float  # the share of the spread that those two dimensions show
    groups: Ints  # the largest is 0


@dataclass(frozen=True)
class GroupMatch:
    """Of groups against senses."""

    share: float  # of uses in the right group, when each group stands for a different sense
    commonest: float  # the share that one single group would get
    rand: float  # adjusted


def induce(uses: Sequence[Use], neural: bool) -> Induced:
    """k-means, with the fewest groups whose silhouette is nearly the best.

    The encoder's vectors are taken as published: what `embedding` fits on labels stays out.
    """
    from sklearn.cluster import KMeans
    from sklearn.metrics import silhouette_score

    vectors = _encoded(uses) if neural else _by_context_words(uses)
    distinct = len(np.unique(vectors.round(5), axis=0))
    tried = [
        KMeans(k, n_init=4, random_state=0).fit_predict(vectors)
        for k in range(2, min(_MOST_GROUPS, distinct, len(uses) - 1) + 1)
    ]
    fits = [silhouette_score(vectors, groups) for groups in tried]
    good = (g for g, fit in zip(tried, fits, strict=True) if fit >= _NEARLY * max(fits))
    groups = next(good, np.zeros(len(uses), int))
    by_size = np.argsort(np.argsort(-np.bincount(groups), kind="stable"))
    projection = Projection.fit(vectors)
    return Induced(projection.place(vectors), projection.kept, by_size[groups])


def match(groups: Sequence[int], senses: Sequence[Hashable]) -> GroupMatch:
    from scipy.optimize import linear_sum_assignment
    from sklearn.metrics import adjusted_rand_score
    from sklearn.metrics.cluster import contingency_matrix

    numbers = {sense: number for number, sense in enumerate(dict.fromkeys(senses))}
    labels = [numbers[sense] for sense in senses]
    both = contingency_matrix(labels, groups)
    paired = both[linear_sum_assignment(both, maximize=True)].sum()
    commonest = max(Counter(labels).values())
    return GroupMatch(
        paired / len(labels), commonest / len(labels), adjusted_rand_score(labels, groups)
    )


def _encoded(uses: Sequence[Use]) -> Floats:
    read_texts = encoder().encode([text for text, _ in uses])
    spans = (span for _, span in uses)
    return np.array([each.words([span])[0] for each, span in zip(read_texts, spans, strict=True)])


def _by_context_words(uses: Sequence[Use]) -> Floats:
    """The other words, and their first senses' glosses, so that "trout" meets "salmon"."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    wn, settings = wordnet(), Settings(check_language=False)

    def terms(use: Use) -> list[str]:
        text, (start, end) = use
        passage = read(f"{text[:start]} {text[end:]}", settings)
        words = [passage.words[position] for position in passage.content]
        senses = np.array([word.candidates[0] for word in words if word.candidates], int)
        glossed = wn.gloss_words(senses, wn.smart, examples=False).values.tolist()
        return ["", *(word.form for word in words), *(wn.lemmas.ids.strings[g] for g in glossed)]

    weights = TfidfVectorizer(analyzer=terms, sublinear_tf=True).fit_transform(uses)
    spread, axes = np.linalg.eigh((weights @ weights.T).toarray())
    return unit(axes[:, -_AXES:] * np.sqrt(spread[-_AXES:].clip(0)))
