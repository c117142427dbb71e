"""Which questions of lessons 05 to 08 a class task asks. This loads no sympy."""

from typing import NamedTuple


class QuestionSet(NamedTuple):
    """`core` has task ids, easy ones first. Support gets the first `part`, stretch the last."""

    notebook: str
    core: tuple[str, ...]
    part: int

    def ids(self, track: str) -> tuple[str, ...]:
        parts = {"support": self.core[: self.part], "stretch": self.core[-self.part :]}
        return parts.get(track, self.core)


def _lesson(notebook: str, module: str, names: str, part: int) -> QuestionSet:
    return QuestionSet(notebook, tuple(f"{module}.{name}" for name in names.split()), part)


# Spelled out, so that a code keeps its questions when a lesson gains one.
# chance.explore is left out, as it needs the lesson's explorer.
QUESTION_SETS = {
    "counting": _lesson(
        "05_counting",
        "counting",
        "small_hand pairs bonds product equal_addends wilds share wild_center",
        part=5,
    ),
    "chance": _lesson(
        "06_chance", "chance", "one_card complement overlap saved expected color", part=4
    ),
    "polynomials": _lesson(
        "07_generating_functions", "polynomials", "coefficient pairs apart tiny one_wild", part=3
    ),
    "strategy": _lesson("08_strategy", "strategy", "rate margin sample_size false_alarm", part=3),
}
