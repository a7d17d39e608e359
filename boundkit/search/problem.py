"""The inequality being searched: evaluating its sides at a point, and scoring their ratio."""

import inspect
import math
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..arguments import check_constant
from ..errors import BoundkitError, unknown_name
from ..spaces.composite import copied
from ..spaces.draws import Drawer, DrawStyle
from ..spaces.restricted import Restricted
from ..spaces.slots import Coordinates, Kind, Slot
from ..spaces.space import Fill, Instance, Spaces, checked, names_in, realise
from . import orders
from . import thresholds as limit
from .orders import ENTRYWISE, SEMIDEFINITE, Compared
from .points import dimension

Sides = Callable[..., Any]

TOLERANCE = 1e-9
INFINITE = "an infinite side"
FAILED = -1e4  # the score of a point that says nothing
_NEGATIVE = -1e3  # below the logarithm of any positive ratio
_UNBOUNDED = 1e3  # above that of any finite one
_PLAIN_REDRAWS = 8  # of a point outside the hypotheses; later ones range ever more widely
_REDRAWS = 48
_REDRAWS_PER_DOUBLING = 3
_BLOW_UPS_KEPT = 200


@dataclass(frozen=True, slots=True)
class Trial:
    """One evaluation. The claim is `lesser <= constant * greater`, whatever its relation."""

    point: Coordinates
    values: dict[str, Any]  # the arguments of the sides
    variables: Mapping[str, Any]  # those, and the variables that only help to build them
    left: float = math.nan
    right: float = math.nan
    lesser: float = math.nan
    greater: float = math.nan
    vector: np.ndarray | None = None  # at which matrices were compared
    failure: str = ""  # why there are no sides
    numerical: bool = False  # the failure is of a kind that singular or huge inputs cause
    out_of_range: bool = False  # something overflowed or underflowed on the way
    outside: bool = False  # it breaks a hypothesis, so the sides were not called
    blown_up: bool = False  # the smaller side is infinite, or may have overflowed
    infinite: bool = False  # it was returned as infinite, and no float error made it so

    @property
    def usable(self) -> bool:
        return not (self.failure or self.out_of_range or self.outside)


