"""The problems on a worksheet, and the code that names it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations, cycle, islice
from math import comb
from random import Random
from string import ascii_uppercase

from dos_edu.activities.sums.families import FAMILY_LEVELS, family_questions
from dos_edu.activities.sums.levels import LEVELS, Level, level_deal
from dos_edu.activities.sums.path import SCORING_RULES
from dos_edu.activities.sums.questions import facts_of, missing_card, missing_cards
from dos_edu.activities.sums.scoring import SCORING_LEVELS, scoring_hands, scoring_task
from dos_edu.blocks.card_sum import TappedSum
from dos_edu.blocks.missing_card import MissingCard
from dos_edu.blocks.scoring import ScoreHand
from dos_edu.errors import DosError
from dos_edu.game.card import Card, Cards, Color, color_name, is_wild
from dos_edu.game.dealing import Deal, as_seed, next_seed, pick, shuffled
from dos_edu.game.matching import double_matches, fit
from dos_edu.game.rules import PRESETS, Rules, require_choice, require_whole_number
from dos_edu.i18n import N_, _
from dos_edu.learner.standing import FACTS, Fact
from dos_edu.school.class_lists.rows import MAX_NAMES

DEALS, GAPS = 4, 10
SCORED = {"two-cards": 10, "three-cards": 10, "whole-hands": 6}
SHAPES = dict(zip(Color, "♥★▲◆", strict=True))
_FACES = tuple(card for card in dict.fromkeys(PRESETS["numbers-only"].deck) if not is_wild(card))


@dataclass(frozen=True)
class Problem:
    """One numbered item on a worksheet. The cards are shown again only when they change."""

    center: Cards
    hand: Cards
    answers: tuple[str, ...]
    question: str = ""
    given: Card | None = None
    lines: tuple[str, ...] = ()  # To fill in, with a box for each question mark.


def written(card: Card) -> str:
    """A card as an answer key writes it, so that it reads the same in black and white."""
    return f"{card.number or '#'}{SHAPES[card.color] if card.color else 'W'}"


def sums(seed: int, level: Level, focus: Sequence[Fact] = ()) -> list[Problem]:
    rng, problems, may_be_empty = Random(seed), [], False
    if focus:
        facts = islice(cycle(shuffled(focus, rng)), DEALS)
        return [matches_in(_deal_with(fact, level, rng)) for fact in facts]
    for place in range(DEALS):
        problems.append(matches_in(level_deal(level, next_seed(rng), may_be_empty=may_be_empty)))
        # The first deal always has a match, and at most one deal has none.
        may_be_empty = place == 0 or (may_be_empty and bool(problems[-1].answers))
    return problems


def _deal_with(fact: Fact, level: Level, rng: Random) -> Deal:
    """A deal of the level's size in which `fact` is one of the double matches."""
    while True:
        deck = list(dict.fromkeys(shuffled(level.deck, rng)))
        total, *parts = (_take(number, deck, level) for number in (fact.total, *fact))
        center = Cards(shuffled([total, deck.pop()], rng))
        hand = Cards(shuffled([*parts, *deck][: level.hand_size], rng))
        totals = {card.number for card in center}
        if len(totals - {1}) == 2 and len(double_matches(hand, center)) <= level.most_matches:
            return Deal(hand, center)


def _take(number: int, deck: list[Card], level: Level) -> Card:
    """`deck` has no two cards alike, but 2 + 2 may need a second Wild DOS."""
    card = next(card for card in (*deck, *level.deck) if card.number == number)
    if card in deck:
        deck.remove(card)
    return card


def matches_in(deal: Deal) -> Problem:
    answers = []
    for match in double_matches(deal.hand, deal.center):
        pair = [deal.hand[index] for index in match.hand_indices]
        text = f"{' + '.join(map(written, pair))} = {written(deal.center[match.center_index])}"
        answers.append(f"{text} ({match})" if "#" in text else text)
    return Problem(deal.center, deal.hand, tuple(answers))


