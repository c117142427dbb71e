import pytest
from bs4 import BeautifulSoup

from dos_edu import DosError, lessons


@pytest.mark.parametrize(
    ("figures", "drawn", "told"),
    [
        (
            ("venn", 0.5, 0.7, 0.3),
            "Only single 20.0% Both 30.0% Only double 40.0% Neither 10.0%",
            "Only single: 20.0%. Both: 30.0%. Only double: 40.0%. Neither: 10.0%.",
        ),
        (
            ("tree", 2, 3, 5),
            "yes: 3/8 no: 5/8 Saved: double 3/10 Not saved 5/10",
            "8/10 × 3/8 = 3/10. It does not match: 8/10 × 5/8 = 5/10.",
        ),
    ],
)
def test_the_picture_and_its_text_alternative_give_the_same_figures(figures, drawn, told):
    diagram = lessons.diagram(*figures)
    picture = BeautifulSoup(diagram.html, "html.parser").svg
    assert drawn in picture.get_text(" ")
    assert told in picture["aria-label"]
    assert picture["aria-label"].split() == repr(diagram).split()


@pytest.mark.parametrize(
    "figures",
    [
        ("pie", 1, 2, 3),
        ("venn", 0.5, 0.5),
        ("venn", 0.9, 0.9, 0.1),
        ("venn", 0.2, 0.5, 0.3),
        ("venn", "half", None, 0),
        ("venn", float("nan"), 0.5, 0.1),
        ("tree", 1, 2),
        ("tree", 1, 0, 0),
        ("tree", 1, -2, 0.5),
    ],
)
def test_figures_that_make_no_diagram_are_refused(figures):
    with pytest.raises(DosError):
        lessons.diagram(*figures)
