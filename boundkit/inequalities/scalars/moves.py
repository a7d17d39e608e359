"""The ways to reduce a goal to others, the most promising first."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import numpy as np

from ..algebra.factoring import common_unit, factored
from ..algebra.facts import Fact, domain, positive
from ..algebra.functions import derivative, exp, has_derivative, is_algebraic, substitute
from ..algebra.printing import text
from ..algebra.terms import (
    NoValueError,
    Term,
    TooLargeError,
    as_term,
    from_powers,
    total,
    variable,
)
from .axis import axis_of
from .goals import Goal, Move
from .monotone import concave, growing, simplest_between
from .rewriting import by_exponential, in_logarithms, isolated, simplified
from .signs import Signs

_MOST_PIECES = 6


def forced_move(goal: Goal, signs: Signs) -> Move | None:
    """A move that loses nothing, so that no other need be tried."""
    region = goal.region
    for fact in region.facts:
        for name in sorted(fact.term.names, key=lambda name: (name in region.whole, name)):
            if fact.relation == "==" and (found := isolated(fact.term, name, region, signs)):
                value = {name: found[0]}
                rest = replace(region, facts=tuple(f for f in region.facts if f != fact))
                simpler = goal.about(substitute(goal.term, value), rest.substituted(value))
                return Move(f"with {name} = {text(found[0])}", (("", simpler),), 0)
    if goal.fact.relation == "==":
        halves = (("", Goal(Fact(side * goal.term), region)) for side in (1, -1))
        return Move("in both directions", tuple(halves), 0)
    if goal.fact.relation == "!=":
        side = 1 if signs.is_plausible(Fact(goal.term), region) else -1
        return Move("by its sign", (("", Goal(positive(side * goal.term), region)),), 0)
    for base in goal.term.bases("power"):
        if signs.shows(Fact(u := base.argument), region):
            if u and not signs.shows(Fact(-u), region):
                return _cases(goal, positive(u), Fact(u, "=="), cost=0)
            if not u and signs.shows(Fact(k := base.arguments[1]), region):
                return _cases(goal, positive(k), Fact(k, "=="), cost=0)
    return None


def _cases(goal: Goal, *cases: Fact, cost: float = 1) -> Move:
    """The cases must cover the region."""
    parts = ((f"if {case}", Goal(goal.fact, goal.region.where(case))) for case in cases)
    return Move("by cases", tuple(parts), cost)


def moves(goal: Goal, signs: Signs) -> Iterator[Move]:
    rewritings = (_by_sign, _by_factors, _by_logarithms, _by_squaring)
    others = (
        _by_calculus,
        _by_exponentials,
        _by_whole_values,
        _by_coefficient,
        _by_pieces,
        _by_contrary,
    )
    for find in rewritings + others:
        with suppress(NoValueError, TooLargeError):
            yield from find(goal, signs)


def _by_sign(goal: Goal, signs: Signs) -> Iterator[Move]:
    inside = [base.argument for base in goal.term.bases("abs")]
    inside += [base.argument for fact in goal.region.facts for base in fact.term.bases("abs")]
    for u in inside:
        if not signs.weak_sign(u, goal.region):
            yield _cases(goal, Fact(u), positive(-u), cost=0.3)
            return


def _by_factors(goal: Goal, signs: Signs) -> Iterator[Move]:
    scale, factors = factored(goal.term)
    strict, region = goal.is_strict, goal.region
    odd = [factor for factor, k in factors if k % 2 == 1]
    if len(factors) < 2 or (
        strict and len(odd) + sum(k < 0 for _, k in factors if k % 2 != 1) < len(factors)
    ):
        return
    sides = [next((s for s in (1, -1) if signs.is_plausible(Fact(s * f), region)), 0) for f in odd]
    hard = [f for f in odd if not signs.weak_sign(f, region)]
    if math.prod(sides) * scale > 0 and (
        len(hard) > 1 or not all(signs.strict_sign(f, region) for f in odd if f not in hard)
    ):
        parts = (("factor", goal.about(side * f)) for side, f in zip(sides, odd, strict=True))
        yield Move("by the signs of its factors", tuple(parts), 0.3)
    elif len(odd) > 1 and 0 in sides:
        first = min(
            (f for f, s in zip(odd, sides, strict=True) if not s), key=lambda f: len(f.powers)
        )
        if is_algebraic(first) and sides.count(0) > 1:
            yield _cases(goal, positive(first), positive(-first), Fact(first, "=="), cost=0.5)


def _by_logarithms(goal: Goal, signs: Signs) -> Iterator[Move]:
    if any(base.argument.bases("log") for base in goal.term.bases("exp")):
        logs = in_logarithms(signs.reduced(goal.term, goal.region), goal.region, signs)
        if logs is not None:
            yield Move("by taking logarithms", (("", goal.about(logs)),), 0.3)


def _by_exponentials(goal: Goal, signs: Signs) -> Iterator[Move]:
    """Undo logarithms, if that leaves algebra or cancels an exponential."""
    logs = total(
        Term({monomial: c})
        for monomial, c in goal.term.ordered
        if [(base.kind, k) for base, k in monomial] == [("log", 1)]
    )
    if logs.names and (logs == goal.term or logs.bases("exp")):
        unit = common_unit(c for monomial, c in logs.ordered if monomial[0][0].names)
        raised = exp(logs / unit) - exp((logs - goal.term) / unit)
        yield Move("by exponentiating", (("", goal.about(raised)),), 0.5)


def _by_squaring(goal: Goal, signs: Signs) -> Iterator[Move]:
    """Undo a square root. A ≥ B follows from A² ≥ B² if A is not negative."""
    options = []
    for base, k in goal.term.powers:
        if k == Fraction(1, 2) and base.kind != "exp" and base.names:
            rooted = Term({m: c for m, c in goal.term.ordered if (base, k) in m})
            rest = goal.term - rooted
            if rooted and rest and (side := signs.weak_sign(rooted, goal.region)):
                larger, other = (rooted, rest) if side > 0 else (rest, rooted)
                squared = goal.about(larger**2 - other**2)
                is_simpler = is_algebraic(goal.term) and _roots(squared.term) < _roots(goal.term)
                frees_function = not is_algebraic(from_powers([(base, 1)]))
                if (is_simpler or frees_function) and signs.shows(Fact(larger), goal.region):
                    options += [squared] * signs.is_plausible(squared.fact, goal.region)
    if options:
        yield Move("by squaring", (("", min(options, key=lambda each: _roots(each.term))),), 0.4)


def _roots(term: Term) -> int:
    return sum(any(k.denominator == 2 and b.names for b, k in monomial) for monomial in term.parts)


def _by_coefficient(goal: Goal, signs: Signs) -> Iterator[Move]:
    """Split on the sign of what multiplies an exponential, so that logarithms can be taken."""
    groups = by_exponential(goal.term)
    for size in groups.values() if len(groups) == 2 else ():
        if is_algebraic(size) and not any(
            signs.is_plausible(Fact(s * size), goal.region) for s in (1, -1)
        ):
            yield _cases(goal, positive(size), Fact(-size), cost=0.5)


def _forms(goal: Goal, signs: Signs) -> dict[Term, str]:
    """Terms that have the goal's sign at every point, and how each was got."""
    f, region = goal.term, goal.region
    forms = {f: ""}

    def add(how: str, make: Callable[[], Term | None]) -> None:
        with suppress(NoValueError, TooLargeError):
            if form := make():
                form = simplified(form, region, signs)
                if not any(
                    (form * known.ordered[0][1] - known * form.ordered[0][1]).rational == 0
                    for known in forms
                ):
                    forms[form] = how

    def divided(by: Term) -> Term | None:
        sign = signs.strict_sign(by, region) if by.names else 0
        return _quotient(numerator, sign * by) if sign else None

    numerator = signs.reduced(f, region)
    add("after taking logarithms", lambda: in_logarithms(numerator, region, signs))
    for base in numerator.bases("log", "arctan")[:3]:
        if base.names:
            add("after a division", lambda base=base: divided(_coefficient(numerator, base)))
    add("after clearing positive factors", lambda: numerator)
    growths = [from_powers([p for p in m if p[0].kind == "exp"]) for m, _ in numerator.ordered]
    for growth in list(dict.fromkeys(growths))[:3]:
        add("after a division", lambda growth=growth: divided(growth))
    return forms


