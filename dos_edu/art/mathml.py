"""A formula as the MathML that browsers draw, spaced as TeX would space it.

latex2mathml writes for MathJax, which repairs much that a browser takes literally.
"""

from collections.abc import Iterator
from html import unescape
from xml.etree.ElementTree import Element

from dos_edu.art.markup import Html, join, tag

LONG = 20  # Characters. A longer formula can wrap.
# TeX can also ask for links and styles.
_LAYOUT = {"accent", "columnalign", "displaystyle", "fence", "form", "linethickness", "mathvariant"}
_LAYOUT |= {"maxsize", "minsize", "notation", "separator", "stretchy", "width"}
_LAYOUT |= {"lspace", "rspace", "movablelimits"}
_ROWS = {"mrow", "mstyle", "mtd", "msqrt"}
_OPENING, _CLOSING, _SIGNS = set("([{⟨⌊⌈"), set(")]}⟩⌋⌉"), set("+−±")
_BREAKS, _TIMES = _SIGNS | set("=≈≠<>≤≥"), set("×·⋅")
_WITH_LIMITS = {*"∑∏⋃⋂", "lim", "max", "min"}
_TIGHT = {"lspace": "0", "rspace": "0"}


def mathml(formula: Element) -> Html:
    """A browser never wraps inside a `math` element, so a long formula becomes several."""
    row, style = _repaired(formula), dict[str, str]()
    while len(row) == 1 and row[0].tag in ("mrow", "mstyle") and not row[0].get("notation"):
        row = row[0]
        style |= row.attrib
    pieces = [list(row)]
    for breaks in (_BREAKS, _TIMES):  # A product stays whole if it can.
        pieces = [shorter for piece in pieces for shorter in _pieces(piece, breaks)]
    return join(_drawn(_made("math", _made("mrow", *piece), **style)) for piece in pieces)


def _pieces(row: list[Element], breaks: set[str]) -> Iterator[list[Element]]:
    """A long row is cut before each of the `breaks` that is outside all brackets."""
    is_long = sum(len(text) for part in row for text in part.itertext()) > LONG
    piece: list[Element] = []
    depth = 0
    for part in row:
        is_break = part.tag == "mo" and part.text in breaks and part.get("form") != "prefix"
        if is_long and is_break and piece and not depth:
            yield piece
            piece = []
            part.set("form", "infix")
        depth += (_sign(part) in _OPENING) - (_sign(part) in _CLOSING)
        piece.append(part)
    yield piece


def _repaired(element: Element) -> Element:
    element.text = unescape(element.text or "")
    element[:] = _with_binomials(list(map(_repaired, element)))
    if element.tag == "mo" and element.text in ("|", "‖", "/", ".", "…"):
        element.attrib |= _TIGHT
    elif element.tag == "mrow" and [part.text for part in element] in ([","], [":"]):
        element[0].attrib |= _TIGHT  # As in 1{,}000.
    elif element.tag in ("msub", "msubsup") and element[0].text in _WITH_LIMITS:
        element.tag = "munder" if element.tag == "msub" else "munderover"
        element[0].set("movablelimits", "true")
    elif element.tag == "msup" and element[1].text in ("′", "″"):
        element.tag = "mrow"  # The sign is raised already.
    elif element.tag == "mover" and element[1].text in ("¯", "―"):
        return _made("mrow", element[0], notation="top")
    elif element.tag == "menclose":
        element.tag = "mrow"  # formulas.css draws its `notation`, in every browser alike.
    elif element.tag == "mover" and element[1].text == "^":
        element[1].text = "ˆ"
    if element.tag in _ROWS:
        element[:] = _spaced(list(element))
    return element


def _with_binomials(row: list[Element]) -> list[Element]:
    """Their brackets come in one fixed size, which is too large inside a line of text."""
    for place in reversed(range(len(row) - 2)):
        three = row[place : place + 3]
        if len(three) == 3 and three[0].get("minsize") and three[1].get("linethickness") == "0":
            three[0].attrib = three[2].attrib = {}
            row[place : place + 3] = [_made("mrow", *three)]
    return row


def _spaced(row: list[Element]) -> Iterator[Element]:
    for before, part in zip([None, *row], row, strict=False):
        follows_operator = before is None or (
            before.tag == "mo" and before.text not in {*_CLOSING, "|", "!", "…", "⋯"}
        )
        if part.text in _SIGNS and follows_operator:
            part.set("form", "prefix")
        if _is_name(part) and part.tag == "mo" and part.text != "mod":
            part.tag = "mi"
        has_operator = before is None or "mo" in (before.tag, part.tag)
        if before is not None and not has_operator and (_is_name(before) or _is_name(part)):
            yield _made("mspace", width="0.167em")  # As in sin x.
        yield part


def _is_name(part: Element) -> bool:
    return len(name := _sign(part)) > 1 and name.isalpha()


def _sign(part: Element) -> str:
    """A letter, name or operator, without its index or exponent."""
    base = part[0] if part.tag in ("msub", "msup", "msubsup") else part
    return (base.text or "") if base.tag in ("mi", "mo") else ""


def _made(name: str, *parts: Element, **attributes: str) -> Element:
    element = Element(name, attributes)
    element.extend(parts)
    return element


def _drawn(element: Element) -> Html:
    layout = {name: value for name, value in element.attrib.items() if name in _LAYOUT}
    return tag(element.tag, element.text or "", map(_drawn, element), **layout)
