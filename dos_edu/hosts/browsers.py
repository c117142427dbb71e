"""Which browsers can run the lessons, and what the others are told."""

from pathlib import Path

from dos_edu.art.markup import Html, tag
from dos_edu.i18n import _

OLDEST = "Safari 16.4 (iPadOS/iOS 16.4), Chrome 111, Edge 111, Firefox 121"

# It lies where JupyterLab finds it, since the kit does not write that page.
SCRIPT = Path(__file__).parent / "jupyter/files/labextensions/dos-edu-browsers/static/browsers.js"


def browser_script() -> Html:
    """The first script of a page's head, on any host. Its message is in the current language."""
    message = _(
        "This browser is too old for the lessons. Ask a grown-up to update it, or use another "
        "device. These and newer ones work: {browsers}"
    ).format(browsers=OLDEST)
    return tag("script", Html(SCRIPT.read_text("utf-8")), id="dos-browsers", data_too_old=message)
