"""Short journeys in WebKit and in Firefox, on the site and under Voila."""

import time

import pytest
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from dos_edu.game.matching import double_matches
from tests.browser import engines, harness
from tests.strategies import real_cards

DOUBLE_TAP_SECONDS = 1.1  # Within this time, a tap on what is new under the finger is dropped.


class Pupil:
    def __init__(self, browser):
        self.browser = browser

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def sees(self, selector, text="", seconds=harness.TIMEOUT):
        def shown(_browser):
            # In WebKit's driver, `el.text` leaves out some labels that are in plain sight.
            visible = (el for el in self.all(selector) if el.is_displayed())
            fitting = (el for el in visible if text in el.get_property("textContent"))
            return not self.all(".dos[data-busy]") and next(fitting, None)

        stale = [StaleElementReferenceException]
        wait = WebDriverWait(self.browser, seconds, 0.1, stale)
        return wait.until(shown, f"{selector} did not show {text!r}")

    def taps(self, key):
        time.sleep(DOUBLE_TAP_SECONDS)
        self.sees(f'.page-ready .dos [data-key="{key}"]').click()

    def drags(self, key, place):
        card, target = (self.sees(f'.page-ready .dos [data-key="{k}"]') for k in (key, place))
        ActionChains(self.browser).drag_and_drop(card, target).perform()

    def types(self, name, text):
        self.sees(f'.page-ready .dos [name="{name}"]').send_keys(text, Keys.ENTER)

    def cards(self, row):
        names = [el.get_attribute("aria-label") for el in self.all(f".{row} > .slot > .card")]
        return [card for name in names for card in real_cards(name.split(" =")[0])]


@pytest.fixture(params=[engines.webkit, engines.firefox])
def pupil(request, tmp_path):
    with request.param(tmp_path) as browser:
        browser.set_window_size(820, 1180)
        yield Pupil(browser)
        browser.save_screenshot(tmp_path / "last.png")


@pytest.mark.parametrize("host", ["jupyter page", "site page"])
def test_a_pupil_taps_types_reloads_and_finds_the_progress(host, address_of, pupil, tmp_path):
    pupil.browser.get(address_of("en/03_sum_practice"))
    pupil.taps("learner")
    pupil.types("nickname", "Fox")
    pupil.sees('[data-key="learner"]', "Fox")
    pupil.taps("more")
    pupil.taps("step-bonds-5")
    pupil.sees(".hand .card")
    first, second = double_matches(pupil.cards("hand"), pupil.cards("center"))[0].hand_indices
    pupil.taps(f"hand-{first}")
    pupil.drags(f"hand-{second}", "center-0")
    pupil.sees(".bubble.good")
    pupil.browser.save_screenshot(tmp_path / "solved.png")
    pupil.taps("more")
    pupil.taps("map")
    pupil.sees(".family .fact:not(.new)")

    pupil.browser.refresh()
    pupil.sees('.page-ready [data-key="learner"]', "Fox")
    pupil.sees(".family .fact:not(.new)")

    pupil.browser.get(address_of("en/05_counting"))
    pupil.types("answer", "4C2")
    pupil.sees(".task", "That is right")


# Without WebAssembly GC, JavaScript looks up each C function that Python calls.
COUNT_LOOKUPS = """import js
js.eval('''{
  const { get } = WebAssembly.Table.prototype;
  self.lookups = 0;
  WebAssembly.Table.prototype.get = function (index) { return lookups++, get.call(this, index) };
}''')
for n in range(1000):
    abs(n)
print(js.lookups)"""
ASK_THE_KERNEL = """const [code, answer] = arguments;
const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
kernel.requestExecute({ code }).onIOPub = ({ content }) =>
  (content.text ?? content.evalue) && answer(content.text ?? content.evalue);"""


def test_offline_lessons_run_and_only_webkit_does_without_gc(web_host, pupil):
    browser = pupil.browser
    browser.get(f"{web_host.root}en/02_double_matches.html")
    pupil.sees('.page-ready [data-key="learner"]')
    web_host.stop()
    browser.get(f"{web_host.root}en/02_double_matches.html?again")  # A refresh may be a hard one.
    pupil.taps("learner")
    browser.get(f"{web_host.root}en/05_counting.html")
    pupil.sees("h1", "not here yet")

    web_host.start()
    browser.get(web_host.root)
    pupil.sees(".fetch-all").click()
    pupil.sees("[data-steps=done]")
    web_host.stop()
    browser.get(f"{web_host.root}en/05_counting.html")
    pupil.types("answer", "4C2")
    pupil.sees(".task", "That is right")
    browser.get(f"{web_host.root}en/01_rules.html?notebook")
    pupil.sees(".jp-OutputArea .dos", seconds=4 * harness.TIMEOUT)
    browser.set_script_timeout(harness.TIMEOUT)
    lookups = int(browser.execute_async_script(ASK_THE_KERNEL, COUNT_LOOKUPS))
    assert (lookups >= 1000) == (browser.name != "firefox")
