"""Who is playing: nicknames, the progress file, and warnings about storage."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial

from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.i18n import _
from dos_edu.learner.feedback import Feedback
from dos_edu.learner.profiles import stored_problem
from dos_edu.learner.progress import MAX_BYTES, MAX_NAME, Progress, name_key
from dos_edu.ui import controls as ui
from dos_edu.ui.controls import Upload, upload
from dos_edu.ui.desk import View


def nickname(progress: Progress) -> str:
    return progress.name or _("No nickname")


def nicknames(learners: Mapping[str, Progress]) -> dict[str, str]:
    """By id. Namesakes get the start of theirs, as in their files' names."""
    count = Counter(name_key(progress.name) for progress in learners.values())
    return {
        key: nickname(p) + (f" ({key[:4]})" if count[name_key(p.name)] > 1 else "")
        for key, p in learners.items()
    }


def who_buttons(names: Mapping[str, str], current: str, choose: Callable[[str], object]) -> Html:
    buttons = (
        ui.button(
            f"learner-is-{key}",
            name,
            partial(choose, key),
            icon="person",
            aria_pressed=str(key == current).lower(),
        )
        for key, name in names.items()
    )
    return tag("div.row", buttons, role="group", aria_label=_("Who is playing?"))


class LearnerView(View):
    """A view that shows or adds to a learner's progress."""

    keeps_progress = True
    menu = ""  # Or "open", "rename", "erase", "restart", "loaded", or "save" until it has a name.

    def carry_over_from(self, previous: "LearnerView") -> None:
        if self.profiles.is_displaced:
            self.menu = "open"
        elif previous.menu == "loaded":
            self.menu = "loaded"

    def _show(self, menu: str) -> None:
        self.menu = menu

    def _why_not_kept(self) -> str | None:
        if self.profiles.store.is_refused:
            return _(
                "This browser does not keep your progress. Save it to a file before you leave."
            )
        if self.desk.host.forgets:
            return _("Binder has a new address each time, so save your progress to a file.")
        return None

    def page(self, title: str, *children: Child, tools: Child = None) -> Html:
        ask = partial(self._show, "restart")
        again = self.desk.host.is_jupyter and ui.button(
            "learner-restart", _("Start over"), ask, "btn.quiet.in-notebook", icon="again"
        )
        tools = join(tools, again, self.learner_button())
        return ui.lesson_page(title, self.learner_panel(), *children, tools=tools)

    def hand_on(self) -> None:
        """What "Next child" does in a live class."""
        assert self.desk.host.hand_on
        self.desk.host.hand_on()

    def learner_button(self) -> Html:
        if self.desk.host.hand_on:
            words = tag(
                "span", tag("b", self.profiles.progress.name), tag("small", _("Next child"))
            )
            face = self.desk.host.portrait, words
            return ui.button("hand-on", face, self.hand_on, "btn.seated")
        return ui.button(
            "learner",
            tag("span", self.profiles.progress.name or _("Who are you?")),
            partial(self._show, "" if self.menu else "open"),
            "btn.learner",
            icon="person",
            aria_expanded=str(bool(self.menu)).lower(),
        )

    def learner_panel(self, *, warn: bool = True) -> Html:
        warnings = [
            self._why_not_kept(),
            *map(stored_problem, sorted(set(self.profiles.problems().values()))),
        ]
        notices = [tag("p.notice", text, role="note") for text in warnings if text and warn]
        bodies = {"erase": self._erasing, "restart": self._restarting, "loaded": self._loaded}
        body = bodies.get(self.menu, self._choices)
        return join(notices, bool(self.menu) and tag("div.panel", body(), data_key="learners"))

    def file_offer(self) -> Html | None:
        """For each finish, where the browser cannot be trusted to keep the progress."""
        return ui.row(self.save_button("keep")) if self._why_not_kept() else None

    def save_button(self, key: str) -> Html:
        return ui.button(key, _("Save my file"), self._save, icon="download", once=True)

    def _save(self) -> None:
        if not self.profiles.progress.name:
            self.menu = "save"
            return
        self.profiles.update(lambda _progress: None)  # The file carries the time of saving.
        for name, text in self.profiles.progress.files().items():
            self.desk.download(name, text, "application/json")

    def _load(self, files: list[Upload]) -> None:
        self.profiles.load(files[0].content)
        self.menu = "loaded"

    def _choose(self, learner: str) -> None:
        self.profiles.choose(learner)
        self.menu = ""

    def _name(self, typed: dict[str, str]) -> None:
        is_new = bool(self.profiles.progress.name) and self.menu != "rename"
        self.profiles.name(typed["nickname"], as_new_learner=is_new)
        if self.menu == "save":
            self._save()
        self.menu = ""

    def _erase(self) -> None:
        self.profiles.erase()
        self.menu = ""

    def _choices(self) -> Html:
        me, learners = self.profiles.progress, self.profiles.learners()
        names = nicknames(learners)
        label = (
            _("A new player's nickname")
            if me.name and self.menu != "rename"
            else _("Your nickname")
        )
        exists = me.id in learners
        return join(
            tag(
                "h2",
                _("Type a nickname for your file.")
                if self.menu == "save"
                else _("Who is playing?"),
            ),
            (bool(me.name) or len(names) > exists) and who_buttons(names, me.id, self._choose),
            self._join_offer(),
            ui.form(
                f"name-{self.menu}",
                self._name,
                ui.field(
                    "nickname", label, maxlength=MAX_NAME, data_grabs_focus=self.menu == "save"
                ),
                ui.submit(_("OK")),
            ),
            ui.row(
                self.save_button("save"),
                upload("load", _("Load a file"), self._load, MAX_BYTES),
                bool(me.name)
                and ui.button(
                    "rename", _("Change nickname"), partial(self._show, "rename"), icon="pencil"
                ),
                exists
                and ui.button("erase", _("Erase"), partial(self._show, "erase"), icon="none"),
            ),
            tag("p.note.footer", _("Your progress stays in this browser, unless you save a file.")),
            exists and tag("p.note.footer", f"{nickname(me)} ({me.id[:4]})"),
        )

    def _loaded(self) -> Html:
        me = self.profiles.progress
        text = _("The file of {name} is loaded.").format(name=nickname(me))
        stages = sum("." not in stage for stage in me.stages)  # The others are steps of sums.
        counts = _("Sums tried: {sums}. Rules stages: {stages}. Tasks: {tasks}.").format(
            sums=len(me.facts), stages=stages, tasks=len(me.tasks) + len(me.class_tasks)
        )
        close = partial(self._show, "")
        return join(
            ui.bubble(Feedback(f"{text} {counts}", "good")),
            self._join_offer(ui.button("keep-both", _("No, keep both"), close))
            or ui.row(ui.primary("close", _("OK"), close, "check")),
        )

    def _join_offer(self, refusal: Child = None) -> Html | None:
        if not (other := self.profiles.namesake()):
            return None
        text = _("There are two called {name} here. Are both you?").format(name=other.name)
        yes = ui.primary(
            "join", _("Yes, join them"), partial(self.profiles.join, other.id), "check"
        )
        return join(tag("p.goal", text, data_announce=True), ui.row(yes, refusal))

    def _restarting(self) -> Html:
        question = _("Start over? What you have begun here ends, but your progress stays.")
        return join(
            tag("h2", question, data_announce=True),
            ui.row(
                ui.primary("cancel", _("No, go on"), partial(self._show, ""), "undo"),
                ui.button(
                    "really-restart", _("Yes, start over"), self.desk.start_over, icon="again"
                ),
            ),
        )

    def _erasing(self) -> Html:
        question = _("Erase all progress of “{name}” from this browser?")
        return join(
            tag("h2", question.format(name=nickname(self.profiles.progress)), data_announce=True),
            ui.row(
                ui.primary("cancel", _("No, keep it"), partial(self._show, "open"), "undo"),
                ui.button("really-erase", _("Yes, erase it"), self._erase, icon="none"),
            ),
        )
