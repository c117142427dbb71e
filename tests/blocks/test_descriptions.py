"""A block is a plain description. Any host can show it, and one adapter makes its widget."""

import inspect
import subprocess
import sys
from pathlib import Path
from typing import ClassVar

import ipywidgets
import pytest
from traitlets import TraitError

from dos_edu import DosError, cards, lessons, score
from dos_edu.art.markup import tag
from dos_edu.blocks.base import MarkedBlock, MarkedView, frame
from dos_edu.blocks.block import Trait, as_descriptions
from dos_edu.game.notation import read_hand
from dos_edu.hosts.jupyter.widget import browser
from dos_edu.learner.exercise import Exercise, step
from dos_edu.learner.feedback import Feedback
from dos_edu.learner.standing import SOLVED
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk


def test_a_host_without_widgets_shows_every_block_to_two_learners():
    code = (
        "import sys; sys.modules |= dict.fromkeys(['ipywidgets', 'anywidget', 'traitlets']);"
        "import tests.blocks.without_widgets"
    )
    root = Path(__file__).parents[2]
    run = subprocess.run([sys.executable, "-c", code], cwd=root, capture_output=True, text=True)
    assert (run.stderr, run.stdout[:4]) == ("", "Done")


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: lessons.question("?", 1, id="a b"),
        lambda: lessons.check(abs, abs, [1], id=7),
        lambda: lessons.drill(abs, seed=-1),
        lambda: lessons.drill(abs, in_a_row=0),
        lambda: lessons.pick_cards("R11"),
        lambda: lessons.pair_grid("R3", "R7"),
        lambda: lessons.chance_explorer(guess="triple"),
        lambda: lessons.chance_explorer(rules="house"),
        lambda: lessons.experiment(["greedy", "nobody"]),
    ],
)
def test_a_description_checks_its_arguments_before_any_desk_shows_it(mistake):
    with as_descriptions(), pytest.raises(DosError):
        mistake()
    assert isinstance(lessons.pick_cards(), ipywidgets.DOMWidget)


def test_inside_a_drill_only_questions_lose_their_widgets():
    def make(rng):
        count = len(lessons.show_matches("R3 B4 G1 Y6", "R7").matches)
        return lessons.question("How many?", count, id="not used")

    assert lessons.drill(make).answer == 2
    ready = lessons.question("How many?", 5)
    assert lessons.drill(lambda rng: ready).answer == 5


def test_a_widget_has_only_what_its_block_declares():
    question, picker = lessons.question("?", 1), lessons.pick_cards()
    assert list(inspect.signature(question.submit).parameters) == ["text"]
    assert not any(hasattr(picker, name) for name in ("submit", "solved", "answer"))
    assert not question.has_trait("answer")
    with pytest.raises(TraitError, match="read-only"):
        question.solved = True
    question.submit(text=1)
    assert question.solved


def test_traits_that_are_set_together_reach_the_view_together():
    table = lessons.show_matches("R3 B4", "R7")
    with table.hold_trait_notifications():
        table.hand, table.center = "G1 Y8", "B9"
    assert (table.hand, table.center) == (cards("G1 Y8"), cards("B9"))
    assert list(map(str, table.matches)) == ["1 + 8 = 9"]


@pytest.mark.parametrize("bad", [None, 7, "R11"])
def test_a_trait_that_refuses_a_value_keeps_the_one_it_had(bad):
    picker = lessons.pick_cards("R3")
    with pytest.raises(DosError, match="not a card"):
        picker.value = bad
    assert picker.value == picker.view.chosen == cards("R3")


# The recipe in docs/development.md, step by step: the state, the view, the block and the function.
class Scoring(Exercise):
    def __init__(self, hand):
        super().__init__("How many points?")
        self.hand = hand

    @step("points")
    def answer(self, points):
        self.done = points == score(self.hand)
        if self.done:
            self.tell(Feedback("Right!", "good"))
        else:
            self.stumble(Feedback("Add again.", "wrong"))


class ScoringView(MarkedView):
    def __init__(self, desk, block):
        super().__init__(desk, block.id, block.hand)
        self.set_exercise(Scoring(block.hand))

    def render(self):
        points = ui.choice("points", "Points", {n: n for n in range(10)}, -1, self.exercise.answer)
        asked = tag("p.ask", self.describe())
        return frame(asked, points, ui.bubble(self.feedback), self.marks_and_footer())

    def describe(self):
        return f"Score {self.exercise.hand}."


class ScoreHand(MarkedBlock):
    traits: ClassVar = MarkedBlock.traits | {"misses": Trait(lambda view: view.exercise.stumbles)}

    def __init__(self, hand, id):
        super().__init__(id)
        self.hand = read_hand(hand, "classic")

    def make_view(self, desk):
        return ScoringView(desk, self)

    def submit(self, view, points):
        """Give the score."""
        view.exercise.answer(points)


def score_hand(hand, id=None):
    return lessons._show(ScoreHand(hand, id))


def test_a_block_added_by_the_recipe_is_a_widget_that_keeps_its_work():
    widget, seen = score_hand("R3 B4", id="score"), []
    widget.observe(lambda change: seen.append((change.name, change.new)), ["misses", "solved"])
    widget.press("points-6")
    widget.submit(7)
    assert seen == [("misses", 1), ("solved", True)]
    assert (repr(widget), widget.submit.__doc__) == ("Score R3 B4.", "Give the score.")
    assert browser().profiles.progress.tasks == {"score": SOLVED}
    again = score_hand("R3 B4", id="score")
    assert (again.solved, again.feedback) == (True, "Right!")
    again.start_over()
    assert not again.solved
    with as_descriptions():
        assert "Score R3 B4." in Desk(score_hand("R3 B4").make_view).html
