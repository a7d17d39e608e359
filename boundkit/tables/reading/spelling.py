"""Which columns a name could mean."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache

from ...formulas.reading.read import symbol_name

_UNIT = re.compile(r"\s*[(\[][^()\[\]]*[)\]]$")


@lru_cache(maxsize=4096)
def _spelled(name: str) -> str:
    symbol = symbol_name(name.replace("$", ""))
    return re.sub(r"[\s.-]+", "_", unicodedata.normalize("NFKC", symbol))


def _folded(name: str) -> str:
    # Lower case first, so that SIGMA and Σ both meet sigma.
    return _spelled(name.lower()).casefold().replace("_", "")


_SPELLINGS: tuple[Callable[[str], str], ...] = (str, _spelled, _folded)


def same_names(name: str, columns: Iterable[str]) -> list[str]:
    """The columns that differ least from `name`: not at all, in spelling, or in letter case."""
    return _closest(name, [{column: column for column in columns}])


def matching(name: str, columns: Iterable[str]) -> list[str]:
    """As `same_names`, but `time` also finds `time (s)` and `config.time`."""
    whole = {column: column for column in columns}
    bare = {column: _UNIT.sub("", column).rpartition(".")[2] for column in whole}
    return _closest(name, [whole, bare])


def _closest(name: str, forms: list[dict[str, str]]) -> list[str]:
    for spell in _SPELLINGS:
        for form in forms:
            found = [column for column, text in form.items() if text and spell(text) == spell(name)]
            if found:
                return found
    return []
