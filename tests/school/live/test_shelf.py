"""The teacher's notebooks in a class, while she saves, renames and breaks them."""

import asyncio
import os
import shutil
from contextlib import closing

import pytest

from dos_edu.cli import main
from dos_edu.errors import DosError
from dos_edu.hosts.jupyter.folder import SHIPPED
from dos_edu.school.live import shelf as shelves
from dos_edu.school.live.database import Database
from dos_edu.school.live.school import School
from dos_edu.school.live.shelf import Shelf
from dos_edu.school.live.web_app import run_class
from dos_edu.time_share import _sharing
from tests.hosts.test_reading import START, write_lesson


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    """It skips the trial in another process, which is slow, and has tests of its own."""
    monkeypatch.setattr(shelves, "try_out", lambda *_: None)
    (tmp_path / "lessons").mkdir()
    with closing(Database(tmp_path / "classes")) as database:
        yield Shelf(tmp_path / "lessons", database, lambda: None)


def save(shelf, name, *cells):
    write_lesson(shelf.folder / name, *cells)
    shelf.look()


def restarted(shelf):
    return Shelf(shelf.folder, shelf._database, lambda: None)


def own(shelf):
    return [(offer.page, offer.title) for offer in shelf.offers("en") if offer.is_own]


def asked(shelf, page="a.ipynb"):
    return [(one.key, one.text) for _cell, one in shelf.reading(page, "en").blocks()]


def test_notebooks_are_offered_by_title_and_none_runs_until_it_is_chosen(shelf):
    save(shelf, "b.ipynb", "# Apples", "open('ran', 'w').close()")
    save(shelf, "a.ipynb", "# Pears")
    assert own(shelf) == [("b.ipynb", "Apples"), ("a.ipynb", "Pears")]
    assert ("06_chance", "Chance") in [offer[:2] for offer in shelf.offers("en")]
    assert not (shelf.folder / "ran").exists()
    reading = shelf.reading("b.ipynb", "en")
    shelf.look()  # The file that the cell wrote is no reason to run it again.
    assert (shelf.folder / "ran").exists()
    assert shelf.reading("b.ipynb", "en") is reading


def test_a_copy_of_a_kit_lesson_is_offered_once_it_is_edited(shelf):
    copy = shelf.folder / "en" / "06_chance.ipynb"
    copy.parent.mkdir()
    shutil.copy(SHIPPED / "en" / copy.name, copy)
    shelf.look()
    assert own(shelf) == []
    copy.write_text(copy.read_text("utf-8").replace(" hand ", " fist "), "utf-8")
    shelf.look()
    assert [page for page, _title in own(shelf)] == ["en/06_chance.ipynb"]


@pytest.mark.parametrize("page", ["../outside.ipynb", "nothing.ipynb", "teacher", ""])
def test_only_what_is_on_the_shelf_can_be_read(shelf, page):
    write_lesson(shelf.folder.parent / "outside.ipynb", "# Outside")
    with pytest.raises(DosError):
        shelf.reading(page, "en")


def test_a_failing_notebook_is_not_given_until_it_is_mended_and_chosen_again(shelf):
    given = []
    save(shelf, "a.ipynb", "# A", "1 / 0")
    shelf.when_read("a.ipynb", "en", lambda: given.append(1))
    assert "cell 2" in shelf.offers("en")[0].problem
    save(shelf, "a.ipynb", "# A", "1 / 10")
    assert (shelf.offers("en")[0].problem, given) == ("", [])
    shelf.when_read("a.ipynb", "en", lambda: given.append(1))
    assert given == [1]


@pytest.mark.parametrize(
    ("spoil", "word"),
    [
        (lambda file: write_lesson(file, "# A", "1 / 0"), "ZeroDivisionError"),
        (lambda file: write_lesson(file, "import ipywidgets"), "explore"),
        (lambda file: write_lesson(file), "nothing to show"),
        (lambda file: file.write_bytes(file.read_bytes()[:90]), "cannot be read"),
        (lambda file: file.unlink(), "no longer"),
    ],
)
def test_a_bad_save_leaves_the_last_good_reading_and_a_word_to_the_teacher(shelf, spoil, word):
    save(shelf, "a.ipynb", "# A", "1")
    good = shelf.reading("a.ipynb", "en")
    spoil(shelf.folder / "a.ipynb")
    shelf.look()
    assert shelf.reading("a.ipynb", "en") is good
    assert word in shelf.problem("a.ipynb", "en")
    save(shelf, "a.ipynb", "# B", "2")
    assert (shelf.reading("a.ipynb", "en").title, shelf.problem("a.ipynb", "en")) == ("B", "")


