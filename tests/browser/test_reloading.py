"""A kernel outlives a reload of JupyterLab, and a page gets a new one. Neither loses any work."""

from playwright.sync_api import expect

from tests.browser.blocks import TALL
from tests.browser.harness import TIMEOUT, run_all
from tests.browser.playing import click, control, settle, shown_cards, stop_the_clock

CELLS = [
    "from dos_edu import lessons",
    'lessons.question("With an id?", 6, id="kept")',
    'lessons.question("With none?", 7)',
    "lessons.play()",
]
PAST_THE_GUESSES = "#rendered_cells > * { height: auto !important; visibility: visible !important }"


def answer(block, text):
    block.locator('[name="answer"]').fill(text)
    block.get_by_role("button", name="Check").click()
    settle(block.page)


def test_reload_and_run_all_goes_on_where_the_notebook_was(open_lesson, server):
    path = server.add_notebook("reloaded.ipynb", *CELLS)
    try:
        page = open_lesson(path, "notebook", viewport=TALL)
        blocks = page.locator(".jp-OutputArea", has=page.locator(".dos"))
        expect(blocks).to_have_count(3)
        kept, nameless, game = blocks.all()
        answer(kept, "2*3")
        answer(nameless, "8")
        stop_the_clock(page)
        click(game, "start", "next")
        hand = shown_cards(game, "hand")
        page.keyboard.press("ControlOrMeta+s")

        page.on("dialog", lambda dialog: dialog.accept())
        page.reload()
        stop_the_clock(page)
        run_all(page)
        expect(blocks).to_have_count(3, timeout=TIMEOUT * 1000)
        expect(kept).to_contain_text("That is right!")
        expect(nameless).to_contain_text("too high")
        assert shown_cards(game, "hand") == hand != []

        click(kept, "start-over")
        expect(kept.locator('[name="answer"]')).to_have_value("")
        click(game, "menu", "learner-restart", "really-restart")
        expect(control(game, "resume")).to_have_count(0)
    finally:
        (server.folder / path).unlink()  # The start page would list it in later tests.


def test_every_answer_on_the_chance_page_comes_back_after_its_drills(open_lesson):
    page = open_lesson("en/06_chance.ipynb")
    page.add_style_tag(content=PAST_THE_GUESSES)
    tasks = page.locator(".task", has=page.locator('[name="answer"]'))
    expect(tasks.last).to_be_attached()
    for number, task in enumerate(tasks.all()):
        answer(task, str(1000 + number))
    typed = [str(1000 + number) for number in range(tasks.count())]
    assert len(typed) >= 7

    page.reload()
    for number, text in enumerate(typed):
        expect(tasks.nth(number).locator("[name=answer]")).to_have_value(
            text, timeout=TIMEOUT * 1000
        )
