"""Tasks with a typed answer. The task `lesson.name` is in `TASKS` of the module `lesson`."""

from importlib import import_module
from pkgutil import iter_modules

from dos_edu.activities.questions.task import Prediction, Slip, Task
from dos_edu.game.rules import require_choice

__all__ = ["Prediction", "Slip", "Task", "all_tasks", "find_prediction", "find_task"]


def _lessons() -> list[str]:
    return [module.name for module in iter_modules(__path__) if module.name != "task"]


def _tasks_of(*lessons: str) -> dict[str, Task]:
    modules = (import_module(f"{__name__}.{lesson}") for lesson in lessons)
    return {task.id: task for module in modules for task in module.TASKS}


def all_tasks() -> dict[str, Task]:
    return _tasks_of(*_lessons())


def find_task(task_id: str) -> Task:
    """Loads one lesson's module only, since computing its answers can take a while."""
    lesson = str(task_id).partition(".")[0]
    tasks = _tasks_of(lesson) if lesson in _lessons() else all_tasks()
    require_choice("task", task_id, tuple(tasks))
    return tasks[task_id]


def find_prediction(prediction_id: str) -> Prediction:
    """From `PREDICTIONS`, which lies beside `TASKS`."""
    lesson = str(prediction_id).partition(".")[0]
    require_choice("lesson", lesson, tuple(_lessons()))
    found: dict[str, Prediction] = {
        p.id: p for p in import_module(f"{__name__}.{lesson}").PREDICTIONS
    }
    require_choice("prediction", prediction_id, tuple(found))
    return found[prediction_id]
