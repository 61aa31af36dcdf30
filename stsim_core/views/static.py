"""The views where no server answers and no script runs: in a handout or a notebook."""

import re
from hashlib import sha256

from stsim_core.views.markup import Html, stylesheet, tag

_PAGE_ONLY = re.compile(r"<(\w+) [^>]*\bdata-(?:save|page-only)=\"[^>]*>[^<]*</\1>")
_BUTTON = re.compile(r"<button\b([^>]*)>")
# A term's title explains it. Other titles say what pressing does.
_LOOKS = re.compile(r' class="[^"]*"| title="[^"]*"(?= class="value term")')
_CLASSES = re.compile(r' class="([^"]*)"')
_UNWANTED = re.compile(r"/\*.*?\*/|@keyframes[^{]*\{(?:[^{}]*\{[^{}]*\})*\s*\}", re.DOTALL)
_RULE = re.compile(r"([^{}]+)\{([^{}]*)\}")
_EMPTY_GROUP = re.compile(r"@[^{}]*\{\s*\}")
_BRACKETED = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\]")
_ROOT = re.compile(r":where\(\.stsim\)|(\.stsim)\b")


def inert(html: Html) -> Html:
    """Buttons become their text, and what makes sense only on a page goes.

    >>> print(inert(tag("button.value", "dog", type="button")))
    <span class="value">dog</span>
    """
    plain = _PAGE_ONLY.sub("", str(html)).replace("</button>", "</span>")
    return Html(_BUTTON.sub(lambda found: f"<span{''.join(_LOOKS.findall(found[1]))}>", plain))


def embedded(*children: object) -> str:
    """A view with just the styles that it needs, to stand in somebody else's page."""
    body, classes = inert(tag("div", children)), "stsim notebook"
    rules = _rules_for({*" ".join([classes, *_CLASSES.findall(body)]).split()})
    # Outputs hold different rules, so each set has its own scope. An id's weight beats the host's.
    name = f"stsim-{sha256(rules.encode()).hexdigest()[:6]}"
    scope = f":is(.{name},#_)"
    reset = f"{scope} :where(:not(svg,svg *)){{all:revert}}"
    style = tag("style", Html(reset + _ROOT.sub(rf"{scope}\1", rules)))
    # Without the last two, Jupyter would typeset whatever stands between two dollar signs.
    return str(tag("div", style, body, cls=f"{classes} {name} tex2jax_ignore mathjax_ignore"))


def _rules_for(classes: set[str]) -> str:
    def applies(selector: str) -> bool:
        return set(re.findall(r"\.([\w-]+)", selector)) <= classes

    def kept(rule: re.Match[str]) -> str:
        selectors = _BRACKETED.sub("", _ROOT.sub(".stsim", rule[1])).split(",")
        wanted = all(".stsim" in each for each in selectors) and any(map(applies, selectors))
        return f"{rule[1].strip()}{{{' '.join(rule[2].split())}}}" if wanted else ""

    return _EMPTY_GROUP.sub("", _RULE.sub(kept, _UNWANTED.sub("", stylesheet()))).strip()
