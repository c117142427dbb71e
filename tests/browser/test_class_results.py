from datetime import date, timedelta
from zipfile import ZIP_STORED

from playwright.sync_api import expect

from dos_edu.school.board.page import Teacher
from tests.browser import harness
from tests.browser.bare import PHONE, show_desk
from tests.browser.playing import click, control, overflows
from tests.pupils import busy_pupil, generated_class, write_files, zipped


def test_files_go_in_and_the_report_comes_out(open_lesson, new_page, tmp_path):
    files = write_files(generated_class(4), tmp_path)
    (tmp_path / "essay.json").write_text("My holiday")
    page = open_lesson("en/teacher.ipynb", viewport={"width": 360, "height": 700})
    click(page, "tab-results")
    chooser = control(page, "results-files").locator("input")
    chooser.set_input_files([*files, files[0], tmp_path / "essay.json"])
    expect(page.locator(".heat-map tbody tr")).to_have_count(4)
    expect(page.locator(".refused")).to_contain_text("essay.json")
    assert harness.axe_violations(page) == []
    assert not overflows(page)

    for kind in ("html", "csv"):
        with page.expect_download() as download:
            click(page, f"results-{kind}")
        download.value.save_as(tmp_path / f"report.{kind}")
    table = (tmp_path / "report.csv").read_text("utf-8")
    assert table.startswith('\ufeff"Pupil"')
    assert "さくら" in table
    saved = new_page(color_scheme="dark")
    saved.goto((tmp_path / "report.html").as_uri())
    expect(saved.locator(".heat-map tbody tr")).to_have_count(4)
    assert harness.axe_violations(saved, "html") == []

    click(page, "results-clear")
    expect(page.locator(".class-report")).to_have_count(0)


def test_the_largest_message_gets_through_and_a_larger_zip_is_named(open_lesson, tmp_path):
    pupils = generated_class(6)
    pupils[0].undated[0].class_tasks["K7M2PX"] = "10x--"
    pupils[0].undated[0].tasks.update(q1=0, q2=2)
    work = {f"{pupil.name}/progress.json": pupil.to_json() for pupil in pupils}
    sizes = {"a.zip": 1_980_000, "b.zip": 4_980_000, "c.zip": 12_000_000}
    for name, size in sizes.items():
        (tmp_path / name).write_bytes(zipped(work | {".padding": bytes(size)}, ZIP_STORED))
    page = open_lesson("en/teacher.ipynb")
    click(page, "tab-results")
    control(page, "results-files").locator("input").set_input_files([tmp_path / n for n in sizes])
    expect(page.locator(".refused")).to_contain_text("c.zip This zip is larger than 5 MB")
    expect(page.locator(".report-tally")).to_have_text("Pupils: 6. Files: 13.")
    expect(page.locator(".report-marks em")).to_have_text("Started")
    assert harness.axe_violations(page) == []


def test_a_period_is_typed_and_a_go_is_opened_on_a_phone(new_page):
    page = new_page(**PHONE)
    desk = show_desk(page, Teacher)
    desk.view.results.hand_ins.add_pupil(busy_pupil(days=20, per_day=12))
    click(page, "tab-results", "period-dates")
    page.get_by_label("First day").fill(str(date.today() - timedelta(3)))
    page.get_by_role("button", name="OK").click()
    expect(page.locator(".fold-title b")).to_have_text(["Lesson 20", "Lesson 19", "Lesson 18"])
    page.get_by_role("button", name="Lesson 18").click()
    expect(page.locator(".report-questions")).to_have_count(2)
    assert harness.axe_violations(page) == []
    assert not overflows(page)
