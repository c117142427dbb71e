"""Hands dealt at random for one question, to set beside its exact answer."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from io import StringIO
from itertools import combinations, islice
from random import Random
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from dos_edu.errors import DosError, whole_number
from dos_edu.game.card import Card
from dos_edu.game.notation import DealtCards, cards
from dos_edu.maths.counting import TooMuchWork
from dos_edu.maths.events import Event, Quantity, hand_test, read_event, read_measure
from dos_edu.maths.exact import caps_for, truth_counts, value_counts
from dos_edu.maths.measures import (
    CardSum,
    HandFunction,
    Held,
    Measure,
    Points,
    SampleSpace,
)
from dos_edu.maths.tally import Tally
from dos_edu.time_limit import CodeFailed, TooSlow, call_with_time_limit
from dos_edu.time_share import sharing

MAX_HANDS = 10_000
BATCH = 100
RECENT = 12
_TRAIL_KEPT = 200  # Points. Only a run of many single hands has more.
_CARDS_PER_STEP = 1500  # Short enough for a tap on Stop to get through.
_STEPS_PER_SHOWN_HAND = 15  # A new hand at every step would only flicker.
_STEP_SECONDS = 0.2  # An author's function may be slow. Then a step has fewer hands,
_WAIT_SECONDS = 2  # and so has a batch, and listing every hand is given up.
_IN_CLASS = 0.1  # The part of those times that one pupil may keep a class waiting.

_T = TypeVar("_T")


class Outcome(NamedTuple):
    """A dealt hand and its value: 1 or 0 for an event, and None if the hand was set aside."""

    hand: Sequence[Card]
    value: int | None


class Trial:
    """What is asked of each dealt hand: an event or a measure, and perhaps a condition.

    `exact` has the chance of each value, or is None if that is out of reach. If an author's
    function fails, `problem` says how. Any other mistake is a `DosError`.
    """

    def __init__(self, asked: object, space: SampleSpace, given: Event | None = None) -> None:
        self.space, self.given, self.problem = space, given, ""
        self.exact: dict[int, Fraction] | None = None
        try:
            self._ask(read_measure(asked) if isinstance(asked, Quantity) else read_event(asked))
            if self.has_function:
                tried = self._try_out()
                if callable(asked) and tried and all(_gives_number(asked, hand) for hand in tried):
                    self._ask(read_measure(asked))
            self.exact = self._count()
        except CodeFailed as error:
            self.problem = str(error)

    def _ask(self, asked: Event | Measure) -> None:
        self.asked, self.is_event = asked, isinstance(asked, Event)
        caps = caps_for(asked) if isinstance(asked, Event) else {asked: None}
        measures = [*caps, *caps_for(self.given)]
        self.has_function = any(isinstance(measure, HandFunction) for measure in measures)
        self.functions = [
            part for each in measures for part in vars(each).values() if callable(part)
        ]

        def prepare() -> None:
            space = self.space
            self._read = (
                hand_test(asked, space) if isinstance(asked, Event) else asked.reader(space)
            )
            self._keeps = None if self.given is None else hand_test(self.given, space)
            self._weights = [
                (measure.weights(space), cap)
                for measure, cap in caps.items()
                if isinstance(measure, CardSum) and not isinstance(measure, Points)
            ]

        if any(isinstance(measure, Held) and callable(measure.what) for measure in measures):
            _guarded(prepare)
        else:
            prepare()

    def _try_out(self) -> list[Sequence[Card]]:
        """Some hands that are kept. They are the same at every run, and so is a failure."""
        hands = self.within(_STEP_SECONDS, islice(self.hands(Random(0)), BATCH))
        return [outcome.hand for outcome in hands if outcome.value is not None][:RECENT]

    def _count(self) -> dict[int, Fraction] | None:
        def count() -> dict[int, int]:
            with suppress(TooMuchWork):
                if isinstance(self.asked, Measure):
                    return value_counts(self.space, self.asked, self.given)
                truths = truth_counts(self.space, self.asked, given=self.given)
                return {0: truths[False,], 1: truths[True,]}
            return {}

        try:
            counts = _guarded(count, seconds=_WAIT_SECONDS) if self.has_function else count()
        except CodeFailed as error:
            if isinstance(error.__cause__, DosError):
                raise
            return None  # The function has ended for the hands that were tried, so it is only slow.
        total = sum(counts.values())
        return {value: Fraction(count, total) for value, count in counts.items()} or None

    @cached_property
    def mean(self) -> Fraction | None:
        """The exact chance of an event, or the expected value of a measure."""
        if self.exact is None:
            return None
        return sum((value * share for value, share in self.exact.items()), Fraction())

    def hands(self, rng: Random) -> Iterator[list[Card]]:
        rest = list(self.space.rest.elements())
        while True:
            yield rng.sample(rest, self.space.hand_size)

    def within(self, seconds: float, hands: Iterator[list[Card]]) -> Iterator[Outcome]:
        """The outcome of each hand, or of as many as an author's function has time for."""
        due = monotonic() + seconds
        for hand in hands:
            value = _guarded(self._value, hand) if self.has_function else self._value(hand)
            yield Outcome(hand, value)
            if self.has_function and monotonic() > due:
                return

    def _value(self, hand: Sequence[Card]) -> int | None:
        return int(self._read(hand)) if self._keeps is None or self._keeps(hand) else None

    def counted(self, hand: Sequence[Card]) -> set[int]:
        """The places of the cards that the question counts, with no more pairs than it needs."""
        places: set[int] = set()
        for weights, cap in self._weights:
            alone = [place for place, card in enumerate(hand) if weights.alone(card)]
            pairs = (
                (first, second)
                for first, second in combinations(range(len(hand)), 2)
                if weights.pair and weights.pair(hand[first], hand[second])
            )
            places.update(alone, *islice(pairs, None if cap is None else max(0, cap - len(alone))))
        return places


