"""One word's uses in the corpus, as a map."""

from collections import Counter

import streamlit as st

from stsim_core.app.benchmark.sense_study import SenseStudy
from stsim_core.app.page_parts import bare_menu
from stsim_core.app.uses.uses_panel import draw_uses

_MOST_WORDS = 200


def map_view(study: SenseStudy) -> None:
    corpus = study.source.corpus

    def worth(word: str) -> int:
        """Its uses outside its commonest sense come first, since those make a map worth seeing."""
        senses = Counter(corpus.instances[number].gold for number in corpus.by_word[word])
        return 100 * (senses.total() - max(senses.values())) + senses.total()

    words = sorted(corpus.by_word, key=worth, reverse=True)[:_MOST_WORDS]
    uses = {word: f"{word} ({len(corpus.by_word[word])} uses)" for word in words}
    with st.container(horizontal=True):
        word = bare_menu("Word", "word", uses)
        answers = study.results[bare_menu("System", "method", study.titles)]
    draw_uses(answers, corpus.by_word[word], "here")
