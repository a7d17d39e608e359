"""Deciding one instance of a lemma for certain: premises and statement alike, from the one tree."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from typing import Any

import numpy as np

from .evaluating import exact_matrices as matrices
from .evaluating.exact import SPECIAL_FUNCTIONS, Exact, array_of, as_fraction
from .evaluating.reals import ON, UNKNOWN, ZERO, Real, without_value
from .evaluating.relations import Relation
from .evaluating.scope import Scope, TooLargeError
from .premises.setting import symmetrised
from .premises.solving import run_recurrences, solve_equations
from .premises.space import LemmaSpace

PRECISIONS = (128, 512, 2048)  # in bits; the next is tried while the margin is not certain


class Status(Enum):
    FAILS = auto()
    HOLDS = auto()
    UNMET = auto()  # a premise is false here
    UNDEFINED = auto()  # the premises hold, and a side has no value
    UNKNOWN = auto()


@dataclass(frozen=True)
class Instance:
    """Values of a lemma's variables, and what is certain of one link there."""

    status: Status
    values: Mapping[str, Any] = field(default_factory=dict)  # arrays of `Real`, and sizes
    lesser: Real = UNKNOWN  # of matrices or vectors, the entry or the direction that decides
    greater: Real = UNKNOWN
    where: str = ""  # which entry or direction that is
    method: str = ""

    @property
    def ratio(self) -> float:
        return float(self.lesser / self.greater)

    @property
    def is_outside_a_domain(self) -> bool:
        """A side has no value, and not just for being at the edge of a domain, as 1/0 is."""
        return self.status is Status.UNDEFINED and self.lesser.value.kind == "outside"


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
    status, lesser, greater, where = _compared(link, scope)
    numbers = [lesser, greater, *(entry for value in values.values() for entry in value.flat)]
    is_exact = all(number.fraction is not None for number in numbers)
    method = "in exact arithmetic" if is_exact else f"in {ON.bits}-bit interval arithmetic"
    aids = sorted(scope.arithmetic.methods)  # type: ignore[attr-defined]
    return Instance(status, values, lesser, greater, where, ", with ".join([method, *aids]))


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
    least = _least_sign(room) if premise.assertion.loewner else room.item().sign()
    return None if least is None else least >= premise.strict


def _least_sign(room: Any) -> int | None:
    if len(room) > 6 and (sign := matrices.eigenvalue(room, Real(len(room))).sign()) is not None:
        return sign  # much quicker than elimination
    return matrices.least_sign(room)


def _compared(link: Relation, scope: Scope) -> tuple[Status, Real, Real, str]:
    rank = len(link.lesser.shape)
    sides = (scope[side] for side in (link.lesser, link.greater))
    lesser, greater = (side.reshape(side.shape[side.ndim - rank :]) for side in sides)
    if lacking := without_value(*lesser.flat, *greater.flat):
        status = Status.UNKNOWN if lacking.value.kind == "unknown" else Status.UNDEFINED
        return status, lacking, lacking, ""
    if link.assertion.loewner:
        return _in_loewner_order(link, lesser, greater)
    if link.assertion.sign in ("==", "!="):
        return _as_equation(link, lesser, greater)
    lesser, greater = lesser.item(), greater.item()
    return _status(link, lesser, greater), lesser, greater, ""


def _status(link: Relation, lesser: Real, greater: Real) -> Status:
    if link.assertion.hidden_constant:
        signs = lesser.sign(), greater.sign()
        if signs in ((1, 0), (1, -1), (0, -1)):
            return Status.FAILS
        return Status.UNKNOWN if None in signs and signs[1] != 1 else Status.HOLDS
    room = (greater - lesser).sign()
    return Status.UNKNOWN if room is None else Status.HOLDS if room >= link.strict else Status.FAILS


def _as_equation(link: Relation, left: Any, right: Any) -> tuple[Status, Real, Real, str]:
    gaps = array_of(left - right)
    at = max(np.ndindex(gaps.shape), key=lambda k: (bool(gaps[k].sign()), abs(float(gaps[k]))))
    where = f"in entry {', '.join(str(k + 1) for k in at)}" if gaps.size > 1 else ""
    differs = bool(gaps[at].sign())
    if not differs and any(gap.sign() is None for gap in gaps.flat):
        return Status.UNKNOWN, left[at], right[at], where
    status = Status.FAILS if differs == (link.assertion.sign == "==") else Status.HOLDS
    return status, left[at], right[at], where


def _in_loewner_order(link: Relation, lesser: Any, greater: Any) -> tuple[Status, Real, Real, str]:
    """Look for a round vector v with v'(lesser)v > v'(greater)v, which a reader can check."""
    room = (greater - lesser + (greater - lesser).T) / Real(2)
    status, forms, where = Status.UNKNOWN, [ZERO, ZERO], ""
    for vector in _directions(link, lesser, greater):
        exact = matrices.reals(vector)
        forms = [exact @ side @ exact for side in (lesser, greater)]
        where = f"as quadratic forms at [{', '.join(str(int(x)) for x in vector)}]"
        if (status := _status(link, *forms)) is Status.FAILS:
            break
    if status is Status.FAILS or link.assertion.hidden_constant:
        return status, *forms, where if len(room) <= 8 else "as quadratic forms"
    least = _least_sign(room)
    status = (
        Status.UNKNOWN if least is None else Status.HOLDS if least >= link.strict else Status.FAILS
    )
    value = -matrices.eigenvalue(room, Real(len(room))) if status is Status.FAILS else ZERO
    return status, value, ZERO, "in the largest eigenvalue of their difference"


def _directions(link: Relation, lesser: Any, greater: Any) -> list[Any]:
    """The direction in which the relation fares worst, rounded ever less."""
    low, high = ((side + side.T).astype(float) for side in (lesser, greater))
    if not np.isfinite(low + high).all():
        return []
    if link.assertion.hidden_constant:
        values, vectors = np.linalg.eigh(high)
        whitening = vectors / np.sqrt(np.abs(values) + 1e-15 * np.abs(values).max() + 1e-100)
        worst = whitening @ np.linalg.eigh(whitening.T @ low @ whitening)[1][:, -1]
    else:
        worst = np.linalg.eigh(low - high)[1][:, -1]
    worst = worst / worst[np.argmax(np.abs(worst))]
    return [np.rint(worst * scale) for scale in (1, 2, 3, 10, 100, 1e4, 1e11)]
