"""Work out how long each sequence is, and what each index with unwritten limits runs over."""

from collections.abc import Sequence

from ..tree import ONE, Node, Symbol, apply
from .affine import (
    affine,
    as_node,
    at_most,
    constant_of,
    difference,
    extreme,
    integer,
    lowest,
    shifted,
)
from .parsed import Assertion, IndexRange, ParsedLemma
from .shaping import Shaper
from .sizes import is_unknown
from .subscripts import Axis, Subscript, subscripts_of
from .trees import free_symbols

_Ends = tuple[Node, Node]


class Ranges:
    """A sequence is as long as its uses need, and an open index runs as far as its uses allow.

    Attributes:
        ends: The first and last index of each sequence.
        needs: The premises without which an index might leave its range.
        overruns: The sequences that are used beyond the range for which they are declared.
    """

    def __init__(
        self, shaper: Shaper, draft: ParsedLemma, listed: Sequence[Assertion], least: dict[str, int]
    ) -> None:
        self._shaper, self._sizes, self._least = shaper, shaper.sizes, least
        self._variables, self._uses = set(draft.variables), subscripts_of(draft, listed, shaper)
        self.ends: dict[Axis, _Ends] = {}
        self.needs: list[Assertion] = []
        self.overruns: list[str] = []
        self._by_axis: dict[Axis, list[Subscript]] = {}
        self._within: dict[IndexRange, list[Subscript]] = {}
        for use in self._uses:
            if use.axis:
                self._by_axis.setdefault(use.axis, []).append(use)
            for each in use.scope:
                self._within.setdefault(each, []).append(use)
        self._limits = set(free_symbols(*(end for r in self._within for end in (r.low, r.high))))
        self._size_arrays()
        self._measure()
        while pending := [each for each in self._within if self._is_open(each)]:
            # A recurrence may lengthen the sequences that it uses, so it is closed first.
            if not any(self._close(each) for each in pending if self._leading(each)):
                closed = [each for each in pending if self._close(each)]
                if not closed:
                    self._fix(pending[0].high, self._sizes.unknown())
                    self._fix(pending[0].low, ONE)
            self._measure()
        self._check()

    def _is_unwritten(self, node: Node) -> bool:
        return not self._shaper.open_limits.isdisjoint(free_symbols(self._sizes.known(node)))

    def _is_open(self, each: IndexRange) -> bool:
        return self._is_unwritten(each.low) or self._is_unwritten(each.high)

    def _reach(self, index: Node, scope: Sequence[IndexRange], side: int) -> Node:
        """The lowest (side 0) or highest (side 1) value of an index."""
        for each in reversed(scope):
            form = affine(self._sizes.known(index))
            if count := form.pop(Symbol(each.index), 0):
                end = self._sizes.known((each.low, each.high)[side if count > 0 else 1 - side])
                scaled = {term: count * n for term, n in affine(end).items()}
                index = as_node(affine(apply("add", as_node(form), as_node(scaled))))
        return index

    def _span(self, use: Subscript) -> _Ends:
        return self._reach(use.index, use.scope, 0), self._reach(use.index, use.scope, 1)

    def _size_arrays(self) -> None:
        r"""`\sum_{i=1}^d x_i` tells the size of a vector that had none."""
        for use in sorted(self._uses, key=lambda use: use.source != "declaration"):
            high = self._span(use)[1]
            is_swept = high != use.index and not self._is_unwritten(high)
            if use.size and is_swept and is_unknown(self._sizes.known(use.size)):
                self._sizes.match(use.size, high)

    def _measure(self) -> None:
        for axis, uses in self._by_axis.items():
            spans, lows, highs = list(map(self._span, uses)), [], []
            is_swept = any(
                u.source == "link" and s[1] != u.index for u, s in zip(uses, spans, strict=True)
            )
            for use, (low, high) in zip(uses, spans, strict=True):
                bound = {each.index for each in use.scope}
                if stray := bound & set(free_symbols(high)) - self._variables:
                    raise self._shaper.context.place.error(
                        f"a subscript must be a multiple of {min(stray)} plus a whole number."
                    )
                if not self._is_unwritten(low):
                    floor = lowest(affine(low), self._least)
                    # That a_t is claimed only from t = 2 on does not make a_2 the first member.
                    is_late = floor is None or (floor > 1 and free_symbols(low))
                    lows.append(ONE if is_late else integer(floor or 0))
                # In a_i <= Σ a_j, the free index only picks one of the members.
                free = set(free_symbols(use.index)) - bound
                is_picked = is_swept and free and free <= set("ijklst") - self._limits
                if not self._is_unwritten(high) and not is_picked:
                    highs.append(high)
            if declared := self._declared(axis):
                highs = [
                    h for h in highs if constant_of(difference(h, declared[1])) is not None
                ] or highs
            if not lows or not any(use.is_recursive for use in uses):
                lows.append(ONE)
            if highs:
                self.ends[axis] = (
                    extreme("min", lows, self._least),
                    extreme("max", highs, self._least),
                )

    def _declared(self, axis: Axis) -> _Ends | None:
        """The range for which the premises speak of a sequence, if they write one."""
        spans = [
            self._span(use)
            for use in self._by_axis[axis]
            if use.over
            and use.source != "link"
            and self._shaper.open_limits.isdisjoint(free_symbols(*(r.high for r in use.scope)))
        ]
        if not spans:
            return None
        lows, highs = map(list, zip(*spans, strict=True))
        return extreme("min", lows, self._least), extreme("max", highs, self._least)

    def _leading(self, each: IndexRange) -> list[Subscript]:
        """A recurrence runs as far as its own sequence, and the others must keep up."""
        return [use for use in self._within[each] if use.is_recursive and each in use.over]

    def _close(self, each: IndexRange) -> bool:
        limits: tuple[list[Node], list[Node]] = ([], [])
        for use in self._leading(each) or self._within[each]:
            ends = (
                self.ends.get(use.axis) if use.axis else (ONE, self._sizes.known(use.size or ONE))
            )
            inner = use.scope[use.scope.index(each) + 1 :]
            for side, end in enumerate(ends or ()):
                step = constant_of(
                    difference(self._reach(use.index, inner, side), Symbol(each.index))
                )
                if step is not None:
                    limits[side].append(shifted(end, -step))
        if self._is_unwritten(each.high):
            if not limits[1]:
                return False
            for other in limits[1][1:]:
                self._sizes.match(limits[1][0], other)
            highs = [self._sizes.known(high) for high in limits[1]]
            self._fix(each.high, extreme("min", highs, self._least))
        self._fix(each.low, extreme("max", limits[0] or [ONE], self._least))
        return True

    def _fix(self, limit: Node, value: Node) -> None:
        for name in free_symbols(self._sizes.known(limit)):
            if name in self._shaper.open_limits:
                self._sizes.found[name] = (
                    ONE if name in free_symbols(self._sizes.known(value)) else value
                )

    def _check(self) -> None:
        declared = {axis: self._declared(axis) for axis in self._by_axis}
        stated = {(use.axis, use.index) for use in self._uses if use.source != "link"}
        for use in self._uses:
            low, high = self._span(use)
            last = self.ends.setdefault(use.axis, (ONE, high))[1] if use.axis else use.size or ONE
            last = self._sizes.known(last)
            is_plain = at_most(high, last, self._least) or constant_of(difference(high, last))
            if not is_plain and (high == use.index or use.source == "link"):
                self.needs.append(Assertion(high, "<=", last))
            if use.axis and use.source == "link" and (ends := declared[use.axis]):
                gaps = difference(high, ends[1]), difference(ends[0], low)
                for end, gap in zip((high, low), gaps, strict=True):
                    if (constant_of(gap) or 0) > 0 and (use.axis, end) not in stated:
                        self.overruns.append(use.axis[0])
