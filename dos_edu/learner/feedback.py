"""What the kit says to a learner, and why some cards do not fit a center card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from dos_edu.game.card import WILD_DOS, Card
from dos_edu.i18n import _, ngettext
from dos_edu.learner.slips import SLIPS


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

    def __post_init__(self) -> None:
        assert self.slip is None or self.slip in SLIPS, f"{self.slip} is not in the list of slips"

    def calmed(self) -> "Feedback":
        return replace(self, tone="info") if self.tone == "wrong" else self


def diagnose(target: Card, played: Sequence[Card]) -> Feedback:
    """The reason that `played`, which is no match, does not fit `target`."""
    if len(played) > 2:
        return Feedback(_("At most two cards go on one center card."), "wrong", "three-cards")
    # A # that does not fit always makes the sum too big, so it is read as small as it can be.
    parts, goal = tuple(card.number or 1 for card in played), target.number or 10
    slip, reason = _reason(target, played, parts, goal)
    text = f"{distance(parts, goal)} {reason}".strip()
    return Feedback(text, "wrong", slip, SumPicture(parts, goal))


def _reason(
    target: Card, played: Sequence[Card], parts: tuple[int, ...], goal: int
) -> tuple[str, str]:
    if target.number is None:
        return "wild-number", _("A # is never more than 10.")
    if any(card.number is None for card in played):
        return "wild-number", _("A # is at least 1. It is never 0.")
    fits_as_any_number = len(parts) == 1 or sum(parts) - 2 < goal
    if target == WILD_DOS or (WILD_DOS in played and fits_as_any_number):
        return "wild-dos", _("A Wild DOS can be any color, but its number is always 2.")
    if len(parts) == 2 and max(parts) - min(parts) == goal:
        reason = _("{big} − {small} is {goal}, but in DOS we add.")
        return "difference", reason.format(big=max(parts), small=min(parts), goal=goal)
    if all(card.color == target.color for card in played):
        return "color-only", _("The color is only a bonus. The number must fit.")
    return miscount(sum(parts), goal), ""


def miscount(total: int, goal: int) -> str:
    return "off-by-one" if abs(total - goal) == 1 else "too-high" if total > goal else "too-low"


def too_far(given: int, right: int) -> str:
    """Which way a number is wrong, without giving the right one away."""
    text = _("{number} is too many.") if given > right else _("{number} is too few.")
    return text.format(number=given)


def distance(parts: Sequence[int], goal: int) -> str:
    """ "3 + 5 = 8. That is 1 too many for 7." """
    total = sum(parts)
    if len(parts) == 1:
        return _("{number} is not {goal}.").format(number=total, goal=goal)
    gap = abs(total - goal)
    if total > goal:
        text = ngettext(
            "{sum}. That is one too many for {goal}.",
            "{sum}. That is {gap} too many for {goal}.",
            gap,
        )
    else:
        text = ngettext(
            "{sum}. That is one too few for {goal}.",
            "{sum}. That is {gap} too few for {goal}.",
            gap,
        )
    return text.format(sum=f"{parts[0]} + {parts[1]} = {total}", gap=gap, goal=goal)


def how_many_more(held: Card, target: Card, parts: Sequence[int]) -> str:
    """The hint that asks for the other part. A # has no number until it is given one."""
    start = _("You have {first}.") if held.number else _("Let your # be {first}.")
    center = "" if target.number else _("Let the # in the center row be {total}.")
    sentences = filter(None, [center, start, _("How many more make {total}?")])
    return " ".join(sentences).format(first=parts[0], total=sum(parts))


def likely_target(center: Sequence[Card], played: Sequence[Card]) -> int:
    """Which center card a wrong play was probably meant for."""

    def unlikeliness(index: int) -> tuple[bool, int]:
        feedback = diagnose(center[index], played)
        parts, goal = feedback.picture or ((), 0)
        gap = abs(sum(parts) - goal)
        return gap > 1 and feedback.slip not in ("difference", "color-only"), gap

    return min(range(len(center)), key=unlikeliness)
