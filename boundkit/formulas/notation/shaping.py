"""Turn written formulas into trees, checking their shapes on the way."""

from ..tree import ONE, Constant, Node, Number, Symbol, apply, is_a, operands, total
from . import algebra
from .affine import extreme, shifted
from .algebra import TWO
from .context import ReadingContext
from .facts import Fact
from .kinds import Kinds, is_transposition, key_of
from .named_functions import applied, entry, norm
from .parsed import Shape
from .sizes import Shaped, Sizes
from .syntax import Syntax
from .trees import size_product

_COMPARISONS = {"<": "less", "<=": "less_equal", "==": "equal"}
_NO_VALUE = {
    "infinity": "∞ is not a number.",
    "dots": "the dots leave out terms that cannot be told from their neighbours.",
    "order": r"O(·) is read only as the whole right side. Use \lesssim.",
}


class Shaper:
    def __init__(self, facts: list[Fact], context: ReadingContext) -> None:
        self.context, self.kinds, self.sizes = context, Kinds(facts), Sizes()
        self.shapes: dict[str, Shape] = {}  # under "f(", the domain of f
        self.arities: dict[str, int] = {}
        self.open_limits: set[str] = set()
        self.bound: list[str] = []

    def shape(self, key: str, name: str) -> Shape:
        if name not in self.shapes:
            rank = self.kinds.ranks.get(key, 0)
            self.shapes[name] = tuple(self.sizes.unknown() for _ in range(rank))
        return self.shapes[name]

    def scalar(self, part: Syntax) -> Node:
        value = self.value(part)
        if value.rank:
            raise part.place.error(f"a scalar belongs here, and not {self.sizes.words(value)}.")
        return value.node

    def limit(self, part: Syntax | None) -> Node:
        """One that is unwritten is worked out later, from what the index picks."""
        if part and part.kind != "open":
            return self.scalar(part)
        unknown = self.sizes.unknown()
        self.open_limits.add(unknown.name)
        return unknown

    def value(self, part: Syntax) -> Shaped:
        if part.kind in _NO_VALUE:
            raise part.place.error(_NO_VALUE[part.kind])
        return getattr(self, f"_{part.kind}")(part)

    def _number(self, part: Syntax) -> Shaped:
        return Shaped(Number(part.text))

    def _constant(self, part: Syntax) -> Shaped:
        return Shaped(Constant(part.text))

    def _name(self, part: Syntax) -> Shaped:
        if part.text in self.bound:
            return Shaped(Symbol(part.text))
        if part.text in self.context.functions:
            raise part.place.error(f"{part.text} is a function, and needs an argument.")
        return Shaped(Symbol(part.text), self.shape(part.text, part.text))

    def _member(self, part: Syntax) -> Shaped:
        if self.arities.setdefault(part.text, len(part.parts)) != len(part.parts):
            raise part.place.error(f"{part.text} has another number of subscripts elsewhere.")
        node = apply("index", Symbol(part.text), *map(self.scalar, part.parts))
        return Shaped(node, self.shape(key_of(part), part.text))

    def _entry(self, part: Syntax) -> Shaped:
        array = self.value(part.parts[0])
        if array.rank != len(part.parts) - 1:
            raise part.place.error(f"{self.sizes.words(array)} has no such entry.")
        indices = [self.scalar(index) for index in part.parts[1:]]
        return Shaped(entry(array.node, *indices))

    def _identity(self, part: Syntax) -> Shaped:
        size = self.scalar(part.parts[0]) if part.parts else self.sizes.unknown()
        return Shaped(apply("identity", size), (size, size))

    def _ones(self, part: Syntax) -> Shaped:
        size = self.sizes.unknown()
        return Shaped(apply("ones", size), (size,))

    def _neg(self, part: Syntax) -> Shaped:
        value = self.value(part.parts[0])
        return Shaped(apply("neg", value.node), value.shape, value.is_row)

    def _add(self, part: Syntax) -> Shaped:
        values = [self.value(term) for term in part.parts]
        model = max(values, key=lambda value: value.rank)
        values = [algebra.zero_like(value, model) for value in values]
        for value, term in zip(values[1:], part.parts[1:], strict=True):
            self.sizes.require(value, values[0], term.place, "{} cannot be added to {}")
        return Shaped(total(value.node for value in values), model.shape, model.is_row)

    def _hadamard(self, part: Syntax) -> Shaped:
        left, right = map(self.value, part.parts)
        self.sizes.require(left, right, part.place, "{} has no entrywise product with {}")
        if not left.rank:
            raise part.place.error("an entrywise product needs vectors or matrices.")
        return Shaped(apply("hadamard", left.node, right.node), left.shape, left.is_row)

    def _kronecker(self, part: Syntax) -> Shaped:
        left, right = map(self.value, part.parts)
        if (left.rank, right.rank) != (2, 2):
            raise part.place.error(r"\otimes is read only as the Kronecker product of matrices.")
        known = (map(self.sizes.known, each.shape) for each in (left, right))
        shape = tuple(map(size_product, *known))
        return Shaped(apply("kronecker", left.node, right.node), shape)

    def _table(self, part: Syntax) -> Shaped:
        cells = [(self.value(cell), cell.place) for cell in part.parts]
        return algebra.tabulated(cells, int(part.text), self.sizes)

    def _mul(self, part: Syntax) -> Shaped:
        factors = [(self.value(factor), factor.place) for factor in part.parts]
        return algebra.multiplied(factors, self.sizes, is_dot=part.text == "dot")

    def _div(self, part: Syntax) -> Shaped:
        top, bottom = self.value(part.parts[0]), self.scalar(part.parts[1])
        if top.rank:
            return algebra.scaled(apply("div", ONE, bottom), top)
        return Shaped(apply("div", top.node, bottom))

    def _transpose(self, part: Syntax) -> Shaped:
        value = self.value(part.parts[0])
        if not value.rank and part.place.source.text[part.place.offset] == "'":
            raise part.place.error("a derivative is read only of a named function, as in f'(x).")
        return algebra.transposed(value)

    def _pow(self, part: Syntax) -> Shaped:
        base, exponent = self.value(part.parts[0]), part.parts[1]
        is_weighted = part.parts[0].kind == "norm" and is_a(base.node, "sqrt")
        if is_weighted and exponent == exponent.number(2):
            return Shaped(operands(base.node, "sqrt")[0])
        if not (base.rank and is_transposition(part)):
            return algebra.raised(base, self.value(exponent), self.sizes, part.place)
        if base.rank == 2 and "T" in self.context.subjects:
            self.context.doubt(part.place, r"read T as a transpose; write \top, or {(T)}.")
        if exponent.kind == "neg":
            base = algebra.raised(base, Shaped(apply("neg", ONE)), self.sizes, part.place)
        return algebra.transposed(base)

    def _function(self, part: Syntax) -> Shaped:
        values = [self.value(argument) for argument in part.parts]
        if part.text == "norm" or (part.text == "abs" and values[0].rank):
            if part.text == "abs":
                if values[0].rank == 2 and self.context.special.get(r"the \lvert") == "det":
                    return applied("det", values, self.sizes, part.place)
                if values[0].rank == 2 and self.context.special.get(r"the \lvert") == "modulus":
                    factors = [(x, part.place) for x in (algebra.transposed(values[0]), values[0])]
                    gram = algebra.multiplied(factors, self.sizes, is_dot=False)
                    return applied("sqrt", [gram], self.sizes, part.place)
                if values[0].rank == 2:
                    raise part.place.error(r"write \det(A) or a norm; |A| means several things.")
                self.context.doubt(part.place, "read the bars round this vector as its length.")
            label = part.parts[1].text if len(values) > 1 and part.parts[1].kind == "name" else ""
            by = values[1] if len(values) > 1 and label not in ("inf", "fro", "op") else None
            return self._measured(values[0], "" if by else label, by, part)
        if part.text in self.context.ascending and values[0].rank == 2:
            last = extreme("min", [self.sizes.known(size) for size in values[0].shape], {})
            values[1] = Shaped(shifted(total([last, apply("neg", values[1].node)]), 1))
        elif part.text == "eigenvalue":
            self.context.warn("Eigenvalues are counted from the largest.")
        return applied(part.text, values, self.sizes, part.place)

    def _norm(self, part: Syntax) -> Shaped:
        by = self.value(part.parts[1]) if part.text == "by" else None
        return self._measured(self.value(part.parts[0]), "" if by else part.text, by, part)

    def _measured(self, value: Shaped, label: str, by: Shaped | None, part: Syntax) -> Shaped:
        written = by.node.text if by and isinstance(by.node, Number) else "by" if by else label
        if meant := self.context.special.get(f"the norm {written} {value.rank}"):
            label, by = meant, None
        elif value.rank == 2 and not written:
            self.context.warn("A norm of a matrix with no subscript was read as the operator norm.")
        elif value.rank == 2 and written in ("1", "infty", "inf"):
            self.context.doubt(
                part.place, "read this as an induced norm, and not an entrywise one."
            )
        return Shaped(norm(value, label, by, self.sizes, part.place))

    def _binder(self, part: Syntax) -> Shaped:
        index, low, high, body = part.parts
        if self.kinds.ranks.get(index.text):  # elsewhere the letter is a vector or a matrix
            renamed = index.made("name", text=f"{index.text}_prime")
            index, body = renamed, body.filled({index.text: renamed})
        limits = self.limit(low), self.limit(high)
        if part.text == "entries" and limits[0] != ONE:
            raise part.place.error("entries are counted from 1.")
        self.bound.append(index.text)
        value = self.value(body)
        self.bound.pop()
        if value.rank and part.text != "sum":
            raise part.place.error(f"only a sum can run over {self.sizes.words(value)}.")
        node = apply(part.text, Symbol(index.text), *limits, value.node)
        return Shaped(node, limits[1:] if part.text == "entries" else value.shape, value.is_row)

    def point(self, function: str, part: Syntax) -> Shaped:
        domain = Shaped(ONE, self.shape(function + "(", function + "("))
        point = algebra.zero_like(self.value(part), domain)
        self.sizes.require(domain, point, part.place, f"{function} takes {{}}, and not {{}}")
        return point

    def _call(self, part: Syntax) -> Shaped:
        if len(part.parts) != 1:
            raise part.place.error(
                f"define {part.text} by a premise such as {part.text}(p, q) = ..."
            )
        return Shaped(apply("call", Symbol(part.text), self.point(part.text, part.parts[0]).node))

    def _gradient(self, part: Syntax) -> Shaped:
        if not part.parts:
            raise part.place.error("say at which point this gradient is taken.")
        point = self.point(part.text, part.parts[0])
        return Shaped(apply("gradient", Symbol(part.text), point.node), point.shape)

    def _compare(self, part: Syntax) -> Shaped:
        left, right = map(self.scalar, part.parts[:: -1 if part.text[0] == ">" else 1])
        if part.text == "!=":
            return Shaped(apply("not", apply("equal", left, right)))
        return Shaped(apply(_COMPARISONS[part.text.replace(">", "<")], left, right))

    def _of_events(self, part: Syntax) -> Shaped:
        return Shaped(apply(part.kind, *map(self.scalar, part.parts)))

    _and = _or = _indicator = _probability = _provided = _of_events

    def _expectation(self, part: Syntax) -> Shaped:
        value = self.value(part.parts[0])
        return Shaped(apply("expectation", value.node), value.shape, value.is_row)

    def _variance(self, part: Syntax) -> Shaped:
        x = self.scalar(part.parts[0])
        mean = apply("expectation", x)
        second = apply("expectation", apply("pow", x, TWO))
        return Shaped(total([second, apply("neg", apply("pow", mean, TWO))]))
