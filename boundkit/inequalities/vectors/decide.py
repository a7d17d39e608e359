"""Decide a link about vectors, or about functions of a class."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from ...formulas.notation.parsed import Assertion, ParsedLemma
from ..algebra.facts import positive
from ..hidden_constants import explicit_versions
from ..outcomes import Contradictory, Outcome, Undecided
from ..reporting import contradiction, counterexample, proved
from ..scalars.goals import Goal, Lines
from ..scalars.regions import Region
from ..scalars.search import SHORT_PROOF, Search
from ..scalars.signs import Signs
from ..translation import InexpressibleError
from .classes import Model
from .description import Description, described
from .examples import examples
from .geometry import without_the_link
from .proofs import introduced, proof_of

_MOST_FUNCTIONS = 2


def decide_vectors(lemma: ParsedLemma, link: Assertion, search: Search) -> Outcome:
    if any(each.hidden_constant for each in lemma.premises):
        raise InexpressibleError("a hidden constant in a premise about vectors")
    if len(lemma.functions) > _MOST_FUNCTIONS:
        raise InexpressibleError(f"more than {_MOST_FUNCTIONS} functions")
    signs = search.signs
    cases = list(_cases(lemma, link, signs))
    if reason := _impossible_class(cases, signs):
        return Contradictory(reason)
    instance = next(examples(lemma, link, signs, failing=False), None)
    if instance is None:
        reasons = [
            contradiction(without_the_link(c, c.stated.premises, signs), signs) for c in cases
        ]
        if reasons[0] and all(reasons):
            return Contradictory(reasons[0])
        return Undecided("no vectors or functions were found that meet the premises")
    undecided = Undecided("the effort allowed ran out")
    with signs.work.share(0.6):
        lines = _undefined(cases, search) or _proof(cases, link, search)
        if not isinstance(lines, Undecided):
            used = {"interpolation"} if lemma.functions else set()
            return proved(lines, signs.trusted | used, instance.text)
        undecided = lines
    if not link.hidden_constant and (
        found := next(examples(lemma, link, signs, failing=True), None)
    ):
        return counterexample(found.description.stated, found.point, found.witness, found.function)
    return undecided


def _cases(lemma: ParsedLemma, link: Assertion, signs: Signs) -> Iterator[Description]:
    """Descriptions that together cover the classes. One of a single curvature is of quadratics."""
    choices: list[list[Model]] = []
    for each in lemma.functions.values():
        is_bounded = each.smooth is not None or (each.convex and each.concave)
        choices.append(["class", "flat"] if is_bounded else ["class"])
    for models in product(*choices):
        case = described(lemma, link, dict(zip(lemma.functions, models, strict=True)), signs)
        limits = [limit for function in case.functions.values() for limit in function.limits]
        numbers = [f for f in case.stated.premises.facts if not f.term.names & case.unknowns]
        if not limits or not signs.is_empty(Region().where(*numbers, *limits)):
            yield case


def _impossible_class(cases: Sequence[Description], signs: Signs) -> str | None:
    if not cases:
        return "no function has these constants; its strong convexity cannot exceed its smoothness"
    for function in cases[0].functions.values():
        low = function.low if function.lipschitz is not None else None
        if low and signs.shows(positive(low), cases[0].stated.premises):
            f = function.name
            return (
                f"no {f} is both strongly convex and Lipschitz on the whole space. Bound the "
                rf"gradient only at the points used, as in '\|\nabla {f}(x)\| \le G'"
            )
    return None


def _undefined(cases: Sequence[Description], search: Search) -> Undecided | None:
    for case in cases:
        known = case.stated.premises
        for need in case.stated.needs:
            if need.where or not search.signs.shows(need.fact, known):
                region = without_the_link(case, known, search.signs)
                goal = Goal(need.fact, region.where(need.where) if need.where else region)
                if search.prove(goal, SHORT_PROOF) is None:
                    return Undecided(f"a side needs {need.fact}, which could not be shown")
            known = known if need.where else known.where(need.fact)
    return None


def _proof(cases: Sequence[Description], link: Assertion, search: Search) -> Lines | Undecided:
    versions = [[("", [case.stated.fact])] for case in cases]
    if link.hidden_constant:
        versions = [list(islice(explicit_versions(case.stated, link), 7)) for case in cases]
    for version in zip(*versions, strict=True):  # one constant must serve in every case
        lines: Lines = [(0, version[0][0])] * link.hidden_constant
        for case, (_, facts) in zip(cases, version, strict=True):
            proofs = [proof_of(fact, case, search) for fact in facts]
            if None in proofs:
                break
            lines += introduced([line for proof in proofs for line in proof or ()], case)
        else:
            return lines
    return Undecided("the prover's methods did not suffice")
