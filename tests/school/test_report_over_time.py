"""The class report on dated answers: goes, periods, absence and the weeks."""

import csv
import io
from datetime import date, datetime, time, timedelta

import pytest
from bs4 import BeautifulSoup

from dos_edu import DosError
from dos_edu.activities.class_task.page import TaskRun
from dos_edu.activities.class_task.task import ClassTask
from dos_edu.activities.rules.stages import STAGES
from dos_edu.i18n import LANGUAGES, language
from dos_edu.learner.profiles import Profiles
from dos_edu.learner.progress import Progress
from dos_edu.learner.standing import FACTS
from dos_edu.school.board.page import Teacher
from dos_edu.school.live.pupil_pages import TASK
from dos_edu.school.results.advice import Adviser
from dos_edu.school.results.as_csv import answers_csv, is_answers_csv, report_csv
from dos_edu.school.results.as_html import report_page
from dos_edu.school.results.hand_ins import HandIns
from dos_edu.school.results.period import ALL_TIME, Period, read_period
from dos_edu.school.results.report import Findings
from dos_edu.school.results.weeks import MAX_WEEKS, together, weeks_of, weeks_picture
from dos_edu.ui.desk import Desk
from tests.devices import Page
from tests.pupils import answered, busy_pupil, undated
from tests.school.live.in_process import TASK as LIVE_TASK
from tests.school.live.in_process import Laptop

MONDAY = date(2026, 3, 2)
FILL = ClassTask("fill", "to-10", "numbers-only", 77)
FIND = ClassTask("find", "to-10", "numbers-only", 5)
CHANCE = ClassTask("chance", "to-10", "classic", 1)
MISS = {"verdict": "wrong", "first_miss": True}


def day(number):
    return MONDAY + timedelta(number)


def moment(number, hour=9):
    return round(datetime.combine(day(number), time(hour)).timestamp() * 1000)


def on(number, pupil, /, hour=9, **fields):
    at = max(moment(number, hour), pupil.answers[-1].time + 1 if pupil.answers else 0)
    return answered(pupil, time=at, **{"verdict": "first"} | fields)


def did(pupil, number, marks, task=FILL, lesson="Bonds", hour=9, go=None):
    """A go on that day, with each question right at once ("1") or after a miss ("0")."""
    place = {"class_task": task.code, "go": go or moment(number, hour), "size": len(marks)}
    for n, mark in enumerate(marks, 1):
        missed = [MISS | {"given": "5"}, {"given": "4", "verdict": "later"}]
        for fields in [{"given": "4"}] if mark == "1" else missed:
            on(number, pupil, hour, question=f"Q{n}", number=n, lesson=lesson, **place, **fields)
    return pupil


def named(names):
    return [Progress(name=name) for name in names]


def class_of(*pupils, left=()):
    hand_ins = HandIns()
    for pupil in (*pupils, *left):
        hand_ins.add_pupil(pupil, has_left=pupil in left)
    return hand_ins


def soup(html):
    return BeautifulSoup(html, "html.parser")


def texts(html, selector):
    return [" ".join(each.text.split()) for each in soup(html).select(selector)]


