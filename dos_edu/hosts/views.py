"""The lessons whose page is one view. A host can show them without running a notebook."""

from collections.abc import Callable
from importlib import import_module

from dos_edu.ui.desk import Desk, View

# Named, not imported, so that a page loads only its own code.
VIEWS = {
    "01_rules": ("dos_edu.activities.rules.page", "RulesCourse"),
    "02_double_matches": ("dos_edu.activities.sums.double_matches", "DoubleMatches"),
    "03_sum_practice": ("dos_edu.activities.sums.practice", "Practice"),
    "04_play": ("dos_edu.activities.play.page", "PlayView"),
    "class_task": ("dos_edu.activities.class_task.page", "ClassTaskView"),
    "teacher": ("dos_edu.school.board.page", "Teacher"),
}


def view_of(notebook: str) -> Callable[[Desk], View]:
    """`notebook` is a key of `VIEWS`: a file's name without ".ipynb"."""
    module, name = VIEWS[notebook]
    view: Callable[[Desk], View] = getattr(import_module(module), name)
    return view
