"""A question with options to tap, or a guess to make before seeing."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import combinations, islice
from typing import Any, ClassVar
from warnings import warn

from dos_edu.art.cards import card_names, card_svg
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, tag
from dos_edu.art.prose import in_one_line, prose
from dos_edu.art.tables import notice_svg
from dos_edu.blocks.base import (
    MarkedBlock,
    MarkedView,
    Reason,
    read_prose,
    read_reason,
    wrong_argument,
)
from dos_edu.blocks.block import Trait
from dos_edu.blocks.difference import are_equal
from dos_edu.errors import DosError, shown
from dos_edu.game.card import Card, Cards
from dos_edu.i18n import _
from dos_edu.learner.exercise import Exercise, step
from dos_edu.learner.feedback import Feedback
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, SavedState

MAX_OPTIONS = 12
_FLOAT_ERROR = 1e-14


class Choice(MarkedBlock):
    """The block of `lessons.choose`. `answer` and the keys of `wrong` are positions of options."""

    traits: ClassVar = MarkedBlock.traits | {"value": Trait(lambda view: view.attempt.value)}

    def __init__(
        self,
        text: str,
        options: Iterable[object],
        answer: object = None,
        wrong: Mapping[Any, Reason] | None = None,
        id: str | None = None,
    ) -> None:
        super().__init__(id)
        self.text = read_prose("text", text)
        is_list = isinstance(options, Iterable) and not isinstance(options, str | Mapping)
        self.options = list(islice(options, MAX_OPTIONS + 1)) if is_list else []
        self.names = [read_prose("options", option_name(option)) for option in self.options]
        if not 2 <= len(self.options) <= MAX_OPTIONS:
            wanted = _("a list of 2 to {limit} different options").format(limit=MAX_OPTIONS)
            raise wrong_argument("options", wanted, options)
        for first, second in combinations(self.options, 2):
            if _are_twins(first, second):
                message = _(
                    "Give different options. {first} and {second} are equal or look the same. "
                    "To ask about ways of writing one value, give each way as text."
                )
                text = message.format(first=shown(first), second=shown(second))
                if not _are_two_forms(first, second):
                    raise DosError(text)
                warn(text, stacklevel=3)  # It may ask which form is factored.
        self.answer = None if answer is None else self.position("answer", answer)
        if not isinstance(wrong, Mapping | None):
            raise wrong_argument("wrong", _("a dict from a wrong answer to its reason"), wrong)
        self.wrong = {self.position("wrong", o): read_reason(r) for o, r in (wrong or {}).items()}
        if self.wrong and self.answer in (None, *self.wrong):
            raise DosError(_("With wrong=, give an answer, and leave that out of wrong=."))

    def make_view(self, desk: Desk) -> "ChoiceView":
        return ChoiceView(desk, self)

    def submit(self, view: "ChoiceView", option: object) -> None:
        """Tap an option, as a learner does.

        Args:
            option: One of the options.
        """
        view.attempt.choose(self.position("option", option))

    def position(self, name: str, option: object) -> int:
        if option in self.options:
            return self.options.index(option)
        for position, own in enumerate(self.options):
            if are_equal(own, option, _FLOAT_ERROR):
                return position
        if str(option) in (written := list(map(str, self.options))):
            return written.index(str(option))
        wanted = _("one of the options ({options})").format(options=", ".join(written))
        raise wrong_argument(name, wanted, option)


def option_name(option: object) -> str:
    if type(option).__module__.startswith("sympy."):
        from sympy import latex

        return f"${latex(option)}$"
    return str(option)


def option_face(option: object) -> Child:
    if not isinstance(option, Card | Cards):
        name = option_name(option)
        plain = in_one_line(name)
        spoken = {"role": "img", "aria_label": plain} if plain != name else {}
        return tag("span", prose(name), **spoken)
    cards = [option] if isinstance(option, Card) else option
    return tag("span.few", map(card_svg, cards), role="img", aria_label=card_names(cards))


def _are_twins(first: object, second: object) -> bool:
    a, b = _look(option_name(first)), _look(option_name(second))
    # In one line, 2½ reads as 21/2. So two formulas must also be built alike.
    built = {re.sub("</?mrow>", "", prose(name)) for name in (a, b)}
    line = in_one_line(a)
    look_alike = line == in_one_line(b) and (len(built) == 1 or line in (a, b))
    return look_alike or are_equal(first, second, _FLOAT_ERROR)


def _are_two_forms(first: object, second: object) -> bool:
    has_letters = all(getattr(option, "free_symbols", None) for option in (first, second))
    return has_letters and option_name(first) != option_name(second)


def _look(name: str) -> str:
    """Without what nobody sees: extra spaces, invisible marks and the width of letters."""
    name = re.sub("[\uff01-\uff9f]+", lambda wide: unicodedata.normalize("NFKC", wide[0]), name)
    visible = (char for char in name if unicodedata.category(char) != "Cf")
    return " ".join(unicodedata.normalize("NFC", "".join(visible)).split())


class ChoiceAttempt(Exercise):
    """One learner's work on a choice. `tried` has the positions tapped, with the latest last."""

    def __init__(self, choice: Choice) -> None:
        super().__init__(in_one_line(choice.text))
        self.choice = choice
        self.tried: list[int] = []

    @property
    def value(self) -> object:
        return self.choice.options[self.tried[-1]] if self.tried else None

    @step("option")
    def choose(self, position: int) -> None:
        choice, is_new = self.choice, position not in self.tried
        self.tried = [*(other for other in self.tried if other != position), position]
        self.done = position == choice.answer
        self.note(given=in_one_line(choice.names[position]))
        said = choice.wrong.get(position, Feedback(_("Not that one. Try again!"), "wrong"))
        if choice.answer is None:
            self.tell(Feedback(_("Keep your guess in mind, and read on to test it.")))
        elif self.done:
            self.tell(Feedback(_("That is right!"), "good"))
        else:
            self.stumble(said if is_new else replace(said, slip=None))


