"""One turn to play toward a goal."""

from collections import Counter, deque
from random import Random

from dos_edu.activities.rules.stages import Play
from dos_edu.game.best_turn import best_turn_found
from dos_edu.game.card import WILD_DOS
from dos_edu.game.dealing import shuffled
from dos_edu.game.matching import COLOR_KINDS, Kind
from dos_edu.game.moves import Action, Move, read_move
from dos_edu.game.notation import cards
from dos_edu.game.round import Phase, Round
from dos_edu.game.rules import Rules

LEARNER, OPPONENT = 0, 1


def read_moves(text: str) -> list[Move]:
    return [read_move(part) for part in text.split(";") if part]


def set_up(play: Play) -> Round:
    """The table after the opponent's turn. The rest of the deck lies under `pile`."""
    parts = (play.hand, play.opponent, play.center, play.pile)
    hand, opponent, center, pile = (list(cards(part)) for part in parts)
    rest, rng = Counter(Rules().deck) - Counter(cards(parts)), Random(0)
    draw_pile = shuffled(rest.elements(), rng) + pile[::-1]
    table = Round([hand, opponent], center, draw_pile, rng, OPPONENT if play.before else LEARNER)
    for move in read_moves(play.before):
        table.play(move)
    return table


def goal_of(play: Play, table: Round) -> Counter[str]:
    goal = Counter(play.goal.split())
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


def still_needed(needed: Counter[str], table: Round, move: Move) -> Counter[str]:
    done = achieves(table, move)
    return +Counter({fact: count - done[fact] for fact, count in needed.items()})
