"""Rademacher and Gaussian complexity: how well a class of functions can fit noise."""

import dataclasses
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..budget import as_seed
from ..errors import BoundkitError
from .arrays import Array, finite_array, whole_number
from .ascent import ParametricClass, climb, draw_start, values_at
from .callbacks import finite_number
from .interval import Estimate, estimate_mean

Functions = ArrayLike | Callable[[Array], float] | ParametricClass
_Supremum = Callable[[Array], float]
_Shape = tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Complexity(Estimate):
    """An estimated complexity.

    `lower_bound_only` is true when the suprema were climbed to, and so may have been missed. The
    value then estimates a lower bound, and the interval has no upper end.
    """

    lower_bound_only: bool


def rademacher_complexity(
    functions: Functions,
    *,
    n: int | tuple[int, ...] | None = None,
    absolute: bool = False,
    draws: int = 1000,
    confidence: float = 0.95,
    rng: Any = None,
) -> Complexity:
    """E sup_f (1/n) Σ e_i f(x_i) over random signs e, on a fixed sample, with an interval.

    `functions` is one of three things:

    - a finite class: an array with a row of n values for each function;
    - a function that takes the n signs and returns that supremum exactly; give `n` with it;
    - a `ParametricClass`, whose supremum is climbed to, so that it is bounded only from below.

    The n values may be an array of any shape, such as tasks by samples: `n` is then that shape,
    and the mean runs over all entries. `absolute=True` puts the sum inside |...|.

    Args:
        functions: The class, in one of the three forms above.
        n: The number of points, or the shape of their array.
        absolute: Take the supremum of the sum's absolute value.
        draws: How many noise vectors to average over.
        confidence: The level of the interval.
        rng: A seed, or a NumPy generator to draw one from.

    >>> rademacher_complexity([[1, 1], [1, -1]], absolute=True).value
    1.0
    """
    return _complexity(functions, _signs, n, absolute, draws, confidence, rng)


def gaussian_complexity(
    functions: Functions,
    *,
    n: int | tuple[int, ...] | None = None,
    absolute: bool = False,
    draws: int = 1000,
    confidence: float = 0.95,
    rng: Any = None,
) -> Complexity:
    """As `rademacher_complexity`, with standard normal noise in place of the signs.

    Args:
        functions: An array with a row of values for each function, a function that returns the
            supremum for given noise, or a `ParametricClass`.
        n: The number of points, or the shape of their array.
        absolute: Take the supremum of the sum's absolute value.
        draws: How many noise vectors to average over.
        confidence: The level of the interval.
        rng: A seed, or a NumPy generator to draw one from.
    """
    normal = np.random.Generator.standard_normal
    return _complexity(functions, normal, n, absolute, draws, confidence, rng)


def _signs(rng: np.random.Generator, shape: _Shape) -> Array:
    return (2 * rng.integers(2, size=shape) - 1).astype(np.float64)


def _complexity(
    functions: Functions,
    draw_noise: Callable[[np.random.Generator, _Shape], Array],
    n: int | _Shape | None,
    absolute: bool,
    draws: int,
    confidence: float,
    rng: Any,
) -> Complexity:
    draws = whole_number(draws, "draws", at_least=2)
    # Separate streams, so that one seed gives the same noise however the class is described.
    noise_rng, start_rng = np.random.default_rng(as_seed(rng)).spawn(2)
    supremum, shape = _supremum(functions, _as_shape(n), start_rng)
    suprema = np.empty(draws)
    for index in range(draws):
        noise = draw_noise(noise_rng, shape)
        suprema[index] = max(supremum(sign * noise) for sign in ((1, -1) if absolute else (1,)))
    fields = dataclasses.asdict(estimate_mean(suprema, confidence))
    climbed = isinstance(functions, ParametricClass)
    if climbed:
        fields["high"] = math.inf
    return Complexity(**fields, lower_bound_only=climbed)


def _as_shape(n: int | _Shape | None) -> _Shape | None:
    if n is None:
        return None
    return tuple(whole_number(size, "n", at_least=1) for size in (n if type(n) is tuple else (n,)))


def _supremum(
    functions: Functions, shape: _Shape | None, rng: np.random.Generator
) -> tuple[_Supremum, _Shape]:
    """The supremum as a function of the noise, and the shape of that noise."""
    if isinstance(functions, ParametricClass):
        found = values_at(functions, draw_start(functions, rng)).shape
        return lambda noise: climb(functions, noise, rng), _agreed(shape, found)
    if callable(functions):
        if shape is None:
            raise BoundkitError("Give 'n', the number of points, with a function for the supremum.")
        return lambda noise: finite_number(functions(noise), "functions(noise)"), shape
    table = finite_array(functions, "functions")
    if table.ndim < 2:
        raise BoundkitError(
            f"A finite class needs a row of values for each function, not shape {table.shape}. "
            "Write a single function as [values]."
        )
    rows = table.reshape(len(table), -1) / table[0].size
    return lambda noise: float(np.max(rows @ noise.ravel())), _agreed(shape, table.shape[1:])


def _agreed(given: _Shape | None, found: _Shape) -> _Shape:
    if given not in (None, found):
        raise BoundkitError(f"'n' asks for shape {given}, but each function's values have {found}.")
    return found
