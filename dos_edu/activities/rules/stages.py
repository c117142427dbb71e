"""The stages of the rules course. Their ids are stored in progress files, and never change."""

from collections.abc import Callable
from dataclasses import dataclass

from dos_edu.blocks.puzzle import MOST, Puzzle
from dos_edu.game.card import WILD_DOS, Cards
from dos_edu.game.game import highest
from dos_edu.i18n import N_


@dataclass(frozen=True)
class Spot:
    """A row of cards of which one is to be tapped. `trap` is the index of the tempting one."""

    prompt: str
    cards: str
    answer: Callable[[Cards], int]
    trap: int
    reason: str
    moral: str


@dataclass(frozen=True)
class HandToScore:
    """A hand to score."""

    prompt: str
    cards: str
    moral: str = ""


Position = Puzzle | Spot | HandToScore


@dataclass(frozen=True)
class Stage:
    """A part of the rules course, with the positions that teach one rule.

    `check` stands for it in the final check. The `essential` stages are enough to play a game.
    """

    id: str
    title: str
    cards: str
    positions: tuple[Position, ...]
    check: Position | None = None
    essential: bool = False
    with_calls: bool = False  # The buttons for calling and catching are on the table.
    guided: tuple[int, ...] = (0,)  # The positions that bring a new rule, and show their moves.


_MATCH = N_("Find a match.")
_TURN = N_("Play your whole turn.")
_BONUS = N_("Make a color match, and use your bonus.")
_REFILL = N_("The matched cards are put away, and the row is filled up to two.")

