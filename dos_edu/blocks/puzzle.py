"""One turn to play toward a goal."""

from collections import Counter, deque
from dataclasses import dataclass, replace
from random import Random

from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.art.tables import table_svg
from dos_edu.blocks import turn
from dos_edu.blocks.base import MarkedBlock, MarkedView, frame, read_table
from dos_edu.blocks.find import stars_for
from dos_edu.blocks.turn import TOP_HINT, TurnExercise
from dos_edu.game.best_turn import best_turn, best_turn_found
from dos_edu.game.card import WILD_DOS, Card
from dos_edu.game.dealing import Deal, shuffled
from dos_edu.game.matching import COLOR_KINDS, Kind
from dos_edu.game.moves import END, Action, Move, lay_move, move_of, read_move
from dos_edu.game.notation import CardsLike, cards
from dos_edu.game.refusals import IllegalMove
from dos_edu.game.round import Phase, Round
from dos_edu.game.rules import PRESETS, Rules, as_rules
from dos_edu.i18n import N_, _
from dos_edu.learner.answers import PART
from dos_edu.learner.exercise import NO_RECORDER, Recorder, step
from dos_edu.learner.feedback import Feedback
from dos_edu.ui.controls import bubble, button, finish, hint_button, row
from dos_edu.ui.desk import Desk
from dos_edu.ui.table import Row, hand_area, stage, sum_pictures

LEARNER, OPPONENT = 0, 1
MOST = N_("Get rid of {count} cards in this turn. Bonus cards count too.")


@dataclass(frozen=True)
class Puzzle:
    """A turn to play through the engine, against one opponent.

    `goal` lists what must happen, in any order: match, single, double, color, double_color, draw,
    lay, end, call, catch, out, a wild that is used (W2, #), or best, for shedding the most.
    `trap` lists moves whose last is the tempting mistake, and `slip` is the reason it must get.
    """

    prompt: str
    hand: str
    center: str
    goal: str
    trap: str = ""
    slip: str = ""
    pile: str = ""  # The next cards to be drawn.
    opponent: str = "R1 G1 B4 Y5 R3"
    before: str = ""  # The opponent's turn, just played.
    moral: str = ""  # Said at the end.
    rules: Rules = PRESETS["classic"]
    free_tries: bool = False  # Any match may be tried and taken back, and no card is drawn.


def read_moves(text: str) -> list[Move]:
    return [read_move(part) for part in text.split(";") if part]


def set_up(puzzle: Puzzle) -> Round:
    """The table after the opponent's turn. The rest of the deck lies under `pile`."""
    parts = (puzzle.hand, puzzle.opponent, puzzle.center, puzzle.pile)
    hand, opponent, center, pile = (list(cards(part, puzzle.rules)) for part in parts)
    rest, rng = Counter(puzzle.rules.deck) - Counter(hand + opponent + center + pile), Random(0)
    draw_pile = shuffled(rest.elements(), rng) + pile[::-1]
    table = Round([hand, opponent], center, draw_pile, rng, OPPONENT if puzzle.before else LEARNER)
    for move in read_moves(puzzle.before):
        table.play(move)
    return table


def goal_of(puzzle: Puzzle, table: Round) -> Counter[str]:
    goal = Counter(puzzle.goal.split())
    if goal.pop("best", 0):
        goal["shed"] = best_turn_found(table.hands[LEARNER], table.center).cards_shed
    return goal


def achieves(table: Round, move: Move) -> Counter[str]:
    """What a legal move is about to do, in the words of a goal."""
    involved = (*move.cards, move.target) if move.target else ()
    facts = {
        str(move.action): True,
        "end": table.ends_turn(move),
        "single": len(involved) == 2,
        "double": len(involved) == 3,
        "color": move.kind in COLOR_KINDS,
        "double_color": move.kind is Kind.DOUBLE_COLOR,
        "W2": WILD_DOS in involved,
        "#": any(card.number is None for card in involved),
        "out": len(move.cards) == len(table.hands[LEARNER]),
    }
    shed = -1 if move.action is Action.DRAW else len(move.cards)
    return Counter({**{fact: 1 for fact, holds in facts.items() if holds}, "shed": shed})


def shortest_way(table: Round, needed: Counter[str]) -> list[Move] | None:
    """The fewest moves of the learner's turn that do what is `needed`, if any do."""
    if set(needed) == {"shed"}:
        return _way_to_shed(table, needed["shed"])
    queue: deque[tuple[Round, Counter[str], list[Move]]] = deque([(table, needed, [])])
    seen = set()
    while queue:
        now, left, way = queue.popleft()
        if not left:
            return way
        if now.player != LEARNER or now.phase is Phase.OVER:
            continue
        for move in now.legal_moves():
            useless = move.action in (Action.CALL, Action.PASS) and move.action not in left
            if useless or (key := frozenset(Counter([*way, move]).items())) in seen:
                continue
            seen.add(key)
            then = now.copy()
            then.apply(move)
            queue.append((then, still_needed(left, now, move), [*way, move]))
    return None


