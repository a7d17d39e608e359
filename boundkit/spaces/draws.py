"""Random coordinates, from the ordinary to the degenerate and aligned, where lemmas break."""

import math
from enum import Enum, auto

import numpy as np

from .slots import FilledSlot, Kind, Slot

_FULL_BASIS = 64  # in more dimensions, a shared basis has only the columns that are needed


class DrawStyle(Enum):
    ORDINARY = auto()  # Gaussian entries, magnitudes near 1
    SCALED = auto()  # Gaussian entries, magnitudes across scales
    STRUCTURED = auto()  # singular, sparse, repeated and aligned
    ROUND = auto()  # small whole numbers


class Drawer:
    """Fills the slots of one point. Later blocks may align with earlier ones."""

    def __init__(
        self, rng: np.random.Generator, style: DrawStyle, earlier: tuple[FilledSlot, ...] = ()
    ) -> None:
        self._rng = rng
        self._style = style
        self._earlier = [block.numbers for block in earlier if block.slot.linear]
        self._bases: dict[tuple[int, int], np.ndarray] = {}
        self._on_axes = rng.random() < 0.5
        self._aligned = rng.random() < 0.4  # every block is built on the same bases
        self._repeats = (
            style is DrawStyle.STRUCTURED and rng.random() < 0.2
        )  # variables nearly coincide
        self._latest: dict[Slot, np.ndarray] = {}
        self._spread = self._pick(0.0, 0.0, 0.1, 0.3, 1.0)  # of magnitudes, as a share of reach

    def __call__(self, slot: Slot) -> np.ndarray:
        if slot.discrete:
            return np.asarray(float(self._whole(slot)))
        if self._repeats and slot in self._latest:
            return self._repeat(slot)
        if slot.kind is Kind.MAGNITUDE:
            numbers = np.asarray(self._magnitude(slot))
        else:
            numbers = self._box(slot) if slot.kind is Kind.BOX else self._entries(slot)
            self._earlier.append(numbers)
        self._latest[slot] = numbers
        return numbers

    def _repeat(self, slot: Slot) -> np.ndarray:
        """The last block of this kind again, or nearly."""
        block = FilledSlot(slot, self._latest[slot])
        if not slot.linear or self._rng.random() < 0.4:
            return block.numbers
        noise = 10 ** self._rng.uniform(-6, -0.5) * self._rng.standard_normal(slot.shape)
        return block.moved(block.numbers + noise).numbers

    def _pick(self, *options: float) -> float:
        return options[int(self._rng.random() * len(options))]

    def _whole(self, slot: Slot) -> int:
        low, high = slot.searched
        if slot.kind is Kind.SIZE and self._style is DrawStyle.ROUND and self._rng.random() < 0.5:
            return int(low)
        if slot.kind is Kind.SIZE and self._rng.random() < 0.9:
            high = min(high, low + 4)  # most counterexamples are small, and small is cheap
        return int(self._rng.integers(int(low), int(high) + 1))

    def _magnitude(self, slot: Slot) -> float:
        low, high = slot.searched
        centre = min(max(1.0, low), high)
        if self._style is DrawStyle.ROUND:
            return centre
        if self._style is DrawStyle.ORDINARY:
            spread = 1.0
        elif self._style is DrawStyle.SCALED:
            spread = max(self._spread, 0.2) * math.log(slot.reach)
        else:
            spread = self._spread * math.log(slot.reach)
        bottom = max(low, centre * math.exp(-spread))
        top = min(high, centre * math.exp(spread))
        return min(top, bottom * (top / bottom) ** self._rng.random())

    def _box(self, slot: Slot) -> np.ndarray:
        if self._style is DrawStyle.ROUND:
            shares = self._rng.integers(0, 3, slot.shape) / 2
        elif self._style is DrawStyle.STRUCTURED:
            shares = self._profile(math.prod(slot.shape)).reshape(slot.shape)
            shares = 1 - shares if self._rng.random() < 0.3 else shares
        else:
            shares = self._rng.random(slot.shape)
        return np.asarray(np.minimum(slot.low + shares * (slot.high - slot.low), slot.high))

    def _profile(self, count: int) -> np.ndarray:
        """Numbers in [0, 1] such as a spectrum: flat, spiked, graded, deficient or clustered."""
        rng, variant = self._rng, self._pick(0, 1, 2, 3, 4, 5)
        if variant == 0:
            return np.ones(count)
        if variant == 1:
            return rng.random(count)
        small = 10.0 ** -(self._pick(1, 3, 8) * rng.random(count))
        if variant == 2:
            return small
        large = np.arange(count) < rng.integers(1, max(count, 2))
        large = large if rng.random() < 0.5 else rng.permutation(large)
        if variant == 3:
            return large.astype(float)
        return np.where(large, 1.0, small) if variant == 4 else large * rng.random(count)

    def _entries(self, slot: Slot) -> np.ndarray:
        rng, shape = self._rng, slot.shape
        if self._style is DrawStyle.ROUND:
            return np.asarray(rng.integers(-1, 3, shape) * (rng.random(shape) < 0.7), dtype=float)
        if self._style is not DrawStyle.STRUCTURED or 0 in shape:
            return np.asarray(rng.standard_normal(shape))
        same_shape = [numbers for numbers in self._earlier if numbers.shape in (shape, shape[::-1])]
        if same_shape and rng.random() < 0.3:
            numbers = self._related(same_shape[rng.integers(len(same_shape))], shape)
        elif len(shape) in (1, 2) and (self._aligned or rng.random() < 0.5):
            numbers = self._on_shared_bases(slot)
        else:
            numbers = self._patterned(shape)
        if rng.random() < 0.2:
            numbers = numbers + 10 ** rng.uniform(-8, -0.5) * rng.standard_normal(shape)
        return np.asarray(numbers, dtype=float)

    def _related(self, earlier: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
        """A multiple of an earlier block, or something orthogonal to it."""
        if earlier.shape != shape or (shape == shape[::-1] and self._rng.random() < 0.2):
            earlier = earlier.T
        if self._rng.random() < 0.8 or not earlier.any():
            return earlier * self._pick(1, 1, -1, self._rng.standard_normal())
        other = self._rng.standard_normal(shape)
        return other - earlier * np.vdot(earlier, other) / np.vdot(earlier, earlier)

    def _patterned(self, shape: tuple[int, ...]) -> np.ndarray:
        rng, variant = self._rng, self._rng.random()
        if variant < 0.1:
            return np.zeros(shape)
        if variant < 0.25:
            return np.ones(shape)
        if variant < 0.4:
            return 2.0 * rng.integers(0, 2, shape) - 1
        numbers = rng.standard_normal(shape)
        if variant < 0.55:
            return np.abs(numbers)
        return numbers * self._profile(math.prod(shape)).reshape(shape)

    def _on_shared_bases(self, slot: Slot) -> np.ndarray:
        """Blocks that commute, or share singular vectors, with the others of this point."""
        rows, columns = slot.shape[0], math.prod(slot.shape[1:])
        rank = min(rows, columns)
        left = self._basis(rows, rank)
        if len(slot.shape) == 1:
            return left @ self._signed(self._profile(left.shape[1]))
        if slot.kind is Kind.DIRECTIONS and rank == columns:
            shuffle = self._rng.random() < 0.5
            return left[:, self._rng.permutation(left.shape[1])[:rank] if shuffle else slice(rank)]
        right = self._basis(columns, rank)
        return (left[:, :rank] * self._signed(self._profile(rank))) @ right[:, :rank].T

    def _signed(self, numbers: np.ndarray) -> np.ndarray:
        if self._rng.random() < 0.5:
            return numbers
        return numbers * (2.0 * self._rng.integers(0, 2, len(numbers)) - 1)

    def _basis(self, size: int, rank: int) -> np.ndarray:
        shape = size, size if size <= _FULL_BASIS else max(rank, _FULL_BASIS // 8)
        if shape not in self._bases:
            self._bases[shape] = (
                np.eye(*shape)
                if self._on_axes
                else np.linalg.qr(self._rng.standard_normal(shape))[0]
            )
        return self._bases[shape]


def any_style(rng: np.random.Generator) -> DrawStyle:
    share = rng.random()
    if share < 0.3:
        return DrawStyle.ORDINARY if share < 0.18 else DrawStyle.SCALED
    return DrawStyle.STRUCTURED if share < 0.85 else DrawStyle.ROUND
