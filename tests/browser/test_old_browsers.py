"""Safari 16.4 works, and older browsers are told so. Chromium stands in, with functions deleted."""

import json
import re

import pytest
from playwright.sync_api import expect

from dos_edu.activities.class_task.task import ClassTask
from dos_edu.hosts.browsers import OLDEST
from tests.browser import harness
from tests.browser.playing import click, fill, find_them_all
from tests.newer_than_safari import NEWER

AS_SAFARI_16_4 = f"""
for (const path of {json.dumps(NEWER)}) {{
  const names = path.split("."), last = names.pop();
  delete names.reduce((owner, name) => owner?.[name], globalThis)?.[last];
}}
"""
AS_SAFARI_16_3 = """
window.RegExp = new Proxy(RegExp, {
  construct(target, parts) {
    if (String(parts[0]).includes("(?<=")) throw new SyntaxError("Invalid regular expression");
    return new target(...parts);
  },
});
"""
AS_FIREFOX_120 = "CSS.supports = (text) => !text.includes(':has')"


@pytest.mark.parametrize("host", ["jupyter page", "jupyter notebook", "site page", "site notebook"])
def test_a_lesson_works_without_what_came_after_safari_16_4(host, address_of, new_page):
    page, errors = new_page(), []
    page.on("pageerror", lambda error: errors.append(error.message))
    page.add_init_script(AS_SAFARI_16_4)
    page.goto(address_of("en/class_task"))
    assert page.evaluate("typeof Object.groupBy") == "undefined"
    if host == "jupyter notebook":
        harness.run_all(page)
    else:
        page.wait_for_selector(".page-ready .dos")
    fill(page, code=ClassTask("find", "to-5", "classic", 1).code)
    fill(page, nickname="Fox")
    find_them_all(page, click)
    assert [error for error in errors if re.search("not a function|not defined", error)] == []


@pytest.mark.parametrize("host", ["jupyter page", "site page"])
@pytest.mark.parametrize(
    ("disguise", "lang", "words"),
    [(AS_SAFARI_16_3, "nb", "for gammel"), (AS_FIREFOX_120, "ja", "ふるい")],
    ids=["safari", "firefox"],
)
def test_an_older_browser_gets_only_a_message(address_of, new_page, disguise, lang, words):
    page = new_page()
    page.add_init_script(disguise)
    page.goto(address_of(f"{lang}/01_rules"), timeout=harness.TIMEOUT * 1000)
    expect(page.get_by_role("alert")).to_contain_text(words)
    expect(page.get_by_role("alert")).to_contain_text(OLDEST)
    expect(page.locator("body")).to_be_hidden()
