"""The three tracks of a class task, and how their sums differ."""

from typing import NamedTuple

from dos_edu.i18n import N_

# A code holds a position in here, and has room for only these three.
TRACKS = {"support": N_("Support"), "core": N_("Core"), "stretch": N_("Stretch")}


class Shape(NamedTuple):
    """The size and form of a track's sums. A focus adds sums and hands until it is covered."""

    sums: int
    hands: int
    choices: int  # Cards to choose from, for one sum.
    hand_size: int
    centers: int
    planted: int  # Sums that a hand is built around, at most.
    forms: tuple[str, ...]


SHAPES = {
    "support": Shape(6, 4, choices=3, hand_size=4, centers=1, planted=2, forms=("a+?=c",)),
    "core": Shape(10, 5, choices=5, hand_size=7, centers=2, planted=3, forms=("a+?=c",)),
    "stretch": Shape(10, 5, choices=7, hand_size=8, centers=2, planted=5, forms=("?+a=c", "c=a+?")),
}