def missing_addends(seed: int, level: Level, focus: Sequence[Fact] = ()) -> list[Problem]:
    problems = []
    for gap in _gaps_in(focus, level, seed) if focus else missing_cards(level, seed, GAPS):
        fitting = (card for card in gap.hand if fit(gap.target, gap.given, card))
        answers = tuple(f"{gap.missing} ({written(card)})" for card in fitting)
        problems.append(Problem(Cards([gap.target]), gap.hand, answers, given=gap.given))
    return problems


def _gaps_in(focus: Sequence[Fact], level: Level, seed: int) -> list[MissingCard]:
    """Every sum once, and then each the other way around."""
    rng = Random(seed)
    turned = [(shuffled(fact, rng), fact.total) for fact in shuffled(focus, rng)]
    asked = [(parts[side], total) for side in (0, 1) for parts, total in turned]
    chosen = shuffled(list(islice(cycle(asked), GAPS)), rng)
    return [missing_card(level, known, total, rng) for known, total in chosen]


def fact_families(seed: int, level: Level, focus: Sequence[Fact] = ()) -> list[Problem]:
    """Four families to write out, and then subtractions."""
    questions = family_questions("ffffltlwltlw", focus or facts_of(level), Random(seed))
    return [problem_of(question) for question in questions]


def scoring(seed: int, level: str, rules: Rules) -> list[Problem]:
    """Two cards begin with the steps of making ten."""
    rng = Random(seed)
    if level == "to-200":
        first, *later = map(problem_of, scoring_task(level, "core", rules, rng))
        # The score so far is the answer to the problem above.
        return [first, *(replace(each, lines=(each.lines[0], "? + ? = ?")) for each in later)]
    hands = scoring_hands(level, "core", SCORED[level], rules, rng)
    return [
        problem_of(ScoreHand(hand, rules, guided=len(hand) == 2 and place < 4))
        for place, hand in enumerate(hands)
    ]


def problem_of(question: TappedSum) -> Problem:
    shown = Cards(part for part in question.shown if isinstance(part, Card))
    lines, answers = zip(*question.on_paper, strict=True)
    return Problem(Cards(), shown, answers, lines=lines)


def counting(seed: int) -> list[Problem]:
    rng = Random(seed)
    few = Cards(shuffled(_FACES, rng)[: pick((4, 5), rng)])
    listed = [f"{written(a)} {written(b)}" for a, b in combinations(few, 2)]
    listing = _("List every pair of cards in this hand. How many pairs are there?")
    center, hand = _table(rng)
    size, pairs, matching = len(hand), comb(len(hand), 2), len(double_matches(hand, center))
    colors = Counter(card.color for card in hand if card.color).most_common()
    (first, firsts), (second, seconds) = colors[:2]
    alike = [comb(count, 2) for _color, count in colors if count > 1]
    two_colors = _("How many pairs have one {first} card and one {second} card?")
    asked = {
        _("How many pairs of cards are in this hand?"): f"{size} × {size - 1} / 2 = {pairs}",
        two_colors.format(first=_color(first), second=_color(second)): (
            f"{firsts} × {seconds} = {firsts * seconds}"
        ),
        _("How many pairs have two cards of the same color?"): (
            f"{' + '.join(map(str, alike))} = {sum(alike)}"
        ),
        _("How many pairs do not add up to the center card?"): (
            f"{pairs} − {matching} = {pairs - matching}"
        ),
        _("In how many ways can you choose three cards, if order does not matter?"): (
            f"{size} × {size - 1} × {size - 2} / 6 = {comb(size, 3)}"
        ),
    }
    return [
        Problem(Cards(), few, (*listed, f"= {len(listed)}"), listing),
        *(Problem(center, hand, (answer,), question) for question, answer in asked.items()),
    ]


