"""When a sum that a learner owns comes back to be asked again."""

from datetime import date, timedelta

from dos_edu.learner.profiles import Profiles
from dos_edu.learner.standing import FACTS, Fact

FIRST_REST, LONGEST_REST = timedelta(days=2), timedelta(days=32)
MOST_IN_A_DAY = 6
_DAY = timedelta(days=1)


def day_of_return(fact: Fact, profiles: Profiles) -> date | None:
    """A sum rests two days longer than it has been owned, so each rest is twice the last.

    One that was lost comes back the next day, and one that was never owned does not come back.
    """
    is_owned = profiles.progress.fact(fact).state == "owned"
    if not (held := profiles.progress.held.get(str(fact))):
        return date.min if is_owned else None  # Undated work.
    since, last = map(profiles.day_of, held)
    if last > profiles.today() + _DAY:
        return date.min  # A clock was wrong, so nobody knows how long the sum has rested.
    return last + (min(last - since + FIRST_REST, LONGEST_REST) if is_owned else _DAY)


def returning(profiles: Profiles) -> list[Fact]:
    """The few sums to ask today: the lost ones, then those that have waited longest."""
    days = {fact: day for fact in FACTS if (day := day_of_return(fact, profiles))}
    due = [fact for fact, day in days.items() if day <= profiles.today()]
    due.sort(key=lambda fact: (profiles.progress.fact(fact).state == "owned", days[fact]))
    return due[:MOST_IN_A_DAY]
