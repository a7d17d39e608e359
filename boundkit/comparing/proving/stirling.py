"""What Stirling's bounds say of Γ, factorials and binomials, for real arguments.

With x ≥ 0 and a constant c > 0, Γ(x + c) is within constant factors of (x/e)^x (1 + x)^(c - 1/2).
With x ≥ 1, log x! lies between (2/5) x log x and x log x.
With 0 ≤ y < x, x!/y! is at most e x^(x - y).
With 0 < k ≤ n, the binomial is at least 1, and at most 2^n and (en/k)^k.
With 1 ≤ k ≤ n, it is also at least (n/k)^k, and at most n^k/k!.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations
from typing import Any, Protocol

import sympy

from .forms import ONE, Form, Signed, at_most
from .knowledge import Knowledge
from .untranslatable import UnknownSignError, UnsupportedError

_REASON = "Stirling's bounds"
_LARGEST_SHIFT = 50  # each step down from Γ(x + 1) is one more factor
_LARGEST_POWER = 100  # up to it, a power of a constant factor counts as a constant


class Translating(Protocol):
    """What these rules need of the translator that calls them."""

    knowledge: Knowledge
    gammas: list[tuple[Any, Form]]  # the argument and the atom of each Γ met so far

    def __call__(self, expr: Any) -> Signed: ...

    def mentions(self, *parts: Any) -> bool: ...


def size_of(expr: Any, translate: Translating) -> Form | None:
    """A positive atom with its bounds; None where an argument is outside their range."""
    if isinstance(expr, sympy.binomial):
        return _binomial(expr, translate)
    shift, x = _argument(expr).as_independent(*expr.free_symbols, as_Add=True)
    if not shift.is_Rational or shift < -_LARGEST_SHIFT:
        return None
    if translate(x).sign <= 0:
        return _between_poles(expr, translate)
    if shift <= 0:
        factors = [translate(x + shift + step) for step in range(int(-shift) + 1)]
        if any(factor.sign <= 0 for factor in factors):
            return None
        above = translate(sympy.gamma(x + shift + len(factors))).size
        return above - sum((factor.size for factor in factors), ONE)
    atom, knowledge = Form.of(sympy.gamma(x + shift)), translate.knowledge
    stirling = sympy.exp(x * sympy.log(x) - x) * (1 + x) ** (shift - sympy.S.Half)
    _state_same_order(atom, translate(stirling).size, translate)
    for other, other_atom in translate.gammas:
        for (low, small), (high, big) in permutations([(other, other_atom), (x + shift, atom)]):
            with suppress(UnknownSignError, UnsupportedError):
                if _is_at_least(high - 1, low - 1, translate):
                    knowledge.state_order("x! rises, up to a constant", at_most(small, big))
                _bound_falling_power(high - 1, low - 1, big - small, translate)
    translate.gammas.append((x + shift, atom))
    knowledge.state("Γ is above 7/8", at_most(knowledge.constant(sympy.Rational(7, 8)), atom))
    return atom


def _bound_falling_power(x: Any, y: Any, quotient: Form, translate: Translating) -> None:
    """x!/y! ≲ x^(x - y), if the question holds that power."""
    if (x - y).is_number or not translate.mentions(x ** (x - y), x ** (y - x)):
        return
    if translate(y).sign >= 0 and translate(x - y).sign > 0:
        translate.knowledge.state_order(_REASON, at_most(quotient, translate(x ** (x - y)).size))


def size_of_power(expr: Any, translate: Translating) -> Form | None:
    """Γ(x + c)^p for a bounded p, such as the (n!)^(1/n) that is of order n."""
    base, power = expr.args
    if not isinstance(base, sympy.gamma | sympy.factorial):
        return None
    shift, x = _argument(base).as_independent(*base.free_symbols, as_Add=True)
    knowledge = translate.knowledge
    if not shift.is_Rational or shift < 0 or translate(x).sign <= 0:
        return None
    if not knowledge.entails(at_most(translate(power).size, knowledge.constant(_LARGEST_POWER))):
        return None
    if shift == 0 and not _is_at_least(x, sympy.Rational(1, _LARGEST_POWER), translate):
        return None
    logarithm = x * sympy.log(x) - x + (shift - sympy.S.Half) * sympy.log(1 + x)
    _state_same_order(Form.of(expr), translate(sympy.exp(power * logarithm)).size, translate)
    return Form.of(expr)


def size_of_logarithm(expr: Any, translate: Translating) -> Form | None:
    """The logarithm of a factorial or a binomial, if it is known not to be negative."""
    if isinstance(expr, sympy.binomial):
        if not _is_at_least(expr.args[0], expr.args[1], translate):
            return None
        bounds = [(None, expr.args[0]), *_logarithms_of_bounds(expr, translate)]
    else:
        x = _argument(expr) - 1
        if not _is_at_least(x, sympy.S.One, translate):
            return None
        bounds = [(2 * x * sympy.log(x) / 5, x * sympy.log(x))]
    atom, knowledge = sympy.log(expr, evaluate=False), translate.knowledge
    lows = [translate(low) for low, _ in bounds if low is not None]
    highs = [translate(high) for _, high in bounds]
    if any(high.sign == 0 for high in highs):
        return None
    if all(low.sign == 0 or knowledge.may_vanish(low.size) for low in lows):
        knowledge.vanishing.add(atom)
    knowledge.depends(Form.of(atom), *(each.size for each in (*lows, *highs)))
    for low in (low for low in lows if low.sign > 0):
        knowledge.state(_REASON, at_most(low.size, Form.of(atom)))
    for high in highs:
        knowledge.state(_REASON, at_most(Form.of(atom), high.size))
    return Form.of(atom)


def _argument(expr: Any) -> Any:
    return expr.args[0] + int(isinstance(expr, sympy.factorial))


def _between_poles(expr: Any, translate: Translating) -> Form | None:
    """Γ(z) for z such as 1 - p: z! is at least 7/8, and Γ(z) = z!/z."""
    z = _argument(expr)
    constant = z.as_independent(*z.free_symbols, as_Add=True)[0]
    if translate(z).sign <= 0:
        return None
    atom = Form.of(sympy.gamma(z))
    # Here z is at most its constant term, so z! is bounded.
    if constant.is_positive:
        _state_same_order(atom, -translate(z).size, translate)
    return atom


def _binomial(expr: Any, translate: Translating) -> Form | None:
    n, k = expr.args
    if k.is_Integer and 0 < k <= _LARGEST_SHIFT:
        factors = [translate(n - step) for step in range(int(k))]
        if any(factor.sign <= 0 for factor in factors):
            return None
        return sum((factor.size for factor in factors), -translate(sympy.factorial(k)).size)
    if not _is_at_least(n, k, translate):
        return None
    atom, knowledge = Form.of(expr), translate.knowledge
    knowledge.state("a binomial is at least 1", at_most(ONE, atom))
    is_spelt_out = translate.mentions(sympy.factorial(n - k))
    if is_spelt_out or not (n - k).as_independent(*expr.free_symbols, as_Add=True)[1].is_Add:
        quotient = sympy.gamma(n + 1) / sympy.gamma(k + 1) / sympy.gamma(n - k + 1)
        _state_same_order(atom, translate(quotient).size, translate)
        return atom
    knowledge.state("a binomial is at most 2^n", at_most(atom, translate(2**n).size))
    for low, high in _logarithms_of_bounds(expr, translate):
        if low is not None:
            knowledge.state(_REASON, at_most(translate(sympy.exp(low)).size, atom))
        knowledge.state(_REASON, at_most(atom, translate(sympy.exp(high)).size))
    if translate.mentions(sympy.factorial(k)) and _is_at_least(k, sympy.S.One, translate):
        knowledge.state(_REASON, at_most(atom, translate(n**k / sympy.factorial(k)).size))
    return atom


def _logarithms_of_bounds(binomial: Any, translate: Translating) -> Iterator[tuple[Any, Any]]:
    n, k = binomial.args
    k = min(k, n - k, key=sympy.count_ops)
    if _is_at_least(k, sympy.S.One, translate):
        yield k * sympy.log(n / k), k * sympy.log(sympy.E * n / k)
        yield None, k * sympy.log(n)
    elif _is_at_least(n, k, translate):
        yield None, k * sympy.log(sympy.E * n / k)


def _is_at_least(big: Any, small: Any, translate: Translating) -> bool:
    """Whether big ≥ small > 0 follows from the assumptions."""
    knowledge, (high, low) = translate.knowledge, map(translate, (big, small))
    if min(high.sign, low.sign) <= 0 or knowledge.may_vanish(low.size):
        return False
    return high.size == low.size or knowledge.entails(at_most(low.size, high.size))


def _state_same_order(atom: Form, size: Form, translate: Translating) -> None:
    translate.knowledge.state_order(_REASON, at_most(atom, size))
    translate.knowledge.state_order(_REASON, at_most(size, atom))
