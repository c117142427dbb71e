"""A live class without its server: the board and tablets, tapped by the keys of their controls."""

import re
from functools import partial
from html import unescape
from itertools import count

from dos_edu.activities.class_task.task import read_task_code
from dos_edu.game.matching import fit
from dos_edu.school.live.board import Board
from dos_edu.school.live.database import Database
from dos_edu.school.live.school import School
from dos_edu.school.live.tablet import Tablet
from dos_edu.ui.desk import Desk

TASK = read_task_code("YYJR-Q2TM")
_numbers = count()


class Laptop:
    def __init__(self, folder, lessons=None):
        self.folder, self.lessons = folder, lessons
        self.start()

    def start(self):
        self.school = School(Database(self.folder), {"127.0.0.1": ""}, 1, self.lessons)
        self.board = Desk(partial(Board, school=self.school), self.school.profiles)

    def stop(self):
        self.school.database.close()

    def restart(self):
        self.stop()
        self.start()

    @property
    def room(self):
        return self.school.room

    def __getitem__(self, name):
        (pupil,) = self.room.roster.called(name)
        return pupil

    def keys(self, pattern):
        self.board.refresh()
        return [key for key in self.board.controls.now if re.fullmatch(pattern, key)]

    def tap(self, pattern, *arguments):
        self.board.press(self.keys(pattern)[0], *arguments)

    @property
    def text(self):
        self.board.refresh()
        return " ".join(unescape(re.sub("<[^>]+>", " ", self.board.html)).split())

    def open_panel(self, name):
        self.tap("tab-classes")
        self.tap(f"pupil-{self[name].row.id}")

    def paste(self, *names):
        self.tap("tab-classes")
        self.tap("names", {"names": "\n".join(names)})
        self.tap("add-names")

    def join(self, name):
        child = Child(self.school, f"device{next(_numbers)}", f"tab{next(_numbers)}")
        child.arrive()
        child.tap(f"name-{self[name].row.picture}")
        return child


class Child(Tablet):
    def tap(self, key):
        assert f'data-do="{key}"' in self.screen()["html"]
        self.receive({"id": next(_numbers), "key": key, "arguments": []})

    def open(self, page):
        self.receive({"id": next(_numbers), "open": page})

    def press(self, part, key, *arguments):
        """Tap a control of the notebook's block whose key is `part`."""
        assert f'"{key}"' in self.screens()[part]["html"]
        self.receive({"id": next(_numbers), "part": part, "key": key, "arguments": arguments})

    @property
    def view(self):
        return self.pupil.desk.view

    def answer(self, marks):
        """Missing cards, each right at once ("1"), after a miss ("0"), or only missed ("x")."""
        for mark in marks:
            asked = self.view.current_exercise()
            fits = [bool(fit(asked.target, asked.given, card)) for card in asked.hand]
            for is_right in {"1": [True], "0": [False, True], "x": [False]}[mark]:
                self.tap(f"hand-{fits.index(is_right)}")
            if 'data-do="next"' in self.screen()["html"]:
                self.tap("next")
