"""The working behind a chance, as a sheet on which each factor stands above its pile's name.

It is plain HTML with inline styles. So it wraps on a phone, takes the page's colors, and is the
same in a notebook that has not been run.
"""

import re
from collections.abc import Sequence

from dos_edu.art.charts import BLUE
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.maths.working.lines import Factor, Line

_BLOCK = "display:inline-block;vertical-align:middle;text-align:center;max-width:100%"
_MATH = "font-family:'STIX Two Text',Cambria,'Times New Roman',serif;font-size:1.15em"
_TINT = "border-radius:8px;background-color:rgba(47,134,214,0.14)"
_RULE = "1px solid rgba(128,128,128,0.35)"
_NOTATION = re.compile(r"C\((\d+), (\d+)\)|\^(\d+)|(?<![^\W\d])([txyzNP])(?![^\W\d])")


def working_sheet(
    title: str, steps: Sequence[str | Line], result: Sequence[tuple[str, str, str]]
) -> Html:
    ending = tag(
        "div",
        (join(_equals(*part), " ") for part in result),
        style=f"{_MATH};margin-top:0.7em;padding:0.4em 0.6em;border:2px solid {BLUE};"
        "border-radius:8px",
    )
    return tag(
        "div.working",
        tag("div", tag("b", title), style="font-size:1.1em"),
        (_sentence(step) if isinstance(step, str) else _line(step) for step in steps),
        ending,
        style="max-width:56em;margin:0.6em 0;line-height:1.4;overflow-wrap:anywhere",
    )


def _sentence(text: str) -> Html:
    first, *rest = re.split(r"\^(\d+)", text)
    raised = (part if place % 2 else tag("sup", part) for place, part in enumerate(rest))
    return tag("div", first, raised, style="margin:0.45em 0")


def _line(line: Line) -> Html:
    is_case = bool(line.label and line.factors)
    factors = (_factor(factor, is_first=not place) for place, factor in enumerate(line.factors))
    has_equals = bool(line.factors) and "=" not in line.hands
    count = bool(line.hands) and tag(
        "div",
        _formula("= " * has_equals + line.hands),
        style=f"{_MATH};margin-left:auto;padding-left:0.8em;text-align:right",
    )
    weight = "bold" if line.is_total else "normal"
    return tag(
        "div",
        is_case and tag("div", tag("b", line.label), style="width:100%"),
        tag("div", factors if line.factors else line.label, style="flex:1 1 auto;max-width:100%"),
        count,
        style=f"display:flex;flex-wrap:wrap;align-items:center;padding:0.3em 0;border-top:{_RULE};"
        f"font-weight:{weight}",
    )


def _factor(factor: Factor, *, is_first: bool) -> Html:
    """A tile. A line between the formula and the name would be read as a fraction's bar."""
    formula = tag("span", _formula(factor.formula), style=f"{_MATH};display:block")
    name = tag("span", factor.pile, style="display:block;font-size:0.8em;line-height:1.25")
    width = "7.5em" if factor.formula.startswith("C") else "17em"
    tile = f"display:block;text-align:center;max-width:{width};padding:0.25em 0.4em;{_TINT}"
    return tag(
        "span",
        not is_first and tag("span", "×", style=f"{_MATH};padding:0.1em 0.2em"),
        tag("span", formula, name, style=tile),
        style="display:inline-flex;align-items:baseline;margin:0.2em 0;max-width:100%",
    )


def _equals(before: str, top: str, bottom: str) -> Html:
    over = tag("span", _formula(top), style="display:block;padding:0 0.2em")
    under = tag(
        "span", _formula(bottom), style="display:block;padding:0 0.2em;border-top:1px solid"
    )
    spoken = f"{top} / {bottom}"
    fraction = bool(top) and tag("span", over, under, style=_BLOCK, role="img", aria_label=spoken)
    style = "display:inline-block;max-width:100%;margin:0.2em 0"
    return tag("span", _formula(before), " ", fraction, style=style)


def _formula(text: str) -> Html:
    """Draws C(n, k), ^n and the letters in a line of the working's own notation."""
    parts: list[Child] = []
    end = 0
    for found in _NOTATION.finditer(text):
        upper, lower, exponent, letter = found.groups()
        parts.append(_breakable(text[end : found.start()]))
        if upper:
            parts.append(_binomial(upper, lower))
        else:
            parts.append(tag("sup", exponent) if exponent else tag("i", letter))
        end = found.end()
    return join(parts, _breakable(text[end:]))


def _breakable(text: str) -> Html:
    """A number that is too long for a phone may break between its groups of digits."""
    return Html("<wbr>").join(re.split(r"(?<=\d[,\xa0])(?=\d{3}(?:[,\xa0]\d{3}){3})", text))


def _binomial(upper: str, lower: str) -> Html:
    """The parentheses are its rounded sides."""
    style = (
        f"{_BLOCK};line-height:1.15;margin:0.15em;padding:0 0.4em;white-space:nowrap;"
        "border-left:2px solid;border-right:2px solid;border-radius:0.5em / 50%"
    )
    spoken = f"C({upper}, {lower})"
    return tag("span", upper, tag("br"), lower, style=style, role="img", aria_label=spoken)
