"""Numbers, measures, dates and times in a text, as values that compare however they are written."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from math import isclose

import regex

from stsim_core.base.tokens import Span

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_FIRSTS = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"""
_CARDINALS = {word: n for n, word in enumerate(_SMALL.split())}
_CARDINALS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_ORDINALS = {word: n for n, word in enumerate(_FIRSTS.split())} | {"hundredth": 100}
_ORDINALS |= {f"{word[:-1]}ieth": _CARDINALS[word] for word in _TENS.split()}
_PARTS = {"half": 2, "quarter": 4} | {word: n for word, n in _ORDINALS.items() if n > 2}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9}
_SCALES |= {"trillion": 1e12, "k": 1e3, "m": 1e6, "mn": 1e6, "bn": 1e9, "b": 1e9}
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"

# What is measured -> its units, each with its size and its names.
_UNIT_NAMES = {
    "share": "0.01 % percent per_cent pct",
    "dollars": "1 $ us$ usd dollar buck, 0.01 cent",
    "euros": "1 € eur euro",
    "sterling": "1 £ gbp pound quid",
    "yen": "1 ¥ yen",
    "length": "0.001 mm millimetre millimeter, 0.01 cm centimetre centimeter, 1 m metre meter, "
    "1000 km kilometre kilometer, 0.0254 inch inches, 0.3048 ft foot feet, 0.9144 yard, "
    "1609.3 mile",
    "speed": "1 km/h kph, 1.6093 mph",
    "mass": "0.001 mg milligram, 1 g gram, 1000 kg kilo kilogram, 1e6 tonne ton, 28.35 oz ounce, "
    "453.6 lb pound",
    "volume": "0.001 ml millilitre milliliter, 1 l litre liter, 3.785 gallon",
    "data": "1 kb kilobyte, 1e3 mb megabyte, 1e6 gb gigabyte, 1e9 tb terabyte",
    "time": "1 sec second, 60 min minute, 3600 h hr hour, 86400 day night, 604800 week, "
    "1209600 fortnight, 2629800 month, 31557600 year, 315576000 decade, "
    "3155760000 century centuries",
}
_UNITS: dict[str, list[tuple[str, float]]] = {}
for _measured, _units in _UNIT_NAMES.items():
    for _size, *_names in map(str.split, _units.split(",")):
        for _name in _names:
            _UNITS.setdefault(_name.replace("_", " "), []).append((_measured, float(_size)))

# Words that are a value by themselves.
_NAMED: dict[str, tuple[str, float]] = {}
_NAMED |= {"once": ("", 1), "twice": ("", 2), "thrice": ("", 3), "noon": ("clock", 720)}
_NAMED |= {"midday": ("clock", 720), "midnight": ("clock", 0), "yesterday": ("day", -1)}
_NAMED |= {"today": ("day", 0), "tonight": ("day", 0), "tomorrow": ("day", 1)}
_NAMED |= {f"{word}s": ("", _SCALES[word]) for word in _SCALES if len(word) > 2} | {
    "tens": ("", 10)
}
_NAMED |= {
    stem + ending: ("", times)
    for stem, times in [("doubl", 2), ("tripl", 3), ("trebl", 3), ("quadrupl", 4), ("halv", 0.5)]
    for ending in ("e", "es", "ed", "ing")
}
for _what, _words in {
    "weekday": "monday tuesday wednesday thursday friday saturday sunday",
    "season": "spring summer autumn winter",
    "time of day": "morning afternoon evening",
    "how often": "hourly daily weekly monthly quarterly annually",
}.items():
    _NAMED |= {w + s: (_what, n) for n, w in enumerate(_words.split()) for s in ("", "s")}
_NAMED["yearly"] = _NAMED["annually"]

_BOUNDS = {
    1: "more than|over|above|at least|upwards of|in excess of|not? (?:less|fewer) than",
    -1: "(?:less|fewer) than|under|below|at most|up to|not? more than",
    0: "about|around|roughly|approximately|nearly|almost|some|close to",
}
_HEDGE = regex.compile(
    rf"(?ri)\b(?:{'|'.join(f'(?P<by{by + 1}>{words})' for by, words in _BOUNDS.items())}) $",
    regex.POSIX,
)
_SCALE = r"(?:dozen|hundred|thousand|[mb]illion|trillion)\b"
_COUNT = rf"""(?:(?:\d+(?:,\d{{3}})*(?:\.\d+)?|\.\d+|\L<cardinals>(?=fold|\b)|an?(?=\ {_SCALE}))
    (?:[ -]{_SCALE}|(?:(?<={_SCALE})(?:\ and)?\ |(?<=ty)[ -])\L<cardinals>\b){{0,12}})"""
