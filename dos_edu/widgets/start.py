"""The start page."""

from functools import partial

from dos_edu.art.cards import card_svg
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, tag
from dos_edu.game.notation import cards
from dos_edu.i18n import LANGUAGES, _, current_language, use_language
from dos_edu.teaching.catalog import PATHS, Lesson
from dos_edu.teaching.locker import LANGUAGE, LOCKER
from dos_edu.widgets.controls import choice
from dos_edu.widgets.hosting import log_out_path
from dos_edu.widgets.learners import LearnerView
from dos_edu.widgets.table import card_fan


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


def _chosen_language() -> str:
    """The learner's last choice, or else the language of the browser."""
    browser = LOCKER.browser_language.partition("-")[0]
    wishes = (LOCKER.records.get(LANGUAGE), "nb" if browser in ("no", "nn") else browser)
    return next((lang for lang in wishes if lang in LANGUAGES), current_language())


class Start(LearnerView):
    def after_action(self) -> None:
        use_language(_chosen_language())

    def render(self) -> Html:
        choose = partial(LOCKER.remember, LANGUAGE)
        languages = choice("language", _("Language"), language_names(), current_language(), choose)
        path = log_out_path()
        log_out = path and tag("a.btn", icon("leave"), _("Log out"), href=path)
        bar = tag("div.start-bar", languages, tag("div.row", self.learner_button(), log_out))
        return start_page(bar, self.learner_panel())

    def describe(self) -> str:
        titles = ", ".join(_(lesson.title) for lessons in PATHS.values() for lesson in lessons)
        return _("Run this cell to choose a lesson: {lessons}").format(lessons=titles)
