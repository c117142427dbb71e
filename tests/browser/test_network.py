"""What a tablet says and does on a bad network, and the largest progress file on each host."""

import pytest
from playwright.sync_api import expect

from dos_edu.learner.progress import MAX_BYTES
from tests.browser.playing import click, control
from tests.classroom import running_class
from tests.pupils import busy_pupil
from tests.slow_network import slow_network


def test_a_tablet_waits_for_its_socket_and_says_what_is_true(new_page, tmp_path):
    with running_class(tmp_path) as live, slow_network(live.port, 10**6) as link:
        page, link.holds_sockets = new_page(), True
        notice = page.get_by_role("alert")
        page.clock.install()
        page.goto(link.url)
        page.clock.fast_forward(60_000)
        expect(notice).to_contain_text("cannot reach the class", use_inner_text=True)
        expect(notice.get_by_text("Scan the QR code again")).to_be_visible()
        expect(notice.get_by_text("Your work is saved")).to_be_hidden()

        link.holds_sockets = False
        click(page, "name-0")
        assert link.sockets == ["open"]

        link.is_silent = True
        for seconds in (3, 8, 30):  # A ping, the notice, and then the advice.
            page.clock.fast_forward(seconds * 1000)
        expect(notice.get_by_text("Your work is saved")).to_be_visible()
        link.is_silent = False
        click(page, "hand-on")
        assert link.sockets == ["closed", "open"]


@pytest.mark.parametrize("host", ["jupyter page", "site page"])
def test_the_largest_progress_file_opens(new_page, address_of, tmp_path):
    pupil, file = busy_pupil(days=730, per_day=90), tmp_path / "fox.json"
    pupil.log = pupil.log[: int(0.995 * len(pupil.log) * MAX_BYTES / len(pupil.to_json()))]
    assert 0.98 * MAX_BYTES < file.write_text(pupil.to_json(), "utf-8") <= MAX_BYTES
    page = new_page()
    page.goto(address_of("en/03_sum_practice"))
    click(page, "learner")
    control(page, "load").locator("input").set_input_files(file)
    expect(page.get_by_text("The file of Fox is loaded.").first).to_be_visible()
    page.reload()
    expect(control(page, "learner")).to_contain_text("Fox")

    page.goto(address_of("en/teacher"))
    click(page, "tab-results")
    control(page, "results-files").locator("input").set_input_files([file, file])
    expect(page.locator(".heat-map tbody tr")).to_contain_text(["Fox"])
