"""Choose the operation that a sign stands for, by the shapes on either side of it."""

from ..reading.lexemes import Place
from ..tree import ONE, Apply, Constant, Node, Number, apply, product
from .affine import affine, constant_of, integer
from .sizes import Shaped, Sizes
from .trees import size_sum

ZERO, TWO = Number("0"), Number("2")
HALF = apply("div", ONE, TWO)


def zero_like(value: Shaped, model: Shaped) -> Shaped:
    """The number 0 is also the zero vector and the zero matrix."""
    if value.node != ZERO or not model.rank:
        return value
    node = apply("zeros" if model.rank == 1 else "zero_matrix", *model.shape)
    return Shaped(node, model.shape, model.is_row)


def scaled(factor: Node, value: Shaped) -> Shaped:
    if not value.rank:
        return Shaped(product([factor, value.node]))
    node = apply("scale" if value.rank == 1 else "matrix_scale", factor, value.node)
    return Shaped(node, value.shape, value.is_row)


def transposed(value: Shaped) -> Shaped:
    if value.rank < 2:
        return Shaped(value.node, value.shape, value.rank == 1 and not value.is_row)
    if isinstance(value.node, Apply) and value.node.operation == "transpose":
        return Shaped(value.node.arguments[0], value.shape[::-1])
    return Shaped(apply("transpose", value.node), value.shape[::-1])


def multiplied(factors: list[tuple[Shaped, Place]], sizes: Sizes, *, is_dot: bool) -> Shaped:
    """Each xᵀ...y becomes a scalar first, so that what is left is a product of arrays."""
    scalars: list[Node] = []
    arrays: list[tuple[Shaped, Place]] = []
    for value, place in factors:
        if not value.rank:
            scalars.append(value.node)
            continue
        while value.rank == 1 and not value.is_row and arrays and arrays[-1][0].rank == 2:
            value = _times(arrays.pop()[0], value, sizes, place)
        closes = value.rank == 1 and not value.is_row and bool(arrays)
        if closes and (arrays[-1][0].is_row or is_dot):
            row = arrays.pop()[0]
            scalars.append(_times(Shaped(row.node, row.shape, True), value, sizes, place).node)
        else:
            arrays.append((value, place))
    if not arrays:
        return Shaped(product(scalars))
    result = arrays[0][0]
    for value, place in arrays[1:]:
        result = _times(result, value, sizes, place)
    return scaled(product(scalars), result) if scalars else result


def _times(left: Shaped, right: Shaped, sizes: Sizes, place: Place) -> Shaped:
    is_column = left.rank == 1 and not left.is_row
    if is_column and right.is_row:
        return Shaped(apply("outer", left.node, right.node), left.shape + right.shape)
    if is_column or right.is_row or not sizes.match(left.shape[-1], right.shape[0]):
        advice = " Is a transpose missing?" if is_column or right.rank == 2 else ""
        raise place.error(f"{sizes.words(left)} cannot multiply {sizes.words(right)}.{advice}")
    if left.is_row and right.rank == 1:
        return Shaped(apply("inner", left.node, right.node))
    if left.is_row:
        return Shaped(apply("matvec", transposed(right).node, left.node), right.shape[1:], True)
    operation = "matvec" if right.rank == 1 else "matmul"
    return Shaped(apply(operation, left.node, right.node), left.shape[:1] + right.shape[1:])


def tabulated(cells: list[tuple[Shaped, Place]], columns: int, sizes: Sizes) -> Shaped:
    """A matrix written out in numbers or in blocks. One column of numbers is a vector."""
    rows, nodes = len(cells) // columns, [cell.node for cell, _ in cells]
    if not any(cell.rank for cell, _ in cells):
        shape = (integer(rows), integer(columns))[: 1 + (columns > 1)]
        return Shaped(apply("table", integer(columns), *nodes), shape)
    heights, widths = ([sizes.unknown() for _ in range(count)] for count in (rows, columns))
    for at, (cell, place) in enumerate(cells):
        model = Shaped(ONE, (heights[at // columns], widths[at % columns]))
        block = zero_like(cell, model)
        sizes.require(model, block, place, "{} belongs in this block, and not {}")
        nodes[at] = block.node
    shape = tuple(size_sum(map(sizes.known, each)) for each in (heights, widths))
    return Shaped(apply("table", integer(columns), *nodes), shape)


def square(value: Shaped, sizes: Sizes, place: Place) -> Node:
    if value.rank != 2 or not sizes.match(*value.shape):
        raise place.error(f"this needs a square matrix, and not {sizes.words(value)}.")
    return value.node


def raised(base: Shaped, exponent: Shaped, sizes: Sizes, place: Place) -> Shaped:
    if base.node == Constant("e") and exponent.rank == 2:
        return Shaped(apply("matrix_exp", square(exponent, sizes, place)), exponent.shape)
    if exponent.rank or base.rank == 1:
        raise place.error(f"{sizes.words(base)} cannot be raised to {sizes.words(exponent)}.")
    if base.node == Constant("e"):
        return Shaped(apply("exp", exponent.node))
    if not base.rank:
        return Shaped(apply("pow", base.node, exponent.node))
    if constant_of(affine(exponent.node)) == -1:
        return Shaped(apply("inverse", square(base, sizes, place)), base.shape)
    return Shaped(apply("matrix_power", square(base, sizes, place), exponent.node), base.shape)


def inner(left: Shaped, right: Shaped, sizes: Sizes, place: Place) -> Shaped:
    left, right = zero_like(left, right), zero_like(right, left)
    sizes.require(left, right, place, "{} has no inner product with {}")
    if left.rank == 2:
        return Shaped(apply("trace", apply("matmul", transposed(left).node, right.node)))
    return Shaped(
        apply("inner", left.node, right.node) if left.rank else product([left.node, right.node])
    )
