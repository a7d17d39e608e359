"""A block of trials: the unit that has its own random stream, runs anywhere, and is stored."""

import hashlib
import inspect
import json
import reprlib
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import ExperimentError
from ..formulas.keywords import argument_name

Measured = dict[str, NDArray[np.float64]]  # "value", and whatever else the function returned


@dataclass(frozen=True, eq=False)
class TrialBlock:
    point: Mapping[str, Any]
    look: int
    index: int
    size: int

    @cached_property
    def settings(self) -> dict[str, Any]:
        """The point's plain values. Other objects count as part of the experiment's code."""
        plain = int | float | str | None
        return {name: value for name, value in self.point.items() if isinstance(value, plain)}

    @cached_property
    def key(self) -> str:
        return json.dumps([sorted(self.settings.items()), self.look, self.index, self.size])


@dataclass(frozen=True, eq=False)
class Job:
    """An experiment's function under a seed."""

    claim: str
    experiment: str
    function: Callable[..., Any]
    seed: int

    def __str__(self) -> str:
        return f"The experiment '{self.experiment}' of {self.claim}"

    @cached_property
    def _arguments(self) -> Mapping[str, inspect.Parameter]:
        return dict(inspect.signature(self.function).parameters)

    @cached_property
    def _takes_anything(self) -> bool:
        return any(argument.kind is argument.VAR_KEYWORD for argument in self._arguments.values())

    def _spelt(self, name: str) -> str:
        return argument_name(name) if argument_name(name) in self._arguments else name

    def run(self, block: TrialBlock) -> Measured:
        identity = json.dumps([self.seed, self.claim, self.experiment]) + block.key
        rng = np.random.default_rng(int.from_bytes(hashlib.sha256(identity.encode()).digest()[:16]))
        given = {self._spelt(name): value for name, value in block.point.items()} | {"rng": rng}
        if not self._takes_anything:
            given = {name: value for name, value in given.items() if name in self._arguments}
        batched = "trials" in self._arguments
        try:
            if batched:
                returned = self.function(**given, trials=block.size)
            else:
                returned = [self.function(**given) for _ in range(block.size)]
        except (Exception, SystemExit) as error:
            raise ExperimentError(
                f"{self} raised {type(error).__name__} at {_where(block)}: {error}{_line(error)}"
            ) from error
        return self._validated(block, returned if batched else self._stacked(block, returned))

    def _stacked(self, block: TrialBlock, trials: list[Any]) -> Any:
        if not isinstance(trials[0], Mapping):
            return trials
        if not all(isinstance(t, Mapping) and t.keys() == trials[0].keys() for t in trials):
            raise ExperimentError(f"{self} returned other keys from trial to trial.")
        return {name: [trial[name] for trial in trials] for name in trials[0]}

    def _validated(self, block: TrialBlock, returned: Any) -> Measured:
        outputs = returned if isinstance(returned, Mapping) else {"value": returned}
        if "value" not in outputs:
            raise ExperimentError(
                f"{self} returned a dict without the key 'value': {list(outputs)}."
            )
        return {str(name): self._column(block, name, item) for name, item in outputs.items()}

    def _column(self, block: TrialBlock, name: str, returned: Any) -> NDArray[np.float64]:
        what = "" if name == "value" else f" for '{name}'"
        column = _as_floats(returned)
        if column is None:
            raise ExperimentError(
                f"{self} must return real numbers, but returned {_culprit(returned)}{what} "
                f"at {_where(block)}."
            )
        if column.ndim == 0 and (name != "value" or block.size == 1):
            column = np.full(block.size, column)
        if column.shape != (block.size,):
            batched = "trials" in self._arguments
            wanted = f"trials = {block.size} numbers" if batched else "one number"
            raise ExperimentError(
                f"{self} must return {wanted}, but returned shape "
                f"{column.shape if batched else column.shape[1:]}{what} at {_where(block)}. "
                "A function that takes `trials` returns that many; any other returns one."
            )
        if np.isnan(column).any():
            raise ExperimentError(
                f"{self} returned NaN{what} at {_where(block)}. No trial is dropped: "
                "return inf for a run that diverged."
            )
        return column


def _as_floats(returned: Any) -> NDArray[np.float64] | None:
    try:
        array = np.asarray(returned)
        if array.dtype.kind == "O":  # NumPy would read None as NaN
            return np.array([float(item) for item in array.flat]).reshape(array.shape)
    except (TypeError, ValueError, OverflowError):
        return None
    return array.astype(np.float64) if array.dtype.kind in "biuf" else None


def _culprit(returned: Any) -> str:
    """The first trial that is not a single number."""
    trials = returned if isinstance(returned, list) else []
    odd = (trial for trial in trials if (found := _as_floats(trial)) is None or found.ndim)
    return reprlib.repr(next(odd, returned))


def _where(block: TrialBlock) -> str:
    return ", ".join(f"{name} = {value}" for name, value in block.settings.items()) or "its point"


def _line(error: BaseException) -> str:
    """The deepest line of the experiment's own file, in place of a traceback."""
    frames = traceback.extract_tb(error.__traceback__)
    foreign = [frame for frame in frames if frame.filename != __file__]
    if not foreign:
        return ""
    frame = [frame for frame in foreign if frame.filename == foreign[0].filename][-1]
    return f"\n  {Path(frame.filename).name}:{frame.lineno}  {frame.line}"
