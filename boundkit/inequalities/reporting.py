"""Arguments and points, as the outcomes that a reader sees."""

from collections.abc import Iterable, Mapping

from .algebra.functions import substitute
from .algebra.printing import text
from .algebra.terms import Term
from .algebra.values import approximately
from .interpolant import Interpolant
from .outcomes import Counterexample, Proved, Witness
from .scalars.regions import Region
from .scalars.signs import Signs
from .translation import Claim

_MOST_LINES = 10
_TRUSTS = {
    "solver": "z3's decision procedure for real polynomials",
    "bounds": "standard bounds on exp, log and the like, each of which has a test",
    "intervals": "mpmath's interval arithmetic",
    "interpolation": "the interpolation inequalities of Taylor, Hendrickx and Glineur (2017)",
    "compare": "the certificates of `compare`, rechecked exactly",
    "algebra": "boundkit's reading of the text, and its exact algebra",
}


def proved(lines: Iterable[tuple[int, str]], trusted: Iterable[str], example: str) -> Proved:
    """The outer steps of an argument, as many as fit, and then why it is not vacuous."""
    lines = list(lines)
    fitting = (d for d in range(len(lines)) if sum(depth <= d for depth, _ in lines) <= _MOST_LINES)
    deepest = max(fitting, default=0)
    shown = [f"{'  ' * depth}{line}." for depth, line in lines if depth <= max(deepest, 1)]
    shown = shown[:_MOST_LINES]
    if left_out := len(lines) - len(shown):
        shown.append(f"({left_out} further step{'s' * (left_out > 1)}, checked but not shown.)")
    where = f", as at {example}" if example else ""
    shown.append(f"The premises can hold{where}; both sides are defined wherever they do.")
    used = {*trusted, "algebra"}
    return Proved(tuple(shown), tuple(_TRUSTS[key] for key in _TRUSTS if key in used))


def contradiction(premises: Region, signs: Signs) -> str | None:
    """Why the premises cannot hold, if that is proved; it names as few of them as it can."""
    if not signs.is_empty(premises):
        return None
    for fact in premises.facts:
        fewer = Region(tuple(f for f in premises.facts if f != fact), premises.whole)
        premises = fewer if signs.is_empty(fewer) else premises
    return f"no values have {' and '.join(map(str, premises.facts))}"


def point_text(point: Mapping[str, Term]) -> str:
    return ", ".join(f"{name} = {text(value)}" for name, value in point.items())


def counterexample(
    claim: Claim, point: Mapping[str, Term], witness: Witness, function: Interpolant | None = None
) -> Counterexample:
    sides = [substitute(side, point) for side in (claim.left, claim.right)]
    tested = [*sides, *(substitute(fact.term, point) for fact in claim.premises.facts)]
    is_exact = all(term.rational is not None for term in tested)
    checked = "exact arithmetic" if is_exact else "interval arithmetic"
    return Counterexample(witness, *map(approximately, sides), checked=checked, function=function)
