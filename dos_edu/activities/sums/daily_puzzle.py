"""The page of the puzzle of the day."""

from datetime import date

from dos_edu.activities.sums.chart import way_to
from dos_edu.art.markup import Child, Html, tag
from dos_edu.blocks.daily import puzzle_of
from dos_edu.blocks.puzzle import PuzzleAttempt, puzzle_view
from dos_edu.i18n import _
from dos_edu.learner.exercise import Exercise
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, SavedState
from dos_edu.ui.learners import LearnerView


class DailyPuzzle(LearnerView):
    """Today's puzzle. At midnight, one that is being played stays until it is solved."""

    state_key = "daily-puzzle"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._lay_out(self.profiles.today())

    def _lay_out(self, day: date) -> None:
        self.day, self.attempt = day, PuzzleAttempt(puzzle_of(day), self.profiles)

    def show_today(self) -> None:
        if self.day != self.profiles.today():
            self._lay_out(self.profiles.today())

    def catch_up(self) -> None:
        if not (self.attempt.steps or self.attempt.picked):
            self.show_today()

    def reopen(self) -> bool:
        self.show_today()
        return False

    def current_exercise(self) -> Exercise:
        return self.attempt

    def describe(self) -> str:
        return _("Run this cell to play the puzzle of the day.")

    def save(self) -> SavedState:
        steps = self.attempt.steps
        return {"day": self.day.isoformat(), "steps": steps} if steps else {}

    def restore(self, state: SavedState) -> None:
        if state:
            self._lay_out(date.fromisoformat(state["day"]))
            self.attempt.replay(state["steps"])

    def render(self) -> Html:
        if self.day == self.profiles.today():
            note = tag("p.goal", _("A new puzzle comes tomorrow."), data_announce=True)
            onward: Child = note, self.file_offer(), ui.row(way_to("04_play", self.desk.host))
        else:
            onward = ui.row(ui.primary("today", _("Today's puzzle"), self.show_today))
        how = _("Tap one or two of your cards, then a center card.")
        top = _leaf(self.day), not self.attempt.steps and tag("p.goal", how)
        body = puzzle_view(self.attempt, top, onward)
        return self.page(_("Puzzle of the day"), body)


def _leaf(day: date) -> Html:
    """A leaf of a calendar."""
    weekday = _("Monday,Tuesday,Wednesday,Thursday,Friday,Saturday,Sunday").split(",")
    parts = tag("span", weekday[day.weekday()]), " ", tag("b", day.day)
    return tag("time.leaf", parts, datetime=day.isoformat())
