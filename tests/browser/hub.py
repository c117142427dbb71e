"""The documented JupyterHub on loopback. Shared by a browser test and the classroom benchmark.

Only the log-in and the accounts are stand-ins, since making Unix accounts needs root.
"""

import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from tests.browser import harness

CONFIG = Path(__file__).resolve().parents[2] / "hub/jupyterhub_config.py"
PROXY = "configurable-http-proxy@5.3.0"
PASSWORD = secrets.token_hex(16)


@dataclass
class Hub:
    url: str  # Ends with a slash.
    homes: Path
    process: subprocess.Popen
    log: Path


@contextmanager
def running_hub(folder: Path, *options: str) -> Iterator[Hub]:
    npm = shutil.which("npm") or "npm"
    subprocess.run([npm, "install", "--silent", "--prefix", folder, PROXY], check=True)
    url, inner, proxy = (f"http://{harness.LOOPBACK}:{harness.free_port()}" for _ in range(3))
    command = [
        *(sys.executable, "-m", "jupyterhub", f"--config={CONFIG}"),
        f"--JupyterHub.bind_url={url}",
        f"--JupyterHub.hub_bind_url={inner}",
        f"--ConfigurableHTTPProxy.api_url={proxy}",
        f"--ConfigurableHTTPProxy.command={folder}/node_modules/.bin/configurable-http-proxy",
        "--JupyterHub.authenticator_class=shared-password",
        "--Authenticator.allow_all=True",
        f"--SharedPasswordAuthenticator.user_password={PASSWORD}",
        "--JupyterHub.spawner_class=simple",
        *options,
        f"--SimpleLocalProcessSpawner.home_dir_template={folder}/homes/{{username}}",
    ]
    if os.geteuid() == 0:
        command += ["--Spawner.cmd", f"{harness.DOS_EDU}-singleuser", "--Spawner.cmd=--allow-root"]
    log = folder / "hub.log"
    with log.open("wb") as output:
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
    try:
        _wait_for(f"{url}/hub/health", process, log)
        yield Hub(f"{url}/", folder / "homes", process, log)
    finally:
        harness.stop(process)


def _wait_for(url: str, process: subprocess.Popen, log: Path) -> None:
    deadline = time.monotonic() + harness.TIMEOUT
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), harness.fetch(url):
            return
        time.sleep(0.2)
    raise RuntimeError(f"The hub did not start:\n{log.read_text(errors='replace')}")
