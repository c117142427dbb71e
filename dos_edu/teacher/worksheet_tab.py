"""The teacher's Worksheets tab: choose, see the page, download."""

from collections.abc import Callable
from functools import partial

from dos_edu.activities.sums.levels import LEVELS
from dos_edu.art.cards import card_svg
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.errors import DosError
from dos_edu.game.dealing import as_seed
from dos_edu.game.notation import cards
from dos_edu.i18n import _, ngettext
from dos_edu.teacher import paper
from dos_edu.teacher.class_list import MAX_BYTES, ClassList, read_class_list
from dos_edu.teacher.decoding import UnclearError
from dos_edu.teacher.paper import card_pages, rules_page
from dos_edu.teacher.sheets import (
    DEFAULT_LEVEL,
    KINDS,
    MAX_SHEETS,
    Sheet,
    deal_sheets,
    has_levels,
    sheet_from_code,
)
from dos_edu.ui import controls as ui
from dos_edu.ui.controls import Upload, upload
from dos_edu.ui.desk import Desk

# What is typed counts at once, so that nobody downloads before their names have been read.
_LIVE = "this.form.requestSubmit()"
_PICTURES = {
    "sums": ("R3", "+", "B4"),
    "missing-addend": ("G5", "+", "?"),
    "counting": ("R1", "Y3", "B5"),
    "chance": ("Y7", "?", "%"),
}
_AGES = {"sums": "6–9", "missing-addend": "6–9", "counting": "11–16", "chance": "13–18"}


class Names:
    """A class list that was pasted or uploaded, and the teacher's answers about it."""

    def __init__(self, source: str | bytes = "", file: str = "") -> None:
        self.source, self.file = source, file
        self.answers: dict[str, str] = {}
        self._read()

    def answer(self, option: str, value: str) -> None:
        self.answers[option] = value
        self._read()

    def _read(self) -> None:
        self.found = ClassList([], [])
        self.problem: DosError | None = None
        skip = self.answers.get("skip")
        try:
            if self.file or self.source.strip():
                self.found = read_class_list(
                    self.source,
                    encoding=self.answers.get("encoding"),
                    column=self.answers.get("column"),
                    skip=int(skip) if skip else None,
                )
        except DosError as error:
            self.problem = error


