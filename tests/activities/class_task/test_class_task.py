import subprocess
import sys
from collections import Counter
from dataclasses import replace
from hashlib import sha256
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dos_edu.activities.class_task import codes as task_codes
from dos_edu.activities.class_task import task as class_task
from dos_edu.activities.class_task.page import TaskRun
from dos_edu.activities.class_task.question_sets import QUESTION_SETS
from dos_edu.activities.class_task.suggestion import suggest_track
from dos_edu.activities.class_task.task import (
    DECKS,
    LESSON_ACTIVITIES,
    SUM_ACTIVITIES,
    TASK_LEVELS,
    ClassTask,
    read_task_code,
    sums_with_totals,
)
from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.activities.questions import counting
from dos_edu.blocks.find import FindAll
from dos_edu.errors import DosError
from dos_edu.learner.profiles import Profiles
from dos_edu.learner.progress import Progress
from dos_edu.learner.standing import FACTS, FIRST_TRY, SOLVED, Fact
from tests.activities.sums.test_practice import answer
from tests.pupils import answered, undated

ALL = frozenset(FACTS)
FILL = ClassTask("fill", "to-10", "numbers-only", 2026)
focuses = st.just(frozenset()) | st.just(ALL) | st.frozensets(st.sampled_from(FACTS))


def tasks(activities=SUM_ACTIVITIES):
    names = map(st.sampled_from, (list(activities), TASK_LEVELS, DECKS))
    return st.builds(
        ClassTask, *names, st.integers(0, 999_999), focuses, st.sampled_from([*TRACKS])
    )


def cards_of(question):
    if isinstance(question, FindAll):
        return f"{question.deal.hand} on {question.deal.center}"
    return f"{question.given} and {question.hand} on {question.target}"


@given(tasks([*SUM_ACTIVITIES, *LESSON_ACTIVITIES]))
def test_a_code_holds_the_whole_task(task):
    assert read_task_code(f" {task.code.lower().replace('-', ' ')} ") == task


@given(tasks())
def test_a_task_can_be_finished_and_then_its_whole_focus_is_on_record(task):
    profiles = Profiles()
    run = TaskRun(task, profiles)
    while not run.done:
        run.advance()
        answer(run.current)
    assert profiles.progress.class_tasks == {task.code: "1" * run.size}
    assert all(profiles.progress.fact(fact).right for fact in task.focus)


@given(tasks())
def test_the_warm_up_is_of_the_same_kind_and_not_a_question(task):
    warm_up, questions = task.warm_up(), task.questions()
    assert type(warm_up) is type(questions[0])
    assert cards_of(warm_up) not in map(cards_of, questions)


@pytest.mark.parametrize("track", TRACKS)
def test_the_color_of_a_card_does_not_give_the_answer_away(track):
    right, wrong = Counter(), Counter()
    for seed in range(40):
        for question in replace(FILL, seed=seed, focus=ALL, track=track).questions():
            for card in question.hand:
                fits = card.number + question.given.number == question.total
                (right if fits else wrong)[card.color] += 1
    for colors in (right, wrong):
        assert max(colors.values()) < 0.33 * colors.total()


def test_a_focus_asks_nothing_else():
    questions = replace(FILL, focus=sums_with_totals(7, 10)).questions()
    assert {question.total for question in questions} == {7, 10}


@pytest.mark.parametrize("activity", SUM_ACTIVITIES)
def test_each_track_has_more_cards_and_larger_sums_than_the_one_before(activity):
    def size(question):
        return len(question.deal.hand if isinstance(question, FindAll) else question.hand)

    on_tracks = [replace(FILL, activity=activity, track=track) for track in TRACKS]
    support, core, stretch = (max(map(size, task.questions())) for task in on_tracks)
    assert support < core < stretch
    spans = [(task.facts[0].total, task.facts[-1].total) for task in on_tracks]
    assert spans == [(2, 9), (2, 10), (6, 10)]


@pytest.mark.parametrize(
    ("code", "last"),
    [
        ("NFCC-62UD", "Y10 R8 Y1 R1 G1 B6 B3 on R3 R5"),
        ("YC7S-B2GH", "B3 R4 R# G3 R9 R6 R8 on W2 Y3"),
        ("G2RE-M263", "R1 and Y4 G3 B5 B1 on G5"),
        ("ZP94-W2TK", "Y4 and B9 B7 Y# R4 R3 on R6"),
        ("Q4HZ-93GG", "Y7 Y1 G4 G5 B6 on Y6"),
    ],
)
def test_task_codes_never_change_their_meaning(code, last):
    assert cards_of(read_task_code(code).questions()[-1]) == last


def digest(tasks):
    def written(task, question):
        if task.is_lesson:  # Its wording may be improved.
            return f"{task.code} {question.question.cards} {question.question.answer}"
        return f"{task.code} {question.prompt} {cards_of(question)}"

    lines = (written(task, question) for task in tasks for question in task.questions())
    return sha256("\n".join(lines).encode()).hexdigest()[:12]


