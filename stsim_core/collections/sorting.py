"""The public functions for a collection of texts."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Mapping, Set
from itertools import islice
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

import numpy as np

from stsim_core.base.errors import StsimError
from stsim_core.base.given import Text, is_missing
from stsim_core.base.limits import check_text
from stsim_core.base.ragged import Floats
from stsim_core.base.settings import PAPER, Settings
from stsim_core.collections.collection_csv import cluster_columns
from stsim_core.collections.collection_study import THRESHOLD, CollectionStudy, default_measure
from stsim_core.corpora.text_rows import TextCollection
from stsim_core.evaluation.systems import WITH_WSI, system
from stsim_core.text.language import NOT_ENGLISH, OVERRULE, refused

if TYPE_CHECKING:
    import pandas as pd

Choice = str | Callable[..., Any]  # a name, or a function of your own

MOST_IN_MATRIX = 11_000  # texts: 970 MB


def similarity_matrix(
    texts: Iterable[Text],
    measure: Choice = "lin",
    senses: Choice = WITH_WSI,
    *,
    settings: Settings = PAPER,
) -> Floats:
    """Every text against every text: `matrix[i, j]` is `similarity(texts[i], texts[j])`.

    Args:
        texts: Up to 11,000. A missing value counts as an empty text. One that is not English has
            NaN, under a measure that reads only English.
        measure, senses, settings: As for `similarity`. A measure that has no matrix form scores
            every pair in turn.

    >>> similarity_matrix(["a dog", "a cat", "an automobile"], "path", "first-sense").round(2)
    array([[1.  , 0.38, 0.15],
           [0.38, 1.  , 0.11],
           [0.15, 0.11, 1.  ]])
    """
    study = _study(texts, measure, senses, settings)
    collection, scorer = study.collection, study.scorer
    if (size := len(collection)) > MOST_IN_MATRIX:
        raise StsimError(
            f"The matrix of {size:,} texts would take {8e-9 * size**2:.1f} GB, and the limit is "
            f"{MOST_IN_MATRIX:,} texts. Use nearest, duplicates or cluster, which never hold it."
        )
    matrix, distinct = np.zeros((size, size)), collection.distinct
    if scorer.measure.matrix and size:
        rows = (row for block in scorer.blocks(*study.read()) for row in block)
    else:
        rows = (scorer.pair_by_pair([(a, b) for b in distinct]) for a in distinct)
    for at, scores in enumerate(rows):
        matrix[collection.rows_of[at]] = scores[collection.place]
    _warn_of_foreign(study)
    return matrix


def nearest(
    queries: str | Iterable[Text],
    texts: Iterable[Text],
    k: int = 5,
    measure: Choice | None = None,
    senses: Choice = WITH_WSI,
    *,
    settings: Settings = PAPER,
) -> pd.DataFrame:
    """The texts most like each query, the best first; of equals, the earlier.

    Args:
        queries: One text, or several.
        texts: The collection.
        k: How many to give for each query.
        measure: By default "embedding" if the encoder is installed, and else "tfidf". One that has
            no matrix form reranks a shortlist of a large collection, with a warning.
        senses, settings: As for `similarity`.

    Returns:
        The columns `query` and `index`, which are positions in `queries` and `texts`; `rank`, from
        1; and `score`.

    >>> nearest("a car", ["a cat", "an automobile", "a bus"], k=2, measure="path").round(2)
       query  rank  index  score
    0      0     1      1   1.00
    1      0     2      2   0.25
    """
    study, k = _study(texts, measure, senses, settings), _whole(k, "k")
    asked = TextCollection(_texts([queries] if isinstance(queries, str) else queries, "Query"))
    found = []
    if len(asked) and len(study.collection):
        near = study.neighbours(k, asked.distinct)
        for query, at in enumerate(asked.place.tolist()):
            best = islice(near.rows(study.collection, at), k)
            found += [(query, rank, *each) for rank, each in enumerate(best, 1)]
        _warn(study.shortlisting(len(asked.distinct), k))
        _warn_of_foreign(study, asked.texts)
    types = {"query": int, "rank": int, "index": int, "score": float}
    return _frame(found, columns=list(types)).astype(types)


def duplicates(
    texts: Iterable[Text],
    threshold: float = THRESHOLD,
    measure: Choice | None = None,
    senses: Choice = WITH_WSI,
    *,
    settings: Settings = PAPER,
) -> pd.DataFrame:
    """The pairs of texts whose score reaches the threshold, the highest first.

    Args:
        texts: The collection.
        threshold: The lowest score that counts.
        measure, senses, settings: As for `nearest`.

    Returns:
        The columns `index1` and `index2`, which are positions in `texts`, the lower first; `score`.

    >>> duplicates(["The cat sleeps.", "Prices rose.", "A cat is sleeping."], measure="dice")
       index1  index2  score
    0       0       2    1.0
    """
    study = _study(texts, measure, senses, settings)
    if not isinstance(threshold, Real):
        raise StsimError("threshold= must be a number, such as 0.9.")
    collection, found = study.collection, (np.zeros(0, int), np.zeros(0, int), np.zeros(0))
    if len(collection):
        found = study.duplicate_pairs(float(threshold))
        _warn(study.shortlisting())
        _warn_of_foreign(study)
    return _frame(dict(zip(("index1", "index2", "score"), found, strict=True)))


def cluster(
    texts: Iterable[Text],
    clusters: int | None = None,
    measure: Choice | None = None,
    senses: Choice = WITH_WSI,
    *,
    settings: Settings = PAPER,
) -> pd.DataFrame:
    """The texts sorted into clusters: a row for each, in order. Every run gives the same.

    Args:
        texts: The collection.
        clusters: How many to make. By default their number is found.
        measure, senses, settings: As for `nearest`.

    Returns:
        The columns `text`; `cluster`, from 0 for the largest, or -1 for a text that the measure
        cannot score; the cluster's `name`; `typical`, true of its most typical text; and a `note`
        on an empty, repeated or non-English text.

    >>> texts = ["My dog barks.", "Prices rose.", "Dogs barked.", "Prices are high.", ""]
    >>> cluster(texts, 2, "tfidf")[["note", "name", "cluster"]]
        note                name  cluster
    0                 dog, barks        0
    1         prices, rose, high        1
    2                 dog, barks        0
    3         prices, rose, high        1
    4  empty                           -1
    """
    study = _study(texts, measure, senses, settings)
    count = None if clusters is None else _whole(clusters, "clusters")
    if not len(study.collection):
        return _frame([], columns=["text", "cluster", "name", "typical", "note"])
    found = {"text": study.collection.texts, **cluster_columns(study, count), "note": study.marks()}
    _warn(study.shortlisting())
    return _frame(found, index=texts.index if hasattr(texts, "iloc") else None)  # type: ignore[attr-defined]


def _study(texts: Any, measure: Any, senses: Any, settings: Settings) -> CollectionStudy:
    chosen = system(measure or default_measure(settings), senses)
    return CollectionStudy(TextCollection(_texts(texts, "Text")), chosen, settings)


def _texts(given: Any, name: str) -> tuple[str, ...]:
    wrong = isinstance(given, str | bytes | Mapping | Set) or hasattr(given, "columns")
    if wrong or not isinstance(given, Iterable):
        raise StsimError(
            f"Give the texts as a list or as one column of a table, not as {type(given).__name__}."
        )
    texts = ("" if is_missing(t) else t for t in given)
    texts = (str(t) if isinstance(t, Real) else t for t in texts)  # a spreadsheet's cell of digits
    return tuple(str(check_text(text, f"{name} {at}")) for at, text in enumerate(texts))


def _whole(number: Any, name: str) -> int:
    if not isinstance(number, Integral) or isinstance(number, bool) or number < 1:
        raise StsimError(f"{name}= must be a whole number from 1 up, not {number!r:.40}.")
    return int(number)


def _frame(data: Any, **more: Any) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(data, **more)


def _warn(message: str, level: int = 3) -> None:
    if message:
        warnings.warn(message, stacklevel=level)


def _warn_of_foreign(study: CollectionStudy, queries: Iterable[str] = ()) -> None:
    if not study.scorer.measure.any_language:
        for name, texts in ("texts", study.collection.texts), ("queries", queries):
            if len(foreign := np.flatnonzero(refused(texts, study.settings))):
                where = f"{len(foreign):,} of the {name}, first at position {foreign[0]}"
                _warn(f"No scores for what is {NOT_ENGLISH}: {where}. {OVERRULE}", 4)
