"""The start page, and the lessons on it."""

from functools import partial
from typing import NamedTuple

from dos_edu.art.cards import card_svg
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.game.notation import cards
from dos_edu.i18n import LANGUAGES, N_, _, current_language
from dos_edu.learner.locker import LANGUAGE
from dos_edu.ui.controls import choice
from dos_edu.ui.learners import LearnerView
from dos_edu.ui.table import card_fan


class Lesson(NamedTuple):
    notebook: str
    title: str
    summary: str
    from_age: int | None
    cards: str


PATHS = {
    N_("Learn the game"): (
        Lesson("01_rules", N_("Learn the rules"), N_("One rule at a time."), 7, "R1 W2 B#"),
        Lesson("04_play", N_("Play DOS"), N_("Against bots or friends."), 7, "G9 Y5 R10"),
    ),
    N_("Practice sums"): (
        Lesson(
            "02_double_matches",
            N_("Double matches"),
            N_("Find two cards that add up."),
            6,
            "R3 B4 G7",
        ),
        Lesson(
            "03_sum_practice", N_("Sum practice"), N_("Make all 25 sums yours."), 6, "Y5 G5 R10"
        ),
    ),
    N_("Count and predict"): (
        Lesson(
            "05_counting", N_("Counting pairs"), N_("List them, then count them."), 11, "Y1 Y6 B#"
        ),
        Lesson("06_chance", N_("Chance"), N_("Predict, calculate, deal."), 13, "G3 G4 G7"),
        Lesson(
            "07_generating_functions",
            N_("Generating functions"),
            N_("The deck as a polynomial."),
            16,
            "B1 W2 B3",
        ),
        Lesson(
            "08_strategy", N_("The strategy lab"), N_("Test advice. Write a bot."), 14, "R# Y9 G6"
        ),
    ),
    N_("In class"): (
        Lesson(
            "class_task", N_("Class task"), N_("Type the code from the board."), None, "B4 R4 G8"
        ),
        Lesson(
            "teacher", N_("For teachers"), N_("Tasks, worksheets and results."), None, "Y3 B6 R9"
        ),
    ),
}


def _tile(lesson: Lesson, suffix: str) -> Html:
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
        href=f"{current_language()}/{lesson.notebook}{suffix}",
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


def language_names() -> dict[str, Html]:
    return {lang: tag("span", name, lang=lang) for lang, name in LANGUAGES.items()}


def start_page(*top: Child, suffix: str = ".ipynb") -> Html:
    """Everything under `top` is plain HTML, which the static site shows too."""
    paths = (
        tag("div.path", tag("h2", _(name)), tag("div.tiles", (_tile(one, suffix) for one in path)))
        for name, path in PATHS.items()
    )
    notice = _("DOS and UNO are trademarks of Mattel. This kit is independent of Mattel.")
    return tag("div.lesson", top, _hero(), tag("div.paths", paths), tag("p.note.footer", notice))


class Start(LearnerView):
    def language(self) -> str:
        """The learner's last choice, or else the language of the browser."""
        browser = self.locker.browser_language.partition("-")[0]
        wishes = (self.locker.records.get(LANGUAGE), "nb" if browser in ("no", "nn") else browser)
        return next((lang for lang in wishes if lang in LANGUAGES), self.desk.lang)

    def render(self) -> Html:
        choose = partial(self.locker.remember, LANGUAGE)
        languages = choice("language", _("Language"), language_names(), current_language(), choose)
        path = self.desk.host.log_out
        log_out = path and tag("a.btn", icon("leave"), _("Log out"), href=path)
        bar = tag("div.start-bar", languages, tag("div.row", self.learner_button(), log_out))
        return start_page(bar, self.learner_panel())

    def describe(self) -> str:
        titles = ", ".join(_(lesson.title) for lessons in PATHS.values() for lesson in lessons)
        return _("Run this cell to choose a lesson: {lessons}").format(lessons=titles)


class HeaderView(LearnerView):
    def describe(self) -> str:
        return _("Run all cells to start this lesson.")

    def render(self) -> Html:
        bar = tag(
            "div.lesson-bar",
            tag("a.btn.quiet", icon("home"), _("All lessons"), href="../start.ipynb"),
            tag("a.btn.quiet.as-notebook", icon("code"), _("Open as a notebook"), href="#"),
            self.learner_button(),
        )
        return join(bar, self.learner_panel())
