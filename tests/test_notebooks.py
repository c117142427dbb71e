"""What every shipped notebook keeps to. nbval runs them; this makes sure it has work to do."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbconvert.filters import markdown2html

from dos_edu.activities.catalog import LESSONS, TEMPLATE
from dos_edu.hosts.page_cells import page_of
from tools.refresh_notebooks import NOTEBOOKS, WIDGET_VIEW, find_notebooks

PATHS = find_notebooks(NOTEBOOKS)
TWO_VIEWS = sorted([*NOTEBOOKS.glob("*/0[1-4]_*.ipynb"), *NOTEBOOKS.glob("*/1[23]_*.ipynb")])
ESSAYS = [NOTEBOOKS / f"en/{name}.ipynb" for name, lesson in LESSONS.items() if not lesson.view]
REFRESH = "Run python tools/refresh_notebooks.py"


def each(paths):
    ids = [path.relative_to(NOTEBOOKS).as_posix() for path in paths]
    return pytest.mark.parametrize("path", paths, ids=ids)


def read(path):
    return nbformat.read(path, as_version=4)


def cells(path, kind):
    return [cell for cell in read(path).cells if cell.cell_type == kind]


def prose(path):
    html = "\n".join(markdown2html(cell.source) for cell in cells(path, "markdown"))
    return BeautifulSoup(html, "html.parser")


def test_the_notebooks_are_found():
    assert NOTEBOOKS / "start.ipynb" in PATHS
    assert ESSAYS
    assert TWO_VIEWS


@each(PATHS)
def test_stored_outputs_give_nbval_something_to_compare(path):
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1)), REFRESH
    outputs = [output for cell in code for output in cell.outputs]
    assert outputs, REFRESH
    for output in outputs:
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        assert output.get("text") or output.data.get("text/plain")
    for cell in code:
        assert "nbval" not in f"{cell.source} {cell.metadata.get('tags')}".lower()


@each(PATHS)
def test_no_dead_widget_is_stored(path):
    assert "widgets" not in read(path).metadata, REFRESH
    assert WIDGET_VIEW not in path.read_text("utf-8"), REFRESH


@each(PATHS)
def test_metadata_names_the_title_and_both_languages(path):
    notebook = read(path)
    nbformat.validate(notebook)
    # A copy of the template must not inherit a title, which would hide its own heading.
    assert bool(notebook.metadata.get("title", "").strip()) == (path.name != TEMPLATE)
    assert notebook.metadata.dos_edu.lang == (
        "en" if path.parent == NOTEBOOKS else path.parent.name
    )
    assert notebook.metadata.language_info.name == "python"
    assert notebook.metadata.kernelspec.name == "python3"


@each(PATHS)
def test_relative_links_lead_to_shipped_files(path):
    for element in prose(path).select("[href], [src]"):
        url = urlsplit(element.get("href") or element["src"])
        if url.path and not url.scheme:
            target = (path.parent / unquote(url.path)).resolve()
            assert target.is_file()
            assert target.is_relative_to(NOTEBOOKS)


@each(PATHS)
def test_shown_code_cells_have_at_most_ten_lines(path):
    for cell in cells(path, "code"):
        if not cell.metadata.get("jupyter", {}).get("source_hidden"):
            assert len(cell.source.splitlines()) <= 10, cell.source


@each(TWO_VIEWS)
def test_a_childs_page_is_the_activity_alone(path):
    page = page_of(read(path), path.name)
    (cell,) = page["cells"]
    activities = "rules|double_matches|sum_practice|play|fact_families|score_hand"
    assert re.search(rf"lessons\.({activities})\(\)$", cell.source)
    assert not page["is_essay"]
    assert page["lang"] == path.parent.name


@each(TWO_VIEWS)
def test_each_task_has_its_own_id_and_a_stored_picture(path):
    tasks = [cell for cell in cells(path, "code") if 'id="' in cell.source]
    assert len({re.search(r'id="(.*?)"', cell.source)[1] for cell in tasks}) == len(tasks) >= 5
    for cell in tasks:
        assert "image/svg+xml" in cell.outputs[-1].data, REFRESH


@each(ESSAYS)
def test_lessons_that_show_code_have_600_to_1200_words(path):
    without_formulas = re.sub(r"\$\$.*?\$\$|\$.*?\$", " ", prose(path).get_text(), flags=re.DOTALL)
    words = [word for word in without_formulas.split() if re.search(r"\w", word)]
    assert 600 <= len(words) <= 1200


@pytest.mark.slow
def test_nbval_fails_on_a_tampered_widget_output(tmp_path):
    notebook = read(NOTEBOOKS / "start.ipynb")
    (output, *_) = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    output.data["text/plain"] += " tampered"
    nbformat.write(notebook, tmp_path / "start.ipynb")
    settings = Path(__file__).parents[1] / "pyproject.toml"
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-c", settings, "--rootdir", tmp_path, "start.ipynb"],
        cwd=tmp_path,
        capture_output=True,
        errors="replace",
    )
    assert result.returncode == pytest.ExitCode.TESTS_FAILED, result.stdout
    assert "mismatch 'text/plain'" in result.stdout
