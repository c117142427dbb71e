"""The board's panel with the address and the QR code by which tablets join."""

from functools import partial

from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, tag
from dos_edu.hosts.addresses import NO_NETWORK
from dos_edu.i18n import _
from dos_edu.school.board.qr import qr_code
from dos_edu.school.live.school import School
from dos_edu.ui import controls as ui


def short_address(school: School) -> str:
    return school.address.removeprefix("http://").rstrip("/")


def wall_link() -> Html:
    return tag("a.btn", icon("expand"), _("Open the projector"), href="/board/wall", target="wall")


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
    offline = _("This computer is on no network. Connect it, and the QR code will follow.")
    return tag(
        "div.panel.joining",
        qr_code(school.address, short_address(school)),
        tag("div", tag("h2", short_address(school)), ui.row(wall_link(), closing)),
        len(networks) > 1
        and ui.choice("network", _("Network"), networks, school.host, school.use_host),
        school.addresses == NO_NETWORK and tag("p.alert", offline),
        not school.online and _advice(school),
    )


def _advice(school: School) -> Html:
    """A tablet that cannot load the page can be told nothing, so the teacher is."""
    steps = (
        _("Put the tablets on the same network as this computer."),
        len(school.addresses) > 1 and _("Choose another network above, and scan again."),
        _("Turn off this computer's VPN, and allow Python through its firewall."),
        _("Put the laptop and the tablets on a phone's hotspot."),
    )
    return tag(
        "details.advice",
        tag("summary", _("Tablets cannot join?")),
        tag("ol", [tag("li", step) for step in steps if step]),
    )
