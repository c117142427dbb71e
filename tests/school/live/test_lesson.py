"""The running lesson on the board: its title, its goes, who is here, answers and tracks."""

import re
from functools import partial
from html import unescape

import pytest

from dos_edu.activities.class_task.task import ClassTask
from dos_edu.game.matching import fit
from dos_edu.school.live.board import Wall
from dos_edu.ui.desk import Desk
from tests.school.live.in_process import TASK, Laptop


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


class Lesson(Laptop):
    def set(self, task=TASK, title=""):
        self.room.send_everyone("class_task", task, title)

    def seat(self, *names):
        return [self.join(name) for name in names]

    def card(self, name):
        self.board.refresh()
        key = f"pupil-{self[name].row.id}"
        return re.search(f'data-key="{key}"[^>]*>(.*?)</button>', self.board.html)[1]

    @property
    def wall(self):
        return Desk(partial(Wall, school=self.school), self.school.profiles).html

    @property
    def tracks(self):
        return [pupil.track for pupil in self.room.pupils]


@pytest.fixture
def lesson(tmp_path):
    lesson = Lesson(tmp_path)
    lesson.room.roster.add_names(["Ann", "Ben", "Cy", "Di"])
    lesson.set()
    yield lesson
    lesson.stop()


def play(child, *, right):
    """Gives the number on the card."""
    question = child.view.current_exercise()
    fits = [bool(fit(question.target, question.given, card)) for card in question.hand]
    child.tap(f"hand-{fits.index(right)}")
    return question.hand[fits.index(right)].number


def type_in(child, text):
    (form,) = re.findall('data-submit="(.*?)"', child.screen()["html"])
    child.receive({"id": text, "key": form, "arguments": [{"answer": text}]})


def titles(pupil):
    return [answer.lesson for answer in pupil.progress.answers]


def test_a_title_reaches_the_answers_of_its_lesson_and_no_others(lesson):
    (ann,) = lesson.seat("Ann")
    ann.answer("1")
    (usual,) = titles(ann.pupil)
    assert "Fill in the sum" in usual
    lesson.room.end_lesson()
    lesson.set(title="Monday")
    ann = lesson.join("Ann")
    ann.answer("1")
    assert titles(ann.pupil) == [usual, "Monday"]
    lesson.tap("title")
    lesson.tap("name-lesson", {"title": " Tens\n<b> "})
    ann.answer("1")
    lesson.restart()
    assert titles(lesson.room.pupils[0]) == [usual, "Tens <b>", "Tens <b>"]
    assert "Tens <b>" in lesson.text


def test_starting_again_is_a_new_go_but_moving_back_is_not(lesson):
    ann, ben = lesson.seat("Ann", "Ben")
    ann.answer("10")
    ben.answer("1")
    ben.tap("hand-on")
    lesson.tap("move-03_sum_practice")
    lesson.tap("move-class_task")
    assert ann.view.run.marks.startswith("10-")
    lesson.set()
    assert "dots" not in lesson.card("Ann")
    ben = lesson.join("Ben")
    assert ann.view.run.marks == ben.view.run.marks == "-" * 10
    ann.answer("0")
    assert [go.marks[:3] for go in ann.pupil.progress.goes.values()] == ["10-", "0--"]


def test_ending_asks_first_and_leaves_a_clean_board_and_a_way_back(lesson):
    lesson.set(title="Tens")
    (ann,) = lesson.seat("Ann")
    ann.answer("10")
    lesson.tap("pause")
    lesson.tap("end-lesson")
    lesson.tap("go-on")
    assert ann.pupil
    lesson.tap("end-lesson")
    lesson.tap("really-end")
    assert "Tap your name." in ann.screen()["html"]
    lesson.restart()
    assert "Not here (4): Ann, Ben, Cy, Di" in lesson.text
    assert not lesson.keys("end-lesson")
    (ann,) = lesson.seat("Ann")
    assert "Pick a lesson" in ann.screen()["html"]
    ann.open("class_task")
    assert "Pick a lesson" in ann.screen()["html"]
    lesson.tap("resume")
    assert (ann.view.run.marks[:3], lesson.room.title) == ("10-", "Tens")


