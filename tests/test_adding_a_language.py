"""Follows "Adding a language" in docs/translating.md, on a copy of the package."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import nbformat
import pytest
from babel.messages.pofile import read_po, write_po
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from dos_edu.languages import BY_CODE, preferred

ROOT = Path(__file__).parents[1]
RECIPE = (ROOT / "docs/translating.md").read_text("utf-8").partition("## Adding a language")[2]
WORDS_FILE, CODES_FILE, CATALOG = re.findall(r"`(dos_edu/[\w/.]+)`", RECIPE)
UPDATE, REFRESH = (command.split() for command in re.findall(r"`python (tools/.+?)`", RECIPE))
GERMAN = {
    "red": "rot",
    "Sheet code: {code}": "Blattcode: {code}",
    "Cards": "Karten",
    "A hand has 7 cards.": "Eine Hand hat sieben Karten.",
}
USE_IT = r"""
from fractions import Fraction
from pathlib import Path
from dos_edu import cards, cli, lessons, parse_answer
from dos_edu.i18n import percent
from dos_edu.languages import preferred
from dos_edu.ui.desk import bundle

typed = ["einundzwanzig", "ungefähr 21 Paare", "3 mal 7", "42 geteilt durch zwei", "42:2", "21,0"]
assert [parse_answer(text, "de") for text in typed] == [21] * len(typed)
assert parse_answer("drei Viertel", "de") == parse_answer("75 Prozent", "de") == Fraction(3, 4)
assert [parse_answer(*both) for both in [("1,500", "en"), ("enogtjue", "nb")]] == [1500, 21]
assert cards("eine rote Drei und rot 7") == cards("R3 R7")
assert preferred("fr", "gsw-CH", "en") == "de" and "'gsw': 'de'" in bundle("*.js")
assert "Deutsch" in lessons.start().html

Path("class.csv").write_text("Nachname;Vorname\nBauer;Lena\nKoch;Finn\nInsgesamt 2;\n")
assert cli.main(["worksheet", "--lang", "de", "--names", "class.csv", "-o", "out.html"]) == 0
sheets = Path("out.html").read_text("utf-8")
assert all(text in sheets for text in ("Lena Bauer", "Finn Koch", "Blattcode", 'lang="de"'))
assert "Insgesamt" not in sheets

lessons.use_language("de")
assert percent(0.125) == "12,5\u00a0%"
"""


def fill_in(path):
    with path.open("rb") as file:
        catalog = read_po(file)
    for english in GERMAN.keys() & {message.id for message in catalog}:
        catalog[english].string = GERMAN[english]
    with path.open("wb") as file:
        write_po(file, catalog)


@pytest.mark.slow
def test_the_recipe_adds_a_language(tmp_path):
    def run(*arguments, status=0):
        env = {**os.environ, "PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"}
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr

    for folder in ("dos_edu", "tools"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    code = 'from dos_edu import i18n\ni18n.use_language("en")\nprint(i18n.decimal(2.5))'
    cells = [new_markdown_cell("A hand has 7 cards."), new_code_cell(code)]
    (tmp_path / "notebooks/en").mkdir(parents=True)
    lesson = new_notebook(cells=cells, metadata={"title": "Cards"})
    nbformat.write(lesson, tmp_path / "notebooks/en/cards.ipynb")

    example = re.search(r"```python\n(.+?)```", RECIPE, re.DOTALL)[1]
    (tmp_path / WORDS_FILE).write_text(dedent(example), "utf-8")
    codes = tmp_path / CODES_FILE
    codes.write_text(codes.read_text("utf-8").replace("CODES = (", 'CODES = ("de", ', 1), "utf-8")
    run(*UPDATE)
    fill_in(tmp_path / CATALOG)
    run(*UPDATE)
    run("-c", USE_IT)

    run(*REFRESH, status=1)
    fill_in(tmp_path / "translations/de/cards.po")
    run(*REFRESH, "translations/de/cards.po")  # The other languages' catalogs are still empty.
    prose, cell = nbformat.read(tmp_path / "notebooks/de/cards.ipynb", 4).cells
    assert (prose.source, cell.outputs[0].text) == ("Eine Hand hat sieben Karten.", "2,50\n")


@pytest.mark.parametrize("lang", BY_CODE)
@pytest.mark.parametrize(
    "table", ["cards", "answers", "signs", "questions", "headers", "class_lists", "spreadsheets"]
)
def test_every_role_is_one_that_the_english_file_explains(lang, table):
    """The words of a misspelled role would never be read."""
    assert getattr(BY_CODE[lang], table).keys() <= getattr(BY_CODE["en"], table).keys()


@pytest.mark.parametrize(
    ("wishes", "lang"),
    [(["nn-NO"], "nb"), (["no"], "nb"), (["xx", "ja-JP", "en"], "ja"), (["xx", ""], None)],
)
def test_a_browser_gets_the_first_of_its_languages_that_the_kit_has(wishes, lang):
    assert preferred(*wishes) == lang
