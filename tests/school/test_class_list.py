from contextlib import suppress
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dos_edu import DosError
from dos_edu.school.class_lists.reading import MAX_BYTES, marks, read_class_list
from dos_edu.school.class_lists.xlsx import MAX_UNPACKED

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
                found = read_class_list(content)
                if found.encoding == "mac-roman":  # chardet's miss, which the teacher corrects.
                    assert "Zoë" in found.unclear[0].choices[encoding]
                    found = read_class_list(content, encoding=encoding)
                assert found.names == names, (mark, top, encoding)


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


# An export, with ⏎ between its lines, and its pupils.
EXPORTS = [
    # Canvas, Google Classroom, Moodle and SIMS.
    ('Student,ID,Quiz⏎    Points Possible,,10⏎"Hale, Mia",11,9', "Hale, Mia"),
    (
        "Student,ID,SIS User ID,Section,Quiz 1 (88)⏎,,,,Manual Posting⏎ Points Possible,,,,10⏎"
        '"Hale, Mia",11,a1,3B,9⏎"Page, Al",12,a2,3B,8⏎"Student, Test",13,,3B,',
        "Hale, Mia|Page, Al",
    ),
    (
        "Last Name,First Name,Email Address,Sums⏎Date,,,3 Sep⏎Points,,,10⏎Class average,,,8⏎"
        "Hale,Mia,m@example.org,9",
        "Mia Hale",
    ),
    ("First name / Last name,Email address,Roles⏎Mia Hale,m@example.org,Student", "Mia Hale"),
    ("First name,Surname,ID number,Quiz⏎Mia,Hale,1,9⏎Overall average,,,9", "Mia Hale"),
    ("Legal Surname,Legal Forename⏎Hale,Mia⏎Total: 1,", "Mia Hale"),
    ("Surname Forename,Reg Group,DOB⏎HALE Mia,3B,01/02/2019⏎Males: 0 Females: 1", "HALE Mia"),
    ("Legal Forename,Preferred Forename,Surname⏎Amelia,Mia,Hale⏎Ben,,Lie", "Mia Hale|Ben Lie"),
    ("Student Full Name,Homeroom⏎Mia Hale,Oak⏎Ben Lie,Oak", "Mia Hale|Ben Lie"),
    ("Parent Name,Pupil's Name,Teacher name⏎Jo Hale,Mia Hale,Al Fox", "Mia Hale"),
    ("Name (Last, First)\tGrade⏎Hale, Mia\t2⏎Lie, Ben\t2", "Hale, Mia|Lie, Ben"),
    ("First Name,Last Initial⏎Mia,B⏎Mia,K", "Mia B|Mia K"),
    ("Mia,B⏎Mia,K⏎Ben,L", "Mia B|Mia K|Ben L"),
    ("Mia Hale,m@example.org,Student⏎Ben Lie,b@example.org,Student", "Mia Hale|Ben Lie"),
    ("Name,Initial⏎Mia,B⏎Mia,K", "Mia B|Mia K"),
    ("No,Name,,Class⏎1,Mia,Hale,3B⏎2,Ben,Lie,3B", "Mia Hale|Ben Lie"),
    ("No,Name,No,Pupil name⏎1,Mia,3,Al⏎2,Ben,4,Zoe", "Mia|Ben|Al|Zoe"),
    ("Boys,Girls⏎Ben,Mia⏎Al,Zoe⏎,Di", "Ben|Al|Mia|Zoe|Di"),
    ("3A,3B⏎Ben Lie,Mia Hale", "Ben Lie|Mia Hale"),
    ("1,Mia,1,Al⏎2,Ben,2,Zoe", "Mia|Ben|Al|Zoe"),
    # Teams.
    (
        "1. Summary⏎Meeting title\tSums⏎Attended participants\t1⏎⏎2. Participants⏎"
        "Name\tFirst Join\tEmail\tRole⏎Mia Hale\t9/1/26, 9:00\tm@example.org\tAttendee",
        "Mia Hale",
    ),
    # Norwegian.
    ("For- og mellomnavn;Etternavn⏎Ida Marie;Lund", "Ida Marie Lund"),
    ("Kallenavn⏎Ida⏎Per", "Ida|Per"),
    ("Navn⏎Ida Lund⏎Side 1 av 1", "Ida Lund"),
    ("Elevens fornavn;Elevens etternavn⏎Ida;Lund⏎Antall elever: 1;", "Ida Lund"),
    ("Skole:;Lia skole⏎Klasse:;3B⏎Nr.;Elevnavn;Foresatt 1⏎1;Ida Lund;Per Lund", "Ida Lund"),
    ("Etternavn, fornavn;Kjønn⏎Lund, Ida;J⏎Gutter: 0;⏎Jenter 1;", "Lund, Ida"),
    ("Nr;Navn;;Nr;Navn⏎1;Ida;;3;Per⏎2;Åse;;;", "Ida|Åse|Per"),
    # Japanese.
    ("番号,氏名⏎1,山田　花子⏎,男子 0名⏎,女子１名⏎,計 1名", "山田　花子"),
    ("児童生徒氏名⏎山田 花子⏎以上", "山田 花子"),
    ("番号,氏名,番号,氏名⏎1,山田 花子,3,林 健⏎2,森 一男,,", "山田 花子|森 一男|林 健"),
    ("1,山田 花子,3,林 健⏎2,森 一男,4,原 愛", "山田 花子|森 一男|林 健|原 愛"),
    (
        "令和8年度 名簿⏎番号,氏名（ふりがな）,氏名（漢字）,保護者氏名⏎1,はやし けん,林 健,林 愛",
        "林 健",
    ),
    ("学年,組,姓,名,姓かな,名かな⏎1,2,林,健,はやし,けん", "林 健"),
    ("はなこ、けん、あい", "はなこ|けん|あい"),
    ("、".join(["はなこ"] * 60), "|".join(["はなこ"] * 60)),
    ("氏名⏎はやし⏎林⏎もり⏎森⏎はら⏎原⏎たに⏎谷", "林|森|原|谷"),
    # Typed, or copied from a PDF.
    ("1. Hale, Mia⏎2. Lie, Ben", "Hale, Mia|Lie, Ben"),
    ("1. Hale, Mia", "Hale, Mia"),
    ("1 Mia Hale⏎2 Jimmy Page⏎Page 1 of 2⏎10 Sum Li", "Mia Hale|Jimmy Page|Sum Li"),
    ("• Mia⏎• Ben⏎- 1 -", "Mia|Ben"),
    ("a) Mia⏎b) Ben", "Mia|Ben"),
    ("Mia Hale <m@example.org>; Ben Lie <b@example.org>", "Mia Hale|Ben Lie"),
    ("1 Mia Hale 1 Cy Fox⏎2 Ben Lie 2 Al Wu", "Mia Hale|Ben Lie|Cy Fox|Al Wu"),
    ("Name       Teacher⏎Mia Hale   Jo Fox", "Mia Hale"),
    ("Mia, Ben, Cy", "Mia|Ben|Cy"),
    ("1 Mia Hale 3 Cy Fox⏎2 Ben Lie", "Mia Hale|Ben Lie|Cy Fox"),
    ("No. Name Gender DOB⏎1 Mia Hale F 1/2/19⏎2 Ben Lie M 3/4/19", "Mia Hale|Ben Lie"),
    ("Mia Hale <m@example.org>⏎Ben Lie <b@example.org>", "Mia Hale|Ben Lie"),
    (
        "Lia skole⏎Nr Navn Klasse⏎1 Lund, Ida 3B⏎2 Ås, Per 3B⏎Utskrift 01.09.2026",
        "Lund, Ida|Ås, Per",
    ),
    ("1年2組⏎番号 氏名 性別⏎１　山田 花子 女⏎２　林 健 男⏎1 / 1 ページ", "山田 花子|林 健"),
    ("1 山田 花子 3 林 健⏎2 森 一男", "山田 花子|森 一男|林 健"),
    ("①はなこ⏎②けん", "はなこ|けん"),
]


