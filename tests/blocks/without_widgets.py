"""A host with no widget library. test_descriptions.py runs it where none can be imported."""

from functools import partial

from dos_edu import cards, lessons
from dos_edu.blocks.block import Block, as_descriptions
from dos_edu.ui.desk import Desk

CALLS = {
    "show_matches": ["R3 B4 G5", "R7"],
    "find_matches": ["R3 B4 G5", "R7"],
    "fact_families": ["R3 B4 G7", "7 - 3 = ?"],
    "score_hand": ["R8 B5"],
    "pick_cards": ["R3"],
    "pick_deck": [],
    "explore": [lambda n=1: n],
    "puzzle": ["R3 B4 G5", "R7"],
    "question": ["How many?", 21],
    "choose": ["Which?", [21, 42], 21],
    "explain": ["Why?"],
    "drill": [lambda rng: lessons.question(f"Number {rng.random()}?", 21)],
    "check": [abs, abs, [1]],
    "pair_grid": ["R3 B4 G5", "R7"],
    "chance_explorer": [],
    "simulate": ["double", "R7"],
    "experiment": [["greedy", "random"]],
    "task": ["counting.pairs"],
    "predict": ["strategy.twins"],
    "header": ["en"],
} | {
    name: []
    for name in ("daily_puzzle", "start", "rules", "double_matches", "sum_practice", "play")
}
CALLS |= {"class_task": [], "real_cards": [], "teacher": []}
ANSWERS = {"find_matches": "R3 B4", "puzzle": "R3+B4 on R7", "task": 36}
ANSWERS |= {"question": "C(7,2)", "choose": 21, "drill": 21, "fact_families": 4, "score_hand": 13}
SETTINGS = {"show_matches": "hand", "pick_cards": "value"}
TAPS = {
    "pair_grid": "fill",
    "pick_deck": "pile-7-more",
    "chance_explorer": "one",
    "simulate": "one",
    "experiment": "run-100",
    "predict": "guess-0",
}

assert set(lessons.__all__) - set(CALLS) == {"bar_chart", "diagram", "use_language"}
for name, arguments in CALLS.items():
    with as_descriptions():
        block = getattr(lessons, name)(*arguments, **({"seed": 1} if name == "drill" else {}))
    assert isinstance(block, Block), name
    ann, bo = Desk(block.make_view), Desk(block.make_view)
    before = bo.html, block.values(bo.view)
    assert ann.html
    if name in ANSWERS:
        ann.act(partial(block.submit, ann.view, ANSWERS[name]))
        assert block.values(ann.view)["solved"] is True, name
    elif name in SETTINGS:
        ann.act(partial(block.set, ann.view, SETTINGS[name], "yellow 1, green 6"))
        assert block.values(ann.view)[SETTINGS[name]] == cards("Y1 G6"), name
    elif name == "explain":
        ann.act(partial(block.submit, ann.view, "Because."))
    elif name in TAPS:
        ann.press(TAPS[name])
    else:
        continue
    bo.refresh()
    late = Desk(block.make_view)
    assert ann.html != bo.html, name
    assert (bo.html, block.values(bo.view)) == before == (late.html, block.values(late.view)), name
    assert (bool(ann.profiles.progress.tasks), bo.profiles.progress.tasks) == (name == "task", {})

print("Done", lessons.bar_chart({"a": 1}), lessons.diagram("piles"))
