"""The shipped translations are true to the English, and the tool that makes them works."""

import re
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from dos_edu.activities.catalog import LESSONS
from tools import refresh_notebooks
from tools.notebook_catalogs import Translation, read_notebook
from tools.notebook_text import Untranslatable, messages, translated, translated_code
from tools.refresh_notebooks import NOTEBOOKS
from tools.translation_checks import differences
from tools.update_translations import TRANSLATED

REFRESH = "Edit the English notebook or the catalog, then run python tools/refresh_notebooks.py"
ENGLISH = sorted(NOTEBOOKS.glob("en/*.ipynb"))
SHIPPED = [Translation(path, lang) for lang in TRANSLATED for path in ENGLISH]
each_translation = pytest.mark.parametrize(
    "translation", SHIPPED, ids=lambda each: f"{each.lang}/{each.english.stem}"
)


def without_outputs(notebook):
    cells = [{**cell, "outputs": None, "execution_count": None} for cell in notebook.cells]
    return notebook.metadata, cells


def is_fresh(translation):
    stored = read_notebook(translation.notebook_path)
    return without_outputs(stored) == without_outputs(translation.generate())


def test_every_notebook_is_on_the_start_page():
    assert sorted(LESSONS) == [path.stem for path in ENGLISH]


@each_translation
def test_a_notebook_is_generated_from_a_complete_and_true_catalog(translation):
    assert translation.problems() == [], REFRESH
    assert is_fresh(translation), REFRESH


def test_no_translation_outlives_its_english_notebook():
    notebooks = {path for lang in TRANSLATED for path in NOTEBOOKS.glob(f"{lang}/*.ipynb")}
    assert notebooks == {each.notebook_path for each in SHIPPED}
    catalogs = set(NOTEBOOKS.parent.glob("translations/*/*.po"))
    assert catalogs == {each.catalog_path for each in SHIPPED}


@each_translation
def test_changing_any_digit_of_a_shipped_translation_is_noticed(translation):
    for message in translation.read_catalog():
        text = message.string
        for digit in re.finditer(r"\d", text if message.id else ""):
            wrong = f"{text[: digit.start()]}{int(digit[0]) + 13}{text[digit.end() :]}"
            assert differences(message.id, wrong, translation.lang, message.user_comments), wrong


@pytest.mark.parametrize(
    ("english", "lang", "right", "wrong"),
    [
        ("1,234.5 of them", "nb", "1 234,5 av dem", "1,234.5 av dem"),
        ("20.5% win", "nb", "20,5\u00a0% vinner", "20.5 % vinner"),
        ("26 billion hands", "nb", "26 milliarder hender", "26 billioner hender"),
        ("26 billion hands", "ja", "260億通り", "26億通り"),
        ("10,000 rounds", "ja", "1万ラウンド", "1,000ラウンド"),
        ("seven cards", "ja", "7枚", "8枚"),
        ("seven cards", "nb", "sju kort", "åtte kort"),
        ("7 cards", "nb", "sju kort", "noen kort"),
        ("Draw a card.", "ja", "1枚引く。", "2枚引く。"),
        ("Lay a 7 on a 7, not on a 6.", "nb", "7 på 7, ikke på 6.", "7 på 6, ikke på 6."),
        ("It is −3.", "nb", "Det er −3.", "Det er 3."),
        ("So 7 × 6 / 2 = 21.", "nb", "Altså 7 × 6 / 2 = 21.", "Altså 7 × 2 / 6 = 21."),
        ("Use C(7,2).", "nb", "Bruk C(7,2).", "Bruk C(2,7)."),
        ("So $x^2 = 0.5$.", "nb", "Så $x^2 = 0{,}5$.", "Så $y^2 = 0{,}5$."),
        (r"$$1 - P(\text{no}).$$", "ja", r"$$1 - P(\text{なし})$$", r"$$1 + P(\text{なし})$$"),
        (r"$P(\text{two reds})$", "ja", r"$P(\text{赤2枚})$", r"$P(\text{赤3枚})$"),
        ("Call `chance`.", "nb", "Bruk `chance`.", "Bruk `sjanse`."),
        ("[Go](06_chance.ipynb)", "nb", "[Gå](06_chance.ipynb)", "[Gå](06_sjanse.ipynb)"),
        ("See https://example.org/a.", "ja", "https://example.org/aへ", "https://example.org/bへ"),
        ("Take {n} cards", "nb", "Ta {n} kort", "Ta {antall} kort"),
    ],
)
def test_a_language_writes_facts_its_own_way_but_cannot_change_them(english, lang, right, wrong):
    assert differences(english, right, lang) == []
    assert differences(english, wrong, lang)


def test_a_note_excuses_only_the_number_that_it_names():
    notes = ["adds 7: the cards in a hand."]
    assert differences("A hand", "7枚", "ja", notes) == []
    assert differences("A hand", "8枚", "ja", notes) == ["adds the number 8"]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ('ask("How many?", 21, hints=["Count"])', 'ask("«How many?»", 21, hints=["«Count»"])'),
        (
            'ask(wrong={42: "× is twice"}, title="Sums")',
            'ask(wrong={42: "«× is twice»"}, title="«Sums»")',
        ),
        ("x = 1  # one card\n# Next\ny = 2", "x = 1  # «one card»\n# «Next»\ny = 2"),
        ('ask(\n    "Two "\n    \'"lines"\',\n)', 'ask(\n    "«Two \\"lines\\"»",\n)'),
        ("f\"Take {pile['a b']:>{n}} {{x}}\"", "f\"«Take {pile['a b']:>{n}} {{x}}»\""),
        ('("Take " f"{n!r} cards")', '(f"«Take {n!r} cards»")'),
        ('r"Find $\\binom{7}{2}$"', '"«Find $\\\\binom{7}{2}$»"'),
        ('lessons.header("en")', 'lessons.header("nb")'),
    ],
)
def test_text_in_code_is_translated(code, expected):
    assert translated_code(code, "nb", "«{}»".format) == expected


