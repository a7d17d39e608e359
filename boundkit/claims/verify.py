"""Run a claim's checks, and combine their results into its verdict."""

import math
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from threadpoolctl import threadpool_limits

from ..errors import BoundkitError, WorkerDiedError, unknown_name
from ..formulas.keywords import parameter_name
from ..formulas.rate import rate
from ..formulas.reading.read import symbol_name
from ..results import Result, Verdict, worst
from ..running import journal
from ..running.engines import Processes
from ..running.libraries import versions_behind
from ..running.runner import Runner
from ..statements.checks import Check, Derivation, Experiment, LemmaCheck, Search, annotation_of
from ..statements.declaration import Declaration
from ..statements.overrides import overridden
from ..statements.parameters import split_sought
from ..verdicts.stronger.score import Score, merged
from ..version import core_versions
from .request import Request
from .result import ClaimResult, Evidence

CHECKS_A_WORKER = 2  # with fewer, workers share the blocks of trials of one check at a time


def verify(claim: Declaration, request: Request, runner: Runner) -> ClaimResult:
    checks = _with_overrides(claim, _chosen(claim, request), request)
    _plan_all(claim, checks)
    results = _shared_out(claim.id, checks, request, runner)
    for check in (check for check in checks if check.name not in results):
        results[check.name] = run_check(claim.id, check, request, runner)
    return combine(claim, request, {check.name: check for check in checks}, results)


def _shared_out(
    claim_id: str, checks: list[Check], request: Request, runner: Runner
) -> dict[str, Result]:
    """Given enough experiments, workers take whole ones, since aiming costs as much as trials.

    What a worker's death leaves undone is left to the caller, who will name the culprit.
    """
    engine, results = runner.engine, {}
    experiments = [check for check in checks if isinstance(check, Experiment)]
    if isinstance(engine, Processes) and len(experiments) >= CHECKS_A_WORKER * engine.jobs:
        shared = experiments + [check for check in checks if isinstance(check, Derivation)]
        run = partial(run_check, claim_id, request=request, runner=Runner(store=runner.store))
        with suppress(WorkerDiedError):
            for position, result in engine.map(run, shared):
                results[shared[position].name] = result
                if runner.progress is not None:
                    runner.progress(claim_id, len(results), len(shared))
    return results


def run_check(claim_id: str, check: Check, request: Request, runner: Runner) -> Result:
    def timed() -> Result:
        started = time.perf_counter()
        with threadpool_limits(1):  # as on a worker, so that the numbers are the same
            result = _result_of(claim_id, check, request, runner)
        versions = versions_behind(getattr(check, "function", getattr(check, "sides", None)))
        seconds = time.perf_counter() - started
        return replace(result, id=check.name, seconds=seconds, versions=versions)

    return journal.step(f"The check '{check.name}' of {claim_id}", timed)


def _result_of(claim_id: str, check: Check, request: Request, runner: Runner) -> Result:
    if isinstance(check, Experiment):
        from ..experiments.run import run_experiment

        return run_experiment(
            claim_id, check, seed=request.seed, budget=request.budget, runner=runner
        )
    if isinstance(check, Search):
        from .searches import run_search

        return run_search(claim_id, check, request)
    if isinstance(check, LemmaCheck):
        from .lemmas import run_lemma

        return run_lemma(claim_id, check, request)
    assert isinstance(check, Derivation)
    return _check_derivation(check)


def _check_derivation(check: Derivation) -> Result:
    """A two-sided statement needs the step in both directions."""
    from ..comparing.compare import compare

    upper, lower = (check.combined, check.target), (check.target, check.combined)
    needed = {"lower": [lower], "two-sided": [upper, lower]}.get(check.statement.direction, [upper])
    up_to_logs = check.up_to_logs or check.target.up_to_logs
    steps = [compare(*sides, assume=check.assume, up_to_logs=up_to_logs) for sides in needed]
    verdict = worst(step.verdict for step in steps)
    return next(step for step in steps if step.verdict is verdict)


