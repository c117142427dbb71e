"""The teacher's tab that takes the pupils' files, where there is no live class to keep them."""

from collections.abc import Callable
from functools import partial

from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.i18n import _, decimal
from dos_edu.learner.progress import MAX_BYTES
from dos_edu.school.results.hand_ins import MAX_FILES, HandIns
from dos_edu.school.results.zips import MAX_ZIP, MB
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Host

MAX_JUPYTER_ZIP = 5 * MB  # In base64 and after a batch of others, it fits a message of 10 MB.


class ClassResultsTab:
    """The tab that takes the pupils' files and shows the class report."""

    def __init__(self, host: Host, report: Callable[[HandIns, Child], Html]) -> None:
        self._report, self.max_zip = report, MAX_JUPYTER_ZIP if host.is_jupyter else MAX_ZIP
        self._clear()

    def render(self) -> Html:
        label = _("Choose the pupils' files or a zip, or drop them here")
        drop = ui.upload(
            "results-files", label, self._add, self.max_zip, many=True, style="btn.drop"
        )
        clear = ui.button("results-clear", _("Start over"), self._clear, icon="again")
        report = self._report(self.hand_ins, clear) if self.hand_ins.count else None
        below = self._joining() if report else self._introduction()
        return join(tag("div.panel.class-results", drop, below, data_key="results"), report)

    def _introduction(self) -> Html:
        how = _(
            "Have each pupil save their progress as a file and hand it in. "
            "You will see what to teach next, and who needs help with what."
        )
        limits = _(
            "Up to {files} files of {size} MB each, or zips of {zip} MB. "
            "They are forgotten when you leave."
        )
        limits = limits.format(
            files=decimal(MAX_FILES), size=MAX_BYTES // MB, zip=self.max_zip // MB
        )
        return join(tag("p", how), tag("p.note", limits))

    def _joining(self) -> Html | None:
        if not (names := self.hand_ins.joined_by_name()):
            return None
        is_on = self.hand_ins.joins_names
        switch = ui.switch(
            "results-join",
            _("Join by name"),
            partial(setattr, self.hand_ins, "joins_names", not is_on),
            is_on=is_on,
        )
        text = _("Some files were made without a homework card, but the name fits: {names}.")
        return join(tag("p.note", text.format(names=_(", ").join(names))), ui.row(switch))

    def _add(self, files: list[ui.Upload]) -> None:
        for name, content in files:
            self.hand_ins.add(name, content)

    def _clear(self) -> None:
        self.hand_ins = HandIns(self.max_zip)