def chance(seed: int) -> list[Problem]:
    rng = Random(seed)
    center, pile = _table(rng)
    (target,) = center
    color = Counter(card.color for card in pile if card.color).most_common(1)[0][0]
    held = pile[pick(double_matches(pile, center), rng).hand_indices[0]]
    singles, pairs = list(combinations(pile, 1)), list(combinations(pile, 2))

    def in_color(*cards: Card) -> bool:
        return all(card.color == color for card in cards)

    def fits(*cards: Card) -> bool:
        return fit(target, *cards) is not None

    asked = {
        _("You draw one card. What is the chance that it is {color}?"): _share(singles, in_color),
        _("You draw one card. What is the chance that its number is not {number}?"): _share(
            singles, lambda card: not fits(card)
        ),
        _("You draw two cards. What is the chance that both are {color}?"): _share(pairs, in_color),
        _("You draw two cards. What is the chance that they add up to {number}?"): _share(
            pairs, fits
        ),
        _("You draw two cards. What is the chance that at least one shows {number}?"): _share(
            pairs, lambda *cards: any(map(fits, cards))
        ),
        _(
            "You draw {card} and keep it. What is the chance that it adds up to {number} "
            "with the next card?"
        ): _share(((held, card) for card in pile if card != held), fits),
    }
    words = {"color": _color(color), "number": target.number, "card": written(held)}
    return [Problem(center, pile, (share,), text.format(**words)) for text, share in asked.items()]


def _table(rng: Random) -> tuple[Cards, Cards]:
    """A center card, and 7 to 10 cards that give every question something to count."""
    target, size = pick(_FACES, rng), pick(range(7, 11), rng)
    while (target.number or 0) < 5:
        target = pick(_FACES, rng)
    deck = [c for c in _FACES if c != target and (c.number or 0) <= (target.number or 0)]
    while True:
        hand = Cards(shuffled(deck, rng)[:size])
        if (
            len(double_matches(hand, [target])) >= 2
            and any(fit(target, card) for card in hand)
            and Counter(card.color for card in hand).most_common(2)[1][1] >= 2
        ):
            return Cards([target]), hand


def _share(outcomes: Iterable[tuple[Card, ...]], event: Callable[..., bool]) -> str:
    results = [event(*outcome) for outcome in outcomes]
    counted, reduced = f"{sum(results)}/{len(results)}", str(Fraction(sum(results), len(results)))
    return counted if counted == reduced else f"{counted} = {reduced}"


def _color(color: Color) -> str:
    return f"{color_name(color)}\u00a0{SHAPES[color]}"


MAX_SHEETS = MAX_NAMES
DEFAULT_LEVEL = "to-10"
KINDS = {
    "sums": N_("Find the double matches"),
    "missing-addend": N_("The missing card"),
    "fact-families": N_("Fact families"),
    "scoring": N_("Score a hand"),
    "counting": N_("Count the pairs"),
    "chance": N_("What is the chance?"),
}
_LEVELED = {"sums": sums, "missing-addend": missing_addends, "fact-families": fact_families}
_UNLEVELED = {"counting": counting, "chance": chance}


def levels_of(kind: str) -> tuple[str, ...]:
    own = {"fact-families": FAMILY_LEVELS, "scoring": tuple(SCORING_LEVELS)}
    return own.get(kind, tuple(LEVELS) if kind in _LEVELED else ())


def usual_level(kind: str) -> str | None:
    levels = levels_of(kind)
    return DEFAULT_LEVEL if DEFAULT_LEVEL in levels else next(iter(levels), None)


# Printed codes must keep their meaning. To deal differently, add a version and keep this one.
VERSION, FOCUSED_VERSION = 1, 2
_FIRST_LETTERS = {
    ("sums", "classic"): "S",
    ("missing-addend", "classic"): "M",
    ("counting", "classic"): "P",
    ("chance", "classic"): "C",
    ("fact-families", "classic"): "F",
    ("scoring", "classic"): "T",
    ("scoring", "wild-dos-40"): "W",
}
_LETTERS: dict[tuple[str, str | None, str], str] = {
    (kind, level, rules): first + second
    for (kind, rules), first in _FIRST_LETTERS.items()
    for level, second in zip(levels_of(kind) or [None], ascii_uppercase, strict=False)
}


