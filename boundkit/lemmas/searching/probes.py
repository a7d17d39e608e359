"""Exact looks at the points that floats cannot decide: ties, deep tails, overflow, no value."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..certify import PRECISIONS, certify
from ..instance import Instance
from ..premises.setting import Values
from .arena import Arena
from .explore import Survey
from .witness import length_of, rounded_values

_MOST_TIES = 6  # of one survey, unless the link is strict and so fails at a tie


class Probe(NamedTuple):
    arena: Arena
    values: Values
    instance: Instance


def probes(surveys: Sequence[Survey], effort: float) -> Iterator[Probe]:
    """Take turns among the sizes, until the effort is spent."""
    queues = [zip(itertools.repeat(s.arena), _unclear(s)) for s in surveys if len(s.unclear)]
    for arena, values in _in_turn(queues):
        if arena.exact_cost < effort:
            effort -= arena.exact_cost
            setting = arena.setting
            yield Probe(
                arena,
                values,
                certify(setting.space, arena.link, setting.sizes, values, PRECISIONS[:2]),
            )


def _unclear(survey: Survey) -> Iterator[Values]:
    arena = survey.arena
    points = np.vstack([survey.elite[:1], survey.unclear])
    found, values = arena.assess(points), arena.setting.values_at(points)
    gap, is_unclear = found.margins.gap, arena.unclear(found)
    lengths = sum(map(length_of, values.values()), np.zeros(len(points)))
    is_tiny = np.isfinite(gap) & (found.margins.toward < 1e-100)
    kinds = np.isnan(gap), np.isinf(gap), is_tiny, np.isfinite(gap) & ~is_tiny
    queues = [_varied(np.flatnonzero(kind & is_unclear), lengths) for kind in kinds]
    queues[-1] = queues[-1][: None if arena.link.strict else _MOST_TIES]
    values = rounded_values(values, 15)
    for at in _in_turn(queues):
        yield {name: value[at] for name, value in values.items()}


def _varied(rows: Any, lengths: Any) -> list[int]:
    """By turns the simplest that is left, and the next as drawn."""
    _, first = np.unique(lengths[rows], return_index=True)
    return list(dict.fromkeys(_in_turn([rows[first], rows, rows[np.argsort(lengths[rows])]])))


def _in_turn(queues: Sequence[Any]) -> Iterator[Any]:
    return (item for turn in itertools.zip_longest(*queues) for item in turn if item is not None)
