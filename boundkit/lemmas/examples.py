"""Values that meet a lemma's premises, for property tests."""

import itertools
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ..errors import BoundkitError
from ..formulas.notation.read import read_lemma
from .certify import certify
from .evaluating.relations import Relation
from .evaluating.scope import TooLargeError
from .instance import Status
from .lemma import as_premises
from .premises.setting import Setting, sizes_at
from .premises.space import LemmaSpace
from .searching.arena import Arena
from .searching.draws import draw
from .searching.witness import rounded_values
from .writing import as_numbers

_WISHES = (1, 2, 3, 4, 6)
_MOST_SETTINGS = 125
_DRAWS, _TRIES = 300, 10


class Examples:
    def __init__(self, statement: str, given: Iterable[str] | str, macros: str | None) -> None:
        lemma = read_lemma(statement, as_premises(given), macros)
        if unknown := [*lemma.functions, *lemma.random]:
            raise BoundkitError(
                f"Only numbers, vectors and matrices can be drawn, not {unknown[0]}."
            )
        self.space = LemmaSpace(lemma)
        wishes = itertools.product(_WISHES, repeat=len(self.space.sizes))
        with np.errstate(all="ignore"):
            found = (
                sizes_at(self.space, each) for each in itertools.islice(wishes, _MOST_SETTINGS)
            )
            distinct = {tuple(sizes.items()): sizes for sizes in found if sizes is not None}
            try:
                self.settings = [Setting(self.space, sizes) for sizes in distinct.values()]
            except TooLargeError:
                raise BoundkitError("The premises allow only sizes too large to draw.") from None
        if not any(self.drawn(setting, 0) is not None for setting in self.settings):
            raise BoundkitError("No values were found that meet the premises.")

    def at(self, setting: Setting, coordinates: Sequence[float]) -> dict[str, Any] | None:
        """The values at these coordinates, if they certainly meet the premises."""
        with np.errstate(all="ignore"):
            for inset in (0, 1e-6):
                built = rounded_values(setting.values_at(np.array([coordinates]), inset), 12)
                row = {name: value[0] for name, value in built.items()}
                instance = certify(self.space, None, setting.sizes, row)
                if instance.status is Status.HOLDS:
                    return as_numbers(instance.values, self.space.original)
        return None

    def drawn(self, setting: Setting, seed: int) -> dict[str, Any] | None:
        """Values from a batch of draws, for premises that few coordinates meet."""
        with np.errstate(all="ignore"):
            rng = np.random.default_rng(seed)
            points = rng.permutation(draw(setting, _DRAWS, rng))
            arena = Arena(setting, Relation(self.space.lemma.links[0], self.space.program))
            met = points[arena.assess(points).shortfall == 0]
        return next(
            (v for point in met[:_TRIES] if (v := self.at(setting, point)) is not None), None
        )
