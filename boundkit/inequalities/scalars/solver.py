"""Ask z3 whether polynomial clauses can hold together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from ..algebra.factoring import cleared, common_unit
from ..algebra.facts import Fact
from ..algebra.terms import Base, Rational, Term, TooLargeError, from_powers
from ..effort import Work
from .knowledge import Clause
from .z3_process import z3_process

_STEPS_A_UNIT = 3000  # of z3's resource counter, for one unit of work
# z3 hardly counts its arithmetic on algebraic numbers, whose cost explodes with the degree. So high
# degrees are not sent, and a clock stands behind the count in case it still stalls.
_MAX_DEGREE = 16
_MAX_DEGREE_IN_ONE_VARIABLE = 48
_MAX_ROOT = 8
_MAX_SUMMANDS = 300
_BACKSTOP_SECONDS = 2  # of processor time, so that a busy machine gives the same verdict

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
        self._asked = 0

    def check(self, clauses: Sequence[Clause], units: float, method: Method = "cells") -> Answer:
        """Decide the clauses with at most this much work. Their terms are taken to have values."""
        try:
            script = _Script(clauses)
        except TooLargeError:
            return Answer("unknown")
        self._work.spend(1 + len(script.text) / 1500)
        units = max(min(units, self._work.left), 1)
        seconds = _BACKSTOP_SECONDS * (1 + units / 500)
        question = {
            "script": script.text,
            "symbols": list(script.variables.values()),
            "method": method,
            "seed": self._asked,
            "afresh": not self._asked,  # so that no earlier lemma changes the order of the search
            "steps": int(units * _STEPS_A_UNIT),
            "seconds": seconds,
        }
        self._asked += 1
        reply = z3_process().ask(question)
        if reply["status"] not in ("sat", "unsat"):
            self._work.spend(1000 * seconds if reply["status"] == "stalled" else units)
            return Answer("unknown")
        self._work.left -= reply["steps"] / _STEPS_A_UNIT
        if reply["status"] == "unsat":
            return Answer("unsat")
        point = {name: Fraction(reply["values"][v]) for name, v in script.variables.items()}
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
            unit = self._units.get(base, Fraction(k))
            unit = unit if (k / unit).denominator == 1 and k / unit <= _MAX_ROOT else k
            return [self._symbol(base, unit)] * int(k / unit)
        whole, rest = divmod(k, 1)
        factors = [self._symbol(base, 1)] * whole if whole else []
        if rest:
            unit = self._units.get(base, Fraction(rest))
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
