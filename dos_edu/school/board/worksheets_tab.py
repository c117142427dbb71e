"""The teacher's Worksheets tab: choose, see the page, download."""

from collections.abc import Callable
from functools import partial

from dos_edu.activities.sums.path import SCORING_RULES
from dos_edu.activities.sums.scoring import WITHOUT_WILDS, level_name
from dos_edu.art.cards import card_svg
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.errors import DosError
from dos_edu.game.dealing import as_seed
from dos_edu.game.notation import cards
from dos_edu.game.rules import PRESETS
from dos_edu.i18n import _, ngettext
from dos_edu.learner.standing import Fact
from dos_edu.school.class_lists.view import LIVE, NameList
from dos_edu.school.file_names import saved_name
from dos_edu.school.paper import pages as paper
from dos_edu.school.paper.pages import card_pages, rules_page
from dos_edu.school.paper.sheets import (
    DEFAULT_LEVEL,
    KINDS,
    MAX_SHEETS,
    Sheet,
    deal_sheets,
    focus_within,
    levels_of,
    sheet_from_code,
    usual_level,
)
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk
from dos_edu.ui.table import rules_choice

_PICTURES = {
    "sums": ("R3", "+", "B4"),
    "missing-addend": ("G5", "+", "?"),
    "fact-families": ("G7", "−", "R3"),
    "scoring": ("R8", "B5", "W2"),
    "counting": ("R1", "Y3", "B5"),
    "chance": ("Y7", "?", "%"),
}
_AGES = {"scoring": "7–9", "counting": "11–16", "chance": "13–18"}


