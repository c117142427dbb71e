from base64 import b64decode
from contextlib import closing, suppress
from io import BytesIO
from urllib.error import HTTPError
from urllib.request import Request
from zipfile import ZipFile

import pytest
from websocket import WebSocketBadStatusException, WebSocketException

from dos_edu import cli
from dos_edu.activities.class_task.task import read_task_code
from dos_edu.game.matching import fit
from dos_edu.learner.progress import read_progress
from dos_edu.school.live import sockets
from dos_edu.school.live.database import Database
from dos_edu.school.live.school import School
from dos_edu.school.live.tablet import Tablet
from tests.browser.harness import fetch
from tests.classroom import running_class

CODE = "YYJR-Q2TM"
FITS = [[bool(fit(q.target, q.given, c)) for c in q.hand] for q in read_task_code(CODE).questions()]
RIGHT, WRONG = ([f"hand-{fits.index(kind)}" for fits in FITS] for kind in (True, False))
GONE = (ConnectionError, WebSocketException)


@pytest.fixture
def live(tmp_path):
    with running_class(tmp_path) as live:
        yield live


@pytest.fixture
def board(live):
    """Of a class that has been set a task."""
    board = live.enroll(["Ann", "Ben", "Cy <b>"])
    board.tap("tab-task")
    board.tap("reopen", {"code": CODE})
    board.tap("start-task")
    return board


def join(live, number, **identity):
    tablet = live.tablet(**identity)
    tablet.tap(f"name-{number}")
    return tablet


def exported(board):
    board.tap("tab-classes")
    board.tap("export")
    (file,) = (message["download"] for message in board.heard if "download" in message)
    return ZipFile(BytesIO(b64decode(file["base64"])))


def records(board):
    archive = exported(board)
    found = (read_progress(archive.read(n)) for n in archive.namelist() if n.endswith(".json"))
    return {progress.name: progress for progress in found}


def test_one_tap_leads_into_the_task_and_the_board_sees_who_is_stuck(live, board):
    ann = join(live, 0)
    ann.tap(RIGHT[0])
    ann.tap("next")
    ann.tap(WRONG[1])
    ann.tap("hint")
    board.until("2 mistakes or hints")
    asked = read_task_code(CODE).questions()[1]
    assert f"Ann Question 2: {asked.known} + ? = {asked.total}" in board.text
    assert "In: 1 of 3" in board.text
    assert "Cy <b> Not here" in board.text
    assert "Ann" not in live.board("/board/wall").text
    assert "Ben" not in ann.text
    assert "Cy &lt;b&gt;" in live.tablet().screen["html"]


def test_the_board_sees_a_hand_that_is_half_done_and_a_sum_asked_singly(live, board):
    hand = read_task_code("NFCC-62UD").questions()[0]
    board.tap("tab-task")
    board.tap("reopen", {"code": "NFCC-62UD"})
    board.tap("start-task")
    ann = join(live, 0)
    ann.tap("hint")
    for found, match in enumerate(hand.matches):
        if found:
            board.until(f"{hand.prompt} · {found} of {len(hand.matches)}")
        for index in match.hand_indices:
            ann.tap(f"hand-{index}")
    ann.tap("next")
    ann.until("Which card is missing?")
    board.until("5 + ? = 10")


def test_progress_follows_the_name_and_a_name_in_use_is_taken(live, board):
    ann, other = join(live, 0), live.tablet()
    assert other.keys("(?:name|ask)-.") == ["ask-0", "name-1", "name-2"]
    other.send(key="name-0", arguments=[])
    assert "Taken" in other.text
    ann.tap(RIGHT[0])
    ann.tap("hand-on")
    ann.tap("name-1")
    other.send(open="start")
    other.tap("name-0")
    assert (other.keys("next"), ann.keys("next")) == (["next"], [])

    board.until("In: 2 of 3")
    board.tap(board.keys(r"pupil-\w+")[0])
    board.tap("free")
    other.until("Tap your name.")
    marks = {name: p.class_tasks.get(CODE, "")[:2] for name, p in records(board).items()}
    assert marks == {"Ann": "1-", "Ben": "", "Cy <b>": ""}


def test_after_the_lesson_no_tablet_opens_as_the_child_who_had_it(live, board):
    ann, ben = join(live, 0), join(live, 1)
    ann.tap(RIGHT[0])
    ben.socket.close(4000)  # Cut off, so the name is held.
    board.tap("end-lesson")
    board.tap("really-end")
    ann.until("Tap your name.")
    assert "Taken" not in ann.text
    live.kill()
    live.start()
    for before in (ann, ben):
        assert live.tablet(before.device, before.tab).text == ann.text
    assert records(live.board())["Ann"].class_tasks[CODE][:2] == "1-"


def test_the_teacher_pauses_moves_on_and_closes_the_class(live, board):
    ann = join(live, 0)
    seen = ann.screen["version"]
    board.tap("pause")
    ann.until("Pause!")
    ann.send(key=WRONG[0], arguments=[], seen=seen)
    board.tap("move-03_sum_practice")
    ann.until("Sum practice")
    board.tap("close")
    late = live.tablet()
    late.send(key="name-1", arguments=[])
    assert "closed" in late.text
    assert "Ben" not in late.text
    ann.tap("hand-on")
    ann.tap("name-1")
    assert "Sum practice" in ann.text
    assert records(board)["Ann"].slips == {}


