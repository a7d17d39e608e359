"""Audit a manuscript, or one of its statements."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...manuscripts.addresses import manuscript_and_claim_files
from ...manuscripts.judging.answer import Answerer
from ...manuscripts.judging.run import judge_lines, problems_of
from ...manuscripts.manuscript import Manuscript, Theorem, read_manuscript
from ...manuscripts.results import LineResult, TheoremResult
from ...replay import command_line
from ...results import Verdict, worst
from ...running.runner import Runner
from ..request import Request
from .linked import check_by_claim
from .result import ManuscriptResult, counted, tally


def audit_manuscript(names: Sequence[str], request: Request, runner: Runner) -> ManuscriptResult:
    """`names` are "paper.tex" or "paper.tex::LABEL", and the claim files that it may run."""
    address, claim_files = manuscript_and_claim_files(names)
    file, _, label = address.partition("::")
    manuscript = read_manuscript(file)
    result = run_manuscript(
        manuscript.only(label) if label else manuscript, claim_files, request, runner
    )
    budget = None if request.budget == "standard" else request.budget.value
    options = {"budget": budget, "seed": request.seed}
    command = "verify" if label else "audit"
    replay = command_line(command, [address, *claim_files], options)
    if label and result.verdict.holds:  # steps that pass do not vouch for the statement asked for
        result = replace(result, verdict=result.statements[0].verdict)
    return replace(result, id=result.statements[0].id if label else "", replay=replay)


def run_manuscript(
    manuscript: Manuscript, claim_files: Sequence[str], request: Request, runner: Runner
) -> ManuscriptResult:
    started = time.perf_counter()
    theorems = manuscript.theorems
    lines = [
        (theorem.id, line)
        for theorem in theorems
        for line in theorem.lines
        if line.kind == "step" or not theorem.is_left_to_claim
    ]
    found: dict[str, list[LineResult]] = {theorem.id: [] for theorem in theorems}
    for theorem in theorems:
        if theorem.is_left_to_claim:
            found[theorem.id] += [
                check_by_claim(theorem, manuscript.file, claim_files, request, runner)
            ]
    for result in judge_lines(lines, Answerer(request.seed, request.budget), runner):
        found[result.id].append(result)
    every = [result for results in found.values() for result in results]
    problems = problems_of(manuscript)
    verdicts = [Verdict.ERROR for problem in problems if problem.is_error]
    return ManuscriptResult(
        verdict=worst([_verdict(every), *verdicts]),
        summary=tally(every),
        file=manuscript.file,
        counts=counted(every),
        results=tuple(result for result in every if result.judged),
        not_tested=tuple(result for result in every if not result.judged),
        statements=_statements(theorems, found),
        problems=problems,
        seed=request.seed,
        budget=request.budget.value,
        seconds=time.perf_counter() - started,
    )


def _verdict(lines: Iterable[LineResult]) -> Verdict:
    """Untested lines do not count, and a paper is never called proved."""
    verdicts = [line.verdict for line in lines if line.state not in ("not tested", "skipped")]
    return worst([Verdict.CONSISTENT, *verdicts]) if verdicts else Verdict.INCONCLUSIVE


def _statements(
    theorems: Sequence[Theorem], found: dict[str, list[LineResult]]
) -> tuple[TheoremResult, ...]:
    users: dict[str, list[str]] = {}
    for theorem in theorems:
        for used in theorem.uses:
            users.setdefault(used, []).append(theorem.id)
    rests_on: dict[str, list[str]] = {theorem.id: [] for theorem in theorems}
    for failed, lines in found.items():
        waiting = [failed] if any(line.verdict.fails for line in lines) else []
        while waiting:
            for user in users.get(waiting.pop(), ()):
                if user != failed and rests_on[user][-1:] != [failed]:
                    rests_on[user].append(failed)
                    waiting.append(user)
    return tuple(
        TheoremResult(
            verdict=_of_statement(found[theorem.id]),
            summary=tally(found[theorem.id]),
            id=theorem.id,
            heading=theorem.heading,
            title=theorem.title,
            file=theorem.place.file,
            line=theorem.place.line,
            uses=tuple(theorem.uses),
            rests_on=tuple(rests_on[theorem.id]),
            lines=tuple(found[theorem.id]),
        )
        for theorem in theorems
    )


def _of_statement(lines: list[LineResult]) -> Verdict:
    """A failed step fails it, but steps that pass do not vouch for a statement left untested."""
    own = [line.verdict for line in lines if line.kind == "statement" and not line.skipped]
    return worst([*(own or [Verdict.INCONCLUSIVE]), *(r.verdict for r in lines if r.verdict.fails)])
