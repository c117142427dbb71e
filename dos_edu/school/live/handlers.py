"""The pages of a live class, and who may ask for them."""

import re
import socket
from contextlib import suppress
from hmac import compare_digest
from ipaddress import ip_address
from typing import Any

from tornado.web import HTTPError, RequestHandler

from dos_edu.activities.rules.rules_page import rules_html
from dos_edu.errors import DosError
from dos_edu.i18n import _, language
from dos_edu.languages import preferred
from dos_edu.school.live.page import shell
from dos_edu.school.live.school import School


class Handler(RequestHandler):
    """The base of every request to a live class. It refuses a host name that is not ours."""

    @property
    def school(self) -> School:
        school: School = self.settings["school"]
        return school

    def set_default_headers(self) -> None:
        inline = "script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: 'self'"
        policy = f"default-src 'none'; {inline}; connect-src 'self' ws:; frame-ancestors 'none'"
        self.set_header("Content-Security-Policy", policy)
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Cache-Control", "no-cache")
        self.set_header("Connection", "close")  # Or each tablet would hold two connections.

    def prepare(self) -> None:
        """Another site could point its own name at this computer, and so pass for its origin."""
        name, own = self.request.host_name.strip("[]"), socket.gethostname().lower()
        known = ("localhost", own, f"{own.partition('.')[0]}.local", *self.school.addresses)
        if name not in map(str.lower, known):
            try:
                ip_address(name)
            except ValueError:
                raise HTTPError(403) from None


class TeachersOnly(Handler):
    """A request that needs the token. A cookie keeps it, so that no address bar shows it."""

    def prepare(self) -> None:
        super().prepare()
        token, cookie = self.school.database.setting("token"), f"board-{self.school.port}"
        given = self.get_query_argument("token", None) or self.get_cookie(cookie) or ""
        if not compare_digest(given.encode(), token.encode()):
            raise HTTPError(403)
        self.set_cookie(cookie, token, path="/board", httponly=True, samesite="Strict")

    def write_error(self, status_code: int, **_details: Any) -> None:
        with language(self.school.room.lang):
            self.set_header("Content-Type", "text/plain; charset=utf-8")
            self.finish(_("Open the board by the address that dos-edu class printed."))


class PupilPage(Handler):
    """The page that a tablet opens."""

    def get(self) -> None:
        self.finish(shell(self.school.room.lang, is_board=False))

    def head(self) -> None:
        """A page that is cut off asks whether the class is back."""


class Picture(Handler):
    """A large picture of the class's lesson. Only a tablet that has its cell knows its name."""

    def get(self, name: str) -> None:
        layout = self.school.room.layout
        if not layout or name not in layout.pictures:
            raise HTTPError(404)
        kind, content = layout.pictures[name]
        self.set_header("Content-Type", kind)
        self.set_header("Content-Security-Policy", "sandbox")  # An SVG may hold a script.
        self.set_header("Cache-Control", "max-age=86400, immutable")
        self.finish(content)


class RulesPage(Handler):
    """The page with the rules of the game."""

    def get(self, lang: str) -> None:
        self.finish(rules_html(lang))


class BoardPage(TeachersOnly):
    """The page of the board, or of the projector's window."""

    def get(self, _wall: str | None) -> None:
        room = self.school.room
        if not room.row.lang:
            wishes = re.findall(r"\b[a-z]{2}\b", self.request.headers.get("Accept-Language", ""))
            with suppress(DosError):  # A full disk, of which the board warns.
                room.speak(preferred(*wishes) or "en")
        self.finish(shell(room.lang, is_board=True))
