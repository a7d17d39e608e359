"""Comparing the two sides of a link in exact arithmetic."""

from typing import Any

import numpy as np

from .evaluating import exact_matrices as matrices
from .evaluating.exact import array_of
from .evaluating.reals import ON, ZERO, Real, without_value
from .evaluating.relations import Relation
from .evaluating.scope import Scope
from .instance import Status

_BITS_FOR_ZERO = 512


def least_eigenvalue_sign(room: Any) -> int | None:
    if len(room) > 6 and (sign := matrices.eigenvalue(room, Real(len(room))).sign()) is not None:
        return sign  # much quicker than elimination
    return matrices.least_sign(room)


def compared(link: Relation, scope: Scope) -> tuple[Status, Real, Real, str]:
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
    if link.assertion.hidden_constant and _is_zero_beside(greater, lesser):
        return Status.FAILS, lesser, ZERO, f"the zero being certain to {int(0.15 * ON.bits)} digits"
    return _status(link, lesser, greater), lesser, greater, ""


def _is_zero_beside(greater: Real, lesser: Real) -> bool:
    """No interval shows that a sum of roots is 0, but one can show that no constant is of use."""
    if ON.bits < _BITS_FOR_ZERO or greater.sign() is not None:
        return False
    return (lesser - abs(greater) * 2 ** (ON.bits // 2)).sign() == 1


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
        return status, forms[0], forms[1], where if len(room) <= 8 else "as quadratic forms"
    least = least_eigenvalue_sign(room)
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