def _way_to_shed(table: Round, count: int) -> list[Move] | None:
    """On a large table there are too many turns to try them all. A draw is left to luck, so out."""
    if table.player != LEARNER or table.phase not in (Phase.START, Phase.MATCHED, Phase.CLOSING):
        return None
    hand, way = table.hands[LEARNER], []
    bonus = table.bonus
    if table.phase is not Phase.CLOSING:
        best = best_turn_found(hand, table.center, bonus)
        way = [move_of(match, hand, table.center) for match in best.matches]
        bonus += sum(move.kind in COLOR_KINDS for move in way)
    left = list((Counter(hand) - Counter(card for move in way for card in move.cards)).elements())
    missing = count - (len(hand) - len(left))
    if missing > min(bonus, len(left)):
        return None
    refill = [END] if missing > 0 and table.phase is not Phase.CLOSING else []
    return [*way, *refill, *map(lay_move, left[: max(missing, 0)])]


def still_needed(needed: Counter[str], table: Round, move: Move) -> Counter[str]:
    done = achieves(table, move)
    return +Counter({fact: count - done[fact] for fact, count in needed.items()})


def most_cards(table: Deal, rules: Rules) -> Puzzle:
    """The puzzle of getting rid of the most cards. With no match, the right move is to draw."""
    can_shed = best_turn(table.hand, table.center, rules).cards_shed
    draw = N_("Can you get rid of a card? If not, draw one.")
    prompt, goal = (MOST, "best") if can_shed else (draw, "draw")
    held = str(rules.deck[0])  # Never shown, but an opponent with no cards would have won.
    return Puzzle(prompt, str(table.hand), str(table.center), goal, opponent=held, rules=rules)


class PuzzleAttempt(TurnExercise):
    """One learner's work on a puzzle. A move that would miss the goal is explained, not made.

    With `free_tries` it is no mistake, and such a match is made, to be taken back.
    """

    def __init__(
        self, puzzle: Puzzle, recorder: Recorder = NO_RECORDER, *, guided: bool = False
    ) -> None:
        table = set_up(puzzle)
        self.puzzle, self.guided = puzzle, guided
        self.needed = goal_of(puzzle, table)
        count = self.needed["shed"]
        is_one = (puzzle.prompt, count) == (MOST, 1)
        self.prompt = _("Get rid of one card.") if is_one else _(puzzle.prompt).format(count=count)
        super().__init__(table, self.prompt, recorder)
        self.moves: list[Move] = []
        self.may_draw = not puzzle.free_tries
        self._way_back: Round | None = None  # The table before a match that led astray.
        self._guide()

    @property
    def in_words(self) -> str:
        return f"{self.prompt} ({self.puzzle.hand} → {self.puzzle.center})"

    @property
    def hand(self) -> list[Card]:
        return self.table.hands[LEARNER]

    def advice(self) -> Move:
        way = shortest_way(self.table, self.needed)
        assert way
        return way[0]

    def _guide(self) -> None:
        if self.guided and not self.done:
            self.pointer, self.hints = self.advice(), TOP_HINT
            if self.pointer.action is Action.CALL:
                self.climb()

    @property
    def is_astray(self) -> bool:
        return self._way_back is not None

    @step("undo")
    def take_back(self) -> None:
        self._go_back()
        self.tell(Feedback(_("Your cards are back. Try another match.")))

    def _go_back(self) -> None:
        if self._way_back:
            self.table, self._way_back = self._way_back, None
            self.moves.pop()

    def climb(self) -> None:
        self._go_back()
        super().climb()

    def judge(self, move: Move) -> None:
        self._go_back()
        if move.action is Action.DRAW and not self.may_draw:
            self.tell(Feedback(_("In this puzzle, use only the cards that you have.")))
            return
        if move.action in (Action.CALL, Action.CATCH) and move not in self.table.legal_moves():
            self.tell(turn.needless(move))
            return
        after = self.table.copy()
        try:
            after.play(move)
        except IllegalMove as error:
            is_free = self.puzzle.free_tries and move == END
            (self.tell if is_free else self.stumble)(self._refusal(error))
            return
        needed = still_needed(self.needed, self.table, move)
        if shortest_way(after, needed) is None:
            if self.puzzle.free_tries:
                self._try_out(move, after)
            else:
                self.stumble(self._detour(move))
            return
        self.table, self.needed, self.done = after, needed, not needed
        self.moves.append(move)
        self.clear()
        self.tell(self._praise(move) if self.done else turn.after_move(after, move))
        self._guide()

    def _try_out(self, move: Move, after: Round) -> None:
        if not move.kind:
            self.tell(Feedback(_("Not yet! You can get rid of more cards.")))
            return
        self._way_back, self.table = self.table, after
        self.moves.append(move)
        self.clear()
        self.note(verdict=PART)
        self.tell(Feedback(_("It matches! But now too many cards are stuck. Try another way.")))

    def _refusal(self, error: IllegalMove) -> Feedback:
        # The rule's own words would suggest a draw, which misses this goal.
        if error.move == END and self.table.phase is Phase.START and "shed" in self.needed:
            text = _("Not yet! Tap one or two of your cards, then a center card.")
            return Feedback(text) if self.puzzle.free_tries else Feedback(text, "wrong", error.rule)
        if self.table.phase is Phase.CATCHING:
            text = _("Wait! Count the other player's cards. Did you hear “DOS!”?")
            return Feedback(text, "wrong", "missed-catch")
        return turn.refusal(error, self.table)

    def _detour(self, move: Move) -> Feedback:
        if "call" in self.needed and self.table.owes_call:
            return turn.forgot_to_call()
        if "shed" in self.needed:
            slip, text = "sheds-less", _("Another way gets rid of more cards.")
        elif "double_color" in self.needed and turn.is_half_color(move):
            slip, text = "half-color", _("It adds up, but both cards must have the color.")
        elif move.action is Action.DRAW:
            slip, text = "missed-match", _("In a game you may draw, but here you have a match.")
        else:
            slip, text = "other-move", _("That works in a game, but the task here is different.")
        return Feedback(" ".join([text, _("Your cards stay. Try again!")]), "wrong", slip)

    def _praise(self, move: Move) -> Feedback:
        said = turn.verdict(move) if move.kind else Feedback("", "good")
        moral = _(self.puzzle.moral) if self.puzzle.moral else "" if move.kind else _("Well done!")
        return replace(said, text=f"{said.text} {moral}".strip())


