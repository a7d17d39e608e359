"""Turn a SymPy expression into a syntax tree, in the order a paper would use."""

from collections import defaultdict
from typing import Any

import sympy

from ..errors import FormulaError
from .functions import FUNCTIONS
from .names import GREEK
from .reading.read import symbol_name
from .tree import (
    CONSTANTS,
    ONE,
    TOO_DEEP,
    Constant,
    Node,
    Number,
    Symbol,
    apply,
    is_a,
    operands,
    product,
    total,
)

_NAMES = {function.in_sympy: name for name, function in FUNCTIONS.items() if name != "ln"}
_NAMES["gamma"] = "gamma"
_FLOAT_BITS = 1023


def from_sympy(expression: Any) -> Node:
    try:
        return _convert(expression)
    except RecursionError:
        raise FormulaError(TOO_DEEP.capitalize()) from None


def _convert(expression: Any) -> Node:
    if expression.is_Symbol:
        return _symbol(expression.name)
    if expression in (sympy.E, sympy.pi):
        return Constant("e" if expression == sympy.E else "pi")
    if expression.is_Rational or expression.is_Float:
        return _number(expression)
    if expression.is_Add:
        terms = [_convert(term) for term in expression.as_ordered_terms()]
        return total(sorted(terms, key=lambda term: is_a(term, "neg")))
    if expression.is_Mul or expression.is_Pow:
        return _product(_with_roots_below(expression))
    name = type(expression).__name__
    if name not in _NAMES or isinstance(expression, sympy.core.function.AppliedUndef):
        raise FormulaError(
            f"A rate cannot hold SymPy's {name}. It may use arithmetic and {', '.join(FUNCTIONS)}."
        )
    return apply(_NAMES[name], *map(_convert, expression.args))


def _symbol(text: str) -> Symbol:
    name = symbol_name(text)
    if name in CONSTANTS or name in FUNCTIONS or not name.isidentifier():
        raise FormulaError(
            f"'{text}' cannot name a symbol. Use letters, digits and underscores, "
            "and not e, pi or the name of a function."
        )
    return Symbol(name)


def _number(number: Any) -> Node:
    if number < 0:
        return apply("neg", _number(-number))
    if number.is_Float and number < 2.0**_FLOAT_BITS:
        return Number(repr(float(number)).removesuffix(".0"))
    if number.is_Float or max(number.p, number.q).bit_length() > _FLOAT_BITS:
        raise FormulaError("The formula holds a number that is too large for a float.")
    return _over(Number(str(number.p)), Number(str(number.q)))


def _over(top: Node, bottom: Node) -> Node:
    return top if bottom == ONE else apply("div", top, bottom)


def _with_roots_below(expression: Any) -> list[Any]:
    """The factors, with SymPy's √2/2 put back as 1/√2."""
    coefficient, rest = expression.as_coeff_Mul(rational=True)
    factors = []
    for factor in sympy.Mul.make_args(rest):
        base, exponent = factor.as_base_exp()
        if base.is_Integer and exponent == sympy.S.Half and coefficient.q % base == 0:
            coefficient *= base
            factor = sympy.Pow(base, -exponent, evaluate=False)
        factors.append(factor)
    return [coefficient, *factors]


def _product(factors: list[Any]) -> Node:
    """Gather what SymPy scatters: one fraction, and one square root, which may hold another."""
    sides: dict[tuple[bool, bool], list[Node]] = defaultdict(list)  # by (in the root, below)
    negative = False
    for factor in factors:
        if factor.is_Rational or factor.is_Float:
            negative ^= bool(factor < 0)
            for below, part in enumerate(abs(factor).as_numer_denom()):
                sides[False, bool(below)] += [_number(part)] if part != 1 else []
            continue
        base, exponent = factor.args if factor.is_Pow else (factor, sympy.S.One)
        below = bool(exponent.is_Rational and exponent < 0)
        exponent = -exponent if below else exponent
        in_root = exponent == sympy.S.Half and bool(base.is_positive or _is_plain(base))
        sides[in_root, below].append(_convert(base) if in_root else _power(base, exponent))
    top, bottom = sides[False, False], sides[False, True]
    root_top, root_bottom = _ordered(sides[True, False]), _ordered(sides[True, True])
    if root_top != ONE and root_bottom != ONE:
        root = apply("sqrt", apply("div", root_top, root_bottom))
        outside = _over(_ordered(top), _ordered(bottom))
        node = root if outside == ONE else product([outside, root])
    else:
        top += [apply("sqrt", root_top)] if root_top != ONE else []
        bottom += [apply("sqrt", root_bottom)] if root_bottom != ONE else []
        node = _over(_ordered(top), _ordered(bottom))
    return apply("neg", node) if negative else node


def _is_plain(base: Any) -> bool:
    """Whether a factor may share a root: two that are negative would change its sign."""
    return base.is_Symbol or isinstance(base, sympy.log)


def _power(base: Any, exponent: Any) -> Node:
    if exponent == 1:
        return _convert(base)
    if exponent == sympy.S.Half:
        return apply("sqrt", _convert(base))
    return apply("pow", _convert(base), _convert(exponent))


def _ordered(factors: list[Node]) -> Node:
    return product(sorted(factors, key=_place))


def _place(factor: Node) -> int:
    """Numbers, constants such as C, Greek letters, other letters, brackets, roots, functions."""
    match operands(factor, "pow")[0]:
        case Number() | Constant():
            return 0
        case Symbol(name):
            letter = name.partition("_")[0]
            return 1 if letter in ("C", "c") else 2 if letter in GREEK else 3
        case base:
            return 4 if is_a(base, "add", "mul", "div") else 5 if is_a(base, "sqrt") else 6
