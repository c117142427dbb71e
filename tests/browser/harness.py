"""Drive the real `dos-edu` in Chromium. Shared by the browser tests and the benchmarks."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from random import SystemRandom
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
import psutil
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Browser, BrowserContext, Page, expect, sync_playwright

LOOPBACK = "127.0.0.1"
CLASSROOM = "classroom.test"  # Also loopback, but as insecure to a browser as a laptop on a LAN.
TIMEOUT = 90  # Seconds for anything to start, on a slow and busy machine.
DOS_EDU = shutil.which("dos-edu", path=sysconfig.get_path("scripts"))

expect.set_options(timeout=60_000)  # For all tests. A kernel starts slowly on a busy machine.


def give_up(reason: str) -> None:
    """A missing tool skips a test, but in CI it is a failure."""
    (pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip)(reason)


class NoChromiumError(Exception):
    pass


@contextmanager
def chromium() -> Iterator[Browser]:
    """The browser named by DOS_EDU_CHROMIUM, or one on PATH, or Playwright's own."""
    with sync_playwright() as playwright:
        names = ["chromium", "chromium-browser", "google-chrome", "chrome"]
        names.append(playwright.chromium.executable_path)
        if setting := os.environ.get("DOS_EDU_CHROMIUM"):
            names = [setting]
        path = next(filter(None, map(shutil.which, names)), None)
        if path is None:
            raise NoChromiumError(
                f"Chromium was not found. Run `{sys.executable} -m playwright install chromium`, "
                "or set DOS_EDU_CHROMIUM to the path of Chrome or Chromium."
            )
        # An outside request is seen by `outside_requests`, but never leaves the machine.
        rules = f"MAP {CLASSROOM} {LOOPBACK}, MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}"
        offline = [f"--host-resolver-rules={rules}", "--no-proxy-server"]
        quick = "--disable-gpu"  # Drawing in software is cheaper than imitating a GPU.
        with playwright.chromium.launch(executable_path=path, args=[*offline, quick]) as browser:
            yield browser


