"""What the kit says to a learner."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple


class SumPicture(NamedTuple):
    """A sum to draw: one or two addends, and the total that they aim for."""

    parts: tuple[int, ...]
    target: int


@dataclass(frozen=True)
class Feedback:
    """A message. `slip` is the stable id of the mistake, if it is a known one."""

    text: str
    tone: Literal["info", "good", "wrong"] = "info"
    slip: str | None = None
    picture: SumPicture | None = None

    def calmed(self) -> "Feedback":
        """For when the learner tries again: the reason stays, but it no longer frowns."""
        return replace(self, tone="info") if self.tone == "wrong" else self
