"""What the report and notebooks share: escaping templates, typeset maths and inline pictures.

Maths and plots go in as images, so that nothing in a user's text can become markup.
"""

from __future__ import annotations

import base64
import io
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

import jinja2

from .blocks import Formula, number
from .figures import drawing

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MATHS_SIZE = 17
PLOT_DPI = 90


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("boundkit.display"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "typeset": typeset,
        "number": number,
        "kind": lambda block: type(block).__name__,
    }
    return environment


@cache
def typeset(formula: Formula) -> str | None:
    """The formula as an image's address, or None where its plain text must do."""
    from ziamath.config import config
    from ziamath.zmath import Latex

    if formula.latex.startswith(r"\text{") and "\\" in formula.text:
        return None  # not maths that we trust, and its escapes would only clutter it
    config.precision = 1
    try:
        svg = Latex(formula.latex, size=MATHS_SIZE).svg()
    except Exception:  # the typesetter has no exception family of its own
        return None
    return _address("image/svg+xml", svg.encode())


def picture(draw: Callable[[], Figure | None]) -> str | None:
    """The figure that `draw` makes, as an image's address."""
    from PIL import Image

    with drawing():
        from matplotlib.backends.backend_agg import FigureCanvasAgg

        if (figure := draw()) is None:
            return None
        # `savefig` would draw twice, and write four times the bytes that a palette needs.
        figure.set_dpi(PLOT_DPI)
        pixels, size = FigureCanvasAgg(figure).print_to_buffer()
    image = Image.frombytes("RGBA", size, pixels).convert("RGB")
    buffer = io.BytesIO()
    image.quantize(method=Image.Quantize.FASTOCTREE).save(buffer, format="png")
    return _address("image/png", buffer.getvalue())


def _address(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"