def test_a_save_that_changes_no_cell_disturbs_nobody(shelf):
    save(shelf, "a.ipynb", "# A", "1")
    reading = shelf.reading("a.ipynb", "en")
    save(shelf, "a.ipynb", "# A", "1", "")
    assert shelf.reading("a.ipynb", "en") is reading


def test_helpers_and_files_beside_a_notebook_are_followed(shelf):
    code = "import helper\nlessons.question(open('ask.txt').read(), 1, hints=helper.HINT)"
    (shelf.folder / "ask.txt").write_text("One?")
    save(shelf, "a.ipynb", START, code)
    with pytest.raises(DosError, match="helper"):
        shelf.reading("a.ipynb", "en")
    for file, text in [
        ("helper.py", "HINT='a'"),
        ("helper.py", "HINT='bb'"),
        ("ask.txt", "Another?"),
    ]:
        (shelf.folder / file).write_text(text)
        shelf.look()
        ((_cell, placed),) = shelf.reading("a.ipynb", "en").blocks()
        assert text in (f"HINT={placed.block.hints[0]!r}", placed.block.text)


def test_a_renamed_notebook_is_the_same_lesson_also_after_a_restart(shelf):
    save(shelf, "a.ipynb", "# A", START, "lessons.question('Six?', 6)")
    before = asked(shelf)
    for old, new in ("ab", "bc"):
        (shelf.folder / f"{old}.ipynb").rename(shelf.folder / f"{new}.ipynb")
        shelf.look()
    assert (own(shelf), shelf.problem("a.ipynb", "en")) == ([("c.ipynb", "A")], "")
    assert asked(shelf) == asked(restarted(shelf)) == asked(restarted(shelf), "c.ipynb") == before


@pytest.mark.parametrize(("title", "number"), [("A", 6), ("B", 7)])
def test_a_rename_with_an_edit_is_followed_but_another_notebook_is_not(shelf, title, number):
    save(shelf, "a.ipynb", "# A", START, "lessons.question('6?', 6)")
    before = asked(shelf)
    (shelf.folder / "a.ipynb").unlink()
    save(shelf, "b.ipynb", f"# {title}", START, f"lessons.question('{number}?', 6)", "## New")
    assert asked(shelf) == before
    assert ("New" in shelf.reading("a.ipynb", "en").sections) == (title == "A")


def test_twins_keep_their_own_keys_through_an_edit_and_a_restart(shelf):
    why = "lessons.explain('Why?')  # "
    save(shelf, "a.ipynb", START, why + "1", why + "2")
    before = asked(shelf)
    save(shelf, "a.ipynb", START, why + "0", why + "2", why + "1")
    assert asked(restarted(shelf))[:0:-1] == before


def test_the_loop_goes_on_while_a_notebook_is_read(shelf):
    """The cell ends only after the loop has had a turn."""
    wait = "import os\nprint('own')\nwhile not os.path.lexists('go'): pass"
    save(shelf, "a.ipynb", wait)

    async def give():
        given = asyncio.Event()
        shelf.when_read("a.ipynb", "en", given.set)
        await asyncio.sleep(0.05)
        assert shelf.offers("en")[0].is_loading
        print("the server's")
        (shelf.folder / "go").touch()
        await asyncio.wait_for(given.wait(), 60)

    here = os.getcwd()  # noqa: PTH109
    asyncio.run(give())
    (printed,) = shelf.reading("a.ipynb", "en").cells[0].outputs
    assert (">own\n<" in printed, os.getcwd()) == (True, here)  # noqa: PTH109


def test_what_is_redrawn_after_a_save_has_the_classs_time_limit(shelf):
    save(shelf, "a.ipynb", "# A")
    school, limits = School(shelf._database, {"127.0.0.1": ""}, 1, shelf.folder), []
    school.shelf.reading("a.ipynb", "en")
    write_lesson(shelf.folder / "a.ipynb", "# Another")

    async def serve():
        stop = asyncio.Event()

        def wake():
            limits.append(_sharing.get())
            if school.shelf.reading("a.ipynb", "en").title == "Another":
                stop.set()

        school.boards.add(wake)
        await run_class(school, "127.0.0.1", [], stop)

    asyncio.run(serve())
    assert all(limits)


@pytest.mark.parametrize(("name", "word"), [("nowhere", "no folder"), ("a.ipynb", "not a file")])
def test_the_command_refuses_what_is_no_folder(tmp_path, capsys, name, word):
    write_lesson(tmp_path / "a.ipynb")
    assert main(["class", "--dir", str(tmp_path), "--lessons", str(tmp_path / name)]) == 1
    assert word in capsys.readouterr().err
