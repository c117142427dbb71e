from datetime import datetime, timedelta, timezone

import pytest
from playwright.sync_api import expect

from tests.browser.playing import click

pytestmark = pytest.mark.slow


def test_the_puzzle_follows_the_browsers_day_and_not_the_kernels(open_lesson):
    page = open_lesson("en/daily_puzzle.ipynb")
    browser = page.context.new_cdp_session(page)
    for zone, hours in ("Pacific/Pago_Pago", -11), ("Pacific/Kiritimati", 14):  # Never one day.
        browser.send("Emulation.setTimezoneOverride", {"timezoneId": zone})
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        today = datetime.now(timezone(timedelta(hours=hours))).date()
        expect(page.locator(".leaf")).to_have_attribute("datetime", str(today))
    click(page, "hint")
    page.reload()
    expect(page.locator(".card.lit")).to_have_count(1)
