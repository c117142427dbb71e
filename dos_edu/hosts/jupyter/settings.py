"""Jupyter's settings for the lessons, the same on a laptop, on Binder and on a hub."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from nbconvert.filters.markdown_mistune import IPythonRenderer
from traitlets.config import Config
from voila.exporter import VoilaMarkdownRenderer

from dos_edu.hosts.browsers import browser_script
from dos_edu.hosts.outline import outline
from dos_edu.hosts.own_lessons import title_of
from dos_edu.hosts.page_cells import CELL_SECONDS, page_of
from dos_edu.i18n import _, language
from dos_edu.time_limit import NOT_WORKING

START_PAGE = "/voila/render/start.ipynb"

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

# Longer than a double period. A sleeping tablet looks like a closed page to the server, so there
# is no shorter limit for those: a page that really closes ends its own kernel (see page.js).
IDLE_SECONDS = 2 * 60 * 60

# The page template, the rules route and JupyterLab's defaults, laid out as Jupyter expects them.
_JUPYTER_FILES = Path(__file__).parent / "files"


def lesson_settings(folder: Path, *, end_idle_kernels: bool = True) -> Config:
    """Settings that serve `folder`. The address and the log-in are left to the caller.

    Also adds the kit's files to Jupyter's search paths, which only the environment can do.
    """
    for variable in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
        paths = [str(_JUPYTER_FILES), os.environ.get(variable, "")]
        os.environ[variable] = os.pathsep.join(filter(None, paths))

    c = Config()
    c.ServerApp.root_dir = str(folder)
    c.ServerApp.default_url = c.LabApp.default_url = c.JupyterNotebookApp.default_url = START_PAGE

    c.ServerApp.kernel_websocket_connection_class = (
        "dos_edu.hosts.jupyter.settings.PromptConnection"
    )
    c.MappingKernelManager.transport_encryption = "auto"  # Or each kernel prints a warning.
    if end_idle_kernels:
        c.MappingKernelManager.cull_idle_timeout = IDLE_SECONDS
        c.MappingKernelManager.cull_connected = True

    c.FileContentsManager.pre_save_hook = drop_widget_views

    c.VoilaConfiguration.template = "dos-edu"
    c.VoilaConfiguration.strip_sources = False  # `page_of` decides, cell by cell.
    c.VoilaConfiguration.allow_template_override = "NO"  # The stock ones use a CDN.
    c.VoilaConfiguration.allow_theme_override = "NO"
    # The site's build installs this one. It works only in JupyterLite, and throws on a page.
    c.VoilaConfiguration.extension_denylist = ["@jupyterlite/pyodide-kernel-extension"]
    c.VoilaConfiguration.prelaunch_hook = _prepare_page
    c.VoilaExporter.markdown_renderer_class = "dos_edu.hosts.jupyter.settings.LinkedImages"
    # A cell that fails or never ends costs only itself.
    c.VoilaExecutor.allow_errors = c.VoilaExecutor.interrupt_on_timeout = True
    c.VoilaExecutor.timeout = CELL_SECONDS

    # No outside request. With no MathJax address, Voila uses the copy that it ships. Its script
    # reads "null" as None, whereas a real None makes every page of Jupyter Notebook fail.
    c.ServerApp.tornado_settings = {"mathjax_url": "null", "mathjax_config": None}
    c.LabApp.news_url = None
    c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
    c.LabApp.extension_manager = "readonly"
    c.LanguageServerManager.autodetect = False
    return c


def _prepare_page(request: JupyterHandler, notebook: Any, **_others: Any) -> None:
    """Leave Voila the page's cells only, and tell the template how to show them."""
    request.xsrf_token  # noqa: B018 - Reading it sets the cookie with which a page ends its kernel.
    path = unquote(request.request.path)
    page = page_of(notebook, path) | {"title": title_of(notebook, path)}
    with language(page["lang"]):
        page |= {"not_open": _("The lesson has not opened yet."), "wake": _("Wake it up")}
        page |= {"cell_failed": _(NOT_WORKING)}
        page |= {"browser_script": str(browser_script()), "outline": str(outline(page))}
    notebook.cells = page.pop("cells")
    notebook.metadata["dos_edu_page"] = page


def drop_widget_views(model: dict[str, Any], **_others: Any) -> None:
    """A saved view would open as "model not found", and cover the picture stored beside it."""
    notebook = model.get("content") if model.get("type") == "notebook" else None
    if not isinstance(notebook, dict) or notebook.get("metadata", {}).get("widgets"):
        return  # Someone who has JupyterLab save the widgets' state needs the views.
    for cell in notebook.get("cells", ()):
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(WIDGET_VIEW, None)


class PromptConnection(ZMQChannelsWebsocketConnection):
    """A kernel connection that sends each message at once, where TCP would wait about 40 ms."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


class LinkedImages(VoilaMarkdownRenderer):  # type: ignore[misc]
    """A renderer that leaves images as links. Voila's inlining hangs a page under JupyterLab."""

    image = IPythonRenderer.image
