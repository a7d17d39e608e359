"""The verdict on a claim, and the evidence of each of its checks."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from ..display.blocks import Block, Detail, Fact, Formula, Grid, Section, Verbatim, number
from ..display.figures import stacked
from ..results import NOT_IN_JSON, Result, Verdict, worst
from ..statements.checks import Role
from ..statements.finding import Finding
from ..statements.outline import ROLES, finding_blocks
from ..statements.statement import Statement
from ..statements.typeset import statement_blocks
from ..verdicts.stronger.score import Score

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False)
class Evidence:
    """One check of a claim. `result` is None where it was pointed to and not run."""

    name: str
    role: Role
    reason: str
    description: str
    statement: Statement
    replay: str
    result: Result | None

    def to_dict(self) -> dict[str, Any]:
        about = {"id": self.name, "role": self.role, "reason": self.reason, "replay": self.replay}
        return {**(self.result.to_dict() if self.result else {}), **about}


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class ClaimResult(Result):
    """`parts` set the verdict, and the worst of them gives the summary, constant and witness.

    Conditional experiments, edge cases and derivations stand `beside` it.
    """

    title: str = ""
    source: str = ""
    assumes: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()
    rests_on: tuple[str, ...] = ()  # in an audit: failed statements that its proof cites
    repairs: str = ""
    finding: Finding | None = None  # present only where a check failed
    witness: Mapping[str, Any] | None = None
    stronger: Score | None = None  # how many stronger forms its experiments reject between them
    parts: tuple[Evidence, ...] = field(default=(), metadata=NOT_IN_JSON)
    beside: tuple[Evidence, ...] = field(default=(), metadata=NOT_IN_JSON)

    def to_dict(self) -> dict[str, Any]:
        return {
            **super().to_dict(),
            "parts": [evidence.to_dict() for evidence in self.parts],
            "beside": [evidence.to_dict() for evidence in self.beside],
        }

    def preface(self) -> list[Block]:
        return list(dict.fromkeys(b for e in self.parts if e.result for b in e.result.preface()))

    def outline(self) -> list[Block]:
        if len(self.parts) == 1:
            (only,) = self.parts
            assert only.result is not None
            blocks = [*_stated([only]), *_about(only), *only.result.outline()]
        else:
            blocks = self._several_parts()
        blocks += [_beside(evidence) for evidence in self.beside]
        blocks += finding_blocks(self.finding)
        assumed = [Fact("Assumed, not checked", "; ".join(self.assumes))] if self.assumes else []
        return [*blocks, Detail(assumed)]

    def _several_parts(self) -> list[Block]:
        """A line for each check, and the evidence of the first that sets a doubtful verdict."""
        results = {part: part.result for part in self.parts if part.result is not None}
        shared = len({id(part.statement) for part in self.parts}) == 1
        blocks = _stated(self.parts) if shared else []
        rows = [
            (part.name, verdict_word(result), constant_seen(result))
            for part, result in results.items()
        ]
        blocks += [Grid("", ("check", "verdict", "constant seen"), rows)] if rows else []
        blocks += self.stronger.blocks() if self.stronger else []
        doubtful = (
            p for p, r in results.items() if r.verdict is self.verdict and not r.verdict.holds
        )
        deciding = next(doubtful, None)
        for part, result in results.items():
            evidence = replace(result, replay="", warnings=(), remedy=()).details()
            inner = [*([] if shared else _stated([part])), *_about(part), *evidence]
            if part is deciding:  # its summary is the claim's
                blocks.append(Section(f"{part.name}: {result.verdict.upper()}", inner))
            else:
                blocks.append(Detail([Section(result.headline(), inner)]))
        return blocks

    def limits(self) -> list[Block]:
        if len(self.parts) <= 1:
            return super().limits()
        # Each part has shown its own scope.
        return replace(self, parts=(), scope=(), untested=()).limits()

    def figure(self) -> "Figure | None":
        """The plot of its one check, or those of several one above the other."""
        figures = []
        for part in self.parts:
            if part.result is not None and (figure := part.result.figure()) is not None:
                title = f"{self.id}, {part.name}: {part.result.verdict}"
                title += " but vacuous" if part.result.vacuous and part.result.verdict.holds else ""
                figure.suptitle(title, parse_math=False)
                figures.append(figure)
        return stacked(figures)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class SeveralResults(Result):
    """Several claims verified together. The verdict is the worst of theirs."""

    results: tuple[ClaimResult, ...]

    def outline(self) -> list[Block]:
        return [
            Section(
                result.headline(),
                [Detail(result.details())] if result.verdict.holds else result.details(),
            )
            for result in self.results
        ]

    def figure(self) -> "Figure | None":
        figures = (result.figure() for result in self.results)
        return stacked([figure for figure in figures if figure is not None])


def several(results: Sequence[ClaimResult]) -> SeveralResults:
    verdict = worst(result.verdict for result in results)
    return SeveralResults(verdict=verdict, summary=tally(results), results=tuple(results))


def tally(results: Sequence[Result]) -> str:
    """Such as "Of 5 claims: 4 consistent, 1 refuted."."""
    counts = Counter(result.verdict for result in results)
    listed = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])
    return f"Of {len(results)} claim{'s' * (len(results) != 1)}: {listed}."


def verdict_word(result: Result) -> str:
    return "vacuous" if result.vacuous and result.verdict.holds else result.verdict.value


def constant_seen(result: Result) -> str:
    return number(result.constant) if result.constant and result.verdict.holds else ""


def forms_rejected(result: Result) -> str:
    """Such as "7 of 9", for a pass on measurements."""
    score: Score | None = getattr(result, "stronger", None)
    return score.brief if score and score.total and result.verdict.holds else ""


def _stated(parts: Sequence[Evidence]) -> list[Block]:
    """The statement, with the rates that it names as details."""
    blocks = dict.fromkeys(block for part in parts for block in statement_blocks(part.statement))
    return [
        Detail([block]) if isinstance(block, Formula) and block.label == "where" else block
        for block in blocks
    ]


def _about(evidence: Evidence) -> list[Block]:
    label = "Step" if evidence.role == "derivation" else "Measured"
    blocks: list[Block] = [Fact(label, evidence.description)] if evidence.description else []
    return blocks + ([Fact("Edge case", evidence.reason)] if evidence.role == "edge" else [])


def _beside(evidence: Evidence) -> Block:
    """A detail, unless it fails or is yet to be run."""
    label = f"Beside the verdict ({ROLES[evidence.role]})"
    blocks: list[Block] = [
        Fact("", text) for text in (evidence.description, evidence.reason) if text
    ]
    if evidence.result is None:
        run = Detail([*blocks, Verbatim("Run it", evidence.replay)])
        return Section(f"{label}: not run; --experiment {evidence.name} runs it.", [run])
    more = Detail([*blocks, Verbatim("Details", evidence.replay)])
    section = Section(f"{label}, {evidence.result.headline()}", [more])
    return Detail([section]) if evidence.result.verdict.holds else section
