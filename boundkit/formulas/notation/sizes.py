"""Values with their shapes, some of whose sizes are found only by how they are used."""

from dataclasses import dataclass
from itertools import count

from ..reading.lexemes import Place
from ..tree import Node, Symbol
from .affine import affine, as_node, difference
from .parsed import Shape
from .printing import plain
from .trees import free_symbols, substitute


@dataclass(frozen=True)
class Shaped:
    node: Node
    shape: Shape = ()
    is_row: bool = False  # the transpose of the vector `node`

    @property
    def rank(self) -> int:
        return len(self.shape)


def is_unknown(node: Node) -> bool:
    return isinstance(node, Symbol) and node.name.startswith("?")


class Sizes:
    """Unknown sizes are symbols whose names start with a question mark."""

    def __init__(self) -> None:
        self._numbers = count()
        self.found: dict[str, Node] = {}

    def unknown(self) -> Symbol:
        return Symbol(f"?{next(self._numbers)}")

    def known(self, node: Node) -> Node:
        while any(name in self.found for name in free_symbols(node)):
            node = substitute(node, self.found)
        return node

    def match(self, first: Node, second: Node) -> bool:
        """Make two sizes equal, if they can be."""
        first, second = self.known(first), self.known(second)
        if not difference(first, second):
            return True
        for one, other in ((first, second), (second, first)):
            if isinstance(one, Symbol) and is_unknown(one) and one.name not in free_symbols(other):
                self.found[one.name] = as_node(affine(other))
                return True
        return False

    def require(self, first: Shaped, second: Shaped, place: Place, verb: str) -> None:
        """`verb` has two gaps, as in "{} cannot be added to {}"."""
        is_alike = (first.rank, first.is_row) == (second.rank, second.is_row)
        if not is_alike or not all(map(self.match, first.shape, second.shape)):
            raise place.error(verb.format(self.words(first), self.words(second)) + ".")

    def words(self, value: Shaped) -> str:
        sizes = [self.known(size) for size in value.shape]
        noun = "row vector" if value.is_row else ("scalar", "vector", "matrix")[value.rank]
        if not sizes or any(map(is_unknown, sizes)):
            return f"a {noun}"
        return f"a {noun} of size {' × '.join(map(plain, sizes))}"
