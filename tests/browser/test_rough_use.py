"""Double taps, reloads and a second tab, in a real browser."""

from playwright.sync_api import expect

from dos_edu.activities.class_task.task import read_task_code
from dos_edu.game.matching import fit
from tests.browser import harness
from tests.browser.playing import click, control, fill, settle
from tests.devices import Tab

TASK, CODE = "en/class_task.ipynb", "YYJR-Q2TM"
RIGHT = [
    f"hand-{[bool(fit(q.target, q.given, card)) for card in q.hand].index(True)}"
    for q in read_task_code(CODE).questions()
]
# Two clicks on one spot, each with its own time, so that a busy machine cannot stretch the gap.
TWO_CLICKS = """(button, gap) => new Promise(done => {
  const {x, y, width, height} = button.getBoundingClientRect(), start = performance.now();
  const at = {clientX: x + width / 2, clientY: y + height / 2, detail: 1, bubbles: true};
  const tap = (after) => document.elementFromPoint(at.clientX, at.clientY).dispatchEvent(
    Object.defineProperty(new MouseEvent("click", at), "timeStamp", {value: start + after}));
  tap(0);
  setTimeout(() => done(tap(gap)), gap);
})"""


def marks(page):
    stored = page.evaluate("({...localStorage})")
    learners = Tab({key.removeprefix("dos-edu:"): text for key, text in stored.items()}).learners()
    return {learner.name: learner.class_tasks.get(CODE) for learner in learners.values()}


def reload(page):
    page.reload()
    page.locator(".hand").wait_for()


def test_a_double_tap_on_next_does_what_one_does_and_a_reload_keeps_the_marks(open_lesson):
    page = open_lesson(TASK, reduced_motion="reduce")
    fill(page, code=CODE)
    fill(page, nickname="Ann")
    for right, gap in zip(RIGHT, (0, 100, 250, 500, 1000), strict=False):
        click(page, right)
        control(page, "next").evaluate(TWO_CLICKS, gap)
        settle(page)
    click(page, RIGHT[5])
    control(page, "next").dblclick()
    settle(page)
    click(page, "hint")
    reload(page)
    click(page, RIGHT[6])
    page.keyboard.press("Shift")
    control(page, "next").focus()
    for _ in range(2):
        page.keyboard.press("Enter")
    settle(page)
    assert marks(page) == {"Ann": "1111110---"}
    expect(page.locator(".meter")).to_have_attribute("aria-label", "7 of 10")


def test_each_tab_keeps_its_child_through_a_reload(open_lesson, server):
    ann = open_lesson(TASK)
    fill(ann, code=CODE)
    fill(ann, nickname="Ann")
    ben = harness.show_lesson(ann.context.new_page(), server, TASK, ready=".hand")
    click(ben, "learner")
    fill(ben, nickname="Ben")
    click(ben, RIGHT[0])
    reload(ann)
    expect(control(ann, "learner")).to_have_text("Ann")
    click(ann, "hint")
    assert marks(ann) == {"Ann": "x---------", "Ben": "1---------"}


def test_a_link_opens_a_task_once(open_lesson):
    page = open_lesson(TASK)
    address = page.url
    page.goto("about:blank")
    page.goto(f"{address}#task={CODE}")
    control(page, "who").wait_for(timeout=harness.TIMEOUT * 1000)
    fill(page, nickname="Ann")
    click(page, RIGHT[0], "next")
    reload(page)
    expect(page.locator(".meter")).to_have_attribute("aria-label", "1 of 10")
    page.goto(f"{address}#task=XNGE-62HQ")  # The page is open already, and does not load again.
    expect(page.locator(".code-entry .caption")).to_have_text("XNGE-62HQ")
