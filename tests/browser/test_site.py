"""The static site, under a sub-path and over plain HTTP, as from a teacher's laptop."""

import gzip
import json
import os
import re
import shutil
from urllib.parse import unquote

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from dos_edu.activities.catalog import LESSONS
from dos_edu.activities.class_task.task import ClassTask
from dos_edu.activities.homework import homework_link
from dos_edu.hosts.jupyter.folder import SHIPPED
from dos_edu.learner.progress import Progress
from tests.browser import broken, harness
from tests.browser.playing import (
    click,
    control,
    fill,
    find_them_all,
    make_guesses,
    overflows,
    settle,
    shown_cards,
)
from tests.browser.static_site import publish_new_version, serving, stock_nginx, wait_until_run
from tests.pupils import generated_class, write_files

JUPYTER = "ipython|/build/|python_stdlib"
SYMPY = "sympy|mpmath|algebra"
HEAVY = f"{JUPYTER}|{SYMPY}|library/(part-|lessons)"
TABLET = {"viewport": {"width": 768, "height": 1024}, "reduced_motion": "reduce"}


class Visitor:
    def __init__(self, page, root, requests, lost):
        self.page, self.root, self.requests, self.lost = page, root, requests, lost

    def open(self, lesson):
        self.page.goto(f"{self.root}en/{lesson}.html")
        return wait_until_run(self.page)

    def fetched(self, pattern):
        return [path for path, _status in self.requests if re.search(pattern, path)]

    def gzipped(self, built):
        files = {built.parents[1] / unquote(path[1:]) for path in self.fetched("")}
        return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)

    def open_without_python(self, lesson):
        """Python stays on its way until the function that this returns is called."""
        held = []
        self.page.route("**/pyodide.asm.wasm", lambda route: held.append(route))
        self.page.goto(f"{self.root}en/{lesson}.html")
        while not held:
            self.page.wait_for_timeout(50)

        def let_it_come():
            self.page.unroute_all()
            wait_until_run(self.page)

        return let_it_come


@pytest.fixture
def visitor(built, new_page):
    lost = []
    with serving(built.parents[1], lost) as (port, requests):
        page = new_page(**TABLET)
        yield Visitor(page, f"http://{harness.CLASSROOM}:{port}/class%203b/dos/", requests, lost)
    assert [path for path, status in requests if status >= 400] == []


def downloaded(page, key):
    with page.expect_download() as download:
        click(page, key)
    return download.value.path().read_text("utf-8")


def test_the_front_page_keeps_the_language_and_all_its_links_lead_to_lessons(visitor, built):
    page = visitor.page
    page.goto(visitor.root)
    assert harness.axe_violations(page, "html") == []
    page.get_by_role("button", name="Norsk").click()
    page.reload()
    expect(page.locator(".tile:visible").first).to_have_attribute("href", "nb/01_rules.html")
    assert page.evaluate("localStorage['dos-edu:language']") == "nb"
    links = page.locator(".path:not(.own) .tile").evaluate_all(
        "all => all.map(a => a.getAttribute('href'))"
    )
    rules = page.locator(".to-rules").evaluate_all("all => all.map(a => a.getAttribute('href'))")
    pages = set(built.glob("??/*.html")) - set(built.glob("??/my-card.html"))
    assert {built / link for link in links + rules} == pages
    assert len(links) == len(list(SHIPPED.glob("??/*.ipynb")))


def test_a_homework_card_names_the_learner_and_the_server_never_hears_of_it(visitor):
    page, pupil, asked = visitor.page, Progress(name="Bjørn & Co"), []
    page.context.on("request", lambda request: asked.append(f"{request.url} {request.headers}"))
    page.goto(homework_link(visitor.root, pupil))
    expect(wait_until_run(page).get_by_role("heading", name="Hi, Bjørn & Co!")).to_be_visible()
    page.get_by_role("link", name="Class task").click()
    click(wait_until_run(page), "learner")
    assert json.loads(downloaded(page, "save"))["id"] == pupil.id
    assert asked
    assert [request for request in asked if pupil.id in request] == []