@dataclass(frozen=True)
class Sheet:
    """A worksheet, described by what is needed to deal its problems again."""

    kind: str
    level: str | None
    seed: int
    name: str = ""
    focus: tuple[Fact, ...] = ()  # In the order of `FACTS`.
    rules: str = "classic"  # Only scoring has another.

    @property
    def code(self) -> str:
        """Kind and level, version, seed, any focus, and two check digits: SB1-123456-78."""
        version = FOCUSED_VERSION if self.focus else VERSION
        parts = [f"{_LETTERS[self.kind, self.level, self.rules]}{version}", f"{self.seed:06}"]
        if self.focus:
            parts.append(f"{sum(1 << FACTS.index(fact) for fact in self.focus):08}")
        return "-".join([*parts, _check_digits("".join(parts))])

    @property
    def has_wilds(self) -> bool:
        return self.level in LEVELS and LEVELS[self.level].wilds

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        if self.level is None:
            return tuple(_UNLEVELED[self.kind](self.seed))
        if self.kind == "scoring":
            return tuple(scoring(self.seed, self.level, PRESETS[self.rules]))
        return tuple(_LEVELED[self.kind](self.seed, LEVELS[self.level], self.focus))


def _check_digits(text: str) -> str:
    """As in a bank account number, 97 catches any one wrong character or swap of neighbors."""
    return f"{int(text, 36) % 97:02}"


def sheet_from_code(code: str) -> Sheet:
    plain = re.sub(r"[\W_ー]", "", unicodedata.normalize("NFKC", code[:200])).upper()
    found = re.fullmatch("([A-Z]{2})([0-9])([0-9]{6})([0-9]{8})?([0-9]{2})", plain)
    if not found or _check_digits(plain[:-2]) != found[5]:
        message = _(
            "“{code}” is not a sheet's code. Check it against the sheet. It looks like {example}."
        )
        example = Sheet("sums", DEFAULT_LEVEL, 123456).code
        raise DosError(message.format(code=code[:40], example=example))
    for (kind, level, rules), letters in _LETTERS.items():
        if letters == found[1]:
            chosen = (fact for bit, fact in enumerate(FACTS) if int(found[4] or 0) >> bit & 1)
            sheet = Sheet(kind, level, int(found[3]), "", focus_within(level, chosen), rules)
            if sheet.code.replace("-", "") == plain:
                return sheet
    message = _("The sheet {code} comes from a newer dos-edu. Update the kit to print it.")
    raise DosError(message.format(code=code[:40]))


def focus_within(level: str | None, focus: Iterable[Fact]) -> tuple[Fact, ...]:
    """The sums of `focus` that the level's cards can make."""
    wanted, made = set(focus), facts_of(LEVELS[level]) if level in LEVELS else ()
    return tuple(fact for fact in made if fact in wanted)


def deal_sheets(
    kind: str = "sums",
    level: str | None = None,
    *,
    count: int | None = None,
    names: Sequence[str] = (),
    seed: int | None = None,
    focus: Iterable[Fact] = (),
    rules: str = "classic",
) -> list[Sheet]:
    """`count` different sheets, by default one per name. Those past the names have none."""
    require_choice("kind", kind, tuple(KINDS))
    require_choice("rules", rules, SCORING_RULES if kind == "scoring" else ("classic",))
    if levels_of(kind):
        level = level or usual_level(kind)
        require_choice("level", level, levels_of(kind))
    elif level:
        raise DosError(_("The kind {kind} has no levels. Leave the level out.").format(kind=kind))
    count = sheet_count(count, names)
    rng, focus = Random(as_seed(seed)), focus_within(level, focus)
    sheets: dict[tuple[Problem, ...], Sheet] = {}
    while len(sheets) < count:
        name = names[len(sheets)] if len(sheets) < len(names) else ""
        sheet = Sheet(kind, level, next_seed(rng), name, focus, rules)
        sheets.setdefault(sheet.problems, sheet)
    return list(sheets.values())


def sheet_count(count: int | None, names: Sequence[str]) -> int:
    count = max(len(names), 1) if count is None else count
    count = require_whole_number("count", count, 0, MAX_SHEETS)
    if count < len(names):
        message = _(
            "The count is {count}, but the class list needs {names}. "
            "Leave the count out to get one sheet for each pupil."
        )
        raise DosError(message.format(count=count, names=len(names)))
    return count
