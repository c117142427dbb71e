"""A guide through one round with real cards. It cannot see the table, so it asks what happened."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from dos_edu.activities.rules.rulebook import picture_html
from dos_edu.art.markup import Html, join, tag
from dos_edu.i18n import N_, _
from dos_edu.learner.feedback import Feedback
from dos_edu.ui import controls as ui

FIRST, REFEREE, PAD = "dealer", "referee", "pad"
MAX_BACK = 50


class Step(NamedTuple):
    """What to do now. `pictures` are as in the rulebook, and each answer names what follows it."""

    title: str
    text: str
    pictures: tuple[str, ...]
    answers: dict[str, str]
    note: str = ""


_NEXT = N_("Next")
_CALL = N_("The moment you hold exactly two cards, call “DOS!”")
_WILDS = N_("A Wild DOS is a 2 of any color. A Wild # is any number from 1 to 10.")
_PILE = N_("If the draw pile runs out, shuffle the discards to make a new one.")
_CLEAR = N_("Put the matched cards on a discard pile. Fill the center row up to two cards.")

STEPS = {
    FIRST: Step(
        N_("Who deals?"),
        N_("Sit two to four around a table. Everyone draws a card, and the highest number deals."),
        ("G4 B9 Y6",),
        {"deal": _NEXT},
        N_("A Wild # counts 0 here. Guides differ on the Wild DOS, and we count it as 2."),
    ),
    "deal": Step(
        N_("Deal"),
        N_("Shuffle all the cards, and deal seven to each player. Keep your cards secret."),
        ("? ? ? ? ? ? ?",),
        {"center": _NEXT},
    ),
    "center": Step(
        N_("Center row"),
        N_("Put the rest face down: that is the draw pile. Turn two cards face up beside it."),
        ("? | R7 Y4",),
        {"turn": _NEXT},
        N_("The player on the dealer's left starts."),
    ),
    "turn": Step(
        N_("Your turn"),
        N_("Can you match a center card? Use one card with its number, or two that add up to it."),
        ("B7 → R7", "G3 + Y4 → R7"),
        {"match": N_("I have a match"), "draw": N_("I have no match"), REFEREE: N_("Help me look")},
        _WILDS,
    ),
    "draw": Step(
        N_("Draw a card"),
        N_("Take one card from the draw pile. Can you match a center card now?"),
        ("? → G9",),
        {"match": N_("I have a match"), "lay": N_("I have no match"), REFEREE: N_("Help me look")},
        _PILE,
    ),
    "lay": Step(
        N_("Lay a card"),
        N_("Lay any one of your cards face up in the center row."),
        ("R7 Y4 | G9",),
        {"count": _NEXT},
        _CALL,
    ),
    "match": Step(
        N_("Play your match"),
        N_("Put it on the center card. You may match the other center cards too, each once."),
        ("G3 + Y4 → R7", "B4 → Y4"),
        {"color": _NEXT},
        _CALL,
    ),
    "color": Step(
        N_("Look at the colors"),
        N_("In one of your matches, do all the cards have the same color?"),
        ("R7 → R7", "R3 + R4 → R7"),
        {
            "clear": N_("No, the colors differ"),
            "clear-single": N_("Yes, I played one card"),
            "clear-double": N_("Yes, I played two cards"),
        },
        N_("A Wild DOS can be any color. If you have both kinds of match, choose two cards."),
    ),
    **{
        name: Step(N_("Clear the table"), _CLEAR, ("? → R9 B1",), {following: _NEXT}, _PILE)
        for name, following in (
            ("clear", "count"),
            ("clear-single", "bonus"),
            ("clear-double", "others-draw"),
        )
    },
    "others-draw": Step(
        N_("Everyone else draws"),
        N_("For each color match that you made with two cards, everyone else draws one card."),
        ("R3 + R4 → R7", "? ? ?"),
        {"bonus": _NEXT},
    ),
    "bonus": Step(
        N_("Your bonus"),
        N_("For each color match, you may now lay one card in the center row."),
        ("R9 B1 | Y8",),
        {"count": _NEXT},
        _CALL,
    ),
    "count": Step(
        N_("Count your cards"),
        N_("How many cards do you hold now?"),
        ("? ? ? ? ?",),
        {
            "pass": N_("One, or more than two"),
            "call": N_("Exactly two"),
            "won": N_("No cards left"),
        },
    ),
    "call": Step(
        N_("Two cards left"),
        N_("Call “DOS!” when you hold exactly two cards. If you are caught without it, draw two."),
        ("Y9 B1",),
        {"pass": _NEXT},
    ),
    "pass": Step(
        N_("Next player"),
        N_("Your turn is over. The player on your left goes next."),
        ("? ? ? → ? ? ?",),
        {"turn": N_("Start the next turn")},
    ),
    "won": Step(
        N_("You won the round!"),
        N_("Everyone else shows their cards. You score them all, and the score pad adds them up."),
        ("B5 + G3 + R10 = 18",),
        {PAD: N_("Score pad"), "deal": N_("Play another round")},
        N_("The winner deals the next round."),
    ),
}


class FirstRound:
    """`path` has the latest steps, for going back. `leave` opens the referee or the score pad."""

    def __init__(self) -> None:
        self.path = [FIRST]

    def restore(self, path: list[str]) -> None:
        self.path = [name for name in path if name in STEPS] or [FIRST]

    def go(self, name: str) -> None:
        self.path = [*self.path[-MAX_BACK:], name]

    def render(self, leave: Callable[[str], object]) -> Html:
        here = self.path[-1]
        step = STEPS[here]

        def answer(name: str, label: str) -> Html:
            key, action = f"{here}-{name}", partial(self.go if name in STEPS else leave, name)
            if len(step.answers) == 1 or name == PAD:
                return ui.primary(key, _(label), action, once=True)
            return ui.button(key, _(label), action, once=True)

        felt = tag(
            "div.felt.roomy.guide",
            tag("h2", _(step.title)),
            tag("div.pictured", map(picture_html, step.pictures), aria_hidden=True, data_key=here),
            step.note and tag("p.caption", _(step.note)),
            ui.row(answer(*each) for each in step.answers.items()),
            data_harmless=True,
        )
        has_begun = len(self.path) > 1
        back = ui.button("back", _("Back"), self.path.pop, "btn.quiet", icon="undo")
        begin = partial(self.go, FIRST)
        again = ui.button("begin", _("Start again"), begin, "btn.quiet", icon="again")
        ways_back = tag("div.row", has_begun and back, here != FIRST and again, data_harmless=True)
        return join(ui.bubble(Feedback(_(step.text))), felt, ways_back)
