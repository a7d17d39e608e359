"""Stacking and saving figures.

Figures are built without pyplot, so that drawing needs no display and leaves no global state.
"""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import BoundkitError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FORMATS = (".png", ".svg", ".pdf")
DPI = 130


@contextmanager
def drawing() -> Iterator[None]:
    """Settings under which a figure can always be made and saved, whatever the user's are."""
    # Matplotlib refuses to load under a backend that it does not know, and we need none.
    backend = os.environ.pop("MPLBACKEND", None)
    try:
        import matplotlib
    finally:
        os.environ.update({"MPLBACKEND": backend} if backend else {})
    # LaTeX would run on users' labels. A label in a script that the font lacks is drawn as boxes.
    with matplotlib.rc_context({"text.usetex": False}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"Glyph \d+|Matplotlib currently does not support")
        yield


def check_destination(path: str | PathLike[str]) -> None:
    """Refuse a plot file that cannot be written, before any time is spent measuring."""
    target = Path(path)
    if target.suffix.lower() not in FORMATS:
        raise BoundkitError(f"Cannot write the plot '{path}': end it in {', '.join(FORMATS)}.")
    if not target.parent.is_dir():
        raise BoundkitError(f"Cannot write the plot '{path}': no folder '{target.parent}'.")


def save(figure: Figure | None, path: str | PathLike[str]) -> None:
    check_destination(path)
    if figure is None:
        raise BoundkitError(f"This result has nothing to plot, so '{path}' was not written.")
    try:
        figure.savefig(path, dpi=DPI)
    except OSError as error:
        raise BoundkitError(f"Cannot write the plot '{path}': {error.strerror}.") from error


def stacked(figures: list[Figure]) -> Figure | None:
    """Several figures, one above the other."""
    from matplotlib.figure import Figure
    from matplotlib.image import imread

    if len(figures) <= 1:
        return figures[0] if figures else None
    # Matplotlib cannot move axes between figures, so each is pasted as a picture.
    pictures = []
    for figure in figures:
        buffer = io.BytesIO()
        figure.savefig(buffer, format="png", dpi=DPI)
        buffer.seek(0)
        pictures.append(imread(buffer))
    width = max(picture.shape[1] for picture in pictures)
    height = sum(picture.shape[0] for picture in pictures)
    page = Figure(figsize=(width / DPI, height / DPI), dpi=DPI)
    top = height
    for picture in pictures:
        rows, columns = picture.shape[:2]
        top -= rows
        axes = page.add_axes((0, top / height, columns / width, rows / height))
        axes.imshow(picture, interpolation="none")
        axes.set_axis_off()
    return page
