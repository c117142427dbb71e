"""The real server, as it is stopped, killed, or left with no room to write."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random
from time import sleep

import pytest

from dos_edu.school.live.database import Database
from dos_edu.school.live.database_file import FILE
from tests.classroom import running_class
from tests.school.live.test_live_class import CODE, RIGHT, WRONG, join, records
from tests.school.live.test_storage import ANN, add_class, change, read

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="It needs Linux's signals and limits"
)

WRITING = """
import itertools, pathlib, sys
from dos_edu.school.live.database_writer import Writer, create, tidied_if_killed
path = pathlib.Path(sys.argv[1])
create(path)
with tidied_if_killed(path):
    writer = Writer(path)
    for number in itertools.count():
        with writer.transaction():
            rows = [(key, f"{number} " * 9000) for key in range(20)]
            writer.sql.executemany("REPLACE INTO settings VALUES (?, ?)", rows)
        print(number, flush=True)
"""


@pytest.fixture
def live(tmp_path):
    with running_class(tmp_path) as live:
        board = live.enroll(["Ann", "Ben"])
        board.tap("tab-task")
        board.tap("reopen", {"code": CODE})
        board.tap("start-task")
        yield live


def the_file_alone(folder):
    alone = folder.with_name("alone")
    shutil.rmtree(alone, ignore_errors=True)
    alone.mkdir()
    shutil.copy(folder / FILE, alone)
    return alone


def verdicts(progress):
    return [answer.verdict for answer in progress.answers]


@pytest.mark.parametrize("ending", ["SIGINT", "SIGHUP", "SIGTERM", "SIGKILL"])
def test_one_file_is_a_whole_backup_however_the_server_ends(ending, live):
    ann, ben, number = join(live, 0), join(live, 1), getattr(signal, ending)
    ann.tap(WRONG[0])
    assert verdicts(read(the_file_alone(live.folder))["Ann"]) == ["wrong"]
    ann.tap(RIGHT[0])
    for tap in range(50):  # So that a socket is resting after a tap.
        ben.socket.send(json.dumps({"id": tap, "key": "hint", "arguments": []}))
    live.process.send_signal(number)
    live.process.stdout.read()  # To its end, which is when nothing has the file open.
    live.process.wait()
    assert live.process.returncode == (-number if ending == "SIGKILL" else 128 + number)
    assert sorted(path.name for path in live.folder.glob("classes*")) == [FILE]
    assert verdicts(read(the_file_alone(live.folder))["Ann"]) == ["wrong", "later"]
    if ending != "SIGKILL":
        shutil.copy(max(live.folder.glob("copies/*.sqlite")), live.folder / FILE)
        assert verdicts(read(live.folder)["Ann"]) == ["wrong", "later"]


@pytest.mark.parametrize("seed", range(6))
def test_a_kill_in_the_middle_of_a_write_leaves_the_file_whole(seed, tmp_path):
    folder = tmp_path / "classes"
    folder.mkdir()
    command = [sys.executable, "-c", WRITING, folder / FILE]
    with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0) as writer:
        first = writer.stdout.readline()
        sleep(Random(seed).random() / 20)
        writer.kill()
        acknowledged = int((first + writer.stdout.read()).split()[-1])
    with closing(sqlite3.connect(the_file_alone(folder) / FILE)) as sql:
        assert sql.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        ((text,),) = sql.execute("SELECT DISTINCT value FROM settings")
    assert text in (f"{number} " * 9000 for number in (acknowledged, acknowledged + 1))


def test_a_refused_answer_is_not_acknowledged_and_the_board_is_told(live):
    import resource

    ann, board = join(live, 0), live.board()
    ann.tap(WRONG[0])
    _now, most = resource.prlimit(live.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(live.process.pid, resource.RLIMIT_FSIZE, (1, most))
    ann.tap(RIGHT[0])
    assert ("not saved" in ann.text, ann.keys("next")) == (True, [])
    board.until("something could not be saved")
    assert verdicts(records(board)["Ann"]) == ["wrong"]
    resource.prlimit(live.process.pid, resource.RLIMIT_FSIZE, (most, most))
    ann.tap(RIGHT[0])
    board.tap("refusal-seen")
    assert "could not be saved" not in board.text
    live.process.kill()
    live.process.stdout.read()
    assert verdicts(read(the_file_alone(live.folder))["Ann"]) == ["wrong", "later"]


def test_a_bad_record_in_another_class_does_not_spoil_the_copy(tmp_path):
    with closing(Database(tmp_path / "classes")) as database:
        add_class(database, "In the room")
        add_class(database, "Another", ANN)
        database.copies.renew()
    change(database.path, "UPDATE records SET text = '?' WHERE key LIKE 'answers:%'")
    with running_class(tmp_path) as live:
        live.process.terminate()
        live.process.wait()
    assert read(live.folder)[ANN.name].answers == ANN.answers
