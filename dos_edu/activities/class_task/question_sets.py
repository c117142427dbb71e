"""Which questions of lessons 05 to 08 a class task asks. This loads no sympy."""

from typing import NamedTuple


class QuestionSet(NamedTuple):
    """The questions that a class task takes from one lesson.

    `number` stands for it in task codes, and never changes. `core` has task ids, easy ones first.
    Support gets the first `part` of them, and stretch the last.
    """

    number: int
    notebook: str
    core: tuple[str, ...]
    part: int

    def ids(self, track: str) -> tuple[str, ...]:
        parts = {"support": self.core[: self.part], "stretch": self.core[-self.part :]}
        return parts.get(track, self.core)


def _ids(module: str, names: str) -> tuple[str, ...]:
    return tuple(f"{module}.{name}" for name in names.split())


# Spelled out, so that a code keeps its questions when a lesson gains one.
# chance.explore is left out, as it needs the lesson's explorer.
QUESTION_SETS = {
    "counting": QuestionSet(
        3,
        "05_counting",
        _ids("counting", "small_hand pairs bonds product equal_addends wilds share wild_center"),
        part=5,
    ),
    "chance": QuestionSet(
        4, "06_chance", _ids("chance", "one_card complement overlap saved expected color"), part=4
    ),
    "polynomials": QuestionSet(
        5,
        "07_generating_functions",
        _ids("polynomials", "coefficient pairs apart tiny one_wild"),
        part=3,
    ),
    "strategy": QuestionSet(
        6, "08_strategy", _ids("strategy", "rate margin sample_size false_alarm"), part=3
    ),
}
