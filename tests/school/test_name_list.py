import re

from dos_edu.school.class_lists.view import NameList
from dos_edu.ui import controls


class Screen:
    """A name list, and the actions that it last put on the screen."""

    def __init__(self, monkeypatch):
        self.list, self.actions = NameList(), {}
        monkeypatch.setattr(controls, "bind", self.bind)

    def bind(self, key, action, _meaning=""):
        self.actions[key] = action
        return key

    def do(self, pattern, *arguments, place=0):
        self.actions.clear()
        self.list.render()
        keys = [key for key in self.actions if re.fullmatch(pattern, key)]
        self.actions[sorted(keys, key=lambda key: (len(key), key))[place]](*arguments)


def test_corrections_outlast_more_typing(monkeypatch):
    screen = Screen(monkeypatch)
    screen.do("names", {"names": "Ada\nBne\nCy\nSum"})
    screen.do(r"name-\d+", {"name": "Ben"}, place=2)
    screen.do(r"keep-\d+", place=2)
    screen.do(r"keep-\d+", place=3)
    screen.do(r"name-\d+", {"name": " Eli "})  # The field for a new name.
    screen.do("names", {"names": "Di\nAda\nBne\nCy\nSum"})
    assert screen.list.names == ["Di", "Ada", "Ben", "Sum", "Eli"]


def test_an_emptied_name_stays_out(monkeypatch):
    screen = Screen(monkeypatch)
    screen.do("names", {"names": "Ada\nBen"})
    screen.do(r"name-\d+", {"name": " "}, place=1)
    screen.do(r"keep-\d+")
    assert screen.list.names == ["Ben"]


def test_a_refused_list_leaves_no_names_behind(monkeypatch):
    screen = Screen(monkeypatch)
    screen.do("names", {"names": "Ada"})
    screen.do("names", {"names": "Ada\n" * 3000})
    assert screen.list.names == []
    assert "over 2000 lines" in str(screen.list.render())
