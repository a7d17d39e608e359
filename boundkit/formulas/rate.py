"""A rate, which evaluates, prints and converts to SymPy, and a condition between two rates."""

import graphlib
import numbers
import operator
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from ..errors import FormulaError
from . import parts
from .binding import bind
from .evaluation import evaluate
from .latex import fenced, latex
from .limits import check_numbers
from .plain import plain
from .reading.read import read_rate, symbol_name
from .relations import Direction, Link, Sign
from .tree import CONSTANTS, Node, Symbol, operands, replace_symbols, symbols_of

if TYPE_CHECKING:
    import sympy

RateLike: TypeAlias = "str | float | sympy.Basic | Rate"

_ORDERS = {None: "O", "upper": "O", "lower": "Omega", "two-sided": "Theta"}
_LATEX = {"<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "==": "="}
_HIDDEN_LATEX = {"<=": r"\lesssim", ">=": r"\gtrsim", "==": r"\asymp"}
_HIDDEN_PLAIN = {"<=": "<~", ">=": ">~", "==": "~"}
# On the boundary of d >= 4*k^1.5, rounding must not decide.
_ROUNDING = 1e-12


@dataclass(frozen=True, repr=False)
class Rate:
    """A formula in positive symbols. Make one with `rate`.

    Attributes:
        up_to_logs: Õ or its like was written, so logarithmic factors are hidden.
        direction: "upper", "lower" or "two-sided" if a relation or O, Ω, Θ said so, else None.
        warnings: where the text could be read in two ways, the reading that was taken.
    """

    _tree: Node
    _named: tuple[tuple[str, Node], ...] = ()  # each sub-rate comes after those that it uses
    up_to_logs: bool = False
    direction: Direction | None = field(default=None, compare=False)
    warnings: tuple[str, ...] = field(default=(), compare=False)
    _link: Link | None = field(default=None, compare=False)

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        """The names that need a value, in order of appearance."""
        return symbols_of(self._expanded)

    @cached_property
    def expr(self) -> "sympy.Expr":
        """The SymPy expression, with sub-rates written out and every symbol positive."""
        from .to_sympy import to_sympy

        return to_sympy(self._expanded)

    @property
    def definitions(self) -> dict[str, "Rate"]:
        """Every named sub-rate, each after those that it uses."""
        return {name: self._part(tree) for name, tree in self._named}

    @property
    def relation(self) -> "Condition | None":
        """The relation whose right side this is, if one was read."""
        if self._link is None:
            return None
        left = Rate(self._link.left, warnings=self._link.warnings)
        return Condition(
            left, self._link.sign, replace(self, _link=None), self._link.hidden_constant
        )

    def __call__(self, /, **values: Any) -> Any:
        """The value: a float, or an array if any value used is one.

        Args:
            values: a number or an array for each symbol. Arrays broadcast; other names are ignored.
        """
        value = evaluate(self._expanded, bind(self.symbols, values, self))
        return np.array(value) if np.ndim(value) else float(value)

    def latex(self) -> str:
        """LaTeX for math mode, in the author's order. It needs only amsmath and amssymb."""
        return latex_of_order(self) if self.up_to_logs else latex(self._tree)

    def expanded(self) -> "Rate":
        """The same rate with its named sub-rates written out."""
        return replace(self, _tree=self._expanded, _named=())

    def substitute(self, formulas: Mapping[str, RateLike]) -> "Rate":
        """Replace symbols or named sub-rates by formulas, all at once.

        Args:
            formulas: for each name to replace, anything that `rate` reads.
        """
        given = _read_named(formulas, None)
        trees = {name: part._tree for name, part in given.items()}
        named = {
            name: replace_symbols(tree, trees) for name, tree in self._named if name not in trees
        }
        bare = replace(self, _tree=replace_symbols(self._tree, trees), _named=())
        used = [part for name, part in given.items() if name in self._names()]
        return _assembled(bare, named, used)

    def terms(self) -> tuple["Rate", ...]:
        """The top-level summands, in the author's order."""
        tree = parts.resolved(self._tree, dict(self._named))
        return tuple(map(self._part, operands(tree, "add")))

    def branches(self) -> tuple["Rate", ...]:
        """The arguments of the outermost min or max, without any common factor; () if none."""
        extremum = parts.outermost_extremum(self._tree, dict(self._named))
        return tuple(map(self._part, extremum.arguments)) if extremum else ()

    def active_branch(self, /, **values: Any) -> np.ndarray:
        """The index of the branch that attains the min or max; the first, in a tie.

        Args:
            values: a number or an array for each symbol.
        """
        extremum = parts.outermost_extremum(self._tree, dict(self._named))
        if extremum is None:
            raise FormulaError(f"{self} is not a minimum or a maximum, so it has no branches.")
        sizes = np.broadcast_arrays(self(**values), *(part(**values) for part in self.branches()))
        pick = np.argmin if extremum.operation == "min" else np.argmax
        return np.asarray(pick(sizes[1:], axis=0))

    def deletions(self) -> tuple[tuple[str, "Rate"], ...]:
        """Each summand's label, with the smaller rate that lacks that one summand."""
        seen: Counter[str] = Counter()
        labelled = []
        for label, smaller in self._deletions():
            seen[label] += 1
            labelled.append((label if seen[label] == 1 else f"{label} ({seen[label]})", smaller))
        return tuple(labelled)

    def __str__(self) -> str:
        text = plain(self._tree)
        return f"{_ORDERS[self.direction]}tilde({text})" if self.up_to_logs else text

    def __repr__(self) -> str:
        return f"rate({str(self)!r})"

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {self.latex()}$"

    def __reduce__(self) -> tuple[Any, ...]:
        """Leave the cached SymPy expression behind, so that a worker need not import SymPy."""
        return Rate, tuple(getattr(self, attribute.name) for attribute in fields(self))

    @cached_property
    def _expanded(self) -> Node:
        trees: dict[str, Node] = {}
        for name, tree in self._named:
            trees[name] = replace_symbols(tree, trees)
        return replace_symbols(self._tree, trees) if trees else self._tree

    def _names(self) -> set[str]:
        return {*self.symbols, *dict(self._named)}

    def _part(self, tree: Node) -> "Rate":
        return Rate(tree, _needed(tree, dict(self._named)))

    def _deletions(self) -> Iterator[tuple[str, "Rate"]]:
        named = dict(self._named)
        owners: list[str | None] = [None]
        for owner in owners:
            for term, rest in parts.deletions(named[owner] if owner else self._tree, set(named)):
                if rest is not None:
                    tree = self._tree if owner else rest
                    kept = _needed(tree, named | {owner: rest} if owner else named)
                    label = plain(term) + (f" in {owner}" if owner else "")
                    yield label, replace(self, _tree=tree, _named=kept, _link=None)
                elif isinstance(term, Symbol) and term.name not in owners:
                    owners.append(term.name)


@dataclass(frozen=True, repr=False)
class Condition:
    """A relation between two rates. `hidden_constant` says that ≲, ≳ or ≍ was written.

    With `limit`, the left side tends to the right one, or to infinity if the sign is `>=`.
    """

    left: Rate
    sign: Sign
    right: Rate
    hidden_constant: bool = False
    limit: bool = False

    @property
    def symbols(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.left.symbols + self.right.symbols))

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.left.warnings + self.right.warnings))

    def holds(self, /, **values: Any) -> Any:
        """A bool, or an array of them. A hidden constant counts as 1; NaN never holds.

        Args:
            values: a number or an array for each symbol of either side.
        """
        left, right = self.left(**values), self.right(**values)
        if self.limit:  # which excludes no point
            return np.isfinite(left) if np.ndim(left) else bool(np.isfinite(left))
        if self.sign in ("<", ">"):
            verdict = (operator.lt if self.sign == "<" else operator.gt)(left, right)
        else:
            exact = {"<=": operator.le, ">=": operator.ge, "==": operator.eq}[self.sign]
            verdict = np.asarray(exact(left, right))
            if not verdict.all():
                verdict = verdict | np.isclose(left, right, rtol=_ROUNDING, atol=0)
        return verdict if np.ndim(verdict) else bool(verdict)

    def latex(self) -> str:
        if self.limit:
            target = r"\infty" if self.sign == ">=" else self.right.latex()
            return rf"{self.left.latex()} \to {target}"
        sign = (_HIDDEN_LATEX if self.hidden_constant else _LATEX)[self.sign]
        return f"{self.left.latex()} {sign} {self.right.latex()}"

    def __str__(self) -> str:
        if self.limit:
            return f"{self.left} -> {'infinity' if self.sign == '>=' else self.right}"
        sign = _HIDDEN_PLAIN[self.sign] if self.hidden_constant else self.sign
        return f"{self.left} {sign} {self.right}"

    def __repr__(self) -> str:
        return f"condition({str(self)!r})"

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {self.latex()}$"


