"""The start page, and the lessons on it."""

from collections.abc import Callable, Sequence
from functools import partial
from urllib.parse import quote
from zlib import crc32

from dos_edu.activities.catalog import IN_CLASS, LESSONS, TEMPLATE, UNIT, Lesson
from dos_edu.activities.rules.rules_page import rules_link
from dos_edu.art.cards import card_svg
from dos_edu.art.emblems import EMBLEMS, emblem
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.game.notation import cards
from dos_edu.i18n import LANGUAGES, N_, _, current_language
from dos_edu.languages import preferred
from dos_edu.learner.profiles import LANGUAGE
from dos_edu.ui.controls import choice, sound_switch, speech_switch
from dos_edu.ui.desk import Desk, Host, OwnLesson
from dos_edu.ui.learners import LearnerView
from dos_edu.ui.table import card_fan

_LIVE_CLASS = Lesson(IN_CLASS, N_("A live class"), N_("Start one for the tablets."), "tablets")


def lesson_picture(lesson: Lesson) -> Html:
    return emblem(lesson.picture) if lesson.picture in EMBLEMS else card_fan(lesson.picture)


def own_picture(path: str) -> Html:
    """Its cards follow from its name, so that a child knows it again."""
    first, second = (3 + n % 3 for n in divmod(crc32(path.removesuffix(".ipynb").encode()), 3))
    return card_fan(f"G{first} Y{second} B{first + second}")


def lesson_tile(lesson: Lesson, href: str) -> Html:
    age = lesson.from_age and _("From age {age}").format(age=lesson.from_age)
    return tag(
        "a.tile",
        lesson_picture(lesson),
        tag(
            "span.words",
            tag("b", _(lesson.title)),
            tag("span", _(lesson.summary)),
            tag("small", age),
        ),
        href=href,
        data_say=_(lesson.title),
    )


def own_tile(lesson: OwnLesson, href: str, summary: str = "") -> Html:
    name = lesson.path.removesuffix(".ipynb")
    problem = None if lesson.is_readable else _("This file cannot be read as a notebook.")
    return tag(
        "a.tile",
        own_picture(lesson.path),
        tag(
            "span.words",
            tag("b", lesson.title),
            tag("span", summary or name),
            tag("small", problem),
        ),
        href=href,
        data_say=lesson.title,
    )


def _path(heading: str, tiles: list[Html]) -> Html:
    if heading != UNIT:
        return tag("div.path", tag("h2", _(heading)), tag("div.tiles", tiles))
    steps = (tag("li", tag("b.place", n), tile) for n, tile in enumerate(tiles, start=1))
    return tag("div.path.unit", tag("h2", _(heading)), tag("ol", steps))


def _hero(host: Host) -> Html:
    invitation = _("Two cards, one sum. Pick a lesson!")
    first, second, total = map(card_svg, cards("R3 Y4 B7"))
    return tag(
        "div.hero",
        tag(
            "div",
            tag("h1", _("Play and learn with DOS"), data_names_page=True),
            tag("p", invitation, data_say=invitation),
            rules_link(host),
        ),
        tag("div.motto", first, "+", second, "=", total, aria_hidden=True),
        tag("div.switches", speech_switch(), sound_switch()),
    )


def language_names() -> dict[str, Html]:
    return {lang: tag("span", name, lang=lang) for lang, name in LANGUAGES.items()}


def template_link(href: str) -> Html:
    return tag("a.btn.quiet.to-edit", icon("code"), _("Write a lesson"), href=href)


def start_page(
    *top: Child,
    own: Sequence[OwnLesson] = (),
    address: Callable[[str], str],
    below: Child = None,
    host: Host | None = None,
) -> Html:
    """Everything between `top` and `below` is plain HTML, which the static site shows too.

    `address` leads from a notebook's path, such as "en/04_play.ipynb", to its page.
    """
    tiles: dict[str, list[Html]] = {}
    for name, lesson in LESSONS.items():
        tile = lesson_tile(lesson, address(f"{current_language()}/{name}.ipynb"))
        tiles.setdefault(lesson.heading, []).append(tile)
    if host and host.live_class:
        href = host.live_class.format(lang=current_language())
        tiles[IN_CLASS].append(lesson_tile(_LIVE_CLASS, href))
    paths = [_path(heading, row) for heading, row in tiles.items()]
    if own:
        added = (own_tile(lesson, address(quote(lesson.path))) for lesson in own)
        paths.append(tag("div.path.own", tag("h2", _("Our own lessons")), tag("div.tiles", added)))
    notice = _("DOS and UNO are trademarks of Mattel. This kit is independent of Mattel.")
    foot = (below and tag("div.footer", below), tag("p.note.footer", notice))
    return tag("div.lesson", top, _hero(host or Host(root="")), tag("div.paths", paths), foot)


class Start(LearnerView):
    """The start page, with a choice of language and a tile for each lesson."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._own = desk.host.own_lessons()

    def language(self) -> str:
        """The learner's last choice, or else the language of the browser."""
        wishes = (self.profiles.records.get(LANGUAGE), preferred(self.profiles.store.language))
        return next((lang for lang in wishes if lang in LANGUAGES), self.desk.lang)

    def render(self) -> Html:
        choose = partial(self.profiles.remember, LANGUAGE)
        languages = choice("language", _("Language"), language_names(), current_language(), choose)
        path = self.desk.host.log_out
        log_out = path and tag("a.btn", icon("leave"), _("Log out"), href=path)
        bar = tag("div.start-bar", languages, tag("div.row", self.learner_button(), log_out))
        host = self.desk.host
        return start_page(
            bar,
            self.learner_panel(),
            own=self._own,
            address=lambda path: host.root + path,
            below=template_link(host.root + TEMPLATE),
            host=host,
        )

    def describe(self) -> str:
        titles = ", ".join(_(lesson.title) for lesson in LESSONS.values())
        return _("Run this cell to choose a lesson: {lessons}").format(lessons=titles)


class HeaderView(LearnerView):
    """The bar above a lesson, with the way home and the learner's nickname."""

    def describe(self) -> str:
        return _("Run all cells to start this lesson.")

    def picture(self) -> None:
        return None

    def render(self) -> Html:
        bar = tag(
            "div.lesson-bar",
            tag(
                "a.btn.quiet",
                icon("home"),
                _("All lessons"),
                href=f"{self.desk.host.root}start.ipynb",
            ),
            tag("a.btn.quiet.as-notebook", icon("code"), _("Open as a notebook"), href="#"),
            self.learner_button(),
        )
        return join(bar, self.learner_panel())