class ChoiceView(MarkedView):
    """A panel with the question and a button for each option."""

    def __init__(self, desk: Desk, choice: Choice) -> None:
        super().__init__(desk, choice.id, choice.text, choice.names)
        self.choice, self.attempt = choice, ChoiceAttempt(choice)
        self.is_guess = choice.answer is None
        self._first_try: list[int] = []
        self.set_exercise(self.attempt)

    @property
    def first_try(self) -> list[int]:
        """The position that was tapped first, if any. Starting over does not undo it."""
        return self._first_try or [step[1] for step in self.attempt.steps[:1]]

    def save(self) -> SavedState:
        return super().save() | ({"first": self._first_try} if self._first_try else {})

    def restore(self, state: SavedState) -> None:
        super().restore(state)
        self._first_try = state.get("first", []) if state["asked"] == self.asked else []

    def starting_over(self) -> SavedState:
        return super().starting_over() | {"first": self.first_try}

    @property
    def _heading(self) -> tuple[str, str]:
        if self.is_guess:
            return "eye", _("Predict")
        return ("check", _("Solved")) if self.solved else ("question", _("Task"))

    def render(self) -> Html:
        choice, said, tried = self.choice, self.attempt.feedback, self.attempt.tried
        picture, status = self._heading
        waiting = self.is_guess and not tried
        options = dict(enumerate(map(option_face, choice.options)))
        chosen, label = tried[-1] if tried else -1, in_one_line(choice.text)
        return tag(
            f"div.task.panel.prediction.{'solved' if self.solved else ''}",
            tag("p.status", icon(picture), status),
            tag("p.ask", prose(choice.text)),
            ui.choice("guess", label, options, chosen, self.attempt.choose),
            waiting and tag("p.note", _("Make a guess, and the lesson goes on.")),
            bool(tried) and ui.bubble(said, prose(said.text)),
            self.marks_and_footer(),
            data_holds_page=waiting,
            data_task=self.id,
        )

    def describe(self) -> str:
        text = _("Predict: {question}") if self.is_guess else _("Task: {question}")
        return text.format(question=self.choice.text)

    def picture(self) -> Html:
        lines = [self.choice.text, *(f"○ {name}" for name in self.choice.names)]
        return notice_svg(self._heading[1], "\n".join(map(in_one_line, lines)))
