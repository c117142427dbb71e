"""A cell is run again, a page is reloaded, or the author has changed something in between."""

import json
from types import SimpleNamespace

import pytest
from ipywidgets.widgets.widget import _instances

from dos_edu import DosError, lessons
from dos_edu.hosts.jupyter import widget
from dos_edu.learner.standing import FIRST_TRY, SOLVED, STARTED
from tests.devices import Kernel


@pytest.fixture
def kernel():
    return Kernel()


def ask(answer, **more):
    return lessons.question("How many?", answer, id="q", **more)


def numbered(rng):
    number = rng.randrange(10**6)
    return lessons.question(f"Type {number}.", number)


def solve(drill):
    drill.submit(repr(drill).split()[-1])


WORK = {
    "question": (lambda: ask(21), lambda block: block.submit("42")),
    "choose": (lambda: lessons.choose("?", [1, 2], 2, id="c"), lambda block: block.submit(2)),
    "guess": (lambda: lessons.choose("?", [1, 2], id="g"), lambda block: block.submit(2)),
    "find": (
        lambda: lessons.find_matches("R3 B4 G1 Y6", "R7", id="f"),
        lambda block: block.submit("R3 B4"),
    ),
    "puzzle": (
        lambda: lessons.puzzle("R3 B4 G1", "Y7", id="p"),
        lambda block: block.submit("R3+B4 on Y7"),
    ),
    "drill": (lambda: lessons.drill(numbered, seed=1, id="d"), solve),
    "grid": (lambda: lessons.pair_grid("R3 B4 G1", "R7"), lambda grid: grid.press("pair-0-1")),
    "game": (lambda: lessons.play(seed=1), lambda game: game.press("start")),
    "practice": (lambda: lessons.sum_practice(seed=1), lambda page: page.press("start")),
    "double matches": (lambda: lessons.double_matches(1), lambda page: page.press("deal")),
}


@pytest.mark.parametrize("restart", [False, True], ids=["same kernel", "new kernel"])
@pytest.mark.parametrize("name", WORK)
def test_a_cell_that_is_run_again_goes_on_until_it_is_started_over(kernel, name, restart):
    cell, work = WORK[name]
    first = kernel.run(cell)
    blank = first.html
    work(first)
    kernel.save()
    stored = dict(kernel.storage)
    assert first.html != blank

    again = (Kernel(kernel.storage) if restart else kernel).run(cell)
    assert (again.html, kernel.storage) == (first.html, stored)
    again.start_over()
    assert again.html.replace('solved="true"', 'solved="false"') == blank or name == "practice"
    assert again.html != first.html
    assert cell().html == again.html


def test_a_block_with_no_id_goes_on_only_in_its_own_cell(monkeypatch):
    def run(cell, number, answer=21):
        request = {"msg_id": number, "metadata": {"cellId": cell}}
        monkeypatch.setattr(widget, "get_ipython", lambda: SimpleNamespace(parent_header=request))
        return [lessons.question(text, answer) for text in ("One?", "Two?")]

    run("a", 1)[1].submit(21)
    assert [block.solved for block in run("a", 2)] == [False, True]
    assert [block.solved for block in run("b", 3)] == [False, False]
    assert [block.solved for block in run("a", 4, answer=20)] == [False, False]


def test_a_widget_from_an_earlier_run_catches_up_when_it_is_used(kernel):
    cell, work = WORK["find"]
    old, new = kernel.run(cell), kernel.run(cell)
    work(new)
    old.submit("G1 Y6")
    assert (old.solved, cell().solved) == (True, True)


def test_a_drill_builds_no_widget_and_every_answer_on_its_page_comes_back(kernel):
    def page():
        drills = [lessons.drill(numbered, id=f"d{n}") for n in range(2)]
        return drills + [lessons.question("?", n, id=f"q{n}") for n in range(8)]

    def make(rng):
        made = numbered(rng)
        widgets.append(len(_instances))
        return made

    blocks = kernel.run(page)
    for n, block in enumerate(blocks):
        solve(block) if n < 2 else block.submit(n - 2)
    kernel.save()
    assert [block.solved for block in Kernel(kernel.storage).run(page)] == [True] * 10
    widgets, before = [], len(_instances)
    lessons.drill(make)
    assert set(widgets) == {before}


def test_a_drill_may_choose_among_questions_that_were_made_beforehand():
    asked = lessons.question("?", 1)
    drill = lessons.drill(lambda rng: rng.choice([asked]))
    drill.submit(1)
    assert (drill.solved, asked.solved, asked.comm is None) == (True, False, False)


@pytest.mark.parametrize("restart", [False, True], ids=["same kernel", "new kernel"])
@pytest.mark.parametrize(
    ("answers", "state"),
    [([21], FIRST_TRY), ([5, 21], SOLVED), ([20], STARTED), ([5], STARTED), ([5, 20], STARTED)],
)
def test_block_and_record_follow_a_corrected_key(kernel, answers, state, restart):
    block = kernel.run(lambda: ask(20))
    for answer in answers:
        block.submit(answer)
    kernel.save()
    kernel = Kernel(kernel.storage) if restart else kernel
    block = kernel.run(lambda: ask(21))
    assert (kernel.tasks, block.solved) == ({"q": state}, state != STARTED)
    assert ("Solved" in block.html, "readonly" in block.html) == (block.solved, block.solved)
    assert ("has changed" in block.html) == (20 in answers)
    block.submit(21)
    assert kernel.tasks == {"q": state or SOLVED}


