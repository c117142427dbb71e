"""A whole lesson on paper: a copy for each pupil, and the key."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.blocks.lab import Experiment
from dos_edu.errors import DosError
from dos_edu.hosts.parts.code_cells import code_cell
from dos_edu.hosts.parts.reading import Cell, Reading
from dos_edu.hosts.parts.running import Placed
from dos_edu.i18n import _, language
from dos_edu.school.paper import pages
from dos_edu.school.paper.experiments import played
from dos_edu.school.paper.forms import Form, OwnForm, form_of
from dos_edu.school.paper.sheets import SHAPES
from dos_edu.ui.desk import bundle

MAX_MEGABYTES = 200
_CSS = Html(bundle("formulas.css") + Path(__file__).with_name("lesson.css").read_text("utf-8"))
_FOLDED = re.compile(r"<details(?![^>]*\bopen\b)[^>]*>(.*?)</details>", re.DOTALL | re.IGNORECASE)


class _Own(NamedTuple):
    """A task that differs from pupil to pupil."""

    number: int
    cell: Cell
    lang: str
    form: OwnForm


class Printout:
    """A lesson with a copy for each pupil. The copies without a name are all alike.

    A pupil's numbers depend on their name and the `version` alone, so a copy can be printed again.
    """

    def __init__(self, reading: Reading, version: int = 1) -> None:
        self.reading, self.version = reading.checked(), version
        self._cells: dict[int, list[Html | _Own]] = {}  # By their place on the page.
        self._tasks = 0
        self.has_versions = False
        self._key: list[Html] = []
        self._shared_work = self._lay_out()
        self._copies: list[Html] = []
        self._own_keys: dict[int, Html] = {}  # By the pupil's seed.

    def steps(self, names: Sequence[str]) -> Iterator[None]:
        """Make a copy for each name. It yields often, so that a live class can go on meanwhile."""
        for _step in self._shared_work:  # It is done only once, also if these steps are given up.
            yield
        self._copies, self._own_keys = [], {}
        for name, seed in zip(names, self._seeds(names), strict=True):
            self._copies.append(self._copy(name, seed))
            if len(self._copies[0]) * len(names) > MAX_MEGABYTES * 10**6:
                raise DosError(_("So many copies make too large a file. Print fewer at a time."))
            yield

    def _lay_out(self) -> Iterator[None]:
        for place, cell in enumerate(self.reading.cells):
            if place not in self.reading.page["only_code"]:
                self._cells[place] = []
                for part in cell.outputs:
                    yield from self._add(self._cells[place], cell, part)
        if not (any(self._cells.values()) or self.reading.page["shows_code"]):
            raise DosError(_("{name} has nothing to print.").format(name=self.reading.name))

    def _add(self, parts: list[Html | _Own], cell: Cell, part: Html | Placed) -> Iterator[None]:
        if not isinstance(part, Placed):
            # What an author has folded away is most often a hint or an answer.
            self._key += [tag("div.unfolded", Html(each)) for each in _FOLDED.findall(part)]
            parts.append(Html(_FOLDED.sub("", part)))
            return
        form: Form | OwnForm | None = None
        if isinstance(part.block, Experiment):
            playing, self.has_versions = played(part.block, self._seed(self._tasks)), True
            while form is None:
                with self._at(cell, part.lang):
                    form = next(playing)
                yield
        else:
            with self._at(cell, part.lang):
                form = form_of(part.block)
            yield
        if form is None:
            return
        with language(part.lang):
            if isinstance(form, Form) and form.key is None:
                parts.append(tag("div.shown", form.body))
                return
            self._tasks += 1
            if isinstance(form, Form):
                parts.append(_task(self._tasks, form))
                self._key.append(_entry(self._tasks, form.key))
            else:
                self.has_versions = True
                parts.append(_Own(self._tasks, cell, part.lang, form))
                self._key.append(
                    _entry(self._tasks, tag("p.remark", _("See each copy's own key.")))
                )

    @contextmanager
    def _at(self, cell: Cell, lang: str) -> Iterator[None]:
        """An author's function that fails only now is refused like one that failed in its cell."""
        try:
            with language(lang):
                yield
        except Exception as error:
            said = error if isinstance(error, DosError) else DosError(repr(error))
            raise cell._replace(error=said).refusal(self.reading.name) from error

    def _seed(self, *parts: object) -> int:
        return int.from_bytes(sha256(ascii((self.version, *parts)).encode()).digest()[:8])

    def _seeds(self, names: Sequence[str]) -> Iterator[int]:
        """Two pupils with one name get different numbers too."""
        met: Counter[str] = Counter()
        for name in names:
            plain = "".join(unicodedata.normalize("NFKC", name).casefold().split())
            met[plain] += bool(plain)
            yield self._seed(plain, met[plain])

    def _copy(self, name: str, seed: int) -> Html:
        entries = []

        def filled(part: Html | _Own) -> Html:
            if not isinstance(part, _Own):
                return part
            with self._at(part.cell, part.lang):
                form = part.form(seed)
                entries.append(_entry(part.number, form.key))
                return _task(part.number, form)

        page = self.reading.page
        if not page["is_own"]:  # The kit's lessons are written to be read with their code folded.
            page = page | {"shows_code": []}
        cells = [code_cell(page, at, map(filled, parts)) for at, parts in self._cells.items()]
        with language(self.reading.lang):
            if entries:
                heading = tag("h2", tag("bdi", name or _("Copies without a name")))
                self._own_keys[seed] = tag("div.own-key", heading, entries)
            return self._pages("copy", pages.name_line(name), cells)

    def _pages(self, kind: str, owner: Html, *body: Child) -> Html:
        """A browser repeats the head of a table on every page."""
        version = self.has_versions and " · " + _("Version {number}").format(number=self.version)
        header = tag("header", tag("span", self.reading.title, version), owner)
        rows = tag("thead", tag("tr", tag("td", header))), tag("tr", tag("td", body))
        return tag(f"section.page.lesson.{kind}", tag("table.leaves", rows))

    def _key_pages(self) -> Child:
        answers = tag("div.answers", self._key), tag("div.own-keys", self._own_keys.values())
        has_cards = not set(SHAPES.values()).isdisjoint(join(answers))
        legend = has_cards and tag("footer", pages.legend(), _(pages.WILDS_IN_KEYS))
        heading = tag("b", _("Answer key"))
        return self._pages("lesson-key", heading, tag("h1", _("Answer key")), answers, legend)

    def document(
        self,
        *,
        copies: bool = True,
        key: bool = True,
        rules: bool = False,
        cards: bool = False,
        preview: bool = False,
    ) -> Html:
        """After all the `steps`. The key comes last, and begins on a new page."""
        with language(self.reading.lang):
            return pages.document(
                copies and self._copies,
                rules and pages.rules_page(),
                cards and pages.card_pages(),
                key and bool(self._key or not copies) and self._key_pages(),
                title=f"{self.reading.title} · DOS",
                styles=_CSS,
                preview=preview,
            )


def _task(number: int, form: Form) -> Html:
    fold = form.is_guess and tag("p.fold", _("Cover what follows until you have made your guess."))
    return tag("div.asked", tag("div.task", tag("b.number", number), form.body), fold)


def _entry(number: int, key: Child) -> Html:
    return tag("div.entry", tag("b.number", number), key)
