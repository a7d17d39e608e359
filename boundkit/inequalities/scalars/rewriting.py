"""Rewriting that is valid only on a region: splitting roots and logarithms, and solving."""

from fractions import Fraction

from ..algebra.factoring import cleared, factored
from ..algebra.facts import Fact, domain, positive
from ..algebra.functions import exp, log, rebuilt, rewritten
from ..algebra.terms import ZERO, Base, Rational, Term, as_term, from_powers, product, total
from .regions import Region, linear_form
from .signs import Signs

_MOST_LAYERS = 4  # of functions undone, as undoing exp and log can go round in a circle


def simplified(term: Term, region: Region, signs: Signs) -> Term:
    """An equal term, in which functions of products are split and known signs are used."""
    region = region.where(*domain(term))

    def rule(base: Base, k: Rational) -> Term:
        if base.kind in ("variable", "pi", "whole"):
            return from_powers([(base, k)])
        inner, *others = (rewritten(each, rule) for each in base.arguments)
        if base.kind == "abs" and (sign := signs.weak_sign(inner, region)):
            return _split_power(sign * inner, k, region, signs)
        if base.kind == "power" and signs.shows(positive(inner), region):
            return exp(_proper(k * others[0] * _split_log(inner, region, signs)))
        if base.kind == "power" and not inner and signs.shows(positive(others[0]), region):
            return ZERO**k
        if base.kind == "floor" and region.is_whole(inner):
            return inner**k
        if base.kind == "log":
            return _split_log(inner, region, signs) ** k
        if base.kind == "group":
            return _split_power(inner, k, region, signs)
        if base.kind == "exp":
            return exp(_proper(k * inner))
        return rebuilt(base, k, inner, *others)

    signs.work.spend(0.2 + len(term.parts) / 10)
    return rewritten(term, rule)


def _oriented(
    term: Term, region: Region, signs: Signs, strictly: bool
) -> tuple[Term, list[tuple[Term, Rational]]]:
    """The term as powers of factors that are proved positive (or nonnegative), times the rest."""
    scale, factors = factored(term)
    rest, known = as_term(scale), []
    for factor, k in factors:
        sign = (signs.strict_sign if strictly else signs.weak_sign)(factor, region)
        if sign == 1 or (sign == -1 and k.denominator == 1):
            known.append((sign * factor, k))
            rest *= sign if k % 2 == 1 else 1
        else:
            rest *= factor**k
    return rest, known


def _split_log(term: Term, region: Region, signs: Signs) -> Term:
    rest, known = _oriented(term, region, signs, strictly=True)
    return log(rest) + total(k * log(factor) for factor, k in known)


def _split_power(term: Term, k: Rational, region: Region, signs: Signs) -> Term:
    if k.denominator == 1 and k > 0:
        return term**k
    rest, known = _oriented(term, region, signs, strictly=False)
    if k.denominator != 1 and not signs.shows(Fact(rest), region):
        rest, known = _oriented(term, region, signs, strictly=True)  # 0 times -1 has a root
    return rest**k * product(factor ** (j * k) for factor, j in known)


def _proper(term: Term) -> Term:
    """The same term with p/(p - 1) written as 1 + 1/(p - 1), so that equal exponents look alike."""
    for monomial, c in term.ordered:
        for group, k in monomial:
            if group.kind != "group":
                continue
            lead, slope = group.argument.ordered[-1]
            is_linear = len(lead) == 1 and lead[0][0].kind == "variable" and lead[0][1] == 1
            if k < 0 and is_linear and dict(monomial).get(lead[0][0], 0) == 1:
                others = group.argument - Term({lead: slope})
                if others.rational is not None:
                    lower = [power for power in monomial if power != lead[0]]
                    part = from_powers([*lower, (group, 1)], c) - others * from_powers(lower, c)
                    return _proper(term - Term({monomial: c}) + part / slope)
    return term


def by_exponential(term: Term) -> dict[Term, Term]:
    """The coefficient of each exponential, and under 1 what has none."""
    groups: dict[Term, Term] = {}
    for monomial, c in term.ordered:
        grown = from_powers([(b, k) for b, k in monomial if b.kind == "exp" and b.names])
        groups[grown] = groups.get(grown, ZERO) + Term({monomial: c}) / grown
    return groups


def in_logarithms(term: Term, region: Region, signs: Signs) -> Term | None:
    """log A - log B, which has the sign of the term A - B, if that undoes an exponential."""
    groups = by_exponential(term)
    if len(groups) < 2:
        return None
    pieces = [(signs.weak_sign(size, region), grown * size) for grown, size in groups.items()]
    for side in (1, -1):
        alone = [piece for sign, piece in pieces if sign == side]
        if len(alone) == 1:
            first, second = side * alone[0], side * (alone[0] - term)
            if signs.shows(positive(first), region) and signs.shows(positive(second), region):
                return side * simplified(log(first) - log(second), region, signs)
    return None


def isolated(
    term: Term, name: str, region: Region, signs: Signs, layers: int = _MOST_LAYERS
) -> tuple[Term, int] | None:
    """A root r without the variable x, and a sign s, with sign(term) = s sign(x - r) on the region.

    If s is 0, only this is known: the term is 0 exactly where x = r.
    """
    region = region.where(*domain(term))
    form = linear_form(term, name)
    if form is None or form[1][1] < 0:
        below = cleared(term)[1]
        if not below and not term.bases("exp") and len(factored(term)[1]) == 1:
            return None
        form = linear_form(term := signs.reduced(term, region), name)
        if form is None and (logs := in_logarithms(term, region, signs)) is not None:
            form = linear_form(signs.reduced(logs, region), name)
    if form is None:
        return None
    slope, (base, k), intercept = form
    direction = signs.strict_sign(slope, region)
    if not direction and not signs.shows(Fact(slope, "!="), region):
        return None
    target, inner = -intercept / slope, from_powers([(base, 1)])
    if base.kind == "variable" and k == 1:
        return target, direction
    if not layers:
        return None
    if base.kind == "log" and k == 1:
        simpler = base.argument - exp(target)
    elif base.kind == "exp" and signs.shows(positive(target), region):
        simpler = k * base.argument - log(target)
    elif k > 0 and k != 1 and all(signs.shows(Fact(each), region) for each in (inner, target)):
        simpler = inner - target ** (1 / Fraction(k))
    else:
        return None
    signs.work.spend(1)
    found = isolated(simpler, name, region, signs, layers - 1)
    return found and (found[0], found[1] * direction)
