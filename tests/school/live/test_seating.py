"""Around the game that pupils share: who sits where, and what is stored."""

import sqlite3
from contextlib import closing, contextmanager
from random import Random

import pytest

from dos_edu.activities.play.seat import Scene
from dos_edu.game.bots import BOTS, decide
from dos_edu.game.moves import END
from dos_edu.school.live import database_writer, seats
from dos_edu.school.live.board import Wall
from dos_edu.school.live.database import Database
from dos_edu.school.live.seating import shared_out
from dos_edu.ui.desk import Desk
from tests.school.live.in_process import Laptop
from tests.school.live.test_table_game import keys_for

NAMES = ("Ann", "Ben", "Cyrus", "Dina", "Eve", "Finn", "Gro")


@pytest.fixture
def laptop(tmp_path):
    laptop = Laptop(tmp_path / "classes")
    laptop.paste(*NAMES)
    laptop.tap("tab-live")
    yield laptop
    laptop.stop()


def seated(laptop, count, size=2):
    children = {name: laptop.join(name) for name in NAMES[:count]}
    laptop.tap("move-tables")
    laptop.tap(f"table-size-{size}")
    laptop.tap("seat-anew")
    return children


def tables(laptop):
    groups = laptop.room.seating.at.items()
    return {n: [pupil and pupil.name for pupil in group.chairs] for n, group in groups}


def games(laptop):
    return {number: group.state for number, group in laptop.room.seating.at.items()}


def html(child):
    return child.screen()["html"]


def next_taps(laptop, children, number=1):
    """Who is waited for at that table, and the keys of their next step."""
    group = laptop.room.seating.at[number]
    chair = group.game.waits_for[0]
    child, seat = children[group.chairs[chair].name], group.game.seats[chair]
    if seat.unseen or seat.scene is not Scene.TURN:
        return child, ["next"]
    move = decide(BOTS["greedy"], seat.table, Random(0))
    skip = ["skip-bonus"] * (move == END and seat.keeps_bonus)
    return child, skip + keys_for(move, seat.hand, seat.table.center)


def play(laptop, children, steps):
    for _ in range(steps):
        if not laptop.room.seating.at[1].game.is_over:
            child, keys = next_taps(laptop, children)
            for key in keys:
                child.tap(key)


def come_back(laptop, children):
    laptop.restart()
    for child in children.values():
        child.school = laptop.school
        child.arrive()


@contextmanager
def full_disk(monkeypatch):
    with monkeypatch.context() as full:
        full.setattr(database_writer, "free_space", lambda _path: 0)
        yield


@pytest.mark.parametrize("size", [2, 3, 4])
def test_everyone_gets_one_chair_and_nobody_sits_alone(size):
    for count in range(2, 41):
        groups = shared_out(list(range(count)), size)
        sizes = sorted(map(len, groups))
        assert sorted(each for group in groups for each in group) == list(range(count))
        assert sizes[0] >= max(2, sizes[-1] - 1)
        assert [n for n in sizes if n > size] == [3] * (size == 2 and count % 2)


def test_one_tap_seats_those_who_are_here(laptop):
    children = [laptop.join(name) for name in NAMES[:5]]
    children[0].depart(on_purpose=False)  # Asleep, and still here.
    laptop.join("Finn").depart(on_purpose=True)
    laptop.tap("seat")
    assert sorted(map(len, tables(laptop).values())) == [2, 3]
    assert {name for names in tables(laptop).values() for name in names} == set(NAMES[:5])
    assert all("Who deals?" in html(child) for child in children[1:])


def test_latecomers_take_over_from_bots_and_then_begin_a_table(laptop):
    seated(laptop, 1)
    assert tables(laptop) == {1: ["Ann", None]}
    for name in ("Ben", "Cyrus"):
        assert "Who deals?" in html(laptop.join(name))
    assert tables(laptop) == {1: ["Ann", "Ben"], 2: ["Cyrus", None]}


