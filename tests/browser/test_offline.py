"""The static site where a service worker is allowed, with a host that is really stopped."""

import socket

from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.playing import click, control, fill, overflows
from tests.browser.static_site import publish_new_version, wait_until_run

BUILD_IN_USE = """async (root) => {
  const state = await caches.match(`${root}state`);
  return state && (await state.json()).app;
}"""


def wait_until_kept(page, host):
    """Until the build on the host is the one that the device would use offline."""
    current = (host.site / "current.txt").read_text()
    for _look in range(10 * harness.TIMEOUT):
        if page.evaluate(BUILD_IN_USE, host.root) == current:
            return
        page.wait_for_timeout(100)
    raise AssertionError(f"{current} was not kept.")


def open_lesson(page, host, name="en/02_double_matches"):
    page.goto(f"{host.root}{name}.html")
    return wait_until_run(page)


def build_of(page):
    return page.locator("html").get_attribute("data-app")


def test_the_very_first_visit_is_kept_and_any_other_page_says_that_it_is_not(web_host, new_page):
    page = open_lesson(new_page(), web_host)
    click(page, "learner")
    fill(page, nickname="Fox")
    wait_until_kept(page, web_host)
    assert len([path for path in web_host.sent if path.endswith(".wasm")]) == 1
    web_host.stop()

    page.reload()
    expect(control(wait_until_run(page), "learner")).to_have_text("Fox")
    page.get_by_role("link", name="All lessons").click()
    expect(page.get_by_role("link", name="Our nines")).to_have_class("tile unopened")
    expect(page.get_by_role("link", name="Double matches")).to_have_class("tile")
    page.get_by_role("link", name="Our nines").click()
    expect(page.get_by_role("heading", name="This page is not here yet")).to_be_visible()
    assert harness.axe_violations(page, "html") == []
    page.get_by_role("link", name="All lessons").click()
    page.get_by_role("button", name="Get all the lessons").click()
    expect(page.get_by_role("status")).to_contain_text("stopped", use_inner_text=True)

    with socket.create_server((harness.LOOPBACK, web_host.port)):  # It never answers.
        open_lesson(page, web_host)


def test_one_button_fetches_the_rest_and_an_update_keeps_it_all(web_host, new_page):
    page = new_page(viewport={"width": 390, "height": 664})
    page.goto(web_host.root)
    size = sum(file.stat().st_size for file in web_host.site.rglob("*") if file.is_file())
    button = page.get_by_role("button", name="Get all the lessons")
    offered = int(button.inner_text().split("(")[1].split()[0])
    assert 0.95 * size < offered * 1e6 < size + 1e6
    assert (harness.axe_violations(page, "html"), overflows(page)) == ([], False)
    web_host.faulty = ("sympy-1.14.0.zip",)
    button.click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_role("status")).to_contain_text("stopped", use_inner_text=True)
    web_host.faulty = ()
    publish_new_version(web_host.site)  # The page that is open is now of an old build.
    button.click()
    expect(page.get_by_role("status")).to_contain_text("internet now", use_inner_text=True)

    new = publish_new_version(web_host.site)
    web_host.sent.clear()
    page.reload()
    wait_until_kept(page, web_host)
    assert [path for path in web_host.sent if "/python/" in path or "/build/" in path] == []
    web_host.stop()
    assert build_of(open_lesson(page, web_host, "ja/05_counting")) == new
    page.goto(f"{web_host.root}nb/rules.html")
    expect(page.locator("section").first).to_be_visible()
    page.goto(f"{web_host.root}en/05_counting.html?notebook")
    expect(page.locator(".jp-OutputArea .task").first).to_be_attached(timeout=180_000)
    assert "What is new" in page.evaluate("jupyterapp.shell.currentWidget.model.toString()")
    assert page.evaluate("navigator.serviceWorker.getRegistrations().then(all => all.length)") == 1


def test_a_stopped_download_goes_on_in_the_next_page_which_says_so(web_host, new_page):
    page = new_page()
    page.goto(web_host.root)
    web_host.faulty = ("sympy-1.14.0.zip",)
    page.get_by_role("button", name="Get all the lessons").click()
    expect(page.get_by_role("status")).to_contain_text("stopped", use_inner_text=True)
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("stopped", use_inner_text=True)
    web_host.faulty = ()
    publish_new_version(web_host.site)
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("internet now", use_inner_text=True)


def test_half_an_update_leaves_the_old_build_whole(web_host, new_page):
    page = open_lesson(new_page(), web_host)
    click(page, "learner")
    fill(page, nickname="Fox")
    wait_until_kept(page, web_host)
    old, new = build_of(page), publish_new_version(web_host.site)

    def visit_and_go_offline(wait):
        page.goto(web_host.root)
        assert build_of(page) == new
        wait()
        web_host.stop()
        expect(control(open_lesson(page, web_host), "learner")).to_have_text("Fox")
        return build_of(page)

    def wait_for_the_fault():
        while not any(path.endswith("news.js") for path in web_host.sent):
            page.wait_for_timeout(50)

    web_host.faulty = ("news.js",)
    assert visit_and_go_offline(wait_for_the_fault) == old
    web_host.faulty = ()
    web_host.start()
    assert visit_and_go_offline(lambda: wait_until_kept(page, web_host)) == new


NEIGHBORS_WORKER = """addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => event.respondWith(fetch(event.request)));"""
START_NEIGHBOR = """async () => {
  await (await caches.open("theirs")).put("/note", new Response("Still here"));
  await navigator.serviceWorker.register("/theirs.js");
  await navigator.serviceWorker.ready;
}"""


def test_it_can_be_installed_and_leaves_other_sites_on_the_origin_alone(web_host, new_page):
    (web_host.folder / "theirs.js").write_text(NEIGHBORS_WORKER)
    (web_host.site / "theirs.html").write_text("Another site's page")
    page = new_page()
    page.goto(f"{web_host.root}../../")
    page.evaluate(START_NEIGHBOR)
    page.goto(f"{web_host.root}nb/rules.html")
    wait_until_kept(page, web_host)

    devtools = page.context.new_cdp_session(page)
    manifest = devtools.send("Page.getAppManifest")["manifest"]
    assert (manifest["scope"], manifest["id"]) == (web_host.root, f"{web_host.root}index.html")
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    icon = page.locator("[rel=apple-touch-icon]").evaluate("link => link.href")
    for address in [icon, *(each["url"] for each in manifest["icons"])]:
        assert harness.fetch(address).read(4) == b"\x89PNG"

    assert not page.goto(f"{web_host.root}theirs.html").from_service_worker
    assert page.evaluate("caches.match('/note').then(note => note.text())") == "Still here"
    assert page.evaluate("navigator.serviceWorker.getRegistrations().then(all => all.length)") == 2
    web_host.stop()
    page.goto(f"{web_host.root}nb/rules.html")
    expect(page.locator("section").first).to_be_visible()


def test_a_broken_host_is_passed_over_but_one_that_refuses_is_heard(web_host, new_page):
    page = new_page()
    page.goto(web_host.root)
    wait_until_kept(page, web_host)
    replies = {}
    for web_host.refusal in (503, 404, 401):
        reply = page.goto(web_host.root)
        replies[web_host.refusal] = reply.status, reply.from_service_worker
    assert replies == {503: (200, True), 404: (404, True), 401: (401, False)}
