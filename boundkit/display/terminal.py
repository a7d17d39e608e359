"""Blocks as plain text."""

import re
import textwrap
from collections.abc import Sequence

from .blocks import Block, Clauses, Detail, Fact, Grid, Section, Verbatim

WIDTH = 100
INDENT = "  "
# Users' text must not move the cursor or recolour the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def render_blocks(
    blocks: Sequence[Block],
    headline: str = "",
    *,
    preface: Sequence[Block] = (),
    verbose: bool = True,
) -> str:
    top = [*_lines(preface, "", verbose), *_wrap(headline, ""), ""]
    shown = _lines(blocks, "", verbose)
    if not verbose and shown != _lines(blocks, "", True):
        shown.append("(--verbose shows more)")
    return _join(top + shown)


def _join(lines: list[str]) -> str:
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in lines)).strip("\n")
    return _CONTROL.sub(lambda match: repr(match.group())[1:-1], text)


def _lines(blocks: Sequence[Block], indent: str, verbose: bool) -> list[str]:
    lines: list[str] = []
    for block in blocks:
        if isinstance(block, Detail):
            lines += _lines(block.blocks, indent, verbose) if verbose else []
            continue
        label = f"{block.label}: " if block.label else ""
        if isinstance(block, Section):
            inner = _lines(block.blocks, indent + INDENT, verbose)
            gap = [""] if verbose or inner else []
            lines += [*gap, *_wrap(block.label, indent), *inner, *gap]
        elif isinstance(block, Grid):
            lines += ["", *([indent + label] if label else []), *_grid(block, indent + INDENT), ""]
        elif isinstance(block, Fact | Clauses):
            lines += _wrap(label + block.text, indent)
        elif isinstance(block, Verbatim) and "\n" in block.text:
            lines += [indent + label, *textwrap.indent(block.text, indent + INDENT).splitlines()]
        else:
            lines.append(indent + label + block.text)  # unwrapped, so that it can be pasted
    return lines


def _wrap(text: str, indent: str) -> list[str]:
    return textwrap.wrap(
        text,
        WIDTH,
        initial_indent=indent,
        subsequent_indent=indent + 2 * INDENT,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _grid(grid: Grid, indent: str) -> list[str]:
    rows = [grid.headers, *grid.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        indent + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        for row in rows
    ]
