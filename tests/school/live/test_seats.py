"""Who sits at which tablet, over minutes and days."""

import re
import sys
import time
from html import unescape

import pytest

from dos_edu.activities.class_task.task import read_task_code
from dos_edu.school.live.changes import CUT, as_changes
from dos_edu.school.live.database import ClassRow, Database
from dos_edu.school.live.school import School
from dos_edu.school.live.tablet import Tablet
from tests.school.live.test_live_class import CODE, RIGHT

MINUTE, HOUR, DAY = 60, 3600, 86400
NAMES = "Tap your name."


class Tab(Tablet):
    def tap(self, key):
        screen = self.screen()
        assert f'data-do="{key}"' in screen["html"], self.text
        self.tap_on(screen, key)
        return self

    def tap_on(self, screen, key):
        self.receive({"id": object(), "key": key, "arguments": [], "seen": screen["version"]})

    @property
    def text(self):
        return " ".join(unescape(re.sub(r"<[^>]+>", " ", self.screen()["html"])).split())

    @property
    def name(self):
        return self.pupil and self.pupil.name


class Laptop:
    """A school with a clock that can be moved, and a server that can be started again."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.ahead, now = folder, 0, time.time
        clocks = [m for m in list(sys.modules.values()) if vars(m).get("time") is now]
        for module in clocks:
            if module is time or module.__name__.startswith("dos_edu"):
                monkeypatch.setattr(module, "time", lambda: now() + self.ahead)
        self.start()

    def start(self):
        self.school = School(Database(self.folder), {"127.0.0.1": ""}, 1)

    def restart(self, after):
        self.school.database.close()
        self.ahead += after
        self.start()

    def wait(self, seconds):
        """With a screen open, whose pings come all the while."""
        self.ahead += seconds
        self.school.end_old_lesson()

    def open(self, tab, device=None):
        tablet = Tab(self.school, device or tab, tab)
        tablet.arrive()
        return tablet

    @property
    def room(self):
        return self.school.room


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    laptop = Laptop(tmp_path, monkeypatch)
    laptop.room.roster.add_names(["Ann", "Ben"])
    laptop.room.send_everyone("class_task", read_task_code(CODE))
    yield laptop
    laptop.school.database.close()


@pytest.fixture
def ann(laptop):
    return laptop.open("a").tap("name-0").tap(RIGHT[0])


@pytest.mark.parametrize(("gone", "name"), [(MINUTE, "Ann"), (HOUR, "Ann"), (DAY, None)])
@pytest.mark.parametrize("is_restarted", [False, True])
@pytest.mark.parametrize("on_purpose", [False, True])
def test_a_seat_lasts_for_the_lesson_and_no_longer(
    laptop, ann, gone, name, is_restarted, on_purpose
):
    ann.depart(on_purpose=on_purpose)
    if is_restarted:
        laptop.restart(after=gone)
    else:
        laptop.ahead += gone
    assert laptop.open("a").name == name
    assert bool(laptop.room.row.began) == bool(name)
    assert len(laptop.room.pupils[0].progress.answers) == 1


def test_a_tablet_that_reconnects_all_night_keeps_no_lesson_going(laptop, ann):
    for _hour in range(12):
        ann.depart(on_purpose=False)
        laptop.restart(after=HOUR)
        ann = laptop.open("a")
    assert NAMES in ann.text


def test_a_tap_on_yesterdays_screen_is_nobodys_answer(laptop, ann):
    screen = ann.tap("next").screen()
    laptop.ahead += DAY
    ann.tap_on(screen, RIGHT[1])
    assert NAMES in ann.text
    assert len(laptop.room.pupils[0].progress.answers) == 1


def test_a_lesson_goes_on_for_as_long_as_anybody_works(laptop, ann):
    ben = laptop.open("b").tap("name-1")
    for key in (RIGHT[0], "next", RIGHT[1], "next", RIGHT[2]):
        laptop.wait(HOUR)
        ben.tap(key)
    assert ann.name == "Ann"


def test_a_clock_that_was_a_year_ahead_keeps_no_seat_and_spoils_no_lesson(laptop, ann):
    laptop.restart(after=-365 * DAY)
    ann = laptop.open("a").tap("name-0")
    laptop.wait(MINUTE)
    assert ann.name == "Ann"
    laptop.wait(DAY)
    assert ann.name is None


def test_a_task_that_is_set_the_evening_before_is_there_in_the_morning(laptop):
    laptop.restart(after=DAY)
    laptop.open("a").tap("name-0").tap(RIGHT[0])
    assert time.time() - laptop.room.row.began < MINUTE


@pytest.mark.parametrize("is_set_anew", [False, True])
def test_a_forgotten_lesson_takes_along_its_own_task_but_not_the_next(laptop, ann, is_set_anew):
    laptop.wait(HOUR)
    if is_set_anew:
        laptop.room.send_everyone("class_task", read_task_code(CODE), "Tuesday")
    laptop.restart(after=DAY)
    assert laptop.open("a").name is None
    assert (laptop.room.row.task, laptop.room.row.title) == (
        (CODE, "Tuesday") if is_set_anew else ("", "")
    )


def test_another_class_ends_the_lesson_and_the_same_one_does_not(laptop, ann):
    first, before = laptop.room.row, laptop.open("b").screen()
    laptop.school.enter(first)
    assert ann.name == "Ann"
    laptop.school.enter(ClassRow(name="2B"))
    ann.tap_on(before, "name-1")
    assert laptop.room.pupils == []
    laptop.restart(after=0)
    laptop.school.enter(laptop.school.database.classes()[0])
    assert (laptop.open("a").name, laptop.room.row.began) == (None, 0)


def test_ending_the_lesson_frees_every_name_and_a_closed_class_stays_closed(laptop, ann):
    laptop.room.seats.close(True)
    laptop.room.end_lesson()
    assert NAMES in ann.text
    laptop.restart(after=0)
    assert "closed" in laptop.open("b").text
    assert laptop.open("a").tap("name-1").name == "Ben"


def test_a_full_disk_keeps_nobody_seated_and_every_class_in_reach(laptop, ann):
    other = ClassRow(name="2B")
    laptop.school.database.save_class(other)
    laptop.school.database._sql.execute("PRAGMA query_only = 1")
    laptop.wait(DAY)
    assert NAMES in ann.text
    laptop.school = School(laptop.school.database, {"127.0.0.1": ""}, 1)
    assert laptop.open("a").name is None
    laptop.school.enter(other)
    assert laptop.room.row.name == "2B"


def test_a_silent_tablet_holds_its_name_for_five_minutes(laptop, ann):
    other, woken = laptop.open("b"), []
    ann.depart(on_purpose=False)
    laptop.school.tablets.add(lambda: woken.append(True))
    assert "Ann Taken" in other.text
    laptop.wait(5 * MINUTE - 10)
    assert ("Ann Taken" in other.text, woken) == (True, [])
    assert "Taken" not in laptop.open("another tab", device="a").text
    laptop.wait(20)
    assert ("Taken" in other.text, woken) == (False, [True])
    assert other.tap("name-0").name == "Ann"


def test_a_child_with_new_storage_goes_on_when_the_teacher_allows_it(laptop, ann):
    turn, again = ann.pupil.row.turn, laptop.open("b").tap("ask-0")
    assert "Are you Ann?" in again.text
    ann.depart(on_purpose=True)  # A reload must not let the other in.
    assert "Are you Ann?" in again.text
    ann = laptop.open("a")
    assert (ann.name, laptop.room.seats.asking) == ("Ann", ["b"])
    ann.screen()
    laptop.room.seats.allow("b")
    assert "Ann is on another tablet." in ann.text
    assert again.tap("next").pupil.row.turn == turn
    laptop.restart(after=0)
    assert (laptop.open("a").name, laptop.open("b").name) == (None, "Ann")


def test_an_ask_can_be_declined_taken_back_or_replaced(laptop, ann):
    seats, first = laptop.room.seats, laptop.open("b").tap("ask-0")
    first.screen()
    seats.decline("b")
    assert "Tap your own name." in first.text
    assert NAMES in first.tap("ask-0").tap("not-me").text
    first.tap("ask-0")
    second = laptop.open("c").tap("ask-0")
    seats.allow("b")
    assert (ann.name, seats.asking) == ("Ann", ["c"])
    second.depart(on_purpose=True)
    assert seats.asking == []


def test_a_name_that_is_given_up_goes_to_the_child_who_asked(laptop, ann):
    again = laptop.open("b").tap("ask-0")
    ann.tap("hand-on")
    assert "Are you" not in again.text
    assert again.name == "Ann"


def test_a_child_who_asks_needs_no_teacher_once_the_hold_is_over(laptop, ann):
    again, woken = laptop.open("b").tap("ask-0"), []
    ann.depart(on_purpose=False)
    laptop.school.tablets.add(lambda: woken.append(True))
    laptop.wait(4 * MINUTE)
    assert "Are you Ann?" in again.text
    laptop.wait(2 * MINUTE)
    laptop.wait(MINUTE)
    assert woken == [True]
    assert again.tap("next").name == "Ann"


def test_the_loser_of_a_race_for_a_name_is_told_and_asks_for_nothing(laptop):
    first, second = laptop.open("a"), laptop.open("b")
    screen = second.screen()
    first.tap("name-0")
    second.tap_on(screen, "name-0")
    assert "Someone else has that name now." in second.text
    assert laptop.room.seats.asking == []
    second.tap_on(screen, "name-1")
    assert second.name == "Ben"


def test_a_tap_on_a_name_that_has_gone_seats_nobody_else(laptop):
    tablet, roster = laptop.open("a"), laptop.room.roster
    screen = tablet.screen()
    roster.erase(roster.pupils[0])
    roster.add_names(["Cy"])
    for _before_and_after_the_redrawing in range(2):
        tablet.tap_on(screen, "name-0")
        assert (tablet.name, "Cy" in tablet.text) == (None, True)
    assert tablet.tap("name-0").name == "Cy"


def test_a_tablet_says_nothing_that_has_stopped_being_true(laptop, ann):
    late, again = laptop.open("c"), laptop.open("b").tap("ask-0")
    late.tap_on(late.screen(), "name-0")
    ann.screen()
    laptop.room.seats.allow("b")
    assert (NAMES in ann.text, NAMES in late.text) == (False, False)
    again.tap("hand-on")
    assert NAMES in ann.text
    laptop.room.end_lesson()
    again.tap("name-0")
    assert (NAMES in ann.text, NAMES in late.text) == (True, True)


def test_a_turn_is_kept_unless_the_name_was_a_slip_of_the_finger(laptop, ann):
    ann.tap("hand-on").tap("name-1").tap("hand-on")
    laptop.restart(after=0)
    began = laptop.room.row.began
    assert [pupil.row.turn >= began for pupil in laptop.room.pupils] == [True, False]
    ben = laptop.open("a").tap("name-1")
    laptop.wait(5 * MINUTE)
    ben.tap("hand-on")
    assert laptop.room.pupils[1].row.turn >= began


def test_the_animal_of_a_pupil_who_has_left_is_not_offered(laptop):
    laptop.school.enter(ClassRow())
    owl = laptop.open("a").tap("name-1")
    laptop.room.roster.let_leave(owl.pupil)
    assert ("Fox" in owl.text, "Owl" in owl.text) == (True, False)


def test_those_who_wait_share_one_drawing_and_are_sent_only_the_name_that_changed(laptop):
    first, second = laptop.open("b"), laptop.open("c")
    before = first.screen()
    laptop.open("a").tap("name-0")
    after = first.screen()
    assert second.screen()["html"] is after["html"]
    ((place, piece),) = as_changes(before, after)["pieces"].items()
    pieces = before["html"].split(CUT)
    pieces[place] = piece
    assert (CUT.join(pieces), "Ben" in piece) == (after["html"], False)
    laptop.room.roster.add_names(["Cy"])
    assert "Cy" in as_changes(after, first.screen())["html"]
