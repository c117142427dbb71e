"""What a block is. No widget library is needed to describe one, or to show it on a desk."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, ClassVar, NamedTuple

from dos_edu.ui.desk import Desk, View


class Trait(NamedTuple):
    """A value that a notebook can observe. `get` takes it from the block's view."""

    get: Callable[[Any], object]
    kind: type = object
    settable: bool = False


class Block(ABC):
    """A description of one part of a lesson: the author's arguments, checked.

    It holds no learner's work. `Desk(block.make_view)` gives each learner a view of their own,
    and the block's methods act on the view that they are given. A block that can be answered
    has `submit(view, ...)`. One with settable traits has `read` and `set`.
    """

    traits: ClassVar[dict[str, Trait]] = {}
    # For the author's code alone. Unlike traits, they may give the answer away.
    properties: ClassVar[Mapping[str, Callable[[Any], object]]] = {}

    @abstractmethod
    def make_view(self, desk: Desk) -> View:
        """A new view, at its beginning."""

    def values(self, view: View) -> dict[str, object]:
        """What each trait is now."""
        return {name: trait.get(view) for name, trait in self.traits.items()}

    def read(self, name: str, value: Any) -> Any:
        """What a settable trait becomes when it is set to `value`. A bad one is a `DosError`."""
        raise NotImplementedError

    def set(self, view: Any, name: str, value: Any) -> None:
        """Change the view, so that a settable trait gets this value."""
        raise NotImplementedError


class ViewBlock(Block):
    """A block that is only a view, such as a whole activity. It has no traits."""

    def __init__(self, make_view: Callable[[Desk], View]) -> None:
        self._make_view = make_view

    def make_view(self, desk: Desk) -> View:
        return self._make_view(desk)


described: ContextVar[tuple[type[Block], ...]] = ContextVar("described", default=())
# What a host without Jupyter gives a notebook in place of each widget.
presenter: ContextVar[Callable[[Block], object] | None] = ContextVar("presenter", default=None)


@contextmanager
def as_descriptions(kind: type[Block] = Block) -> Iterator[None]:
    """Meanwhile, `dos_edu.lessons` returns the blocks of this kind as they are, not as widgets."""
    token = described.set((*described.get(), kind))
    try:
        yield
    finally:
        described.reset(token)
