"""Lessons 12 and 13, from a child's taps to the teacher's report."""

import csv
import io
import json
import re
from dataclasses import replace
from functools import partial
from itertools import permutations
from random import Random
from zlib import crc32

import pytest

from dos_edu import Rules, cards, cli, lessons, score
from dos_edu.activities.class_task.page import ClassTaskView
from dos_edu.activities.class_task.suggestion import suggest_track
from dos_edu.activities.class_task.task import ClassTask, decks_of, levels_of, read_task_code
from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.activities.sums.families import FactFamilies
from dos_edu.activities.sums.scoring import Scoring
from dos_edu.blocks.fact_family import BuildFamily, TakeAway, read_family
from dos_edu.blocks.scoring import ScoreHand
from dos_edu.errors import DosError
from dos_edu.game.rules import PRESETS
from dos_edu.learner.standing import FACTS
from dos_edu.school.board.page import Teacher
from dos_edu.school.paper import sheets
from dos_edu.school.results import topics
from dos_edu.school.results.as_csv import report_csv
from dos_edu.school.results.as_html import report_page
from dos_edu.school.results.hand_ins import HandIns
from dos_edu.ui.desk import Desk

CLASSIC = PRESETS["classic"]
TASKS = [
    ClassTask(activity, level, deck, 7, track=track)
    for activity in ("families", "scoring")
    for level in levels_of(activity)
    for deck in decks_of(activity)
    for track in TRACKS
]


def is_true(sentence):
    """Worked out here, so that the kit does not mark its own key."""
    left, right = sentence.replace("− ", "+ -").split(" = ")
    return sum(map(int, left.split(" + "))) == int(right)


def tap_answer(desk):
    """One right answer, by the taps that a child would make."""
    question = desk.view.current_exercise()
    if isinstance(question, ScoreHand):
        keys = [*(f"digit-{digit}" for digit in str(question.line.answer)), "ok"]
    elif isinstance(question, TakeAway):
        keys = [f"hand-{[card.number for card in question.hand].index(question.missing)}"]
    else:
        numbers = [card.number for card in question.cards]
        orders = permutations(range(3))
        order = next(o for o in orders if tuple(numbers[i] for i in o) == question.wanted.numbers)
        keys = [f"hand-{index}" for index in order]
    for key in keys:
        assert key in desk.controls.now
        desk.press(key)


def play(desk, *, hinted=0):
    """A round or a class task, with a hint at each of the first `hinted` questions."""
    number = 0
    while True:
        if number < hinted:
            desk.press("hint")
        while not desk.view.current_exercise().done:
            tap_answer(desk)
        number += 1
        if "next" not in desk.controls.now:
            return
        desk.press("next")
        if desk.view.current_exercise() is None:
            return


@pytest.mark.parametrize(("page", "onward"), [(FactFamilies, "13_scoring"), (Scoring, "04_play")])
def test_the_big_button_leads_through_every_step_and_leaves_the_chart_alone(page, onward):
    desk = Desk(partial(page, seed=1))
    desk.press("start")
    for step in page.steps:
        assert desk.view.round.step is step
        assert onward not in desk.html
        play(desk, hinted=1)
        desk.press("again")
    assert f"{onward}.ipynb" in desk.html
    assert desk.profiles.progress.stages == {step.id: 2 for step in page.steps}
    assert not desk.profiles.progress.facts


def test_a_hard_round_is_played_again_with_other_cards_and_the_best_stars_stay():
    desk = Desk(partial(Scoring, seed=1))
    desk.press("start")
    first = desk.view.round
    play(desk, hinted=2)
    assert desk.profiles.progress.stages == {"scoring.ten-and": 1}
    desk.press("again")
    assert desk.view.round.step is first.step
    play(desk)
    assert [q.cards for q in desk.view.round.asked] != [q.cards for q in first.asked]
    desk.press("map")
    desk.press("step-scoring.ten-and")
    play(desk, hinted=5)
    assert desk.profiles.progress.stages == {"scoring.ten-and": 3}


def test_a_reload_returns_to_the_same_line_and_records_nothing_again():
    desk = Desk(Scoring)
    for key in ("rules-wild-dos-40", "step-scoring.to-200", "hint", "hint"):
        desk.press(key)
    tap_answer(desk)
    assert desk.view.round.current.rules.wild_dos_points == 40
    assert Desk(Scoring, desk.profiles).html == desk.html
    assert [answer.verdict for answer in desk.profiles.progress.answers] == ["hint", "hint", "part"]


def test_the_keypad_erases_and_takes_no_empty_answer():
    hand = lessons.score_hand("R8 B5", id="hand")
    for key in ("ok", "digit-0", "digit-1", "digit-4", "rub-out", "digit-3", "ok", "ok"):
        hand.press(key)
    assert [(a.question, a.given, a.verdict) for a in hand.view.profiles.progress.answers] == [
        ("8 + 5 = ?", "13", "first")
    ]


