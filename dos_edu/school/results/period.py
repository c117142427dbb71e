"""The days that a report covers, and how a day is read and written."""

from dataclasses import dataclass
from datetime import date

from dos_edu.errors import DosError
from dos_edu.i18n import _


@dataclass(frozen=True)
class Period:
    """From `first` to `last`, both included. None leaves that end open."""

    first: date | None = None
    last: date | None = None

    def __post_init__(self) -> None:
        if self.first and self.last and self.first > self.last:
            raise DosError(_("The period ends before it begins. Swap the two dates."))

    def __contains__(self, day: date) -> bool:
        return (self.first or day) <= day <= (self.last or day)

    def __str__(self) -> str:
        first, last = (written_day(day) if day else "" for day in (self.first, self.last))
        if first == last:
            return first
        if first and last:
            return _("{first} to {last}").format(first=first, last=last)
        text = _("From {day}") if first else _("Up to {day}")
        return text.format(day=first or last)


ALL_TIME = Period()


def read_period(first: str, last: str) -> Period:
    """From two dates such as 2026-09-30, of which either may be empty."""
    return Period(_read_day(first), _read_day(last))


def _read_day(text: str) -> date | None:
    try:
        return date.fromisoformat(text.strip()) if text.strip() else None
    except ValueError:
        problem = _("“{text}” is not a date. Write the year, month and day, like 2026-09-30.")
        raise DosError(problem.format(text=text[:30])) from None


def written_day(day: date, *, with_year: bool = True) -> str:
    month = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[day.month - 1]
    text = _("{month} {day}, {year}") if with_year else _("{month} {day}")
    return text.format(month=month, day=day.day, year=day.year)
