"""From a lemma's trees to terms, with the conditions under which each side has a value."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce

from ..formulas.notation.parsed import Assertion, ParsedLemma
from ..formulas.tree import Apply, Constant, Node, Number, Symbol, walk
from .algebra import functions as fn
from .algebra.facts import Fact, Relation, positive
from .algebra.printing import text
from .algebra.terms import ONE, NoValueError, Term, TooLargeError, as_term, product, total, variable
from .scalars.regions import Region

_LONGEST_NUMBER = 400  # digits, and the size of an exponent as in 1e400
_RELATIONS: Mapping[str, tuple[int, Relation]] = {
    "<": (-1, ">"),
    "<=": (-1, ">="),
    ">": (1, ">"),
    ">=": (1, ">="),
    "==": (1, "=="),
    "!=": (1, "!="),
}
_TOTAL: dict[str, Callable[..., Term]] = {
    "add": lambda *terms: total(terms),
    "mul": lambda *terms: product(terms),
    "neg": lambda x: -x,
    "exp": fn.exp,
    "abs": fn.absolute,
    "max": lambda *terms: reduce(fn.maximum, terms),
    "min": lambda *terms: reduce(fn.minimum, terms),
    "floor": fn.floor,
    "ceil": lambda x: -fn.floor(-x),
    "cosh": lambda x: (fn.exp(x) + fn.exp(-x)) / 2,
    "sinh": lambda x: (fn.exp(x) - fn.exp(-x)) / 2,
    "tanh": lambda x: 1 - 2 / (fn.exp(2 * x) + 1),
    "sin": fn.sin,
    "cos": fn.cos,
    "arctan": fn.arctan,
    "sign": lambda x: fn.step(x) - fn.step(-x),
    # An event is worth 1 where it happens and 0 elsewhere.
    "less": lambda a, b: 1 - fn.step(a - b),
    "less_equal": lambda a, b: fn.step(b - a),
    "equal": lambda a, b: fn.step(a - b) * fn.step(b - a),
    "and": lambda *events: product(events),
    "or": lambda *events: 1 - product(1 - each for each in events),
    "not": lambda event: 1 - event,
    "indicator": lambda event: event,
}
SCALAR_OPERATIONS = frozenset({*_TOTAL, "div", "log", "sqrt", "pow", "tan"})


class InexpressibleError(Exception):
    """The lemma is outside the prover's language; the message says which part."""


@dataclass(frozen=True)
class Need:
    """What an operation needs to have a value: a fact, at least `where` another one holds."""

    fact: Fact
    where: Fact | None = None

    def holds_at(self, point: Mapping[str, Term]) -> bool:
        is_idle = self.where is not None and self.where.holds_at(point) is False
        return is_idle or bool(self.fact.holds_at(point))


@dataclass(frozen=True)
class Claim:
    """A link and its premises, as terms. `needs` are the link's, inner ones first."""

    premises: Region
    premise_needs: tuple[Need, ...]
    needs: tuple[Need, ...]
    left: Term
    right: Term
    fact: Fact

    @cached_property
    def domain(self) -> Region:
        """Where the premises hold and the link's needs are met."""
        return self.premises.where(*(need.fact for need in self.needs if need.where is None))


