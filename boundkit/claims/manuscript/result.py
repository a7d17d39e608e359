"""The result of a manuscript's audit, and its report in the manner of a compiler."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...display.blocks import Block, Fact, Verbatim
from ...display.terminal import render_blocks
from ...errors import BoundkitError, unknown_name
from ...manuscripts.results import LineResult, TheoremResult
from ...manuscripts.source.expansion import SourceProblem
from ...results import Result, Verdict

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BRIEF_ROWS = 16  # for findings, before the summary; failures are shown however many they are
FEWEST_UNTESTED = 2  # lines that a brief report explains, even after many failures


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class ManuscriptResult(Result):
    """A verdict for each line of a manuscript; `audit["lem:tune"]` looks a statement up.

    Attributes:
        file: The manuscript's main file.
        counts: How many lines were tested, untested and skipped, and how many statements tested.
        results: The lines that were judged, in the order of their statements.
        not_tested: The lines that could not be judged at all, each with the reason.
        statements: Each statement, with the labels of those that it uses.
        problems: Parts of the source that could not be read.
        seed: The seed of the searches.
        budget: How much they were allowed.
    """

    file: str
    counts: Mapping[str, int]
    results: tuple[LineResult, ...]
    not_tested: tuple[LineResult, ...]
    statements: tuple[TheoremResult, ...]
    problems: tuple[SourceProblem, ...]
    seed: int
    budget: str

    def __getitem__(self, label: str) -> TheoremResult:
        by_id = {statement.id: statement for statement in self.statements}
        if label not in by_id:
            raise BoundkitError(unknown_name("label", label, by_id, place=self.file))
        return by_id[label]

    @property
    def exit_code(self) -> int:
        """Untested lines do not fail an audit, even if there are no others."""
        undecided = any(line.state == Verdict.INCONCLUSIVE for line in self.results)
        is_untested = self.verdict is Verdict.INCONCLUSIVE and not (self.id or undecided)
        return 0 if is_untested else self.verdict.exit_code

    @property
    def lines(self) -> list[LineResult]:
        """Every line, tested or not."""
        return [line for statement in self.statements for line in statement.lines]

    def html(self, *, jobs: int = 1) -> str:
        """The report, as one page that works offline. `jobs` processes typeset it."""
        from ...running.engines import open_engine
        from .page import render

        with open_engine(jobs, None) as engine:
            return render(self, self.statements, engine)

    def figure(self) -> "Figure | None":
        from ..tiles import draw_tiles

        measured = [line.claim for line in self.results if line.claim is not None]
        if len(self.statements) == 1 and measured:
            return measured[0].figure()
        return draw_tiles(self.statements, self.summary) if self.statements else None

    def outline(self) -> list[Block]:
        return [Verbatim("", "\n".join(self._findings(verbose=True)))]

    def text(self, *, verbose: bool = True) -> str:
        """The summary comes last, where a long report leaves it in view."""
        findings = self._findings(verbose=verbose)
        blocks: list[Block] = [Verbatim("", row) for row in [*findings, ""]]
        blocks.append(Verbatim("", f"{self.file}: {self.verdict.upper()}. {self.summary}"))
        if any("boundkit: given" in row for row in findings):
            blocks.append(Fact("Next", "add a comment shown, with the ranges that you mean."))
        shaken = [s for s in self.statements if s.rests_on and not s.verdict.fails]
        if shaken:
            pairs = (
                f"{s.id} (on {', '.join(s.rests_on[:3])})" for s in shaken[: None if verbose else 4]
            )
            blocks.append(Fact("Resting on a failed statement", "; ".join(pairs)))
        if self.counts["reused"]:
            blocks.append(Fact("From the store", f"{self.counts['reused']} lines"))
        if self.replay and (verbose or self.verdict.fails):
            blocks.append(Verbatim("Replay", self.replay))
        return render_blocks(blocks)

    def _findings(self, *, verbose: bool) -> list[str]:
        lines = self.lines
        failed = [line for line in lines if line.verdict.fails or line.verdict is Verdict.ERROR]
        rows = [row for line in failed for row in line.rows(verbose=verbose)]
        rows += [str(p) for p in self.problems if p.is_error or verbose]
        if not verbose:
            rows += [str(p) for p in self.problems if not p.is_error][:FEWEST_UNTESTED]
        # Those that a comment would make testable come first, and statements before steps.
        untested = [
            line for line in lines if line.verdict is Verdict.INCONCLUSIVE and not line.skipped
        ]
        if not verbose:
            untested.sort(key=lambda line: (not line.claim, "given" not in line.comment, line.kind))
        rest = [*untested, *(line for line in lines if line.verdict.holds or line.skipped)]
        for position, line in enumerate(rest):
            more = line.rows(verbose=verbose)
            is_owed = position < min(FEWEST_UNTESTED, len(untested))
            if not (verbose or is_owed) and len(rows) + len(more) > BRIEF_ROWS:
                return [*rows, f"(--verbose shows {len(rest) - position} more lines)"]
            rows += more
        return rows


def counted(lines: Sequence[LineResult]) -> dict[str, int]:
    statements: dict[str, bool] = {}
    for line in lines:
        if line.kind == "statement":
            statements[line.id] = statements.get(line.id, False) or line.is_tested
    tested, skipped = sum(r.is_tested for r in lines), sum(r.skipped for r in lines)
    return {
        "lines": len(lines),
        "tested": tested,
        "untested": len(lines) - tested - skipped,
        "skipped": skipped,
        "statements": len(statements),
        "statements_tested": sum(statements.values()),
        "reused": sum(line.reused for line in lines),
    }


def tally(lines: Sequence[LineResult]) -> str:
    """Such as "Of 9 lines, 6 tested (1 refuted, 5 proved) and 3 not tested."."""
    if not lines:
        return "It has no theorem-like statement and no proof, so nothing was tested."
    counts, verdicts = counted(lines), Counter(line.verdict for line in lines if line.is_tested)
    listed = ", ".join(f"{verdicts[v]} {v}" for v in reversed(Verdict) if verdicts[v])
    skipped = f", {counts['skipped']} skipped" if counts["skipped"] else ""
    return (
        f"Of {len(lines)} line{'s' * (len(lines) != 1)}: {counts['tested']} tested"
        f"{f' ({listed})' if listed else ''}, {counts['untested']} not tested{skipped}."
    )
