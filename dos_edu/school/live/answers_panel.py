"""What pupils really answered: one pupil's latest answers, and the class's to one question."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import groupby
from operator import attrgetter

from dos_edu.activities.class_task.question_sets import QUESTION_SETS
from dos_edu.activities.class_task.task import ClassTask
from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, tag
from dos_edu.blocks.card_sum import TappedSum
from dos_edu.blocks.find import FindAll
from dos_edu.i18n import _, current_language
from dos_edu.learner.answers import WRONG, Answer
from dos_edu.learner.exercise import Exercise
from dos_edu.school.live.pupil import Pupil, by_name
from dos_edu.school.live.room import Room
from dos_edu.school.live.watching import in_lesson
from dos_edu.school.results.given import RIGHT, Given, grouped
from dos_edu.school.results.moves import why_wrong
from dos_edu.school.results.period import written_day
from dos_edu.ui import controls as ui

LATEST = 40  # Answers in a pupil's panel.
PROJECTED = 7  # Rows that the back of the room can read.


def chips(answers: Iterable[Answer]) -> Child:
    shown = [chip(given.text, given.look) for a in answers for given in grouped([("", a)])]
    return bool(shown) and tag("span.chips", shown)


def chip(text: str, look: str = "") -> Html:
    """A wrong answer gets no sign, since a cross or a ring would read as part of the number."""
    if look not in (RIGHT, WRONG):
        return tag("span.chip", tag("bdi", text))
    face, said = (icon("check"), _("right")) if look == RIGHT else (None, _("wrong"))
    label = f"{text}: {said}"
    return tag(f"span.chip.is-{look}", face, tag("bdi", text), role="img", aria_label=label)


def latest_answers(pupil: Pupil) -> Html:
    """The newest question first, with its tries in the order in which they were made."""
    rows = []
    for (day, title), some in groupby(pupil.progress.answers[: -LATEST - 1 : -1], _occasion):
        rows.append(tag("li.note", " · ".join(filter(None, (day, title)))))
        for (question, *_where), tries in groupby(some, attrgetter("question", "go", "number")):
            rows.append(tag("li", tag("span", question), _explained([*tries][::-1])))
    body = (
        tag("ul", rows, tabindex=0) if rows else tag("p.note", _("Nothing has been answered yet."))
    )
    return tag("div.latest-answers", tag("h3", _("Latest answers")), body)


def _explained(tries: Sequence[Answer]) -> Child:
    """Where a move was refused, each try has a line, with any reason beside it."""
    reasons = [why_wrong(answer) for answer in tries]
    if not any(reasons):
        return chips(tries)
    lines = zip(tries, reasons, strict=True)
    return [tag("p.try", chips([answer]), why and tag("small", why)) for answer, why in lines]


def _occasion(answer: Answer) -> tuple[str, str]:
    return written_day(answer.day, with_year=False), answer.lesson


@lru_cache(maxsize=2 * len(TRACKS))
def _questions(task: ClassTask, _language: str) -> Sequence[Exercise]:
    """Only to read. They are kept, since the board is drawn again at each pupil's tap."""
    return task.questions()


def _tries(pupil: Pupil, task: ClassTask, number: int) -> list[Answer]:
    """A hint is no answer, and what could not be read may be anything, such as a child's name."""
    if task.is_lesson:  # Its tracks share their questions.
        asked = QUESTION_SETS[task.activity].ids(task.track)[number - 1]
        goes = (pupil.go_at(pupil.plan.task_on(track)) for track in TRACKS)
        answers = sorted(a for go in goes for a in go.answers if a.task == asked)
    else:
        answers = [a for a in pupil.go_at(task).answers if a.number == number]
    return [answer for answer in answers if answer.given and answer.verdict]


def _given(room: Room, task: ClassTask, number: int) -> list[Given]:
    """Each pupil's first try, or all their tries where a question has several answers."""
    question = _questions(task, current_language())[number - 1]
    has_several = isinstance(question, TappedSum) and len(question.key) > 1
    has_several |= isinstance(question, FindAll) and len(question.matches) > 1
    counted = None if has_several else 1
    return given_by(room, lambda pupil: _tries(pupil, task, number)[:counted])


