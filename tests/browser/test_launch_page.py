"""A notebook shown as a page by the kit's template, and the same notebook in JupyterLab."""

import re
import time

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from tests.browser import broken, harness

COUNTER = """
import ipywidgets
clicker = ipywidgets.Button(description="0").add_class("dos")
clicker.on_click(lambda button: setattr(button, "description", str(int(button.description) + 1)))
clicker
"""
PROSE = r"""# Counting pairs
A hand has $\binom{7}{2}$ pairs, says `binomial`. Go [back](../start.ipynb).

![A dot](dot.svg)

$$\binom{n}{k} = \frac{n!}{k!\,(n-k)!}$$
"""


def hidden(source):
    return new_code_cell(source, metadata={"jupyter": {"source_hidden": True}})


@pytest.fixture
def counter(server):
    return server.add_notebook("scratch/counter.ipynb", hidden(COUNTER))


@pytest.fixture
def essay(server):
    path = server.add_notebook(
        "scratch/essay.ipynb",
        new_markdown_cell(PROSE),
        new_code_cell(
            f"from sympy import Rational\nprint('<b>shown</b>')  # {'wide ' * 12}\nRational(1, 6)",
            metadata={"tags": ["show-code"]},
        ),
        new_code_cell("print('left out of it')", metadata={"tags": ["notebook-only", "show-code"]}),
        hidden(COUNTER),
        new_markdown_cell("More to read.\n\n" * 30 + "The end."),
        title="Par & <sum>",
        dos_edu={"lang": "nb"},
    )
    dot = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>'
    (server.folder / "scratch/dot.svg").write_text(dot)
    return path


def test_a_page_shows_prose_math_and_only_the_code_that_is_not_hidden(open_lesson, essay):
    page = open_lesson(essay, viewport={"width": 360, "height": 640})
    assert page.title() == "Par & <sum>"
    assert page.get_attribute("html", "lang") == "nb"
    assert "clicker" not in page.content()
    assert "left out of it" not in page.content()
    expect(page.locator(".page-code")).to_contain_text("from sympy import Rational")
    expect(page.locator(".page-output").first).to_have_text("<b>shown</b>")
    expect(page.locator(".page-prose mjx-container")).to_have_count(2)
    expect(page.locator(".page-output mjx-container")).to_have_count(1)
    expect(page.get_by_alt_text("A dot")).to_have_js_property("naturalWidth", 9)

    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_text("The end.").scroll_into_view_if_needed()
    assert page.evaluate("scrollY") > 0

    for scheme, is_light, paper in [
        ("dark", "false", "21, 27, 38"),
        ("light", "true", "246, 241, 231"),
    ]:
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", is_light)
        expect(page.locator("body")).to_have_css("background-color", f"rgb({paper})")
        assert harness.axe_violations(page, "#rendered_cells") == []


@pytest.mark.parametrize("view", ["page", "notebook"])
def test_widgets_and_links_work(open_lesson, server, view):
    link = new_markdown_cell("[back](../start.ipynb)")
    page = open_lesson(server.add_notebook("scratch/link.ipynb", link, hidden(COUNTER)), view)
    page.locator(".dos").click()
    expect(page.locator(".dos")).to_have_text("1")
    expect(page.locator(".jp-Dialog, .Toastify__toast")).to_have_count(0)
    page.get_by_role("link", name="back").click()
    route = "voila/render" if view == "page" else "tree"
    expect(page).to_have_url(re.compile(f"/{route}/start.ipynb"))


def test_leaving_a_page_ends_its_kernel(open_lesson, server, counter):
    page = open_lesson(counter)
    (kernel,) = [k["id"] for k in server.api("kernels") if k["id"] in page.content()]
    page.close()
    deadline = time.monotonic() + 30
    while kernel in str(server.api("kernels")) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert kernel not in str(server.api("kernels"))


def test_a_page_starts_again_when_its_kernel_is_gone(open_lesson, server, counter):
    page = open_lesson(counter)
    page.locator(".dos").click()
    expect(page.locator(".dos")).to_have_text("1")
    server.end_kernels()
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator(".dos")).to_have_text("0")


def test_a_failing_cell_costs_only_itself(open_lesson, server):
    page = open_lesson(server.add_notebook("scratch/broken.ipynb", *broken.cells()))
    broken.check(page)
    assert not re.search("ZeroDivisionError|1 / 0|nowhere", page.content())


@pytest.mark.parametrize(("path", "status"), [("render/missing.ipynb", 404), ("tree", 200)])
def test_other_voila_pages_make_no_outside_request(new_page, server, path, status):
    reply = new_page().goto(f"{server.url}voila/{path}?token={server.token}")
    assert reply.status == status


def test_the_harness_sees_outside_requests_and_axe_violations(browser):
    with browser.new_context(offline=True) as context:
        seen = harness.outside_requests(context)
        page = context.new_page()
        page.route("**/*", lambda route: route.abort())
        page.set_content('<p class="dos"><img src="http://outside.invalid/a.png"></p>')
        assert seen == ["http://outside.invalid/a.png"]
        assert harness.axe_violations(page)[0].startswith("image-alt")
