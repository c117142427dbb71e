"""The kit in a replay of Binder's image, which is a hub's server that also has Jupyter Notebook."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from dos_edu.activities.catalog import TEMPLATE
from dos_edu.learner.progress import read_progress
from tests.browser import harness
from tests.browser.binder import ROOT, build_image, running_image
from tests.browser.blocks import CELLS, TALL, play_blocks
from tests.browser.playing import cell_with, click, control, fill, find_them_all

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Binder runs on Linux")

PREFIX = "/binder/user/fox/"
LESSON = "en/02_double_matches.ipynb"
ACTIVITY = "from dos_edu import lessons\nlessons.double_matches()"
HOST_LIMITS = {"MappingKernelManager": {"cull_idle_timeout": 600, "cull_interval": 60}}
RELEASED = (ROOT / "tests/fixtures/progress-v1.json").read_text("utf-8")
LEARNER = json.loads(RELEASED)


@pytest.fixture(scope="module")
def image(browser, tmp_path_factory):
    if not shutil.which("micromamba"):
        harness.give_up("Binder builds with micromamba. Put it on PATH.")
    folder = tmp_path_factory.mktemp("binder")
    image = build_image(folder)
    (image.prefix / "etc/jupyter/jupyter_server_config.json").write_text(json.dumps(HOST_LIMITS))
    yield image
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def binder(image):
    with running_image(image, PREFIX) as server:
        yield server


@pytest.fixture
def page(new_page, binder):
    page = new_page()
    yield page
    page.close()
    binder.end_kernels()


def store_as_released(page, server, prefix):
    page.goto(f"{server.url}api")
    records = {f"{prefix}learner:{LEARNER['id']}": RELEASED, f"{prefix}current": LEARNER["id"]}
    page.evaluate("records => { Object.assign(localStorage, records) }", records)


def stored_learners(page):
    stored = page.evaluate("({...localStorage})")
    return {key: json.loads(text) for key, text in stored.items() if ":learner:" in key}


def test_a_visitor_lands_on_start_plays_two_lessons_and_opens_a_notebook(page, binder):
    asked = []
    page.on("request", lambda request: asked.append(request.url))

    assert page.goto(f"{binder.url}?token={binder.token}").status == 200, binder.log.read_text()
    expect(page).to_have_url(re.compile(f"{PREFIX}voila/render/start.ipynb"))
    page.locator(".dos a[href$='02_double_matches.ipynb']").click()
    click(page, "mode-find")
    find_them_all(page, click)

    harness.show_lesson(page, binder, "en/05_counting.ipynb", ready=".pair-grid")
    fill(page, answer="6")
    expect(page.locator(".task").first).to_contain_text("That is right")
    expect(page.locator(".page-error")).to_have_count(0)

    harness.show_lesson(page, binder, LESSON)
    page.locator(".dos .as-notebook").click()
    expect(page).to_have_url(re.compile(f"{PREFIX}lab/tree/{LESSON}"))
    harness.run_all(page)
    activity = cell_with(page, "mode-find")
    click(activity, "next")  # The hand that was solved on the page is still there.
    find_them_all(activity, click)
    assert [url for url in asked if url.startswith("http") and PREFIX not in url] == []


def test_the_hosts_idle_limits_stand(binder):
    binder.api("kernels", "POST")
    binder.end_kernels()
    log = binder.log.read_text()
    assert "idle durations > 600 seconds at 60 second intervals" in log
    assert "Culling kernels even with connected clients" not in log


@pytest.mark.parametrize("words", [("pytest", "--nbval", LESSON), ("dos-edu", "test", TEMPLATE)])
def test_a_teacher_can_check_a_notebook_with_nbval(image, binder, words):
    command = [image.prefix / "bin" / words[0], *words[1:]]
    done = subprocess.run(command, cwd=binder.folder, env=image.env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_endless_code_is_stopped_on_binders_newer_python(image):
    """From Python 3.12 on, the guard has another way to watch."""
    alone = ["--noconftest", "-o", "addopts=", "tests/test_time_limit.py"]
    command = [image.prefix / "bin/pytest", *alone]
    done = subprocess.run(command, cwd=image.home, env=image.env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("route", ["doc/tree", "notebooks"])
def test_other_notebook_views_keep_the_pupils_progress_and_wake_up(page, binder, route):
    store_as_released(page, binder, "dos-edu/user/fox:")
    path = binder.add_notebook(f"in_{route[:3]}.ipynb", ACTIVITY)
    page.goto(f"{binder.url}{route}/{path}?token={binder.token}")
    harness.run_all(page)
    expect(control(page, "learner")).to_have_text(LEARNER["name"])
    click(page, "mode-find")
    find_them_all(page, click)
    ((key, record),) = stored_learners(page).items()
    assert key == f"dos-edu/user/fox:learner:{LEARNER['id']}"
    assert read_progress(json.dumps(record)).stages == LEARNER["stages"]

    expect(page).to_have_url(re.compile(f"{PREFIX}{route}/"))
    for kernel in harness.kernels_under(binder.process):
        kernel.suspend()  # A killed kernel is restarted, behind a dialog that covers the lesson.
    control(page, "learner").click()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Wake it up").wait_for()
    stopped = harness.kernels_under(binder.process)
    page.get_by_role("button", name="Wake it up").click()
    expect(page).to_have_url(re.compile(f"{PREFIX}voila/render/{path}"))
    for kernel in stopped:
        kernel.resume()
    expect(control(page, "learner")).to_have_text(LEARNER["name"])


def test_a_named_server_takes_over_what_the_release_stored_for_the_device(page, image):
    with running_image(image, "/user/owl/maths/") as server:
        store_as_released(page, server, "dos-edu:")
        harness.show_lesson(page, server, LESSON)
        expect(control(page, "learner")).to_have_text(LEARNER["name"])
        assert f"dos-edu/user/owl:learner:{LEARNER['id']}" in stored_learners(page)


def test_blocks_work_in_jupyter_notebook(page, binder):
    path = binder.add_notebook("blocks.ipynb", *CELLS)
    page.set_viewport_size(TALL)
    page.goto(f"{binder.url}notebooks/{path}?token={binder.token}")
    harness.run_all(page)
    play_blocks(page)
