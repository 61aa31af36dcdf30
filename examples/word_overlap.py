import stsim_core as stsim


@stsim.measure
def word_overlap(text1, text2):
    """The share of the two texts' content words that both have (Jaccard's coefficient)."""
    first = set(stsim.content_words(text1, unknown=True))
    second = set(stsim.content_words(text2, unknown=True))
    return {word: 1 / len(first | second) for word in sorted(first & second)}