def _coefficient(term: Term, base: str) -> Term:
    return total(
        from_powers([power for power in monomial if power != (base, 1)], c)
        for monomial, c in term.ordered
        if (base, 1) in monomial
    )


def _quotient(term: Term, divisor: Term) -> Term:
    """The quotient, with what cancels cancelled in the coefficient of each function."""
    groups: dict[Term, Term] = {}
    for monomial, c in term.ordered:
        outer = from_powers([p for p in monomial if p[0].kind in ("log", "arctan") and p[0].names])
        groups[outer] = groups.get(outer, as_term(0)) + Term({monomial: c}) / outer
    parts = []
    for outer, size in groups.items():
        scale, factors = factored(size / divisor)
        for factor, k in factors:
            outer *= factor**k
        parts.append(scale * outer)
    return total(parts)


def _difficulty(term: Term, name: str) -> float:
    """How far a derivative is from algebra."""
    hard = [base for base in term.bases("exp", "log", "sin", "cos", "arctan") if base.names]
    own = {base for base in hard if name in base.names}
    uses = sum(any(base in own for base, _ in monomial) for monomial in term.parts)
    return 4 * len(own) + len(hard) + uses + len(term.parts) / 10


def _by_calculus(goal: Goal, signs: Signs) -> Iterator[Move]:
    options = []
    for form, how in _forms(goal, signs).items():
        for name in sorted(form.names):
            if has_derivative(form, name):
                with suppress(TooLargeError):
                    difficulty = _difficulty(derivative(form, name), name) + bool(how)
                    options.append((difficulty, name, form, how))
    options.sort(key=lambda option: option[0])
    axes = {}
    for find in (growing, concave):
        for _, name, form, how in options:
            with suppress(NoValueError, TooLargeError):
                if name not in axes:
                    axes[name] = axis_of(goal.region.where(*domain(goal.term)), name, signs)
                for move in find(goal.about(form), axes[name], signs):
                    restated = f"that is {goal.about(form).fact} {how}, " if how else ""
                    yield replace(move, reason=restated + move.reason)


