"""A class list on screen: paste or open one, then correct the names that were read."""

from collections import Counter
from functools import partial
from itertools import count

from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.errors import DosError
from dos_edu.i18n import _, ngettext
from dos_edu.school.class_lists.reading import (
    MAX_BYTES,
    MAX_NAME,
    ClassList,
    ListLine,
    marks,
    read_class_list,
)
from dos_edu.school.class_lists.rows import Unclear, tidy
from dos_edu.ui import controls as ui

# What is typed counts at once, so that nobody goes on before their names have been read.
LIVE = "this.form.requestSubmit()"


class NameList:
    """An editable list of names, read from pasted text or from a file."""

    def __init__(self) -> None:
        self._ids = count()
        self._start("")

    @property
    def names(self) -> list[str]:
        return [line.text for line in self._lines.values() if line.kept]

    def _start(self, source: str | bytes, file: str = "") -> None:
        self._source, self._file = source, file
        self._lines: dict[int, ListLine] = {}
        self._read_as: dict[tuple[ListLine, int], int] = {}
        self._added: list[int] = []
        self._blank = next(self._ids)
        self._unclear: dict[str, Unclear] = {}
        self._answers: dict[str, str] = {}
        self._read()

    def _read(self) -> None:
        """A line that reads as it did before keeps the teacher's corrections."""
        self.problem: DosError | None = None
        found = ClassList([], [], [])
        encoding, column, sheet = map(self._answers.get, ("encoding", "column", "sheet"))
        try:
            if self._file or self._source.strip():
                found = read_class_list(self._source, encoding=encoding, column=column, sheet=sheet)
        except DosError as error:
            self.problem = error
        self._notes = found.notes
        self._unclear |= {unclear.option: unclear for unclear in found.unclear}
        before, known, seen = self._lines, self._read_as, Counter[ListLine]()
        self._lines, self._read_as = {}, {}
        for line in (line._replace(number=0) for line in found.lines):
            seen[line] += 1
            key = self._read_as[line, seen[line]] = known.get((line, seen[line]), next(self._ids))
            self._lines[key] = before.get(key, line)
        self._lines |= {key: before[key] for key in self._added}

    def render(self) -> Html:
        opener = ui.upload("upload-names", _("Open a class list"), self._upload, MAX_BYTES)
        problem = str(self.problem or "")
        forget = ui.button("forget-names", _("Remove"), partial(self._start, ""))
        return tag(
            "div.name-list",
            tag("div.list-file", tag("b", self._file), forget) if self._file else self._box(),
            opener,
            problem and tag("p.list-problem", problem, data_announce=True),
            map(self._readings, self._unclear.values()),
            (tag("p.list-note", note, data_announce=True) for note in self._notes),
            self._list(),
            data_key="name-list",
        )

    def _box(self) -> Html:
        box = tag(
            "textarea",
            "\n" + str(self._source),  # HTML drops a first line break.
            name="names",
            rows=3,
            maxlength=MAX_BYTES + 1,
            placeholder=_("Paste or type one name on each line"),
            spellcheck="false",
            autocorrect="off",
            oninput=LIVE,
        )
        return ui.form("names", self._paste, tag("label.field", tag("span", _("Names")), box))

    def _readings(self, unclear: Unclear) -> Html:
        chosen = self._answers.get(unclear.option, next(iter(unclear.choices)))
        answer = partial(self._answer, unclear.option)
        choice = ui.choice(f"read-{unclear.option}", unclear.why, unclear.choices, chosen, answer)
        return tag("div.list-readings", tag("p", unclear.why, data_announce=True), choice)

    def _list(self) -> Child:
        if not self._lines:
            return None
        found = marks(list(self._lines.values()))
        pupils, marked = len(self.names), sum(map(bool, found))
        total = ngettext("{count} pupil", "{count} pupils", pupils).format(count=pupils)
        check = ngettext("{count} line is marked", "{count} lines are marked", marked)
        tally = tag("b", total), marked > 0 and tag("span", check.format(count=marked))
        add = tag("li.new", self._field(self._blank, "", _("Add a name")), data_key=self._blank)
        return join(
            tag("p.list-tally", tally, data_announce=True),
            tag("ul.pupils", map(self._item, self._lines, found), add, aria_label=total),
        )

    def _item(self, key: int, mark: str) -> Html:
        line = self._lines[key]
        tick = ui.switch(
            f"keep-{key}",
            None,
            partial(self._toggle, key),
            "btn.round.quiet",
            aria_label=_("Include {name}").format(name=line.text),
            is_on=line.kept,
        )
        style = "out" if not line.kept else "doubt" if mark else "sure"
        field = self._field(key, line.text, _("Name"))
        return tag(f"li.{style}", tick, field, mark and tag("small", mark), data_key=key)

    def _field(self, key: int, text: str, label: str) -> Html:
        box = tag(
            "input",
            name="name",
            value=text,
            maxlength=MAX_NAME,
            placeholder=label,
            aria_label=label,
            autocomplete="off",
            autocorrect="off",
            spellcheck="false",
            dir="auto",
            onchange=LIVE,
        )
        return ui.form(f"name-{key}", partial(self._edit, key), box)

    def _paste(self, fields: dict[str, str]) -> None:
        self._source, self._unclear, self._answers = fields["names"], {}, {}
        self._read()

    def _upload(self, files: list[ui.Upload]) -> None:
        self._start(files[0].content, files[0].name)

    def _answer(self, option: str, value: str) -> None:
        self._answers[option] = value
        if option == "sheet":  # Its columns are not those of the last one.
            self._answers.pop("column", None)
            self._unclear.pop("column", None)
        self._read()

    def _toggle(self, key: int) -> None:
        line = self._lines[key]
        self._lines[key] = line._replace(kept=bool(line.text) and not line.kept, doubt="")

    def _edit(self, key: int, fields: dict[str, str]) -> None:
        """What the teacher typed is not doubted. An emptied name is left out."""
        if name := tidy(fields["name"])[:MAX_NAME]:
            if key == self._blank:
                self._added.append(key)
                self._blank = next(self._ids)
            self._lines[key] = ListLine(0, name)
        elif key in self._lines:
            self._lines[key] = ListLine(0, "", kept=False)
