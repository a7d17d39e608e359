"""Work out how long each sequence is, and what each index with unwritten limits runs over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..tree import ONE, Apply, Node, Symbol, apply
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
from .operations import BINDERS
from .parsed import Assertion, IndexRange, ParsedLemma
from .shaping import Shaper
from .sizes import is_unknown
from .trees import free_symbols, shape_of

Axis = tuple[str, int]
"""A sequence, and which of its subscripts."""
_Ends = tuple[Node, Node]


@dataclass(frozen=True)
class Use:
    """One subscript, with the ranges of the indices round it, outermost first."""

    axis: Axis | None  # None for an entry of an array, which has a `size`
    size: Node | None
    index: Node
    scope: tuple[IndexRange, ...]
    assertion: Assertion
    is_declaration: bool


class Ranges:
    """A sequence is as long as its uses need, and an open index runs as far as its uses allow."""

    def __init__(
        self, shaper: Shaper, draft: ParsedLemma, listed: Sequence[Assertion], least: dict[str, int]
    ) -> None:
        self._shaper, self._sizes, self._draft, self._least = shaper, shaper.sizes, draft, least
        self.ends: dict[Axis, _Ends] = {}
        self.needs: list[Assertion] = []  # without which an index might leave its range
        self.overruns: list[str] = []  # sequences that are used beyond their declared range
        self._uses = [
            use
            for group in ((*draft.links, *draft.premises), listed)
            for each in group
            for side in (each.left, each.right)
            for use in self._found(side, each.over, each, group is listed)
        ]
        self._open = list(
            dict.fromkeys(r for use in self._uses for r in use.scope if self._is_open(r))
        )
        self._size_arrays()
        self._measure()
        while pending := [each for each in self._open if self._is_open(each)]:
            pending.sort(key=lambda each: not self._leading(each))
            if not any(self._close(each) for each in pending):
                self._close_blindly(pending[0])
            self._measure()
        self._check()

    def _found(
        self, node: Node, scope: tuple[IndexRange, ...], source: Assertion, is_listed: bool
    ) -> Iterator[Use]:
        if not isinstance(node, Apply):
            return
        head, *rest = node.arguments or (ONE,)
        if node.operation in BINDERS and isinstance(head, Symbol):
            for limit in rest[:2]:
                yield from self._found(limit, scope, source, is_listed)
            yield from self._found(
                rest[2], (*scope, IndexRange(head.name, rest[0], rest[1])), source, is_listed
            )
            return
        if node.operation in ("index", "entry", "eigenvalue", "singular_value"):
            name = head.name if isinstance(head, Symbol) and node.operation == "index" else ""
            arity, shape = self._shaper.arities.get(name, 0), shape_of(head, self._draft)
            if node.operation == "singular_value":
                shape = (extreme("min", [self._sizes.known(size) for size in shape], {}),)
            for position, index in enumerate(rest):
                axis = (name, position) if position < arity else None
                yield Use(
                    axis, None if axis else shape[position - arity], index, scope, source, is_listed
                )
        for argument in node.arguments:
            yield from self._found(argument, scope, source, is_listed)

    def _is_unwritten(self, node: Node) -> bool:
        return any(
            name in self._shaper.open_limits for name in free_symbols(self._sizes.known(node))
        )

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

    def _size_arrays(self) -> None:
        r"""`\sum_{i=1}^d x_i` tells the size of a vector that had none."""
        for use in sorted(self._uses, key=lambda use: not use.is_declaration):
            high = self._reach(use.index, use.scope, 1)
            is_swept = high != use.index and not self._is_unwritten(high)
            if use.size and is_swept and is_unknown(self._sizes.known(use.size)):
                self._sizes.match(use.size, high)

    def _measure(self) -> None:
        found: dict[Axis, tuple[list[Node], list[Node]]] = {}
        for use in self._uses:
            low, high = (self._reach(use.index, use.scope, side) for side in (0, 1))
            if use.axis is None:
                continue
            if stray := {each.index for each in use.scope} & set(free_symbols(high)) - set(
                self._draft.variables
            ):
                raise self._shaper.context.place.error(
                    f"a subscript must be a multiple of {stray.pop()} plus a whole number."
                )
            lows, highs = found.setdefault(use.axis, ([], []))
            if not self._is_unwritten(low):
                floor = lowest(affine(low), self._least)
                lows.append(ONE if floor is None else integer(floor))
            if not self._is_unwritten(high) and not self._is_picked(use):
                highs.append(high)
        for axis, (lows, highs) in found.items():
            declared = self._declared(axis)
            if highs:
                known = [
                    h
                    for h in highs
                    if not declared or constant_of(difference(h, declared[1])) is not None
                ]
                starts = (
                    lows
                    if any(self._is_recursion(u) for u in self._uses if u.axis == axis)
                    else [*lows, ONE]
                )
                self.ends[axis] = (
                    extreme("min", starts or [ONE], self._least),
                    extreme("max", known or highs, self._least),
                )

    def _is_picked(self, use: Use) -> bool:
        r"""Whether a free index only picks a member, as in `a_i \le \sum_j a_j`."""
        free = set(free_symbols(use.index)) - {each.index for each in use.scope}
        limits = [end for u in self._uses for each in u.scope for end in (each.low, each.high)]
        is_swept = any(
            u.axis == use.axis
            and u.assertion in self._draft.links
            and self._reach(u.index, u.scope, 1) != u.index
            for u in self._uses
        )
        return (
            bool(free)
            and is_swept
            and not free & set(free_symbols(*limits))
            and free <= set("ijklst")
        )

    def _declared(self, axis: Axis) -> _Ends | None:
        """The range for which the premises speak of a sequence, if they all say."""
        stated = [
            u
            for u in self._uses
            if u.axis == axis and u.assertion.over and u.assertion not in self._draft.links
        ]
        written = [
            u
            for u in stated
            if not any(
                name in self._shaper.open_limits for r in u.scope for name in free_symbols(r.high)
            )
        ]
        if not written:
            return None
        lows, highs = ([self._reach(u.index, u.scope, side) for u in written] for side in (0, 1))
        return extreme("min", lows, self._least), extreme("max", highs, self._least)

    def _is_recursion(self, use: Use) -> bool:
        letters = {each.index for each in use.assertion.over}
        peers = {
            u.index
            for u in self._uses
            if u.assertion is use.assertion
            and u.axis == use.axis
            and letters & set(free_symbols(u.index))
        }
        return len(peers) > 1 and use.axis is not None

    def _within(self, each: IndexRange) -> list[Use]:
        return [use for use in self._uses if each in use.scope]

    def _leading(self, each: IndexRange) -> list[Use]:
        """A recurrence runs as far as its own sequence, and the others must keep up."""
        return [
            use
            for use in self._within(each)
            if each in use.assertion.over and self._is_recursion(use)
        ]

    def _close(self, each: IndexRange) -> bool:
        limits: tuple[list[Node], list[Node]] = ([], [])
        for use in self._leading(each) or self._within(each):
            ends = (
                self.ends.get(use.axis) if use.axis else (ONE, self._sizes.known(use.size or ONE))
            )
            inner = use.scope[use.scope.index(each) + 1 :]
            for side in (0, 1) if ends else ():
                step = constant_of(
                    difference(self._reach(use.index, inner, side), Symbol(each.index))
                )
                if step is not None and ends:
                    limits[side].append(shifted(ends[side], -step))
        if self._is_unwritten(each.high) and not limits[1]:
            return False
        if self._is_unwritten(each.high):
            for other in limits[1][1:]:
                self._sizes.match(limits[1][0], other)
            highs = [self._sizes.known(high) for high in limits[1]]
            self._fix(each.high, extreme("min", highs, self._least))
        self._fix(each.low, extreme("max", limits[0] or [ONE], self._least))
        return True

    def _close_blindly(self, each: IndexRange) -> None:
        self._fix(each.high, self._sizes.unknown())
        self._fix(each.low, ONE)

    def _fix(self, limit: Node, value: Node) -> None:
        limit = self._sizes.known(limit)
        for name in free_symbols(limit):
            if name in self._shaper.open_limits:
                self._sizes.found[name] = ONE if name in free_symbols(value) else value

    def _check(self) -> None:
        for use in self._uses:
            low, high = (self._reach(use.index, use.scope, side) for side in (0, 1))
            if use.axis and use.axis not in self.ends:
                self.ends[use.axis] = ONE, high
            first, last = (
                self.ends[use.axis] if use.axis else (ONE, self._sizes.known(use.size or ONE))
            )
            last = self._sizes.known(last)
            is_plain = at_most(high, last, self._least) or constant_of(difference(high, last))
            if not is_plain and (high == use.index or use.assertion in self._draft.links):
                self.needs.append(Assertion(high, "<=", last))
            declared = use.axis and self._declared(use.axis)
            if declared and use.axis and use.assertion in self._draft.links:
                is_beyond = (constant_of(difference(high, declared[1])) or 0) > 0
                is_before = (constant_of(difference(low, declared[0])) or 0) < 0
                is_stated = any(
                    u.axis == use.axis
                    and u.index in (low, high)
                    and u.assertion not in self._draft.links
                    for u in self._uses
                )
                if (is_beyond or is_before) and not is_stated and first:
                    self.overruns.append(use.axis[0])
