"""Which taps count. A tap belongs to the screen on which it was made."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

Action = Callable[..., object]


class Once(partial[object]):
    """An action that nobody means to repeat before seeing what it did, such as an answer."""


@dataclass(frozen=True)
class Drop:
    """The action of a place where a card of the hand is dropped. It gets that card's key."""

    action: Callable[[int], object]

    def __call__(self, card: str) -> None:
        row, _dash, position = card.rpartition("-")
        if row == "hand":
            self.action(int(position))


class Control(NamedTuple):
    """A button or form on a screen, and what a tap on it does."""

    action: Action
    meaning: str  # What it shows. Under one key, another meaning is another control.


class Controls:
    """The controls of the latest screen, and since which `version` each has been there."""

    def __init__(self) -> None:
        self.version = secrets.randbits(40)  # So no tap on another desk's screen fits this one.
        self.now: dict[str, Control] = {}
        self._since: dict[str, int] = {}
        self._last: tuple[object, int, bool] = (None, 0, False)

    def replace(self, controls: dict[str, Control]) -> None:
        self.version += 1
        self._since = {
            key: self._since[key] if self._means(key, control.meaning) else self.version
            for key, control in controls.items()
        }
        self.now = controls

    def _means(self, key: str, meaning: str) -> bool:
        return key in self.now and self.now[key].meaning == meaning

    def _fits(self, key: object, seen: int) -> bool:
        return isinstance(key, str) and key in self.now and self._since[key] <= seen <= self.version

    def admit(self, key: str, arguments: Sequence[object], seen: int) -> bool:
        """Whether the control has not changed since screen `seen`, and this tap is no echo."""
        if not self._fits(key, seen):
            return False
        action = self.now[key].action
        if isinstance(action, Drop) and not all(self._fits(card, seen) for card in arguments):
            return False
        tap, is_once = (key, arguments), isinstance(action, Once | Drop)
        last, taken_at, was_once = self._last
        if tap == last and seen <= taken_at and (is_once or was_once):
            return False
        self._last = (tap, self.version, is_once)
        self.version += 1
        return True
