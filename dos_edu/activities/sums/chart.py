"""The chart of the 25 sums, and what a learner sees when it is full."""

from collections.abc import Collection
from itertools import groupby

from dos_edu.activities.catalog import LESSONS
from dos_edu.activities.start import lesson_tile
from dos_edu.art.emblems import emblem
from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, tag
from dos_edu.i18n import N_, _, current_language
from dos_edu.learner.progress import Progress
from dos_edu.learner.standing import FACTS, Fact
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Host

AFTER_THE_CHART = ("12_fact_families", "13_scoring", "daily_puzzle", "04_play")
_STATES = {
    "owned": ("star", N_("Yours!")),
    "learning": ("check", N_("Nearly")),
    "missed": ("again", N_("Try again")),
    "new": ("question", N_("Not tried")),
}


def count_owned(progress: Progress) -> int:
    return sum(progress.fact(fact).state == "owned" for fact in FACTS)


def was_filled(progress: Progress) -> bool:
    """Whether each sum is owned or once was."""
    return all(str(f) in progress.held or progress.fact(f).state == "owned" for f in FACTS)


def chart(progress: Progress, returning: Collection[Fact]) -> Html:
    def chip(fact: Fact) -> Html:
        state, is_back = progress.fact(fact).state, fact in returning
        picture, words = _STATES[state]
        written = f"{fact.small} + {fact.large}"
        label = f"{written} = {fact.total}: {_(words)}" + (f" ({_('Back today')})" * is_back)
        mark = state != "new" and icon(picture)
        style = f"span.fact.{state}" + ".is-back" * is_back
        return tag(style, written, mark, role="img", aria_label=label)

    columns = (
        tag("div.family", tag("b", total, aria_hidden=True), map(chip, facts))
        for total, facts in groupby(FACTS, key=lambda fact: fact.total)
    )
    legend = [
        tag(f"span.fact.{state}", icon(picture), _(words))
        for state, (picture, words) in _STATES.items()
        if state != "new"
    ]
    back = bool(returning) and tag("span.fact.is-back", _("Back today"))
    style = "div.felt.fact-map" + ".is-full" * (count_owned(progress) == len(FACTS))
    return tag(style, tag("div.families", columns), ui.row(legend, back), data_key="chart")


def trophy() -> Html:
    stars = tag("span.sparks", [icon("star")] * 3)
    words = tag("h2", _("All 25 sums are yours!"), data_announce=True)
    return tag("div.trophy", stars, emblem("cup"), stars, words, data_key="trophy")


def address(lesson: str, host: Host) -> str:
    return f"{host.root}{current_language()}/{lesson}.ipynb"


def way_to(lesson: str, host: Host) -> Html:
    """A link that looks like the one button to tap next."""
    words = icon("next"), _(LESSONS[lesson].title)
    href = address(lesson, host)
    return tag("a.btn.primary", words, href=href, data_key=f"to-{lesson}", data_autofocus=True)


def onward(host: Host) -> Html:
    tiles = (
        lesson_tile(LESSONS[name]._replace(from_age=None), address(name, host))
        for name in AFTER_THE_CHART
    )
    return tag("div.path.onward", tag("h2", _("What next?")), tag("div.tiles", tiles))
