"""The one exception family, and the wording shared by its messages."""

import difflib
from collections.abc import Iterable


class BoundkitError(Exception):
    """Bad input. The message says what is wrong, where, and what to do about it."""


class FormulaError(BoundkitError):
    """A formula or condition cannot be read or evaluated."""


class TableError(BoundkitError):
    """A table cannot be read, or does not hold what the check needs."""


class HypothesisError(BoundkitError):
    """A setting lies outside a claim's hypotheses, so the claim says nothing there."""


class ExperimentError(BoundkitError):
    """A user's function raised, or returned something that is not a measurement."""


class WorkerDiedError(ExperimentError):
    """A worker process ended in the middle of its work."""


class ClusterError(BoundkitError):
    """A Dask cluster cannot do the work, through no fault of any claim."""


class StoreError(BoundkitError):
    """A store of measurements cannot be opened or written."""


def unknown_name(kind: str, name: str, known: Iterable[str], *, place: str = "") -> str:
    """Word the complaint about a name that does not exist, suggesting the nearest that does."""
    names = list(known)
    by_folded_case = {option.casefold(): option for option in names}
    nearest = difflib.get_close_matches(name.casefold(), by_folded_case, n=1, cutoff=0.4)
    message = f"Unknown {kind} '{name}'{f' in {place}' if place else ''}."
    if nearest:
        message += f" Did you mean '{by_folded_case[nearest[0]]}'?"
    if 0 < len(names) <= 30:
        message += f" Available: {', '.join(names)}."
    return message
