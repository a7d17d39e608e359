"""How formulas and assumptions were read, as the symbolic commands echo it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..display.blocks import Block, Formula

if TYPE_CHECKING:
    from .rate import Condition, Rate


def echo_rate(label: str, rate: "Rate") -> list[Block]:
    named = reversed(rate.definitions.items())
    return [
        Formula(label, str(rate), rate.latex()),
        *(Formula(f"with {name}", str(part), part.latex()) for name, part in named),
    ]


def echo_conditions(label: str, conditions: Sequence["Condition"]) -> list[Block]:
    if not conditions:
        return []
    latex = r",\quad ".join(condition.latex() for condition in conditions)
    return [Formula(label, ", ".join(map(str, conditions)), latex)]
