"""The inequality being searched: evaluating its sides at a point, and scoring their ratio."""

import inspect
import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arguments import check_constant
from ..errors import BoundkitError, ExperimentError, unknown_name
from ..spaces.composite import copied
from ..spaces.draws import Drawer, DrawStyle
from ..spaces.slots import Coordinates
from ..spaces.space import Fill, Spaces, checked, names_in, realise

Sides = Callable[..., Any]

TOLERANCE = 1e-9
FAILED = -1e4  # the score of a point that says nothing
_NEGATIVE = -1e3  # below the logarithm of any positive ratio
_INFINITE = 1e3  # above that of any finite one


@dataclass(frozen=True, slots=True)
class Trial:
    """One evaluation. The claim is `lesser <= constant * greater`, for an identity too."""

    point: Coordinates
    values: dict[str, Any]
    left: float = math.nan
    right: float = math.nan
    lesser: float = math.nan
    greater: float = math.nan
    failure: str = ""  # why there are no sides
    numerical: bool = False  # the failure is of a kind that singular or huge inputs cause
    out_of_range: bool = False  # something overflowed or underflowed on the way

    @property
    def usable(self) -> bool:
        return not (self.failure or self.out_of_range)


class Problem:
    """Evaluates the sides at points, and counts what happened."""

    def __init__(
        self,
        sides: Sides,
        over: Spaces,
        rng: np.random.Generator,
        *,
        constant: float | None,
        identity: bool,
        tolerance: float,
    ) -> None:
        check_constant(constant, tolerance or 0)
        self.sides, self.over, self.rng = sides, checked(over), rng
        self.identity, self.tolerance = identity, tolerance
        self.stated = 1.0 if identity and constant is None else constant
        self.constant = 1.0 if identity else constant  # what the ratio is held against
        self.ordinary = Drawer(rng, DrawStyle.ORDINARY)
        self.names = self._parameters()
        self.typical = 0.0  # the size of the sides at ordinary points
        self.evaluations = 0
        self.failures: Counter[str] = Counter()
        self._flagged = False

    def _parameters(self) -> tuple[str, ...]:
        """The variables that the sides take. Each of the others must help to build one."""
        if not callable(self.sides):
            raise BoundkitError("`sides` must be a function that returns (left, right).")
        variables = [name for key in self.over for name in names_in(key)]
        parameters = inspect.signature(self.sides).parameters
        for name, parameter in parameters.items():
            named = parameter.kind not in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL)
            if named and parameter.default is parameter.empty and name not in variables:
                complaint = unknown_name("variable", name, variables, place="`over`")
                raise BoundkitError(f"The sides take '{name}', which has no space. {complaint}")
        if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values()):
            return tuple(variables)
        helpers = realise(self.over, {}, Drawer(self.rng, DrawStyle.ORDINARY)).read
        for key, space in self.over.items():
            if not (space._shared or set(names_in(key)) & {*parameters, *helpers}):
                raise BoundkitError(unknown_name("parameter", key, parameters, place="the sides"))
        return tuple(name for name in variables if name in parameters)

    def draw(self, style: DrawStyle, fixed: Coordinates | None = None) -> Trial:
        return self.evaluate(fixed or {}, Drawer(self.rng, style))

    def evaluate(self, point: Coordinates, fill: Fill | None = None) -> Trial:
        self.evaluations += 1
        self._flagged = False
        with np.errstate(all="ignore", over="call", under="call", call=self._flag):
            trial = self._attempt(point, fill or self.ordinary)
        if trial.failure:
            self.failures[trial.failure] += 1
        return trial

    def _flag(self, *_: object) -> None:
        self._flagged = True

    def _attempt(self, point: Coordinates, fill: Fill) -> Trial:
        values: dict[str, Any] = {}
        try:
            instance = realise(self.over, point, fill)
            point, values = instance.point, {name: instance.values[name] for name in self.names}
            returned = self.sides(**copied(values))
        except Exception as error:
            if isinstance(error, BoundkitError) and not values:
                raise  # the spaces themselves are wrong
            return Trial(
                point,
                values,
                failure=_describe(error),
                numerical=_is_numerical(error),
                out_of_range=self._flagged or isinstance(error, OverflowError),
            )
        left, right, lesser, greater = self._compared(returned)
        if math.isfinite(lesser) and math.isfinite(greater):
            return Trial(point, values, left, right, lesser, greater, out_of_range=self._flagged)
        failure = "NaN" if math.isnan(left) or math.isnan(right) else "an infinite side"
        return Trial(point, values, failure=failure, numerical=True, out_of_range=self._flagged)

    def _compared(self, returned: Any) -> tuple[float, float, float, float]:
        """The two sides and the two numbers compared. Of arrays, the worst entry counts."""
        if type(returned) is tuple and len(returned) == 2 and not self.identity:
            left, right = returned
            if isinstance(left, float) and isinstance(right, float):
                return float(left), float(right), float(left), float(right)
        lefts, rights = _as_arrays(returned)
        if self.identity:
            scaled = rights * self.stated
            gaps = np.abs(lefts - scaled)
            worst = int(np.argmax(gaps))  # a NaN counts as the largest
            size = float(max(np.abs(lefts).max(), np.abs(scaled).max()))
            return float(lefts[worst]), float(rights[worst]), size + float(gaps[worst]), size
        pairs = list(zip(lefts.tolist(), rights.tolist(), strict=True))
        broken = [pair for pair in pairs if not all(map(math.isfinite, pair))]
        left, right = broken[0] if broken else max(pairs, key=lambda pair: self.ratio(*pair))
        return left, right, left, right

    def ratio(self, lesser: float, greater: float) -> float:
        """lesser/greater, extended to all signs so that it exceeds the constant iff they fail."""
        if greater > 0:
            return lesser / greater
        if lesser > 0 or (lesser == 0 and greater < 0):
            return math.inf
        if greater == 0 or self.constant is None:
            return 0.0
        return self.constant**2 * greater / lesser

    def ratio_of(self, trial: Trial) -> float:
        return self.ratio(trial.lesser, trial.greater)

    def guarded_ratio(self, trial: Trial, doubt: tuple[float, float] = (0.0, 0.0)) -> float:
        """The ratio, with each side moved in the claim's favour by its rounding error, `doubt`."""
        # A side far below its typical size may be all that is left of a cancellation.
        lesser = trial.lesser - doubt[0] - 1e-14 * self.typical
        greater = trial.greater + doubt[1]
        if self.constant is None and trial.lesser == 0 and greater < -1e-14 * self.typical:
            return math.inf
        return self.ratio(lesser, greater)

    def score(self, trial: Trial, doubt: tuple[float, float] = (0.0, 0.0)) -> float:
        """What the optimisers maximise: the log of the ratio, or the margin where it has none."""
        if not trial.usable:
            return FAILED
        ratio = self.guarded_ratio(trial, doubt)
        if ratio > 0:
            return min(math.log(ratio), _INFINITE)
        slack = (self.constant or 1.0) * trial.greater - trial.lesser
        return _NEGATIVE - min(math.asinh(abs(slack) / (self.typical or 1.0)), _INFINITE)

    def exceeds_constant(self, ratio: float) -> bool:
        return self.constant is not None and ratio > self.constant * (1 + self.tolerance)


def _as_arrays(returned: Any) -> tuple[np.ndarray, np.ndarray]:
    try:
        left, right = map(_real_array, returned)
        lefts, rights = np.broadcast_arrays(left, right)
        if lefts.size:
            return lefts.ravel(), rights.ravel()
    except (TypeError, ValueError):
        pass
    raise ExperimentError(
        "The sides must be returned as (left, right): two real numbers, or arrays of one shape. "
        f"Got {returned!r:.80}."
    )


def _real_array(side: Any) -> np.ndarray:
    if side is None or isinstance(side, str):
        raise TypeError
    numbers = np.asarray(side)
    if numbers.dtype.kind == "c":  # as from sqrtm or eigvals, where real values are meant
        real = np.real(numbers)
        numbers = np.where(np.abs(np.imag(numbers)) <= 1e-7 * np.abs(real), real, np.nan)
    return numbers.astype(float)


def _describe(error: Exception) -> str:
    text = str(error).strip().partition("\n")[0][:100]
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def _is_numerical(error: Exception) -> bool:
    if isinstance(error, ArithmeticError | np.linalg.LinAlgError):
        return True
    return isinstance(error, ValueError) and any(
        phrase in str(error) for phrase in ("math domain", "infs or NaNs", "expected a ")
    )