def test_version_1_codes_never_change_their_meaning():
    levels = ("to-5", "to-10", "wilds")
    focus = (frozenset(), sums_with_totals(4, 9), frozenset([Fact(3, 4)]), ALL)
    every = product(SUM_ACTIVITIES, levels, DECKS, [2026], focus, TRACKS)
    assert digest(ClassTask(*fields) for fields in every) == "789c49c44a96"
    every = product(LESSON_ACTIVITIES, TRACKS)
    assert digest(replace(FILL, activity=a, track=track) for a, track in every) == "58cc1a8e874a"


def test_a_lesson_that_gains_a_question_changes_no_task(monkeypatch):
    task = replace(FILL, activity="counting")
    before = digest([task])
    new = replace(counting.TASKS[0], id="counting.new", question="New?")
    monkeypatch.setattr(counting, "TASKS", (new, *counting.TASKS))
    assert digest([task]) == before


@pytest.mark.parametrize(
    "code",
    ["97XZ62ET", FILL.on_track("support").code, replace(FILL, focus=ALL - {Fact(1, 9)}).code],
)
def test_any_one_or_two_wrong_characters_are_caught(code):
    code = code.replace("-", "")
    for i, j in combinations(range(len(code)), 2):
        for a, b in product(task_codes.ALPHABET, repeat=2):
            typed = f"{code[:i]}{a}{code[i + 1 : j]}{b}{code[j + 1 :]}"
            if typed != code:
                with pytest.raises(DosError, match="mistake"):
                    read_task_code(typed)


def test_a_short_or_newer_code_says_so(monkeypatch):
    with pytest.raises(DosError, match="8, 12 or 16 letters"):
        read_task_code("97XZ-62E")
    with monkeypatch.context() as later:
        later.setattr(class_task, "VERSION", 2)
        code = FILL.on_track("stretch").code
    with pytest.raises(DosError, match="newer version"):
        read_task_code(code)


@pytest.mark.parametrize(("activity", "track"), list(product(LESSON_ACTIVITIES, TRACKS)))
def test_lesson_questions_count_under_the_code_and_under_their_ids(activity, track):
    task, profiles = replace(FILL, activity=activity, track=track), Profiles()
    run = TaskRun(task, profiles)
    assert run.current.hints_taken == (track == "support")
    assert run.current.question.hints
    run.current.answer("123456789")
    while not run.done:
        run.advance()
        run.current.answer(str(run.current.question.answer))
    rest = run.size - 1
    assert profiles.progress.class_tasks == {task.code: "0" + "1" * rest}
    assert [*profiles.progress.tasks.values()] == [SOLVED, *[FIRST_TRY] * rest]
    assert all(task_id.startswith(f"{activity}.") for task_id in profiles.progress.tasks)
    assert task.warm_up().question.text not in [
        q.question.text for q in run.asked if q.question.cards == task.warm_up().question.cards
    ]


def test_only_lesson_questions_load_sympy():
    script = """
import sys
from dos_edu.activities.class_task.page import ClassTask
from dos_edu.activities.class_task.suggestion import Progress, suggest_track
task = ClassTask("chance", "to-5", "classic", 1)
task.code, suggest_track(Progress(), task), ClassTask("fill", "to-5", "classic", 1).warm_up()
print("sympy" in sys.modules, task.questions() and "sympy" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False True\n"


@pytest.mark.parametrize(
    ("facts", "results", "track"),
    [
        (FACTS, "", "core"),
        (FACTS[:2], "00", "core"),  # Too little to go by.
        (FACTS[:3], "01", "support"),
        (FACTS, "0111", "core"),
        (FACTS[:6], "11", "core"),  # Sure of the sums to 5, but has not met the others.
        (FILL.on_track("support").facts, "1", "core"),  # One track at a time.
        (FACTS, "1", "stretch"),
        (FACTS, "0000011111", "stretch"),  # Old mistakes are forgotten.
    ],
)
def test_a_track_is_suggested_from_recent_first_tries(facts, results, track):
    progress = Progress()
    for fact, result in product(facts, results):
        answered(progress, **{"right" if result == "1" else "missed": str(fact)})
    assert {suggest_track(progress, FILL.on_track(now)) for now in TRACKS} == {track}


@pytest.mark.parametrize(
    ("state", "own", "other"), [(FIRST_TRY, "stretch", "core"), (SOLVED, "support", "support")]
)
def test_a_lesson_track_is_suggested_from_lesson_questions(state, own, other):
    progress = undated(tasks={task.id: state for task in counting.TASKS})
    assert suggest_track(progress, replace(FILL, activity="counting")) == own
    assert suggest_track(progress, replace(FILL, activity="chance")) == other


@pytest.mark.parametrize("activity", LESSON_ACTIVITIES)
def test_success_with_the_support_hints_leads_to_core(activity):
    progress = undated(tasks=dict.fromkeys(QUESTION_SETS[activity].ids("support"), FIRST_TRY))
    assert suggest_track(progress, replace(FILL, activity=activity)) == "core"
