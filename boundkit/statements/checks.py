"""The kinds of evidence that can be attached to a statement. Declarations only."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from ..errors import BoundkitError
from ..formulas.keywords import argument_name
from ..formulas.rate import Condition, Rate
from .parameters import Axis, Derived, Parameter, Sought
from .statement import Statement

# Only "main" checks set a claim's verdict. The others are shown beside it.
Role = Literal["main", "conditional", "edge", "derivation"]


@dataclass(frozen=True, kw_only=True, eq=False)
class Check:
    name: str
    statement: Statement
    role: Role = "main"
    reason: str = ""  # why it does not set the verdict
    description: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Experiment(Check):
    function: Callable[..., Any]
    parameters: Mapping[str, Parameter]
    trials: int | None
    block: int | None
    clustered: bool
    exact: bool
    grid: bool | None
    rays: tuple[Mapping[str, float], ...] | None
    memory: Rate | None
    cost: Rate | None = None
    # The parameters that are spaces, and those derived from them. They are not in `parameters`.
    sought: Mapping[str, Sought | Derived] = field(default_factory=dict)
    changed: frozenset[str] = frozenset()  # the parameters that the caller set
    replaced: Statement | None = None  # the claim's own, where the caller gave another bound

    @property
    def declared(self) -> dict[str, Parameter]:
        """Every parameter, the sought ones too."""
        return {**self.parameters, **self.sought}

    @property
    def axes(self) -> dict[str, Axis]:
        return {name: item for name, item in self.parameters.items() if isinstance(item, Axis)}

    @property
    def own_rate(self) -> Rate:
        """The rate that the claim itself states on the side that is being tested."""
        own = self.replaced or self.statement
        return (own if own.direction == self.statement.direction else self.statement).bound().rate


@dataclass(frozen=True, kw_only=True, eq=False)
class Search(Check):
    sides: Callable[..., Any]
    over: Any
    options: Mapping[str, Any]

    @property
    def constant(self) -> float | None:
        return self.statement.constant


@dataclass(frozen=True, kw_only=True, eq=False)
class LemmaCheck(Check):
    """A statement that is tested from its text, which is `statement.written`."""

    given: tuple[str, ...]
    macros: str | None


@dataclass(frozen=True, kw_only=True, eq=False)
class Derivation(Check):
    combined: Rate  # what the cited statements give
    target: Rate
    assume: tuple[Condition, ...]
    uses: tuple[str, ...]
    up_to_logs: bool


def role_of(conditional: str, edge_case: str) -> tuple[Role, str]:
    if conditional and edge_case:
        raise BoundkitError("A check is either conditional or an edge case, not both.")
    if conditional:
        return "conditional", conditional
    return ("edge", edge_case) if edge_case else ("main", "")


def name_of(function: Callable[..., Any]) -> str:
    name = getattr(getattr(function, "func", function), "__name__", "main")
    return name.strip("_<>").replace("_", "-") or "main"


def description_of(function: Callable[..., Any]) -> str:
    """The first paragraph of the function's docstring."""
    text = inspect.getdoc(getattr(function, "func", function)) or ""
    return " ".join(text.split("\n\n")[0].split())


def annotation_of(function: Callable[..., Any], name: str) -> str:
    """The name of the type that the function declares for an argument, or ""."""
    argument = inspect.signature(function).parameters.get(argument_name(name))
    if argument is None or argument.annotation is inspect.Parameter.empty:
        return ""
    return getattr(argument.annotation, "__name__", str(argument.annotation))