def rate(
    formula: RateLike, *, macros: str | None = None, where: Mapping[str, RateLike] | None = None
) -> Rate:
    r"""Read a rate from plain text, Unicode, LaTeX, a number or a SymPy expression.

    Text is never run as code. Of a relation, the rate is the right side.

    Args:
        formula: such as `"sqrt(d/n)"`, `"σ²d/n"` or `r"\tilde O(\sqrt{dT})"`.
        macros: the text of a LaTeX preamble, whose `\newcommand`s the formula may use.
        where: named sub-rates, which may use one another. Printing keeps their names.

    >>> rate(r"\sqrt{d/n} + d/n")(d=10, n=1000)
    0.11
    """
    bare = _read(formula, macros)
    if not where:
        return bare
    given = _read_named(where, macros)
    whole = _assembled(bare, {name: part._tree for name, part in given.items()}, [])
    while used := [given.pop(name) for name in list(given) if name in whole._names()]:
        named = {name: part._tree for name, part in given.items()}
        whole = _assembled(whole, named, used)
    return whole


def latex_of_order(formula: Rate) -> str:
    """The rate inside its O, Ω or Θ."""
    order = _ORDERS[formula.direction]
    letter = order if order == "O" else "\\" + order
    return (rf"\tilde{{{letter}}}" if formula.up_to_logs else letter) + fenced(latex(formula._tree))


