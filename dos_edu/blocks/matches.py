"""Looking at a deal: every double match as a sum."""

from functools import partial
from typing import ClassVar

from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.art.tables import matches_svg
from dos_edu.blocks.base import frame
from dos_edu.blocks.block import Block, Trait
from dos_edu.game.card import WILD_DOS, Cards
from dos_edu.game.dealing import Deal
from dos_edu.game.matching import Kind, Match, Matches, double_matches
from dos_edu.game.notation import CardsLike, read_center, read_hand
from dos_edu.game.rules import Rules, as_rules
from dos_edu.i18n import _, ngettext
from dos_edu.learner.feedback import Feedback, SumPicture
from dos_edu.ui.controls import bubble, button
from dos_edu.ui.desk import Desk, View
from dos_edu.ui.table import (
    Row,
    stage,
    sum_label,
    sum_pictures,
    sum_style,
    sum_text,
    table,
    under_center,
)


def wild_values(deal: Deal, match: Match) -> tuple[dict[int, str], dict[int, str]]:
    """What each wild of `match` stands for: by hand position, then by center position."""
    played = zip(match.hand_indices, match.addends, strict=True)
    in_hand = {i: f"= {n}" for i, n in played if deal.hand[i].number is None}
    open_target = deal.center[match.center_index].number is None
    return in_hand, {match.center_index: f"= {match.total}"} if open_target else {}


def explain(deal: Deal, match: Match) -> str:
    """The sum, what its wilds stand for, and its bonus."""
    involved = [deal.center[match.center_index], *(deal.hand[i] for i in match.hand_indices)]
    numbers = zip(involved, (match.total, *match.addends), strict=True)
    wilds = [number for card, number in numbers if card.number is None]
    sentences = [_("{sum}.").format(sum=match)]
    if len(wilds) == 1:
        sentences.append(_("Here the # stands for {number}.").format(number=wilds[0]))
    elif wilds:
        sentences.append(_("Each # can stand for a number from 1 to 10."))
    if WILD_DOS in involved:
        sentences.append(_("A Wild DOS is a 2 of any color."))
    if match.kind is Kind.DOUBLE_COLOR:
        sentences.append(_("One color too: a double color match!"))
    return " ".join(sentences)


class MatchList:
    """A deal with its double matches, and the one sum or card that the learner has tapped."""

    def __init__(self, deal: Deal) -> None:
        self.deal = deal
        self.matches = Matches(double_matches(deal.hand, deal.center), deal.hand, deal.center)
        self.chosen: Match | None = None
        self.card: int | None = None
        self.target: int | None = None

    def choose_sum(self, match: Match) -> None:
        self.chosen, self.card, self.target = (None if match == self.chosen else match), None, None

    def choose_card(self, index: int) -> None:
        self.chosen, self.card, self.target = None, (None if index == self.card else index), None

    def choose_target(self, index: int) -> None:
        self.chosen, self.card, self.target = None, None, (None if index == self.target else index)

    def drop(self, target: int, index: int) -> None:
        """With the card chosen before, it shows their sum on `target`. Alone, it is chosen."""
        pair = (target, {self.card, index})
        fitting = (m for m in self.matches if (m.center_index, set(m.hand_indices)) == pair)
        self.chosen, self.target = next(fitting, None), None
        self.card = None if self.chosen else index

    @property
    def has_focus(self) -> bool:
        return (self.chosen, self.card, self.target) != (None, None, None)

    @property
    def in_focus(self) -> list[Match]:
        return [
            match
            for match in self.matches
            if match == self.chosen
            or self.card in match.hand_indices
            or self.target == match.center_index
        ]

    @property
    def feedback(self) -> Feedback:
        if self.chosen:
            picture = SumPicture(self.chosen.addends, self.chosen.total)
            return Feedback(explain(self.deal, self.chosen), "good", picture=picture)
        if not self.matches:
            return Feedback(_("No two cards add up to a center card. Try other cards!"))
        count = len(self.in_focus if self.has_focus else self.matches)
        if not self.has_focus:
            text = ngettext(
                "Two cards can add up to a center card. There is {count} such sum. Tap it!",
                "Two cards can add up to a center card. There are {count} such sums. Tap one!",
                count,
            )
        elif count:
            text = ngettext("This card is in {count} sum.", "This card is in {count} sums.", count)
        else:
            text = _("This card is in no sum. Try another.")
        return Feedback(text.format(count=count))


