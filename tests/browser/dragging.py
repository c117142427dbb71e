"""Drags with a real mouse, pen or finger, as Chromium's own input."""

from playwright.sync_api import Page

from tests.browser.playing import control, settle

_TOUCH = {"down": "touchStart", "move": "touchMove", "up": "touchEnd", "cancel": "touchCancel"}
_MOUSE = {"down": "mousePressed", "move": "mouseMoved", "up": "mouseReleased"}


class Pointer:
    def __init__(self, page: Page, kind: str) -> None:
        self.page, self.kind, self.at = page, kind, (0.0, 0.0)
        self._input = page.context.new_cdp_session(page)

    def middle(self, key):
        box = control(self.page, key).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def send(self, what, at=None):
        x, y = self.at = at or self.at
        if self.kind == "touch":
            points = [{"x": x, "y": y}] if what in ("down", "move") else []
            event = {"type": _TOUCH[what], "touchPoints": points}
            self._input.send("Input.dispatchTouchEvent", event)
        else:
            event = {"type": _MOUSE[what], "x": x, "y": y, "pointerType": self.kind}
            pressed = {"button": "left", "buttons": int(what != "up"), "clickCount": 1}
            self._input.send("Input.dispatchMouseEvent", event | pressed)

    def carry(self, start, end):
        """Press and move, without letting go. Each end is a key or a point."""
        (x, y), (to_x, to_y) = (self.middle(p) if isinstance(p, str) else p for p in (start, end))
        self.send("down", (x, y))
        for part in (0.25, 0.5, 0.75, 1):
            self.send("move", (x + part * (to_x - x), y + part * (to_y - y)))

    def drag(self, start, end):
        self.carry(start, end)
        self.send("up")
        settle(self.page)

    def nudge(self, key, pixels):
        x, y = self.middle(key)
        self.drag((x, y), (x, y - pixels))
