"""Any value that an author's function returns, as markup and as text."""

from collections.abc import Mapping
from contextlib import suppress
from math import isfinite
from numbers import Rational
from typing import Any

from dos_edu.art.charts import Chart
from dos_edu.art.markup import Html, join, tag
from dos_edu.art.prose import in_one_line, prose
from dos_edu.blocks.base import wrong_argument
from dos_edu.blocks.block import Block
from dos_edu.blocks.choice import option_name
from dos_edu.errors import DosError
from dos_edu.game.card import Card, Cards
from dos_edu.i18n import _, decimal, exact

MAX_PARTS = 100


def drawn(value: Any) -> Chart:
    if value is None:
        return Chart(Html(""), "")
    if isinstance(value, str):  # Before anything else, so that text stays text.
        return Chart(tag("p", prose(str(value))), in_one_line(value))
    if isinstance(value, Block) or hasattr(value, "model_id"):
        raise DosError(_("A question or another widget needs a cell of its own."))
    if isinstance(value, Rational | float) and not isinstance(value, bool):
        return _number(value)
    if html := getattr(value, "_repr_html_", lambda: None)():
        return Chart(tag("div.drawing", Html(html)), repr(value))
    if isinstance(value, Mapping | list | tuple):
        return _several(value)
    with suppress(DosError):  # TeX that cannot be drawn is left to the plain form.
        tex = getattr(value, "_repr_latex_", lambda: None)()
        if tex:
            return Chart(tag("p.formula", prose(tex)), str(value))
    return Chart(tag("p", str(value)), str(value))


def _number(value: Any) -> Chart:
    if isinstance(value, float) and not isfinite(value):
        return drawn(str(value))
    number = exact(value)
    places = 0 if number.denominator == 1 else 4
    while number and abs(number) * 10**places < 10 and places:  # At least two digits that count.
        places += 1
    while 0 < places < 9 and round(number, places).denominator == 1:  # Almost certain is not 1.
        places += 1
    written = decimal(number, places)
    is_exact = (number * 10**places).denominator == 1
    if is_exact and places:
        written = written.rstrip("0")
    if isinstance(value, float) or not places:
        return Chart(tag("p.number", tag("b", written)), written)
    sign = "=" if is_exact else "≈"
    fraction = tag("span.fraction", f"{number.numerator} / {number.denominator}")
    html = tag("p.number", fraction, f" {sign}\u00a0", tag("b", written))
    return Chart(html, f"{number} {sign} {written}")


def _several(values: Any) -> Chart:
    if len(values) > MAX_PARTS:
        wanted = _("a list or dict of at most {limit} things").format(limit=MAX_PARTS)
        raise wrong_argument(_("What make returns"), wanted, values)
    if isinstance(values, Mapping):
        rows = [(option_name(key), drawn(value)) for key, value in values.items()]
        table = tag("dl", ([tag("dt", prose(key)), tag("dd", part.html)] for key, part in rows))
        return Chart(table, "\n".join(f"{in_one_line(key)}: {part.text}" for key, part in rows))
    if values and all(isinstance(value, Card) for value in values):
        return drawn(Cards(values))
    parts = list(map(drawn, values))
    return Chart(join(part.html for part in parts), "\n".join(part.text for part in parts))
