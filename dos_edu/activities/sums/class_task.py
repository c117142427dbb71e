"""A task that a teacher sets: the same questions for every pupil, named by a short code."""

import re
import unicodedata
from dataclasses import dataclass, replace
from random import Random

from dos_edu.activities.sums.levels import LEVELS, Level, level_deal
from dos_edu.activities.sums.practice import DOWN_BELOW, UP_FROM
from dos_edu.activities.sums.questions import (
    Question,
    Quiz,
    build_the_bond,
    facts_of,
    missing_cards,
    question_view,
)
from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, join, tag
from dos_edu.blocks.find import FindAll
from dos_edu.errors import DosError
from dos_edu.game.dealing import SEEDS, Deal, shuffled
from dos_edu.game.rules import PRESETS, require_whole_number
from dos_edu.i18n import _
from dos_edu.learner.exercise import Journal
from dos_edu.learner.feedback import Feedback
from dos_edu.learner.progress import MAX_NAME
from dos_edu.ui import controls as ui
from dos_edu.ui.learners import LearnerView
from dos_edu.ui.table import card_fan

# A code holds positions in these, so entries are only ever added at the end.
ACTIVITIES = ("find", "fill", "build")
TASK_LEVELS = tuple(LEVELS)
DECKS = ("numbers-only", "classic")
VERSION = 0  # When levels change, this grows, and the questions of older versions stay.
HANDS, QUESTIONS = 5, 10

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # No 0, O, 1, I or L. Its length is a prime.
_BASE, _LENGTH = len(_ALPHABET), 8
# For seed, deck, level // 4, level % 4, activity and version, in six characters.
_ROOM = (SEEDS, 2, 2, 4, 4, 13)


def _checks(digits: list[int]) -> list[int]:
    """Two check digits. They catch any one or two wrong characters, and any swap."""
    return [sum(digits) % _BASE, sum(i * d for i, d in enumerate(digits, 1)) % _BASE]


@dataclass(frozen=True)
class ClassTask:
    activity: str
    level: str
    deck: str
    seed: int

    def __post_init__(self) -> None:
        require_whole_number(_("Deal code"), self.seed, 0, SEEDS - 1)

    @property
    def code(self) -> str:
        fields = (
            self.seed,
            DECKS.index(self.deck),
            *divmod(TASK_LEVELS.index(self.level), 4),
            ACTIVITIES.index(self.activity),
            VERSION,
        )
        number = 0
        for field, room in zip(fields[::-1], _ROOM[::-1], strict=True):
            number = number * room + field
        digits = [number // _BASE**place % _BASE for place in range(_LENGTH - 2)]
        text = "".join(_ALPHABET[digit] for digit in digits + _checks(digits))
        return f"{text[:4]}-{text[4:]}"

    @property
    def _level(self) -> Level:
        return replace(LEVELS[self.level], rules=PRESETS[self.deck])

    def deal(self, number: int) -> Deal:
        """The hands of the task, and as many more as a projector asks for."""
        return level_deal(self._level, self.seed + number * SEEDS, may_be_empty=number > 0)

    def questions(self) -> list[Question]:
        if self.activity == "find":
            return [FindAll(self.deal(number)) for number in range(HANDS)]
        if self.activity == "fill":
            return [*missing_cards(self._level, self.seed, QUESTIONS)]
        rng = Random(self.seed)
        facts = shuffled(facts_of(self._level), rng) * QUESTIONS
        return [build_the_bond(self._level, fact, rng) for fact in facts[:QUESTIONS]]


def read_task_code(typed: str) -> ClassTask:
    text = re.sub(r"[\s\-−–ー_.]", "", unicodedata.normalize("NFKC", typed[:200])).upper()
    if len(text) != _LENGTH:
        raise DosError(_("A task code has 8 letters and digits. Look at the board again."))
    digits = [_ALPHABET.find(character) for character in text]
    mistyped = DosError(_("That code has a mistake. Check each letter and digit."))
    if -1 in digits or _checks(digits[:-2]) != digits[-2:]:
        raise mistyped
    number, fields = sum(d * _BASE**place for place, d in enumerate(digits[:-2])), []
    for room in _ROOM[:-1]:
        number, field = divmod(number, room)
        fields.append(field)
    seed, deck, fours, ones, activity = fields
    if number > VERSION:
        raise DosError(_("That code comes from a newer version of the lessons. Update them."))
    try:
        return ClassTask(ACTIVITIES[activity], TASK_LEVELS[4 * fours + ones], DECKS[deck], seed)
    except IndexError:
        raise mistyped from None


class TaskRun(Quiz):
    """One pupil's go at a task. The first go is the one that counts."""

    def __init__(self, task: ClassTask, journal: Journal) -> None:
        self.task, self.shows_result = task, False
        super().__init__(task.questions(), journal)

    @property
    def marks(self) -> str:
        return "".join("0" if question.stumbles else "1" for question in self.asked)

    def review(self) -> None:
        if self.done:
            code, marks = self.task.code, self.marks
            self.journal.update(lambda progress: progress.class_tasks.setdefault(code, marks))

    def advance(self) -> None:
        self.shows_result = self.done
        super().advance()


class ClassTaskView(LearnerView):
    run: TaskRun | None = None

    def describe(self) -> str:
        return _("Run this cell, and type the task code from the board.")

    def leave(self) -> None:
        self.run = None

    def begin(self, typed: dict[str, str]) -> None:
        task = read_task_code(typed["code"])
        if typed.get("nickname", "").strip():
            self.locker.name(typed["nickname"], as_new_learner=False)
        self.run = TaskRun(task, self.locker)

    def render(self) -> Html:
        run = self.run
        if run is None:
            body = self._entry()
        elif run.shows_result:
            body = self._result(run.task, run.marks)
        else:
            onward = ui.primary("next", _("Next"), run.advance)
            body = question_view(run.current, onward, ui.meter(run.solved, run.size), "all")
        return self.page(_("Class task"), body)

    def _entry(self) -> Html:
        box = ui.field("code", _("Task code"), placeholder="····-····")
        name = not self.locker.progress.name and ui.field(
            "nickname", _("Your nickname"), maxlength=MAX_NAME
        )
        return join(
            ui.bubble(Feedback(_("Type the code from the board."))),
            tag(
                "div.felt.roomy.code-entry",
                card_fan("R3 Y4 B7"),
                ui.form("begin", self.begin, box, name, ui.submit(_("Start"))),
            ),
        )

    def _result(self, task: ClassTask, marks: str) -> Html:
        progress = self.locker.progress
        share = marks.count("1") / len(marks)
        band = "high" if share >= UP_FROM else "low" if share < DOWN_BELOW else "middle"
        ticks = (tag(f"i.mark-{mark}", icon("check" if mark == "1" else "again")) for mark in marks)
        first = progress.class_tasks.get(task.code, marks)
        again = _("First time: {right} of {total}").format(right=first.count("1"), total=len(first))
        card = tag(
            f"div.result.{band}",
            tag("h2", progress.name or _("Well done!")),
            tag("p.score", f"{marks.count('1')} / {len(marks)}", data_announce=True),
            tag("p", _("right at the first try"), data_announce=True),
            tag("div.marks", ticks),
            tag("p", task.code, first != marks and f" · {again}"),
        )
        another = ui.button("again", _("Another code"), self.leave, icon="again")
        return join(card, ui.row(self.save_button("keep"), another))
