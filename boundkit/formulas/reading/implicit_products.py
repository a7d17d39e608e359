r"""Read a run of factors, in which slashes and functions may lack brackets: `d \log nd / 2n`.

Where habit allows two readings, the likelier is taken with a warning that shows both. Where
neither is likelier, the run is refused.
"""

from collections.abc import Iterable
from dataclasses import replace

from ..tree import ONE, Apply, Constant, Number, Symbol, is_a
from ..written import Ambiguity
from .lexemes import Gap, Queue
from .subtrees import Head, Piece, combined, multiplied
from .tokens import Token

_RunEntry = Piece | Head | Token
_LOGARITHMS = ("log", "ln", "lg")


def read_run(items: Iterable[_RunEntry]) -> Piece:
    return _Run(items).product()


class _Run(Queue[_RunEntry]):
    def product(self) -> Piece:
        """`a*b/c/d*f` is one fraction and a factor, as it would be set."""
        done: list[Piece] = []
        above, below = [self._factor()], []
        while self:
            if self._skip("SLASH"):
                below.append(self._denominator(above))
                continue
            if below:
                done.append(_over(multiplied(above), multiplied(below)))
                above, below = [], []
            if not self._skip("TIMES"):
                self._check_product(above[-1] if above else done[-1])
            above.append(self._factor())
        last = _over(multiplied(above), multiplied(below)) if below else multiplied(above)
        return multiplied([*done, last])

    def _skip(self, kind: str) -> bool:
        found = _is_token(self.peek(), kind)
        if found:
            self.popleft()
        return found

    def _adjacent(self) -> Piece | None:
        """The next factor, if no sign comes first and it is not a function."""
        item = self.peek()
        return item if isinstance(item, Piece) and item.first.type != "FUNCTION" else None

    def _check_product(self, previous: Piece) -> None:
        item = self[0]
        first = item if isinstance(item, Token) else item.first
        if first.gap == Gap.BREAK:
            raise first.place.error(r"a sign is missing after the break. For a product, use \cdot.")
        if _is_literal(previous) and isinstance(item, Piece) and _is_literal(item):
            raise first.place.error("a sign is missing between two numbers.")

    def _factor(self) -> Piece:
        item = self.popleft()
        if isinstance(item, Token):
            return combined("neg", item, self._factor()) if item.text == "-" else self._factor()
        if isinstance(item, Piece):
            return item
        if not self or isinstance(self[0], Token) or item.first.text in ("min", "max"):
            raise item.first.place.error(f"{item.first.text} needs its argument, in brackets.")
        if isinstance(self[0], Head) or self._adjacent() is None:
            return item(self._factor())
        return self._applied(item)

    def _applied(self, head: Head) -> Piece:
        """A function takes the letters and numbers after it, up to a visible space."""
        taken = [self._factor()]
        while (following := self._adjacent()) and _continues(taken, following):
            self._check_product(taken[-1])
            taken.append(self._factor())
        argument, place = multiplied(taken), head.first.place
        if len(taken) > 1 and not _is_one_word(taken):
            other = f"{head(taken[0])}*{multiplied(taken[1:])}"
            if any(map(_is_decay, taken[1:])):
                raise place.error(f"this may be {head(argument)} or {other}. Add brackets.")
            message = f"read as {head(argument)}; for {other}, add brackets."
            if place.doubt(message, Ambiguity.LONG_ARGUMENT):
                return multiplied([head(taken[0]), *taken[1:]])
        if _is_token(self.peek(), "SLASH") and _is_simple(taken[-1]):
            return self._applied_before_slash(head, argument)
        if (following := self._adjacent()) and following.first.gap < Gap.BREAK:
            message = f"read as {head(argument)} times {following}; brackets would settle it."
            if following.first.gap == Gap.VISIBLE:
                place.warn(message)
            elif place.doubt(message, Ambiguity.SHORT_ARGUMENT):
                return head(multiplied([argument, self._factor()]))
        return head(argument)

    def _applied_before_slash(self, head: Head, argument: Piece) -> Piece:
        """log p/n is nearly always (log p)/n, and log 2/δ is log(2/δ); log T/δ may be either."""
        slash, below = self[0], self.peek(1)
        if not isinstance(below, Piece) or below.first.type == "FUNCTION":
            return head(argument)
        place = head.first.place
        is_logarithm = head.first.text in _LOGARITHMS
        is_number = isinstance(argument.node, Number)
        is_small = below.node in (Symbol("delta"), Symbol("epsilon"))
        if is_logarithm and (argument.node == ONE or (is_number and is_small)):
            self.popleft()
            denominator = self._denominator([argument])
            value = head(_over(argument, denominator))
            message = f"read as {value}; for {head(argument)}/{below}, add brackets."
            if argument.node == ONE:  # nobody writes log(1) for 0
                place.warn(message)
            elif place.doubt(message, Ambiguity.SLASH_AFTER_LOG_OF_NUMBER):
                return _over(head(argument), denominator)
            return value
        outside, inside = _over(head(argument), below), head(_over(argument, below))
        if is_logarithm and (is_small or is_number):
            raise place.error(f"this may be {inside} or {outside}. Add brackets.")
        if not (isinstance(slash, Token) and slash.gap >= Gap.VISIBLE):
            message = f"read as {outside}; for {inside}, add brackets."
            if place.doubt(message, Ambiguity.SLASH_AFTER_FUNCTION):
                self.popleft()
                return head(_over(argument, self._denominator([argument])))
        return head(argument)

    def _denominator(self, above: list[Piece]) -> Piece:
        """A slash takes the factors after it, up to a function or a visible space."""
        taken = [self._factor()]
        while (following := self._adjacent()) and following.first.gap < Gap.VISIBLE:
            if is_a(following.node, "div") and not following.bracketed:
                break
            self._check_product(taken[-1])
            taken.append(self._factor())
        below, first = multiplied(taken), taken[0].first
        place = first.place
        if len(taken) > 1:
            top = multiplied(above)
            other = multiplied([_over(top, taken[0]), *taken[1:]])
            message = f"read as {_over(top, below)}; for {other}, add brackets."
            if place.doubt(message, Ambiguity.LONG_DENOMINATOR):
                self.extendleft(reversed([replace(first, type="TIMES"), *taken[1:]]))
                return taken[0]
        elif self and not isinstance(self[0], Token):
            message = f"read only {below} as the denominator; brackets would settle it."
            if place.doubt(message, Ambiguity.SHORT_DENOMINATOR):
                return multiplied([below, self._factor()])
        return below


