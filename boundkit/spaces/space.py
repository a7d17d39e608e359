"""A space is a recipe that turns coordinates into a value which meets a premise.

One recipe runs in floating point and, on object arrays of SymPy numbers, exactly.
"""

from __future__ import annotations

import functools
import inspect
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..errors import BoundkitError, unknown_name
from .draws import Drawer, any_style
from .slots import Coordinates, FilledSlot, Kind, Slot

Fill = Callable[[Slot], np.ndarray]
Spaces = Mapping[Any, "Space"]  # a key is a name, or a tuple of names that unpacks a tuple


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    """The values that one variable may take. Make one with the functions of `bk.spaces`."""

    _label: str
    _recipe: Callable[[Builder], Any]
    _shared: bool = False  # every use within one instance gives the same value

    def __repr__(self) -> str:
        return self._label

    def draw(self, rng: Any = None) -> Any:
        """One random value. Degenerate values come up often, on purpose.

        Args:
            rng: A seed or a NumPy generator.
        """
        return draw({"value": self}, rng)["value"]


# A size, limit or radius: a number, an earlier variable's name, a function of earlier
# variables, or a space.
SpaceArgument = float | str | Callable[..., Any] | Space


def draw(over: Spaces, rng: Any = None) -> dict[str, Any]:
    """One random value for each variable. They are often aligned with each other, on purpose.

    Args:
        over: Each variable's space, by name.
        rng: A seed or a NumPy generator.
    """
    generator = np.random.default_rng(rng)
    return realise(checked(over), {}, Drawer(generator, any_style(generator))).values


def checked(over: Any) -> Spaces:
    """Refuse anything but a mapping from names to spaces."""
    example = "such as {'A': bk.spaces.psd(3)}"
    if not isinstance(over, Mapping) or not over:
        raise BoundkitError(f"`over` must map each variable's name to its space, {example}.")
    for key, space in over.items():
        if not all(isinstance(name, str) for name in names_in(key)):
            raise BoundkitError(f"`over` has the key {key!r}, where a variable's name belongs.")
        if not isinstance(space, Space):
            raise BoundkitError(
                f"`over` gives {key!r} the value {space!r}, which is not a space, {example}. "
                "For fixed values use bk.spaces.choice([...])."
            )
    return over


def names_in(key: Any) -> tuple[str, ...]:
    return key if isinstance(key, tuple) else (key,)


@dataclass
class Instance:
    """The values of all variables, and the coordinates that they were built from."""

    given: Coordinates
    fill: Fill
    exact: bool
    point: Coordinates = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)
    origins: dict[str, tuple[Space, Builder]] = field(default_factory=dict)
    shared: dict[Space, Any] = field(default_factory=dict)
    read: set[str] = field(default_factory=set)  # variables that later spaces depend on


def realise(over: Spaces, point: Coordinates, fill: Fill, *, exact: bool = False) -> Instance:
    """Build every variable in order. `fill` supplies the coordinates that `point` lacks."""
    instance = Instance(point, fill, exact)
    for key, space in over.items():
        if isinstance(key, str):
            builder = Builder(instance, key)
            instance.values[key] = builder.build(space)
            instance.origins[key] = space, builder
            continue
        value = Builder(instance, ",".join(key)).build(space)
        if not isinstance(value, tuple) or len(value) != len(key):
            raise BoundkitError(f"{space} does not give the {len(key)} values {', '.join(key)}.")
        instance.values.update(zip(key, value, strict=True))
    return instance