def test_the_next_child_at_a_tablet_goes_on_with_the_cards_that_others_wait_for(laptop):
    children = seated(laptop, 2)
    html(laptop.join("Cyrus"))  # Whose bot has a chair to give, too.
    play(laptop, children, 6)
    before, moves = tables(laptop)[1], laptop.room.seating.at[1].game.game.moves
    children["Ann"].tap("hand-on")
    children["Ann"].tap("really-hand-on")
    assert "cards" not in html(children["Ann"])
    children["Ann"].tap(f"name-{laptop['Dina'].row.picture}")
    assert "Ann" not in html(children["Ann"]) + html(children["Ben"])
    assert tables(laptop)[1] == [name.replace("Ann", "Dina") for name in before]
    assert laptop.room.seating.at[1].game.game.moves == moves


def test_a_stray_tap_on_next_child_leaves_no_game(laptop):
    children = seated(laptop, 2)
    play(laptop, children, 6)
    child, keys = next_taps(laptop, children)
    pupil, before = child.pupil, (games(laptop), [html(each) for each in children.values()])
    child.tap("hand-on")
    child.tap("hand-on")
    assert "give the tablet to the next child?" in html(child)
    assert child.pupil is pupil
    assert not laptop.room.seating.is_away(pupil)
    child.tap("resume")
    assert (games(laptop), [html(each) for each in children.values()]) == before
    child.tap(keys[0])


def test_the_question_about_the_next_child_outlasts_a_classmates_move(laptop):
    children = seated(laptop, 2)
    play(laptop, children, 6)
    mover, keys = next_taps(laptop, children)
    (other,) = (child for child in children.values() if child is not mover)
    other.tap("hand-on")
    for key in keys:
        mover.tap(key)
    other.tap("really-hand-on")
    assert other.pupil is None


def test_children_choose_a_table_and_start(laptop):
    ann, ben, cyrus, dina = map(laptop.join, NAMES[:4])
    for child in (ann, ben, cyrus, dina):
        child.open("tables")
    ann.tap("table-2")
    assert 'data-do="deal"' not in html(ann)
    ben.tap("table-2")
    cyrus.tap("table-2")
    cyrus.open("start")  # Nobody should wait for him.
    ann.tap("add-bot")
    ben.tap("deal")
    assert tables(laptop) == {2: ["Ann", "Ben", None]}
    assert "Who deals?" in html(ann)
    cyrus.open("tables")
    html(cyrus)
    dina.tap("table-2")
    cyrus.receive({"id": "late", "key": "table-2", "arguments": []})
    assert "That table is full now." in html(cyrus)
    assert tables(laptop) == {2: ["Ann", "Ben", "Dina"]}


def test_a_child_who_leaves_and_comes_back_sees_no_second_hand(laptop):
    ann, ben = laptop.join("Ann"), laptop.join("Ben")
    laptop.tap("move-tables")
    for child, key in ((ann, "table-1"), (ann, "add-bot"), (ann, "add-bot"), (ben, "table-1")):
        child.tap(key)
    ben.tap("leave-table")
    assert tables(laptop) == {1: ["Ann", None, None, None]}
    ben.tap("table-1")
    assert tables(laptop) == {1: ["Ann", None, None, "Ben"]}
    for child in (ann, ben):
        child.tap("leave-table")
    laptop.restart()
    assert tables(laptop) == {}


def test_the_teacher_moves_and_swaps_children(laptop):
    seated(laptop, 4)
    (one, two), (three, four) = tables(laptop).values()
    dealt = games(laptop)
    for name in (one, three):
        laptop.tap(f"chair-{laptop[name].row.id}")
    assert (tables(laptop), games(laptop)) == ({1: [three, two], 2: [one, four]}, dealt)
    laptop.tap(f"chair-{laptop[two].row.id}")
    laptop.tap("to-table-2")
    laptop.tap(f"chair-{laptop[four].row.id}")
    laptop.tap("stand-in")
    assert "A bot plays" in laptop.text
    laptop.tap(f"chair-{laptop[one].row.id}")
    laptop.tap("show-work")
    assert laptop.keys("rename-.*") == [f"rename-{laptop[one].row.id}"]
    laptop.restart()
    assert tables(laptop) == {1: [three, None], 2: [one, four, two]}
    assert laptop.room.seating.at[2].game.away == {1}


