"""A reading as the tablets get it. It holds no pupil's work, so a whole class shares it."""

import re
from base64 import b64decode
from collections import Counter
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from dos_edu.activities.start import HeaderView
from dos_edu.art.markup import Html
from dos_edu.blocks.block import ViewBlock
from dos_edu.hosts.outline import outline_bar
from dos_edu.hosts.parts.code_cells import code_cell
from dos_edu.hosts.parts.desks import outputs_html
from dos_edu.hosts.parts.reading import Reading
from dos_edu.hosts.parts.running import Placed
from dos_edu.i18n import language
from dos_edu.ui.desk import Desk, Message

_LARGE_PICTURE = re.compile(r'src="data:(image/[\w.+-]+);base64,([\w+/=\s]{4000,})"')


class CellRow(NamedTuple):
    """A cell's message, under a name that only an edit of it changes, and its blocks' keys."""

    name: str
    section: int
    message: Message
    keys: tuple[str, ...]


class Layout:
    """The rows of a lesson's page, its blocks by key, and its large pictures by name."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.blocks = {placed.key: placed for _cell, placed in reading.blocks()}
        self.sections = {placed.key: cell.section for cell, placed in reading.blocks()}
        self.pictures: dict[str, tuple[str, bytes]] = {}
        self.rows: list[CellRow] = []
        with language(reading.lang):
            self.outline = str(outline_bar(reading.page))
        taken: Counter[str] = Counter()
        for place, cell in enumerate(reading.cells):
            shown = [part for part in cell.outputs if not _is_header(part)]
            html = outputs_html(part.key if isinstance(part, Placed) else part for part in shown)
            if cell.is_code:
                if not (shown or (place in reading.page["shows_code"] and not cell.outputs)):
                    continue
                html = code_cell(reading.page, place, html)
            text = _LARGE_PICTURE.sub(self._set_aside, str(html))
            digest = _digest(f"{reading.name} {text}".encode())[:8]
            taken[digest] += 1
            name = f":{digest}-{taken[digest]}"  # No block's key has a colon.
            keys = tuple(part.key for part in shown if isinstance(part, Placed))
            self.rows.append(CellRow(name, cell.section, {"cell": text}, keys))

    def _set_aside(self, found: re.Match[str]) -> str:
        """On a slow network, a picture in the socket would hold up every tap behind it."""
        with suppress(ValueError):
            content = b64decode(found[2])
            self.pictures[name := _digest(content)] = found[1], content
            return f'loading="lazy" src="/picture/{name}"'
        return found[0]

    def rows_to(self, section: int | None) -> list[CellRow]:
        return [row for row in self.rows if section is None or row.section <= section]


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _is_header(part: Html | Placed) -> bool:
    """A tablet has its own bar above every lesson."""
    if not (isinstance(part, Placed) and isinstance(part.block, ViewBlock)):
        return False
    return isinstance(Desk(part.block.make_view).view, HeaderView)
