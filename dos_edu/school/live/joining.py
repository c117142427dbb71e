"""The board's panel with the address and the QR code by which tablets join."""

from functools import partial

from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, tag
from dos_edu.i18n import _
from dos_edu.school.board.qr import qr_code
from dos_edu.school.live.school import School
from dos_edu.ui import controls as ui


def short_address(school: School) -> str:
    return school.address.removeprefix("http://").rstrip("/")


def joining_panel(school: School) -> Html:
    room = school.room
    networks = {host: f"{host} ({name})" for host, name in school.addresses.items()}
    is_closed = bool(room.row.is_closed)
    closing = ui.button(
        "close",
        _("Let newcomers in") if is_closed else _("Close to newcomers"),
        partial(room.seats.close, not is_closed),
        icon="leave" if is_closed else "none",
    )
    wall = tag("a.btn", icon("expand"), _("Open the projector"), href="/board/wall", target="wall")
    return tag(
        "div.panel.joining",
        qr_code(school.address, short_address(school)),
        tag(
            "div",
            tag("h2", short_address(school)),
            len(networks) > 1
            and ui.choice("network", _("Network"), networks, school.host, school.use_host),
            ui.row(wall, closing),
        ),
    )