def rows(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def advice(hand_ins, period=ALL_TIME):
    adviser = Adviser(Findings(hand_ins, period))
    titles = [each.title.replace("\u00a0", " ") for each in adviser.teach_next()]
    return titles, [pupil.label for pupil, _needs in adviser.needs_help()]


def test_goes_have_titles_and_dates_and_the_newest_is_first():
    old = undated(name="Ann", class_tasks={FIND.code: "10"})
    ann = did(did(did(old, 0, "00"), 1, "11", FIND, "Zoo"), 7, "11", lesson="Again")
    page = report_page(class_of(ann, did(Progress(name="Ben"), 0, "10")))
    assert texts(page, ".fold-title b") == ["Again", "Zoo", "Bonds", "Find them all"]
    assert texts(page, ".fold-when") == ["Mar 9, 2026", "Mar 3, 2026", "Mar 2, 2026", "Undated"]
    assert texts(page, ".fold-head .report-share") == ["2 of 2", "2 of 2", "1 of 4", "1 of 2"]
    assert (
        texts(page, ".fold-title small")[0] == f"Fill in the sum · {FILL.code} · Go 2 · Pupils: 1"
    )
    assert texts(page, ".fold-body > .report-aside").count("No answers from: Ben") == 2
    assert FIND.questions()[0].in_words in texts(page, ".report-questions p")


def test_goes_outside_a_live_class_are_gathered_by_the_week():
    ann, ben, cat = named(["Ann", "Ben", "Cat"])
    for pupil, number in ((ann, 0), (ben, 2), (ann, 3), (cat, 12)):
        did(pupil, number, "11", lesson="")
    goes = Findings(class_of(ann, ben, cat)).goes
    assert [(go.number, go.when, [e.pupil.label for e in go.entries]) for go in goes] == [
        (3, "Mar 14, 2026", ["Cat"]),
        (2, "Mar 5, 2026", ["Ann"]),
        (1, "Mar 2, 2026 to Mar 4, 2026", ["Ann", "Ben"]),
    ]


def test_two_goes_in_one_lesson_stay_apart_even_with_other_pupils():
    ann, ben = did(Progress(name="Ann"), 0, "00"), did(Progress(name="Ben"), 0, "11", hour=10)
    assert [go.entries[0].marks for go in Findings(class_of(ann, ben)).goes] == ["11", "00"]


def test_no_task_is_dropped():
    pupil = busy_pupil(days=120, per_day=2)
    for number in range(120):
        answered(pupil, task=f"q{number}", state=2, verdict="first")
    page, [row] = report_page(class_of(pupil)), rows(report_csv(class_of(pupil)))
    assert texts(page, ".class-tasks .fold-title b") == [f"Lesson {n}" for n in range(120, 0, -1)]
    assert len(texts(page, ".lesson-tasks .report-questions > li")) == 120
    assert sum(heading.endswith(": status") for heading in row) == 120
    assert sum(heading.startswith("Lesson task q") for heading in row) == 120


def test_questions_are_shown_in_words_with_equal_answers_together():
    pupils = []
    for name, typed in {"A": "1/2", "B": "0.5", "C": "1 / 2", "D": "1/3", "E": "<b>?"}.items():
        profiles = Profiles()
        profiles.name(name, as_new_learner=False)
        run = TaskRun(CHANCE, profiles)
        run.current.answer(typed)
        pupils.append(profiles.progress)
    page = report_page(class_of(*pupils))
    for part in (".class-tasks", ".lesson-tasks"):
        assert texts(page, f"{part} .report-given li") == [
            "✕ 1/2 = 0.5 3 pupils A, B, C",
            "✕ 1/3 1 pupil D",
            "<b>? (Not marked) 1 pupil E",
        ]
        assert run.current.prompt in soup(page).select_one(part).text
    assert "chance.one_card" not in soup(page).body.text


def test_a_right_answer_after_a_miss_is_not_counted_with_the_first_tries():
    ann, ben = did(Progress(name="Ann"), 0, "1"), did(Progress(name="Ben"), 0, "0")
    assert texts(report_page(class_of(ann, ben)), ".report-given li") == [
        "✓ 4 1 pupil",
        "✕ 5 1 pupil Ben",
        "◐ 4 1 pupil",
    ]


def test_an_undated_question_of_the_kit_has_its_words():
    page = report_page(class_of(undated(tasks={"chance.one_card": 2, "chance.gone": 1})))
    assert texts(page, ".fold-title b") == ["Chance"]
    gone, known = texts(page, ".report-questions p[title]")
    assert (gone, known[:24]) == ("chance.gone", "A 5 lies in the center. ")


def test_lesson_tasks_of_one_day_are_in_the_order_they_were_met():
    pupil = Progress()
    for number, task in ((0, "old"), (1, "z"), (1, "a")):
        on(number, pupil, task=task, state=2)
    assert [[task.id for task in day.tasks] for day in Findings(class_of(pupil)).lessons] == [
        ["z", "a"],
        ["old"],
    ]


def test_a_track_with_nothing_answered_is_not_started():
    stretch = FILL.on_track("stretch").code
    hand_ins = class_of(undated(class_tasks={stretch: "---", FILL.code: "111"}))
    assert "Stretch" not in soup(report_page(hand_ins)).body.text
    [row] = rows(report_csv(hand_ins))
    assert row[f"Task {FILL.code}: track"] == "Core"


@pytest.mark.parametrize(
    ("period", "days", "counts"),
    [
        (ALL_TIME, ["Mar 16, 2026", "Mar 9, 2026", "Mar 2, 2026", "Undated"], ("3", "6")),
        (Period(day(7), day(7)), ["Mar 9, 2026"], ("1", "2")),
        (Period(day(7)), ["Mar 16, 2026", "Mar 9, 2026"], ("3", "4")),
        (Period(None, day(6)), ["Mar 2, 2026", "Undated"], ("0", "2")),
    ],
)
def test_a_period_includes_both_its_ends(period, days, counts):
    pupil = undated(class_tasks={FIND.code: "1"})
    for number, marks in ((0, "00"), (7, "10"), (14, "11")):
        did(pupil, number, marks)
    page = report_page(class_of(pupil), period)
    assert texts(page, ".fold-when") == days
    assert ("Undated work from an earlier version is left out" in page) == bool(period.first)
    [row] = rows(report_csv(class_of(pupil), period))
    assert (row["Right at the first try"], row["Questions answered"]) == counts
    assert row[f"Task {FILL.code}: right"] == ("1" if period.first else "0")


def test_sums_known_are_as_they_stood_at_the_end_of_the_period():
    pupil = on(0, on(0, Progress(), right="1+1"), right="1+1")
    on(14, on(7, pupil, right="1+2"), missed="1+1", **MISS)
    periods = (Period(day(7), day(13)), Period(day(7)))
    states = [rows(report_csv(class_of(pupil), period))[0]["1+1"] for period in periods]
    assert states == ["Knows it", "Missed last time"]


@pytest.mark.parametrize(
    ("first", "last", "why"),
    [
        ("2026-02-30", "", "not a date"),
        ("", "1/3", "not a date"),
        ("2026-03-02", "2026-03-01", "Swap"),
    ],
)
def test_a_period_that_cannot_be_is_refused(first, last, why):
    with pytest.raises(DosError, match=why):
        read_period(first, last)


def struggling(name, number):
    pupil = did(Progress(name=name), number, "000")
    for fact in ("3+4", "2+5") * 3:
        on(number, pupil, missed=fact, slip="difference", **MISS)
    return pupil


def test_only_those_who_were_there_and_still_are_count_in_the_advice():
    fine = [did(pupil, 30, "111", FIND) for pupil in named("ABC")]
    there, away = ([struggling(name, number) for name in "XY"] for number in (30, 0))
    titles, needy = advice(class_of(*fine, *there))
    assert (titles[0], needy) == ("Practice 2 + 5, 3 + 4", ["X", "Y"])
    assert advice(class_of(*fine, left=there)) == ([], [])
    hand_ins = class_of(*fine, *away, *named("MNOP"))
    assert advice(hand_ins) == ([], [])
    assert texts(report_page(hand_ins), ".absent bdi") == list("MNOPXY")
    assert advice(hand_ins, Period(day(0)))[1] == ["X", "Y"]


def test_one_wrong_clock_makes_nobody_absent():
    pupils = [struggling(name, number) for name, number in zip("ABC", (0, 0, 900), strict=True)]
    assert advice(class_of(*pupils))[1] == ["A", "B", "C"]
    assert advice(class_of(struggling("A", 0), struggling("B", 30)))[1] == ["B"]


def test_those_who_left_keep_their_results():
    hand_ins = class_of(Progress(name="A"), left=[did(Progress(name="B"), 0, "10")])
    assert texts(report_page(hand_ins), ".report-marks li") == ["B (has left)✓◐"]
    hand_ins.is_live = True
    assert texts(report_page(hand_ins), ".report-tally") == ["Pupils: 1 · Have left: 1"]
    assert [row["Taking part"] for row in rows(report_csv(hand_ins))] == ["No work", "Has left"]


def test_absent_pupils_do_not_hide_a_hard_question():
    few = [did(did(pupil, 0, "11", FIND), 7, "101") for pupil in named("AB")]
    absent = [did(pupil, 0, "11", FIND) for pupil in named("CDEFGHIJ")]
    assert advice(class_of(*few, *absent))[0] == ["Go through question 2 of Bonds (Mar 9, 2026)"]
    assert advice(class_of(*few, *(on(7, pupil) for pupil in absent)))[0] == []


@pytest.mark.parametrize("were_there", [False, True])
def test_what_was_taught_while_some_were_away_is_not_held_against_anyone(were_there):
    pupils = [did(pupil, 0, "11") for pupil in named("ABCDE")]
    for pupil in pupils[:2]:
        for fact in FACTS:
            on(7, pupil, right=str(fact))
        for stage in STAGES:
            on(7, pupil, stage=stage.id, stars=3)
    for pupil in pupils[2:] if were_there else ():
        on(7, pupil)
    again = ["Teach the rules stage “The cards”", "Introduce 1 + 1"] if were_there else []
    assert advice(class_of(*pupils)) == (again, [])


def test_a_newer_go_replaces_an_older_one_in_the_advice():
    ann, ben = (did(pupil, 0, "000") for pupil in named("AB"))
    assert advice(class_of(did(ann, 1, "111"), ben))[1] == ["B"]


def test_the_weeks_of_a_pupil_and_of_the_class():
    ann, ben = named("AB")
    on(6, on(0, ann, right="1+1"), hour=23, right="1+1")
    on(14, on(7, ben, **MISS))
    weeks = [weeks_of(ann), weeks_of(ben)]
    assert weeks[0] == {day(0): (2, 2, 1)}
    assert together(weeks) == {day(0): (2, 2, 1), day(7): (0, 1, 0.5), day(14): (1, 1, 0.5)}
    assert together(weeks[1:], leavers=weeks[:1])[day(7)] == (0, 1, 0)
    assert together(weeks[1:], leavers=weeks[:1])[day(0)] == (2, 2, 1)
    columns = soup(weeks_picture([ben])).select("[role=img]")
    assert [(column["aria-label"], column.i["style"]) for column in columns] == [
        ("Week of Mar 9, 2026: 0 of 1", "height:0%"),
        ("Week of Mar 16, 2026: 1 of 1", "height:100%"),
    ]


def test_the_picture_says_when_it_leaves_weeks_out():
    pupil = Progress()
    for week in range(MAX_WEEKS + 1):
        assert "Only the last" not in weeks_picture([pupil])
        on(7 * week, pupil)
    assert "Only the last 52 weeks" in weeks_picture([pupil])


def test_the_csv_has_each_go_after_the_released_columns():
    [row] = rows(report_csv(class_of(did(did(Progress(), 0, "10"), 7, "11", lesson="Again"))))
    assert list(row.items())[list(row).index("File") + 6 :] == [
        (f"2026-03-09 Again ({FILL.code} Go 2): right", "2"),
        (f"2026-03-09 Again ({FILL.code} Go 2): answered", "2"),
        (f"2026-03-02 Bonds ({FILL.code} Go 1): right", "1"),
        (f"2026-03-02 Bonds ({FILL.code} Go 1): answered", "2"),
    ]


def test_every_answer_has_a_row_in_which_typed_text_stays_text():
    pupil = did(did(Progress(name="Ann"), 0, "1"), 7, "0", lesson="=Again")
    for given in ("=1+1", "1/2", "a;=b"):
        on(8, pupil, given=given, question="3 + ? = 7", slip="off-by-one", **MISS)
    first, _later, *typed = rows(answers_csv(class_of(pupil), Period(day(7))))
    assert list(first.values()) == [
        *("Ann", "2026-03-09 09:00:00", "'=Again", FILL.code, "2", "1", "", "Q1", "5", "Wrong", "")
    ]
    assert [row["Answer"] for row in typed] == ["'=1+1", "'1/2", "a;'=b"]
    assert (typed[0]["Question"], typed[0]["Slip"]) == ("3 + ? = 7", "Off by one")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_file_of_answers_is_known_in_any_language(lang):
    with language(lang):
        answers, report = (write(class_of(Progress())) for write in (answers_csv, report_csv))
    assert (is_answers_csv(answers), is_answers_csv(report)) == (True, False)


def test_the_teacher_chooses_a_period_which_outlasts_a_mistake_and_a_reload():
    page = Page(Teacher)
    pupil = on((date.today() - MONDAY).days, busy_pupil(days=40, per_day=2), task="q", state=2)
    page.view.results.hand_ins.add_pupil(pupil)
    page.tap("tab-results")
    assert texts(page.html, ".report-older") == ["Show older ones (30 more)"]
    page.tap("older-goes")
    assert len(texts(page.html, ".class-tasks .fold")) == 40
    page.tap("period-today")
    assert texts(page.html, ".report-questions p") == ["q"]
    page.tap("period-dates")
    first, last = (str(date.today() - timedelta(days)) for days in (3, 2))
    page.tap("period-days", {"first": first, "last": last})
    assert texts(page.html, ".fold-title b") == ["Lesson 39", "Lesson 38"]
    page.tap("period-days", {"first": last, "last": first})
    assert "Swap the two dates" in page.html
    page.reload()
    page.view.results.hand_ins.add_pupil(pupil)
    page.catch_up()
    assert texts(page.html, ".fold-title b") == ["Lesson 39", "Lesson 38"]


def test_an_earlier_period_follows_work_that_is_moved():
    desk, pupil = Desk(Teacher), did(did(did(Progress(), 0, "1"), 1, "1", FIND), 9, "1")
    desk.view.results.hand_ins.add_pupil(pupil)
    desk.press("tab-results")
    desk.press("period-dates")
    desk.press("period-days", {"first": "", "last": str(day(5))})
    pupil.give_up(pupil.answers[:1])
    desk.refresh()
    assert texts(desk.html, ".fold-when") == ["Mar 3, 2026"]


def test_the_live_report_has_each_go_and_mentions_no_files(tmp_path, monkeypatch):
    laptop, saved = Laptop(tmp_path), {}
    monkeypatch.setattr(laptop.board, "download", lambda name, text, _: saved.update({name: text}))
    laptop.paste("Ann", "Ben")
    ann = laptop.join("Ann")
    for marks in ("00", "11"):
        laptop.room.send_everyone(TASK, LIVE_TASK, "Bonds")
        ann.answer(marks)
    for key in ("tab-results", "results-html", "results-csv", "results-answers"):
        laptop.tap(key)
    laptop.stop()
    page, table, answers = saved.values()
    assert texts(page, ".fold-head .report-share") == ["2 of 2", "0 of 2"]
    assert (texts(page, ".absent bdi"), texts(page, ".needs-help h3")) == (["Ben"], [])
    assert "file" not in soup(page).main.text.lower()
    assert [row["File"] for row in rows(table)] == ["", ""]
    assert [row["Go"] for row in rows(answers)] == list("111122")
