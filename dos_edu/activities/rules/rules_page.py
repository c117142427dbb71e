"""The rules as one page of plain HTML, which every host serves as `LANG/rules.html`."""

from pathlib import Path

from dos_edu.activities.rules.rulebook import (
    editions,
    picture_html,
    section_html,
    sections,
    small_print,
)
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, html_file, tag
from dos_edu.i18n import LANGUAGES, _, current_language, language
from dos_edu.ui.desk import Host


def rules_address(host: Host) -> str | None:
    return host.rules and host.rules.format(root=host.root, lang=current_language())


def rules_link(host: Host, *, compact: bool = False) -> Html | None:
    """A `compact` link is only an icon, for a bar that is full on a phone."""
    href, label = rules_address(host), _("Read the rules")
    if href is None:
        return None
    if compact:
        return tag("a.btn.round.to-rules", icon("book"), href=href, aria_label=label, title=label)
    return tag("a.btn.to-rules", icon("book"), label, href=href)


def plain_page(
    title: str, home: str, *main: Child, tools: Child = None, foot: Child = None
) -> Html:
    """A whole page that has no script and loads nothing. `home` is the start page's address."""
    top = tag("nav.top", tag("a", icon("home"), _("All lessons"), href=home), tools)
    body = tag("body", top, tag("main", tag("h1", title), *main), foot and tag("footer", foot))
    style = Html(Path(__file__).with_name("rules_page.css").read_text("utf-8"))
    no_icon = tag("link", rel="icon", href="data:,")  # Or the browser asks the host for one.
    return html_file(title, (no_icon, tag("style", style)), body, lang=current_language())


def rules_html(lang: str, home: str = "../") -> Html:
    with language(lang):
        parts, other_game = sections(), picture_html("skip reverse")
        box = tag("div", tag("h2", _("Which box do you have?")), tag("p", editions()))
        notice = _("DOS and UNO are trademarks of Mattel. This kit is independent of Mattel.")
        return plain_page(
            _("How to play DOS"),
            home,
            tag("div.box.editions", box, other_game),
            tag("p.contents", (tag("a", part.title, href=f"#{part.id}") for part in parts)),
            (tag("section", section_html(part)) for part in parts),
            tools=_languages(lang),
            foot=(tag("p", small_print()), tag("p", notice)),
        )


def _languages(chosen: str) -> Html:
    links = (
        tag("a", name, href=f"../{lang}/rules.html", lang=lang, aria_current=lang == chosen)
        for lang, name in LANGUAGES.items()
    )
    return tag("span.languages", links)
