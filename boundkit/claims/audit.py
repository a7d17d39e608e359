"""Verify every claim of a collection. One that crashes is reported, and the rest still run."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any

from ..display.blocks import Block, Detail, Fact, Grid
from ..errors import BoundkitError, ClusterError, StoreError, WorkerDiedError, unknown_name
from ..manuscripts.addresses import is_manuscript
from ..results import NOT_IN_JSON, Result, Verdict, failures_first, worst
from ..running.engines import Processes, open_engine
from ..running.runner import Runner, open_runner
from ..statements.checks import Check
from ..statements.outline import ROLES
from .claim import Claim
from .collection import DEFAULT_COLLECTION, Collection, collection
from .request import Request
from .result import ClaimResult, SeveralResults, constant_seen, forms_rejected, tally
from .verify import CHECKS_A_WORKER, combine, run_check

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from .manuscript.result import ManuscriptResult

# A main theorem's experiments take several times a lemma's. This orders the work, so that no
# worker is left with a long one at the end, and weighs the estimate of the time left.
HEADLINE_WEIGHT = 6
LONGEST_TABLE = 12  # of claims, without --verbose


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class AuditResult(SeveralResults):
    """A verdict for each claim, in `results`; `audit["lemma-B.4"]` looks one up."""

    title: str
    caveat: str
    seed: int
    budget: str
    claims: tuple[Claim, ...] = field(metadata=NOT_IN_JSON)  # in the order of `results`

    def __getitem__(self, id: str) -> ClaimResult:
        by_id = {result.id.casefold(): result for result in self.results}
        if id.casefold() not in by_id:
            raise BoundkitError(unknown_name("claim", id, [r.id for r in self.results]))
        return by_id[id.casefold()]

    def html(self, *, jobs: int = 1) -> str:
        """The report, as one page that works offline. `jobs` processes draw its plots."""
        from .report.page import render

        with open_engine(jobs, None) as engine:
            return render(self, self.claims, engine, title=self.title, caveat=self.caveat)

    def outline(self) -> list[Block]:
        """Failures first. A long table of every claim is a detail."""
        rows = [
            (r.id, r.verdict.value, constant_seen(r), forms_rejected(r), _tags(r))
            for r in self.results
        ]
        table = Grid(
            self.title, ("id", "verdict", "constant", "stronger forms rejected", "remarks"), rows
        )
        doubtful = [result for result in failures_first(self.results) if not result.verdict.holds]
        blocks: list[Block] = [
            Fact(f"{result.id}, {result.verdict}", " ".join([result.summary, *result.remedy]))
            for result in doubtful
        ]
        if scores := [r.stronger for r in self.results if r.stronger and r.stronger.total]:
            rejected, total = sum(s.rejected for s in scores), sum(s.total for s in scores)
            blocks.append(Fact("Stronger forms", f"the passes reject {rejected} of {total}"))
        blocks.append(table if len(rows) <= LONGEST_TABLE else Detail([table]))
        return blocks + ([Fact("Caveat", self.caveat)] if self.caveat else [])

    def figure(self) -> "Figure":
        from .tiles import draw_tiles

        return draw_tiles(self.results, self.summary)


def audit(
    claims: str | PathLike[str] | Claim | Iterable[Any] = DEFAULT_COLLECTION,
    *,
    rng: Any = 0,
    budget: str = "standard",
    jobs: int = 1,
    scheduler: str | None = None,
    store: str | PathLike[str] | None = None,
) -> "AuditResult | ManuscriptResult":
    """Run every check of every claim: conditional ones, edge cases and derivations too.

    Args:
        claims: A bundled collection's name, a Python file of claims, or the claims themselves.
            Or a manuscript: "paper.tex", "paper.tex::LABEL", or a list of it and the Python files
            whose claims its comments may run.
        rng, budget, jobs, scheduler, store: As for `Claim.verify`.
    """
    given = claims if isinstance(claims, list | tuple) else [claims]
    paths = [fspath(item) for item in given if isinstance(item, str | PathLike)]
    if any(map(is_manuscript, paths)):
        from .manuscript.audit import audit_manuscript

        with open_runner(jobs=jobs, scheduler=scheduler, store=store) as runner:
            return audit_manuscript(paths, Request.of(rng=rng, budget=budget), runner)
    if isinstance(claims, str | PathLike):
        found = collection(fspath(claims))
    else:
        listed = tuple(claims) if isinstance(claims, Iterable) else (claims,)
        found = Collection("", "Claims", "", listed)
    if not found.claims or not all(isinstance(claim, Claim) for claim in found.claims):
        raise BoundkitError("An audit takes a collection's name, a file, or a list of Claims.")
    with open_runner(jobs=jobs, scheduler=scheduler, store=store) as runner:
        return run_audit(found, Request.of(rng=rng, budget=budget), runner)


def run_audit(found: Collection, request: Request, runner: Runner) -> AuditResult:
    started = time.perf_counter()
    work = [(claim, check) for claim in found.claims for check in claim.checks.values()]
    work.sort(key=lambda pair: -_weight(*pair))
    outcomes: dict[Claim, dict[str, Result]] = {claim: {} for claim in found.claims}
    done, total = 0, sum(_weight(*pair) for pair in work)
    for position, result in _run_all(work, request, runner):
        claim, check = work[position]
        outcomes[claim][check.name] = result
        done += _weight(claim, check)
        if runner.progress is not None:
            runner.progress(claim.id, done, total)
    results = [combine(claim, request, claim.checks, outcomes[claim]) for claim in found.claims]
    by_id = {result.id.casefold(): result for result in results}
    return AuditResult(
        verdict=worst(result.verdict for result in results),
        summary=tally(results),
        results=tuple(replace(r, rests_on=_failed_premises(r, by_id)) for r in results),
        title=found.title,
        caveat=found.caveat,
        seed=request.seed,
        budget=request.budget.value,
        claims=found.claims,
        replay=request.replay_audit(found.name),
        seconds=time.perf_counter() - started,
    )


def _weight(claim: Claim, check: Check) -> int:
    return HEADLINE_WEIGHT if claim.headline and check.role != "derivation" else 1


def _run_all(
    work: list[tuple[Claim, Check]], request: Request, runner: Runner
) -> Iterator[tuple[int, Result]]:
    """Workers take whole checks where there are enough, and otherwise blocks of trials."""
    items = [(claim.id, check) for claim, check in work]
    if isinstance(runner.engine, Processes) and len(items) >= CHECKS_A_WORKER * runner.engine.jobs:
        return _on_workers(runner.engine, _Contained(request, Runner(store=runner.store)), items)
    return enumerate(map(_Contained(request, replace(runner, progress=None)), items))


def _on_workers(
    engine: Processes, run: "_Contained", items: Sequence[tuple[str, Check]]
) -> Iterator[tuple[int, Result]]:
    """A worker's death stops them all, so what is left is halved until the culprit runs alone."""
    groups = [list(range(len(items)))]
    while groups:
        group = groups.pop()
        unfinished = dict.fromkeys(group)
        try:
            for index, result in engine.map(run, [items[position] for position in group]):
                del unfinished[group[index]]
                yield group[index], result
        except WorkerDiedError as error:
            left = list(unfinished)
            if len(group) == 1:
                claim_id, check = items[group[0]]
                summary = f"The check '{check.name}' of {claim_id} {error}"
                yield group[0], Result(verdict=Verdict.ERROR, summary=summary, id=check.name)
            else:
                groups += filter(None, [left[len(left) // 2 :], left[: len(left) // 2]])


@dataclass(frozen=True)
class _Contained:
    request: Request
    runner: Runner

    def __call__(self, item: tuple[str, Check]) -> Result:
        claim_id, check = item
        try:
            return run_check(claim_id, check, self.request, self.runner)
        except (StoreError, ClusterError):
            raise  # no fault of the claim, and the next would meet it too
        except Exception as error:
            kind = "" if isinstance(error, BoundkitError) else f"{type(error).__name__}: "
            return Result(verdict=Verdict.ERROR, summary=f"{kind}{error}", id=check.name)


def _failed_premises(result: ClaimResult, by_id: Mapping[str, ClaimResult]) -> tuple[str, ...]:
    """The failed statements that its proof cites, directly or through others."""
    reached, queue = {result.id: result}, list(result.uses)
    while queue:
        used = by_id.get(queue.pop(0).casefold())
        if used is not None and used.id not in reached:
            reached[used.id] = used
            queue += used.uses
    return tuple(id for id, used in reached.items() if used.verdict.fails and used is not result)


def _tags(result: ClaimResult) -> str:
    partly = [f"vacuous in {e.name}" for e in result.parts if e.result and e.result.vacuous]
    tags = ["vacuous"] if result.vacuous else partly
    tags += [result.finding.kind] if result.finding and result.verdict.fails else []
    tags += [
        f"{ROLES[evidence.role]} {evidence.name} {evidence.result.verdict}"
        for evidence in result.beside
        if evidence.result is not None and not evidence.result.verdict.holds
    ]
    if result.rests_on and result.verdict.holds:
        tags.append(f"proof uses {', '.join(result.rests_on)}")
    return "; ".join(tags)
