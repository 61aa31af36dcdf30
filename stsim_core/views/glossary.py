"""Terms of the field, each explained where it stands."""

from stsim_core.views.markup import Html, tag

TERMS = {
    "WordNet": "A dictionary of English that lists each word's senses and links them by meaning.",
    "sense": "One meaning of a word. A bank by a river and a bank that lends are two senses.",
    "synset": "WordNet's name for a sense: the set of synonyms that share it. "
    "bank.n.02 is the second noun sense of “bank”.",
    "gloss": "The short definition that WordNet gives for a sense.",
    "hypernym": "A more general sense. A dog is a kind of canine, so canine is its hypernym.",
    "stop word": "A very common word, such as “the” or “of”, that is dropped before comparing.",
    "WSD": "Word sense disambiguation: choosing a word's sense in a text from a dictionary's list.",
    "WSI": "Here, as in the paper that this app follows: word sense identification, which is "
    "WSD. Elsewhere WSI usually means word sense induction.",
    "induction": "Word sense induction: sorting a word's uses into groups with no dictionary and "
    "no labels. This is what “WSI” usually means.",
    "cosine": "How closely two lists of numbers point the same way: 1 if exactly, 0 if not at all.",
    "embedding": "A list of numbers that a neural network gives a word or text, so that similar "
    "meanings get similar numbers.",
    "projection": "A flat picture of points that have many dimensions. Like a shadow, it can make "
    "distant points look close.",
    "IC": "Information content: −ln of how often a corpus mentions a sense or any kind of it. "
    "The more specific the sense, the higher.",
    "SemCor": "English texts in which people tagged each word with its WordNet sense.",
    "MSRP": "The Microsoft Research Paraphrase Corpus: pairs of news sentences, each judged by "
    "people to be a paraphrase or not.",
    "STS-B": "The STS Benchmark: pairs of sentences whose similarity people rated from 0 to 5.",
    "TWA": "Two-Way Ambiguities: uses of six nouns, each tagged with one of its two senses.",
    "AUC": "The chance that a paraphrase scores higher than a non-paraphrase: 0.5 is guessing, "
    "and 1 is perfect.",
    "F1": "One figure for both precision (how many answers were right) and recall (how many of "
    "the right answers were given).",
    "NMI": "Normalised mutual information: how well two groupings of the same items match, from "
    "not at all (0) to exactly (100).",
    "adjusted Rand": "How often two groupings agree on whether two items belong together: 0 by "
    "chance, and 100 always.",
}


def term(name: str, shown: str = "") -> Html:
    """The term, or `shown` in its place, as a button that opens its explanation."""
    return tag("button.value.term", shown or name, type="button", title=TERMS[name])


def glossary() -> Html:
    entries = [(tag("dt", name), tag("dd", TERMS[name])) for name in sorted(TERMS, key=str.lower)]
    body = tag("summary", "Glossary"), tag("dl", entries)
    return tag("details.glossary.small", body, data_keep="glossary")