@dataclass(slots=True)
class Builder:
    """What a recipe may ask for: coordinates, earlier variables and arithmetic."""

    instance: Instance
    path: str
    centre: Builder | None = None  # coordinates are then offsets from that builder's
    distance: Any = 0
    limits: tuple[Any, Any] = (-math.inf, math.inf)  # that hypotheses put on a single number

    def build(self, space: Space) -> Any:
        if not space._shared:
            return space._recipe(self)
        if space not in self.instance.shared:
            self.instance.shared[space] = space._recipe(self)
        return self.instance.shared[space]

    def narrowed(self, low: Any, high: Any, *, whole: bool = False) -> tuple[Any, Any]:
        """The range within the hypotheses' limits. If nothing is left of it, the whole range."""
        bottom, top = max(low, self.limits[0]), min(high, self.limits[1])
        if whole:
            bottom, top = math.ceil(bottom), top if top == math.inf else math.floor(top)
        return (bottom, top) if bottom <= top else (low, high)

    def child(self, label: str) -> Builder:
        centre = self.centre and self.centre.child(label)
        return Builder(self.instance, f"{self.path}/{label}", centre, self.distance)

    def numbers(self, label: str, slot: Slot) -> Any:
        """The coordinates in one slot: an array, or a number if the slot has no shape."""
        if self.centre is None:
            return self._own(label, slot)
        base = self.centre.numbers(label, slot)
        if slot.discrete:
            return base
        kind = Kind.SYMMETRIC if slot.kind is Kind.SYMMETRIC else Kind.ENTRIES
        step = self.distance * self._own(label, Slot(kind, slot.shape))
        moved = base + step if slot.linear else base * (1 + step + step * step / 2)  # positive
        if slot.low > -math.inf:
            moved = np.maximum(moved, self.number(slot.low))
        return np.minimum(moved, self.number(slot.high)) if slot.high < math.inf else moved

    def _own(self, label: str, slot: Slot) -> Any:
        key, instance = f"{self.path}:{label}", self.instance
        block = instance.point.get(key) or instance.given.get(key)
        if block is None or block.slot != slot:
            if block and block.slot.kind is slot.kind and len(block.slot.shape) == len(slot.shape):
                block = block.refitted(slot)
            else:
                block = FilledSlot(slot, instance.fill(slot))
        instance.point[key] = block
        if slot.discrete:
            return int(block.numbers)
        return self.number(block.numbers if slot.shape else block.numbers[()])

    @property
    def rewritable(self) -> bool:
        return self.centre is None and not self.instance.exact

    def rewrite(self, label: str, numbers: np.ndarray) -> None:
        """Swap a slot's coordinates for better ones that give the same value."""
        key = f"{self.path}:{label}"
        self.instance.point[key] = self.instance.point[key].moved(numbers)

    def number(self, value: Any) -> Any:
        """A number or array in the arithmetic in use. Exactly, 0.1 means one tenth."""
        if not self.instance.exact:
            return value
        from .rationals import as_exact

        return as_exact(value)

    def sqrt(self, value: Any) -> Any:
        if not self.instance.exact:
            return math.sqrt(value)
        import sympy

        return sympy.sqrt(value)

    def variable(self, name: str) -> Any:
        if name not in self.instance.values:
            place = f"the space of '{self.owner}', which can only use the variables before it"
            raise BoundkitError(unknown_name("variable", name, self.instance.values, place=place))
        self.instance.read.add(name)
        return self.instance.values[name]

    def arguments(self, function: Callable[..., Any]) -> dict[str, Any]:
        """The earlier variables that a function's parameters name."""
        return {name: self.variable(name) for name in required_names(function)}

    def resolve(self, label: str, parameter: SpaceArgument) -> Any:
        if isinstance(parameter, str):
            return self.variable(parameter)
        if isinstance(parameter, Space):
            return self.child(label).build(parameter)
        if callable(parameter):
            return self.number(parameter(**self.arguments(parameter)))
        return self.number(parameter)

    def whole(self, label: str, parameter: SpaceArgument) -> int:
        if isinstance(parameter, int):
            return parameter
        value = self.resolve(label, parameter)
        if type(value) is int and value >= 0:
            return value
        if np.ndim(value) or value != int(value) or value < 0:
            raise BoundkitError(f"The space of '{self.owner}' got {value} for the size {label}.")
        return int(value)

    @property
    def owner(self) -> str:
        return self.path.partition("/")[0]


@functools.lru_cache(maxsize=1024)
def required_names(function: Callable[..., Any]) -> tuple[str, ...]:
    parameters = inspect.signature(function).parameters.values()
    return tuple(
        parameter.name
        for parameter in parameters
        if parameter.default is parameter.empty
        and parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY)
    )
