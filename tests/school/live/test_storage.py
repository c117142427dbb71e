"""The classes' file: its versions, its copies, and what happens when it is damaged."""

import os
import shutil
import sqlite3
from base64 import b64decode
from contextlib import closing
from datetime import date
from pathlib import Path
from unittest.mock import Mock

import pytest

from dos_edu import DosError, cli
from dos_edu.learner.archive import Archive
from dos_edu.school.live import copies, database_file, database_writer, storage_panel
from dos_edu.school.live.board import Board
from dos_edu.school.live.database import ClassRow, Database, PupilRow
from dos_edu.school.live.database_file import FILE, VERSION, DamageError
from dos_edu.school.live.mending import open_records
from dos_edu.school.live.restoring import open_or_offer_copy
from dos_edu.school.live.school import School
from dos_edu.school.live.tablet import Tablet
from dos_edu.ui.desk import Desk
from tests.pupils import busy_pupil, zipped
from tests.school.live.in_process import TASK, Laptop

TESTS, PAGE, CODE = Path(__file__).parents[2], 4096, "YYJR-Q2TM"
ANN, BEN = (busy_pupil(name, 5, 50, seed) for seed, name in enumerate(["Annabel", "Benedict"]))


def add_class(database, name, *pupils):
    row = ClassRow(name=name, lang="en", page="class_task", task=CODE, has_list=True)
    with database.transaction():
        database.save_class(row)
        for picture, pupil in enumerate(pupils):
            records = {f"place:{pupil.id}:long": "x" * 3 * PAGE}
            Archive().write(records, pupil)
            database.save_pupil(PupilRow(pupil.id, row.id, picture), records)


@pytest.fixture
def folder(tmp_path):
    """With a class of two, and today's copy."""
    with closing(Database(tmp_path / "classes #1?")) as database:
        add_class(database, "Second grade", ANN, BEN)
        database.copies.renew()
    return database.path.parent


def change(path, script):
    with closing(sqlite3.connect(path)) as sql:
        sql.executescript(script)


def contents(path):
    with closing(sqlite3.connect(path)) as sql:
        tables = ("settings", "classes", "pupils", "records", "devices")
        return {table: sql.execute(f"SELECT * FROM {table}").fetchall() for table in tables}


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def zero(path, page):
    with path.open("r+b") as file:
        file.seek(page * PAGE)
        file.write(bytes(PAGE))


def school_of(database):
    return School(database, {"127.0.0.1": ""}, 1)


def board_of(school):
    return Desk(lambda desk: Board(desk, school), school.profiles)


def read(folder):
    with closing(Database(folder, read_only=True)) as database:
        rows = [pupil for row in database.classes() for pupil in database.pupils(row.id)]
        found = [open_records(database, row.id)[1].progress for row in rows]
    return {progress.name: progress for progress in found}


@pytest.fixture
def version_1(tmp_path):
    script = (TESTS / "release/64e49e1/classes.sql").read_text("utf-8")
    change(tmp_path / FILE, f"{script}; PRAGMA journal_mode = WAL")
    return tmp_path


def test_version_1_is_upgraded_with_every_value(version_1):
    before = contents(version_1 / FILE)
    Database(version_1).close()
    after = contents(version_1 / FILE)
    for table, rows in before.items():
        assert [new[: len(old)] for old, new in zip(rows, after[table], strict=True)] == rows
    assert (version_1 / FILE).read_bytes()[63] == VERSION
    assert all(progress.answers == () for progress in read(version_1).values())
    assert any(progress.undated for progress in read(version_1).values())


def test_work_that_the_last_release_left_in_the_log_is_kept(tmp_path):
    """Release 64e49e1 wrote these two files, and its terminal was closed in mid-task."""
    shutil.unpack_archive(TESTS / "fixtures/classes-v1-with-log.zip", tmp_path)
    assert contents(shutil.copy(tmp_path / FILE, tmp_path / "alone"))["pupils"] == []
    before = read(tmp_path)
    marks = {name: dict(progress.class_tasks) for name, progress in before.items()}
    assert marks == {"Ann": {CODE: "000x------"}, "Bjørn": {CODE: "111-------"}, "さくら": {}}
    Database(tmp_path).close()
    assert [path.name for path in tmp_path.glob("classes*")] == [FILE]
    assert read(tmp_path) == before


def test_reading_changes_nothing(version_1):
    before = files(version_1)
    assert len(read(version_1)) == len(contents(version_1 / FILE)["pupils"])
    with closing(Database(version_1, read_only=True)) as database, pytest.raises(DosError):
        database.keep("class", "")
    with pytest.raises(DosError, match="has no classes"):
        read(version_1 / "elsewhere")
    assert files(version_1) == before


