"""Values of a lemma's variables, and what is certain there."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from .evaluating.reals import UNKNOWN, Real


class Status(Enum):
    FAILS = auto()
    HOLDS = auto()
    UNMET = auto()  # a premise is false here
    UNDEFINED = auto()  # the premises hold, and a side has no value
    UNKNOWN = auto()


@dataclass(frozen=True)
class Instance:
    """Values of a lemma's variables, and what is certain of one link there."""

    status: Status
    values: Mapping[str, Any] = field(default_factory=dict)  # arrays of `Real`, and sizes
    lesser: Real = UNKNOWN  # of matrices or vectors, the entry or the direction that decides
    greater: Real = UNKNOWN
    where: str = ""  # which entry or direction that is
    method: str = ""

    @property
    def ratio(self) -> float:
        return float(self.lesser / self.greater)

    @property
    def is_outside_a_domain(self) -> bool:
        """A side has no value, and not just for being at the edge of a domain, as 1/0 is."""
        return self.status is Status.UNDEFINED and self.lesser.value.kind == "outside"
