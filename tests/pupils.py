"""A generated class, for tests and benchmarks."""

import io
from datetime import UTC, datetime, timedelta
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

from dos_edu.activities.class_task.task import ClassTask
from dos_edu.activities.rules.stages import STAGES
from dos_edu.learner.answers import Answer, milliseconds, new_key
from dos_edu.learner.progress import Progress
from dos_edu.learner.standing import FACTS, FactRecord, Undated

NAMES = "Fox Owl Bjørn さくら Otter Lynx Måke Panda Wren ゆうと Koala Hare Puffin Seal Tiger"
SLIPS = ("off-by-one", "too-high", "difference", "color-only", "whole-for-part", "missed-call")


def generated_class(size, seed=1):
    """Pupils of mixed skill, who find the sums with large parts hardest."""
    rng = Random(seed)
    names = [name + initial for initial in ("", " B") for name in NAMES.split()][:29]
    return [_pupil(names[number % len(names)], rng) for number in range(size)]


def undated(id=None, name="", *, saved=None, level="", joined=(), **counters):
    """A learner from format 2, with stages, facts, slips, tasks or class_tasks."""
    pupil = Progress(name=name, level=level, joined=list(joined))
    pupil.id, pupil.saved = id or pupil.id, saved or pupil.saved
    nothing = {field: {} for field in Undated._fields[2:]}
    if any(counters.values()):
        pupil.undated = (Undated(frozenset(pupil.ids), pupil.saved, **nothing | counters),)
    return pupil


def _pupil(name, rng):
    skill, id = rng.random() ** 0.5, f"{rng.getrandbits(64):016x}"
    saved = datetime(2026, 3, 2, 9, tzinfo=UTC) + timedelta(minutes=rng.randrange(45))
    facts = {}
    for fact in FACTS[: 10 + round(18 * skill)]:
        record = FactRecord()
        for _ in range(rng.randrange(1, 7)):
            record = record.after(rng.random() > (1.15 - skill) * fact.small / 4.5)
        facts[str(fact)] = record
    stages = {s.id: rng.randint(1, 3) for s in STAGES[: round(skill * len(STAGES))]}
    slips = {s: rng.randrange(1, 6) for i, s in enumerate(SLIPS) if rng.random() < 0.7 / (i + 1)}
    marks = {"K7M2PX": "".join(f"{rng.random() < skill:d}" for _ in range(5))}
    return undated(
        id, name, saved=saved, facts=facts, stages=stages, slips=slips, class_tasks=marks
    )


def answered(pupil, **fields):
    """Add an answer, a millisecond after the last one or else now."""
    time = pupil.answers[-1].time + 1 if pupil.answers else milliseconds()
    pupil.add(Answer(**{"time": time, "key": new_key()} | fields))
    return pupil


def busy_pupil(name="Fox", days=365, per_day=60, seed=1):
    """Someone who has answered sums daily until yesterday, ten of them in a class task."""
    rng, log = Random(seed), []
    today = round(datetime.now().replace(hour=9, minute=0, second=0, microsecond=0).timestamp())
    for day in range(days):
        time = go = (today - (days - day) * 86400) * 1000
        task = {
            "class_task": ClassTask("fill", "to-10", "classic", day + 1).code,
            "go": go,
            "size": 10,
        }
        task["lesson"] = f"Lesson {day + 1}"
        number, is_missed, fact = 1, False, None
        for _ in range(per_day):
            time += rng.randrange(2000, 20000)
            fact = rng.choice(FACTS) if not is_missed else fact
            answer = Answer(time, f"{rng.getrandbits(16):04x}", f"{fact.small} + ? = {fact.total}")
            answer = answer._replace(number=number, **task) if number <= 10 else answer
            if is_missed:
                result = {"given": str(fact.large), "verdict": "later"}
            elif rng.random() < 0.55 + 0.4 * day / days:
                result = {"given": str(fact.large), "verdict": "first", "right": str(fact)}
            else:
                result = {"given": str(fact.large + 1), "verdict": "wrong", "missed": str(fact)}
                result |= {"first_miss": True, "slip": "off-by-one"}
            log.append(answer._replace(**result))
            is_missed = result["verdict"] == "wrong"
            number += not is_missed
    return Progress(f"{rng.getrandbits(64):016x}", name, log=tuple(log))


def zipped(files, method=ZIP_DEFLATED):
    content = io.BytesIO()
    with ZipFile(content, "w", method) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()


def write_files(pupils, folder):
    paths = [folder / f"progress-{number}.json" for number in range(len(pupils))]
    for path, pupil in zip(paths, pupils, strict=True):
        path.write_text(pupil.to_json(), "utf-8")
    return paths
