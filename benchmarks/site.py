"""Lesson 02 on the static site beside a one-button notebook: python -m benchmarks.site [SITE]

The notebook opens in JupyterLite's own page from the same build, so it has the same trimmed and
compiled Python, but none of the kit. Each opening has an empty cache. Bytes are uncompressed.
"""

import json
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import nbformat

from benchmarks.lesson_speed import ONE_BUTTON, click_ms
from dos_edu.hosts.site.build import build_site
from tests.browser import harness
from tests.browser.static_site import serving, wait_until_run

OPENINGS = 5
RUN_ALL = """async () => {
  const panel = () => window.jupyterapp?.shell.currentWidget;
  while (!panel()?.sessionContext?.session?.kernel) await new Promise((go) => setTimeout(go, 20));
  jupyterapp.commands.execute("notebook:run-all-cells");
}"""


def add_one_button_notebook(app):
    """It takes the place of the blank notebook, which the site's list of files already has."""
    shutil.copytree(app, plain := app.with_name("plain"))
    notebook = json.loads((plain / "files/page.ipynb").read_bytes())
    notebook["cells"] = [nbformat.v4.new_code_cell(ONE_BUTTON)]
    (plain / "files/page.ipynb").write_text(json.dumps(notebook))


def open_button(page, root):
    page.goto(f"{root}plain/notebooks/index.html?path=page.ipynb")
    page.evaluate(RUN_ALL)
    click_ms(page, "button.bare", "button.bare")


def open_lesson(page, root):
    page.goto(f"{root}en/02_double_matches.html")
    page.wait_for_selector(".page-ready .dos:not([data-busy])")
    click_ms(page, '[data-key="deal"]', ".dos .cards.hand")


def open_sympy_lesson(page, root):
    page.goto(f"{root}en/07_generating_functions.html")
    wait_until_run(page)


def megabytes(files):
    return sum(file.stat().st_size for file in files if file.is_file()) / 1e6


def main(site):
    print(f"Site: {megabytes(site.rglob('*')):.1f} MB")
    add_one_button_notebook(next(site.glob("app-*")))
    with serving(site) as (port, requests), harness.chromium() as browser:

        def measure(opening):
            requests.clear()
            with browser.new_context() as context:
                page = context.new_page()
                page.set_default_timeout(harness.PATIENCE * 1000)
                start = time.perf_counter()
                opening(page, f"http://{harness.LOOPBACK}:{port}/")
                seconds = time.perf_counter() - start
            return seconds, megabytes(site / path[1:] for path, code in requests if code == 200)

        pairs = [(measure(open_button), measure(open_lesson)) for _ in range(OPENINGS)]
        rows = dict(zip(["One button", "Lesson 02"], zip(*pairs, strict=True), strict=True))
        rows["Lesson 07, to its last cell"] = [measure(open_sympy_lesson)]
    medians = []
    for name, runs in rows.items():
        times, sizes = zip(*runs, strict=True)
        medians.append(median(times))
        spread = f"{min(times):.1f} to {max(times):.1f}"
        print(f"{name}: {median(times):.1f} s ({spread}), {median(sizes):.1f} MB fetched")
    print(f"Lesson 02 / one button: {medians[1] / medians[0]:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        if sys.argv[1:]:
            shutil.copytree(sys.argv[1], site)
        else:
            build_site(site)
        main(site)
