"""Follows "Adding content" in docs/development.md, on a copy of the package."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import dos_edu
from dos_edu.activities.class_task.task import ClassTask, read_task_code
from dos_edu.activities.sums.levels import LEVELS, Level, level_deal
from dos_edu.school.paper.sheets import deal_sheets

PACKAGE = Path(dos_edu.__file__).parent
GUIDE = (Path(__file__).parents[1] / "docs" / "development.md").read_text("utf-8")
SECTION = GUIDE.partition("## Adding content")[2].partition("\n## ")[0]
PLACES = dict(re.findall(r"`([A-Z_]+)` in `([\w/]+\.py)`", SECTION))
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


def test_the_guide_names_places_that_exist():
    assert len(PLACES) == SECTION.count("\n| a ")
    for name, file in PLACES.items():
        assert re.search(rf"^{name}\b.* = ", (PACKAGE / file).read_text("utf-8"), re.M), name


def test_one_edit_adds_levels_everywhere_and_changes_no_code(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "dos_edu")
    levels = tmp_path / "dos_edu" / PLACES["LEVELS"]
    end = re.compile(r"^LEVELS = .*?(?=^})", re.M | re.S)
    levels.write_text(end.sub(lambda m: m[0] + MORE_LEVELS, levels.read_text("utf-8")), "utf-8")
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    output = subprocess.check_output(
        [sys.executable, "-c", USE_THEM], cwd=tmp_path, env=env, text=True
    )
    (sheet,) = deal_sheets("sums", "wilds", seed=1)
    assert output.split()[-2:] == [ClassTask("fill", "wilds", "classic", 7).code, sheet.code]


@pytest.mark.parametrize("level", LEVELS)
def test_a_task_code_has_room_for_every_level(level):
    task = ClassTask("build", level, "classic", 999_999)
    assert read_task_code(task.code) == task


def test_a_level_that_cannot_be_dealt_says_so():
    with pytest.raises(dos_edu.DosError, match="No deal fits the level “Tiny”"):
        level_deal(Level("Tiny", top=2, hand_size=5, most_matches=4), 1)
