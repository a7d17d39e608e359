"""Turn a written relation into assertions whose sides have one shape."""

from dataclasses import replace
from typing import cast

from ..tree import ONE, Symbol, apply
from .algebra import ZERO, zero_like
from .facts import Fact
from .named_functions import entry
from .parsed import Assertion, IndexRange, RelationSign
from .shaping import Shaper
from .sizes import Shaped
from .trees import free_symbols, fresh_name

_ORDERS = {"O": "<=~", "Omega": ">=~", "Theta": "==~"}


def assertion_of(fact: Fact, shaper: Shaper) -> Assertion:
    """Of a declaration or a distribution, this only records which members it speaks of."""
    over = []
    for each in fact.over:
        over.append(IndexRange(each.index.text, shaper.limit(each.low), shaper.limit(each.high)))
        shaper.bound.append(each.index.text)
    if fact.kind == "relation":
        assertion = _compared(fact, shaper)
    else:
        subject = shaper.value(fact.subject).node
        assertion = Assertion(subject, "==", subject)
    shaper.bound.clear()
    return replace(
        assertion, over=(*over, *assertion.over), premise=fact.premise, offset=fact.place.offset
    )


def _compared(fact: Fact, shaper: Shaper) -> Assertion:
    written, text = list(fact.parts), fact.text.replace(":=", "==")
    if written[1].kind == "order" and text[0] in ("=", _ORDERS[written[1].text][0]):
        text, written[1] = _ORDERS[written[1].text], written[1].parts[0]
    left, right = map(shaper.value, written)
    sign, mark = cast(RelationSign, text.rstrip("~L")), text[-1]
    rank = max(left.rank, right.rank)
    is_order = sign not in ("==", "!=")
    if rank and (fact.entrywise or (rank == 1 and is_order and mark != "~")):
        return _entrywise(left, sign, right, fact, shaper)
    left, right = zero_like(left, right), zero_like(right, left)
    hint = " Is an identity matrix missing?" if {left.rank, right.rank} == {0, 2} else ""
    shaper.sizes.require(
        left, right, fact.place, "{} cannot be compared with {}" + ("." + hint[:-1] if hint else "")
    )
    if rank and sign == "!=":
        gap = (
            left.node
            if written[1] == written[1].number(0)
            else apply("add", left.node, apply("neg", right.node))
        )
        return Assertion(apply("norm" if rank == 1 else "frobenius_norm", gap), ">", ZERO)
    if rank == 2 and is_order:
        if not shaper.sizes.match(*left.shape):
            raise fact.place.error("only square matrices are ordered.")
        if mark != "L":
            shaper.context.doubt(
                fact.place, r"read this as the Loewner order; write \preceq or \succeq."
            )
    if mark == "L" and not rank and fact.is_claim:
        shaper.context.doubt(
            fact.place, r"read this as \le between scalars, with no hidden constant."
        )
    if mark == "~" and (not fact.is_claim or rank == 1):
        raise fact.place.error("only the statement can hide a constant, and not for vectors.")
    return Assertion(
        left.node, sign, right.node, rank == 2 and is_order, mark == "~", fact.depends_on
    )


def _entrywise(
    left: Shaped, sign: RelationSign, right: Shaped, fact: Fact, shaper: Shaper
) -> Assertion:
    may_spread = not fact.is_claim or fact.entrywise or ZERO in (left.node, right.node)
    if (left.rank and right.rank) or not may_spread:
        shaper.sizes.require(left, right, fact.place, "{} cannot be compared with {}")
    shape = left.shape or right.shape
    taken = {*free_symbols(left.node, right.node, *shape), *shaper.bound, *shaper.shapes}
    over = tuple(
        IndexRange(fresh_name(letter, taken), ONE, size)
        for letter, size in zip("ij", shape, strict=False)
    )
    indices = [Symbol(each.index) for each in over]
    sides = [entry(side.node, *indices) if side.rank else side.node for side in (left, right)]
    return Assertion(sides[0], sign, sides[1], over=over)
