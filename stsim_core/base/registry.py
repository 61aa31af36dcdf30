"""A table of sense methods or of measures, from which pages, commands and tests all read."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any, Generic, Self, TypeVar

from stsim_core.base.errors import StsimError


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

    @property
    def spelling(self) -> str:
        """The one spelling for code, commands, URLs and CSV headers."""
        return f"{self.name}:{self.variant}" if self.variant else self.name

    @property
    def full_title(self) -> str:
        return f"{self.title} ({self.variants[self.variant]})" if self.variant else self.title

    def in_variant(self, variant: str) -> Self:
        entry = self.as_written or self
        return replace(
            entry, variant=variant, as_written=entry, **entry.variant_fields.get(variant, {})
        )

    def each_variant(self) -> list[Self]:
        return [self.in_variant(variant) for variant in self.variants or [""]]


E = TypeVar("E", bound=Entry)


class Registry(Generic[E]):
    """Rows name their entries as "module:ATTRIBUTE", so that only those in use are imported."""

    def __init__(self, kind: str, package: str, rows: Mapping[str, str]) -> None:
        self.kind, self.package, self.rows = kind, package, rows

    def __getitem__(self, spelling: str) -> E:
        """The entry for "name" (its default variant) or "name:variant"."""
        name, colon, variant = str(spelling).partition(":")
        if name not in self.rows:
            raise StsimError(f"No {self.kind} is called {name!r:.40}. Use: {', '.join(self.rows)}.")
        module, attribute = self.rows[name].split(":")
        entry: E = getattr(import_module(f"{self.package}.{module}"), attribute)
        if colon and variant not in entry.variants:
            spellings = ", ".join(each.spelling for each in entry.each_variant())
            raise StsimError(f"{name} has no variant {variant!r:.40}. Use: {spellings}.")
        return entry.in_variant(variant or next(iter(entry.variants), ""))

    def __iter__(self) -> Iterator[E]:
        """Every entry, in its default variant."""
        return map(self.__getitem__, self.rows)

    def spellings(self) -> list[str]:
        """Every variant of every entry."""
        return [each.spelling for entry in self for each in entry.each_variant()]
