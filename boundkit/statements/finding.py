"""How to word a failure, should the checks find one."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal

from ..errors import BoundkitError, unknown_name

MEANINGS = {
    "firm": "false under every reasonable reading",
    "conditional": "false only under a reconstructed reading",
    "edge": "false only in a range that the source plainly does not intend; not an error",
}


@dataclass(frozen=True)
class Finding:
    """The author's account of a claim's failure, shown only if a check does fail.

    It never sets a verdict.

    Args:
        kind: "firm", "conditional" (on a reconstruction) or "edge" (a harmless edge case).
        what: What goes wrong, in a sentence.
        affects: Which conclusions of the source this touches.
    """

    kind: Literal["firm", "conditional", "edge"]
    what: str
    _: KW_ONLY
    affects: str = ""

    def __post_init__(self) -> None:
        if self.kind not in MEANINGS:
            raise BoundkitError(unknown_name("kind of finding", str(self.kind), MEANINGS))
