"""Find them all: tap pairs until every double match of a deal is found."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, partial
from typing import ClassVar

from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.art.tables import table_svg
from dos_edu.blocks.base import MarkedBlock, MarkedView, frame, read_table, wrong_argument
from dos_edu.blocks.block import Trait
from dos_edu.blocks.matches import explain
from dos_edu.blocks.missing_card import MissingCard, SingleSum, missing_card_view
from dos_edu.errors import DosError
from dos_edu.game.card import Card, positions
from dos_edu.game.dealing import Deal
from dos_edu.game.matching import Match, Matches, double_matches
from dos_edu.game.notation import CardsLike, read_hand
from dos_edu.game.rules import Rules, as_rules
from dos_edu.i18n import _, ngettext
from dos_edu.learner.answers import HINT
from dos_edu.learner.exercise import NO_RECORDER, Recorder, Step, step
from dos_edu.learner.feedback import Feedback, SumPicture, diagnose, how_many_more, likely_target
from dos_edu.learner.standing import Fact
from dos_edu.learner.sum_exercise import SumExercise
from dos_edu.ui.controls import bubble, button, finish, hint_button, meter, primary, row
from dos_edu.ui.desk import Desk
from dos_edu.ui.table import Row, stage, sum_chip, sum_pictures, table, under_center


def stars_for(stumbles: int) -> int:
    """Three stars with no mistake or hint, two with a couple, and one for finishing."""
    return 3 if stumbles == 0 else 2 if stumbles <= 2 else 1


class FindAll(SumExercise):
    """An exercise to find every double match of a deal. With a `prompt`, there is at least one.

    A mistake or a hint puts every sum that is left in doubt. Unless it is clear which one was
    missed, they get no result here, and are asked as `singles` once the hand is done.
    """

    def __init__(self, deal: Deal, recorder: Recorder = NO_RECORDER, prompt: str = "") -> None:
        super().__init__(prompt or _("Tap two cards that add up to a center card."), recorder)
        self.deal = deal
        self.may_have_none = not prompt
        self._is_first_try = True
        self._in_doubt: set[Fact | None] = set()
        self.singles: list[SingleSum] = []
        self.matches = double_matches(deal.hand, deal.center)
        self.found: list[Match] = []
        self.picked: int | None = None
        self.target: int | None = None
        self.hints = 0

    @cached_property
    def prompt(self) -> str:
        return "? + ? = " + " / ".join(str(card.number or "#") for card in self.deal.center)

    @property
    def in_words(self) -> str:
        hand = " ".join(str(card.number or "#") for card in self.deal.hand)
        return f"{self.prompt.replace(' / ', ', ')} ({hand})"  # Or it would read as a fraction.

    @property
    def left(self) -> list[Match]:
        return [match for match in self.matches if match not in self.found]

    @property
    def doubtful(self) -> list[Match]:
        """A match for each sum to ask singly. Where nothing is recorded, nothing is asked."""
        if not self.done or self.recorder is NO_RECORDER or self.is_started_over:
            return []
        by_sum = {fact: match for match in self.found if (fact := self._fact(match))}
        open_sums = {fact for fact in self._in_doubt if str(fact) not in self.counted_sums}
        return [match for fact, match in by_sum.items() if fact in open_sums]

    @property
    def in_view(self) -> "FindAll | SingleSum":
        return self.singles[-1] if self.singles else self

    @property
    def has_more(self) -> bool:
        """Whether the hand, or one of the sums to ask singly, is still to be done."""
        return not self.in_view.done or len(self.singles) < len(self.doubtful)

    def ask_singly(self) -> None:
        if self.in_view.done and self.has_more:
            single = SingleSum(self.deal, self.doubtful[len(self.singles)])
            single.recorder, single.steps = self.recorder, self.steps  # They are stored as one.
            self.singles.append(single)
            self.steps.append(["single"])

    def replay(self, steps: list[Step]) -> None:
        for taken in steps:
            if taken == ["single"]:
                self.ask_singly()
            else:
                SumExercise.replay(self.in_view, [taken])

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
            self.calm()
        else:
            pair, self.picked = (self.picked, index), None
            self.offer(*pair, self.target)

    def drop(self, target: int, index: int) -> None:
        """The first card waits on the center card, and the second completes the pair."""
        if index == self.picked or self.target not in (None, target):
            self.picked = None
        self.target = target
        self.tap(index)
        if self.picked is None:
            self.target = None

    @step("pair")
    def offer(self, first: int, second: int, aimed_at: int | None = None) -> None:
        pair = (first, second)
        numbers = sorted((self.deal.hand[i].number for i in pair), key=lambda n: n or 0)
        self.note(given=" + ".join(str(number or "#") for number in numbers))
        fitting = [match for match in self.matches if set(match.hand_indices) == set(pair)]
        new = [match for match in fitting if match not in self.found]
        if new and aimed_at not in (None, *(match.center_index for match in new)):
            self.target = None
            self._in_doubt.update(map(self._fact, new))
            self.tell(Feedback(_("That pair fits another center card. Try it there!")))
        elif new:
            self._accept(new)
        elif fitting:
            text = _("You have found that pair. The order of the two cards does not matter.")
            picture = SumPicture(fitting[0].addends, fitting[0].total)
            self.tell(Feedback(text, "info", "same-pair", picture))
        else:
            center, played = self.deal.center, [self.deal.hand[i] for i in pair]
            meant = [aimed_at] if aimed_at is not None else self.hinted_center
            target = meant[0] if meant else likely_target(center, played)
            self._stumble(diagnose(center[target], played), self._pointed_to(pair, target))

    def _pointed_to(self, pair: tuple[int, int], target: int) -> list[Match]:
        """The sums that a wrong pair may have been a try at."""
        if len(self.matches) == 1 and not self.may_have_none:
            return self.left  # The question asks for that sum.
        on_target = [match for match in self.left if match.center_index == target]
        return [match for match in on_target if set(pair) & set(match.hand_indices)]

    def _fact(self, match: Match) -> Fact | None:
        """A # fits by itself, so it shows nothing of what a learner knows."""
        used = [
            self.deal.center[match.center_index],
            *(self.deal.hand[i] for i in match.hand_indices),
        ]
        return Fact(*sorted(match.addends)) if all(card.number for card in used) else None

    def offer_cards(self, played: Sequence[Card], target: Card | None = None) -> None:
        """As `offer`, by the cards themselves. Of two copies, it takes one that is still needed."""
        hand, center = self.deal.hand, self.deal.center
        if Counter(played) - Counter(hand) or target not in (None, *center):
            message = _("The hand is {hand}, and the center row is {center}. Use those cards.")
            raise DosError(message.format(hand=hand, center=center))
        if len(played) != 2:
            self.offer_other(len(played))
            return
        for match in self.left:
            is_pair = Counter(hand[i] for i in match.hand_indices) == Counter(played)
            if is_pair and target in (None, center[match.center_index]):
                first, second = match.hand_indices
                self.offer(first, second, match.center_index)
                return
        first, second = positions(played, hand)
        self.offer(first, second, center.index(target) if target else None)

    @step("count")
    def offer_other(self, count: int) -> None:
        self.note(given=" + ".join("?" * count))
        slip = "three-cards" if count > 2 else None
        self._stumble(Feedback(_("A double match takes exactly two cards."), "wrong", slip), [])

    def _accept(self, new: list[Match]) -> None:
        self.found += new
        fact, *others = set(map(self._fact, new))
        if fact and not others and fact not in self._in_doubt:
            self.credit(fact)
        self.first_tries.append(self._is_first_try)
        self._is_first_try = True
        self.hints, self.target, self.done = 0, None, not self.left
        sentences = [explain(self.deal, new[0])]
        if len(new) > 1:
            sentences.append(_("This pair fits the other center card too."))
        if self.done and len(self.found) > 1:
            sentences.append(_("You found them all!"))
        picture = SumPicture(new[0].addends, new[0].total)
        self.tell(Feedback(" ".join(sentences), "good", picture=picture))

    def _stumble(self, feedback: Feedback, suspects: list[Match]) -> None:
        """Stored rounds are dealt again from what is suspected here, so that must not change."""
        self._is_first_try = False
        left, facts = set(map(self._fact, self.left)), set(map(self._fact, suspects))
        self._in_doubt |= left
        if len(facts) == 1 and (fact := facts.pop()):
            (self.blame if left == {fact} else self.suspect)(fact)
        self.stumble(feedback)

    @step("none")
    def say_none(self) -> None:
        self.picked = None
        self.note(given=_("There is none"))
        if self.left:
            self.hints = max(self.hints, 1)
            text = _("There is a pair to find. Look at the glowing center card.")
            self._stumble(Feedback(text, "wrong", "missed-pair"), self.left)
        else:
            self.done = True
            self.tell(Feedback(_("Right! No two cards add up to a center card."), "good"))

    @step("hint")
    def hint(self) -> None:
        """Climb one rung: the center card, one of the two cards, the picture, the answer."""
        self.hints, self.picked, self.target = min(self.hints + 1, 4), None, None
        self.note(verdict=HINT)
        helped = [match for match in self.left if match.center_index in self.hinted_center]
        said = self._hint_for(self.left[0]) if self.left else self._hint_for_none()
        self._stumble(said, helped[:1] if self.hints > 1 else helped)

    def _hint_for(self, match: Match) -> Feedback:
        held = self.deal.hand[match.hand_indices[0]]
        ladder = (
            _("Look at the glowing center card. Which two cards make it?"),
            _("Use the glowing card in your hand. Which card goes with it?"),
            how_many_more(held, self.deal.center[match.center_index], match.addends),
            _("{sum}. Tap the two glowing cards.").format(sum=match),
        )
        text = ladder[self.hints - 1]
        shown = match.addends[: max(self.hints - 2, 0)]
        return Feedback(text, picture=SumPicture(shown, match.total) if shown else None)

    def _hint_for_none(self) -> Feedback:
        if self.hints == 1:
            return Feedback(_("Try your smallest card with each of the others. Does any pair fit?"))
        return Feedback(_("No pair fits this time. Tap “There is none”."))


