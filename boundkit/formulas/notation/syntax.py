"""A formula as it was written, before the shapes of its symbols say what each sign means."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from ..reading.lexemes import Place

# Definitions that use one another can double a formula at each step.
MAX_PARTS = 5000


@dataclass(frozen=True)
class Syntax:
    """A part of a formula.

    A "name" is a symbol and a "member" one with subscripts, its `parts`. The parts of a "binder"
    are its index, two limits ("open" if unwritten) and its body.
    """

    kind: str
    text: str
    parts: tuple["Syntax", ...]
    place: Place = field(compare=False, repr=False)
    size: int = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "size", 1 + sum(part.size for part in self.parts))
        if self.size > MAX_PARTS:
            raise self.place.error(f"written out, this has more than {MAX_PARTS:,} parts.")

    @property
    def is_symbol(self) -> bool:
        return self.kind in ("name", "member")

    def made(self, kind: str, *parts: "Syntax", text: str = "") -> "Syntax":
        """Another part, which errors will blame on the place of this one."""
        return Syntax(kind, text, parts, self.place)

    def number(self, value: int) -> "Syntax":
        whole = self.made("number", text=str(abs(value)))
        return whole if value >= 0 else self.made("neg", whole)

    def plus(self, step: int) -> "Syntax":
        if self.kind == "number" and self.text.isdigit():
            return self.number(int(self.text) + step)
        return self.made("add", self, self.number(step)) if step else self

    def mapped(self, change: Callable[["Syntax"], "Syntax"]) -> "Syntax":
        return replace(self, parts=tuple(map(change, self.parts))) if self.parts else self

    def walk(self) -> Iterator["Syntax"]:
        pending: list[Syntax] = [self]
        while pending:
            yield (part := pending.pop())
            pending.extend(reversed(part.parts))

    def scoped(self, bound: frozenset[str] = frozenset()) -> Iterator[tuple["Syntax", frozenset]]:
        """Every part, with the indices that are bound round it."""
        yield self, bound
        if self.kind == "binder":
            index, low, high, body = self.parts
            yield from low.scoped(bound)
            yield from high.scoped(bound)
            yield from body.scoped(bound | {index.text})
        else:
            for part in self.parts:
                yield from part.scoped(bound)

    def names(self) -> list[str]:
        """The free symbols that have no subscript, in order."""
        free = (p.text for p, bound in self.scoped() if p.kind == "name" and p.text not in bound)
        return list(dict.fromkeys(free))

    def uses_as_number(self, name: "Syntax") -> bool:
        """Whether a name stands anywhere but in a subscript."""
        if self.kind == "member" or (self.kind == "binder" and self.parts[0] == name):
            return False
        parts = self.parts[:1] if self.kind == "entry" else self.parts
        return self == name or any(part.uses_as_number(name) for part in parts)

    def filled(self, values: Mapping[str, "Syntax"]) -> "Syntax":
        """With free names replaced. A bound index that would capture one is renamed."""
        if self.kind == "name":
            return values.get(self.text, self)
        if self.kind == "member" and self.text in values:
            value = values[self.text]
            indices = [part.filled(values) for part in self.parts]
            if value.kind == "name":
                return self.made("member", *indices, text=value.text)
            return self.made("entry", value, *indices)
        if self.kind != "binder":
            return self.mapped(lambda part: part.filled(values))
        index, low, high, body = self.parts
        inner = {name: value for name, value in values.items() if name != index.text}
        taken = {name for value in inner.values() for name in value.names()}
        if index.text in taken:
            name = index.text
            while name in taken or name in body.names():
                name += "_prime"
            inner[index.text] = index = replace(index, text=name)
        parts = (index, low.filled(values), high.filled(values), body.filled(inner))
        return replace(self, parts=parts)

    def offset_form(self) -> tuple["Syntax | None", int]:
        """t + 1 as (t, 1), and 3 as (None, 3)."""
        if self.kind == "number" and self.text.isdigit():
            return None, int(self.text)
        if self.kind == "neg" and self.parts[0].offset_form()[0] is None:
            return None, -self.parts[0].offset_form()[1]
        if self.kind == "add":
            forms = [part.offset_form() for part in self.parts]
            stems = [stem for stem, _ in forms if stem]
            stem = self.made("add", *stems) if len(stems) > 1 else next(iter(stems), None)
            return stem, sum(step for _, step in forms)
        return self, 0
