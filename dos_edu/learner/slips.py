"""The list of slips: their stored ids, what a teacher calls each kind, and what to do about it."""

from collections import Counter
from typing import NamedTuple

from dos_edu.i18n import N_
from dos_edu.learner.progress import Progress


class SlipKind(NamedTuple):
    """A kind of mistake: the slips that belong to it, its name, and what a teacher can do."""

    ids: str
    name: str
    remedy: str


# fmt: off
KINDS = (
    SlipKind("off-by-one", N_("Off by one"),
             N_("Count on with a ten frame. The first count is the next number.")),
    SlipKind("too-high too-low no-match", N_("Well above or below the total"),
             N_("Start from the larger card and ask how many more are needed.")),
    SlipKind("difference", N_("Subtracts instead of adding"),
             N_("Draw a number bond: the center card is the whole, the two cards are its parts.")),
    SlipKind("whole-for-part", N_("Gives the whole for the missing part"),
             N_("Cover one part of a row of counters and ask what is hidden.")),
    SlipKind("color-only", N_("Matches by color, not by number"),
             N_("Say the numbers aloud first. Look at the color afterward.")),
    SlipKind("three-cards", N_("Plays three cards on one"),
             N_("Hold one card in each hand: two is the most.")),
    SlipKind("same-pair", N_("Takes 3 + 4 and 4 + 3 for two pairs"),
             N_("Swap two cards on the table and ask whether the total has changed.")),
    SlipKind("missed-pair missed-match", N_("Overlooks a match"),
             N_("Sort the hand, then try the smallest card with each of the others.")),
    SlipKind("wild-dos missed-wild-dos", N_("Forgets that a Wild DOS is a 2"),
             N_("Show the card: it takes any color, but always counts as 2.")),
    SlipKind("wild-number wild-as-zero wild-above-ten", N_("Uses a # as 0 or above 10"),
             N_("Ask which number from 1 to 10 the # stands for.")),
    SlipKind("half-color no-bonus refill-first", N_("Unsure of the color bonus"),
             N_("Play one color match slowly: check every card's color, refill, then lay a card.")),
    SlipKind("one-draw draw-or-match must-act must-lay draw-first matching-over nothing-to-pass "
             "not-in-hand not-in-center over", N_("Unsure of the steps of a turn"),
             N_("Put the steps on the board: match or draw, refill the row, take the bonus.")),
    SlipKind("missed-call missed-catch catch-first", N_("Misses a call of “DOS!”"),
             N_("Count the cards in the hand aloud after every play.")),
    SlipKind("wild-points", N_("Scores wild cards at face value"),
             N_("Write the points for the wild cards on the board and score a hand together.")),
    SlipKind("wilds-swapped", N_("Mixes up the points of the two wild cards"),
             N_("Lay the two cards on the table, and put tens beside each.")),
    SlipKind("part-first", N_("Starts a subtraction with a part"),
             N_("Lay out the whole as counters, and then take one part away.")),
    SlipKind("whole-as-part", N_("Adds the whole to one of its parts"),
             N_("Draw a number bond, and ask which card is the whole before writing a sum.")),
    SlipKind("part-for-whole", N_("Subtracts when the whole is missing"),
             N_("Hide some counters, take 3 away and show 4. Ask how many there were at first.")),
    SlipKind("same-part", N_("Repeats the part that is given"),
             N_("Cover the counters that are taken away, and count those that can be seen.")),
    SlipKind("stopped-at-ten moved-twice", N_("Makes ten, but loses track of the rest"),
             N_("Move real counters between two ten frames, and count what stays behind.")),
    SlipKind("lost-ten", N_("Loses or gains a ten"),
             N_("Trade ten ones for a rod, and count the rods before the ones.")),
    SlipKind("swapped-digits ten-and-ones", N_("Writes 13 as 31 or 103"),
             N_("Lay a 3 over the 0 of a 10, and say “one ten and three ones”.")),
    SlipKind("skipped-card card-twice", N_("Skips a card, or counts one twice"),
             N_("Turn each card over as it is counted, and say the total so far.")),
    SlipKind("sheds-less other-move", N_("Plays a legal move that misses the goal"),
             N_("Find every match before choosing one.")),
    SlipKind("counted-twice paired-with-itself halved-first",
             N_("Counts a pair twice, or a card with itself"),
             N_("List the pairs of four cards in a grid, and cross out those that do not count.")),
    SlipKind("no-card-reused missed-equal-addends missed-two-wilds missed-wilds missed-doubles "
             "missed-choice used-zero other-deck", N_("Leaves out a case, or counts a false one"),
             N_("List the kinds of cases before counting any of them.")),
    SlipKind("added-piles multiplied-cases", N_("Mixes up the sum and product rules"),
             N_("Ask whether it is “this or that” (add) or “this and that” (multiply).")),
    SlipKind("counted-bonds one-pair cards-for-pairs per-match added-values constant-term",
             N_("Counts something other than what is asked"),
             N_("Write down one example of the thing to be counted.")),
    SlipKind("center-still-in-deck hand-still-in-deck with-replacement",
             N_("Forgets that dealt cards have left the deck"),
             N_("Deal from a real deck and count what is left after each card.")),
    SlipKind("complement", N_("Gives the chance of the opposite"),
             N_("Name the event in words, and estimate its chance before calculating.")),
    SlipKind("added-overlapping added-chances dropped-overlap assumed-independent",
             N_("Mishandles events that overlap"),
             N_("Draw a Venn diagram and fill in the overlap first.")),
    SlipKind("count-for-share odds-for-chance percent-sign missing-percent rounded",
             N_("Writes a chance in the wrong form"),
             N_("Write one chance as an exact fraction, a decimal and a percentage.")),
    SlipKind("no-square-root no-square margin-not-squared", N_("Misjudges the margin of error"),
             N_("Run 100, 400 and 1,600 rounds, and watch the margin halve each time.")),
)
# fmt: on
OTHER = SlipKind("", N_("Other slips"), "")
SLIPS = {slip: kind for kind in KINDS for slip in kind.ids.split()}


def kind_of(slip: str) -> SlipKind:
    """Files from a later release may hold slips that this one does not know."""
    return SLIPS.get(slip, OTHER)


def slips_of(progress: Progress) -> Counter[SlipKind]:
    counts: Counter[SlipKind] = Counter()
    for slip, times in progress.slips.items():
        counts[kind_of(slip)] += times
    return +counts
