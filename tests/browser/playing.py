"""Using a lesson as a learner does: by what is on the page, not by the kernel's state."""

import re

from playwright.sync_api import expect

from dos_edu.game.matching import double_matches
from tests.strategies import real_cards

NEEDS_MORE = """el => el.closest(".more") ? el.matches(".more:not([open]) .menu *")
  : el.closest(".dos").querySelector(".more[open]") !== null"""


def control(page, key):
    return page.locator(f'.dos [data-key="{key}"]').first


def cell_with(page, key):
    """One cell of a notebook that has many tables. It can stand for `page` in these functions."""
    return page.locator(".jp-Cell", has=page.locator(f'[data-key="{key}"]'))


def settle(page):
    page.locator(".dos[data-busy]").first.wait_for(state="detached")


def stop_the_clock(page):
    """No timed step is taken on a hidden page, so the test can tap "Skip" at its own pace."""
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")


def _with_menus(page, keys):
    """The keys, with "more" before each that lies in the closed menu, or behind the open one."""
    for key in keys:
        if control(page, key).evaluate(NEEDS_MORE):
            yield "more"
        yield key


def click(page, *keys):
    for key in _with_menus(page, keys):
        control(page, key).page.mouse.move(1, 1)  # Two clicks on one spot would be a double click.
        control(page, key).click()
        settle(page)


def keyboard(page, *keys):
    """Reach each control with Tab or Shift+Tab alone, and press Enter."""
    after_focus = "el => document.activeElement.compareDocumentPosition(el) & 4"
    for key in _with_menus(page, keys):
        target = control(page, key)
        for _ in range(60):
            if target.evaluate("el => el === document.activeElement"):
                break
            target.page.keyboard.press("Tab" if target.evaluate(after_focus) else "Shift+Tab")
        else:
            raise AssertionError(f"The keyboard cannot reach {key}")
        target.page.keyboard.press("Shift")  # Two Enters in a row would be a double tap.
        target.page.keyboard.press("Enter")
        settle(page)


def fill(page, **fields):
    """Type into fields by name, and press Enter in the last."""
    for name, text in fields.items():
        box = page.locator(f'.dos [name="{name}"]').first
        box.fill(text)
    box.press("Enter")
    settle(page)


def said(page, text):
    """Feedback as it is shown, apart from its copy for screen readers."""
    return page.locator(".dos [data-announce]").filter(has_text=text)


def shown_cards(page, row):
    """The cards of "hand" or "center", read from their accessible names."""
    names = page.locator(f".dos .cards.{row} > .slot > .card").evaluate_all(
        "cards => cards.map(card => card.ariaLabel.split(' =')[0])"
    )
    return [card for name in names for card in real_cards(name)]


def find_them_all(page, press):
    found = double_matches(shown_cards(page, "hand"), shown_cards(page, "center"))
    for pair in {match.hand_indices for match in found}:
        press(page, *(f"hand-{index}" for index in pair))
    if not found:
        press(page, "none")
    expect(page.locator(".bubble.good")).to_be_visible()


def fill_in_the_sum(page):
    sum_shown = page.inner_text("p.equation")  # Such as "3 + ? = 5".
    given, total = map(int, re.findall(r"\d+", sum_shown))
    numbers = [card.number for card in shown_cards(page, "hand")]
    click(page, f"hand-{numbers.index(total - given)}")
    expect(page.locator(".bubble.good")).to_be_visible()


def make_guesses(page):
    for guess in page.locator('[data-key="guess-0"], form[data-key="guess"]').all():
        page.mouse.move(1, 1)
        if (box := guess.locator("input")).count():
            box.fill("1")
            box.press("Enter")
        else:
            guess.click()
        settle(page)


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def small_controls(page):
    """Visible controls that are too small for a finger."""
    return page.locator(".dos :is(button, a, input):visible").evaluate_all(
        "all => all.filter(el => Math.min(el.offsetWidth, el.offsetHeight) < 44)"
        ".map(el => el.outerHTML.slice(0, 120))"
    )


def broken_words(page):
    """Words in Latin letters that run over two lines, or out of their button."""
    return page.evaluate(r"""() => {
      const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
      for (let text; (text = texts.nextNode()); ) {
        const edge = text.parentElement.closest("button")?.getBoundingClientRect().right;
        for (const word of text.data.matchAll(/\p{Script=Latin}{2,}/gu)) {
          const range = new Range();
          range.setStart(text, word.index);
          range.setEnd(text, word.index + word[0].length);
          const parts = [...range.getClientRects()];
          if (parts.some(part => part.top > parts[0].top || part.right > edge)) found.push(word[0]);
        }
      }
      return found;
    }""")


def cut_off_controls(page):
    """Buttons that are not wholly in the window, or that something hides."""
    return page.locator(".dos button:visible").evaluate_all("""all => all.filter(button => {
      const box = button.getBoundingClientRect(), middle = box.left + box.width / 2;
      const isShown = y => button.contains(document.elementFromPoint(middle, y));
      const edges = [box.top + 2, box.bottom - 2];
      return box.left < 0 || box.right > innerWidth || !edges.every(isShown);
    }).map(button => button.dataset.key ?? button.textContent)""")
