import nbformat
import pytest

from dos_edu.activities.start import PATHS
from tools.refresh_notebooks import NOTEBOOKS
from tools.update_translations import TRANSLATED

ENGLISH = sorted(path.name for path in NOTEBOOKS.glob("en/*.ipynb"))
each_language = pytest.mark.parametrize("lang", TRANSLATED)


def test_every_notebook_is_on_the_start_page():
    assert (
        sorted(f"{lesson.notebook}.ipynb" for path in PATHS.values() for lesson in path) == ENGLISH
    )


@each_language
@pytest.mark.parametrize("name", ENGLISH)
def test_a_translated_notebook_has_the_english_code_and_its_own_prose(lang, name):
    english, other = (nbformat.read(NOTEBOOKS / folder / name, 4) for folder in ("en", lang))
    for original, cell in zip(english.cells, other.cells, strict=True):
        assert (cell.cell_type, cell.metadata) == (original.cell_type, original.metadata)
        if cell.cell_type == "code":
            assert cell.source == original.source.replace('("en")', f'("{lang}")')
        else:
            assert cell.source != original.source
