"""A written answer, which is kept and not marked."""

from typing import ClassVar

from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, tag
from dos_edu.art.prose import in_one_line, prose
from dos_edu.art.tables import notice_svg
from dos_edu.blocks.base import read_id, read_prose, solved_mark, wrong_argument
from dos_edu.blocks.block import Block, Trait
from dos_edu.errors import DosError
from dos_edu.i18n import _, decimal
from dos_edu.learner.answers import AUTO, MAX_WRITTEN, WRITTEN, Answer, in_lines
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, SavedState, bind, fingerprint
from dos_edu.ui.learners import LearnerView


class Explain(Block):
    """The block of `lessons.explain`."""

    traits: ClassVar = {"value": Trait(lambda view: view.written, str)}

    def __init__(self, text: str, hint: str = "", id: str | None = None) -> None:
        self.text, self.id = read_prose("text", text), read_id(id)
        self.hint = read_prose("hint", hint, may_be_empty=True)

    def make_view(self, desk: Desk) -> "ExplainView":
        return ExplainView(desk, self)

    def submit(self, view: "ExplainView", text: str) -> None:
        """Write an answer and save it, as a learner does.

        Args:
            text: Up to 1,000 characters.
        """
        if not isinstance(text, str):
            raise wrong_argument("text", "str", text)
        view.hand_in(text)


class ExplainView(LearnerView):
    """A panel to write in. The answer is in the learner's progress, and only a draft is here."""

    stands_alone = True

    def __init__(self, desk: Desk, explain: Explain) -> None:
        super().__init__(desk)
        self.explain = explain
        # To be kept is all that this block is for, so it does not wait for an author's id.
        self.id = explain.id or f"{AUTO}{fingerprint(explain.text)}"
        self.state_key = f"explain-{self.id}"
        self.draft: str | None = None
        # One child's typing must not land in another's box. A guest's stays when they get an id.
        self._box = f"draft-{self.id}-{self.profiles.learner}"

    @property
    def answer(self) -> Answer | None:
        """The version that was saved last, unless it was taken back."""
        latest = self.profiles.progress.latest.get(self.id)
        return latest if latest and latest.verdict == WRITTEN and latest.given else None

    @property
    def written(self) -> str:
        return answer.given if (answer := self.answer) else ""

    @property
    def is_unsaved(self) -> bool:
        return self.draft is not None and in_lines(self.draft) != self.written

    def save(self) -> SavedState:
        return {"draft": self.draft}

    def restore(self, state: SavedState) -> None:
        self.draft = state["draft"]

    def type(self, text: str) -> None:
        """Some keyboards run past a field's limit. The learner then chooses what to cut."""
        text = text[: 2 * MAX_WRITTEN].replace("\r\n", "\n").encode(errors="replace").decode()
        self.draft = None if text == self.written else text

    def hand_in(self, typed: str) -> None:
        """An empty box takes an earlier answer back."""
        self.type(typed)
        text = in_lines(typed)
        if len(text) > MAX_WRITTEN:
            problem = _("That is {count} characters, and there is room for {limit}. Shorten it.")
            raise DosError(problem.format(count=decimal(len(text)), limit=decimal(MAX_WRITTEN)))
        if not text and not self.written:
            raise DosError(_("Write your answer in the box first."))
        if text != self.written:
            question = in_one_line(self.explain.text)
            self.profiles.record(
                Answer(question=question, given=text, verdict=WRITTEN, task=self.id)
            )
            self.type(typed)

    def render(self) -> Html:
        explain, is_written = self.explain, bool(self.written)
        status = (icon("check"), _("Written")) if is_written else (icon("pencil"), _("Explain"))
        return tag(
            f"div.task.panel.writing.{'solved' if is_written else ''}",
            tag("p.status", status),
            tag("p.ask", prose(explain.text)),
            explain.hint and tag("p.help", icon("bulb"), tag("span", prose(explain.hint))),
            self._form(),
            solved_mark(is_written),
            is_written and (self.file_offer(), self.learner_panel(warn=False)),
            role="group",
            aria_label=in_one_line(explain.text),
            data_task=self.id,
        )

    def _form(self) -> Html:
        text = self.written if self.draft is None else self.draft
        box = tag(
            "textarea",
            "\n" + text,  # HTML drops a first line break.
            name="text",
            rows=5,
            maxlength=MAX_WRITTEN,
            autocomplete="off",
            data_key=self._box,
            data_draft=bind(self._box, self.type),
        )
        room = _("{count} of {limit} characters")
        room = room.format(count=decimal(len(text)), limit=decimal(MAX_WRITTEN))
        return ui.form(
            "write",
            lambda typed: self.hand_in(typed["text"]),
            tag("label.field", tag("span", _("Your answer")), box),
            ui.submit(_("Save my answer")),
            self._standing(),
            tag("p.note.room", room, data_key="room"),
        )

    def _standing(self) -> Child:
        if self.is_unsaved:
            return tag("p.note.standing", _("Not saved yet."), data_key="unsaved")
        text = _("Saved. You can still change it.") if self.written else _("This is not marked.")
        return tag("p.note.standing", text, data_key=text, data_announce=bool(self.written))

    def describe(self) -> str:
        return _("Explain: {question}").format(question=self.explain.text)

    def picture(self) -> Html:
        return notice_svg(_("Explain"), in_one_line(self.explain.text))
