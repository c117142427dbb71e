"""A notebook on the tablets. What may reach them is judged on the real server's sockets."""

import json
import re
from base64 import b64encode
from contextlib import contextmanager
from urllib.error import HTTPError

import pytest
from nbformat.v4 import new_code_cell

from dos_edu.errors import DosError
from dos_edu.school.live.lesson_work import PAGE
from dos_edu.school.live.moving import WorkToMove, move, moves, undo
from tests.browser.harness import fetch
from tests.classroom import running_class
from tests.hosts.test_reading import write_lesson
from tests.school.live.in_process import Laptop

LESSON = "week 3/tal på kort.ipynb"
PICTURE = bytes(range(256)) * 40
CELLS = [
    "# Cards\n\nRead this first. <!-- It is 4711. -->",
    "from dos_edu import lessons\nhidden_name = 4711",
    'lessons.question("How many?", hidden_name, hints=["A secret hint"], id="many")',
    new_code_cell('print("For the teacher")', metadata={"tags": ["notebook-only"]}),
    new_code_cell("shown_name = 6 * 7\nshown_name", metadata={"tags": ["show-code"]}),
    f"## Deal\n\n![A table](data:image/png;base64,{b64encode(PICTURE).decode()})",
    'lessons.choose("Which is more?", ["Red", "Blue"], answer="Red", id="more")',
    'lessons.simulate("double", "R7", id="deal")',
    'lessons.explain("Why?", id="why")',
    "## Finale\n\nThe surprise.",
    'lessons.question("And last?", 99, id="last")',
]


def write_first(folder):
    (folder / "lessons" / "week 3").mkdir(parents=True)
    write_lesson(folder / "lessons" / LESSON, *CELLS)


@contextmanager
def class_in_lesson(folder):
    write_first(folder)
    with running_class(folder) as live:
        board = live.enroll(["Ann", "Bo"])
        board.tap("tab-lesson")
        board.tap(f"start-{LESSON}")
        board.until("Finale")
        yield live, board


@pytest.fixture(autouse=True)
def _no_trial(monkeypatch):
    """These notebooks are sound, and a second Python for each reading is slow."""
    monkeypatch.setattr("dos_edu.school.live.shelf.try_out", lambda *_arguments: None)


@pytest.fixture
def laptop(tmp_path):
    write_first(tmp_path)
    laptop = Laptop(tmp_path / "classes", tmp_path / "lessons")
    laptop.paste("Ann", "Bo", "Cy")
    laptop.room.send_everyone(LESSON)
    yield laptop
    laptop.stop()


def edit(laptop, *cells):
    write_lesson(laptop.lessons / LESSON, *cells)
    laptop.school.shelf.look()


def blocks(child):
    return child.screens().get(PAGE, {}).get("keys")


def hands(laptop):
    return {pupil.name: view.sample.hands for pupil, view in laptop.room.views("deal").items()}


def test_a_tablet_gets_the_lesson_and_no_more_through_a_kill_and_an_edit(tmp_path):
    with class_in_lesson(tmp_path) as (live, board):
        board.tap("hold-1")
        ann = live.tablet()
        ann.tap("name-0")
        ann.until_page("Read this first.")
        for shown in ("How many?", "shown_name", "42", "Which is more?"):
            assert shown in ann.page_text
        assert (ann.keys("hand-on"), "All lessons" in ann.text) == (["hand-on"], True)

        (address,) = re.findall(r'src="/(picture/\w+)"', ann.page_html)
        with fetch(live.url + address) as picture:
            assert (picture.read(), picture.headers["Content-Type"]) == (PICTURE, "image/png")
        with pytest.raises(HTTPError, match="404"):
            fetch(live.url + address[:-1])

        question, before = ann.block("many"), len(ann.wire)
        question.tap("answer", {"answer": "12"})
        assert [json.loads(text).get("part") for text in ann.wire[before:]] == ["many"]
        ann.block("deal").tap("batch")
        (dealt,), heard = re.findall(r"So far: \d+ of 100", ann.block("deal").text), ann.wire

        live.kill()
        live.start()
        ann = live.tablet(ann.device, ann.tab)
        ann.until_page("Read this first.")
        assert (dealt in ann.block("deal").text, ann.screens[PAGE]["begin"]) == (True, 1)
        before = len(ann.wire)
        write_lesson(live.lessons / LESSON, CELLS[0], "## New\n\nAn afterthought.", *CELLS[1:])
        ann.until_page("An afterthought.")
        assert "Read this first." not in "".join(ann.wire[before:])
        assert dealt in ann.block("deal").text
        assert 'value="12"' in ann.block("many").screen["html"]

        secret = r"\b4711\b|hidden_name|secret hint|For the teacher|Finale|surprise|And last"
        assert re.findall(secret, "".join(heard + ann.wire)) == []
        ann.block("many").tap("help")
        assert "A secret hint" in ann.block("many").text


