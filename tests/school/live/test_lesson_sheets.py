"""Printing a lesson from the board."""

from functools import partial
from html import unescape

import pytest

from dos_edu.cli import main
from dos_edu.school.live.board import Board
from dos_edu.school.live.database import Database
from dos_edu.school.live.school import School
from dos_edu.ui.desk import Desk
from tests.hosts.test_reading import START, write_lesson
from tests.school.live.in_process import Laptop
from tests.school.test_printed_lessons import DRILL


class WithLessons(Laptop):
    def start(self):
        database, lessons = Database(self.folder / "class"), self.folder / "lessons"
        self.school = School(database, {"127.0.0.1": ""}, 1, lessons=lessons)
        self.board = Desk(partial(Board, school=self.school), self.school.profiles)

    def save(self, *cells):
        write_lesson(self.folder / "lessons" / "week.ipynb", "# Week 3", START, *cells)
        self.school.shelf.look()

    def choose(self, page):
        self.tap("tab-paper")
        self.tap("source-lesson")
        self.tap(f"print-{page}")
        self.wait()

    def wait(self):
        while self.keys("lay-out"):
            self.tap("lay-out")

    def download(self):
        self.wait()
        self.tap("save-sheets")
        self.wait()
        (message,) = self.board.take_downloads()
        return message["download"]


@pytest.fixture
def laptop(tmp_path):
    (tmp_path / "lessons").mkdir()
    laptop = WithLessons(tmp_path)
    laptop.paste("Ann", "Bo")
    yield laptop
    laptop.stop()


def test_the_board_prints_what_the_command_does(laptop, tmp_path):
    laptop.save(DRILL)
    laptop.choose("week.ipynb")
    assert "<bdi>Ann</bdi>" in unescape(laptop.board.html)
    first = laptop.download()
    laptop.tap("version-2")
    second = laptop.download()
    (names := tmp_path / "names.txt").write_text("Ann\nBo\n")
    lesson, out = tmp_path / "lessons" / "week.ipynb", tmp_path / "out.html"
    for file, more in ((first, []), (second, ["--seed=2"])):
        main(["worksheet", f"--lesson={lesson}", f"--names={names}", f"-o{out}", *more])
        assert file["text"] == out.read_text("utf-8")
    assert first["name"].endswith("-week.html")
    assert first["text"] != second["text"]


def test_a_notebook_that_fails_cannot_be_printed_until_it_is_mended(laptop):
    laptop.save("1 / 0")
    laptop.choose("week.ipynb")
    assert "cell 3" in laptop.text
    assert not laptop.keys("save-sheets")
    laptop.save("'Mended'")
    assert "Mended" in laptop.download()["text"]
    laptop.save("import ipywidgets")
    assert "lessons.explore" in laptop.text
    assert not laptop.keys("save-sheets")
    laptop.tap("source-sheets")
    assert laptop.download()["name"].endswith("-sums.html")
