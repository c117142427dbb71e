"""Homework cards go out from the board, and files come back to the right pupil."""

import csv
import sqlite3
from base64 import b64decode, b64encode
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta

import pytest
from bs4 import BeautifulSoup

from dos_edu.activities.homework import homework_link
from dos_edu.cli import main
from dos_edu.errors import DosError
from dos_edu.learner.standing import FactRecord
from dos_edu.school.board.page import Teacher
from dos_edu.school.board.qr import qr_code
from dos_edu.school.file_names import saved_name
from dos_edu.school.live import moving
from dos_edu.school.live.database import ClassRow
from dos_edu.school.live.homework_cards import read_site
from dos_edu.school.live.pupil_pages import TASK as TASK_PAGE
from dos_edu.ui.desk import Desk
from tests.pupils import busy_pupil, undated, zipped
from tests.release.pins import HERE
from tests.school.live.in_process import TASK, Laptop

SITE = "https://school.example/dos/"


@pytest.fixture
def laptop(tmp_path, caplog):
    laptop = Laptop(tmp_path / "classes")
    laptop.room.update(name="3B")
    laptop.paste("Ann", "Ben", "Cleo")
    yield laptop
    laptop.stop()
    assert not caplog.get_records("call")  # The desk logs a bug, and goes on.


def homework(name, id=None, seed=1):
    """Two answers on each of the last three days."""
    file = busy_pupil(name, days=3, per_day=2, seed=seed)
    return replace(file, id=id or file.id)


def uploaded(files):
    named = (f if isinstance(f, tuple) else (f.file_name, f.to_json().encode()) for f in files)
    return [{"name": name, "base64": b64encode(content).decode()} for name, content in named]


def drop(laptop, *files):
    laptop.tap("tab-homework")
    laptop.tap("homework-files", uploaded(files))
    while laptop.keys("read-files"):
        laptop.tap("read-files")


def saved(laptop, tab, key):
    laptop.tap(f"tab-{tab}")
    laptop.tap(key)
    [file] = (message["download"] for message in laptop.board.take_downloads())
    return file["name"], file.get("text") or b64decode(file["base64"])


def counts(laptop):
    return {pupil.name: len(pupil.progress.answers) for pupil in laptop.room.roster.everyone}


def work_in_class(laptop, name, marks):
    laptop.room.send_everyone(TASK_PAGE, TASK)
    child = laptop.join(name)
    child.answer(marks)
    child.tap("hand-on")


def undo(laptop, name):
    laptop.tap("tab-homework")
    laptop.tap(f"undo-{laptop[name].row.id}")


def report(*arguments):
    assert main(["report", *map(str, arguments), "-o", "out.csv"]) == 0
    with open("out.csv", encoding="utf-8-sig", newline="") as file:  # noqa: PTH123
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    "typed",
    [
        " school.example/dos ",
        "https://school.example/dos/index.html",
        "https://school.example/dos/nb/teacher.html?notebook#task=1",
        "https://me:secret@school.example/dos/",
    ],
)
def test_the_address_of_any_page_gives_the_site(typed):
    assert read_site(typed) == SITE


@pytest.mark.parametrize("typed", ["dos", "file:///C:/dos/", "javascript:1", "a b.no", "a.no:x"])
def test_what_is_no_web_address_is_refused(typed):
    with pytest.raises(DosError, match="Type the site's address"):
        read_site(typed)


def test_each_pupil_in_the_class_has_a_card_with_their_own_link(laptop):
    laptop.room.roster.let_leave(laptop["Ben"])
    laptop.tap("tab-homework")
    laptop.tap("site-.*", {"site": "school.example/dos"})
    laptop.restart()
    name, html = saved(laptop, "homework", "save-cards")
    cards = BeautifulSoup(html, "html.parser").select(".homework-card")
    assert name == "dos-3B-homework-cards.html"
    for card, pupil in zip(cards, ("Ann", "Cleo"), strict=True):
        link = homework_link(SITE, laptop[pupil].progress)
        assert (card.h2.bdi.text, card.a["href"]) == (pupil, link)
        assert card.path["d"] in qr_code(link, "")


def test_a_cards_file_lands_once_and_undo_keeps_the_work_done_since(laptop):
    work_in_class(laptop, "Ann", "11")
    file = homework("Unicorn", laptop["Ann"].row.id)
    drop(laptop, file, file)
    assert counts(laptop) == {"Ann": 8, "Ben": 0, "Cleo": 0}
    assert "new work: 1 Files with nothing new: 1" in laptop.text
    work_in_class(laptop, "Ann", "1")
    laptop.restart()
    undo(laptop, "Ann")
    laptop.restart()
    assert [answer.class_task for answer in laptop["Ann"].progress.answers] == [TASK.code] * 3