# Each widget's script takes longer to load than the two seconds that anywidget allows.
AS_A_BUSY_TABLET = """{
  const create = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    for (const end = Date.now() + 2200; blob.type === "text/javascript" && Date.now() < end; );
    return create(blob);
  };
}"""


def test_a_notebook_with_widgets_gets_a_kernel_even_on_a_busy_tablet(visitor):
    page, errors = visitor.page, []
    page.on("pageerror", lambda error: errors.append(error.message))
    page.add_init_script(AS_A_BUSY_TABLET)
    page.goto(f"{visitor.root}kernel.html")
    broken.check(wait_until_run(page, failing_cells=2))
    expect(page.get_by_role("slider")).to_be_visible()
    assert [error for error in errors if "anywidget" in error] == []


def test_an_added_notebook_opens_without_jupyter_and_with_its_code_out_of_sight(visitor):
    page = visitor.page
    page.goto(visitor.root)
    page.get_by_role("link", name="Our nines").click()
    wait_until_run(page)
    expect(page.locator(".page-output")).to_have_text("Twice: 42")
    assert visitor.fetched(JUPYTER) == []
    assert "secret" not in page.inner_text("body")
    assert "numpy" not in page.content()
    expect(page.get_by_text("Open as a notebook")).to_be_hidden()
    page.get_by_role("link", name="All lessons").click()
    expect(page).to_have_url(f"{visitor.root}index.html")


def test_a_failing_cell_costs_only_itself_but_a_lost_download_offers_another_try(visitor):
    page = visitor.page
    visitor.lost.append("algebra")
    page.goto(f"{visitor.root}broken.html")
    expect(page.locator("#failed")).to_be_visible(timeout=2 * harness.TIMEOUT * 1000)
    visitor.lost.clear()
    page.locator("#failed button").click()
    broken.check(wait_until_run(page, failing_cells=2))


def test_a_cell_is_alive_before_the_next_has_run_and_a_lost_import_offers_another_try(visitor):
    page, held = visitor.page, []
    page.route("**/segno-*", lambda route: held.append(route))
    page.goto(f"{visitor.root}slow.html")
    page.locator('.dos [name="answer"]').fill("2")
    page.get_by_role("button", name="Check").click()
    while not held:
        page.wait_for_timeout(50)
    held.pop().abort()
    expect(page.locator(".bubble.good")).to_be_visible()
    expect(page.locator("#failed")).to_be_visible()
    page.unroute_all()
    page.locator("#failed button").click()
    term = wait_until_run(page).locator(".page-output math").last
    expect(term).to_be_hidden()
    make_guesses(page)
    expect(term).to_be_visible()
    assert term.evaluate("el => el.getBoundingClientRect().right < innerWidth")
    assert page.evaluate("document.fonts.ready.then(all => [...all].map(f => f.status))") == [
        "loaded"
    ]


def test_the_template_opens_as_a_notebook_that_works(visitor):
    page = visitor.page
    page.goto(visitor.root)
    page.get_by_role("link", name="Write a lesson").click()
    expect(page.locator('.dos [name="answer"]')).to_have_count(2, timeout=180_000)
    fill(page, answer="42")
    expect(page.locator(".dos .bubble").get_by_text("counted each pair twice")).to_be_visible()


def test_a_child_follows_links_finishes_an_exercise_and_keeps_the_progress(visitor):
    page = visitor.page
    page.goto(visitor.root)
    assert not page.evaluate("isSecureContext")
    page.get_by_role("link", name="Sum practice").click()
    settle(wait_until_run(page))
    click(page, "step-bonds-5")
    find_them_all(page, click)
    page.reload()
    click(wait_until_run(page), "map")
    expect(page.locator(".family .fact:not(.new)")).to_have_count(1)
    expect(page).to_have_title("Sum practice")
    expect(page.locator(".lm-MenuBar:visible, .page-code")).to_have_count(0)
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".dos")).to_have_css("color-scheme", "dark")
    assert (harness.axe_violations(page), overflows(page)) == ([], False)
    page.get_by_role("link", name="All lessons").click()
    expect(page.get_by_role("heading", name="Play and learn with DOS")).to_be_visible()
    assert visitor.fetched(HEAVY) == []


