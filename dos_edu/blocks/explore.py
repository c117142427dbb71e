"""What an author's function returns, under controls that set its arguments."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from inspect import signature
from io import StringIO
from time import monotonic
from typing import Any, ClassVar

from dos_edu.art.charts import Chart
from dos_edu.art.markup import Html, join, tag
from dos_edu.art.prose import in_one_line, prose
from dos_edu.art.tables import notice_svg
from dos_edu.blocks.base import read_prose, wrong_argument
from dos_edu.blocks.block import Block, Trait, as_descriptions
from dos_edu.blocks.choice import MAX_OPTIONS, option_face, option_name
from dos_edu.blocks.deck import DeckView, PickDeck
from dos_edu.blocks.outputs import drawn
from dos_edu.errors import DosError
from dos_edu.i18n import _, current_language, decimal
from dos_edu.time_limit import TAP_SECONDS, CodeFailed, TooSlow, call_with_time_limit
from dos_edu.time_share import sharing
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, SavedState, View, bind, fingerprint

MAX_STEPS = 10_001
SECONDS = TAP_SECONDS
SLOW = 0.02  # Seconds. A class shares the outputs that took longer,
MAX_SHARED = 200  # and keeps so many of them.


class Options:
    """A control that offers the values of a range, a list or a dict. It begins at `first`."""

    def __init__(self, name: str, given: Any, default: object) -> None:
        self.values: Sequence[object]
        if isinstance(given, range) and given and not given[MAX_STEPS:]:
            self.values = given
        elif isinstance(given, list | Mapping) and 0 < len(given) <= MAX_OPTIONS:
            self.values = list(given.values() if isinstance(given, Mapping) else given)
            self.shown = list(given)
            for option in self.shown:
                read_prose(name, option_name(option))
        else:
            wanted = _(
                "a range of 1 to {steps} numbers, a list or dict of 1 to {options} options, "
                "or pick_deck()"
            )
            raise wrong_argument(name, wanted.format(steps=MAX_STEPS, options=MAX_OPTIONS), given)
        # Not by ==, which for a quantity makes an event.
        written = list(map(repr, self.values))
        self.first = written.index(repr(default)) if repr(default) in written else 0

    def name_at(self, position: int) -> str:
        if isinstance(self.values, range):
            return decimal(self.values[position])
        return in_one_line(option_name(self.shown[position]))

    def render(self, key: str, label: str, position: int, move: Callable[[int], None]) -> Html:
        if isinstance(self.values, range):
            return _slider(key, label, len(self.values), position, self.name_at(position), move)
        faces = dict(enumerate(map(option_face, self.shown)))
        return ui.choice(key, label, faces, position, move)


def _slider(
    key: str, label: str, count: int, position: int, text: str, move: Callable[[int], object]
) -> Html:
    """`count` positions, from 0, with `text` for the present one. Its buttons take single steps."""

    def slide(to: object) -> None:
        if isinstance(to, int) and 0 <= to < count:
            move(to)

    def stepper(name: str, sign: str, words: str, to: int) -> Html:
        action = partial(move, to) if 0 <= to < count else None
        words = words.format(label=label)
        return ui.button(
            f"{key}-{name}", sign, action, "btn.round", aria_label=words, data_repeats=True
        )

    track = tag(
        "input",
        type="range",
        max=count - 1,
        value=position,
        aria_label=label,
        aria_valuetext=text,
        data_key=key,
        data_moves=bind(key, slide),
    )
    return tag(
        "div.slider",
        stepper("back", "−", _("{label}: one step back"), position - 1),
        track,
        stepper("on", "+", _("{label}: one step on"), position + 1),
        tag("output", text),
    )


class Explore(Block):
    """The block of `lessons.explore`."""

    traits: ClassVar = {"values": Trait(lambda view: view.values)}

    def __init__(self, make: Callable[..., object], controls: Mapping[str, Any]) -> None:
        try:
            arguments = signature(make).bind(**controls)
        except (TypeError, ValueError):
            wanted = _("a function with one argument for each control ({names})")
            raise wrong_argument("make", wanted.format(names=", ".join(controls)), make) from None
        defaults = {name: each.default for name, each in arguments.signature.parameters.items()}
        self.make = make
        self.id: str | None = None  # A reading gives it one, under which the settings are kept.
        self._shared: dict[object, Chart] = {}
        self.labels: dict[str, str] = {}
        self.controls: dict[str, Options | PickDeck] = {}
        for name, given in controls.items():
            is_pair = isinstance(given, tuple) and len(given) == 2 and isinstance(given[0], str)
            label, control = given if is_pair else (None, given)
            picker = getattr(control, "block", control)  # In Jupyter it is a widget.
            if isinstance(picker, PickDeck):
                self.controls[name], plain = picker, ""
            else:
                self.controls[name] = Options(name, control, defaults.get(name))
                plain = name.replace("_", " ")
            self.labels[name] = read_prose(name, label) if is_pair else plain

    @property
    def decks(self) -> dict[str, PickDeck]:
        return {name: one for name, one in self.controls.items() if isinstance(one, PickDeck)}

    def make_view(self, desk: Desk) -> "ExploreView":
        return ExploreView(desk, self)

    def output(self, values: Mapping[str, object]) -> Chart:
        """What `make` prints and returns, or else what went wrong."""
        try:
            return self.output_at(None, values)
        except TooSlow as error:
            return _failure(error)

    def output_at(self, settings: object, values: Mapping[str, object]) -> Chart:
        """As `output`, but it may be `TooSlow`. Pupils with equal `settings` share slow work."""
        key = current_language(), settings
        if key in self._shared:
            return self._shared[key]
        printed, began = StringIO(), monotonic()
        try:
            with as_descriptions():  # A widget that is made at every tap would never be closed.
                made = call_with_time_limit(self._drawn, values, printed=printed, seconds=SECONDS)
        except TooSlow:
            raise
        except CodeFailed as error:
            made = _failure(error)
        said = printed.getvalue().rstrip()
        html = join(bool(said) and tag("pre.said", said), made.html)
        output = Chart(html, f"{said}\n{made.text}".strip())
        if settings is not None and sharing() and monotonic() - began > SLOW:
            self._shared = dict([*self._shared.items(), (key, output)][-MAX_SHARED:])
        return output

    def _drawn(self, values: Mapping[str, object]) -> Chart:
        return drawn(self.make(**values))


def _failure(error: CodeFailed) -> Chart:
    """The kit's own errors explain themselves. Any other comes with the line that raised it."""
    heading, details = _("There is nothing to show for these settings."), str(error)
    if isinstance(error.__cause__, DosError):
        details = str(error.__cause__)
    html = tag("div.failure", tag("b", heading), tag("p", details), data_announce=True)
    return Chart(html, f"{heading}\n{details}")


