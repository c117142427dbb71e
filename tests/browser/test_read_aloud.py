"""Reading aloud, against a stand-in for the browser's speech."""

from functools import partial

import pytest
from playwright.sync_api import expect

from dos_edu.activities.catalog import LESSONS
from dos_edu.activities.start import Start
from dos_edu.activities.sums.double_matches import DoubleMatches
from tests.browser.bare import show_desk
from tests.browser.playing import click

SUMS = partial(DoubleMatches, seed=3)
STAND_IN = """
window.heard = [];
window.voices = [
  { name: "remote", lang: "en-US", localService: false, default: true },
  { name: "novelty", lang: "en-US", localService: true },
  { name: "usual", lang: "en-GB", localService: true, default: true },
  { name: "android", lang: "no_NO", localService: true },
  { name: "remote", lang: "ja-JP", localService: false },
];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: Object.assign(new EventTarget(), {
  getVoices: () => voices,
  cancel() {},
  speak(utterance) {
    if (window.isBlocked) return;
    heard.push([utterance.text, utterance.voice.name, utterance.lang]);
    utterance.onstart();
  },
}) });
"""


@pytest.fixture
def page(new_page):
    page = new_page()
    page.add_init_script(STAND_IN)
    return page


def heard(page):
    return [tuple(line) for line in page.evaluate("heard.splice(0)")]


def message(page):
    return page.locator(".bubble p").text_content()


def flip(page):
    page.mouse.move(1, 1)
    page.locator(".speak").click()


@pytest.mark.parametrize(
    ("lang", "voice"), [("en", ("usual", "en-GB")), ("nb", ("android", "no-NO"))]
)
def test_the_switch_stays_on_and_reads_each_new_message_once(page, lang, voice):
    show_desk(page, SUMS, lang)
    assert heard(page) == []
    flip(page)
    assert heard(page) == [(message(page), *voice)]
    click(page, "hand-0")
    assert heard(page) == [(message(page), *voice)]
    click(page, "type")
    assert heard(page) == []
    page.reload()
    expect(page.locator(".speak")).to_have_attribute("aria-pressed", "true")
    assert heard(page) == [(message(page), *voice)]
    flip(page)
    click(page, "hand-0")
    page.reload()
    expect(page.locator(".speak")).to_have_attribute("aria-pressed", "false")
    assert heard(page) == []


def test_a_browser_that_wants_a_tap_first_reads_after_it(page):
    show_desk(page, SUMS)
    flip(page)
    page.add_init_script("window.isBlocked = true")
    page.reload()
    page.locator(".speak").wait_for()
    page.evaluate("isBlocked = false")
    page.locator("h1").click()
    assert [text for text, *_ in heard(page)] == [message(page)]


def test_only_a_local_voice_is_offered_also_one_that_loads_late(page):
    show_desk(page, SUMS, "ja")
    expect(page.locator(".speak")).to_be_hidden()
    page.evaluate("voices.push({ name: 'late', lang: 'ja-JP', localService: true })")
    page.evaluate("speechSynthesis.dispatchEvent(new Event('voiceschanged'))")
    flip(page)
    assert heard(page) == [(message(page), "late", "ja-JP")]


def test_the_start_page_names_its_lessons(page):
    show_desk(page, Start)
    flip(page)
    titles = [lesson.title for lesson in LESSONS.values()]
    assert [text for text, *_ in heard(page)] == ["Two cards, one sum. Pick a lesson!", *titles]
