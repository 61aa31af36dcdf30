"""The steps of the walk-through, in order, each with its one plain sentence."""

from collections.abc import Callable
from dataclasses import dataclass

from stsim_core.app.walkthrough import part1, part2
from stsim_core.app.walkthrough.guess import Guess
from stsim_core.app.walkthrough.walk import Walk, WalkFocus
from stsim_core.views.markup import Html


@dataclass(frozen=True)
class Step:
    name: str  # in the URL
    label: str  # on its button
    title: str
    sentence: str  # may name {word} and {measure}
    lines: tuple[int, ...] = ()  # of Algorithm 1; none in Part 2
    of_word: Callable[[Walk, WalkFocus, Guess], Html] | None = None
    of_texts: Callable[[Walk, Guess], Html] | None = None


STEPS = (
    Step(
        "words",
        "Words",
        "Content words",
        "Word sense identification (WSI) first drops the stop words, such as “the”, "
        "leaving the set W.",
        (0, 1),
        of_texts=lambda walk, guess: part1.content_words(walk),
    ),
    Step(
        "glosses",
        "Glosses",
        "Candidate glosses",
        "WordNet, a dictionary, lists the senses that “{word}” can have, "
        "each with a short definition called its gloss.",
        (3, 4, 5),
        of_word=part1.glosses,
    ),
    Step(
        "context",
        "Context",
        "Context vector",
        "The other content words are the context R of “{word}”; "
        "each is cut to its base form and stands for its first sense.",
        (2,),
        of_word=part1.context,
    ),
    Step(
        "union",
        "Union",
        "Union set",
        "To compare one candidate's gloss with the context, put the words of both into one set, U.",
        (6,),
        of_word=part1.union,
    ),
    Step(
        "vectors",
        "Vectors",
        "V1 and V2",
        "Each side scores every word of U: 1 if it has that word, "
        "or else the similarity ({measure}) of its closest word.",
        (6,),
        of_word=part1.vectors,
    ),
    Step(
        "cosine",
        "Cosine",
        "Cosine",
        "The cosine says how alike the two vectors are, from 0 to 1: this candidate's score.",
        (6,),
        of_word=part1.cosine,
    ),
    Step(
        "choice",
        "Choice",
        "Chosen sense",
        "The candidate with the highest cosine becomes the sense of “{word}”.",
        (7, 8, 9),
        of_word=part1.choice,
    ),
    Step(
        "senses",
        "Senses",
        "Both texts, with senses",
        "Choosing a sense for every content word turns each text into a set of senses.",
        of_texts=part2.senses,
    ),
    Step(
        "sense-union",
        "Union",
        "Union set of senses",
        "U now holds words with their senses, so one word in two senses counts as two members.",
        of_texts=part2.union,
    ),
    Step(
        "sense-vectors",
        "Vectors",
        "V1 and V2",
        "Each text scores every member of U: 1 if it has it, "
        "or else the similarity ({measure}) of its closest sense.",
        of_texts=part2.vectors,
    ),
    Step(
        "score",
        "Score",
        "Similarity score",
        "The cosine of V1 and V2 is the similarity of the two texts, from 0 to 1.",
        of_texts=part2.score,
    ),
)
