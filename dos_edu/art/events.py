"""Events, quantities and distributions as a cell's result. The styles are inline, as in charts."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from dos_edu.art.cards import card_face, card_names, svg_document
from dos_edu.art.charts import BLUE, MAX_GROUPS, bar_chart, grouped_shares
from dos_edu.art.diagrams import capitalized
from dos_edu.art.markup import Child, Html, join, picture_of, tag
from dos_edu.errors import DosError
from dos_edu.game.card import Card, Cards
from dos_edu.game.rules import PRESETS
from dos_edu.i18n import _, decimal, exact, ngettext
from dos_edu.maths.events import Combination, Comparison, Event
from dos_edu.maths.measures import Held, MatchCount, Measure, SampleSpace

_MOST_CARDS = 12
_ROW = "display:flex;flex-wrap:wrap;align-items:center;gap:.4em .6em"
_BOX = "border:1px solid #8888;border-radius:.7em;padding:.4em .7em;min-width:0"


def event_picture(event: Event) -> Html:
    return _framed(_("Event: the hand has"), _parts(event))


def measure_picture(measure: Measure) -> Html:
    return _framed(_("Quantity: count the hand’s"), _phrase(str(measure), measure))


def distribution_picture(
    chances: Mapping[int, Any], mean: Any, measure: Measure, space: SampleSpace, given: Event | None
) -> Html:
    name, average = capitalized(str(measure)), exact(mean)
    chart = bar_chart(grouped_shares({"": chances}), _("Value"), _("Chance"), shares=True)
    notes = [setting(space)]
    if given is not None:
        notes.append(_("Only the hands with {event} count.").format(event=given))
    if len(chances) > MAX_GROUPS:
        notes.append(_("Its {count} values are shown in groups.").format(count=len(chances)))
    return _framed(
        _("Distribution"),
        _phrase(name, measure),
        tag("div", " ".join(notes), style="font-size:.9em"),
        chart.html,
        tag("div", tag("b", _("Mean: {value}").format(value=_mean(average)))),
        width="min(100%,38em)",
    )


def _mean(mean: Fraction) -> str:
    if mean.denominator == 1:
        return decimal(mean)
    sign = "=" if (100 * mean).denominator == 1 else "≈"
    return f"{mean} {sign} {decimal(mean)}" if mean.denominator < 10_000 else f"≈ {decimal(mean)}"


def setting(space: SampleSpace) -> str:
    """Which hands a figure is about."""
    size = space.hand_size
    text = ngettext("Hands of {count} card.", "Hands of {count} cards.", size).format(count=size)
    if space.center:
        text += " " + _("Center row: {cards}.").format(cards=card_names(space.center))
    return text


def _framed(kind: str, *parts: Child, width: str = "fit-content") -> Html:
    style = (
        f"display:grid;grid-template-columns:100%;gap:.4em;width:{width};max-width:100%;"
        f"box-sizing:border-box;margin:.4em 0;padding:.2em 0 .2em .8em;border-left:4px solid {BLUE}"
    )
    return tag("div.event", tag("div", kind, style="font-size:.9em"), parts, style=style)


def _parts(event: Event) -> Html:
    """Boxes within boxes stand for parentheses."""
    if isinstance(event, Comparison):
        return _phrase(str(event), event.measure)
    assert isinstance(event, Combination)
    word = (_(" and ") if event.sign == "&" else _(" or ")).strip()
    first, *others = (tag("div", _parts(part), style=_BOX) for part in event.parts)
    return tag("div", first, (join(" ", tag("i", word), " ", box) for box in others), style=_ROW)


def _phrase(words: str, measure: Measure) -> Html:
    text = tag("b", words, style="overflow-wrap:anywhere")
    return tag("div", text, _small_cards(_examples(measure)), style=_ROW)


def _examples(measure: Measure) -> Sequence[Card]:
    """The cards that it counts, or the center card that it is on."""
    if isinstance(measure, MatchCount) and measure.on:
        return [measure.on]
    if not isinstance(measure, Held):
        return []
    if isinstance(measure.what, Cards):
        return measure.what
    # An event belongs to no deck, so these are from the classic one.
    faces = sorted(dict.fromkeys(PRESETS["classic"].deck), key=lambda card: card.number is None)
    try:
        return [card for card in faces if measure.fits(card)]
    except DosError:  # The author's function may be meant for another deck.
        return []


def _small_cards(cards: Sequence[Card]) -> Child:
    if not cards:
        return None
    shown = cards[:_MOST_CARDS]
    faces = (
        tag("g", card_face(card), transform=f"translate({106 * place})")
        for place, card in enumerate(shown)
    )
    width, names = 106 * len(shown) - 6, card_names(shown)
    style = f"width:{width / 58:.2f}em;max-width:100%;height:auto;margin:0"
    picture = picture_of(svg_document(width, 144, names, faces), names, style=style)
    return picture, len(cards) > len(shown) and tag("span", f"+{len(cards) - len(shown)}")
