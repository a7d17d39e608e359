"""The functions that a term may hold, and how to put other terms in place of its variables."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction

from .terms import (
    ONE,
    ZERO,
    Base,
    NoValueError,
    Rational,
    Term,
    as_term,
    from_powers,
    prime_powers,
    product,
    total,
)


def _applied(kind: str, *arguments: Term) -> Term:
    return from_powers([(Base(kind, *arguments), 1)])


PI = _applied("pi")


def exp(term: Term) -> Term:
    factors = []
    for monomial, c in term.ordered:
        if len(monomial) == 1 and monomial[0][0].kind == "log" and monomial[0][1] == 1:
            factors.append(monomial[0][0].argument ** c)
        else:
            factors.append(from_powers([(Base("exp", Term({monomial: Fraction(1)})), c)]))
    return product(factors)


def log(term: Term) -> Term:
    if not term:
        raise NoValueError
    if len(term.parts) > 1:
        return _applied("log", term)
    monomial, c = term.ordered[0]
    logs = [j * _applied("log", as_term(p)) for p, j in prime_powers(abs(c))]
    logs += [j * _log_of_positive(base) for base, j in monomial if base.is_positive]
    rest = tuple((base, j) for base, j in monomial if not base.is_positive)
    if c < 0 and not rest:
        raise NoValueError
    if c > 0 and len(rest) == 1 and rest[0][1] % 2 != 0:  # an even power hides its base's sign
        logs.append(rest[0][1] * _log_of_positive(rest[0][0]))
    elif rest:
        logs.append(_applied("log", Term({rest: c / abs(c)})))
    return total(logs)


def _log_of_positive(base: Base) -> Term:
    if base.kind == "exp":
        return base.argument
    if base.kind in ("group", "whole"):
        return log(base.argument)
    return _applied("log", from_powers([(base, 1)]))


def absolute(term: Term) -> Term:
    if term.rational is not None:
        return as_term(abs(term.rational))
    lead = term.ordered[0][1]
    return abs(lead) * _applied("abs", term / lead)


def maximum(a: Term, b: Term) -> Term:
    return (a + b + absolute(a - b)) / 2


def minimum(a: Term, b: Term) -> Term:
    return (a + b - absolute(a - b)) / 2


def floor(term: Term) -> Term:
    return _applied("floor", term) if term.rational is None else as_term(math.floor(term.rational))


def step(term: Term) -> Term:
    """1 where the term is at least 0, and 0 elsewhere."""
    return 1 + floor(term / (1 + term * term))


def power(base: Term, exponent: Term) -> Term:
    """A negative base needs a whole exponent, and 0 a nonnegative one; 0^0 is 1."""
    if exponent.rational is not None:
        return base**exponent.rational
    if base and all(c > 0 and all(b.is_positive for b, _ in m) for m, c in base.ordered):
        return exp(exponent * log(base))
    return _applied("power", base, exponent)


def _wave(kind: str, at_right_angles: tuple[int, ...]) -> Callable[[Term], Term]:
    def wave(term: Term) -> Term:
        quarters = (2 * term / PI).rational
        if quarters is not None and quarters.denominator == 1:
            return as_term(at_right_angles[int(quarters) % 4])
        return _applied(kind, term)

    return wave


sin, cos = _wave("sin", (0, 1, 0, -1)), _wave("cos", (1, 0, -1, 0))


def arctan(term: Term) -> Term:
    return PI / 4 if term == ONE else _applied("arctan", term) if term else ZERO


_BUILDERS: dict[str, Callable[..., Term]] = {
    "pi": lambda: PI,
    "whole": lambda term: term,
    "group": lambda term: term,
    "log": log,
    "abs": absolute,
    "floor": floor,
    "power": power,
    "sin": sin,
    "cos": cos,
    "arctan": arctan,
}


def rebuilt(base: Base, k: Rational, *arguments: Term) -> Term:
    """The power k of the same function as `base`, at other arguments."""
    if base.kind == "exp":
        return exp(k * arguments[0])
    return _BUILDERS[base.kind](*arguments) ** k


def rewritten(term: Term, rule: Callable[[Base, Rational], Term]) -> Term:
    """The term with each of its outermost powers replaced."""
    done: dict[tuple[Base, Rational], Term] = {}
    for monomial in term.parts:
        done.update({each: rule(*each) for each in monomial if each not in done})
    return total(c * product(done[each] for each in monomial) for monomial, c in term.ordered)


def substitute(term: Term, values: Mapping[str, Term]) -> Term:
    def rule(base: Base, k: Rational) -> Term:
        if base.names.isdisjoint(values):
            return from_powers([(base, k)])
        if base.kind == "variable":
            return values[base.name] ** k
        return rebuilt(base, k, *(substitute(each, values) for each in base.arguments))

    return term if term.names.isdisjoint(values) else rewritten(term, rule)


def has_derivative(term: Term, name: str) -> bool:
    """Whether, as a function of one variable, it is smooth wherever no root is taken of 0."""
    return not any(name in base.names for base in term.bases("abs", "floor", "power"))


def derivative(term: Term, name: str) -> Term:
    """The derivative of a term that `has_derivative`."""
    return total(
        from_powers([*monomial, (base, -1)], c * k) * _slope(base, name)
        for monomial, c in term.ordered
        for base, k in monomial
        if name in base.names
    )


def _slope(base: Base, name: str) -> Term:
    if base.kind == "variable":
        return ONE
    inner = base.argument
    outer: dict[str, Callable[[], Term]] = {
        "group": lambda: ONE,
        "exp": lambda: exp(inner),
        "log": lambda: 1 / inner,
        "sin": lambda: cos(inner),
        "cos": lambda: -sin(inner),
        "arctan": lambda: 1 / (1 + inner * inner),
    }
    return outer[base.kind]() * derivative(inner, name)


def is_algebraic(term: Term) -> bool:
    return all(base.kind in ("variable", "whole", "group", "abs") for base, _ in term.powers)