def _by_whole_values(goal: Goal, signs: Signs) -> Iterator[Move]:
    """Treat the least value of a whole variable apart, as a lemma may fail just above it."""
    for name in sorted(goal.region.whole & goal.term.names):
        floats = signs.samples(goal.region, goal.term.names)
        if floats.count and abs(least := int(floats.points[name].min())) < 100:
            n = variable(name) - least
            if signs.shows(Fact(n), goal.region):
                yield _cases(goal, Fact(n, "=="), positive(n), cost=0.4)


def _by_pieces(goal: Goal, signs: Signs) -> Iterator[Move]:
    """Cut one variable's range so that each piece holds one end, or one turn of the term."""
    names = goal.term.names
    if len(names) != 1 or not has_derivative(goal.term, name := min(names)):
        return
    floats = signs.samples(goal.region, names)
    order = np.argsort(floats.points[name])
    x, slope = floats.points[name][order], floats.signs(derivative(goal.term, name))[order]
    clear = np.abs(slope) == 1
    turns = x[clear][1:][np.diff(slope[clear]) != 0]
    if not 0 < len(turns) < _MOST_PIECES:
        return
    reach = 3 * (1 + np.abs(turns).max())
    marks = [max(x[0], turns[0] - reach), *turns, min(x[-1], turns[-1] + reach)]
    cuts = [simplest_between(a + (b - a) / 4, b - (b - a) / 4) for a, b in pairwise(marks)]
    above = [Fact(variable(name) - cut) for cut in cuts]
    below = [Fact(cut - variable(name)) for cut in cuts]
    pieces = [(below[0],), *zip(above, below[1:], strict=False), (above[-1],)]
    parts = (
        (f"if {' and '.join(map(str, piece))}", Goal(goal.fact, goal.region.where(*piece)))
        for piece in pieces
    )
    yield Move("piece by piece", tuple(parts), 0.7)


def _by_contrary(goal: Goal, signs: Signs) -> Iterator[Move]:
    """Suppose that the goal fails, and refute a premise."""
    for fact in goal.region.facts:
        if (
            fact.relation in (">", ">=")
            and len(fact.term.names) > 1
            and not is_algebraic(fact.term)
        ):
            rest = replace(goal.region, facts=tuple(f for f in goal.region.facts if f != fact))
            contrary = Goal(fact.negated(), rest.where(goal.fact.negated()))
            yield Move(
                "as a premise fails otherwise", ((f"if {goal.fact.negated()}", contrary),), 1.5
            )
