"""The blocks, as a teacher's notebook uses them."""

from dataclasses import replace
from fractions import Fraction
from random import Random
from xml.etree import ElementTree

import ipywidgets
import pytest
import sympy
from hypothesis import given
from ipywidgets.widgets.widget import _instances

from dos_edu import DosError, Rules, best_turn, cards, deal, lessons, matches
from dos_edu.hosts.jupyter.widget import browser
from dos_edu.i18n import LANGUAGES, language
from dos_edu.learner.progress import Progress
from dos_edu.learner.standing import FIRST_TRY, SOLVED
from tests.activities.test_any_taps import tap_at_random
from tests.strategies import seeds

n, k = sympy.symbols("n k")
OWN = replace(Rules(), deck=cards("R1 R3 B2 B4 G5 R7", "numbers-only") * 5, winning_score=50)


def pairs_of(rng):
    size = rng.randint(4, 30)
    return lessons.question(f"How many pairs do {size} cards make?", size * (size - 1) // 2)


def progress():
    return browser().profiles.progress


EVERY_BLOCK = {
    "show_matches": lambda **more: lessons.show_matches("R3 B4 G5", "R7", **more),
    "find_matches": lambda **more: lessons.find_matches("R3 B4 G5", "R7", **more),
    "pick_cards": lambda **more: lessons.pick_cards("R3", **more),
    "puzzle": lambda **more: lessons.puzzle("R3 B4 G5", "R7", **more),
    "question": lambda **more: lessons.question("<b>$n^2$?", 4321, cards="R3", **more),
    "pair_grid": lambda **more: lessons.pair_grid("R3 B4 G5", "R7", **more),
    "chance_explorer": lessons.chance_explorer,
    "guessing": lambda **more: lessons.chance_explorer(guess="single", **more),
    "play": lessons.play,
    "choose": lambda: lessons.choose("<b>Which?", [cards("R3 B4"), n**2, 7], 7),
    "drill": lambda: lessons.drill(pairs_of),
    "simulate": lambda: lessons.simulate("double", "R7", given="single", guess=True, id="a"),
    "check": lambda: lessons.check(abs, abs, [1]),
}


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", EVERY_BLOCK)
def test_a_block_is_a_widget_that_stores_the_same_text_and_picture_at_each_run(name, lang):
    with language(lang):
        blocks = EVERY_BLOCK[name](), EVERY_BLOCK[name]()
    assert ipywidgets.VBox(blocks).children == blocks
    first, second = (block._repr_mimebundle_()[0] for block in blocks)
    assert [first[kind] for kind in ("text/plain", "image/svg+xml")] == [
        second[kind] for kind in ("text/plain", "image/svg+xml")
    ]
    assert ElementTree.fromstring(first["image/svg+xml"]).tag.endswith("svg")
    assert "<b>" not in first["image/svg+xml"]
    assert len(str(blocks[0].get_state())) < 3000  # The script and the styles travel once.


@pytest.mark.parametrize("name", list(EVERY_BLOCK)[:8])
def test_a_block_takes_a_deck_of_one_s_own(name, caplog):
    block = EVERY_BLOCK[name](rules=OWN)
    tap_at_random(block, Random(1), 150)
    assert caplog.text == ""
    with pytest.raises(DosError, match="rules"):
        EVERY_BLOCK[name](rules="house")


def test_linked_widgets_drive_the_table():
    picker, table = lessons.pick_cards("R3"), lessons.show_matches("", "R7")
    ipywidgets.link((picker, "value"), (table, "hand"))
    seen = []
    table.observe(lambda change: seen.append(list(map(str, change.new))), "matches")
    picker.press("pick-3")
    table.center = "red 7, blue 8"
    table.hand = "R3 B4 G5"
    assert seen == [["3 + 4 = 7"], ["3 + 4 = 7", "3 + 5 = 8"]]
    assert (picker.value, table.center) == (cards("R3 B4 G5"), cards("R7 B8"))
    assert table.matches == [m for m in matches("R3 B4 G5", "R7 B8") if len(m.addends) == 2]
    table.press("sum-1-0-2")
    assert str(table.selected) == "3 + 5 = 8"
    with pytest.raises(DosError, match="R11"):
        table.hand = "R11"
    assert table.hand == cards("R3 B4 G5")


def test_a_linked_widget_that_refuses_a_tap_gives_a_message_and_no_traceback():
    picker = lessons.pick_cards("B2", "numbers-only")
    table = lessons.show_matches("R3", "R7")
    picker.observe(lambda change: setattr(table, "hand", change.new), "value")
    picker._receive({"id": 1, "key": "pick-0", "arguments": []})
    assert "This deck has no B2" in picker.html


def test_finding_matches():
    block = lessons.find_matches("R3 R3 B4 G5", "R7 B8", id="mine")
    for played, target, words in [
        ("B4 G5", "R7", "2 too many"),
        ("R3 B4 G5", "R7", "exactly two"),
        ("R3 B4", "B8", "another center card"),
        ("", None, "There is a pair"),
    ]:
        block.submit(played, target)
        assert (words in block.feedback, block.found) == (True, [])
    with pytest.raises(DosError, match="The hand is"):
        block.submit("Y1 Y6", "R7")
    for played, target in [("R3 B4", "R7"), ("B4 R3", None), ("R3 G5", "B8"), ("R3 G5", "B8")]:
        assert not block.solved
        block.submit(played, target)
    assert (len(block.found), block.solved, progress().tasks) == (4, True, {"mine": SOLVED})


def test_a_block_without_an_id_keeps_nothing():
    block = lessons.find_matches("R3 B4 G5", "R7")
    block.submit("R3 G5")
    block.submit("R3 B4")
    assert (block.solved, browser().profiles.records) == (True, {})


def test_a_puzzle_explains_a_worse_turn_and_takes_the_bonus():
    block = lessons.puzzle("R3 R4 B7 G9 Y1", "R7", id="turn")
    for move, words in [("B7 on R7", "more cards"), ("G9 on R7", "not 7"), ("draw", "more cards")]:
        block.submit(move)
        assert words in block.feedback
    for move in ("R3+R4 on R7", "end", "lay G9"):
        assert not block.solved
        block.submit(move)
    assert (block.solved, progress().tasks) == (True, {"turn": SOLVED})


@given(seeds)
def test_any_deal_is_a_puzzle_that_its_hints_solve(seed):
    dealt = deal(seed, 4 + seed % 12)
    center = dealt.center + deal(seed + 1).center[: seed % 3] * (seed % 2)
    block = lessons.puzzle(dealt.hand, list(dict.fromkeys(center)))
    attempt, shed = (
        block.view.attempt,
        best_turn(dealt.hand, list(dict.fromkeys(center))).cards_shed,
    )
    while not block.solved:
        block.submit(attempt.advice())
        assert attempt.stumbles == 0
    assert len(dealt.hand) - len(attempt.hand) == (shed or -1)


def test_a_question_keeps_its_answer_until_it_is_asked_for():
    block = lessons.question(
        "Pairs of 94 cards?", sympy.binomial(94, 2), hints=["One", "Two"], wrong={8742: "Twice."}
    )
    for typed, tries, feedback in [
        ("many", 0, "Type a"),
        ("94*93", 1, "Twice."),
        (8742, 1, "Twice."),
    ]:
        block.submit(typed)
        assert (block.tries, block.feedback.startswith(feedback)) == (tries, True)
    for key in ("help", "help", "solution"):
        assert "4371" not in str((block.html, block.trait_values(), block._repr_mimebundle_()))
        block.press(key)
    assert "The answer is 4371." in block.html
    block.submit("C(94,2)")
    assert (block.value, block.solved, block.tries) == (4371, True, 2)


@pytest.mark.parametrize(
    ("answer", "decimals", "right", "wrong"),
    [
        (1 / 6, None, "1/6", "0.1667"),
        (0.1 + 0.2, None, "0.3", "0.31"),
        (Fraction(19, 107), 3, "17.8%", "0.18"),
        (sympy.sqrt(2), 2, "1.41", "1.42"),
        (sympy.binomial(7, 2, evaluate=False), None, "21", "42"),
        (sympy.Float(2.5), None, "5/2", "2"),
        (Fraction(22, 7), 0, "3", "4"),
    ],
)
def test_any_kind_of_number_is_an_answer(answer, decimals, right, wrong):
    block = lessons.question("?", answer, decimals=decimals)
    block.submit(wrong)
    assert (block.solved, block.tries) == (False, 1)
    block.submit(right)
    assert block.solved


def test_a_formula_is_an_answer():
    usual = {n * (n - 1): ("Twice.", "counted-twice"), 21: "For any n."}
    block = lessons.question("Pairs of $n$?", sympy.binomial(n, 2), wrong=usual, id="formula")
    for typed, words in [("n^2-n", "Twice."), ("21", "any n"), ("n", "n = 3"), ("n^n^n", "")]:
        block.submit(typed)
        assert (block.solved, words in block.feedback) == (False, True)
    block.submit("n(n-1)/2")
    assert (block.solved, block.value, block.tries) == (True, n * (n - 1) / 2, 4)
    assert progress().slips == {"counted-twice": 1}


def test_an_author_s_text_stays_text_and_its_formulas_are_drawn():
    text = r"<i>$5 or $6</i>: $\frac{n}{2} \href{javascript:x}{y} \text{<b>}$?"
    html = lessons.question(text, 1).html
    assert "&lt;i&gt;$5 or $6&lt;/i&gt;" in html
    drawn = html[html.index("<math") : html.index("</math>")]
    assert ("<mfrac>" in drawn, "href" in drawn, "<b>" in drawn) == (True, False, False)


def test_choosing_and_guessing():
    marked = lessons.choose("Which?", [21, 42, 49], 21, wrong={42: "Twice."}, id="which")
    marked.submit(42)
    assert (marked.value, marked.solved, marked.feedback) == (42, False, "Twice.")
    marked.press("guess-0")
    marked.submit(49)
    assert (marked.value, marked.solved) == (21, True)
    guess = lessons.choose("Guess", ["Yes", "No"], id="guess")
    assert "data-holds-page" in guess.html
    guess.submit("No")
    assert (guess.value, guess.solved, "data-holds-page" in guess.html) == ("No", False, False)
    assert progress().tasks == {"which": SOLVED}


@pytest.mark.parametrize("id", ["guess", None])
def test_a_notebook_saved_after_a_guess_still_says_that_a_page_waits_for_it(id):
    guess, marked = lessons.choose("Guess", [1, 2], id=id), lessons.choose("Which?", [1, 2], 2)
    guess.submit(1)
    stored = [block._repr_mimebundle_()[1]["dos_edu"]["holds_page"] for block in (guess, marked)]
    assert stored == [True, False]


def test_a_drill_counts_first_tries_in_a_row_and_leaves_no_widgets_behind():
    block = lessons.drill(pairs_of, seed=1, id="drill")
    live, streaks, asked = len(_instances), [], []
    for slips in (0, 0, 1, 0):
        asked.append(repr(block))
        for typed in [0] * slips + [block.view.question.answer]:
            block.submit(typed)
        streaks.append(block.streak)
        block.press("another")
    assert (streaks, len(_instances), progress().tasks) == (
        [1, 2, 0, 1],
        live,
        {"drill": FIRST_TRY},
    )
    assert asked[0] == repr(lessons.drill(pairs_of, seed=1)) != asked[1]


def crash(size):
    return 1 // (size - 3) * 0 + size * (size - 1) // 2


@pytest.mark.parametrize(
    ("function", "solved", "words"),
    [
        (lambda size: size * (size - 1) / 2, True, "all 5 cases"),
        (lambda size: size * (size - 1), False, "f(2) gives 2, but it should give 1."),
        (lambda size: None, False, "Not yet"),
        (lambda size: ..., False, "Not yet"),
        (lambda size: "0", False, "gives '0'"),
        (lambda: 0, False, "TypeError"),
        (crash, False, "crash(3) stopped with an error. ZeroDivisionError"),
        (crash, False, "return 1 // (size - 3)"),
    ],
)
def test_checking_a_function(function, solved, words):
    block = lessons.check(function, lambda size: sympy.binomial(size, 2), range(5), id="code")
    assert (block.solved, words in block.feedback) == (solved, True)
    assert (progress().tasks.get("code") == FIRST_TRY) == solved


def test_an_endless_function_is_stopped_once(monkeypatch):
    def endless(size):
        started.append(size)
        while True:
            size += 1

    started = []
    monkeypatch.setattr("dos_edu.blocks.check.SECONDS", 1)
    block = lessons.check(endless, abs, [1, 2], wrong={int: "No.", float: "No."})
    assert ("loop with no end" in block.feedback, started) == (True, [1])


def test_a_usual_mistake_in_a_function_gets_its_reason_and_counts_once():
    wrong = {lambda m: 1 / m: "Never.", lambda m: m * (m - 1): ("Halve it.", "counted-twice")}

    def said(function):
        return lessons.check(function, lambda m: m * (m - 1) / 2, range(5), wrong=wrong, id="f")

    for _again in range(2):
        assert said(lambda m: m * m - m).feedback.startswith("Halve it. f(2) gives 2, but")
    assert said(lambda m: m).feedback.startswith("f(1) gives 1")
    assert said(lambda m: ...).feedback.startswith("Not yet")
    assert progress().slips == {"counted-twice": 1}


def test_a_tuple_case_is_several_arguments_but_cards_are_one():
    assert lessons.check(lambda a, b: a + b, lambda a, b: b + a, [(1, 2), (n, k)]).solved
    assert lessons.check(len, lambda hand: 2, [cards("R3 B4")]).solved
    assert lessons.check(lambda x: (x + 1) ** 2, lambda x: x * x + 2 * x + 1, [n]).solved


@pytest.mark.parametrize(
    ("values", "labels", "lines"),
    [
        (
            {0: 4451766192, 1: 10**20 + 1},
            "chance_by_matches",
            ["Double matches: Count", "0: 4,451,766,192", f"1: {10**20 + 1:,}"],
        ),
        ({"a": sympy.Rational(1, 4), "b": 0}, None, ["Chance", "a: 25.0%", "b: 0.0%"]),
        ({"a": 1, "b": 0}, ("Who", "Wins"), ["Who: Wins", "a: 1", "b: 0"]),
        ({"a": 2.5, "b": 0.5}, None, ["Count", "a: 2.50", "b: 0.50"]),
    ],
)
def test_counts_are_charted_as_counts_and_chances_as_percentages(values, labels, lines):
    assert repr(lessons.bar_chart(values, labels, title="T")).splitlines() == ["T", *lines]


def test_double_matches_can_be_given_cards():
    assert "R7. Your hand: R3 B4" in repr(lessons.double_matches(hand="R3 B4", center="R7"))


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        (lambda: lessons.bar_chart([1, 2], "chance_by_matches"), "values must be a dict"),
        (lambda: lessons.bar_chart({1: n}), "Each value"),
        (lambda: lessons.bar_chart({1: -1}), "Each value"),
        (lambda: lessons.bar_chart({1: 1}, 7), "labels"),
        (lambda: lessons.show_matches(7, "R7"), "is not a card"),
        (lambda: lessons.find_matches("R3 B4", ""), "at least one center card"),
        (lambda: lessons.find_matches("R3 B4", "R7", id="a b"), "id must be"),
        (lambda: lessons.puzzle("R3 B4", "R7").submit("go"), "is not a move"),
        (lambda: lessons.question(21, "How many?"), "text must be"),
        (lambda: lessons.question("?", "21"), "answer must be"),
        (lambda: lessons.question("?", True), "answer must be"),
        (lambda: lessons.question("?", float("nan")), "answer must be"),
        (lambda: lessons.question("?", 759168 / 5160610), "Python has rounded"),
        (lambda: lessons.question("?", 1, wrong={2**0.5: "No."}), "Python has rounded"),
        (lambda: lessons.question("?", sympy.oo), "answer must be"),
        (lambda: lessons.question("?", sympy.pi), "decimals="),
        (lambda: lessons.question("?", 1, hints=3), "hints must be"),
        (lambda: lessons.question("?", 1, wrong=[2]), "wrong must be"),
        (lambda: lessons.question("?", 1, wrong={2: ("No", "typo")}), "slip cannot be"),
        (lambda: lessons.question("?", n, wrong={k: "No"}), "a letter"),
        (lambda: lessons.question(r"$\fraq{1}{2}$", 1), "cannot be read as TeX"),
        (lambda: lessons.question("$\frac{1}{2}$", 1), "an r before"),
        (lambda: lessons.choose("?", "ab"), "options must be"),
        (lambda: lessons.choose("?", ["a", "a"]), "different options"),
        (lambda: lessons.choose("?", ["a", "b"], 0), "answer must be one of"),
        (lambda: lessons.choose("?", ["a", "b"], wrong={"a": "No"}), "give an answer"),
        (lambda: lessons.drill(lessons.question("?", 1)), "make must be"),
        (lambda: lessons.drill(lambda: None), "make must be"),
        (lambda: lessons.drill(lambda rng: ("?", 1)), "What make returns"),
        (lambda: lessons.check(1, abs, [1]), "function must be"),
        (lambda: lessons.check(abs, abs, []), "cases must be"),
        (lambda: lessons.check(abs, abs, ["a"]), "The reference fails"),
        (lambda: lessons.experiment(None), "bots"),
        (lambda: lessons.play(rules=replace(OWN, deck=OWN.deck[:9])), "at least 16 cards"),
        (lambda: lessons.task(None), "task cannot be"),
    ],
)
def test_an_author_s_mistake_is_named(mistake, named):
    with pytest.raises(DosError, match=named):
        mistake()


def test_work_done_by_a_cell_goes_to_the_learner_that_the_browser_then_names():
    ann = Progress(name="Ann")
    block = lessons.question("?", 1, id="early")
    block.submit("1")
    browser()._receive({"stored": {"current": ann.id, f"learner:{ann.id}": ann.to_json()}})
    assert [(p.name, p.tasks) for p in browser().profiles.learners().values()] == [
        ("Ann", {"early": FIRST_TRY})
    ]
    assert block.solved
