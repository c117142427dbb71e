"""Work that was done under the wrong name goes to the right pupil, and can go back."""

import json
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from dos_edu.activities.class_task.page import ClassTaskView
from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.errors import DosError
from dos_edu.i18n import _
from dos_edu.learner.answers import Answer, milliseconds
from dos_edu.learner.progress import PRACTICE_LEVELS, Progress, level_rank
from dos_edu.learner.standing import Undated, without_copies
from dos_edu.school.live.lesson_work import BLOCK_OF, place_key
from dos_edu.school.live.places import block_places, places, saved_states, state_keys
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.pupil_pages import TASK
from dos_edu.school.live.room import Room

MOVED = "moved:"  # With the giver's id and the time, it is the key of a record of the taker's.
_PRACTICE = "03_sum_practice"
Settings = dict[str, str | None]  # A pupil's level, tracks and saved states.


class WorkToMove(NamedTuple):
    """Some of a pupil's answers, oldest first, and of what they did before dates were kept."""

    answers: tuple[Answer, ...] = ()
    undated: tuple[Undated, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.answers or self.undated)


class Transfer(NamedTuple):
    """A move that can be undone. `changes` has each pupil's settings before and after it."""

    key: str
    giver: Pupil
    taker: Pupil
    work: WorkToMove
    changes: list[tuple[Settings, Settings]]
    took_tablet: bool


def move(room: Room, giver: Pupil, taker: Pupil, work: WorkToMove) -> None:
    """In one transaction, with a record from which `undo` finds the way back."""
    if giver is taker or not work:
        raise DosError(_("Choose the work, and the pupil who did it."))
    if any(one.ids & other.ids for one in work.undated for other in taker.progress.undated):
        # The two would become one, and no undo could part them.
        raise DosError(_("{name} has a copy of that undated work already.").format(name=taker.name))
    with room.roster.changing(giver, taker):
        before = _settings(giver), _settings(taker)
        took_tablet = _free_tablet(room, giver, taker, work)
        _transfer(giver, taker, work)
        _borrow_track(taker, work)
        record = {
            "answers": [answer.id for answer in work.answers],
            "undated": sorted(id for entry in work.undated for id in entry.ids),
            "changes": list(map(_differences, before, (_settings(giver), _settings(taker)))),
            "took_tablet": took_tablet,
        }
        key = f"{MOVED}{giver.row.id}:{milliseconds()}"
        taker.profiles.remember(key, json.dumps(record, separators=(",", ":")))
        _reopen(giver, taker)


def undo(room: Room, done: Transfer) -> None:
    """What either pupil has done since stays theirs."""
    pupils = done.giver, done.taker
    with room.roster.changing(*pupils):
        restored = [
            {name: before[name] for name in after if now.get(name) == after[name]}
            for (before, after), now in zip(done.changes, map(_settings, pupils), strict=True)
        ]
        if done.took_tablet:
            _free_tablet(room, done.taker, done.giver, done.work)
        _transfer(done.taker, done.giver, done.work)
        for pupil, settings in zip(pupils, restored, strict=True):
            _restore(pupil, settings)
        _forget(done.taker, [done.key])
        _reopen(*pupils)


def moves(room: Room, pupil: Pupil) -> list[Transfer]:
    """Those to and from `pupil` whose work is still where it was put, newest first."""
    found = []
    for other in room.roster.everyone:
        for giver, taker in ((pupil, other), (other, pupil)):
            for key in _keys(giver, taker):
                with suppress(ValueError, LookupError, TypeError):  # A damaged one is not offered.
                    found.append(_read(key, giver, taker))
    found.sort(key=lambda done: done.key.rpartition(":")[2], reverse=True)
    return [done for done in found if done.work]


def forget_moves(room: Room, giver: Pupil) -> None:
    """For a pupil who is erased, since these records hold saved states of theirs."""
    for taker in room.roster.everyone:
        if keys := _keys(giver, taker):
            with room.roster.changing(taker):
                _forget(taker, keys)


def _keys(giver: Pupil, taker: Pupil) -> list[str]:
    prefix = f"{MOVED}{giver.row.id}:"
    return [key for key in taker.profiles.records if key.startswith(prefix)]


def _forget(pupil: Pupil, keys: list[str]) -> None:
    pupil.profiles.store.change(lambda records: [records.pop(key) for key in keys])


def _read(key: str, giver: Pupil, taker: Pupil) -> Transfer:
    record, progress = json.loads(taker.profiles.records[key]), taker.progress
    ids = set(map(tuple, record["answers"]))
    work = WorkToMove(
        tuple(answer for answer in progress.answers if answer.id in ids),
        tuple(entry for entry in progress.undated if entry.ids.intersection(record["undated"])),
    )
    return Transfer(key, giver, taker, work, record["changes"], record["took_tablet"])


def _transfer(giver: Pupil, taker: Pupil, work: WorkToMove) -> None:
    left_level, earned_level = _levels(giver.progress, work)
    _move_places(giver, taker, work)
    _move_blocks(giver, taker, work)
    if left_level != giver.progress.level:
        giver.profiles.forget_state(state_keys()[_PRACTICE])  # Its round is at the wrong level.

    def give(progress: Progress) -> None:
        progress.give_up(work.answers)
        progress.undated = tuple(entry for entry in progress.undated if entry not in work.undated)
        progress.level = left_level

    def take(progress: Progress) -> None:
        # Their level before these rounds, which a later move gives back, is now the taker's.
        own = progress.level or PRACTICE_LEVELS[0]
        progress.take(answer._replace(level=answer.level and own) for answer in work.answers)
        progress.undated = without_copies(progress.undated + work.undated)
        progress.reach_level(earned_level)

    giver.profiles.update(give)
    taker.profiles.update(take)
    _move_turn(giver, taker, work)


