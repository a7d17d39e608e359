"""A statement that a comment hands to a claim. The rate tested is the one in the manuscript."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ...errors import BoundkitError, ClusterError, StoreError
from ...formulas.rate import rate
from ...manuscripts.manuscript import Theorem
from ...manuscripts.results import LineResult
from ...manuscripts.source.pieces import Maths
from ...results import Verdict
from ...running.runner import Runner
from ...statements.checks import Check, Experiment
from ...statements.statement import Statement
from ..claim import Claim
from ..collection import claim as find_claim
from ..request import Request
from ..verify import combine, run_check

_UPPER, _LOWER = ("<", r"\le", r"\lesssim"), (">", r"\ge", r"\gtrsim")
_HIDES_CONSTANT = re.compile(r"(\bO\}?|\\Omega\}?|\\Theta\}?)(_\S+)? ?(\\[bB]igg?l?|\\left)? ?\(")
_NAMES_CONSTANT = re.compile(r"[CcKM](_\w+|_prime)?")


def check_by_claim(
    theorem: Theorem, manuscript: str, allowed: Sequence[str], request: Request, runner: Runner
) -> LineResult:
    """`allowed` are the Python files that the caller named. No other is ever run."""
    assert theorem.claim is not None
    chain, link = _bound(theorem.chains)
    place = chain.signs[link].place if chain else theorem.place
    line = LineResult(
        verdict=Verdict.INCONCLUSIVE,
        summary="",
        id=theorem.id,
        file=place.file,
        line=place.line,
        kind="statement",
        latex=chain.text if chain else "",
        judged=False,
    )
    file, _, name = theorem.claim.text.partition("::")
    folders = (os.path.dirname(theorem.claim.place.file), os.path.dirname(manuscript), "")
    meant = [os.path.join(folder, file) for folder in folders]
    named = [other for path in meant for other in allowed if _same(path, other)]
    if (name or file.endswith(".py")) and not named:
        summary = f"its claim runs only if the command line names {os.path.normpath(meant[0])} too"
        return replace(line, summary=summary)
    try:
        claim = find_claim(f"{named[0]}::{name}" if named else file)
        if chain is None:
            raise BoundkitError("It states no bound that could be found.")
        checks = _as_written(claim, chain.signs[link].latex, chain.terms[link : link + 2])
        results = {n: run_check(claim.id, check, request, runner) for n, check in checks.items()}
    except (StoreError, ClusterError):
        raise
    except BoundkitError as error:
        return replace(line, verdict=Verdict.ERROR, summary=str(error), judged=True)
    result = replace(combine(claim, request, checks, results), finding=None, replay="")
    stated = next(iter(checks.values())).statement
    summary = f"Against {stated.rate}, by the experiments of {claim.id}: {result.summary}"
    if result.verdict.holds and result.stronger and result.stronger.total:
        summary += f" The same data reject {result.stronger.brief} stronger forms."
    return replace(
        line,
        verdict=result.verdict,
        summary=summary,
        constant=result.constant,
        witness=result.witness,
        scope=result.scope,
        remedy=result.remedy,
        warnings=result.warnings,
        vacuous=result.vacuous,
        judged=True,
        claim=result,
    )


def _same(path: str, other: str) -> bool:
    return "\0" not in path and Path(path).resolve() == Path(other).resolve()


def _bound(chains: Sequence[Maths]) -> tuple[Maths | None, int]:
    """The first chain that bounds something, displayed if one is, and its last such link."""
    for chain in sorted(chains, key=lambda chain: not chain.displayed):
        for link, sign in reversed(list(enumerate(chain.signs))):
            if sign.latex in (*_UPPER, *_LOWER, r"\asymp") or (
                sign.latex == "=" and _HIDES_CONSTANT.search(chain.terms[link + 1])
            ):
                return chain, link
    return None, 0


def _as_written(claim: Claim, sign: str, sides: Sequence[str]) -> Mapping[str, Check]:
    experiments = [
        check
        for check in claim.checks.values()
        if isinstance(check, Experiment) and check.role == "main"
    ]
    if not experiments:
        raise BoundkitError(f"{claim.id} has no experiment to test the manuscript's rate on.")
    if len({id(check.statement) for check in experiments}) > 1:
        wanted = "lower" if sign in _LOWER else "upper"
        experiments = [c for c in experiments if c.statement.direction == wanted] or experiments
    return {
        check.name: replace(check, statement=_statement(claim, check, sign, sides[1]))
        for check in experiments
    }


def _statement(claim: Claim, experiment: Experiment, sign: str, written: str) -> Statement:
    """≤ is tested with the constant as printed; ≲, O(·) and a bare C hide it."""
    own = experiment.statement
    stated = rate(written)
    known = {*experiment.parameters, *claim.rates, *(own.rate.symbols if own.rate else ())}
    constants = {
        name: 1 for name in stated.symbols if name not in known and _NAMES_CONSTANT.fullmatch(name)
    }
    where = {name: claim.rates[name] for name in stated.symbols if name in claim.rates}
    stated = rate(stated, where={**where, **constants} or None)
    is_hidden = "sim" in sign or sign == r"\asymp" or constants or _HIDES_CONSTANT.search(written)
    direction = "upper" if sign in _UPPER else "lower" if sign in _LOWER else None
    return replace(
        own,
        rate=stated,
        direction=direction or stated.direction or "two-sided",
        constant=None if is_hidden else 1.0,
        tolerance=None if is_hidden else own.tolerance,
        written="",
    )
