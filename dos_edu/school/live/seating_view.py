"""What a child sees before the cards are dealt: the tables to choose from, and then their own."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import ceil

from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.game.game import MAX_PLAYERS, MIN_PLAYERS
from dos_edu.i18n import _
from dos_edu.learner.feedback import Feedback
from dos_edu.school.live.animals import portrait
from dos_edu.school.live.groups import Group
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.pupil_pages import TOGETHER
from dos_edu.school.live.roster import MAX_PUPILS
from dos_edu.school.live.seating import Seating
from dos_edu.school.live.table_view import SeatView
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, View
from dos_edu.ui.learners import LearnerView

MOST_EMPTY = 8  # Tables on offer, before any is in use.


def table_view(desk: Desk, seating: Seating, pupil: Pupil) -> View:
    group = seating.of(pupil)
    if not (group and group.game):
        return Choosing(desk, seating, pupil)
    return SeatView(
        desk,
        group.game,
        group.chairs.index(pupil),
        leave=partial(seating.leave, pupil),
        is_away=lambda chair: seating.is_away(group.chairs[chair]),
        number=group.number,
    )


def table_name(number: int) -> str:
    return _("Table {number}").format(number=number)


def sitter(pupil: Pupil | None, *, named: bool = True) -> Html:
    """A child's animal, or a bot."""
    if pupil is None:
        return join(tag("span.portrait.bot", icon("bot")), named and tag("b.name", _("Bot")))
    return _child(pupil.row.picture, pupil.name) if named else portrait(pupil.row.picture)


@lru_cache(maxsize=MAX_PUPILS)  # The board draws every table again at each move.
def _child(picture: int, name: str) -> Html:
    return join(portrait(picture), tag("b.name", name))


def table_picture(
    group: Group, chair: Callable[[Pupil | None], Child], *, shows_room: bool = False
) -> Html:
    """From above, with its number on the cloth. A child who cannot read finds it by its color."""
    chairs = [chair(pupil) for pupil in group.chairs]
    if shows_room and not group.game:
        free = tag("span.chair.free", tag("span.portrait"), aria_hidden=True)
        chairs += [free] * (MAX_PLAYERS - len(chairs))
    half = ceil(len(chairs) / 2)
    number = tag("b", group.number, aria_hidden=True), tag("span.sr-only", table_name(group.number))
    return tag(
        "span.round-table",
        tag(f"span.cloth.cloth-{group.number % 6}", number),
        tag("span.chairs.far", chairs[:half]),
        tag("span.chairs", chairs[half:]),
    )


class Choosing(LearnerView):
    """Each table is one big button, and stays where it is as others fill up."""

    def __init__(self, desk: Desk, seating: Seating, pupil: Pupil) -> None:
        super().__init__(desk)
        self.seating, self.pupil = seating, pupil

    def describe(self) -> str:
        return _(TOGETHER.title)

    def render(self) -> Html:
        group = self.seating.of(self.pupil)
        return self.page(_(TOGETHER.title), self._waiting(group) if group else self._tables())

    def _chair(self, pupil: Pupil | None) -> Html:
        return tag(f"span.chair.{'away' * self.seating.is_away(pupil)}", sitter(pupil))

    def _tables(self) -> Html:
        seating = self.seating
        usual = min(MOST_EMPTY, ceil(len(seating.roster.pupils) / MIN_PLAYERS))
        last = max(usual, seating.free_number, *seating.at)
        tables = (self._table(seating.table(number)) for number in range(1, last + 1))
        return join(ui.bubble(Feedback(_("Tap a table to sit down."))), tag("div.tables", tables))

    def _table(self, group: Group) -> Html:
        words = _("Take over the cards") if group.game else _("Sit here")
        sit = partial(self.seating.join, self.pupil, group.number)
        return ui.button(
            f"table-{group.number}",
            (
                table_picture(group, self._chair, shows_room=True),
                tag("span.state", words if group.has_room else _("Full")),
            ),
            sit if group.has_room else None,
            "table-tile",
            meaning=table_name(group.number),
        )

    def _waiting(self, group: Group) -> Html:
        seating, is_alone = self.seating, len(group.chairs) < MIN_PLAYERS
        text = _("Wait for a friend, or add a bot.") if is_alone else _("All here? Tap Start.")
        # A button's meaning is its table, so a tap does not follow a child who has been moved.
        button = partial(ui.button, meaning=table_name(group.number), once=True)
        start = None if is_alone else partial(seating.start, group)
        bot = partial(seating.add_bot, group) if group.can_grow else None
        leave = partial(seating.unseat, self.pupil)
        return join(
            ui.bubble(Feedback(text)),
            tag("div.panel.own-table", table_picture(group, self._chair, shows_room=True)),
            tag(
                "div.row.table-buttons",
                button("other-table", _("Another table"), leave, icon="undo"),
                button("add-bot", _("Add a bot"), bot, icon="bot"),
                button("deal", _("Start"), start, "btn.primary", icon="cards", data_autofocus=True),
            ),
        )
