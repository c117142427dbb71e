import pytest
from bs4 import BeautifulSoup

from dos_edu import distribution, held, match_count, points
from dos_edu.i18n import language


def drawn(thing):
    return BeautifulSoup(thing._repr_html_(), "html.parser")


def words(thing):
    return drawn(thing).get_text(" ", strip=True)


def test_an_event_has_its_parts_in_boxes_within_boxes():
    event = (held("red") >= 2) & ((points() < 50) | "double")
    told = "at least 2 red cards and fewer than 50 points or at least 1 double match"
    assert words(event).endswith(told)
    assert drawn(event).find("i", string="or").parent.text == told.partition(" and ")[2]


@pytest.mark.parametrize(
    ("quantity", "shown"),
    [
        (held("R3 W2"), ["red 3, Wild DOS"]),
        (held(7), ["red 7, yellow 7, green 7, blue 7"]),
        (held(lambda card: card.color is None), ["Wild DOS"]),
        (held(lambda card: card.number > 5), []),
        (match_count(on="B4"), ["blue 4"]),
        (points(), []),
    ],
)
def test_a_quantity_shows_the_cards_that_it_is_about(quantity, shown):
    assert [picture["alt"] for picture in drawn(quantity).select("img")] == shown
    assert str(quantity) in words(quantity)


def test_a_distribution_says_which_hands_it_is_about_and_its_mean():
    text = words(distribution(held("red"), "B4", hand_size=1, given=held(7) >= 1))
    assert "Hands of 1 card. Center row: blue 4. Only the hands with at least 1 card" in text
    assert text.endswith("0 75.0% 1 25.0% Mean: 1/4 = 0.25")


def test_a_long_distribution_says_that_it_is_grouped():
    worth = distribution(points(), "")
    assert f"Its {len(worth)} values are shown in groups." in words(worth)
    assert len(drawn(worth).select("tbody tr")) <= 16


@pytest.mark.parametrize("lang", ["nb", "ja"])
def test_no_english_is_left_in_another_language(lang):
    things = [held("red"), (held("red") >= 1) | "any", distribution(held("red"), "R7", given="any")]
    with language(lang):
        told = {word for thing in things for word in words(thing).lower().split()}
    assert not told & {"the", "hands", "cards", "or", "mean:", "chance", "distribution"}
