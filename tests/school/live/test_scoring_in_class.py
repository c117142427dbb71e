"""Fact families and scoring in a live class."""

from types import SimpleNamespace

from dos_edu import lessons
from dos_edu.activities.class_task.task import ClassTask
from dos_edu.blocks.block import as_descriptions
from dos_edu.school.live.block_pictures import question_of, right_answer
from tests.school.live.in_process import Child, Laptop


def test_the_board_follows_a_hand_across_a_restart(tmp_path):
    laptop, task = Laptop(tmp_path), ClassTask("scoring", "two-cards", "classic", 1)
    laptop.paste("Ada")
    laptop.tap("tab-task")
    laptop.tap("reopen", {"code": task.code})
    laptop.tap("start-task")
    ada = laptop.join("Ada")
    for key in ("hint", "digit-1", "digit-0", "ok"):
        ada.tap(key)
    laptop.restart()
    Child(laptop.school, ada.device, ada.tab).arrive()
    laptop.tap("tab-live")
    assert task.questions()[0].prompt in laptop.text
    assert "Makes ten, but loses track of the rest" in laptop.text
    laptop.stop()


def test_free_choice_offers_fact_families(tmp_path):
    laptop = Laptop(tmp_path)
    laptop.paste("Ada")
    ada = laptop.join("Ada")
    ada.open("12_fact_families")
    for key in ("step-families.take-away", "hint"):
        ada.tap(key)
    laptop.tap("tab-live")
    assert ada.view.current_exercise().prompt in laptop.text
    laptop.stop()


def test_a_teachers_own_hand_is_drawn_with_its_answer():
    with as_descriptions():
        placed = SimpleNamespace(block=lessons.score_hand("R8 W2"), text="Score it")
    assert "Wild DOS" in question_of(placed)
    assert right_answer(placed) == "8 + 20 = 28"