def _levels(progress: Progress, work: WorkToMove) -> tuple[str, str]:
    """The practice level that the giver is left with, and the one that the work has earned."""
    practiced = [answer for answer in progress.answers if answer.level]
    last_moved = list(takewhile(set(work.answers).__contains__, reversed(practiced)))
    left = last_moved[-1].level if last_moved else progress.level
    if work.undated and work.undated == progress.undated and len(last_moved) == len(practiced):
        left = ""
    gain = level_rank(progress.level) - level_rank(left)
    return left if gain else progress.level, progress.level if gain > 0 else ""


def _move_places(giver: Pupil, taker: Pupil, work: WorkToMove) -> None:
    """A round or a game goes with the child who played it last."""
    moved, own = set(work.answers), places(taker)
    for key, place in places(giver).items():
        if place.answers & moved or (work.undated and not place.answers):
            giver.profiles.forget_state(key)
            is_newer = key not in own or own[key].time < place.time
            if is_newer and moved.issuperset(sorted(place.answers)[-1:]):
                taker.profiles.save_state(key, place.state)
    # A class task goes on from the record.
    codes = {answer.class_task for answer in work.answers if answer.class_task}
    codes.update(*(entry.class_tasks for entry in work.undated))
    for pupil in (giver, taker):
        state = pupil.profiles.saved_state(ClassTaskView.state_key) or ""
        if any(f'"{code}"' in state for code in codes):
            pupil.profiles.forget_state(ClassTaskView.state_key)


def _move_blocks(giver: Pupil, taker: Pupil, work: WorkToMove) -> None:
    """A notebook's block goes with its last answer.

    What has no answer, such as a draft or the place on the page, goes with a whole lesson's work.
    """
    moved, own, states = set(work.answers), block_places(taker), saved_states(giver)
    is_whole = bool(giver.lesson_answers) and moved.issuperset(giver.lesson_answers)
    running = layout.blocks if (layout := giver.plan.layout) else {}

    def hand_over(key: str, *, is_newer: bool) -> None:
        for name in {key, BLOCK_OF + key} & states.keys():
            giver.profiles.forget_state(name)
            if is_newer:
                taker.profiles.save_state(name, states[name])

    for key, place in block_places(giver).items():
        is_of_lesson = is_whole and states.get(BLOCK_OF + key) in running
        if max(place.answers) in moved if place.answers else is_of_lesson:
            hand_over(key, is_newer=key not in own or own[key].time < place.time)
    if is_whole and running:
        hand_over(place_key(giver.plan.row.page), is_newer=True)


def _free_tablet(room: Room, giver: Pupil, taker: Pupil, work: WorkToMove) -> bool:
    """The child who gave the last answer under the wrong name may still be at that tablet.

    If all since the name was taken is theirs, they go on under their own. Otherwise they choose.
    """
    since = [a for a in giver.progress.answers if a.time >= int(giver.row.turn * 1000)]
    row, moved = giver.row, set(work.answers)
    if not (row.tab and since and since[-1] in moved):
        return False
    takes_over = moved.issuperset(since) and not (room.seats.is_held(taker) or taker.row.has_left)
    if takes_over:
        for name in ("device", "tab", "seen", "turn", "page", "step"):
            setattr(taker.row, name, getattr(row, name))
    row.device = row.tab = ""
    return takes_over


def _move_turn(giver: Pupil, taker: Pupil, work: WorkToMove) -> None:
    """Who has had a turn in the running lesson, and who is absent."""
    began = giver.plan.row.began
    if began and (times := [a.time / 1000 for a in work.answers if a.time / 1000 >= began]):
        if taker.row.turn < began:
            taker.row.turn = times[0]
        if not giver.lesson_answers and not giver.row.tab and giver.row.turn <= times[-1]:
            giver.row.turn = 0


def _borrow_track(taker: Pupil, work: WorkToMove) -> None:
    """A child who began the running task on another's track finishes it there."""
    goes = {(answer.class_task, answer.go) for answer in work.answers}
    for track in TRACKS:
        task = taker.plan.task_on(track)
        if task and (task.code, taker.plan.row.go) in goes and not taker.go_at(taker.task).marks:
            own = taker.next_track
            taker.row.track, taker.row.next_track = track, "" if own == track else own


def _reopen(*pupils: Pupil) -> None:
    for pupil in pupils:
        pupil.open_desk = pupil.open_work = None
        if pupil.row.tab and pupil.row.page == TASK:
            pupil.open(TASK)


def _settings(pupil: Pupil) -> Settings:
    states: Settings = {**saved_states(pupil)}
    states.pop(ClassTaskView.state_key, None)  # It goes on from the record.
    tracks = f"{pupil.row.track},{pupil.row.next_track}"
    return states | {"level": pupil.progress.level, "tracks": tracks}


def _differences(before: Settings, after: Settings) -> tuple[Settings, Settings]:
    names = [name for name in before | after if before.get(name) != after.get(name)]
    return {name: before.get(name) for name in names}, {name: after.get(name) for name in names}


def _restore(pupil: Pupil, settings: Settings) -> None:
    if (level := settings.pop("level", None)) is not None:
        pupil.profiles.update(lambda progress: setattr(progress, "level", level))
    if (tracks := settings.pop("tracks", None)) and not pupil.go_at(pupil.task).marks:
        pupil.row.track, pupil.row.next_track = tracks.split(",")
    for key, state in settings.items():
        if state is None:
            pupil.profiles.forget_state(key)
        else:
            pupil.profiles.save_state(key, state)
