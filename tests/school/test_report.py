import csv
import io
import re
import subprocess
import sys
from dataclasses import replace
from datetime import timedelta
from itertools import permutations

import pytest
from bs4 import BeautifulSoup

from dos_edu import DosError
from dos_edu.activities.class_task.task import ClassTask
from dos_edu.activities.rules.stages import STAGES
from dos_edu.i18n import language
from dos_edu.learner.standing import FACTS, FactRecord
from dos_edu.school.results.advice import Adviser
from dos_edu.school.results.as_csv import report_csv
from dos_edu.school.results.as_html import report_page
from dos_edu.school.results.hand_ins import MAX_FILES, HandIns
from dos_edu.school.results.report import Findings
from tests.pupils import undated

OWNED, LEARNING, MISSED = FactRecord(2, 2, "11"), FactRecord(2, 1, "01"), FactRecord(2, 1, "10")


def handed_in(*pupils):
    hand_ins = HandIns()
    for number, pupil in enumerate(pupils):
        hand_ins.add(f"file{number}.json", pupil.to_json().encode())
    return hand_ins


def findings(*pupils):
    return Findings(handed_in(*pupils))


def adviser(*pupils):
    return Adviser(findings(*pupils))


def strong(name, **changes):
    facts = {str(fact): OWNED for fact in FACTS} | changes.pop("facts", {})
    return undated(name=name, facts=facts, **{"stages": {s.id: 3 for s in STAGES}} | changes)


def plain(texts):
    return [text.replace("\u00a0", " ") for text in texts]


def rows(hand_ins, delimiter=","):
    text = report_csv(hand_ins).encode().decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text), delimiter=delimiter))


def reports_in_every_order(*copies):
    """The one CSV that all orders must give, as rows."""
    found = []
    for order in permutations(enumerate(copies)):
        hand_ins = HandIns()
        for number, copy in order:
            hand_ins.add(f"f{number}", copy.to_json().encode())
        found.append((report_page(hand_ins), rows(hand_ins)))
    assert all(each == found[0] for each in found)
    return found[0][1]


@pytest.mark.parametrize("seconds", [0, 1, -1])
def test_an_emptier_file_takes_nothing_away_and_both_nicknames_show(seconds):
    ann = strong("Ann", tasks={"q": 2}, class_tasks={"AB": "101"})
    saved = ann.saved + timedelta(seconds=seconds)
    ben = undated(ann.id, "Ben", saved=saved, tasks={"q": 0}, class_tasks={"AB": "1--", "CD": "1"})
    [row] = reports_in_every_order(ann, ben, replace(ben, name="BEN"))
    assert sorted(row["Pupil"].lower().split(" / ")) == ["ann", "ben"]
    columns = ("Sums known", "Task AB: right", "Task AB: status", "Task CD: right", "File")
    assert [row[column] for column in columns] == ["25", "2", "Finished", "1", "f0 | f1 | f2"]
    assert row["Lesson task q"] == "Solved at the first try"


def test_a_third_file_links_two_ids_and_the_first_answer_stands():
    first = undated(name="Ann", class_tasks={"AB": "x-"})
    second = undated(saved=first.saved + timedelta(days=1), class_tasks={"AB": "11"})
    link = undated(name="Annie", saved=second.saved, joined=[first.id, second.id])
    [row] = reports_in_every_order(first, second, link)
    assert (row["Pupil"], row["Task AB: right"]) == ("Annie / Ann", "1")
    assert row["Saved (UTC)"] == f"{second.saved:%Y-%m-%d %H:%M}"


def test_unanswered_is_not_wrong():
    marks = {"A": "1----", "B": "x----", "C": "10x--", "D": "1100-", "E": "-----"}
    hand_ins = handed_in(*(strong(name, class_tasks={"T": m}) for name, m in marks.items()))
    found = Adviser(Findings(hand_ins))
    assert Findings(hand_ins).goes[0].tracks[0].scores() == [(3, 4), (1, 2), (0, 2), (0, 1), (0, 0)]
    assert [advice.title for advice in found.teach_next()] == ["Go through question 3 of Task T"]
    assert [(pupil.label, [n.text for n in needs]) for pupil, needs in found.needs_help()] == [
        ("C", ["Task T, started: 1 of 3 right at the first try so far"])
    ]
    cells = [row["Task T: right"] + row["Task T: answered"] for row in rows(hand_ins)]
    assert cells == ["11", "01", "13", "24", ""]
    page = BeautifulSoup(report_page(hand_ins), "html.parser")
    assert page.select(".report-marks li")[2].text == "CStarted✓◐✕··"
    assert "Finished: 0. Started: 4." in page.text
    assert page.select(".report-questions .report-share")[-1].text == "No answers"
    assert [row["Task T: status"] for row in rows(hand_ins)] == ["Started"] * 4 + ["Not started"]


def test_started_is_not_solved():
    [row] = rows(handed_in(undated(tasks={"q": 0}, class_tasks={"T": "11x"})))
    assert row["Task T: status"] == row["Lesson task q"] == "Started"
    assert (row["Lesson tasks solved"], row["Started, not solved"]) == ("0", "1")
    assert row["Needs help with"] == "Has not finished anything yet"


