"""Small exact rewritings. SymPy's general solvers have no time limit, so none is used."""

from typing import Any

import sympy

from ..formulas.rate import Rate, rate
from ..formulas.tree import Node


def exact(formula: Rate) -> Any:
    """The formula's expression, with rationals for any floats."""
    return formula.expr.xreplace({x: sympy.Rational(x) for x in formula.expr.atoms(sympy.Float)})


def tree_of(formula: Rate) -> Node:
    """The formula in its author's order, with sub-rates written out."""
    return formula.expanded()._tree


def text(expr: Any) -> str:
    return str(rate(expr))


def symbols_of(*exprs: Any) -> list[Any]:
    return sorted(set().union(*(expr.free_symbols for expr in exprs)), key=str)


def exponentials(expr: Any) -> set[Any]:
    """Every exp, and every power whose exponent is not a number."""
    powers = {power for power in expr.atoms(sympy.Pow) if not power.exp.is_number}
    return expr.atoms(sympy.exp) | powers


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