def combine(
    claim: Declaration, request: Request, checks: Mapping[str, Check], results: Mapping[str, Result]
) -> ClaimResult:
    """The claim's result. `checks` are those that ran, with the caller's settings and bound."""
    parts, beside = [], []
    for name, declared in claim.checks.items():
        evidence = _evidence(claim, request, checks.get(name, declared), results.get(name))
        if name in results and (declared.role == "main" or request.experiment is not None):
            parts.append(evidence)
        elif declared.role != "main" and request.experiment is None:
            beside.append(evidence)
    decided = [part.result for part in parts if part.result is not None]
    deciding = _deciding(decided)
    conditional = [part.reason for part in parts if part.role == "conditional"]
    return ClaimResult(
        id=claim.id,
        title=claim.title,
        source=claim.source,
        assumes=claim.assumes,
        uses=claim.uses,
        repairs=claim.repairs,
        verdict=deciding.verdict,
        summary=_summary(deciding, parts),
        constant=deciding.constant,
        witness=getattr(deciding, "witness", None) if deciding.verdict.fails else None,
        scope=_collected(decided, "scope"),
        untested=_collected(decided, "untested"),
        remedy=_collected(decided, "remedy"),
        warnings=_collected(decided, "warnings"),
        vacuous=bool(decided) and all(result.vacuous for result in decided),
        leans_on=(*conditional, *claim.leans_on),
        finding=claim.if_false if _shows_finding(claim, request, parts + beside) else None,
        stronger=claim_score(parts) if deciding.verdict.holds else None,
        parts=tuple(parts),
        beside=tuple(beside),
        replay=request.replay(claim),
        versions=core_versions() | {k: v for r in results.values() for k, v in r.versions.items()},
        seconds=sum(result.seconds or 0.0 for result in results.values()),
    )


def claim_score(parts: list[Evidence]) -> Score | None:
    """The stronger forms that the experiments reject between them, statement by statement."""
    by_statement: dict[tuple, list[Score]] = {}
    for part in parts:
        if (score := getattr(part.result, "stronger", None)) is not None:
            key = part.statement.rate, part.statement.direction, part.statement.quantity
            by_statement.setdefault(key, []).append(score)
    return merged(by_statement.values()) if by_statement else None


def _chosen(claim: Declaration, request: Request) -> list[Check]:
    if request.experiment is not None:
        wanted = _normalised(request.experiment)
        found = [check for name, check in claim.checks.items() if _normalised(name) == wanted]
        if not found:
            raise BoundkitError(
                unknown_name("experiment", request.experiment, claim.checks, place=claim.id)
            )
        return found[:1]
    as_declared = request.bound is None and not request.settings
    roles = ("main", "derivation") if as_declared else ("main",)
    return [check for check in claim.checks.values() if check.role in roles]


def _normalised(name: str) -> str:
    return name.casefold().replace("_", "-")


def _with_overrides(claim: Declaration, checks: list[Check], request: Request) -> list[Check]:
    """The checks with the caller's settings and bound. Those apply to experiments alone."""
    if request.bound is None and not request.settings:
        return checks
    experiments = [check for check in checks if isinstance(check, Experiment)]
    if not experiments:
        raise BoundkitError(
            f"Here {claim.id} is checked by search or by algebra, so there is no experiment "
            "whose parameters or bound could be changed."
        )
    known = list(dict.fromkeys(name for check in experiments for name in check.declared))
    settings = {_parameter(claim, name, known): value for name, value in request.settings.items()}
    adapted: list[Check] = []
    for check in checks:
        if isinstance(check, Experiment):
            adapted.append(_overridden_experiment(claim, check, settings, request))
        elif request.bound is None:
            adapted.append(check)
    return adapted


