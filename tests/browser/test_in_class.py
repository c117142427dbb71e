"""Progress in a real browser, and a task from the teacher's page to the result card."""

import pytest
from playwright.sync_api import expect

from dos_edu.activities.sums.practice import Practice
from dos_edu.learner.progress import read_progress
from dos_edu.ui.desk import bundle
from tests.browser import harness
from tests.browser.bare import show_desk
from tests.browser.playing import (
    click,
    control,
    fill,
    fill_in_the_sum,
    find_them_all,
    overflows,
    settle,
    small_controls,
)

PRACTICE = "en/03_sum_practice.ipynb"
BLOCK_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error() }})"


def solve_one_sum(page):
    settle(page)
    click(page, "step-bonds-5")
    find_them_all(page, click)
    click(page, "next", "map")


def sums_tried(page):
    return page.locator(".family .fact:not(.new)")


def test_progress_survives_two_tabs_a_new_kernel_and_a_move_by_file(open_lesson, server, tmp_path):
    page = open_lesson(PRACTICE, reduced_motion="reduce")
    other_tab = harness.show_lesson(page.context.new_page(), server, PRACTICE)
    click(page, "learner")
    fill(page, nickname="<Fox>")
    click(other_tab, "learner")
    fox = other_tab.get_by_role("button", name="<Fox>")
    expect(fox).to_have_attribute("aria-pressed", "false")  # A tab does not follow another.
    fox.click()
    expect(control(other_tab, "learner")).to_have_text("<Fox>")
    for tab in (page, other_tab, page):
        solve_one_sum(tab)
    other_tab.close()

    server.end_kernels()
    harness.show_lesson(page, server, PRACTICE)
    expect(sums_tried(page).first).to_be_visible()
    click(page, "learner")
    assert (harness.axe_violations(page), small_controls(page)) == ([], [])
    with page.expect_download() as saved:
        click(page, "save")
    facts = read_progress(saved.value.path().read_bytes()).facts
    assert sum(fact.asked for fact in facts.values()) == 3

    click(page, "erase", "really-erase", "learner")
    assert "Fox" not in page.evaluate("JSON.stringify(localStorage)")
    page.set_input_files(
        "[type=file]", {"name": "a.json", "mimeType": "text/plain", "buffer": b"{}"}
    )
    expect(page.get_by_role("alert")).to_contain_text("not a progress file")
    page.set_input_files("[type=file]", saved.value.path())
    expect(page.get_by_text("The file of <Fox> is loaded.").first).to_be_visible()
    expect(sums_tried(page)).to_have_count(len(facts))


def test_without_storage_the_lesson_works_and_says_so(new_page, server, open_lesson):
    page = new_page(viewport={"width": 360, "height": 700})
    page.add_init_script(BLOCK_STORAGE)
    harness.show_lesson(page, server, PRACTICE)
    expect(page.get_by_role("note")).to_contain_text("does not keep your progress")
    solve_one_sum(page)
    expect(sums_tried(page)).to_have_count(1)
    assert not overflows(page)


def test_a_change_that_does_not_fit_in_the_storage_is_not_written_in_part(new_page):
    page = new_page()
    show_desk(page, Practice)
    changes = {"a": ["old", "new"], "b": [None, "fits"], "c": [None, "x" * 6_000_000]}
    page.evaluate("localStorage['dos-edu:a'] = 'old'")
    script = f"""changes => {{ {bundle("*.js").replace("export ", "")}
        const reports = [], store = {{name: "one", changes}};
        keepRecords({{send: report => reports.push(report), listen: hear => hear({{store}})}});
        return reports[0] }}"""
    assert page.evaluate(script, changes).keys() == {"language", "zone"}
    assert page.evaluate("({...localStorage})") == {"dos-edu:a": "old"}


@pytest.mark.journey
def test_a_task_goes_from_the_board_to_the_result_card(open_lesson):
    teacher = open_lesson("en/teacher.ipynb", reduced_motion="reduce")
    fill(teacher, seed="2026")
    code = teacher.inner_text(".task-code")
    click(teacher, "tab-projector", "next", "reveal")
    expect(teacher.locator(".sum")).to_have_count(1)
    assert harness.axe_violations(teacher) == []

    pupil = open_lesson("en/class_task.ipynb", reduced_motion="reduce")
    fill(pupil, code=code[1] + code[0] + code[2:])
    expect(pupil.get_by_role("alert")).to_contain_text("has a mistake")
    fill(pupil, code=code.lower())
    fill(pupil, nickname="Owl")
    assert pupil.inner_text(".hand") == teacher.inner_text(".hand")
    click(pupil, "hint")
    find_them_all(pupil, click)
    click(pupil, "next")
    expect(pupil.locator(".card.gap")).to_be_visible()  # After a hint, the sums are asked singly.
    while pupil.locator(".card.gap").count():
        fill_in_the_sum(pupil)
        click(pupil, "next")
    for _ in range(4):
        find_them_all(pupil, click)
        click(pupil, "next")
    expect(pupil.locator(".result .finished")).to_have_text("Finished!")
    expect(pupil.get_by_text("4 of 5")).to_be_hidden()
    pupil.get_by_text("For the teacher").click()
    expect(pupil.get_by_text("4 of 5")).to_be_visible()
    expect(pupil.locator(".result h2")).to_have_text("Owl")
    assert harness.axe_violations(pupil) == []


def test_the_link_opens_the_task_on_its_track(open_lesson):
    page = open_lesson("en/teacher.ipynb", reduced_motion="reduce")
    expect(page.locator(".qr")).to_be_visible()
    click(page, "activity-fill", "total-7", "track-support")
    code, link = page.inner_text(".task-code"), page.locator(".task-link")
    assert link.get_attribute("href").endswith(f"/voila/render/en/class_task.ipynb#task={code}")
    assert (harness.axe_violations(page), small_controls(page)) == ([], [])
    link.click()
    expect(page.locator(".code-entry .caption")).to_have_text(code, timeout=60_000)


def test_when_the_kernel_dies_one_button_brings_the_learner_back(open_lesson, server):
    page = open_lesson(PRACTICE)
    solve_one_sum(page)
    for kernel in harness.kernels_under(server.process):
        kernel.kill()
    control(page, "start").click()
    expect(page.get_by_role("alert")).to_contain_text("stopped answering")
    with page.expect_navigation():
        page.get_by_role("button", name="Wake it up").click()
    expect(sums_tried(page)).to_have_count(1)
    click(page, "start")
    expect(control(page, "hint")).to_be_visible()
