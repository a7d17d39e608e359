"""How a manuscript is named on a command line: "paper.tex", or "paper.tex::LABEL"."""

import os
from collections.abc import Sequence

from ..errors import BoundkitError


def is_manuscript(address: str) -> bool:
    return address.partition("::")[0].lower().endswith((".tex", ".ltx"))


def manuscript_and_claim_files(names: Sequence[str]) -> tuple[str, list[str]]:
    """The one manuscript, and the Python files that its comments may run."""
    manuscripts = [name for name in names if is_manuscript(name)]
    if len(manuscripts) != 1:
        raise BoundkitError(
            f"Name one manuscript at a time, not {len(manuscripts)}. "
            "Its main file brings in those that it inputs."
        )
    files = [name for name in names if not is_manuscript(name)]
    for file in files:
        if not (file.endswith(".py") and os.path.isfile(file)):
            raise BoundkitError(
                f"'{file}' is not a Python file. Beside a manuscript, name only its claim files."
            )
    return manuscripts[0], files
