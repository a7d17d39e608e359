"""Coordinates chosen by Hypothesis, so that it can shrink and replay them."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from hypothesis import strategies as st

from .draws import Drawer, any_style
from .slots import Kind, Slot
from .space import Fill

_STEPS = 1000  # coordinates lie on a grid: subnormal floats test the hardware, not the lemma


def hypothesis_fill(draw: Callable[[st.SearchStrategy[Any]], Any]) -> Fill:
    """Hypothesis picks the sizes, and each coordinate or else the seed of an aligned draw."""
    aligned = None
    if draw(st.booleans()):
        rng = np.random.default_rng(draw(st.integers(0, 2**32)))
        aligned = Drawer(rng, any_style(rng))

    def fill(slot: Slot) -> np.ndarray:
        if aligned and not slot.discrete:
            return aligned(slot)
        count = math.prod(slot.shape)
        numbers = draw(st.lists(_coordinate(slot), min_size=count, max_size=count))
        return np.clip(np.array(numbers, dtype=float).reshape(slot.shape), slot.low, slot.high)

    return fill


def _coordinate(slot: Slot) -> st.SearchStrategy[Any]:
    low, high = slot.searched
    if slot.discrete:
        return st.integers(int(low), int(high))
    if slot.kind is Kind.MAGNITUDE:
        tenths = st.integers(math.floor(10 * math.log10(low)), math.ceil(10 * math.log10(high)))
        return tenths.map(lambda tenth: 10 ** (tenth / 10))
    if slot.kind is Kind.BOX:
        fine = st.integers(0, _STEPS).map(lambda step: low + (high - low) * step / _STEPS)
        return st.sampled_from([low, high]) | fine
    return st.integers(-3, 3) | st.integers(-3 * _STEPS, 3 * _STEPS).map(lambda n: n / _STEPS)
