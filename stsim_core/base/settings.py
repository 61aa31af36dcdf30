"""The choices that the papers leave open. Pages, URLs, commands and files all read this list."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal

from stsim_core.base.errors import StsimError
from stsim_core.base.registry import WORD_REGISTRY
from stsim_core.base.tokens import written_form

MAX_WINDOW = 50


@dataclass(frozen=True)
class Option:
    """How one setting is shown and spelled."""

    label: str
    help: str
    group: str  # a page or command shows the groups that bear on it
    choices: Mapping[Any, str]  # value -> what a menu calls it; empty for a set of words


def _option(default: Any, label: str, help: str, group: str, choices: Mapping[Any, str]) -> Any:
    return field(default=default, metadata={"option": Option(label, help, group, choices)})


_ON_OFF: dict[Any, str] = {None: "The method's own", True: "Yes", False: "No"}
_LANGUAGES = """
    english arabic armenian basque catalan danish dutch esperanto estonian finnish
    french german greek hindi hungarian indonesian irish italian lithuanian nepali norwegian
    portuguese romanian russian serbian spanish swedish tamil turkish yiddish
"""


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The defaults are the paper's. `None` leaves a choice to the method or the data.

    Each field below is a keyword argument, with its meaning and its values. Any other value is a
    `StsimError`. `keep` and `drop` take words: a list, or one string with spaces between.

    >>> settings = Settings(window=3, wsi_measure="lin", keep="saw well")
    >>> settings.changed()
    {'window': '3', 'wsi_measure': 'lin', 'keep': 'saw well'}
    >>> Settings.parse(settings.changed()) == settings
    True
    """

    window: int | Literal["all"] | None = _option(
        None,
        "Context window",
        "How many content words on each side of a word count as its context. "
        "The paper uses the whole text.",
        "paper",
        {None: "The method's own", "all": "The whole text"}
        | {n: f"{n} on each side" for n in range(1, MAX_WINDOW + 1)},
    )
    wsi_measure: str = _option(
        "path",
        "Word measure inside WSI",
        "How a gloss word is compared with a context word. The paper uses Path.",
        "paper",
        WORD_REGISTRY.titles(),
    )
    scaling: str = _option(
        "clip",
        "Values above 1",
        "Lch and Resnik can exceed 1. Only clipping them gives the paper's Table 2; dividing by "
        "their maximum keeps more information. J&C has no maximum and is always clipped.",
        "paper",
        {"clip": "Clip at 1", "normalise": "Divide by the maximum"},
    )
    ic: str = _option(
        "brown",
        "Information content from",
        "The corpus whose counts say how specific a sense is, for Lin, Resnik and J&C.",
        "paper",
        {"brown": "Brown", "bnc": "BNC", "semcor": "SemCor"},
    )
    gloss_examples: bool = _option(
        False,
        "Gloss",
        "A gloss is WordNet's definition of a sense. Many also have example sentences.",
        "paper",
        {False: "Definition only", True: "With examples"},
    )
    stop_list: str | None = _option(
        None,
        "Stop list",
        "The words dropped before anything else. The paper's numbers need SMART, which also "
        "drops content words such as saw, novel and well.",
        "paper",
        {None: "The method's own", "smart": "SMART", "function": "Function words only"}
        | {"none": "None: keep every word"},
    )
    use_pos: bool | Literal["weigh"] | None = _option(
        None,
        "Use the part of speech",
        "Limit a word's candidates to its part of speech in this text. The paper does not. "
        "Weighing keeps every plausible one, so that a method can undo a wrong tag.",
        "words",
        _ON_OFF | {"weigh": "Weigh it with the sense"},
    )
    multiwords: bool | None = _option(
        None,
        "Join multiword entries",
        "Read WordNet entries such as hot dog and give up as one word. The paper does not.",
        "words",
        _ON_OFF,
    )
    stemming: bool = _option(
        True,
        "Terms",
        "Whether the term-based measures compare Snowball stems or words as written.",
        "terms",
        {True: "Stems", False: "Words as written"},
    )
    idf: str | None = _option(
        None,
        "Idf from",
        "The corpus that says how rare a term is (its inverse document frequency). The usual "
        "one is the built-in outside corpus, so that a pair scores the same alone and in any file; "
        "a public benchmark whose paper counts its own sentences uses those.",
        "terms",
        {
            None: "The usual corpus",
            "pairs": "The pairs being scored",
            "outside": "An outside corpus",
        },
    )
    language: str = _option(
        "english",
        "Language",
        "The Snowball stemmer for the term-based measures. WordNet is English only.",
        "terms",
        {name: name.title() for name in _LANGUAGES.split()},
    )
    check_language: bool = _option(
        True,
        "Text in another language",
        "WordNet and the encoder know English only, so such text gets no senses and no score from "
        "them. Overrule this if English text is refused.",
        "language",
        {True: "Refuse it", False: "Read it as English"},
    )
    seed: int = _option(
        0, "Seed", "The seed of the random baselines.", "random", {n: str(n) for n in range(1000)}
    )
    keep: frozenset[str] = _option(
        frozenset(), "Switched on", "Words taken off the stop list.", "text", {}
    )
    drop: frozenset[str] = _option(
        frozenset(), "Switched off", "Words left out of the texts.", "text", {}
    )

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            value = getattr(self, name)
            if value is getattr(Settings, name):  # the default
                continue
            if not option.choices:
                words = value.split() if isinstance(value, str) else value
                object.__setattr__(self, name, frozenset(map(written_form, words)))
            elif not any(type(value) is type(c) and value == c for c in option.choices):
                raise _not_allowed(name, value)

    def changed(self) -> dict[str, str]:
        """The settings that differ from the defaults, spelled as in URLs and commands."""
        return {
            f.name: spell(getattr(self, f.name))
            for f in fields(self)
            if getattr(self, f.name) != f.default
        }

    def spelled(self) -> dict[str, str]:
        return {name: spell(getattr(self, name)) for name in OPTIONS}

    @classmethod
    def parse(cls, spelled: Mapping[str, str]) -> Settings:
        """The reverse of `spelled`. Keys that are not settings are ignored."""
        values: dict[str, Any] = {}
        for name in OPTIONS.keys() & spelled.keys():
            choices = {spell(choice): choice for choice in OPTIONS[name].choices}
            values[name] = choices.get(spelled[name], spelled[name])
        return cls(**values)

    def or_else(self, defaults: Mapping[str, Any]) -> Settings:
        """With a sense method's own choices wherever these settings are at their defaults."""
        free = {k: v for k, v in defaults.items() if getattr(self, k) is getattr(Settings, k)}
        return replace(self, **free)


OPTIONS: dict[str, Option] = {f.name: f.metadata["option"] for f in fields(Settings)}


def spell(value: object) -> str:
    if isinstance(value, frozenset):
        return " ".join(sorted(value))
    return {"None": "default", "True": "yes", "False": "no"}.get(str(value), str(value))


def allowed(name: str) -> str:
    """A setting's spellings, with a run of numbers shortened."""
    choices: Iterable[Any] = OPTIONS[name].choices
    numbers = [choice for choice in choices if type(choice) is int]
    words = [spell(choice) for choice in choices if type(choice) is not int]
    return ", ".join([*words, *([f"{numbers[0]} to {numbers[-1]}"] if numbers else [])])


def _not_allowed(name: str, value: object) -> StsimError:
    return StsimError(f"The setting {name} cannot be {value!r:.40}. Use one of: {allowed(name)}.")


PAPER = Settings()