def test_cards_moves_ids_presets_and_formulas_in_code_are_left_alone():
    code = 'f("R3 B4 G#", "W2", "counting.pairs", "numbers-only", "x t", "binomial(n, 2)")\n'
    code += 'play("R3+B# on R10", "W2 on W2", "lay G7", "end")\n'
    code += 'play(f"{a}+{b} on {center[0]}", f"lay {card}")\n'
    code += 'f"R{number} B{other}"  # noqa: B018'
    assert translated_code(code, "nb", "«{}»".format) == code


@pytest.mark.parametrize(
    ("code", "cause"),
    [("%time 1", "Cell 1 is not plain Python"), ('("One "  # why\n"card")', "Move this comment")],
)
def test_code_that_cannot_be_translated_is_refused(code, cause):
    with pytest.raises(Untranslatable, match=cause):
        messages(new_notebook(cells=[new_code_cell(code)], metadata={"title": "Sums"}))


def test_paragraphs_are_translated_and_fenced_code_is_not():
    cell = new_markdown_cell("# A\n\n- b\n- c\n```\nd\n\ne\n```\n\nF")
    notebook = translated(new_notebook(cells=[cell], metadata={"title": "T"}), "nb", "«{}»".format)
    assert notebook.cells[0].source == "«# A»\n\n«- b\n- c»\n```\nd\n\ne\n```\n\n«F»"


NORWEGIAN = {
    "Pairs": "Par",
    "A hand holds 21 pairs.": "En hånd har 21 par.",
    "Show it": "Vis det",
    "We found {7 * 3} pairs": "Vi fant {7 * 3} par",
}


@pytest.fixture
def lesson(tmp_path):
    """A new English lesson with a finished Norwegian catalog."""
    path = tmp_path / "notebooks" / "en" / "pairs.ipynb"
    path.parent.mkdir(parents=True)
    cells = [
        new_markdown_cell("A hand holds 21 pairs."),
        new_code_cell('print(f"We found {7 * 3} pairs")  # Show it', metadata={"tags": ["hard"]}),
    ]
    nbformat.write(new_notebook(cells=cells, metadata={"title": "Pairs"}), path)
    translation = Translation(path, "nb")
    translation.update_catalog()
    catalog = translation.read_catalog()
    for english, norwegian in NORWEGIAN.items():
        catalog[english].string = norwegian
    translation.write_catalog(catalog)
    assert translation.problems() == []
    return translation


def edit(path, old, new):
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_reworded_english_fails_until_its_translation_is_reviewed(lesson):
    edit(lesson.english, "A hand holds", "No hand holds")
    assert "untranslated: 'No hand holds 21 pairs.'" in lesson.problems()
    for _ in range(2):
        lesson.update_catalog()
        (problem,) = lesson.problems()
        assert problem.startswith("fuzzy")
    edit(lesson.catalog_path, "En hånd", "Ingen hånd")
    edit(lesson.catalog_path, "#, fuzzy\n", "")
    assert lesson.problems() == []


@pytest.mark.parametrize(
    ("wrong", "problem"),
    [("En hånd har 12 par.", "omits the number 21"), ("A hand holds 21 pairs.", "still English")],
)
def test_a_wrong_translation_fails(lesson, wrong, problem):
    edit(lesson.catalog_path, "En hånd har 21 par.", wrong)
    assert lesson.problems()[0].startswith(problem)


@pytest.mark.parametrize("edited", ["notebook_path", "catalog_path"])
def test_a_notebook_that_differs_from_its_catalog_is_stale(lesson, edited):
    lesson.notebook_path.parent.mkdir()
    nbformat.write(lesson.generate(), lesson.notebook_path)
    assert is_fresh(lesson)
    edit(getattr(lesson, edited), "En hånd", "Hånden")
    assert not is_fresh(lesson)


@pytest.mark.slow
def test_one_command_generates_what_is_translated_and_lists_the_rest(lesson, tmp_path):
    english_only = tmp_path / "notebooks" / "guide.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell("1 + 1")]), english_only)
    command = [sys.executable, refresh_notebooks.__file__, lesson.english, english_only]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")

    assert "Finish the catalogs" in result.stderr
    assert "untranslated: 'A hand holds 21 pairs.'" in result.stdout
    assert not Translation(lesson.english, "ja").notebook_path.exists()
    assert is_fresh(lesson)
    code = read_notebook(lesson.notebook_path).cells[1]
    assert code.source == 'print(f"Vi fant {7 * 3} par")  # Vis det'
    assert (code.outputs[0].text, code.metadata.tags) == ("Vi fant 21 par\n", ["hard"])
    assert read_notebook(english_only).cells[0].outputs[0].data["text/plain"] == "2"
    assert not list(tmp_path.rglob("guide.po"))


def test_a_folder_without_notebooks_is_refused(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["refresh_notebooks.py", str(tmp_path)])
    with pytest.raises(SystemExit):
        refresh_notebooks.main()
    assert "holds no notebook" in capsys.readouterr().err


def test_a_note_lets_a_message_stay_in_english(lesson):
    edit(lesson.catalog_path, "En hånd har 21 par.", "A hand holds 21 pairs.")
    edit(lesson.catalog_path, 'msgid "A hand', '# unchanged: a quotation.\nmsgid "A hand')
    lesson.update_catalog()
    assert lesson.problems() == []