@pytest.mark.parametrize("text", ["R3 B4 G7", "R8 Y4 B4", "W2 G3 R1"])
def test_a_family_accepts_just_the_true_sums(text):
    three = cards(text)
    for solved in range(len(BuildFamily(three).family)):
        for order in permutations(range(3)):
            family = BuildFamily(three)
            for _sum in range(solved):
                family.reveal()
            first, second, result = (three[index].number for index in order)
            said = f"{first} {family.wanted.sign} {second} = {result}"
            is_new = said not in map(str, family.found)
            family.lay(*order)
            assert family.stumbles == (not is_true(said))
            assert len(family.found) == solved + (is_true(said) and is_new)


@pytest.mark.parametrize(
    ("ask", "answers", "slip"),
    [
        (None, ["7 + 3 = 4"], "whole-as-part"),
        (None, ["3 + 4 = 7", "4+3=7", "3 - 7 = 4"], "part-first"),
        ("7 - 3 = ?", [10], "whole-as-part"),
        ("7 - 3 = ?", [3], "same-part"),
        ("7 - 3 = ?", [5], "off-by-one"),
        ("7 - ? = 4", [7], "whole-for-part"),
        ("? − 3 = 4", [1], "part-for-whole"),
        ("7 - 3 = ?", [9], None),
    ],
)
def test_slips_in_a_family(ask, answers, slip):
    question = read_family("R3 B4 G7", ask, "classic")()
    for answer in answers:
        question.answer(answer)
    assert (question.feedback.tone, question.feedback.slip) == ("wrong", slip)


@pytest.mark.parametrize(
    ("hand", "given", "slip"),
    [
        ("R8 B6", 13, "off-by-one"),
        ("R8 B6", 10, "stopped-at-ten"),
        ("R8 B6", 16, "moved-twice"),
        ("R8 B6", 41, "swapped-digits"),
        ("R8 B6", 104, "ten-and-ones"),
        ("R8 B6", 4, "lost-ten"),
        ("R8 B6", 2, "difference"),
        ("R8 B6 G3", 11, "skipped-card"),
        ("R8 B6 G3", 25, "card-twice"),
        ("R8 W2", 10, "wild-points"),
        ("R8 G#", 8, "wild-points"),
        ("R8 W2", 48, "wilds-swapped"),
        ("R8 B6", 19, None),
    ],
)
def test_slips_in_a_score(hand, given, slip):
    question = ScoreHand(cards(hand), CLASSIC)
    question.offer(given)
    assert (question.feedback.tone, question.feedback.slip) == ("wrong", slip)
    assert str(question.total) not in question.feedback.text


def test_one_card_is_scored_without_a_sum():
    hand = lessons.score_hand("W2")
    hand.submit(20)
    assert hand.feedback == "Points: 20."


@pytest.mark.parametrize("ask", ["9-6=?", "9 – 6 = ?", "９ー６＝？"])
def test_a_subtraction_is_read_from_any_keyboard(ask):
    assert read_family("R6 Y3 B9", ask, "classic")().prompt == "9 − 6 = ?"


def test_making_ten_moves_counters_and_loses_none():
    question = ScoreHand(cards("B5 R8"), CLASSIC, guided=True)
    assert question.key == ["8 + 2 = 10", "5 − 2 = 3", "10 + 3 = 13"]
    assert [line.frames for line in question.to_do[:2]] == [((8, 0), (0, 5)), ((8, 2), (0, 3))]
    assert [line for line, _solved in question.on_paper] == [
        "8 + ? = 10",
        "5 − ? = ?",
        "10 + ? = ?",
    ]


@pytest.mark.parametrize(
    "rules", [*PRESETS.values(), Rules(wild_dos_points=0, wild_number_points=7)]
)
def test_hints_alone_lead_to_the_score_of_any_hand_by_true_sums(rules):
    rng = Random(1)
    for _hand in range(60):
        hand, before = rng.sample(rules.deck, rng.randint(1, 9)), rng.choice([None, 0, 8, 157])
        question = ScoreHand(hand, rules, before=before)
        while not question.done:
            question.hint()
            if told := re.match(r"It is (\d+)", question.feedback.text):
                question.offer(int(told[1]))
        assert question.worked[-1].answer == score(hand, rules) + (before or 0)
        assert all(map(is_true, question.key))


@pytest.mark.parametrize(
    "rules", [CLASSIC, Rules(winning_score=1), Rules(winning_score=900), Rules(deck="R1 R3")]
)
def test_only_the_last_hand_of_a_game_wins_it(rules):
    for seed in range(10):
        game = Scoring.steps[-1].deal(Random(seed), rules)
        assert [hand.before for hand in game[1:]] == [hand.total for hand in game[:-1]]
        assert game[-1].before < rules.winning_score <= game[-1].total