class WorksheetsTab:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.kind, self.level, self.seed = "sums", DEFAULT_LEVEL, as_seed(None)
        self.names, self.count = Names(), "30"
        self.extras: set[str] = set()
        self.preview = "sheet"
        self.saved = ""

    def render(self) -> Html:
        levels = {key: _(level.name) for key, level in LEVELS.items()}
        extras = {"rules": _("Rules on one page"), "cards": _("Cards to cut out")}
        toggles = (
            ui.button(
                f"with-{key}",
                label,
                partial(self._toggle, key),
                icon="ticked" if key in self.extras else "box",
                aria_pressed="true" if key in self.extras else "false",
            )
            for key, label in extras.items()
        )
        save = None if self.names.problem else self._save
        settings = tag(
            "div.panel",
            tag("h2", _("Choose a worksheet")),
            ui.choice("kind", _("Worksheet"), {k: _tile(k) for k in KINDS}, self.kind, self._pick),
            has_levels(self.kind) and ui.setting(self, "level", _("Level"), levels),
            tag("h2", _("Who is it for?")),
            self._class_list(),
            ui.row(toggles),
            ui.button("save-sheets", _("Download to print"), save, "btn.primary", icon="download"),
            tag("p.note", self.saved, data_announce=True, data_key="saved"),
        )
        return tag("div.worksheets", settings, self._preview(), data_key="worksheets")

    def _class_list(self) -> Html:
        names = self.names
        if names.file:
            forget = ui.button("forget-names", _("Remove"), partial(self._paste, {"names": ""}))
            source = tag("div.list-file", tag("b", names.file), forget)
        else:
            hint = _("Paste or type one name on each line")
            box = tag(
                "textarea",
                str(names.source),
                name="names",
                rows=3,
                maxlength=MAX_BYTES + 1,
                placeholder=hint,
                spellcheck="false",
                autocorrect="off",
                oninput=_LIVE,
            )
            label = tag("label.field", tag("span", _("Names (optional)")), box)
            source = ui.form("paste-names", self._paste, label)
        count = ui.field(
            "sheets", _("Number of sheets"), self.count, inputmode="numeric", onchange=_LIVE
        )
        return join(
            source,
            ui.row(
                upload("upload-names", _("Open a class list"), self._upload, MAX_BYTES),
                not (names.found.names or names.problem) and ui.form("count", self._count, count),
            ),
            self._reading(),
        )

    def _reading(self) -> Child:
        (names, notes), problem = self.names.found, self.names.problem
        if problem:
            answers = isinstance(problem, UnclearError) and [
                ui.button(f"read-{value}", text, partial(self.names.answer, problem.option, value))
                for value, text in problem.choices.items()
            ]
            question = tag("p", str(problem), data_announce=True)
            return tag("div.list-problem", question, answers and ui.row(answers))
        if not names:
            return None
        total = ngettext("{count} pupil", "{count} pupils", len(names)).format(count=len(names))
        chips = (tag("li", tag("bdi", name)) for name in names)
        return join(
            tag("b", total, data_announce=True),
            tag("ul.pupils", chips, tabindex=0, aria_label=total),
            (tag("p.note", note) for note in notes[:10]),
        )

    def _preview(self) -> Html:
        sheets = self._deal(self.names.found.names[:1], 1)
        pages: dict[str, tuple[str, Callable[[], Child]]] = {
            "sheet": (_("Sheet"), partial(paper.sheet_page, sheets[0])),
            "key": (_("Answer key"), partial(paper.key_pages, sheets)),
            "rules": (_("Rules"), rules_page),
            "cards": (_("Cards"), card_pages),
        }
        offered = {key: pages[key][0] for key in pages if key in {"sheet", "key", *self.extras}}
        page = paper.document(pages[self.preview][1](), preview=True)
        code = ui.field("code", _("Print a sheet again: its deal code"), placeholder=sheets[0].code)
        reprint = tag("button.btn", icon("download"), _("Download"), type="submit")
        return tag(
            "div.preview",
            tag(
                "div.toolbar",
                ui.setting(self, "preview", _("Preview"), offered),
                ui.button("new-sheets", _("New cards"), self._reshuffle, icon="again"),
            ),
            tag("iframe", srcdoc=page, title=_("Preview"), sandbox="allow-same-origin"),
            ui.form("reprint", self._reprint, code, reprint),
        )

    def _deal(self, names: list[str], count: int) -> list[Sheet]:
        level = self.level if has_levels(self.kind) else None
        return deal_sheets(self.kind, level, count=count, names=names, seed=self.seed)

    def _pick(self, kind: str) -> None:
        self.kind, self.preview = kind, "sheet"

    def _toggle(self, extra: str) -> None:
        self.extras ^= {extra}
        self.preview = extra if extra in self.extras else "sheet"

    def _reshuffle(self) -> None:
        self.seed = as_seed(None)

    def _paste(self, fields: dict[str, str]) -> None:
        self.names = Names(fields["names"])

    def _upload(self, files: list[Upload]) -> None:
        self.names = Names(files[0].content, files[0].name)

    def _count(self, fields: dict[str, str]) -> None:
        self.count = fields["sheets"]

    def _save(self) -> None:
        names = self.names.found.names
        typed = str(len(names)) if names else self.count.strip()
        least = 0 if self.extras else 1
        if not (typed.isdecimal() and len(typed) < 9 and least <= int(typed) <= MAX_SHEETS):
            message = _("Write a number of sheets from {low} to {high}.")
            raise DosError(message.format(low=least, high=MAX_SHEETS))
        sheets = self._deal(names, int(typed))
        html = paper.booklet(sheets, rules="rules" in self.extras, cards="cards" in self.extras)
        self._send(f"dos-{self.kind}.html", html)

    def _reprint(self, fields: dict[str, str]) -> None:
        sheet = sheet_from_code(fields["code"])
        self._send(f"dos-{sheet.code}.html", paper.booklet([sheet]))

    def _send(self, file: str, html: str) -> None:
        self.desk.download(file, html, "text/html")
        message = _("Open {file} from your downloads and print it. The answer keys come last.")
        self.saved = message.format(file=file)


def _tile(kind: str) -> Html:
    picture = (card_svg(cards(part)[0]) if len(part) > 1 else part for part in _PICTURES[kind])
    ages = _("Ages {ages}").format(ages=_AGES[kind])
    return join(tag("span.picture", picture, aria_hidden=True), _(KINDS[kind]), tag("small", ages))
