"""What each named function and norm means for scalars, vectors and matrices."""

from collections.abc import Callable, Mapping
from typing import Any

from ..reading.lexemes import Place
from ..tree import ONE, Apply, Constant, Node, Number, Symbol, apply, product, total
from . import algebra, lexicon
from .affine import extreme
from .algebra import HALF, TWO, ZERO
from .operations import ATOMS
from .sizes import Shaped, Sizes
from .trees import free_symbols, fresh_name, substitute


def _over(top: Node, bottom: Node) -> Node:
    return apply("div", top, bottom)


def _minus(left: Node, right: Node) -> Node:
    return total([left, apply("neg", right)])


def _log(x: Node) -> Node:
    return apply("log", x)


def _one_plus(x: Node) -> Node:
    return total([ONE, x])


def _square(x: Node) -> Node:
    return apply("pow", x, TWO)


def _entropy(p: Node) -> Node:
    rest = _minus(ONE, p)
    return _minus(apply("neg", product([p, _log(p)])), product([rest, _log(rest)]))


_IN_OTHER_TERMS: dict[str, Callable[[Node], Node]] = {
    "cbrt": lambda x: apply("pow", x, _over(ONE, Number("3"))),
    "lg": lambda x: _over(_log(x), _log(TWO)),
    "log1p": lambda x: _log(_one_plus(x)),
    "expm1": lambda x: _minus(apply("exp", x), ONE),
    "cot": lambda x: _over(apply("cos", x), apply("sin", x)),
    "coth": lambda x: _over(ONE, apply("tanh", x)),
    "sec": lambda x: _over(ONE, apply("cos", x)),
    "csc": lambda x: _over(ONE, apply("sin", x)),
    "sech": lambda x: _over(ONE, apply("cosh", x)),
    "arsinh": lambda x: _log(total([x, apply("sqrt", _one_plus(_square(x)))])),
    "arcosh": lambda x: _log(total([x, apply("sqrt", _minus(_square(x), ONE))])),
    "artanh": lambda x: product([HALF, _log(_over(_one_plus(x), _minus(ONE, x)))]),
    "sigmoid": lambda x: _over(ONE, _one_plus(apply("exp", apply("neg", x)))),
    "softplus": lambda x: _log(_one_plus(apply("exp", x))),
    "logit": lambda x: _log(_over(x, _minus(ONE, x))),
    "relu": lambda x: apply("max", x, ZERO),
    "binary_entropy": _entropy,
    "binary_entropy_in_bits": lambda p: _over(_entropy(p), _log(TWO)),
    "gamma_slope": lambda x: product([apply("gamma", x), apply("digamma", x)]),
    "normal_tail": lambda x: apply("normal_cdf", apply("neg", x)),
    "normal_density": lambda x: _over(
        apply("exp", apply("neg", _over(_square(x), TWO))),
        apply("sqrt", product([TWO, Constant("pi")])),
    ),
    "inverse": lambda x: _over(ONE, x),
    "transpose": lambda x: x,
    "trace": lambda x: x,
}


# What one outcome adds, given its two probabilities.
_BETWEEN_LAWS: dict[str, Callable[[Node, Node], Node]] = {
    "relative_entropy": lambda p, q: product([p, _log(_over(p, q))]),
    "total_variation": lambda p, q: _over(apply("abs", _minus(p, q)), TWO),
}


def _between_laws(term: Callable[[Node, Node], Node], p: Shaped, q: Shaped) -> Node:
    """A number stands for the coin with that mean."""
    if not p.rank:
        return total([term(p.node, q.node), term(_minus(ONE, p.node), _minus(ONE, q.node))])
    index = Symbol(fresh_name("i", set(free_symbols(p.node, q.node, *p.shape))))
    return apply("sum", index, ONE, p.shape[0], term(entry(p.node, index), entry(q.node, index)))


def entry(value: Node, *indices: Node) -> Node:
    match value:
        case Apply("entries", (Symbol(index), _, _, body)):
            return substitute(body, {index: indices[0]})
        case Symbol():
            return apply("index", value, *indices)
        case _ if getattr(value, "operation", "") == "index":
            return apply("index", *getattr(value, "arguments", ()), *indices)
    return apply("entry", value, *indices)


