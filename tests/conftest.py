import pytest
from hypothesis import settings

from dos_edu.teaching.locker import LOCKER
from dos_edu.widgets.screen import _showing_progress

# The same examples on every run, and few enough to keep the suite short.
settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _new_browser():
    LOCKER.__init__()
    _showing_progress.clear()