def test_a_hold_takes_back_what_lies_past_it_and_keeps_the_work(laptop):
    ann = laptop.join("Ann")
    ann.press("last", "answer", {"answer": "98"})
    laptop.room.hold(0)
    assert (blocks(ann), ann.pupil.section) == (["many"], 0)
    assert "Wait here" in ann.screens()[PAGE]["end"]
    ann.receive({"id": "late", "part": "last", "key": "answer", "arguments": [{"answer": "99"}]})
    assert [answer.given for answer in ann.pupil.progress.answers] == ["98"]
    laptop.room.hold(None)
    assert ('value="98"' in ann.screens()["last"]["html"], ann.screens()[PAGE]["end"]) == (True, "")


@pytest.mark.parametrize(
    ("cells", "held"),
    [
        ([CELLS[0], "## Before", *CELLS[1:]], 2),
        ([*CELLS[:5], "## Renamed", *CELLS[6:]], 1),
        ([*CELLS[:5], *CELLS[6:]], 0),
    ],
)
def test_a_hold_follows_its_section_through_an_edit(laptop, cells, held):
    ann = laptop.join("Ann")
    laptop.room.hold(1)
    edit(laptop, *cells)
    assert (laptop.room.held_at, blocks(ann)) == (held, ["many", "more", "deal", "why"])


def test_a_hold_and_a_reveal_last_until_the_lesson_ends(laptop):
    laptop.join("Ann")
    laptop.room.hold(1)
    laptop.room.reveal("deal")
    laptop.room.send_everyone("start")
    assert laptop.room.held_at is None
    laptop.room.send_everyone(LESSON)
    laptop.restart()
    assert (laptop.room.held_at, laptop.room.revealed) == (1, {"deal"})
    laptop.room.end_lesson()
    laptop.room.send_everyone(LESSON)
    assert (laptop.room.held_at, laptop.room.revealed) == (None, set())


def test_a_reveal_reaches_the_tablets_and_can_be_taken_back(laptop):
    ann = laptop.join("Ann")
    for is_on in (False, True, False):
        laptop.room.reveal("deal", is_on)
        assert ("Exact chance" in ann.screens()["deal"]["html"]) == is_on


def test_the_class_knows_who_has_worked_and_where_they_are(laptop):
    ann, bo = laptop.join("Ann"), laptop.join("Bo")
    ann.press("deal", "batch")
    ann.tap("hand-on")
    bo.receive({"part": bo.screens()[PAGE]["rows"][-1][0]})
    for _again in range(2):
        assert hands(laptop) == {"Ann": 100, "Bo": 0}
        assert [pupil.section for pupil in laptop.room.pupils] == [1, 2, None]
        laptop.restart()
    assert (blocks(ann), laptop["Ann"].progress.answers[-1].lesson) == (None, "Cards")


def test_an_edit_in_the_middle_of_a_run_keeps_its_hands(laptop):
    ann = laptop.join("Ann")
    for key in ("run", "step", "step", "step"):
        ann.press("deal", key)
    edit(laptop, *CELLS, "## More")
    assert hands(laptop) == {"Ann": 3}


