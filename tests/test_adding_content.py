"""Follows "Adding content" in docs/development.md, on a copy of the package."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import dos_edu
from dos_edu.activities.class_task.task import ACTIVITIES, ClassTask, read_task_code
from dos_edu.activities.sums.levels import LEVELS, Level, level_deal
from dos_edu.school.paper.sheets import deal_sheets

PACKAGE = Path(dos_edu.__file__).parent
GUIDE = (Path(__file__).parents[1] / "docs" / "development.md").read_text("utf-8")
SECTION = GUIDE.partition("## Adding content")[2].partition("\n## ")[0]
PLACES = dict(re.findall(r"`([A-Z_]+)` in `([\w/]+\.py)`", SECTION))
RELEASED = ("find", "fill", "build", "counting", "chance", "polynomials", "strategy")
MORE_LEVELS = """
    "to-7": Level(N_("Up to 7"), top=7, hand_size=6, most_matches=4),
    "wild-8": Level(N_("Wild 8"), 8, 6, 5, rules=PRESETS["classic"], wilds=True),
"""
USE_THEM = """
from pathlib import Path
from dos_edu import cli, lessons
from dos_edu.activities.class_task.task import SUM_ACTIVITIES, DECKS, ClassTask, read_task_code
from dos_edu.school.paper.sheets import deal_sheets, sheet_from_code

for level, name in {"to-7": "Up to 7", "wild-8": "Wild 8"}.items():
    for kind in ("sums", "missing-addend"):
        assert cli.main(["worksheet", "--kind", kind, "--level", level, "-o", "out.html"]) == 0
        explains_wilds = "Wild DOS is a 2" in Path("out.html").read_text("utf-8")
        assert explains_wilds == (level == "wild-8")
        (sheet,) = deal_sheets(kind, level, seed=1)
        assert sheet_from_code(sheet.code) == sheet
    for task in (ClassTask(a, level, deck, 999_999) for a in SUM_ACTIVITIES for deck in DECKS):
        assert read_task_code(task.code) == task
        page = lessons.class_task()
        page.press("begin", {"code": task.code})
        page.press("who", {"nickname": task.code})
        assert "card-art" in page.html and 'data-key="begin"' not in page.html
    page = lessons.double_matches(1)
    for key in (f"level-{level}", "mode-find", "mode-fill"):
        page.press(key)
    assert name in page.html and name in lessons.teacher().html
print(ClassTask("fill", "wilds", "classic", 7).code, deal_sheets("sums", "wilds", seed=1)[0].code)
"""
NINES = """
from dos_edu import deal
from dos_edu.art.markup import tag
from dos_edu.blocks.find import FindAll
from dos_edu.ui.desk import View

class Nines(View):
    def current_exercise(self):
        exercise = FindAll(deal(9))
        exercise.prompt = "Find the nines."
        return exercise
    def describe(self):
        return "Nines"
    def render(self):
        return tag("p", self.current_exercise().prompt)
"""
NINES_RECORD = """
    "nines": Lesson(SUMS, "All the nines", "Make 9.", "R4 B5", view="nines:Nines"),
"""
FIND_NINES = """
import json
from pathlib import Path
from unittest.mock import patch
from dos_edu.activities.start import Start
from dos_edu.hosts.site import pages
from dos_edu.hosts.site.inside.host import WorkerHost
from dos_edu.school.live.board import Board
from dos_edu.school.live.database import Database
from dos_edu.school.live.school import School
from dos_edu.school.live.tablet import Tablet
from dos_edu.ui.desk import Desk

found = {"start": Desk(Start).html}

notebook = {"cells": [], "metadata": {"dos_edu": {"lang": "en"}}}
(site := Path("site")).mkdir()
with patch.multiple(  # These three read the files that npm and JupyterLite supply.
    pages,
    _config=lambda app: {},
    _notices_page=lambda app: "",
    _worker_config=lambda app: {},
):
    pages.write_pages(site, site / "app", {"en/nines.ipynb": notebook}, {})
found["front"] = (site / "index.html").read_text("utf-8")
found["page"] = (site / "en/nines.html").read_text("utf-8")
WorkerHost(lambda sent: found.update(worker=sent)).receive(
    '["cell", {"view": "nines", "lang": "en"}]'
)

