"""What a visitor is looking at, as one typed value that a URL spells in full.

Each page extends `PageState` with fields of its own. Nothing here needs Streamlit, so a state can
go to a worker, and a view can build links from it.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, ClassVar, Self

from stsim_core import neural
from stsim_core.app.edits import Edit, has_word
from stsim_core.base.errors import StsimError
from stsim_core.base.registry import Registry
from stsim_core.base.settings import OPTIONS, PAPER, Settings
from stsim_core.corpora.example_pairs import PAPER_EXAMPLE
from stsim_core.views.markup import spelled

Changes = Mapping[str, object]  # by parameter; None puts back the default
Read = Callable[[str], Any]  # from a URL's spelling to the value, or a ValueError

SHARED = ("text1", "text2", "override1", "override2", *OPTIONS)  # these follow from page to page
STATES: dict[str, type["PageState"]] = {}  # by page


def parameter(
    default: Any, read: Read = str, *, until: Collection[str] = (), sticky: bool = False
) -> Any:
    """A field of a state.

    It goes back to its default when a parameter in `until` changes. A link from another page
    starts from the defaults, except that a `sticky` field stays as the visitor left it.
    """
    return field(default=default, metadata={"read": read, "until": until, "sticky": sticky})


def among(choices: Collection[Any] | Registry[Any]) -> Read:
    """One of some words or numbers, or a registry's entry, whose variant may be left out."""

    def read(word: str) -> Any:
        if isinstance(choices, Registry):
            if not neural.offered(entry := choices[word]):
                raise ValueError
            return entry.spelling
        value = int(word) if isinstance(choices, range) else word
        if value not in choices:
            raise ValueError
        return value

    return read


def several(read: Read) -> Read:
    return lambda words: tuple(dict.fromkeys(map(read, filter(None, words.split(",")))))


def yes(word: str) -> bool:
    return among(("yes", "no"))(word) == "yes"


@dataclass(frozen=True, kw_only=True)
class PageState:
    page: ClassVar[str] = ""  # its script in pages/
    hides_answer: ClassVar[bool] = False  # it heeds `locked`; other pages are then not drawn at all

    text1: str = parameter(PAPER_EXAMPLE.text1)
    text2: str = parameter(PAPER_EXAMPLE.text2)
    override1: str = parameter("")  # senses set by hand: "4:fish.n.01 46:infect.v.01"
    override2: str = parameter("")
    link: str = parameter("", until=("text1", "text2"))  # the drawing that is open
    question: str = parameter("")  # the lesson's step that this view was opened for
    locked: bool = parameter(False, yes)  # a question is open on this view: show "?" for its answer
    settings: Settings = PAPER

    def __init_subclass__(cls) -> None:
        if cls.page:
            STATES[cls.page] = cls

    @property
    def texts(self) -> tuple[str, str]:
        return self.text1, self.text2

    @property
    def overrides(self) -> tuple[str, str]:
        return self.override1, self.override2

    @classmethod
    def read(cls, parameters: Mapping[str, str]) -> tuple[Self, list[str]]:
        """The state, and the names of the parameters that were mangled and so took defaults."""
        values, settings, bad = {}, {}, []
        for name, word in parameters.items():
            try:
                if name in OPTIONS:
                    Settings.parse({name: word})
                    settings[name] = word
                elif name in cls._fields():
                    values[name] = cls._fields()[name].metadata["read"](word)
            except (ValueError, StsimError):
                bad.append(name)
        return cls(**values, settings=Settings.parse(settings) if settings else PAPER), bad

    def parameters(self) -> dict[str, str]:
        """The URL's parameters: whatever differs from the defaults."""
        own = {
            n: getattr(self, n) for n, f in self._fields().items() if getattr(self, n) != f.default
        }
        return {name: spelled(value) for name, value in own.items()} | self.settings.changed()

    def changed(self, changes: Changes) -> Self:
        """With these changes, and whatever follows from them."""
        new = self._with(changes)
        before, after = self.parameters(), new.parameters()
        differing = {name for name in before | after if before.get(name) != after.get(name)}
        follows: dict[str, object] = {
            name: None for name, f in self._fields().items() if differing & {*f.metadata["until"]}
        }
        for side, texts in enumerate(zip(self.texts, new.texts, strict=True), 1):
            if texts[0] != texts[1]:
                follows |= self.following(side, Edit(*texts))
        return self._with({**follows, **changes}) if follows else new

    def following(self, side: int, edit: Edit) -> Changes:
        """What keeps this state pointing at the same words once Text 1 or 2 is edited."""
        return {f"override{side}": edit.overrides(getattr(self, f"override{side}"))}

    def shared(self) -> Changes:
        parameters = self.parameters()
        return {name: parameters.get(name) for name in SHARED}

    def afresh(self) -> Self:
        """As a link from another page finds it."""
        dropped = (n for n, f in self._fields().items() if not f.metadata["sticky"])
        return self._with({name: None for name in dropped if name not in SHARED})

    @classmethod
    def opening(cls, *, settings: Settings | None = None, **values: object) -> Changes:
        """A link to this page, for `markup.action`. The texts and settings go along."""
        if unknown := values.keys() - cls._fields().keys():
            raise TypeError(f"{cls.__name__} has no field {unknown}")
        own = {} if settings is None else dict.fromkeys(OPTIONS) | settings.changed()
        return {"page": cls.page, **values, **own}

    def _with(self, changes: Changes) -> Self:
        merged = {**self.parameters(), **changes}
        return self.read({n: spelled(value) for n, value in merged.items() if value is not None})[0]

    @classmethod
    @cache
    def _fields(cls) -> dict[str, Any]:
        return {f.name: f for f in fields(cls) if f.metadata}


@dataclass(frozen=True, kw_only=True)
class WordPicked(PageState):
    """The state of a page on which one word of the texts is picked."""

    side: int | None = parameter(None, among(range(1, 3)))  # by default, whichever has the word
    word: str = parameter("")  # as written ("bank"), by offset ("40"), or both ("bank@40")

    about_word: ClassVar[tuple[str, ...]] = ()  # fields that go when an edit takes the word away

    def following(self, side: int, edit: Edit) -> Changes:
        changes = dict(super().following(side, edit))
        in_first = self.word.isdecimal() or has_word(self.text1, self.word.partition("@")[0])
        if self.word and side == (self.side or (1 if in_first else 2)):
            word = edit.word(self.word)
            changes |= {"word": word} if word else dict.fromkeys(["word", *self.about_word])
        return changes
