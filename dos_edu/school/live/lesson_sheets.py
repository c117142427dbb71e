"""The board's Worksheets tab, which also prints the lessons on the class's shelf."""

from collections.abc import Iterator
from contextvars import Context
from pathlib import PurePosixPath
from time import monotonic
from typing import TYPE_CHECKING

from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.errors import DosError
from dos_edu.hosts.parts.reading import Reading
from dos_edu.i18n import _, language
from dos_edu.school.board.worksheets_tab import WorksheetsTab
from dos_edu.school.live.shelf import Offer, Shelf
from dos_edu.school.paper import pages
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk

if TYPE_CHECKING:
    from dos_edu.school.paper.lesson import Printout

VERSIONS = (1, 2, 3)
_STEP_SECONDS = 0.05  # Every pupil's tap waits for a step.


class LessonSheetsTab(WorksheetsTab):
    """A lesson is laid out in short steps, as bots may have to play for it."""

    def __init__(self, desk: Desk, shelf: Shelf) -> None:
        super().__init__(desk)
        self.shelf, self.source, self.page, self.version = shelf, "sheets", "", 1
        self._printout: Printout | None = None
        self._work: Iterator[None] | None = None
        self._made_for: tuple[object, ...] = ()
        self._previews: dict[str, Html] = {}
        self._problem = ""

    def show(self, preview: str) -> None:
        super().show(preview)
        self.source = "sheets"

    def _chooser(self) -> Child:
        sources = {"sheets": _("Practice sheets"), "lesson": _("A whole lesson")}
        switch = ui.setting(self, "source", _("What to print"), sources)
        if self.source == "sheets":
            return switch, super()._chooser()
        titles = {offer.page: offer.title for offer in self.shelf.offers(self.desk.lang)}
        label = _("Choose a lesson")
        return switch, tag("h2", label), ui.choice("print", label, titles, self.page, self._choose)

    def _choose(self, page: str) -> None:
        self.page, self.saved, self.preview = page, "", "sheet"
        self.shelf.when_read(page, self.desk.lang, lambda: None)

    @property
    def _offer(self) -> Offer | None:
        offers = self.shelf.offers(self.desk.lang)
        return next((offer for offer in offers if offer.page == self.page), None)

    def catch_up(self) -> None:
        """Begin again after a saved notebook, or a change of what the preview shows."""
        offer = self._offer if self.source == "lesson" else None
        if not offer or offer.is_loading or offer.problem:
            # After a bad save, the shelf still has the old lesson. That is not the one to print.
            self._made_for, self._previews, self._work = (), {}, None
            self._problem = offer.problem if offer and not offer.is_loading else ""
            return
        reading = self.shelf.reading(self.page, self.desk.lang)
        name = self._names[0] if self._names else ""
        if (wanted := (reading, self.version, name)) != self._made_for:
            self._made_for, self._previews, self._problem = wanted, {}, ""
            self._work = self._make_previews(self._printout_of(reading), name)
            self._step()

    def _printout_of(self, reading: Reading) -> "Printout":
        from dos_edu.school.paper.lesson import Printout  # A class of sums needs no sympy.

        last = self._printout
        if last is None or last.reading is not reading or last.version != self.version:
            last = self._printout = Printout(reading, self.version)
        return last

    def _make_previews(self, printout: "Printout", name: str) -> Iterator[None]:
        yield from printout.steps([name])
        self._previews = {
            "sheet": printout.document(key=False, preview=True),
            "key": printout.document(copies=False, preview=True),
        }

    def _step(self) -> None:
        """In a context of its own, the lesson's functions use none of the time kept for pupils."""
        work, self._work, due = self._work or (), None, monotonic() + _STEP_SECONDS

        def is_left() -> bool:
            with language(self.desk.lang):
                return any(monotonic() > due for _pause in work)

        try:
            if Context().run(is_left):
                self._work = iter(work)
        except DosError as error:
            if self._previews:  # Only the download has failed.
                raise
            self._problem, self._printout = str(error), None

    @property
    def _can_save(self) -> bool:
        is_ready = bool(self._previews) and not self._work
        return super()._can_save and (self.source == "sheets" or is_ready)

    def _save(self) -> None:
        if self.source == "sheets":
            super()._save()
            return
        names = self._names or [""] * self._number_of_sheets()
        self.saved, self._work = "", self._download(names)
        self._step()

    def _download(self, names: list[str]) -> Iterator[None]:
        printout, file = self._printout, f"dos-{PurePosixPath(self.page).stem}.html"
        assert printout
        yield from printout.steps(names)
        extras = self.extras
        self._send(file, printout.document(rules="rules" in extras, cards="cards" in extras))

    def _preview(self) -> Html:
        if self.source == "sheets":
            return super()._preview()
        if not self._offer:
            text = _("Each pupil gets the whole lesson with room to work. You get the key.")
            return _in_place_of_a_page(tag("p", text))
        if self._problem:
            return _in_place_of_a_page(tag("p.refusal", self._problem, role="alert"))
        ticker = self._work and ui.ticker("lay-out", self._step)
        busy = tag("progress", aria_label=_("Making the pages…"))
        if not self._previews:
            return _in_place_of_a_page(tag("p", _("Making the pages…")), busy, ticker)
        shown = self._previews.get(self.preview) or pages.document(
            pages.rules_page() if self.preview == "rules" else pages.card_pages(), preview=True
        )
        versions = {number: _("Version {number}").format(number=number) for number in VERSIONS}
        has_versions = self._printout is not None and self._printout.has_versions
        return tag(
            "div.preview",
            tag("div.toolbar", self._preview_choice()),
            tag("iframe", srcdoc=shown, title=_("Preview"), sandbox="allow-same-origin"),
            ticker and join(busy, ticker),
            has_versions and ui.setting(self, "version", _("Other numbers"), versions),
        )


def _in_place_of_a_page(*children: Child) -> Html:
    return tag("div.preview", tag("div.no-page", children))
