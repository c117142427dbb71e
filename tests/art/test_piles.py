from collections import Counter
from itertools import combinations, product
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from dos_edu import DosError, Rules, lessons
from dos_edu.i18n import LANGUAGES, language

TWO_DECKS = Rules(deck=Rules().deck * 2)


def image(diagram):
    return BeautifulSoup(diagram.html, "html.parser").img


def shapes(diagram, name):
    picture = ElementTree.fromstring(unquote(image(diagram)["src"].partition(",")[2]))
    return picture.findall(f"{{*}}{name}")


def texts(diagram):
    return [text.text for text in shapes(diagram, "text")]


@pytest.mark.parametrize("rules", [Rules(), Rules.preset("numbers-only"), Rules("G# R9 B9 R1")])
def test_the_piles_show_every_card_and_each_size(rules):
    diagram = lessons.diagram("piles", rules=rules)
    sizes = sorted(Counter(card.number or 11 for card in rules.deck).items())
    assert texts(diagram) == [str(size) for _, size in sizes]
    assert len(shapes(diagram, "rect")[1:] + shapes(diagram, "g")) == len(rules.deck)
    for number, size in sizes:
        assert f"Pile {'#' if number == 11 else number}: {size}." in repr(diagram)


@pytest.mark.parametrize(
    ("center", "rules", "sums"),
    [
        ("R7", "numbers-only", "1 + 6, 2 + 5, 3 + 4"),
        ("R4", "classic", "1 + 3, 1 + #, 2 + 2, 2 + #, 3 + #, # + #"),
        ("R8", Rules("R8 R4 G1 G7"), "1 + 7"),
    ],
)
def test_arcs_join_the_piles_that_make_a_double_match(center, rules, sums):
    diagram = lessons.diagram("piles", center=center, rules=rules)
    assert repr(diagram).splitlines()[-1] == sums
    assert len(shapes(diagram, "path")) == sums.count("+")


def test_one_center_card_is_taken_out_of_its_pile():
    assert "Pile 7: 7." in repr(lessons.diagram("piles", center="R7"))
    assert "Cards in all: 0." in repr(lessons.diagram("piles", center="R7", rules=Rules("R7")))
    with pytest.raises(DosError, match="one center card"):
        lessons.diagram("piles", center="R7 B4")


@pytest.mark.parametrize("rules", [Rules(), TWO_DECKS])
@pytest.mark.parametrize("piles", [(1, 6), (10, 2), ("#", 3), (4, 4), ("#", "#")])
def test_a_grid_fills_one_square_for_each_pair_of_cards(piles, rules):
    diagram = lessons.diagram("pairs", *piles, rules=rules)
    names = [card.number or "#" for card in rules.deck]
    pairs = sum(pair in (piles, piles[::-1]) for pair in combinations(names, 2))
    squares = sum(pair == piles for pair in product(names, names))
    filled = [rect for rect in shapes(diagram, "rect")[1:] if not rect.get("stroke")]
    in_the_key = piles[0] == piles[1]
    assert len(filled) - in_the_key == pairs
    assert len(shapes(diagram, "path")) - 2 * in_the_key == squares - pairs
    assert texts(diagram)[-1].endswith(f" = {pairs}")
    assert all(0 < float(rect.get("x")) < 340 - float(rect.get("width")) for rect in filled)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_text_alternative_has_the_key_and_the_working(lang):
    with language(lang):
        diagram = lessons.diagram("pairs", 4, 4)
    assert texts(diagram)[-1] == "(12 × 12 − 12) / 2 = 66"
    assert all(text in image(diagram)["alt"] for text in texts(diagram))
    assert image(diagram)["alt"].split() == repr(diagram).split()


@pytest.mark.parametrize(
    ("figures", "rules", "cause"),
    [
        (("piles", "numbers-only"), "classic", "give rules="),
        (("piles",), "uno", "cannot be 'uno'"),
        (("piles",), Rules("R1 " * 25), "Pile 1 of this deck has 25 cards"),
        (("pairs", 4), "classic", "two piles"),
        (("pairs", 12, 8), "classic", "1 to 10, or '#', not 12"),
        (("pairs", "R4", 4), "classic", "not 'R4'"),
        (("pairs", 1, None), "classic", "not None"),
        (("pairs", 1, "#"), "numbers-only", "Pile # of this deck has 0 cards"),
    ],
)
def test_a_refusal_names_its_cause(figures, rules, cause):
    with pytest.raises(DosError, match=cause):
        lessons.diagram(*figures, rules=rules)
