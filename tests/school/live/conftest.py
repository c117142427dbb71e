"""What the tests of a live class share."""

import asyncio

import pytest


@pytest.fixture(autouse=True)
def _no_loop():
    """Playwright leaves its event loop marked as running. A shelf would then not wait to read."""
    loop = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    yield
    asyncio._set_running_loop(loop)
