"""Prove one fact of a description: by adding inequalities up, or else by the solver."""

import re
from contextlib import suppress
from dataclasses import replace

from ...formulas.notation.printing import plain
from ..algebra.factoring import is_zero
from ..algebra.facts import Fact
from ..algebra.terms import NoValueError, TooLargeError
from ..scalars.goals import Goal, Lines
from ..scalars.search import SHORT_PROOF, Search
from .certificates import by_adding
from .description import Description
from .geometry import cauchy_schwarz, measured_vectors, relaxations
from .system import is_linear, squared, system_of


def proof_of(fact: Fact, case: Description, search: Search) -> Lines | None:
    signs = search.signs
    if fact.relation == "==":
        if is_zero(fact.term):
            return [(0, "the two sides are the same once they are multiplied out")]
        halves = [proof_of(Fact(side * fact.term), case, search) for side in (1, -1)]
        return None if None in halves else [line for half in halves for line in half or ()]
    if case.basis and fact.relation != "!=":
        with suppress(NoValueError, TooLargeError):
            system = system_of(case, fact, signs)
            system = replace(system, goal=squared(fact, case.unknowns, system.region, signs))
            linear = is_linear(system.goal.term, case.unknowns)
            if not linear:
                system = replace(
                    system, rows=(*system.rows, *cauchy_schwarz(measured_vectors(case)))
                )
            if (lines := by_adding(system, signs)) is not None:
                return [(0, "square both sides")] * (system.goal != fact) + lines
            if (
                linear
                and len(case.basis) > 3
                and all(is_linear(r.fact.term, case.unknowns) for r in system.rows)
            ):
                return None  # too many unknowns for the solver to do better
    for region in relaxations(case):
        if argument := search.prove(Goal(fact, region), 1 if case.basis else SHORT_PROOF):
            known = ["the premises", *["the class's inequalities"] * bool(case.functions)]
            known += ["the Cauchy-Schwarz inequality"] * bool(case.basis)
            return [(0, f"use {' and '.join(known)}"), *((d + 1, s) for d, s in argument.lines())]
    return None


def introduced(steps: Lines, case: Description) -> Lines:
    """The steps, after what they take for granted."""
    written = " ".join(line for _, line in steps)
    notes = []
    for function in case.functions.values():
        if function.model == "flat":
            opening = f"If its least and greatest curvature are equal, {function.name} is quadratic"
            return [(0, opening), *((depth + 1, line) for depth, line in steps)]
        notes += [
            f"{letter}(a, b) is the slack in {meaning}"
            for letter, meaning in function.legend().items()
            if re.search(rf"(?<![\w∇]){re.escape(letter)}\(", written)
        ]
    notes += [
        f"Here {label} is {plain(point)}"
        for point, label in case.labels.items()
        if label != plain(point) and label in written
    ]
    if case.origin is not None and ("‖" in written or "⟨" in written):
        notes.append(f"Shift all points so that {case.origin} = 0")
    steps = [(depth, line if depth else line[0].upper() + line[1:]) for depth, line in steps]
    return [(0, note) for note in notes] + steps