_QUANTITY = regex.compile(
    rf"""(?<![\w.]|no[ -](?=one)|(?:the|this|that|which|each|any|old|new)\ (?=one\b))(?:
      (?P<year>\d{{4}})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)
    | (?P<either>\d\d?)[-/.](?P<either>\d\d?)[-/.](?P<year>\d{{4}}|(?<=/)\d\d)
    | (?P<hour>\d\d?|\L<cardinals>)(?:[:.](?P<minute>\d\d)|[ -](?P<minute>thirty|fifteen))?
      \ ?(?:(?P<half_day>[ap])\.?m\b\.?|in\ the\ (?P<half_day>morning|afternoon|evening)
      |(?P<half_day>at\ night)|o['’]clock)
    | (?P<hour>\d\d?):(?P<minute>\d\d)
    | (?P<minute>half|(?:a\ )?quarter)\ (?P<side>past|to)\ (?P<hour>\d\d?|\L<cardinals>)
    | (?P<month_name>(?-i:Jan|Feb|Mar(?=\.)|Apr|Aug|Sept?|Oct|Nov|Dec|March|Ju[nl](?=\.)
      |(?<=\w,?\ )May|May(?=\ \d))\.?|january|february|april|june|july|(?-i:August)
      |(?:septem|octo|novem|decem)ber)
    | (?P<when>next|last|this)\ (?P<period>week(?:end)?|month|year|quarter|season)
    | (?P<named>\L<named>)
    | (?P<century>(?:seven|eigh|nine)teen|twenty)\ (?=\w+(?:teen|ty)\b)(?P<count>{_COUNT})
    | (?P<top>{_COUNT})(?:/|\ (?:in|out\ of)\ (?:every\ )?)(?P<bottom>(?!\d{{4}}){_COUNT})
    | (?:(?:(?P<top>an?|\L<cardinals>)[ -](?P<part>\L<parts>)s?
          (?=\ of\b|(?<=s|half|quarter)|(?<=one.\w+)|\ ?[.,]|$)(?<!quarter(?=-))
        |(?<!(?:first|second)[ -])(?P<part>half))\b
        (?:(?:\ of)?\ an?(?:\ (?P<count>{_SCALE})|(?=\ \L<units>\b)))?
      | (?:(?P<tens>\L<cardinals>)(?<=ty)[ -])?(?<!(?:per|at)\ )(?P<ordinal>\L<ordinals>)\b
      | (?P<ordinal>\d+)(?:st|nd|rd|th)\b
      | (?P<minus>(?<!\S)[-−]|minus\ )?(?:(?P<unit>(?:us)?\$|[€£¥]|usd|eur|gbp)\ ?)?
        (?P<count>{_COUNT})(?:\ point(?:\ (?P<decimal>\L<cardinals>))+)?
        (?P<and_half>\ and\ a\ half)?
        (?:\ (?P<scale>{_SCALE})|(?P<scale>k|bn|mn|(?(unit)[mb]|(?!)))\b)?(?:-?fold|(?<=0)s\b)?
      | (?<!(?:\d|once|twice|times)\ (?:\w+\ )?)(?P<count>an?)(?=\ \L<units>\b)(?!\ second\ \w)
      )(?:(?(ordinal)(?!))[ -]?(?P<unit>\L<units>)s?(?!\w)(?P<and_half>\ and\ a\ half)?)?
    )(?!\w)""",
    regex.VERBOSE | regex.IGNORECASE | regex.V0,
    cardinals=list(_CARDINALS),
    ordinals=list(_ORDINALS),
    parts=list(_PARTS),
    named=list(_NAMED),
    units=list(_UNITS),
)
_CONVERTED, _ROUGHLY = 0.04, 0.1  # how far apart two values may be, as a share of the larger


@dataclass(frozen=True)
class Quantity:
    span: Span
    readings: tuple[tuple[str, float], ...]  # what it measures ("" if it does not say), how much
    bare: float | None = None  # the number alone, if it has a unit
    bound: int | None = None  # 1 after "more than", −1 after "under", 0 after "about"

    def equals(self, other: "Quantity") -> bool:
        if (self.bound or 0) * (other.bound or 0) < 0:
            return False
        slack = _ROUGHLY if self._rounds(other) or other._rounds(self) else 1e-9
        if (self.bare is None) != (other.bare is None) and "" in self.measures | other.measures:
            one, two = (each.bare or each.readings[0][1] for each in (self, other))
            if isclose(one, two, rel_tol=slack):
                return True  # "aged 45" and "45 years old"
        if self.bare and other.bare and not self._same_unit(other):
            slack = max(slack, _CONVERTED)
        return any(
            what == other_what and isclose(value, other_value, rel_tol=slack)
            for (what, value), (other_what, other_value) in product(self.readings, other.readings)
        )

    def restates(self, other: "Quantity") -> bool:
        """Of two that are equal: either could stand in the other's place."""
        return self.bound == other.bound and bool(self.measures & other.measures)

    @property
    def measures(self) -> set[str]:
        return {what for what, _ in self.readings}

    def _rounds(self, other: "Quantity") -> bool:
        """“About 200” may stand for 196, but “about 196” not for 200."""
        number = self.bare or self.readings[0][1]
        return self.bound is not None and other.bound is None and number % 5 == 0

    def _same_unit(self, other: "Quantity") -> bool:
        return isclose(
            self.readings[0][1] * (other.bare or 0), other.readings[0][1] * (self.bare or 0)
        )

    def comparable(self, other: "Quantity") -> bool:
        """They measure the same thing, or give the same number to different things."""
        shared = self.measures & other.measures
        return bool(shared) or (self.bare is not None and self.bare == other.bare)