def test_one_server_writes_and_anyone_reads(tmp_path):
    with closing(Database(tmp_path)) as database:
        add_class(database, "2B", ANN)
        assert read(tmp_path) == {ANN.name: ANN}
        with pytest.raises(DosError, match="running already"):
            Database(tmp_path)


def test_the_log_is_kept_until_the_file_is_synced(tmp_path, monkeypatch):
    """After a power cut, the file as it was last synced and the log must add up to everything."""
    live, cut = tmp_path / "live", tmp_path / "cut"
    cut.mkdir()
    monkeypatch.setattr(database_writer, "MAX_LOG", 5)
    with closing(Database(live)) as database:
        shutil.copy(live / FILE, cut / "synced")
        monkeypatch.setattr(os, "fsync", lambda _file: shutil.copy(live / FILE, cut / "synced"))
        for number in range(12):
            for _again in range(2):  # The second changes nothing.
                database.keep("count", str(number))
            if number % 4 == 0:
                add_class(database, "Another")
            shutil.copy(cut / "synced", cut / FILE)
            shutil.copy(live / f"{FILE}-wal", cut)
            after_the_cut = contents(cut / FILE)
            assert ("count", str(number)) in after_the_cut["settings"]
            assert len(after_the_cut["classes"]) == number // 4 + 1
        assert (live / f"{FILE}-wal").stat().st_size < 10 * PAGE


@pytest.mark.parametrize(
    ("script", "message"),
    [(f"PRAGMA user_version = {VERSION + 1}", "newer"), ("PRAGMA application_id = 1", "not from")],
)
def test_a_file_of_another_kind_is_left_as_it_is(script, message, folder):
    change(folder / FILE, script)
    before = files(folder)
    with pytest.raises(DosError, match=message):
        open_or_offer_copy(folder, is_agreed=True)
    assert files(folder) == before


def test_each_zeroed_page_is_found_before_a_write_and_the_copy_restores_all(folder):
    path, whole, expected = folder / FILE, (folder / FILE).read_bytes(), contents(folder / FILE)
    for page in range(len(whole) // PAGE):
        path.write_bytes(whole)
        zero(path, page)
        before = files(folder)
        with pytest.raises(
            DosError, match=r"damaged \(.+\).*\n.*2 pupils in 1 class.\n.*--restore"
        ):
            open_or_offer_copy(folder, is_agreed=False)
        assert files(folder) == before
        open_or_offer_copy(folder, is_agreed=True).close()
        assert contents(path) == expected
        assert before[path] in files(folder / "copies").values()


@pytest.mark.parametrize("size", [None, 0, 50, 3 * PAGE, -1])
def test_a_file_that_is_missing_or_cut_short_is_not_taken_for_a_new_start(size, folder):
    whole = (folder / FILE).read_bytes()
    (folder / FILE).unlink()
    if size is not None:
        (folder / FILE).write_bytes(whole[:size])
    with pytest.raises(DamageError):
        Database(folder)
    open_or_offer_copy(folder, is_agreed=True).close()
    assert read(folder) == {ANN.name: ANN, BEN.name: BEN}


@pytest.mark.parametrize(("typed", "is_restored"), [("Yes", True), ("no", False), ("", False)])
def test_the_terminal_asks_and_passes_over_a_bad_copy(typed, is_restored, folder, monkeypatch):
    (good,) = (folder / "copies").iterdir()
    zero(folder / FILE, 3)
    shutil.copy(folder / FILE, good.with_name("classes-2999-01-01.sqlite"))
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _question: typed)
    if is_restored:
        open_or_offer_copy(folder, is_agreed=False).close()
        assert read(folder) == {ANN.name: ANN, BEN.name: BEN}
    else:
        with pytest.raises(DosError, match="Nothing was changed"):
            open_or_offer_copy(folder, is_agreed=False)


