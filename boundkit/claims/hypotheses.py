"""Make a claim's hypotheses bind the spaces of a search.

Every instance is tested against them. Where one gives a variable a limit or a value, the variable
is also drawn there, since a test alone would leave little or nothing to search.
"""

import contextlib
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from ..errors import FormulaError
from ..formulas.binding import bind
from ..formulas.rate import Condition, Rate, rate
from ..spaces.restricted import Limits, Restricted, narrowed
from ..spaces.slots import Kind, Slot
from ..spaces.space import Builder, Spaces, draw
from ..statements.statement import Hypothesis

# How the reader names the norms of a variable, with NumPy's `ord` for a vector and for a matrix.
_NORMS = {"norm": (2, None), "norm_1": (1, None), "norm_infty": (np.inf, None)}
_NORMS |= {"norm_F": (2, "fro"), "norm_op": (2, 2)}
_FLIPPED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "=="}
_WHOLE = 1e-12  # a limit this close to a whole number is that number


@dataclass(frozen=True)
class Meaning:
    """What a symbol stands for: a variable of the search, or a norm of one."""

    variable: str
    norm: Any = None

    def value(self, values: Mapping[str, Any]) -> float:
        value = values[self.variable]
        return float(value if self.norm is None else np.linalg.norm(value, self.norm))


def meanings(symbols: Iterable[str], sample: Mapping[str, Any]) -> dict[str, Meaning]:
    """Those of the symbols that have a numerical value in every instance like `sample`."""
    known: dict[str, Meaning] = {}
    for name, value in sample.items():
        if isinstance(value, Real):
            known[name] = Meaning(name)
        elif isinstance(value, np.ndarray) and value.ndim in (1, 2):
            orders = {suffix: pair[value.ndim - 1] for suffix, pair in _NORMS.items()}
            known |= {f"{name}_{end}": Meaning(name, p) for end, p in orders.items() if p}
    found = {symbol: _spelt(symbol, list(known)) for symbol in symbols}
    return {symbol: known[name] for symbol, name in found.items() if name}


def _spelt(symbol: str, names: list[str]) -> str:
    """The name that a formula would take for this symbol, such as `lambda_` for λ, or ""."""
    with contextlib.suppress(FormulaError):
        return names[int(bind([symbol], {n: at for at, n in enumerate(names)}, symbol)[symbol])]
    return ""


def under(over: Spaces, hypotheses: Iterable[Hypothesis]) -> tuple[Spaces, list[Hypothesis]]:
    """The spaces under the hypotheses, and those hypotheses that cannot be applied."""
    if not (hypotheses := list(hypotheses)):
        return over, []
    sample = draw(over, 0)
    known = meanings((name for h in hypotheses for name in h.condition.symbols), sample)
    unchecked = [h for h in hypotheses if not set(h.condition.symbols) <= known.keys()]
    conditions = [h.condition for h in hypotheses if h not in unchecked]
    if not conditions:
        return over, unchecked
    spaces = dict(over)
    for condition in conditions:
        order = [list(sample).index(known[symbol].variable) for symbol in condition.symbols]
        if order and known[last := condition.symbols[int(np.argmax(order))]].norm is None:
            name = known[last].variable
            limits = _limits(condition, last, known, whole=type(sample[name]) is int)
            if limits and name in spaces:
                spaces[name] = narrowed(spaces[name], limits)
    used = {symbol: known[symbol] for condition in conditions for symbol in condition.symbols}

    def admits(values: Mapping[str, Any]) -> bool:
        numbers = {symbol: meaning.value(values) for symbol, meaning in used.items()}
        return all(condition.holds(**numbers) for condition in conditions)

    return Restricted(spaces, admits, (meaning.variable for meaning in used.values())), unchecked


def concerns(hypothesis: Hypothesis, variables: Iterable[str]) -> bool:
    """Whether it names one of the variables, or a quantity of one, such as its trace."""
    symbols = hypothesis.condition.symbols
    names = (name.removesuffix("_") for name in variables)
    return any(f"_{name}_" in f"_{symbol}_" for name in names for symbol in symbols) or any(
        _spelt(symbol, list(variables)) for symbol in symbols
    )


def _limits(
    condition: Condition, symbol: str, known: Mapping[str, Meaning], *, whole: bool
) -> Limits | None:
    """The limits that the condition puts on the last of its variables to be drawn."""
    sign, bounds = condition.sign, []
    if str(condition.left) == symbol and symbol not in condition.right.symbols:
        bounds = [condition.right]
    elif str(condition.right) == symbol and symbol not in condition.left.symbols:
        sign, bounds = _FLIPPED[sign], [condition.left]
    elif sign == "==":
        bounds = _solutions(condition, symbol)
    # A real number keeps its own scale beside a limit that moves, or no curve could part the two.
    if not bounds or (bounds[0].symbols and sign != "==" and not whole):
        return None

    def limits(builder: Builder) -> tuple[Any, Any]:
        choice = Slot(Kind.CHOICE, (), 0, len(bounds) - 1)
        bound = bounds[builder.numbers("solution", choice) if len(bounds) > 1 else 0]
        at = _value(bound, known, builder)
        if at is None:
            return -math.inf, math.inf
        if whole:
            at = round(float(at)) if math.isclose(at, round(float(at)), rel_tol=_WHOLE) else at
            at = math.floor(at) + 1 if sign == ">" else math.ceil(at) - 1 if sign == "<" else at
        return -math.inf if "<" in sign else at, math.inf if ">" in sign else at

    return limits


def _value(bound: Rate, known: Mapping[str, Meaning], builder: Builder) -> Any:
    """The bound in the arithmetic in use, or None where it has no finite value."""
    values, exact = builder.instance.values, builder.instance.exact
    if exact and all(known[symbol].norm is None for symbol in bound.symbols):
        free = bound.expr.free_symbols
        at: Any = bound.expr.subs({s: values[known[str(s)].variable] for s in free})
        return at if at.is_real else None
    if exact:
        from ..spaces.rationals import to_floats

        values = {known[s].variable: to_floats(values[known[s].variable]) for s in bound.symbols}
    at = bound(**{symbol: known[symbol].value(values) for symbol in bound.symbols})
    return builder.number(at) if math.isfinite(at) else None


def _solutions(equation: Condition, symbol: str) -> list[Rate]:
    """Formulas for a symbol that stands once in an equation. With more, SymPy may never end."""
    import sympy

    gap: Any = equation.left.expr
    gap = gap - equation.right.expr
    unknown = next((s for s in gap.free_symbols if str(s) == symbol), None)
    if unknown is None or gap.count(unknown) != 1:
        return []
    free = sympy.Dummy(real=True)
    powers = (p.exp for p in gap.atoms(sympy.Pow) if p.base.has(unknown) and p.exp.is_Rational)
    if any(abs(power.p) > 4 for power in powers):  # each complex root would be worked out
        return []
    with contextlib.suppress(NotImplementedError, FormulaError):
        roots = sympy.solve(gap.subs(unknown, free), free, check=False, simplify=False)
        return [rate(root) for root in roots if not root.has(sympy.I)]
    return []
