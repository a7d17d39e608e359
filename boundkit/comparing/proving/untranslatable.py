"""Why an expression has no translation in the case at hand."""

from typing import Any


class UnknownSignError(Exception):
    """The translation depends on which of two quantities is larger."""

    def __init__(self, first: Any, second: Any) -> None:
        self.first, self.second = first, second


class UndefinedError(Exception):
    """The expression has no real value in this case."""


class UnsupportedError(Exception):
    """Nothing is known about the expression, not even its sign."""
