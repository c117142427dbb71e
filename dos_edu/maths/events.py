"""Questions about a hand: quantities, the events that comparing them gives, and &, | and ~."""

import operator
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NoReturn, TypeAlias

from dos_edu.errors import DosError, shown, whole_number
from dos_edu.game.card import NUMBERS, Card, Cards, color_words
from dos_edu.game.notation import CardsLike, any_cards
from dos_edu.game.rules import require_choice
from dos_edu.i18n import N_, _
from dos_edu.maths.measures import (
    KINDS,
    HandFunction,
    Held,
    MatchCount,
    Measure,
    Points,
    SampleSpace,
)

MAX_COMPARISONS = 100

# For each sign: its test, its opposite and its words.
_SIGNS: dict[str, tuple[Callable[[int, int], bool], str, str]] = {
    ">=": (operator.ge, "<", N_("at least {amount}")),
    ">": (operator.gt, "<=", N_("more than {amount}")),
    "<=": (operator.le, ">", N_("at most {amount}")),
    "<": (operator.lt, ">=", N_("fewer than {amount}")),
    "==": (operator.eq, "!=", N_("exactly {amount}")),
    "!=": (operator.ne, "==", N_("not exactly {amount}")),
}


def _refusal(message: str) -> Callable[..., NoReturn]:
    """An operator that names the mistake of using it."""

    def refuse(*_operands: object) -> NoReturn:
        raise DosError(_(message))

    return refuse


_needs_parentheses = _refusal(
    N_(
        "&, | and ~ work on events. Compare each quantity with a number, and put parentheses "
        'around each comparison: (held("red") >= 2) & (held(7) >= 1).'
    )
)


class Event(ABC):
    """Something that is true or false of a hand, such as `held("red") >= 2`.

    Events combine with `&` (and), `|` (or) and `~` (not). `str(event)` says it in words.
    """

    @abstractmethod
    def _comparisons(self) -> Iterator["Comparison"]:
        """Those that it is made of."""

    @abstractmethod
    def _holds(self, values: Mapping[Measure, int]) -> bool:
        """Whether it is true of a hand with these values."""

    @abstractmethod
    def __invert__(self) -> "Event":
        """The opposite event."""

    def __and__(self, other: "EventLike") -> "Event":
        return _joined("&", self, other)

    def __rand__(self, other: "EventLike") -> "Event":
        return _joined("&", other, self)

    def __or__(self, other: "EventLike") -> "Event":
        return _joined("|", self, other)

    def __ror__(self, other: "EventLike") -> "Event":
        return _joined("|", other, self)

    __bool__ = _refusal(
        N_(
            "An event is not yet true or false, so “and”, “or”, “not”, “if” and chains such as "
            "1 <= x <= 3 cannot take it. Use & for and, | for or and ~ for not: "
            "(held(7) >= 1) & (held(7) <= 3)."
        )
    )
    __ge__ = __gt__ = __le__ = __lt__ = _needs_parentheses
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = __xor__ = _refusal(
        N_("An event is not a number. Combine events with &, | and ~, or ask for its chance().")
    )

    def _repr_html_(self) -> str:
        from dos_edu.art.events import event_picture

        return event_picture(self)


EventLike: TypeAlias = Event | str | Callable[[Cards], object]


@dataclass(frozen=True, repr=False)
class Comparison(Event):
    """An event that compares one measure with a number."""

    measure: Measure
    sign: str
    number: int

    @property
    def cap(self) -> int:
        """From this value up, the answer no longer changes."""
        return max(0, self.number + (self.sign not in (">=", "<")))

    def _comparisons(self) -> Iterator["Comparison"]:
        yield self

    def _holds(self, values: Mapping[Measure, int]) -> bool:
        return _SIGNS[self.sign][0](values[self.measure], self.number)

    def __invert__(self) -> Event:
        return replace(self, sign=_SIGNS[self.sign][1])

    def __str__(self) -> str:
        measure, is_none = (
            self.measure,
            (self.sign, self.number) in (("==", 0), ("<=", 0), ("<", 1)),
        )
        if isinstance(measure, HandFunction):
            return _("not “{name}”").format(name=measure) if is_none else str(measure)
        if is_none:
            return measure.placed(_("no {things}").format(things=measure.noun()))
        sign, number = (
            (">=", 1) if (self.sign, self.number) == ("!=", 0) else (self.sign, self.number)
        )
        return measure.placed(_(_SIGNS[sign][2]).format(amount=measure.amount(number)))

    def __repr__(self) -> str:
        return f"{self.measure!r} {self.sign} {self.number}"


