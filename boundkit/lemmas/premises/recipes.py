"""What each variable's premises say about how to build it from free coordinates."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from ...formulas.notation.parsed import Assertion, ParsedLemma, Variable
from ...formulas.notation.trees import free_symbols, shape_of
from ...formulas.tree import Apply, Node, apply, is_a
from ..evaluating.relations import upright
from . import forms
from .equations import add_equation
from .forms import minus
from .matrix_orders import add_orders, as_matrix_order
from .scaling import rescaled
from .stages import (
    Limit,
    Recipe,
    Rewrite,
    is_one_member,
    kept_off,
    target_of,
)


def recipe_for(variable: Variable, premises: Sequence[Assertion], lemma: ParsedLemma) -> Recipe:
    """Build in as many of the premises as their form allows, given all other variables."""
    recipe = Recipe(variable, semidefinite="psd" in variable.properties)
    orders: list[Assertion] = []
    for premise in map(upright, premises):
        if premise.hidden_constant:
            continue
        if premise.sign == "==":
            is_built = add_equation(recipe, premise, lemma)
        elif order := as_matrix_order(premise, variable, lemma):
            is_built = True
            orders.append(order)
        else:
            added = [_add_inequality(recipe, part, lemma) for part in _split(premise)]
            is_built = all(added)
        if is_built:
            recipe.built.append(premise)
    has_other_stages = any([recipe.clips, recipe.linear, recipe.solutions, recipe.stepwise])
    if orders and not (add_orders(recipe, orders, lemma) or has_other_stages):
        recipe.certain += [premise for premise in recipe.built if premise in orders]
    return recipe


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
    target, gap = target_of(premise, name), minus(premise.left, premise.right)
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
    is_number = not shape_of(target, lemma) and is_one_member(
        target, replace(premise, over=()), lemma
    )
    if is_number and (line := forms.slope_and_offset(gap, target)):
        recipe.limits.append(Limit(target, over, *line, premise.sign == "<"))
        return True
    if not recipe.variable.whole and (clip := rescaled(premise, target, lemma)):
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
    limit = kept_off(premise.right, -1) if is_upper else kept_off(premise.left, 1)
    clipped = apply("min" if is_upper else "max", latest, limit)
    recipe.stepwise.append(Rewrite(latest, premise.over, clipped))
    return True


def _shift(entry: Node) -> Fraction:
    assert isinstance(entry, Apply)
    terms = forms.terms_of(entry.arguments[1])
    return Fraction(sum(sign * (forms.number_of(term) or 0) for sign, term in terms))
