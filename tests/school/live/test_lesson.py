"""The running lesson on the board: its title, its goes, who is here, answers and tracks."""

import re
from functools import partial
from html import unescape
from itertools import count

import pytest

from dos_edu.activities.class_task.task import ClassTask
from dos_edu.game.matching import fit
from dos_edu.school.live.board import Board, Wall
from dos_edu.school.live.database import Database
from dos_edu.school.live.school import School
from dos_edu.school.live.tablet import Tablet
from dos_edu.ui.desk import Desk

TASK = ClassTask("fill", "to-10", "numbers-only", 7)
_ids = count()


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


class Child:
    def __init__(self, school, name):
        self.tablet = Tablet(school, f"device-{name}", f"tab-{name}")
        self.tablet.arrive()
        (self.pupil,) = school.room.roster.called(name)
        self.sit()

    def sit(self):
        self.tap(f"name-{self.pupil.row.picture}")

    def tap(self, key, *arguments):
        assert f'"{key}"' in self.tablet.screen()["html"]
        self.tablet.receive({"id": next(_ids), "key": key, "arguments": arguments})

    @property
    def run(self):
        self.tablet.screen()
        return self.pupil.desk.view.run

    def play(self, *, right):
        """Gives the number on the card."""
        question = self.run.current
        fits = [bool(fit(question.target, question.given, card)) for card in question.hand]
        self.tap(f"hand-{fits.index(right)}")
        return question.hand[fits.index(right)].number

    def answer(self, marks):
        for mark in marks:
            if mark == "0":
                self.play(right=False)
            self.play(right=True)
            self.tap("next")


class Lesson:
    def __init__(self, folder):
        self.folder = folder
        self.open()
        self.room.roster.add_names(["Ann", "Ben", "Cy", "Di"])
        self.start()

    def open(self):
        self.school = School(Database(self.folder), {"127.0.0.1": ""}, 1)
        self.room = self.school.room
        self.desk = Desk(partial(Board, school=self.school), self.school.profiles)

    def restart(self):
        self.school.database.close()
        self.open()

    def start(self, task=TASK, title=""):
        self.room.send_everyone("class_task", task, title)

    def join(self, *names):
        return [Child(self.school, name) for name in names]

    def tap(self, key, *arguments):
        assert self.offers(key), words(self.desk.html)
        self.desk.press(key, *arguments)

    def offers(self, key):
        self.desk.refresh()
        return key in self.desk.controls.now

    @property
    def text(self):
        self.desk.refresh()
        return words(self.desk.html)

    def card(self, name):
        self.desk.refresh()
        key = f"pupil-{self.room.roster.called(name)[0].row.id}"
        return re.search(f'data-key="{key}"[^>]*>(.*?)</button>', self.desk.html)[1]

    @property
    def tracks(self):
        return [pupil.track for pupil in self.room.pupils]


@pytest.fixture
def lesson(tmp_path):
    lesson = Lesson(tmp_path)
    yield lesson
    lesson.school.database.close()


def titles(pupil):
    return [answer.lesson for answer in pupil.progress.answers]


def test_a_title_reaches_the_answers_of_its_lesson_and_no_others(lesson):
    (ann,) = lesson.join("Ann")
    ann.answer("1")
    (usual,) = titles(ann.pupil)
    assert "Fill in the sum" in usual
    lesson.room.end_lesson()
    lesson.start(title="Monday")
    ann.sit()
    ann.answer("1")
    assert titles(ann.pupil) == [usual, "Monday"]
    lesson.tap("title")
    lesson.tap("name-lesson", {"title": " Tens\n<b> "})
    ann.answer("1")
    lesson.restart()
    assert titles(lesson.room.pupils[0]) == [usual, "Tens <b>", "Tens <b>"]
    assert "Tens <b>" in lesson.text


def test_starting_again_is_a_new_go_but_moving_back_is_not(lesson):
    ann, ben = lesson.join("Ann", "Ben")
    ann.answer("10")
    ben.answer("1")
    ben.tap("hand-on")
    lesson.tap("move-03_sum_practice")
    lesson.tap("move-class_task")
    assert ann.run.marks.startswith("10-")
    lesson.start()
    assert "dots" not in lesson.card("Ann")
    ben.sit()
    assert ann.run.marks == ben.run.marks == "-" * 10
    ann.answer("0")
    assert [go.marks[:3] for go in ann.pupil.progress.goes.values()] == ["10-", "0--"]


def test_ending_asks_first_and_leaves_a_clean_board_and_a_way_back(lesson):
    lesson.start(title="Tens")
    (ann,) = lesson.join("Ann")
    ann.answer("10")
    lesson.tap("pause")
    lesson.tap("end-lesson")
    lesson.tap("go-on")
    assert ann.tablet.pupil
    lesson.tap("end-lesson")
    lesson.tap("really-end")
    assert "Tap your name." in ann.tablet.screen()["html"]
    lesson.restart()
    assert "Not here: Ann, Ben, Cy, Di" in lesson.text
    assert not lesson.offers("end-lesson")
    (ann,) = lesson.join("Ann")
    assert "Pick a lesson" in ann.tablet.screen()["html"]
    ann.tablet.receive({"id": next(_ids), "open": "class_task"})
    assert "Pick a lesson" in ann.tablet.screen()["html"]
    lesson.tap("resume")
    assert (ann.run.marks[:3], lesson.room.title) == ("10-", "Tens")