@pytest.mark.parametrize(("text", "names"), EXPORTS)
def test_exports_give_their_pupils_without_a_doubt(text, names):
    found = read_class_list(text.replace("⏎", "\r\n").encode())
    assert found.names == names.split("|")
    assert [line for line in found.lines if line.doubt] == []


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("Class 3B⏎No,Name⏎1,Ada⏎2,⏎Total: 2", {1: "Left", 4: "Left", 5: "Left"}),
        ("Mia Hale⏎Ben⏎mia  hale", {1: "more than once", 3: "more than once"}),
        ("林 健⏎林　健", {1: "more than once", 2: "more than once"}),
        ("Sunflowers⏎⏎Ada⏎Ben", {1: "unlike"}),
        ("Sunflowers⏎1 Ada⏎2 Ben", {1: "unlike"}),
        ("No,Name⏎1,Ada⏎2,Ben⏎,Checked by Jo", {4: "unlike"}),
        ("Name,Class⏎Lee,Ada,3B", {2: "unlike"}),
        ("Emma 2⏎Ada⏎Ben", {1: "digits"}),
        ('Ada⏎"Ben⏎Cy', {2: "signs"}),
        ("Ada⏎Page⏎Ben", {2: "may not be"}),
        ("Given⏎Ada", {1: "Left"}),
        ("Ada⏎Ben⏎Cy⏎Names⏎Di", {4: "may not be"}),
        ("Ada Lee 3B Cy Fox 3C⏎Ben Lie 3B Di Wu 3C", {1: "may not be", 2: "may not be"}),
        ("Name,Class,,⏎Ada,3B,,Cy", {2: "unlike"}),
        ("Ada⏎BjÃ¸rn", {2: "damaged"}),
        ("Ada⏎Franz List", {2: "may not be"}),
        ("Ada⏎" + "x" * 81, {2: "Left"}),
    ],
)
def test_doubtful_repeated_and_omitted_lines_are_marked(text, marked):
    lines = read_class_list(text.replace("⏎", "\n")).lines
    found = {line.number: mark for line, mark in zip(lines, marks(lines), strict=True) if mark}
    assert found.keys() == marked.keys()
    assert all(marked[number] in mark for number, mark in found.items())


