"""Rechecking a witness without floating point, from sides written in SymPy or mpmath."""

import contextlib
import functools
import inspect
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

import mpmath
import numpy as np
import sympy

from ..errors import BoundkitError, ExperimentError
from ..formulas.intervals import Intervals, has_operation
from ..formulas.tree import Constant
from ..spaces.rationals import as_exact, is_exact, to_sympy, with_exact_sizes
from ..spaces.space import realise
from .problem import Problem, Sides, Trial

iv: Any = mpmath.iv  # its operators are attached at run time

_DIGITS = 120
_INTERVALS = Intervals(bits=math.ceil(_DIGITS * math.log2(10)))
EXACTLY = "in exact arithmetic"
BY_INTERVALS = "in interval arithmetic"
BY_DIGITS = f"to {_DIGITS} digits"


@dataclass(frozen=True)
class Recheck:
    """The sides at a witness whose premises hold exactly."""

    fails: bool  # the claim certainly fails here; with a hidden constant, for every constant
    ratio: float
    method: str
    values: dict[str, Any]
    left: str
    right: str
    sides: tuple[float, float]  # both, to the nearest float


def recheck(
    problem: Problem, trial: Trial, sides: Sides, takes: Literal["sympy", "arrays", "iv"]
) -> Recheck:
    """Evaluate `sides` on SymPy matrices, on arrays of SymPy numbers, or on mpmath's intervals."""
    built = realise(problem.over, trial.point, problem.ordinary, exact=True).values
    built = {name: built[name] for name in _names(problem, sides, built)}
    values = {name: to_sympy(value) for name, value in built.items()}
    with _precision():
        arguments = built if takes == "arrays" else values
        if takes == "iv":
            arguments = {
                name: built[name] if type(built[name]) is int else _as_intervals(value)  # a size
                for name, value in values.items()
            }
        try:
            size = iv.mpf if takes == "iv" else as_exact
            left, right = with_exact_sizes(lambda given: sides(**given), arguments, size)
            if trial.vector is None:
                pairs = _pairs(_entries(left), _entries(right))
            else:
                pairs = [(_form(left, trial.vector), _form(right, trial.vector))]
            checks = [_compare(problem, *pair, values) for pair in pairs]
        except BoundkitError:
            raise
        except Exception as error:
            raise ExperimentError(f"The exact sides raised {error!r:.200}.") from error
    return max(checks, key=lambda check: (check.fails, check.ratio))


def _names(problem: Problem, sides: Callable[..., Any], built: dict[str, Any]) -> list[str]:
    parameters = inspect.signature(sides).parameters
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values()):
        return list(problem.names)
    return [name for name in built if name in parameters]


@contextlib.contextmanager
def _precision() -> Iterator[None]:
    before, iv.dps = iv.dps, _DIGITS
    try:
        with mpmath.workdps(_DIGITS):
            yield
    finally:
        iv.dps = before


def _entries(side: Any) -> list[Any]:
    if isinstance(side, np.ndarray):
        return side.ravel().tolist()
    listed = isinstance(side, sympy.MatrixBase | iv.matrix | mpmath.matrix | list | tuple)
    return [entry for part in side for entry in _entries(part)] if listed else [side]


def _pairs(lefts: list[Any], rights: list[Any]) -> list[tuple[Any, Any]]:
    lefts = lefts * len(rights) if len(lefts) == 1 else lefts
    return list(zip(lefts, rights * len(lefts) if len(rights) == 1 else rights, strict=True))


def _form(side: Any, vector: np.ndarray) -> Any:
    """The quadratic form of a matrix at the vector, normalised. A number is its own."""
    if len(entries := _entries(side)) == 1:
        return entries[0]
    weights = as_exact(vector)
    products = np.outer(weights, weights).ravel() / (weights @ weights)
    if any(isinstance(entry, iv.mpf) for entry in entries):
        products = [_enclose(product)[0] for product in products]
    return sum(product * entry for product, entry in zip(products, entries, strict=True))


def _compare(problem: Problem, left: Any, right: Any, values: dict[str, Any]) -> Recheck:
    if not (is_exact(left) and is_exact(right)):
        raise ExperimentError(
            "The exact sides hold a float. Write sympy.Rational(1, 2) or x / 2, not 0.5; and "
            "sympy.Rational(1, j) where j comes from range() or len()."
        )
    left, right = _tidied(left), _tidied(right)
    (first, left_method), (second, right_method) = _enclose(left), _enclose(right)
    lesser, greater = (second, first) if problem.at_least else (first, second)
    if problem.stated is None:
        fails = (lesser.a > 0 and greater.b <= 0) or (lesser.a >= 0 and greater.b < 0)
    else:
        margin = first - _enclose(as_exact(problem.stated))[0] * second
        margin = -margin if problem.at_least else margin
        fails = margin.a > 0 or (problem.identity and margin.b < 0)
    method = max(left_method, right_method, key=[EXACTLY, BY_INTERVALS, BY_DIGITS].index)
    sides = float(first.mid), float(second.mid)
    texts = _text(left, first), _text(right, second)
    ratio = problem.ratio(float(lesser.mid), float(greater.mid))
    return Recheck(bool(fails), ratio, method, values, *texts, sides)


def _tidied(side: Any) -> Any:
    """Sums of roots that cancel become 0, which no interval could show."""
    if isinstance(side, Fraction):
        return sympy.Rational(side.numerator, side.denominator)
    side = as_exact(side)
    if isinstance(side, sympy.Expr) and not side.is_Rational and 0 in _enclose(side)[0]:
        return sympy.simplify(sympy.expand(side))
    return side


def _text(side: Any, enclosure: Any) -> str:
    short = isinstance(side, sympy.Expr) and len(str(side)) <= 40
    return str(side) if short else f"{float(enclosure.mid):.12g}"


def _enclose(side: Any) -> tuple[Any, str]:
    """An interval that holds the side, and how firmly that is known."""
    if isinstance(side, iv.mpf):
        return side, BY_INTERVALS
    if isinstance(side, sympy.Expr):
        if (enclosure := _interval(side)) is not None:
            return iv.make_mpf(enclosure._mpi_), EXACTLY if side.is_Rational else BY_INTERVALS
        side = mpmath.mpf(sympy.re(side.evalf(_DIGITS)))
    # Half the digits are given up to cancellation, which nothing here can measure.
    slack = (1 + abs(side)) * mpmath.mpf(10) ** (-_DIGITS // 2) if side else 0
    return iv.mpf([side - slack, side + slack]), BY_DIGITS


# SymPy's names for the operations of the formula tree, where they differ by more than case.
_OPERATIONS = {"ceiling": "ceil", "asin": "arcsin", "acos": "arccos", "atan": "arctan"}


@functools.lru_cache(maxsize=4096)  # matrix formulas repeat their parts many times over
def _interval(expression: Any) -> Any:
    """Enclose a SymPy number. None means that it uses something which has no enclosure."""
    if expression.is_Rational:
        return _INTERVALS.number(Fraction(expression.p, expression.q))
    if expression in (sympy.pi, sympy.E):
        return _INTERVALS.enclose(Constant(str(expression).lower()), {})
    name: str = expression.func.__name__.lower()
    if not has_operation(name := _OPERATIONS.get(name, name)):
        return None
    return _INTERVALS.apply(name, *map(_interval, expression.args))


def _as_intervals(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return type(value)(map(_as_intervals, value))
    if isinstance(value, sympy.MatrixBase):
        return iv.matrix([[_enclose(entry)[0] for entry in row] for row in value.tolist()])
    return _enclose(value)[0] if isinstance(value, sympy.Expr) else value
