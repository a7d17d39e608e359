"""Whether premises that no draw met can be shown to contradict each other."""

from dataclasses import replace

from ...errors import FormulaError
from ...formulas.notation.operations import ATOMS
from ...formulas.notation.parsed import Assertion, ParsedLemma, Variable
from ...formulas.notation.printing import plain
from ...formulas.notation.trees import free_symbols, substituted
from ...formulas.tree import ONE, Apply, Node, Symbol
from ...inequalities.outcomes import Contradictory
from ...inequalities.prove import prove
from ..evaluating.program import operations
from .forms import ZERO
from .space import LemmaSpace

_EFFORT = 0.3
_NORMS = frozenset(name for name in ATOMS if "norm" in name and name != "normal_cdf")


class ContradictoryPremisesError(FormulaError):
    """No values meet the premises, so they would prove anything."""


def refuse_if_contradictory(space: LemmaSpace, is_known: bool = False) -> None:
    """Raise an error that names the fewest premises which cannot all hold."""
    premises = [each.assertion for each in space.premises if not each.assertion.hidden_constant]
    if not _contradict(premises, space.lemma):
        if not is_known:
            return
    else:
        for premise in list(premises):
            others = [each for each in premises if each is not premise]
            premises = others if _contradict(others, space.lemma) else premises
    given = space.original.given
    texts = (
        f"{plain(p, space.original)} (implied)"
        if p.premise is None
        else f"{given[p.premise]} (premise {p.premise + 1})"
        for p in premises
    )
    names = free_symbols(*(side for each in premises for side in (each.left, each.right)))
    definite = (
        f"{each.latex} positive {'definite' if 'pd' in each.properties else 'semidefinite'}"
        for each in space.lemma.variables.values()
        if each.name in names and "psd" in each.properties
    )
    listed = "".join(f"\n  {text}" for text in dict.fromkeys([*texts, *definite]))
    raise ContradictoryPremisesError(f"The premises are contradictory. No values meet:{listed}")


def _contradict(premises: list[Assertion], lemma: ParsedLemma) -> bool:
    """Ask the prover about what the premises imply for numbers alone."""
    numbers = _Numbers(lemma)
    implied = [each for premise in premises if (each := numbers.implied_by(premise))]
    scalar = ParsedLemma(
        "", (), (Assertion(ZERO, "<=", ONE),), (*implied, *numbers.facts), numbers.variables
    )
    return isinstance(prove(scalar, _EFFORT)[0], Contradictory)


class _Numbers:
    """A matrix stands for its first entry, and a norm, a sum or the like for an unknown."""

    def __init__(self, lemma: ParsedLemma) -> None:
        self.lemma = lemma
        self.variables: dict[str, Variable] = {}
        self.facts: list[Assertion] = []
        self._names: dict[Node, Symbol] = {}

    def implied_by(self, premise: Assertion) -> Assertion | None:
        if any(each.low != ONE or not isinstance(each.high, Symbol) for each in premise.over):
            return None  # the range may be empty
        first = substituted(replace(premise, over=()), {each.index: ONE for each in premise.over})
        left, right = self.number(first.left), self.number(first.right)
        is_of_arrays = premise.sign == "!=" and (left, right) != (first.left, first.right)
        return None if is_of_arrays else replace(first, left=left, right=right, loewner=False)

    def number(self, node: Node) -> Node:
        match node:
            case Apply("zeros" | "zero_matrix"):
                return ZERO
            case Apply("identity" | "ones"):
                return ONE
            case Apply("scale" | "matrix_scale", parts):
                return Apply("mul", tuple(map(self.number, parts)))
            case Apply(name, parts) if name in operations(
                "add neg mul div pow sqrt exp log abs min max"
            ):
                return Apply(name, tuple(map(self.number, parts)))
            case Symbol(name):
                self.variables[name] = replace(
                    self.lemma.variables[name], shape=(), properties=frozenset()
                )
                self._note_sign(node, node)
            case Apply(name, parts):
                unknown = self._names.setdefault(node, Symbol(f"unknown_{len(self._names)}"))
                self.variables[unknown.name] = Variable(unknown.name, unknown.name)
                self.facts += [Assertion(ZERO, "<=", unknown)] * (name in _NORMS)
                if name in ("trace", "det", "eigenvalue"):
                    self._note_sign(parts[0], unknown)
                return unknown
        return node

    def _note_sign(self, matrix: Node, number: Node) -> None:
        """A definite matrix has a positive first entry, trace, determinant and spectrum."""
        known = self.lemma.variables[matrix.name].properties if isinstance(matrix, Symbol) else ()
        if "psd" in known:
            self.facts.append(Assertion(ZERO, "<" if "pd" in known else "<=", number))
