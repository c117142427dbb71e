import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.playing import (
    click,
    control,
    fill,
    find_them_all,
    keyboard,
    overflows,
    small_controls,
)

LESSON = "en/02_double_matches.ipynb"


@pytest.mark.parametrize("view", ["page", "notebook"])
def test_an_exercise_is_finished_by_clicks_and_by_keyboard(open_lesson, server, view):
    code = "from dos_edu import lessons\nlessons.double_matches()"
    page = open_lesson(server.add_notebook("scratch/activity.ipynb", code), view)
    click(page, "mode-find", "none")
    expect(page.locator(".dos [role=status]")).to_contain_text("There is a pair to find")
    click(page, "level-to-10")  # A new hand. After that slip, “Next” would ask sums singly.
    find_them_all(page, click)
    expect(control(page, "next")).to_be_focused()

    keyboard(page, "next", "hand-0")
    expect(control(page, "hand-0")).to_be_focused()
    expect(control(page, "hand-0")).to_have_attribute("aria-pressed", "true")
    keyboard(page, "hand-0")
    find_them_all(page, keyboard)
    expect(page.get_by_role("img", name="Stars: 3 of 3")).to_be_visible()
    assert harness.axe_violations(page) == []


@pytest.mark.parametrize(("width", "scheme"), [(360, "light"), (1920, "dark")])
def test_a_typed_table_with_many_sums_stays_usable(open_lesson, width, scheme):
    size = {"width": width, "height": 900}
    page = open_lesson(LESSON, viewport=size, color_scheme=scheme, reduced_motion="reduce")
    click(page, "type")
    fill(page, center="red 7", hand="R3 X9")
    expect(page.get_by_role("alert")).to_contain_text("“X9” is not a card")
    expect(page.get_by_role("textbox", name="Center row")).to_have_value("red 7")

    fill(page, center="green #, red 7", hand="r3, R4, b1, wild dos, y#, g5, b3")
    expect(page.locator(".dos .sum")).to_have_count(21 + 9)
    click(page, "sum-1-0-1")
    expect(page.locator(".hand .lit")).to_have_count(2)
    expect(page.get_by_role("img", name="Number bond: 3 and 4 make 7")).to_be_visible()
    assert page.evaluate("document.getAnimations().length") == 0
    for mode in ("explore", "find", "fill"):
        click(page, f"mode-{mode}")
        assert (harness.axe_violations(page), small_controls(page)) == ([], [])
        assert not overflows(page)


@pytest.mark.parametrize("view", ["page", "notebook"])
def test_links_lead_from_the_start_page_to_a_lesson_and_back(open_lesson, view):
    page = open_lesson("start.ipynb", view)
    assert harness.axe_violations(page) == []
    page.get_by_role("link", name="Class task").click()
    if view == "notebook":
        expect(page.get_by_role("tab", name="class_task.ipynb")).to_be_visible()
        harness.run_all(page)
    expect(control(page, "begin")).to_be_visible()
    page.get_by_role("link", name="All lessons").first.click()
    if view == "notebook":
        expect(page.get_by_role("tab", name="start.ipynb")).to_have_attribute(
            "aria-selected", "true"
        )
    else:
        expect(page.get_by_role("heading", name="Play and learn with DOS")).to_be_visible()
