"""A user's plain function, and what is said when it fails."""

import inspect
import math
import reprlib
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Protocol, Self

from stsim_core.base.errors import PluginError

Function = Callable[..., Any]
Parts = float | dict[str, float]  # a score, or named parts that add up to it


class Call(Protocol):
    """One input. As a string, it is what a message says of it."""

    def put_to(self, function: Function) -> Any:
        """The function's answer as plain data, or `BadAnswer`."""


@dataclass(frozen=True)
class PluginLimits:
    call: float = 10  # seconds for one word or pair ...
    total: float = math.inf  # ... and for all of a function's together
    megabytes: float = 2_000


class BadAnswer(Exception):
    """Its message follows the function's name: "returned None, not a number"."""


@dataclass(frozen=True, kw_only=True)
class OwnFunction:
    name: str
    file: str = ""
    line: int = 0
    doc: str = ""
    label: str = ""  # its file, as messages name it
    among_files: bool = False  # so that a table must say whose it is

    def answers(self, calls: Sequence[Call]) -> list[Any]:
        """One for each call, or a `PluginError`."""
        raise NotImplementedError

    def place(self, line: int = 0) -> str:
        return f"{self.label}, line {line or self.line}" if self.line else self.label

    def failure(self, what: str, call: Call, line: int = 0) -> PluginError:
        said = f"{self.name} ({self.place(line)}) {what.rstrip('.')}, on {call}"
        return PluginError(said if said.endswith(".”") else f"{said}.")

    def about(self, name: str) -> dict[str, Any]:
        """The fields of its entry in a registry."""
        return {
            "name": name,
            "title": f"{name} ({self.label})" if self.among_files else str(name),
            "summary": self.doc or "Your own function.",
            "formula": f"what {self.name} returns",
            "range": "any number",
            "source": self.place(),
            "own": self,
        }


@dataclass(frozen=True, kw_only=True)
class LocalFunction(OwnFunction):
    """It runs in the caller's process, as any Python function does."""

    function: Function = field(repr=False)

    @classmethod
    def of(cls, function: Function, labels: Mapping[str, str] | None = None) -> Self:
        inner = inspect.unwrap(function.func if isinstance(function, partial) else function)
        code = getattr(inner, "__code__", None) or getattr(type(inner).__call__, "__code__", None)
        file, line = (code.co_filename, code.co_firstlineno) if code else ("", 0)
        name = getattr(function, "__name__", "") or getattr(inner, "__name__", type(inner).__name__)
        return cls(
            name=name.strip("<>"),
            file=file,
            line=line,
            doc=" ".join((inner.__doc__ or "").strip().partition("\n\n")[0].split()),
            label=(labels or {}).get(file) or Path(file).name or "compiled code",
            function=function,
        )

    def answers(self, calls: Sequence[Call]) -> list[Any]:
        return list(map(self.answer, calls))

    def answer(self, call: Call) -> Any:
        try:
            return call.put_to(self.function)
        except BadAnswer as error:
            raise self.failure(str(error), call) from None
        except (Exception, SystemExit) as error:
            raise self.failure(raised(error), call, line_in(self.file, error)) from error


def raised(error: BaseException) -> str:
    said = error.msg if isinstance(error, SyntaxError) else " ".join(str(error).split())
    return f"raised {type(error).__name__}: {said:.300}".removesuffix(": ")


def line_in(file: str, error: BaseException) -> int:
    """The last line of this file on the way to the error, or 0."""
    if isinstance(error, SyntaxError) and error.filename == file:
        return error.lineno or 0
    frames = traceback.walk_tb(error.__traceback__)
    return [0, *(line for frame, line in frames if frame.f_code.co_filename == file)][-1]


def as_parts(answer: object) -> Parts:
    """A checked score.

    >>> as_parts(True), as_parts({"river": 2, "prior": -0.5})
    (1.0, {'river': 2.0, 'prior': -0.5})
    """
    if not isinstance(answer, Mapping):
        return _number(answer)
    parts: dict[str, float] = {}
    for key, value in answer.items():
        parts[str(key)] = parts.get(str(key), 0) + _number(value, f" for {quoted(str(key))}")
    _number(total(parts))
    return parts


def total(parts: Parts) -> float:
    return sum(parts.values(), 0.0) if isinstance(parts, dict) else parts


def _number(answer: Any, where: str = "") -> float:
    try:
        value = answer.item() if hasattr(answer, "item") else answer  # NumPy's, or a tensor
        if isinstance(value, str | bytes):
            raise TypeError
        number = float(value)
    except (TypeError, ValueError, OverflowError, RuntimeError):
        raise BadAnswer(f"returned {shown(answer)}{where}, not a number") from None
    if not math.isfinite(number):
        said = "NaN" if math.isnan(number) else number
        raise BadAnswer(f"returned {said}{where}, not a finite number")
    return number


def shown(answer: object) -> str:
    return " ".join(reprlib.repr(answer).split())


def quoted(text: str, most: int = 200) -> str:
    return f"“{' '.join(text[:most].split())}{'…' * (len(text) > most)}”"
