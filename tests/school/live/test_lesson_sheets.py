"""Printing a lesson from the board."""

from html import unescape

import pytest

from dos_edu.cli import main
from tests.hosts.test_reading import START, write_lesson
from tests.school.live.in_process import Laptop
from tests.school.test_printed_lessons import DRILL


class WithLessons(Laptop):
    def save(self, *cells):
        write_lesson(self.lessons / "week.ipynb", "# Week 3", START, *cells)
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
def laptop(tmp_path, monkeypatch):
    for place in ("school.live.shelf", "hosts.parts.trial"):  # Another process is slow to start.
        monkeypatch.setattr(f"dos_edu.{place}.try_out", lambda *_: None)
    (tmp_path / "lessons").mkdir()
    laptop = WithLessons(tmp_path / "class", tmp_path / "lessons")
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
