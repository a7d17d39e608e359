"""What each variable's premises say about how to build it from free coordinates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import reduce

from ...formulas.notation.parsed import Assertion, IndexRange, ParsedLemma, Variable
from ...formulas.notation.trees import free_symbols, shape_of
from ...formulas.tree import ONE, Apply, Node, Symbol, apply, is_a, walk
from ..evaluating.relations import upright
from . import forms
from .forms import ZERO, minus, summed

INSET = Symbol("·inset")
"""The share by which built inequalities keep off their boundary, to survive rounding."""


@dataclass(frozen=True)
class Limit:
    """slope·target + offset ≤ 0, for a number or for entries."""

    target: Node
    over: tuple[IndexRange, ...]
    slope: Node
    offset: Node
    strict: bool


@dataclass(frozen=True)
class Rewrite:
    """The target takes a new value, which may depend on its old one."""

    target: Node
    over: tuple[IndexRange, ...]
    value: Node


@dataclass
class Recipe:
    """The stages that build a variable, in their order."""

    variable: Variable
    limits: list[Limit] = field(default_factory=list)
    semidefinite: bool = False
    sorted_by: int = 0  # 1 if its entries rise, -1 if they fall
    clips: list[Rewrite] = field(default_factory=list)
    linear: list[Assertion] = field(default_factory=list)  # equations to project onto
    solutions: list[Rewrite] = field(default_factory=list)  # of equations
    root_of: Node | None = None
    stepwise: list[Rewrite] = field(default_factory=list)  # entry after entry
    built: list[Assertion] = field(default_factory=list)
    certain: list[Assertion] = field(default_factory=list)  # no later stage can undo these


def recipe_for(variable: Variable, premises: Sequence[Assertion], lemma: ParsedLemma) -> Recipe:
    """Build in as many of the premises as their form allows, given all other variables."""
    recipe = Recipe(variable, semidefinite="psd" in variable.properties)
    orders: list[Assertion] = []
    for premise in map(upright, premises):
        if premise.hidden_constant:
            continue
        if premise.sign == "==":
            is_built = _add_equation(recipe, premise, lemma)
        elif order := _as_matrix_order(premise, variable, lemma):
            is_built = True
            orders.append(order)
        else:
            added = [_add_inequality(recipe, part, lemma) for part in _split(premise)]
            is_built = all(added)
        if is_built:
            recipe.built.append(premise)
    has_other_stages = any([recipe.clips, recipe.linear, recipe.solutions, recipe.stepwise])
    if orders and not (_add_orders(recipe, orders, lemma) or has_other_stages):
        recipe.certain += [premise for premise in recipe.built if premise in orders]
    return recipe


def member(name: str, *indices: Node) -> Node:
    return apply("index", Symbol(name), *indices) if indices else Symbol(name)


def every_member(variable: Variable) -> tuple[Node, tuple[IndexRange, ...]]:
    over = tuple(IndexRange(f"·{k}", *limits) for k, limits in enumerate(variable.ranges))
    return member(variable.name, *(Symbol(each.index) for each in over)), over


def _target(premise: Assertion, name: str) -> Node | None:
    """The one entry or member that the premise speaks of, or else the whole variable."""
    uses = {*forms.occurrences(premise.left, name), *forms.occurrences(premise.right, name)}
    return uses.pop() if len(uses) == 1 else Symbol(name) if Symbol(name) in uses else None


def _is_member(target: Node, premise: Assertion, lemma: ParsedLemma) -> bool:
    """Whether the target is a number, vector or matrix that is new for each index of `over`."""
    indices = {each.index for each in premise.over}
    is_sequence = isinstance(target, Symbol) and bool(lemma.variables[target.name].ranges)
    return not is_sequence and indices <= set(free_symbols(target))


def _split(premise: Assertion) -> Iterator[Assertion]:
    """|a| ≤ b, max(a, b) ≤ c and a ≤ min(b, c) are two premises each."""
    match premise.left, premise.right:
        case _ if premise.sign == "!=" or premise.loewner:
            parts = []
        case Apply("abs", (inner,)), _:
            parts = [replace(premise, left=side) for side in (inner, apply("neg", inner))]
        case Apply("max", sides), _:
            parts = [replace(premise, left=side) for side in sides]
        case _, Apply("min", sides):
            parts = [replace(premise, right=side) for side in sides]
        case _:
            parts = []
    yield from (each for part in parts for each in _split(part)) if parts else [premise]


def _add_inequality(recipe: Recipe, premise: Assertion, lemma: ParsedLemma) -> bool:
    name, over = recipe.variable.name, premise.over
    target, gap = _target(premise, name), minus(premise.left, premise.right)
    if premise.loewner or name not in free_symbols(gap):
        return False
    if premise.sign == "!=":
        if not (recipe.variable.whole and target == premise.left and not shape_of(gap, lemma)):
            return False
        hit = apply("indicator", apply("equal", premise.left, premise.right))
        recipe.clips.append(Rewrite(premise.left, over, apply("add", premise.left, hit)))
        return True
    if target is None:
        return _add_stepwise(recipe, premise, lemma)
    is_number = not shape_of(target, lemma) and _is_member(target, replace(premise, over=()), lemma)
    if is_number and (line := forms.slope_and_offset(gap, target)):
        recipe.limits.append(Limit(target, over, *line, premise.sign == "<"))
        return True
    if not recipe.variable.whole and (clip := _rescaled(premise, target, lemma)):
        recipe.clips.append(clip)
        return True
    return _add_stepwise(recipe, premise, lemma)


def _add_stepwise(recipe: Recipe, premise: Assertion, lemma: ParsedLemma) -> bool:
    """An entry against earlier ones: a monotone sequence, or a_{t+1} ≤ ρ a_t + b."""
    sides, name = (premise.left, premise.right), recipe.variable.name
    entries = [side for side in sides if is_a(side, "index") and free_symbols(side)[0] == name]
    if len(premise.over) != 1 or not entries or shape_of(entries[0], lemma):
        return False
    latest = max(entries, key=_shift)
    if len(entries) == 2:
        recipe.sorted_by = 1 if latest is premise.right else -1
        return True
    is_upper = latest is premise.left
    limit = _inset(premise.right, -1) if is_upper else _inset(premise.left, 1)
    clipped = apply("min" if is_upper else "max", latest, limit)
    recipe.stepwise.append(Rewrite(latest, premise.over, clipped))
    return True


def _shift(entry: Node) -> Fraction:
    assert isinstance(entry, Apply)
    terms = forms.terms_of(entry.arguments[1])
    return sum((sign * (forms.number_of(term) or 0) for sign, term in terms), Fraction(0))


def _inset(limit: Node, direction: int) -> Node:
    return summed([(1, limit), (direction, apply("mul", INSET, apply("abs", limit)))])


def _rescaled(premise: Assertion, target: Node, lemma: ParsedLemma) -> Rewrite | None:
    """The target, scaled to meet h ≤ r or h = r where h is homogeneous in it, as in ‖x - c‖ ≤ r."""
    if shape_of(premise.left, lemma) or (premise.over and not _is_member(target, premise, lemma)):
        return None
    terms = list(forms.terms_of(minus(premise.left, premise.right)))
    size = summed([term for term in terms if forms.holds(term[1], target)])
    limit = summed([(-sign, term) for sign, term in terms if not forms.holds(term, target)])
    if limit == ZERO:
        return None
    for pivot, sign, center in _pivots(size, target):
        marker = Symbol("·pivot")
        marked = forms.replaced(size, pivot, marker)
        if forms.holds(marked, target) or not (power := forms.degree(marked, marker)):
            continue
        wanted = limit if premise.sign == "==" else _inset(limit, -1)
        factor = apply("pow", apply("div", wanted, size), forms.literal(1 / power))
        if premise.sign != "==":
            over = apply("less", wanted, size)
            factor = apply(
                "add", apply("not", over), apply("mul", apply("indicator", over), factor)
            )
        if isinstance(target, Symbol) and lemma.variables[target.name].ranges:
            each, ranges = every_member(lemma.variables[target.name])
            return Rewrite(each, ranges, forms.times(factor, each, lemma))
        return Rewrite(
            target, premise.over, summed([(sign, forms.times(factor, pivot, lemma)), *center])
        )
    return None


def _pivots(size: Node, target: Node) -> Iterator[tuple[Node, int, list[tuple[int, Node]]]]:
    """Parts to scale, with the sign and the terms that give the target back from each."""
    yield target, 1, []
    for node in walk(size):
        terms = list(forms.terms_of(node)) if is_a(node, "add") else []
        signs = [sign for sign, term in terms if term == target]
        others = [(sign, term) for sign, term in terms if not forms.holds(term, target)]
        is_free = set(free_symbols(node)) <= set(free_symbols(size))
        if len(signs) == 1 == len(terms) - len(others) and is_free:
            yield node, signs[0], [(-sign * signs[0], term) for sign, term in others]


def _add_equation(recipe: Recipe, premise: Assertion, lemma: ParsedLemma) -> bool:
    variable, gap = recipe.variable, minus(premise.left, premise.right)
    whole, target = Symbol(variable.name), _target(premise, variable.name)
    value = None
    if target is not None and _is_member(target, premise, lemma):
        line = None if shape_of(target, lemma) else forms.slope_and_offset(gap, target)
        if line and variable.is_size:
            negated = (apply("neg", part) for part in line)
            recipe.limits += [Limit(target, (), *each, False) for each in (line, negated)]
            return True
        value = apply("neg", apply("div", line[1], line[0])) if line else None
        value = value or _isolated(premise, target) or _nearest_with_square(premise, target, lemma)
    if variable.whole and not value:
        return False
    is_linear = forms.is_affine(gap, whole)
    solution = Rewrite(target, premise.over, value) if target and value else None
    if target and not solution and not (is_linear and recipe.solutions):
        solution = _rescaled(premise, target, lemma)
    if solution:
        is_free = all(each.target != solution.target for each in recipe.solutions)
        recipe.solutions += [solution] * is_free
        return is_free
    if is_linear:
        # An equation that was met by scaling has to survive the projection.
        earlier = [each for each in recipe.built if each.sign == "==" and each not in recipe.linear]
        linear = [each for each in earlier if forms.is_affine(minus(each.left, each.right), whole)]
        recipe.linear += [*linear, premise]
        return True
    if variable.shape or variable.ranges or premise.over or shape_of(gap, lemma):
        return False
    is_free = recipe.root_of is None and not recipe.solutions
    recipe.root_of = gap if is_free else recipe.root_of
    return is_free


def _isolated(premise: Assertion, target: Node) -> Node | None:
    """What the target is compared with, if it is a term of its own and occurs nowhere else."""
    terms = list(forms.terms_of(minus(premise.left, premise.right)))
    signs = [sign for sign, term in terms if term == target]
    others = [(sign, term) for sign, term in terms if not forms.holds(term, target)]
    if not len(signs) == 1 == len(terms) - len(others):
        return None
    zero = premise.right if forms.holds(premise.left, target) else premise.left
    return summed([(-sign * signs[0], term) for sign, term in others], zero)


def _nearest_with_square(premise: Assertion, target: Node, lemma: ParsedLemma) -> Node | None:
    """The polar factor for U'U = M and UU' = M, and the nearest projection for P² = P."""

    def power(matrix: Node, exponent: float) -> Node:
        return apply("matrix_power", matrix, forms.literal(Fraction(exponent)))

    shape, turned = shape_of(target, lemma), apply("transpose", target)
    squares = apply("matmul", target, target), power(target, 2)
    for product, other in ((premise.left, premise.right), (premise.right, premise.left)):
        factors = [power(product, -0.5), *([] if is_a(other, "identity") else [power(other, 0.5)])]
        if other == target and product in squares and _is_symmetric(target, lemma):
            # A projection is (I + S)/2 for a reflection S, and 2P - I is moved onto the nearest.
            identity = apply("identity", shape[0])
            mirror = minus(apply("add", target, target), identity)
            reflection = apply("matmul", mirror, power(apply("matmul", mirror, mirror), -0.5))
            half = forms.literal(Fraction(1, 2))
            return apply("matrix_scale", half, apply("add", identity, reflection))
        if forms.holds(other, target):
            continue
        if product == apply("matmul", turned, target):
            return reduce(lambda left, right: apply("matmul", left, right), factors, target)
        if product == apply("matmul", target, turned):
            return reduce(lambda right, left: apply("matmul", left, right), factors, target)
    return None


def _is_symmetric(target: Node, lemma: ParsedLemma) -> bool:
    return "symmetric" in lemma.variables[free_symbols(target)[0]].properties


def _as_matrix_order(
    premise: Assertion, variable: Variable, lemma: ParsedLemma
) -> Assertion | None:
    """The premise as `target ⪯ limit` or `limit ⪯ target`, if it can be put so."""
    target = _target(premise, variable.name)
    if target is None or "symmetric" not in variable.properties or premise.sign == "!=":
        return None
    if len(shape := shape_of(target, lemma)) != 2 or not _is_member(target, premise, lemma):
        return None
    if premise.left == apply("eigenvalue", target, ONE):
        limit = apply("matrix_scale", premise.right, apply("identity", shape[0]))
        premise = replace(premise, left=target, right=limit, loewner=True)
    elif premise.right == apply("eigenvalue", target, shape[0]):
        limit = apply("matrix_scale", premise.left, apply("identity", shape[0]))
        premise = replace(premise, left=limit, right=target, loewner=True)
    if not premise.loewner or (limit := _isolated(premise, target)) is None:
        return None
    is_upper = (1, target) in forms.terms_of(minus(premise.left, premise.right))
    left, right = (target, limit) if is_upper else (limit, target)
    return replace(premise, left=left, right=right)


def _add_orders(recipe: Recipe, orders: list[Assertion], lemma: ParsedLemma) -> bool:
    """Place a semidefinite draw between the limits. True if some limit had to be left out."""
    first, name = orders[0], recipe.variable.name
    target = first.left if name in free_symbols(first.left) else first.right
    lowers = [each.left for each in orders if each.right == target and each.over == first.over]
    uppers = [each.right for each in orders if each.left == target and each.over == first.over]
    is_left_out = len(orders) > bool(lowers) + bool(uppers)
    shape = shape_of(target, lemma)
    if recipe.semidefinite and not lowers:
        lowers = [apply("zero_matrix", *shape)]
    if lowers and uppers:
        root = apply("matrix_power", minus(uppers[0], lowers[0]), forms.literal(Fraction(1, 2)))
        longest = apply("max", ONE, apply("operator_norm", target))
        share = apply("matrix_scale", apply("div", minus(ONE, INSET), longest), target)
        value = apply("add", lowers[0], apply("matmul", root, apply("matmul", share, root)))
    else:
        value = apply("add", lowers[0], target) if lowers else minus(uppers[0], target)
    recipe.semidefinite = True
    recipe.clips.insert(0, Rewrite(target, first.over, value))
    return is_left_out
