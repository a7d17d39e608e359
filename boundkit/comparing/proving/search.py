"""The search for a certificate. A fact is used only once a solution of the others breaks it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ..clock import Clock
from .certificate import Certificate, Clause, Contradiction, Inequality, Split, is_valid
from .forms import Model, holds_at, is_broken
from .simplex import Simplex

# Given a point that meets every fact so far, more true facts, in the hope of excluding it.
Refiner = Callable[[Model], Sequence[Clause]]


@dataclass(frozen=True)
class Closed:
    """The facts cannot all hold, and the checker has accepted the certificate."""

    certificate: Certificate
    facts: tuple[Clause, ...]


@dataclass(frozen=True)
class Open:
    """A point that meets every fact."""

    model: Model
    facts: tuple[Clause, ...]


def search(facts: Sequence[Clause], refine: Refiner, clock: Clock) -> Closed | Open:
    """Decide whether the facts can all hold. Earlier facts are tried first."""
    state = _Search(facts, refine, clock)
    outcome = state.close(trail=[facts[0].options[0]] if facts and facts[0].options else [])
    if isinstance(outcome, Open):
        return outcome
    if not is_valid(outcome, state.facts):
        raise AssertionError("The checker rejected a certificate. Please report this comparison.")
    return Closed(outcome, tuple(state.facts))


def steps_of(certificate: Certificate) -> Iterator[Inequality]:
    """Every inequality that a certificate adds up."""
    if isinstance(certificate, Contradiction):
        yield from (inequality for _, inequality in certificate.steps)
    else:
        for branch in certificate.branches:
            yield from steps_of(branch)


class _Search:
    def __init__(self, facts: Sequence[Clause], refine: Refiner, clock: Clock) -> None:
        self.facts: list[Clause] = []
        self._unused: list[Inequality] = []
        self._choices: list[Clause] = []
        self._refine = refine
        self._simplex = Simplex(clock)
        self._learn(facts)

    def close(self, trail: list[Inequality]) -> Certificate | Open:
        """Close the case in which the inequalities of the trail hold."""
        while True:
            model = self._simplex.solve()
            if isinstance(model, Contradiction):
                return model
            if self._require_broken(model):
                continue
            broken = [fact for fact in self._choices if is_broken(fact, model)]
            if broken:
                return self._split(_most_relevant(broken, trail), trail)
            more = self._refine(model)
            if not more:
                return Open(model, tuple(self.facts))
            self._learn(more)

    def _learn(self, facts: Sequence[Clause]) -> None:
        self.facts += facts
        self._unused += [fact.options[0] for fact in facts if len(fact.options) == 1]
        self._choices += [fact for fact in facts if len(fact.options) != 1]

    def _require_broken(self, model: Model) -> bool:
        unused, self._unused = self._unused, []
        for inequality in unused:
            if holds_at(inequality, model):
                self._unused.append(inequality)
            else:
                self._simplex.require(inequality)
        return len(self._unused) < len(unused)

    def _split(self, fact: Clause, trail: list[Inequality]) -> Certificate | Open:
        branches = []
        for option in fact.options:
            handle = self._simplex.require(option)
            branch = self.close([*trail, option])
            self._simplex.release(handle)
            # A branch that never used its option closes the other options too.
            if isinstance(branch, Open) or not any(step is option for step in steps_of(branch)):
                return branch
            branches.append(branch)
        return Split(fact, tuple(branches))


def _most_relevant(broken: list[Clause], trail: list[Inequality]) -> Clause:
    """Prefer a fact that caps a quantity which the latest choices need to be large."""
    for inequality in reversed(trail):
        for fact in broken:
            for atom, power in inequality.form.items():
                if all(power * option.form.get(atom, 0) < 0 for option in fact.options):
                    return fact
    return broken[0]