def puzzle_view(attempt: PuzzleAttempt, top: Child = None, when_done: Child = None) -> Html:
    """Once it is solved, the solution takes the table."""
    played = turn.turn_strip(_("This turn"), attempt.moves)
    if attempt.done and played:
        left = bool(attempt.hand) and hand_area(Row(attempt.hand))
        felt = tag("div.felt.roomy.solution", played, left, data_key="felt")
    else:
        playing = not (attempt.done or attempt.is_astray)
        felt = turn.felt(attempt, None, playing=playing, calls=False)
    side: Child = finish(stars_for(attempt.stumbles)), when_done
    if not attempt.done:
        side = (
            attempt.feedback.text != attempt.prompt and tag("p.goal", attempt.prompt),
            sum_pictures(attempt.feedback.picture) or played,
            _buttons(attempt),
        )
    return join(bubble(attempt.feedback), stage(felt, top, side))


def _buttons(attempt: PuzzleAttempt) -> Html:
    if not attempt.is_astray:
        return row(hint_button(attempt.hint), turn.done_button(attempt))
    label = _("Take it back")
    return row(
        button(
            "undo",
            label,
            attempt.take_back,
            "btn.primary",
            icon="undo",
            once=True,
            data_autofocus=True,
            data_rewinds=True,
        )
    )


class PuzzleView(MarkedView):
    """A table on which the learner plays a puzzle, with stars at the end."""

    def __init__(self, desk: Desk, puzzle: Puzzle, id: str | None) -> None:
        super().__init__(desk, id, puzzle.hand, puzzle.center)
        self.attempt = PuzzleAttempt(puzzle)
        self.set_exercise(self.attempt)

    def render(self) -> Html:
        return frame(puzzle_view(self.attempt), self.marks_and_footer())

    def describe(self) -> str:
        text = _("Puzzle: get rid of the most cards of {hand} on {center}.")
        return text.format(hand=self.attempt.puzzle.hand, center=self.attempt.puzzle.center)

    def picture(self) -> Html:
        return table_svg(self.attempt.table.center, self.attempt.hand)


class PlayPuzzle(MarkedBlock):
    """The block of `lessons.puzzle`."""

    def __init__(
        self, hand: CardsLike, center: CardsLike, rules: Rules | str, id: str | None
    ) -> None:
        super().__init__(id)
        self.puzzle = most_cards(read_table(hand, center, rules), as_rules(rules))

    def make_view(self, desk: Desk) -> PuzzleView:
        return PuzzleView(desk, self.puzzle, self.id)

    def submit(self, view: PuzzleView, move: Move | str) -> None:
        """Make one move, as a learner does. One that is illegal or misses the goal is explained.

        Args:
            move: A move or its text: "R3+B4 on R7", "end", "lay G5" or "draw".
        """
        view.attempt.try_move(move if isinstance(move, Move) else read_move(move))
