"""The verdict on a claim, and the evidence of each of its checks."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from ..display.blocks import Block, Fact, Section, Verbatim
from ..display.figures import stacked
from ..results import NOT_IN_JSON, Result, Verdict, worst
from ..statements.checks import Role
from ..statements.finding import Finding
from ..statements.outline import ROLES, finding_blocks
from ..statements.statement import Statement
from ..statements.typeset import statement_blocks

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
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
    parts: tuple[Evidence, ...] = field(default=(), metadata=NOT_IN_JSON)
    beside: tuple[Evidence, ...] = field(default=(), metadata=NOT_IN_JSON)

    def to_dict(self) -> dict[str, Any]:
        return {
            **super().to_dict(),
            "parts": [evidence.to_dict() for evidence in self.parts],
            "beside": [evidence.to_dict() for evidence in self.beside],
        }

    def outline(self) -> list[Block]:
        blocks: list[Block] = []
        if len(self.parts) == 1:
            (only,) = self.parts
            assert only.result is not None
            blocks += [*statement_blocks(only.statement), *_about(only), *only.result.outline()]
        else:
            stated = [block for part in self.parts for block in statement_blocks(part.statement)]
            shared = len({id(part.statement) for part in self.parts}) == 1
            blocks += dict.fromkeys(stated) if shared else []
            blocks += [_section(part, restate=not shared) for part in self.parts]
        blocks += [_beside(evidence) for evidence in self.beside]
        blocks += finding_blocks(self.finding)
        return blocks + (
            [Fact("Assumed, not checked", "; ".join(self.assumes))] if self.assumes else []
        )

    def limits(self) -> list[Block]:
        # A claim in several parts has already shown the limits of each.
        return super().limits() if len(self.parts) <= 1 else []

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
        return [Section(result.headline(), result.details()) for result in self.results]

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


def _about(evidence: Evidence) -> list[Block]:
    label = "Step" if evidence.role == "derivation" else "Measured"
    blocks: list[Block] = [Fact(label, evidence.description)] if evidence.description else []
    return blocks + ([Fact("Edge case", evidence.reason)] if evidence.role == "edge" else [])


def _section(part: Evidence, *, restate: bool) -> Section:
    assert part.result is not None
    stated = statement_blocks(part.statement) if restate else []
    evidence = replace(part.result, replay="").details()
    return Section(part.result.headline(), [*stated, *_about(part), *evidence])


def _beside(evidence: Evidence) -> Section:
    label = f"Beside the verdict ({ROLES[evidence.role]})"
    blocks: list[Block] = [
        Fact("", text) for text in (evidence.description, evidence.reason) if text
    ]
    if evidence.result is None:
        run = Verbatim("Run it", evidence.replay)
        return Section(f"{label}, {evidence.name}: not run here.", [*blocks, run])
    return Section(
        f"{label}, {evidence.result.headline()}", [*blocks, Verbatim("Details", evidence.replay)]
    )
