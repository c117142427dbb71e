"""The way to the rules page."""

from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, tag
from dos_edu.i18n import _, current_language
from dos_edu.ui.desk import Host


def rules_link(host: Host, *, compact: bool = False) -> Html | None:
    """A `compact` link is only an icon, for a bar that is full on a phone."""
    if host.rules is None:
        return None
    href, label = host.rules.format(root=host.root, lang=current_language()), _("Read the rules")
    if compact:
        return tag("a.btn.round.to-rules", icon("book"), href=href, aria_label=label, title=label)
    return tag("a.btn.to-rules", icon("book"), label, href=href)
