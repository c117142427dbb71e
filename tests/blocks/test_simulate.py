import json
import re
from collections import Counter
from fractions import Fraction
from functools import partial
from random import Random
from time import monotonic, sleep

import pytest
from sympy import Rational

from dos_edu import DosError, Rules, chance, distribution, held, lessons, match_count, points, score
from dos_edu.blocks.block import as_descriptions
from dos_edu.i18n import language
from dos_edu.maths.measures import KINDS
from dos_edu.maths.sampling import MAX_HANDS
from dos_edu.ui.desk import Desk
from tests.activities.test_any_taps import tap_at_random

WILD = held("#") >= 1


def press(block, *keys):
    for key in keys:
        assert f'data-do="{key}"' in block.html
        block.press(key)
    return block


def deal_all(block):
    sample = block.view.sample
    sample.toggle()
    while sample.running:
        sample.step()
    block.press("run")
    return block


def last_hand(block):
    return block.view.sample.recent[-1].hand


def shown(block, style):
    return re.findall(rf'class="card {style}"[^>]*aria-label="([^"]+)"', block.html)


def all_colors(hand):
    return len({card.color for card in hand} - {None}) == 4


def colors(hand):
    return len({card.color for card in hand} - {None})


@pytest.mark.parametrize(
    ("event", "center", "size", "rules", "given"),
    [
        *((kind, "R7 B4", 5, "classic", None) for kind in KINDS),
        ("double", "W2", 7, "numbers-only", None),
        ((match_count("double") >= 1) & (held("red") >= 2), "R7", 7, "classic", None),
        (WILD, "R7", 7, "classic", "double"),
        (points() > 30, "", 3, "wild-dos-40", held(lambda card: card.number == 1) == 0),
    ],
    ids=str,
)
def test_dealing_stops_by_itself_near_the_exact_chance(event, center, size, rules, given):
    block = deal_all(lessons.simulate(event, center, size, rules, given=given, seed=1))
    exact = chance(event, center, size, rules, given=given)
    assert block.view.sample.dealt == MAX_HANDS
    assert (block.hands == MAX_HANDS) == (given is None)
    assert block.hits / block.hands == pytest.approx(float(exact), abs=0.015)
    assert str(exact).replace("/", " / ") in block.html


def test_a_hand_that_fails_the_condition_is_set_aside_and_not_counted():
    block, seen = lessons.simulate(held("red") >= 2, "R7", given=WILD, seed=2), Counter()
    for _ in range(40):
        hand = last_hand(press(block, "one"))
        is_kept = any(card.number is None for card in hand)
        reds = sum(card.color == "R" for card in hand)
        seen.update(hands=is_kept, hits=is_kept and reds >= 2)
        assert ("does not meet the condition" in block.html) != is_kept
        assert len(shown(block, "dimmed")) == (0 if is_kept else 7)
        assert len(shown(block, "lit")) == (reds if is_kept and reds >= 2 else 0)
        assert (block.hands, block.hits) == (seen["hands"], seen["hits"])
    assert 0 < block.hits < block.hands < 40
    assert f"{40 - block.hands} of 40" in block.html


def test_one_pair_is_lit_when_one_is_enough():
    block = lessons.simulate("double", "R7", 20, "numbers-only", seed=1)
    lit = shown(press(block, "one"), "lit")
    assert (len(lit), sum(int(name.split()[1]) for name in lit)) == (2, 7)


def test_a_rare_condition_says_that_nothing_is_counted_yet():
    block = press(lessons.simulate("any", "R7", given=held("#") == 7, seed=1), "batch")
    assert (block.hands, "none has been counted" in block.html) == (0, True)


def test_a_quantity_gives_a_histogram_beside_its_distribution():
    block = press(lessons.simulate(points(), "R7", seed=1), "one")
    assert block.hits == score(last_hand(block))
    mean = float(distribution(points(), "R7").mean)
    assert deal_all(block).hits / block.hands == pytest.approx(mean, rel=0.02)
    rows = re.findall(r">([\d.]+)%</td><td[^>]*>([\d.]+)%</td>", block.html)
    assert 8 <= len(rows) <= 16
    assert all(float(dealt) == pytest.approx(float(exact), abs=1.5) for dealt, exact in rows)
    assert f"{mean:.2f}" in block.html


