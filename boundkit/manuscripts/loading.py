"""Open a manuscript. A chapter with no preamble is read through the file that inputs it."""

import os
import re
from pathlib import Path

from ..decoding import decoded
from ..errors import BoundkitError, unknown_name
from .source.expansion import LARGEST_SOURCE, Expansion

_PREAMBLE = re.compile(r"^[^%\n]*\\document(class|style)(?!.*\{subfiles\})", re.MULTILINE)


def expand(file: str) -> tuple[Expansion, set[str] | None]:
    """The source, and the files to report on if they are only part of it."""
    path = Path(file)
    if not path.is_file():
        siblings = map(str, path.parent.glob("*.tex")) if path.parent.is_dir() else ()
        raise BoundkitError(unknown_name("file", file, sorted(siblings)))
    if not _PREAMBLE.search(_text(path)):
        for root in _roots(path):
            whole = Expansion(os.path.join(os.path.dirname(file), root.name))
            if path.resolve() in whole.files:
                return whole, whole.read_within(path.resolve())
    return Expansion(file), None


def _text(path: Path) -> str:
    with path.open("rb") as stream:
        return decoded(stream.read(LARGEST_SOURCE))


def _roots(chapter: Path) -> list[Path]:
    """The documents beside it that name it, the one with most inputs first."""
    names = re.compile(rf"\\(input|include|subfile)\W+(\./)?{re.escape(chapter.stem)}\b")
    folder = chapter.parent.resolve()
    others = [
        p for p in sorted(folder.glob("*.tex")) if p.is_file() and p.resolve().parent == folder
    ]
    texts = {path: _text(path) for path in others}
    roots = [path for path, text in texts.items() if _PREAMBLE.search(text) and names.search(text)]
    return sorted(roots, key=lambda path: -texts[path].count(r"\in"))
