"""Small exact rewritings. SymPy's general solvers have no time limit, so none is used."""

from typing import Any

import sympy

from ..formulas.rate import Rate, rate
from ..formulas.tree import Apply, Node, is_a, walk

GAMMAS = (sympy.gamma, sympy.factorial, sympy.binomial)


def exact(formula: Rate) -> Any:
    """The formula's expression, with rationals for any floats."""
    return formula.expr.xreplace({x: sympy.Rational(x) for x in formula.expr.atoms(sympy.Float)})


def tree_of(formula: Rate) -> Node:
    """The formula in its author's order, with sub-rates written out."""
    return formula.expanded()._tree


def partial_terms(formula: Rate) -> tuple[Any, ...]:
    """The roots and logarithms that may have no real value. SymPy forgets that of sqrt(1 - x)^2."""
    kinds = ("sqrt", "root", "pow", "log", "ln")
    nodes = (
        node for node in walk(tree_of(formula)) if isinstance(node, Apply) and is_a(node, *kinds)
    )
    terms = (exact(Rate(node)) for node in nodes if not exact(Rate(node.arguments[0])).is_positive)
    return tuple(dict.fromkeys(term for term in terms if not term.is_real))


def with_prime_logarithms(expr: Any) -> Any:
    """log(8) as 3 log(2), so that 8^(log(n)/log(2)) is seen to be n^3."""
    # Perfect powers go first, so that log(100)/log(10) cancels before either is a sum.
    for split in (_as_perfect_power, lambda number: sympy.factorrat(number, limit=100)):
        logs = (log for log in expr.atoms(sympy.log) if log.args[0].is_Rational and log.args[0] > 0)
        expr = expr.xreplace({log: _sum_of_logarithms(split(log.args[0])) for log in logs})
    return expr


def _as_perfect_power(number: Any) -> dict[Any, Any]:
    found: Any = sympy.perfect_power(number) if number.is_Integer else None
    return dict([found or (number, 1)])


def _sum_of_logarithms(powers: Any) -> Any:
    return sympy.Add(*(power * sympy.log(base) for base, power in powers.items()))


def text(expr: Any) -> str:
    return str(rate(expr))


def symbols_of(*exprs: Any) -> list[Any]:
    return sorted(set().union(*(expr.free_symbols for expr in exprs)), key=str)


def exponentials(expr: Any) -> set[Any]:
    """Every exp, Γ, factorial and binomial, and every power whose exponent is not a number."""
    powers = {power for power in expr.atoms(sympy.Pow) if not power.exp.is_number}
    return expr.atoms(sympy.exp, *GAMMAS) | powers


def has_exponential(expr: Any) -> bool:
    return bool(exponentials(expr))


def by_sign(expr: Any) -> tuple[Any, Any]:
    """Write a sum as `plus - minus`, going by the signs in front of its terms."""
    terms = sympy.Add.make_args(expr)
    minus = sympy.Add(*(-term for term in terms if term.could_extract_minus_sign()))
    return expr + minus, minus


def antilogarithm(expr: Any) -> Any | None:
    """For log(n) - 2 log(d) + 1, the argument e n/d^2 of the one logarithm that it equals."""
    factors = []
    for term in sympy.Add.make_args(expr):
        multiple, rest = term.as_coeff_Mul()
        if isinstance(rest, sympy.log) and rest.args[0].is_positive and abs(multiple) <= 1000:
            factors.append(rest.args[0] ** multiple)
        elif term.is_number:
            factors.append(sympy.exp(term))
        else:
            return None
    return sympy.Mul(*factors)


def isolate(symbol: Any, left: Any, right: Any) -> Any | None:
    """The symbol's value at which the sides are equal, if it occurs in one power only."""
    rest, dependent = (left - right).as_independent(symbol, as_Add=True)
    factor, core = dependent.as_independent(symbol, as_Add=False)
    base, power = core.as_base_exp()
    if base != symbol or not power.is_Rational or not (factor.is_positive or factor.is_negative):
        return None
    value = -rest / factor
    return value ** (1 / power) if power == 1 or value.is_positive else None
