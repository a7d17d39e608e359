"""The excess risk of a two-layer network against a teacher."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ..errors import BoundkitError
from .arrays import Array, finite_array
from .interval import Estimate, estimate_mean


def network_excess_risk(
    estimate: tuple[ArrayLike, ArrayLike],
    truth: tuple[ArrayLike, ArrayLike],
    inputs: ArrayLike,
    *,
    activation: Callable[[Array], ArrayLike] = np.tanh,
    confidence: float = 0.95,
) -> Estimate:
    """The excess squared loss E(f(x) - f*(x))² of a two-layer network, with an interval.

    A network is a pair (B, w) that computes w·activation(B'x): B is d x m with a column per
    neuron, and w holds the m output weights, times any scale of the network. The two networks may
    differ in width. `inputs` is an n x d sample that was not used in training. No labels are
    needed, because centred noise adds the same loss to both.

    Args:
        estimate, truth: The two networks.
        inputs: The sample on which they are compared.
        activation: Applied to each entry of B'x.
        confidence: The level of the interval.
    """
    points = finite_array(inputs, "inputs")
    if points.ndim != 2 or len(points) < 2:
        raise BoundkitError(
            f"'inputs' must be an n x d matrix of two or more rows, not of shape {points.shape}."
        )
    fitted = _outputs(estimate, "estimate", points, activation)
    true = _outputs(truth, "truth", points, activation)
    return estimate_mean(np.square(fitted - true), confidence)


def _outputs(
    network: tuple[ArrayLike, ArrayLike],
    name: str,
    points: Array,
    activation: Callable[[Array], ArrayLike],
) -> Array:
    if not isinstance(network, tuple | list) or len(network) != 2:
        raise BoundkitError(f"'{name}' must be a pair (B, w) of hidden and output weights.")
    hidden, output = finite_array(network[0], f"{name}[0]"), finite_array(network[1], f"{name}[1]")
    d = points.shape[1]
    if output.ndim != 1 or hidden.shape != (d, len(output)):
        raise BoundkitError(
            f"For inputs in {d} dimensions, '{name}' needs B of shape ({d}, m) and w of shape "
            f"(m,). Their shapes are {hidden.shape} and {output.shape}."
        )
    features = finite_array(activation(points @ hidden), "activation(inputs @ B)")
    if features.shape != (len(points), len(output)):
        raise BoundkitError("'activation' must act on each entry of an array, keeping its shape.")
    return features @ output
