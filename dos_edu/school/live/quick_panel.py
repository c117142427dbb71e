"""Where the teacher makes up a question on the board."""

import secrets
from collections.abc import Callable
from functools import partial

from dos_edu.activities.play.referee import CardEntry
from dos_edu.activities.play.referee_view import table_entry
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.game.rules import Rules
from dos_edu.i18n import _
from dos_edu.learner.answers import MAX_GIVEN, MAX_QUESTION
from dos_edu.school.live.quick import QUICK, QuickQuestion
from dos_edu.school.live.school import School
from dos_edu.ui import controls as ui
from dos_edu.ui.table import CardPicker, stage


class QuickPanel:
    """`start` sends the class to a page."""

    def __init__(self, school: School, start: Callable[[str], object]) -> None:
        self.school, self._start = school, start
        self.way, self.goal = "", "find"
        self.table, self.picker = CardEntry(Rules()), CardPicker()

    def _ask(self, kind: str, **parts: str) -> None:
        name = f"asked.{secrets.token_hex(4)}"
        self.school.shelf.ask(QuickQuestion(name, self.school.room.lang, kind, **parts))
        self._start(QUICK)
        self.way = ""

    def _ask_typed(self, typed: dict[str, str]) -> None:
        self._ask("typed", text=typed["question"], answer=typed["answer"])

    def render(self) -> Html:
        ways = {
            "cards": join(icon("cards"), _("Tap in cards")),
            "typed": join(icon("pencil"), _("Type a question")),
        }
        choice = ui.choice("quick", _("Ask the class"), ways, self.way, self._open)
        body = self.way and (self._cards() if self.way == "cards" else self._typed())
        heading = tag("h2", _("Ask the class"))
        return tag("section.lesson-shelf.quick", heading, choice, body, data_key="quick")

    def _open(self, way: str) -> None:
        self.way = "" if way == self.way else way

    def _cards(self) -> Child:
        hand, center = self.table.options.hand, self.table.options.center
        goals = {"find": _("Find every double match"), "turn": _("Play the best turn")}
        ask = partial(self._ask, self.goal, hand=str(hand), center=str(center))
        ready = bool(hand and center) and ui.primary("ask-cards", _("Ask everyone"), ask)
        side = (
            ui.labeled(self, "goal", _("What should the pupils do?"), goals),
            tag("p.note", self._about_cards()),
            ui.row(
                ready, ui.button("clear-cards", _("Start again"), self.table.clear, icon="again")
            ),
        )
        return stage(table_entry(self.table, self.picker, _("The pupils' hand")), *side)

    def _about_cards(self) -> str:
        """It gives no answer, as the class may see the board."""
        if self.table.adding == "center":
            return _("Tap the cards that lie in the center row.")
        return _("Now tap the cards of the hand.")

    def _typed(self) -> Html:
        question = ui.field("question", _("The question"), maxlength=MAX_QUESTION)
        answer = ui.field("answer", _("The right answer"), placeholder="3/8", maxlength=MAX_GIVEN)
        note = _(
            "The answer is an exact number. "
            "Leave it empty to get written answers, which are not marked."
        )
        form = ui.form("ask-typed", self._ask_typed, question, answer, ui.submit(_("Ask everyone")))
        return tag("div.panel", form, tag("p.note", note))
