"""The signs that join two formulas."""

from dataclasses import dataclass
from typing import Literal

from .tree import Node

Sign = Literal["<", "<=", ">", ">=", "=="]
Direction = Literal["upper", "lower", "two-sided"]


@dataclass(frozen=True)
class Link:
    """What stands before the right side of a relation."""

    left: Node
    sign: Sign
    hidden_constant: bool
    warnings: tuple[str, ...] = ()  # about the left side alone
    limit: bool = False  # the left side tends to the right, or to infinity if the sign is >=

    @property
    def direction(self) -> Direction | None:
        if self.sign == "==":
            return "two-sided" if self.hidden_constant else None
        return "upper" if self.sign.startswith("<") else "lower"
