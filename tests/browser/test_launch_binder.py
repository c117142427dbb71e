"""Binder's way in: a plain JupyterLab under a URL prefix, set up by binder/postBuild."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import harness

ROOT = Path(__file__).resolve().parents[2]
PREFIX = "/binder/user/some-one/"

expect.set_options(timeout=30_000)


@pytest.fixture
def binder(tmp_path):
    env = {"HOME": str(tmp_path), "JUPYTER_CONFIG_DIR": str(tmp_path / ".jupyter")}
    shutil.copytree(ROOT / "binder", tmp_path / "binder")
    subprocess.run(["bash", "binder/postBuild"], cwd=tmp_path, env=env, check=True)
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    command += [f"--ip={harness.LOOPBACK}", f"--port={harness.free_port()}"]
    command += [f"--ServerApp.base_url={PREFIX}"]
    with harness.running_jupyter(command, tmp_path, tmp_path / "dos-edu-lessons", env) as server:
        yield server


@pytest.mark.skipif(sys.platform == "win32", reason="Binder runs on Linux")
def test_binder_lands_on_start_and_opens_a_lesson_in_both_views(new_page, binder):
    assert binder.url.endswith(PREFIX)
    page = new_page()
    page.set_default_timeout(harness.PATIENCE * 1000)
    asked = []
    page.on("request", lambda request: asked.append(request.url))

    page.goto(f"{binder.url}?token={binder.token}")
    expect(page).to_have_url(re.compile(f"{PREFIX}voila/render/start.ipynb"))
    page.locator(".dos a[href$='02_double_matches.ipynb']").click()
    expect(page).to_have_url(re.compile(f"{PREFIX}voila/render/en/02_double_matches.ipynb"))
    page.locator(".dos button").first.wait_for()

    page.locator(".dos .as-notebook").click()
    expect(page).to_have_url(re.compile(f"{PREFIX}lab/tree/en/02_double_matches.ipynb"))
    page.locator(".jp-Notebook .jp-Cell").first.wait_for()
    assert [url for url in asked if url.startswith("http") and PREFIX not in url] == []
