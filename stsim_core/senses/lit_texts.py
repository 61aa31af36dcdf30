"""A context or a gloss with the words in it that Lesk's methods count."""

from stsim_core.base.sense_blocks import CountedWord, LitText
from stsim_core.base.settings import Settings
from stsim_core.base.tokens import TOKEN
from stsim_core.lexicon import wordnet
from stsim_core.text.reading import Reading
from stsim_core.text.stop_words import stop_words
from stsim_core.text.words import look_up


def lit_context(reading: Reading) -> LitText:
    """Of a reading of one passage with one target."""
    (passage,) = reading.passages
    bases = (
        (passage.spans[at], passage.words[at].base_form) for at in reading.contexts[0].tolist()
    )
    words = (CountedWord(start, end, base) for (start, end), base in bases if base)
    return LitText(passage.text, tuple(words))


def lit_gloss(sense: int, settings: Settings, label: str = "") -> LitText:
    text, stop = wordnet().gloss(sense, settings.gloss_examples), stop_words(settings)
    words = (
        CountedWord(token.start(), token.end(), base)
        for token in TOKEN.finditer(text)
        if (word := look_up(token[0])).form not in stop and (base := word.base_form)
    )
    return LitText(text, tuple(words), label, sense)
