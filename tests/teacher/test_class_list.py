from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dos_edu import DosError
from dos_edu.teacher.class_list import MAX_BYTES, read_class_list
from dos_edu.teacher.decoding import UnclearError

CLASSES = [
    ("windows-1252", "Class 3B", "No,First name,Last name,Name", ["Zoë O’Neil", "José Child"]),
    ("windows-1252", "Klasseliste", "Nr,Fornavn,Etternavn,Navn", ["Bjørn Ødegård", "Åse Sæther"]),
    ("cp932", "3年2組 名簿", "出席番号,姓,名,氏名", ["髙橋 花子", "山田 太郎"]),
]


@pytest.mark.parametrize(("legacy", "title", "header", "names"), CLASSES)
@pytest.mark.parametrize("columns", [(3,), (0, 3), (1, 2), (0, 1, 2)])
def test_every_way_to_save_a_list(legacy, title, header, names, columns):
    rows = [header.split(","), *([str(n), *name.split(), name] for n, name in enumerate(names))]
    for mark in ",;\t":
        head, *body = (mark.join(row[column] for column in columns) for row in rows)
        for top in ([], [head], [title], [title + mark, "", head]):
            for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", legacy):
                content = "\r\n".join([*top, *body, ""]).encode(encoding)
                assert read_class_list(content).names == names, (mark, top, encoding)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ada", ["Ada"]),
        ("Ada\rAda\r\r Ben ", ["Ada", "Ada", "Ben"]),
        ("1. Ada\n2. Ben", ["Ada", "Ben"]),
        ("Pupil 1\nPupil 2", ["Pupil 1", "Pupil 2"]),
        ("Ada\nBen King, Jr.\nCy", ["Ada", "Ben King, Jr.", "Cy"]),
        ("Name\nLee, Ada\nLie, Ben", ["Lee, Ada", "Lie, Ben"]),
        ("Lee, Ada;3B\nLie, Ben;3B", ["Lee, Ada", "Lie, Ben"]),
        ("sep=;\nEtternavn;Fornavn\nLie;Kåre", ["Kåre Lie"]),
        ("Surname,Name\nLee,Ada", ["Ada Lee"]),
        ("名前,名字\n花子,山田", ["山田 花子"]),
        ("Pupils\nName,Class\nAda,3B\nName,Class\nBen,3C\nTotal,2", ["Ada", "Ben"]),
        ("Kid,Born\nAda,2019\nBen,2018", ["Ada", "Ben"]),
        ("Ada Lee,F\nBen Lie,M", ["Ada Lee", "Ben Lie"]),
        ("No,Name\n#N/A,Ada\n2,Ben", ["Ada", "Ben"]),
    ],
)
def test_untidy_lists(text, names):
    assert read_class_list(text).names == names


def test_each_line_that_is_left_out_is_reported():
    notes = read_class_list("Class 3B\nNo,Name\n1,Ada\n2,\nTotal: 2").notes
    assert [note.split()[1] for note in notes] == ["1", "4", "5"]


@pytest.mark.parametrize(
    ("source", "option", "value", "names"),
    [
        ("Kåre\nBjørn".encode("mac-roman"), "encoding", "mac-roman", ["Kåre", "Bjørn"]),
        ("ﾔﾏﾀﾞ\nｻﾄｳ".encode("cp932"), "encoding", "shift_jis", ["ﾔﾏﾀﾞ", "ｻﾄｳ"]),
        ("Ada Lee,Mary Lee\nBen Lie,Tom Lie", "column", "1", ["Ada Lee", "Ben Lie"]),
        ("Ada,Lee,Oslo\nBen,Lie,Bodø", "column", "1,2", ["Ada Lee", "Ben Lie"]),
        ("Name,Name\nAda,Mary", "column", "1", ["Ada"]),
        ("Sunflowers\n\nAda\nBen", "skip", "1", ["Ada", "Ben"]),
        ("Emma 2\nAda\nBen", "skip", "0", ["Emma 2", "Ada", "Ben"]),
    ],
)
def test_an_unclear_list_offers_a_choice_that_reads_it(source, option, value, names):
    with pytest.raises(UnclearError) as raised:
        read_class_list(source)
    assert raised.value.option == option
    assert value in raised.value.choices
    chosen = {option: int(value) if option == "skip" else value}
    assert read_class_list(source, **chosen).names == names


def test_a_column_can_be_chosen_by_an_unknown_header():
    assert read_class_list("Adult,Kid\nMary,Ada\nTom,Ben", column="kid").names == ["Ada", "Ben"]


REFUSALS = {
    "no names": b"Name\n",
    "Save it as CSV": b"PK\x03\x04",
    "Line 2 has damaged": "Ada\nBjÃ¸rn",
    "quotation marks": 'Ada\n"Ben\nCy',
    "one line": "Ada, Ben, Cy",
    "Line 2 has more columns": "Name,Class\nLee,Ada,3B",
    "line 2 is over 80": "Ada\n" + "x" * 81,
    "1001 names": "Ada\n" * 1001,
    "1 MB": b"a" * (MAX_BYTES + 1),
    "how its letters": "Иван\nМария".encode("cp1251"),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(DosError, match=cause):
        read_class_list(REFUSALS[cause])


PIECES = [*',;\t\n\n" 1', "Ada", "Name", "Surname", "Class 3", "姓", "名", "Total", "#"]


@given(st.binary() | st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from([None, "2"]))
def test_any_input_gives_names_or_a_message(source, column):
    with suppress(DosError):
        assert all(read_class_list(source, column=column).names)