def over_entries(
    operation: str, vector: Shaped, term: Callable[[Node], Node] = lambda x: x
) -> Node:
    index = Symbol(fresh_name("i", set(free_symbols(vector.node, *vector.shape))))
    return apply(operation, index, ONE, vector.shape[0], term(entry(vector.node, index)))


def applied(name: str, values: list[Shaped], sizes: Sizes, place: Place) -> Shaped:
    first, nodes = values[0], [value.node for value in values]
    if name in ("inner", "pow") and len(values) == 2:
        return (algebra.inner if name == "inner" else algebra.raised)(
            first, values[1], sizes, place
        )
    if name == "covariance" and len(values) == 2 and not any(value.rank for value in values):
        means = product(apply("expectation", node) for node in nodes)
        return Shaped(_minus(apply("expectation", product(nodes)), means))
    if name in _BETWEEN_LAWS and len(values) == 2 and first.rank < 2:
        sizes.require(first, values[1], place, "{} has no distance from {}")
        return Shaped(_between_laws(_BETWEEN_LAWS[name], *values))
    if not any(value.rank for value in values):
        return Shaped(_of_scalars(name, nodes, place))
    if first.rank == 1 and len(values) == 1:
        if name in ("min", "max", "total"):
            return Shaped(over_entries("sum" if name == "total" else name + "_over", first))
        if name == "diag":
            return Shaped(apply("diag", first.node), first.shape * 2)
        if name == "softmax":
            weights = _entrywise("exp", values, sizes, place)
            return algebra.scaled(_over(ONE, over_entries("sum", weights)), weights)
    if name in lexicon.ENTRYWISE and max(value.rank for value in values) == 1:
        return _entrywise(name, values, sizes, place)
    if name == "transpose" and len(values) == 1:
        return algebra.transposed(first)
    fits = first.rank == 2 and len(values) == 1 + (name in ("eigenvalue", "singular_value"))
    fits = fits and not any(value.rank for value in values[1:])
    if fits and (value := _of_matrix(name, first, nodes[1:], sizes, place)):
        return value
    array = next(value for value in values if value.rank)
    raise place.error(f"{name.replace('_', ' ')} is not defined for {sizes.words(array)}.")


def _entrywise(name: str, values: list[Shaped], sizes: Sizes, place: Place) -> Shaped:
    model = next(value for value in values if value.rank)
    for value in (value for value in values if value.rank):
        sizes.require(value, model, place, "{} and {} have no entries in common")
    taken = free_symbols(*(value.node for value in values), *model.shape)
    index = Symbol(fresh_name("i", set(taken)))
    body = _of_scalars(name, [entry(x.node, index) if x.rank else x.node for x in values], place)
    return Shaped(apply("entries", index, ONE, model.shape[0], body), model.shape, model.is_row)


def _of_scalars(name: str, nodes: list[Node], place: Place) -> Node:
    if name == "beta_function" and len(nodes) == 2:
        logs = [apply("log_gamma", node) for node in (*nodes, total(nodes))]
        return apply("exp", _minus(total(logs[:2]), logs[2]))
    if name == "log" and len(nodes) == 2:
        return _log(nodes[0]) if nodes[1] == Constant("e") else _over(*map(_log, nodes))
    if name in ("min", "max") and len(nodes) > 1:
        return apply(name, *nodes)
    if name in _IN_OTHER_TERMS and len(nodes) == 1:
        return _IN_OTHER_TERMS[name](nodes[0])
    signature = ATOMS[name].signature if name in ATOMS else "n->"
    if not signature.strip(",->*"):
        if signature == "," * (len(nodes) - 1) + "->":
            return apply(name, *nodes)
        raise place.error(f"{name} does not take {len(nodes)} argument{'s' * (len(nodes) > 1)}.")
    raise place.error(f"{name.replace('_', ' ')} is not defined for these scalars.")