def test_the_other_lessons_for_children_work_without_jupyter_or_sympy(visitor):
    page = visitor.open("01_rules")
    click(page, "next")
    expect(control(page, "hand-0")).to_be_visible()
    click(visitor.open("02_double_matches"), "mode-find")
    find_them_all(page, click)
    click(visitor.open("04_play"), "start")
    expect(control(page, "call")).to_be_visible(timeout=15_000)
    fill(visitor.open("class_task"), code="1")
    expect(page.get_by_role("alert")).to_contain_text("code")
    assert visitor.fetched(HEAVY) == []


def test_a_link_opens_a_task_and_lesson_questions_fetch_sympy(visitor):
    page, task = visitor.page, ClassTask("strategy", "to-10", "classic", 1)
    page.goto(f"{visitor.root}en/class_task.html#task={task.code}")
    control(wait_until_run(page), "who").wait_for()
    assert visitor.fetched(SYMPY) == []
    fill(page, nickname="Ann")
    fill(page, answer="27/50")
    expect(control(page, "next")).to_be_visible()
    assert "#" not in page.url


@pytest.mark.parametrize(
    ("lesson", "held_back"),
    [
        ("06_chance", ".venn"),
        ("07_generating_functions", ".page-output .working >> nth=-1"),
    ],
)
def test_a_lesson_with_sympy_waits_for_its_predictions(visitor, lesson, held_back):
    page = visitor.open(lesson)
    assert page.evaluate("scrollY") == 0
    expect(page.locator(held_back)).to_have_count(1)
    expect(page.locator(held_back)).to_be_hidden()
    make_guesses(page)
    fill(page, answer="1/999")
    expect(page.locator(".task:not(.prediction) .bubble.wrong")).to_have_count(1)
    expect(page.locator(held_back)).to_be_visible()
    expect(page.locator(".page-prose", has_text="$")).to_have_count(0)
    assert not overflows(page)


@pytest.mark.parametrize("lesson", [name for name, one in LESSONS.items() if not one.view])
def test_a_lesson_runs_on_what_it_fetches_at_the_start(visitor, built, lesson):
    page = visitor.open(lesson)
    make_guesses(page)
    fill(page, answer="n(n+1)/7")
    expect(page.locator(".page-stored, .dos .alert")).to_have_count(0)
    assert visitor.fetched(f"{JUPYTER}|library/part-") == []
    assert visitor.gzipped(built) < 13e6


def test_the_page_and_the_notebook_keep_the_same_progress(visitor):
    page = visitor.open("05_counting")
    fill(page, answer="4C2")
    solved = page.locator('.dos [data-solved="true"]')
    expect(solved).to_have_count(1)
    page.get_by_role("link", name="Open as a notebook").click()
    expect(page.locator(".jp-OutputArea .task").first).to_be_attached(timeout=180_000)
    expect(solved).to_have_count(1)
    visitor.open("05_counting")
    expect(solved).to_have_count(1)


def test_a_tournament_and_an_experiment_finish(visitor):
    page = visitor.open("08_strategy")
    make_guesses(page)
    expect(page.locator(".page-output table.chart")).to_be_visible()
    lab = page.locator(".task", has_text="doubles_first")
    page.mouse.move(1, 1)  # Scrolling can put the button where the last guess was clicked.
    lab.locator('[data-key="run-100"]').click()
    expect(lab).to_contain_text("difference is shown")


