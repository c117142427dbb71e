"""What a workbook hides, and which of its sheets is read."""

from io import BytesIO

import openpyxl
import pytest

from dos_edu import DosError
from dos_edu.cli import main
from dos_edu.school.class_lists.reading import read_class_list
from dos_edu.ui.controls import Upload
from tests.school.test_name_list import Screen

PUPILS = [["Name", "Class"], ["Ada", "3A"], ["Ben", "3B"], ["Cy", "3A"], ["Di", "3B"]]


def workbook(sheets, hidden=(), active=0):
    book, file = openpyxl.Workbook(), BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    for line in hidden:
        sheet.row_dimensions[line].hidden = True
    book.active = active
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("hidden", "names", "notes"),
    [
        ([], "Ada Ben Cy Di", []),
        ([3, 9], "Ada Cy Di", ["1 row is hidden in Excel, and was left out."]),
        ([2, 4], "Ben Di", ["2 rows are hidden in Excel, and were left out."]),
        ([2, 3, 4, 5], "", ["4 rows are hidden in Excel, and were left out."]),
    ],
)
def test_hidden_rows_are_counted_and_are_no_pupils(hidden, names, notes):
    content = workbook({"All": PUPILS}, hidden)
    if names:
        found = read_class_list(content)
        assert (found.names, found.notes) == (names.split(), notes)
    else:
        with pytest.raises(DosError, match=notes[0]):
            read_class_list(content)


def test_a_whole_school_can_be_filtered_down_to_one_class():
    content = workbook({"All": [["Name"], *[["Ben"]] * 2500, ["Ada"]]}, range(2, 2502))
    assert read_class_list(content).names == ["Ada"]


@pytest.mark.parametrize(
    "notes",
    [
        [["Exported 2026-09-01"]],
        [["Class list"], ["Do not share this file with anyone outside the school."]],
        [["Name"]],
    ],
)
def test_a_sheet_of_notes_is_passed_over(notes):
    found = read_class_list(workbook({"Notes": notes, "Empty": [], "3B": PUPILS}))
    assert found.names == ["Ada", "Ben", "Cy", "Di"]
    assert found.notes == ["Only the sheet “3B” was read."]
    assert list(found.unclear[0].choices) == ["3B", "Notes"]


def test_the_open_sheet_comes_first_and_another_can_be_asked_for():
    content = workbook({"Class 3A": [["Eli"]], "3B": [["Fay"]]}, active=1)
    assert read_class_list(content).names == ["Fay"]
    assert read_class_list(content, sheet="Class 3A").names == ["Eli"]
    with pytest.raises(DosError, match='--sheet "Class 3A"'):
        read_class_list(content, sheet="3C")
    with pytest.raises(DosError, match="Only an Excel workbook"):
        read_class_list(b"Ada", sheet="3B")


def test_the_teacher_picks_a_sheet_and_the_last_ones_columns_are_forgotten(monkeypatch):
    screen = Screen(monkeypatch)
    content = workbook({"Jobs": [["Water plants", "Eli"], ["Feed fish", "Fay"]], "3B": PUPILS})
    screen.list._upload([Upload("class.xlsx", content)])
    screen.do("read-column-2")
    assert screen.list.names == ["Eli", "Fay"]
    screen.do("read-sheet-3B")
    assert screen.list.names == ["Ada", "Ben", "Cy", "Di"]
    assert "read-column" not in screen.list.render()


def test_a_column_is_chosen_on_the_sheet_that_was_read():
    jobs = [["Water plants", "Eli"], ["Feed fish", "Fay"]]
    content = workbook({"Notes": [["Exported 2026-09-01"]], "Jobs": jobs})
    assert read_class_list(content, column="2").names == ["Eli", "Fay"]


def test_the_command_says_what_it_read_and_takes_a_sheet(tmp_path, capsys):
    (file := tmp_path / "class.xlsx").write_bytes(workbook({"3A": [["Eli"]], "3B": PUPILS}, [3]))
    command = ["worksheet", "--names", str(file), "-o", str(tmp_path / "out.html")]
    main(command)
    said = capsys.readouterr().err
    assert "Names (1): Eli" in said
    assert '--sheet "3B"' in said
    main([*command, "--sheet", "3B"])
    said = capsys.readouterr().err
    assert "Names (3): Ada; Cy; Di" in said
    assert "1 row is hidden" in said
