"""Tournaments: bots play real rounds on the game's engine."""

import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import sqrt
from random import Random
from statistics import NormalDist
from time import monotonic
from typing import Any, TextIO

from dos_edu.errors import DosError
from dos_edu.game.bots import BOTS, Bot, TimeLimitedBot, decide
from dos_edu.game.card import Cards
from dos_edu.game.dealing import as_seed
from dos_edu.game.game import require_table
from dos_edu.game.round import START, Round
from dos_edu.game.rules import Rules, as_rules, require_choice, require_whole_number
from dos_edu.i18n import _, percent
from dos_edu.time_limit import CodeFailed

MAX_MOVES = 5000  # Per round. Bots that draw and match one card, turn after turn, never finish.
Z = NormalDist().inv_cdf(0.975)


def interval(successes: float, tries: int) -> tuple[float, float]:
    """Wilson's 95% interval for a chance. Unlike the usual ± rule, it holds for few tries too."""
    if not tries:
        return 0.0, 1.0
    middle = successes + Z**2 / 2
    margin = Z * sqrt(successes * (tries - successes) / tries + Z**2 / 4)
    low, high = ((middle + side * margin) / (tries + Z**2) for side in (-1, 1))
    return low if successes else 0.0, high if successes < tries else 1.0


@dataclass(frozen=True)
class Results:
    """The outcome of a tournament. Lists follow the order of the bots.

    Args:
        names: The name of each bot.
        wins: The rounds that each bot won.
        seed: The seed that repeats the tournament.
        turns: All turns played.
        first_player_wins: The rounds won by whoever started.
        shrinking_turns: The turns that left the hand smaller.
    """

    names: list[str]
    wins: list[int]
    seed: int
    turns: int = 0
    first_player_wins: int = 0
    shrinking_turns: int = 0

    @property
    def rounds(self) -> int:
        """How many rounds were played."""
        return sum(self.wins)

    @property
    def rates(self) -> list[float]:
        """The share of the rounds that each bot won."""
        return [won / max(self.rounds, 1) for won in self.wins]

    @property
    def intervals(self) -> list[tuple[float, float]]:
        """The 95% Wilson interval of each rate, as (low, high)."""
        return [interval(won, self.rounds) for won in self.wins]

    def __repr__(self) -> str:
        rows = zip(self.names, self.wins, self.rates, self.intervals, strict=True)
        return "\n".join(
            f"{name}: {won}/{self.rounds} = {percent(rate)} ({percent(low)} – {percent(high)})"
            for name, won, rate, (low, high) in rows
        )

    def _repr_html_(self) -> str:
        from dos_edu.art.charts import results_chart

        rows = list(zip(self.names, self.rates, self.intervals, strict=True))
        return results_chart(rows, self.rounds)


class Tournament:
    """A tournament that is played a little at a time. `results` holds only whole rounds.

    A learner's bot prints to `printed`, or else as usual.
    """

    def __init__(
        self,
        bots: Sequence[Bot | str],
        seed: int | None,
        rules: Rules | str,
        printed: TextIO | None = None,
    ) -> None:
        if not isinstance(bots, list | tuple):
            raise DosError(_("Give a list of bots, such as ['greedy', 'random']."))
        self.rules = replace(as_rules(rules), ending="one-round")
        require_table(len(bots), self.rules)
        self.bots = [_as_bot(bot, printed) for bot in bots]
        names = [
            b if isinstance(b, str) else getattr(b, "__name__", type(b).__name__) for b in bots
        ]
        self.results = Results(names, [0] * len(bots), as_seed(seed))
        self._cards_rng = Random(self.results.seed)
        self._bots_rng = Random(f"bots {self.results.seed}")  # So no bot can foresee a shuffle.

    def play_round(self) -> None:
        for _pause in self.round_in_steps():
            pass

    def round_in_steps(self) -> Iterator[None]:
        """Play one round, with a pause after each move of a learner's bot, which may be slow."""
        before, players = self.results, len(self.bots)
        first = before.rounds % players
        # Every other lap runs the other way around, so that no bot always follows the same one.
        direction = -1 if before.rounds // players % 2 else 1
        order = [(first + direction * seat) % players for seat in range(players)]
        table = Round.dealt(players, 0, self.rules, self._cards_rng)
        turns, shrinking = yield from self._play(table, order)
        winner = order[table.places[0]]
        self.results = Results(
            before.names,
            [won + (bot == winner) for bot, won in enumerate(before.wins)],
            before.seed,
            before.turns + turns,
            before.first_player_wins + (winner == first),
            before.shrinking_turns + shrinking,
        )

    def _play(self, table: Round, order: list[int]) -> Generator[None, None, tuple[int, int]]:
        turns = shrinking = held = 0
        for _move in range(MAX_MOVES):
            player, hand = order[table.player], table.hands[table.turn]
            if table.phase is START:
                held = len(hand)
            try:
                move = decide(self.bots[player], table, self._bots_rng)
                last = table.ends_turn(move)
                table.apply(move)
            except Exception as error:
                cause = error.__cause__ if isinstance(error, CodeFailed) else error
                cause = cause if isinstance(cause, Exception) else None  # Not the watch's stop.
                raise self._blame(player, table, error) from cause
            if last or not hand:
                turns, shrinking = turns + 1, shrinking + (len(hand) < held)
                if not hand:
                    return turns, shrinking
            if isinstance(self.bots[player], TimeLimitedBot):
                yield
        message = _("Round {round} never ends: none of these bots gets rid of its cards: {names}.")
        names = ", ".join(self.results.names)
        raise DosError(message.format(round=self.results.rounds + 1, names=names))

    def _blame(self, player: int, table: Round, error: Exception) -> DosError:
        message = _(
            "Bot {number} ({name}) failed in round {round} of seed {seed}. {problem}\n"
            "Hand: {hand}\nCenter row: {center}\nLegal moves: {moves}"
        )
        return DosError(
            message.format(
                number=player + 1,
                name=self.results.names[player],
                round=self.results.rounds + 1,
                seed=self.results.seed,
                problem=error if isinstance(error, DosError) else repr(error),
                hand=Cards(table.hands[table.turn]),
                center=Cards(table.center),
                moves=", ".join(map(str, table.legal_moves())),
            )
        )