@dataclass(frozen=True, repr=False)
class Combination(Event):
    """An event that needs all of its parts (`&`) or any of them (`|`)."""

    sign: str
    parts: tuple[Event, ...]

    def _comparisons(self) -> Iterator[Comparison]:
        for part in self.parts:
            yield from part._comparisons()

    def _holds(self, values: Mapping[Measure, int]) -> bool:
        return (all if self.sign == "&" else any)(part._holds(values) for part in self.parts)

    def __invert__(self) -> Event:
        return Combination("|" if self.sign == "&" else "&", tuple(~part for part in self.parts))

    def __str__(self) -> str:
        words = (f"({part})" if isinstance(part, Combination) else str(part) for part in self.parts)
        return (_(" and ") if self.sign == "&" else _(" or ")).join(words)

    def __repr__(self) -> str:
        return f" {self.sign} ".join(f"({part!r})" for part in self.parts)


def _joined(sign: str, *operands: object) -> Event:
    parts: list[Event] = []
    for operand in operands:
        if isinstance(operand, Quantity) or whole_number(operand) is not None:
            _needs_parentheses()
        event = read_event(operand)
        parts += event.parts if isinstance(event, Combination) and event.sign == sign else [event]
    joined = Combination(sign, tuple(parts))
    if len(list(joined._comparisons())) > MAX_COMPARISONS:
        raise DosError(_("An event can have at most {limit} parts.").format(limit=MAX_COMPARISONS))
    return joined


def _compares(sign: str) -> Callable[["Quantity", object], Event]:
    def compare(quantity: "Quantity", other: object) -> Event:
        if (number := whole_number(other)) is None:
            message = _(
                "Compare a quantity with a whole number, not with {value}. For any other "
                "question, write a function of the hand."
            )
            raise DosError(message.format(value=shown(other)))
        return Comparison(quantity._measure, sign, number)

    return compare


class Quantity:
    """A whole number that a hand has, such as `held("red")`.

    Comparing it with a whole number gives an event. `str(quantity)` says it in words.
    """

    def __init__(self, measure: Measure) -> None:
        self._measure = measure

    __ge__, __gt__, __le__, __lt__ = map(_compares, (">=", ">", "<=", "<"))
    __eq__, __ne__ = map(_compares, ("==", "!="))  # type: ignore[assignment]
    __hash__ = object.__hash__
    __array_ufunc__ = None  # So that a numpy number on the left leaves the comparison to this.

    __and__ = __rand__ = __or__ = __ror__ = __invert__ = _needs_parentheses
    __bool__ = _refusal(
        N_(
            "A quantity is not yet true or false. Compare it with a number, as in held(7) >= 1, "
            "and use & for and, | for or and ~ for not."
        )
    )
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __mod__ = _refusal(
        N_(
            "A quantity can only be compared with a whole number. To count several sorts of "
            "cards together, give held() a function of a card."
        )
    )

    def __str__(self) -> str:
        return str(self._measure)

    def __repr__(self) -> str:
        return repr(self._measure)

    def _repr_html_(self) -> str:
        from dos_edu.art.events import measure_picture

        return measure_picture(self._measure)


QuantityLike: TypeAlias = Quantity | Callable[[Cards], object]


