"""Work that was done under the wrong name."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from dos_edu.errors import DosError
from dos_edu.learner import answers
from dos_edu.learner.progress import read_progress
from dos_edu.school.live.database import FILE
from dos_edu.school.live.moving import WorkToMove, move, moves
from dos_edu.school.live.sittings import BREAK, sittings
from tests.pupils import busy_pupil, undated
from tests.school.live.in_process import TASK, Laptop


@pytest.fixture
def laptop(tmp_path):
    laptop = Laptop(tmp_path)
    laptop.paste("Ann", "Ben", "Cy")
    laptop.room.send_everyone("class_task", TASK)
    yield laptop
    laptop.stop()


def move_ticked(laptop, giver, taker, *ticks):
    laptop.open_panel(giver)
    laptop.tap("begin-move")
    if not ticks and "Select the work" in laptop.text:  # A lone sitting is ticked already.
        laptop.tap("sitting-.*")
    for tick in ticks:
        laptop.tap(tick)
    laptop.tap(f"taker-{laptop[taker].row.id}")
    laptop.tap("move-work")


def move_back(laptop, name):
    laptop.open_panel(name)
    laptop.tap("undo-moved.*")


def marks(pupil):
    return pupil.go_at(pupil.task).marks.rstrip("-")


def results(pupil):
    progress = pupil.progress
    return progress.facts, progress.slips, progress.class_tasks, progress.days, progress.level


def set_level(pupil, level):
    pupil.profiles.update(lambda progress: setattr(progress, "level", level))
    pupil.save()


def test_the_child_goes_on_under_their_own_name_and_the_other_starts_fresh(laptop):
    tablet = laptop.join("Ann")
    tablet.answer("00000")
    done, nothing = results(laptop["Ann"]), results(laptop["Ben"])
    move_ticked(laptop, "Ann", "Ben")
    assert "Moved from Ann to Ben 5 questions" in laptop.text
    assert (tablet.pupil.name, tablet.view.question_number()) == ("Ben", 6)
    assert (laptop["Ann"].row.turn, laptop["Ben"].row.turn >= laptop.room.row.began) == (0, True)
    laptop.restart()
    assert (results(laptop["Ann"]), results(laptop["Ben"])) == (nothing, done)
    laptop.join("Ann").answer("11")
    assert (marks(laptop["Ann"]), marks(laptop["Ben"])) == ("11", "00000")
    assert not any(answer.again for answer in laptop["Ann"].progress.answers)


def test_a_sum_that_was_missed_before_a_move_stays_missed_when_it_is_solved(laptop):
    tablet, never_moved = laptop.join("Ann"), laptop.join("Cy")
    tablet.answer("x")
    move_ticked(laptop, "Ann", "Ben")
    tablet.answer("1")
    never_moved.answer("0")
    assert results(laptop["Ben"]) == results(laptop["Cy"])


def test_a_move_can_be_undone_next_week_and_later_work_stays(laptop, monkeypatch):
    laptop.join("Ann").answer("010")
    before = results(laptop["Ann"])
    move_ticked(laptop, "Ann", "Ben")
    laptop.room.end_lesson()
    later = answers.milliseconds() + 7 * 24 * 3600 * 1000
    monkeypatch.setattr("dos_edu.learner.profiles.milliseconds", lambda: later)
    laptop.restart()
    laptop.room.send_everyone("class_task", TASK)
    tablet = laptop.join("Ben")
    tablet.answer("11")
    move_back(laptop, "Ben")
    assert results(laptop["Ann"]) == before
    assert (len(laptop["Ben"].progress.answers), tablet.pupil.name) == (2, "Ben")
    assert tablet.view.question_number() == 3
    assert laptop.keys("undo-moved.*") == []


def test_undoing_at_once_gives_the_tablet_and_the_track_back(laptop):
    laptop.room.put_on_track(laptop["Ben"], "stretch")
    tablet = laptop.join("Ann")
    tablet.answer("01")
    move_ticked(laptop, "Ann", "Ben")
    ben = laptop["Ben"]
    assert (ben.track, ben.next_track, tablet.view.question_number()) == ("core", "stretch", 3)
    move_back(laptop, "Ann")
    assert (ben.track, ben.row.next_track, ben.row.turn) == ("stretch", "", 0)
    assert (tablet.pupil.name, tablet.view.question_number()) == ("Ann", 3)


def test_the_real_child_keeps_her_tablet_and_is_asked_what_she_skipped(laptop):
    wrong = laptop.join("Ann")
    wrong.answer("000")
    wrong.tap("hand-on")
    ann, ben = laptop.join("Ann"), laptop.join("Ben")
    ann.answer("11")
    assert [len(each) for each in sittings(laptop["Ann"])] == [2, 6]
    laptop.open_panel("Ann")
    laptop.tap("begin-move")
    move_ticked(laptop, "Ann", "Ben", laptop.keys("sitting-.*")[1])
    assert [(t.pupil.name, t.view.question_number()) for t in (ann, ben)] == [
        ("Ann", 1),
        ("Ben", 4),
    ]
    ann.answer("111")
    assert (marks(laptop["Ann"]), ann.view.question_number()) == ("11111", 6)


def test_chosen_questions_move_with_all_their_tries(laptop):
    tablet = laptop.join("Ann")
    tablet.answer("100")
    laptop.open_panel("Ann")
    laptop.tap("begin-move")
    laptop.tap(r"open-\d.*")
    first, _second, _third = laptop.keys("question-.*")
    move_ticked(laptop, "Ann", "Ben", r"open-\d.*", first)
    assert (marks(laptop["Ann"]), marks(laptop["Ben"])) == ("1", "-00")
    assert tablet.pupil is None  # Nobody knows which of the two is holding it.


def test_what_is_answered_while_the_teacher_chooses_moves_too(laptop):
    tablet = laptop.join("Ann")
    tablet.answer("0")
    laptop.open_panel("Ann")
    laptop.tap("begin-move")
    assert laptop.keys("move-work") == []
    tablet.answer("0x")
    laptop.tap(f"taker-{laptop['Ben'].row.id}")
    laptop.tap("move-work")
    assert (marks(laptop["Ann"]), marks(laptop["Ben"])) == ("", "00x")


def test_a_move_that_the_disk_refuses_halfway_changes_nothing(laptop):
    tablet = laptop.join("Ann")
    tablet.answer("00")
    laptop.school.database._file.sql.execute(
        "CREATE TEMP TRIGGER full BEFORE INSERT ON records WHEN NEW.key LIKE 'moved:%' "
        "BEGIN SELECT RAISE(ABORT, 'disk full'); END"
    )
    move_ticked(laptop, "Ann", "Ben")
    assert "could not be saved" in laptop.text
    assert (tablet.pupil.name, tablet.view.question_number()) == ("Ann", 3)
    laptop.restart()
    assert (marks(laptop["Ann"]), marks(laptop["Ben"])) == ("00", "")


def test_an_older_export_does_not_bring_moved_work_back(laptop):
    laptop.join("Ann").answer("00")
    exported = read_progress(laptop["Ann"].progress.to_json())
    move_ticked(laptop, "Ann", "Ben")
    laptop["Ann"].profiles.update(lambda progress: progress.merge(exported))
    assert laptop["Ann"].progress.answers == ()


def practice(laptop, name, marks):
    laptop.room.send_everyone("03_sum_practice")
    tablet = laptop.join(name)
    tablet.tap("start")
    tablet.answer(marks)
    return tablet


@pytest.mark.parametrize(("played", "level"), [("11111", "bonds-10"), ("0000011", "bonds-5")])
def test_a_level_that_came_from_moved_work_goes_with_it(laptop, played, level):
    set_level(laptop["Ann"], "missing-5")
    practice(laptop, "Ann", played).tap("again")
    assert laptop["Ann"].progress.level == level
    move_ticked(laptop, "Ann", "Ben")
    earned = "bonds-10" if level == "bonds-10" else ""
    assert [laptop[name].progress.level for name in ("Ann", "Ben")] == ["missing-5", earned]
    assert laptop.join("Ann").view.round is None
    laptop.restart()
    move_back(laptop, "Ben")
    assert [laptop[name].progress.level for name in ("Ann", "Ben")] == [level, ""]


def test_a_level_that_a_pupil_earned_stays_when_other_work_moves(laptop):
    set_level(laptop["Ann"], "missing-5")
    practice(laptop, "Ann", "11111").tap("hand-on")
    laptop.room.send_everyone("class_task", TASK)
    laptop.join("Ann").answer("0")
    move_ticked(laptop, "Ann", "Ben")
    assert [laptop[name].progress.level for name in ("Ann", "Ben")] == ["bonds-10", ""]
    assert laptop["Ann"].profiles.saved_state("sum-practice")


def test_a_round_in_progress_follows_the_child_and_comes_back(laptop):
    for name in ("Ann", "Ben"):
        set_level(laptop[name], "missing-10")
    practice(laptop, "Ben", "1").tap("hand-on")
    tablet = practice(laptop, "Ann", "111")
    states = [laptop[name].profiles.saved_state("sum-practice") for name in ("Ann", "Ben")]
    move_ticked(laptop, "Ann", "Ben")
    assert (tablet.pupil.name, tablet.view.round.solved) == ("Ben", 3)
    assert laptop["Ann"].profiles.saved_state("sum-practice") is None
    move_back(laptop, "Ann")
    assert [laptop[n].profiles.saved_state("sum-practice") for n in ("Ann", "Ben")] == states


def test_undated_work_of_a_version_1_database_moves_and_comes_back(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE)) as sql:
        sql.executescript(
            (Path(__file__).parents[2] / "fixtures/classes-v1.sql").read_text("utf-8")
        )
    laptop = Laptop(tmp_path)
    before = results(laptop["Ann"]), results(laptop["Ben"])
    move_ticked(laptop, "Ann", "Ben", "undated")
    assert (results(laptop["Ben"]), results(laptop["Ann"])) == before
    assert [laptop.join(name).view.question_number() for name in ("Ann", "Ben")] == [1, 2]
    laptop.restart()
    move_back(laptop, "Ann")
    assert (results(laptop["Ann"]), results(laptop["Ben"])) == before
    laptop.stop()


def test_the_counters_of_twins_add_up_and_can_be_parted(laptop):
    for name, level, slips in (("Ann", "ways", 2), ("Ben", "bonds-10", 3)):
        old = undated(laptop[name].row.id, name, level=level, slips={"off-by-one": slips})
        laptop[name].profiles.update(lambda progress, old=old: progress.merge(old))

    def both():
        return [(laptop[n].progress.level, laptop[n].progress.slips) for n in ("Ann", "Ben")]

    before = both()
    move_ticked(laptop, "Ann", "Ben", "undated")
    assert both() == [("", {}), ("ways", {"off-by-one": 5})]
    move_back(laptop, "Ben")
    assert both() == before
    laptop["Ben"].profiles.update(lambda progress: progress.merge(laptop["Ann"].progress))
    with pytest.raises(DosError, match="has a copy"):
        move(
            laptop.room,
            laptop["Ann"],
            laptop["Ben"],
            WorkToMove((), laptop["Ann"].progress.undated),
        )


def test_work_that_has_moved_on_or_whose_giver_is_erased_is_not_offered_back(laptop):
    laptop.join("Ann").answer("0")
    move_ticked(laptop, "Ann", "Ben")
    move_ticked(laptop, "Ben", "Cy")
    assert [(m.giver.name, m.taker.name) for m in moves(laptop.room, laptop["Ben"])] == [
        ("Ben", "Cy")
    ]
    move_back(laptop, "Cy")
    assert len(moves(laptop.room, laptop["Ann"])) == 1
    laptop.open_panel("Ann")
    laptop.tap("erase")
    laptop.tap("really-erase")
    laptop.restart()
    assert marks(laptop["Ben"]) == "0"
    assert not any(key.startswith("moved:") for key in laptop["Ben"].profiles.records)


def test_sittings_end_at_a_long_pause_and_older_ones_can_be_reached(laptop):
    year = busy_pupil(days=6, per_day=4).answers
    late = year[-1]._replace(time=year[-1].time + BREAK + 1)
    laptop["Ann"].profiles.update(lambda progress: progress.take([*year, late]))
    assert [len(each) for each in sittings(laptop["Ann"])] == [1, *[4] * 6]
    laptop.open_panel("Ann")
    laptop.tap("begin-move")
    assert len(laptop.keys("sitting-.*")) == 4
    assert "Select the work to move." in laptop.text
    laptop.tap("older")
    assert len(laptop.keys("sitting-.*")) == 7