def _read(formula: Any, macros: str | None) -> Rate:
    if isinstance(formula, Rate):
        return formula
    if is_sympy(formula):
        return _from_sympy(formula)
    if isinstance(formula, numbers.Real) and not isinstance(formula, bool):
        number: Any = formula if isinstance(formula, numbers.Rational) else float(formula)
        if not abs(number) <= sys.float_info.max:
            raise FormulaError("A number in a formula must be finite and fit in a float.")
        formula = str(formula).removesuffix(".0")
    if not isinstance(formula, str):
        raise FormulaError(
            f"A formula is text, a number or a SymPy expression, not {type(formula).__name__}."
        )
    side, link = read_rate(formula, macros)
    return Rate(side.tree, (), side.up_to_logs, side.direction, side.warnings, link)


def is_sympy(value: Any) -> bool:
    sympy = sys.modules.get("sympy")
    return sympy is not None and isinstance(value, sympy.Basic)


def _from_sympy(expression: Any) -> Rate:
    from .from_sympy import from_sympy

    link = None
    if expression.is_Relational and expression.rel_op != "!=":
        link = Link(from_sympy(expression.lhs), expression.rel_op, False)
        expression = expression.rhs
    tree = from_sympy(expression)
    check_numbers(tree)
    return Rate(tree, direction=link.direction if link else None, _link=link)


def _read_named(formulas: Mapping[str, RateLike], macros: str | None) -> dict[str, Rate]:
    named = {symbol_name(str(name)): _read(formula, macros) for name, formula in formulas.items()}
    for name in named:
        if name in CONSTANTS:
            raise FormulaError(f"'{name}' is a constant, and cannot stand for a formula.")
    return named


def _assembled(bare: Rate, named: dict[str, Node], used: list[Rate]) -> Rate:
    """Join a rate to sub-rates, and take over what the rates in `used` bring with them."""
    named = dict(named)
    for part in (bare, *used):
        for name, tree in part._named:
            if named.setdefault(name, tree) != tree:
                raise FormulaError(
                    f"'{name}' is defined twice, as {plain(named[name])} and as {plain(tree)}."
                )
    whole = replace(
        bare,
        _named=_needed(bare._tree, named),
        up_to_logs=any(part.up_to_logs for part in (bare, *used)),
        warnings=tuple(dict.fromkeys(text for part in (bare, *used) for text in part.warnings)),
    )
    check_numbers(whole._expanded)
    return whole


def _needed(tree: Node, named: Mapping[str, Node]) -> tuple[tuple[str, Node], ...]:
    """The sub-rates that a tree uses, each after those that it uses in turn."""
    uses: dict[str, list[str]] = {}
    pending = [name for name in symbols_of(tree) if name in named]
    for name in pending:
        if name not in uses:
            uses[name] = [inner for inner in symbols_of(named[name]) if inner in named]
            pending += uses[name]
    try:
        return tuple((n, named[n]) for n in graphlib.TopologicalSorter(uses).static_order())
    except graphlib.CycleError as error:
        circle = " uses ".join(reversed(error.args[1]))
        raise FormulaError(f"A sub-rate is defined by itself: {circle}.") from None
