"""A teacher's way from the template to a page for the class."""

import subprocess

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from dos_edu.hosts.jupyter.settings import WIDGET_VIEW
from tests.browser import harness
from tests.browser.playing import fill, said


def save(page):
    with page.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url):
        page.keyboard.press("Control+s")


def verdict(server):
    command = [harness.DOS_EDU, "test", "--dir", server.folder, "write_a_lesson.ipynb"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    return result.returncode, result.stdout


def run_all(page):
    harness.run_all(page)
    expect(page.locator('.dos [name="answer"]')).to_have_count(2)


def test_a_teacher_edits_saves_tests_and_opens_the_template(open_lesson, server):
    page = open_lesson("start.ipynb", viewport={"width": 1280, "height": 3600})
    expect(page.locator(".path.own").get_by_text("write_a_lesson")).to_have_count(0)
    page.get_by_role("link", name="Write a lesson").click()
    harness.wait_for_notebook(page)
    page.locator(".jp-MarkdownCell h1").dblclick()
    page.locator(".jp-MarkdownCell .cm-content:visible").fill("# Our nines")
    run_all(page)
    fill(page, answer="21")
    expect(said(page, "That is right!")).to_be_visible()

    # Now the browser knows of a solved question, which must not get into the saved outputs.
    run_all(page)
    save(page)
    expect(page.locator('.dos [name="answer"]').first).to_have_value("21")
    file = server.folder / "write_a_lesson.ipynb"
    saved = file.read_text("utf-8")
    assert WIDGET_VIEW not in saved
    code, printed = verdict(server)
    assert code == 0, printed
    file.write_text(saved.replace('"21"', '"20"'), "utf-8")
    code, printed = verdict(server)
    assert (code, "saved: 20\n    now:   21" in printed) == (1, True), printed
    file.write_text(saved, "utf-8")

    page = open_lesson("start.ipynb")
    page.get_by_role("link", name="Our nines").click()
    expect(page.locator('.dos [name="answer"]')).to_have_count(2)
    for secret in ("counted each pair twice", "6 + 5 + 4", "binomial", "For the teacher"):
        assert secret not in page.content()
    expect(page.locator(".as-notebook")).to_have_css("display", "none")
    fill(page, answer="42")
    expect(said(page, "You counted each pair twice.")).to_be_visible()


def test_a_cell_that_a_learner_adds_to_a_kit_lesson_stays_off_its_page(open_lesson, server):
    sources = ["from dos_edu import lessons\nsize = 7\nlessons.header('en')", "print(size)"]
    cells = [new_code_cell(source, id=f"cell-{n}") for n, source in enumerate(sources)]
    path = server.add_notebook("scratch/05_counting.ipynb", *cells, dos_edu={"lang": "en"})
    page = open_lesson(path, "notebook")
    page.locator(".jp-Cell .jp-InputPrompt").first.click()
    page.keyboard.press("b")
    page.locator(".jp-Cell.jp-mod-active .cm-content").fill("size = 0; print('Mine'); oops")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("NameError").first).to_be_visible()
    save(page)
    assert "oops" in (server.folder / path).read_text("utf-8")
    page = open_lesson(path)
    expect(page.locator(".page-output, .page-error")).to_have_text(["7"])


def test_a_bare_notebook_deep_in_the_folder_opens_and_leads_home(open_lesson, server):
    path = server.folder / "3 組/week #1/たし算 100%.ipynb"
    path.parent.mkdir(parents=True)
    cell = new_code_cell("from dos_edu import lessons\nlessons.header('en')")
    nbformat.write(new_notebook(cells=[cell]), path)
    page = open_lesson("start.ipynb")
    page.get_by_role("link", name="たし算 100%").click()
    expect(page).to_have_title("たし算 100%")
    page.get_by_role("link", name="All lessons").click()
    expect(page.locator(".hero")).to_be_visible()
