import pytest
from playwright.sync_api import expect

from dos_edu.i18n import _, language
from tests.browser.playing import click, find_them_all, overflows, settle


@pytest.mark.parametrize("lang", ["nb", pytest.param("ja", marks=pytest.mark.journey)])
def test_a_lesson_is_chosen_and_played_in_each_language(open_lesson, lang):
    page = open_lesson("start.ipynb", viewport={"width": 360, "height": 700})
    click(page, f"language-{lang}")
    page.locator(f'a[href="{lang}/02_double_matches.ipynb"]').click()
    page.locator('[data-key="to-find"]').wait_for(timeout=60_000)
    settle(page)
    click(page, "mode-find")
    find_them_all(page, click)
    with language(lang):
        praise, home = _("Well done!"), _("All lessons")
    assert praise != "Well done!"
    expect(page.locator(".finish")).to_have_text(praise)
    assert not overflows(page)

    page.get_by_role("link", name=home).click()
    expect(page.locator(f'[data-key="language-{lang}"]')).to_have_attribute("aria-pressed", "true")
