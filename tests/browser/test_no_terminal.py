"""From the laptop's start page to a live class, by tapping."""

from urllib.error import HTTPError
from urllib.request import Request

import pytest
from playwright.sync_api import expect

from tests.browser.harness import fetch, processes_under, running_server


def test_the_start_page_starts_a_class_which_ends_with_the_lessons(browser, tmp_path):
    with running_server(env={"HOME": str(tmp_path)}) as server, browser.new_context() as context:
        with pytest.raises(HTTPError, match="403"):  # Another site's form has no token.
            fetch(Request(f"{server.url}dos-edu/en/class", data=b"do=start"))
        page = context.new_page()
        page.goto(server.address("start.ipynb"))
        page.get_by_role("link", name="A live class").click()
        start = page.get_by_role("button", name="Start a live class")
        expect(start).to_be_visible()
        assert not processes_under(server.process, "class")
        start.dblclick()
        with context.expect_page() as opened:
            page.get_by_role("link", name="Open the board").click(timeout=90_000)
        expect(opened.value.locator("[data-key=tab-classes]")).to_be_visible()
        (running,) = processes_under(server.process, "class")
        server.process.terminate()
        server.process.wait()
        assert not running.is_running()
    assert (tmp_path / "dos-edu-classes" / "classes.sqlite").exists()