def _of_matrix(
    name: str, a: Shaped, index: list[Node], sizes: Sizes, place: Place
) -> Shaped | None:
    if name.startswith("singular_value"):
        last = extreme("min", [sizes.known(size) for size in a.shape], {})
        return Shaped(
            apply("singular_value", a.node, *index or [last if name.endswith("min") else ONE])
        )
    if name == "condition_number":
        ends = (applied(f"singular_value_{end}", [a], sizes, place) for end in ("max", "min"))
        return Shaped(_over(*(end.node for end in ends)))
    if name == "rank":
        return Shaped(apply(name, a.node))
    if name == "pseudoinverse":
        return Shaped(apply(name, a.node), a.shape[::-1])
    if name.startswith("eigenvalue"):
        position = index or [a.shape[0] if name.endswith("min") else ONE]
        return Shaped(apply("eigenvalue", algebra.square(a, sizes, place), *position))
    if name in ("trace", "det", "logdet"):
        value = apply(name.removeprefix("log"), algebra.square(a, sizes, place))
        return Shaped(_log(value) if name == "logdet" else value)
    if name == "diag":
        return Shaped(apply("diagonal", algebra.square(a, sizes, place)), a.shape[:1])
    if name == "sqrt":
        return algebra.raised(a, Shaped(HALF), sizes, place)
    if name in ("exp", "log", "inverse"):
        operation = name if name == "inverse" else f"matrix_{name}"
        return Shaped(apply(operation, algebra.square(a, sizes, place)), a.shape)
    return None


INDUCED_NORMS = ("2to2", "1to1", "inftytoinfty", "1toinfty", "2toinfty", "1to2")
_BY_ENTRIES = ("1", "infty", "inf", "max", *INDUCED_NORMS[1:])
_VECTOR_NORMS: dict[str, str] = {
    "": "norm",
    "2": "norm",
    "1": "norm_1",
    "0": "norm_0",
    "F": "norm",
} | dict.fromkeys(("infty", "inf", "max"), "norm_inf")
_MATRIX_NORMS: Mapping[Any, str] = (
    dict.fromkeys(("", "2", "op", "2to2", "operator", "spec", "sp"), "operator_norm")
    | dict.fromkeys(("F", "fro", "Fro", "HS", "frobenius"), "frobenius_norm")
    | dict.fromkeys(("star", "nuc", "tr", "nuclear"), "nuclear_norm")
)


def norm(value: Shaped, label: str, by: Shaped | None, sizes: Sizes, place: Place) -> Node:
    """`by` is a subscript that is a formula: the p of a p-norm, or the matrix of a weighted one."""
    if by and isinstance(by.node, Number) and by.node.text in ("0", "1", "2"):
        label, by = by.node.text, None
    if not value.rank and label != "0" and (by is None or not by.rank):
        return apply("abs", value.node)
    column = Shaped(value.node, value.shape)
    if value.rank == 1 and by and by.rank == 2:
        factors = [(algebra.transposed(column), place), (by, place), (column, place)]
        return apply("sqrt", algebra.multiplied(factors, sizes, is_dot=False).node)
    if value.rank == 1 and by and not by.rank:
        return apply("norm_p", value.node, by.node)
    if value.rank == 2 and label in _BY_ENTRIES:
        return _by_entries(value, label)
    table = _VECTOR_NORMS if value.rank == 1 else _MATRIX_NORMS if value.rank else {}
    if by or label not in table:
        raise place.error(f"this norm is not defined for {sizes.words(value)}.")
    return apply(table[label], value.node)


def _by_entries(a: Shaped, label: str) -> Node:
    """An induced norm that is the largest norm of a row or of a column."""
    taken = set(free_symbols(a.node, *a.shape))
    i, j = Symbol(fresh_name("i", taken)), Symbol(fresh_name("j", taken))
    size, lines = apply("abs", entry(a.node, i, j)), [(i, ONE, a.shape[0]), (j, ONE, a.shape[1])]
    outer, inner = lines[:: -1 if label[0] == "1" else 1]
    if "2" in label:
        return apply("max_over", *outer, apply("sqrt", apply("sum", *inner, _square(size))))
    line = apply("max_over" if label in ("max", "1toinfty") else "sum", *inner, size)
    return apply("max_over", *outer, line)
