"""A whole game: the draw for dealer, round after round, and the score."""

from random import Random

from dos_edu.errors import DosError
from dos_edu.game import notation
from dos_edu.game.card import Card, Cards, Pictured
from dos_edu.game.dealing import CENTER_SIZE, as_seed, require_deck_size, shuffled
from dos_edu.game.moves import Move, read_move
from dos_edu.game.notation import DealtCards
from dos_edu.game.round import HAND_SIZE, Phase, Round
from dos_edu.game.rules import Rules, as_rules, require_whole_number
from dos_edu.i18n import _

MIN_PLAYERS, MAX_PLAYERS = 2, 4


def require_table(players: int, rules: Rules) -> int:
    players = require_whole_number("players", players, MIN_PLAYERS, MAX_PLAYERS)
    require_deck_size(rules, players * HAND_SIZE + CENTER_SIZE)
    return players


def draw_for_dealer(players: int, rules: Rules, rng: Random) -> list[dict[int, Card]]:
    """Each draw, by player. Those who tie for the highest card draw again."""
    draws: list[dict[int, Card]] = []
    drawing = list(range(players))
    # The limit is for a house deck of equal cards, with which every draw ties.
    while len(drawing) > 1 and len(draws) < 50:
        draws.append(dict(zip(drawing, shuffled(rules.deck, rng), strict=False)))
        drawing = highest(draws[-1])
    return draws


def highest(draw: dict[int, Card]) -> list[int]:
    top = max(card.number or 0 for card in draw.values())
    return [player for player, card in draw.items() if (card.number or 0) == top]


class Game(Pictured):
    """A game of DOS for 2 to 4 players, numbered from 0. Its seed and moves replay it exactly.

    For the kit's own views, `round` is the round in play, `rules` the rules and `dealer_draws` how
    the game began. They are for reading: only `play` and `undo` change a game.

    Args:
        players: How many play, from 2 to 4.
        seed: A deal code that fixes every shuffle. By default one is picked.
        rules: A `Rules`, or the name of a preset.

    Example:
        >>> from dos_edu import Game
        >>> game = Game(players=2, seed=1)
        >>> game.hands[game.player], game.center
        ((R7, G4, B5, B3, B3, W2, Y1), (B3, G6))
        >>> game.play("draw")
        >>> len(game.hands[game.player])
        8
    """

    def __init__(
        self, players: int = 2, seed: int | None = None, rules: Rules | str = "classic"
    ) -> None:
        self._seed, self.rules = as_seed(seed), as_rules(rules)
        self._start(require_table(players, self.rules))

    def _start(self, players: int) -> None:
        self._rng = Random(self._seed)
        self._scores = [0] * players
        self._moves: list[Move] = []
        self.dealer_draws = draw_for_dealer(players, self.rules, self._rng)
        self._deal(highest(self.dealer_draws[-1])[0])

    def _deal(self, dealer: int) -> None:
        players = len(self._scores)
        self.round = Round.dealt(players, (dealer + 1) % players, self.rules, self._rng)

    def legal_moves(self) -> list[Move]:
        """What `player` can do. A call or a catch is listed only when it counts."""
        return self.round.legal_moves()

    def play(self, move: Move | str) -> None:
        """Make a move, or raise a `DosError` that names the broken rule and change nothing.

        Args:
            move: One of `legal_moves()`, or text: "R3+B4 on R7", "draw", "lay R3", "end", "call",
                "catch" or "pass".
        """
        chosen = move if isinstance(move, Move) else read_move(move)
        self.round.play(chosen)
        self._moves.append(chosen)
        if self.round.phase is Phase.OVER and self.rules.ending == "points":
            winner = self.round.places[0]
            self._scores[winner] += sum(points(c, self.rules) for h in self.hands for c in h)
            if self._scores[winner] < self.rules.winning_score:
                self._deal(winner)

    def undo(self) -> Move:
        """Take back the last move, and give it. Playing it again leads to the same cards."""
        if not self._moves:
            raise DosError(_("There is no move to take back."))
        *kept, last = self._moves
        self._start(len(self._scores))  # A replay also winds back the shuffles.
        for move in kept:
            self.play(move)
        return last

    @property
    def player(self) -> int:
        """Who decides now."""
        return self.round.player

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.round.phase is Phase.OVER

    @property
    def places(self) -> list[int]:
        """The winner, once known, and then the others in order when playing on for places."""
        return list(self.round.places)

    @property
    def scores(self) -> list[int]:
        """Each player's points so far."""
        return list(self._scores)

    @property
    def hands(self) -> list[Cards]:
        """The cards of each player."""
        return [DealtCards(hand) for hand in self.round.hands]

    @property
    def center(self) -> Cards:
        """The center row."""
        return DealtCards(self.round.center)

    @property
    def draw_pile(self) -> Cards:
        """The cards left to draw. The last one is the top."""
        return DealtCards(self.round.draw_pile)

    @property
    def discard_pile(self) -> Cards:
        """The cards that have been matched."""
        return DealtCards(self.round.discard_pile)

    @property
    def seed(self) -> int:
        """The deal code. With `moves`, it replays the game."""
        return self._seed

    @property
    def moves(self) -> list[Move]:
        """Every move so far."""
        return list(self._moves)

    def __repr__(self) -> str:
        row = self.center or "an empty row"
        state = "over" if self.is_over else f"player {self.player} to move on {row}"
        return f"<Game {self.seed}: {state}, scores {self.scores}>"

    def _repr_svg_(self) -> str:
        from dos_edu.art.tables import game_svg

        return game_svg(self)


def points(card: Card, rules: Rules) -> int:
    if card.color is None:
        return rules.wild_dos_points
    return rules.wild_number_points if card.number is None else card.number


def score(cards: notation.CardsLike, rules: Rules | str = "classic") -> int:
    """What `cards` are worth to the winner of a round.

    Args:
        cards: The cards held, as text ("R3 B4 G#") or as a list of cards.
        rules: A `Rules`, or the name of a preset.

    Example:
        >>> from dos_edu import score
        >>> score("R3 G# W2")
        63
    """
    ruleset = as_rules(rules)
    return sum(points(card, ruleset) for card in notation.cards(cards, ruleset))
