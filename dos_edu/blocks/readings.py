"""The parts that show a sample: the dealt hand, the buttons, the chart and what to make of it."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from dos_edu.art.charts import convergence, histogram
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, tag
from dos_edu.i18n import _, decimal, percent
from dos_edu.learner.feedback import Feedback
from dos_edu.maths.measures import Measure
from dos_edu.maths.sampling import BATCH, MAX_HANDS, Outcome, Sample, Trial
from dos_edu.maths.simulation import interval
from dos_edu.ui import controls as ui
from dos_edu.ui.table import Row, card_row


def dealt_hand(run: Sample) -> Html:
    """The hand in view, above a mark for each of the latest. It has its full height when empty."""
    trial = run.trial
    if not run.recent:
        caption = _("No hands yet.")
        places = (tag("i.blank") for _place in range(trial.space.hand_size))
        hand = tag("div.cards", places, data_key="blank")
    else:
        cards, value = run.recent[-1]
        caption = _outcome(trial, value)
        lit = trial.counted(cards) if value else ()
        row = Row(cards, lit=lit, dimmed=range(len(cards)) if value is None else ())
        hand = card_row(row, "hand", caption)
    marks = (_mark(trial, each) for each in reversed(run.recent))
    tally = bool(run.dealt) and trial.is_event and _("So far: {count}").format(count=_counted(run))
    return tag(
        f"div.dealt-hand.{'aside' if run.recent and run.recent[-1].value is None else ''}",
        tag("p.caption.outcome", caption),
        hand,
        tag("div.latest", tag("div.marks", marks, aria_hidden=True), tag("p.caption", tally)),
    )


def _outcome(trial: Trial, value: int | None) -> str:
    if value is None:
        return _("Set aside: this hand does not meet the condition.")
    if isinstance(trial.asked, Measure):
        return _("This hand: {amount}").format(amount=trial.asked.amount(value))
    return _("Yes, this hand has it.") if value else _("No, this hand does not have it.")


def _mark(trial: Trial, outcome: Outcome) -> Html:
    if outcome.value is None:
        return tag("i.aside")
    if not trial.is_event:
        return tag("i.hit", decimal(outcome.value))
    return tag("i.hit", icon("check")) if outcome.value else tag("i", "×")


def deal_buttons(run: Sample, restart: Callable[[], object] | None, *, in_class: bool) -> Html:
    """Without `restart`, hands come only one by one. A class compares runs of equal length."""
    is_idle = not (run.running or run.is_over)

    def dealer(key: str, label: str, deal: Callable[[], object], *, is_main: bool) -> Html:
        style, picture = "btn.primary" if is_main else "btn", "cards" if key == "one" else None
        action = deal if is_idle else None
        return ui.button(key, label, action, style, icon=picture, data_repeats=True)

    one = dealer("one", _("Deal one hand"), run.deal, is_main=not restart)
    if not restart:
        return ui.row(one)
    label = _("Stop") if run.running else _("Deal many hands")
    thousand = _("Deal {count} hands").format(count=decimal(10 * BATCH))
    has_thousand = in_class and not run.trial.has_function  # A slow one would hold up everyone.
    return ui.row(
        one,
        dealer("batch", _("Deal {count} hands").format(count=BATCH), run.deal_batch, is_main=True),
        has_thousand
        and dealer("thousand", thousand, partial(run.deal_batch, 10 * BATCH), is_main=False),
        ui.button("run", label, None if run.is_over else run.toggle),
        ui.button("restart", _("Start again"), restart, icon="again"),
        ui.ticker("step", run.step) if run.running else None,
    )


def readings(
    run: Sample, guess: float | None = None, *, tells: bool = True, in_class: bool = False
) -> Html:
    """The chart and its figures. Unless it `tells`, nothing of the exact value is in it."""
    trial = run.trial
    exact = trial.mean if tells else None
    chart: Child
    if trial.is_event:
        has_band = in_class or exact is not None or guess is None
        chart = _share_chart(run, exact, guess, has_band=has_band)
        entries = _share_entries(run, exact, guess, has_band=has_band)
    else:
        chart, entries = _histogram(run, tells=tells), _mean_entries(run, exact, guess)
    if trial.given is not None:
        aside = run.dealt - run.hands
        share = percent(aside / run.dealt) if run.dealt else "–"
        entries.append(_entry("aside", _("Set aside"), share, _of(aside, run.dealt)))
    return tag("div.readings", chart, tag("dl.legend", entries))


def _entry(kind: str, name: str, value: str, detail: str | None = None) -> Html:
    return tag(f"div.{kind}", tag("dt", name), tag("dd", tag("b", value), tag("small", detail)))


def _of(part: int, whole: int) -> str:
    return _("{hits} of {hands}").format(hits=decimal(part), hands=decimal(whole))


def _counted(run: Sample) -> str:
    return _of(run.hits, run.hands)


def exact_in_figures(exact: Fraction, *, is_share: bool) -> str:
    """With two places, and a sign if that rounds it."""
    written, per = (percent(exact, 2), 10_000) if is_share else (decimal(exact, 2), 100)
    is_plain = (exact * per).denominator == 1 or written[0] in "<>"
    return written if is_plain else f"≈ {written}"


def _exact_entry(kind: str, name: str, exact: Fraction, *, is_share: bool) -> Html:
    fraction = str(exact).replace("/", " / ") if exact.denominator > 1 else None
    return _entry(kind, name, exact_in_figures(exact, is_share=is_share), fraction)


def _share_entries(
    run: Sample, exact: Fraction | None, guess: float | None, *, has_band: bool
) -> list[Child]:
    share = "–" if run.mean is None else percent(run.mean, 2)
    ends = " – ".join(map(percent, interval(run.hits, run.hands))) if run.hands else "–"
    return [
        exact is not None and _exact_entry("exact", _("Exact chance"), exact, is_share=True),
        guess is not None and _entry("guess", _("Your guess"), percent(guess, 0)),
        _entry("dealt", _("Hands that have it"), share, _counted(run)),
        has_band and _entry("band", _("95% interval"), ends),
    ]


def _share_chart(
    run: Sample, exact: Fraction | None, guess: float | None, *, has_band: bool
) -> Html:
    return convergence(
        run.trail,
        MAX_HANDS,
        _("Hands dealt") if run.trial.given is None else _("Hands kept"),
        _("Chart of the share of hands that have it."),
        dashed=None if exact is None else float(exact),
        dotted=guess,
        band=interval if has_band else None,
    )


def _mean_entries(run: Sample, exact: Fraction | None, guess: float | None) -> list[Child]:
    mean = "–" if run.mean is None else decimal(run.mean, 2)
    hands = _("Hands: {count}").format(count=decimal(run.hands))
    return [
        exact is not None and _exact_entry("plain", _("Expected value"), exact, is_share=False),
        guess is not None and _entry("plain", _("Your guess"), decimal(guess)),
        _entry("plain", _("Average so far"), mean, hands),
    ]


def _histogram(run: Sample, *, tells: bool) -> Child:
    exact = run.trial.exact if tells else None
    series = {_("Dealt"): run.values} | ({_("Exact"): exact} if exact else {})
    is_empty = not (exact or run.hands)
    return not is_empty and tag("div.histogram", histogram(series, str(run.trial.asked)).html)


def verdict(run: Sample, *, is_withheld: bool = False) -> Feedback:
    """What the hands so far say, beside the exact value if there is one."""
    trial, exact = run.trial, run.trial.mean
    if run.problem:
        return Feedback(run.problem, "wrong")
    if run.running:
        text = _("Dealing. Watch the share settle.")
        return Feedback(text if trial.is_event else _("Dealing. Watch the bars settle."))
    if run.dealt and not run.hands:
        return Feedback(_("Every hand so far was set aside, so none has been counted."))
    if exact is None:
        text = _("This is too much work to count exactly. The more hands, the better the estimate.")
    elif is_withheld:
        text = _("Your hands count for the whole class. Your teacher will reveal the exact value.")
    elif not trial.is_event:
        text = _("The more hands you deal, the closer their average tends to get to {mean}.")
        return Feedback(text.format(mean=decimal(exact)))
    elif not run.hands:
        text = _("Deal some hands. How close will they get to the exact chance?")
    else:
        low, high = interval(run.hits, run.hands)
        if low <= exact <= high:
            text = _("Hands dealt: {count}. The exact chance lies inside the 95% interval.")
        else:
            text = _(
                "Hands dealt: {count}. The exact chance lies outside the 95% interval. "
                "That happens in about one run of 20."
            )
    return Feedback(text.format(count=decimal(run.dealt)))
