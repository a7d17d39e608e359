"""Write out what premises define by a formula: functions, members of sequences, and sizes."""

from collections.abc import Callable
from dataclasses import replace

from .context import ReadingContext
from .facts import Fact
from .kinds import Kinds, key_of
from .syntax import Syntax

_IDENTITIES = ("I", "I_bb", "Id")


def rewritten(facts: list[Fact], change: Callable[[Syntax], Syntax]) -> list[Fact]:
    """Apply a change to every part of every fact, from the leaves up."""

    def everywhere(part: Syntax) -> Syntax:
        return change(part.mapped(everywhere))

    return [fact.mapped(everywhere) for fact in facts]


def without_defined_functions(facts: list[Fact], context: ReadingContext) -> list[Fact]:
    described = {
        f.subject.text for f in facts if f.kind == "function" and f.text not in ("", "domain")
    }
    by_formula = {f.subject.text for f in facts if _defines(f, "call")} - described
    while derivative := next(
        (f for f in facts if _defines(f, "gradient") and f.subject.text in by_formula), None
    ):
        facts = _inlined([fact for fact in facts if fact is not derivative], derivative)
    while definition := next(
        (f for f in facts if _defines(f, "call") and f.subject.text not in described), None
    ):
        name = definition.subject.text
        facts = [
            f
            for f in facts
            if f is not definition and not (f.kind == "function" and f.subject.text == name)
        ]
        facts = _inlined(facts, definition)
    for fact in facts:
        if _defines(fact, "call"):
            context.doubt(fact.subject.place, "read this as true of one point, and not of all.")
    return facts


def without_defined_members(facts: list[Fact]) -> list[Fact]:
    """η_t = 1/√t is written out; a recurrence, or a sequence with a special start, is not."""
    while True:
        equations = [
            key_of(f.subject) for f in facts if f.is_equation and f.subject.kind == "member"
        ]
        general = (f for f in facts if f.over and _defines(f, "member"))
        definition = next((f for f in general if equations.count(key_of(f.subject)) == 1), None)
        if definition is None:
            return facts
        key = key_of(definition.subject)
        facts = [
            f
            for f in facts
            if f is not definition and not (f.kind == "declaration" and key_of(f.subject) == key)
        ]
        facts = _inlined(facts, definition)


def without_defined_names(facts: list[Fact]) -> list[Fact]:
    """Sizes, limits and random quantities are written out; other definitions keep their names."""
    while True:
        random = {f.subject.text for f in facts if f.kind == "distribution" and f.parts}
        parts = [part for fact in facts for formula in fact.parts for part in formula.walk()]
        sizes = [size for fact in facts if fact.kind == "declaration" for size in fact.parts[1:]]
        sizes += [limit for part in parts if part.kind == "binder" for limit in part.parts[1:3]]
        sizes += [limit for fact in facts for limit in fact.formulas[len(fact.parts) :]]
        names = {name for size in sizes for name in size.names()}
        for fact in facts:
            if not fact.is_equation or fact.over or fact.subject.kind != "name":
                continue
            name, value = fact.subject.text, fact.parts[1]
            used = {part.text for part in value.walk() if part.is_symbol}
            if name not in used | random and (
                name in names or used & random or value.kind == "identity"
            ):
                kept = [
                    f
                    for f in facts
                    if f is not fact and not (f.kind == "declaration" and f.subject == fact.subject)
                ]
                facts = [f.mapped(lambda part, to={name: value}: part.filled(to)) for f in kept]
                break
        else:
            return facts


def _defines(fact: Fact, kind: str) -> bool:
    if not fact.is_equation or fact.subject.kind != kind:
        return False
    head, value = fact.parts
    parameters = [part.text for part in head.parts if part.kind == "name"]
    is_own = any((part.kind, part.text) == (kind, head.text) for part in value.walk())
    if kind == "member":
        is_general = set(parameters) == {each.index.text for each in fact.over}
    else:
        is_general = bool(set(parameters) & {part.text for part in value.walk() if part.is_symbol})
    return len(set(parameters)) == len(head.parts) and is_general and not is_own


def _inlined(facts: list[Fact], definition: Fact) -> list[Fact]:
    head, value = definition.parts

    def written_out(part: Syntax) -> Syntax:
        if (part.kind, part.text) == ("gradient", head.text) and head.kind == "call":
            raise part.place.error(r"give this derivative a formula too, as in \nabla f(x) = 2x.")
        if (part.kind, part.text) != (head.kind, head.text):
            return part
        if len(part.parts) != len(head.parts):
            if head.kind == "member":
                return part
            raise part.place.error(f"{head.text} is defined with {len(head.parts)} arguments.")
        return value.filled(
            {name.text: given for name, given in zip(head.parts, part.parts, strict=True)}
        )

    return rewritten(facts, written_out)


