"""The verdict on a bound with a hidden constant, or on a limit, from its trends."""

import math
from collections.abc import Mapping
from dataclasses import replace

from ...display.blocks import number
from ...results import Verdict
from ..data.ratios import LOWER, Ratios
from ..findings import factor_text
from ..thresholds import NEGLIGIBLE
from ..trends.slopes import exponent_of
from ..trends.trend import Trend
from .decision import Decision
from .infinite_ratios import outright_failure
from .next_runs import ABOVE_THE_FLOOR, more_range, more_trials, trials_for_tails
from .one_direction import State, growth_state, vanishing_state
from .rare_events import too_few_events, trials_for_events, unreliable_mean

UNDECIDED = (State.RISING, State.NOISY, State.FADED)


def states_of(trends: list[Trend], alpha: float, flat: float) -> dict[Trend, State]:
    level = alpha / max(sum(trend.testable for trend in trends), 1)
    return {
        trend: vanishing_state(trend, level)
        if trend.ratios.bound.direction == "vanishes"
        else growth_state(trend, flat)
        for trend in trends
    }


def decide_hidden(
    ratios: Ratios, states: Mapping[Trend, State], alpha: float, flat: float
) -> Decision:
    outright = outright_failure(ratios, alpha)
    if outright is not None:
        return outright
    failing = [trend for trend, state in states.items() if state is State.FAILS]
    if failing:
        unseen = unreliable_mean(ratios) if ratios.side == LOWER else None
        return unseen or _violated(min(failing, key=_simplicity))
    holding = [trend for trend, state in states.items() if state is State.HOLDS]
    undecided = {trend: state for trend, state in states.items() if state in UNDECIDED}
    if not holding and not undecided:
        return _nothing_tested(ratios, list(states))
    parts = [_undecided(trend, state, flat) for trend, state in undecided.items()]
    events = ratios.design.events
    if parts and events is not None and ratios.design.replicated:
        lacking = events.rare & (trials_for_events(ratios) > ratios.design.trials)
        if lacking.any() and any(state is not State.RISING for state in undecided.values()):
            rising = tuple(powers for part in parts for powers in part.rising)
            return replace(too_few_events(ratios, lacking), rising=rising)
    parts += _doubts_about_tails(ratios)
    if parts:
        return _inconclusive(parts)
    decision = _consistent(ratios, holding)
    tested = {trend.lines.lead for trend in holding if not trend.lines.joint}
    short = {t.lines.lead: t.lines for t in states if not (t.testable or t.lines.joint)}
    names = [lines.design.axes[lead].name for lead, lines in short.items() if lead not in tested]
    caveat = f" The range of {', '.join(names)} is too short to test." if names else ""
    return replace(decision, summary=decision.summary + caveat)


def _simplicity(trend: Trend) -> tuple[int, float]:
    return len(trend.lines.named_powers), -trend.slope.value


def _violated(trend: Trend) -> Decision:
    lines, slope, height = trend.lines, trend.growth, trend.profile.height
    found = exponent_of(slope)
    pace = f"like {_base(lines.variable)}^{slope.value:.2f}"
    low, high = f"{found.low:.2f}", f"{found.high:.2f}"
    if lines.per_step is not None:
        found = found.per_step(lines.per_step)
        pace = f"by a factor of {factor_text(found.estimate)} a step"
        low, high = factor_text(found.low), factor_text(found.high)
    pace += f" (95% interval {low} to {high})"
    if trend.ratios.bound.direction == "vanishes":
        what = "grows" if slope.low() > NEGLIGIBLE else "levels off"
        summary = (
            f"As {lines.label}, the measurement {what} instead of falling to zero: it goes {pace}."
        )
    else:
        summary = (
            f"As {lines.label}, {trend.ratios.name} grows {pace} and does not level off: "
            f"it rose {number(math.exp(min(height[-1] - height.min(), 700)), 2)}-fold."
        )
    return Decision(Verdict.VIOLATED, summary, violation=trend, rising=(lines.named_powers,))


def _base(variable: str) -> str:
    return f"({variable})" if variable.startswith("1/") else variable