@pytest.mark.parametrize(
    ("answers", "verdicts", "first_tries"),
    [
        ([21], ["first"], (1, 1)),
        ([21, 5], ["first", ""], (1, 1)),
        ([5, 21, 6], ["wrong", "later", ""], (0, 1)),
        ([20], ["wrong"], (0, 1)),
        ([5, 20], ["wrong", "wrong"], (0, 1)),
    ],
)
def test_each_recorded_answer_follows_a_corrected_key(kernel, answers, verdicts, first_tries):
    block = kernel.run(lambda: ask(20))
    for answer in answers:
        block.submit(answer)
    old_file = kernel.progress
    kernel.run(lambda: ask(21))
    progress = kernel.progress
    progress.merge(old_file)
    assert [answer.verdict for answer in progress.answers] == [*verdicts, "corrected"]
    assert [day[:2] for day in progress.days.values()] == [first_tries]


def test_a_correction_can_be_taken_back(kernel):
    kernel.run(lambda: ask(20)).submit(21)
    for key, state in [(21, FIRST_TRY), (20, STARTED), (21, FIRST_TRY)]:
        kernel.run(lambda: ask(key))  # noqa: B023
        assert kernel.tasks == {"q": state}


def test_a_page_left_open_with_the_old_key_does_not_undo_the_record(kernel):
    kernel.run(lambda: ask(20)).submit(5)
    kernel.save()
    other = Kernel(kernel.storage)
    other.run(lambda: ask(21)).submit(21)
    for each in (other, kernel, other):
        each.save()
    assert (kernel.tasks, other.tasks) == ({"q": SOLVED}, {"q": SOLVED})


def test_a_new_deal_is_unanswered_and_the_old_one_keeps_its_answer(kernel):
    ask(3, cards="R1 B3").submit(3)
    new = ask(3, cards="G1 Y4")
    assert ("Solved" in new.html, "Done before" in new.html) == (False, False)
    assert ('data-solved="false"' in new.html, new.tries) == (True, 0)
    new.submit(4)
    assert (ask(3, cards="R1 B3").solved, kernel.tasks) == (True, {"q": FIRST_TRY})


def test_starting_over_gains_no_first_try_and_no_sum(kernel):
    block = ask(21)
    block.submit(5)
    block.press("start-over")
    block.submit(21)
    table = lessons.find_matches("R3 B4", "R7", id="f")
    for _again in range(3):
        table.submit("R3 B4")
        table.press("start-over")
    assert kernel.tasks == {"q": SOLVED, "f": FIRST_TRY}
    assert (table.found, kernel.progress.facts["3+4"].asked) == ([], 1)


def test_an_activity_asks_before_it_starts_over():
    page = lessons.double_matches(1)
    first = repr(page)
    for key in ("deal", "learner-restart", "cancel"):
        page.press(key)
    assert repr(page) != first
    for key in ("learner-restart", "really-restart"):
        page.press(key)
    assert repr(page) == first


def test_one_pair_of_three_is_started_and_all_three_are_still_a_first_try(kernel):
    def cell():
        return lessons.find_matches("R3 B4 G1 Y6 W2 R5", "R7", id="f")

    kernel.run(cell).submit("R3 B4")
    kernel.save()
    assert kernel.tasks == {"f": STARTED}
    kernel = Kernel(kernel.storage)
    block = kernel.run(cell)
    block.submit("G1 Y6")
    block.submit("W2 R5")
    assert kernel.tasks == {"f": FIRST_TRY}


@pytest.mark.parametrize(
    ("first_tries", "state"),
    [("1", STARTED), ("11", STARTED), ("111", FIRST_TRY), ("11011", STARTED), ("10111", SOLVED)],
)
def test_a_drill_can_ask_for_three_in_a_row(kernel, first_tries, state):
    for is_first_try in first_tries:
        drill = lessons.drill(numbered, in_a_row=3, id="d")
        drill.press("another")
        if is_first_try == "0":
            drill.submit(-1)
        solve(drill)
    assert kernel.tasks == {"d": state}
    assert ('data-solved="true"' in drill.html) == (state != STARTED)
    with pytest.raises(DosError, match="in_a_row"):
        lessons.drill(numbered, in_a_row=0)


def test_work_that_cannot_be_opened_is_reported_and_kept(logged):
    kernel = Kernel()
    drill = kernel.run(lambda: lessons.drill(numbered, seed=1, id="d"))
    drill.press("another")
    solve(drill)
    kernel.save()
    stored = {key: text.replace('"streak"', '"damaged"') for key, text in kernel.storage.items()}

    kernel = Kernel(dict(stored))
    drill = kernel.run(lambda: lessons.drill(numbered, seed=1, id="d"))
    assert ("cannot be opened" in drill.html, kernel.storage) == (True, stored)
    assert "streak" in logged()
    drill.submit(1)
    kernel.save()
    [(key, text)] = [(key, text) for key, text in stored.items() if key.startswith("place:")]
    assert (kernel.storage[f"{key}:unreadable"], json.loads(kernel.storage[key])["number"]) == (
        text,
        0,
    )