def explore_view(explore: MatchList, *controls: Child) -> Html:
    deal, focus = explore.deal, explore.in_focus
    partners = {i for match in focus for i in match.hand_indices}
    hand_badges, center_badges = wild_values(deal, explore.chosen) if explore.chosen else ({}, {})

    def chip(match: Match) -> Html:
        first, second = match.hand_indices
        state = "lit" if match in focus else "dimmed" if explore.has_focus else ""
        return button(
            f"sum-{match.center_index}-{first}-{second}",
            sum_text(deal, match),
            partial(explore.choose_sum, match),
            f"{sum_style(match)}.{state}",
            aria_label=sum_label(deal, match),
            aria_pressed="true" if match == explore.chosen else "false",
        )

    center = Row(
        deal.center,
        explore.choose_target,
        selected=[] if explore.target is None else [explore.target],
        lit={match.center_index for match in focus},
        badges=center_badges,
        below=under_center(deal, explore.matches, chip, complete=True),
        drop=explore.drop,
    )
    hand = Row(
        deal.hand,
        explore.choose_card,
        selected=[] if explore.card is None else [explore.card],
        lit=partners - {explore.card},
        dimmed=set(range(len(deal.hand))) - partners - {explore.card} if explore.has_focus else (),
        badges=hand_badges,
    )
    feedback = explore.feedback
    equation = tag("p.equation", str(explore.chosen)) if explore.chosen else None
    shown = join(equation, sum_pictures(feedback.picture)) or _invitation(explore)
    return join(bubble(feedback), stage(table(center, hand), shown, *controls))


def _invitation(explore: MatchList) -> Html:
    """Fills the side until a sum is tapped."""
    return tag("div.tally", tag("p.equation", len(explore.matches)), tag("h2", _("Double matches")))


class MatchesView(View):
    """A table with each double match as a sum under its center card."""

    def __init__(self, desk: Desk, table: Deal) -> None:
        super().__init__(desk)
        self.explore = MatchList(table)

    def render(self) -> Html:
        return frame(explore_view(self.explore))

    def describe(self) -> str:
        deal, sums = self.explore.deal, ", ".join(map(str, self.explore.matches))
        text = _("Double matches of {hand} on {center}: {sums}")
        return text.format(hand=deal.hand, center=deal.center, sums=sums or "–")

    def picture(self) -> Html:
        return matches_svg(self.explore.deal.center, self.explore.deal.hand, self.explore.matches)


class ShowMatches(Block):
    """The block of `lessons.show_matches`."""

    traits: ClassVar = {
        "hand": Trait(lambda view: view.explore.deal.hand, settable=True),
        "center": Trait(lambda view: view.explore.deal.center, settable=True),
        "matches": Trait(lambda view: view.explore.matches),
        "selected": Trait(lambda view: view.explore.chosen),
    }

    def __init__(self, hand: CardsLike, center: CardsLike, rules: Rules | str) -> None:
        self.rules = as_rules(rules)
        self.table = Deal(self.read("hand", hand), self.read("center", center))

    def make_view(self, desk: Desk) -> MatchesView:
        return MatchesView(desk, self.table)

    def read(self, name: str, value: CardsLike) -> Cards:
        return read_hand(value, self.rules) if name == "hand" else read_center(value, self.rules)

    def set(self, view: MatchesView, name: str, value: CardsLike) -> None:
        deal, cards = view.explore.deal, self.read(name, value)
        view.explore = MatchList(
            Deal(cards, deal.center) if name == "hand" else Deal(deal.hand, cards)
        )