class Translation:
    """Scalars as terms, gathering what their operations need.

    If it `loosens_extremes`, each maximum is a new variable, of which `loosened` says only that it
    is at least the arguments; and so for minima.
    """

    def __init__(self, lemma: ParsedLemma, *, loosens_extremes: bool = False) -> None:
        self.loosened: list[Fact] = []
        self.abbreviations: dict[Term, str] = {}
        self._extremes: dict[tuple[Term, ...], Term] | None = {} if loosens_extremes else None
        self.lemma = lemma
        self.whole = frozenset(each.name for each in lemma.free if each.whole and not each.shape)
        self.defined: dict[str, Term] = {}
        self._needs: list[Need] = []

    def claim(self, link: Assertion) -> Claim:
        self._define_all()
        of_definitions = self.taken_needs()
        facts = [self.fact(each) for each in self.lemma.premises]
        # A premise holds only where it has a value. A definition's needs are not assumed so.
        premise_needs = self.taken_needs()
        implied = [need.fact for need in premise_needs if need.where is None]
        counts = [t for name, t in self.defined.items() if self.lemma.variables[name].whole]
        facts += [
            Fact(fn.floor(t) - t, "==") for t in counts if not Region(whole=self.whole).is_whole(t)
        ]
        premises = Region(whole=self.whole).where(*implied, *facts)
        left, right = self.sides(link)
        needs = of_definitions + self.taken_needs()
        return Claim(premises, premise_needs, needs, left, right, _fact(left, link.sign, right))

    def odd_roots_in(self, assertion: Assertion) -> list[Term]:
        """What it takes cube roots and the like of."""
        self._define_all()
        nodes = (node for side in (assertion.left, assertion.right) for node in walk(side))
        powers = (n.arguments for n in nodes if isinstance(n, Apply) and n.operation == "pow")
        return [
            self.scalar(base)
            for base, exponent in powers
            if (k := self.scalar(exponent).rational) and k.denominator > 1 and k.denominator % 2
        ]

    def _define_all(self) -> None:
        for definition in self.lemma.definitions:
            if definition.at is not None or definition.over is not None:
                raise InexpressibleError("a recurrence")
            self.define(definition.name, definition.value)

    def define(self, name: str, value: Node) -> None:
        self.defined[name] = self.scalar(value)

    def sides(self, assertion: Assertion) -> tuple[Term, Term]:
        return self.scalar(assertion.left), self.scalar(assertion.right)

    def fact(self, assertion: Assertion) -> Fact:
        left, right = self.sides(assertion)
        return _fact(left, assertion.sign, right)

    def scalar(self, node: Node) -> Term:
        match node:
            case Number(digits):
                exponent = digits.lower().partition("e")[2] or "0"
                if len(digits) > _LONGEST_NUMBER or abs(int(exponent)) > _LONGEST_NUMBER:
                    raise TooLargeError
                return as_term(Fraction(digits))
            case Constant(name):
                return fn.exp(ONE) if name == "e" else fn.PI
            case Symbol(name):
                return self.defined[name] if name in self.defined else variable(name)
            case Apply(operation, arguments):
                if operation not in SCALAR_OPERATIONS:
                    raise InexpressibleError(operation)
                return self._applied(operation, *map(self.scalar, arguments))

    def _applied(self, operation: str, *terms: Term) -> Term:
        match operation, terms:
            case "div", (top, bottom):
                self._need(Fact(bottom, "!="))
                return top / bottom
            case "log", (x,):
                self._need(positive(x))
                return fn.log(x)
            case "sqrt", (x,):
                return self._power(x, as_term(Fraction(1, 2)))
            case "pow", (x, k):
                return self._power(x, k)
            case (("max" | "min"), _) if self._extremes is not None:
                side = as_term(1 if operation == "max" else -1)
                fresh = variable("M" + "'" * (len(self._extremes) + 1))
                extreme = self._extremes.setdefault((side, *terms), fresh)
                self.loosened += [
                    Fact(side * (extreme - term)) for term in terms if extreme is fresh
                ]
                self.abbreviations[extreme] = f"{operation}({', '.join(map(text, terms))})"
                return extreme
            case "tan", (x,):
                return self._applied("div", fn.sin(x), fn.cos(x))
            case _:
                return _TOTAL[operation](*terms)

    def _power(self, x: Term, k: Term) -> Term:
        if not Region(whole=self.whole).is_whole(k):
            self._need(Fact(x))
        if k.rational is None:
            self._need(Fact(k), Fact(x, "=="))
        elif k.rational < 0:
            self._need(Fact(x, "!="))
        return fn.power(x, k)

    def _need(self, fact: Fact, where: Fact | None = None) -> None:
        if not fact.term.names and where is None:
            holds = fact.holds_at({})
            if holds is False:
                raise NoValueError
            if holds:
                return
        self._needs.append(Need(fact, where))

    def taken_needs(self) -> tuple[Need, ...]:
        needs, self._needs = tuple(dict.fromkeys(self._needs)), []
        return needs


def _fact(left: Term, sign: str, right: Term) -> Fact:
    side, relation = _RELATIONS[sign]
    return Fact(side * (left - right), relation)
