import stsim_core as stsim


@stsim.sense_method
def my_lesk(word, text, candidates):
    """Simplified Lesk: a point for each word that the gloss shares with the context."""
    context = set(stsim.content_words(text, without=word))
    for sense in candidates:
        gloss = stsim.content_words(sense.gloss)
        yield {shared: 1 for shared in gloss if shared in context}
