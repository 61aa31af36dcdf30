"""Pairs of texts to start from, and what the paper prints for its own."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Example:
    title: str
    text1: str
    text2: str
    word: str  # the word of Text 1 to open on


# The two sentences, and every figure below, are from Abdalgader's section 4.
PAPER_EXAMPLE = Example(
    "The paper's example: virus and bank",
    "The virus spread in all saving deposit money systems in the bank.",
    "All fish in the river of the south bank have been infected by the virus.",
    "virus",
)
