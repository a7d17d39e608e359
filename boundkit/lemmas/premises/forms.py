"""How an expression depends on one unknown: its terms, its degree, and whether it is affine."""

from collections.abc import Iterator
from fractions import Fraction

from ...formulas.notation.operations import BINDERS
from ...formulas.notation.parsed import ParsedLemma
from ...formulas.notation.trees import free_symbols, shape_of
from ...formulas.tree import ONE, Apply, Node, Number, Symbol, apply, total, walk
from ..evaluating.program import operations

ZERO = Number("0")

_LINEAR = operations("neg transpose diag diagonal trace index entry")
_PRODUCTS = operations("mul scale inner hadamard matrix_scale matmul matvec outer")
_HOMOGENEOUS = _LINEAR | operations(
    "abs norm norm_1 norm_inf norm_p frobenius_norm operator_norm nuclear_norm eigenvalue "
    "singular_value"
)


def terms_of(node: Node, sign: int = 1) -> Iterator[tuple[int, Node]]:
    """The summands with their signs, but for zeros."""
    match node:
        case Apply("add", parts):
            for part in parts:
                yield from terms_of(part, sign)
        case Apply("neg", (part,)):
            yield from terms_of(part, -sign)
        case Apply("zeros" | "zero_matrix") | Number("0"):
            return
        case _:
            yield sign, node


def summed(terms: list[tuple[int, Node]], empty: Node = ZERO) -> Node:
    return total(t if sign > 0 else apply("neg", t) for sign, t in terms) if terms else empty


def minus(left: Node, right: Node) -> Node:
    return apply("add", left, apply("neg", right))


def times(factor: Node, value: Node, lemma: ParsedLemma) -> Node:
    return apply(("mul", "scale", "matrix_scale")[len(shape_of(value, lemma))], factor, value)


def holds(node: Node, part: Node) -> bool:
    return any(each == part for each in walk(node))


def occurrences(node: Node, name: str) -> Iterator[Node]:
    """Each use of a variable: its symbol, or a member whose indices are not bound here."""
    match node:
        case Symbol() if node.name == name:
            yield node
        case Apply("index", (Symbol(indexed), *_)) if indexed == name:
            yield node
        case Apply(operation, (Symbol(index), *parts)) if operation in BINDERS:
            for use in (use for part in parts for use in occurrences(part, name)):
                yield Symbol(name) if index in free_symbols(use) else use
        case Apply(_, parts):
            for part in parts:
                yield from occurrences(part, name)


def replaced(node: Node, old: Node, new: Node) -> Node:
    if node == old:
        return new
    if isinstance(node, Apply):
        return Apply(node.operation, tuple(replaced(part, old, new) for part in node.arguments))
    return node


def number_of(node: Node) -> Fraction | None:
    """The value of a literal such as 2, -1 or 1/2."""
    match node:
        case Number(text):
            return Fraction(text)
        case Apply("neg", (part,)) if (value := number_of(part)) is not None:
            return -value
        case Apply("div", (top, bottom)) if number_of(top) is not None and number_of(bottom):
            return number_of(top) / number_of(bottom)  # type: ignore[operator]
    return None


def literal(value: Fraction) -> Node:
    size: Node = Number(str(abs(value.numerator)))
    if value.denominator != 1:
        size = apply("div", size, Number(str(value.denominator)))
    return size if value >= 0 else apply("neg", size)


def degree(node: Node, unknown: Node) -> Fraction | None:
    """The k with f(c·unknown) = c^k f(unknown) for all c > 0, or None if there is none."""
    if node == unknown:
        return Fraction(1)
    if not isinstance(node, Apply):
        return Fraction(0)
    operation, degrees = node.operation, [degree(part, unknown) for part in node.arguments]
    known = [each for each in degrees if each is not None]
    if len(known) < len(degrees):
        return None
    if not any(known):
        return Fraction(0)
    if operation in _PRODUCTS:
        return sum(known, Fraction(0))
    if operation in _HOMOGENEOUS and not any(known[1:]):
        return known[0]
    if operation in ("sum", "max_over", "min_over"):
        return known[-1]
    if operation in ("add", "min", "max"):
        return known[0] if len(set(known)) == 1 else None
    if operation == "div":
        return known[0] - known[1]
    powers = {"sqrt": Fraction(1, 2), "inverse": Fraction(-1)}
    is_power = operation in ("pow", "matrix_power")
    power = number_of(node.arguments[1]) if is_power else powers.get(operation)
    return None if power is None else known[0] * power


def is_affine(node: Node, unknown: Node) -> bool:
    if node == unknown or not isinstance(node, Apply):
        return True
    varying = [part for part in node.arguments if holds(part, unknown)]
    if node.operation == "div":
        fits = not holds(node.arguments[1], unknown)
    else:
        is_product = node.operation in _PRODUCTS and len(varying) == 1
        fits = is_product or node.operation in _LINEAR | {"add", "sum"}
    return not varying or (fits and all(is_affine(part, unknown) for part in varying))


def slope_and_offset(node: Node, unknown: Node) -> tuple[Node, Node] | None:
    """For a scalar that is slope·unknown + offset, by sums, products and quotients alone."""
    if node == unknown:
        return ONE, ZERO
    if not isinstance(node, Apply) or not holds(node, unknown):
        return ZERO, node
    if node.operation not in ("add", "neg", "mul", "div") or not is_affine(node, unknown):
        return None
    parts = [slope_and_offset(part, unknown) for part in node.arguments]
    if None in parts:
        return None
    slopes, offsets = zip(*parts, strict=True)  # type: ignore[misc]
    if node.operation in ("mul", "div"):
        pairs = zip(node.arguments, slopes, strict=True)
        slopes = tuple(slope if holds(part, unknown) else part for part, slope in pairs)
    return Apply(node.operation, slopes), Apply(node.operation, offsets)