def test_a_function_has_an_exact_line_only_where_the_hands_can_be_listed():
    large = press(lessons.simulate(all_colors, "R7", seed=1), "batch")
    assert ("Exact chance" in large.html, "too much work" in large.html) == (False, True)
    assert (large.hands, 20 < large.hits < 70) == (100, True)
    deck = Rules(deck="R1 Y1 G1 B1 B2")
    assert "2 / 5" in lessons.simulate(all_colors, "", 4, deck).html


def test_a_function_that_gives_a_number_is_a_quantity():
    block = press(lessons.simulate(colors, "", seed=1), "one")
    assert (block.hits, "Average so far" in block.html) == (colors(last_hand(block)), True)
    assert "Expected value" not in block.html
    assert "Expected value" in lessons.simulate(colors, "", 2).html


def test_a_function_sees_only_the_hands_that_are_kept():
    def best_red(hand):
        return max(card.number or 0 for card in hand if card.color == "R")

    block = press(lessons.simulate(best_red, "", given=held("red") >= 1, seed=1), "batch")
    assert 50 < block.hands < 100


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"event": lambda hand: 1 / 0}, "ZeroDivisionError"),
        ({"event": lambda hand: ...}, "must return True or False"),
        ({"event": lambda: True}, "TypeError"),
        ({"event": lambda hand: input()}, "Nobody can answer"),
        ({"event": held(lambda card: card.number > 5) >= 1}, "number of a #"),
        ({"event": "any", "given": lambda hand: hand["<b>"]}, "TypeError"),
    ],
)
def test_a_function_that_fails_gives_a_message_and_holds_no_page(asked, words):
    block = lessons.simulate(center="R7", guess=True, **asked)
    assert words in block.html
    assert words in repr(block)
    assert not re.search("data-holds-page|data-do|Traceback", block.html)


def test_a_function_that_fails_later_stops_the_dealing():
    def fussy(hand):
        return 1 / (3 - sum(card.number is None for card in hand)) > 0.4

    block = deal_all(lessons.simulate(fussy, "", 5, seed=1))
    assert "ZeroDivisionError" in block.html
    assert 0 < block.hands < MAX_HANDS
    assert "ZeroDivisionError" not in press(block, "restart").html


@pytest.mark.slow
def test_a_function_that_never_ends_is_stopped():
    def endless(hand):
        while hand:
            pass

    assert "loop with no end" in lessons.simulate(endless, "R7").html


@pytest.mark.slow
def test_a_slow_function_keeps_neither_the_cell_nor_a_tap_waiting(capsys):
    def slow(hand):
        print(hand)
        sleep(0.1)
        return True

    started = monotonic()
    block = press(lessons.simulate(slow, "R7", 3), "batch")
    assert monotonic() - started < 10
    assert 0 < block.hands < 100
    assert ("too much work" in block.html, capsys.readouterr().out) == (True, "")


@pytest.mark.slow
def test_an_event_that_is_too_much_work_is_still_dealt():
    center = "R7 B8 G9 Y10"
    event = points() == 150
    for card in center.split():
        event |= match_count(on=card) == 20
    block = press(lessons.simulate(event, center, 20, seed=1), "batch")
    assert (block.hands, "too much work" in block.html) == (100, True)


@pytest.mark.parametrize(("event", "center"), [("single", "G#"), ("double", "R1")])
def test_a_certain_or_impossible_match_is_never_called_a_miss(event, center):
    block = lessons.simulate(event, center, seed=1)
    assert all("lies inside" in press(block, "one").html for _ in range(60))


def test_an_unlucky_run_is_called_so():
    block = lessons.simulate("double", "R7", seed=1)
    block.view.sample.hits, block.view.sample.hands = 50, 100
    assert "lies outside" in press(block, "one").html


def sent(block):
    return block.html + json.dumps([block._repr_mimebundle_()[0], block.get_state()], default=str)