def _is_token(item: _RunEntry | None, kind: str) -> bool:
    return isinstance(item, Token) and item.type == kind


def _over(top: Piece, bottom: Piece) -> Piece:
    return combined("div", top.first, top, bottom)


def _is_literal(piece: Piece) -> bool:
    return piece.first.type == "NUMBER" and isinstance(piece.node, Number)


def _is_simple(piece: Piece) -> bool:
    """A letter, a number or the size of a set, with any power or factorial."""
    return piece.first.type in ("NAME", "NUMBER") or piece.first.text == "abs"


def _continues(taken: list[Piece], following: Piece) -> bool:
    if following.first.gap >= Gap.VISIBLE:
        return False
    if len(taken) == 1 and isinstance(taken[0].node, Number):
        return _is_simple(following) or following.first.text == "sqrt"
    return _is_simple(taken[-1]) and _is_simple(following)


def _is_one_word(factors: list[Piece]) -> bool:
    """`nd` and `2n` read as one, where `n d` and `n\\sigma^2` leave doubt."""
    return factors[0].first.type == "NUMBER" or all(
        isinstance(factor.node, Symbol | Constant)
        and len(factor.node.name) == 1
        and factor.first.gap == Gap.NONE
        for factor in factors[1:]
    )


def _is_decay(factor: Piece) -> bool:
    return isinstance(factor.node, Apply) and is_a(factor.node.arguments[-1], "neg")