def test_the_board_tells_who_works_who_had_a_turn_and_who_is_absent(lesson):
    ann, ben, _cy = lesson.join("Ann", "Ben", "Cy")
    ann.answer("1")
    ann.tap("hand-on")
    ben.tablet.depart(on_purpose=False)
    assert "In: 1 of 4" in lesson.text
    assert "Cut off: Ben Had a turn: Ann Not here: Di" in lesson.text
    assert "at-once" in lesson.card("Ann")


def test_cards_show_the_new_activity_before_any_tablet_has_asked(lesson):
    (ann,) = lesson.join("Ann")
    ann.answer("1")
    lesson.tap("move-03_sum_practice")
    card = lesson.card("Ann")
    assert ("Sum practice" in card, "Question" in card, "dots" in card) == (True, False, False)


def test_a_card_shows_what_was_given_for_this_question_only(lesson):
    (ann,) = lesson.join("Ann")
    asked, wrong = ann.run.current.prompt, ann.play(right=False)
    assert f"{asked} {wrong}" in words(lesson.card("Ann"))
    right = ann.play(right=True)
    ann.tap("next")
    assert "chip" not in lesson.card("Ann")
    lesson.tap(f"pupil-{ann.pupil.row.id}")
    assert f"{asked} {wrong} {right}" in lesson.text


def test_equal_answers_are_grouped_and_projected_without_names(lesson):
    lesson.start(ClassTask("chance", "to-10", "numbers-only", 7))
    typed = {"Ann": "1/2", "Ben": "0.5", "Cy": "1/3", "Di": "Ann is silly"}
    for child, text in zip(lesson.join(*typed), typed.values(), strict=True):
        (form,) = re.findall('data-submit="(.*?)"', child.tablet.screen()["html"])
        child.tap(form, {"answer": text})
    lesson.tap("showing-answers")
    assert re.search(r"(1/2|0\.5) 2 Ann, Ben 1/3 1 Cy", lesson.text)
    lesson.tap("project-answers")
    wall = Desk(partial(Wall, school=lesson.school), lesson.school.profiles).html
    assert re.search(r"(1/2|0\.5) 2 1/3 1", words(wall))
    assert not re.search(r"\b(Ann|Ben|Cy|Di|is-right|is-wrong)\b", wall)
    lesson.start(lesson.room.task)
    lesson.tap("tab-live")
    assert "Nobody has answered" in lesson.text


def test_suggestions_are_shown_first_wait_for_the_next_task_and_spare_a_choice(lesson):
    ann, ben, cy, di = lesson.join("Ann", "Ben", "Cy", "Di")
    lesson.room.put_on_track(ann.pupil, "stretch")
    lesson.room.leave_track_open(ann.pupil)
    lesson.tap(f"pupil-{cy.pupil.row.id}")
    lesson.tap("track-core")
    ann.answer("1" * 10)
    for child in (ben, cy):
        child.answer("000001")
    lesson.tap("suggested")
    assert "Ben Core → Support Right at the first try: 1 of 6 Kept as you chose: Cy" in lesson.text
    assert lesson.text.count("→") == 1
    assert ben.pupil.next_track == "core"
    di.answer("000000")  # Too late to have been shown.
    lesson.tap("use-tracks")
    lesson.tap("move-start")
    lesson.tap("move-class_task")
    assert (ben.run.task, ben.run.marks) == (TASK, "000001----")
    lesson.restart()
    lesson.start()
    assert lesson.tracks == ["stretch", "support", "core", "core"]


@pytest.mark.parametrize("meanwhile", ["text", "restart", "start"])
def test_suggested_tracks_can_be_undone(lesson, meanwhile):
    (ann,) = lesson.join("Ann")
    ann.answer("000000")
    lesson.room.end_lesson()
    lesson.tap("suggested")
    lesson.tap("use-tracks")
    if callable(action := getattr(lesson, meanwhile)):
        action()
    lesson.tap("undo-tracks")
    lesson.start()
    assert lesson.tracks == ["core"] * 4
    assert not lesson.offers("undo-tracks")


def test_a_track_by_hand_holds_at_once_and_a_slip_of_the_finger_leaves_no_trace(lesson):
    (ann,) = lesson.join("Ann")
    ann.answer("10")
    lesson.tap(f"pupil-{ann.pupil.row.id}")
    lesson.tap("track-stretch")
    assert ann.run.task == TASK.on_track("stretch")
    lesson.tap("track-core")
    assert ann.run.marks.startswith("10-")
    assert list(ann.pupil.progress.class_tasks) == [TASK.code]


def test_a_start_that_the_disk_refuses_changes_nothing(lesson):
    (ann,) = lesson.join("Ann")
    ann.answer("1")
    lesson.room.plan_tracks({ann.pupil: "support"})
    go = lesson.room.row.go
    lesson.school.database._sql.execute("PRAGMA query_only = 1")
    lesson.desk.act(lesson.start)
    assert 'role="alert"' in lesson.desk.html
    assert (lesson.room.row.go, ann.pupil.track, ann.run.marks[:2]) == (go, "core", "1-")
