"""The class's guesses as a histogram."""

from collections import Counter
from collections.abc import Sequence
from math import floor
from statistics import quantiles

from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html
from dos_edu.art.pools import count_bars, round_step
from dos_edu.blocks.choice import Choice, ChoiceView, option_face
from dos_edu.blocks.simulate import SimulationView
from dos_edu.i18n import decimal, percent

MAX_BARS = 7


def of_choices(choice: Choice, views: Sequence[ChoiceView], *, is_revealed: bool) -> Html:
    """A guess counts as it stands. Where one is right, the first try counts, as all end there."""
    right = choice.answer if is_revealed else None
    taken = (view.attempt.tried[-1:] if view.is_guess else view.first_try for view in views)
    counts = Counter(position for positions in taken for position in positions)
    faces = enumerate(map(option_face, choice.options))
    return count_bars([((n == right and icon("check"), f), counts[n]) for n, f in faces], right)


def of_simulations(views: Sequence[SimulationView]) -> Html | None:
    made = [view.guess for view in views if view.guess is not None]
    if not made:
        return None
    if not views[0].is_share:
        return count_bars(grouped(made))
    return count_bars([(percent(each, 0), made.count(each)) for each in sorted(views[0].guesses)])


def grouped(numbers: Sequence[float]) -> list[tuple[Child, int]]:
    """In ranges of one round width. Wild guesses go in an open range, and leave the rest apart."""
    counts = Counter(numbers)
    if len(counts) <= 3:
        return [(decimal(number), counts[number]) for number in sorted(counts)]
    first, _middle, third = quantiles(numbers, method="inclusive")
    reach = 3 * (third - first) or max(abs(first), 1)
    usual = [number for number in numbers if first - reach <= number <= third + reach]
    step = round_step(max(usual) - min(usual), MAX_BARS - 2, least=0.01)

    def place(number: float) -> int:
        return floor(round(number / step, 9))

    def edge(n: int) -> str:
        return decimal(round(n * step, 9))

    low, high = place(min(usual)), place(max(usual)) + 1
    places = Counter(max(low - 1, min(place(number), high)) for number in numbers)
    rows: list[tuple[Child, int]] = [(f"< {edge(low)}", places[low - 1])] * (low - 1 in places)
    rows += [(f"{edge(n)} – <{edge(n + 1)}", places[n]) for n in range(low, high)]
    return rows + [(f"≥ {edge(high)}", places[high])] * (high in places)
