"""What the solver is told about exp, log and the circular functions. Proofs trust every line.

A bound is a polynomial in an argument u and the function's value y there, which is nonnegative
wherever its condition is. It uses only +, - and *, so tests can evaluate it on any numbers.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Bound:
    """A bound on a function; the solver gets those of a low `level` first."""

    function: str
    level: int
    text: str
    margin: Callable[[Any, Any], Any]
    condition: Callable[[Any], Any] | None = None
    equal_at: int | None = None  # if given, the margin is positive at every other argument


def _above(edge: int) -> Callable[[Any], Any]:
    return lambda u: u - edge


def _below(edge: int) -> Callable[[Any], Any]:
    return lambda u: edge - u


def _cubic(u: Any) -> Any:
    return 6 + 6 * u + 3 * u * u + u * u * u


def _pade(u: Any) -> Any:
    return 12 + 6 * u + u * u


BOUNDS = (
    Bound("exp", 1, "e^u ≥ 1 + u", lambda u, y: y - 1 - u, None, 0),
    Bound("exp", 1, "e^u (1 - u) ≤ 1", lambda u, y: 1 - y * (1 - u), None, 0),
    Bound("exp", 2, "e^u ≥ 1 + u + u²/2 + u³/6", lambda u, y: 6 * y - _cubic(u), None, 0),
    Bound("exp", 2, "e^u (1 - u + u²/2 - u³/6) ≤ 1", lambda u, y: 6 - y * _cubic(-u), None, 0),
    Bound(
        "exp",
        2,
        "e^u ≥ (12 + 6u + u²)/(12 - 6u + u²) for u ≥ 0",
        lambda u, y: y * _pade(-u) - _pade(u),
        _above(0),
    ),
    Bound(
        "exp",
        2,
        "e^u ≤ (12 + 6u + u²)/(12 - 6u + u²) for u ≤ 0",
        lambda u, y: _pade(u) - y * _pade(-u),
        _below(0),
    ),
    Bound("log", 1, "log u ≤ u - 1", lambda u, y: u - 1 - y, None, 1),
    Bound("log", 1, "log u ≥ 1 - 1/u", lambda u, y: u * y - u + 1, None, 1),
    Bound("log", 1, "log u ≤ 0.368 u", lambda u, y: 46 * u - 125 * y),
    Bound("log", 1, "u log u ≥ -0.368", lambda u, y: 125 * u * y + 46),
    Bound(
        "log",
        2,
        "log u ≥ 2(u - 1)/(u + 1) for u ≥ 1",
        lambda u, y: y * (u + 1) - 2 * (u - 1),
        _above(1),
    ),
    Bound(
        "log",
        2,
        "log u ≤ 2(u - 1)/(u + 1) for u ≤ 1",
        lambda u, y: 2 * (u - 1) - y * (u + 1),
        _below(1),
    ),
    Bound(
        "log",
        2,
        "log u ≤ (u - 1)(u + 5)/(4u + 2)",
        lambda u, y: (u - 1) * (u + 5) - y * (4 * u + 2),
    ),
    Bound(
        "log",
        2,
        "log u ≥ (u - 1)(5u + 1)/(2u(u + 2))",
        lambda u, y: 2 * y * u * (u + 2) - (u - 1) * (5 * u + 1),
    ),
    Bound("sin", 0, "sin² u ≤ 1", lambda u, y: 1 - y * y),
    Bound("sin", 1, "sin² u ≤ u²", lambda u, y: u * u - y * y, None, 0),
    Bound("sin", 1, "sin u ≥ u - u³/6 for u ≥ 0", lambda u, y: 6 * (y - u) + u * u * u, _above(0)),
    Bound("cos", 0, "cos² u ≤ 1", lambda u, y: 1 - y * y),
    Bound("cos", 1, "cos u ≥ 1 - u²/2", lambda u, y: 2 * y - 2 + u * u, None, 0),
    Bound("arctan", 0, "u arctan u ≥ 0", lambda u, y: u * y, None, 0),
    Bound("arctan", 0, "|arctan u| ≤ 1.571", lambda u, y: 1571**2 - 1000**2 * y * y),
    Bound("floor", 0, "floor u ≤ u", lambda u, y: u - y),
)
