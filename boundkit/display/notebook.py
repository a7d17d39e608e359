"""Blocks as a notebook shows them: typeset maths, tables and the plot."""

from collections.abc import Sequence
from typing import Any

from .blocks import Block
from .html import picture, templates


def render_blocks(blocks: Sequence[Block], *, heading: Any = None, draw: Any = lambda: None) -> str:
    """A cell's HTML. The `heading` is a result, whose preface and verdict go on top."""
    template = templates().get_template("cell.jinja")
    return template.render(blocks=blocks, result=heading, plot=picture(draw))
