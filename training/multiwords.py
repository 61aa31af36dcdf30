"""Lists the multiword entries that SemCor mostly leaves apart: python -m training.multiwords"""

from collections import defaultdict

from stsim_core.base.tokens import TOKEN
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.lemmas import pos_of
from stsim_core.text.multiwords import USUALLY_APART, fitting
from stsim_core.text.tagger import probabilities
from training.semcor import sentences

# The annotators also overlook entries, so a use as one word outweighs a use apart.
APART, JOINED, MARGIN = 1, -1.5, 3


def main() -> None:
    lemmas = wordnet().lemmas
    lead: dict[int, float] = defaultdict(float)
    for sentence in sentences():
        text = sentence.text
        spans = [match.span() for match in TOKEN.finditer(text)]
        for phrase in fitting(text, spans, probabilities(text)):
            start, end = spans[phrase.first][0], spans[phrase.last][1]
            covering = [word for word in sentence.words if word.start < end and start < word.end]
            marked = {sense for word in covering for sense in word.senses}
            # A name, a longer entry, or one word that was given no sense says nothing either way.
            unclear = any(w.is_name or w.start < start or w.end > end for w in covering)
            if not (unclear or phrase.hyphenated) and (marked or len(covering) > 1):
                for entry in phrase.entries:
                    lead[entry] += (
                        APART if marked.isdisjoint(lemmas.candidates([entry])) else JOINED
                    )
    lines = [
        f"{lemmas.name(entry)} {pos_of(entry)}\n" for entry in sorted(lead) if lead[entry] >= MARGIN
    ]
    USUALLY_APART.write_text("".join(lines), "utf-8")
    print(f"{len(lines)} of {len(lead)} entries are usually apart.")


if __name__ == "__main__":
    main()