@pytest.mark.parametrize("key", ["seat-anew", "let-choose", "end-play"])
def test_games_end_only_when_the_teacher_agrees(key, laptop):
    children = seated(laptop, 2)
    play(laptop, children, 4)
    before = games(laptop)
    laptop.tap(key)
    laptop.tap("keep-games")
    assert games(laptop) == before
    laptop.tap(key)
    laptop.tap("really-end-games")
    come_back(laptop, children)
    shown = {"seat-anew": "Who deals?", "let-choose": "Tap a table", "end-play": "Pick a lesson"}
    assert shown[key] in html(children["Ann"])


def test_a_restart_a_pause_and_another_lesson_lose_no_move(laptop):
    children = seated(laptop, 3, size=3)
    for interrupt in (["pause", "pause"], ["move-01_rules", "move-tables"], []):
        play(laptop, children, 5)
        before = tables(laptop), games(laptop)
        for key in interrupt:
            laptop.tap(key)
            for child in children.values():
                html(child)
        come_back(laptop, children)
        assert (tables(laptop), games(laptop)) == before


@pytest.mark.parametrize("refused", ["save_game", "save_pupil"])
def test_a_move_and_its_answer_are_stored_together(refused, laptop, monkeypatch):
    def refuse(*_arguments):
        raise OSError("full")

    children = seated(laptop, 2)
    while not (step := next_taps(laptop, children))[1][-1].startswith("center"):
        play(laptop, children, 1)
    child, keys = step
    before = games(laptop), child.pupil.progress.answers
    with monkeypatch.context() as failing:
        failing.setattr(Database, refused, refuse)
        for key in keys:
            child.tap(key)
    assert "That was not saved." in html(child)
    assert (games(laptop), child.pupil.progress.answers) == before
    for key in keys:
        child.tap(key)
    come_back(laptop, children)
    assert games(laptop) != before[0]
    assert len(child.pupil.progress.answers) == len(before[1]) + 1
    assert child.pupil.progress.answers[-1].lesson == "Play each other"


def test_a_full_disk_leaves_the_tables_as_they_are(laptop, monkeypatch):
    children = seated(laptop, 4)
    play(laptop, children, 4)
    before = tables(laptop), games(laptop)
    with full_disk(monkeypatch):
        for keys in (["end-play", "really-end-games"], ["chair-.*", "to-table-2"]):
            for key in keys:
                laptop.tap(key)
            assert "could not be saved" in laptop.text
            assert (tables(laptop), games(laptop)) == before
    play(laptop, children, 4)
    assert games(laptop) != before[1]


def test_a_move_wakes_only_its_own_table(laptop):
    children, woken = seated(laptop, 4), set()
    for name, child in children.items():
        laptop.school.at_table[child.tab].add(lambda name=name: woken.add(name))
    laptop.school.tablets.add(lambda: woken.add("everyone"))
    tapper, other = tables(laptop)[1]
    children[tapper].tap("next")
    assert woken == {other}
    children[other].open("start")
    assert woken == {tapper, other}


def test_a_tap_that_a_classmate_has_overtaken_is_dropped(laptop):
    ann, ben = seated(laptop, 2).values()
    seen = ben.screen()["version"]
    ann.tap("next")
    before = games(laptop)
    ben.receive({"id": "late", "key": "next", "arguments": [], "seen": seen})
    assert games(laptop) == before
    assert 'role="alert"' not in html(ben)
    assert "<h1>Table 1</h1>" in html(ben)


def test_a_new_name_shows_at_the_table(laptop):
    children = seated(laptop, 2)
    laptop.room.roster.rename(laptop["Ann"], "Annika")
    assert "Annika" in html(children["Ben"])