school = School(Database(Path()), {"127.0.0.1": ""}, 1)
tablet = Tablet(school, "device", "tab")
school.online["tab"] = 1
tablet.receive({"id": 1, "key": "name-0", "arguments": []})
found["menu"] = tablet.screen()["html"]
board = Desk(lambda desk: Board(desk, school))
board.press("move-nines")
found["tablet"] = tablet.screen()["html"]
board.refresh()
print(json.dumps(found | {"board": board.html}))
"""
READ_CODES = """
import json, sys
from dos_edu.activities.class_task.task import ACTIVITIES, ClassTask, read_task_code
for activity in ACTIVITIES:
    for track in ("core", "support"):
        task = ClassTask("find", "wilds", "classic", 999_999, track=track).as_activity(activity)
        assert read_task_code(task.code) == task
print(json.dumps([len(ACTIVITIES), [read_task_code(code).activity for code in sys.argv[1:]]]))
"""


def run_after_adding(folder, name, entries, program, *arguments):
    """Add to the end of the dict `name` in a copy of the package, and run `program` on that."""
    shutil.copytree(PACKAGE, folder / "dos_edu")
    file = folder / "dos_edu" / PLACES[name]
    end = re.compile(rf"^({name} = {{\n.*?^|{name} = {{[^\n]+)(?=}})", re.M | re.S)
    text, count = end.subn(lambda m: m[0] + entries, file.read_text("utf-8"), count=1)
    assert count == 1
    file.write_text(text, "utf-8")
    env = os.environ | {"PYTHONPATH": str(folder)}
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.check_output(command, cwd=folder, env=env, text=True)


def test_the_guide_names_places_that_exist():
    assert len(PLACES) == SECTION.count("\n| a ")
    for name, file in PLACES.items():
        assert re.search(rf"^{name}\b.* = ", (PACKAGE / file).read_text("utf-8"), re.M), name


def test_one_edit_adds_levels_everywhere_and_changes_no_code(tmp_path):
    output = run_after_adding(tmp_path, "LEVELS", MORE_LEVELS, USE_THEM)
    (sheet,) = deal_sheets("sums", "wilds", seed=1)
    assert output.split()[-2:] == [ClassTask("fill", "wilds", "classic", 7).code, sheet.code]


def test_one_record_puts_an_activity_on_the_start_page_the_site_and_the_board(tmp_path):
    (tmp_path / "nines.py").write_text(NINES)
    found = json.loads(run_after_adding(tmp_path, "LESSONS", NINES_RECORD, FIND_NINES))
    for page, address in {"start": "ipynb", "front": "html", "menu": "ipynb"}.items():
        assert "All the nines" in found[page]
        assert f'en/nines.{address}"' in found[page]
    for page in ("page", "worker", "tablet", "board"):
        assert "Find the nines." in found[page], page
    assert "All the nines" in found["board"]


@pytest.mark.parametrize(
    ("name", "entry"),
    [
        ("SUM_ACTIVITIES", ', "new": 15'),
        ("QUESTION_SETS", '"new": QuestionSet(15, "05_counting", ("counting.pairs",), 1),'),
    ],
)
def test_a_new_class_task_activity_changes_no_code(tmp_path, name, entry):
    codes = ["SSKG-US42-225N", *(ClassTask(a, "to-10", "classic", 7).code for a in RELEASED)]
    count, read = json.loads(run_after_adding(tmp_path, name, entry, READ_CODES, *codes))
    assert count == len(ACTIVITIES) + 1
    assert read == [read_task_code(codes[0]).activity, *RELEASED]


def test_each_activity_has_a_number_of_its_own_that_fits_in_a_code():
    assert [ACTIVITIES[activity] for activity in RELEASED] == list(range(7))
    assert len(set(ACTIVITIES.values()) & set(range(16))) == len(ACTIVITIES)


@pytest.mark.parametrize("level", LEVELS)
def test_a_task_code_has_room_for_every_level(level):
    task = ClassTask("build", level, "classic", 999_999)
    assert read_task_code(task.code) == task


def test_a_level_that_cannot_be_dealt_says_so():
    with pytest.raises(dos_edu.DosError, match="No deal fits the level “Tiny”"):
        level_deal(Level("Tiny", top=2, hand_size=5, most_matches=4), 1)
