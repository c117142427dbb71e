"""What pupils really answered: one pupil's latest answers, and the class's to one question."""

from dos_edu.activities.class_task.task import ClassTask
from dos_edu.art.markup import Html, tag
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.room import Room


def latest_answers(room: Room, pupil: Pupil) -> Html:
    return tag("ul", (tag("li", a.question, a.given) for a in pupil.progress.answers[:-9:-1]))


def answers_picture(room: Room, task: ClassTask, number: int) -> Html:
    answers = (a for pupil in room.pupils for a in pupil.go_at(task).answers)
    return tag("ul", (tag("li", a.given) for a in answers if a.number == number))