class Problem:
    """Evaluates the sides at points, and counts what happened."""

    def __init__(
        self,
        sides: Sides,
        over: Spaces,
        rng: np.random.Generator,
        *,
        constant: float | None = None,
        identity: bool = False,
        tolerance: float = TOLERANCE,
        at_least: bool = False,
        order: str = ENTRYWISE,
    ) -> None:
        check_constant(constant, tolerance or 0)
        if order not in (ENTRYWISE, SEMIDEFINITE):
            raise BoundkitError(f'`order` is "{ENTRYWISE}" or "{SEMIDEFINITE}", not {order!r}.')
        if identity and (at_least or order != ENTRYWISE):
            raise BoundkitError("An identity has no direction and no order: give `identity` alone.")
        self.sides, self.over, self.rng = sides, checked(over), rng
        self.identity, self.tolerance = identity, tolerance
        self.at_least, self.order = at_least, order
        self.stated = 1.0 if identity and constant is None else constant
        # What the ratio is held against.
        self.constant = 1.0 if identity else 1 / constant if at_least and constant else constant
        self.ordinary = Drawer(rng, DrawStyle.ORDINARY)
        self.names = self._parameters()
        self.typical = 0.0  # the size of the sides at ordinary points
        self.shape: tuple[int, ...] = ()  # of the largest sides returned
        self.evaluations = 0
        self.failures: Counter[str] = Counter()
        self.blow_ups: list[Trial] = []
        self._float_errors: set[str] = set()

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
        helpers |= self.over.names if isinstance(self.over, Restricted) else set()
        for key, space in self.over.items():
            if not (space._shared or set(names_in(key)) & {*parameters, *helpers}):
                raise BoundkitError(unknown_name("parameter", key, parameters, place="the sides"))
        return tuple(name for name in variables if name in parameters)

    def admits(self, variables: Mapping[str, Any]) -> bool:
        """Whether the values meet the hypotheses."""
        return not isinstance(self.over, Restricted) or self.over.admits(variables)

    def draw(self, style: DrawStyle, fixed: Coordinates | None = None) -> Trial:
        """A random trial, inside the hypotheses if one can be found."""
        trial = self.evaluate(fixed or {}, Drawer(self.rng, style))
        for attempt in range(_REDRAWS):
            if not trial.outside or dimension(trial.point) > limit.MOST_COORDINATES:
                break
            self.evaluations -= 1
            wider = attempt - _PLAIN_REDRAWS
            fill = Drawer(self.rng, style) if wider < 0 else self._wide_fill(wider)
            trial = self.evaluate(fixed or {}, fill)
        return trial

    def _wide_fill(self, width: int) -> Fill:
        scaled = Drawer(self.rng, DrawStyle.SCALED)

        def fill(slot: Slot) -> np.ndarray:
            if slot.kind is not Kind.SIZE:
                return scaled(slot)
            factor = 2 ** self.rng.uniform(0, width / _REDRAWS_PER_DOUBLING)
            return np.asarray(min(np.floor(scaled(slot) * factor), slot.high), dtype=float)

        return fill

    def evaluate(
        self, point: Coordinates, fill: Fill | None = None, *, anywhere: bool = False
    ) -> Trial:
        """The sides at a point. `anywhere` lifts the hypotheses, to measure rounding near them."""
        self.evaluations += 1
        self._float_errors = set()
        with np.errstate(invalid="ignore", over="call", under="call", divide="call", call=self._on):
            inside = True
            try:
                instance = realise(self.over, point, fill or self.ordinary)
                inside = self.admits(instance.values)
            except BoundkitError:
                raise  # the spaces themselves are wrong
            except Exception as error:
                trial = self._raised(Trial(point, {}, {}), error)
            else:
                trial = self._attempt(instance, call=inside or anywhere)
        if trial.failure and inside:
            self.failures[trial.failure] += 1
            if trial.blown_up and len(self.blow_ups) < _BLOW_UPS_KEPT:
                self.blow_ups.append(trial)
        return trial

    def _on(self, error: str, _: object) -> None:
        self._float_errors.add(error)

    @property
    def _out_of_range(self) -> bool:
        return "overflow" in self._float_errors or "underflow" in self._float_errors

    def _attempt(self, instance: Instance, *, call: bool) -> Trial:
        place = instance.point, {n: instance.values[n] for n in self.names}, instance.values
        if not call:
            return Trial(*place, outside=True)
        try:
            returned = self.sides(**copied(place[1]))
        except Exception as error:
            return self._raised(Trial(*place), error)
        out_of_range, clean = self._out_of_range, not self._float_errors
        try:
            small, large, lesser, greater, vector = self._compared(returned)
        except (OverflowError, np.linalg.LinAlgError) as error:  # such as an int beyond floats
            return self._raised(Trial(*place), error)
        sides = (large, small) if self.at_least else (small, large)
        if math.isfinite(lesser) and math.isfinite(greater):
            return Trial(*place, *sides, lesser, greater, vector, out_of_range=out_of_range)
        failure = "NaN" if math.isnan(small) or math.isnan(large) else INFINITE
        failed = Trial(*place, failure=failure, numerical=True, out_of_range=out_of_range)
        if small == math.inf and math.isfinite(large) and not self.identity:
            return replace(failed, left=sides[0], right=sides[1], blown_up=True, infinite=clean)
        return failed

    def _raised(self, trial: Trial, error: Exception) -> Trial:
        overflow = isinstance(error, OverflowError)
        return replace(
            trial,
            failure=_describe(error),
            numerical=_is_numerical(error),
            out_of_range=self._out_of_range or overflow,
            blown_up=overflow or isinstance(error, ZeroDivisionError),  # on either side
        )

    def _compared(self, returned: Any) -> Compared:
        if type(returned) is tuple and len(returned) == 2 and not self.identity:
            small, large = returned[::-1] if self.at_least else returned
            if isinstance(small, float) and isinstance(large, float):
                return Compared(float(small), float(large), float(small), float(large))
        left, right = orders.as_arrays(returned)
        self.shape = max(self.shape, left.shape, right.shape, key=math.prod)
        if self.identity:
            return orders.as_identity(left, right, self.stated or 1.0)
        small, large = (right, left) if self.at_least else (left, right)
        if self.order == SEMIDEFINITE:
            return orders.semidefinite(small, large, self.constant)
        return orders.entrywise(small, large, self.ratio)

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
        lesser = trial.lesser - doubt[0] - limit.CANCELLED * self.typical
        greater = trial.greater + doubt[1]
        if (
            self.constant is None
            and trial.lesser == 0
            and greater < -limit.CANCELLED * self.typical
        ):
            return math.inf
        return self.ratio(lesser, greater)

    def score(self, trial: Trial, doubt: tuple[float, float] = (0.0, 0.0)) -> float:
        """What the optimisers maximise: the log of the ratio, or the margin where it has none."""
        if not trial.usable:
            return FAILED
        ratio = self.guarded_ratio(trial, doubt)
        if ratio > 0:
            return min(math.log(ratio), _UNBOUNDED)
        slack = (self.constant or 1.0) * trial.greater - trial.lesser
        return _NEGATIVE - min(math.asinh(abs(slack) / (self.typical or 1.0)), _UNBOUNDED)

    @property
    def least_excess(self) -> float:
        """The ratio above which a stated constant fails, or 0 if it is hidden."""
        return (self.constant or 0.0) * (1 + self.tolerance)

    def exceeds_constant(self, ratio: float) -> bool:
        return self.constant is not None and ratio > self.least_excess


def _describe(error: Exception) -> str:
    text = str(error).strip().partition("\n")[0][:100]
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def _is_numerical(error: Exception) -> bool:
    if isinstance(error, ArithmeticError | np.linalg.LinAlgError):
        return True
    return isinstance(error, ValueError) and any(
        phrase in str(error) for phrase in ("math domain", "infs or NaNs", "expected a ")
    )
