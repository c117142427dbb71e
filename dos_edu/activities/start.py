"""The start page, and the lessons on it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple
from urllib.parse import quote
from zlib import crc32

from dos_edu.activities.rules.link import rules_link
from dos_edu.art.cards import card_svg
from dos_edu.art.emblems import EMBLEMS, emblem
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.game.notation import cards
from dos_edu.i18n import LANGUAGES, N_, _, current_language
from dos_edu.learner.profiles import LANGUAGE
from dos_edu.ui.controls import choice, speech_switch
from dos_edu.ui.desk import Desk, Host, OwnLesson
from dos_edu.ui.learners import LearnerView
from dos_edu.ui.table import card_fan

TEMPLATE = "write_a_lesson.ipynb"


class Lesson(NamedTuple):
    notebook: str
    title: str
    summary: str
    from_age: int | None
    picture: str  # The name of an emblem, or cards such as "R3 B4 G7".


PATHS = {
    N_("Learn the game"): (
        Lesson("01_rules", N_("Learn the rules"), N_("One rule at a time."), 7, "book"),
        Lesson("04_play", N_("Play DOS"), N_("Against bots or friends."), 7, "cards"),
    ),
    N_("Practice sums"): (
        Lesson(
            "02_double_matches",
            N_("Double matches"),
            N_("Find two cards that add up."),
            6,
            "bond",
        ),
        Lesson("03_sum_practice", N_("Sum practice"), N_("Make all 25 sums yours."), 6, "star"),
    ),
    N_("Count and predict"): (
        Lesson(
            "05_counting", N_("Counting pairs"), N_("List them, then count them."), 11, "stairs"
        ),
        Lesson("06_chance", N_("Chance"), N_("Predict, calculate, deal."), 13, "die"),
        Lesson(
            "07_generating_functions",
            N_("Generating functions"),
            N_("The deck as a polynomial."),
            16,
            "curve",
        ),
        Lesson("08_strategy", N_("The strategy lab"), N_("Test advice. Write a bot."), 14, "robot"),
    ),
    N_("In class"): (
        Lesson("class_task", N_("Class task"), N_("Type the code from the board."), None, "board"),
        Lesson("teacher", N_("For teachers"), N_("Tasks, worksheets and results."), None, "apple"),
    ),
}


def lesson_tile(lesson: Lesson, root: str, suffix: str) -> Html:
    age = lesson.from_age and _("From age {age}").format(age=lesson.from_age)
    return tag(
        "a.tile",
        emblem(lesson.picture) if lesson.picture in EMBLEMS else card_fan(lesson.picture),
        tag(
            "span.words",
            tag("b", _(lesson.title)),
            tag("span", _(lesson.summary)),
            tag("small", age),
        ),
        href=f"{root}{current_language()}/{lesson.notebook}{suffix}",
        data_say=_(lesson.title),
    )


def _own_tile(lesson: OwnLesson, root: str, suffix: str) -> Html:
    """Its cards follow from its name, so that a child knows it again."""
    name = lesson.path.removesuffix(".ipynb")
    first, second = (3 + n % 3 for n in divmod(crc32(name.encode()), 3))
    problem = None if lesson.is_readable else _("This file cannot be read as a notebook.")
    return tag(
        "a.tile",
        card_fan(f"G{first} Y{second} B{first + second}"),
        tag("span.words", tag("b", lesson.title), tag("span", name), tag("small", problem)),
        href=f"{root}{quote(name)}{suffix}",
        data_say=lesson.title,
    )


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
        speech_switch(),
    )


def language_names() -> dict[str, Html]:
    return {lang: tag("span", name, lang=lang) for lang, name in LANGUAGES.items()}


def template_link(href: str) -> Html:
    return tag("a.btn.quiet.to-edit", icon("code"), _("Write a lesson"), href=href)


def start_page(
    *top: Child,
    own: Sequence[OwnLesson] = (),
    root: str = "",
    suffix: str = ".ipynb",
    below: Child = None,
    host: Host | None = None,
) -> Html:
    """Everything between `top` and `below` is plain HTML, which the static site shows too."""
    paths = [
        tag(
            "div.path",
            tag("h2", _(name)),
            tag("div.tiles", (lesson_tile(one, root, suffix) for one in path)),
        )
        for name, path in PATHS.items()
    ]
    if own:
        tiles = tag("div.tiles", (_own_tile(lesson, root, suffix) for lesson in own))
        paths.append(tag("div.path.own", tag("h2", _("Our own lessons")), tiles))
    notice = _("DOS and UNO are trademarks of Mattel. This kit is independent of Mattel.")
    foot = (below and tag("div.footer", below), tag("p.note.footer", notice))
    return tag("div.lesson", top, _hero(host or Host(root=root)), tag("div.paths", paths), foot)


class Start(LearnerView):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._own = desk.host.own_lessons()

    def language(self) -> str:
        """The learner's last choice, or else the language of the browser."""
        browser = self.profiles.browser_language.partition("-")[0]
        wishes = (self.profiles.records.get(LANGUAGE), "nb" if browser in ("no", "nn") else browser)
        return next((lang for lang in wishes if lang in LANGUAGES), self.desk.lang)

    def render(self) -> Html:
        choose = partial(self.profiles.remember, LANGUAGE)
        languages = choice("language", _("Language"), language_names(), current_language(), choose)
        path = self.desk.host.log_out
        log_out = path and tag("a.btn", icon("leave"), _("Log out"), href=path)
        bar = tag("div.start-bar", languages, tag("div.row", self.learner_button(), log_out))
        root = self.desk.host.root
        write = template_link(root + TEMPLATE)
        return start_page(
            bar, self.learner_panel(), own=self._own, root=root, below=write, host=self.desk.host
        )

    def describe(self) -> str:
        titles = ", ".join(_(lesson.title) for lessons in PATHS.values() for lesson in lessons)
        return _("Run this cell to choose a lesson: {lessons}").format(lessons=titles)


class HeaderView(LearnerView):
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
