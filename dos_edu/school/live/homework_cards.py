"""The site's address, and the cards with each pupil's homework link, to print and cut out."""

import re
from urllib.parse import quote, urlsplit

from dos_edu.activities.homework import homework_link
from dos_edu.art.markup import Html, tag
from dos_edu.errors import DosError
from dos_edu.i18n import LANGUAGES, _
from dos_edu.school.board.qr import qr_code
from dos_edu.school.live.animals import portrait
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.paper.pages import document

CARDS_PER_PAGE = 8
MAX_SITE = 200  # With the longest nickname, the QR code can still be read from a card.
_PAGE = re.compile(rf"(/({'|'.join(LANGUAGES)}))?/(?!index\.)[^/]*\.html$|/index\.html$")


def read_site(typed: str) -> str:
    """The address of the site's folder, from that of any of its pages. It keeps no password."""
    text = typed.strip()
    problem = _("Type the site's address, like https://school.example/dos/.")
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        host, _port = parts.hostname or "", parts.port
    except ValueError:
        raise DosError(problem) from None
    path = quote(_PAGE.sub("", parts.path).rstrip("/"), safe="/%~", errors="replace")
    site = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{path}/"
    is_host = re.fullmatch(r"[\w.:-]+", host) and ("://" in text or "." in host)
    if parts.scheme not in ("http", "https") or not is_host or len(site) > MAX_SITE:
        raise DosError(problem)
    return site


def cards_document(site: str, title: str, pupils: list[Pupil]) -> Html:
    pages = (
        tag(
            "section.page.homework-cards",
            (_card(site, title, pupil) for pupil in pupils[start : start + CARDS_PER_PAGE]),
        )
        for start in range(0, len(pupils), CARDS_PER_PAGE)
    )
    return document(pages, title=" · ".join((title, _("Homework"))))


def _card(site: str, title: str, pupil: Pupil) -> Html:
    link = homework_link(site, pupil.progress)
    size = "long" if max(map(len, pupil.name.split())) > 14 or len(pupil.name) > 18 else ""
    steps = (_("Scan the code."), _("Do your homework."), _("Save your file, and hand it in."))
    return tag(
        "div.homework-card",
        tag(f"h2.{size}", portrait(pupil.row.picture), tag("bdi", pupil.name)),
        tag("a", qr_code(link, _("Homework")), href=link),
        tag(
            "div",
            tag("b", "DOS · ", _("Homework")),
            tag("ol", (tag("li", step) for step in steps)),
            tag("small", tag("bdi", title)),
        ),
    )
