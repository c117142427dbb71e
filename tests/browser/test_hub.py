import re
import shutil
import sys
import time

import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.hub import PASSWORD, running_hub
from tests.browser.playing import click, control, fill, find_them_all, settle

pytestmark = pytest.mark.skipif(
    sys.platform == "win32", reason="JupyterHub does not run on Windows"
)


@pytest.fixture
def hub(browser, tmp_path):
    if not shutil.which("npm"):
        harness.give_up("JupyterHub's proxy comes from npm. Install Node.js.")
    # The Littlest JupyterHub sets this default URL. Pupils must land on the start page even so.
    with running_hub(tmp_path, "--Spawner.default_url=/lab") as hub:
        yield hub


def comes_true(condition):
    deadline = time.monotonic() + harness.TIMEOUT
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.2)
    return condition()


def servers_of(hub):
    return harness.processes_under(hub.process, f"{harness.DOS_EDU}-singleuser")


def log_in(page, hub, name):
    page.goto(hub.url)
    page.fill("[name=username]", name)
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Double matches").wait_for()
    expect(page).to_have_url(re.compile(f"/user/{name}/voila/render/start.ipynb"))
    return page


def log_in_and_play(page, hub, name):
    log_in(page, hub, name).get_by_role("link", name="Double matches").click()
    click(page, "mode-find", "learner")
    fill(page, nickname=name)
    find_them_all(page, click)
    settle(page)
    return page


def test_two_pupils_share_a_device_but_neither_server_nor_progress(hub, new_page):
    page = log_in_and_play(new_page(), hub, "fox")
    lesson = page.url
    page.goto(f"{hub.url}user/fox/doc/tree/start.ipynb")  # Simple mode.
    harness.run_all(page)
    expect(control(page, "learner")).to_have_text("fox")
    click(page, "learner", "rename")
    fill(page, nickname="Foxy")
    page.goto(hub.url)
    expect(control(page, "learner")).to_have_text("Foxy")
    assert len(servers_of(hub)) == 1
    page.get_by_role("link", name="Log out").click()
    expect(page.locator("[name=username]")).to_be_visible()
    assert comes_true(lambda: not servers_of(hub))
    page.goto(lesson)
    expect(page.locator("[name=username]")).to_be_visible()

    log_in_and_play(page, hub, "owl")
    click(page, "learner")
    expect(page.locator(".dos")).to_contain_text("Who is playing?")
    expect(page.locator(".dos")).not_to_contain_text("Foxy")
    keys = page.evaluate("Object.keys(localStorage).filter(key => key.includes(':learner:'))")
    assert sorted(key.partition(":")[0] for key in keys) == ["dos-edu/user/fox", "dos-edu/user/owl"]
    for name in ("fox", "owl"):
        assert (hub.homes / name / "dos-edu-lessons/start.ipynb").is_file()

    fox = log_in(new_page(), hub, "fox")
    assert fox.goto(page.url).status == 403
    assert fox.request.get(f"{hub.url}user/owl/api/contents").status == 403
    page.close()
    assert comes_true(lambda: not harness.kernels_under(hub.process))
