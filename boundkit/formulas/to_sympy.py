"""Turn a syntax tree into a SymPy expression in positive symbols."""

from fractions import Fraction
from typing import Any

import sympy

from ..errors import FormulaError
from .functions import OPERATIONS
from .tree import Apply, Constant, Node, Number, Symbol

_MAX_BITS = 100_000
_MAX_FACTORIAL = 1000
_MAX_ROOT = 1000
# SymPy compares the arguments of a minimum in pairs, which takes seconds for a few dozen,
# or for a few long ones.
_MAX_COMPARED, _MAX_COMPARED_NODES = 8, 150


def to_sympy(node: Node) -> sympy.Expr:
    try:
        return _convert(node)
    except RecursionError:
        raise FormulaError("The formula is nested too deeply for symbolic work.") from None
    except (ValueError, TypeError) as error:
        raise FormulaError(f"The formula has no real value: {error}") from None


def _convert(node: Node) -> Any:
    match node:
        case Number(text):
            return sympy.Rational(*Fraction(text).as_integer_ratio())
        case Constant(name):
            return sympy.E if name == "e" else sympy.pi
        case Symbol(name):
            return sympy.Symbol(name, positive=True)
        case Apply(operation, arguments):
            return _applied(operation, [_convert(argument) for argument in arguments])


def _applied(operation: str, values: list[Any]) -> Any:
    match operation:
        case "add":
            return sympy.Add(*values)
        case "mul":
            return sympy.Mul(*values)
        case "neg":
            return -values[0]
        case "div":
            return values[0] / values[1]
        case "pow":
            return _power(values[0], values[1])
        case "root":
            return _power(values[0], 1 / values[1])
        case "exp":
            return _power(sympy.E, values[0])
        case "factorial" | "binomial" | "gamma" if (
            values[-1].is_number and abs(values[-1]) > _MAX_FACTORIAL
        ):
            raise FormulaError(f"A {operation} in the formula is too large to work out exactly.")
    function = getattr(sympy, OPERATIONS[operation].in_sympy)
    if operation in ("min", "max") and _is_slow_to_compare(values):
        return function(*values, evaluate=False)
    return function(*values)


def _is_slow_to_compare(values: list[Any]) -> bool:
    inner = (extremum for value in values for extremum in value.atoms(sympy.Min, sympy.Max))
    branches = len(values) + sum(len(extremum.args) for extremum in inner)
    nodes = sum(1 for value in values for _ in sympy.preorder_traversal(value))
    return branches > _MAX_COMPARED or nodes > _MAX_COMPARED_NODES


def _power(base: Any, exponent: Any) -> Any:
    """SymPy works out powers of numbers at once, even those in (2n)^k and exp(k log 2)."""
    coefficient, rest = base.as_independent(sympy.Symbol, as_Add=False)
    factors = [coefficient, *(logarithm.args[0] for logarithm in exponent.atoms(sympy.log))]
    numbers = [number for factor in factors for number in factor.atoms(sympy.Rational)]
    bits = sum((abs(number.p) * number.q).bit_length() - 1 for number in numbers)
    largest = max(map(abs, exponent.atoms(sympy.Rational)), default=1)
    is_fixed = base.is_number and exponent.is_number and base != 0
    if bits * largest > _MAX_BITS or (is_fixed and abs(exponent.evalf()) > _MAX_BITS):
        raise FormulaError("A power in the formula is too large to work out exactly.")
    if bits and exponent.is_Rational and exponent.q > _MAX_ROOT:
        # An exact root of so high an order passes through enormous whole numbers.
        rounded = abs(coefficient) ** sympy.Float(exponent, 30)
        return rounded * (sympy.sign(coefficient) * rest) ** exponent
    return base**exponent
