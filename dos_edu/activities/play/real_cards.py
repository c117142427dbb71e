"""The page for people who have the cards: the rules, a first round, the referee and the pad."""

from functools import partial

from dos_edu.activities.play.first_round import PAD, REFEREE
from dos_edu.activities.play.page import PlayView
from dos_edu.activities.rules.rulebook import picture_html
from dos_edu.activities.rules.rules_page import rules_address, rules_link
from dos_edu.art.emblems import emblem
from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, join, tag
from dos_edu.i18n import N_, _
from dos_edu.learner.feedback import Feedback
from dos_edu.ui import controls as ui

BOX, OTHER_GAME, MENU, ROUND = "", "second-edition", "menu", "round"

# The title, what it is for, its emblem and its icon.
_AIDS = {
    ROUND: (N_("First round"), N_("Play it step by step."), "cards", "cards"),
    REFEREE: (N_("Referee"), N_("May I play this?"), "scales", "flag"),
    PAD: (N_("Score pad"), N_("It adds up for you."), "bars", "pencil"),
}


class RealCards(PlayView):
    """Another way into Play DOS's saved state, so that a family has one score pad, not two."""

    def describe(self) -> str:
        return _("Run this cell for help with a game of real cards.")

    def _open(self, aid: str) -> None:
        self.aid = aid

    def _help_in_round(self, aid: str) -> None:
        if aid == REFEREE:
            self.referee.ask("options")
            self.referee.adviser.clear()  # Or it would show the last player's hand.
        self._open(aid)

    def render(self) -> Html:
        title = _("I have the cards")
        if self.aid not in _AIDS:
            screens = {MENU: self._menu, OTHER_GAME: self._other_game}
            return self.page(title, screens.get(self.aid, self._which_box)())
        tabs = {aid: join(icon(mark), _(name)) for aid, (name, *_rest, mark) in _AIDS.items()}
        toolbar = tag("div.toolbar", ui.choice("aid", title, tabs, self.aid, self._open))
        if self.aid == ROUND:
            shown = self.first_round.render(self._help_in_round)
        else:
            shown = self.referee.render() if self.aid == REFEREE else self.pad.render()
        rules = rules_link(self.desk.host, compact=True)
        return self.page(title, toolbar, self.aid == PAD and self._other_pads(), shown, tools=rules)

    def _which_box(self) -> Html:
        def box(aid: str, picture: str, label: str) -> Html:
            face = tag("span", picture_html(picture), aria_hidden=True), tag("b", label)
            return ui.button(f"box-{aid}", face, partial(self._open, aid), "btn.box", once=True)

        question = _("Two games are called DOS. Look through your deck.")
        first = box(MENU, "R7 G# W2", _("No, only numbers and wilds"))
        second = box(OTHER_GAME, "R7 skip reverse", _("Yes, there are"))
        felt = tag(
            "div.felt.roomy.guide",
            tag("h2", _("Are there Skip and Reverse cards?")),
            ui.row(first, second),
            data_harmless=True,
        )
        return join(ui.bubble(Feedback(question)), felt)

    def _ask_again(self) -> Html:
        ask = partial(self._open, BOX)
        return ui.button(
            "box", _("Which box do you have?"), ask, "btn.quiet", icon="undo", data_harmless=True
        )

    def _other_game(self) -> Html:
        text = _("You have the Second Edition. Its rules are different, so follow its own leaflet.")
        felt = tag(
            "div.felt.roomy.guide",
            tag("div.pictured", picture_html("skip reverse"), aria_hidden=True),
            tag(
                "p.caption",
                _("This kit teaches the first edition. You can play that one on screen."),
            ),
            ui.row(tag("a.btn.primary", icon("next"), _("Learn the rules"), href="01_rules.ipynb")),
        )
        return join(ui.bubble(Feedback(text)), felt, ui.row(self._ask_again()))

    def _menu(self) -> Html:
        def face(name: str, summary: str, picture: str) -> Html:
            return join(emblem(picture), tag("span.words", tag("b", name), tag("span", summary)))

        first, *others = (
            ui.button(f"aid-{aid}", face(_(name), _(why), art), partial(self._open, aid), "tile")
            for aid, (name, why, art, _mark) in _AIDS.items()
        )
        address = rules_address(self.desk.host)
        rules = face(_("Read the rules"), _("All on one page."), "book")
        link = address and tag("a.tile", rules, href=address)
        tiles = tag("div.tiles.aids", first, link, others, data_harmless=True)
        said = Feedback(_("That is the game that we teach. Is it new to you? Tap “First round”."))
        return join(ui.bubble(said), tiles, ui.row(self._ask_again()))
