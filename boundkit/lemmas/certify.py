"""Deciding one instance of a lemma for certain: premises and statement alike, from the one tree."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from .evaluating import exact_matrices as matrices
from .evaluating.exact import SPECIAL_FUNCTIONS, Exact, array_of, as_fraction
from .evaluating.reals import ON, without_value
from .evaluating.relations import Relation
from .evaluating.scope import Scope, TooLargeError
from .exact_sides import compared, least_eigenvalue_sign
from .instance import Instance, Status
from .premises.setting import symmetrised
from .premises.solving import run_recurrences, solve_equations
from .premises.space import LemmaSpace

PRECISIONS = (128, 512, 2048)  # in bits; the next is tried while the margin is not certain


def certify(
    space: LemmaSpace,
    link: Relation | None,
    sizes: Mapping[str, int],
    values: Mapping[str, Any],
    precisions: tuple[int, ...] = PRECISIONS,
) -> Instance:
    """Decide the premises and the link at these values, once moved onto their equations.

    A float stands for the simple number nearest it. With a hidden constant, a link fails only where
    it does for every constant.
    """
    instance = Instance(Status.UNKNOWN)
    if any(np.asarray(v).dtype != object and not np.isfinite(v).all() for v in values.values()):
        return instance
    for bits in precisions:
        ON.bits = bits
        try:
            instance = _decide(space, link, _scope(space, sizes, values))
            if instance.status is Status.FAILS and SPECIAL_FUNCTIONS in instance.method:
                ON.bits = 2 * bits
                instance = _decide(space, link, _scope(space, sizes, values))
        except TooLargeError:
            break
        if instance.status is not Status.UNKNOWN:
            break
    return instance


def _scope(space: LemmaSpace, sizes: Mapping[str, int], values: Mapping[str, Any]) -> Scope:
    exact = Exact()
    fractions = np.frompyfunc(
        lambda x: x if isinstance(x, Fraction) else as_fraction(float(x)), 1, 1
    )
    scope = Scope(space.program, exact, {name: exact.number(n) for name, n in sizes.items()})
    for recipe in space.recipes:
        name = recipe.variable.name
        value = np.asarray(values[name])[None]
        value = symmetrised(value) if "symmetric" in recipe.variable.properties else value
        scope.values[name] = exact.number(fractions(value))
        solve_equations(scope, recipe)
    run_recurrences(scope, space.recurrences)
    return scope


def _decide(space: LemmaSpace, link: Relation | None, scope: Scope) -> Instance:
    if not all(_has_its_kind(space, name, value) for name, value in scope.values.items()):
        return Instance(Status.UNMET)
    met = [_is_met(premise, scope, premise in space.built) for premise in space.premises]
    if False in met or None in met:
        return Instance(Status.UNMET if False in met else Status.UNKNOWN)
    values = dict(scope.values)
    for name, step in space.defined.items():
        if lacking := without_value(*scope[step].flat):
            return Instance(Status.UNKNOWN if lacking.value.kind == "unknown" else Status.UNMET)
        values[name] = scope[step]
    for name, value in values.items():
        variable = space.original.variables[name]
        rank = len(variable.ranges) + len(variable.shape)
        values[name] = value.reshape(value.shape[value.ndim - rank :])
    if link is None:
        return Instance(Status.HOLDS, values)
    status, lesser, greater, where = compared(link, scope)
    numbers = [lesser, greater, *(entry for value in values.values() for entry in value.flat)]
    is_exact = all(number.fraction is not None for number in numbers)
    method = "in exact arithmetic" if is_exact else f"in {ON.bits}-bit interval arithmetic"
    aids = sorted(scope.arithmetic.methods)  # type: ignore[attr-defined]
    return Instance(status, values, lesser, greater, where, ", with ".join([method, *aids]))


def may_meet_constraints(space: LemmaSpace, scope: Scope) -> bool:
    return all(_is_met(premise, scope, True) is not False for premise in space.watched)


def _has_its_kind(space: LemmaSpace, name: str, value: Any) -> bool:
    variable = space.lemma.variables[name]
    if without_value(*value.flat):
        return False
    if variable.whole and not all(
        x.fraction is not None and x.value.denominator == 1 for x in value.flat
    ):
        return False
    members = value.reshape(-1, *value.shape[-2:]) if variable.properties else []
    if "symmetric" in variable.properties and not all(map(matrices.is_symmetric, members)):
        return False
    off_diagonal = (x for each in members for x in each[~np.eye(len(each), dtype=bool)])
    return "diagonal" not in variable.properties or all(x.sign() == 0 for x in off_diagonal)


def _is_met(premise: Relation, scope: Scope, is_built: bool) -> bool | None:
    inner, inside = scope.across(premise.spans)
    room = array_of(inner[premise.greater] - inner[premise.lesser])
    own = room.shape[room.ndim - len(premise.lesser.shape) :]
    leading = np.broadcast_shapes(room.shape[: room.ndim - len(own)], np.shape(inside), (1,))
    members = np.broadcast_to(room, leading + own)[np.broadcast_to(inside, leading)]
    if lacking := without_value(*members.flat):
        return None if lacking.value.kind == "unknown" else False
    answers = {_has_room(premise, array_of(member), is_built) for member in members}
    return False if False in answers else None if None in answers else True


def _has_room(premise: Relation, room: Any, is_built: bool) -> bool | None:
    sign = premise.assertion.sign
    if premise.assertion.hidden_constant:
        return None
    if sign in ("==", "!="):
        signs = {entry.sign() for entry in room.flat}
        if signs & {1, -1} or None not in signs:
            return bool(signs & {1, -1}) == (sign == "!=")
        # No interval shows an equality, but this one holds by the way the value was built.
        is_narrow = all(float(entry.interval.delta) < 2.0 ** (-ON.bits / 2) for entry in room.flat)
        return True if sign == "==" and is_built and is_narrow else None
    if premise.assertion.loewner and not matrices.is_symmetric(room):
        return False
    least = least_eigenvalue_sign(room) if premise.assertion.loewner else room.item().sign()
    return None if least is None else least >= premise.strict
