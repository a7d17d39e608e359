"""What a tree alone forgets of its text: how a name was written, and what else it could mean."""

from dataclasses import dataclass
from enum import Enum, auto

from .tree import Node, Symbol


@dataclass(frozen=True, eq=False)
class WrittenSymbol(Symbol):
    """A symbol with its author's LaTeX. It equals any other symbol of its name."""

    latex: str = ""  # empty if the author's form needs more than amsmath and amssymb
    function: str = ""  # f, if the symbol was written f(x)
    before: str = ""  # the bracket right after it, which was read as a factor
    look: str | None = None  # the fonts and inner brackets of LaTeX, which the name leaves out

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Symbol) and other.name == self.name

    __hash__ = Symbol.__hash__


class Ambiguity(Enum):
    """The kinds of notation that can be read in two ways."""

    SLASH_AFTER_FUNCTION = auto()  # log p/n
    SLASH_AFTER_LOG_OF_NUMBER = auto()  # log 2/δ
    LONG_ARGUMENT = auto()  # log n d
    SHORT_ARGUMENT = auto()  # log n √d
    LONG_DENOMINATOR = auto()  # 1/2n
    SHORT_DENOMINATOR = auto()  # 1/ε log n
    POWER_OF_LOGARITHM = auto()  # log(nd)^2
    FRACTION_IN_EXPONENT = auto()  # n^1/2
    CALL_AS_SYMBOL = auto()  # σ(n)
    # For the rest, the other reading is no formula in the same symbols.
    WORD = auto()  # nd
    MUCH_LESS = auto()  # d ≪ n
    OTHER = auto()  # T(n/2), where T may be a function


class Doubt(str):
    """A warning that the text may mean something else than the tree that was built from it."""

    kind: Ambiguity = Ambiguity.OTHER
    word: str = ""  # the name that may be a product
    # Each side as it was read, and as it is if all notation of this kind is read the other way.
    readings: tuple[tuple[Node, Node], ...] = ()
