"""What an author meets: help for every name, and a clear error for every wrong argument."""

import doctest
import inspect
from contextlib import suppress
from math import comb

import numpy as np
import pytest
import sympy

import dos_edu
from dos_edu import Card, DosError, Game, Rules, lessons
from dos_edu.maths.simulation import Results

MODULES = [dos_edu, lessons]
CALLS = {
    "Card": {"color": "R", "number": 3},
    "Game": {"players": 2, "seed": 1, "rules": "classic"},
    "Rules": {
        "deck": "R1",
        "wild_dos_points": 1,
        "wild_number_points": 2,
        "winning_score": 3,
        "ending": "points",
    },
    "best_turn": {"hand": "R3 R4", "center": "R7", "rules": "classic"},
    "cards": {"text": "R3", "rules": "classic"},
    "chance": {"event": "double", "center": "R7", "hand_size": 7, "rules": "classic"},
    "count_hands": {"event": "double", "center": "R7", "hand_size": 7, "rules": "classic"},
    "deal": {"seed": 1, "hand_size": 7, "rules": "classic", "center": "R7"},
    "distribution": {"quantity": dos_edu.points(), "center": "R7", "hand_size": 7, "given": "any"},
    "double_match_counts": {"target": "R7", "hand_size": 3, "rules": "classic"},
    "explain_chance": {"event": "double", "center": "R7", "hand_size": 7, "rules": "classic"},
    "match_count": {"kind": "any", "on": "R7"},
    "matches": {"hand": "R3 R4", "center": "R7", "rules": "classic"},
    "parse_answer": {"text": "1", "lang": "en"},
    "score": {"cards": "R3", "rules": "classic"},
    "tournament": {"bots": ["greedy", "random"], "rounds": 2, "seed": 1, "rules": "classic"},
}
WRONG = [True, 7.5, -1, "?", b"R3", [None], [[1], [2]], {"R3": 2}, object(), len, -(10**50)]
WRONG += [sympy.Symbol("n"), sympy.Rational(15, 2), np.array(0.5), np.array([1, 2]), np.True_]


def documented():
    for module in MODULES:
        yield from (getattr(module, name) for name in module.__all__)
    yield Results
    for kind in (Game, Rules, Results, dos_edu.Match):
        for name in vars(kind):
            member = getattr(kind, name, None)
            if name[0] != "_" and (isinstance(member, property) or inspect.isfunction(member)):
                yield getattr(member, "fget", member)
    yield lessons.find_matches("R3 B4", "R7").submit
    yield lessons.puzzle("R3 B4", "R7").submit
    yield lessons.question("?", 1).submit
    yield lessons.choose("?", [1, 2]).submit


@pytest.mark.parametrize("thing", list(documented()), ids=lambda thing: thing.__qualname__)
def test_help_describes_every_argument(thing):
    assert thing.__doc__
    names = [] if thing is DosError else inspect.signature(thing).parameters
    described = thing.__doc__.partition("Args:")[2]
    assert [name for name in names if name != "self" and f"{name}: " not in described] == []


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_every_public_function_has_an_example_that_calls_it(module):
    """tests/test_docstrings.py runs the examples."""

    def is_shown(name):
        examples = doctest.DocTestParser().get_examples(getattr(module, name).__doc__)
        return any(f"{name}(" in example.source for example in examples)

    functions = [name for name in module.__all__ if inspect.isroutine(getattr(module, name))]
    assert functions
    assert [name for name in functions if not is_shown(name)] == []


@pytest.mark.parametrize("name", CALLS)
def test_a_wrong_argument_is_a_dos_error(name):
    function, good = getattr(dos_edu, name), CALLS[name]
    for argument in good:
        for value in WRONG:
            with pytest.raises(DosError):
                function(**good | {argument: value})
        for sometimes_right in (None, [], "", 3):
            with suppress(DosError):
                function(**good | {argument: sometimes_right})


@pytest.mark.parametrize("whole", [sympy.Integer, np.int64, np.uint8])
@pytest.mark.parametrize("name", CALLS)
def test_whole_numbers_of_other_libraries_become_ints(name, whole):
    function, good = getattr(dos_edu, name), CALLS[name]
    result = function(**{key: whole(v) if isinstance(v, int) else v for key, v in good.items()})
    assert repr(result) == repr(function(**good))
    for key, value in good.items():
        if isinstance(value, int):
            assert type(getattr(result, key, value)) is int


def test_a_card_takes_color_names_and_says_what_is_wrong():
    assert {Card(word, 3) for word in ("red", "RED", "r", "rød", "赤")} == {Card("R", 3)}
    for color, number, cause in [("pink", 3, "'pink'"), ("R", "3", "not '3'"), (None, 3, "Wild")]:
        with pytest.raises(DosError, match=cause):
            Card(color, number)


def test_a_large_deck_with_plain_twos_works_everywhere():
    rules = Rules(deck=["R2"] * 1500 + ["B4"] * 1000 + ["G1 Y3"] * 250)
    assert dos_edu.score(rules.deck, rules) == 8000
    pairs = comb(1500, 2) + 250**2
    assert dos_edu.double_match_counts("B4", 2, rules)[1] == pairs
    assert dos_edu.chance("double", "B4", 2, rules) == sympy.Rational(pairs, comb(2999, 2))
    derivation = dos_edu.explain_chance("double", "B4", 7, rules)
    assert derivation.expression.doit() == dos_edu.chance("double", "B4", 7, rules)
    assert len(dos_edu.matches("R2 " * 5, "B4", rules)) == 10
    assert dos_edu.best_turn("R2 " * 5, "B4 B4", rules).cards_shed == 4
    assert len(dos_edu.deal(1, 30, rules).hand) == 30
    assert dos_edu.tournament(["planner", "greedy"], 3, 1, rules).rounds == 3
