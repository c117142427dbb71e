"""Files that pass between the browser and a view. They never touch the server's disk."""

from base64 import b64decode
from collections.abc import Callable
from typing import NamedTuple

from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, tag
from dos_edu.widgets.screen import bind, tell_browser


class Upload(NamedTuple):
    name: str
    content: bytes


def download(name: str, text: str, media_type: str) -> None:
    """During an action, have the browser save `text` as a UTF-8 file."""
    tell_browser({"download": {"name": name, "text": text, "type": media_type}})


def upload(
    key: str,
    label: str,
    receive: Callable[[list[Upload]], object],
    max_bytes: int,
    *,
    many: bool = False,
    style: str = "btn",
) -> Html:
    """Choose or drop files. Many arrive in several calls; a long one is cut at `max_bytes` + 1."""

    def decode(files: list[dict[str, str]]) -> None:
        receive([Upload(file["name"], b64decode(file["base64"])) for file in files])

    box = tag(
        "input", type="file", multiple=many, data_upload=bind(key, decode), data_max=max_bytes
    )
    return tag(f"label.upload.{style}", icon("upload"), label, box, data_key=key)
