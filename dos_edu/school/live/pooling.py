"""The class as one experiment: everyone's work at one block, in a picture without names."""

from typing import Any

from dos_edu.art.markup import Html, tag
from dos_edu.blocks.choice import Choice
from dos_edu.blocks.deck import PickDeck
from dos_edu.blocks.explore import Explore
from dos_edu.blocks.explorer import ChanceExplorer
from dos_edu.blocks.lab import Experiment
from dos_edu.blocks.simulate import Simulate
from dos_edu.hosts.parts.running import Placed
from dos_edu.i18n import _
from dos_edu.school.live import pooling_designs as designs
from dos_edu.school.live import pooling_guesses as guesses
from dos_edu.school.live import pooling_runs as runs
from dos_edu.school.live.room import Room


def can_reveal(placed: Placed) -> bool:
    """Whether the block has an exact value to hold back."""
    block = placed.block
    if isinstance(block, Simulate):
        return block.trial.mean is not None
    return isinstance(block, ChanceExplorer)


def pooled(room: Room, placed: Placed, is_revealed: bool) -> Html | None:
    """None for a kind of block that is not pooled."""
    block = placed.block

    def views() -> list[Any]:
        return list(room.views(placed.key).values())

    if isinstance(block, ChanceExplorer) and block.guess is None:
        picture = runs.of_explorers(views(), is_revealed=is_revealed)
    elif isinstance(block, Simulate | ChanceExplorer):
        picture = runs.of_simulations(views(), is_revealed=is_revealed)
    elif isinstance(block, Experiment):
        picture = runs.of_experiments(views())
    elif isinstance(block, Choice):
        picture = guesses.of_choices(block, views(), is_revealed=is_revealed)
    elif isinstance(block, PickDeck):
        picture = designs.of_decks(block, views())
    elif isinstance(block, Explore) and block.decks:
        picture = designs.of_explorations(block, views())
    else:
        return None
    waiting = tag("p.waiting", _("Nobody has answered this yet."))
    return tag("div.pooled", picture or waiting, data_key="pooled")
