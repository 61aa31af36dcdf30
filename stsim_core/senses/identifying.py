"""The public functions for senses."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from stsim_core.base.errors import StsimError
from stsim_core.base.given import SenseLike, Text, as_text
from stsim_core.base.own_function import Function
from stsim_core.base.registry import Choice
from stsim_core.base.settings import PAPER, Settings
from stsim_core.engine.links import Link, link
from stsim_core.engine.word_measures import similarity_table
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.choice import choose
from stsim_core.senses.inventory import Sense
from stsim_core.senses.result import Identification, Overrides, by_position, identification
from stsim_core.text.language import require_english
from stsim_core.text.passage import Passage, Target, read
from stsim_core.text.reading import Reading

F = TypeVar("F", bound=Function)


def sense_method(function: F) -> F:
    """List a function as a sense method, under its own name.

    Args:
        function: It takes `word` (with `text`, `start`, `end` and `pos`), `text`, and `candidates`,
            a list of `Sense`. For each candidate it gives a number, or a dict of named parts that
            add up to it. The highest wins.

    >>> @sense_method
    ... def wordiest(word, text, candidates):
    ...     return [len(sense.gloss) for sense in candidates]
    >>> identify("a pear", "wordiest").word("pear").sense
    'pear.n.02'
    >>> METHODS.remove("wordiest")
    """
    METHODS.mark(function)
    return function


def identify(
    text: Text,
    method: Choice = "gloss-context",
    *,
    target: str | int | None = None,
    candidates: Iterable[SenseLike] | None = None,
    overrides: Overrides | None = None,
    settings: Settings = PAPER,
) -> Identification:
    """Choose a sense for each word of the text.

    Args:
        text: A sentence or a few, as a string or a list of tokens.
        method: A name in `METHODS`, such as "lesk" or "max-similarity:lin"; or your own function.
        target: A written word, or its position (among the tokens, if they were given). It gets a
            sense even if it is a stop word.
        candidates: The only senses that the target may take.
        overrides: Senses of your own: a written word or position -> a sense or candidate number.
        settings: The choices that the papers leave open.

    Raises:
        NotEnglish: The text is in another language.

    >>> identify("The pitcher poured lemonade into a glass.").word("pitcher").sense
    'pitcher.n.02'
    """
    chosen = METHODS[method]
    settings = settings.or_else(chosen.defaults)
    passage = read(as_text(text), settings)
    require_english(passage.text, settings)
    if target is not None:
        passage, position = _with_target(passage, by_position(target, text, passage), candidates)
    elif candidates is not None:
        raise StsimError("candidates= needs target=, the word that they are senses of.")
    overrides = {by_position(key, text, passage): sense for key, sense in (overrides or {}).items()}
    result = identification(choose(Reading([passage], settings), chosen), 0, chosen, overrides)
    return result if target is None else replace(result, target=result.words[position])


def _with_target(
    passage: Passage, target: str | int, names: Iterable[SenseLike] | None
) -> tuple[Passage, int]:
    spans = passage.locate(target)
    senses = None
    if names is not None:
        several = isinstance(names, Iterable) and not isinstance(names, str)
        given = dict.fromkeys(Sense.of(name).id for name in (names if several else [names]))
        if not given:
            raise StsimError("candidates= is empty. Name at least one sense.")
        # In WordNet's order, so that ties do not depend on how the caller listed them.
        own = read(passage.text[slice(*spans[0])]).words[0].candidates
        senses = tuple(dict.fromkeys([*(sense for sense in own if sense in given), *given]))
    named = passage.with_targets([Target(start, end, senses) for start, end in spans])
    others = [i for i in named.content if named.words[i].candidates]
    everyone = tuple(sorted({*named.targets, *others}))
    return replace(named, targets=everyone), named.spans.index(spans[0])


def word_similarity(
    a: SenseLike, b: SenseLike, measure: str = "path", *, settings: Settings = PAPER
) -> float:
    """The formula's value for two senses, unclipped.

    Args:
        a, b: Senses, by name (dog.n.01), key (dog%1:05:00::), offset (02084071-n) or dog#n#1;
            or as a `Sense` or NLTK's synset.
        measure: A word measure: "path", "wup", "lch", "lin", "resnik" or "jcn".
        settings: Only `ic`, the corpus behind information content, bears on this.

    >>> word_similarity("dog.n.01", "cat.n.01", "path")
    0.2
    """
    return similarity_table([Sense.of(a).id], [Sense.of(b).id], measure, settings).item()


def explain_words(
    a: SenseLike, b: SenseLike, measure: str = "path", *, settings: Settings = PAPER
) -> Link:
    """The working behind `word_similarity`, which takes the same arguments.

    >>> link = explain_words("dog.n.01", "cat.n.01", "path")
    >>> link.ancestor.sense, link.working
    ('carnivore.n.01', '1 / (4 + 1)')
    """
    return link(Sense.of(a).id, Sense.of(b).id, measure, settings)
