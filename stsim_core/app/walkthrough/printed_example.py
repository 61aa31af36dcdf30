"""What Abdalgader's section 4 prints for its example. Shown as the paper's, never as ours."""

from stsim_core.engine.union_set import Item, Vectors

TRUNCATES = "The paper cuts decimals off where we round: it prints 0.0769 as 0.076."

# Sense numbers for S1 and S2.
SENSES = (
    {"virus": 2, "spread": 18, "saving": 7, "deposit": 3, "money": 2, "systems": 0, "bank": 1},
    {"fish": 0, "river": 0, "south": 3, "bank": 0, "infected": 4, "virus": 0},
)

# "virus" in S1: each gloss's cosine, and (V1, V2) for gloss 1.
COSINES = (0.201, 0.128, 0.243)
CANDIDATE = 1
GLOSS_VECTORS = {
    "saving": (0.083, 1.0),
    "money": (0.083, 1.0),
    "agency": (1.0, 0.083),
    "system": (0.071, 1.0),
    "harmful": (1.0, 0.0),
    "spread": (0.076, 1.0),
    "deposit": (0.071, 1.0),
    "corrupt": (1.0, 0.0),
    "bank": (0.076, 1.0),
}

# The two sentences, under this measure.
MEASURE = "lin"
SCORE = 0.15
SENTENCE_VECTORS = {
    "river 0": (0.113, 1.0),
    "virus 0": (0.172, 1.0),
    "spread 18": (1.0, 0.0),
    "bank 0": (0.152, 1.0),
    "systems 0": (1.0, 0.199),
    "virus 2": (1.0, 0.0),
    "money 2": (1.0, 0.0),
    "saving 7": (1.0, 0.0),
    "deposit 3": (1.0, 0.0),
    "south 3": (0.156, 1.0),
    "fish 0": (0.199, 1.0),
    "bank 1": (1.0, 0.0),
    "infected 4": (0.0, 1.0),
}


def entries(trace: Vectors, senses: bool) -> dict[Item, tuple[float, float]]:
    """The printed V1 and V2 of those members of U that the paper has too."""
    table = SENTENCE_VECTORS if senses else GLOSS_VECTORS
    names = {item: f"{item.word} {item.number}" if senses else item.word for item in trace.union}
    return {item: table[name] for item, name in names.items() if name in table}
