"""Exact counts, chances and distributions. Nothing here is sampled."""

from collections import Counter
from collections.abc import Iterator, Mapping

from sympy import Rational

from dos_edu.errors import DosError
from dos_edu.game.notation import CardsLike, cards
from dos_edu.game.rules import Rules
from dos_edu.i18n import _
from dos_edu.maths.counting import joint_counts
from dos_edu.maths.events import (
    Event,
    EventLike,
    QuantityLike,
    read_condition,
    read_event,
    read_measure,
)
from dos_edu.maths.measures import MatchCount, Measure, SampleSpace, read_space


def caps_for(*events: Event | None) -> dict[Measure, int | None]:
    """The measures in these events, each with the value above which no event cares."""
    caps: dict[Measure, int | None] = {}
    for each in (part for event in events if event is not None for part in event._comparisons()):
        caps[each.measure] = max(each.cap, caps.get(each.measure) or 0)
    return caps


def _outcomes(
    space: SampleSpace, caps: Mapping[Measure, int | None], given: Event | None
) -> list[tuple[dict[Measure, int], int]]:
    """Each combination of values that the condition allows, and how many hands have it."""
    counts = joint_counts(space, caps)
    found = [(dict(zip(caps, values, strict=True)), count) for values, count in counts.items()]
    if given is not None and not (found := [each for each in found if given._holds(each[0])]):
        message = _("The condition cannot happen: no hand here has {event}. Change given=.")
        raise DosError(message.format(event=given))
    return found


def truth_counts(
    space: SampleSpace, *events: Event, given: Event | None = None
) -> Counter[tuple[bool, ...]]:
    """For two events, how many hands are (True, True), (True, False) and so on."""
    counts: Counter[tuple[bool, ...]] = Counter()
    for values, count in _outcomes(space, caps_for(*events, given), given):
        counts[tuple(event._holds(values) for event in events)] += count
    return counts


def value_counts(space: SampleSpace, measure: Measure, given: Event | None) -> dict[int, int]:
    """How many hands have each value that occurs, from the lowest up."""
    counts: Counter[int] = Counter()
    for values, count in _outcomes(space, caps_for(given) | {measure: None}, given):
        counts[values[measure]] += count
    return dict(sorted(counts.items()))


def chance(
    event: EventLike,
    center: CardsLike,
    hand_size: int = 7,
    rules: Rules | str = "classic",
    *,
    given: EventLike | None = None,
) -> Rational:
    """The exact chance that a hand from the rest of the deck has the event.

    Args:
        event: An event such as `held("red") >= 2`. A kind of match, such as "double", stands for
            `match_count("double") >= 1`. A function of the hand works for small hands.
        center: The center row, such as "R7" or "R7 Y8", or "" for none.
        hand_size: How many cards a hand has, from 0 to 30.
        rules: A `Rules`, or the name of a preset.
        given: Another event. Only the hands that have it count.

    Example:
        >>> from dos_edu import chance, held
        >>> chance("single", "R7", hand_size=1)
        15/107
        >>> chance("double", "R7", given=held("#") >= 1)
        5591525377/5594470501
    """
    asked, condition = read_event(event), read_condition(given)
    counts = truth_counts(read_space(center, hand_size, rules), asked, given=condition)
    return Rational(counts[True,], counts.total())


def count_hands(
    event: EventLike, center: CardsLike, hand_size: int = 7, rules: Rules | str = "classic"
) -> int:
    """How many hands have the event. Two copies of a card count as different cards.

    Args:
        event: As for `chance`.
        center: The center row, such as "R7" or "R7 Y8", or "" for none.
        hand_size: How many cards a hand has, from 0 to 30.
        rules: A `Rules`, or the name of a preset.

    Example:
        >>> from dos_edu import count_hands, held
        >>> count_hands(held("#") == 2, "R7", hand_size=2)
        28
    """
    return truth_counts(read_space(center, hand_size, rules), read_event(event))[True,]


class Distribution(Mapping[int, Rational]):
    """A mapping from each value that a quantity can have to its chance, with their `mean`."""

    def __init__(self, space: SampleSpace, measure: Measure, given: Event | None) -> None:
        counts = value_counts(space, measure, given)
        total = sum(counts.values())
        self._chances = {value: Rational(count, total) for value, count in counts.items()}
        self._mean = Rational(sum(value * count for value, count in counts.items()), total)
        self._space, self._measure, self._given = space, measure, given

    @property
    def mean(self) -> Rational:
        """The expected value: each value times its chance, added up."""
        return self._mean

    def __getitem__(self, value: int) -> Rational:
        return self._chances[value]

    def __iter__(self) -> Iterator[int]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __repr__(self) -> str:
        return repr(self._chances)

    def _repr_html_(self) -> str:
        from dos_edu.art.events import distribution_picture

        return distribution_picture(self, self.mean, self._measure, self._space, self._given)


def distribution(
    quantity: QuantityLike,
    center: CardsLike,
    hand_size: int = 7,
    rules: Rules | str = "classic",
    *,
    given: EventLike | None = None,
) -> Distribution:
    """The exact chance of each value that a quantity can have. The result also has a `mean`.

    Args:
        quantity: Such as `held("red")`, `match_count("double")` or `points()`. A function that
            gives a whole number for a hand works for small hands.
        center: The center row, such as "R7" or "R7 Y8", or "" for none.
        hand_size: How many cards a hand has, from 0 to 30.
        rules: A `Rules`, or the name of a preset.
        given: An event. Only the hands that have it count.

    Example:
        >>> from dos_edu import distribution, held
        >>> reds = distribution(held("red"), "", hand_size=2)
        >>> dict(reds), reds.mean
        ({0: 581/963, 1: 112/321, 2: 46/963}, 4/9)
    """
    measure, condition = read_measure(quantity), read_condition(given)
    return Distribution(read_space(center, hand_size, rules), measure, condition)


def double_match_counts(
    target: CardsLike, hand_size: int = 7, rules: Rules | str = "classic"
) -> dict[int, int]:
    """For each k that occurs, how many hands hold exactly k pairs that match `target`.

    Hands are dealt from the deck less the target, and two copies of a card count as different
    cards. Pairs may share a card, and pairs with wilds count.

    Args:
        target: One center card, such as "R7".
        hand_size: How many cards a hand has, from 0 to 30.
        rules: A `Rules`, or the name of a preset.

    Example:
        >>> from dos_edu import double_match_counts
        >>> double_match_counts("R7", hand_size=2)
        {0: 4715, 1: 956}
    """
    if len(center := cards(target, rules)) != 1:
        raise DosError(_("The target is one card, such as R7."))
    return value_counts(read_space(center, hand_size, rules), MatchCount("double"), None)
