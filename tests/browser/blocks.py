"""A notebook of blocks, and a learner's way through it, for every program that shows notebooks."""

from playwright.sync_api import expect

from tests.browser.playing import said, settle

CELLS = [
    "from dos_edu import lessons\nfrom ipywidgets import Label, VBox, dlink",
    """asked = lessons.question("Pairs of $4$ cards?", 6, wrong={12: "Counted twice."})
label = Label()
dlink((asked, "tries"), (label, "value"), lambda tries: f"Tries: {tries}")
VBox([asked, label])""",
    'lessons.choose("Which is even?", [3, 8], 8)',
    'lessons.find_matches("R3 B4 G9", "Y7")',
    """shown, picked = lessons.show_matches("R3 B4", "Y7"), lessons.pick_cards("R3 B4 G1 Y6")
dlink((picked, "value"), (shown, "hand"))
VBox([picked, shown])""",
]
TALL = {"width": 1100, "height": 3200}  # Jupyter draws only the cells in view.


def play_blocks(page):
    """By keyboard, since Jupyter has its own uses for Enter, the space bar, digits and letters."""
    blocks = page.locator(".dos")
    expect(blocks).to_have_count(5)
    question, choice, find, picker, shown = blocks.all()

    def press(control, key):
        control.press("Shift")  # Two keys in a row would be a double tap.
        control.press(key)
        settle(page)

    box = question.locator('[name="answer"]')
    box.click()
    page.keyboard.type("3 * 4")
    page.keyboard.press("Enter")
    expect(said(page, "Counted twice.")).to_be_visible()
    expect(box).to_be_focused()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("C(4,2)")
    page.keyboard.press("Enter")
    expect(question).to_contain_text("That is right!")
    expect(page.get_by_text("Tries: 2")).to_be_visible()

    press(choice.get_by_role("button", name="8"), "Enter")
    expect(choice).to_contain_text("That is right!")

    press(find.locator('[data-key="hand-0"]'), "Space")
    press(find.locator('[data-key="hand-1"]'), "Enter")
    expect(find.locator(".bubble.good")).to_be_visible()

    hand = shown.locator(".cards.hand > .slot")
    expect(hand).to_have_count(4)
    picker.get_by_role("button", name="yellow 6").first.click()
    expect(hand).to_have_count(3)

    expect(page.locator(".jp-CodeCell")).to_have_count(len(CELLS))
    expect(page.locator(".jp-mod-editMode")).to_have_count(0)
