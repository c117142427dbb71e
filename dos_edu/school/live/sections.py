"""A section of a lesson, kept so that it is found again after the notebook is edited."""

from dos_edu.hosts.parts.reading import Reading

Bookmark = tuple[int, str, int]  # Its number, its heading, and how many sections there were.


def bookmark(reading: Reading, section: int) -> Bookmark:
    return section, reading.sections[section], len(reading.sections)


def section_at(reading: Reading, mark: Bookmark) -> int:
    """If its heading has gone, the doubt goes to the earlier section, so a hold shows no more."""
    number, heading, count = mark
    alike = [place for place, other in enumerate(reading.sections) if other == heading]
    nearest = min(alike, key=lambda place: abs(place - number), default=None)
    if nearest is not None and number:
        return nearest
    return max(0, number - max(0, count - len(reading.sections)))