def test_the_exact_chance_waits_for_the_guess():
    block = lessons.simulate("single", "R7", guess=True, seed=1)
    exact = re.compile(rf"66\.4|{chance('single', 'R7').q}|convergence")
    for key in ("one", "batch", "run"):
        block.press(key)
    assert (block.hands, "data-holds-page" in block.html) == (1, True)
    assert not exact.search(sent(block))
    block.submit(Rational(7, 10))
    assert ("66.4" in block.html, "data-holds-page" in block.html) == (True, False)
    assert not exact.search(str(block._repr_mimebundle_()))
    assert "You guessed 70%" in press(block, "batch").html


def test_the_expected_value_waits_for_a_typed_guess():
    with language("nb"):
        block = lessons.simulate(points(), "", guess=True, seed=1)
    mean = f"{float(distribution(points(), '').mean):.2f}".replace(".", ",")
    for text in ("", "<b>mange", "9^99"):
        block.press("guess", {"guess": text})
        assert ('role="alert"' in block.html, "data-holds-page" in block.html) == (True, True)
        assert not re.search(f"{mean}|<table|<b>mange", sent(block))
    block.press("guess", {"guess": "52,5"})
    assert (mean in block.html, "52,50" in block.html, "<table" in block.html) == (True,) * 3


def test_traits_can_be_observed_and_a_seed_repeats_the_hands():
    first, second = (lessons.simulate("double", "R7", seed=5) for _ in range(2))
    seen = []
    first.observe(lambda change: seen.append(change.new), "hands")
    press(first, "one", "batch")
    press(second, "batch", "one")
    assert (seen, first.hits, last_hand(first)) == ([1, 101], second.hits, last_hand(second))
    assert last_hand(press(first, "restart", "batch", "one")) != last_hand(second)


def test_an_id_keeps_the_guess_and_the_hands_until_the_question_changes():
    make = partial(lessons.simulate, "double", "R7", guess=True, id="mine")
    first = press(make(given=WILD), "one", "guess-4", "batch", "restart", "batch", "one")
    again = make(given=WILD)
    assert (again.hands, again.hits, again.view.guess) == (first.hands, first.hits, 0.9)
    assert last_hand(again) == last_hand(first)
    assert (make().hands, make(given=WILD, id=None).view.guess) == (0, None)
    again.start_over()
    assert (again.hands, "data-holds-page" in make(given=WILD).html) == (0, True)


def test_learners_share_the_count_but_not_their_hands():
    with as_descriptions():
        block = lessons.simulate(held("red"), "", 1)
    ann, bo = Desk(block.make_view), Desk(block.make_view)
    ann.press("batch")
    assert [block.values(desk.view)["hands"] for desk in (ann, bo)] == [100, 0]
    assert bo.view.trial.mean == Fraction(2, 9)


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"event": "triple"}, "event cannot be"),
        ({"event": 7}, "needs an event"),
        ({"event": points}, "Call points"),
        ({"event": match_count(on="B4")}, "not in the center row"),
        ({"given": held("red")}, "is a quantity"),
        ({"given": held("#") > 7}, "cannot happen"),
        ({"center": "R11"}, "R11"),
        ({"hand_size": 0}, "hand_size"),
        ({"rules": "house"}, "rules"),
        ({"guess": "single"}, "True or False"),
        ({"seed": -1}, "seed"),
        ({"id": "two words"}, "id must be"),
    ],
)
def test_a_wrong_argument_is_named(wrong, words):
    with pytest.raises(DosError, match=words):
        lessons.simulate(**{"event": "double", "center": "R7"} | wrong)


@pytest.mark.parametrize(
    ("asks", "guess", "words"),
    [(False, 0.5, "guess=True"), (True, 0.2, "0.1, 0.3"), (True, None, "a number")],
)
def test_a_wrong_guess_from_code_is_named(asks, guess, words):
    with pytest.raises(DosError, match=words):
        lessons.simulate("double", "R7", guess=asks).submit(guess)


@pytest.mark.parametrize(
    "asked", ["color", points(), colors], ids=["event", "quantity", "function"]
)
@pytest.mark.parametrize("guess", [False, True])
def test_random_taps(caplog, asked, guess):
    block = lessons.simulate(asked, "R7", given=WILD, guess=guess, seed=1, id="taps")
    tap_at_random(block, Random(1), 40)
    assert caplog.text == ""
