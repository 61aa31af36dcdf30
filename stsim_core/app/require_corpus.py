"""What a page shows in place of a public corpus that is missing or damaged."""

import streamlit as st

from stsim_core.app.access import is_local
from stsim_core.app.board import show, warn
from stsim_core.base.errors import StsimError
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
    local = is_local()
    how = ["Whoever runs this app can fetch it with ", tag("b", f"stsim download {name}"), "."]
    terms = f"Credit: {corpus.credit}. Licence: {corpus.licence}."
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(key=f"missing_{name}"):
            said = [meanwhile and tag("b", meanwhile, " "), problem, " ", terms if local else how]
            show(note(said))
        pressed = local and st.button("Download the corpus", key=f"download_{name}")
    if pressed:
        bar = st.progress(0.0, "Downloading")
        try:
            download(corpus, lambda share: bar.progress(share, "Downloading"))
        except StsimError as error:
            bar.empty()
            warn(str(error))
        else:
            st.rerun()
    return False