def test_a_file_with_another_id_waits_and_after_a_join_the_next_one_does_not(laptop):
    file = homework("ann")
    drop(laptop, replace(file, log=file.log[:2]))
    assert (counts(laptop)["Ann"], "Join with Ann" in laptop.text) == (0, True)
    laptop.tap("give-.*")
    drop(laptop, file)
    assert counts(laptop)["Ann"] == 6
    for left in (2, 0):
        undo(laptop, "Ann")
        assert counts(laptop)["Ann"] == left
    drop(laptop, file)  # The join is undone too.
    laptop.tap(r"pick-\d+")
    laptop.tap(rf"pick-\d+-{laptop['Ben'].row.id}")
    assert counts(laptop) == {"Ann": 0, "Ben": 6, "Cleo": 0}


def test_only_plain_matches_are_joined_all_at_once(laptop):
    laptop.room.roster.rename(laptop["Ben"], "Benjamin")
    laptop.paste("Dan")
    laptop.room.roster.add_pupil("Dan")
    names = ["Ann", "Ben", "Cleo", "Cleo", "Dan", "Eve", ""]
    files = {f"{n}.json": homework(name, seed=n).to_json() for n, name in enumerate(names)}
    drop(laptop, ("all.zip", zipped(files | {"essay.txt": "Hello"})))
    assert "all.zip/essay.txt : This is not a progress file" in laptop.text
    laptop.tap("join-all")
    assert counts(laptop) == {"Ann": 6, "Benjamin": 6, "Cleo": 0, "Dan": 0}
    assert len(laptop.keys(r"skip-\d+")) == 5
    laptop.tap("undo-all")
    laptop.tap("really-undo-all")
    assert set(counts(laptop).values()) == {0}


def test_a_file_from_an_earlier_release_joins_as_undated_work_and_can_go_again(laptop):
    drop(laptop, undated(name="Ben", level="ways", facts={"3+4": FactRecord(2, 1, "01")}))
    laptop.tap("give-.*")
    assert (laptop["Ben"].progress.facts["3+4"].asked, laptop["Ben"].progress.level) == (2, "ways")
    undo(laptop, "Ben")
    ben = laptop["Ben"].progress
    assert (ben.facts, ben.level, ben.joined) == ({}, "", [])


def test_an_export_adds_nothing_to_its_class_and_undoes_no_move(laptop):
    work_in_class(laptop, "Ann", "11")
    export = saved(laptop, "results", "export")
    ann = laptop["Ann"]
    moving.move(laptop.room, ann, laptop["Ben"], moving.WorkToMove(ann.progress.answers))
    laptop.room.roster.rename(ann, "Anna")
    drop(laptop, export)
    assert counts(laptop) == {"Anna": 0, "Ben": 2, "Cleo": 0}
    assert "Files with nothing new: 3" in laptop.text


def test_homework_that_was_moved_on_counts_for_nobody_else(laptop):
    drop(laptop, file := homework("Ann"))
    laptop.tap("give-.*")
    moving.move(laptop.room, laptop["Ann"], laptop["Ben"], moving.WorkToMove(file.answers[2:]))
    undo(laptop, "Ann")
    drop(laptop, replace(file, name="Cleo"))
    laptop.tap("give-.*")
    assert counts(laptop) == {"Ann": 0, "Ben": 4, "Cleo": 2}


def test_an_export_fills_a_class_on_another_laptop_and_the_cards_still_fit(laptop, tmp_path):
    work_in_class(laptop, "Ann", "10")
    laptop.room.roster.let_leave(laptop["Cleo"])
    other = Laptop(tmp_path / "other")
    drop(other, saved(laptop, "results", "export"))
    other.tap("add-all")
    other.restart()
    for name in ("Ann", "Ben", "Cleo"):
        then, now = (
            (p.row.id, p.row.has_left, p.progress.answers) for p in (laptop[name], other[name])
        )
        assert now == then
    undo(other, "Ann")
    assert counts(other) == {"Ben": 0, "Cleo": 0}
    other.stop()


def test_a_file_from_another_class_is_not_joined_with_the_rest(laptop):
    first, anns = laptop.room.row, homework("Ann", laptop["Ann"].row.id)
    laptop.school.enter(ClassRow(name="4A"))
    laptop.paste("Ann", "Dan", "Eve")
    drop(laptop, anns, homework("Dan", seed=2), homework("Eve", seed=3))
    laptop.tap("join-all")
    assert counts(laptop) == {"Ann": 0, "Dan": 6, "Eve": 6}
    assert "from a pupil in 3B" in laptop.text
    laptop.school.enter(first)
    assert "Whose work" not in laptop.text


def test_a_file_that_the_disk_refuses_changes_nothing_and_can_come_again(laptop):
    file = homework("Ann", laptop["Ann"].row.id)
    laptop.school.database._sql.execute("PRAGMA query_only = 1")
    drop(laptop, file)
    assert (counts(laptop)["Ann"], "Files that were left out: 1" in laptop.text) == (0, True)
    laptop.restart()
    drop(laptop, file)
    assert counts(laptop)["Ann"] == 6