def _as_bot(bot: Bot | str, printed: TextIO | None) -> Bot:
    if callable(bot):
        return bot if bot in BOTS.values() else TimeLimitedBot(bot, printed)
    require_choice("bot", bot, tuple(BOTS))
    return BOTS[bot]


def tournament(
    bots: Sequence[Bot | str], rounds: int, seed: int | None = None, rules: Rules | str = "classic"
) -> Results:
    """Play single rounds with the seats rotating. If interrupted, give the rounds so far.

    Args:
        bots: A list of 2 to 4 bots. Each is "random", "greedy", "planner", or a function from a
            view to one of `view.legal_moves`.
        rounds: How many rounds to play.
        seed: A whole number from 0 that repeats the tournament. By default one is picked.
        rules: A `Rules`, or the name of a preset.

    Example:
        >>> from dos_edu import tournament
        >>> results = tournament(["greedy", "random"], rounds=20, seed=1)
        >>> results.wins
        [12, 8]
    """
    rounds = require_whole_number("rounds", rounds, 1)
    contest = Tournament(bots, seed, rules)
    with suppress(KeyboardInterrupt), ProgressBar(rounds) as bar:
        for played in range(1, rounds + 1):
            contest.play_round()
            bar.show(played)
    return contest.results


SECONDS_BETWEEN_UPDATES = 0.2
WIDTH = 30


class ProgressBar:
    """A bar in a notebook, a line in a terminal, and silent in a script's log."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._due = monotonic() + SECONDS_BETWEEN_UPDATES
        self._output: Any = None
        self._in_terminal = sys.stderr is not None and sys.stderr.isatty()

    def _bundle(self, html: str) -> dict[str, str]:
        text = _("Rounds to play: {count}").format(count=self._total)
        return {"text/plain": text, "text/html": f"<div>{html}</div>"}

    def __enter__(self) -> "ProgressBar":
        ipython = sys.modules.get("IPython")
        if ipython and hasattr(ipython.get_ipython(), "kernel"):
            self._output = ipython.display.display(self._bundle(""), raw=True, display_id=True)
        return self

    def show(self, done: int) -> None:
        if monotonic() < self._due:
            return
        self._due = monotonic() + SECONDS_BETWEEN_UPDATES
        count = f"{done}/{self._total}"
        if self._output:
            bar = f'<label><progress value="{done}" max="{self._total}"></progress> {count}</label>'
            self._output.update(self._bundle(bar), raw=True)
        elif self._in_terminal:
            bar = "#" * (WIDTH * done // self._total)
            print(f"\r[{bar:.<{WIDTH}}] {count}", end="", file=sys.stderr, flush=True)

    def __exit__(self, *_error: object) -> None:
        if self._output:
            self._output.update(self._bundle(""), raw=True)
        elif self._in_terminal:
            print(f"\r{' ' * (WIDTH + 30)}\r", end="", file=sys.stderr, flush=True)
