"""A desk in a browser with no Jupyter between them: the real script and styles, in a moment."""

from playwright.sync_api import Page

from dos_edu.ui.desk import Desk, bundle
from tests.browser.harness import LOOPBACK

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Untitled</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>{styles}</style><body style="margin: 0"><main></main><script type="module">{script}
showDesk(document.querySelector("main"), {{
  send: async (tap) => hear((await Promise.all([answer(tap), window.held]))[0]),
  listen: async (listener) => (window.hear = listener)(await answer(null)),
}});
</script>"""


def show_desk(page: Page, make_view, lang="en", path="voila/render/lesson.ipynb") -> Desk:
    """The page is made up on the spot, so no server is asked. The desk outlives a reload.

    Answers wait for the promise `window.held`, if a test sets one.
    """
    desk = Desk(make_view, lang=lang)

    def answer(tap):
        if tap:
            desk.receive(tap)
        return desk.screen

    html = _PAGE.format(styles=bundle("*.css"), script=bundle("*.js"))
    page.expose_function("answer", answer)
    page.route("**/*", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto(f"http://{LOOPBACK}/{path}")
    page.locator(".dos [data-key]").first.wait_for()
    return desk