def test_worksheets_have_the_names_of_the_class_as_it_is_now(laptop):
    laptop.room.roster.let_leave(laptop["Ben"])
    laptop.room.roster.rename(laptop["Cleo"], "Cleopatra")
    name, html = saved(laptop, "paper", "save-sheets")
    assert name == "dos-3B-sums.html"
    assert [each in html for each in (">Ann<", ">Ben<", ">Cleopatra<")] == [True, False, True]
    laptop.tap("who-others")
    assert ">Ann<" not in saved(laptop, "paper", "save-sheets")[1]


def test_saved_files_are_named_after_the_class(laptop):
    names = [saved(laptop, "results", key)[0] for key in ("export", "results-html", "results-csv")]
    assert names == ["dos-3B.zip", "dos-3B-results.html", "dos-3B-results.csv"]
    assert saved_name(r"../3年1組: A\1", "dos-sums.html") == "dos-3年1組-A-1-sums.html"
    assert saved_name("", "class-results.csv") == "class-results.csv"


def test_without_a_board_an_export_and_a_homework_file_give_one_pupil(laptop):
    desk = Desk(Teacher)
    desk.press("tab-results")
    desk.press("results-files", uploaded([saved(laptop, "results", "export"), homework("ann")]))
    pupils = desk.view.results.hand_ins.pupils
    assert [len(pupil.progress.answers) for pupil in pupils()] == [6, 0, 0]
    desk.press("results-join")
    assert len(pupils()) == 4


class TestTheCommand:
    @pytest.fixture(autouse=True)
    def _in_the_folder(self, tmp_path, monkeypatch):
        monkeypatch.chdir(tmp_path)

    def test_it_reports_as_the_board_does_while_the_class_is_running(self, laptop, tmp_path):
        work_in_class(laptop, "Ann", "10")
        flags = {"results-csv": [], "results-answers": ["--answers"]}
        on_board = {key: saved(laptop, "results", key)[1] for key in flags}
        laptop.school.enter(ClassRow(name="4A"))
        for key, text in on_board.items():
            assert len(report("classes", "--class", "3b", *flags[key])) == 3
            assert (tmp_path / "out.csv").read_bytes() == text.encode()
            (tmp_path / "out.csv").unlink()

    def test_a_period_has_both_its_ends(self, laptop):
        drop(laptop, homework("Ann", laptop["Ann"].row.id))
        day = date.today() - timedelta(days=2)
        periods = [[], ["--from", day], ["--to", day], ["--from", day, "--to", day]]
        assert [len(report("classes", "--answers", *each)) for each in periods] == [6, 4, 4, 2]

    def test_files_can_be_added_by_name_and_the_class_is_not_changed(
        self, laptop, tmp_path, capsys
    ):
        laptop.stop()
        stored = (tmp_path / "classes/classes.sqlite").read_bytes()
        (tmp_path / "ann.json").write_text(homework("Ann").to_json())
        assert len(report("classes/classes.sqlite", "ann.json")) == 3
        assert "Joined by name: Ann." in capsys.readouterr().err
        assert len(report("classes", "ann.json", "--keep-apart")) == 4
        assert (tmp_path / "classes/classes.sqlite").read_bytes() == stored

    def test_a_backup_can_stand_for_the_folder(self, laptop, tmp_path):
        laptop.stop()
        backup = tmp_path / "classes-2026-12-31.sqlite"
        backup.write_bytes((tmp_path / "classes/classes.sqlite").read_bytes())
        assert report(backup) == report("classes") != []

    def test_it_reads_the_database_of_an_earlier_release(self, tmp_path):
        with closing(sqlite3.connect(tmp_path / "classes.sqlite")) as sql:
            sql.executescript((HERE / "64e49e1/classes.sql").read_text("utf-8"))
        assert [len(report(".", "--class", name)) for name in ("2B", "Year 9")] == [4, 1]

    @pytest.mark.parametrize(
        ("arguments", "message"),
        [
            ("classes", "The classes are: 3B, 4A."),
            ("classes --class 5C", "no class called 5C. The classes are: 3B, 4A."),
            ("classes --class 4A", "4A has no pupils yet."),
            (". --class 3B", "--class needs the classes folder"),
            ("classes --class 3B --answers", "must end in .csv"),
            ("classes --class 3B --from 3/4/26", "is not a date"),
            ("classes --class 3B --from 2026-02-01 --to 2026-01-01", "ends before it begins"),
        ],
    )
    def test_a_mistake_is_named(self, laptop, tmp_path, capsys, arguments, message):
        laptop.school.enter(ClassRow(name="4A"))
        assert main(["report", *arguments.split(), "-o", "out.html"]) == 1
        assert message in capsys.readouterr().err
        assert not (tmp_path / "out.html").exists()
