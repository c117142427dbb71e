import secrets
import sys
import tempfile
from pathlib import Path

import nbval.kernel
import pytest
from hypothesis import settings
from jupyter_client import KernelManager

from dos_edu.hosts.jupyter.widget import browser as kernels_browser

# The same examples on every run, and few enough to keep the suite short.
settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("quick")


def _kernel_on_socket_files(**options):
    """A test on another worker can take a TCP port before the kernel binds it, and hang it."""
    stem = Path(tempfile.gettempdir(), f"nbval-{secrets.token_hex(4)}")
    return KernelManager(transport="ipc", ip=str(stem), **options)


if sys.platform != "win32":
    nbval.kernel.KernelManager = _kernel_on_socket_files


@pytest.fixture(autouse=True)
def _new_browser():
    kernels_browser.cache_clear()


def pytest_collection_modifyitems(items):
    for item in items:
        starts_a_server = item.path.name in ("test_run.py", "test_command.py")
        if item.path.parent.name == "browser" or item.path.suffix == ".ipynb" or starts_a_server:
            item.add_marker(pytest.mark.slow)
