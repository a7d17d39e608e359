"""A lemma about vectors and functions, as one about numbers: inner products and function values."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, combinations_with_replacement

from ...formulas.notation.parsed import Assertion, FunctionClass, ParsedLemma
from ...formulas.notation.printing import plain
from ...formulas.notation.trees import shape_of
from ...formulas.tree import Apply, Node, Symbol
from ..algebra.facts import Fact
from ..algebra.terms import ZERO, Term, total, variable
from ..scalars.regions import Region
from ..scalars.signs import Signs
from ..translation import InexpressibleError, Translation
from .classes import QUADRATIC, Condition, Function, Model, Sample, modelled
from .space import UNIT, Vector, gram_name, named

VECTOR_OPERATIONS = frozenset({"inner", "norm", "scale", "zeros", "call", "gradient"})
_MOST_POINTS = 7
_MOST_VECTORS = 10
_LONGEST_LABEL = 24


class Description(Translation):
    """One link, with each function described by a model and some named vectors `known`.

    Attributes:
        basis: the named vectors that remain. Their inner products are `unknowns`.
        unknowns: those, and the functions' values. Any other variable is a parameter.
        measured: the vectors whose norm or inner product the lemma takes.
        equations: vectors that the premises make 0.
        origin: the vector that was moved to 0.
        labels: the name of each point, which all descriptions of a link share.
    """

    def __init__(
        self,
        lemma: ParsedLemma,
        link: Assertion,
        models: Mapping[str, Model],
        known: Mapping[str, Vector],
        labels: dict[Node, str],
    ) -> None:
        super().__init__(lemma)
        self.models, self.known, self.labels = models, known, labels
        self.origin: str | None = None
        self.basis: list[str] = []
        self.values: set[str] = set()
        self.measured: list[Vector] = []
        self.equations: list[Vector] = []
        self.functions: dict[str, Function] = {}
        self._vectors: dict[str, Vector] = {}
        self._subgradients: list[Sample] = []
        claim = self.claim(link)
        for name, stated in lemma.functions.items():
            function = self._function(name)
            function.minimisers += [self._sample(name, point) for point in stated.minimisers]
            if function.is_smooth:
                self.equations += [z.gradient for z in function.minimisers]
        self.free = {each.name: self._named(each.name) for each in lemma.free if each.shape}
        self.sizes = [self.scalar(each.shape[0]) for each in lemma.variables.values() if each.shape]
        self.sizes += [
            self.scalar(each.domain[0]) for each in lemma.functions.values() if each.domain
        ]
        self.conditions = [each for f in self.functions.values() for each in f.conditions()]
        self.conditions += [Condition("", Fact(v.square, "==")) for v in self.equations if v]
        self.stated = replace(claim, needs=claim.needs + self.taken_needs())
        pairs = combinations_with_replacement(self.basis, 2)
        self.unknowns = frozenset({gram_name(u, v) for u, v in pairs} | self.values)

    @property
    def region(self) -> Region:
        return self.stated.premises.where(*(each.fact for each in self.conditions))

    @property
    def whole_vectors(self) -> list[Vector]:
        """Those with whole entries. A proof does not use that, but an example must keep to it."""
        vectors = self.free | self._vectors
        return [vector for name, vector in vectors.items() if self.lemma.variables[name].whole]

    def define(self, name: str, value: Node) -> None:
        self._note_subgradient(value)
        if shape_of(value, self.lemma):
            self._vectors[name] = self.vector(value)
        else:
            super().define(name, value)

    def _note_subgradient(self, node: Node) -> None:
        """`g ∈ ∂f(x)` is read as g = ∇f(x), but at a kink two such vectors need not be equal."""
        match node:
            case Apply("gradient", (Symbol(name), point)) if not self._function(name).is_smooth:
                if (sample := self._sample(name, point)) in self._subgradients:
                    raise InexpressibleError("two subgradients at one point")
                self._subgradients.append(sample)
            case _:
                pass

    def sides(self, assertion: Assertion) -> tuple[Term, Term]:
        for side in (assertion.left, assertion.right) if assertion.sign == "==" else ():
            self._note_subgradient(side)
        if not shape_of(assertion.left, self.lemma):
            return super().sides(assertion)
        if assertion.sign not in ("==", "!="):
            raise InexpressibleError("an order between vectors")
        gap = self._measure(assertion.left, assertion.right)
        if assertion.sign == "==" and assertion in self.lemma.premises:
            self.equations.append(gap)
        return gap.square, ZERO

    def scalar(self, node: Node) -> Term:
        match node:
            case Apply("inner", (left, right)):
                return self._measure(left).dot(self._measure(right))
            case Apply("norm", (inside,)):
                return self._measure(inside).square ** Fraction(1, 2)
            case Apply("pow", (Apply("norm", (inside,)), k)) if self.scalar(k).rational == 2:
                return self._measure(inside).square
            case Apply("call", (Symbol(name), point)):
                return self._sample(name, point).value
            case Apply("gradient", (Symbol(name), point)) if not shape_of(point, self.lemma):
                return self._sample(name, point).gradient[UNIT]
            case _ if isinstance(node, Symbol) and shape_of(node, self.lemma):
                raise InexpressibleError("a function applied to each entry")
            case _:
                return super().scalar(node)

    def vector(self, node: Node) -> Vector:
        match node:
            case Symbol(name):
                return self._vectors[name] if name in self._vectors else self._named(name)
            case Apply("add", terms):
                return Vector.of(part for term in terms for part in self.vector(term).parts)
            case Apply("neg", (inside,)):
                return self.vector(inside) * -1
            case Apply("scale", (factor, inside)):
                return self.vector(inside) * self.scalar(factor)
            case Apply("zeros", _):
                return Vector()
            case Apply("gradient", (Symbol(name), point)):
                return self._sample(name, point).gradient
            case _:
                raise InexpressibleError("this operation on vectors")

    def _measure(self, node: Node, less: Node | None = None) -> Vector:
        vector = self.vector(node) - (Vector() if less is None else self.vector(less))
        if vector and vector not in self.measured:
            self.measured.append(vector)
        return vector

    def _named(self, name: str) -> Vector:
        vector = self.known.get(name, named(name))
        self.basis += [each for each, _ in vector.parts if each not in self.basis]
        if len(self.basis) > _MOST_VECTORS:
            raise InexpressibleError(f"more than {_MOST_VECTORS} vectors")
        return vector

    def _value(self, name: str) -> Term:
        self.values.add(name)
        return variable(name)

    def _slope(self, name: str, label: str) -> Vector:
        if self.lemma.functions[name].domain:
            return self._named(f"∇{name}({label})")
        return named(UNIT) * self._value(f"{name}'({label})")

    def _function(self, name: str) -> Function:
        if name not in self.functions:
            stated: FunctionClass = self.lemma.functions[name]
            constants = (stated.strongly_convex, stated.smooth, stated.lipschitz)
            mu, smooth, lipschitz = (None if c is None else self.scalar(c) for c in constants)
            least = None if smooth is None else -smooth
            low = mu if mu is not None else ZERO if stated.convex else least
            high = ZERO if stated.concave else smooth
            function = modelled(name, self.models[name], low, high, lipschitz)
            function.limits += [Fact(c) for c in (mu, smooth, lipschitz) if c is not None]
            if function.model in ("flat", "quadratic"):
                function.tilt, function.height = self._slope(name, "·"), self._value(f"{name}(·)")
            self.functions[name] = function
        return self.functions[name]

    def _sample(self, name: str, point: Node) -> Sample:
        function = self._function(name)
        is_vector = bool(self.lemma.functions[name].domain)
        x = self.vector(point) if is_vector else named(UNIT) * self.scalar(point)
        for sample in function.samples:
            if not sample.x - x:
                return sample
        label = self.labels.setdefault(point, _fresh_label(plain(point), self.labels))
        if function.model in QUADRATIC and function.low is not None:
            value = function.height + function.tilt.dot(x) + function.low * x.square / 2
            sample = Sample(label, x, function.tilt + x * function.low, value)
        else:
            sample = Sample(label, x, self._slope(name, label), self._value(f"{name}({label})"))
        function.samples.append(sample)
        if len(function.samples) > _MOST_POINTS:
            raise InexpressibleError(f"a function at more than {_MOST_POINTS} points")
        return sample


def described(
    lemma: ParsedLemma, link: Assertion, models: Mapping[str, Model], signs: Signs
) -> Description:
    """The link with one point moved to 0 if that changes nothing, and vector equations solved."""
    labels: dict[Node, str] = {}
    general = Description(lemma, link, dict.fromkeys(models, "class"), {}, labels)
    known = {} if (origin := _movable(general)) is None else {origin: Vector()}
    for _ in range(_MOST_VECTORS):
        signs.work.spend(2 + len(general.conditions))
        description = Description(lemma, link, models, known, labels)
        if (solved := _solved(description, signs)) is None:
            description.origin = origin
            return description
        name, value = solved
        known = {key: v + (value - named(name)) * v[name] for key, v in known.items()}
        known[name] = value
    raise InexpressibleError("so many equations")


def _movable(description: Description) -> str | None:
    """A vector that may be taken as 0, as moving it with some others leaves the lemma as it is."""
    lemma = description.lemma
    stationary = [
        s
        for f in description.functions.values()
        for s in f.samples
        if s.gradient in description.equations
    ]
    centres = [z for f in description.functions.values() for z in f.minimisers] + stationary
    for count in range(min(len(description.free), 6), 0, -1):
        for moved in combinations(description.free, count):

            def shift(vector: Vector, moved: tuple[str, ...] = moved) -> Fraction | None:
                return total(vector[name] for name in moved).rational

            if (
                len({lemma.variables[name].shape for name in moved}) == 1
                and all(shift(vector) == 0 for vector in description.measured)
                and all(
                    {shift(sample.x) for sample in f.samples} in ({0}, {1}, set())
                    for f in description.functions.values()
                )
            ):
                return next((n for n in moved if any(z.x == named(n) for z in centres)), moved[0])
    return None


def _solved(description: Description, signs: Signs) -> tuple[str, Vector] | None:
    premises = description.stated.premises
    for equation in description.equations:
        if all(c.names.isdisjoint(description.unknowns) for _, c in equation.parts):
            for name, c in sorted(equation.parts, key=lambda part: part[1].rational is None):
                if name != UNIT and signs.shows(Fact(c, "!="), premises):
                    return name, named(name) - equation * (1 / c)
    return None


def _fresh_label(written: str, labels: Mapping[Node, str]) -> str:
    is_usable = len(written) <= _LONGEST_LABEL and written not in labels.values()
    return written if is_usable else f"point {len(labels) + 1}"
