"""What a page shows in place of a public corpus that is missing or damaged."""

import streamlit as st

from stsim_core.app.access import is_local
from stsim_core.app.board import show
from stsim_core.app.waiting import offer_download
from stsim_core.corpora.catalogue import CORPORA, CorpusUnavailable
from stsim_core.corpora.fetching import download
from stsim_core.views.markup import note, tag


def require_corpus(name: str, meanwhile: str = "") -> bool:
    """Whether the corpus is there. If not, say how to get it and what is shown `meanwhile`."""
    corpus = CORPORA[name]
    try:
        corpus.check()
        return True
    except CorpusUnavailable as error:
        problem = error.problem
    said = [meanwhile and tag("b", meanwhile, " "), problem, " "]

    def fetch() -> None:
        bar = st.progress(0.0, "Downloading")
        download(corpus, lambda share: bar.progress(share, "Downloading"))

    if is_local():
        terms = f"Credit: {corpus.credit}. Licence: {corpus.licence}."
        offer_download(note(said, terms), "Download the corpus", name, fetch)
    else:
        command = tag("b", f"stsim download {name}")
        show(note(said, "Whoever runs this app can fetch it with ", command, "."))
    return False