def question_view(
    question: FindAll | MissingCard, when_done: Child, top: Child, pictures: str = "feedback"
) -> Html:
    """`pictures` is "all" to follow every guess, "feedback" to explain a result, or "none"."""
    if isinstance(question, FindAll):
        if question.done and question.has_more:
            when_done = primary("next", _("Next"), question.ask_singly)
            top = tag("h2", _("Now one sum at a time"), data_announce=True)
        if when_done:  # With nothing to go on to, it is the finished hand that stays.
            question = question.in_view
    picture = question.picture if pictures == "all" else question.feedback.picture
    asked_for = question.hints and not question.done  # A hint may speak of the picture.
    drawn = (
        sum_pictures(picture, line=pictures == "all") if pictures != "none" or asked_for else None
    )
    if isinstance(question, FindAll):
        return _find_view(question, when_done, top, drawn)
    return missing_card_view(question, when_done, top, drawn)


def _find_view(game: FindAll, when_done: Child, top: Child, pictures: Child) -> Html:
    playing = not game.done
    center = Row(
        game.deal.center,
        game.aim if playing else None,
        selected=[] if game.target is None else [game.target],
        lit=game.hinted_center,
        below=under_center(game.deal, game.found, partial(sum_chip, game.deal)),
        drop=game.drop,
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
        and button("none", _("There is none"), game.say_none, icon="none", once=True)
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


class FindView(MarkedView):
    """A table on which the learner taps pairs, with stars at the end."""

    def __init__(self, desk: Desk, table: Deal, id: str | None) -> None:
        super().__init__(desk, id, table.hand, table.center)
        self.find = FindAll(table)
        self.set_exercise(self.find)

    @property
    def found(self) -> Matches:
        return Matches(self.find.found, self.find.deal.hand, self.find.deal.center)

    def render(self) -> Html:
        find = self.find
        stars = find.done and finish(stars_for(find.stumbles))
        return frame(question_view(find, None, stars), self.marks_and_footer())

    def describe(self) -> str:
        text = _("Find the double matches of {hand} on {center}.")
        return text.format(hand=self.find.deal.hand, center=self.find.deal.center)

    def picture(self) -> Html:
        return table_svg(self.find.deal.center, self.find.deal.hand)


class FindMatches(MarkedBlock):
    """The block of `lessons.find_matches`."""

    traits: ClassVar = MarkedBlock.traits | {"found": Trait(lambda view: view.found)}

    def __init__(
        self, hand: CardsLike, center: CardsLike, rules: Rules | str, id: str | None
    ) -> None:
        super().__init__(id)
        self.table, self.rules = read_table(hand, center, rules), as_rules(rules)

    def make_view(self, desk: Desk) -> FindView:
        return FindView(desk, self.table, self.id)

    def submit(self, view: FindView, cards: CardsLike, target: Card | str | None = None) -> None:
        """Answer as a learner does.

        Args:
            cards: Two cards of the hand, such as "R3 B4". With none, it says "There is none".
            target: The center card that they are meant for. It may be left out.
        """
        played, targets = (read_hand(given, self.rules) for given in (cards, target or ""))
        if len(targets) > 1:
            raise wrong_argument("target", _("one center card"), target)
        if played:
            view.find.offer_cards(played, *targets)
        else:
            view.find.say_none()