def test_the_board_tells_who_works_who_had_a_turn_and_who_is_absent(lesson):
    ann, ben, _cy = lesson.seat("Ann", "Ben", "Cy")
    ann.answer("1")
    ann.tap("hand-on")
    ben.depart(on_purpose=False)
    assert "In: 1 of 4" in lesson.text
    assert "Cut off (1): Ben Had a turn (1): Ann Not here (1): Di" in lesson.text
    assert "at-once" in lesson.card("Ann")


def test_cards_show_the_new_activity_before_any_tablet_has_asked(lesson):
    (ann,) = lesson.seat("Ann")
    ann.answer("1")
    lesson.tap("move-03_sum_practice")
    card = lesson.card("Ann")
    assert ("Sum practice" in card, "Question" in card, "dots" in card) == (True, False, False)


def test_a_card_shows_what_was_given_for_this_question_only(lesson):
    (ann,) = lesson.seat("Ann")
    asked, wrong = ann.view.run.current.prompt, play(ann, right=False)
    assert f"{asked} {wrong} Core" in words(lesson.card("Ann"))
    right = play(ann, right=True)
    ann.tap("next")
    assert "chip" not in lesson.card("Ann")
    lesson.tap(f"pupil-{ann.pupil.row.id}")
    assert f"{asked} {wrong} {right}" in lesson.text


def test_equal_answers_are_grouped_and_projected_without_names(lesson):
    lesson.set(ClassTask("chance", "to-10", "numbers-only", 7))
    lesson.room.put_on_track(lesson["Ben"], "support")
    typed = {"Ann": "1/2", "Ben": "1 - 0.5", "Cy": "1/3", "Di": "Ann is silly"}
    for child, text in zip(lesson.seat(*typed), typed.values(), strict=True):
        type_in(child, text)
    lesson.tap("showing-answers")
    assert "1/2 = 1 - 0.5 2 Ann, Ben 1/3 1 Cy No answer yet: Di" in lesson.text
    lesson.tap("project-answers")
    wall = lesson.wall
    assert "1/2 = 1 - 0.5 2 1/3 1" in words(wall)
    assert not re.search(r"\b(Ann|Ben|Cy|Di|is-right|is-wrong)\b", wall)
    lesson.set(lesson.room.task)
    lesson.tap("tab-live")
    assert "Nobody has answered" in lesson.text


def test_suggestions_are_shown_first_wait_for_the_next_task_and_spare_a_choice(lesson):
    ann, ben, cy, di = lesson.seat("Ann", "Ben", "Cy", "Di")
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
    assert (ben.view.run.task, ben.view.run.marks) == (TASK, "000001----")
    lesson.restart()
    lesson.set()
    assert lesson.tracks == ["stretch", "support", "core", "core"]


@pytest.mark.parametrize("meanwhile", ["text", "restart", "set"])
def test_suggested_tracks_can_be_undone(lesson, meanwhile):
    (ann,) = lesson.seat("Ann")
    ann.answer("000000")
    lesson.room.end_lesson()
    lesson.tap("suggested")
    lesson.tap("use-tracks")
    if callable(action := getattr(lesson, meanwhile)):
        action()
    lesson.tap("undo-tracks")
    lesson.set()
    assert lesson.tracks == ["core"] * 4
    assert not lesson.keys("undo-tracks")


def test_a_track_by_hand_holds_at_once_and_a_slip_of_the_finger_leaves_no_trace(lesson):
    (ann,) = lesson.seat("Ann")
    ann.answer("10")
    lesson.tap(f"pupil-{ann.pupil.row.id}")
    lesson.tap("track-stretch")
    assert ann.view.run.task == TASK.on_track("stretch")
    lesson.tap("track-core")
    assert ann.view.run.marks.startswith("10-")
    assert list(ann.pupil.progress.class_tasks) == [TASK.code]


def test_a_start_that_the_disk_refuses_changes_nothing(lesson):
    (ann,) = lesson.seat("Ann")
    ann.answer("1")
    lesson.room.plan_tracks({ann.pupil: "support"})
    go = lesson.room.row.go
    lesson.school.database._sql.execute("PRAGMA query_only = 1")
    lesson.board.act(lesson.set)
    assert 'role="alert"' in lesson.board.html
    assert (lesson.room.row.go, ann.pupil.track, ann.view.run.marks[:2]) == (go, "core", "1-")


