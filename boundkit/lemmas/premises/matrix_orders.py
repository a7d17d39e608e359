"""Building a symmetric matrix between others in the semidefinite order."""

from dataclasses import replace
from fractions import Fraction

from ...formulas.notation.parsed import Assertion, ParsedLemma, Variable
from ...formulas.notation.trees import free_symbols, shape_of
from ...formulas.tree import ONE, apply
from . import forms
from .forms import minus
from .stages import (
    INSET,
    Recipe,
    Rewrite,
    is_one_member,
    isolated,
    target_of,
)


def as_matrix_order(premise: Assertion, variable: Variable, lemma: ParsedLemma) -> Assertion | None:
    """The premise as `target ⪯ limit` or `limit ⪯ target`, if it can be put so."""
    target = target_of(premise, variable.name)
    if target is None or "symmetric" not in variable.properties or premise.sign == "!=":
        return None
    if len(shape := shape_of(target, lemma)) != 2 or not is_one_member(target, premise, lemma):
        return None
    if premise.left == apply("eigenvalue", target, ONE):
        limit = apply("matrix_scale", premise.right, apply("identity", shape[0]))
        premise = replace(premise, left=target, right=limit, loewner=True)
    elif premise.right == apply("eigenvalue", target, shape[0]):
        limit = apply("matrix_scale", premise.left, apply("identity", shape[0]))
        premise = replace(premise, left=limit, right=target, loewner=True)
    if not premise.loewner or (limit := isolated(premise, target)) is None:
        return None
    is_upper = (1, target) in forms.terms_of(minus(premise.left, premise.right))
    left, right = (target, limit) if is_upper else (limit, target)
    return replace(premise, left=left, right=right)


def add_orders(recipe: Recipe, orders: list[Assertion], lemma: ParsedLemma) -> bool:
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