# fmt: off
_RULE_STAGES = (
    Stage("deck", N_("The cards"), "R1 W2 B#", essential=True, positions=(
        Spot(N_("Cards have four colors and numbers up to 10. The 2 is special: find it!"),
             "R1 Y4 W2 G7 B# B10", lambda cards: cards.index(WILD_DOS), trap=4,
             reason=N_("Look for the dark card with all four shapes."),
             moral=N_("That is the Wild DOS. It is a 2 of any color.")),
        Spot(N_("One more card is wild. It has a color but no number. Find it!"),
             "G3 W2 R9 Y# B6", lambda cards: [c.number for c in cards].index(None), trap=1,
             reason=N_("That card has a number. Look for the # sign."),
             moral=N_("That is a Wild #. It can be any number from 1 to 10.")),
        Spot(N_("2 to 4 can play. Each draws a card, and the highest deals. Tap that card."),
             "W2 G# R6 B4", lambda cards: highest(dict(enumerate(cards)))[0], trap=1,
             reason=N_("In this draw a # counts 0 and a Wild DOS counts 2."),
             moral=N_("The dealer gives 7 cards each and lays two face up: the center row. "
                      "The player on the dealer's left starts.")),
    )),
    Stage("single", N_("Single match"), "B5 R5", essential=True, guided=(0, 2, 3), positions=(
        Puzzle(N_("Get rid of all your cards to win! Tap your 5, then the 5 in the center."),
             "B5 G8 Y10 R7 G9 B8 Y6", "R5 Y3", "single", "G8 on R5", "too-high",
             opponent="Y8 B9 G10 Y6 B8 R1 G4", moral=N_("The same number always matches.")),
        Puzzle(N_("Find a card with the same number as a center card."),
             "R6 Y9 B10 G7 R8", "G9 B4", "single", "R6 on G9", "too-low"),
        Puzzle(N_("You may match both center cards in one turn. Do that, then tap “Done”."),
             "B6 R4 Y9 G10 B8 R7", "Y6 G9", "match match end", "B6 on Y6; end", "other-move",
             pile="G1 R3", moral=_REFILL),
        Puzzle(N_("Same number and same color? Match it and tap “Done”. Then lay a bonus card."),
             "Y8 R9 B10 G6 R7", "Y8 B3", "color lay", "Y8 on Y8; lay R9", "refill-first",
             pile="G5", moral=N_("The number must fit. Color only earns a bonus.")),
    ), check=Puzzle(_MATCH, "G9 Y8 B6 R10", "R6 B3", "match", "G9 on R6", "too-high")),
    Stage("double", N_("Double match"), "R3 B4 G7", essential=True, guided=(0, 3), positions=(
        Puzzle(N_("Two cards can add up to a center card. Tap 3 and 4, then the 7."),
             "R3 B4 Y9 G10 R8", "G7 Y1", "double", "R3 on G7", "too-low"),
        Puzzle(N_("Find two cards that add up to a center card."),
             "Y5 R1 G3 B9 R10", "B8 G7", "double", "B9+R1 on B8", "difference"),
        Puzzle(N_("Never more than two cards! Which two add up to a center card?"),
             "R1 G3 Y5 B4 G10", "Y9 B6", "double", "R1+G3+Y5 on Y9", "three-cards"),
        Puzzle(N_("Two cards in the center card's color: you lay a card, and the others draw one."),
             "G3 G5 R9 B10 Y7 R6", "G8 Y4", "double_color lay end", "G3 on G8", "color-only",
             pile="B1", moral=N_("Look: the other player had to draw a card.")),
    ), check=Puzzle(_MATCH, "R4 G6 B9 Y7 R8", "Y10 B5", "match", "R4+Y7 on Y10", "off-by-one")),
    Stage("color-alone", N_("Color is not enough"), "R8 R3", positions=(
        Puzzle(N_("The same color is no match. The number must fit!"),
             "R8 R9 B3 R10 G7", "R3 G5", "match", "R8 on R3", "color-only"),
        Puzzle(_MATCH, "B7 B9 Y1 G5 B10", "B6 R4", "match", "B7 on B6", "color-only"),
    ), check=Puzzle(_MATCH, "G8 G10 R1 Y3 G9", "G4 B7", "match", "G8 on G4", "color-only")),
    Stage("both", N_("Both center cards"), "Y6 G9", positions=(
        Puzzle(N_("You may match every center card, each one once. Match both!"),
             "B6 R4 Y5 G10 B8 R7", "Y6 G9", "match match", "B6 on Y6; draw", "draw-or-match"),
        Puzzle(N_("Match both center cards. Think before you use your 5."),
             "Y5 R1 G4 B3 R9 G10 Y6", "R5 G8", "match match", "Y5 on R5", "other-move"),
    ), check=Puzzle(N_("Match both center cards."), "G7 R3 B1 Y9 R10 G8", "B7 Y4", "match match",
                  "G7 on B7; draw", "draw-or-match")),
    Stage("single-color", N_("Color bonus"), "G4 G4", positions=(
        Puzzle(N_("Same number and same color earns a bonus: lay any card in the center row."),
             "G4 R9 B10 Y8 R7", "G4 B1", "color lay", "G4 on G4; lay R9", "refill-first",
             pile="Y3", moral=N_("One more card gone! You may also skip a bonus.")),
        Puzzle(
            _BONUS, "R6 B6 G9 Y10 R8", "B6 Y3", "color lay", "R6 on B6", "other-move", pile="G5"
        ),
    ), check=Puzzle(_BONUS, "B8 Y8 R10 G9 R7", "Y8 G3", "color lay", "B8 on Y8", "other-move")),
    Stage("double-color", N_("Double color bonus"), "B1 B5 B6", positions=(
        Puzzle(N_("Two cards in the center card's color: you lay a card, and the others draw one."),
             "B1 B5 R9 G10 Y8 R7", "B6 Y4", "double_color lay end", "B1 on B6", "color-only",
             pile="R3", moral=N_("Look: the other player had to draw a card.")),
        Puzzle(N_("Make a double color match. One card of the color is not enough."),
             "R3 G4 R4 B10 Y9", "R7 G1", "double_color", "R3+G4 on R7", "half-color"),
    ), check=Puzzle(N_("Make a double color match."), "Y4 G5 Y5 R10 B8", "Y9 B3", "double_color",
                  "Y4+G5 on Y9", "half-color")),
    Stage("draw", N_("No match"), "Y9 G10", essential=True, positions=(
        Puzzle(N_("No match? Draw a card. Still no match? Lay one card in the center row."),
             "R8 G9 Y10 B7", "B3 G5", "draw lay end", "lay R8", "draw-first", pile="Y6",
             moral=N_("The center row has grown. It can be any length.")),
        Puzzle(N_("Draw a card. If you have a match then, you may play it."),
             "B5 G10 Y9 R6", "G8 Y4", "draw match", "draw; draw", "one-draw", pile="R3"),
        Puzzle(_TURN, "Y7 B8 R10 G6", "R4 B1", "end", "draw; end", "must-lay", pile="G9"),
    ), check=Puzzle(_TURN, "G7 R9 B10 Y9", "Y5 R3", "end", "end", "must-act", pile="B6")),
    Stage("end-of-turn", N_("End of the turn"), "R4 Y7", positions=(
        Puzzle(N_("Make a match, then tap “Done”. Watch the center row."),
             "B7 G9 R10 Y8", "Y7 R4", "match end", "B7 on Y7; lay G9", "no-bonus", pile="G1",
             moral=_REFILL),
        Puzzle(N_("The row is filled up before your bonus. Make a color match and use the bonus."),
             "R5 B9 G8 Y10 B7", "R5 G3", "color lay end", "R5 on R5; end; B9 on Y9",
             "matching-over", pile="Y9",
             moral=N_("New center cards always wait for the next turn.")),
    )),
    Stage("wild-dos", N_("Wild DOS"), "W2", positions=(
        Puzzle(N_("A Wild DOS is always a 2. Use it in a sum."),
             "W2 B5 G9 R10 Y8", "R7 G4", "W2", "W2 on R7", "wild-dos"),
        Puzzle(N_("It takes any color you like. Make a double color match."),
             "G6 W2 R6 B10 Y9", "G8 B5", "double_color", "R6+W2 on G8", "other-move"),
        Puzzle(N_("In the center it is a 2 too, in the color you choose. Match it."),
             "Y1 R7 Y1 G9 B8", "W2 R5", "W2", "R7 on W2", "wild-dos"),
    ), check=Puzzle(_MATCH, "W2 Y4 G10 R9 B9", "B6 G3", "match", "W2 on G3", "wild-dos")),
    Stage("wild-number", N_("Wild #"), "G#", positions=(
        Puzzle(N_("A # is any number from 1 to 10. Play it on a center card."),
             "G# R10 B9 Y10", "Y6 B8", "#", "G#+B9 on B8", "wild-number"),
        Puzzle(N_("Use the # in a sum. It is never 0."),
             "B# Y7 R4 G10 R9", "G7 Y3", "# double", "B#+Y7 on G7", "wild-number"),
        Puzzle(N_("A # in the center can be up to 10. Play two cards on it."),
             "R6 B5 G4 Y9 B10", "Y# R3", "# double", "R6+B5 on Y#", "wild-number"),
    ), check=Puzzle(N_("Make a double match."), "R# G5 B3 Y10 G9", "Y5 G1", "double",
                  "R#+G5 on Y5", "wild-number")),
    Stage("calling", N_("Call “DOS!”"), "R10 B3", essential=True, with_calls=True, positions=(
        Puzzle(N_("Make a match. When you hold two cards, call “DOS!” before you tap “Done”."),
             "B4 G9 R10", "Y4 B7", "match call end", "B4 on Y4; end", "missed-call",
             moral=N_("If you forget and are caught, you draw two cards.")),
        Puzzle(N_("Two cards count even in the middle of a turn. Match both, and call."),
             "R6 G8 Y10", "B6 Y8", "match match call end", "R6 on B6; G8 on Y8; end",
             "missed-call"),
        Puzzle(N_("The other player has just played. Did they forget something?"),
             "G3 B7 R9 Y5", "R8 Y3", "catch", "G3 on Y3", "missed-catch", pile="G6",
             opponent="Y8 B9 G10", before="Y8 on R8; end",
             moral=N_("Caught! They draw two cards. Catch before the next turn starts.")),
    ), check=Puzzle(_TURN, "Y1 G5 B9 R10", "R6 G3", "match call end", "Y1+G5 on R6; end",
                  "missed-call")),
    Stage("scoring", N_("Going out and scoring"), "B9 W2 R#", positions=(
        Puzzle(N_("Play your last cards to win the round!"),
             "R1 G3 B9", "Y4 R9", "out", "R1+G3 on R9", "too-low",
             moral=N_("You went out! Laying your last card as a bonus counts too.")),
        HandToScore(
            N_("You score the cards that the others hold. Add up their numbers."), "R3 B5 G10"
        ),
        HandToScore(N_("A Wild DOS is worth 20 points, and a # is worth 40. What do you score?"),
               "W2 Y# B4", moral=N_("The first to reach 200 points wins the game.")),
    ), check=HandToScore(N_("You went out. What do you score for these cards?"), "G7 W2 R1")),
)

_PUZZLES = Stage("puzzles", N_("Play the most cards"), "Y1 Y4 Y5", guided=(), positions=(
    Puzzle(MOST, "R7 B3 G4 Y5 R1 G10 Y9", "Y7 B6", "best", "R7 on Y7", "sheds-less"),
    Puzzle(MOST, "G3 G5 R3 B7 Y4 R10 B9", "G8 Y10", "best", "R10 on Y10", "sheds-less"),
    Puzzle(MOST, "R4 W2 B3 R5 G9 Y10 G8 Y7", "R6 B5", "best", "R4+W2 on R6; end", "sheds-less"),
    Puzzle(MOST, "B# B4 G1 Y6 R8 Y3 G9 R10", "B7 Y9 R5", "best", "B#+B4 on B7", "sheds-less"),
))
# fmt: on

FINAL_CHECK = Stage(
    "final-check",
    N_("Final check"),
    "R10 Y10 G10",
    tuple(stage.check for stage in _RULE_STAGES if stage.check),
    with_calls=True,
    guided=(),
)
STAGES = (*_RULE_STAGES, _PUZZLES, FINAL_CHECK)
