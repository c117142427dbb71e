from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.playing import click, control, overflows
from tests.pupils import generated_class, write_files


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
