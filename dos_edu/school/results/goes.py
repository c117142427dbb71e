"""A class's goes at its tasks: who took part in each, and when."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property, lru_cache
from itertools import zip_longest
from typing import NamedTuple

from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.i18n import _
from dos_edu.learner.answers import Answer
from dos_edu.learner.standing import UNANSWERED, Go
from dos_edu.school.results import topics
from dos_edu.school.results.given import Given, with_later_apart
from dos_edu.school.results.period import Period
from dos_edu.school.results.topics import Topic, task_named
from dos_edu.school.results.work import Score, Work, score

HOMEWORK_TIME = timedelta(7)


class Entry(NamedTuple):
    """One pupil's part in a go. `began` is the go's time in their record."""

    pupil: Work
    code: str
    began: int
    marks: str
    answers: tuple[Answer, ...]
    lesson: str


class Track(NamedTuple):
    """The results on one track of a go. Each track has its own code and questions."""

    code: str
    track: str
    entries: list[Entry]

    def topic(self, number: int) -> Topic | None:
        task = task_named(self.code)
        return topics.of_question(task, number) if task else None

    def scores(self) -> list[Score]:
        columns = zip_longest(*(entry.marks for entry in self.entries), fillvalue=UNANSWERED)
        return [score(column) for column in columns]

    def questions(self) -> list[tuple[str, list[Given]]]:
        """The words of each question, and what was answered."""
        answers = defaultdict(list)
        for entry in self.entries:
            for answer in entry.answers:
                answers[answer.number].append((entry.pupil.label, answer))

        def words(number: int) -> str:
            recorded = answers[number] and answers[number][0][1].question
            return recorded or topics.words_of_question(self.code, number)

        size = max(len(entry.marks) for entry in self.entries)
        return [(words(n), with_later_apart(answers[n])) for n in range(1, size + 1)]


@lru_cache(maxsize=4096)
def place_of(code: str) -> tuple[str, str]:
    """The code of the same task on the core track, and the track that `code` is on."""
    task = task_named(code)
    return (task.on_track("core").code, task.track) if task else (code, "core")


def shared_code(codes: Iterable[str]) -> str:
    """Several tracks of one task go by the code of the core track."""
    first, *others = set(codes)
    return place_of(first)[0] if others else first


@dataclass(eq=False)
class ClassGo:
    """One time that a class did a task. `number` counts its goes at that task."""

    core: str
    entries: list[Entry]
    number: int = 1

    @cached_property
    def time(self) -> int:
        """Of its first answer. It is 0 for undated work."""
        return min((entry.answers[0].time for entry in self.entries if entry.answers), default=0)

    @cached_property
    def days(self) -> Period | None:
        if not (dated := [entry.answers for entry in self.entries if entry.answers]):
            return None
        return Period(min(a[0] for a in dated).day, max(a[-1] for a in dated).day)

    def reaches(self, first: date | None) -> bool:
        """Whether anyone worked on it on that day or later."""
        return not first or bool(self.days and self.days.last and self.days.last >= first)

    @cached_property
    def code(self) -> str:
        return shared_code(entry.code for entry in self.entries)

    @property
    def activity(self) -> str:
        task = task_named(self.core)
        return topics.title_of(task) if task else _("Task {code}").format(code=self.core)

    @cached_property
    def title(self) -> str:
        titles = Counter(entry.lesson for entry in self.entries if entry.lesson)
        return titles.most_common(1)[0][0] if titles else self.activity

    @property
    def when(self) -> str:
        return str(self.days or _("Undated"))

    def name(self, track: Track) -> str:
        """With what tells it from others of that title."""
        code = self.code if task_named(self.core) else ""
        details = (str(self.days or code), "" if track.track == "core" else _(TRACKS[track.track]))
        said = _(", ").join(filter(None, details))
        return f"{self.title} ({said})" if said else self.title

    @cached_property
    def tracks(self) -> list[Track]:
        tracks: dict[str, Track] = {}
        for entry in sorted(self.entries, key=lambda entry: entry.pupil.label.casefold()):
            track = place_of(entry.code)[1]
            tracks.setdefault(track, Track(entry.code, track, [])).entries.append(entry)
        return [tracks[track] for track in TRACKS if track in tracks]


def is_begun(go: Go) -> bool:
    return bool(go.answers or go.marks.strip(UNANSWERED))


def class_goes(pupils: Sequence[Work]) -> list[ClassGo]:
    """Newest first, and undated ones last."""
    by_task = defaultdict(list)
    for pupil in pupils:
        for (code, began), go in pupil.progress.goes.items():
            if is_begun(go):
                by_task[place_of(code)[0]].append(Entry(pupil, code, began, *go))
    goes = []
    for core, entries in by_task.items():
        found = sorted((ClassGo(core, group) for group in _groups(entries)), key=lambda g: g.time)
        for number, class_go in enumerate(found, 1):
            class_go.number = number
        goes += found
    return sorted(goes, key=lambda go: (-go.time, -len(go.entries), go.core))


def _groups(entries: list[Entry]) -> Iterator[list[Entry]]:
    """In a live class the pupils share a go's time. Elsewhere each has their own."""
    takers = Counter(began for began, _pupil in {(e.began, e.pupil) for e in entries})
    shared, own = defaultdict(list), []
    for entry in entries:
        if not entry.answers:
            shared[0].append(entry)
        elif entry.began and (entry.lesson or takers[entry.began] > 1):
            shared[entry.began].append(entry)
        else:
            own.append(entry)
    yield from shared.values()
    yield from _by_day(own)


def _by_day(entries: list[Entry]) -> list[list[Entry]]:
    """A day's first goes belong together. So do days in one week, if no pupil is in both."""
    batches, earlier = defaultdict(list), Counter[object]()
    for entry in sorted(entries, key=lambda entry: entry.answers[0].id):
        day = entry.answers[0].day
        batches[day, earlier[day, entry.pupil, entry.code]].append(entry)
        earlier[day, entry.pupil, entry.code] += 1
    groups: list[list[Entry]] = []
    for (day, _repeat), batch in sorted(batches.items()):
        last = groups[-1] if groups else []
        is_near = last and day - last[0].answers[0].day < HOMEWORK_TIME
        if is_near and not {e.pupil for e in last} & {e.pupil for e in batch}:
            last += batch
        else:
            groups.append(batch)
    return groups