def test_pupils_who_look_alike_stay_apart():
    names = {"aaaa1": "Fox", "aaaa2": "fox\u200b", "b": "", "c": "Owl"}
    pupils = [undated(start.ljust(16, "0"), name) for start, name in names.items()]
    labels = [pupil.label for pupil in handed_in(*pupils).pupils()]
    assert labels == ["No nickname (b000)", "Fox (aaaa1)", "fox (aaaa2)", "Owl"]


def test_a_bad_file_is_named_and_the_rest_count():
    hand_ins = handed_in(strong("Fox"))
    hand_ins.add("<photo>.jpg", b"\xff\xd8")
    page = report_page(hand_ins)
    assert "1 file was left out" in page
    assert "&lt;photo&gt;.jpg" in page
    assert "Fox" in page


def test_one_file_too_many_is_refused():
    hand_ins = HandIns()
    for _ in range(MAX_FILES):
        hand_ins.add("empty", b"")
    with pytest.raises(DosError, match="at most 2,000 files"):
        hand_ins.add("empty", b"")


def test_a_class_that_knows_everything_gets_no_advice():
    found = adviser(strong("A"), strong("B"))
    assert (found.teach_next(), found.needs_help()) == ([], [])


def test_what_many_find_hard_is_taught_next():
    shared = {"slips": {"difference": 1}, "class_tasks": {"AB": "101"}, "stages": {"deck": 1}}
    pupils = [strong(name, facts={"3+4": MISSED}, **shared) for name in "ABC"]
    pupils.append(strong("D", facts={"1+1": MISSED}, slips={"off-by-one": 50}))
    for pupil in pupils[1:]:
        del pupil.undated[0].facts["4+5"], pupil.undated[0].facts["5+5"]
    advice = adviser(*pupils).teach_next()
    assert plain(each.title for each in advice) == [
        "Practice 3 + 4",
        "Subtracts instead of adding",
        "Go through question 2 of Task AB",
        "Teach the rules stage “Single match”",
        "Introduce 4 + 5",
    ]
    assert "3 of 4" in advice[0].why


def test_each_pupil_who_needs_help_is_named_with_the_reason():
    others = [strong(f"Fine {n}", slips={"off-by-one": 4}) for n in range(6)]
    behind = undated(
        name="Wren",
        facts={"1+1": OWNED, "3+4": MISSED, "2+5": MISSED},
        slips={"too-high": 3, "too-low": 2, "off-by-one": 5, "unheard-of": 99},
        stages={"deck": 1, "single": 1, "double": 1},
        class_tasks={"AB": "100", "CD": "10"},
    )
    needs = adviser(*others, behind, undated(name="Idle", tasks={"q": 0})).needs_help()
    assert [pupil.label for pupil, _ in needs] == ["Wren", "Idle"]
    assert plain(need.text for need in needs[0][1]) == [
        "Sums missed last time: 2 + 5, 3 + 4",
        "Well above or below the total (5 times)",
        "Task AB: 1 of 3 right at the first try",
        "Rules stages still to do: No match, Call “DOS!”",
    ]
    assert needs[1][1][-1].text == "Has not finished anything yet"


def test_slips_rank_by_pupils_and_unknown_ids_do_no_harm():
    new = {"stages": {"new-stage": 2}, "facts": {"9+9": MISSED}}
    pupils = [undated(slips={"new": 9, "difference": 1, "wild-dos": 0}, **new) for _ in range(2)]
    pupils.append(undated(slips={"too-high": 20, "too-low": 1}))
    assert [(s.kind.name, s.pupils, s.times) for s in findings(*pupils).slips] == [
        ("Subtracts instead of adding", 2, 2),
        ("Well above or below the total", 1, 21),
        ("Other slips", 2, 18),
    ]
    assert "Other slips" in report_page(handed_in(*pupils))
    assert {row["Rules stages done"] for row in rows(handed_in(*pupils))} == {"0"}


def test_the_heat_map_has_a_sign_for_each_state():
    page = report_page(handed_in(undated(facts={"1+1": OWNED, "1+2": MISSED, "2+2": LEARNING})))
    assert "".join(re.findall('<td class="is-[^>]*>(.)', page)) == "✓✕·◐" + "·" * 21


def test_class_tasks_of_uneven_length():
    [go] = findings(undated(class_tasks={"Z": "101"}), undated(class_tasks={"Z": "0"})).goes
    assert go.tracks[0].scores() == [(1, 2), (0, 1), (1, 1)]


def test_names_stay_text_in_html():
    page = report_page(handed_in(strong("<img src=x>", stages={}, class_tasks={"A": "0"})))
    assert "&lt;img src=x&gt;" in page
    assert not re.search(r"<img|<script|<link|url\(|https?:", page)


@pytest.mark.parametrize("name", ["=1+1", "+47", "-A1", "@SUM(A1)", "＝1", "007", "Jan 2", "TRUE"])
def test_names_that_a_spreadsheet_would_convert_are_marked_as_text(name):
    assert rows(handed_in(strong(name)))[0]["Pupil"] == f"'{name}"


