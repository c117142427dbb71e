"""How recorded moves and unmarked answers read on the board and in the report."""

from types import SimpleNamespace

import pytest

from dos_edu import cards
from dos_edu.blocks.fact_family import BuildFamily
from dos_edu.learner.answers import PART, WRONG, Answer
from dos_edu.school.live.answers_panel import latest_answers
from dos_edu.school.results.given import grouped
from dos_edu.school.results.moves import given_in_words
from dos_edu.school.results.tasks_html import given_list

LATE = Answer(given="Y4+G5 on Y9", verdict=WRONG, slip="matching-over")


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (Answer(given="B#+W2 on B6"), "blue Wild # + Wild DOS on blue 6"),
        (Answer(given="lay R3"), "Laid red 3"),
        (Answer(given="draw"), "Tapped “Draw”"),
        (Answer(given="end", task="mine", question="Go out. (R3 → R3)"), "Tapped “Done”"),
        (Answer(given="draw", task="mine", question="Win, lose or draw?"), "draw"),
        (Answer(given="23"), "23"),
    ],
)
def test_only_a_move_is_put_in_words(answer, words):
    assert given_in_words(answer) == words


def test_the_board_and_the_report_say_why_a_right_sum_was_refused():
    answers = [Answer(given="R7 on R7", verdict=PART), LATE]
    board = latest_answers(SimpleNamespace(progress=SimpleNamespace(answers=answers)))
    for html in (board, given_list(grouped(("Ann", answer) for answer in answers))):
        assert "yellow 4 + green 5 on yellow 9" in html
        assert html.count("It is too late to match.") == 1


def test_a_fact_family_and_an_unmarked_answer_need_no_key():
    assert BuildFamily(cards("R3 B9 G6")).in_words == "Fact family: 3, 9, 6"
    again = grouped([("Ann", Answer(given="2 + 6 = 8"))])
    assert "Not marked" in given_list(again)
    assert "?" not in given_list(again)
    assert "Not marked" not in given_list(again, is_marked=False)
