"""The parts that run in Pyodide, here on the ordinary Python."""

import json
import sys
from importlib import import_module
from io import BytesIO
from zipfile import ZipFile

import pytest

from dos_edu.errors import DosError
from dos_edu.hosts.site.inside.host import WorkerHost
from dos_edu.hosts.site.inside.on_demand import LibraryFinder, PackageFinder


def zipped(files):
    with ZipFile(content := BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


@pytest.fixture
def add_finder(monkeypatch):
    yield lambda finder: monkeypatch.setattr(sys, "meta_path", [*sys.meta_path, finder])
    for name in [name for name in sys.modules if name.startswith("deck_of")]:
        del sys.modules[name]


def test_a_package_that_did_not_arrive_is_asked_for_again(add_finder, tmp_path):
    replies = [zipped({"deck_of/__init__.py": "from .cards import N", "deck_of/cards.py": "N=108"})]
    replies.append(None)

    def fetch(_file):
        if reply := replies.pop():
            return reply
        raise DosError("No network")

    add_finder(PackageFinder({"deck_of": "deck.zip"}, fetch, tmp_path))
    with pytest.raises(DosError):
        import_module("deck_of")
    assert import_module("deck_of").N == 108


def test_the_rest_of_a_package_joins_the_part_that_came_at_the_start(
    add_finder, tmp_path, monkeypatch
):
    (start := tmp_path / "start.zip").write_bytes(zipped({"deck_of/__init__.py": ""}))
    monkeypatch.syspath_prepend(start)
    rest = {"deck_of/wild/__init__.py": "", "deck_of/wild/two.py": "N=12", "deck_of/red.py": "N=24"}
    replies = {"library/part-deck_of.zip": zipped(rest)}
    left_out = ["deck_of.wild", "deck_of.wild.two", "deck_of.red"]
    add_finder(LibraryFinder(left_out, replies.pop, tmp_path))
    import_module("deck_of")
    with pytest.raises(ModuleNotFoundError):
        import_module("deck_of.purple")
    assert replies
    assert (import_module("deck_of.wild.two").N, import_module("deck_of.red").N) == (12, 24)


def test_work_is_stored_before_it_is_shown_and_a_confirmation_draws_nothing():
    posted = []
    host = WorkerHost("02_double_matches", "nb", lambda text: posted.append(json.loads(text)))

    def send(line, **message):
        posted.clear()
        host.receive(json.dumps([line, message]))
        return dict(posted)

    assert send("desk", id=0, key="deal", arguments=[]) == {}
    assert send("records", stored={})["desk"]["lang"] == "nb"
    answer = send("desk", id=1, key="deal", arguments=[])
    assert (list(answer), answer["desk"]["answered"]) == (["records", "desk"], 1)
    assert send("records", written=answer["records"]["store"]["name"]) == {}
