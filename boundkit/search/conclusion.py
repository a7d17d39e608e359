"""From a search's evidence to its verdict, in words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..display.blocks import number
from ..errors import BoundkitError
from ..results import Verdict
from ..spaces.draws import DrawStyle
from . import thresholds as limit
from .evidence import SearchEvidence
from .explore import Exploration
from .family import RIDGE, Growth
from .orders import SEMIDEFINITE
from .problem import INFINITE, Problem, Trial
from .rounding import is_count
from .thresholds import CAREFUL_SAMPLES, PERTURBATION
from .witness_text import inline

if TYPE_CHECKING:
    from .recheck import Recheck

Rechecker = Callable[[Trial], "Recheck"]

_STABLE = (
    f"in floating point only: stable under {CAREFUL_SAMPLES} perturbations of size "
    f"{number(PERTURBATION)}, and reached from an ordinary point without passing through noise"
)
_COUNTED = "in floating point only: the inputs are exact, and rescaling them changes neither side"


@dataclass(frozen=True)
class Conclusion:
    verdict: Verdict
    summary: str
    witness: Trial | None
    recheck: str = ""
    exact_witness: Mapping[str, str] = field(default_factory=dict)
    remedy: tuple[str, ...] = ()


def conclude(
    exploration: Exploration, evidence: SearchEvidence, exact: Rechecker | None
) -> Conclusion:
    problem = exploration.problem
    try:
        if evidence.witnesses:
            return _from_witnesses(problem, evidence.witnesses, exact)
        if (growth := evidence.growth) and growth.unbounded:
            if problem.constant is None:
                return _from_growth(problem, growth, exact)
            if growth.pole and growth.pole.failure == INFINITE:
                return _from_pole(problem, growth, growth.pole, exact)
    except BoundkitError as error:
        witness = (evidence.witnesses or exploration.records[-1:])[0]
        summary = f"The claim fails in floating point, but the recheck broke down. {error}"
        return Conclusion(Verdict.INCONCLUSIVE, summary, witness, remedy=("Mend the exact sides.",))
    worst = exploration.records[-1] if exploration.records else None
    return _open_question(exploration, evidence, worst) or _no_failure(problem, worst)


def _from_witnesses(
    problem: Problem, witnesses: tuple[Trial, ...], exact: Rechecker | None
) -> Conclusion:
    if exact is None:
        how = _COUNTED if is_count(problem, witnesses[0]) else _STABLE
        summary = _failure(problem, witnesses[0], witnesses[0].left, witnesses[0].right)
        return Conclusion(Verdict.REFUTED, summary, witnesses[0], how)
    for witness in witnesses:
        check = exact(witness)
        how = f"{check.method}: left = {check.left}, right = {check.right}"
        if check.fails:
            summary = _failure(problem, witness, *check.sides)
            return Conclusion(Verdict.REFUTED, summary, witness, how, _written(check))
        # A right side that is zero only to rounding leaves the ratio beyond any stated constant.
        if (
            problem.constant is None
            and check.ratio > limit.ROUNDING_RATIO
            and witness is witnesses[-1]
        ):
            summary = f"The right side is zero to rounding, but not {check.method}."
            return Conclusion(Verdict.INCONCLUSIVE, summary, witness, how, remedy=(_MORE,))
    return _disagreement(witnesses[0])


_MORE = 'Search with budget="thorough", or state a constant.'
_FURTHER = (
    "Give the sides in a form that reaches further, such as a closed form or logarithms; or give "
    "the spaces the limits that the claim has."
)


def _failure(problem: Problem, witness: Trial, left: float, right: float) -> str:
    at, sides = inline(witness.values), f"left = {number(left, 6)}, right = {number(right, 6)}"
    if problem.order == SEMIDEFINITE and witness.vector is not None:
        sides += f" as quadratic forms at {inline({'v': witness.vector.round(6) + 0.0})}"
    if problem.identity:
        return f"The two sides differ at {at}: {sides}."
    if problem.stated is None:
        small, large = (right, left) if problem.at_least else (left, right)
        state = "is negative" if large < -limit.NEGATIVE_RIGHT * abs(small) else "vanishes"
        side = "left" if problem.at_least else "right"
        return f"No constant can help, as the {side} side {state} at {at}: {sides}."
    constant = number(problem.stated, 6)
    against = f"left ≥ {constant} × right" if problem.at_least else f"the constant {constant}"
    return f"A counterexample at {at} has {sides}, against {against}."


def _from_growth(problem: Problem, growth: Growth, exact: Rechecker | None) -> Conclusion:
    ratios = [problem.ratio_of(member) for member in growth.members]
    summary = (
        f"The ratio{' right/left' * problem.at_least} keeps growing {growth.description}: "
        f"from {number(ratios[0])} to {number(ratios[-1])}, with no sign of slowing."
    )
    chosen = growth.shown_member(problem)
    witness = growth.simplified or growth.members[chosen]
    summary += f" It is {number(problem.ratio_of(witness))} at {inline(witness.values)}."
    if exact is None:
        how = f"in floating point only: {len(ratios)} instances, each stable under perturbation"
        return Conclusion(Verdict.REFUTED, summary, witness, how)
    trials = [growth.members[index] for index in sorted({0, chosen // 2, chosen})]
    trials += [growth.simplified] if growth.simplified else []
    checks = [exact(trial) for trial in trials]
    for trial, check in zip(trials, checks, strict=True):
        if not check.ratio > limit.CONFIRMED * problem.ratio_of(trial):
            return _disagreement(trial)
    how = f"{checks[-1].method}: the ratios of {len(checks)} instances up to the witness"
    return Conclusion(Verdict.REFUTED, summary, witness, how, _written(checks[-1]))


def _from_pole(
    problem: Problem, growth: Growth, pole: Trial, exact: Rechecker | None
) -> Conclusion:
    """A stated constant that no float can break, since the ratio grows too slowly."""
    approach = _from_growth(problem, growth, exact)
    if not approach.verdict.fails:
        return approach
    summary = _failure(problem, pole, pole.left, pole.right)
    summary += " The ratio keeps growing on the way there."
    return Conclusion(Verdict.REFUTED, summary, pole, approach.recheck)


def _written(check: "Recheck") -> dict[str, str]:
    return {
        name: str(value.tolist() if hasattr(value, "tolist") else value)
        for name, value in check.values.items()
    }


def _disagreement(witness: Trial) -> Conclusion:
    return Conclusion(
        Verdict.INCONCLUSIVE,
        "The claim fails in floating point, but the exact sides do not confirm it.",
        witness,
        remedy=("Compare the two versions of the sides at the witness.",),
    )


def _open_question(
    exploration: Exploration, evidence: SearchEvidence, worst: Trial | None
) -> Conclusion | None:
    """Why the absence of a counterexample may mean nothing."""
    problem, draws = exploration.problem, len(exploration.draws)
    if (inside := sum(not trial.outside for _, trial in exploration.draws)) < draws / 2:
        summary = f"Only {inside} of {draws} random draws could be made to meet the hypotheses."
        remedy = "See that they can hold together in these spaces, or build them into the spaces."
        return Conclusion(Verdict.INCONCLUSIVE, summary, None, remedy=(remedy,))
    if trial := evidence.infinite:
        side = "right" if problem.at_least else "left"
        return Conclusion(
            Verdict.INCONCLUSIVE,
            f"The {side} side jumps to infinity around {inline(trial.values)}, and the other is "
            "finite there.",
            trial,
            remedy=("If that value is right, the claim is false. If not, mend the function.",),
        )
    if broken := _broken_draws(exploration):
        return Conclusion(
            Verdict.INCONCLUSIVE,
            f"The sides could not be evaluated at {len(broken)} of {len(exploration.draws)} "
            f"random draws, for instance at the witness ({broken[0].failure}).",
            broken[0],
            remedy=("Mend the function, or build its premises into the spaces.",),
        )
    if growth := evidence.growth:
        return Conclusion(
            Verdict.INCONCLUSIVE,
            f"The ratio was still rising {growth.description}, at "
            f"{number(problem.ratio_of(growth.members[-1]))}, where the search had to stop.",
            growth.members[-1],
            remedy=(_MORE if growth.parameter == RIDGE else _FURTHER,),
        )
    if problem.constant is None and worst and _ran_out_of_digits(exploration, worst):
        summary = f"The ratio rose to {number(exploration.ratio)}, where rounding took over."
        return Conclusion(Verdict.INCONCLUSIVE, summary, worst, remedy=(_MORE,))
    return None


def _ran_out_of_digits(exploration: Exploration, worst: Trial) -> bool:
    first = exploration.problem.ratio_of(exploration.records[0])
    blurred = exploration.problem.ratio_of(worst) > limit.BLURRED * exploration.ratio
    return blurred and exploration.ratio > limit.BLURRED_RISE * first > 0


def _broken_draws(exploration: Exploration) -> list[Trial]:
    """Failed draws, if they are more than the singular or huge inputs that floats cannot take."""
    failed = [(style, trial) for style, trial in exploration.draws if trial.failure]
    generic = (DrawStyle.ORDINARY, DrawStyle.SCALED)
    unexplained = [trial for style, trial in failed if style in generic and not trial.out_of_range]
    bugs = [trial for _, trial in failed if not trial.numerical]
    draws = sum(style in generic for style, _ in exploration.draws)
    usable = sum(trial.usable for _, trial in exploration.draws)
    if (
        bugs
        or len(unexplained) > limit.TOLERATED_FAILURES * draws
        or usable < limit.LEAST_USABLE * len(exploration.draws)
    ):
        rest = [trial for _, trial in failed]
        return list({id(trial): trial for trial in (*bugs, *unexplained, *rest)}.values())
    return []


def _no_failure(problem: Problem, worst: Trial | None) -> Conclusion:
    if worst is None and problem.failures.total() > problem.evaluations / 2:
        summary = "No evaluation gave sides that could be trusted."
        return Conclusion(Verdict.INCONCLUSIVE, summary, None, remedy=("Rescale the sides.",))
    summary = f"No counterexample in {problem.evaluations} evaluations."
    if worst and not problem.identity and min(worst.left, worst.right) > 0:
        summary += f" The sharpest constant seen is {number(worst.left / worst.right, 5)}."
    return Conclusion(Verdict.CONSISTENT, summary, worst)
