"""The class's runs as one sample: a dot for each pupil's latest run, and every hand in the pool."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from statistics import median_low
from typing import NamedTuple

from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.art.pools import Estimate, runs_chart
from dos_edu.blocks.explorer import ExplorerView
from dos_edu.blocks.lab import BotLabView
from dos_edu.blocks.readings import exact_in_figures
from dos_edu.blocks.simulate import SimulationView
from dos_edu.i18n import N_, _, decimal, percent
from dos_edu.maths.simulation import interval
from dos_edu.maths.tally import Tally, together
from dos_edu.school.live import pooling_guesses as guesses
from dos_edu.ui.desk import fingerprint

LOPSIDED_BELOW = 5  # With fewer hits or misses, an interval is too uneven for a ± sign.


class Part(NamedTuple):
    """One pupil's runs. Earlier ones stay in the pool, so nobody can throw back a bad result."""

    latest: Tally
    earlier: Tally
    learner: str | None


class Words(NamedTuple):
    """What differs between hands and rounds. `level` names the dashed line."""

    size: str
    level: str
    is_share: bool = True


_CHANCE = Words(N_("Hands: {count}"), N_("Exact chance"))
_AVERAGE = Words(N_("Hands: {count}"), N_("Expected value"), is_share=False)
_ROUNDS = Words(N_("Rounds played: {count}"), N_("An even chance"))


def of_simulations(views: Sequence[SimulationView], *, is_revealed: bool) -> Html | None:
    if not views:
        return None
    trial, guessed = views[0].trial, guesses.of_simulations(views)
    aside = guessed and tag("div.guessed", tag("h3", _("Our guesses")), guessed)
    parts = [Part(view.latest, view.earlier, view.profiles.learner) for view in views]
    exact = trial.mean if is_revealed else None
    return _picture(parts, exact, _CHANCE if trial.is_event else _AVERAGE, aside)


def of_explorers(views: Sequence[ExplorerView], *, is_revealed: bool) -> Html | None:
    """Only hands for one question can be pooled: the one that most pupils are dealing for."""
    dealing = [view for view in views if view.latest.size or view.explorer.table in view.earlier]
    if not dealing:
        return None
    pupils = Counter(view.explorer.table for view in dealing)
    chosen = max(dealing, key=lambda view: (pupils[view.explorer.table], view.explorer.table))
    table, sample = chosen.explorer.table, chosen.explorer.sample
    assert sample
    parts = [
        Part(
            view.latest if view.explorer.table == table else Tally(),
            view.earlier.get(table, Tally()),
            view.profiles.learner,
        )
        for view in views
    ]
    others = len(dealing) - pupils[table]
    note = _("Pupils with other settings: {count}").format(count=others)
    aside = tag("div", tag("h3", chosen.question), bool(others) and tag("p.note", note))
    return _picture(parts, sample.trial.mean if is_revealed else None, _CHANCE, aside)


def of_experiments(views: Sequence[BotLabView]) -> Html | None:
    if not views:
        return None
    lab = views[0].lab
    parts = [Part(view.latest, view.earlier, view.profiles.learner) for view in views]
    if not any(part.latest.size or part.earlier.size for part in parts):
        return None
    heading = tag("h3", _("Won by {name}").format(name=lab.subject))
    return _picture(parts, Fraction(1, len(lab.bots)), _ROUNDS, heading)


def _picture(
    parts: Sequence[Part], exact: Fraction | None, words: Words, aside: Child
) -> Html | None:
    pool, is_share = together(t for part in parts for t in part[:2]), words.is_share
    if not pool.size:
        return join(aside) or None
    # Short runs come first. Otherwise the order must tell nothing of who is who, or of the result.
    dealing = [part for part in parts if part.latest.size]
    dealing.sort(key=lambda part: (part.latest.size, fingerprint(part.learner)))
    runs = [_estimate(part.latest, is_share=is_share) for part in dealing]
    idle = together(part.earlier for part in parts if not part.latest.size)
    sums = accumulate(dealing, lambda so_far, part: together([so_far, *part[:2]]), initial=idle)
    chart = runs_chart(
        runs,
        [each.total / each.size for each in list(sums)[1:]],
        _estimate(pool, is_share=is_share),
        None if exact is None else float(exact),
        write=(lambda share: percent(share, 0)) if is_share else decimal,
        across=(_("Each pupil, with a 95% interval"), _("All")),
        label=_("Chart of each pupil's result, and of the whole class's."),
    )
    sizes = [part.latest.size for part in dealing]
    figures = tag(
        "dl",
        _pool_figure(pool, pool.size - sum(sizes), words),
        exact is not None
        and (
            _figure("exact", _(words.level), exact_in_figures(exact, is_share=is_share)),
            _holding(runs, float(exact)),
        ),
        _margins(pool, sizes, words),
    )
    return tag("div.pooled-runs", chart, tag("div.figures", figures, aside))


def _estimate(run: Tally, *, is_share: bool) -> Estimate:
    return Estimate(run.total / run.size, run.interval(is_share=is_share))


def _figure(kind: str, name: str, value: str, *notes: Child) -> Html:
    details = (tag("small", note) for note in notes if note)
    return tag(f"div.{kind}", tag("dt", name), tag("dd", tag("b", value), details))


def _pool_figure(pool: Tally, earlier: int, words: Words) -> Html:
    value = percent(pool.mean) if words.is_share else decimal(pool.mean, 2)
    size = _(words.size).format(count=decimal(pool.size))
    before = bool(earlier) and _("From earlier runs: {count}").format(count=decimal(earlier))
    return _figure("whole", _("The whole class"), value, size, before)


def _holding(runs: Sequence[Estimate], exact: float) -> Child:
    total = sum(run.ends is not None for run in runs)
    count = total - sum(run.misses(exact) for run in runs)
    written = _("{hits} of {hands}").format(hits=count, hands=total)
    name = tag("dt", _("Intervals that hold it"))
    return bool(total) and tag("div.holding", name, tag("dd", written))


def _margin(pool: Tally, size: int, *, is_share: bool) -> str | None:
    def written(value: float) -> str:
        value *= 100 if is_share else 1
        return decimal(value, 1 if value >= 1 else None)

    if not is_share:
        margin = pool.margin(size)
        return None if margin is None else f"± {written(margin)}"
    share = pool.total / pool.size
    low, high = interval(share * size, size)
    if size * min(share, 1 - share) < LOPSIDED_BELOW:
        return f"−{written(share - low)} +{written(high - share)}"
    return f"± {written((high - low) / 2)}"


def _margins(pool: Tally, sizes: Sequence[int], words: Words) -> Child:
    """For the middle pupil's run and for the pool, so that the class sees what its numbers buy."""
    rows = []
    for size in sorted({median_low(sizes or [pool.size]), pool.size}):
        if margin := _margin(pool, size, is_share=words.is_share):
            name = tag("span", _(words.size).format(count=decimal(size)))
            rows.append(tag("dd", name, tag("b", margin)))
    heading = _("Margin of error, in percentage points") if words.is_share else _("Margin of error")
    return bool(rows) and tag("div.margins", tag("dt", heading), rows)