@pytest.mark.parametrize("encoding", ["mac-roman", "windows-1252"])
@pytest.mark.parametrize(
    "name",
    [
        "María Muñoz",
        "Ana García",
        "Muñoz",
        "Ramón",
        "José",
        "Kåre",
        "Bjørn",
        "Øystein",
        "Åse",
        "Zoë",
        "O’Neil",
        "Müller",
    ],
)
def test_the_right_spelling_of_a_single_name_is_always_on_offer(name, encoding):
    content = f"{name}\nLi".encode(encoding)
    found = read_class_list(content)
    offered = found.unclear[0].choices if found.unclear else {found.encoding: found.names[0]}
    assert (offered[encoding], next(iter(offered))) == (name, found.encoding)
    assert read_class_list(content, encoding=encoding).names == [name, "Li"]


@pytest.mark.parametrize("encoding", ["mac-roman", "windows-1252", "utf-8", "utf-16"])
@pytest.mark.parametrize(
    "names",
    [
        ["Bjørn Ødegård", "Åse Sæther", "Kåre Lie", "Ida Lund"],
        ["Jürgen Müller", "Björn Weiß", "Lena Schäfer"],
        ["Zoë Lefèvre", "Chloé Martin", "François Noël"],
    ],
)
def test_a_few_names_tell_the_encoding_and_unicode_leaves_no_choice(names, encoding):
    found = read_class_list("\n".join(names).encode(encoding))
    assert (found.names, found.encoding) == (names, encoding)
    assert not (found.unclear and encoding.startswith("utf"))


@pytest.mark.parametrize("encoding", [None, "windows-1252"])
@pytest.mark.parametrize("content", [b"%PDF-1.7", b"{\\rtf1 Ada}", b"\xd0\xcf\x11\xe0\0\0"])
def test_a_document_is_never_taken_for_names(content, encoding):
    with pytest.raises(DosError, match=r"Save (it|the list) as"):
        read_class_list(content, encoding=encoding)


@pytest.mark.parametrize(
    ("source", "option", "value", "names"),
    [
        ("Björn\nLi".encode("mac-roman"), "encoding", "mac-roman", ["Björn", "Li"]),
        ("ﾔﾏﾀﾞ\nｻﾄｳ".encode("cp932"), "encoding", "shift_jis", ["ﾔﾏﾀﾞ", "ｻﾄｳ"]),
        ("Ada Lee,Mary Lee\nBen Lie,Tom Lie", "column", "2", ["Mary Lee", "Tom Lie"]),
        ("Ada,Lee,Oslo\nBen,Lie,Bodø", "column", "1,2", ["Ada Lee", "Ben Lie"]),
        ("Ada,Cy\nBen,Di", "column", "1+2", ["Ada", "Ben", "Cy", "Di"]),
        ("Ada,Di\nBen,\nCy,", "column", "1+2", ["Ada", "Ben", "Cy", "Di"]),
        ("Name,Name\nAda,Mary", "column", "1", ["Ada"]),
    ],
)
def test_an_unclear_list_offers_a_choice_that_reads_it(source, option, value, names):
    (unclear,) = read_class_list(source).unclear
    assert unclear.option == option
    assert value in unclear.choices
    assert read_class_list(source, **{option: value}).names == names


