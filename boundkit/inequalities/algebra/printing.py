"""Terms as plain text, for the lines of an argument."""

from fractions import Fraction

from .factoring import factored
from .terms import Base, Monomial, Rational, Term, total


def text(term: Term) -> str:
    summands = sorted(term.ordered, key=lambda part: part[1] < 0)
    signed = "".join(f" {'-' if c < 0 else '+'} {_product(m, abs(c))}" for m, c in summands)
    return "0" if not signed else signed[3:] if signed[1] == "+" else "-" + signed[3:]


def bracketed(term: Term) -> str:
    written = text(term)
    return written if written.replace("_", "").isalnum() else f"({written})"


def factored_text(term: Term) -> str:
    """As a product over a product, which can stand as a factor."""
    scale, factors = factored(term)
    if scale < 0 and (
        sums := [i for i, (f, k) in enumerate(factors) if len(f.parts) > 1 and k % 2 == 1]
    ):
        scale, factors = (
            -scale,
            [(-f if i == sums[0] else f, k) for i, (f, k) in enumerate(factors)],
        )
    powers = tuple((Base("group", factor), k) for factor, k in factors)
    written = "-" * (scale < 0) + _product(powers, abs(scale))
    return f"({written})" if "/" in written or scale < 0 else written


def _product(monomial: Monomial, c: Fraction) -> str:
    exponent = total(k * base.argument for base, k in monomial if base.kind == "exp")
    others = [(base, k) for base, k in monomial if base.kind != "exp"]
    top = [str(c.numerator)] * (c.numerator != 1) + [_power(b, k) for b, k in others if k > 0]
    if exponent:
        top.append("e" if exponent.rational == 1 else f"exp({text(exponent)})")
    low = [str(c.denominator)] * (c.denominator != 1) + [_power(b, -k) for b, k in others if k < 0]
    below = "" if not low else f"/{low[0]}" if len(low) == 1 else f"/({'*'.join(low)})"
    return ("*".join(top) or "1") + below


def _power(base: Base, k: Rational) -> str:
    match base.kind:
        case "variable" | "pi":
            written = base.name or "pi"
        case "whole" | "group":
            written = bracketed(base.argument)
        case "abs":
            written = f"|{text(base.argument)}|"
        case "power":
            written = "^".join(map(bracketed, base.arguments))
            written = written if k == 1 else f"({written})"
        case kind:
            written = f"{kind}({text(base.argument)})"
    if k == Fraction(1, 2):
        return f"sqrt({text(base.argument) if base.kind == 'group' else written})"
    return written if k == 1 else f"{written}^{k}" if k.denominator == 1 else f"{written}^({k})"