@dataclass
class Server:
    url: str  # Ends with a slash.
    token: str
    folder: Path
    process: subprocess.Popen
    log: Path

    def address(self, path: str, view: str = "page") -> str:
        """Where a lesson opens. `path` may end in a query, such as `?deal=7`."""
        route = {"page": "voila/render", "notebook": "lab/tree"}[view]
        file, _, query = path.partition("?")
        parts = [f"token={self.token}", query, "reset" if view == "notebook" else ""]
        return f"{self.url}{route}/{quote(file)}?{'&'.join(filter(None, parts))}"

    def api(self, path: str, method: str = "GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = Request(f"{self.url}api/{path}", headers=headers, method=method)
        with fetch(request) as reply:
            return json.loads(reply.read() or "null")

    def end_kernels(self) -> None:
        for kind in ("sessions", "kernels"):
            for item in self.api(kind):
                with suppress(HTTPError):  # A closing page may get there first.
                    self.api(f"{kind}/{item['id']}", "DELETE")

    def add_notebook(self, path: str, *cells, **metadata) -> str:
        """Put a scratch notebook in the working folder. A cell given as text is code."""
        cells = [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = nbformat.v4.new_notebook(
            cells=cells, metadata={"kernelspec": kernel, **metadata}
        )
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(notebook, self.folder / path)
        return path


def fetch(request: Request | str):
    return build_opener(ProxyHandler({})).open(request, timeout=TIMEOUT)


def _own_ports() -> Iterator[int]:
    """No other worker has these. From 32768 on, any connection could take one before its server."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    ports = range(20_000 + worker, 32_768, int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1")))
    return iter(SystemRandom().sample(ports, len(ports)))  # Two runs must not keep in step.


_PORTS = _own_ports()


def free_port() -> int:
    for port in _PORTS:
        with suppress(OSError), socket.create_server((LOOPBACK, port)):
            return port
    raise RuntimeError("No port is free.")


@contextmanager
def running_server(command=(DOS_EDU,), env=None, **popen_options) -> Iterator[Server]:
    """Start `dos-edu` in a temporary folder, apart from the user's Jupyter settings."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home = Path(scratch)
        folder = home / "lessons"
        options = ["--no-browser", "--dir", folder, "--port", str(free_port())]
        with running_jupyter([*command, *options], home, folder, env, **popen_options) as server:
            yield server


@contextmanager
def running_jupyter(command, home: Path, folder: Path, env=None, **options) -> Iterator[Server]:
    """Run a command that prints a Jupyter address, with Jupyter's own files kept in `home`."""
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    env = {**os.environ, **{name: str(home / name.lower()) for name in names}, **(env or {})}
    log = home / "server.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            command,
            cwd=home,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            **options,
        )
    try:
        yield Server(*_printed_address(process, log), folder, process, log)
    finally:
        stop(process)


def _printed_address(process: subprocess.Popen, log: Path) -> tuple[str, str]:
    deadline = time.monotonic() + TIMEOUT
    while process.poll() is None and time.monotonic() < deadline:
        printed = log.read_text(errors="replace")
        if found := re.search(r"(http://127\S+/)voila/render/start.ipynb\?token=(\w+)\s", printed):
            return found[1], found[2]
        time.sleep(0.05)
    raise RuntimeError(f"The server did not start:\n{log.read_text(errors='replace')}")


def stop(process: subprocess.Popen) -> None:
    if process.poll() is not None:
        return
    children = psutil.Process(process.pid).children(recursive=True)
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(10)
    for survivor in [process, *children]:
        with suppress(psutil.NoSuchProcess):
            survivor.kill()
    process.wait()


def processes_under(process: subprocess.Popen, argument: str) -> list[psutil.Process]:
    found = []
    for child in psutil.Process(process.pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            found += [child] * (argument in child.cmdline())
    return found


def kernels_under(process: subprocess.Popen) -> list[psutil.Process]:
    return processes_under(process, "ipykernel_launcher")


def outside_requests(context: BrowserContext) -> list[str]:
    """A list that grows with each address that `context` asks for beyond this machine."""
    seen = []

    def note(request):
        url = urlsplit(request.url)
        is_local = url.hostname in (LOOPBACK, CLASSROOM)
        if url.scheme in {"http", "https", "ws", "wss"} and not is_local:
            seen.append(request.url)

    context.on("request", note)
    context.on("page", lambda page: page.on("websocket", note))
    return seen


def show_lesson(page: Page, server: Server, path: str, view="page", ready=".dos") -> Page:
    """Open a lesson as a page, or as a notebook with Run All, and wait for `ready` to show."""
    timeout = TIMEOUT * 1000
    page.goto(server.address(path, view), timeout=timeout)
    if view == "notebook":
        run_all(page)
    else:
        page.wait_for_selector("#dealing", state="hidden", timeout=timeout)
    page.locator(ready).first.wait_for(timeout=timeout)
    return page


def wait_for_notebook(page: Page) -> None:
    timeout = TIMEOUT * 1000
    idle = ".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Notebook-ExecutionIndicator[data-status=idle]"
    page.wait_for_selector(idle, state="attached", timeout=timeout)
    page.wait_for_selector("#jupyterlab-splash", state="detached", timeout=timeout)


def run_all(page: Page) -> None:
    """Run the open notebook from JupyterLab's menus, and wait for its last cell."""
    wait_for_notebook(page)
    prompts = page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-InputPrompt")
    for _try in range(3):  # Jupyter Notebook shows an idle kernel before it takes commands.
        # Cleared first, so that a stored picture is not taken for the live lesson.
        for menu, command in [("Edit", "editmenu:clear-all"), ("Run", "runmenu:run-all")]:
            page.get_by_role("menuitem", name=menu, exact=True).click()
            page.locator(f".lm-Menu-item[data-command='{command}']").click()
        with suppress(AssertionError):
            begun = prompts.filter(has_text=re.compile(r"[*\d]"))
            expect(begun.first).to_be_attached(timeout=20_000)
            break
    prompts.filter(has_text="*").first.wait_for(state="detached", timeout=TIMEOUT * 1000)


def axe_violations(page: Page, scope: str = ".dos") -> list[str]:
    """What axe finds wrong inside `scope`, one line for each element."""
    violations = Axe().run(page, context={"include": [scope]}).response["violations"]
    return [
        f"{violation['id']}: {node['html']} {node.get('failureSummary', '')}"
        for violation in violations
        for node in violation["nodes"]
    ]
