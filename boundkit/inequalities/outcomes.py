"""What the prover can answer about one link of a statement."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from .interpolant import Interpolant


@dataclass(frozen=True)
class Irrational:
    """A number such as sqrt(2): exactly, as text, and the nearest float."""

    text: str
    near: float


Witness = Mapping[str, Fraction | Irrational | tuple[Fraction, ...]]


@dataclass(frozen=True)
class Proved:
    """The link holds. The premises can be met, and both sides have a value wherever they are."""

    argument: tuple[str, ...]
    trusts: tuple[str, ...]


@dataclass(frozen=True)
class Counterexample:
    """Values that meet the premises and fail the link, and how that was `checked`."""

    witness: Witness
    left: float
    right: float
    checked: str
    function: Interpolant | None = None


@dataclass(frozen=True)
class Divergent:
    """No hidden constant will do along this curve, which meets the premises."""

    curve: str
    ratio: str | None  # how the ratio of the sides grows; None if the larger is not even positive


@dataclass(frozen=True)
class Contradictory:
    """No values meet the premises."""

    reason: str


@dataclass(frozen=True)
class Undecided:
    """Neither proved nor refuted.

    Attributes:
        applicable: false if the link is outside the prover's language, so that nothing was tried.
        undefined: a sentence on where a side has no value though the premises hold, if known.
    """

    reason: str
    applicable: bool = True
    undefined: str | None = None


Outcome = Proved | Counterexample | Divergent | Contradictory | Undecided
