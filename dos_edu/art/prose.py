"""An author's text. It stays text, and the `$formulas$` in it are drawn."""

import re
from html import unescape
from xml.etree.ElementTree import Element

from dos_edu.art.markup import Html, join
from dos_edu.art.mathml import mathml
from dos_edu.errors import DosError
from dos_edu.i18n import _

_DELIMITED = (
    r"\\\((.+?)\\\)",
    r"\\\[(.+?)\\\]",
    r"\$\$([^$]*[^\s$][^$]*)\$\$",
    r"\$\$?(?=[^\s$])([^$]*[^\s$\\])\$\$?(?!\d)",  # As in Pandoc, so "$5 and $6" is no formula.
    # With a space inside, it takes a sign of TeX, or else no word and no price.
    r"\$(?!\d|[^$]*\\[(\[])([^$]*(?:\\[a-zA-Z]|[\^_][a-zA-Z\d{])[^$]*)(?<!\\)\$",
    r"(?<!\d)(?<!\d )\$ ((?:(?![a-zA-Z]{2})[ -#%-~×÷−·π])+) \$(?! ?\d)",
)
_FORMULA = re.compile(rf"(?<!\\)(?:{'|'.join(_DELIMITED)})", re.DOTALL)
# latex2mathml would number the lines of these, or not know them.
_ALIGNED = re.compile(r"(\\(?:begin|end))\{(?:align|aligned|eqnarray\*?|split)\}")
_GATHERED = re.compile(r"(\\(?:begin|end))\{(?:gather\*?|gathered)\}")


def prose(text: str) -> Html:
    return join(part if isinstance(part, str) else mathml(part) for part in _parts(text))


def in_one_line(text: str) -> str:
    """For where nothing can be drawn: `$\\frac{n}{2}$` becomes n/2."""
    return "".join(part if isinstance(part, str) else _written(part) for part in _parts(text))


def _parts(text: str) -> list[str | Element]:
    # What Python makes of \frac or \times.
    if re.search(r"\$|\\[(\[]", text) and re.search("[\a\b\f\v\t\r]", text):
        raise DosError(
            _("Put an r before the quotes of a text with TeX, so that Python leaves it be.")
        )
    size = 1 + len(_DELIMITED)
    return [
        _read(piece.strip()) if place % size else piece.replace("\\$", "$")
        for place, piece in enumerate(_FORMULA.split(text))
        if piece
    ]


def _read(tex: str) -> Element:
    from latex2mathml.converter import convert_to_element

    problem = DosError(_("The formula ${formula}$ cannot be read as TeX.").format(formula=tex[:60]))
    try:
        formula = convert_to_element(_GATHERED.sub(r"\1{matrix}", _ALIGNED.sub(r"\1{align*}", tex)))
    except Exception:  # Its errors have no common base.
        raise problem from None
    if any(re.match(r"\\[a-zA-Z]", name.text or "") for name in formula.iter("mi")):
        raise problem
    return formula


def _written(element: Element) -> str:
    parts = list(map(_written, element))
    grouped = [part if re.fullmatch(r"\w+|\(.*\)", part) else f"({part})" for part in parts]
    if element.tag == "mfrac":
        return " C ".join(parts) if element.get("linethickness") == "0" else "/".join(grouped)
    if element.tag == "msqrt":
        return "√" + "".join(grouped)
    if element.tag in ("msup", "msub"):
        return ("^" if element.tag == "msup" else "_").join(grouped)
    return unescape(element.text or "") + "".join(parts)