def _guarded(function: Callable[..., _T], *arguments: object, **limit: int) -> _T:
    """What it prints is dropped, since thousands of hands would flood the page."""
    return call_with_time_limit(function, *arguments, printed=StringIO(), **limit)


def _patience(seconds: float) -> float:
    return seconds * _IN_CLASS if sharing() else seconds


def _gives_number(function: Callable[..., object], hand: Sequence[Card]) -> bool:
    return whole_number(_guarded(function, DealtCards(hand))) is not None


class Sample:
    """The hands dealt for one trial.

    Of those `dealt`, `hands` were kept, and `hits` is the sum of their values. `trail` has the hits
    and the hands after each step, and `recent` ends with the hand that is in view.
    """

    def __init__(self, trial: Trial, rng: Random) -> None:
        self.trial, self._hands = trial, trial.hands(rng)
        self.dealt = self.hands = self.hits = self._steps = 0
        self.values: Counter[int] = Counter()
        self.trail: list[tuple[int, int]] = []
        self.recent: deque[Outcome] = deque(maxlen=RECENT)
        self.running, self.problem = False, trial.problem

    @property
    def is_over(self) -> bool:
        return self.dealt == MAX_HANDS or bool(self.problem)

    @property
    def mean(self) -> Fraction | None:
        return Fraction(self.hits, self.hands) if self.hands else None

    @property
    def tally(self) -> Tally:
        squares = sum(value * value * count for value, count in self.values.items())
        return Tally(self.hands, self.hits, squares)

    def result(self) -> dict[str, Any]:
        """As JSON. A class stores this and no seed, as it has too many hands to deal them again."""
        trail = self.trail[:: -1 - len(self.trail) // _TRAIL_KEPT][::-1]
        last = [[" ".join(map(str, hand)), value] for hand, value in list(self.recent)[-1:]]
        return {"dealt": self.dealt, "values": [*self.values.items()], "trail": trail, "last": last}

    def go_on_from(self, result: dict[str, Any]) -> None:
        self.dealt, self.values = result["dealt"], Counter(dict(result["values"]))
        self.hands = self.values.total()
        self.hits = sum(value * count for value, count in self.values.items())
        self.trail = [(hits, hands) for hits, hands in result["trail"]]
        rules = self.trial.space.rules
        self.recent.extend(Outcome(cards(hand, rules), value) for hand, value in result["last"])

    def toggle(self) -> None:
        self.running = not self.running and not self.is_over

    def step(self) -> None:
        self.deal(self._stride)

    @property
    def _stride(self) -> int:
        """A few hands at first, while each one moves the share, and more later."""
        return min(1 + self.dealt // 25, _CARDS_PER_STEP // self.trial.space.hand_size)

    def deal_batch(self, count: int = BATCH) -> None:
        """In steps too, so that the trail shows how the share moved."""
        goal, due = self.dealt + count, monotonic() + _patience(_WAIT_SECONDS)
        while self.dealt < goal and not self.is_over:
            self.deal(min(self._stride, goal - self.dealt))
            if self.trial.has_function and monotonic() > due:
                return

    def deal(self, count: int = 1) -> None:
        if self.is_over:
            return
        hands, before = islice(self._hands, min(count, MAX_HANDS - self.dealt)), self.hands
        is_shown = not self.running or self._steps % _STEPS_PER_SHOWN_HAND == 0
        try:
            for outcome in self.trial.within(_patience(_STEP_SECONDS), hands):
                self.dealt += 1
                if outcome.value is not None:
                    self.hands, self.hits = self.hands + 1, self.hits + outcome.value
                    self.values[outcome.value] += 1
                if is_shown:
                    self.recent.append(outcome)
        except TooSlow:  # It passes, so the run can go on later.
            self.running = False
            raise
        except CodeFailed as error:
            self.problem = str(error)
        finally:
            if self.hands > before:
                self.trail.append((self.hits, self.hands))
        self._steps += 1
        self.running = self.running and not self.is_over