def _consistent(ratios: Ratios, holding: list[Trend]) -> Decision:
    labels = {trend.lines.label if trend.lines.per_step else id(trend) for trend in holding}
    count = f"any of the {len(labels)} directions tested"
    where = f"as {holding[0].lines.label}" if len(labels) == 1 else f"in {count}"
    if ratios.bound.direction == "vanishes":
        where = where.replace("any of", "each of")
        return Decision(Verdict.CONSISTENT, f"The measurement keeps falling {where}.")
    logs = [
        trend.lines.variable
        for trend in holding
        if trend.measurable
        and trend.lines.per_step is None
        and not (trend.lines.joint and len(holding) > 1)
        and trend.slopes.far.high() > 0.75 * trend.log_slope
    ]
    untested = (f"a missing log is not excluded in {', '.join(logs)}",) if logs else ()
    both = ratios.bound.direction == "two-sided"
    change = "measured/bound shows no lasting rise or fall" if both else ""
    summary = f"The ratio {change or f'{ratios.name} shows no lasting growth'} {where}."
    return Decision(Verdict.CONSISTENT, summary, untested=untested)


def _nothing_tested(ratios: Ratios, short: list[Trend]) -> Decision:
    if ratios.design.rounding:
        summary = "Too few levels lie above the rounding floor to show a trend."
        return Decision(Verdict.INCONCLUSIVE, summary, remedy=(ABOVE_THE_FLOOR,))
    if not short:
        return Decision(
            Verdict.INCONCLUSIVE,
            "No parameter varies on its own over positive values, and a hidden constant can "
            "cover any single setting.",
            remedy=("vary a parameter over two decades or more, or state the constant",),
        )
    summary = "No parameter has the range and the levels that it takes to see a trend."
    return replace(_inconclusive([more_range(trend, "") for trend in short]), summary=summary)


def _undecided(trend: Trend, state: State, flat: float) -> Decision:
    start = f"As {trend.lines.label},"
    if state is State.FADED:
        reason = f"{start} the measurement cannot be told from zero at too many settings."
        return more_trials(trend, reason, 10)
    vanishes = trend.ratios.bound.direction == "vanishes"
    subject = "the measurement" if vanishes else trend.ratios.name
    slope = trend.slope if state is State.NOISY or trend.heading else trend.slopes.far
    found = f"{start} {subject} has exponent {exponent_of(slope)}"
    if trend.lines.per_step is not None:
        factor = exponent_of(slope).per_step(trend.lines.per_step).as_factor()
        found = f"{start} {subject} changes by a factor of {factor} a step"
    if state is State.NOISY:
        target = 2 * NEGLIGIBLE if vanishes else flat
        error = max(slope.error, trend.slopes.far.error / 2)
        factor = min(max(math.ceil((3 * error / target) ** 2), 2), 100)
        return more_trials(trend, f"{found}: too noisy to decide.", factor)
    if trend.leaves is not None:
        return Decision(
            Verdict.INCONCLUSIVE,
            f"{found}, but the condition {trend.leaves} ends that direction.",
            remedy=(f"vary the parameters of {trend.leaves} together, so that it keeps holding",),
        )
    doubt = "it may yet level off" if vanishes or slope.low() > 0 else "it may be turning upward"
    return more_range(trend, f"{found}, and {doubt}.")


def _doubts_about_tails(ratios: Ratios) -> list[Decision]:
    """Reasons not to confirm a bound although no trend speaks against it."""
    if ratios.tails is None:
        unseen = None if ratios.side == LOWER else unreliable_mean(ratios)
        return [] if unseen is None else [unseen]
    if ratios.design.sample.exact:
        return []
    doubt = trials_for_tails(ratios)
    if doubt is None and ratios.beyond_any_constant.mean() > ratios.tails.mean():
        what = "not positive" if ratios.side == LOWER else "infinite"
        doubt = Decision(
            Verdict.INCONCLUSIVE,
            f"The ratio is {what} in more trials than the probability allows, though not "
            "significantly so.",
            remedy=("run more trials at the same settings",),
        )
    return [] if doubt is None else [doubt]


def _inconclusive(parts: list[Decision]) -> Decision:
    shown = parts[:3]
    more = f" {len(parts) - 1} more are undecided too." if len(parts) > 2 else ""
    more = more or (f" {parts[1].summary}" if len(parts) == 2 else "")
    return Decision(
        Verdict.INCONCLUSIVE,
        parts[0].summary + more,
        remedy=tuple(dict.fromkeys(line for part in shown for line in part.remedy)),
        next_runs=tuple(run for part in shown for run in part.next_runs),
        rising=tuple(powers for part in parts for powers in part.rising),
    )
