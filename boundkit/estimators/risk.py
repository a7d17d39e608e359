"""Excess risk: exact for linear predictors, by Monte Carlo for any other."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..budget import as_seed
from ..errors import BoundkitError
from .arrays import Array, finite_array, whiten, whole_number
from .interval import Estimate, estimate_mean

# Inputs are drawn this many at a time, so that memory does not grow with the number of draws.
_BATCH = 10_000


def excess_risk(
    estimate: ArrayLike, truth: ArrayLike, *, covariance: ArrayLike | None = None
) -> Any:
    """The excess squared loss of a linear predictor, (estimate - truth)' Σ (estimate - truth).

    The last axis holds the d coefficients and the others broadcast, so two vectors give a float
    and a stack of estimates gives an array. `covariance` is Σ = E[xx']: a d x d matrix, a vector
    holding its diagonal, or None for the identity.

    >>> excess_risk([1, 2], [0, 0], covariance=[4, 1])
    8.0
    """
    fitted, true = finite_array(estimate, "estimate"), finite_array(truth, "truth")
    mismatch = BoundkitError(
        f"'estimate' has shape {fitted.shape} and 'truth' has shape {true.shape}. Both need the "
        "same number of coefficients on their last axis, and their other axes must broadcast."
    )
    if fitted.ndim == 0 or fitted.shape[-1:] != true.shape[-1:]:
        raise mismatch
    try:
        error = fitted - true
    except ValueError:
        raise mismatch from None
    risk = np.square(whiten(error, covariance)).sum(axis=-1)
    return risk if risk.ndim else float(risk)


def monte_carlo_excess_risk(
    predict: Callable[[Any], ArrayLike],
    best: Callable[[Any], ArrayLike],
    sample: Callable[[int, np.random.Generator], tuple[Any, ArrayLike]],
    *,
    loss: Callable[[Array, Array], ArrayLike] | None = None,
    draws: int = 100_000,
    confidence: float = 0.95,
    rng: Any = None,
) -> Estimate:
    """How much more loss `predict` suffers than `best` on fresh data, with an interval.

    `sample(n, rng)` returns n inputs and their labels. `predict` and `best` map those inputs to n
    predictions, and `loss(predictions, labels)` gives n losses; the default is squared error.
    Both predictors see the same draws, so most of the label noise cancels.

    Args:
        predict, best: The predictor, and the one that it is compared with.
        sample, loss: As above.
        draws: How many fresh inputs to draw.
        confidence: The level of the interval.
        rng: A seed, or a NumPy generator to draw one from.
    """
    draws = whole_number(draws, "draws", at_least=2)
    generator = np.random.default_rng(as_seed(rng))
    gaps = []
    for start in range(0, draws, _BATCH):
        count = min(_BATCH, draws - start)
        inputs, labels = _draw(sample, count, generator)
        fitted = _losses(_rows(predict(inputs), "predict(inputs)", count), labels, loss)
        ideal = _losses(_rows(best(inputs), "best(inputs)", count), labels, loss)
        gaps.append(fitted - ideal)
    return estimate_mean(np.concatenate(gaps), confidence)


def _draw(sample: Callable[..., Any], count: int, rng: np.random.Generator) -> tuple[Any, Array]:
    drawn = sample(count, rng)
    if not isinstance(drawn, tuple | list) or len(drawn) != 2:
        raise BoundkitError("'sample(n, rng)' must return a pair: n inputs and their n labels.")
    return drawn[0], _rows(drawn[1], "labels", count)


def _rows(values: ArrayLike, name: str, count: int) -> Array:
    array = finite_array(values, name)
    if array.shape[:1] != (count,):
        raise BoundkitError(
            f"'{name}' must have a row for each of {count} inputs, but has shape {array.shape}."
        )
    # A lone column would broadcast against a vector into a count x count table.
    return array[:, 0] if array.shape == (count, 1) else array


def _losses(predictions: Array, labels: Array, loss: Callable[..., ArrayLike] | None) -> Array:
    count = len(labels)
    if loss is None:
        if predictions.shape != labels.shape:
            raise BoundkitError(
                f"Squared error needs predictions and labels of one shape, not {predictions.shape} "
                f"and {labels.shape}. Pass 'loss' for any other kind of prediction."
            )
        return np.square(predictions - labels).reshape(count, -1).sum(axis=1)
    losses = _rows(loss(predictions, labels), "loss(predictions, labels)", count)
    if losses.ndim != 1:
        raise BoundkitError(f"'loss' must return one number per input, not shape {losses.shape}.")
    return losses
