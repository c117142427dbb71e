"""The class's written answers: all of them for the teacher, and her picks for the projector."""

from bisect import bisect_left
from functools import partial
from operator import attrgetter

from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, tag
from dos_edu.blocks.explain import ExplainView
from dos_edu.errors import DosError
from dos_edu.hosts.parts.running import Placed
from dos_edu.i18n import _
from dos_edu.learner.answers import Answer
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.room import Room
from dos_edu.school.results.html_parts import names
from dos_edu.ui import controls as ui

_LETTERS = "ABCD"
MAX_PICKS = len(_LETTERS)  # What the back of the room can read.
_PICKS = "picks:"  # With a block's key, the name of a setting.


def _name_of(answer: Answer) -> str:
    """It names one version, so words that the teacher has not read never reach the projector."""
    return f"{answer.time}-{answer.key}"


def _picked(room: Room, placed: Placed) -> dict[str, tuple[Pupil, Answer]]:
    """In the order of picking. What a pupil has since taken back is no longer shown."""
    picked, views = {}, _views(room, placed)
    for name in room.database.setting(_PICKS + placed.key).split():
        time = int(name.partition("-")[0])
        for pupil, view in views.items():
            answers = pupil.progress.answers
            at = bisect_left(answers, time, key=attrgetter("time"))
            is_theirs = at < len(answers) and _name_of(answers[at]) == name
            if is_theirs and all(later.given for later in answers[at:] if later.task == view.id):
                picked[name] = pupil, answers[at]
    return picked


def _views(room: Room, placed: Placed) -> dict[Pupil, ExplainView]:
    return {p: view for p, view in room.views(placed.key).items() if isinstance(view, ExplainView)}


def _switch(room: Room, placed: Placed, answer: Answer) -> None:
    name, picked = _name_of(answer), _picked(room, placed)
    if name not in picked and len(picked) >= MAX_PICKS:
        problem = _("The projector has room for {limit} answers. Take one off first.")
        raise DosError(problem.format(limit=MAX_PICKS))
    picks = [pick for pick in picked if pick != name] if name in picked else [*picked, name]
    room.database.keep(_PICKS + placed.key, " ".join(picks))
    room.changed()


def written_panel(room: Room, placed: Placed) -> Html:
    """Each pupil's answer with their name, and a button that picks it for the projector."""
    views, picked = _views(room, placed), _picked(room, placed)
    letters = dict(zip(picked, _LETTERS, strict=False))

    def card(pupil: Pupil, answer: Answer) -> Html:
        name = _name_of(answer)
        letter = letters.get(name)
        pick = ui.switch(
            f"pick-{name}",
            _("Picked: {letter}").format(letter=letter) if letter else _("Pick"),
            partial(_switch, room, placed, answer),
            is_on=bool(letter),
        )
        is_old = answer != views[pupil].answer
        who = tag("b", tag("bdi", pupil.name), is_old and tag("small", " ", _("Earlier version")))
        return tag("li", tag("div", who, pick), tag("p", answer.given, dir="auto"), data_key=name)

    shown = {_name_of(v.answer): (p, v.answer) for p, v in views.items() if v.answer} | picked
    # A new answer goes last, so that those which the teacher is reading stay where they are.
    cards = [card(*each) for each in sorted(shown.values(), key=lambda each: each[1].id)]
    writing = sorted(pupil.name for pupil, view in views.items() if view.is_unsaved)
    how = _("Pick up to {limit} answers for the projector. It shows them without names.")
    note = how.format(limit=MAX_PICKS) if cards else _("Nobody has answered this yet.")
    return tag(
        "div.written-answers",
        tag("p.note", note),
        bool(cards) and tag("ul", cards),
        bool(writing) and tag("p.note", _("Still writing:"), " ", names(writing)),
        data_key="written-answers",
    )


def written_picture(room: Room, placed: Placed) -> Html:
    """The picked answers under letters, by which the class can talk about them."""
    texts = [answer.given for _pupil, answer in _picked(room, placed).values()]
    if not texts:
        count = sum(bool(view.answer) for view in _views(room, placed).values())
        text = _("Answers so far: {count}").format(count=count)
        return tag("div.written-wall.waiting", icon("pencil"), tag("p", text))
    quotes = (
        tag("blockquote", tag("b", letter), tag("p", text, dir="auto"), style=_size(text, texts))
        for letter, text in zip(_LETTERS, texts, strict=False)
    )
    return tag("div.written-wall", quotes)


def _size(text: str, texts: list[str]) -> str:
    """In em: as large as lets it fit its share of the wall. A wide letter counts twice."""
    length = len(text) + sum(char > "\u2e7f" for char in text) + 30 * text.count("\n")
    cells = len(texts) + (len(texts) == 3)
    return f"--size:{max(0.8, min(2.4, (1700 / (cells * (length + 60))) ** 0.5)):.2f}"
