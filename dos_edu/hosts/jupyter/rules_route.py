"""A Jupyter Server extension that serves the rules page from the package, with no kernel."""

import os

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado.web import authenticated

from dos_edu.activities.rules.rules_page import rules_html
from dos_edu.hosts.jupyter import RULES_VARIABLE
from dos_edu.hosts.jupyter.settings import START_PAGE
from dos_edu.i18n import LANGUAGES

ROUTE = "dos-edu/{lang}/rules.html"


class RulesHandler(JupyterHandler):
    """The handler that serves the rules page in one language."""

    @authenticated
    def get(self, lang: str) -> None:
        self.finish(str(rules_html(lang, home=url_path_join(self.base_url, START_PAGE))))


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    address = url_path_join(server.base_url, ROUTE)
    pattern = address.format(lang=f"({'|'.join(LANGUAGES)})")
    server.web_app.add_handlers(".*$", [(pattern, RulesHandler)])  # type: ignore[no-untyped-call]
    os.environ[RULES_VARIABLE] = address
