"""Which way to solve an equation for a variable."""

from fractions import Fraction
from functools import reduce

from ...formulas.notation.parsed import Assertion, ParsedLemma
from ...formulas.notation.trees import free_symbols, shape_of
from ...formulas.tree import Node, Symbol, apply, is_a
from . import forms
from .forms import minus
from .scaling import rescaled
from .stages import (
    Limit,
    Recipe,
    Rewrite,
    is_one_member,
    isolated,
    target_of,
)


def add_equation(recipe: Recipe, premise: Assertion, lemma: ParsedLemma) -> bool:
    variable, gap = recipe.variable, minus(premise.left, premise.right)
    whole, target = Symbol(variable.name), target_of(premise, variable.name)
    value = None
    if target is not None and is_one_member(target, premise, lemma):
        line = None if shape_of(target, lemma) else forms.slope_and_offset(gap, target)
        if line and variable.is_size:
            negated = apply("neg", line[0]), apply("neg", line[1])
            recipe.limits += [Limit(target, (), *each, False) for each in (line, negated)]
            return True
        value = apply("neg", apply("div", line[1], line[0])) if line else None
        value = value or isolated(premise, target) or _nearest_with_square(premise, target, lemma)
    if variable.whole and not value:
        return False
    is_linear = forms.is_affine(gap, whole)
    solution = Rewrite(target, premise.over, value) if target and value else None
    if target and not solution and not (is_linear and recipe.solutions):
        solution = rescaled(premise, target, lemma)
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
