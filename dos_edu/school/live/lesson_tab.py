"""The board's tab for lessons: those to choose from, or else the one that is running."""

from collections.abc import Callable
from functools import partial

from dos_edu.activities.catalog import LESSONS
from dos_edu.activities.start import lesson_picture, own_picture
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.i18n import _
from dos_edu.school.live.joining import wall_link
from dos_edu.school.live.live_tab import pause_button
from dos_edu.school.live.pupil_pages import FREE_CHOICE
from dos_edu.school.live.quick import QUICK
from dos_edu.school.live.quick_panel import QuickPanel
from dos_edu.school.live.school import School
from dos_edu.school.live.shelf import Offer
from dos_edu.ui import controls as ui


class LessonTab:
    """`key` is that of the block whose answers the teacher is reading."""

    def __init__(self, school: School, project: Callable[[str], object]) -> None:
        self.school, self._project = school, project
        self.is_choosing, self.key = False, ""
        self.quick = QuickPanel(school, self._start)

    def _ask_for(self, page: str) -> None:
        if page in FREE_CHOICE:
            self._start(page)
        else:
            self.school.shelf.when_read(page, self.school.room.lang, partial(self._start, page))

    def _start(self, page: str) -> None:
        self.school.room.send_everyone(page)
        self.is_choosing = False

    def render(self, projected: str) -> Html:
        room = self.school.room
        reading, switch = room.reading, partial(setattr, self, "is_choosing", not self.is_choosing)
        if reading is None or self.is_choosing:
            back = reading is not None and ui.button(
                "keep-lesson", _("Go back"), switch, icon="undo"
            )
            return join(tag("div.lesson-bar", tag("p", self._invitation()), back), self._shelves())
        # It loads sympy, which a class of sums does without.
        from dos_edu.school.live.lesson_view import LessonView

        here = sum(map(room.seats.is_online, room.pupils))
        count = _("In: {here} of {total}").format(here=here, total=len(room.pupils))
        label = _("Another question") if room.row.page == QUICK else _("Another lesson")
        other = ui.button("choose-lesson", label, switch, icon="book")
        title = tag("div.lesson-title", tag("h2", reading.title), tag("span.note", count))
        view = LessonView(room, reading, self.key, partial(setattr, self, "key"))
        return join(
            tag("div.lesson-bar", title, ui.row(wall_link(), pause_button(room), other)),
            view.render(projected, self._project),
        )

    def _invitation(self) -> str:
        page = self.school.room.row.page
        if page in FREE_CHOICE:
            text = _("The class is at “{title}”. The tab Live shows how it goes.")
            return text.format(title=_(LESSONS[page].title))
        return _("Choose a lesson, and it opens on every tablet.")

    def _shelves(self) -> Child:
        shelf = self.school.shelf
        offers = shelf.offers(self.school.room.lang)
        own = [offer for offer in offers if offer.is_own]
        kit = [Offer(page, _(LESSONS[page].title)) for page in FREE_CHOICE]
        kit += [offer for offer in offers if not offer.is_own]
        where = _("Save a notebook in {folder}, and it shows here.").format(folder=shelf.folder)
        return (
            self.quick.render(),
            bool(shelf.folder) and self._shelf(_("Our own lessons"), own, tag("p.note", where)),
            self._shelf(_("The kit's lessons"), sorted(kit)),
        )

    def _shelf(self, heading: str, offers: list[Offer], note: Child = None) -> Html:
        tiles = [(self._tile(offer), _refused(offer)) for offer in offers]
        return tag(
            "section.lesson-shelf",
            tag("h2", heading),
            bool(tiles) and tag("div.tiles", tiles),
            note,
        )

    def _tile(self, offer: Offer) -> Html:
        lesson = LESSONS.get(offer.page)
        below = _(lesson.summary) if lesson else offer.page
        state = _("Trying it out…") if offer.is_loading else offer.problem and _("Needs mending")
        face = join(
            lesson_picture(lesson) if lesson else own_picture(offer.page),
            tag("span.words", tag("b", offer.title), tag("span", below), tag("small", state)),
        )
        return ui.button(
            f"start-{offer.page}",
            face,
            partial(self._ask_for, offer.page),
            "tile.has-problem" if offer.problem else "tile",
            meaning=offer.page,
            once=True,
            aria_current=offer.page == self.school.room.row.page,
        )


def _refused(offer: Offer) -> Child:
    heading = _("“{title}” cannot be started").format(title=offer.title)
    return not offer.is_loading and offer.problem and refusal(heading, offer.problem)


def refusal(heading: str, problem: str) -> Html:
    """What is wrong with a notebook."""
    words = tag("div", tag("h3", heading), tag("p.problem", problem, tabindex=0))
    return tag("div.refused", icon("none"), words, role="alert")
