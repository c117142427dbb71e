"""The projector in a lesson: one block with what the class made of it, and no name."""

from collections.abc import Callable
from functools import lru_cache, partial

from dos_edu.art.markup import Child, Html, tag
from dos_edu.blocks.explain import Explain
from dos_edu.hosts.parts.running import Placed
from dos_edu.i18n import _
from dos_edu.school.board.projector import full_screen
from dos_edu.school.live.answers_panel import nameless_tally
from dos_edu.school.live.block_marks import is_answered, stops
from dos_edu.school.live.block_pictures import groups_of, question_of, right_answer
from dos_edu.school.live.pooling import can_reveal, pooled
from dos_edu.school.live.room import Room
from dos_edu.school.live.written import written_picture
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, Host, bind


def reveal_switch(room: Room, placed: Placed) -> Child:
    """A right answer goes only to the projector. An exact value also goes to the tablets."""
    if right_answer(placed):
        label = _("Reveal the answer")
    elif can_reveal(placed):
        label = _("Reveal the exact value")
    else:
        return None
    is_on = placed.key in room.revealed
    flip = partial(room.reveal, placed.key, not is_on)
    return ui.switch("reveal-block", label, flip, "btn.switch", meaning=placed.key, is_on=is_on)


def projected_block(room: Room, key: str, go_to: Callable[[str], object]) -> Html:
    assert room.reading
    found = stops(room.reading)
    keys = [stop.placed.key for stop in found]
    place = keys.index(key) if key else 0
    section, placed = found[place]

    def step(by: int) -> Callable[[], object] | None:
        return partial(go_to, keys[place + by]) if 0 <= place + by < len(keys) else None

    right = placed.key in room.revealed and right_answer(placed)
    return tag(
        "div.projector.of-block",
        tag(
            "div.block-head",
            question_of(placed),
            right and tag("p.right-answer", tag("span", _("Right answer")), tag("b", right)),
        ),
        tag("div.block-picture", _picture(room, placed), tabindex=0, data_key=placed.key),
        tag(
            "div.projector-bar.steering",
            ui.button("previous-block", _("Back"), step(-1), "btn.backward", icon="next"),
            tag("p.note", room.reading.sections[section]),
            reveal_switch(room, placed),
            full_screen(),
            ui.button("next-block", _("Next"), step(1), "btn.primary", icon="next"),
        ),
        data_screenful=True,
        data_key="projector",
    )


def _picture(room: Room, placed: Placed) -> Child:
    is_revealed = placed.key in room.revealed
    if isinstance(placed.block, Explain):
        return written_picture(room, placed)
    if picture := pooled(room, placed, is_revealed):
        return picture
    if is_answered(placed):
        return nameless_tally(groups_of(room, placed), is_revealed=is_revealed)
    desk = _own_desk(placed)
    for key, control in desk.controls.now.items():
        bind(key, partial(desk.press, key), control.meaning)
    return desk.html


@lru_cache(maxsize=8)
def _own_desk(placed: Placed) -> Desk:
    """For the teacher to work at in front of the class. The board and the window share it."""
    return Desk(placed.block.make_view, lang=placed.lang, host=Host(rules=None))
