"""The teacher sets a task, and shows its code, its link and its QR code."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import groupby

from dos_edu.activities.class_task.task import (
    ACTIVITIES,
    LESSON_ACTIVITIES,
    ClassTask,
    decks_of,
    levels_of,
    read_task_code,
)
from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.activities.sums.scoring import WITHOUT_WILDS, level_name
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.game.dealing import as_seed
from dos_edu.game.rules import PRESETS
from dos_edu.i18n import N_, _
from dos_edu.learner.standing import FACTS, Fact
from dos_edu.school.board.projector import full_screen
from dos_edu.school.board.qr import qr_code
from dos_edu.school.board.task_link import TaskLink, copy_button
from dos_edu.school.results.topics import TITLES
from dos_edu.ui import controls as ui
from dos_edu.ui.controls import whole_number
from dos_edu.ui.desk import Host
from dos_edu.ui.table import card_fan, rules_choice

_TILE_CARDS = {
    "find": "R3 B4 G7",
    "fill": "G5 Y8",
    "build": "B4 Y6 R10",
    "families": "G7 R3 B4",
    "scoring": "R8 B5 W2",
    "counting": "Y1 Y6 B#",
    "chance": "G# R7",
    "polynomials": "R1 W2 B3",
    "strategy": "R# Y9 G6",
}
_SUMMARIES = {
    "find": N_("Pupils tap every pair that adds up to a center card."),
    "fill": N_("Sums like 3 + ? = 7. Pupils tap the missing card."),
    "build": N_("Pupils tap the two cards that make a total."),
    "families": N_("The same three cards as 3 + 4 = 7 and as 7 − 3 = 4."),
    "scoring": N_("Pupils add up the points of a hand, and tap the number."),
}
_TRACK_NOTES = {
    "support": N_("Fewer questions, with more help."),
    "core": N_("For most of the class."),
    "stretch": N_("Harder questions, with less help."),
}


class SetTaskTab:
    """The tab that makes a class task. `task` is on the core track, and `track` is on show."""

    def __init__(
        self,
        host: Host,
        project: Callable[[ClassTask], object],
        on_paper: Callable[[ClassTask], Callable[[], object] | None],
    ) -> None:
        self.task, self.track = ClassTask("find", "to-10", "numbers-only", as_seed(None)), "core"
        self._host, self._project, self._on_paper = host, project, on_paper
        self._link = TaskLink()

    @property
    def shown(self) -> ClassTask:
        return self.task.on_track(self.track)

    def open(self, task: ClassTask) -> None:
        self.task, self.track = task.on_track("core"), task.track

    def change(self, name: str, value: object) -> None:
        if name == "activity":
            self.open(self.shown.as_activity(str(value)))
        else:
            self.open(replace(self.shown, **{name: value}))  # type: ignore[arg-type]

    def render(self, instead_of_code: Child = None) -> Html:
        settings, uses = self._settings(), self._other_uses()
        if instead_of_code is None:
            settings = join(settings, uses)
            handing_out = join(self._board(), self._advice(), self._link.question())
        else:
            board = tag("div.felt.roomy.board", self._tile(self.task.activity), instead_of_code)
            handing_out = join(board, uses, self._homework_codes())
        code = ui.field("code", _("Have a task code? Open its task"), placeholder="····-····")
        reopen = ui.form(
            "reopen",
            lambda typed: self.open(read_task_code(typed["code"])),
            code,
            tag("button.btn", _("Open"), type="submit"),
        )
        return tag(
            "div.set-task",
            tag("div.panel", settings),
            tag("div.handing-out", handing_out, reopen),
            data_key="set-task",
        )

    def _settings(self) -> Html:
        task, tiles = self.task, {activity: self._tile(activity) for activity in ACTIVITIES}
        if task.is_lesson:
            summary = _("The questions of lesson {number}. Pupils type their answers.")
            summary = summary.format(number=LESSON_ACTIVITIES[task.activity][:2])
        else:
            summary = _(_SUMMARIES[task.activity])
        return join(
            ui.choice(
                "activity", _("Activity"), tiles, task.activity, partial(self.change, "activity")
            ),
            tag("p.note", summary),
            not task.is_lesson
            and (self._cards(), task.activity != "scoring" and self._focus(), self._deal()),
        )

    def _other_uses(self) -> Html:
        to_paper, project = self._on_paper(self.task), partial(self._project, self.shown)
        return ui.row(
            ui.button("to-projector", _("Project this"), project, icon="eye"),
            to_paper and ui.button("to-paper", _("As a worksheet"), to_paper, icon="pencil"),
        )

    def _homework_codes(self) -> Html:
        codes = (
            (tag("dt", _(name)), tag("dd", self.task.on_track(track).code))
            for track, name in TRACKS.items()
        )
        return tag(
            "div.panel.homework-codes", tag("h2", _("Task codes for homework")), tag("dl", codes)
        )

    def _tile(self, activity: str) -> Html:
        name = tag("span", _(TITLES[activity]))
        return tag("span.task-tile", card_fan(_TILE_CARDS[activity]), name)

    def _cards(self) -> Html:
        task = self.task
        levels = {level: level_name(level) for level in levels_of(task.activity)}
        sets = {name: PRESETS[name] for name in decks_of(task.activity)}
        key = "rules" if task.activity == "scoring" else "deck"
        return ui.row(
            ui.named_choice("level", _("Level"), levels, task.level, partial(self.change, "level")),
            task.level not in WITHOUT_WILDS
            and rules_choice(sets, task.deck, partial(self.change, "deck"), key),
        )

    def _focus(self) -> Html:
        focus = self.task.focus

        def toggle(key: str, label: Child, facts: set[Fact], name: str | None = None) -> Html:
            is_on = facts <= focus
            after = partial(self.change, "focus", focus - facts if is_on else focus | facts)
            pressed = "true" if is_on else "false"
            return ui.button(key, label, after, "option", aria_pressed=pressed, aria_label=name)

        columns = []
        for total, group in groupby(FACTS, lambda fact: fact.total):
            facts, name = list(group), _("All sums that make {total}").format(total=total)
            whole = toggle(f"total-{total}", total, set(facts), name)
            sums = (toggle(f"focus-{fact}", str(fact), {fact}) for fact in facts)
            columns.append(tag("div", whole, sums))
        if focus:
            text = _("Sums chosen: {count}. The task asks every one.").format(count=len(focus))
        else:
            text = _("To focus the task, tap totals or single sums.")
        clear = partial(self.change, "focus", frozenset())
        state = tag(
            "div.focus-state",
            tag("p.note", text, data_announce=True),
            bool(focus) and ui.button("no-focus", _("Any sums"), clear, icon="again"),
        )
        label = _("Sums to practice")
        return ui.captioned(label, tag("div.focus", columns, state, role="group", aria_label=label))

    def _deal(self) -> Html:
        return ui.form(
            "seed",
            lambda typed: self.change("seed", whole_number(typed["seed"])),
            ui.field("seed", _("Deal code"), str(self.task.seed), inputmode="numeric"),
            tag("button.btn", _("OK"), type="submit"),
            ui.button(
                "new", _("New cards"), lambda: self.change("seed", as_seed(None)), icon="cards"
            ),
        )

    @property
    def _address(self) -> str | None:
        """On Binder each pupil has a server of their own, at an address that nobody knows."""
        return None if self._host.forgets else self._link.to(self.shown.code)

    def _board(self) -> Html:
        code, address = self.shown.code, self._address
        tracks = {
            track: join(_(name), tag("small", self.task.on_track(track).code))
            for track, name in TRACKS.items()
        }
        copy = address and copy_button(address)
        return tag(
            "div.felt.roomy.board",
            address and qr_code(address, _("QR code that opens task {code}").format(code=code)),
            tag("p.task-code", code, data_announce=True, style=f"--length:{len(code)}"),
            tag("p.caption", _("Open “Class task” on the start page, and type this code.")),
            ui.choice("track", _("Track"), tracks, self.track, partial(self.change, "track")),
            tag("p.track-note", _(_TRACK_NOTES[self.track])),
            ui.row(
                address and tag("a.btn.task-link", icon("person"), _("Try it"), href=address),
                copy,
                full_screen(),
            ),
            address and tag("p.task-address", address),
            data_screenful=True,
            data_key="board",
        )

    def _advice(self) -> Html | None:
        if not (self._address and self._link.is_local):
            return None
        text = _(
            "Only this computer can open this link and QR code. For the pupils' own devices, "
            "run “dos-edu class”, or use the lessons on a website."
        )
        return tag("p.notice.only-here", text, role="note")