def test_a_teacher_gets_worksheets_and_the_class_report(visitor, tmp_path):
    page = visitor.open("teacher")
    expect(page.locator(".qr")).to_be_visible()
    click(page, "tab-results")
    chooser = control(page, "results-files").locator("input")
    chooser.set_input_files(write_files(generated_class(4), tmp_path))
    expect(page.locator(".heat-map tbody tr")).to_have_count(4)
    assert "さくら" in downloaded(page, "results-html")
    click(page, "tab-paper", "kind-chance")
    assert downloaded(page, "save-sheets").count("page sheet chance") == 30
    assert visitor.fetched(f"{JUPYTER}|{SYMPY}|openpyxl") == []

    workbook = Workbook()
    workbook.active.append(["Ida Lund"])
    workbook.save(tmp_path / "class.xlsx")
    chooser = control(page, "upload-names").locator("input")
    visitor.lost.append("/openpyxl-")
    chooser.set_input_files(tmp_path / "class.xlsx")
    expect(page.locator(".name-list")).to_contain_text("Check the connection")
    visitor.lost.clear()
    chooser.set_input_files(tmp_path / "class.xlsx")
    expect(page.locator('.name-list [name="name"]').first).to_have_value("Ida Lund")

    assert visitor.fetched("chardet") == []
    (tmp_path / "class.csv").write_bytes("山田 颯太\n髙橋 花子".encode("cp932"))
    chooser.set_input_files(tmp_path / "class.csv")
    expect(page.locator('.name-list [name="name"]').first).to_have_value("山田 颯太")


def test_the_first_screen_is_only_a_picture_and_is_veiled_for_one_who_returns(visitor, built):
    page, picture = visitor.page, visitor.page.locator(".page-stored .dos")
    let_python_come = visitor.open_without_python("02_double_matches")
    expect(picture).to_have_css("filter", "none")
    expect(page.get_by_role("progressbar")).to_have_attribute("aria-valuenow", re.compile("^[1-4]"))
    cards = shown_cards(page, "hand")
    control(page, "deal").click(force=True)
    let_python_come()
    assert shown_cards(page, "hand") == cards
    expect(page.get_by_role("progressbar")).to_be_hidden()
    assert visitor.gzipped(built) < 7e6

    click(page, "learner")
    fill(page, nickname="Fox")
    let_python_come = visitor.open_without_python("02_double_matches")
    expect(picture).to_have_css("filter", re.compile("blur"))
    page.evaluate(NOTE_FIRST_LIVE_SCREEN)
    let_python_come()
    assert page.evaluate("firstLive") == {"learner": "Fox", "pointerEvents": "none"}


NOTE_FIRST_LIVE_SCREEN = """new MutationObserver(() => {
  const button = document.querySelector(".page-widget > .dos [data-key=learner]");
  const { pointerEvents } = button ? getComputedStyle(button) : {};
  if (button) window.firstLive ??= { learner: button.textContent, pointerEvents };
}).observe(document.body, { subtree: true, childList: true })"""


def test_two_tabs_keep_each_others_work(visitor):
    page = visitor.open("02_double_matches")
    other = page.context.new_page()
    other.goto(page.url)
    click(wait_until_run(other), "learner")
    fill(other, nickname="Owl")
    click(page, "learner")
    owl = page.get_by_role("button", name="Owl")
    expect(owl).to_have_attribute("aria-pressed", "false")  # A tab does not follow another.
    owl.click()
    expect(control(page, "learner")).to_have_text("Owl")


@pytest.mark.parametrize("lesson", ["05_counting", "07_generating_functions"])
def test_a_lesson_can_be_read_without_python(visitor, lesson):
    page = visitor.page
    page.route("**/lesson.js", lambda route: route.fulfill(content_type="text/javascript"))
    page.goto(f"{visitor.root}en/{lesson}.html")
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    last = page.locator(".page-prose").last
    expect(last).to_be_hidden()
    for skip in page.locator(".page-skip").all():
        skip.click()
    expect(last).to_be_visible()
    expect(page.locator(".page-code:visible, .page-stored pre:visible")).to_have_count(0)
    page.get_by_role("button", name="Show the Python").click()
    for stored in ("math", "pre", "img"):
        expect(page.locator(f".page-stored {stored}").last).to_be_visible()
    assert not re.search(r"\$|\\[a-z]", page.inner_text("main"))
    assert not overflows(page)


