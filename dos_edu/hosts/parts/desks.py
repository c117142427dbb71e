"""One learner at a lesson: a desk for each of its blocks."""

from collections.abc import Iterable

from dos_edu.art.markup import Html, join, tag
from dos_edu.hosts.parts.running import Placed
from dos_edu.learner.profiles import Profiles
from dos_edu.ui.desk import Desk, Host, Message


class Desks:
    """Desks that share one learner's profiles, by the key of their place on the page.

    A message to or from one of them has that key as its `part`. parts.js is the other end.
    """

    def __init__(self, profiles: Profiles, host: Host | None = None) -> None:
        self.profiles, self.host = profiles, host
        self.at: dict[str, Desk] = {}
        self._sent: dict[str, Message] = {}
        self._revision = profiles.store.revision

    def open(self, key: str, placed: Placed, host: Host | None = None) -> None:
        self.profiles.places[placed.key] = placed.place
        for deck in getattr(placed.block, "decks", {}).values():  # It stands where it first shows.
            self.profiles.places.setdefault(deck.id, placed.place)
        self.at[key] = Desk(placed.block.make_view, self.profiles, placed.lang, host or self.host)

    def receive(self, message: Message) -> None:
        self.settle()
        if desk := self.at.get(message["part"]):
            learner = self.profiles.learner, self.profiles.progress.name
            desk.receive(message)
            is_same = learner == (self.profiles.learner, self.profiles.progress.name)
            self._refresh(d for d in self.at.values() if not (is_same and _is_apart(d, desk)))

    def settle(self) -> None:
        """Show each desk what has changed in the records."""
        self._refresh(self.at.values())

    def keep(self, name: str, state: str) -> None:
        """Save a state that no desk shows."""
        if state != self.profiles.saved_state(name):
            self.settle()
            self.profiles.save_state(name, state)
            self._refresh([])

    def _refresh(self, desks: Iterable[Desk]) -> None:
        if self._revision != self.profiles.store.revision:
            for desk in desks:
                desk.refresh()
            self._revision = self.profiles.store.revision

    def news(self) -> list[Message]:
        """The screens that have changed since the last call, and the files to save."""
        news = []
        for key, desk in self.at.items():
            if (screen := desk.screen) != self._sent.get(key):
                self._sent[key] = screen
                news.append(screen | {"part": key})
            news += [download | {"part": key} for download in desk.take_downloads()]
        return news


def _is_apart(desk: Desk, tapped: Desk) -> bool:
    """Whether it need not be drawn again after a tap on the other."""
    one, other = desk.view, tapped.view
    are_alone = one.stands_alone and other.stands_alone and one.state_key != other.state_key
    return desk is tapped or are_alone


def outputs_html(outputs: Iterable[Html | str]) -> Html:
    """A cell's outputs. A plain text is the key of a block, and leaves room for its desk."""
    return join(
        part if isinstance(part, Html) else tag("div.page-widget", data_part=part)
        for part in outputs
    )
