"""The report's list of class tasks, with what was answered."""

from functools import lru_cache, partial

from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.i18n import N_, _, current_language, ngettext
from dos_edu.learner.answers import AFTER_A_MISS, HINT, WRONG
from dos_edu.learner.standing import (
    AT_ONCE,
    LATER,
    MISSED,
    UNANSWERED,
    is_finished,
)
from dos_edu.school.results import html_parts as parts
from dos_edu.school.results.given import RIGHT, Given
from dos_edu.school.results.goes import ClassGo, Track
from dos_edu.school.results.html_parts import SIGNS, Medium, aside, bar
from dos_edu.school.results.report import Findings
from dos_edu.school.results.work import score

_MARKS = {
    AT_ONCE: ("owned", N_("Solved at the first try")),
    LATER: ("learning", N_("Solved later")),
    MISSED: ("missed", N_("Missed, not solved yet")),
    UNANSWERED: ("new", N_("Not finished")),
}
_GIVEN_LOOKS = {
    RIGHT: ("owned", "✓"),
    AFTER_A_MISS: ("learning", "◐"),
    WRONG: ("missed", "✕"),
    HINT: ("started", ""),
    "": ("", ""),
}


def class_tasks(medium: Medium, findings: Findings) -> Html | None:
    if not findings.goes:
        return None
    goes, older = medium.newest("goes", findings.goes)
    folds = (
        medium.fold(f"{go.core}-{go.number}", place, _go_head(go), partial(_go, findings, go))
        for place, go in enumerate(goes)
    )
    legend = parts.legend(_MARKS.values())
    return parts.section("class-tasks", _("Class tasks"), legend, about_bars(), folds, older)


def about_bars() -> Html:
    text = _("A bar shows first tries that were right, among those who answered the question.")
    return aside(text)


def fold_head(title: Child, details: Child, when: str, share: Html) -> Html:
    words = tag("span.fold-title", tag("b", title), " ", tag("small", details))
    return join(words, tag("span.fold-when", when), share)


def _go_head(go: ClassGo) -> Html:
    details = (
        go.activity != go.title and go.activity,
        go.code not in go.activity and go.code,
        go.number > 1 and _("Go {number}").format(number=go.number),
        _("Pupils: {count}").format(count=len({entry.pupil for entry in go.entries})),
    )
    share = bar(*score("".join(entry.marks for entry in go.entries)))
    return fold_head(
        tag("bdi", go.title), " · ".join(part for part in details if part), go.when, share
    )


def _go(findings: Findings, go: ClassGo) -> Html:
    def named(track: Track) -> Html:
        title = tag("h3", _(TRACKS[track.track]), " ", tag("small", track.code))
        return tag("div.one-track", title, _track(track))

    has_tracks = any(track.track != "core" for track in go.tracks)
    tracks = map(named if has_tracks else _track, go.tracks)
    if not go.days:
        return join(undated_note(), tracks)
    there = {entry.pupil for entry in go.entries}
    others = [p.label for p in findings.pupils if p not in there and not p.has_left]
    return join(tracks, bool(others) and aside(_("No answers from:"), " ", parts.names(others)))


def undated_note() -> Html:
    return aside(_("An earlier version kept these marks, but not the answers or their dates."))


def _track(track: Track) -> Html:
    questions = (
        tag("li", tag("b", number), tag("p", words), bar(*counts), given_list(given))
        for number, ((words, given), counts) in enumerate(
            zip(track.questions(), track.scores(), strict=True), 1
        )
    )
    lang = current_language()
    pupils = (tag("li", tag("bdi", e.pupil.name), _marks(e.marks, lang)) for e in track.entries)
    finished = sum(is_finished(entry.marks) for entry in track.entries)
    tally = _("Finished: {finished}. Started: {started}.")
    return join(
        tag("ol.report-questions", questions),
        aside(tally.format(finished=finished, started=len(track.entries) - finished)),
        tag("ul.report-marks", pupils),
    )


def given_list(answers: list[Given], *, is_marked: bool = True) -> Html:
    """Each answer with how many gave it. Those who were not right are named."""
    items = []
    for text, look, names, why in answers:
        style, sign = _GIVEN_LOOKS[look]
        answer = tag(f"b.is-{style}" if style else "b", is_marked and (sign, " "), tag("bdi", text))
        who = look not in (RIGHT, AFTER_A_MISS) and tag("small", parts.names(names))
        count = ngettext("{count} pupil", "{count} pupils", len(names)).format(count=len(names))
        note = _("Not marked") if is_marked and not look else why
        said = note and (tag("small", f"({note})"), " ")
        items.append(tag("li", answer, " ", said, tag("span", count), " ", who))
    return tag("ul.report-given", items)


@lru_cache(maxsize=4096)
def _marks(marks: str, _lang: str) -> Html:
    looks = (_MARKS[mark][0] for mark in marks)
    signs = (tag(f"i.is-{look}", SIGNS[look]) for look in looks)
    started = None if is_finished(marks) else tag("em", _("Started"))
    return join(started, tag("span", signs, role="img", aria_label=parts.some_of(*score(marks))))
