import re
from collections import Counter
from itertools import combinations

import pytest
from bs4 import BeautifulSoup

from dos_edu import DosError, Rules, cards, held, lessons
from dos_edu.game.matching import find_matches
from dos_edu.i18n import language

RED, SEVEN = held("red") >= 1, held(7) >= 1
KINDS = ["venn", "table", "tree"]


def drawn(diagram):
    return BeautifulSoup(diagram.html, "html.parser")


@pytest.mark.parametrize(
    ("figures", "shown", "told"),
    [
        (
            ("venn", 0.5, 0.7, 0.3),
            "Only single 20.0% Both 30.0% Only double 40.0% Neither 10.0%",
            "Single: 50.0%. Double: 70.0%. Only single: 20.0%. Both: 30.0%. Only double: 40.0%.",
        ),
        (
            ("tree", 2, 3, 5),
            "2/10 Yes 2/10 8/10 No 3/8 Yes 3/10 5/8 No 5/10",
            "(no), It matches with one of your cards (yes): 8/10 × 3/8 = 3/10.",
        ),
    ],
)
def test_the_picture_and_its_text_alternative_give_the_same_figures(figures, shown, told):
    diagram = lessons.diagram(*figures)
    picture = drawn(diagram).svg
    assert shown in picture.get_text(" ")
    assert told in picture["aria-label"]
    figures_in = re.compile(r"[\d/.]*\d").findall
    assert figures_in(picture["aria-label"]) == figures_in(repr(diagram))


def test_the_table_has_what_listing_every_hand_finds():
    rest = list(Rules().deck)
    center = cards("R7")
    rest.remove(*center)
    found = Counter()
    for hand in combinations(rest, 2):
        a, b = any(card.number == 3 for card in hand), bool(find_matches(hand, center))
        found.update([(a, b), (a, None), (None, b), (None, None)])
    table = drawn(lessons.diagram("table", held(3) >= 1, "any", center="R7", hand_size=2))
    answers = (True, False, None)
    listed = [f"{found[a, b]:,}" for a in answers for b in answers]
    assert [cell.div.text for cell in table.select("td")] == listed
    assert table.figcaption.text.startswith("Hands of 2 cards. Center row: red 7.")


def test_a_label_too_long_for_the_corner_stands_above_the_table():
    label = "Holds a card that would match the next center card"
    page = drawn(lessons.diagram("table", RED, SEVEN, labels=(label, "Seven")))
    assert page.text.startswith(f"A: {label}B: Seven")
    assert [heading.text for heading in page.select("thead th")][:2] == ["A", "B"]


def test_a_tree_gives_conditional_chances():
    tree = lessons.diagram("tree", held("#") >= 1, "double", center="R7", labels=("#", "pair"))
    assert "# (yes), Pair (yes): 42.9% × 99.95% ≈ 42.9%." in repr(tree)
    assert "42.9% Yes 99.95% Yes 42.9% 0.05% No 0.02%" in drawn(tree).svg.get_text(" ")


def test_a_branch_that_cannot_happen_is_dashed_and_forks_no_further():
    tree = lessons.diagram("tree", held("red") >= 2, SEVEN, hand_size=1, labels=("Two", "Seven"))
    assert repr(tree).splitlines()[1:3] == [
        "Two (yes): 0/108.",
        "Two (no), Seven (yes): 108/108 × 8/108 = 8/108.",
    ]
    assert len(drawn(tree).select('[stroke-dasharray="4 4"]')) == 1
    assert "A dashed branch cannot happen." in drawn(tree).figcaption.text


def test_an_empty_region_says_so():
    venn = lessons.diagram("venn", RED, held("blue") >= 1, hand_size=1, labels=("red", "blue"))
    assert "Only red 22.2% 24/108 Both 0.0% empty Only blue" in drawn(venn).svg.get_text(" ")


def test_long_labels_stand_above_a_venn_diagram_and_letters_in_it():
    venn = drawn(lessons.diagram("venn", RED, SEVEN))
    assert "A: At least 1 red card" in venn.div.text
    assert "Only A" in venn.svg.text
    assert "red" not in venn.svg.text


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("hand_size", [0, 7, 30])
def test_labels_stay_text_and_formulas_are_drawn(kind, hand_size):
    labels = ("<b>{x}", "$n^2$")
    page = drawn(lessons.diagram(kind, RED, ~RED, hand_size=hand_size, labels=labels))
    assert "<b>{x}" in page.text
    assert page.msup


@pytest.mark.parametrize("kind", KINDS)
def test_without_labels_the_events_speak_the_language(kind):
    with language("nb"):
        assert str(RED)[1:] in drawn(lessons.diagram(kind, RED, SEVEN)).text
        assert "red" not in str(RED)


@pytest.mark.parametrize(
    ("figures", "more", "cause"),
    [
        (("venn", RED, "double"), {}, "needs a center row"),
        (("venn", RED, "double", "R7"), {}, "the center row by name"),
        (("table", RED), {}, "Give two events"),
        (("table", 0.5, 0.5), {}, "needs an event"),
        (("tree", held("red"), SEVEN), {}, "is a quantity"),
        (("tree", "doubel", "singel"), {"center": "R7"}, "doubel"),
        (("venn", RED, SEVEN), {"labels": "ab"}, "two texts"),
        (("venn", RED, SEVEN), {"labels": ("a", "")}, "some text"),
        (("venn", RED, SEVEN), {"hand_size": 99}, "hand_size"),
        (("venn", 0.5, 0.5, 0.2), {"center": "R7"}, "two events"),
        (("piles",), {"labels": ("a", "b")}, "two events"),
    ],
)
def test_a_refusal_names_its_cause(figures, more, cause):
    with pytest.raises(DosError, match=cause):
        lessons.diagram(*figures, **more)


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
