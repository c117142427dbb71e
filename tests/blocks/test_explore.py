"""Controls over an author's function, and a deck to change."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest
import sympy

from dos_edu import DosError, Rules, cards, chance, distribution, held, lessons
from dos_edu.blocks import explore
from dos_edu.blocks.block import as_descriptions
from dos_edu.i18n import language
from tests.devices import Page


def press(block, *keys):
    for key in keys:
        assert key in block.desk.controls.now
        block.press(key)


def sevens(rules):
    return sum(card.number == 7 for card in rules.deck)


def test_the_output_and_the_trait_follow_each_control():
    def make(size=2, kind="any", center=None):
        return chance(kind, center, size)

    block = lessons.explore(
        make, size=range(1, 8), kind={"One": "single", "Either": "any"}, center=["R7", "R3"]
    )
    seen = []
    block.observe(lambda change: seen.append(change.new), "values")
    assert block.values == {"size": 2, "kind": "any", "center": "R7"}
    press(block, "size-back", "kind-0")
    assert "15/107 ≈ 0.1402" in repr(block)
    block.press("size", 6)
    press(block, "center-1")
    assert block.values == seen[-1] == {"size": 7, "kind": "single", "center": "R3"}
    assert len(seen) == 4
    assert str(chance("single", "R3")) in repr(block)


def test_a_slider_keeps_to_its_range():
    block = lessons.explore(lambda n: n, n=("Points", range(10, -11, -10)))
    assert "n-back" not in block.desk.controls.now
    for position in (-1, 3, None, "1"):
        block.press("n", position)
    assert repr(block) == "Points: 10\n10"
    press(block, "n-on", "n-on")
    assert block.values == {"n": -10}
    assert "n-on" not in block.desk.controls.now


def test_an_option_can_be_a_quantity():
    block = lessons.explore(
        lambda what: distribution(what, "", 1).mean, what={"Red": held("red"), "7": held(7)}
    )
    press(block, "what-1")
    assert "2/27" in repr(block)


@pytest.mark.parametrize(
    ("value", "text", "markup"),
    [
        (12345, "12,345", "<b>12,345</b>"),
        (0.25, "0.25", "<b>0.25</b>"),
        (0.999991, "0.99999", "<b>0.99999</b>"),
        (float("inf"), "inf", "<p>inf</p>"),
        (True, "True", "<p>True</p>"),
        (Fraction(1, 4), "1/4 = 0.25", "1 / 4"),
        (sympy.Rational(1, 3_000_000), "1/3000000 ≈ 0.00000033", "1 / 3000000"),
        (sympy.Symbol("n") ** 2, "n**2", "<msup>"),
        ("Half is $1/2$", "Half is 1/2", "<math>"),
        ({"Red": 2, "Blue": "none"}, "Red: 2\nBlue: none", "<dt>Blue</dt>"),
        (list(cards("R3 B4")), "(R3, B4)", 'alt="R3 B4"'),
        (("Bars", [lessons.bar_chart({"a": 2})]), "Bars\nCount\na: 2", "<table"),
    ],
)
def test_what_make_returns_is_drawn(value, text, markup):
    block = lessons.explore(lambda: value)
    assert repr(block) == text
    assert markup in block.html


@pytest.mark.parametrize(
    "make", [lambda: distribution(held(7), "", 2), lambda: lessons.diagram("piles")]
)
def test_a_picture_is_the_one_that_a_cell_would_show(make):
    assert make()._repr_html_() in lessons.explore(make).html


def test_text_stays_text():
    text = "<script>x</script>"

    def make(pick):
        print(text)
        if pick != text:
            raise ValueError(text)
        return text, {text: text}, text.encode()

    block = lessons.explore(make, pick=(text, [text, "other"]))
    assert block.html.count("&lt;script&gt;x") >= 7
    assert "<script" not in block.html
    press(block, "pick-1")
    assert "ValueError: &lt;script" in block.html
    assert "<script" not in block.html + block._repr_mimebundle_()[0]["image/svg+xml"]


def test_the_output_is_in_the_language_of_the_lesson():
    with language("nb"):
        block = lessons.explore(lambda n: Fraction(1, n), n=range(2, 5))
    press(block, "n-on")
    assert "0,3333" in block.html


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (lambda: 1 / 0, "ZeroDivisionError: division by zero\nLine"),
        (lambda: chance("any", "R11"), "is not a card"),
        (lambda: lessons.question("?", 1), "a cell of its own"),
        (lambda: list(range(101)), "at most 100"),
    ],
)
def test_a_failure_is_a_message_and_the_controls_go_on(bad, message):
    block = lessons.explore(lambda n: "Fine" if n else bad(), n=range(2))
    assert message in block.html
    press(block, "n-on")
    assert repr(block) == "n: 1\nFine"


@pytest.mark.slow
def test_a_function_that_never_ends_is_stopped(monkeypatch):
    def make():
        while True:
            pass

    monkeypatch.setattr(explore, "SECONDS", 1)
    assert "still running" in lessons.explore(make).html


@pytest.mark.parametrize(
    "control",
    [7, "abc", (1, 10), [], range(0), range(10**30), list(range(13)), ("N", 7), (" ", [1]), [""]],
)
def test_a_wrong_control_is_named(control):
    with pytest.raises(DosError, match=r"^size must be"):
        lessons.explore(lambda size: size, size=control)


@pytest.mark.parametrize("make", [7, lambda: 1, lambda size, other: 1])
def test_make_must_take_the_controls(make):
    with pytest.raises(DosError, match=r"one argument for each control \(size\)"):
        lessons.explore(make, size=range(3))


def test_piles_keep_their_colors_even_and_their_limits():
    deck = lessons.pick_deck("wild-dos-40")
    press(deck, *["pile-7-fewer"] * 7, *["pile-2-more"] * 24, "pile-DOS-fewer", "pile-#-more")
    copies = Counter(map(str, deck.value.deck))
    assert [copies[name] for name in ("R7", "B7", "R2", "B2", "W2", "R#")] == [1, 0, 6, 6, 11, 3]
    assert (len(deck.value.deck), deck.value.wild_dos_points) == (125, 40)
    press(deck, "pile-7-fewer")
    assert not {"pile-7-fewer", "pile-2-more"} & deck.desk.controls.now.keys()
    press(deck, "pile-reset")
    assert deck.value == Rules.preset("wild-dos-40")


def test_the_last_card_stays():
    deck = lessons.pick_deck(Rules(deck="R1 B4"))
    press(deck, "pile-1-fewer")
    assert "pile-4-fewer" not in deck.desk.controls.now


def test_the_same_piles_are_the_same_rules_however_they_were_reached():
    taps = ["pile-3-more", "pile-7-fewer", "pile-#-more", "pile-3-fewer", "pile-1-more"] * 2
    first, second = lessons.pick_deck(), lessons.pick_deck()
    press(first, *taps)
    press(second, *Random(1).sample(taps, len(taps)))
    assert first.value == second.value != Rules()
    press(first, *["pile-7-more", "pile-#-fewer", "pile-1-fewer"] * 2)
    assert first.value == Rules()


def test_a_deck_with_an_id_and_every_explore_of_it_follow_each_other():
    deck = lessons.pick_deck(id="mine")
    press(deck, "pile-7-more")
    first, second = lessons.explore(sevens, rules=deck), lessons.explore(sevens, rules=deck)
    press(first, "rules-7-more")
    assert sevens(deck.value) == sevens(second.values["rules"]) == 10
    deck.value = Rules(deck="R7 B7 G1", winning_score=5)
    assert first.values == second.values == {"rules": deck.value}
    assert repr(second) == "Cards in all: 3.\n2"
    with pytest.raises(DosError, match="rules"):
        deck.value = "house"


def test_the_stored_output_shows_the_deck_as_it_was_given():
    block = lessons.explore(sevens, rules=lessons.pick_deck(id="mine"))
    press(block, "rules-7-more")
    assert block._repr_mimebundle_()[0]["text/plain"] == "Cards in all: 108.\n8"


def test_make_is_not_called_again_for_an_answer_elsewhere():
    calls = []
    lessons.explore(lambda rules: calls.append(rules), rules=lessons.pick_deck(id="mine"))
    lessons.question("?", 1, id="other").submit(1)
    assert len(calls) == 1


def page_with(rules="classic", id="mine", storage=None):
    with as_descriptions():
        return Page(lessons.explore(sevens, rules=lessons.pick_deck(rules, id)).make_view, storage)


@pytest.mark.parametrize(("id", "kept"), [("mine", 10), (None, 8)])
def test_a_deck_with_an_id_outlasts_a_reload(id, kept):
    page = page_with(id=id)
    page.tap("rules-7-more", times=2)
    assert sevens(page.desk.view.values["rules"]) == 10
    page.reload()
    assert sevens(page.desk.view.values["rules"]) == kept


def test_each_learner_has_a_deck_of_their_own():
    page = page_with()
    page.desk.act(lambda: page.profiles.name("Ann", as_new_learner=True))
    page.tap("rules-7-more")
    ann = page.profiles.learner
    page.desk.act(lambda: page.profiles.name("Bo", as_new_learner=True))
    assert page.desk.view.values == {"rules": Rules()}
    page.desk.act(lambda: page.profiles.choose(ann))
    assert sevens(page.desk.view.values["rules"]) == 9


def test_another_deck_from_the_author_replaces_the_stored_one():
    page = page_with()
    page.tap("rules-7-more")
    again = page_with("numbers-only", storage=page.storage)
    assert again.desk.view.values == {"rules": Rules.preset("numbers-only")}
