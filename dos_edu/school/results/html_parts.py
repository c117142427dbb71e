"""The small parts that the report's HTML is made of."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.i18n import _
from dos_edu.school.results.topics import Topic

T = TypeVar("T")
SIGNS = {"owned": "✓", "learning": "◐", "missed": "✕", "started": "○", "new": "·"}


class Medium:
    """Where a report is read. This one is a file, which holds everything and has no buttons."""

    OPEN_AT_FIRST = 5

    def actions(self, key: str, title: str, topic: Topic) -> Child:
        """Buttons that act on a finding."""
        return None

    def newest(self, key: str, items: Sequence[T]) -> tuple[Sequence[T], Child]:
        """The items to show, and a way to see the rest."""
        return items, None

    def fold(self, key: str, place: int, head: Html, body: Callable[[], Child]) -> Html:
        """A line that opens. `place` is its place in its list, from 0."""
        parts = tag("summary.fold-head", head), tag("div.fold-body", body())
        return tag("details.fold", parts, open=place < self.OPEN_AT_FIRST)


def section(kind: str, title: str, *children: Child) -> Html:
    return tag(f"section.{kind}", tag("h2", title), *children, data_key=f"report-{kind}")


def aside(*text: Child) -> Html:
    return tag("p.report-aside", *text)


def table(label: str, head: Child, rows: Child, foot: Child = None) -> Html:
    """It scrolls sideways by itself where the screen is narrow, also by keyboard."""
    whole = tag("table", tag("thead", head), tag("tbody", rows), foot and tag("tfoot", foot))
    return tag("div.scrolls", whole, role="group", aria_label=label, tabindex=0)


def headings(*titles: Child) -> Html:
    return tag("tr", (tag("th", title, scope="col") for title in titles))


def row(title: str, *cells: Child) -> Html:
    return tag("tr", tag("th", tag("bdi", title), scope="row"), *cells)


def cells(*values: Child) -> Html:
    return join(tag("td", value) for value in values)


def names(pupils: Iterable[str]) -> Html:
    return Html.escape(_(", ")).join(tag("bdi", name) for name in pupils)


def legend(looks: Iterable[tuple[str, str]]) -> Html:
    keys = (tag("span", tag(f"i.is-{look}", SIGNS[look]), _(name)) for look, name in looks)
    return tag("p.report-legend", keys)


def bar(some: int, total: int) -> Html:
    if not total:
        return tag("span.report-share", _("No answers"))
    filled = tag("i", style=f"width:{100 * some / total:.0f}%")
    return tag("span.report-share", tag("span", filled), some_of(some, total))


def some_of(some: int, total: int) -> str:
    return _("{done} of {total}").format(done=some, total=total)
