from pathlib import Path

import pytest

from dos_edu.cli import main
from dos_edu.learner.progress import MAX_BYTES
from dos_edu.school.results import hand_ins
from tests.pupils import generated_class, write_files


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("class [2b]").mkdir()
    write_files(generated_class(3), Path("class [2b]"))
    return Path("class [2b]")


@pytest.mark.parametrize("name", ["class [2b]", "class [2b]/*.json", "cl*/progress-?.json", "."])
def test_a_folder_or_a_wildcard_finds_the_files_also_the_second_time(name, folder, capsys):
    for _ in range(2):
        assert main(["report", name, "-o", str(folder / "out.CSV")]) == 0
        assert capsys.readouterr().err == "Pupils: 3. Files: 3.\n"
    content = (folder / "out.CSV").read_bytes()
    assert content.startswith(b'\xef\xbb\xbf"Pupil",')
    assert content.count(b"\r\n") == content.count(b"\r") == 4


def test_bad_files_are_named_and_the_rest_count(folder, capsys):
    (folder / "huge.json").write_bytes(b" " * 2 * MAX_BYTES)
    (folder / "essay.docx").write_bytes(b"PK\x03\x04")
    Path("empty").mkdir()
    assert main(["report", str(folder), "gone.json", "*.txt", "empty", "-o", "out.html"]) == 0
    said, page = capsys.readouterr().err, Path("out.html").read_text("utf-8")
    for name in ("huge.json", "essay.docx", "gone.json", "*.txt", "empty", "Pupils: 3."):
        assert name in said
        assert name in page


def test_the_language_is_used(folder):
    assert main(["report", str(folder), "--lang", "ja", "-o", "out.html"]) == 0
    assert 'lang="ja"' in Path("out.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["old.html", "cl*", "-o", "class [2b]/../old.html"], "one of the files to read"),
        (["cl*", "-o", "old.xlsx"], "must end in .html or .csv"),
        (["gone.json", "-o", "old.html"], "no report was written"),
        (["cl*", "-o", "old.html/out.html"], "out.html"),
    ],
)
def test_a_refusal_changes_no_file(arguments, message, capsys):
    Path("old.html").write_text("kept")
    before = set(Path().rglob("*"))
    assert main(["report", *arguments]) == 1
    assert message in capsys.readouterr().err
    assert (set(Path().rglob("*")), Path("old.html").read_text()) == (before, "kept")


def test_too_many_files_are_refused(folder, monkeypatch, capsys):
    monkeypatch.setattr(hand_ins, "MAX_FILES", 2)
    assert main(["report", str(folder), "-o", "out.html"]) == 1
    assert "at most 2 files" in capsys.readouterr().err


RELEASED = Path(__file__).with_name("released_output")  # How the first release's files start.
COMMANDS = {"report": ["report", "cl*"], "worksheet": ["worksheet"]}


@pytest.mark.parametrize("earlier", sorted(RELEASED.iterdir()), ids=lambda path: path.name)
def test_a_command_replaces_its_own_earlier_output_and_not_the_others(earlier):
    kind, lang = earlier.stem.split("-")
    output = Path(earlier.name)
    output.write_bytes(earlier.read_bytes())
    [other] = set(COMMANDS) - {kind}
    assert main([*COMMANDS[other], "-o", output.name]) == 1
    assert output.read_bytes() == earlier.read_bytes()
    for each in (lang, "en"):
        assert main([*COMMANDS[kind], "--lang", each, "-o", output.name]) == 0
    assert output.read_bytes() != earlier.read_bytes()


@pytest.mark.parametrize("content", [b'\xef\xbb\xbf"Pupil","Age"', b"<!doctype html>\n", b"\xff\0"])
@pytest.mark.parametrize("target", ["report a.csv", "report a.html", "worksheet a.html"])
def test_other_work_is_never_replaced(content, target, capsys):
    kind, name = target.split()
    Path(name).write_bytes(content)
    assert main([*COMMANDS[kind], "-o", name]) == 1
    assert f"{name} exists, and is not" in capsys.readouterr().err
    assert Path(name).read_bytes() == content
