"""Terms: sums of rational multiples of products of powers.

One rule holds for everything that builds a term: the result has a value wherever the expression
that it stands for has one, and the two agree there. It may have a value in more places, as x/x
becomes 1, so the conditions for a statement to be defined are taken from its tree.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias

from ..effort import count_products

# Past these sizes a step is abandoned, which bounds the time of every operation on terms.
MAX_PRODUCTS = 6000
MAX_EXPONENT = 400
MAX_BITS = 4000
_MAX_SPELLING = 20_000
_LARGEST_TRIAL_DIVISOR = 200

Rational: TypeAlias = int | Fraction


class TooLargeError(Exception):
    """A term has grown past the limits."""


class NoValueError(Exception):
    """An operation has no real value anywhere, as in 1/0."""


class Base(str):
    """What a power is taken of. As a string it spells its structure, and so sorts and hashes.

    The kinds are "variable", "pi", "whole" (a number under a root), "group" (a sum under a root or
    in a denominator), "exp" (of one product), "log", "abs", "floor", "sin", "cos", "arctan", and
    "power" (with an exponent that is not a number, of something not known to be positive).
    """

    kind: str
    name: str
    arguments: tuple["Term", ...]
    names: frozenset[str]

    def __new__(cls, kind: str, *arguments: "Term", name: str = "") -> "Base":
        inside = ";".join(argument.spelling for argument in arguments)
        if len(inside) > _MAX_SPELLING:
            raise TooLargeError
        base = super().__new__(cls, f"${name!r}" if name else f"{kind}({inside})")
        base.kind, base.name, base.arguments = kind, name, arguments
        base.names = frozenset([name] if name else ()).union(*(each.names for each in arguments))
        return base

    @property
    def argument(self) -> "Term":
        return self.arguments[0]

    @property
    def is_positive(self) -> bool:
        return self.kind in ("exp", "pi", "whole")


Monomial: TypeAlias = tuple[tuple[Base, Rational], ...]


class Term:
    """An immutable sum, as the coefficient of each product of powers."""

    def __init__(self, parts: dict[Monomial, Fraction]) -> None:
        self.parts = parts

    @cached_property
    def ordered(self) -> list[tuple[Monomial, Fraction]]:
        return sorted(self.parts.items())

    @cached_property
    def spelling(self) -> str:
        return "+".join(
            "*".join([str(c), *(f"{base}^{k}" for base, k in monomial)])
            for monomial, c in self.ordered
        )

    @cached_property
    def powers(self) -> tuple[tuple[Base, Rational], ...]:
        """Every power at any depth, inner ones first."""
        found: dict[tuple[Base, Rational], None] = {}
        for monomial, _ in self.ordered:
            for base, k in monomial:
                for argument in base.arguments:
                    found.update(dict.fromkeys(argument.powers))
                found[base, k] = None
        return tuple(found)

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset().union(*(base.names for monomial in self.parts for base, _ in monomial))

    @property
    def rational(self) -> Fraction | None:
        """Its value, if it is a rational number."""
        if not self.parts:
            return Fraction(0)
        return self.parts.get(()) if len(self.parts) == 1 else None

    def bases(self, *kinds: str) -> list[Base]:
        return list(dict.fromkeys(base for base, _ in self.powers if base.kind in kinds))

    def summands(self) -> Iterator["Term"]:
        return (Term({monomial: c}) for monomial, c in self.ordered)

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Term) and self.parts == other.parts

    def __hash__(self) -> int:
        return hash(self.spelling)

    def __repr__(self) -> str:
        return self.spelling or "0"

    def __add__(self, other: "Term | Rational") -> "Term":
        return total([self, as_term(other)])

    def __neg__(self) -> "Term":
        return Term({monomial: -c for monomial, c in self.parts.items()})

    def __sub__(self, other: "Term | Rational") -> "Term":
        return self + -other

    def __rsub__(self, other: Rational) -> "Term":
        return -self + other

    def __mul__(self, other: "Term | Rational") -> "Term":
        other = as_term(other)
        if (count := len(self.parts) * len(other.parts)) > MAX_PRODUCTS:
            raise TooLargeError
        count_products(count)
        return total(
            from_powers(first + second, a * b)
            for first, a in self.parts.items()
            for second, b in other.parts.items()
        )

    __radd__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, other: "Term | Rational") -> "Term":
        return self * as_term(other) ** -1

    def __rtruediv__(self, other: Rational) -> "Term":
        return self**-1 * other

    def __pow__(self, k: Rational) -> "Term":
        if abs(k) > MAX_EXPONENT:
            raise TooLargeError
        if k == 0 or k == 1:
            return self if k else ONE
        if not self:
            if k < 0:
                raise NoValueError
            return self
        if len(self.parts) == 1:
            return _power_of_product(*self.ordered[0], k)
        if k.denominator == 1 and k > 0:
            half = self ** (k // 2)
            return half * half * self if k % 2 else half * half
        scale = abs(self.ordered[0][1])
        return from_powers([(Base("group", self / scale), k)]) * as_term(scale) ** k


def as_term(value: Term | Rational) -> Term:
    if isinstance(value, Term):
        return value
    return Term({(): Fraction(value)} if value else {})


ZERO, ONE = as_term(0), as_term(1)


def variable(name: str) -> Term:
    return from_powers([(Base("variable", name=name), 1)])


def total(terms: Iterable[Term]) -> Term:
    parts: dict[Monomial, Fraction] = {}
    for term in terms:
        for monomial, c in term.parts.items():
            parts[monomial] = parts[monomial] + c if monomial in parts else c
        if len(parts) > MAX_PRODUCTS:
            raise TooLargeError
    return Term({monomial: c for monomial, c in parts.items() if c})


def product(terms: Iterable[Term]) -> Term:
    result = ONE
    for term in terms:
        result *= term
    return result


def from_powers(powers: Iterable[tuple[Base, Rational]], c: Fraction = Fraction(1)) -> Term:
    """A product, with whole powers of sums and even powers of absolute values multiplied out."""
    if c.numerator.bit_length() + c.denominator.bit_length() > MAX_BITS:
        raise TooLargeError
    merged: dict[Base, Rational] = {}
    for base, k in powers:
        merged[base] = merged[base] + k if base in merged else k
    kept, expanded = [], []
    for base, k in sorted(merged.items()):
        if base.kind == "whole" or (base.kind == "group" and k >= 1):
            expanded.append(base.argument ** (k // 1))
            k %= 1
        elif base.kind == "abs" and k >= 2:
            expanded.append(base.argument ** (k // 2 * 2))
            k %= 2
        if k:
            kept.append((base, k.numerator if k.denominator == 1 else k))
    result = Term({tuple(kept): c})
    for factor in expanded:
        if factor != ONE:
            result *= factor
    return result


def prime_powers(number: Fraction) -> Iterator[tuple[int, int]]:
    """A positive number as powers of small primes, and of whatever is left."""
    for rest, sign in ((number.numerator, 1), (number.denominator, -1)):
        for divisor in range(2, min(rest, _LARGEST_TRIAL_DIVISOR)):
            count = 0
            while rest % divisor == 0:
                rest, count = rest // divisor, count + 1
            if count:
                yield divisor, sign * count
        if rest > 1:
            yield rest, sign


def _power_of_product(monomial: Monomial, c: Fraction, k: Rational) -> Term:
    if k.denominator == 1:
        return from_powers([(base, j * k) for base, j in monomial], c ** int(k))
    # Only what is positive may leave a root: x*y can be a square while x and y are negative.
    powers = [(Base("whole", as_term(p)), j * k) for p, j in prime_powers(abs(c))]
    powers += [(base, j * k) for base, j in monomial if base.is_positive]
    rest = tuple((base, j) for base, j in monomial if not base.is_positive)
    if c < 0 and not rest:
        raise NoValueError
    if c > 0 and len(rest) == 1:
        base, j = rest[0]
        may_hide_sign = j % 2 == 0 and base.kind != "abs"
        powers.append((Base("abs", from_powers([(base, 1)])) if may_hide_sign else base, j * k))
    elif rest:
        powers.append((Base("group", Term({rest: c / abs(c)})), k))
    return from_powers(powers)
