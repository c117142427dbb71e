"""What users stored with release 64e49e1 opens whole.

`browser.json` has all that one browser held, and what each activity showed when it was opened
again. `classes.sql` and `classes.json` are the same for a live class.
"""

import csv
import json
import runpy
import sqlite3
from base64 import b64decode
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

import pytest

from dos_edu import cli, lessons
from dos_edu.hosts.jupyter.widget import browser
from tests.browser.harness import fetch
from tests.classroom import running_class
from tests.release.pins import HERE, pinned, press, state_of, traits_of

STORED = HERE / "64e49e1"
BROWSER, CLASSES = (json.loads((STORED / f"{n}.json").read_bytes()) for n in ("browser", "classes"))
BLOCKS = runpy.run_path(str(STORED / "lesson.py"))["BLOCKS"]
COUNTERS = ("stages", "facts", "slips", "tasks", "class_tasks")
PROGRESS = {
    key.removeprefix("learner:"): text
    for key, text in BROWSER["storage"].items()
    if key.startswith("learner:")
}


def assert_shows(html, then):
    """A screen may show more than it did, but for a hand that was covered."""
    now = state_of(html)
    chosen = now.get("chosen", "").split(", ")
    now["chosen"] = ", ".join(key for key in chosen if key in then.get("chosen", "").split(", "))
    assert {name: now.get(name) for name in ("hand", *then)} == {"hand": None} | then


def assert_holds(record, released):
    """Format 2's counters are kept as undated, and opening them adds no answer."""
    now, then = json.loads(record), json.loads(released)
    [counters] = now["undated"] or [{name: {} for name in COUNTERS}]
    now |= {name: counters[name] for name in COUNTERS} | {"version": 2}
    assert ({name: now.get(name) for name in then}, now["answers"]) == (then, [])


@pytest.mark.parametrize("visit", BROWSER["visits"].values(), ids=BROWSER["visits"])
def test_an_activity_opens_where_it_was_left(visit, caplog):
    learner, (name, *arguments) = visit["learner"], visit["call"]
    browser().line._handle_custom_msg({"stored": dict(BROWSER["storage"]), "tab": learner}, [])
    widget = (BLOCKS.get(name) or getattr(lessons, name))(*arguments)
    assert_shows(widget.html, visit["shows"])
    assert traits_of(widget) == visit.get("traits", {})
    if learner:  # Steps that are replayed are not counted again.
        assert_holds(browser().profiles.progress.to_json(), PROGRESS[learner])
    if "then" in visit:
        assert_shows(press(widget, *visit["then"]).html, visit["shows_then"])
    assert caplog.text == ""


def columns(path, lang):
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.reader(file, delimiter=";" if lang == "nb" else ",")
        return {heading: cells for heading, *cells in zip(*rows, strict=True)}


@pytest.mark.parametrize("lang", ["en", "nb", "ja"])
def test_progress_files_give_the_same_columns(lang, tmp_path):
    files, report = tmp_path / "files", tmp_path / "report.csv"
    files.mkdir()
    for learner, text in PROGRESS.items():
        (files / f"{learner}.json").write_text(text, "utf-8")
    assert cli.main(["report", str(files), "--lang", lang, "-o", str(report)]) == 0
    now, then = columns(report, lang), columns(STORED / f"report-{lang}.csv", lang)
    assert [heading for heading in now if heading in then] == list(then)
    counts = {heading: cells for heading, cells in then.items() if "".join(cells).isdigit()}
    assert {heading: now[heading] for heading in counts} == counts


def exported(board):
    """The progress files of the class in the room, by id."""
    board.tap("export")
    file = next(message["download"] for message in board.heard[::-1] if "download" in message)
    archive = ZipFile(BytesIO(b64decode(file["base64"])))
    files = (archive.read(name) for name in archive.namelist() if name.endswith(".json"))
    return {json.loads(text)["id"]: text for text in files}


def test_a_live_class_goes_on_where_it_was(tmp_path):
    (tmp_path / "classes").mkdir()
    with closing(sqlite3.connect(tmp_path / "classes" / "classes.sqlite")) as sql:
        sql.executescript((STORED / "classes.sql").read_text("utf-8"))
        records = dict(sql.execute("SELECT pupil, text FROM records WHERE key LIKE 'learner:%'"))
        seats = {tab: seat for tab, *seat in sql.execute("SELECT tab, picture, page FROM pupils")}
    with running_class(tmp_path) as live:
        assert live.token == CLASSES["board"]["token"]
        for path in dict(pinned("routes"))["class"]:
            with fetch(f"{live.url}{path}?token={live.token}") as reply:
                assert reply.status == 200
        board, files = live.board(), {}
        assert_shows(board.screen["html"], CLASSES["board"]["shows"])
        assert live.tablet().keys(r"name-\d+") == []  # The class was closed to newcomers.
        board.tap("tab-classes")
        for name, pupil in CLASSES["pupils"].items():
            board.tap(f"class-{pupil['class']}")
            tablet = live.tablet(pupil["device"], pupil["tab"])
            picture, page = seats[pupil["tab"]]
            tablet.tap(f"name-{picture}")  # A seat lasts for one lesson.
            tablet.send(open=page)
            assert (name in tablet.text, tablet.screen["lang"]) == (True, pupil["lang"])
            assert_shows(tablet.screen["html"], pupil["shows"])
            for page, shows in pupil["pages"].items():
                tablet.send(open=page)
                assert_shows(tablet.screen["html"], shows)
            files |= exported(board)
    for pupil, record in records.items():
        assert_holds(files[pupil], record)
