"""Where an activity reports how the learner did."""

from collections.abc import Sequence


class Journal:
    """This one keeps nothing. `Locker` keeps it all."""

    def note_sum(self, addends: Sequence[int], *, first_try: bool) -> None:
        """A sum was found."""

    def note_slip(self, slip: str | None) -> None:
        """A mistake was made."""


NO_JOURNAL = Journal()
