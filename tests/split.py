"""Which tests `python3 run.py test` runs. `python3 run.py test -m thorough` runs all the others.

The quick run has every test that is not `slow`, the notebooks, and the tests marked `journey`.
"""

import pytest

START_PROGRAMS = ("test_run.py", "test_command.py")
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
        if is_notebook or item.path.parent.name == "browser" or item.path.name in START_PROGRAMS:
            item.add_marker("slow")
        markers = {marker.name for marker in item.iter_markers()}
        if "slow" in markers and "journey" not in markers and not is_notebook:
            item.add_marker("thorough")
