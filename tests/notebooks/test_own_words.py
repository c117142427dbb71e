"""A lesson's questions accept an answer that is written as the lesson writes it."""

import re

import pytest

from dos_edu import lessons
from dos_edu.i18n import LANGUAGES, language
from tests.notebooks.curious import Notebook, reply

DRILLS = {
    "05_counting": ["three_piles"],
    "06_chance": ["small_pile", "two_circles"],
    "07_generating_functions": ["three_piles", "couple_and_nines"],
    "08_strategy": ["low_end"],
}
WORKING = re.compile(r"([\d(C].*?)=\s*([\d/]+(?:\s?%)?)")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", DRILLS)
def test_a_drill_accepts_both_sides_of_its_solution(name, lang):
    notebook = Notebook(name, lang)
    for make in DRILLS[name]:
        for seed in range(15):
            with language(lang):
                drill = lessons.drill(notebook.names[make], seed=seed)
                for side in WORKING.search(drill.view.question.solution).groups():
                    assert reply(drill, side).tone == "good", side


def test_hands_out_of_a_hundred_and_a_margin_in_points():
    drill = Notebook("06_chance").output("chance.drill_overlap").value
    for words in ("{} out of 100", "{} of 100", "{} hands"):
        assert reply(drill, words.format(drill.view.question.answer)).tone == "good"
    margin = Notebook("08_strategy").output("strategy.margin").value
    for words in ("2 points", "2 percentage points", "±2%"):
        assert reply(margin, words).tone == "good"
