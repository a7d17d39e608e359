"""Decide a link about vectors, or about functions of a class."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

from ...formulas.notation.parsed import Assertion, ParsedLemma
from ...formulas.notation.printing import plain
from ..algebra.factoring import is_zero
from ..algebra.facts import Fact, positive
from ..algebra.terms import NoValueError, TooLargeError
from ..hidden_constants import explicit_versions
from ..outcomes import Contradictory, Outcome, Undecided
from ..real_numbers import contradiction
from ..reporting import counterexample, proved
from ..scalars.goals import Goal
from ..scalars.regions import Region
from ..scalars.search import Search
from ..scalars.signs import Signs
from ..translation import InexpressibleError
from .certificates import Lines, by_adding
from .classes import Model
from .description import Description, described
from .examples import Example, example_in, worst_example
from .space import principal_minors
from .system import cauchy_schwarz, is_linear, measured_vectors, squared, system_of

_MOST_FUNCTIONS = 2
_SHORT_PROOF = 2.3  # the depth to which the search for numbers is followed


def decide_vectors(lemma: ParsedLemma, link: Assertion, search: Search) -> Outcome:
    if any(each.hidden_constant for each in lemma.premises):
        raise InexpressibleError("a hidden constant in a premise about vectors")
    if len(lemma.functions) > _MOST_FUNCTIONS:
        raise InexpressibleError(f"more than {_MOST_FUNCTIONS} functions")
    signs = search.signs
    cases = list(_cases(lemma, link, signs))
    instance = next(_examples(lemma, link, signs, failing=False), None)
    if instance is None:
        if reason := _contradiction(cases, search):
            return Contradictory(reason)
        return Undecided("no vectors or functions were found that meet the premises")
    refutations = iter(()) if link.hidden_constant else _examples(lemma, link, signs, failing=True)
    outcome = _proof(cases, link, search)
    if isinstance(outcome, Undecided) and (found := next(refutations, None)):
        return counterexample(found.description.stated, found.point, found.witness, found.function)
    return outcome


def _cases(lemma: ParsedLemma, link: Assertion, signs: Signs) -> Iterator[Description]:
    """Descriptions that together cover the classes. One of a single curvature is of quadratics."""
    choices: list[list[Model]] = []
    for each in lemma.functions.values():
        is_bounded = each.smooth is not None or (each.convex and each.concave)
        choices.append(["class", "flat"] if is_bounded else ["class"])
    for models in product(*choices):
        case = described(lemma, link, dict(zip(lemma.functions, models, strict=True)), signs)
        limits = [limit for function in case.functions.values() for limit in function.limits]
        plain_facts = [f for f in case.stated.premises.facts if not f.term.names & case.unknowns]
        if not signs.is_empty(Region().where(*plain_facts, *limits)):
            yield case


def _contradiction(cases: list[Description], search: Search) -> str | None:
    for function in cases[0].functions.values() if cases else ():
        low = function.low if function.lipschitz is not None else None
        if low and search.signs.shows(positive(low), cases[0].stated.premises):
            return f"no {function.name} is both strongly convex and Lipschitz on the whole space"
    if not cases:
        return (
            "the premises on the numbers cannot hold, or ask for a curvature above the smoothness"
        )
    reasons = [contradiction(_with_geometry(case), search) for case in cases]
    return reasons[0] if all(reasons) else None


def _examples(
    lemma: ParsedLemma, link: Assertion, signs: Signs, *, failing: bool
) -> Iterator[Example]:
    """Those that a reader can check most easily come first."""
    is_lipschitz = any(each.lipschitz is not None for each in lemma.functions.values())
    models: list[Model] = ["parabola", "quadratic", "member"] if lemma.functions else ["member"]
    members = []
    for model in models + ["concave member"] * is_lipschitz:
        with suppress(NoValueError, TooLargeError):
            description = described(lemma, link, dict.fromkeys(lemma.functions, model), signs)
            is_member = bool(lemma.functions) and model.endswith("member")
            if is_member and failing and (found := worst_example(description, signs)):
                yield found
            if found := example_in(description, 1, signs, failing=failing):
                yield found
            members.append(description)
    for description, dimension in product(members, (2, 3, 4)):
        with suppress(TooLargeError):
            if failing and not lemma.functions and dimension == 3:
                yield from filter(None, [worst_example(description, signs)])
            if dimension <= min(len(description.basis), 2 if lemma.functions else 4):
                yield from filter(
                    None, [example_in(description, dimension, signs, failing=failing)]
                )


def _proof(cases: list[Description], link: Assertion, search: Search) -> Outcome:
    if not cases:
        return Undecided("no proof was found")
    trusted = {"solver", "interpolation"} if cases[0].functions else {"solver"}
    lines: Lines = []
    for case in cases:
        for need in case.stated.needs:
            region = _with_geometry(case, pairs=False).where(*filter(None, [need.where]))
            if (argument := search.prove(Goal(need.fact, region), _SHORT_PROOF)) is None:
                return Undecided(f"a side needs {need.fact}, which could not be shown")
            trusted |= argument.all_trusted()
        versions = [("", [case.stated.fact])]
        if link.hidden_constant:
            versions = explicit_versions(case.stated, link, lambda _: True, most=6)
        for opening, facts in versions:
            proofs = [_proof_of(fact, case, search, trusted) for fact in facts]
            if None not in proofs:
                steps = [line for proof in proofs for line in proof or ()]
                lines += [(0, opening)] * bool(opening) + _introduced(steps, case)
                break
        else:
            return Undecided("no proof was found")
    return proved(lines, trusted, "")


def _proof_of(fact: Fact, case: Description, search: Search, trusted: set[str]) -> Lines | None:
    signs = search.signs
    if fact.relation == "==":
        if is_zero(fact.term):
            return [(0, "the two sides are the same once they are multiplied out")]
        halves = [_proof_of(Fact(side * fact.term), case, search, trusted) for side in (1, -1)]
        return None if None in halves else [line for half in halves for line in half or ()]
    is_settled = False
    if case.basis and fact.relation != "!=":
        with suppress(NoValueError, TooLargeError):
            system = system_of(case, fact, signs)
            system = replace(system, goal=squared(fact, case.unknowns, system.region, signs))
            opening = [(0, "Square both sides")] * (system.goal != fact)
            if not is_linear(system.goal.term, case.unknowns):
                system = replace(
                    system, rows=(*system.rows, *cauchy_schwarz(measured_vectors(case)))
                )
            if (lines := by_adding(system, signs)) is not None:
                return opening + lines
            is_settled = len(system.linear_rows) == len(system.rows) and len(case.basis) > 3
    for region in () if is_settled else _relaxations(case):
        if argument := search.prove(Goal(fact, region), 1 if case.basis else _SHORT_PROOF):
            trusted |= argument.all_trusted()
            known = (
                "the premises and the Cauchy-Schwarz inequality" if case.basis else "the premises"
            )
            return [(0, f"From {known}"), *((d + 1, line) for d, line in argument.lines())]
    return None


def _relaxations(case: Description) -> Iterator[Region]:
    """Regions that hold the inner products of any vectors that meet the premises."""
    yield _with_geometry(case)
    if 0 < len(case.basis) <= 3:
        yield case.region.where(*map(Fact, principal_minors(case.basis)))


def _with_geometry(case: Description, *, pairs: bool = True) -> Region:
    vectors = measured_vectors(case)
    facts = [Fact(vector.square) for vector in vectors]
    facts += [each.fact for each in cauchy_schwarz(vectors)] if pairs else []
    return case.region.where(*facts)


def _introduced(steps: Lines, case: Description) -> Lines:
    """The steps, after what they take for granted."""
    written = " ".join(line for _, line in steps)
    notes = []
    for function in case.functions.values():
        if function.model == "flat":
            opening = f"If the least and greatest curvature are equal, {function.name} is quadratic"
            return [(0, opening), *((depth + 1, line) for depth, line in steps)]
        for letter, meaning in function.legend().items():
            if f"{letter}(" in written:
                notes.append(f"The class gives {meaning}; call the slack {letter}(a, b)")
    if case.origin is not None:
        notes.append(f"Shift all points so that {case.origin} = 0")
    notes += [
        f"Here {label} is {plain(point)}"
        for point, label in case.labels.items()
        if label != plain(point) and label in written
    ]
    return [(0, note) for note in notes] + [
        (d, line[0].upper() + line[1:] if not d else line) for d, line in steps
    ]