class WorksheetsTab:
    """The tab that previews worksheets and saves them as a file to print.

    On the board of a live class, `in_class` gives the name of that class and those of its pupils.
    """

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.kind, self.level, self.seed = "sums", DEFAULT_LEVEL, as_seed(None)
        self.names, self.count = NameList(), "30"
        self.extras: set[str] = set()
        self.preview, self.rules = "sheet", "classic"
        self.focus: frozenset[Fact] = frozenset()
        self.saved = ""
        self.in_class: Callable[[], tuple[str, list[str]]] = lambda: ("", [])
        self.who = "class"

    @property
    def _is_for_class(self) -> bool:
        return self.who == "class" and bool(self.in_class()[1])

    @property
    def _names(self) -> list[str]:
        return self.in_class()[1] if self._is_for_class else self.names.names

    def render(self) -> Html:
        extras = {"rules": _("Rules on one page"), "cards": _("Cards to cut out")}
        toggles = (
            ui.switch(f"with-{key}", label, partial(self._toggle, key), is_on=key in self.extras)
            for key, label in extras.items()
        )
        save = self._save if self._can_save else None
        settings = tag(
            "div.panel",
            self._chooser(),
            tag("h2", _("Who is it for?")),
            self._who(),
            ui.row(toggles),
            ui.button(
                "save-sheets",
                _("Download to print"),
                save,
                "btn.primary",
                icon="download",
                once=True,
            ),
            tag("p.note", self.saved, data_announce=True, data_key="saved"),
        )
        return tag("div.worksheets", settings, self._preview(), data_key="worksheets")

    @property
    def _can_save(self) -> bool:
        return self._is_for_class or not self.names.problem

    @property
    def _counts_wilds(self) -> bool:
        return self.kind == "scoring" and self.level not in WITHOUT_WILDS

    def _chooser(self) -> Child:
        levels = {level: _(level_name(level)) for level in levels_of(self.kind)}
        sets = {name: PRESETS[name] for name in SCORING_RULES}
        return (
            tag("h2", _("Choose a worksheet")),
            ui.choice("kind", _("Worksheet"), {k: _tile(k) for k in KINDS}, self.kind, self._pick),
            bool(levels) and ui.setting(self, "level", _("Level"), levels),
            self._counts_wilds and rules_choice(sets, self.rules, partial(setattr, self, "rules")),
            self._focus(),
        )

    def _who(self) -> Child:
        title, names = self.in_class()
        count = ngettext("{count} pupil", "{count} pupils", len(names)).format(count=len(names))
        options = {"class": f"{title} · {count}", "others": _("Other names, or none")}
        choice = bool(names) and ui.setting(self, "who", _("Who is it for?"), options)
        if self._is_for_class:
            return choice, tag("p.note", _(", ").join(names))
        return choice, self.names.render(), self._how_many()

    def _how_many(self) -> Child:
        if self.names.names or self.names.problem:
            return None
        label = _("Number of sheets")
        count = ui.field("sheets", label, self.count, inputmode="numeric", onchange=LIVE)
        return ui.form("count", self._count, count)

    def _focus(self) -> Html | None:
        if not (facts := levels_of(self.kind) and focus_within(self.level, self.focus)):
            return None
        clear = partial(setattr, self, "focus", frozenset())
        text = tag("b", _("Practice {sums}").format(sums=_(", ").join(map(str, facts))))
        return tag(
            "div.focus-state", text, ui.button("no-focus", _("Any sums"), clear, icon="again")
        )

    def _preview(self) -> Html:
        sheets = self._deal(self._names[:1], 1)
        pages: dict[str, Callable[[], Child]] = {
            "sheet": partial(paper.sheet_page, sheets[0]),
            "key": partial(paper.key_pages, sheets),
            "rules": rules_page,
            "cards": card_pages,
        }
        page = paper.document(pages[self.preview](), preview=True)
        code = ui.field("code", _("Print a sheet again: its code"), placeholder=sheets[0].code)
        reprint = tag("button.btn", icon("download"), _("Download"), type="submit")
        return tag(
            "div.preview",
            tag(
                "div.toolbar",
                self._preview_choice(),
                ui.button("new-sheets", _("New cards"), self._reshuffle, icon="again"),
            ),
            tag("iframe", srcdoc=page, title=_("Preview"), sandbox="allow-same-origin"),
            ui.form("reprint", self._reprint, code, reprint),
        )

    def _preview_choice(self) -> Html:
        pages = {"sheet": _("Sheet"), "key": _("Answer key")}
        extras = {"rules": _("Rules"), "cards": _("Cards")}
        offered = pages | {key: name for key, name in extras.items() if key in self.extras}
        return ui.setting(self, "preview", _("Preview"), offered)

    def _deal(self, names: list[str], count: int) -> list[Sheet]:
        level = self.level if levels_of(self.kind) else None
        rules = self.rules if self._counts_wilds else "classic"
        return deal_sheets(
            self.kind,
            level,
            count=count,
            names=names,
            seed=self.seed,
            focus=self.focus,
            rules=rules,
        )

    def open(self, kind: str, level: str, rules: str, focus: frozenset[Fact]) -> None:
        """A sheet like a class task. Its level gives way if that cannot make the sums in focus."""
        self.level = level if focus == set(focus_within(level, focus)) else DEFAULT_LEVEL
        self.focus, self.rules = focus, rules if kind == "scoring" else self.rules
        self._pick(kind)

    def show(self, preview: str) -> None:
        """For another tab, which has set up a sheet or an extra page here."""
        self.preview = preview

    def _pick(self, kind: str) -> None:
        self.kind, self.preview = kind, "sheet"
        if self.level not in levels_of(kind):
            self.level = usual_level(kind) or self.level

    def _toggle(self, extra: str) -> None:
        self.extras ^= {extra}
        self.preview = extra if extra in self.extras else "sheet"

    def _reshuffle(self) -> None:
        self.seed = as_seed(None)

    def _count(self, fields: dict[str, str]) -> None:
        self.count = fields["sheets"]

    def _number_of_sheets(self) -> int:
        names = self._names
        typed = str(len(names)) if names else self.count.strip()
        least = 0 if self.extras else 1
        if not (typed.isdecimal() and len(typed) < 9 and least <= int(typed) <= MAX_SHEETS):
            message = _("Write a number of sheets from {low} to {high}.")
            raise DosError(message.format(low=least, high=MAX_SHEETS))
        return int(typed)

    def _save(self) -> None:
        sheets = self._deal(self._names, self._number_of_sheets())
        html = paper.booklet(sheets, rules="rules" in self.extras, cards="cards" in self.extras)
        self._send(f"dos-{self.kind}.html", html)

    def _reprint(self, fields: dict[str, str]) -> None:
        sheet = sheet_from_code(fields["code"])
        self._send(f"dos-{sheet.code}.html", paper.booklet([sheet]))

    def _send(self, file: str, html: str) -> None:
        file = saved_name(self.in_class()[0], file)
        self.desk.download(file, html, "text/html")
        message = _("Open {file} from your downloads and print it. The answer keys come last.")
        self.saved = message.format(file=file)


def _tile(kind: str) -> Html:
    picture = (card_svg(cards(part)[0]) if len(part) > 1 else part for part in _PICTURES[kind])
    ages = _("Ages {ages}").format(ages=_AGES.get(kind, "6–9"))
    return join(tag("span.picture", picture, aria_hidden=True), _(KINDS[kind]), tag("small", ages))