class ExploreView(View):
    """A panel with the controls above the output.

    Each deck has a desk of its own, which stores it and follows other views with its id.
    """

    def __init__(self, desk: Desk, explore: Explore) -> None:
        super().__init__(desk)
        self.explore = explore
        self._positions: dict[str, int] = {}
        self._desks: dict[str, Desk] = {}
        for name, control in explore.controls.items():
            if isinstance(control, Options):
                self._positions[name] = control.first
            else:
                self._desks[name] = Desk(control.make_view, self.profiles, desk.lang, desk.host)
        self.keeps_progress = any(each.view.keeps_progress for each in self._desks.values())
        self.asked = fingerprint(*explore.controls)
        if explore.id and self._positions:
            self.state_key, self.keeps_progress = f"explore-{explore.id}", True
        self._settings: object = None
        self.catch_up()

    def _options(self) -> dict[str, Options]:
        return {n: one for n, one in self.explore.controls.items() if isinstance(one, Options)}

    def save(self) -> SavedState:
        at = self._positions
        return {name: [at[name], one.name_at(at[name])] for name, one in self._options().items()}

    def restore(self, state: SavedState) -> None:
        for name, one in self._options().items():
            position, words = state.get(name, (0, None))
            if position < len(one.values) and one.name_at(position) == words:
                self._positions[name] = position
        self.catch_up()

    def deck(self, name: str) -> DeckView:
        view = self._desks[name].view
        assert isinstance(view, DeckView)
        return view

    @property
    def values(self) -> dict[str, object]:
        return {
            name: each.values[self._positions[name]]
            if isinstance(each, Options)
            else self.deck(name).rules
            for name, each in self.explore.controls.items()
        }

    def catch_up(self) -> None:
        for desk in self._desks.values():
            desk.refresh()
        settings = (*self._positions.values(), *(self.deck(name).rules for name in self._desks))
        if settings != self._settings:  # An answer elsewhere on the page calls this too.
            self._settings, self._is_late = settings, False
            try:
                self._output = self.explore.output_at(settings, self.values)
            except TooSlow as error:
                self._output, self._is_late = _failure(error), True

    def render(self) -> Html:
        decks, knobs = [], []
        for name, control in self.explore.controls.items():
            label = self.explore.labels[name]
            if isinstance(control, Options):
                move = partial(self._positions.__setitem__, name)
                knob = control.render(name, in_one_line(label), self._positions[name], move)
                knobs.append(tag("div.knob", tag("b", prose(label), aria_hidden=True), knob))
            else:
                decks.append(self.deck(name).felt(name, in_one_line(label)))
        forget = partial(setattr, self, "_settings", None)
        again = self._is_late and ui.row(ui.button("again", _("Try again"), forget, icon="again"))
        output = tag("div.output", self._output.html, again, data_key="output")
        return tag("div.exploring.panel", decks, bool(knobs) and tag("div.knobs", knobs), output)

    @property
    def first_line(self) -> str:
        """Of the output, as text."""
        return self._output.text.partition("\n")[0]

    def _summary(self) -> str:
        return "\n".join(
            f"{in_one_line(self.explore.labels[name])}: {each.name_at(self._positions[name])}"
            if isinstance(each, Options)
            else self.deck(name).total
            for name, each in self.explore.controls.items()
        )

    def describe(self) -> str:
        return f"{self._summary()}\n{self._output.text}".strip()

    def picture(self) -> Html:
        return notice_svg(_("Explore"), self._summary())