def test_without_a_title_answers_are_kept_under_what_each_pupil_did(lesson):
    (ann,) = lesson.seat("Ann")
    lesson.tap("move-start")
    ann.open("class_task")
    ann.answer("1")
    assert titles(ann.pupil) == ["Fill in the sum"]
    for typed in ("Oops", " "):
        lesson.room.name_lesson(typed)
    assert titles(ann.pupil) == ["Fill in the sum"]


def test_the_activity_that_is_pressed_gathers_pupils_who_have_strayed(lesson):
    (ann,) = lesson.seat("Ann")
    ann.answer("10")
    ann.open("03_sum_practice")
    assert "Sum practice" in lesson.card("Ann")
    lesson.tap("move-class_task")
    assert "Question 3" in lesson.card("Ann")


def test_a_start_by_mistake_can_be_taken_back_until_it_is_answered(lesson):
    (ann,) = lesson.seat("Ann")
    ann.answer("10")
    assert not lesson.keys("resume")
    lesson.room.plan_tracks({ann.pupil: "support"})
    lesson.set()
    lesson.tap("resume")
    assert (ann.view.run.task, ann.view.run.marks[:3], lesson.room.row.title) == (TASK, "10-", "")
    lesson.set()
    ann.answer("1")
    assert ann.pupil.track == "support"
    assert not lesson.keys("resume")


def test_a_question_counts_first_tries_by_track_and_tells_namesakes_apart(lesson):
    ann, ben, cy = lesson.seat("Ann", "Ben", "Cy")
    lesson.room.roster.rename(ben.pupil, "Ann")
    lesson.room.put_on_track(cy.pupil, "stretch")
    ann.tap("hint")
    wrong = play(ann, right=False)
    ann.answer("1")
    ben.answer("0")
    right = play(cy, right=True)
    lesson.tap("showing-answers")
    assert lesson.text.endswith(f"{TASK.questions()[0].prompt} {wrong} 2 Ann, Ann")
    lesson.tap("track-stretch")
    assert lesson.text.endswith(f"{cy.view.run.current.prompt} {right} 1 Cy")


def test_a_hand_with_several_pairs_counts_each_pair_once(lesson):
    lesson.set(ClassTask("find", "to-10", "numbers-only", 6))
    (ann,) = lesson.seat("Ann")
    first, second = ann.view.run.current.matches
    for index in (*first.hand_indices, *first.hand_indices, *second.hand_indices):
        ann.tap(f"hand-{index}")
    lesson.tap("showing-answers")
    assert lesson.text.count(" 1 Ann") == 2


def test_the_projector_sums_up_the_rarest_of_many_answers(lesson):
    lesson.room.roster.add_names("EFGHIJ")
    lesson.set(ClassTask("counting", "to-10", "numbers-only", 7))
    for number, pupil in enumerate(lesson.room.pupils):
        type_in(lesson.join(pupil.name), str(100 + min(number, 8)))
    lesson.tap("showing-answers")
    lesson.tap("project-answers")
    assert "108 2 100 1 101 1 102 1 103 1 104 1 Other answers 3" in words(lesson.wall)


def test_a_child_who_misses_question_after_question_is_stuck_until_one_is_right(lesson):
    (ann,) = lesson.seat("Ann")
    ann.answer("0100")
    assert "Stuck now Nobody" in lesson.text
    ann.answer("0")
    assert "Questions missed in a row: 3" in lesson.text
    ann.answer("1")
    assert "Stuck now Nobody" in lesson.text


def test_a_card_shows_a_try_in_practice_too(lesson):
    lesson.tap("move-02_double_matches")
    (ann,) = lesson.seat("Ann")
    ann.tap("mode-fill")
    assert "chip" not in lesson.card("Ann")
    ann.tap("hint")
    assert words(lesson.card("Ann")).endswith("Hint")


def test_the_finish_screen_counts_the_running_go(lesson):
    (ann,) = lesson.seat("Ann")
    ann.answer("000")
    lesson.set()
    ann.answer("0" + "1" * 9)
    assert "Right at the first try: 9 of 10" in ann.screen()["html"]
