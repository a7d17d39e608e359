"""Show blocks and save figures. Nothing here knows a result or a claim."""

from . import blocks as blocks
