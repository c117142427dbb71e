"""The blocks of lessons in the class report."""

import pytest

from dos_edu.hosts.parts.desks import Desks
from dos_edu.hosts.parts.reading import read_lesson
from dos_edu.learner.profiles import Profiles
from dos_edu.learner.progress import Progress
from dos_edu.school.results.advice import Adviser
from dos_edu.school.results.as_csv import answers_csv, report_csv
from dos_edu.school.results.as_html import report_page
from dos_edu.school.results.report import Findings
from tests.hosts.test_reading import write_lesson
from tests.school.test_report_over_time import MISS, class_of, on, rows, texts

WORDS = ["More or less?", "How many?", "Why?", "Five?"]
GUESS, COUNT, WHY, DRILL = range(4)


@pytest.fixture(scope="module")
def reading(tmp_path_factory):
    file = write_lesson(
        tmp_path_factory.mktemp("lessons") / "pairs.ipynb",
        "# Our pairs",
        "from dos_edu.lessons import *",
        "choose('More or less?', ['More', 'Less'])",
        "question('How many?', 21)",
        "explain('Why?')",
        "drill(lambda rng: question('Five?', 5), in_a_row=3, id='fives')",
    )
    return read_lesson(file).checked()


def pupil(reading, name, *work):
    profiles = Profiles()
    profiles.name(name, as_new_learner=False)
    desks, blocks = Desks(profiles), [placed for _cell, placed in reading.blocks()]
    for placed in blocks:
        desks.open(placed.key, placed)
    for number, given in work:
        blocks[number].block.submit(desks.at[blocks[number].key].view, given)
    return profiles.progress


def advice(*pupils):
    return Adviser(Findings(class_of(*pupils))).teach_next()


def test_blocks_stand_in_the_lessons_order_with_their_words(reading):
    ann = pupil(reading, "Ann", (DRILL, "5"), (WHY, "Twice"), (COUNT, "21"), (GUESS, "More"))
    hand_ins = class_of(ann)
    page, [row], answers = report_page(hand_ins), rows(report_csv(hand_ins)), answers_csv(hand_ins)
    assert texts(page, ".lesson-tasks .fold-title b") == ["Our pairs"]
    assert texts(page, ".report-questions > li > p") == WORDS
    assert texts(page, ".report-questions .report-share") == [
        "A guess",
        "1 of 1",
        "A written answer",
        "1 of 1",
    ]
    assert row["Lesson task Our pairs, 2: How many?"] == "Solved at the first try"
    assert row["Lesson task fives"] == "Started"
    assert list(row.items())[-2:] == [
        ("Our pairs, 1: More or less?", "More"),
        ("Our pairs, 3: Why?", "Twice"),
    ]
    assert {each["Lesson"] for each in rows(answers)} == {"Our pairs"}
    assert "auto." not in page + report_csv(hand_ins) + answers


def test_only_the_last_guess_and_the_last_version_are_shown(reading):
    ann = pupil(reading, "Ann", (GUESS, "More"), (GUESS, "Less"), (WHY, "Old"), (WHY, "<i>New"))
    page = report_page(class_of(ann, pupil(reading, "Ben", (WHY, "Oops"), (WHY, ""))))
    assert texts(page, ".report-given li") == ["Less 1 pupil Ann"]
    assert texts(page, ".report-written div") == ["<i>New"]


def test_guesses_and_written_answers_count_against_nobody(reading):
    pupils = [pupil(reading, name, (GUESS, "More"), (WHY, "Hm")) for name in "ABC"]
    adviser = Adviser(Findings(class_of(*pupils)))
    assert (adviser.teach_next(), adviser.needs_help(), adviser.absent) == ([], [], [])
    row = rows(report_csv(class_of(*pupils)))[0]
    assert (row["Questions answered"], row["Started, not solved"]) == ("0", "0")


@pytest.mark.parametrize(
    ("written", "cell"),
    [("=1+1", "'=1+1"), ("42", "'42"), ("So;=A1\n@B2", "So;'=A1\n'@B2"), ("I see", "I see")],
)
def test_a_written_answer_is_text_in_a_spreadsheet(reading, written, cell):
    hand_ins = class_of(pupil(reading, "Ann", (WHY, written)))
    assert f',"{cell}"' in report_csv(hand_ins)
    assert f',"{cell}",' in answers_csv(hand_ins)


def test_a_question_that_many_missed_is_what_to_teach_next(reading):
    right = [pupil(reading, name, (COUNT, "21"), (DRILL, "5")) for name in "ABCDEFG"]
    wrong = [pupil(reading, name, (GUESS, "More"), (COUNT, "42"), (COUNT, "21")) for name in "XY"]
    [(title, why, _topic)] = advice(*right[:6], *wrong)
    assert title == "Go through question 2 of Our pairs"
    assert why == "How many?\nRight at the first try: 6 of 8.\n2 pupils answered “42”."
    assert advice(*right, *wrong) == advice(right[0], wrong[0]) == []


def test_a_pupil_who_missed_most_of_a_lesson_needs_help():
    def marked(name, states):
        progress = Progress(name=name)
        for number, state in enumerate(states):
            on(0, progress, task=f"week3.q{number}", state=state)
        return progress

    pupils = marked("A", [1, 1, 2]), marked("B", [1, 1, 2, 2]), marked("C", [1, 1])
    [(who, [need])] = Adviser(Findings(class_of(*pupils))).needs_help()
    assert (who.label, need.text) == ("A", "week3: 1 of 3 right at the first try")


def test_a_drill_has_its_answers_under_each_of_its_questions():
    ann = on(0, Progress(name="Ann"), task="d", state=0, question="2 + 2", given="4")
    ben = on(0, Progress(name="Ben"), 10, task="d", state=0, question="2 + 3", given="4", **MISS)
    page = report_page(class_of(ann, ben))
    assert texts(page, ".report-questions > li > p") == ["Questions such as: 2 + 3"]
    assert texts(page, ".report-wordings > li") == ["2 + 3✕ 4 1 pupil Ben", "2 + 2✓ 4 1 pupil"]


def test_a_turn_that_is_still_being_played_is_no_miss():
    pupils = [on(0, Progress(name=n), task="turn", state=0, verdict="", given="R7") for n in "AB"]
    assert advice(*pupils) == []


def test_work_from_jupyter_is_sorted_by_its_ids_and_by_how_most_met_it():
    def worked(name, *tasks):
        progress = Progress(name=name)
        for task in tasks:
            on(0, progress, task=task, question=task[-1], state=0, **MISS)
        return progress

    first = worked("A", "week3.a", "week3.z", "chance.one_card")
    others = [worked(name, "week3.z", "week3.a", "chance.one_card") for name in "BC"]
    found = Findings(class_of(first, *others)).lessons
    assert [(each.title, [task.words for task in each.tasks]) for each in found] == [
        ("Chance", ["d"]),
        ("week3", ["z", "a"]),
    ]
    assert advice(first, *others)[0].topic.shown.activity == "chance"


def test_a_lesson_is_one_in_all_languages_and_follows_an_edit():
    def placed(progress, task, notebook, place):
        return on(0, progress, task=task, state=2, notebook=notebook, title=notebook, place=place)

    ann = placed(placed(Progress(name="Ann"), "a", "en/06.ipynb", 1), "c", "en/06.ipynb", 2)
    ben = placed(on(0, Progress(name="Ben"), hour=10), "b", "nb/06.ipynb", 2)
    [lesson] = Findings(class_of(ann, ben)).lessons
    assert [task.id for task in lesson.tasks] == ["a", "b", "c"]
