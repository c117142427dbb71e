"""Lesson 02: explore a deal, find every double match, fill in the sum."""

from functools import partial

from dos_edu.activities.sums.levels import LEVELS, level_deal
from dos_edu.activities.sums.questions import Quiz, missing_cards
from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, join, tag
from dos_edu.art.tables import table_svg
from dos_edu.blocks.find import FindAll, question_view, stars_for
from dos_edu.blocks.matches import MatchList, explore_view
from dos_edu.errors import DosError
from dos_edu.game.card import Cards
from dos_edu.game.dealing import Deal, Dice, deal, next_seed
from dos_edu.game.notation import cards, read_center, read_hand
from dos_edu.game.rules import PRESETS, Rules
from dos_edu.i18n import _
from dos_edu.learner.exercise import Exercise
from dos_edu.ui import controls as ui
from dos_edu.ui.controls import whole_number
from dos_edu.ui.desk import Desk, SavedState, state_key_for
from dos_edu.ui.learners import LearnerView

FIRST_DEAL = 25


class DoubleMatches(LearnerView):
    """The page of lesson 02: explore a deal, find its double matches, and fill in sums."""

    def __init__(self, desk: Desk, seed: int | None = None, table: Deal | None = None) -> None:
        super().__init__(desk)
        self.state_key = state_key_for("double-matches", seed, table and _written(table))
        self._dice, self.given_table = Dice(seed), table
        self.mode = "explore"
        self.typing = False
        self.set_level("to-5")
        self.show(table or self._deal(FIRST_DEAL))
        if table:
            self._play(table)

    def _play(self, table: Deal) -> None:
        self.find = FindAll(table, self.profiles)
        self.find.is_repeat = (
            table == self.given_table
        )  # An author's hand comes at every new start.

    def _deal(self, seed: int) -> Deal:
        level = LEVELS[self.level]
        return deal(seed) if level.wilds else level_deal(level, seed)

    def set_mode(self, mode: str) -> None:
        self.mode, self.find.picked, self.find.target = mode, None, None

    def set_level(self, level: str) -> None:
        self.level = level
        self.deal_again()
        self.new_hand(may_be_empty=False)
        self.new_questions()

    def show(self, shown: Deal) -> None:
        self.explore, self.typing = MatchList(shown), False

    def deal_again(self) -> None:
        self.show(self._deal(next_seed(self._dice)))

    def toggle_typing(self) -> None:
        self.typing = not self.typing

    def new_hand(self, *, may_be_empty: bool = True) -> None:
        level = LEVELS[self.level]
        self._play(level_deal(level, next_seed(self._dice), may_be_empty=may_be_empty))

    def new_questions(self, seed: int | None = None) -> None:
        self._quiz_seed = next_seed(self._dice) if seed is None else seed
        self.quiz = Quiz(missing_cards(LEVELS[self.level], self._quiz_seed), self.profiles)

    def save(self) -> SavedState:
        return {
            "mode": self.mode,
            "level": self.level,
            "dice": self._dice.mark,
            "explore": _written(self.explore.deal),
            "find": [_written(self.find.deal), self.find.steps],
            "fill": [self._quiz_seed, self.quiz.steps],
        }

    def restore(self, state: SavedState) -> None:
        self.mode, self.level, self._dice = state["mode"], state["level"], Dice(*state["dice"])
        self.show(_read(*state["explore"]))
        self._play(_read(*state["find"][0]))
        self.find.replay(state["find"][1])
        self.new_questions(state["fill"][0])
        self.quiz.replay(state["fill"][1])

    def render(self) -> Html:
        modes = {
            "explore": join(icon("eye"), _("Explore")),
            "find": join(icon("search"), _("Find them all")),
            "fill": join(icon("question"), _("Fill in the sum")),
        }
        levels = {key: _(level.name) for key, level in LEVELS.items()}
        menu = ui.more(
            ui.captioned(
                _("Activity"), ui.choice("mode", _("Activity"), modes, self.mode, self.set_mode)
            ),
            ui.captioned(
                _("Level"), ui.choice("level", _("Level"), levels, self.level, self.set_level)
            ),
            self.mode == "explore" and self._own_cards(),
        )
        body = {"explore": self._explore, "find": self._find, "fill": self._fill}[self.mode]
        return self.page(_("Double matches"), body(), tools=menu)

    def _own_cards(self) -> Html:
        seed = self.explore.deal.seed
        note = _("Deal code {code} at level “{level}”").format(code=seed, level=self._level_name)
        typing = ui.button(
            "type",
            _("Type in cards"),
            self.toggle_typing,
            icon="keyboard",
            aria_expanded=str(self.typing).lower(),
        )
        return join(ui.row(typing), seed is not None and tag("p.note", note))

    def _explore(self) -> Html:
        buttons = ui.row(
            ui.button("deal", _("New cards"), self.deal_again, icon="cards"),
            ui.primary("to-find", _("Find them all"), partial(self.set_mode, "find"), "search"),
        )
        return join(self.typing and self._typing(), explore_view(self.explore, buttons))

    @property
    def _level_name(self) -> str:
        return _(LEVELS[self.level].name)

    def _typing(self) -> Html:
        label = _("Deal code at level “{level}”").format(level=self._level_name)
        by_code = ui.form(
            "by-code",
            lambda typed: self.show(self._deal(whole_number(typed["code"]))),
            ui.field("code", label, inputmode="numeric"),
            ui.submit(_("Deal")),
        )
        by_cards = ui.form(
            "by-cards",
            lambda typed: self.show(typed_deal(typed["hand"], typed["center"])),
            ui.field("center", _("Center row"), placeholder=_("red 7, blue 10")),
            ui.field("hand", _("Your hand"), placeholder="R3 B4 G# W2"),
            ui.submit(_("Show the sums")),
        )
        back = ui.row(ui.button("stop-typing", _("Back"), self.toggle_typing, icon="undo"))
        return tag("div.panel", by_cards, by_code, back, data_key="typing")

    def _find(self) -> Html:
        onward = partial(self.set_mode, "fill")
        again = join(
            ui.button("to-fill", _("Fill in the sum"), onward, icon="question"),
            ui.primary("next", _("New cards"), self.new_hand, "cards"),
        )
        return question_view(
            self.find,
            again,
            self.find.done and (ui.finish(stars_for(self.find.stumbles)), self.file_offer()),
        )

    def _fill(self) -> Html:
        quiz = self.quiz
        if not quiz.done:
            onward = ui.primary("next", _("Next"), quiz.advance)
            return question_view(quiz.current, onward, ui.meter(quiz.solved, quiz.size))
        again = ui.primary("again", _("Play again"), self.new_questions, "again")
        return question_view(quiz.current, again, (ui.finish(quiz.stars), self.file_offer()))

    def picture(self) -> Html:
        return table_svg(self.explore.deal.center, self.explore.deal.hand)

    def current_exercise(self) -> Exercise | None:
        return {"find": self.find, "fill": self.quiz.current}.get(self.mode)

    def describe(self) -> str:
        shown = self.explore.deal
        text = _("Run this cell to play. Center row: {center}. Your hand: {hand}.")
        return text.format(center=shown.center, hand=shown.hand)


def _written(table: Deal) -> tuple[list[str], list[str], int | None]:
    return [*map(str, table.hand)], [*map(str, table.center)], table.seed


def _read(hand: list[str], center: list[str], seed: int | None) -> Deal:
    """Card by card, since an author's deck may hold any number of each."""
    held, row = (Cards(cards(one, _EVERY_CARD)[0] for one in part) for part in (hand, center))
    return Deal(held, row, seed)


_EVERY_CARD = Rules(
    deck=tuple((PRESETS["classic"]._copies | PRESETS["numbers-only"]._copies).elements())
)


def typed_deal(hand_text: str, center_text: str) -> Deal:
    """A real table. Its hand and center row come out of one deck."""
    hand, center = read_hand(hand_text, _EVERY_CARD), read_center(center_text, _EVERY_CARD)
    if not hand or not center:
        raise DosError(_("Type at least one center card and one card of your hand."))
    cards(hand + center, _EVERY_CARD)
    return Deal(hand, center)
