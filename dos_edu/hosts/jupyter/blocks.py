"""The adapter that makes a widget of any block."""

from collections.abc import Callable
from functools import cache, wraps
from inspect import signature
from typing import Any

import traitlets

from dos_edu.blocks.block import Block
from dos_edu.hosts.jupyter.widget import DeskWidget

_TRAIT_TYPES: dict[type, Any] = {bool: traitlets.Bool, int: traitlets.Int, str: traitlets.Unicode}


class BlockWidget(DeskWidget):
    """A widget that shows one block. Its traits follow the view, and the view follows them."""

    def __init__(self, block: Block) -> None:
        self.block = block
        super().__init__(block.make_view)

    def show(self) -> None:
        super().show()
        with self.hold_trait_notifications():  # An observer of one trait finds the others new too.
            for name, value in self.block.values(self.view).items():
                self.set_trait(name, value)

    def _read(self, proposal: Any) -> object:
        return self.block.read(proposal.trait.name, proposal.value)

    def _update_view(self, _change: object) -> None:
        """Traits that were set together go to the view together, or `show` would undo one."""
        new = {
            name: getattr(self, name)
            for name, trait in self.block.traits.items()
            if trait.settable and getattr(self, name) != trait.get(self.view)
        }

        def update() -> None:
            for name, value in new.items():
                self.block.set(self.view, name, value)

        if new:
            self._run(update)


def widget_for(block: Block) -> BlockWidget:
    return _widget_class(type(block))(block)


@cache
def _widget_class(kind: Any) -> type[BlockWidget]:
    """traitlets and `help` look for traits and methods in a class, so each kind gets its own."""
    members: dict[str, Any] = {"__doc__": BlockWidget.__doc__, "__module__": __name__}
    for name, trait in kind.traits.items():
        members[name] = _TRAIT_TYPES.get(trait.kind, traitlets.Any)(read_only=not trait.settable)
        members[name].allow_none = False  # Or else None would get past `read`.
    if settable := [name for name, trait in kind.traits.items() if trait.settable]:
        members["_read"] = traitlets.validate(*settable)(BlockWidget._read)
        members["_update_view"] = traitlets.observe(*settable)(BlockWidget._update_view)
    members |= {name: _property(get) for name, get in kind.properties.items()}
    if hasattr(kind, "submit"):
        members["submit"] = _method(kind.submit)
    return type(kind.__name__, (BlockWidget,), members)


def _property(get: Callable[[Any], object]) -> property:
    return property(lambda widget: get(widget.view), doc=get.__doc__)


def _method(action: Callable[..., None]) -> Callable[..., None]:
    """A block's method as a widget's. It keeps its help, and needs no `view`."""

    @wraps(action)
    def method(widget: BlockWidget, /, *args: object, **kwargs: object) -> None:
        widget._run(lambda: action(widget.block, widget.view, *args, **kwargs))

    own, _view, *rest = signature(action).parameters.values()
    vars(method)["__signature__"] = signature(action).replace(parameters=[own, *rest])
    return method
