"""What a build may replace, and what it says when it cannot start."""

import pytest

from dos_edu.cli import main
from dos_edu.errors import DosError
from dos_edu.hosts.site.build import replacing


def build(out, name):
    with replacing(out) as (site, _scratch):
        (site / name).write_text("built")


def names(folder):
    return {path.name for path in folder.iterdir()} - {"dos-edu-site.json"}


def test_a_site_replaces_an_empty_folder_or_a_site_and_leaves_nothing_beside_it(tmp_path):
    (out := tmp_path / "site").mkdir()
    build(out, "first")
    (out / ".DS_Store").touch()
    build(out, "second")
    assert (names(out), names(tmp_path)) == ({"second"}, {"site"})


def test_a_build_that_breaks_off_leaves_the_old_site(tmp_path):
    build(out := tmp_path / "site", "first")
    with pytest.raises(KeyboardInterrupt), replacing(out):
        raise KeyboardInterrupt
    assert (names(out), names(tmp_path)) == ({"first"}, {"site"})


@pytest.mark.parametrize("was_site", [False, True])
def test_a_folder_with_other_files_is_left_alone(tmp_path, was_site):
    (out := tmp_path / "site").mkdir()
    if was_site:
        build(out, "first")
    (out / "grades.csv").write_text("mine")
    before = names(out)
    for target in (out, out / "grades.csv", out / "grades.csv" / "inside"):
        with pytest.raises(DosError, match=r"[Cc]hoose"):
            build(target, "second")
    assert (names(out), (out / "grades.csv").read_text()) == (before, "mine")


def test_a_missing_tool_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["site", str(tmp_path / "site")]) == 1
    assert "npm" in capsys.readouterr().err
    assert names(tmp_path) == set()
