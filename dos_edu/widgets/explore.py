"""The view of a deal with all its sums."""

from functools import partial

from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.game.matching import Match
from dos_edu.teaching.explore import Explore, wild_values
from dos_edu.widgets.controls import bubble, button
from dos_edu.widgets.sum_chips import sum_label, sum_style, sum_text, under_center
from dos_edu.widgets.table import Row, stage, sum_pictures, table


def explore_view(explore: Explore, *controls: Child) -> Html:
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
    side = (equation, sum_pictures(feedback.picture), *controls)
    return join(bubble(feedback), stage(table(center, hand), *side))
