"""Search for a proof: ask the solver, and else follow moves, ever deeper while the effort lasts."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from ..algebra.factoring import is_zero
from ..algebra.facts import Fact, domain
from ..algebra.functions import is_algebraic
from ..algebra.terms import NoValueError, TooLargeError
from .boxes import by_boxes
from .goals import Argument, Goal, Move
from .moves import forced_move, moves
from .regions import Region
from .rewriting import in_logarithms, simplified
from .signs import Signs
from .solver import Method

_DEPTHS = (1, 2.3, 3.6, 5, 7, 9)
SHORT_PROOF = _DEPTHS[2]  # for a side question
_LATER_MOVE = 0.4  # what each move costs beyond the one before it
_MOST_FORCED = 12  # moves in a row that cost nothing
# Units of work for the solver. It answers at once or not at all, so most tries are short.
_Tries = tuple[tuple[Method, int], ...]
_AT_FIRST: _Tries = (
    ("cells", 30),
    ("linearised", 15),
    ("shuffled cells", 30),
    ("shuffled cells", 30),
)
_AT_LAST: _Tries = (("cells", 400), ("shuffled cells", 200), ("shuffled cells", 200))
_ON_BOUNDS = 12


@dataclass
class _Node:
    """What has been tried on a goal."""

    argument: Argument | None = None
    is_hopeless: bool = False
    forced: Move | None = None
    found: list[Move] = field(default_factory=list)
    pending: Iterator[Move] = field(default_factory=lambda: iter(()))
    failed_at: float = -1


class Search:
    def __init__(self, signs: Signs) -> None:
        self.signs = signs
        self._nodes: dict[Goal, _Node] = {}

    def prove(self, goal: Goal, deepest: float = _DEPTHS[-1]) -> Argument | None:
        """An argument, or None when the moves run out. Raises `OutOfEffortError`."""
        for depth in _DEPTHS:
            if depth <= deepest and (argument := self._prove(goal, depth, 0)):
                return argument
        if deepest == _DEPTHS[-1] and _is_polynomial(goal) and not self._nodes[goal].is_hopeless:
            region = goal.region.where(*domain(goal.term))
            node = self._by_polynomials(Goal(goal.fact, region), _AT_LAST)
            return node and node.argument
        return None

    def _prove(self, given: Goal, depth: float, forced: int) -> Argument | None:
        if given not in self._nodes:
            self._nodes[given] = self._opened(given)
        node = self._nodes[given]
        if node.argument or node.is_hopeless or depth <= node.failed_at or forced > _MOST_FORCED:
            return node.argument
        node.failed_at = depth  # first, so that a circle of moves ends here
        self.signs.work.spend(0.05)
        if node.forced:
            node.argument = self._follow(given, node.forced, depth, forced + 1)
            return node.argument
        for rank in count():
            if depth - rank * _LATER_MOVE < 0.3:
                break
            if rank == len(node.found):
                if (move := next(node.pending, None)) is None:
                    break
                node.found.append(move)
            left = depth - node.found[rank].cost - rank * _LATER_MOVE
            if left >= 0 and (argument := self._follow(given, node.found[rank], left, 0)):
                node.argument = argument
                break
        return node.argument

    def _follow(self, goal: Goal, move: Move, depth: float, forced: int) -> Argument | None:
        if not all(self.signs.is_plausible(part.fact, part.region) for _, part in move.goals):
            return None
        parts = []
        for label, part in move.goals:
            if (argument := self._prove(part, depth, forced)) is None:
                return None
            parts.append((label, argument))
        return Argument(goal.fact, move.reason, tuple(parts))

    def _opened(self, given: Goal) -> _Node:
        signs = self.signs
        signs.work.spend(1 + len(given.term.parts) / 2)
        try:
            region = given.region.where(*domain(given.term))
            goal = Goal(given.fact, region.about(given.term.names))
            if signs.is_evident(goal.fact, region):
                return _Node(_evident(goal.fact))
            if signs.is_empty(region):
                return _Node(Argument(goal.fact, "as this case does not occur"))
            if not goal.term.names or not signs.is_plausible(goal.fact, goal.region):
                return _Node(is_hopeless=True)
            if _is_polynomial(goal) and (node := self._by_polynomials(goal, _AT_FIRST)):
                return node
            goal = self._simplified(goal)
            if argument := self._directly(goal):
                return _Node(replace(argument, claim=given.fact))
            return _Node(forced=forced_move(goal, signs), pending=moves(goal, signs))
        except (NoValueError, TooLargeError):
            return _Node(is_hopeless=True)

    def _by_polynomials(self, goal: Goal, tries: _Tries) -> _Node | None:
        contrary = goal.region.where(goal.fact.negated())
        for method, units in tries:
            answer = self.signs.ask(contrary, 0, units * self.signs.work.effort, method)
            if answer.status == "unsat":
                return _Node(Argument(goal.fact, "by the solver"))
            if answer.status == "sat":
                return (
                    _Node(is_hopeless=True) if answer.is_exact and not goal.region.whole else None
                )
        return None

    def _simplified(self, goal: Goal) -> Goal:
        region = goal.region
        facts = [
            Fact(simplified(fact.term, region, self.signs), fact.relation)
            for fact in region.facts
            if fact.term.bases("log", "exp", "power", "abs")
        ]
        kept = [fact for fact in region.facts if not fact.term.bases("log", "exp", "power", "abs")]
        term = simplified(goal.term, region, self.signs)
        if term.bases("log") and not term.bases("exp"):  # x ≥ y^k is of use only in logarithms
            logs = ((in_logarithms(fact.term, region, self.signs), fact) for fact in tuple(facts))
            facts += [replace(fact, term=each) for each, fact in logs if each is not None]
        return goal.about(term, Region(tuple(kept), region.whole).where(*facts, *domain(term)))

    def _directly(self, goal: Goal) -> Argument | None:
        signs, region = self.signs, goal.region
        if goal.fact.relation in (">=", "==") and is_zero(goal.term):
            return Argument(goal.fact, "as the two sides are the same after simplifying")
        if signs.is_evident(goal.fact, region):
            return _evident(goal.fact)
        reduced = goal.about(signs.reduced(goal.term, region))
        contrary = region.where(reduced.fact.negated())
        if reduced.term.rational == 1 and goal.fact.relation != "==":
            return Argument(goal.fact, _by_the_solver(goal, 1))
        if is_algebraic(reduced.term) and not _is_polynomial(goal):
            plain = replace(
                contrary, facts=tuple(f for f in contrary.facts if is_algebraic(f.term))
            )
            if signs.ask(plain, 0, _AT_FIRST[0][1]).status == "unsat":
                return Argument(goal.fact, "by the solver")
        for level in (1,) if _is_polynomial(reduced) else (1, 2):
            answer = signs.ask(contrary, level, _ON_BOUNDS)
            if answer.status == "unknown":
                answer = signs.ask(contrary, level, _ON_BOUNDS / 2, "linearised")
            if answer.status == "unsat":
                return Argument(goal.fact, _by_the_solver(reduced, level))
            if answer.status == "unknown":
                break
        return by_boxes(goal, signs) if goal.fact.relation in (">", ">=") else None


def _by_the_solver(goal: Goal, level: int) -> str:
    terms = (fact.term for fact in (goal.fact, *goal.region.facts))
    if not any(term.bases("exp", "log", "sin", "cos", "arctan") for term in terms):
        return "by the solver"
    return f"by the solver, from {'sign and tangent' if level == 1 else 'Taylor and Padé'} bounds"


def _is_polynomial(goal: Goal) -> bool:
    return all(is_algebraic(fact.term) for fact in (goal.fact, *goal.region.facts))


def _evident(fact: Fact) -> Argument:
    return Argument(fact, "by the signs of its terms" if fact.term.names else "by arithmetic")
