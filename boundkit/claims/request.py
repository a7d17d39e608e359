"""What the caller asked of a run, and the command that asks it again."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..budget import Budget, as_budget, as_seed
from ..errors import BoundkitError
from ..formulas.rate import Rate, rate
from ..replay import command_line, python_call
from ..statements.declaration import Declaration
from ..statements.overrides import as_text


@dataclass(frozen=True)
class Request:
    """The options of one `verify` or `audit` that can change its numbers."""

    seed: int
    budget: Budget
    experiment: str | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    bound: Rate | None = None

    @classmethod
    def of(
        cls,
        *,
        rng: Any,
        budget: str,
        experiment: str | None = None,
        set: Mapping[str, Any] | None = None,
        bound: Any = None,
    ) -> "Request":
        if set is not None and not isinstance(set, Mapping):
            raise BoundkitError(f"set takes a dict, such as {{'n': '10:1e6'}}, not {set!r}.")
        if experiment is not None and not isinstance(experiment, str):
            raise BoundkitError(f"experiment takes a check's name, not {experiment!r}.")
        other = None if bound is None else rate(bound)
        return cls(as_seed(rng), as_budget(budget), experiment, dict(set or {}), other)

    def replay(self, claim: Declaration) -> str:
        """A command, or a Python call for a claim that lives in no file."""
        settings = {name: as_text(value) for name, value in self.settings.items()}
        bound = None if self.bound is None else str(self.bound)
        budget = None if self.budget is Budget.STANDARD else self.budget.value
        options = {"experiment": self.experiment, "bound": bound, "budget": budget}
        options = {name: value for name, value in options.items() if value is not None}
        if claim._file is None:
            given = {**options, **({"set": settings} if settings else {}), "rng": self.seed}
            return python_call("claim.verify", [], given)
        pairs = [f"{name}={text}" for name, text in settings.items()]
        return command_line(
            "verify", [address(claim)], {**options, "set": pairs, "seed": self.seed}
        )

    def replay_audit(self, source: str) -> str:
        if not source:
            return python_call(
                "bk.audit", ["claims"], {"budget": str(self.budget), "rng": self.seed}
            )
        budget = None if self.budget is Budget.STANDARD else self.budget.value
        return command_line("audit", [source], {"budget": budget, "seed": self.seed})


def address(claim: Declaration) -> str:
    """What `boundkit verify` calls this claim."""
    if not claim._file:
        return claim.id
    path = Path(os.path.abspath(claim._file))
    return (
        f"{path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path}::{claim.id}"
    )
