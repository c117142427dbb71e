"""Starting a live class from the laptop's start page, with the real `dos-edu class`."""

import sqlite3
from contextlib import closing

import pytest

from dos_edu.activities.start import Start
from dos_edu.art.markup import Html
from dos_edu.hosts.jupyter.class_route import ROUTE, LiveClass, class_page
from dos_edu.ui.desk import Desk, Host
from tests.browser.harness import LOOPBACK, fetch, free_port
from tests.classroom import running_class

pytestmark = pytest.mark.slow


@pytest.fixture
def live(tmp_path):
    options = "--dir", str(tmp_path / "classes"), "--host", LOOPBACK, "--port", str(free_port())
    live = LiveClass(*options, "--lessons", str(tmp_path))
    yield live
    live.stop()


def test_only_a_host_that_can_start_a_class_offers_one():
    assert "A live class" not in Desk(Start).html
    assert 'href="/dos-edu/en/class"' in Desk(Start, host=Host(live_class=ROUTE)).html


def test_a_class_starts_once_stops_and_starts_again(live):
    live.start()
    board = live.board
    live.start()
    assert (live.is_running, live.board, live.problem) == (True, board, "")
    assert fetch(board).status == 200
    live.stop()
    assert "Start a live class" in class_page(live, Html(""))
    with pytest.raises(OSError, match="refused"):
        fetch(board)
    live.start()
    assert fetch(live.board).status == 200


def test_a_class_that_runs_in_a_terminal_is_named_and_left_running(live, tmp_path):
    with running_class(tmp_path) as other:
        live.start()
        assert "running already?" in class_page(live, Html(""))
        live.stop()
        assert fetch(other.board_url).status == 200


def test_a_damaged_file_is_restored_only_when_the_teacher_says_so(live, tmp_path):
    with running_class(tmp_path) as first:
        first.enroll(["Ada", "Ben"]).socket.close()
        first.process.terminate()
        first.process.wait()
    file = tmp_path / "classes" / "classes.sqlite"
    file.write_bytes(b"not a database" * 1000)
    live.start()
    page = class_page(live, Html(""))
    assert "2 pupils" in page
    assert 'value="restore"' in page
    assert "--restore" not in page
    assert file.read_bytes().startswith(b"not a database")
    live.start(restore=True)
    assert live.is_running
    live.stop()
    with closing(sqlite3.connect(file)) as sql:
        assert sql.execute("SELECT count(*) FROM pupils").fetchone() == (2,)
