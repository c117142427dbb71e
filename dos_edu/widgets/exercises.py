"""The views of the two sum exercises."""

from collections.abc import Callable
from functools import partial

from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.i18n import _, ngettext
from dos_edu.teaching.fill_in import MissingCard
from dos_edu.teaching.find_all import FindAll
from dos_edu.teaching.practice import Question
from dos_edu.widgets.controls import bubble, button, meter, row, stars
from dos_edu.widgets.sum_chips import sum_chip, under_center
from dos_edu.widgets.table import Row, card_picture, hand_area, stage, sum_pictures, table


def hint_button(hint: Callable[[], object]) -> Html:
    return button("hint", _("Hint"), hint, icon="bulb")


def finish(earned: int) -> Html:
    return tag("div.finish", stars(earned), tag("h2", _("Well done!")), data_key="finish")


def question_view(
    question: Question, when_done: Child, top: Child, pictures: str = "feedback"
) -> Html:
    """`pictures` is "all" to follow every guess, "feedback" to explain a result, or "none"."""
    picture = question.picture if pictures == "all" else question.feedback.picture
    asked_for = question.hints and not question.done  # A hint may speak of the picture.
    drawn = (
        sum_pictures(picture, line=pictures == "all") if pictures != "none" or asked_for else None
    )
    if isinstance(question, FindAll):
        return _find_all_view(question, when_done, top, drawn)
    return _missing_card_view(question, when_done, top, drawn)


def _find_all_view(game: FindAll, when_done: Child, top: Child, pictures: Child) -> Html:
    playing = not game.done
    center = Row(
        game.deal.center,
        game.aim if playing else None,
        selected=[] if game.target is None else [game.target],
        lit=game.hinted_center,
        below=under_center(game.deal, game.found, partial(sum_chip, game.deal)),
    )
    hand = Row(
        game.deal.hand,
        game.tap if playing else None,
        selected=[] if game.picked is None else [game.picked],
        lit=game.hinted_cards,
    )
    left = len(game.left)
    count = join(
        meter(len(game.found), len(game.matches)),
        tag(
            "h2",
            ngettext("{count} left to find", "{count} left to find", left).format(count=left),
            data_announce=True,
        ),
    )
    none = (
        game.may_have_none
        and not game.found
        and button("none", _("There is none"), game.say_none, icon="none")
    )
    side = (
        top,
        playing
        and (game.may_have_none or len(game.matches) > 1)
        and (count if game.shows_count else tag("h2", _("How many pairs can you find?"))),
        pictures,
        row(none, hint_button(game.hint)) if playing else row(when_done),
    )
    return join(bubble(game.feedback), stage(table(center, hand), *side))


def _in_order(form: str, given: Child, gap: Child, total: Child) -> list[Child]:
    return [{"a": given, "?": gap, "c": total}.get(sign, f" {sign} ") for sign in form]


def _missing_card_view(
    question: MissingCard, when_done: Child, top: Child, pictures: Child
) -> Html:
    if question.answer is None:
        gap = tag("div.card.gap", tag("b", "?"), role="img", aria_label=_("the missing card"))
    else:
        card = question.hand[question.answer]
        gap = card_picture(card, None if card.number else f"= {question.missing}")
    slot = tag("div.slot", gap, data_key=f"gap-{question.answer}")
    given, total = card_picture(question.given), card_picture(question.target)
    equation = tag("div.equation", _in_order(question.form, given, slot, total))
    hand = Row(
        question.hand,
        None if question.done else question.tap,
        lit=question.hinted_cards,
        dimmed=[] if question.answer is None else [question.answer],
    )
    shown = question.missing if question.done else "?"
    side = (
        top,
        tag(
            "p.equation",
            _in_order(question.form, question.known, shown, question.total),
            data_announce=True,
        ),
        pictures,
        row(when_done if question.done else hint_button(question.hint)),
    )
    felt = tag("div.felt", equation, hand_area(hand), data_key="felt")
    return join(bubble(question.feedback), stage(felt, *side))
