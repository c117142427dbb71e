"""The board's question about a listed name that may be a pupil's already."""

from functools import partial

from dos_edu.art.markup import Html, tag
from dos_edu.i18n import _
from dos_edu.learner.progress import MAX_NAME, name_key
from dos_edu.school.live.animals import portrait
from dos_edu.school.live.roster import Namesake, Roster
from dos_edu.ui import controls as ui


class Namesakes:
    """Asks of each name whether it is the same child or another."""

    def __init__(self, roster: Roster, asked: list[Namesake]) -> None:
        self.roster, self._asked = roster, dict(enumerate(asked))

    @property
    def open(self) -> dict[int, Namesake]:
        return {key: one for key, one in self._asked.items() if one.pupil in self.roster.everyone}

    def render(self) -> Html:
        label = _("Add none of these")
        return tag(
            "div.panel.namesakes",
            tag("h2", _("The same child, or another?"), data_announce=True),
            (self._question(key, namesake) for key, namesake in self.open.items()),
            len(self.open) > 1 and ui.row(ui.button("all-same", label, self._asked.clear)),
            data_key="namesakes",
        )

    def _question(self, key: int, namesake: Namesake) -> Html:
        name, pupil = namesake
        is_in_use = name_key(name) == name_key(pupil.name)
        is_new = pupil not in self.roster.known_as(name)
        settle = partial(self._asked.pop, key)
        same = [ui.button(f"same-{key}", _("The same child"), partial(self._same, key))]
        if pupil.row.has_left:
            text = _("{pupil} has left the class.")
            back = partial(self._same, key, is_back=True)
            same = [
                ui.button(f"back-{key}", _("Bring back"), back, icon="undo"),
                ui.button(f"same-{key}", _("Leave out"), settle),
            ]
        elif is_in_use or is_new:
            text = _("{pupil} is in the class already.")
        else:
            text = _("{pupil} is in the class, and was called {name} before.")
        offered = f"{name} " if is_in_use else name  # Ready for a letter to be added.
        another = ui.form(
            f"another-{key}",
            partial(self._add, key),
            ui.field("name", _("Another child, to be called"), offered, maxlength=MAX_NAME),
            ui.submit(_("Add")),
        )
        listed = is_new and _("The list has {name}.").format(name=name) + " "
        said = tag("b", listed, text.format(pupil=pupil.name, name=name))
        return tag(
            "div.namesake",
            tag("p", portrait(pupil.row.picture), said),
            ui.row(same),
            another,
            data_key=key,
        )

    def _same(self, key: int, *, is_back: bool = False) -> None:
        name, pupil = self._asked[key]
        if is_back:
            self.roster.bring_back(pupil)
        self.roster.also_call(pupil, name)
        del self._asked[key]

    def _add(self, key: int, typed: dict[str, str]) -> None:
        self.roster.add_another(self._asked[key].name, typed["name"])
        del self._asked[key]
