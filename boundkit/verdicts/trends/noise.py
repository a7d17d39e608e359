"""Models of the noise in a profile, as covariances of its increments from step to step.

Independent trials give independent steps. The steps of a run do not: a run wanders, with a memory
that few runs cannot measure, so several models are kept and the data weigh them.
"""

import itertools
from dataclasses import dataclass

import numpy as np

from ..data.arrays import Floats, Ints
from ..data.profile import Profile
from ..thresholds import (
    BUMPY_VARIANCE,
    BUMPY_WEIGHT,
    FEW_RUNS_CAUTION,
    LARGEST_CHANGE,
    LEAST_REGIME_SPREAD,
    MEMORIES,
    MODEL_NOISE,
    MOST_FREEDOM,
    REGIME_WEIGHT,
    STILL_STEEP,
    WHITE_SHARES,
)


@dataclass(frozen=True, eq=False)
class NoiseModels:
    """Multivariate t distributions for the increments."""

    log_weight: Floats
    freedom: Floats
    covariance: Floats  # models by increments by increments
    # How many of the first increments each model leaves to another regime, with slopes of its own.
    skipped: Ints


def noise_models(profile: Profile) -> NoiseModels:
    """The usual models, then one with bumps, then one for each place that a regime may end."""
    log_weight, freedom, covariance = _usual(profile)
    mean = np.tensordot(np.exp(log_weight), covariance, 1)
    lengths = np.diff(profile.position)
    slopes = np.diff(profile.height) / lengths
    skipped = np.arange(1, len(lengths) - int(_may_end_in_a_jump(profile, slopes)))
    early = np.arange(len(lengths)) < skipped[:, None]
    spread = max(LEAST_REGIME_SPREAD, np.sqrt(np.mean(slopes**2)))
    regimes = mean + early[:, :, None] * np.diag((spread * lengths) ** 2)
    others = [BUMPY_WEIGHT, *[REGIME_WEIGHT / len(early) for _ in early]]
    return NoiseModels(
        np.append(log_weight + np.log(1 - sum(others)), np.log(others)),
        np.array([*[freedom] * len(covariance), 1.0, *[freedom] * len(early)]),
        np.array(
            [
                *covariance,
                BUMPY_VARIANCE * (mean + np.diag(mean.diagonal())),
                *regimes,
            ]
        ),
        np.append(np.zeros(len(covariance) + 1, np.intp), skipped),
    )


def _may_end_in_a_jump(profile: Profile, slopes: Floats) -> bool:
    """One rise may be a jump between levels. A fall, or a rise that gathers pace, is not."""
    gathering = len(slopes) > 2 and STILL_STEEP < slopes[-2] < slopes[-1]
    noise = np.sqrt(profile.variance[-3:-1].sum())
    return slopes[-1] >= 0 and not (gathering and np.diff(profile.height)[-2] > 3 * noise)


def _usual(profile: Profile) -> tuple[Floats, float, Floats]:
    """Log weights, the degrees of freedom of the scale, and covariances."""
    if profile.runs is None:
        own = _of_increments(np.diag(profile.variance))
        return np.zeros(1), min(profile.freedom, MOST_FREEDOM), own[None]
    count, steps = profile.runs.shape
    shapes = _wanders(profile.position, profile.rows)
    if count == 1:
        log_weight, covariance = np.zeros(len(shapes)), _scaled_to_roughness(shapes, profile)
        freedom = 2.0
    else:
        log_weight, covariance = _fitted_to_runs(shapes, np.diff(profile.runs))
        freedom = min((count - 1) * max(steps / 4, 1), MOST_FREEDOM)
    covariance = covariance * (1 + FEW_RUNS_CAUTION / count)
    covariance += _of_increments(MODEL_NOISE**2 * np.eye(steps))
    return log_weight - np.logaddexp.reduce(log_weight), freedom, covariance


def _of_increments(covariance: Floats) -> Floats:
    return np.diff(np.diff(covariance, axis=-1), axis=-2)


def _wanders(position: Floats, rows: Floats) -> Floats:
    """Matérn processes of order 1/2 and 3/2, averaged over each step, plus white noise."""
    width = np.median(np.diff(position)) * (np.median(rows) > 1)
    shifts = width * np.array([-2, -1, -1, 0, 0, 0, 1, 1, 2]) / 3
    gaps = np.abs(position[:, None] - position + shifts[:, None, None])
    white = _of_increments(np.diag(1 / rows))
    shapes = [white / white.trace(), _of_increments(np.eye(len(rows)))]
    for memory, order in itertools.product(MEMORIES, (0, 1)):
        wander = _of_increments(((1 + order * gaps / memory) * np.exp(-gaps / memory)).mean(axis=0))
        shapes += [
            (1 - share) * wander / wander.trace() + share * shapes[0] for share in WHITE_SHARES
        ]
    return np.array(shapes)


def _scaled_to_roughness(shapes: Floats, profile: Profile) -> Floats:
    """One run shows its noise in how its slope changes. The largest changes may be its trend."""
    lengths = np.diff(profile.position)
    if len(lengths) < 2:
        return shapes / shapes[:, :1, :1]
    changes = np.diff(np.diag(1 / lengths), axis=0)
    expected = np.einsum("ij,mjk,ik->mi", changes, shapes, changes)
    squares = (changes @ np.diff(profile.height)) ** 2 / expected
    capped = np.minimum(squares, LARGEST_CHANGE * np.median(squares, axis=1, keepdims=True))
    return shapes * capped.mean(axis=1)[:, None, None]


def _fitted_to_runs(shapes: Floats, increments: Floats) -> tuple[Floats, Floats]:
    """Give each shape the runs' variances, and weigh it by their Gaussian likelihood."""
    count, steps = increments.shape
    seen = increments.T @ increments / (count * (count - 1)) + 1e-12 * np.eye(steps)
    nearness = np.exp(-np.abs(np.arange(steps)[:, None] - np.arange(steps)) * count / 10)
    spread = np.sqrt(nearness @ seen.diagonal() / nearness.sum(axis=1))
    stretch = spread / np.sqrt(shapes.diagonal(axis1=1, axis2=2))
    covariance = shapes * stretch[:, :, None] * stretch[:, None, :]
    misfit = np.trace(np.linalg.solve(covariance, seen[None]), axis1=1, axis2=2)
    return -(count - 1) / 2 * (np.linalg.slogdet(covariance)[1] + misfit), covariance
