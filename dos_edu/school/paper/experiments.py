"""The paper forms of the blocks in which a learner tries things out."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from dos_edu.art.charts import interval_chart
from dos_edu.art.markup import Child, Html, tag
from dos_edu.art.prose import prose
from dos_edu.blocks.deck import DeckView, PickDeck
from dos_edu.blocks.explore import Explore, Options
from dos_edu.blocks.explorer import ChanceExplorer
from dos_edu.blocks.lab import SECONDS_IN_CLASS, BotLab, Experiment
from dos_edu.blocks.outputs import drawn
from dos_edu.blocks.simulate import Simulate, SimulationView
from dos_edu.errors import DosError
from dos_edu.game.card import NUMBERS
from dos_edu.game.rules import Rules
from dos_edu.i18n import _, decimal, ngettext, percent
from dos_edu.maths.sampling import Trial
from dos_edu.maths.simulation import interval
from dos_edu.school.paper.forms import (
    Form,
    ask,
    blank,
    card_places,
    form_of,
    lines,
    open_ended,
    remark,
    view_of,
)
from dos_edu.school.paper.pages import card_row, card_table

HANDS = 20  # About ten minutes of shuffling and dealing.
RUNS = (100, 100, 1000)
MOST_SETTINGS = 4


@form_of.register
def _simulation(block: Simulate) -> Form:
    return _tally_sheet(block.trial, asks=block.guess)


@form_of.register
def _explorer(block: ChanceExplorer) -> Form:
    if isinstance(view := view_of(block), SimulationView):
        return _tally_sheet(view.trial, asks=True)
    task = _("Set up a table of your own with real cards. Deal {count} hands, and keep a tally.")
    center = tag("figure", tag("figcaption", _("Center")), card_places(2))
    table = tag("div.terms", center, tag("div", blank(_("Cards in hand")), blank(_("Look for"))))
    body = ask(task.format(count=HANDS)), _unusual(block.rules), table, _tally(has_condition=False)
    return Form(body, open_ended())


def _tally_sheet(trial: Trial, *, asks: bool) -> Form:
    if trial.problem:
        raise DosError(trial.problem)
    space, has_condition = trial.space, trial.given is not None
    steps = [
        bool(space.center) and _("Take the center row out of the deck."),
        ngettext(
            "Shuffle, deal {size} card, and note the result. Then put it back.",
            "Shuffle, deal {size} cards, and note the result. Then put them back.",
            space.hand_size,
        ).format(size=space.hand_size),
        has_condition and _("A hand that does not meet the condition is set aside."),
        _("Deal {count} hands in all.").format(count=HANDS),
    ]
    terms = {_("Look for") if trial.is_event else _("Keep track of"): trial.asked}
    listed = [
        tag("p", tag("b", name, ": "), str(words))
        for name, words in (terms | {_("Given"): trial.given} if has_condition else terms).items()
    ]
    guess = asks and blank(
        _("Your guess for the share") if trial.is_event else _("Your guess for the average"),
        "%" * trial.is_event,
    )
    body = (
        ask(_("Try it with real cards.")),
        tag("p", " ".join(step for step in steps if step)),
        _unusual(space.rules),
        tag("div.terms", bool(space.center) and card_table(space.center, ()), tag("div", listed)),
        guess,
        _tally(has_condition=has_condition) if trial.is_event else _log(),
    )
    return Form(body, _exact(trial), is_guess=asks)


def _unusual(rules: Rules) -> Child:
    """The cards to put together, unless they are those in the box."""
    copies = Counter(rules.deck)
    if copies == Counter(Rules().deck):
        return None
    piles = (tag("span", card_row([card]), f"×{count}") for card, count in copies.items())
    return tag("figure.copies", tag("figcaption", _("Use this deck:")), tag("div", piles))


def _grid(kind: str, headings: list[str], rows: list[list[Child]]) -> Html:
    """Each row begins with its name, and is filled up with empty cells."""
    body = (
        tag(
            "tr",
            tag("th", name),
            (tag("td", c) for c in [*row, *[""] * len(headings)][: len(headings)]),
        )
        for name, *row in rows
    )
    return tag(f"table.ruled.{kind}", tag("tr", tag("th"), (tag("th", h) for h in headings)), body)


def _tally(*, has_condition: bool) -> Html:
    names = [_("Hands that have it"), _("Hands that do not"), *[_("Set aside")] * has_condition]
    share = _("Share of the hands kept") if has_condition else _("Share that have it")
    headings = [_("Tally"), _("You"), _("The class")]
    rows: list[list[Child]] = [[name] for name in names]
    return _grid("tally", headings, [*rows, [share, "–"]])


def _log() -> Child:
    boxes = tag("div.log", (tag("i", number + 1) for number in range(HANDS)))
    rows: list[list[Child]] = [[_("You")], [_("The class")]]
    return boxes, _grid("totals", [_("Total"), _("Hands counted"), _("Average")], rows)


def _exact(trial: Trial) -> Child:
    if trial.mean is None or trial.exact is None:
        return remark(
            _("This is too much work to count exactly. The more hands, the better the estimate.")
        )
    vary = remark(_("The pupils' results vary. Those of the whole class tend to come closer."))
    if trial.is_event:
        share = percent(trial.mean, 2)
        sign = "" if share[0] in "<>" else "= " if (trial.mean * 10**4).denominator == 1 else "≈ "
        return tag("p", _("Exact chance"), ": ", tag("b", f"{trial.mean} {sign}{share}")), vary
    return tag("p", _("Expected value"), ": ", tag("b", drawn(trial.mean).text)), vary


@form_of.register
def _deck(block: PickDeck) -> Form:
    return Form(
        (ask(_("How many cards go in each pile of your deck?")), _piles(block)), open_ended()
    )


def _piles(block: PickDeck) -> Html:
    view, names = view_of(block), [*map(str, NUMBERS), "#", "DOS"]
    assert isinstance(view, DeckView)
    sizes = [len(view.pile(name)) for name in names]
    rows: list[list[Child]] = [[_("At the start"), *sizes, sum(sizes)], [_("Your deck")]]
    return _grid("pile-sizes", [*names, _("Total")], rows)


@form_of.register
def _explore(block: Explore) -> Form:
    """Paper has no sliders, so it shows what a few settings give."""
    sliders = {name: each for name, each in block.controls.items() if isinstance(each, Options)}
    decks = {name: each for name, each in block.controls.items() if isinstance(each, PickDeck)}
    shown, failures = [], []
    for setting in sorted(islice(_settings(sliders), MOST_SETTINGS), key=lambda s: [*s.values()]):
        values = {name: sliders[name].values[place] for name, place in setting.items()}
        output = block.output(values | {name: deck.rules for name, deck in decks.items()})
        caption = [
            tag("span", prose(block.labels[name]), ": ", tag("b", sliders[name].name_at(place)))
            for name, place in setting.items()
        ]
        if 'class="failure"' in output.html:
            failures.append(output.text)
        else:
            shown.append(tag("figure", tag("figcaption", caption), tag("div.drawn", output.html)))
    if not shown:
        raise DosError(failures[0])
    outputs = tag("div.settings", shown)
    if not decks:
        return Form(outputs)
    note = tag("p.remark.lead", _("With the deck as it is at the start:"))
    task = ask(_("How many cards go in each pile of your deck?"))
    return Form((task, [_piles(deck) for deck in decks.values()], note, outputs), open_ended())


def _settings(sliders: dict[str, Options]) -> Iterator[dict[str, int]]:
    """The start, and then each control by itself at its ends and in between."""
    start = {name: each.first for name, each in sliders.items()}
    yield start
    seen = [start]
    for part in (1, 0, 1 / 3, 2 / 3):
        for name, each in sliders.items():
            if (setting := start | {name: round(part * (len(each.values) - 1))}) not in seen:
                seen.append(setting)
                yield setting


def played(block: Experiment, seed: int) -> Iterator[Form | None]:
    """Nobody can play a thousand rounds by hand, so the bots play now. The form comes last."""
    lab, verdicts = BotLab(block.bots, block.measure, seed, block.rules), []
    for size in RUNS:
        lab.start(size)
        while lab.running:
            lab.step(SECONDS_IN_CLASS)
            yield None
        if lab.failure:
            raise DosError(lab.failure)
        verdicts.append(tag("li", tag("b", decimal(size), ": "), lab.feedback.text))
    runs = [(lab.wins(run.results), run.results.rounds) for run in lab.runs]
    rows = [(decimal(rounds), wins / rounds, interval(wins, rounds)) for wins, rounds in runs]
    chart = interval_chart(
        rows, lab.fair, (_("Rounds"), _("Won by {name}").format(name=lab.subject))
    )
    heading = _("Experiment: {bots}").format(bots=" – ".join(lab.names))
    question = _("A computer has played these runs. Which of them show a difference?")
    luck = remark(_("Even with equal chances, about one run in 20 shows a difference."))
    body = tag("p.ask", heading), chart, tag("p", question), lines(1)
    yield Form(body, (tag("ul", verdicts), luck))
