import io
import sys

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from dos_edu.activities.rules.rules_page import rules_html
from dos_edu.i18n import LANGUAGES
from tests.browser import harness
from tests.browser.playing import overflows


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_page_fits_a_phone_and_one_sheet(new_page, lang, scheme):
    page = new_page(viewport={"width": 360, "height": 664}, color_scheme=scheme)
    page.set_content(rules_html(lang))
    assert (overflows(page), page.locator("script").count()) == (False, 0)
    assert harness.axe_violations(page, "body") == []
    for size in ("A4", "Letter"):
        assert len(PdfReader(io.BytesIO(page.pdf(format=size))).pages) == 1


def test_the_links_lead_there_and_back_under_any_base_url(new_page, tmp_path):
    config = tmp_path / "config.py"
    config.write_text(
        "from pathlib import Path\n"
        "from dos_edu.hosts.jupyter.folder import prepare_folder\n"
        "from dos_edu.hosts.jupyter.settings import lesson_settings\n"
        "get_config().merge(lesson_settings(prepare_folder(Path('lessons')).path))\n"
    )
    command = [sys.executable, "-m", "jupyterlab", f"--config={config}", "--allow-root"]
    command += ["--no-browser", "--ip=127.0.0.1", f"--port={harness.free_port()}"]
    command += ["--ServerApp.base_url=/school/user/fox/"]
    with harness.running_jupyter(command, tmp_path, tmp_path / "lessons") as server:
        page = new_page()
        for path in ("start.ipynb", "en/01_rules.ipynb", "en/04_play.ipynb"):
            harness.show_lesson(page, server, path)
            if page.locator(".more .to-rules").count():
                page.locator(".more > summary").click()
            page.get_by_role("link", name="Read the rules").click()
            expect(page).to_have_url(f"{server.url}dos-edu/en/rules.html")
        page.get_by_role("link", name="Norsk").click()
        expect(page).to_have_title("Slik spiller du DOS")
        home = page.locator("nav a").first.evaluate("link => link.href")
        assert home == f"{server.url}voila/render/start.ipynb"
