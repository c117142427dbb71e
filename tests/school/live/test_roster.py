"""Adding, renaming and losing pupils, as a teacher does it on the board."""

import pytest

from dos_edu.errors import DosError
from dos_edu.school.live import roster
from dos_edu.school.live.export import hand_ins
from tests.school.live.in_process import TASK, Laptop

LIST = ["Emma", "Ben", "Cy"]


@pytest.fixture
def laptop(tmp_path):
    laptop = Laptop(tmp_path)
    laptop.paste(*LIST)
    laptop.room.send_everyone("class_task", TASK)
    yield laptop
    laptop.stop()


def names(laptop):
    return [pupil.name for pupil in laptop.room.pupils]


def rename(laptop, name, typed):
    laptop.open_panel(name)
    laptop.tap("rename-.*", {"name": typed})


def test_a_pupil_leaves_with_their_results_kept_and_comes_back(laptop):
    tablet = laptop.join("Ben")
    tablet.answer("10")
    laptop.open_panel("Ben")
    laptop.tap("leave")
    assert (tablet.pupil, "Ben" in tablet.screen()["html"]) == (None, False)
    laptop.restart()
    assert names(laptop) == ["Emma", "Cy"]
    assert sorted(len(p.progress.answers) for p in hand_ins(laptop.room).pupils()) == [0, 0, 3]
    laptop.open_panel("Ben")
    laptop.tap("bring-back")
    assert laptop.join("Ben").view.question_number() == 3


@pytest.mark.parametrize(("choice", "count"), [("back-0", 3), ("same-0", 2)])
def test_the_old_list_brings_back_nobody_unasked(laptop, choice, count):
    laptop.room.roster.let_leave(laptop["Ben"])
    laptop.paste(*LIST)
    assert "Ben has left the class." in laptop.text
    laptop.tap(choice)
    assert (len(names(laptop)), len(laptop.room.roster.everyone)) == (count, 3)


@pytest.mark.parametrize("pasted", [["emma"], [*LIST, "Emma"], ["Emma", "Dan"]])
def test_a_second_emma_is_asked_about(laptop, pasted):
    laptop.paste(*pasted)
    assert "Emma is in the class already." in laptop.text
    laptop.tap("another-0", {"name": "Emma "})
    assert "Add a letter or a last name." in laptop.text
    laptop.tap("another-0", {"name": "Emma B"})
    assert [name for name in names(laptop) if "Emma" in name] == ["Emma", "Emma B"]
    laptop.restart()
    before = names(laptop)
    laptop.paste(*LIST, "Emma")
    assert (names(laptop), laptop.keys("another-.*")) == (before, [])


def test_the_same_emma_is_not_added(laptop):
    laptop.paste("Emma")
    laptop.tap("same-0")
    assert (names(laptop), laptop.keys("another-.*")) == (LIST, [])


def test_two_emmas_on_a_first_list_are_asked_about(laptop):
    laptop.tap("tab-classes")
    laptop.tap("add-class")
    laptop.paste("Emma", "Emma", "Ben")
    laptop.tap("another-0", {"name": "Emma B"})
    assert names(laptop) == ["Emma", "Ben", "Emma B"]


def test_the_list_adds_no_twin_however_often_a_pupil_was_renamed(laptop):
    for number in range(2 * roster.FORMER_NAMES_KEPT):
        rename(laptop, names(laptop)[0], f"Em {number}")
    laptop.restart()
    laptop.paste(*LIST, "Dan")
    assert names(laptop) == ["Em 19", "Ben", "Cy", "Dan"]
    assert "Added: Dan. 3 pupils were in the class already." in laptop.text
    laptop.paste("Emma")
    assert "Em 19 is in the class, and was called Emma before." in laptop.text


@pytest.mark.parametrize(("choice", "name"), [("cancel", "Ben"), ("rename-anyway", "EMMA")])
def test_renaming_to_a_name_in_use_warns_first(laptop, choice, name):
    rename(laptop, "Ben", "EMMA")
    assert ("Another pupil is called Emma." in laptop.text, names(laptop)) == (True, LIST)
    laptop.tap(choice)
    assert names(laptop) == ["Emma", name, "Cy"]


def test_a_pupil_can_be_given_their_own_name_in_other_letters(laptop):
    tablet = laptop.join("Ben")
    rename(laptop, "Ben", "BEN")
    assert "BEN" in tablet.screen()["html"]


def test_a_name_in_use_can_turn_out_to_be_the_same_child(laptop):
    laptop.join("Ben").answer("10")
    rename(laptop, "Ben", "Emma")
    laptop.tap("same-child")
    laptop.tap("move-work")
    assert [len(pupil.progress.answers) for pupil in laptop.room.pupils] == [3, 0, 0]


def test_a_list_that_cannot_be_added_adds_nobody(laptop, monkeypatch):
    with pytest.raises(DosError, match="Shorten “Maria del"):
        laptop.room.roster.add_names(["Dan", "Maria del Carmen " * 3])
    monkeypatch.setattr(roster, "MAX_PUPILS", 4)
    with pytest.raises(DosError, match="at most 4"):
        laptop.room.roster.add_names(["Dan", "Eve"])
    laptop.school.database._sql.execute("PRAGMA query_only = 1")
    with pytest.raises(DosError, match="could not be saved"):
        laptop.room.roster.add_names(["Dan"])
    assert names(laptop) == LIST


def test_an_earlier_name_comes_back_with_one_tap(laptop):
    rename(laptop, "Ben", "Benny")
    laptop.restart()
    laptop.open_panel("Benny")
    assert "Benny Done 0" not in laptop.text  # SQLite gives a flag as a number.
    laptop.tap("earlier-0")
    assert names(laptop) == LIST


def test_a_list_with_last_names_asks_once_and_adds_no_twin(laptop):
    longer = ["Emma Berg", "Emma Olsen", "Ben", "Cy", "Cyrus"]
    laptop.paste(*longer)
    assert "The list has Emma Berg. Emma is in the class already." in laptop.text
    laptop.tap("same-0")
    laptop.tap("another-1", {"name": "Emma O."})
    laptop.restart()
    laptop.paste(*longer)
    assert (names(laptop), laptop.keys("another-.*")) == ([*LIST, "Cyrus", "Emma O."], [])


def test_a_longer_name_beside_the_short_one_is_another_child(laptop):
    laptop.paste(*LIST, "Emma B")
    assert (names(laptop), laptop.keys("another-.*")) == ([*LIST, "Emma B"], [])


def test_the_panel_follows_a_pupil_and_the_report_keeps_one_who_has_left(laptop):
    tablet = laptop.join("Ben")
    laptop.open_panel("Ben")
    assert "The weeks show here after the first answer." in laptop.text
    tablet.answer("10")
    assert "4 + ? = 8" in laptop.text
    assert "Right at the first try 50%" in laptop.text
    laptop.tap("leave")
    laptop.tap("tab-results")
    assert "Ben (has left)" in laptop.text