def test_with_no_copy_what_can_be_read_is_rescued(folder):
    path, whole, refused = folder / FILE, (folder / FILE).read_bytes(), []
    for page in range(len(whole) // PAGE):
        shutil.rmtree(folder / "copies", ignore_errors=True)
        path.write_bytes(whole)
        zero(path, page)
        try:
            open_or_offer_copy(folder, is_agreed=True).close()
        except DosError as error:
            refused.append(str(error))
        else:
            assert len(contents(path)["pupils"]) == 2
            assert all(
                set(p.answers) <= {*ANN.answers, *BEN.answers} for p in read(folder).values()
            )
    # The first page, and those of the classes and of the pupils.
    assert ["no pupil can be read" in message for message in refused] == [True] * 3


def test_a_backup_takes_the_place_of_a_file_and_its_log(folder, tmp_path):
    with closing(Database(folder)) as database:
        board = board_of(school_of(database))
        board.press("tab-classes")
        board.press("save-backup")
        (saved,) = board.take_downloads()
        (tmp_path / "backup").write_bytes(b64decode(saved["download"]["base64"]))
        add_class(database, "Later", busy_pupil("Cy", 1, seed=3))
        command = ["class", "--restore", str(tmp_path / "backup"), "--dir"]
        assert cli.main([*command, str(folder)]) == 1  # The server is running.
        crashed = shutil.copytree(folder, tmp_path / "crashed")
    assert cli.main([*command, str(crashed)]) == 0
    assert read(crashed) == {ANN.name: ANN, BEN.name: BEN}
    (aside,) = crashed.glob("copies/replaced-*.sqlite")
    assert len(contents(aside)["pupils"]) == 3


@pytest.mark.parametrize(("name", "why"), [("2B.zip", "not a backup"), ("2B.sqlite", "is damaged")])
def test_a_file_that_is_no_good_backup_replaces_nothing(name, why, folder, tmp_path, capsys):
    before = files(folder)
    (tmp_path / name).write_bytes(zipped({"Ann.json": ANN.to_json()}))
    assert cli.main(["class", "--dir", str(folder), "--restore", str(tmp_path / name)]) == 1
    assert (why in capsys.readouterr().err, files(folder)) == (True, before)


def test_the_latest_days_are_kept_and_damage_is_never_copied(folder):
    (today,) = (folder / "copies").iterdir()
    for day in range(1, 8):
        shutil.copy(today, today.with_name(f"classes-2020-01-0{day}.sqlite"))
    kept = copies.Copies(folder)
    kept.renew()
    days = [path.stem.removeprefix("classes-") for path in kept.days()]
    assert days == [str(date.today()), *(f"2020-01-0{day}" for day in (7, 6, 5, 4))]
    zero(folder / FILE, 3)
    before, kept = files(folder), copies.Copies(folder)
    kept.renew()
    assert (type(kept.problem), files(folder)) == (DamageError, before)


def test_erasing_reaches_every_copy(folder):
    (today,) = (folder / "copies").iterdir()
    for name in ("classes-2020-01-01.sqlite", "replaced-1.sqlite", ".dos-edu-killed.tmp"):
        shutil.copy(today, today.with_name(name))
    zero(shutil.copy(today, today.with_name("replaced-2.sqlite")), 0)

    def traces(*texts):
        return [
            p.name for p, held in files(folder).items() if any(t.encode() in held for t in texts)
        ]

    with closing(Database(folder)) as database:
        (row,) = database.classes()
        database.erase(database.pupils(row.id)[0])
        assert (traces(ANN.name, ANN.id), ANN.id.encode() in database.backup()) == ([], False)
        assert len(traces(BEN.name)) == 4
        assert [
            Archive().read(database_file.records_of(sql, BEN.id), BEN.id)
            for _path, sql in database.copies.good()
        ] == [BEN] * 2
        database.erase(row)
        assert traces(BEN.name, BEN.id, "Second grade") == []


@pytest.mark.parametrize("has_copy", [True, False])
@pytest.mark.parametrize(
    ("key", "text", "left"),
    [
        (f"learner:{ANN.id}", "substr(text, 1, 100)", 250),
        (f"answers:{ANN.id}:1", "substr(text, 1, 100)", 150),
        (f"answers:{ANN.id}:0", "CAST(x'fffe' AS TEXT)", 150),
        (f"answers:{ANN.id}:2", "x'ff'", 200),
    ],
)
def test_a_bad_record_is_mended_and_the_board_says_so(key, text, left, has_copy, folder):
    change(folder / FILE, f"UPDATE records SET text = {text} WHERE key = '{key}'")
    if not has_copy:
        shutil.rmtree(folder / "copies")
    with closing(Database(folder)) as database:
        board = board_of(school_of(database))
        assert "The record of Annabel was damaged" in board.html
        assert ("mended from the copy" in board.html) == has_copy
        board.press(f"seen-mended-{ANN.id}")
        assert "damaged" not in board_of(school_of(database)).html
        assert f"damaged:{key}" in database.records(ANN.id)
    found = read(folder)
    assert found[BEN.name] == BEN
    assert set(found[ANN.name].answers) <= set(ANN.answers)
    assert len(found[ANN.name].answers) == (250 if has_copy else left)


@pytest.mark.parametrize("page", [0, 1])
def test_the_answers_after_a_lost_page_are_kept(page, folder):
    change(folder / FILE, f"DELETE FROM records WHERE key = 'answers:{ANN.id}:{page}'")
    assert read(folder)[ANN.name].answers == ANN.answers
    shutil.rmtree(folder / "copies")
    assert read(folder)[ANN.name].answers[100:] == ANN.answers[200:]


@pytest.mark.parametrize("bad", ["'{?'", "x'ff'", "-1e300"])
def test_no_bad_value_locks_out_the_class(bad, folder):
    with closing(Database(folder)) as database:
        database.keep("board", "{}")
    change(folder / FILE, f"UPDATE settings SET value = {bad}")
    change(folder / FILE, f"UPDATE records SET text = {bad} WHERE pupil = '{ANN.id}'")
    for table, row in (("classes", ClassRow()), ("pupils", PupilRow("", "", 0))):
        values = ", ".join(f"{name} = {bad}" for name in vars(row) if not name.endswith("id"))
        change(folder / FILE, f"UPDATE {table} SET {values} WHERE rowid = 1")
    with closing(Database(folder)) as database:
        school = school_of(database)
        board = board_of(school)
        for tab in ("results", "classes", "live"):
            board.press(f"tab-{tab}")
            assert "Benedict" in board.html
        for picture, pupil in enumerate([ANN, BEN]):
            tablet = Tablet(school, "device", pupil.name)
            tablet.receive({"id": 1, "key": f"name-{picture}", "arguments": []})
            assert pupil.name in tablet.screen()["html"]
            assert tablet.pupil.progress.answers == pupil.answers


def test_on_a_full_disk_version_1_opens_and_is_upgraded_once_there_is_room(version_1, monkeypatch):
    before = (version_1 / FILE).read_bytes()
    with monkeypatch.context() as full:
        for module in (database_writer, storage_panel):
            full.setattr(module, "free_space", lambda _path: 0)
        database = Database(version_1)
        board = board_of(school_of(database))
        assert "Disken er full" in board.html  # The class speaks Norwegian.
        board.press("tab-classes")
        board.press("export")
        assert (len(board.take_downloads()), (version_1 / FILE).read_bytes()) == (1, before)
    with closing(database):
        add_class(database, "2B", ANN)
    assert read(version_1)[ANN.name] == ANN


@pytest.mark.parametrize(("free", "is_warned"), [(10**7, True), (10**9, False)])
def test_the_board_warns_before_the_disk_is_full(free, is_warned, folder, monkeypatch):
    monkeypatch.setattr(storage_panel, "free_space", lambda _path: free)
    with closing(Database(folder)) as database:
        assert ("almost full" in board_of(school_of(database)).html) == is_warned


@pytest.fixture
def laptop(tmp_path):
    """With a task running."""
    laptop = Laptop(tmp_path)
    laptop.paste("Ann", "Ben")
    laptop.room.send_everyone("class_task", TASK)
    yield laptop
    laptop.stop()


def test_a_child_who_joins_on_a_full_disk_can_work_once_there_is_room(laptop, monkeypatch):
    with monkeypatch.context() as full:
        laptop.join("Ann")
        full.setattr(database_writer, "free_space", lambda _path: 0)
        ben = laptop.join("Ben")
    ben.answer("1")
    assert len(read(laptop.folder)["Ben"].answers) == 1


def test_nothing_counts_as_saved_in_a_file_that_was_replaced(laptop):
    ann = laptop.join("Ann")
    shutil.copy(laptop.folder / FILE, laptop.folder / "synced").replace(laptop.folder / FILE)
    ann.answer("1")
    assert "not saved" in ann.screen()["html"]
    assert f"{FILE} was replaced" in laptop.text


@pytest.mark.parametrize("page", range(11))
def test_damage_during_a_lesson_is_shown_and_costs_no_saved_answer(page, laptop, monkeypatch):
    ann, database = laptop.join("Ann"), laptop.school.database
    monkeypatch.setattr("threading.Thread", Mock())  # The test says when it is time for a copy.
    with database.copies.kept_up(database.backup):
        database.copies.renew()
        ann.answer("11")
        assert "damaged" not in laptop.text
        database._file.scrub()  # Nothing is left in the log, or in SQLite's cache.
        database._file.sql.execute("PRAGMA shrink_memory")
        zero(laptop.folder / FILE, page)
        ann.answer("x")
        saved = 2 if "not saved" in ann.screen()["html"] else 3
        database.copies.renew()
        assert "The file with the classes is damaged" in laptop.text
        laptop.tap("tab-classes")
        laptop.tap("export")
        assert len(laptop.board.take_downloads()) == 1
    laptop.stop()
    open_or_offer_copy(laptop.folder, is_agreed=True).close()
    assert len(read(laptop.folder)["Ann"].answers) == saved
