import shutil
from contextlib import ExitStack

import pytest
from filelock import FileLock

from dos_edu.errors import DosError
from dos_edu.hosts.site.python import check_tools
from tests.browser import harness
from tests.browser.static_site import Host, build_site, serving


@pytest.fixture(scope="session")
def browser():
    with ExitStack() as stack:
        try:
            yield stack.enter_context(harness.chromium())
        except harness.NoChromiumError as error:
            harness.give_up(str(error))


@pytest.fixture(scope="session")
def server():
    with harness.running_server() as server:
        yield server


@pytest.fixture(scope="session")
def built(browser, request, tmp_path_factory):
    """The static site. It is built once in a run, by the first worker that needs it."""
    try:
        check_tools()
    except DosError as error:
        harness.give_up(str(error))
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if hasattr(request.config, "workerinput") else own
    out, done = shared / "host" / "class 3b" / "dos", shared / "site-is-built"
    with FileLock(shared / "site.lock"):
        if not done.exists():
            build_site(out, tmp_path_factory.mktemp("lessons"))
            done.touch()
    return out


@pytest.fixture
def web_host(built, tmp_path):
    """A host that can be stopped, with a copy of the site in its folder `site`, at `root`."""
    host = Host(tmp_path / "host")
    host.site = shutil.copytree(built, host.folder / "class 3b" / "dos")
    host.start()
    host.root = f"http://{harness.LOOPBACK}:{host.port}/class%203b/dos/"
    yield host
    host.stop()


@pytest.fixture
def new_page(browser):
    """Make blank pages, each like a new device. An outside request fails the test."""
    watched = {}

    def new_page(**context_options):
        # Without a GPU, animations take the processor from the kernels.
        context = browser.new_context(**{"reduced_motion": "reduce"} | context_options)
        context.set_default_timeout(harness.TIMEOUT * 1000)
        watched[context] = harness.outside_requests(context)
        return context.new_page()

    yield new_page
    for context in watched:
        context.close()
    assert [url for urls in watched.values() for url in urls] == [], "Outside requests"


@pytest.fixture
def _end_kernels(browser, server):
    yield
    server.end_kernels()


@pytest.fixture
def open_lesson(_end_kernels, new_page, server):
    """Open a lesson, such as "en/02_double_matches.ipynb", as a "page" or a "notebook"."""

    def open_lesson(path, view="page", ready=".dos", **context_options):
        return harness.show_lesson(new_page(**context_options), server, path, view, ready)

    return open_lesson


@pytest.fixture
def address_of(request, host):
    """Gives the address of a lesson on `host`: "jupyter" or "site", then "page" or "notebook"."""
    where, view = host.split()
    if where == "jupyter":
        request.getfixturevalue("_end_kernels")
        server = request.getfixturevalue("server")
        yield lambda lesson: server.address(f"{lesson}.ipynb", view)
    else:
        query = "?notebook" if view == "notebook" else ""
        with serving(request.getfixturevalue("built")) as (port, _requests):
            yield lambda lesson: f"http://{harness.LOOPBACK}:{port}/{lesson}.html{query}"