def with_usual_names(facts: list[Fact], context: ReadingContext) -> list[Fact]:
    """Give e, π and I their usual meanings, unless a premise says what they are."""
    declared = {key_of(f.subject) for f in facts if f.kind != "relation" and f.parts}
    bounded = [f for f in facts if f.kind == "relation" and not f.is_claim]
    declared |= {
        key_of(f.subject)
        for f in bounded
        if f.parts[1].kind == "number" or (f.is_equation and f.subject.text != "I")
    }
    parts = [part for fact in facts for formula in fact.parts for part in formula.walk()]
    indices = {part.parts[0].text for part in parts if part.kind == "binder"}
    has_arrays = any(Kinds(facts).ranks.values()) or any(f.kind == "distribution" for f in facts)

    def usual(part: Syntax) -> Syntax:
        if not part.is_symbol or key_of(part) in declared:
            return part
        if part.kind == "name" and part.text in ("e", "pi") and part.text not in indices:
            return replace(part, kind="constant")
        if part.text in _IDENTITIES and has_arrays and not indices & {p.text for p in part.parts}:
            sizes = (
                part.parts[0].parts[:1]
                if part.parts and part.parts[0].text == "cross"
                else part.parts[:1]
            )
            return part.made("identity", *sizes)
        return part

    return rewritten(facts, usual)


def with_marks_read(facts: list[Fact], context: ReadingContext) -> list[Fact]:
    """Read A', x_i and x_+ as a transpose, an entry and a positive part, where A and x allow it."""
    ranks = Kinds(facts).ranks
    has_functions = any(fact.kind == "function" for fact in facts)
    named = {f.subject.text for f in facts if f.parts and not f.is_claim} | {
        part.text for f in facts if f.kind == "function" for part in f.parts
    }

    def unmarked(part: Syntax, *marks: str) -> Syntax | None:
        stem, _, mark = part.text.rpartition("_")
        is_marked = (
            part.is_symbol and mark in marks and part.text not in named and stem in context.subjects
        )
        return replace(part, text=stem) if is_marked else None

    def read(part: Syntax) -> Syntax:
        if part.kind == "mul":
            factors = list(part.parts)
            for position, factor in enumerate(factors):
                stem = unmarked(factor, "prime", "star")
                neighbours = factors[position + 1 :] + factors[position - 1 : position]
                is_applied = any(
                    ranks.get(key_of(x)) or (not x.is_symbol and x.kind != "number")
                    for x in neighbours[:2]
                )
                if (
                    stem
                    and ranks.get(key_of(stem)) == 1
                    and factor.text.endswith("prime")
                    and is_applied
                ):
                    factors[position] = stem.made("transpose", stem)
            return replace(part, parts=tuple(factors))
        if (stem := unmarked(part, "prime", "star")) and ranks.get(key_of(stem)) == 2:
            context.warn("A prime or a star on a matrix was read as a transpose.")
            return stem.made("transpose", stem)
        is_above = "^" in context.spellings.get(part.text, "")
        if (stem := unmarked(part, "plus")) and ranks.get(key_of(stem)) == 2 and is_above:
            context.warn("A matrix with a + above it was read as its pseudoinverse.")
            return stem.made("function", stem, text="pseudoinverse")
        if (
            (stem := unmarked(part, "plus", "minus"))
            and not ranks.get(key_of(stem))
            and not has_functions
        ):
            inside = stem if part.text.endswith("plus") else stem.made("neg", stem)
            return stem.made("function", inside, text="relu")
        return part

    facts = rewritten(facts, read)
    ranks = Kinds(facts).ranks

    def as_entry(part: Syntax) -> Syntax:
        is_entry = part.kind == "member" and ranks.get(part.text) == len(part.parts)
        if is_entry and not ranks.get(key_of(part)) and part.parts[0] != part.number(0):
            return part.made("entry", part.made("name", text=part.text), *part.parts)
        if part.kind == "member" and len(part.parts) == 2 and not ranks.get(key_of(part)):
            vector = replace(part, parts=part.parts[:1])  # g_{t,i} is an entry of g_t
            return (
                part.made("entry", vector, part.parts[1])
                if ranks.get(key_of(vector)) == 1
                else part
            )
        return part

    return rewritten(facts, as_entry)
