"""One-sided limits of terms. Only continuity and the standard limits are used."""

from ..algebra.facts import Fact, positive
from ..algebra.functions import exp, log, rebuilt
from ..algebra.terms import ZERO, Base, Monomial, Rational, Term, from_powers, total, variable
from .regions import Region
from .signs import Signs


def limit_at_zero(term: Term, name: str, others: Region, signs: Signs) -> Term | None:
    """The finite limit as a variable falls to 0, for any values of the `others`.

    The term must have a value for all small positive values of the variable.
    """
    limits = []
    for monomial, c in term.ordered:
        if (limit := _of_product(monomial, name, others, signs)) is None:
            return None
        limits.append(c * limit)
    return total(limits)


def _of_product(monomial: Monomial, name: str, others: Region, signs: Signs) -> Term | None:
    """Write it as h^order * log(h)^logs * exp(pole) * (something with a finite limit)."""
    h = variable(name)
    order, logs, pole, finite = ZERO, 0, ZERO, from_powers([])
    for base, k in monomial:
        alone = from_powers([(base, 1)])
        if name not in base.names:
            finite *= from_powers([(base, k)])
        elif alone == h:
            order += k
        elif alone == log(h):
            logs += k
        elif (value := _of_power(base, k, name, others, signs)) is not None:
            finite *= value
        elif base.kind != "exp":
            return None
        elif name not in (weight := k * base.argument / log(h)).names:
            order += weight
        else:
            pole += k * base.argument
    if pole:
        weights = (weight for j in (1, 2) if name not in (weight := pole * h**j).names)
        return ZERO if any(signs.shows(positive(-each), others) for each in weights) else None
    if not order:
        return finite if logs == 0 else ZERO if logs < 0 else None
    return ZERO if signs.shows(Fact(order, ">"), others) else None


def _of_power(base: Base, k: Rational, name: str, others: Region, signs: Signs) -> Term | None:
    if base.kind in ("floor", "power"):  # they jump
        return None
    inner = limit_at_zero(base.argument, name, others, signs)
    if inner is None:
        return None
    if base.kind == "exp":
        return exp(k * inner)
    if base.kind == "log" and not signs.shows(positive(inner), others):
        return None
    value = rebuilt(base, 1, inner)
    if k < 0 and not signs.shows(Fact(value, "!="), others):
        return None
    return value**k
