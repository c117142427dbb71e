from random import Random
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest

from dos_edu.cli import main
from dos_edu.learner.progress import MAX_BYTES, Progress
from dos_edu.school.results import zips as report_zip
from dos_edu.school.results.hand_ins import MAX_FILES, HandIns
from tests.pupils import zipped

ANN, BEN = (Progress(name=name).to_json() for name in ("Ann", "Ben"))


def read(content):
    hand_ins = HandIns()
    hand_ins.add("c.zip", content)
    return {pupil.label: pupil.files for pupil in hand_ins.pupils()}, dict(list(hand_ins.refused))


def test_folders_and_inner_zips_are_read_and_clutter_is_not():
    clutter = ["A/", "__MACOSX/A/p.json", ".DS_Store", "index.html", "A/Thumbs.db"]
    files = {"./A/p.json": ANN, "B\\w.ZIP": zipped({"p.json": BEN}), "e.docx": zipped({"x": ""})}
    pupils, refused = read(zipped(dict.fromkeys(clutter, "") | files))
    assert pupils == {"Ann": ("c.zip/./A/p.json",), "Ben": ("c.zip/B/w.ZIP/p.json",)}
    assert list(refused) == ["c.zip/e.docx"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Bjørn", "cp850"),
        ("José", "cp850"),
        ("Åse", "cp865"),
        ("さくら", "cp932"),
        ("能美", "cp932"),
        ("颯太", "cp932"),
        ("凛", "cp932"),
        ("髙橋", "cp932"),
        ("Bjørn", "utf-8"),
    ],
)
def test_names_in_an_unstated_encoding(name, encoding):
    raw = f"{name}/p.json".encode(encoding)  # A short stand-in may occur in the packed bytes too.
    content = zipped({"Q" * len(raw): ANN}).replace(b"Q" * len(raw), raw)
    assert read(content) == ({"Ann": (f"c.zip/{name}/p.json",)}, {})


def test_the_command_says_how_it_read_the_names_and_takes_another_encoding(tmp_path, capsys):
    raw, path = "Łucja".encode("cp852"), tmp_path / "c.zip"
    path.write_bytes(zipped({"p.json": ANN, "QQQQQ.txt": "?"}).replace(b"QQQQQ", raw))
    command = ["report", str(path), "-o", str(tmp_path / "out.csv")]
    assert main(command) == 0
    assert "Read the names in c.zip as " in capsys.readouterr().err
    assert main([*command, "--encoding", "cp852"]) == 0
    assert "Left out c.zip/Łucja.txt" in capsys.readouterr().err
    assert main([*command, "--encoding", "klingon"]) == 1
    assert "no encoding klingon" in capsys.readouterr().err


def locked():
    content = bytearray(zipped({"p.json": BEN}))
    content[content.rindex(b"PK\1\2") + 8] |= 1
    return bytes(content)


@pytest.mark.parametrize(
    ("inner", "cause"),
    [
        (locked(), "password"),
        (zipped({"p": BEN})[:-30], "damaged"),
        (zipped({"p": BEN}, ZIP_STORED).replace(b"Ben", b"Bob"), "damaged"),
        (zipped({"p": BEN}, ZIP_BZIP2), "unusual"),
        (zipped({}), "no progress files"),
        (zipped({"p": bytes(9 * MAX_BYTES)}), "too large"),
        (zipped({"b.zip": zipped({"c.zip": zipped({"p": BEN})})}), "inside too many"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named_and_the_rest_count(inner, cause):
    pupils, refused = read(zipped({"in.zip": inner, "p.json": ANN}))
    [reason] = refused.values()
    assert list(pupils) == ["Ann"]
    assert cause in reason


def test_inner_zips_share_the_limits_and_past_them_nothing_counts(monkeypatch):
    many = zipped({str(number): ANN for number in range(MAX_FILES // 2)})
    large = zipped({str(number): ANN.ljust(MAX_BYTES) for number in range(3)})
    assert read(zipped({"a.zip": many}))[1] == {}
    assert "more than 2,000 files" in read(zipped({"a.zip": many, "b.zip": many}))[1]["c.zip"]
    monkeypatch.setattr(report_zip, "MAX_UNPACKED", 4 * MAX_BYTES)
    assert read(zipped({"a.zip": large}))[1] == {}
    pupils, refused = read(zipped({"a.zip": large, "b.zip": large}))
    assert not pupils
    assert "more than 20 MB" in refused["c.zip"]


def test_a_changed_byte_gives_a_message_or_the_true_pupil():
    whole, rng = zipped({"Å/p.json": ANN}), Random(1)
    for at in list(range(len(whole))) * 5:
        pupils, refused = read(whole[:at] + rng.randbytes(1) + whole[at + 1 :])
        assert list(pupils) == ["Ann"] or (refused and not pupils)


def test_the_command_reads_a_zip_that_is_larger_than_a_progress_file(tmp_path, capsys):
    files = {"A/p.json": ANN, "B/p.json": BEN, ".padding": bytes(2 * MAX_BYTES)}
    (tmp_path / "download").write_bytes(zipped(files, ZIP_STORED))
    assert main(["report", str(tmp_path), "-o", str(tmp_path / "r.csv")]) == 0
    assert capsys.readouterr().err == "Pupils: 2. Files: 2.\n"
