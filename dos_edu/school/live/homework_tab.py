"""The board's Homework tab: cards go out, and files come in."""

from collections.abc import Callable
from functools import partial

from dos_edu.activities.homework import PAGE, homework_link
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.i18n import _, current_language, decimal, ngettext
from dos_edu.learner.progress import MAX_BYTES, read_progress
from dos_edu.school.board.task_link import copy_button, is_local
from dos_edu.school.file_names import saved_name
from dos_edu.school.live.animals import portrait
from dos_edu.school.live.export import class_name
from dos_edu.school.live.homework import Receipt, owners, receipts, undo
from dos_edu.school.live.homework_cards import cards_document, read_site
from dos_edu.school.live.inbox import Inbox
from dos_edu.school.live.pupil import Pupil, by_name
from dos_edu.school.live.school import School
from dos_edu.school.results.period import written_day
from dos_edu.school.results.zips import MAX_ZIP, MB
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk
from dos_edu.ui.learners import nickname

SHOWN = 12  # Of the files that wait, and of those that were refused.


class HomeworkTab:
    """Prints the homework cards, takes the pupils' files, and shows who has handed in."""

    def __init__(self, desk: Desk, school: School) -> None:
        self.desk, self.school = desk, school
        self._start()

    def _start(self) -> None:
        self.inbox, self._saved = Inbox(self.school.room.roster), ""
        self._picking: int | None = None
        self._is_undoing_all = False

    def catch_up(self) -> None:
        """Files that were dropped for one class must not land in the next."""
        if self.inbox.roster is not self.school.room.roster:
            self._start()

    def render(self) -> Html:
        steps = tag("div.homework-steps", self._cards(), self._dropping())
        return tag("div.homework-tab", steps, self._questions(), self._handed_in())

    def _cards(self) -> Html:
        room = self.school.room
        site = room.row.site
        known = site or max((row.site for row in self.school.database.classes()), default="")
        box = ui.field("site", _("The site's address"), known, "https://school.example/dos/")
        save = self._save_cards if site and room.pupils else None
        page = f"{site}{current_language()}/{PAGE}.html"
        trial = tag("a.btn", icon("eye"), _("Try it"), href=page, target="_blank", rel="noopener")
        about = _(
            "At home, pupils work on a website with these lessons. "
            "Each gets a card with a QR code, which lasts all year."
        )
        if not room.pupils:
            advice = _("Add the class list under Classes first.")
        elif self._saved:
            advice = _("Open {file} from your downloads and print it.").format(file=self._saved)
        else:
            advice = _("To set questions, give the pupils a task code from Set a task.")
        local = _("Only this computer can open this address.")
        return tag(
            "div.panel",
            tag("h2", tag("b.place", 1), _("Hand out the cards")),
            tag("p", about),
            ui.form(f"site-{room.row.id}", self._set_site, box, ui.submit(_("OK"))),
            is_local(site) and tag("p.notice", local),
            ui.row(
                ui.button(
                    "save-cards", _("Download to print"), save, "btn", icon="download", once=True
                ),
                bool(site) and trial,
            ),
            tag("p.note", advice, data_announce=True),
        )

    def _set_site(self, typed: dict[str, str]) -> None:
        self.school.room.update(site=typed["site"].strip() and read_site(typed["site"]))
        self._saved = ""

    def _save_cards(self) -> None:
        room, title = self.school.room, class_name(self.school.room.row)
        file = saved_name(title, "dos-homework-cards.html")
        self.desk.download(
            file, cards_document(room.row.site, title, by_name(room.pupils)), "text/html"
        )
        self._saved = file

    def _dropping(self) -> Html:
        inbox = self.inbox
        label = _("Choose the pupils' files or a zip, or drop them here")
        about = _(
            "An earlier export works too, and no answer is counted twice. "
            "A file can have {size} MB, and a zip {zip} MB."
        )
        counts = (
            (_("Still to read: {count}"), len(inbox.unread)),
            (_("Files with new work: {count}"), inbox.new),
            (_("Files with nothing new: {count}"), inbox.known),
            (_("Files that were left out: {count}"), len(inbox.refused)),
        )
        tally = [tag("li", text.format(count=decimal(count))) for text, count in counts if count]
        refused = list(inbox.refused.items())[:SHOWN]
        return tag(
            "div.panel",
            tag("h2", tag("b.place", 2), _("Take in the files")),
            ui.upload("homework-files", label, self._drop, MAX_ZIP, many=True, style="btn.drop"),
            tag("p.note", about.format(size=MAX_BYTES // MB, zip=MAX_ZIP // MB)),
            bool(tally) and tag("ul.file-tally", tally, data_announce=True),
            (tag("p.notice", tag("bdi", file), ": ", reason) for file, reason in refused),
            bool(tally and not inbox.unread)
            and ui.row(ui.button("files-seen", _("OK"), inbox.forget_counts, icon="check")),
            bool(inbox.unread) and ui.ticker("read-files", inbox.read_some),
        )

    def _drop(self, files: list[ui.Upload]) -> None:
        for name, content in files:
            self.inbox.drop(name, content)
        self.inbox.read_some()

    def _questions(self) -> Child:
        inbox = self.inbox
        if inbox.unread or not inbox.waiting:
            return None
        matches, strangers = inbox.plain_matches(), inbox.strangers()

        def for_all(key: str, label: str, files: list[int], act: Callable[[int], object]) -> Child:
            def do() -> None:
                for file in files:
                    act(file)

            text = label.format(count=len(files))
            return len(files) > 1 and ui.button(key, text, do, meaning=str(files), once=True)

        def join_by_name(key: int) -> None:
            inbox.give(key, matches[key])

        every = (
            for_all("join-all", _("Join all {count} by name"), list(matches), join_by_name),
            for_all("add-all", _("Add all {count} as new pupils"), strangers, inbox.add_pupil),
            for_all("skip-all", _("Leave out all {count}"), list(inbox.waiting), inbox.waiting.pop),
        )
        return tag(
            "div.panel.whose",
            tag(
                "div.toolbar",
                tag("h2", _("Whose work is this?"), data_announce=True),
                ui.row(every),
            ),
            map(self._question, list(inbox.waiting)[:SHOWN]),
            data_key="whose",
        )

    def _question(self, key: int) -> Html:
        inbox, is_picking = self.inbox, self._picking == key
        file, progress, other_class = inbox.waiting[key]
        candidates = inbox.candidates(key)
        if len(owners(inbox.roster, progress)) > 1:
            why = _("The work of several pupils was joined in this file.")
        elif other_class is not None:
            why = _("This file is from a pupil in {name}.").format(
                name=other_class or _("My class")
            )
        elif not progress.name:
            why = _("This file has no nickname.")
        elif len(candidates) > 1:
            why = _("Several pupils have this name.")
        elif candidates:
            why = _("It was not made with a card from this class, but the name fits.")
        else:
            why = _("Nobody in the class has this name.")

        def giving(kind: str, pupil: Pupil, label: str, style: str = "btn") -> Html:
            face = join(portrait(pupil.row.picture), tag("span.name", label))
            give = partial(inbox.give, key, pupil)
            return ui.button(f"{kind}-{key}-{pupil.row.id}", face, give, style, once=True)

        style = "btn.primary" if len(candidates) == 1 and other_class is None else "btn"
        pick = partial(setattr, self, "_picking", None if is_picking else key)
        add, skip = partial(inbox.add_pupil, key), partial(inbox.waiting.pop, key)
        buttons = (
            (
                giving("give", p, _("Join with {name}").format(name=p.name), style)
                for p in candidates
            ),
            bool(inbox.roster.pupils)
            and ui.button(
                f"pick-{key}", _("Choose a pupil"), pick, aria_expanded=str(is_picking).lower()
            ),
            bool(progress.name) and ui.button(f"add-{key}", _("New pupil"), add, once=True),
            ui.button(f"skip-{key}", _("Leave out"), skip, once=True),
        )
        about = tag("b.name", nickname(progress)), tag("span", why), tag("small", tag("bdi", file))
        picks = (giving("pick", pupil, pupil.name) for pupil in inbox.roster.pupils)
        parts = tag("div.about", about), ui.row(buttons), is_picking and tag("div.row.picks", picks)
        return tag("div.waiting-file", parts, data_key=f"waiting-{key}")

    def _handed_in(self) -> Child:
        room = self.school.room
        latest = {pupil: kept[-1] for pupil in room.roster.everyone if (kept := receipts(pupil))}
        pupils = [p for p in by_name(room.roster.everyone) if p in latest or not p.row.has_left]
        return bool(pupils) and tag(
            "div.panel",
            tag("div.toolbar", tag("h2", _("Last handed in")), self._undoing_all(latest)),
            tag("ul.handed-in", (self._pupil(pupil, latest.get(pupil)) for pupil in pupils)),
            data_key="handed-in",
        )

    def _undoing_all(self, latest: dict[Pupil, Receipt]) -> Child:
        day = max((receipt.day for receipt in latest.values()), default=None)
        pupils = [pupil for pupil, receipt in latest.items() if receipt.day == day]
        if day is None or len(pupils) < 2:
            return None

        def undo_all() -> None:
            self._is_undoing_all = False
            self.inbox.forget_counts()
            for pupil in pupils:
                for receipt in receipts(pupil):
                    if receipt.day == day:
                        undo(self.inbox.roster, pupil)

        toggle = partial(setattr, self, "_is_undoing_all", not self._is_undoing_all)
        label = _("Undo all from {day}").format(day=written_day(day, with_year=False))
        if not self._is_undoing_all:
            return ui.button("undo-all", label, toggle, icon="undo")
        return ui.row(
            ui.button("really-undo-all", label, undo_all, icon="undo", once=True),
            ui.primary("keep-files", _("No, keep them"), toggle, "check"),
        )

    def _pupil(self, pupil: Pupil, receipt: Receipt | None) -> Html:
        site, name = self.school.room.row.site, pupil.name
        status: Child = _("No homework yet")
        back = None
        if receipt:
            new = ngettext("{count} new answer", "{count} new answers", receipt.answers)
            is_undated = not receipt.answers and read_progress(receipt.after).undated
            what = _("Earlier work") if is_undated else new.format(count=decimal(receipt.answers))
            status = f"{written_day(receipt.day, with_year=False)} · {what}"
            label = f"{_('Undo')}: {name}, {receipt.file}"
            back = ui.button(
                f"undo-{pupil.row.id}",
                None,
                partial(self._undo, pupil),
                "btn.round",
                icon="undo",
                meaning=str(receipt[:5]),
                once=True,
                aria_label=label,
                title=label,
            )
        label = f"{_('Copy the link')}: {name}"
        link = site and copy_button(homework_link(site, pupil.progress), "btn.round", title=label)
        about = tag("div.about", tag("b.name", name), tag("small", status))
        parts = portrait(pupil.row.picture), about, back, link
        return tag("li.has-file" if receipt else "li", parts, data_key=f"pupil-{pupil.row.id}")

    def _undo(self, pupil: Pupil) -> None:
        undo(self.inbox.roster, pupil)
        self.inbox.forget_counts()
