import gettext
import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from dos_edu import i18n
from dos_edu.school.paper.pages import booklet
from dos_edu.school.paper.sheets import KINDS, deal_sheets, levels_of
from tests.browser import harness
from tests.browser.playing import click, control, fill, overflows


class Wordy(gettext.NullTranslations):
    def gettext(self, message):
        return message + " lang" * (len(message) // 10)


@pytest.mark.parametrize("lang", [*i18n.LANGUAGES, "half as long again"])
def test_each_page_prints_on_one_sheet_of_a4_or_letter(new_page, monkeypatch, lang):
    if lang not in i18n.LANGUAGES:
        monkeypatch.setattr(i18n, "_catalog", lambda _lang: Wordy())
        lang = "en"
    names = ["Bjørnstjerne " * 6, "山田 太郎"]
    with i18n.language(lang):
        levels = {kind: (levels_of(kind) or [None])[-1] for kind in KINDS}
        kinds = [*levels.items(), *(("scoring", level) for level in levels_of("scoring")[:-1])]
        sheets = [s for kind in kinds for s in deal_sheets(*kind, names=names, seed=1)]
        html = booklet(sheets, rules=True, cards=True)
    page = new_page()
    page.set_content(html)
    for size in ("A4", "Letter"):
        pages = [p.extract_text() for p in PdfReader(io.BytesIO(page.pdf(format=size))).pages]
        codes = [[sheet.code for sheet in sheets if sheet.code in text] for text in pages]
        assert list(map(len, codes)) == [1] * 18 + [0] * 3 + [4] * 4 + [2], size


def downloaded(page, action):
    with page.expect_download() as download:
        action()
    return download.value.path().read_text("utf-8")


def test_the_tab_reads_names_downloads_and_reprints(open_lesson):
    page = open_lesson("en/teacher.ipynb", viewport={"width": 360, "height": 700})
    click(page, "tab-paper", "kind-chance", "with-rules", "preview-sheet")
    page.locator("textarea[name=names]").fill("Ada\nBjørn <b>")
    expect(page.frame_locator(".worksheets iframe").locator(".name")).to_contain_text("Ada")
    html = downloaded(page, lambda: click(page, "save-sheets"))
    assert html.count("page sheet chance") == 2
    assert "Bjørn &lt;b&gt;" in html
    assert "page rules" in html

    code = re.search(r"CA1[\d-]+", html)[0]
    again = downloaded(page, lambda: fill(page, code=code))
    assert re.search('class="problems".*?</section>', again)[0] in html

    file = {"name": "3B.csv", "mimeType": "text/csv", "buffer": "Björn\nLi".encode("mac-roman")}
    control(page, "upload-names").locator("input").set_input_files(file)
    click(page, "read-encoding-mac-roman")
    expect(page.locator(".pupils input").first).to_have_value("Björn")
    assert harness.axe_violations(page) == []
    assert not overflows(page)

    page.get_by_role("button", name="Include Li").click()
    page.get_by_label("Add a name").fill("Zoë")
    page.keyboard.press("Enter")
    expect(page.locator(".pupils li")).to_have_count(4)
    page.locator(".pupils input").first.fill("Bjørn")  # No Enter: leaving the field is enough.
    corrected = downloaded(page, lambda: click(page, "save-sheets"))
    assert set(re.findall("<bdi>(.*?)<", corrected)) == {"Bjørn", "Zoë"}

    click(page, "forget-names")
    page.locator("input[name=sheets]").fill("3")
    assert downloaded(page, lambda: click(page, "save-sheets")).count("page sheet") == 3
