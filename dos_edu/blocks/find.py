"""Find them all: tap pairs until every double match of a deal is found."""

from dos_edu.blocks.matches import explain
from dos_edu.game.dealing import Deal
from dos_edu.game.matching import Match, double_matches
from dos_edu.i18n import _
from dos_edu.learner.feedback import Feedback, SumPicture, diagnose, likely_target
from dos_edu.learner.slips import NO_JOURNAL, Journal


def stars_for(stumbles: int) -> int:
    """Three stars with no mistake or hint, two with a couple, and one for finishing."""
    return 3 if stumbles == 0 else 2 if stumbles <= 2 else 1


class FindAll:
    """With a `prompt` of its own, the deal is known to have a match."""

    def __init__(self, deal: Deal, journal: Journal = NO_JOURNAL, prompt: str = "") -> None:
        self.deal, self.journal = deal, journal
        self.may_have_none = not prompt
        self._is_first_try = True
        self.matches = double_matches(deal.hand, deal.center)
        self.found: list[Match] = []
        self.picked: int | None = None
        self.target: int | None = None
        self.hints = 0
        self.stumbles = 0
        self.done = False
        self.feedback = Feedback(prompt or _("Tap two cards that add up to a center card."))

    @property
    def left(self) -> list[Match]:
        return [match for match in self.matches if match not in self.found]

    @property
    def shows_count(self) -> bool:
        """The count waits, because at the start it would give "there is none" away."""
        return bool(self.found or (self.hints and self.matches) or not self.may_have_none)

    @property
    def hinted_center(self) -> tuple[int, ...]:
        return (self.left[0].center_index,) if self.hints and self.left else ()

    @property
    def hinted_cards(self) -> tuple[int, ...]:
        return self.left[0].hand_indices[: self.hints // 2] if self.left else ()

    @property
    def picture(self) -> SumPicture | None:
        """With one center card, the picture follows the first card of a guess."""
        total = self.deal.center[0].number
        if len(self.deal.center) > 1 or total is None:
            return self.feedback.picture
        first = None if self.picked is None else self.deal.hand[self.picked].number
        return (
            SumPicture((first,), total) if first else self.feedback.picture or SumPicture((), total)
        )

    def aim(self, index: int) -> None:
        self.target = None if index == self.target else index

    def tap(self, index: int) -> None:
        if self.done:
            return
        if self.picked is None or self.picked == index:
            self.picked = None if self.picked == index else index
            self.feedback = self.feedback.calmed()
        else:
            pair, self.picked = (self.picked, index), None
            self._check(pair)

    def _check(self, pair: tuple[int, int]) -> None:
        fitting = [match for match in self.matches if set(match.hand_indices) == set(pair)]
        if new := [match for match in fitting if match not in self.found]:
            self._accept(new)
        elif fitting:
            text = _("You have found that pair. The order of the two cards does not matter.")
            picture = SumPicture(fitting[0].addends, fitting[0].total)
            self.feedback = Feedback(text, "info", "same-pair", picture)
            self.journal.note_slip("same-pair")
        else:
            center, played = self.deal.center, [self.deal.hand[i] for i in pair]
            meant = [self.target] if self.target is not None else self.hinted_center
            target = meant[0] if meant else likely_target(center, played)
            self._stumble(diagnose(center[target], played))

    def _accept(self, new: list[Match]) -> None:
        self.found += new
        if all(self.deal.hand[index].number for index in new[0].hand_indices):
            self.journal.note_sum(new[0].addends, first_try=self._is_first_try)
        self._is_first_try = True
        self.hints, self.target, self.done = 0, None, not self.left
        sentences = [explain(self.deal, new[0])]
        if len(new) > 1:
            sentences.append(_("This pair fits the other center card too."))
        if self.done and len(self.found) > 1:
            sentences.append(_("You found them all!"))
        picture = SumPicture(new[0].addends, new[0].total)
        self.feedback = Feedback(" ".join(sentences), "good", picture=picture)

    def _stumble(self, feedback: Feedback) -> None:
        self.stumbles += 1
        self._is_first_try = False
        self.journal.note_slip(feedback.slip)
        self.feedback = feedback

    def say_none(self) -> None:
        self.picked = None
        if self.left:
            self.hints = max(self.hints, 1)
            text = _("There is a pair to find. Look at the glowing center card.")
            self._stumble(Feedback(text, "wrong", "missed-pair"))
        else:
            self.done = True
            self.feedback = Feedback(_("Right! No two cards add up to a center card."), "good")

    def hint(self) -> None:
        """Climb one rung: the center card, one of the two cards, the picture, the answer."""
        self.hints, self.picked, self.target = min(self.hints + 1, 4), None, None
        self._stumble(self._hint_for(self.left[0]) if self.left else self._hint_for_none())

    def _hint_for(self, match: Match) -> Feedback:
        ladder = (
            _("Look at the glowing center card. Which two cards make it?"),
            _("Use the glowing card in your hand. Which card goes with it?"),
            _("You have {first}. How many more make {total}?"),
            _("{sum}. Tap the two glowing cards."),
        )
        text = ladder[self.hints - 1].format(first=match.addends[0], total=match.total, sum=match)
        shown = match.addends[: max(self.hints - 2, 0)]
        return Feedback(text, picture=SumPicture(shown, match.total) if shown else None)

    def _hint_for_none(self) -> Feedback:
        if self.hints == 1:
            return Feedback(_("Try your smallest card with each of the others. Does any pair fit?"))
        return Feedback(_("No pair fits this time. Tap “There is none”."))
