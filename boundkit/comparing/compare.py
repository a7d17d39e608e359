"""Decide whether one rate is at most a constant times another."""

from contextlib import suppress
from dataclasses import replace

import sympy

from ..formulas.rate import RateLike, rate
from ..replay import command_line
from ..results import Verdict
from .algebra import exact
from .clock import DEFAULT_TIME_LIMIT, Clock, OutOfTimeError
from .comparison import Comparison
from .decide import Proved, Refuted, Undecided, decide, feasible_domain, provable
from .domain import Question, ask
from .evidence import cases_of, curve_of
from .inputs import Assumed, as_assumptions, read_conditions, reading_warnings
from .proving.sign_cases import LOG_POWER, written_logarithms
from .repairs import repair


def compare(
    left: RateLike,
    right: RateLike,
    *,
    assume: Assumed = (),
    up_to_logs: bool = False,
    macros: str | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Comparison:
    """Decide whether left ≤ C·right, with one constant C, for all positive values of the symbols.

    The verdict is proved (with `.cases`), refuted (with `.curve` and often `.repair`) or
    inconclusive. Contradictory assumptions raise a `BoundkitError`.

    Args:
        left: the rate that should be the smaller, as anything that `rate` reads.
        right: the rate that should bound it.
        assume: conditions such as `"n >= 2*d"`, taken exactly; `≲`, `≳` and `≍` hide a constant.
        up_to_logs: allow any power of a logarithm besides C. Õ on the right implies it.
        macros: the text of a LaTeX preamble.
        time_limit: seconds of processor time, after which the verdict is inconclusive.

    >>> print(compare("d/n", "sqrt(d/n)", assume=["n >= d"]).verdict)
    proved
    """
    clock = Clock(time_limit)
    sides = rate(left, macros=macros), rate(right, macros=macros)
    given = read_conditions(assume, macros)
    blank = Comparison(
        verdict=Verdict.INCONCLUSIVE,
        summary="",
        left=sides[0],
        right=sides[1],
        assume=given,
        up_to_logs=bool(up_to_logs) or sides[1].up_to_logs,
        warnings=reading_warnings(sides, given),
    )
    try:
        result = _settle(blank, clock)
    except OutOfTimeError:
        summary = f"No answer within the time limit of {time_limit:g} seconds."
        result = replace(blank, summary=summary, remedy=("Raise the time limit.",))
    except RecursionError:
        result = replace(blank, summary="The formulas or their cases are nested too deeply.")
    return replace(result, replay=_replay(blank), seconds=clock.seconds)


def _settle(blank: Comparison, clock: Clock) -> Comparison:
    domain, point = feasible_domain(as_assumptions(blank.assume), clock)
    if point is None:
        return replace(
            blank,
            summary="No values were found that meet the assumptions, which may be contradictory.",
            remedy=("Simplify the assumptions, or drop those that are not needed.",),
        )
    question = ask(exact(blank.left), exact(blank.right), domain, up_to_logs=blank.up_to_logs)
    match decide(question, point, clock):
        case Proved() if _hidden_logs_matter(blank, question, clock):
            return replace(
                blank,
                summary="It holds as written, but may fail for the log factors hidden on the left.",
                remedy=("Write those factors out, or compare up to logs.",),
            )
        case Proved() as proof:
            return _proved(blank, proof)
        case Refuted() as refutation:
            refuted = _with_logs(_refuted(blank, question, refutation), question, clock)
            return _with_repair(refuted, question, refutation, clock)
        case Undecided(reason):
            undecided = replace(blank, summary=f"Neither proved nor refuted: {reason}.")
            return _with_repair(undecided, question, None, clock)


def _hidden_logs_matter(blank: Comparison, question: Question, clock: Clock) -> bool:
    if not blank.left.up_to_logs or blank.up_to_logs:
        return False
    logs = sympy.log(sympy.Add(sympy.E, *(s + 1 / s for s in question.left.free_symbols)))
    return not provable(replace(question, left=question.left * logs**LOG_POWER), clock)


def _proved(blank: Comparison, proof: Proved) -> Comparison:
    cases = tuple(case for part in proof.parts for case in cases_of(part))
    logs = " and log factors" if blank.up_to_logs else ""
    count = "one case" if len(cases) == 1 else f"{len(cases)} cases"
    left_out = (" and ".join(sign.text for sign in part.signs) for part in proof.undefined)
    return replace(
        blank,
        verdict=Verdict.PROVED,
        summary=f"Left is at most right, up to a constant{logs} ({count}, rechecked exactly).",
        cases=cases,
        untested=tuple(f"{where}, where a side has no real value" for where in left_out),
    )


def _refuted(blank: Comparison, question: Question, refutation: Refuted) -> Comparison:
    curve = curve_of(refutation.curve, question)
    if curve.ratio is None:
        summary = f"Left is positive and right is not, at {curve or 'any point'}."
    else:
        logs = ", faster than any log factor" if blank.up_to_logs else ""
        summary = f"Along {curve}, left/right grows like {curve.ratio}{logs}."
    return replace(blank, verdict=Verdict.REFUTED, summary=summary, curve=curve)


def _with_logs(result: Comparison, question: Question, clock: Clock) -> Comparison:
    """Say so if log factors are all that is wrong."""
    if not question.up_to_logs and written_logarithms(question):
        with suppress(OutOfTimeError):
            if provable(replace(question, up_to_logs=True), clock):
                summary = f"{result.summary} It is proved up to log factors."
                return replace(result, summary=summary, holds_up_to_logs=True)
    return result


def _with_repair(
    result: Comparison, question: Question, refutation: Refuted | None, clock: Clock
) -> Comparison:
    with suppress(OutOfTimeError):  # the verdict stands without it
        return replace(result, repair=repair(question, refutation and refutation.curve, clock))
    return result


def _replay(result: Comparison) -> str:
    sides = [str(side.expanded()) for side in (result.left, result.right)]
    return command_line(
        "compare", sides, {"assume": result.assume, "up_to_logs": result.up_to_logs}
    )
