"""The parts that run in Pyodide, here on the ordinary Python."""

import json
import marshal
import sys
from importlib import import_module
from io import BytesIO
from zipfile import ZipFile

import pytest

from dos_edu.errors import DosError
from dos_edu.hosts.site.inside.host import WorkerHost
from dos_edu.hosts.site.inside.on_demand import DownloadError, LibraryFinder, PackageFinder


def zipped(files):
    with ZipFile(content := BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def library(files):
    modules = {
        file.removesuffix("/__init__").replace("/", "."): (
            f"{file}.pyc",
            marshal.dumps(compile(code, file, "exec")),
        )
        for file, code in files.items()
    }
    return zipped({"modules": marshal.dumps(modules)})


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
    rest = {"deck_of/wild/__init__": "", "deck_of/wild/two": "N=12", "deck_of/red": "N=24"}
    replies = {"library/part-deck_of.zip": library(rest)}
    left_out = {"part-deck_of.zip": ["deck_of.wild", "deck_of.wild.two", "deck_of.red"]}
    add_finder(LibraryFinder(left_out, replies.pop))
    import_module("deck_of")
    with pytest.raises(ModuleNotFoundError):
        import_module("deck_of.purple")
    assert replies
    assert (import_module("deck_of.wild.two").N, import_module("deck_of.red").N) == (12, 24)


def test_an_archive_that_was_fetched_ahead_is_not_fetched_again(add_finder):
    add_finder(finder := LibraryFinder({"ahead.zip": ["deck_of"]}, {}.pop))
    finder.add(library({"deck_of": "N=108"}))
    assert import_module("deck_of").N == 108


class Page:
    """The browser's side of a worker. `stored` is what it keeps."""

    def __init__(self, stored=(), **options):
        self.posted, self.stored = [], dict(stored)
        self.host = WorkerHost(lambda text: self.posted.append(json.loads(text)), **options)
        self.send("records", stored=self.stored)

    def send(self, line, **message):
        self.posted.clear()
        self.host.receive(json.dumps([line, message]))
        reply = dict(self.posted)
        changes = reply.get("records", {}).get("store", {}).get("changes", {})
        self.stored |= {key: text for key, (_before, text) in changes.items()}
        return reply

    def run(self, code):
        return self.send("cell", code=code)["cell"]

    def answer(self, part, text):
        return self.send("desk", part=part, id=text, key="answer", arguments=[{"answer": text}])


def test_work_is_stored_before_it_is_shown_and_a_confirmation_draws_nothing():
    page = Page()
    opened = page.send("cell", view="02_double_matches", lang="nb")
    (screen,) = opened["cell"]["screens"]
    assert screen["lang"] == "nb"
    answer = page.send("desk", part=screen["part"], id=1, key="deal", arguments=[])
    assert (list(answer), answer["desk"]["answered"]) == (["records", "desk"], 1)
    assert page.send("records", written=answer["records"]["store"]["name"]) == {}


ASK = 'from dos_edu import lessons\nlessons.question("Two?", 2, id="two")'


def test_a_block_answers_before_the_next_cell_has_run_and_is_solved_on_the_next_visit():
    page = Page()
    (screen,) = (shown := page.run(ASK))["screens"]
    assert f'data-part="{screen["part"]}"' in shown["html"]
    assert 'data-solved="false"' in screen["html"]
    assert 'data-solved="true"' in page.answer(screen["part"], "2")["desk"]["html"]
    assert 'data-solved="true"' in Page(page.stored).run(ASK)["screens"][0]["html"]


def test_a_block_with_no_id_stores_nothing_as_in_jupyter():
    page = Page()
    (screen,) = page.run(ASK.replace(', id="two"', ""))["screens"]
    assert 'data-solved="true"' in page.answer(screen["part"], "2")["desk"]["html"]
    assert page.stored == {}


@pytest.mark.parametrize("failure", ["1 / 0", "while True: pass", "input()", "exit()"])
def test_a_failing_cell_costs_only_itself(failure):
    page = Page(seconds=1)
    shown = page.run(f"n = 21\nprint('Before')\n{failure}")
    assert ("Before" in shown["html"], shown["error"]["isLost"]) == (True, False)
    assert ("42" in (shown := page.run("2 * n"))["html"], "error" in shown) == (True, False)


@pytest.mark.parametrize("seconds", [None, 60])
def test_a_lost_download_is_no_fault_of_the_cell(add_finder, tmp_path, seconds):
    def fetch(_file):
        raise DownloadError("No network")

    add_finder(PackageFinder({"deck_of": "deck.zip"}, fetch, tmp_path))
    assert Page(seconds=seconds).run("import deck_of")["error"]["isLost"]
