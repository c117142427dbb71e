"""One answer, or a learner's return, costs a bounded amount of work."""

import json

import pytest
import sympy

from dos_edu.blocks.question import MAX_MARKED_AGAIN, Question, QuestionAttempt
from dos_edu.i18n import language

n, k = sympy.symbols("n k")
PAIRS = n * (n - 1) / 2


class Counting(Question):
    """It notes what it is asked to mark."""

    def __init__(self, answer):
        super().__init__("?", answer, hints=["Halve it."], wrong={42: ("Twice.", "counted-twice")})
        self.marked = []

    def mark(self, typed, hints_taken=0):
        self.marked.append(typed)
        return super().mark(typed, hints_taken)


def attempt(question, *typed):
    work = QuestionAttempt(question)
    for text in typed:
        work.help() if text is None else work.answer(text)
    return work


def returned(question, steps):
    work = QuestionAttempt(question)
    work.replay(json.loads(json.dumps(steps)))
    return work


def standing(work):
    return work.done, work.stumbles, len(work.tries), work.last_slip, work.typed


@pytest.mark.parametrize(
    "typed", ["=".join(["n^0.1234"] * 16), "+".join(["n^0.1234"] * 16), "=".join(["2^pi"] * 16)]
)
def test_too_much_work_is_refused_and_is_no_try(typed):
    work = attempt(Question("?", PAIRS), typed)
    assert "too much to work out" in work.feedback.text
    work.answer("C(n,2)")
    assert (work.done, work.stumbles) == (True, 0)


@pytest.mark.parametrize(
    ("answer", "typed", "tone"),
    [
        (PAIRS, "C(n,2) = n!/(2!(n-2)!) = n(n-1)/2 = (n^2-n)/2", "good"),
        (PAIRS, "n^0.1234", "wrong"),
        (sympy.binomial(n, k), "C(n,k) = n!/(k!(n-k)!) = C(n,n-k)", "good"),
        (n**sympy.pi + k**sympy.pi, "k^pi + n^pi = n^pi + k^pi", "good"),
    ],
)
def test_there_is_room_for_working_however_hard_the_answer_is(answer, typed, tone):
    assert Question("?", answer).mark(typed)[1].tone == tone


def test_a_root_that_sympy_cannot_simplify_still_has_a_value():
    value = attempt(Question("?", PAIRS), "1234567^0.98765432").value
    assert value.has(sympy.UnevaluatedExpr)
    assert attempt(Question("?", PAIRS), "sqrt(4n) + 2000^2").value == 2 * n**sympy.S.Half + 2000**2


@pytest.mark.parametrize(
    "typed",
    [["42", "6*7", "5"], ["5", "42"], ["42", "42"], ["5", "what"], ["5", None], ["5", None, "21"]],
)
def test_a_return_marks_only_what_is_shown_and_finds_all_as_it_was(typed):
    before, question = attempt(Counting(21), *typed), Counting(21)
    after = returned(question, before.steps)
    assert (standing(after), after.steps, question.marked) == (standing(before), before.steps, [])
    assert (after.feedback, after.value) == (before.feedback, before.value)
    assert len(question.marked) <= 2


def test_of_answers_without_a_result_only_the_latest_are_marked_and_only_once():
    question, typed = Counting(21), [*map(str, range(100, 200)), "42", "21"]
    work = returned(question, [["answer", text] for text in typed])
    assert standing(work) == (True, 101, 102, "counted-twice", "21")
    assert standing(returned(question, work.steps)) == standing(work)
    assert question.marked == typed[-MAX_MARKED_AGAIN:]


def test_another_language_reads_an_answer_anew():
    steps = attempt(Question("?", 1500), "1,500").steps
    with language("nb"):
        work = returned(Question("?", 1500), steps)
        assert work.done == (work.feedback.tone == "good") is False