def test_the_front_page_leads_to_a_license_for_each_package(visitor, built):
    page = visitor.page
    page.goto(visitor.root)
    page.get_by_role("link", name="Licenses").click()
    expect(page.get_by_role("heading", name="Licenses")).to_be_visible()
    entries = "all => all.map(one => [...one.children].map(part => part.textContent))"
    texts = {
        name.split()[0].lower().replace("-", "_"): text
        for name, text in page.locator("details").evaluate_all(entries)
    }
    packages = {path.name.partition("-")[0] for path in built.glob("app-*/python/*-*.zip")}
    for name in packages - {"jedi"} | {"pyodide", "cpython", "noto", "@jupyterlab/notebook"}:
        assert re.search("(?i)warrant", texts[name]), name


@pytest.mark.parametrize("file", ["pyodide.js", "pyodide.asm.wasm"])
def test_a_start_that_fails_says_so(visitor, file):
    visitor.page.route(f"**/{file}", lambda route: route.abort())
    visitor.page.goto(f"{visitor.root}en/01_rules.html")
    expect(visitor.page.get_by_role("alert")).to_contain_text("could not start")
    visitor.page.unroute_all()
    visitor.page.get_by_role("button", name="Try again").click()
    wait_until_run(visitor.page)


def test_a_lesson_starts_on_stock_nginx(built, new_page, tmp_path):
    with stock_nginx(built, tmp_path) as port:
        page = new_page()
        page.goto(f"http://{harness.CLASSROOM}:{port}/en/02_double_matches.html")
        click(wait_until_run(page), "mode-find")
        find_them_all(page, click)


def test_on_stock_nginx_a_new_build_arrives_and_spares_edits_and_progress(
    built, new_page, tmp_path
):
    site = shutil.copytree(built, tmp_path / "dos")
    for path in site.rglob("*.html"):
        os.utime(path, (1e9, 1e9))  # A browser trusts its copy of a file that is this old.
    page = new_page()
    undo, news = (
        page.get_by_role("button", name="Undo all my edits"),
        page.locator("p", has_text="What is new"),
    )
    with stock_nginx(site, tmp_path) as port:

        def open_notebook(lesson):
            page.goto(f"http://{harness.CLASSROOM}:{port}/en/{lesson}.html?notebook")
            page.wait_for_selector(".page-ready .dos")

        page.goto(f"http://{harness.CLASSROOM}:{port}/en/02_double_matches.html")
        click(wait_until_run(page), "learner")
        fill(page, nickname="Fox")
        open_notebook("02_double_matches")
        activity = page.locator(".jp-OutputArea", has=page.locator('[data-key="mode-find"]'))
        expect(activity).to_be_attached(timeout=180_000)  # It comes after the cells with sympy.
        expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)
        page.evaluate("jupyterapp.commands.execute('docmanager:save')")

        page.goto(f"http://{harness.CLASSROOM}:{port}/en/08_strategy.html")
        page.get_by_role("link", name="Open as a notebook").click()
        expect(page.locator(".jp-OutputArea .task").last).to_contain_text("my_bot", timeout=180_000)
        expect(page.get_by_role("heading", name="The strategy lab")).to_be_in_viewport()
        expect(undo).to_be_hidden()
        page.locator(".cm-content", has_text="def my_bot").fill("6 * 7007")
        page.keyboard.press("Control+Enter")
        expect(page.locator(".jp-OutputArea", has_text="42042")).to_be_visible()
        expect(undo).to_be_visible()

        publish_new_version(site)
        open_notebook("02_double_matches")
        expect(news).to_be_visible()
        expect(control(page, "learner")).to_have_text("Fox")
        open_notebook("08_strategy")
        expect(page.locator(".cm-content", has_text="6 * 7007")).to_have_count(1)
        page.on("dialog", lambda dialog: dialog.accept())
        undo.click()
        expect(news).to_be_attached()
        expect(page.locator(".cm-content", has_text="def my_bot")).to_have_count(1)
