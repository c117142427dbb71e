"""The page of a pupil who plays classmates. It draws the same scenes as a game against bots."""

from collections.abc import Callable
from functools import partial
from math import ceil

from dos_edu.activities.play.scenes import game_view
from dos_edu.activities.rules.rules_page import rules_link
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.i18n import _
from dos_edu.learner.feedback import Feedback
from dos_edu.school.live.table_game import Table
from dos_edu.school.live.table_patience import seconds_until
from dos_edu.school.live.table_seat import TableSeat
from dos_edu.ui import controls as ui
from dos_edu.ui import motion
from dos_edu.ui.desk import Desk
from dos_edu.ui.learners import LearnerView
from dos_edu.ui.table import card_fan


class SeatView(LearnerView):
    """A table from one chair. `is_away` tells whether a chair's tablet is off or elsewhere."""

    def __init__(
        self,
        desk: Desk,
        table: Table,
        chair: int,
        *,
        leave: Callable[[], object],
        is_away: Callable[[int], bool],
        number: int = 1,
    ) -> None:
        super().__init__(desk)
        self.number = number
        self.table, self.chair, self._leave, self._is_away = table, chair, leave, is_away
        self._last_tap, self._is_asking = self._tap, False
        self.catch_up()

    @property
    def _tap(self) -> object:
        return self.desk.screen["answered"]

    @property
    def seat(self) -> TableSeat:
        return self.table.seats[self.chair]

    def describe(self) -> str:
        return _("Table {number}").format(number=self.number)

    def current_exercise(self) -> TableSeat:
        return self.seat

    def catch_up(self) -> None:
        if self._last_tap != self._tap:
            self._last_tap = self._tap
            self.table.hear(self.chair)
        for chair in self.table.waits_for:
            self.table.patience.note(chair, is_gone=self._is_away(chair))

    def hand_on(self) -> None:
        """It asks first, since the others would have to wait, and the next child gets the cards."""
        self._is_asking = True

    def _asking(self) -> Html:
        question = Feedback(_("Leave the table, and give the tablet to the next child?"))
        yes = ui.button("really-hand-on", _("Yes, next child"), super().hand_on, icon="people")
        resume = partial(setattr, self, "_is_asking", False)
        no = ui.primary("resume", _("Back to the game"), resume, "undo")
        felt = tag("div.felt.roomy", map(ui.row, (yes, card_fan("R3 Y4 B7"), no)))
        return self.page(self.describe(), ui.bubble(question), felt)

    def render(self) -> Html:
        if self._is_asking:
            return self._asking()
        seat = self.seat
        coach = ui.switch(
            "coach",
            _("Coach"),
            partial(seat.use_coach, not seat.coach),
            icon="bulb",
            is_on=seat.coach,
        )
        leave = ui.button("leave-table", _("Leave the table"), self._leave, icon="leave", once=True)
        more = ui.more(ui.row(coach, rules_link(self.desk.host)), ui.row(leave))
        shown = game_view(seat, self._again(), self._notice())
        return self.page(self.describe(), shown, self._alarm(), tools=more)

    def _again(self) -> Child:
        table = self.table
        if not table.is_over or self.chair in table.away:
            return None
        if self.chair not in table.waits_for:
            text = _("Waiting for {names}.").format(names=table.names_at(table.waits_for))
            return tag("p.goal", text, data_announce=True, data_key="waiting")
        ready = sorted(table.people - {*table.waits_for})
        text = _("Ready for a new game: {names}.").format(names=table.names_at(ready))
        again = partial(table.play_again, self.chair)
        return (
            bool(ready) and tag("p.goal", text, data_announce=True, data_key="ready"),
            ui.button("again", _("Play again"), again, "btn.primary", icon="again", once=True),
        )

    def _deadlines(self) -> dict[int, float]:
        """When to speak up: to this pupil if they are waited for, or else about those who are."""
        table = self.table
        if self.chair in table.waits_for:
            is_needed = len(table.people) > len(table.waits_for)
            return {self.chair: table.patience.asks_at(self.chair)} if is_needed else {}
        waited_for = table.waits_for if self.chair in table.people else []
        return {chair: table.patience.ends_at(chair) for chair in waited_for}

    def _overdue(self) -> list[int]:
        return [chair for chair, at in self._deadlines().items() if seconds_until(at) <= 0]

    def _alarm(self) -> Html | None:
        """One redraw at the next deadline, so that a tablet that waits asks for nothing else."""
        at = min((at for at in self._deadlines().values() if seconds_until(at) > 0), default=None)
        if at is None or self.seat.unseen:
            return None
        return motion.after(ceil(seconds_until(at)), "patience", self._ring, round(at))

    def _ring(self) -> None:
        self._last_tap = self._tap  # No child has tapped.

    def _notice(self) -> Html | None:
        table, overdue = self.table, self._overdue()
        if self.chair in table.away:
            text, back = (
                _("A bot plays your cards until you are back."),
                partial(table.come_back, self.chair),
            )
            offer = ui.button("back", _("I am back"), back, "btn.primary", icon="person", once=True)
        elif self.chair in overdue:
            text = _("Are you still there?")
            here = ui.button("here", _("Yes, I am thinking"), lambda: None, "btn.primary")
            offer = join(here, motion.sound("turn", "here"))
        elif overdue:
            text = _("{name} seems to be away.").format(name=table.name_at(overdue[0]))
            go_on = partial(self._go_on_without, overdue[0])
            offer = ui.button(
                "bot", _("Go on with a bot"), go_on, icon="bot", meaning=text, once=True
            )
        else:
            return None
        return ui.bubble(Feedback(text), offer=offer)

    def _go_on_without(self, chair: int) -> None:
        """They may have tapped since this tablet was last drawn."""
        self.catch_up()
        if chair in self._overdue():
            self.table.stand_in(chair)
