"""Ask z3 whether polynomial clauses can hold together. It loads on the first question."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from ..algebra.factoring import cleared, common_unit
from ..algebra.facts import Fact
from ..algebra.terms import Base, Rational, Term, TooLargeError, from_powers
from ..effort import Work
from .knowledge import Clause

_STEPS_A_UNIT = 3000  # of z3's resource counter, for one unit of work
# z3 hardly counts its arithmetic on algebraic numbers, whose cost explodes with the degree. So high
# degrees are not sent, and a clock stands behind the count in case it still stalls.
_MAX_DEGREE = 16
_MAX_DEGREE_IN_ONE_VARIABLE = 48
_MAX_ROOT = 8
_MAX_SUMMANDS = 300
_BACKSTOP_MILLISECONDS = 4000

Method = Literal["cells", "shuffled cells", "linearised"]


@dataclass(frozen=True)
class Answer:
    """`point` is a solution of the clauses, to 30 digits where it is not rational."""

    status: Literal["unsat", "sat", "unknown"]
    point: dict[str, Fraction] = field(default_factory=dict)
    is_exact: bool = False  # no power had to be replaced by a free variable


class Solver:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._steps = 0

    @cached_property
    def _context(self) -> Any:
        import z3

        return z3.Context()  # its own, so that no earlier lemma changes the order of the search

    def check(self, clauses: Sequence[Clause], units: float, method: Method = "cells") -> Answer:
        """Decide the clauses with at most this much work. Their terms are taken to have values."""
        import z3

        try:
            script = _Script(clauses)
        except TooLargeError:
            return Answer("unknown")
        self._work.spend(1 + len(script.text) / 1500)
        tactic = z3.Tactic("smt" if method == "linearised" else "qfnra-nlsat", self._context)
        if method == "shuffled cells":
            tactic = z3.With(tactic, shuffle_vars=True, seed=self._steps % 1000)
        solver = tactic.solver()
        limit = int(max(min(units, self._work.left), 1) * _STEPS_A_UNIT)
        solver.set(rlimit=limit, timeout=_BACKSTOP_MILLISECONDS)
        solver.from_string(script.text)
        result = solver.check()
        steps = int(solver.statistics().get_key_value("rlimit count"))
        used, self._steps = steps - self._steps, steps
        if result == z3.unknown:
            stalled = solver.reason_unknown() == "timeout"
            self._work.spend(_BACKSTOP_MILLISECONDS if stalled else limit / _STEPS_A_UNIT)
            return Answer("unknown")
        self._work.left -= used / _STEPS_A_UNIT
        if result == z3.unsat:
            return Answer("unsat")
        model, point = solver.model(), {}
        for name, symbol in script.variables.items():
            value: Any = model.eval(z3.Real(symbol, self._context), model_completion=True)
            point[name] = (
                value.approx(30) if z3.is_algebraic_value(value) else value
            ).as_fraction()
        return Answer("sat", point, script.is_exact)


class _Script:
    """Clauses in SMT-LIB. Denominators are cleared, since z3 gives a value to 1/0."""

    def __init__(self, clauses: Sequence[Clause]) -> None:
        self.variables: dict[str, str] = {}
        self.is_exact = True
        self._symbols: dict[tuple[Base, Rational], str] = {}
        self._lines: list[str] = []
        terms = [fact.term for clause in clauses for fact in clause.facts]
        bases = {base for term in terms for base, _ in term.powers if base.kind != "group"}
        is_plain = len(bases) == 1 and all(k.denominator == 1 for t in terms for _, k in t.powers)
        self._degree = _MAX_DEGREE_IN_ONE_VARIABLE if is_plain else _MAX_DEGREE
        self._units = _units(terms)
        for clause in clauses:
            self._lines.append(f"(assert (or {' '.join(map(self._fact, clause.facts))}))")
        self.text = "\n".join(self._lines)

    def _fact(self, fact: Fact) -> str:
        numerator, below = cleared(fact.term)
        top = self._polynomial(numerator)
        if fact.relation in ("==", "!="):
            return f"({'=' if fact.relation == '==' else 'distinct'} {top} 0.0)"
        written, mirrored = f"({fact.relation} {top} 0.0)", f"({fact.relation} 0.0 {top})"
        for base, k in below:
            if k % 2 == 1 and not base.is_positive:
                sign = self._fact(Fact(from_powers([(base, 1)]), ">"))
                written, mirrored = (
                    f"(ite {sign} {written} {mirrored})",
                    f"(ite {sign} {mirrored} {written})",
                )
                if len(written) > 100 * _MAX_SUMMANDS:
                    raise TooLargeError
        return written

    def _polynomial(self, term: Term) -> str:
        if len(term.parts) > _MAX_SUMMANDS:
            raise TooLargeError
        products = []
        for monomial, c in term.ordered:
            factors = [symbol for base, k in monomial for symbol in self._factors(base, k)]
            if len(factors) > self._degree:
                raise TooLargeError
            size = f"(/ {abs(c.numerator)}.0 {c.denominator}.0)"
            products.append(f"(* {size if c > 0 else f'(- {size})'} {' '.join(factors) or '1.0'})")
        return f"(+ 0.0 {' '.join(products) or '0.0'})"

    def _factors(self, base: Base, k: Rational) -> list[str]:
        if k > self._degree and base.kind != "exp":
            raise TooLargeError
        if base.kind == "exp":
            unit = self._units.get(base, k)
            unit = unit if (k / unit).denominator == 1 and k / unit <= _MAX_ROOT else k
            return [self._symbol(base, unit)] * int(k / unit)
        whole, rest = divmod(k, 1)
        factors = [self._symbol(base, 1)] * whole if whole else []
        if rest:
            unit = self._units.get(base, rest)
            unit = unit if (rest / unit).denominator == 1 and 1 / unit <= _MAX_ROOT else rest
            factors += [self._symbol(base, unit)] * int(rest / unit)
        return factors

    def _symbol(self, base: Base, k: Rational) -> str:
        if (base, k) in self._symbols:
            return self._symbols[base, k]
        symbol = self._symbols[base, k] = f"v{len(self._symbols)}"
        self._lines.append(f"(declare-const {symbol} Real)")
        if base.kind == "exp":
            self._lines.append(f"(assert (> {symbol} 0.0))")
        elif k != 1:
            self._define_root(symbol, base, Fraction(k))
        elif base.kind == "variable":
            self.variables[base.name] = symbol
        return symbol

    def _define_root(self, symbol: str, base: Base, k: Fraction) -> None:
        radicand = from_powers([(base, 1)])
        self._lines.append(f"(assert (>= {symbol} 0.0))")
        if k.denominator > _MAX_ROOT:
            self.is_exact = False
            for edge in (0, 1):
                above = self._fact(Fact(radicand - edge, ">"))
                self._lines.append(f"(assert (= {above} (> {symbol} {edge}.0)))")
            return
        # With radicand^j = top/bottom, the root satisfies root^q * bottom = top.
        top, below = cleared(radicand**k.numerator)
        bottom = from_powers([(b, -j) for b, j in below])
        if cleared(bottom)[1]:
            self.is_exact = False
            return
        power = f"(* {' '.join([symbol] * k.denominator)} {self._polynomial(bottom)})"
        self._lines.append(f"(assert (= {power} {self._polynomial(top)}))")


def _units(terms: Iterable[Term]) -> dict[Base, Fraction]:
    """For each base, the power of it that stands for all its other powers."""
    exponents: dict[Base, list[Rational]] = {}
    for base, k in (each for term in terms for each in term.powers):
        exponents.setdefault(base, [] if base.kind == "exp" else [1]).append(k)
    return {base: common_unit(found) for base, found in exponents.items()}