def given_by(room: Room, answers_of: Callable[[Pupil], Iterable[Answer]]) -> list[Given]:
    names, found = {}, []
    for pupil in by_name(room.pupils):
        names[pupil.row.id] = pupil.name  # Two pupils may share a name.
        found += [(pupil.row.id, answer) for answer in answers_of(pupil)]
    return [each._replace(names=[names[i] for i in each.names]) for each in grouped(found)]


def tally(rows: Sequence[tuple[Html, int, Child]]) -> Html:
    """A bar for each answer, with a note beside it."""
    if not rows:
        return tag("p.note", _("Nobody has answered this yet."))
    most = max(count for _answer, count, _note in rows)
    cells = ((answer, _bar(count, most), note) for answer, count, note in rows)
    return tag("div.tally-of-answers", cells)


def _bar(count: int, most: int) -> Html:
    """The figure tells a count of children from the numbers that they answered."""
    bar = tag("i", style=f"--share:{count / most:.2f}")
    return tag("span.how-many", bar, icon("person"), tag("b", count))


def answers_picture(room: Room, task: ClassTask, number: int) -> Html:
    """For the projector. It has no names, and leaves it to the class to say which is right."""
    return nameless_tally(_given(room, task, number), is_revealed=False)


def nameless_tally(groups: Sequence[Given], *, is_revealed: bool) -> Html:
    """The commonest first, so that neither the order nor a look tells which is right."""
    rows = sorted(groups, key=lambda each: (-len(each.names), each.text))
    if len(rows) > PROJECTED:
        rest = [name for each in rows[PROJECTED - 1 :] for name in each.names]
        rows[PROJECTED - 1 :] = [Given(_("Other answers"), "", rest)]
    return tally([(chip(r.text, r.look if is_revealed else ""), len(r.names), None) for r in rows])


def named_tally(groups: Sequence[Given]) -> Html:
    return tally(
        [(chip(g.text, g.look), len(g.names), tag("span", _who_and_why(g))) for g in groups]
    )


def _who_and_why(given: Given) -> str:
    return " · ".join(filter(None, (_(", ").join(given.names), given.why)))


class AnswersPanel:
    """The class's answers to one question of the running go, with who gave each."""

    def __init__(self, project: Callable[[ClassTask, int], object]) -> None:
        self._project = project
        self._go, self.track, self.number = 0, "core", 1

    def render(self, room: Room, task: ClassTask) -> Html:
        if self._go != room.row.go:
            self._go, self.track, self.number = room.row.go, "core", 1
        tracks = {t: _(name) for t, name in TRACKS.items() if _is_in_use(room, task.on_track(t))}
        if self.track not in tracks:
            self.track = next(iter(tracks), "core")
        task = task.on_track(self.track)
        questions = _questions(task, current_language())
        self.number = min(self.number, len(questions))
        numbers = {number: number for number in range(1, len(questions) + 1)}
        rows = _given(room, task, self.number)
        project = partial(self._project, task, self.number) if rows else None
        return tag(
            "div.panel.class-answers",
            ui.row(
                ui.labeled(self, "number", _("Questions"), numbers),
                len(tracks) > 1 and ui.labeled(self, "track", _("Track"), tracks),
                ui.button("project-answers", _("Project without names"), project, icon="eye"),
            ),
            tag("h2", questions[self.number - 1].in_words),
            named_tally(rows),
            bool(rows) and _still_to_answer(room, task, self.number),
            data_key="class-answers",
        )


def _still_to_answer(room: Room, task: ClassTask, number: int) -> Child:
    here = (pupil for pupil in in_lesson(room) if pupil.track == task.track)
    names = _(", ").join(pupil.name for pupil in here if not _tries(pupil, task, number))
    return names and tag("p.note", _("No answer yet: {names}").format(names=names))


def _is_in_use(room: Room, task: ClassTask) -> bool:
    """Whether anyone is on that track now, or was earlier in the go."""
    return any(p.track == task.track or p.go_at(task).answers for p in room.pupils)