@pytest.mark.parametrize(("lang", "delimiter"), [("en", ","), ("nb", ";"), ("ja", ",")])
def test_the_csv_suits_each_language(lang, delimiter):
    names = ['A;b,"c"', "Bjørn", "Jan", "さくら"]
    hand_ins = handed_in(*map(strong, names))
    with language(lang):
        assert report_csv(hand_ins).startswith("\ufeff")
        assert [next(iter(row.values())) for row in rows(hand_ins, delimiter)] == names


def test_the_csv_holds_each_pupils_figures():
    fox = strong("Fox", facts={"3+4": MISSED}, tasks={"a": 1, "b": 2}, class_tasks={"AB": "001"})
    first, second = rows(handed_in(fox, undated(name="Owl", slips={"difference": 2})))
    expected = {
        "Sums known": ("24", "0"),
        "3+4": ("Missed last time", "Not tried"),
        "Stars: The cards": ("3", ""),
        "Slips: Subtracts instead of adding": ("0", "2"),
        "Lesson tasks solved": ("2", "0"),
        "Solved at the first try": ("1", "0"),
        "Task AB: right": ("1", ""),
        "Task AB: answered": ("3", ""),
    }
    assert {key: (first[key], second[key]) for key in expected} == expected


def test_the_tab_does_not_load_sympy():
    code = "import sys, dos_edu.school.board.page; print('sympy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_lesson_tasks_are_shown_by_id_and_by_pupil():
    hand_ins = HandIns()
    for name, tasks in {
        "Fox": {"q10": 2, "q2": 1, "-九+1": 0},
        "Owl": {"q10": 1, "-九+1": 2},
    }.items():
        hand_ins.add(name, undated(name=name, tasks=tasks).to_json().encode())
    table = BeautifulSoup(report_page(hand_ins), "html.parser").select_one(".lesson-tasks")
    assert [words.text for words in table.select(".report-questions > li > p[title]")] == [
        "-九+1",
        "q2",
        "q10",
    ]
    assert [[cell.text for cell in row] for row in table.select("tr")] == [
        ["Pupil", "1", "2", "3"],
        ["Fox", "○", "◐", "✓"],
        ["Owl", "✓", "·", "◐"],
        ["Solved at the first try", "1", "0", "1"],
        ["Solved later", "0", "1", "1"],
        ["Started", "1", "0", "0"],
        ["Not started", "0", "1", "0"],
    ]
    rows = list(csv.DictReader(report_csv(hand_ins).splitlines()))
    assert [row["Lesson task q2"] for row in rows] == ["Solved later", "Not started"]
    assert rows[1]["Lesson task -九+1"] == "Solved at the first try"


TASK = ClassTask("fill", "to-10", "numbers-only", 77)
SUPPORT, CORE, STRETCH = (TASK.on_track(track).code for track in ("support", "core", "stretch"))


def test_three_tracks_are_one_task():
    work = {
        "A": {STRETCH: "0001"},
        "B": {CORE: "x---", SUPPORT: "110"},
        "C": {CORE: "11--"},
        "D": {},
    }
    hand_ins = handed_in(*(strong(name, class_tasks=tasks) for name, tasks in work.items()))
    table = [[v for k, v in row.items() if k.startswith("Task ")] for row in rows(hand_ins)]
    assert table == [
        ["1", "4", "Finished", "Stretch"],
        ["2", "4", "Finished", "Support / Core"],
        ["2", "2", "Started", "Core"],
        ["", "", "Not started", ""],
    ]
    assert f"Task {CORE}: track" in rows(hand_ins)[0]
    page = BeautifulSoup(report_page(hand_ins), "html.parser")
    assert [title.text for title in page.select(".fold-title, .one-track h3")] == [
        f"Fill in the sum {CORE} · Pupils: 3",
        f"Support {SUPPORT}",
        f"Core {CORE}",
        f"Stretch {STRETCH}",
    ]
    assert Adviser(Findings(hand_ins)).needs_help() == []  # Stretch is meant to be hard.


def test_a_plain_task_has_no_track_column_and_a_lone_track_keeps_its_code():
    [row] = rows(handed_in(strong("A", class_tasks={CORE: "1"})))
    assert f"Task {CORE}: track" not in row
    [row] = rows(handed_in(strong("A", class_tasks={SUPPORT: "1"})))
    assert row[f"Task {SUPPORT}: track"] == "Support"


def test_a_small_track_is_not_drowned_by_the_rest_of_the_class():
    few = [strong(f"S{n}", class_tasks={SUPPORT: "101"}) for n in range(2)]
    many = [strong(f"C{n}", class_tasks={CORE: "111"}) for n in range(20)]
    [advice] = adviser(*few, *many).teach_next()
    assert advice.title == f"Go through question 2 of Fill in the sum ({CORE}, Support)"


def test_a_saved_report_has_the_cards_but_no_buttons():
    page = report_page(handed_in(strong("A", facts={"2+2": MISSED})))
    page = BeautifulSoup(page, "html.parser")
    assert len(page.select(".teach-next .finding-cards svg")) == 3
    assert not page.select("button")
