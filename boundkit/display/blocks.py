"""The pieces that outlines are made of. All text is plain; each view escapes it for itself."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Fact:
    """A labelled sentence, such as "Scope: n from 10 to 1e6"."""

    label: str
    text: str


@dataclass(frozen=True)
class Formula:
    """Typeset where the view can, and shown as `text` where it cannot."""

    label: str
    text: str
    latex: str


@dataclass(frozen=True)
class Clauses:
    """Formulas that read as one sentence: "a, b and c". Their labels follow them in brackets."""

    label: str
    formulas: tuple[Formula, ...]

    def endings(self) -> list[str]:
        """What follows each formula."""
        joints = [", "] * (len(self.formulas) - 2) + [" and ", "."]
        names = [f" ({formula.label})" if formula.label else "" for formula in self.formulas]
        return [name + joint for name, joint in zip(names, joints[-len(names) :], strict=True)]

    @property
    def text(self) -> str:
        return "".join(f.text + end for f, end in zip(self.formulas, self.endings(), strict=True))


@dataclass(frozen=True)
class Verbatim:
    """Text whose spacing matters: a command, a matrix."""

    label: str
    text: str


@dataclass(frozen=True)
class Grid:
    """A small table of cells that are already formatted."""

    label: str
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Section:
    """Blocks that belong together under a heading."""

    label: str
    blocks: Sequence["Block"]


@dataclass(frozen=True)
class Detail:
    """Blocks that a command prints only with `--verbose`. Other views always show them."""

    blocks: Sequence["Block"]


Block = Fact | Formula | Clauses | Verbatim | Grid | Section | Detail


def flattened(blocks: Sequence[Block]) -> list[Block]:
    """The same blocks, with each `Detail` replaced by what it holds."""
    return [
        inner
        for block in blocks
        for inner in (flattened(block.blocks) if isinstance(block, Detail) else [block])
    ]


def number(value: float, digits: int = 3) -> str:
    """A number as a person would write it: 12000, 0.0312, 1.5e-7."""
    if float(value).is_integer() and abs(value) < 1e6:
        return str(int(value))
    rounded = float(f"{value:.{digits}g}")
    if 1 <= abs(rounded) < 1e6:
        return f"{rounded:g}"
    mantissa, _, exponent = f"{value:.{digits}g}".partition("e")
    return f"{mantissa}e{int(exponent)}" if exponent else mantissa
