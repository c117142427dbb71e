"""A generated class, for tests and benchmarks."""

import io
from datetime import UTC, datetime, timedelta
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

from dos_edu.activities.rules.stages import STAGES
from dos_edu.learner.progress import FACTS, FactRecord, Progress

NAMES = "Fox Owl Bjørn さくら Otter Lynx Måke Panda Wren ゆうと Koala Hare Puffin Seal Tiger"
SLIPS = ("off-by-one", "too-high", "difference", "color-only", "whole-for-part", "missed-call")


def generated_class(size, seed=1):
    """Pupils of mixed skill, who find the sums with large parts hardest."""
    rng = Random(seed)
    names = [name + initial for initial in ("", " B") for name in NAMES.split()][:29]
    return [_pupil(names[number % len(names)], rng) for number in range(size)]


def _pupil(name, rng):
    skill = rng.random() ** 0.5
    pupil = Progress(f"{rng.getrandbits(64):016x}", name)
    pupil.saved = datetime(2026, 3, 2, 9, tzinfo=UTC) + timedelta(minutes=rng.randrange(45))
    for fact in FACTS[: 10 + round(18 * skill)]:
        record = FactRecord()
        for _ in range(rng.randrange(1, 7)):
            record = record.after(rng.random() > (1.15 - skill) * fact.small / 4.5)
        pupil.facts[str(fact)] = record
    pupil.stages = {s.id: rng.randint(1, 3) for s in STAGES[: round(skill * len(STAGES))]}
    pupil.slips = {
        s: rng.randrange(1, 6) for i, s in enumerate(SLIPS) if rng.random() < 0.7 / (i + 1)
    }
    pupil.class_tasks = {"K7M2PX": "".join(f"{rng.random() < skill:d}" for _ in range(5))}
    return pupil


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
