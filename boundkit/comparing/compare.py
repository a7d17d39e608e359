"""Decide whether one rate is at most a constant times another."""

from contextlib import suppress
from dataclasses import replace

import sympy

from ..errors import BoundkitError, FormulaError
from ..formulas.rate import Rate, RateLike, rate
from ..formulas.tree import walk
from ..formulas.written import Ambiguity, WrittenSymbol
from ..replay import command_line
from ..results import Verdict
from .algebra import tree_of
from .clock import DEFAULT_TIME_LIMIT, Clock, OutOfTimeError
from .comparison import Comparison
from .decide import Proved, Refuted, Undecided, decide, feasible_domain, provable
from .domain import Question
from .doubts import SETTLE_THE_READING, doubts_in, reread, reread_condition, sides_of
from .evidence import cases_of, curve_of
from .inputs import (
    Assumed,
    as_assumptions,
    question_of,
    read_conditions,
    reading_warnings,
    whole_numbers,
)
from .proving.sign_cases import LOG_POWER, written_logarithms
from .related import Relations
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
    counts = whole_numbers(sides, given)
    implied = tuple(f"Assumed {each}, since {each.left} is a count." for each in counts)
    blank = Comparison(
        verdict=Verdict.INCONCLUSIVE,
        summary="",
        left=sides[0],
        right=sides[1],
        assume=given + counts,
        up_to_logs=bool(up_to_logs) or sides[1].up_to_logs,
        warnings=_ignored_constant(sides) + reading_warnings(sides, given) + implied,
    )
    try:
        with clock.enforced():
            result = _settle_every_reading(blank, clock)
    except OutOfTimeError:
        summary = f"No answer within the time limit of {time_limit:g} seconds."
        result = replace(blank, summary=summary, remedy=("Raise the time limit.",))
    except RecursionError:
        result = replace(blank, summary="The formulas or their cases are nested too deeply.")
    replay = "" if SETTLE_THE_READING in result.remedy else _replay(blank)
    return replace(result, replay=replay, seconds=clock.seconds)


def _ignored_constant(sides: tuple[Rate, Rate]) -> tuple[str, ...]:
    steps = (side.relation for side in sides if side.relation is not None)
    if all(step.hidden_constant or step.sign == "==" for step in steps):
        return ()
    return (
        "The step is written with an explicit constant, which this comparison ignored. To decide "
        "it as written, use `boundkit compare --constant 1` or `boundkit lemma` (docs/proving.md).",
    )


def _settle_every_reading(blank: Comparison, clock: Clock) -> Comparison:
    """A verdict stands only if each other reading of the text gives the same."""
    result = _settle(blank, clock)
    if result.verdict is Verdict.INCONCLUSIVE:
        return result
    doubts = doubts_in([blank.left, blank.right], blank.assume)
    for kind in dict.fromkeys(doubt.kind for doubt in doubts):
        if kind is Ambiguity.MUCH_LESS and result.verdict is Verdict.PROVED:
            continue  # a proof holds for every constant
        other = _other_reading(blank, kind)
        if other is None or _verdict(other, clock) is not result.verdict:
            outcome = "holds" if result.verdict.holds else "fails"
            summary = f"The answer may depend on how the text is read. As read below, it {outcome}."
            remedy = (SETTLE_THE_READING, f"For the reading shown: {_replay(blank)}")
            return replace(blank, summary=summary, remedy=remedy)
    return result


def _other_reading(blank: Comparison, kind: Ambiguity) -> Comparison | None:
    left, right = (reread(side, kind, side.warnings) for side in (blank.left, blank.right))
    given = tuple(filter(None, (reread_condition(each, kind) for each in blank.assume)))
    if kind is Ambiguity.OTHER or left is None or right is None or len(given) < len(blank.assume):
        return None
    return replace(blank, left=left, right=right, assume=given)


def _verdict(blank: Comparison, clock: Clock) -> Verdict:
    try:
        return _settle(blank, clock).verdict
    except BoundkitError:
        return Verdict.INCONCLUSIVE


def _settle(blank: Comparison, clock: Clock) -> Comparison:
    domain, point = feasible_domain(as_assumptions(blank.assume), clock)
    if point is None:
        return replace(
            blank,
            summary="No values were found that meet the assumptions, which may be contradictory.",
            remedy=("Simplify the assumptions, or drop those that are not needed.",),
        )
    question = question_of(blank.left, blank.right, domain, blank.up_to_logs)
    match decide(question, point, clock):
        case Proved() if _hidden_logs_matter(blank, question, clock):
            return replace(
                blank,
                summary="It holds as written, but may fail for the log factors hidden on the left.",
                remedy=("Write those factors out, or compare up to logs.",),
            )
        case Proved() as proof:
            return _proved(blank, proof)
        case Refuted() as found:
            relations = Relations.among([blank.left, blank.right, *sides_of(blank.assume)])
            refutation = relations.realisable(question, found, clock)
            if refutation is None:
                return _tied(blank, relations)
            refuted = _with_logs(_refuted(blank, question, refutation), question, clock)
            return _with_repair(refuted, question, refutation, clock)
        case Undecided(reason):
            undecided = replace(blank, summary=f"Neither proved nor refuted: {reason}.")
            return _with_repair(undecided, question, None, clock)


def _tied(blank: Comparison, relations: Relations) -> Comparison:
    names = ", ".join(relations.names)
    return replace(
        blank,
        summary=f"It fails if {names} vary freely, but these quantities are related.",
        remedy=(
            "State how they are related, with --assume. To test an inequality between norms, "
            "traces or functions on the objects themselves, use `boundkit lemma`.",
        ),
    )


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
        untested=tuple(f"{where}, where neither side has a real value" for where in left_out),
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
    with suppress(OutOfTimeError, FormulaError):  # the verdict stands without it
        return replace(result, repair=repair(question, refutation and refutation.curve, clock))
    return result


def _replay(result: Comparison) -> str:
    sides = [_readable(side.expanded()) for side in (result.left, result.right)]
    return command_line(
        "compare", sides, {"assume": result.assume, "up_to_logs": result.up_to_logs}
    )


def _readable(side: Rate) -> str:
    """Text that reads back as the same quantities: f_x would not say that f is a function."""
    symbols = (node for node in walk(tree_of(side)) if isinstance(node, WrittenSymbol))
    has_call = any(symbol.function and symbol.latex for symbol in symbols)
    return f"${side.latex()}$" if has_call else str(side)
