"""The working folder follows upgrades, and never loses a person's work."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from dos_edu.errors import DosError
from dos_edu.hosts.jupyter.folder import RECORD, prepare_folder

LESSON = "en/lesson.ipynb"


def write(path, source, **metadata):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=[new_code_cell(source)], metadata=metadata), path)


def source(path):
    return nbformat.read(path, 4).cells[0].source


@pytest.fixture
def shipped(tmp_path):
    write(tmp_path / "shipped" / LESSON, "first")
    (tmp_path / "shipped/dot.svg").write_text("first")
    return tmp_path / "shipped"


@pytest.fixture
def folder(tmp_path, shipped):
    return prepare_folder(tmp_path / "mine/授業 på skolen", shipped).path


def test_the_first_start_copies_everything_but_hidden_files(tmp_path, shipped):
    write(shipped / "en/.ipynb_checkpoints/lesson.ipynb", "old")
    folder = prepare_folder(tmp_path / "new", shipped).path
    files = {p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file()}
    assert files == {LESSON, "dot.svg", RECORD}
    assert (folder / LESSON).read_bytes() == (shipped / LESSON).read_bytes()


def test_an_upgrade_refreshes_unedited_copies_and_adds_new_lessons(folder, shipped):
    write(shipped / LESSON, "second")
    write(shipped / "nb/new.ipynb", "new")
    (shipped / "dot.svg").write_text("second")
    assert prepare_folder(folder, shipped).outdated == []
    assert source(folder / LESSON) == (folder / "dot.svg").read_text() == "second"
    assert source(folder / "nb/new.ipynb") == "new"


def test_an_upgrade_of_metadata_alone_arrives(folder, shipped):
    write(shipped / LESSON, "first", title="Better")
    prepare_folder(folder, shipped)
    assert nbformat.read(folder / LESSON, 4).metadata.title == "Better"


def test_an_edited_copy_is_kept_and_named_once_there_is_a_newer_one(folder, shipped):
    write(folder / LESSON, "mine")
    assert prepare_folder(folder, shipped).outdated == []
    for version in ("second", "third"):
        write(shipped / LESSON, version)
        assert prepare_folder(folder, shipped).outdated == [LESSON]
        assert source(folder / LESSON) == "mine"


def test_renaming_an_edited_copy_brings_the_newest(folder, shipped):
    write(folder / LESSON, "mine")
    write(shipped / LESSON, "second")
    renamed = (folder / LESSON).rename(folder / "mine.ipynb")
    prepare_folder(folder, shipped)
    assert (source(folder / LESSON), source(renamed)) == ("second", "mine")


def test_running_a_notebook_is_no_edit(folder, shipped):
    notebook = nbformat.read(folder / LESSON, 4)
    notebook.cells[0].update(execution_count=7, outputs=[new_output("stream", text="21")])
    notebook.cells.append(new_code_cell(""))
    notebook.metadata.language_info = {"name": "python", "version": "3.99"}
    nbformat.write(notebook, folder / LESSON)
    prepare_folder(folder, shipped)
    assert nbformat.read(folder / LESSON, 4) == notebook

    write(shipped / LESSON, "second")
    assert prepare_folder(folder, shipped).outdated == []
    assert source(folder / LESSON) == "second"


def test_a_copy_that_is_no_longer_a_notebook_is_kept(folder, shipped):
    (folder / LESSON).write_text("{ my notes")
    write(shipped / LESSON, "second")
    assert prepare_folder(folder, shipped).outdated == [LESSON]
    assert (folder / LESSON).read_text() == "{ my notes"


@pytest.mark.parametrize(
    "record", [b"", b"{", b"[]", b"\xff\xfe\x00", b'{"en/lesson.ipynb": 3, "dot.svg": {}}']
)
def test_a_damaged_record_overwrites_nothing_and_is_rebuilt(folder, shipped, record):
    write(folder / LESSON, "mine")
    (folder / RECORD).write_bytes(record)
    prepare_folder(folder, shipped)
    (shipped / "dot.svg").write_text("second")
    prepare_folder(folder, shipped)
    assert source(folder / LESSON) == "mine"
    assert (folder / "dot.svg").read_text() == "second"


def test_the_originals_can_be_the_working_folder(shipped):
    before = set(shipped.rglob("*"))
    assert prepare_folder(shipped, shipped).path == shipped.resolve()
    assert set(shipped.rglob("*")) == before


def test_a_file_in_place_of_the_folder_is_refused(shipped):
    with pytest.raises(DosError, match=r"dot\.svg.*--dir"):
        prepare_folder(shipped / "dot.svg", shipped)
