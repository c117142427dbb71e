"""Real WebKit and Firefox, through WebDriver. Playwright drives only its own builds of them."""

import os
import shutil
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Timer

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.remote.webdriver import WebDriver
from urllib3.exceptions import HTTPError

from tests.browser.harness import LOOPBACK, TIMEOUT, free_port, give_up, stop


def _program(*names: str) -> str:
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up(f"{names[0]} was not found. docs/development.md says how to get it.")
    return path


def _environment(home: Path) -> dict[str, str]:
    """A home of its own, and none of this machine's proxies."""
    foreign = ("xdg_", "wayland_", "http_proxy", "https_proxy", "all_proxy", "no_proxy")
    kept = {k: v for k, v in os.environ.items() if not k.lower().startswith(foreign)}
    return kept | {"HOME": str(home)}


@contextmanager
def _dead_end() -> Iterator[Proxy]:
    """A proxy that refuses every connection, for all addresses but loopback."""
    with socket.socket() as deaf:
        deaf.bind((LOOPBACK, 0))
        address = f"{LOOPBACK}:{deaf.getsockname()[1]}"
        proxy = Proxy({"httpProxy": address, "sslProxy": address})
        proxy.no_proxy = [LOOPBACK]
        yield proxy


@contextmanager
def _display() -> Iterator[str]:
    """WebKitGTK has no headless mode."""
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1200x24"]
    command += ["-noreset"]  # Or it restarts when a client leaves, and refuses others meanwhile.
    with subprocess.Popen([*command, "-nolisten", "tcp"], stdout=subprocess.PIPE) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            stop(xvfb)


def _start_webkit(driver: str, options, env: dict[str, str]) -> WebDriver:
    """The driver would wait forever for a browser that has ended, and Selenium for the driver."""
    service = webdriver.WebKitGTKService(driver, port=free_port(), env=env)
    watchdog = Timer(TIMEOUT, lambda: service.process.kill())
    watchdog.start()
    try:
        return webdriver.WebKitGTK(options, service)
    finally:
        watchdog.cancel()


@contextmanager
def webkit(home: Path) -> Iterator[WebDriver]:
    driver = _program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    installed = Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")
    options.binary_location = _program("MiniBrowser", *map(str, installed))
    options.add_argument("--automation")
    with _display() as display, _dead_end() as options.proxy:
        env = _environment(home) | {"DISPLAY": display}
        try:
            browser = _start_webkit(driver, options, env)
        except HTTPError:  # On rare occasions MiniBrowser ends as it starts.
            browser = _start_webkit(driver, options, env)
        with browser:
            yield browser


@contextmanager
def firefox(home: Path) -> Iterator[WebDriver]:
    driver = _program("geckodriver")
    service = webdriver.FirefoxService(driver, port=free_port(), env=_environment(home))
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    # Otherwise Firefox goes around a dead proxy for requests of its own.
    options.set_preference("network.proxy.failover_direct", False)
    options.set_preference("network.proxy.allow_bypass", False)
    options.set_preference("network.dns.disabled", True)
    with _dead_end() as options.proxy, webdriver.Firefox(options, service) as browser:
        yield browser
