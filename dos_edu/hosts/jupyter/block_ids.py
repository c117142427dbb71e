"""Runs in a kernel of `dos-edu test`, and tells which blocks with an id the cells have made."""

from functools import cache
from typing import Any

from IPython.display import JSON
from ipywidgets import Widget


@cache
def _made() -> list[Any]:
    widgets: list[Any] = []
    Widget.on_widget_constructed(widgets.append)
    return widgets


def new_ids() -> JSON:
    """The id of each block since the last call, and what it asks. The first call starts to look."""
    found = [
        (widget.view.id, str(widget.desk.preview()))
        for widget in _made()
        if widget.comm and getattr(getattr(widget, "view", None), "id", None)
    ]
    _made().clear()
    return JSON(found)  # type: ignore[no-untyped-call]
