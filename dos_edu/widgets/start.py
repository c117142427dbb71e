"""The start page."""

from dos_edu.art.cards import card_svg
from dos_edu.art.markup import Html, tag
from dos_edu.game.notation import cards
from dos_edu.i18n import _, current_language
from dos_edu.teaching.catalog import PATHS, Lesson
from dos_edu.widgets.screen import View
from dos_edu.widgets.table import card_fan


def _tile(lesson: Lesson) -> Html:
    age = lesson.from_age and _("From age {age}").format(age=lesson.from_age)
    return tag(
        "a.tile",
        card_fan(lesson.cards),
        tag(
            "span.words",
            tag("b", _(lesson.title)),
            tag("span", _(lesson.summary)),
            tag("small", age),
        ),
        href=f"{current_language()}/{lesson.notebook}.ipynb",
    )


def _hero() -> Html:
    first, second, total = map(card_svg, cards("R3 Y4 B7"))
    return tag(
        "div.hero",
        tag(
            "div",
            tag("h1", _("Play and learn with DOS")),
            tag("p", _("Two cards, one sum. Pick a lesson!")),
        ),
        tag("div.motto", first, "+", second, "=", total, aria_hidden=True),
    )


class Start(View):
    def render(self) -> Html:
        paths = (
            tag("div.path", tag("h2", _(name)), tag("div.tiles", map(_tile, lessons)))
            for name, lessons in PATHS.items()
        )
        notice = _("DOS and UNO are trademarks of Mattel. This kit is independent of Mattel.")
        return tag("div.lesson", _hero(), tag("div.paths", paths), tag("p.note.footer", notice))

    def describe(self) -> str:
        titles = ", ".join(_(lesson.title) for lessons in PATHS.values() for lesson in lessons)
        return _("Run this cell to choose a lesson: {lessons}").format(lessons=titles)
