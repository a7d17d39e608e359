"""Fill in the terms that dots leave out, as in a_1 + ... + a_n."""

from collections.abc import Sequence
from dataclasses import replace

from .syntax import Syntax


def spanned(before: Sequence[Syntax], last: Syntax) -> tuple[int, Syntax, Syntax, Syntax, Syntax]:
    """How many terms of `before` belong to the run, and its index, limits and general term."""
    taken = {part.text for term in (*before, last) for part in term.walk()}
    index = last.made("name", text=next((x for x in "ijklrs" if x not in taken), "index"))
    ends: list[tuple[Syntax, Syntax]] = []
    term = _general(before[-1], last, index, ends) if before else None
    steps = {(low.offset_form()[1] - ends[0][0].offset_form()[1]) for low, _ in ends}
    if term is None or not ends or len({_length(*pair) for pair in ends}) > 1 or len(steps) > 2:
        raise last.place.error(r"the terms that the dots leave out are not clear. Use \sum.")
    low, high = ends[0]
    count = 1
    while (
        count < len(before)
        and _folded(term.filled({index.text: low.plus(-1)})) == before[-count - 1]
    ):
        count, low = count + 1, low.plus(-1)
    is_subscript = any(p.kind == "member" and index.text in p.names() for p in term.walk())
    stem = high.offset_form()[0]
    steps_before: list[tuple[Syntax, Syntax]] = []
    is_alike = count < len(before) and _general(
        before[-count - 1], before[-count], index, steps_before
    )
    skips = is_alike and all(end.offset_form()[0] is None for _, end in steps_before)
    if count == 1 and (skips or not (is_subscript or stem is None or stem.kind == "name")):
        raise last.place.error(r"the step between these terms is not clear. Use \sum.")
    return count, index, low, high, term


def joined(operation: str, terms: list[Syntax]) -> list[Syntax]:
    """The terms, with each run round dots replaced by one sum, product or extreme."""
    done: list[Syntax] = []
    pending = iter(terms)
    for term in pending:
        if term.kind != "dots":
            done.append(term)
            continue
        last = next(pending, None)
        if last is None or last.kind == "dots":
            raise term.place.error("the dots need a last term; an endless series cannot be tested.")
        count, *parts = spanned(done, last)
        done[-count:] = [term.made("binder", *parts, text=operation)]
    return done


def _length(low: Syntax, high: Syntax) -> tuple[Syntax | None, int]:
    stem, step = high.offset_form()
    return stem, step - low.offset_form()[1]


def _general(
    first: Syntax, last: Syntax, index: Syntax, ends: list[tuple[Syntax, Syntax]]
) -> Syntax | None:
    """The term that both are cases of. Where they differ, the first has a whole number."""
    if first == last:
        return first
    if first.offset_form()[0] is None:
        ends.append((first, last))
        return index.plus(first.offset_form()[1] - ends[0][0].offset_form()[1])
    if (first.kind, first.text, len(first.parts)) != (last.kind, last.text, len(last.parts)):
        return None
    parts = [_general(a, b, index, ends) for a, b in zip(first.parts, last.parts, strict=True)]
    return replace(first, parts=tuple(p for p in parts if p)) if all(parts) else None


def _folded(term: Syntax) -> Syntax:
    stem, step = term.offset_form()
    return term.number(step) if stem is None else term.mapped(_folded)
