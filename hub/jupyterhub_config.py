"""JupyterHub for one class. Pupils log in with Unix accounts in the group `pupils`."""

import sys
from pathlib import Path

c = get_config()  # noqa: F821 - JupyterHub provides it.

c.JupyterHub.bind_url = "http://127.0.0.1:8000"  # Put the school's HTTPS proxy in front of this.
c.LocalAuthenticator.allowed_groups = {"pupils"}

# This gives each pupil a copy of the lessons in their home folder, and opens the start page.
c.Spawner.cmd = [str(Path(sys.executable).with_name("dos-edu-singleuser"))]

# Servers start slowly when a whole class logs in at once.
c.Spawner.http_timeout = c.Spawner.start_timeout = 180
c.JupyterHub.implicit_spawn_seconds = 1  # A stopped server starts again with no question asked.
c.JupyterHub.shutdown_on_logout = True
c.Spawner.args = ["--ServerApp.shutdown_no_activity_timeout=3600"]