def test_codes_keep_their_questions():
    asked = [(task.code, [(q.shown, q.key) for q in task.questions()]) for task in TASKS]
    dealt = [
        sheets.deal_sheets(kind, level, seed=7)[0]
        for kind in ("fact-families", "scoring")
        for level in sheets.levels_of(kind)
    ]
    printed = [(sheet.code, [(p.hand, p.answers) for p in sheet.problems]) for sheet in dealt]
    assert [read_task_code(task.code) for task in TASKS] == TASKS
    assert [sheets.sheet_from_code(sheet.code) for sheet in dealt] == dealt
    assert all(is_true(line) for sheet in dealt for p in sheet.problems for line in p.answers)
    assert crc32(json.dumps([asked, printed], default=str).encode()) == 2413920278


@pytest.mark.parametrize("track", TRACKS)
def test_a_focus_asks_every_family(track):
    task = ClassTask("families", "to-5", "classic", 1, frozenset(FACTS), track)
    assert {question.fact for question in task.questions()} == set(FACTS)


def do_task(task, hinted):
    desk = Desk(ClassTaskView)
    desk.press("begin", {"code": task.code})
    desk.press("who", {"nickname": "Ada"})
    play(desk, hinted=hinted)
    return desk.profiles.progress


def test_a_go_suggests_a_track_only_for_its_own_skill():
    task = ClassTask("scoring", "two-cards", "classic", 1)
    good, weak = do_task(task, 0), do_task(task, 5)
    assert weak.class_tasks[task.code] == "00000111"
    assert (suggest_track(good, task), suggest_track(weak, task)) == ("stretch", "support")
    for other in (replace(task, level="whole-hands"), ClassTask("fill", "to-10", "classic", 1)):
        assert suggest_track(good, other) == suggest_track(weak, other) == "core"


def test_the_teacher_sets_projects_and_prints_a_task():
    desk = Desk(Teacher)
    for key in ("total-7", "activity-scoring", "level-whole-hands", "rules-wild-dos-40"):
        desk.press(key)
    desk.press("to-projector")
    desk.press("reveal")
    assert desk.view.projector.exercise.done
    for key in ("tab-task", "to-paper"):
        desk.press(key)
    assert "A Wild DOS counts 40" in desk.html
    for key in ("kind-sums", "tab-task", "activity-families"):
        desk.press(key)
    assert (desk.view.paper.level, desk.view.task.task.level) == ("to-10", "to-10")


def test_the_command_prints_by_the_rule_set(tmp_path, capsys):
    out = tmp_path / "out.html"
    options = ["worksheet", "-o", str(out), "--rules", "wild-dos-40"]
    assert cli.main([*options, "--kind", "scoring", "--level", "to-200"]) == 0
    assert "A Wild DOS counts 40" in out.read_text("utf-8")
    assert cli.main(options) != 0
    assert "--kind scoring" in capsys.readouterr().err


def report_after(hinted):
    hand_ins = HandIns()
    for name in ("Ada", "Bo"):
        desk = Desk(partial(Scoring, seed=1))
        desk.profiles.name(name, as_new_learner=False)
        desk.press("step-scoring.make-ten")
        play(desk, hinted=hinted)
        hand_ins.add(f"{name}.json", desk.profiles.progress.to_json().encode())
    return report_page(hand_ins), [*csv.DictReader(io.StringIO(report_csv(hand_ins)))]


def test_a_step_that_holds_the_class_back_reaches_the_advice_and_the_end_of_the_csv():
    html, rows = report_after(hinted=3)
    assert "Teach “Make ten” in Score a hand" in html
    assert rows[0]["Needs help with"] == "Score a hand: one star at “Make ten”"
    assert list(rows[0].values())[-7:] == ["", "1", "", "", "", "", ""]
    html, rows = report_after(hinted=1)
    assert "Teach “" not in html
    assert (rows[0]["Needs help with"], rows[0]["Rules stages done"]) == ("", "0")
    assert rows[0]["Stars: Score a hand / Make ten"] == "2"


def test_every_step_has_a_question_to_project():
    for step in (*FactFamilies.steps, *Scoring.steps):
        assert topics.of_step(step.id).practice.activity == step.id.partition(".")[0]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (partial(lessons.fact_families, "R3 B4 G8"), "two add up to the third"),
        (partial(lessons.fact_families, "R3 B# G3", rules="classic"), "three cards with numbers"),
        (partial(lessons.fact_families, ""), "three cards"),
        (partial(lessons.fact_families, "R3 B4 G7", "7 - 2 = ?"), "7 − 3 = ?"),
        (partial(lessons.fact_families, id="mine"), "Give cards too"),
        (partial(lessons.score_hand, ""), "at least one card"),
        (partial(lessons.score_hand, "R3", before=-1), "before"),
        (partial(lessons.score_hand, "R3", in_steps="no"), "True or False"),
        (partial(lessons.score_hand, "R3", seed=1), "not both"),
        (partial(lessons.score_hand, rules="uno"), "classic"),
    ],
)
def test_an_author_is_told_what_is_wrong(call, words):
    with pytest.raises(DosError, match=re.escape(words)):
        call()
