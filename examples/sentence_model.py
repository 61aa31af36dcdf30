"""Any sentence-transformers model as a measure. First: pip install sentence-transformers"""

from functools import lru_cache

from sentence_transformers import SentenceTransformer

import stsim_core as stsim

# Loaded here and not in the function, which has only seconds for each pair.
model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")


@lru_cache(maxsize=10_000)
def vector(text):
    return model.encode(text, normalize_embeddings=True, show_progress_bar=False)


@stsim.measure
def sentence_model(text1, text2):
    """The cosine of the two texts' sentence vectors, from -1 to 1."""
    return vector(text1) @ vector(text2)