def test_an_erased_pupil_leaves_no_trace_and_the_others_go_on(laptop):
    children = seated(laptop, 3, size=3)
    play(laptop, children, 6)
    laptop.school.database.copies.renew()
    traces = [b"Cyrus", laptop["Cyrus"].row.id.encode()]
    laptop.room.roster.erase(laptop["Cyrus"])
    assert "Cyrus" not in html(children["Ann"]) + laptop.text
    stored = b"".join(path.read_bytes() for path in laptop.folder.rglob("*.sqlite*"))
    assert [trace for trace in traces if trace in stored] == []
    play(laptop, children, 6)
    laptop.stop()
    (copy,) = laptop.folder.glob("copies/*.sqlite")
    copy.replace(laptop.folder / "classes.sqlite")
    laptop.start()
    assert set(tables(laptop)[1]) == {"Ann", "Ben", None}
    assert len(laptop.room.seating.at[1].game.people) == 2


@pytest.mark.parametrize("ending", ["teacher", "next week", "another class"])
def test_the_tables_end_with_the_lesson(ending, laptop, monkeypatch):
    seated(laptop, 2)
    row = laptop.room.row
    if ending == "teacher":
        laptop.room.end_lesson()
    elif ending == "next week":
        later = seats.time() + 7 * 24 * 60 * 60
        monkeypatch.setattr(seats, "time", lambda: later)
    else:
        laptop.school.enter(type(row)(lang="en"))
        laptop.school.enter(row)
    laptop.restart()
    assert (tables(laptop), laptop.school.database.tables(row.id)) == ({}, {})
    assert (laptop.room.row.page, laptop.room.row.table_size) == ("start", 0)


def test_a_game_that_cannot_be_read_costs_only_that_game(laptop, logged):
    children = seated(laptop, 4)
    before = tables(laptop), games(laptop)[2]
    laptop.stop()
    with closing(sqlite3.connect(laptop.folder / "classes.sqlite")) as sql, sql:
        sql.execute("UPDATE tables SET state = '{' WHERE number = 1")
    come_back(laptop, children)
    assert (tables(laptop), games(laptop)[2]) == before
    assert "cannot be restored" in logged()
    children[before[0][1][0]].tap("deal")


def test_the_teacher_chooses_the_length_and_the_bots(laptop):
    laptop.join("Ann")
    for key in ("move-tables", "game_length-100", "bot_level-planner", "seat-anew"):
        laptop.tap(key)
    game = laptop.room.seating.at[1].game
    assert (game.game.rules.winning_score, game.level) == (100, "planner")


def test_the_board_and_the_projector_show_no_card_and_no_winner(laptop):
    for key in ("tab-task", "start-task", "tab-projector", "wall-questions", "tab-live"):
        laptop.tap(key)
    children = seated(laptop, 2)
    wall = Desk(lambda desk: Wall(desk, laptop.school), laptop.school.profiles)
    shown = wall.html
    assert shown.count('class="chair"') == 2
    while not laptop.room.seating.at[1].game.is_over:
        play(laptop, children, 10)
        wall.refresh()
        assert wall.html == shown
    assert not any(name in shown for name in NAMES)
    assert "The game is over" in laptop.text
    assert "win" not in laptop.text
    assert "card-art" not in laptop.board.html + shown


def test_a_task_puts_the_tables_out_of_sight_and_one_tap_brings_them_back(laptop):
    children = seated(laptop, 2)
    before = games(laptop)
    for key in ("tab-task", "start-task", "tab-live"):
        laptop.tap(key)
    assert "table-tile" not in laptop.board.html
    assert "Away" not in laptop.text
    laptop.tap("to-tables")
    assert "table-tile" in laptop.board.html
    assert games(laptop) == before
    children["Ann"].open("start")
    laptop.board.refresh()
    assert ("Other work" in laptop.text, "Away" in laptop.text) == (True, False)
