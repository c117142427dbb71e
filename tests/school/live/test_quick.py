"""A question that the teacher makes up on the board."""

import pytest

from dos_edu.game.card import Color
from dos_edu.school.live.quick import QUICK
from tests.school.live.in_process import Laptop


@pytest.fixture
def laptop(tmp_path):
    laptop = Laptop(tmp_path)
    laptop.paste("Ann", "Bo")
    laptop.tap("tab-lesson")
    yield laptop
    laptop.stop()


def type_question(laptop, question, answer):
    if laptop.keys("choose-lesson"):
        laptop.tap("choose-lesson")
    laptop.tap("quick-typed")
    laptop.tap("ask-typed", {"question": question, "answer": answer})


def asked(laptop):
    ((_cell, placed),) = laptop.room.reading.blocks()
    return placed.key


def test_a_typed_question_is_marked_stays_text_and_outlasts_a_restart(laptop):
    ann = laptop.join("Ann")
    type_question(laptop, "<b>Half</b> of 3/4?", "3/8")
    key = asked(laptop)
    assert "&lt;b&gt;Half" in ann.screens()[key]["html"]
    assert "3/8" not in str(ann.screens())
    ann.press(key, "answer", {"answer": "0.375"})
    laptop.restart()
    laptop.join("Bo").press(key, "answer", {"answer": "1/2"})
    assert [laptop[name].progress.has_solved(key) for name in ("Ann", "Bo")] == [True, False]


def test_a_new_question_replaces_the_last_and_both_reach_the_report(laptop):
    ann = laptop.join("Ann")
    for question in ("Two and two?", "Three and one?"):
        type_question(laptop, question, "4")
        ann.press(asked(laptop), "answer", {"answer": "4"})
    assert "Two and two?" not in str(ann.screens())
    laptop.tap("tab-results")
    assert 0 < laptop.text.index("Two and two?") < laptop.text.index("Three and one?")


def test_without_an_answer_pupils_write(laptop):
    ann = laptop.join("Ann")
    type_question(laptop, "Why?", " ")
    assert "<textarea" in ann.screens()[asked(laptop)]["html"]


@pytest.mark.parametrize(
    ("question", "answer", "said"),
    [("", "4", "Type a question"), ("Which?", "__import__('os')", "must be a number")],
)
def test_a_bad_question_reaches_no_tablet(laptop, question, answer, said):
    type_question(laptop, question, answer)
    assert said in laptop.text
    assert laptop.room.row.page != QUICK


@pytest.mark.parametrize("goal", ["find", "turn"])
def test_cards_that_are_tapped_in_become_a_table(laptop, goal):
    ann = laptop.join("Ann")
    for key in ("quick-cards", f"goal-{goal}", "pick-6", "adding-hand"):
        laptop.tap(key)
    assert not laptop.keys("ask-cards")
    for key in ("pick-2", f"color-{Color.BLUE}", "pick-3", "ask-cards"):
        laptop.tap(key)
    key = asked(laptop)
    for tap in ("hand-0", "hand-1", "center-0"):
        if f'"{tap}"' in ann.screens()[key]["html"]:
            ann.press(key, tap)
    answer = laptop["Ann"].progress.answers[0]
    assert (answer.task, answer.verdict in ("first", "part")) == (key, True)
