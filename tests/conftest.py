import os
import secrets
import signal
import sys
import tempfile
from pathlib import Path

import nbval.kernel
import pytest
from hypothesis import settings
from jupyter_client import KernelManager

from dos_edu.hosts.jupyter.widget import browser as kernels_browser
from tests.startup import sitecustomize as error_log

pytest_plugins = ["tests.split"]

# The same examples on every run, and few enough to keep the suite short.
settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("quick")


def _kernel_on_socket_files(**options):
    """A test on another worker can take a TCP port before the kernel binds it, and hang it."""
    stem = Path(tempfile.gettempdir(), f"nbval-{secrets.token_hex(4)}")
    return KernelManager(transport="ipc", ip=str(stem), **options)


if sys.platform != "win32":
    nbval.kernel.KernelManager = _kernel_on_socket_files


@pytest.fixture
def logged():
    """For a test that expects the kit to log an exception: gives what has been logged so far."""
    return error_log.take


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """A desk turns a bug into an apology, so only the log shows it. Kernels write there too."""
    result = yield
    assert not (text := error_log.take()), f"The kit logged an exception:\n{text}"
    return result


def _let_servers_hear_signals():
    """A run in the background ignores some. A server would inherit that, and never stop."""
    for each in signal.Signals:
        if each.name in ("SIGINT", "SIGHUP") and signal.getsignal(each) == signal.SIG_IGN:
            signal.signal(each, lambda *_: None)


def pytest_configure():
    _let_servers_hear_signals()
    handle, os.environ[error_log.VARIABLE] = tempfile.mkstemp(".log", "dos-edu-")
    os.close(handle)
    error_log.start()
    paths = [str(Path(error_log.__file__).parent), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))


def pytest_unconfigure():
    Path(os.environ[error_log.VARIABLE]).unlink()


@pytest.fixture(autouse=True)
def _new_browser():
    kernels_browser.cache_clear()
