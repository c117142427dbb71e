import re
from fractions import Fraction
from itertools import combinations

import pytest

from dos_edu import DosError, Rules, cards, lessons
from dos_edu.activities.questions import all_tasks, find_task
from dos_edu.blocks.grid import PairGrid
from dos_edu.blocks.question import QuestionAttempt
from dos_edu.game.matching import fit
from dos_edu.i18n import LANGUAGES, language
from dos_edu.learner.standing import FIRST_TRY, SOLVED


@pytest.mark.parametrize("task", all_tasks().values(), ids=lambda task: task.id)
def test_every_task_names_its_slips_and_accepts_its_answer(task):
    attempt = QuestionAttempt(task.translated())
    assert task.hints
    assert all("{" not in task.say(text) for text in (task.question, task.solution, *task.hints))
    for slip in task.slips:
        attempt.answer(str(slip.value))
        assert (attempt.done, attempt.feedback.slip) == (False, slip.id)
    attempt.answer(str(task.answer))
    assert attempt.done


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_fraction_in_a_solution_has_a_decimal_that_is_accepted(lang):
    tasks = [task for task in all_tasks().values() if task.answer.denominator > 1]
    assert tasks
    with language(lang):
        for question in (task.translated() for task in tasks):
            ending = re.search(r"[=≈] (\d+[.,]\d+|\d+\s?%)\D*$", question.solution)
            assert ending, question.solution
            assert question.mark(ending[1])[1].tone == "good"


def listed(center, wanted=lambda hashes: True):
    """Pairs of the rest of the deck that match, chosen by how many # cards they hold."""
    (target,) = cards(center)
    rest = list(Rules().deck)
    rest.remove(target)
    pairs = [p for p in combinations(rest, 2) if wanted(sum(c.number is None for c in p))]
    return sum(fit(target, *pair) is not None for pair in pairs)


def test_counting_answers_agree_with_a_listing():
    expected = {
        "small_hand": len(list(combinations(range(4), 2))),
        "pairs": len(list(combinations(range(9), 2))),
        "bonds": len({frozenset((a, 50 - a)) for a in range(1, 50)}),
        "product": listed("B9", lambda hashes: not hashes),
        "equal_addends": listed("G6", lambda hashes: not hashes),
        "wilds": listed("Y5", bool),
        "share": Fraction(listed("R10"), len(list(combinations(range(107), 2)))),
        "wild_center": listed("G#", bool),
    }
    assert {name: find_task(f"counting.{name}").answer for name in expected} == expected


def test_a_decimal_must_be_as_exact_as_the_task_says():
    task = find_task("counting.share")
    assert "3 places" in task.translated().form
    attempt = QuestionAttempt(task.translated())
    attempt.answer(f"{float(task.answer):.1f}")
    assert attempt.feedback.slip == "rounded"
    attempt.answer(f"{float(task.answer):.1%}")
    assert attempt.done


@pytest.mark.parametrize(("help_taken", "state"), [(0, FIRST_TRY), (1, SOLVED)])
def test_only_an_unaided_first_try_shows_mastery(help_taken, state):
    task = lessons.task("counting.pairs")
    task.submit("no idea")  # Unreadable, so it is no try.
    for _ in range(help_taken):
        task.press("help")
    task.submit("9C2")
    assert task.desk.profiles.progress.tasks == {"counting.pairs": state}


def test_an_unknown_task_lists_the_known_ones():
    with pytest.raises(DosError, match=r"counting\.pairs"):
        find_task("counting.nothing")


def test_the_pair_grid_refuses_the_diagonal_and_the_mirror_image():
    grid = PairGrid(cards("R3 B4 G1 Y6 W2 B5 G9"), cards("R7"))
    slips = []
    for square in [(0, 1), (1, 0), (2, 2)]:
        grid.tap(*square)
        slips.append(grid.feedback.slip)
    assert slips == [None, "counted-twice", "paired-with-itself"]
    grid.fill()
    assert "= 21. Double matches: 3" in grid.feedback.text