def test_a_pupil_gets_the_task_on_their_own_track(live, board):
    ann = join(live, 0)
    board.tap(board.keys(r"pupil-\w+")[0])
    board.tap("track-stretch")
    ann.send(key="nothing", arguments=[])
    ann.tap("hand-0")
    assert list(records(board)["Ann"].class_tasks) == [
        read_task_code(CODE).on_track("stretch").code
    ]


def test_a_killed_server_loses_no_answer_and_counts_none_twice(live, board):
    ann = join(live, 0)
    ann.tap(RIGHT[0])
    ann.tap("next")
    tap = {"key": WRONG[1], "arguments": [], "seen": ann.screen["version"]}
    ann.send(**tap)
    live.kill()
    live.start()
    assert "Taken" in live.tablet().text
    back = live.tablet(ann.device, ann.tab)
    back.send(**tap)
    assert back.text == ann.text
    progress = records(live.board())["Ann"]
    assert (progress.class_tasks[CODE][:3], sum(progress.slips.values())) == ("1x-", 1)


def test_without_a_list_children_pick_animals(live):
    first, second = live.tablet(), live.tablet()
    first.tap("name-1")
    second.send(key="name-1", arguments=[], seen=second.screen["version"])
    first.send(open="04_play")
    first.send(open="teacher")
    assert ("Play DOS" in first.text, "has that animal now" in second.text) == (True, True)
    assert list(records(live.board())) == ["Owl"]


def test_the_board_needs_the_token_and_every_socket_its_own_origin(live):
    for path in ("board", "board?token=wrong", "board/wall", "board?token=%C3%A5"):
        with pytest.raises(HTTPError, match="403"):
            fetch(live.url + path)
    with pytest.raises(HTTPError, match="403"):
        fetch(Request(live.url, headers={"Host": "other.example"}))
    pupil, elsewhere = f"/socket?device={'a' * 32}&tab={'a' * 32}", "http://other.example"
    for path, origin in [
        ("/board/socket", None),
        ("/board/wall/socket?token=", None),
        (f"/board/socket?token={live.token}", elsewhere),
        (pupil, elsewhere),
    ]:
        with pytest.raises(WebSocketBadStatusException, match="403"):
            live.connect(path, origin=origin)
    for url in (live.url, live.board_url, f"{live.url}nb/rules.html"):
        with fetch(url) as page:
            assert live.token.encode() not in page.read()


def test_past_a_limit_only_the_offender_is_cut_off(live, board, logged):
    ann = join(live, 0)
    bad = ["x" * (sockets.MAX_MESSAGE + 1), "[" * 3000, '{"id": 1, "key": [], "arguments": 0}']
    for messages in [*([text] for text in bad), ["ping"] * 5 * sockets.BURST]:
        rude = live.tablet()
        with suppress(*GONE):
            for text in messages:
                rude.socket.send(text)
        with pytest.raises(GONE):
            rude.until("never shown")
    waiting = [live.tablet() for _ in range(sockets.MAX_TABLETS)]
    with pytest.raises(GONE):
        waiting[0].until("never shown")
    waiting[-1].tap("name-1")
    ann.tap(RIGHT[0], "an argument too many")
    assert "TypeError" in logged()
    ann.tap(RIGHT[0])
    assert ann.keys("next") == ["next"]


def test_classes_are_kept_apart_exported_and_erased_for_good(live, board, tmp_path):
    ann = join(live, 0)
    ann.tap(WRONG[0])
    archive = exported(board)
    archive.extractall(tmp_path / "out")
    report = tmp_path / "again.csv"
    assert cli.main(["report", str(tmp_path / "out/progress"), "-o", str(report)]) == 0
    assert report.read_bytes() == archive.read("class-results.csv")

    (first,) = board.keys(r"class-\w+")
    board.tap("add-class")
    ann.until("Tap your animal.")
    board.tap(first)
    ann.until("Ann")
    board.tap("erase-class")
    board.tap("really-erase")
    ann.until("Tap your animal.")
    files = [path for path in live.folder.rglob("*") if path.is_file()]
    assert not any(b"Ann" in path.read_bytes() for path in files)


def test_an_answer_that_the_disk_refuses_is_not_acknowledged(tmp_path):
    with closing(Database(tmp_path)) as database:
        school = School(database, {"127.0.0.1": ""}, 1)
        school.room.send_everyone("class_task", read_task_code(CODE))
        tablet = Tablet(school, "device", "tab")
        tablet.receive({"id": 1, "key": "name-0", "arguments": []})
        database._sql.execute("PRAGMA query_only = 1")
        tablet.receive({"id": 2, "key": RIGHT[0], "arguments": []})
        html = tablet.screen()["html"]
        assert ("not saved" in html, 'data-do="next"' in html) == (True, False)
        assert tablet.pupil.progress.facts == {}