@pytest.mark.parametrize("number", ["12 ", "12. ", "12) ", "No. 12 ", "１２　", "3-12 ", "1.12 "])
@pytest.mark.parametrize(
    "name", ["(Ben) Olsen", "“Ben” Olsen", "'Ana Lee", "（林）健", "Ben Olsen"]
)
def test_numbering_goes_whole(number, name):
    assert read_class_list(f"11 Ada Lee\n{number}{name}").names == ["Ada Lee", name]
    assert read_class_list(f"Name;Class\n{number}{name};3B").names == [name]


@pytest.mark.parametrize(
    "text", ["12 & Ben", "12/13 Ben", "24olsen", "12_ben", "100% Ben", "12 ?Ben"]
)
def test_a_number_that_is_not_numbering_stays_whole_and_is_marked(text):
    line = read_class_list(f"Ada\nCy\n{text}").lines[-1]
    assert (line.text, bool(line.doubt)) == (text, True)


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("mhale⏎blie", "mhale blie"),
        ("Mia.Hale⏎B.Lie", "Mia.Hale B.Lie"),
        ("24mhale,3B⏎blie12,3B", "24mhale blie12"),
        ("Username⏎MHale⏎BLie", "MHale BLie"),
        ("Brukernavn;Klasse⏎MIHA;3B⏎BELI;3B", "MIHA BELI"),
        ("ユーザー名⏎Hana⏎Ken", "Hana Ken"),
        ("Name⏎mia_h⏎ben_l⏎Cy Fox", "mia_h ben_l"),
        ("Username,Name⏎mhale,Mia⏎blie,Ben", ""),
        ("Ada⏎ben⏎Cy", ""),
        ("A.J.⏎T.J.", ""),
        ("mia hale⏎ben lie", ""),
        ("はなこ⏎けん", ""),
    ],
)
def test_usernames_are_marked(text, marked):
    lines = [line for line in read_class_list(text.replace("⏎", "\n")).lines if line.kept]
    assert [line.text for line in lines if "username" in line.doubt] == marked.split()


def test_skip_says_where_the_list_starts():
    assert read_class_list("Sunflowers\nAda", skip=1).names == ["Ada"]
    assert read_class_list("Franz List\nAda", skip=0).names == ["Franz List", "Ada"]


def workbook(*sheets, padding=0):
    book, file = openpyxl.Workbook(), BytesIO()
    for rows in sheets:  # After the first sheet, which stays empty.
        sheet = book.create_sheet("3B")
        for row in rows:
            sheet.append(row)
    book.save(file)
    with ZipFile(file, "a", ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(padding))
    return file.getvalue()


def test_a_workbook_is_read_like_any_table():
    rows = [["Klasseliste"], [], ["Nr", "Etternavn", "Fornavn"], [1, "Ås", "Per"], ["Sum", 1]]
    found = read_class_list(workbook(rows, [["Ada"]]))
    assert found.names == ["Per Ås"]
    assert found.notes == ["Only the sheet “3B” was read."]


def test_a_column_can_be_chosen_by_an_unknown_header():
    assert read_class_list("Adult,Kid\nMary,Ada\nTom,Ben", column="kid").names == ["Ada", "Ben"]


REFUSALS = {
    "no names": b"Name\n",
    "Save it as .xlsx": b"%PDF-1.7",
    "damaged": workbook([["Ada"]])[:-30],
    "unpacks to over": workbook([["Ada"]], padding=MAX_UNPACKED),
    "over 2000 lines": "a\n" * 400_000,
    "limit is 1000 names": workbook([["Ada"]] * 2001),
    "1001 names": "Ada\n" * 1001,
    "1 MB": b"a" * (MAX_BYTES + 1),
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
