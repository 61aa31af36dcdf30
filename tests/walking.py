"""What the tests of the walk-through's screens and of its handouts share."""

from dataclasses import replace

from stsim_core.app.walkthrough.walk_state import WalkState
from stsim_core.corpora.example_pairs import EXAMPLES
from stsim_core.senses.all_methods import METHODS

PAIRS = [(example.text1, example.text2) for example in EXAMPLES]
HOSTILE = '<script>alert("dog")</script> =cat&amp; {word} <img src=x>'
AWKWARD = [("", ""), ("bank", "the"), ("Zxqv", "a dog"), ("dog", "dog"), (HOSTILE, HOSTILE)]
WALKS = [*(method.name for method in METHODS if not method.needs_model), "svsm"]


def state(texts, **link):
    return WalkState(text1=texts[0], text2=texts[1]).changed(link)


def with_each_winner(scene):
    """The scene as it would be had any of a few candidates won, on the same evidence."""
    word = scene.focus.word
    for candidate in (scene.focus.winner, *word.candidates[:2], word.candidates[-1]):
        other = replace(word, sense=candidate.sense)
        vars(other)["trace"] = word.trace
        yield replace(scene, found=replace(scene.focus, word=other))
