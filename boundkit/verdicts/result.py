"""The verdict on a sample, as it is returned and shown."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..display.blocks import Block
from .findings import Findings
from .outline import outline

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class CheckResult(Findings):
    """What measurements say about a bound."""

    def outline(self) -> list[Block]:
        return outline(self)

    def figure(self) -> "Figure | None":
        from .plot import draw

        return draw(self)
