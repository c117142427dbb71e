"""Pictures of progress over the weeks, for a pupil or a class."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from math import ceil
from pathlib import Path
from typing import NamedTuple

from dos_edu.art.markup import Html, tag
from dos_edu.i18n import _, decimal, percent
from dos_edu.learner.progress import Progress
from dos_edu.learner.standing import FACTS
from dos_edu.school.results.period import ALL_TIME, Period, written_day

MAX_WEEKS = 52
_LABELS = 5  # As many dates as fit under a chart on a phone.
_STYLE = Html(Path(__file__).with_name("weeks.css").read_text("utf-8"))


class Week(NamedTuple):
    """Questions right at the first try, questions answered, and sums known at the week's end."""

    right: int
    answered: int
    known: float


Weeks = dict[date, Week]  # By their Mondays, oldest first. A week with no work is not there.


def monday_of(day: date) -> date:
    return day - timedelta(day.weekday())


def weeks_of(progress: Progress, period: Period = ALL_TIME) -> Weeks:
    weeks: Weeks = {}
    for day, (right, answered, known) in sorted(progress.days.items()):
        if day in period:
            before = weeks.get(monday := monday_of(day), Week(0, 0, 0))
            weeks[monday] = Week(before.right + right, before.answered + answered, known)
    return weeks


def together(pupils: Sequence[Weeks], leavers: Sequence[Weeks] = ()) -> Weeks:
    """The sums known are an average, in which a pupil who is away keeps what they knew.

    One who has left counts up to their last week.
    """
    everyone, weeks = [*pupils, *leavers], {}
    known: dict[int, float] = {}
    for monday in sorted({monday for pupil in everyone for monday in pupil}):
        there = {n: pupil[monday] for n, pupil in enumerate(everyone) if monday in pupil}
        known |= {n: week.known for n, week in there.items()}
        right, answered, _known = zip(*there.values(), strict=True)
        weeks[monday] = Week(sum(right), sum(answered), sum(known.values()) / len(known))
        for n in there:
            if n >= len(pupils) and monday == max(everyone[n]):
                del known[n]
    return weeks


def weeks_picture(pupils: Sequence[Progress]) -> Html:
    return charts([weeks_of(progress) for progress in pupils])


def charts(pupils: Sequence[Weeks], leavers: Sequence[Weeks] = ()) -> Html:
    """A column for each week with work, in a chart of first tries and one of sums known."""
    every = together(pupils, leavers)
    if not every:
        return tag("p.note", _("The weeks show here after the first answer."))
    weeks = dict(list(every.items())[-MAX_WEEKS:])
    shares = {monday: _share_column(week) for monday, week in weeks.items()}
    known = {monday: _known_column(week) for monday, week in weeks.items()}
    sums = _("Sums known, on average") if len(pupils) + len(leavers) > 1 else _("Sums known")
    note = _("Each column is a week with work, and has the date of its Monday.")
    cut = _("Only the last {count} weeks with work are shown.").format(count=MAX_WEEKS)
    return tag(
        "div.weeks",
        tag("style", _STYLE),
        _chart(_("Right at the first try"), shares),
        any(week.known for week in weeks.values()) and _chart(sums, known),
        tag("p", note, " ", len(every) > MAX_WEEKS and cut),
    )


class _Column(NamedTuple):
    height: float  # From 0 to 1.
    label: str
    in_full: str


def _share_column(week: Week) -> _Column:
    share = week.right / max(week.answered, 1)
    counts = _("{done} of {total}").format(done=week.right, total=week.answered)
    return _Column(share, percent(share, 0) if week.answered else "", counts)


def _known_column(week: Week) -> _Column:
    known = decimal(round(week.known, 1), 0 if week.known % 1 == 0 else 1)
    in_full = _("{done} of {total}").format(done=known, total=len(FACTS))
    return _Column(week.known / len(FACTS), known, in_full)


def _chart(title: str, columns: dict[date, _Column]) -> Html:
    step, items = ceil(len(columns) / _LABELS), []
    for number, (monday, (height, label, in_full)) in enumerate(columns.items(), 1):
        said = _("Week of {day}: {value}").format(day=written_day(monday), value=in_full)
        is_labeled = (len(columns) - number) % step == 0  # The last week always is.
        bar = tag("i", is_labeled and tag("b", label), style=f"height:{height:.0%}")
        day = is_labeled and tag("small", written_day(monday, with_year=False))
        items.append(tag("span", bar, day, role="img", aria_label=said, title=said))
    return tag("figure", tag("figcaption", title), tag("div", items))


def small_charts(weeks: Weeks, mondays: Sequence[date]) -> tuple[Html, Html]:
    """The two charts for a row of a table, with a place for each of the class's `mondays`."""
    shown = [(place, weeks[monday]) for place, monday in enumerate(mondays) if monday in weeks]
    shares = [(place, week.right / week.answered) for place, week in shown if week.answered]
    known = [(place, week.known / len(FACTS)) for place, week in shown]
    last = weeks[max(weeks)]
    return (
        _small(shares, len(mondays), _share_column(last).label),
        _small(known, len(mondays), _known_column(last).label),
    )


def _small(heights: Iterable[tuple[int, float]], places: int, label: str) -> Html:
    path = "".join(f"M{place}.5 21v-{1 + round(20 * height)}" for place, height in heights)
    size = {"viewBox": f"0 0 {places} 21", "preserveAspectRatio": "none"}
    picture = tag("svg", tag("path", d=path), **size, style=f"--weeks:{places}", aria_hidden=True)
    return tag("span.weeks-small", picture, label)
