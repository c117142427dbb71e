"""The rules as one page of plain HTML, which every host serves as `LANG/rules.html`."""

from collections.abc import Iterable
from pathlib import Path

from dos_edu.activities.rules.rulebook import editions, section_html, sections, small_print
from dos_edu.art.cards import card_svg
from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, html_file, join, tag
from dos_edu.game.card import Card
from dos_edu.i18n import LANGUAGES, _, current_language, language
from dos_edu.ui.desk import Host


def rules_link(host: Host, *, compact: bool = False) -> Html | None:
    """A `compact` link is only an icon, for a bar that is full on a phone."""
    if host.rules is None:
        return None
    href, label = host.rules.format(root=host.root, lang=current_language()), _("Read the rules")
    if compact:
        return tag("a.btn.round.to-rules", icon("book"), href=href, aria_label=label, title=label)
    return tag("a.btn.to-rules", icon("book"), label, href=href)


def rules_html(lang: str, home: str = "../") -> Html:
    """The whole page. It has no script and loads nothing. `home` is the start page's address."""
    with language(lang):
        title, parts = _("How to play DOS"), sections()
        top = tag("nav.top", tag("a", icon("home"), _("All lessons"), href=home), _languages(lang))
        contents = tag("p.contents", (tag("a", part.title, href=f"#{part.id}") for part in parts))
        main = tag(
            "main",
            tag("h1", title),
            tag("div.box", tag("h2", _("Which box do you have?")), tag("p", editions())),
            contents,
            (tag("section", section_html(part, _draw)) for part in parts),
        )
        notice = _("DOS and UNO are trademarks of Mattel. This kit is independent of Mattel.")
        body = tag("body", top, main, tag("footer", tag("p", small_print()), tag("p", notice)))
    style = Html(Path(__file__).with_name("rules_page.css").read_text("utf-8"))
    no_icon = tag("link", rel="icon", href="data:,")  # Or the browser asks the host for one.
    return html_file(title, (no_icon, tag("style", style)), body, lang=lang)


def _languages(chosen: str) -> Html:
    links = (
        tag("a", name, href=f"../{lang}/rules.html", lang=lang, aria_current=lang == chosen)
        for lang, name in LANGUAGES.items()
    )
    return tag("span.languages", links)


def _draw(cards: Iterable[Card]) -> Html:
    return join(card_svg(card, named=True) for card in cards)
