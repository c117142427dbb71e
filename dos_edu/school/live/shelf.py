"""The lessons that a class can be given: the kit's, and the notebooks in the teacher's folder."""

import asyncio
import json
import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from dos_edu.activities.catalog import LESSONS
from dos_edu.errors import DosError
from dos_edu.hosts.jupyter.folder import SHIPPED
from dos_edu.hosts.own_lessons import read_notebook, title_of
from dos_edu.hosts.page_cells import page_of
from dos_edu.hosts.parts.keys import Memory
from dos_edu.hosts.parts.reading import CELL_SECONDS, Reading, read_lesson
from dos_edu.hosts.parts.trial import try_out
from dos_edu.i18n import _, language
from dos_edu.school.live.database import Database
from dos_edu.school.live.lesson_files import (
    Stamp,
    Stamps,
    files_beside,
    is_like,
    is_the_teachers,
    notebooks_in,
    text_of,
)
from dos_edu.school.live.quick import QUICK, QuickQuestion, reading_of

WAIT_SECONDS = 5  # For a caller that cannot wait in the background.
_ONE_AT_A_TIME = threading.Lock()  # A reading changes the folder that the process works in.
_log = logging.getLogger("dos_edu")


class Offer(NamedTuple):
    """A lesson to choose. Its `page` is a kit lesson's name, or the path of a teacher's."""

    page: str
    title: str
    problem: str = ""
    is_own: bool = False
    is_loading: bool = False


@dataclass(eq=False)
class _Notebook:
    """One of the teacher's notebooks. It is first run when she asks for it."""

    page: str
    title: str
    stamp: Stamp | None = None  # None while there is no such file.
    is_offered: bool = True
    reading: Reading | None = None  # The last good one.
    problem: str = ""
    text: str | None = None  # What was last run, with the files that lay `beside` it then.
    beside: Stamps = field(default_factory=dict)
    is_loading: bool = False


class Look(NamedTuple):
    """What is on the disk: the notebooks, and what lies beside those that have been run."""

    notebooks: Stamps
    beside: dict[str, Stamps]