def test_the_menu_leads_back_to_the_classs_notebook_and_to_no_other(laptop):
    ann = laptop.join("Ann")
    ann.open("start")
    assert (blocks(ann), ann.pupil.section) == (None, None)
    assert re.search(r'href="class_lesson.ipynb".*?Cards', ann.screen()["html"])
    ann.open("06_chance")
    assert blocks(ann) is None
    ann.open("class_lesson")
    assert "many" in blocks(ann)
    laptop.room.send_everyone("start")
    ann.open("class_lesson")
    assert (blocks(ann), "class_lesson" in ann.screen()["html"]) == (None, False)


def test_a_notebooks_own_header_gives_way_to_the_tablets_bar(laptop):
    edit(laptop, 'from dos_edu import lessons\nlessons.header("en")', *CELLS)
    assert json.dumps(laptop.join("Ann").screens()).count("Next child") == 1


def test_a_pause_covers_the_page_and_takes_no_tap(laptop):
    ann = laptop.join("Ann")
    before = ann.screens()
    laptop.room.update(is_paused=True)
    ann.press("deal", "batch")
    assert ann.screens() | {"": None} == before | {"": None}
    assert (ann.screens()[""]["notebook"], hands(laptop)) == ("covered", {"Ann": 0})
    laptop.room.update(is_paused=False)
    assert ann.screens()["deal"]["answered"] is not None  # Or the block would wait forever.


def test_a_notebook_that_is_gone_after_a_restart_comes_back_with_its_work(laptop):
    laptop.join("Ann").press("deal", "batch")
    (laptop.lessons / LESSON).unlink()
    laptop.restart()
    bo = laptop.join("Bo")
    assert "not ready" in bo.screen()["html"]
    with pytest.raises(DosError):
        laptop.room.send_everyone(LESSON)
    edit(laptop, *CELLS)
    assert ("many" in blocks(bo), "not ready" in bo.screen()["html"]) == (True, False)
    assert hands(laptop) == {"Ann": 100, "Bo": 0}


def test_an_answer_that_the_disk_refuses_is_refused_at_its_block(laptop):
    ann = laptop.join("Ann")
    ann.screens()
    laptop.school.database._sql.execute("PRAGMA query_only = 1")
    ann.press("more", "guess-0")
    assert "not saved" in ann.screens()["more"]["html"]
    assert not laptop.room.views("more")[ann.pupil].solved


def test_two_blocks_with_one_id_follow_each_other(laptop):
    edit(laptop, *CELLS, CELLS[6])
    ann = laptop.join("Ann")
    ann.press("more", "guess-0")
    assert 'data-solved="true"' in ann.screens()["more.2"]["html"]


def test_work_under_the_wrong_name_moves_with_its_blocks_and_comes_back(laptop):
    child, ann, bo = laptop.join("Ann"), laptop["Ann"], laptop["Bo"]
    child.press("more", "guess-0")
    child.press("deal", "batch")
    child.press("why", f"draft-why-{ann.row.id}", "Half a thought")
    page = child.screens()[PAGE]
    move(laptop.room, ann, bo, WorkToMove(ann.lesson_answers))
    assert (child.pupil, child.screens()[PAGE], hands(laptop)) == (bo, page, {"Bo": 100})
    assert laptop.room.views("more")[bo].solved
    assert "Half a thought" in child.screens()["why"]["html"]
    undo(laptop.room, *moves(laptop.room, bo))
    assert (child.pupil, hands(laptop)) == (ann, {"Ann": 100})
    assert "Half a thought" in child.screens()["why"]["html"]


def test_a_move_leaves_the_blocks_that_were_the_givers_own(laptop):
    child, ann, bo = laptop.join("Ann"), laptop["Ann"], laptop["Bo"]
    child.press("deal", "batch")
    child.press("more", "guess-0")
    move(laptop.room, ann, bo, WorkToMove(ann.lesson_answers[-1:]))
    laptop.join("Bo").screens()
    assert hands(laptop) == {"Ann": 100, "Bo": 0}
    assert [view.solved for view in laptop.room.views("more").values()] == [False, True]
