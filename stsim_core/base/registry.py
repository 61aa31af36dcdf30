"""A table of measures, sense methods or word measures, which pages, commands and tests all read."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any, Generic, Self, TypeVar

from stsim_core.base.cache import cached_property, new_edition
from stsim_core.base.errors import StsimError
from stsim_core.base.own_function import Function, LocalFunction, OwnFunction

Choice = str | Function  # a measure or sense method: its spelling, or a plain function


@dataclass(frozen=True, kw_only=True)
class Entry:
    name: str
    title: str
    summary: str  # one plain sentence
    formula: str
    range: str = "0 to 1"
    source: str
    variants: Mapping[str, str] = field(default_factory=dict)  # name -> title; default first
    # variant -> the fields that are otherwise for it, such as {"plain": {"slow": False}}
    variant_fields: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    variant: str = ""  # the one in use, which the table fills in
    as_written: Self | None = field(default=None, compare=False, repr=False)  # before that
    pace: float = 0.3  # rough CPU milliseconds for a text of 20 words, in a batch
    needs_model: bool = False  # the sentence encoder
    slow: bool = False  # computed on a corpus only when asked for
    baseline: bool = False  # it ignores what the texts say, so its opinion counts for nothing
    uses_seed: bool = False  # it draws random numbers
    fitted_on: str = ""  # the public corpus whose labels it learned from
    downloads: tuple[str, ...] = ()  # what it needs beyond the encoder, by name in `neural.MODELS`
    named_only: bool = False  # too large to run unasked, so lists of every entry leave it out
    own: OwnFunction | None = None  # a user's function, whose scores may be on any scale

    @property
    def spelling(self) -> str:
        """The one spelling for code, commands, URLs and CSV headers."""
        return f"{self.name}:{self.variant}" if self.variant else self.name

    @property
    def full_title(self) -> str:
        return f"{self.title} ({self.variants[self.variant]})" if self.variant else self.title

    @cached_property
    def _varied(self) -> dict[str, Self]:
        return {}

    def in_variant(self, variant: str) -> Self:
        entry = self.as_written or self
        if variant not in entry._varied:
            own = entry.variant_fields.get(variant, {})
            entry._varied[variant] = replace(entry, variant=variant, as_written=entry, **own)
        return entry._varied[variant]

    def each_variant(self) -> list[Self]:
        return [self.in_variant(variant) for variant in self.variants or [""]]


E = TypeVar("E", bound=Entry)
T = TypeVar("T")

# (kind, name) of what `add` put here while the program ran, which a worker process would not know.
ADDED: set[tuple[str, str]] = set()
OPEN: dict[str, "Registry[Any]"] = {}  # by kind: the registries that take plain functions


class FunctionName(str):
    """The spelling of a function that no registry lists. It leads back to that very function."""

    own: OwnFunction

    @classmethod
    def of(cls, name: str, own: OwnFunction) -> Self:
        spelling = cls(name)
        spelling.own = own
        return spelling

    def __eq__(self, other: object) -> bool:
        return str.__eq__(self, other) is True and self.own == getattr(other, "own", self.own)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


class Registry(Generic[E]):
    """Entries by name. Iterating gives each entry in its default variant.

    Args:
        kind: what messages call an entry.
        package: where the rows' modules are.
        rows: name -> "module:ATTRIBUTE". An entry is imported when it is first used.
        follows: another registry, and a function that makes an entry here from each one there,
            now and whenever one is added. Those entries come before the rows.
        wraps: "module:function" that makes an entry from a name and a user's function.
        arguments: those of such a function, as the docs name them.

    >>> shapes = Registry("shape")
    >>> about = {"title": "Dot", "summary": "", "formula": "", "source": ""}
    >>> shapes.add(Entry(name="dot", variants={"small": "small", "big": "big"}, **about))
    >>> shapes["dot"].spelling, shapes["dot:big"].full_title
    ('dot:small', 'Dot (big)')
    >>> shapes.remove("dot")
    >>> list(shapes)
    []
    """

    def __init__(
        self,
        kind: str,
        package: str = "",
        rows: Mapping[str, str] | None = None,
        follows: "tuple[Registry[Any], Callable[[Any], E]] | None" = None,
        wraps: str = "",
        arguments: tuple[str, ...] = (),
    ) -> None:
        self.kind, self.package, self._wraps = kind, package, wraps
        self.arguments = arguments
        self.marked: list[tuple[str, Function]] | None = None  # where a plug-in file's are noted
        if wraps:
            OPEN[kind] = self
        self.rows: dict[str, E | str] = {}
        self._followers: list[tuple[Registry[Any], Callable[[E], Entry]]] = []
        if follows:
            leader, make = follows
            self.rows |= {entry.name: make(entry) for entry in leader}
            leader._followers.append((self, make))
        self.rows |= rows or {}

    def add(self, entry: E) -> None:
        """Offer an entry everywhere in this process. Its name must be new."""
        if entry.name in self.rows:
            raise StsimError(f"There is already a {self.kind} called {entry.name!r:.40}.")
        if not entry.name.replace("-", "_").isidentifier():  # URLs and lists use : and ,
            raise StsimError(f"Name a {self.kind} in letters, digits and hyphens, a letter first.")
        for follower, make in self._followers:
            follower.add(make(entry))
        self.rows[entry.name] = entry
        ADDED.add((self.kind, entry.name))
        new_edition()

    def mark(self, function: Function) -> None:
        """List a function under its name, in place of an earlier one, as when a cell runs again."""
        if not callable(function):
            raise StsimError(f"A {self.kind} is a function, not {function!r:.40}.")
        own = LocalFunction.of(function)
        if own.name in self.own():
            self.remove(own.name)
        if self.marked is not None:
            self.marked.append((self.kind, function))
        if own.name not in self.rows:
            self.add(self.wrap(own.name, own))
        elif self.marked is None:  # a file's function is given another name instead
            raise StsimError(f"{own.name} is a built-in {self.kind}. Call yours my_{own.name}.")

    def wrap(self, name: str, own: OwnFunction) -> E:
        entry: E = self._attribute(self._wraps)(name, own)
        return entry

    def own(self) -> list[str]:
        """The names of users' functions."""
        return [name for name, row in self.rows.items() if not isinstance(row, str) and row.own]

    def named(self, given: Choice | Iterable[Choice]) -> list[str]:
        """A name for each, as written. Different functions of one name get different names."""
        names: list[str] = []
        taken: dict[str, str] = {}
        for each in [given] if isinstance(given, str) or callable(given) else given:
            name = first = each if isinstance(each, str) else self[each].spelling
            number = 1
            while isinstance(first, FunctionName) and taken.setdefault(str(name), name) != name:
                name = FunctionName.of(f"{first}-{(number := number + 1)}", first.own)
            names.append(name)
        return names

    def _name_of(self, function: Function) -> str:
        own = LocalFunction.of(function)
        if own.name not in self.rows:
            return FunctionName.of(own.name, own)
        return own.name if self[own.name].own == own else FunctionName.of(f"my-{own.name}", own)

    def remove(self, name: str) -> None:
        name = self[name].name
        for follower, _ in self._followers:
            follower.remove(name)
        del self.rows[name]
        ADDED.discard((self.kind, name))
        new_edition()

    def __getitem__(self, spelling: Choice) -> E:
        """The entry for "name" (its default variant), "name:variant" or a plain function."""
        if self._wraps and callable(spelling):
            spelling = self._name_of(spelling)
        if isinstance(spelling, FunctionName):
            return self.wrap(spelling, spelling.own)
        name, colon, variant = str(spelling).partition(":")
        if name not in self.rows:
            raise StsimError(f"No {self.kind} is called {name!r:.40}. Use: {', '.join(self.rows)}.")
        entry = self._imported(name)
        if colon and variant not in entry.variants:
            spellings = ", ".join(each.spelling for each in entry.each_variant())
            raise StsimError(f"{name} has no variant {variant!r:.40}. Use: {spellings}.")
        return entry.in_variant(variant or next(iter(entry.variants), ""))

    def _imported(self, name: str) -> E:
        if not isinstance(row := self.rows[name], str):
            return row
        entry: E = self._attribute(row)
        self.rows[name] = entry
        return entry

    def _attribute(self, place: str) -> Any:
        module, attribute = place.split(":")
        return getattr(import_module(f"{self.package}.{module}"), attribute)

    def __iter__(self) -> Iterator[E]:
        return map(self.__getitem__, list(self.rows))

    def spellings(self) -> list[str]:
        """Every variant of every entry, but for those that run only when named."""
        variants = (each for entry in self for each in entry.each_variant())
        return [each.spelling for each in variants if not each.named_only]

    def by_name(self) -> Mapping[str, E]:
        """Name -> entry, in a mapping that stays up to date."""
        return _View(self, lambda entry: entry)

    def titles(self, *first: str) -> Mapping[str, str]:
        """Name -> title, in a mapping that stays up to date and begins with the names given."""
        live: Any = _View(self, lambda entry: entry.title)
        return ChainMap(live, dict.fromkeys(first, ""))  # which lists its last map's keys first


class _View(Mapping[str, T]):
    def __init__(self, registry: Registry[Any], part: Callable[[Any], T]) -> None:
        self.registry, self.part = registry, part

    def __getitem__(self, name: str) -> T:
        if name not in self.registry.rows:
            raise KeyError(name)
        return self.part(self.registry[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self.registry.rows)

    def __len__(self) -> int:
        return len(self.registry.rows)


# engine/word_measures.py fills it. It lies this low because a setting offers its entries.
WORD_REGISTRY: Registry[Any] = Registry("word measure")