class Shelf:
    """Readings by page. Under an event loop, notebooks are read in the background.

    `changed` is called when there is a new offer, reading or problem.
    """

    def __init__(
        self, folder: Path | None, database: Database, changed: Callable[[], object]
    ) -> None:
        self.folder, self._database, self._changed = folder and folder.resolve(), database, changed
        self._kit: dict[tuple[str, str], Reading] = {}
        self._own: dict[str, _Notebook] = {}
        self._lang = "en"  # The teacher's, when she last asked.
        self._waiting: tuple[_Notebook, Callable[[], object]] | None = None
        self._failure: tuple[Reading | None, str] = None, ""
        self._quick: QuickQuestion | None = None
        with suppress(ValueError, TypeError):
            self._quick = QuickQuestion(*json.loads(database.setting(QUICK)))
        self._take(self.scan())

    def ask(self, question: QuickQuestion) -> None:
        """Make it the page `QUICK`, unless something is wrong with it."""
        reading_of(question, question.lang)
        self._database.keep(QUICK, json.dumps(question))
        self._quick = question

    def offers(self, lang: str) -> list[Offer]:
        """The teacher's notebooks by title, and then the kit's lessons of text and blocks."""
        self._lang = lang
        own = [
            Offer(one.page, self.title(one.page, lang), one.problem, True, one.is_loading)
            for one in self._own.values()
            if one.stamp and one.is_offered
        ]
        kit = [Offer(page, self.title(page, lang)) for page in LESSONS if _is_essay(page)]
        return sorted(own, key=lambda offer: (offer.title.casefold(), offer.page)) + kit

    def title(self, page: str, lang: str) -> str:
        if page == QUICK and self._quick:
            return self.reading(page, lang).title
        if page in LESSONS:
            with language(lang):
                return _(LESSONS[page].title)
        one = self._find(page)
        return one.title if one else Path(page).stem

    def reading(self, page: str, lang: str) -> Reading:
        """The last good one, or else a `DosError` that says why there is none."""
        if page == QUICK and self._quick:
            return reading_of(self._quick, lang)
        if _is_essay(page):
            if (page, lang) not in self._kit:
                name = f"{lang}/{page}.ipynb"
                self._kit[page, lang] = read_lesson(SHIPPED / name, name, seconds=None).checked()
            return self._kit[page, lang]
        one = self._find(page)
        if one and one.text is None and not one.is_loading:
            self._lang = lang
            self._read(one, wait=WAIT_SECONDS)
        if one and one.reading:
            return one.reading
        with language(lang):
            busy = _("{name} is still being read. Try again in a moment.").format(name=page)
        raise DosError(busy if one and one.is_loading else self.problem(page, lang))

    def when_read(self, page: str, lang: str, then: Callable[[], object]) -> None:
        """Call `then` once the notebook has run well as it is saved. The latest wish counts."""
        self._lang, self._waiting = lang, None
        self.look()
        one = self._find(page)
        if one and (one.is_loading or one.problem or not one.reading):
            self._waiting = one, then
            self._read(one)
        else:
            self.reading(page, lang)
            then()

    def problem(self, page: str, lang: str) -> str:
        """What the teacher should know about a lesson that she has given, if anything."""
        one, reading = self._find(page), self._at_hand(page, lang)
        with language(lang):
            if page.endswith(".ipynb") and not (one and one.stamp):
                problem = _("{name} is no longer in {folder}.").format(
                    name=page, folder=self.folder
                )
            else:
                problem = one.problem if one else ""
            if problem and reading:
                return "\n".join([_("Pupils keep the last version that worked."), problem])
            if reading and self._failure[0] is reading:
                return "\n".join(
                    [_("A function in this lesson failed for a pupil."), self._failure[1]]
                )
        return problem

    def report(self, page: str, lang: str, failure: str) -> None:
        """One of this lesson's functions has failed at a tap. Its next reading forgets that."""
        self._failure = self._at_hand(page, lang), failure

    def _at_hand(self, page: str, lang: str) -> Reading | None:
        one = self._find(page)
        return one.reading if one else self._kit.get((page, lang))

    def look(self) -> None:
        self.notice(self.scan())

    def scan(self) -> Look:
        """It changes nothing, so another thread can do it."""
        if not self.folder:
            return Look({}, {})
        used = [(one.page, one.text) for one in [*self._own.values()] if one.text is not None]
        beside = {page: files_beside(self.folder / page, text) for page, text in used}
        return Look(notebooks_in(self.folder), beside)

    def notice(self, look: Look) -> None:
        if self._take(look):
            self._changed()

    def _take(self, look: Look) -> bool:
        """Says whether anything is new."""
        is_news = False
        for one in [one for one in self._own.values() if one.stamp]:
            if one.page not in look.notebooks and not one.is_loading:
                self._follow(one, look.notebooks)
                is_news = True
        for page, stamp in look.notebooks.items():
            one = self._own.setdefault(page, _Notebook(page, Path(page).stem))
            is_stale = one.stamp != stamp or one.beside != look.beside.get(page, one.beside)
            if is_stale and not one.is_loading:
                self._catch_up(one, stamp, look.beside.get(page, one.beside))
                is_news = True
        return is_news

    def _follow(self, one: _Notebook, notebooks: Stamps) -> None:
        """A notebook that has been renamed stays the same lesson, with the same answers."""
        known = {page for page, other in self._own.items() if other.stamp}
        new = [page for page in notebooks if page not in known]
        moved = [page for page in new if notebooks[page] == one.stamp]
        if self.folder and one.reading:  # It may have been saved at once under its new name.
            moved += [page for page in new if is_like(self.folder / page, one.reading.page)]
        one.stamp, before = None, one.page
        if moved:
            one.page, memory = moved[0], self._database.setting(f"lesson:{before}")
            self._own[one.page] = self._own.pop(before)
            if memory:
                self._keep(f"lesson:{one.page}", memory)
                self._keep(f"lesson:{before}", "")
                self._keep(f"moved:{before}", one.page)
                self._keep(f"moved:{one.page}", "")

    def _find(self, page: str) -> _Notebook | None:
        """A class that was given a notebook under its old name follows it."""
        passed = set()
        while page.endswith(".ipynb") and page not in self._own and page not in passed:
            passed.add(page)
            page = self._database.setting(f"moved:{page}")
        return self._own.get(page)

    def _catch_up(self, one: _Notebook, stamp: Stamp, beside: Stamps) -> None:
        assert self.folder
        one.stamp, one.is_offered = stamp, is_the_teachers(self.folder, one.page)
        try:
            with language(self._lang):
                notebook = read_notebook(self.folder / one.page)
        except DosError as error:
            one.problem, one.beside = str(error), beside
            return
        one.title = title_of(notebook, one.page).encode(errors="replace").decode()
        if one.text is None:
            one.problem = ""
        elif one.problem or (one.text, one.beside) != (text_of(notebook), beside):
            self._read(one)

    def _read(self, one: _Notebook, wait: float = 0) -> None:
        """In a thread, so that a slow cell holds up no tap."""
        if one.is_loading:
            return
        assert self.folder
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            loop = None
        file, memory, lang = self.folder / one.page, self._memory(one.page), self._lang
        results: list[_Result] = []
        context = copy_context()  # What is redrawn afterward needs the class's time limit.

        def work() -> None:
            with language(lang):
                results.append(_tried_and_read(file, one.page, memory))
            if loop:
                with suppress(RuntimeError):  # The server has stopped.
                    loop.call_soon_threadsafe(finish, context=context)

        def finish() -> None:
            if results:
                self._finish(one, results.pop())

        one.is_loading = True
        thread = threading.Thread(target=work, daemon=True)
        thread.start()
        thread.join(wait if loop else None)
        finish()

    def _finish(self, one: _Notebook, result: "_Result") -> None:
        one.is_loading, one.text, one.beside = False, result.text, result.beside
        one.reading, one.problem = result.reading or one.reading, result.problem
        if result.reading:
            self._keep(f"lesson:{one.page}", json.dumps(result.reading.memory))
        if self._waiting and self._waiting[0] is one:
            then, self._waiting = self._waiting[1], None
            try:
                if result.reading:
                    then()
            except DosError as error:
                one.problem = str(error)
        self._changed()

    def _memory(self, page: str) -> Memory:
        with suppress(ValueError, TypeError):
            return Memory(*json.loads(self._database.setting(f"lesson:{page}")))
        return Memory()

    def _keep(self, name: str, value: str) -> None:
        with suppress(DosError):  # The board tells of a full disk, and the lesson can go on.
            self._database.keep(name, value)


def _is_essay(page: str) -> bool:
    return page in LESSONS and not LESSONS[page].view


class _Result(NamedTuple):
    reading: Reading | None
    problem: str
    text: str
    beside: Stamps


def _tried_and_read(file: Path, name: str, memory: Memory) -> _Result:
    reading, problem, text, before = None, "", "", {}
    try:
        notebook = read_notebook(file)
        text = text_of(notebook)
        before = files_beside(file, text)
        if not page_of(notebook, name)["cells"]:
            raise DosError(_("{name} has nothing to show to pupils yet.").format(name=name))
        try_out(file, name, notebook, memory, CELL_SECONDS)
        with _ONE_AT_A_TIME:
            reading = read_lesson(file, name, notebook, memory).checked()
    except DosError as error:
        problem = str(error)
    except Exception as error:  # Or the notebook would be loading forever.
        _log.exception("%s cannot be read", name)
        problem = f"{type(error).__name__}: {error}"
    # A module that was saved meanwhile is news. A file that the cells themselves wrote is not.
    modules = {path: stamp for path, stamp in before.items() if path.endswith(".py")}
    return _Result(reading, problem, text, files_beside(file, text) | modules)
