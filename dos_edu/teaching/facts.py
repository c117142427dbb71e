"""The 25 sums up to 10, and how well a learner knows one."""

from typing import NamedTuple

REMEMBERED = 5  # Results per fact.
OWNED_AFTER = 2  # First tries in a row.


class Fact(NamedTuple):
    """3 + 4 and 4 + 3 are one fact. Its text, "3+4", is its stored id."""

    small: int
    large: int

    @property
    def total(self) -> int:
        return self.small + self.large

    def __str__(self) -> str:
        return f"{self.small}+{self.large}"


FACTS = tuple(Fact(a, total - a) for total in range(2, 11) for a in range(1, total // 2 + 1))


class FactRecord(NamedTuple):
    """`right` counts unaided first tries. `recent` has a 1 or a 0 per result, newest last."""

    asked: int = 0
    right: int = 0
    recent: str = ""

    def after(self, first_try: bool) -> "FactRecord":
        recent = f"{self.recent}{first_try:d}"[-REMEMBERED:]
        return FactRecord(self.asked + 1, self.right + first_try, recent)

    @property
    def state(self) -> str:
        """One of "new", "missed" (the last time), "learning" and "owned"."""
        if not self.recent:
            return "new"
        if self.recent.endswith("0"):
            return "missed"
        return "owned" if self.recent.endswith("1" * OWNED_AFTER) else "learning"
