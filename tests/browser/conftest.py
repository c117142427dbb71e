from contextlib import ExitStack

import pytest

from tests.browser import harness


@pytest.fixture(scope="session")
def browser():
    with ExitStack() as stack:
        try:
            yield stack.enter_context(harness.chromium())
        except harness.NoChromiumError as error:
            harness.give_up(str(error))


@pytest.fixture(scope="session")
def server():
    with harness.running_server() as server:
        yield server


@pytest.fixture
def new_page(browser):
    """Make blank pages, each like a new device. An outside request fails the test."""
    watched = {}

    def new_page(**context_options):
        context = browser.new_context(**context_options)
        watched[context] = harness.outside_requests(context)
        return context.new_page()

    yield new_page
    for context in watched:
        context.close()
    assert [url for urls in watched.values() for url in urls] == [], "Outside requests"


@pytest.fixture
def _end_kernels(browser, server):
    yield
    server.end_kernels()


@pytest.fixture
def open_lesson(_end_kernels, new_page, server):
    """Open a lesson, such as "en/02_double_matches.ipynb", as a "page" or a "notebook"."""

    def open_lesson(path, view="page", ready=".dos", **context_options):
        return harness.show_lesson(new_page(**context_options), server, path, view, ready)

    return open_lesson
