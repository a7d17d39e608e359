"""Decide a link that is about numbers alone."""

import math
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from ..formulas.notation.parsed import Assertion, ParsedLemma
from ..formulas.notation.printing import plain
from .algebra.facts import Fact
from .algebra.functions import is_algebraic
from .algebra.printing import text
from .algebra.terms import NoValueError, TooLargeError
from .algebra.values import approximately
from .hidden_constants import by_compare, explicit_versions
from .outcomes import Contradictory, Counterexample, Divergent, Irrational, Outcome, Undecided
from .reporting import contradiction, counterexample, point_text, proved
from .scalars.goals import Goal, Lines
from .scalars.points import Point, point_of, touching_point
from .scalars.regions import Region
from .scalars.search import SHORT_PROOF, Search
from .translation import Claim, Translation


def decide_numbers(lemma: ParsedLemma, link: Assertion, search: Search) -> Outcome:
    signs = search.signs
    exact = replace(lemma, premises=tuple(p for p in lemma.premises if not p.hidden_constant))
    claim = Translation(exact).claim(link)
    # A premise that hides a constant can hold if it does with the constant 1.
    stated = claim if exact == lemma else Translation(lemma).claim(link)
    example = point_of(stated.premises, (each.name for each in lemma.free), signs)
    if example is None and (reason := contradiction(claim.premises, signs)):
        return Contradictory(reason)
    if exact == lemma and not link.hidden_constant and (found := _refuted(claim, lemma, search)):
        return found
    if not _can_hold(stated, example, search):
        return Undecided("no values were found that meet the premises")
    if doubt := _doubtful_root(lemma, link, search):
        return doubt
    for need in claim.needs:
        region = claim.premises.where(need.where) if need.where else claim.premises
        if search.prove(Goal(need.fact, region), SHORT_PROOF) is None:
            return _undefined(need.fact, region, search)
    if link.hidden_constant:
        lines = _up_to_a_constant(claim, lemma, link, search)
    else:
        lines = _as_written(claim, exact, link, search)
    if isinstance(lines, Undecided | Divergent):
        return lines
    return proved(lines, signs.trusted, point_text(example or {}))


def _as_written(
    claim: Claim, lemma: ParsedLemma, link: Assertion, search: Search
) -> Lines | Undecided:
    # A maximum inside exp or log is often used only as something above its arguments.
    loosening = Translation(lemma, loosens_extremes=True)
    if not is_algebraic(claim.fact.term) and (loose := loosening.claim(link)).fact != claim.fact:
        region = loose.domain.where(*loosening.loosened)
        with search.signs.work.share(1 / 2):
            if search.signs.is_plausible(loose.fact, region) and (
                argument := search.prove(Goal(loose.fact, region))
            ):
                names = (f"{text(x)} for {each}" for x, each in loosening.abbreviations.items())
                used = " and ".join(map(str, loosening.loosened))
                opening = f"Write {', '.join(names)}; only {used} will be used"
                return [(0, opening), *argument.lines()]
    argument = search.prove(Goal(claim.fact, claim.domain))
    if argument is None:
        return Undecided("the prover's methods did not suffice")
    return argument.lines(plain(link, lemma))


def _up_to_a_constant(
    claim: Claim, lemma: ParsedLemma, link: Assertion, search: Search
) -> Lines | Divergent | Undecided:
    signs = search.signs
    versions = explicit_versions(claim, link)
    likely = (v for v in versions if all(signs.is_plausible(f, claim.domain) for f in v[1]))
    with signs.work.share(2 / 3):
        for opening, facts in islice(likely, 3):
            arguments = [search.prove(Goal(fact, claim.domain), SHORT_PROOF) for fact in facts]
            if all(arguments):
                return [(0, opening), *(line for a in arguments if a for line in a.lines())]
    return by_compare(lemma, link, claim.domain, signs)


def _can_hold(claim: Claim, example: Point | None, search: Search) -> bool:
    if example is not None:
        return all(need.holds_at(example) for need in claim.premise_needs)
    region = claim.premises  # its points may all be irrational
    if not all(is_algebraic(fact.term) for fact in region.facts) or region.whole & region.names:
        return False
    answer = search.signs.ask(region, 0, 50)
    is_plain = not any(need.where for need in claim.premise_needs)
    return answer.status == "sat" and answer.is_exact and is_plain


def _refuted(claim: Claim, lemma: ParsedLemma, search: Search) -> Counterexample | None:
    names, signs = [each.name for each in lemma.free], search.signs
    point = point_of(claim.domain, names, signs, failing=claim.fact)
    if point is None and claim.fact.relation in (">", "!="):
        with signs.work.share(1 / 8), suppress(NoValueError, TooLargeError):
            point = touching_point(claim.domain, names, signs, claim.fact)
    if point is None or not all(n.holds_at(point) for n in claim.premise_needs + claim.needs):
        return None
    witness = {
        name: Irrational(text(x), approximately(x)) if x.rational is None else x.rational
        for name, x in point.items()
    }
    if not all(math.isfinite(x.near) for x in witness.values() if isinstance(x, Irrational)):
        return None
    return counterexample(claim, point, witness)


def _doubtful_root(lemma: ParsedLemma, link: Assertion, search: Search) -> Undecided | None:
    """A premise about a cube root does not imply x ≥ 0, as its author may allow for x < 0."""
    roots = [Translation(lemma).odd_roots_in(each) for each in lemma.premises]
    if not any(roots):
        return None
    others = tuple(each for each, own in zip(lemma.premises, roots, strict=True) if not own)
    region = Translation(replace(lemma, premises=others)).claim(link).premises
    for radicand in (each for own in roots for each in own):
        if search.prove(Goal(Fact(radicand), region), SHORT_PROOF) is None:
            return Undecided(
                f"a premise takes an odd root of {text(radicand)}, which may be negative"
            )
    return None


def _undefined(need: Fact, region: Region, search: Search) -> Undecided:
    point = point_of(region, (), search.signs, failing=need)
    if point is None:
        return Undecided(f"a side needs {need}, which could not be shown from the premises")
    place = point_text(point)
    finding = f"A side has no value at {place}, where the premises hold: it needs {need}."
    return Undecided(f"a side needs {need}, which fails at {place}", undefined=finding)
