"""What a tablet says and does on a bad network."""

from playwright.sync_api import expect

from tests.browser.playing import click
from tests.classroom import running_class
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
