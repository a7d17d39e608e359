"""Put a quadratic in the place of each function known only by its class, to search it."""

from dataclasses import replace

from ..formulas.notation.algebra import HALF, ZERO
from ..formulas.notation.parsed import Assertion, FunctionClass, ParsedLemma, RelationSign, Variable
from ..formulas.notation.printing import plain
from ..formulas.notation.trees import mapped
from ..formulas.tree import Apply, Node, Symbol, apply
from .premises.forms import minus


def on_quadratics(lemma: ParsedLemma) -> tuple[ParsedLemma, tuple[str, ...]] | None:
    """The lemma about quadratics of its classes, and their formulas; None if a class has none."""
    formulas = []
    for function in lemma.functions.values():
        quadratic = _Quadratic(function)
        is_taken = lemma.variables.keys() & quadratic.variables.keys()
        if function.lipschitz or function.minimisers[1:] or function.domain[1:] or is_taken:
            return None
        lemma = mapped(lemma, quadratic.written_out)
        premises = (*lemma.premises, *quadratic.premises())
        lemma = replace(
            lemma, variables={**lemma.variables, **quadratic.variables}, premises=premises
        )
        formulas.append(f"{function.name}(·) = {plain(quadratic.value(Symbol('·')))}")
    return replace(lemma, functions={}), tuple(formulas)


class _Quadratic:
    """⟨u, Hu⟩/2 + c, for u the step from the minimiser; with none, ⟨x, Hx⟩/2 + ⟨b, x⟩ + c."""

    def __init__(self, function: FunctionClass) -> None:
        self._class, domain = function, function.domain
        self._H, self._b, self._c = (Symbol(f"{x}_{function.name}") for x in "Hbc")
        self._inner, self._times = ("inner", "matvec") if domain else ("mul", "mul")
        shapes = {
            self._H: domain * 2,
            self._c: (),
            **({} if function.minimisers else {self._b: domain}),
        }
        self.variables = {
            x.name: Variable(
                x.name, x.name, shape, properties=frozenset({"symmetric"} if shape[1:] else ())
            )
            for x, shape in shapes.items()
        }

    def premises(self) -> list[Assertion]:
        function, domain = self._class, self._class.domain
        least = function.strongly_convex or (
            ZERO if function.convex or function.minimisers else None
        )
        least = least or (function.smooth and apply("neg", function.smooth))
        most = ZERO if function.concave else function.smooth
        limits: dict[RelationSign, Node | None] = {">=": least, "<=": most}
        return [
            Assertion(
                self._H,
                sign,
                apply("matrix_scale", limit, apply("identity", *domain)) if domain else limit,
                loewner=bool(domain),
            )
            for sign, limit in limits.items()
            if limit
        ]

    def value(self, x: Node) -> Node:
        u = self._step(x)
        curved = apply("mul", HALF, apply(self._inner, u, apply(self._times, self._H, u)))
        sloped = [] if self._class.minimisers else [apply(self._inner, self._b, x)]
        return apply("add", curved, *sloped, self._c)

    def written_out(self, node: Node) -> Node:
        if not isinstance(node, Apply):
            return node
        match node.operation, tuple(map(self.written_out, node.arguments)):
            case "call", (Symbol(self._class.name), x):
                return self.value(x)
            case "gradient", (Symbol(self._class.name), x):
                bend = apply(self._times, self._H, self._step(x))
                return bend if self._class.minimisers else apply("add", bend, self._b)
            case operation, arguments:
                return Apply(operation, arguments)

    def _step(self, x: Node) -> Node:
        return minus(x, self._class.minimisers[0]) if self._class.minimisers else x
