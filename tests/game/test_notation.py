from itertools import repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dos_edu import Card, DosError, Rules, cards
from dos_edu.game.card import card_name
from dos_edu.i18n import LANGUAGES, language


@pytest.mark.parametrize(
    "text",
    [
        "R7 G# W2",
        "r7,g#,w2",
        "  R7 ,  G# ;\tW2\n",
        "Ｒ７　Ｇ＃　Ｗ２",
        "red 7, green #, wild dos",
        "Red 7 Green Wild # Wild DOS",
        "R7G#W2",
        "rød 7, grønn #, Wild DOS-kort",
        "赤7、みどりの＃、ワイルドDOS",
        ["R7", Card("G", None), "W2"],
    ],
)
def test_cards_are_read_as_people_type_them(text):
    assert list(map(str, cards(text))) == ["R7", "G#", "W2"]


@pytest.mark.parametrize(
    "text",
    [
        "R3 and B4",
        "R3 og B4",
        "R3 & B4",
        "R3 plus B4!",
        "赤3と青4",
        "赤の３と青の４です。",
        "あか3とあお4",
        "赤い3、青色の4",
        "赤三と青四",
        "レッド3 ブルー4",
        "3 red, 4 blue",
        "3 red 4 blue",
        "3R 4B",
        "3 rød og 4 blå",
        "3の赤と4の青",
        "red 3 and 4 blue",
        "a red three and a blue four",
        "en rød treer og en blå 4-er",
        "rødt 3, bla 4",
        "「赤3」と「青4」",
    ],
)
def test_cards_are_read_in_a_sentence(text):
    assert str(cards(text)) == "R3 B4"


@pytest.mark.parametrize(
    "text",
    [
        "R3 or B4",
        "R3 eller B4",
        "赤3か青4",
        "not R3",
        "3 red cards",
        "3 røde kort",
        "2 red 3s",
        "赤3まい",
        "3 red 4",
        "Ben",
        "11 red",
        "3 gray",
        "red tent",
        "R3 and 4",
        "two red 3",
        "3.5 red",
        "and",
        "と",
    ],
)
def test_a_count_or_a_choice_of_cards_is_refused(text):
    with pytest.raises(DosError, match="is not a card"):
        cards(text)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_card_is_read_back_from_its_text_and_its_name(lang):
    with language(lang):
        for card in set(Rules().deck):
            assert cards(str(card)) == cards(card_name(card)) == (card,)


@pytest.mark.parametrize(
    ("text", "rules", "message"),
    [
        ("R3 X9", "classic", "“X9” is not a card"),
        ("R11", "classic", "“R11” is not a card"),
        ("R0", "classic", "“R0” is not a card"),
        ("R3.5", "classic", "“R3.5” is not a card"),
        ("purple 7", "classic", "“purple 7” is not a card"),
        ("R2", "classic", "no R2. Write W2"),
        ("G#", "numbers-only", "no G#"),
        ("R7 R7 R7", "classic", "only 2 copies of R7, not 3"),
        ("R7 " * 1000, "classic", "too long"),
        ([7], "classic", "“7” is not a card"),
        (None, "classic", "“None” is not a card"),
        (repeat("R7"), "classic", "only 2 copies"),
        ("R7", "uno", "Choose one of: classic, wild-dos-40, numbers-only"),
    ],
    ids=lambda value: str(value)[:6],
)
def test_a_refusal_names_the_cause(text, rules, message):
    with pytest.raises(DosError, match=message):
        cards(text, rules)


@given(st.text() | st.text("RrWw#12 0,.ｒ赤"))
def test_any_text_is_read_or_refused(text):
    try:
        found = cards(text)
    except DosError:
        return
    assert cards(str(found)) == found


@pytest.mark.parametrize(("color", "number"), [(None, 3), ("X", 1), ("R", 11), ("R", True)])
def test_a_card_that_does_not_exist_cannot_be_made(color, number):
    with pytest.raises(DosError, match=r"Wild DOS|from 1 to 10"):
        Card(color, number)
