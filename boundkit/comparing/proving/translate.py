"""Expressions as signed monomials in atoms. Each new atom comes with the facts that define it."""

import math
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

import sympy

from ..algebra import GAMMAS, antilogarithm, with_prime_logarithms
from . import stirling
from .forms import ONE, E, Form, Signed, at_most, below, monomial
from .knowledge import Knowledge
from .relations import Logarithm
from .untranslatable import UndefinedError, UnknownSignError, UnsupportedError

_PRECISION = 10**6  # of the rationals that enclose a quotient such as log(3)/log(2)


class Difference(NamedTuple):
    expr: Any
    size: Form


class Translator:
    def __init__(self, knowledge: Knowledge, expressions: Sequence[Any] = ()) -> None:
        self.knowledge = knowledge
        self._expressions = expressions  # of the question
        self.differences: list[Difference] = []
        self.excesses: dict[Form, Form] = {}  # u - 1, for some u that are at least 1
        self.gammas: list[tuple[Any, Form]] = []
        self._logs: dict[Form, Form] = {}
        self._first_powers: dict[Any, tuple[Any, Form]] = {}  # for each x: c and exp(c x)
        self._sums: set[Any] = set()
        self._done: dict[Any, Signed] = {}

    def __call__(self, expr: Any) -> Signed:
        if expr not in self._done:
            self.knowledge.clock.check()
            self._done[expr] = self._translate(expr)
        return self._done[expr]

    def mentions(self, *parts: Any) -> bool:
        return any(expr.has(*parts) for expr in self._expressions)

    def excess(self, ratio: Form) -> Form:
        """u - 1, for a monomial u that is at least 1."""
        if ratio not in self.excesses:
            self.excesses[ratio] = self._gap_atom(monomial(ratio) - 1, ratio)
            self.knowledge.add_sum(ratio, [ONE, self.excesses[ratio]])
        return self.excesses[ratio]

    def logarithm(self, argument: Form, expr: Any) -> Form:
        """log u, for a monomial u that is at least 1."""
        if argument not in self._logs:
            self._logs[argument] = self._gap_atom(sympy.log(expr, evaluate=False), argument)
            self.knowledge.add_logarithm(Logarithm(argument, self._logs[argument], expr))
        return self._logs[argument]

    def _gap_atom(self, atom: Any, ratio: Form) -> Form:
        """An atom that is zero exactly where the ratio is 1."""
        if atom.is_number:
            return self.knowledge.constant(atom)
        self.knowledge.depends(Form.of(atom), ratio)
        if not self.knowledge.entails(below(ONE, ratio)):
            self.knowledge.vanishing.add(atom)
        return Form.of(atom)

    def _translate(self, expr: Any) -> Signed:
        if expr.is_Symbol:
            return Signed(1, Form.of(expr))
        if expr.is_Mul:
            factors = [self(factor) for factor in expr.args]
            sign = int(sympy.prod(factor.sign for factor in factors))
            return Signed(sign, sum((factor.size for factor in factors), ONE))
        if expr.is_Pow and expr.exp.is_Rational:
            return self._power(self(expr.base), Fraction(expr.exp.p, expr.exp.q))
        if isinstance(expr, sympy.exp):
            return self._exponential(expr.args[0])
        if expr.is_number:
            return self._number(expr)
        if expr.is_Add:
            return self._signed_sum(expr)
        if expr.is_Pow and (size := stirling.size_of_power(expr, self)) is not None:
            return Signed(1, size)
        if expr.is_Pow and self(expr.base).sign > 0:
            return self._exponential(expr.exp * sympy.log(expr.base))
        if isinstance(expr, sympy.log):
            return self._signed_logarithm(expr.args[0])
        if isinstance(expr, sympy.Min | sympy.Max):
            return self._extreme(expr)
        if isinstance(expr, sympy.Abs):
            inner = self(expr.args[0])
            return Signed(abs(inner.sign), inner.size)
        if isinstance(expr, sympy.ceiling | sympy.floor) and self(expr.args[0]).sign > 0:
            return self._rounded(expr)
        if isinstance(expr, GAMMAS) and (size := stirling.size_of(expr, self)) is not None:
            return Signed(1, size)
        if expr.is_positive:
            return Signed(1, Form.of(expr))
        raise UnsupportedError(expr)

    def _number(self, number: Any) -> Signed:
        if number.is_zero:
            return Signed(0)
        if number.is_positive or number.is_negative:
            return Signed(1 if number.is_positive else -1, self.knowledge.constant(abs(number)))
        raise UnsupportedError(number) if number.is_real else UndefinedError(number)

    def _power(self, base: Signed, power: Fraction) -> Signed:
        if (base.sign == 0 and power < 0) or (base.sign < 0 and power.denominator > 1):
            raise UndefinedError
        return Signed(base.sign ** abs(power.numerator), base.size * power)

    def _sum(self, parts: Sequence[Form]) -> Form:
        if len(parts) == 1:
            return parts[0]
        atom = sympy.Add(*map(monomial, parts))
        if atom.is_number:
            return self.knowledge.constant(atom)
        if atom not in self._sums:
            self._sums.add(atom)
            if all(map(self.knowledge.may_vanish, parts)):
                self.knowledge.vanishing.add(atom)
            self.knowledge.depends(Form.of(atom), *parts)
            self.knowledge.add_sum(Form.of(atom), parts)
        return Form.of(atom)

    def _signed_sum(self, expr: Any) -> Signed:
        if any(term.could_extract_minus_sign() for term in expr.args):
            argument = antilogarithm(expr)
            if argument is not None:
                return self._signed_logarithm(argument)
        terms = [self(term) for term in expr.args]
        plus, minus = ([t.size for t in terms if t.sign == sign] for sign in (1, -1))
        if not (plus and minus):
            return (
                Signed(1 if plus else -1, self._sum(plus or minus)) if plus or minus else Signed(0)
            )
        gain, loss = self._sum(plus), self._sum(minus)
        if self.knowledge.may_vanish(gain) and self.knowledge.may_vanish(loss):
            raise UnsupportedError(expr)
        sign = self._larger(gain, loss)
        if sign == 0:
            return Signed(0)
        big, small = (gain, loss) if sign > 0 else (loss, gain)
        size = small + self.excess(big - small)
        self.differences.append(Difference(sign * expr, size))
        return Signed(sign, size)

    def _larger(self, first: Form, second: Form) -> int:
        if first == second:
            return 0
        if self.knowledge.entails(at_most(second, first)):
            return 1
        if self.knowledge.entails(at_most(first, second)):
            return -1
        raise UnknownSignError(*(monomial(first - second).as_numer_denom()))

    def _signed_logarithm(self, expr: Any) -> Signed:
        if isinstance(expr, GAMMAS) and (size := stirling.size_of_logarithm(expr, self)):
            return Signed(1, size)
        if expr.is_Mul and expr.has(*GAMMAS):
            factors: Any = expr.args
            powers = [factor.as_base_exp() for factor in factors]
            if all(self(base).sign > 0 for base, _ in powers):
                with suppress(UnsupportedError):
                    return self._sum_of_logarithms(powers)
        argument = self(expr)
        if argument.sign <= 0:
            raise UndefinedError
        sign = self._larger(argument.size, ONE)
        return Signed(sign, self.logarithm(argument.size * sign, expr**sign)) if sign else Signed(0)

    def _sum_of_logarithms(self, powers: Sequence[tuple[Any, Any]]) -> Signed:
        """log(2^s binomial(d, s)/δ) term by term, unless its terms could cancel."""
        terms = [self(power * sympy.log(base)) for base, power in powers]
        if any(term.sign < 0 for term in terms) or not any(term.sign for term in terms):
            raise UnsupportedError(powers)
        return Signed(1, self._sum([term.size for term in terms if term.sign]))

    def _exponential(self, exponent: Any) -> Signed:
        """exp(2a - b) is exp(a)^2/exp(b), so that equal factors cancel however they are written."""
        size = ONE
        if self.mentions(*GAMMAS):  # (2n)^n is 2^n n^n, to match the n^n of Stirling's bounds
            exponent = exponent.replace(sympy.log, _without_constant_factor)
        for term in sympy.Add.make_args(sympy.expand_mul(with_prime_logarithms(exponent))):
            multiple, rest = term.as_coeff_Mul()
            size += self._simple_exponential(rest) * Fraction(str(multiple))
        return Signed(1, size)

    def _simple_exponential(self, exponent: Any) -> Form:
        if exponent.is_number:
            return E if exponent == 1 else self.knowledge.constant(sympy.exp(exponent))
        if isinstance(exponent, sympy.log):
            return self(exponent.args[0]).size
        constant, rest = exponent.as_independent(*exponent.free_symbols, as_Add=False)
        if isinstance(rest, sympy.floor | sympy.ceiling):
            rounded = Form.of(sympy.exp(exponent, evaluate=False))
            exact = self._exponential(constant * rest.args[0]).size
            for pair in ((rounded, exact), (exact, rounded)):
                self.knowledge.state_order(
                    "rounding moves an exponent by at most 1", at_most(*pair)
                )
            return rounded
        sign, value = self(exponent)
        atom = sympy.exp(sign * exponent, evaluate=False)
        if sign and all(known.expr != atom for known in self.knowledge.logarithms):
            self.knowledge.depends(Form.of(atom), value)
            self.knowledge.add_logarithm(Logarithm(Form.of(atom), value, atom, exponential=True))
            self._relate_bases(Form.of(atom), abs(constant), rest)
        return Form.of(atom) * sign

    def _relate_bases(self, atom: Form, constant: Any, rest: Any) -> None:
        """3^x is a power of 2^x, and so lies between two rational powers of it."""
        first, base = self._first_powers.setdefault(rest, (constant, atom))
        if base != atom:
            scaled = math.floor((constant / first * _PRECISION).evalf(40))
            low, high = (base * Fraction(scaled + error, _PRECISION) for error in (-1, 2))
            self.knowledge.state("a change of base", at_most(low, atom))
            self.knowledge.state("a change of base", at_most(atom, high))

    def _extreme(self, expr: Any) -> Signed:
        largest = isinstance(expr, sympy.Max)
        arguments = [self(argument) for argument in expr.args]
        sign = (max if largest else min)(argument.sign for argument in arguments)
        sizes = [argument.size for argument in arguments if argument.sign == sign]
        if sign == 0 or len(sizes) == 1:
            return Signed(sign, sizes[0])
        atom, side = sign * expr, 1 if largest == (sign > 0) else -1
        if (all if side > 0 else any)(map(self.knowledge.may_vanish, sizes)):
            self.knowledge.vanishing.add(atom)
        self.knowledge.depends(Form.of(atom), *sizes)
        gaps = [(Form.of(atom) - size) * side for size in sizes]
        name = "maximum" if side > 0 else "minimum"
        for gap in gaps:
            self.knowledge.state(f"a {name} bounds its arguments", at_most(ONE, gap))
        self.knowledge.state(f"a {name} is an argument", *(at_most(gap, ONE) for gap in gaps))
        return Signed(sign, Form.of(atom))

    def _rounded(self, expr: Any) -> Signed:
        exact, rounded, two = self(expr.args[0]).size, Form.of(expr), self.knowledge.constant(2)
        if isinstance(expr, sympy.ceiling) and not self.knowledge.may_vanish(exact):
            self.knowledge.state("rounding", at_most(exact, rounded))
            self.knowledge.state("rounding", at_most(rounded, exact + two), at_most(rounded, ONE))
        elif isinstance(expr, sympy.floor):
            self.knowledge.state("rounding", at_most(rounded, exact))
            self.knowledge.state("rounding", at_most(exact, rounded + two), below(exact, ONE))
        else:
            raise UnsupportedError(expr)
        self.knowledge.depends(rounded, exact)
        if isinstance(expr, sympy.ceiling) or self.knowledge.entails(at_most(ONE, exact)):
            self.knowledge.state("rounding", at_most(ONE, rounded))
            self.knowledge.state("rounding", at_most(exact, rounded + two))
        else:
            self.knowledge.vanishing.add(expr)
        return Signed(1, rounded)


def _without_constant_factor(argument: Any) -> Any:
    constant, rest = argument.as_independent(*argument.free_symbols, as_Add=False)
    return sympy.log(constant) + sympy.log(rest) if constant.is_positive else sympy.log(argument)
