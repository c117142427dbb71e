"""Which tests `python3 run.py test` runs. `python3 run.py test -m thorough` runs all the others.

The quick run has every test that is not `slow`, the notebooks, and the tests marked `journey`.
"""

import pytest

# A test is slow if it is marked so, or if its id starts with one of these.
SLOW = (
    # They start a browser, a server or pip.
    "tests/browser/",
    "tests/hosts/jupyter/test_command.py",
    "tests/hosts/jupyter/test_run.py",
    "tests/school/live/test_live_class.py",
    # They change the lessons' cells and run them again.
    "tests/notebooks/",
    # They try thousands of taps, games or codes, or wait for a time limit.
    "tests/activities/class_task/test_class_task.py::test_any_one_or_two_wrong_characters",
    "tests/activities/play/test_rough_play.py",
    "tests/activities/test_any_taps.py",
    "tests/activities/test_rough_use.py::test_a_rough_shared_tablet",
    "tests/blocks/test_explorer.py::test_random_taps",
    "tests/game/test_bots.py::test_each_level_beats_the_one_below",
    "tests/test_time_limit.py::test_it_ends_with_the_learners_line",
)
# These go first, so that no worker is left with one of them at the end.
LONGEST = ("test_engines.py", "test_hub.py", "test_launch_binder.py", "test_site.py")


def pytest_configure(config):
    config.option.loadscopereorder = False  # xdist would put the files with few tests last.
    # Whoever names a path, a marker or a keyword gets every test that fits.
    has_paths = config.args_source is pytest.Config.ArgsSource.ARGS
    if not (has_paths or config.option.markexpr or config.option.keyword):
        config.option.markexpr = "not thorough"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.name not in LONGEST)
    for item in items:
        is_notebook = item.path.suffix == ".ipynb"
        if is_notebook or item.nodeid.startswith(SLOW):
            item.add_marker("slow")
        markers = {marker.name for marker in item.iter_markers()}
        if "slow" in markers and "journey" not in markers and not is_notebook:
            item.add_marker("thorough")
