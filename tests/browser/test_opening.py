"""However late or badly a page's widgets arrive, it opens or offers one button."""

import pytest
from playwright.sync_api import expect

from tests.browser import harness

pytestmark = pytest.mark.usefixtures("_end_kernels")

BLOCK = 'from dos_edu import lessons\nlessons.find_matches("R3 B4 G1 Y6", "R7")'
# Displayed but gone from the kernel, so that no browser can find its model.
LOST = """
view = {"model_id": "gone", "version_major": 2}
display({"application/vnd.jupyter.widget-view+json": view}, raw=True)
"""
# Timers of one length wait for the test, as they would for a busy processor.
HOLD_TIMERS = """{
  const [setTimer, held] = [setTimeout, []];
  window.setTimeout = (action, ms, ...rest) => ms === %d ? held.push(action) : setTimer(action, ms, ...rest);
  window.runHeldTimers = () => {
    window.setTimeout = setTimer;
    held.forEach((action) => action());
  };
}"""  # noqa: E501
POLL_MS, POLL_LIMIT_MS, TIMEOUT_MS = 100, 2000, 30_000


def hold_kernel(page):
    """Keep the kernel's messages from `page`, until the function that is returned is called."""
    held, is_holding = [], True

    def connect(socket):
        def pass_on(message):
            held.append((socket, message)) if is_holding else socket.send(message)

        socket.connect_to_server().on_message(pass_on)

    def release():
        nonlocal is_holding
        while held:
            socket, message = held.pop(0)
            socket.send(message)
        is_holding = False

    page.route_web_socket("**/api/kernels/**", connect)
    return release


def openings_of(page):
    seen = []
    page.on("request", lambda request: request.is_navigation_request() and seen.append(request))
    return seen


def wait_until_asking(page):
    page.get_by_text("Loading widget...").first.wait_for(state="attached", timeout=90_000)


def expect_a_tap_to_count(page):
    card = page.locator('[data-key="hand-0"]').last
    card.click()
    expect(card).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#not-open")).to_be_hidden()


def test_models_that_come_during_the_managers_last_pause_are_found(new_page, server):
    page = new_page()
    page.add_init_script(HOLD_TIMERS % POLL_MS)
    release, openings = hold_kernel(page), openings_of(page)
    page.goto(server.address(server.add_notebook("scratch/late.ipynb", BLOCK, BLOCK)))
    wait_until_asking(page)
    release()
    page.wait_for_function("jupyterapp.widgetManager.restoredStatus")
    page.wait_for_timeout(POLL_LIMIT_MS)
    page.evaluate("runHeldTimers()")
    expect(page.locator(".dos")).to_have_count(2)
    expect_a_tap_to_count(page)
    assert len(openings) == 1


def test_a_slow_page_offers_a_button_and_still_opens_by_itself(new_page, server):
    page = new_page()
    page.add_init_script(HOLD_TIMERS % TIMEOUT_MS)
    release, openings = hold_kernel(page), openings_of(page)
    path = server.add_notebook("scratch/slow.ipynb", BLOCK, dos_edu={"lang": "nb"})
    page.goto(server.address(path))
    wait_until_asking(page)
    expect(page.locator("#not-open")).to_be_hidden()
    page.evaluate("runHeldTimers()")
    expect(page.get_by_role("alert")).to_contain_text("Leksjonen har ikke åpnet seg ennå.")
    assert harness.axe_violations(page, "#not-open") == []
    release()
    expect_a_tap_to_count(page)
    assert len(openings) == 1


def test_a_page_that_fails_reloads_once_and_then_offers_a_button(new_page, server):
    page = new_page()
    openings = openings_of(page)
    path = server.add_notebook("scratch/lost.ipynb", BLOCK, LOST)
    page.goto(server.address(path))
    button = page.get_by_role("button", name="Wake it up")
    button.wait_for(timeout=90_000)
    expect(page.locator(".dos")).to_be_visible()
    assert len(openings) == 2

    server.add_notebook(path, BLOCK)
    with page.expect_navigation():
        button.click()
    expect_a_tap_to_count(page)
    assert len(openings) == 3


def test_the_button_comes_even_if_voilas_script_does_not(new_page, server):
    page = new_page()
    page.add_init_script(HOLD_TIMERS % TIMEOUT_MS)
    page.route("**/voila.js*", lambda route: route.abort())
    page.goto(server.address(server.add_notebook("scratch/no_script.ipynb", BLOCK)))
    page.evaluate("runHeldTimers()")
    expect(page.get_by_role("button", name="Wake it up")).to_be_visible()


def test_a_page_logs_no_error(new_page, server):
    page = harness.show_lesson(new_page(), server, "en/02_double_matches.ipynb")
    expect_a_tap_to_count(page)
    logged = [message.text for message in page.console_messages() if message.type == "error"]
    assert logged + [error.message for error in page.page_errors()] == []