def _parameter(claim: Declaration, name: str, known: list[str]) -> str:
    if parameter_name(name) in known:
        return parameter_name(name)
    if symbol_name(name) not in known:
        raise BoundkitError(unknown_name("parameter", name, known, place=claim.id))
    return symbol_name(name)


def _overridden_experiment(
    claim: Declaration, experiment: Experiment, settings: Mapping[str, object], request: Request
) -> Experiment:
    parameters = experiment.declared
    changed = frozenset(settings.keys() & parameters.keys())
    for name in changed:
        annotation = annotation_of(experiment.function, name)
        parameters[name] = overridden(name, parameters[name], settings[name], annotation)
    parameters, sought = split_sought(parameters)
    statement = experiment.statement
    if request.bound is not None:
        named = {name: claim.rates[name] for name in request.bound.symbols if name in claim.rates}
        statement = statement.with_rate(rate(request.bound, where=named or None))
    return replace(
        experiment,
        parameters=parameters,
        sought=sought,
        statement=statement,
        changed=changed,
        replaced=experiment.statement,
    )


def _plan_all(claim: Declaration, checks: list[Check]) -> None:
    """Refuse a bad setting of any experiment before the first one takes its time."""
    from ..experiments.plan import plan

    for check in checks:
        if isinstance(check, Experiment):
            plan(claim.id, check)


def _evidence(
    claim: Declaration, request: Request, check: Check, result: Result | None
) -> Evidence:
    alone = replace(request, experiment=check.name)
    if result is None:
        alone = Request(request.seed, request.budget, check.name)
    elif isinstance(check, Experiment):
        own = {k: v for k, v in request.settings.items() if _spellings(k) & check.changed}
        alone = replace(alone, settings=own)
    else:
        alone = replace(alone, settings={})
    replay = alone.replay(claim)
    return Evidence(
        name=check.name,
        role=check.role,
        reason=check.reason,
        description=check.description,
        statement=check.statement,
        replay=replay,
        result=None if result is None else replace(result, replay=replay),
    )


def _spellings(name: str) -> set[str]:
    return {parameter_name(name), symbol_name(name)}


def _deciding(results: list[Result]) -> Result:
    if not results:
        return Result(
            verdict=Verdict.INCONCLUSIVE,
            summary="The claim has no experiment or search of its own, so nothing was tested.",
        )
    verdict = worst(result.verdict for result in results)
    tied = [result for result in results if result.verdict is verdict]
    if not verdict.holds:
        return tied[0]
    if all(getattr(result, "direction", None) == "lower" for result in tied):
        return min(tied, key=lambda result: result.constant or math.inf)
    return max(tied, key=lambda result: result.constant or 0.0)


def _summary(deciding: Result, parts: list[Evidence]) -> str:
    if len(parts) == 1 and parts[0].role in ("conditional", "edge"):
        label = "Conditional on a reconstruction" if parts[0].role == "conditional" else "Edge case"
        return f"{label}: {deciding.summary}"
    if len(parts) == 1 and parts[0].role == "derivation":
        return f"Only the step '{parts[0].name}', not the claim itself: {deciding.summary}"
    if len(parts) <= 1:
        return deciding.summary
    if deciding.verdict.holds:
        return f"None of its {len(parts)} checks fails. In '{deciding.id}': {deciding.summary}"
    return f"In '{deciding.id}': {deciding.summary}"


def _collected(results: list[Result], field: str) -> tuple[str, ...]:
    if len(results) == 1:
        return getattr(results[0], field)
    return tuple(f"{result.id}: {item}" for result in results for item in getattr(result, field))


def _shows_finding(claim: Declaration, request: Request, evidence: list[Evidence]) -> bool:
    """The author's wording fits only a failure of the printed bound, of the kind it describes."""
    if claim.if_false is None or request.bound is not None:
        return False
    roles = {"main", claim.if_false.kind}
    return any(e.role in roles and e.result and e.result.verdict.fails for e in evidence)
