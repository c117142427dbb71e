"""One pupil at the class's lesson: their desks, and where on the page they are."""

import json
from contextlib import suppress
from functools import partial

from dos_edu.art.icons import mascot
from dos_edu.art.markup import Html, tag
from dos_edu.hosts.parts.desks import Desks
from dos_edu.i18n import _
from dos_edu.learner.profiles import Profiles
from dos_edu.school.live.layout import Layout
from dos_edu.school.live.plan import Plan
from dos_edu.school.live.sections import bookmark, section_at
from dos_edu.ui.desk import Desk, Host, Message, state_key_for

PAGE = ":page"
BLOCK_OF = "block-of:"  # Before a state key, it names a state that holds the block's key.


def place_key(page: str) -> str:
    """Of the saved state that says which section a pupil is in. Whoever has opened it has one."""
    return state_key_for("lesson", page)


def _held_notice() -> Html:
    text = _("Wait here. Your teacher will open the next part.")
    return tag("p.page-held", mascot("info"), tag("span", text), role="status")


class LessonDesks:
    """A desk is made when its block is first shown or asked about, from the pupil's records."""

    def __init__(self, plan: Plan, layout: Layout, profiles: Profiles, host: Host) -> None:
        self.plan, self.layout, self.profiles, self._host = plan, layout, profiles, host
        self.desks, self._place = Desks(profiles), place_key(plan.row.page)

    def desk(self, key: str) -> Desk:
        self.desks.settle()
        if key not in self.desks.at:
            host = self._host._replace(is_revealed=partial(self.plan.is_revealed, key))
            self.desks.open(key, self.layout.blocks[key], host)
        return self.desks.at[key]

    @property
    def section(self) -> int:
        reading, held = self.layout.reading, self.plan.held_at
        with suppress(ValueError, TypeError):
            section = section_at(reading, json.loads(self.profiles.saved_state(self._place) or ""))
            return section if held is None else min(section, held)
        return 0

    def be_in(self, section: int) -> None:
        self.desks.keep(self._place, json.dumps(bookmark(self.layout.reading, section)))

    def receive(self, message: Message) -> None:
        """A tap on a block, or the row that the tablet has come to. What is held takes neither."""
        part = message["part"]
        for row in self.layout.rows_to(self.plan.held_at):
            if part == row.name or part in row.keys:
                self.be_in(row.section)
                if part in row.keys and "key" in message:
                    if state_key := self.desk(part).view.state_key:
                        self.desks.keep(BLOCK_OF + state_key, part)
                    self.desks.receive(message)

    def screens(self, turn: float, before: Message | None) -> dict[str, Message]:
        """By part, in the order in which to send them. notebook.js puts the page together.

        The page says where to begin. That stays as it was `before`, so scrolling sends nothing.
        """
        if self.profiles.saved_state(self._place) is None:
            self.be_in(0)
        reading, held = self.layout.reading, self.plan.held_at
        rows = self.layout.rows_to(held)
        sitting = f"{self.plan.row.page} {turn}"
        page = {
            "sitting": sitting,
            "begin": before["begin"] if before and before["sitting"] == sitting else self.section,
            "keys": [key for row in rows for key in row.keys],
            "rows": [[row.name, row.section] for row in rows],
            "outline": self.layout.outline,
            "lang": reading.lang,
            "is_essay": reading.page["is_essay"],
            "end": str(_held_notice()) if len(rows) < len(self.layout.rows) else "",
        }
        screens: dict[str, Message] = {PAGE: page}
        for row in rows:
            screens[row.name] = row.message
            screens |= {key: self.desk(key).screen for key in row.keys}
        return screens
