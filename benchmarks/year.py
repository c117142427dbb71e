"""What a year of answers costs: the room that it takes, opening it, and a tap in sum practice.

The peer is a new learner on the same page, and their taps take turns.
"""

import json
from statistics import median, quantiles
from time import process_time

from dos_edu.activities.sums.practice import Practice
from dos_edu.game.matching import fit
from dos_edu.learner.progress import MAX_BYTES, Progress
from tests.devices import Page, Tab
from tests.pupils import busy_pupil

TAPS = 600


def opened(progress: Progress) -> Page:
    tab = Tab({})
    tab.load(progress.to_json().encode())
    tab.save()
    began = process_time()
    page = Page(Practice, tab.storage)
    took = process_time() - began
    room = sum(len(key + text) for key, text in tab.storage.items())
    file = len(progress.to_json().encode())
    print(f"{len(progress.answers)} answers: {room / 1000:.0f} thousand characters in the browser")
    print(f"  a file of {file / 1e6:.2f} MB ({file / MAX_BYTES:.0%} of the limit)")
    print(f"  opened in {took * 1000:.0f} ms")
    return page


def answer(page: Page) -> float:
    """The milliseconds from a right answer until the next screen is drawn and it is stored."""
    page.desk.act(lambda: page.view.start("missing-10"))
    page.profiles.exchange()
    asked = page.view.current_exercise()
    index = next(i for i, card in enumerate(asked.hand) if fit(asked.target, asked.given, card))
    began = process_time()
    page.desk.press(f"hand-{index}")
    json.dumps(page.desk.screen)
    page.profiles.exchange()
    return (process_time() - began) * 1000


if __name__ == "__main__":
    pages = {"first day": opened(Progress(name="Owl")), "after a year": opened(busy_pupil())}
    taps = [[answer(page) for page in pages.values()] for _ in range(TAPS)]
    for name, times in zip(pages, zip(*taps, strict=True), strict=True):
        print(f"{name}: {median(times):.2f} ms, 95th percentile {quantiles(times, n=20)[-1]:.2f}")