def quantities(text: str) -> Iterator[Quantity]:
    """In order. A date is its day, month and year, so that their order does not matter.

    >>> [each.readings for each in quantities("two dozen eggs, on May 3rd")]
    [(('', 24.0),), (('month', 5),), (('', 3.0),)]
    """
    for found in _QUANTITY.finditer(text):
        if found["year"]:
            yield from _date(found)
            continue
        quantity = _quantity(found)
        if hedge := _HEDGE.search(text, max(found.start() - 20, 0), found.start()):
            bound = next(by for by in _BOUNDS if hedge[f"by{by + 1}"])
            quantity = replace(quantity, span=(hedge.start(), found.end()), bound=bound)
        yield quantity


def _date(found: regex.Match[str]) -> Iterator[Quantity]:
    """3/4/2020 is read both ways round."""
    year = int(found["year"])
    years = [year] if year > 99 else [1900 + year, 2000 + year]
    parts = [Quantity(found.span("year"), tuple(("", each) for each in years))]
    for group, whats in {"day": [""], "month": ["month"], "either": ["", "month"]}.items():
        for span, digits in zip(found.spans(group), found.captures(group), strict=True):
            parts.append(Quantity(span, tuple((what, int(digits)) for what in whats)))
    yield from sorted(parts, key=lambda part: part.span)


def _quantity(found: regex.Match[str]) -> Quantity:
    said = {name: value.lower() for name, value in found.groupdict().items() if value}
    if "hour" in said:
        return _clock(found.span(), said)
    if "month_name" in said:
        return Quantity(found.span(), (("month", _MONTHS.index(said["month_name"][:3]) // 4 + 1),))
    if "when" in said:
        periods = "week weekend month quarter season year"
        place = 3 * periods.index(said["period"]) + ("last", "this", "next").index(said["when"])
        return Quantity(found.span(), (("period", place),))
    if "named" in said:
        return Quantity(found.span(), (_NAMED.get(said["named"], ("", 0)),))

    value = _count(said.get("count", "one")) + 0.5 * ("and_half" in said)
    value += 100 * _count(said.get("century", ""))
    value += sum(_count(d) / 10**n for n, d in enumerate(found.captures("decimal"), 1))
    value *= _SCALES.get(said.get("scale", ""), 1) * (-1 if "minus" in said else 1)
    if "ordinal" in said:
        value = _count(said["ordinal"]) + _count(said.get("tens", ""))
    if fraction := "part" in said or "bottom" in said:
        bottom = _PARTS.get(said.get("part", "")) or _count(said.get("bottom", ""))
        value *= _count(said.get("top", "one")) / (bottom or 1)
    if units := _UNITS.get(said.get("unit", "")):
        return Quantity(found.span(), tuple((u, value * size) for u, size in units), value)
    if fraction and "count" not in said:
        percentages = (("share", round(value, digits)) for digits in (9, 3, 2))  # a third is 33%
        return Quantity(found.span(), (*percentages, ("", value)))
    return Quantity(found.span(), (("", value),))


def _clock(span: Span, said: dict[str, str]) -> Quantity:
    """In minutes. An hour that names no half of the day may be in either."""
    hour, minute = _count(said["hour"]), said.get("minute", "").removeprefix("a ")
    minutes = 60 / _PARTS[minute] if minute in _PARTS else _count(minute)
    minutes *= -1 if said.get("side") == "to" else 1
    if "half_day" in said:
        hours = [hour % 12 + 12 * (said["half_day"] not in ("a", "morning"))]
    else:
        hours = [hour, (hour + 12) % 24] if 0 < hour <= 12 and said["hour"][0] != "0" else [hour]
    readings = tuple(("clock", 60 * each + minutes) for each in hours)
    return Quantity(span, readings, None if minutes else hour)


def _count(words: str) -> float:
    """Digits, words or both: "2 million", "a hundred and five"."""
    total = group = 0.0
    for word in words.replace(",", "").replace("-", " ").split():
        if word not in _SCALES:
            known = 1 if word in ("a", "an") else _CARDINALS.get(word, _ORDINALS.get(word, 0))
            group += float(word) if word[-1].isdigit() else known
        elif _SCALES[word] < 1000:
            group = (group or 1) * _SCALES[word]
        else:
            total, group = total + (group or 1) * _SCALES[word], 0
    return total + group
