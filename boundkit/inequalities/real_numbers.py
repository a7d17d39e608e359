"""Decide a link that is about numbers alone."""

from dataclasses import replace

from ..formulas.notation.parsed import Assertion, ParsedLemma
from .algebra.facts import Fact
from .algebra.functions import is_algebraic
from .hidden_constants import by_compare, explicit_versions
from .outcomes import Contradictory, Counterexample, Outcome, Undecided
from .reporting import counterexample, point_text, proved
from .scalars.goals import Argument, Goal
from .scalars.points import Point, point_of
from .scalars.regions import Region
from .scalars.search import Search
from .translation import Claim, Translation

_SHORT_PROOF = 3.6  # the depth to which a side question is followed


def decide_numbers(lemma: ParsedLemma, link: Assertion, search: Search) -> Outcome:
    signs = search.signs
    exact = replace(lemma, premises=tuple(p for p in lemma.premises if not p.hidden_constant))
    claim = Translation(exact).claim(link)
    # A premise that hides a constant can hold if it does with the constant 1.
    whole = claim if exact == lemma else Translation(lemma).claim(link)
    names = [each.name for each in lemma.free]
    example = point_of(whole.premises, names, signs)
    if example is None and (reason := contradiction(claim.premises, search)):
        return Contradictory(reason)
    if exact == lemma and not link.hidden_constant and (found := _refuted(claim, lemma, search)):
        return found
    if not _can_hold(whole, example, search):
        return Undecided("no values were found that meet the premises")
    trusted: set[str] = set()
    for need in claim.needs:
        region = claim.premises.where(need.where) if need.where else claim.premises
        if (argument := search.prove(Goal(need.fact, region), _SHORT_PROOF)) is None:
            return _undefined(need.fact, region, search)
        trusted |= argument.all_trusted()
    premises = claim.premises.where(*(need.fact for need in claim.needs if need.where is None))
    place = point_text(example or {})
    if not link.hidden_constant:
        if argument := search.prove(Goal(claim.fact, premises)):
            return proved(argument.lines(), trusted | argument.all_trusted(), place)
        return Undecided("no proof was found")
    for opening, facts in explicit_versions(claim, link, lambda f: signs.is_plausible(f, premises)):
        arguments = [search.prove(Goal(fact, premises), 1) for fact in facts]
        if all(arguments):
            steps = Argument(claim.fact, "", tuple(("", each) for each in arguments if each))
            lines = [(0, opening), *list(steps.lines())[1:]]
            return proved(lines, trusted | steps.all_trusted(), place)
    compared = by_compare(lemma, link, premises, signs)
    if isinstance(compared, Undecided):
        return compared
    return proved(compared, trusted, place, "the certificates of `compare`, rechecked exactly")


def contradiction(premises: Region, search: Search) -> str | None:
    """Why the premises cannot hold, if that is proved; it names as few of them as it can."""
    signs = search.signs
    if not signs.is_empty(premises):
        return None
    for fact in premises.facts:
        fewer = Region(whole=premises.whole).where(*(f for f in premises.facts if f != fact))
        premises = fewer if signs.is_empty(fewer) else premises
    return f"no values have {' and '.join(map(str, premises.facts))}"


def _can_hold(claim: Claim, example: Point | None, search: Search) -> bool:
    if example is not None:
        return all(need.holds_at(example) for need in claim.premise_needs)
    region = claim.premises  # its points may all be irrational
    if not all(is_algebraic(fact.term) for fact in region.facts) or region.whole & region.names:
        return False
    answer = search.signs.ask(region, 0, 50)
    return (
        answer.status == "sat" and answer.is_exact and not any(n.where for n in claim.premise_needs)
    )


def _refuted(claim: Claim, lemma: ParsedLemma, search: Search) -> Counterexample | None:
    names = [each.name for each in lemma.free]
    region = claim.premises.where(*(need.fact for need in claim.needs if need.where is None))
    point = point_of(region, names, search.signs, failing=claim.fact)
    if point is None or not all(n.holds_at(point) for n in claim.premise_needs + claim.needs):
        return None
    witness = {name: value.rational for name, value in point.items() if value.rational is not None}
    if len(witness) < len(point):
        return None
    return counterexample(claim, point, dict(witness))


def _undefined(need: Fact, region: Region, search: Search) -> Undecided:
    point = point_of(region, (), search.signs, failing=need)
    if point is None:
        return Undecided(f"a side needs {need}, which could not be shown from the premises")
    place = point_text(point)
    return Undecided(f"a side needs {need}, which fails at {place}", undefined=place)
