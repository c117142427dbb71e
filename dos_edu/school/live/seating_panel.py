"""The tables on the board and on the projector. Neither shows a card, a score or a winner."""

from collections.abc import Callable
from functools import partial
from math import ceil, sqrt

from dos_edu.activities.play.page import BOT_LEVELS
from dos_edu.art.markup import Child, Html, tag
from dos_edu.game.game import MAX_PLAYERS, MIN_PLAYERS
from dos_edu.i18n import _
from dos_edu.school.live.database import GAME_LENGTHS
from dos_edu.school.live.groups import Group
from dos_edu.school.live.pupil import Pupil, by_name
from dos_edu.school.live.pupil_pages import TABLES
from dos_edu.school.live.room import Room
from dos_edu.school.live.seating import Seating
from dos_edu.school.live.seating_view import sitter, table_name, table_picture
from dos_edu.ui import controls as ui

USUAL_SIZE = 3


class SeatingPanel:
    """Seats the class, moves one child, and asks before it ends games that are going on."""

    def __init__(self, show_pupil: Callable[[str], object]) -> None:
        self._show_pupil = show_pupil
        self._size = 0  # Until the teacher chooses one.
        self._moving: Pupil | None = None
        self._asked: tuple[Room, int, Callable[[], object]] | None = None  # At which step.

    def _size_for(self, room: Room) -> int:
        return self._size or room.row.table_size or USUAL_SIZE

    def button(self, room: Room) -> Child:
        if _is_open(room):
            return None
        if _has_games(room):  # Seating anew would end them.
            back = partial(room.send_everyone, TABLES)
            return ui.button("to-tables", _("Back to the tables"), back, icon="people", once=True)
        seat = partial(room.play_together, self._size_for(room))
        return ui.button("seat", _("Seat at tables"), seat, icon="people", once=True)

    def _ask(self, room: Room, action: Callable[[], object]) -> None:
        self._moving = None
        if _has_games(room):
            self._asked = room, room.row.step, action
        else:
            action()

    def _do(self, action: Callable[[], object] | None = None) -> None:
        self._moving = self._asked = None
        if action:
            action()

    def render(self, room: Room) -> Html | None:
        if not _is_open(room):
            return None
        seating, moving = room.seating, self._moving if self._moving in room.pupils else None
        groups = [seating.at[number] for number in sorted(seating.at)]
        tiles = [self._table(seating, group, moving) for group in groups]
        if moving:
            tiles.append(self._table(seating, seating.table(seating.free_number), moving))
        loose = [p for p in by_name(room.pupils) if room.seats.is_held(p) and not seating.of(p)]
        empty = (
            _("Children get a chair as they join.")
            if room.row.table_size
            else _("The children are choosing their tables.")
        )
        chairs = (self._chair(seating, moving, pupil) for pupil in loose)
        return tag(
            "section.panel.seating",
            tag("div.seating-bar", self._bar(room, moving)),
            tag("div.tables", tiles) if tiles else tag("p.note", empty),
            bool(loose) and tag("div.no-table", tag("b", _("Not at a table")), chairs),
            aria_label=_("The tables"),
            data_key="seating",
        )

    def _bar(self, room: Room, moving: Pupil | None) -> Child:
        if self._asked and self._asked[:2] == (room, room.row.step):
            text = _("This ends the games that are going on. All answers are kept.")
            end = partial(self._do, self._asked[2])
            return tag("p.goal", text, data_announce=True), ui.row(
                ui.button("really-end-games", _("Yes, end them"), end, icon="check"),
                ui.primary("keep-games", _("No, go on"), self._do, "undo"),
            )
        if moving:
            text = _("Choose a table for {name}, or a child to change places with.")
            group, bot = room.seating.of(moving), partial(room.seating.stand_in, moving)
            show = partial(self._show_pupil, moving.row.id)
            plays = group and group.game and group.chairs.index(moving) not in group.game.away
            return tag("p.goal", text.format(name=moving.name), data_announce=True), ui.row(
                bool(plays)
                and ui.button("stand-in", _("Let a bot play"), partial(self._do, bot), icon="bot"),
                ui.button("show-work", _("Show their work"), partial(self._do, show), icon="eye"),
                ui.button("keep-chair", _("Cancel"), self._do),
            )
        size, label = self._size_for(room), _("At each table")
        sizes = {n: str(n) for n in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
        choice = ui.choice("table-size", label, sizes, size, partial(setattr, self, "_size"))

        def button(key: str, text: str, action: Callable[[], object], icon: str) -> Html:
            return ui.button(key, text, partial(self._ask, room, action), icon=icon, once=True)

        seat = _("Seat anew") if room.seating.at else _("Seat at tables")
        return tag("h2", _("The tables")), ui.row(
            ui.captioned(label, choice),
            button("seat-anew", seat, partial(room.play_together, size), "people"),
            button("let-choose", _("Let them choose"), partial(room.play_together, 0), "person"),
            button("end-play", _("End play"), room.end_play, "leave"),
            _options(room),
        )

    def _table(self, seating: Seating, group: Group, moving: Pupil | None) -> Html:
        below = tag("span.state", _state(group))
        if moving and moving not in group.chairs and (group.has_room or group.can_grow):
            label = _("Move here") if group.has_room else _("Join, with a new deal")
            move = partial(self._do, partial(seating.move, moving, group.number))
            named = f"{label}: {table_name(group.number)}"
            below = ui.button(f"to-table-{group.number}", label, move, aria_label=named)
        picture = table_picture(group, partial(self._chair, seating, moving))
        return tag("div.table-tile", picture, below, data_key=f"table-{group.number}")

    def _chair(self, seating: Seating, moving: Pupil | None, pupil: Pupil | None) -> Html:
        if not pupil:
            return tag("span.chair", sitter(None))
        group, note, is_next = seating.of(pupil), "", False
        if group and group.game:
            chair = group.chairs.index(pupil)
            is_next = group.game.waits_for == [chair] and not group.game.is_over
            note = _("A bot plays") if chair in group.game.away else ""
        is_away = bool(group) and seating.is_away(pupil)
        where = _("Other work") if seating.seats.is_online(pupil) else _("Away")
        note = note or (where if is_away else _("To play") if is_next else "")
        tap = partial(setattr, self, "_moving", None if pupil is moving else pupil)
        if moving and seating.of(moving) is not group:
            tap = partial(self._do, partial(seating.swap, moving, pupil))
        return ui.button(
            f"chair-{pupil.row.id}",
            (sitter(pupil), tag("small", note)),
            tap,
            f"chair.{'away' * is_away}.{'next' * is_next}",
            meaning=f"{pupil.name} {moving and moving.name}",
            aria_pressed=str(pupil is moving).lower(),
        )


def _options(room: Room) -> Html:
    def choice(name: str, label: str, options: dict[str, str]) -> Html:
        def choose(option: str) -> None:
            room.update(**{name: option})

        return ui.captioned(label, ui.choice(name, label, options, getattr(room.row, name), choose))

    lengths = {n: _("To {points} points").format(points=n) for n in GAME_LENGTHS if n.isdigit()}
    return ui.more(
        choice("game_length", _("Game length"), {"one-round": _("One round")} | lengths),
        choice("bot_level", _("Level"), {level: _(name) for level, name in BOT_LEVELS.items()}),
        tag("p.note", _("This holds for tables that are seated from now on.")),
        stays_open=True,
    )


def _is_open(room: Room) -> bool:
    """Tables that everyone has been moved from wait out of sight."""
    seated = (pupil for group in room.seating.at.values() for pupil in group.pupils)
    return room.row.page == TABLES or any(p.row.tab and p.row.page == TABLES for p in seated)


def _has_games(room: Room) -> bool:
    return any(group.game and not group.game.is_over for group in room.seating.at.values())


def _state(group: Group) -> str:
    if not group.game:
        return _("Waiting to start")
    return _("The game is over") if group.game.is_over else _("Playing")


def tables_wall(seating: Seating, code: Html, address: str) -> Html:
    """Children find their animal, since the projector shows no name. Latecomers need the code."""

    def chair(pupil: Pupil | None) -> Html:
        return tag("span.chair", sitter(pupil, named=False))

    tables = [table_picture(seating.at[number], chair) for number in sorted(seating.at)]
    across = ceil(sqrt(1.5 * len(tables)))
    grid = f"--across: {min(across, len(tables))}; --down: {ceil(len(tables) / across)}"
    return tag(
        "div.felt.tables-wall",
        tag("div.tables", tables, style=grid),
        tag("div", tag("h1", _("Find your animal")), code, tag("p.address", address)),
    )