def held(what: CardsLike | int | Callable[[Card], object]) -> Quantity:
    """How many cards of the hand fit `what`, going by what is printed on them.

    A Wild DOS is a 2 of no color, and a # has a color and no number.

    Args:
        what: A color ("red"), a number (7), "#", some cards ("W2" or "R3 B4"), or a function that
            takes a card and returns True or False.

    Example:
        >>> from dos_edu import chance, held
        >>> print(held("red") >= 2)
        at least 2 red cards
        >>> chance(held("red") >= 1, "", hand_size=1)
        2/9
    """
    word = unicodedata.normalize("NFKC", what).strip().lower() if isinstance(what, str) else ""
    number = int(word) if word.isdecimal() and len(word) < 3 else whole_number(what)
    if number in NUMBERS or word in ("#", "♯"):
        return Quantity(Held(number))
    if word in color_words():
        return Quantity(Held(color_words()[word]))
    if callable(what):
        return Quantity(Held(what))
    try:
        if listed := Cards(dict.fromkeys(any_cards(what))):
            return Quantity(Held(listed))
    except DosError:
        pass
    message = _(
        'held() takes a color such as "red", a number from 1 to 10, "#", cards such as "R3 B4", '
        "or a function of a card. It cannot take {value}."
    )
    raise DosError(message.format(value=shown(what)))


def match_count(kind: str = "any", on: CardsLike | None = None) -> Quantity:
    """How many matches of a kind the hand has, as `matches` lists them. They may share cards.

    Args:
        kind: "single", "double", "color", "single_color", "double_color" or "any".
        on: One card of the center row. By default, the matches on all its cards are added up.

    Example:
        >>> from dos_edu import chance, match_count
        >>> on_both = (match_count(on="R7") >= 1) & (match_count(on="B4") >= 1)
        >>> chance(on_both, "R7 B4")
        20704856043/24370067800
    """
    require_choice("kind", kind, tuple(KINDS))
    if on is None:
        return Quantity(MatchCount(kind))
    if len(targets := any_cards(on)) != 1:
        raise DosError(_("on= takes one card of the center row, such as R7."))
    return Quantity(MatchCount(kind, *targets))


def points() -> Quantity:
    """What the hand scores under the rules, as `score` gives it.

    Example:
        >>> from dos_edu import chance, points
        >>> chance(points() >= 20, "", hand_size=1)
        5/27
    """
    return Quantity(Points())


def read_event(event: object, name: str = "event") -> Event:
    """An author's argument called `name`: an event, a kind of match, or a function of the hand."""
    if isinstance(event, Event):
        return event
    if isinstance(event, str):
        with suppress(DosError):
            event = held(event)  # Such as "#" or "red", which the next message explains best.
    if isinstance(event, str):
        require_choice(name, event, tuple(KINDS))
        return match_count(event) >= 1
    if isinstance(event, Quantity):
        message = _(
            "{quantity} is a quantity, but {name}= needs an event. Compare it with a number, as "
            "in {quantity} >= 1."
        )
        raise DosError(message.format(quantity=repr(event), name=name))
    if callable(event):
        return Comparison(HandFunction(_own(event), is_test=True), ">=", 1)
    message = _(
        '{name}= needs an event such as held("red") >= 2, a kind of match such as "double", or '
        "a function of the hand. It cannot be {value}."
    )
    raise DosError(message.format(name=name, value=shown(event)))


def read_condition(given: object) -> Event | None:
    return None if given is None else read_event(given, "given")


def read_measure(quantity: object) -> Measure:
    if isinstance(quantity, Quantity):
        return quantity._measure
    if callable(quantity):
        return HandFunction(_own(quantity), is_test=False)
    message = _(
        'This needs a quantity, such as held("red"), match_count("double") or points(), and not '
        "{value}. For an event, use chance()."
    )
    raise DosError(message.format(value=shown(quantity)))


def _own(function: Callable[..., object]) -> Callable[..., object]:
    if function in (held, match_count, points):
        message = _("Call {name}, as in {name}(…). Without parentheses it is only a name.")
        raise DosError(message.format(name=function.__name__))
    return function


def hand_test(event: Event, space: SampleSpace) -> Callable[[Sequence[Card]], bool]:
    """A function that says whether one hand has the event."""
    readers = {each.measure: each.measure.reader(space) for each in event._comparisons()}
    return lambda hand: event._holds({measure: read(hand) for measure, read in readers.items()})
