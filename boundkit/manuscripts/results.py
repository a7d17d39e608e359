"""The verdict on one line of a manuscript."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..display.blocks import Block, Fact, Formula, Verbatim
from ..display.tex import safe_maths
from ..results import NOT_IN_JSON, Result, Verdict
from .lines import LineKind


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class LineResult(Result):
    """One relation of a statement, or one step of its proof. `id` is the statement's label.

    Attributes:
        file: The file that holds it.
        line: The line of its relation's sign.
        kind: "statement" or "step".
        latex: The relation, with the author's macros replaced.
        reading: The relation as it was read, in plain text.
        given: The premises under which it was judged.
        witness: The values at which it fails, if it is refuted.
        ratio: The worst ratio of its two sides that was seen.
        evaluations: How many points were tried.
        comment: If it was not tested, the comment that would make it testable.
        judged: It was put to the test, even if the verdict is inconclusive.
        skipped: A comment says to leave it out.
        reused: Its answer came from the store.
        claim: The result of the claim that checks it, if a comment names one.
    """

    file: str
    line: int
    kind: LineKind
    latex: str
    reading: str = ""
    given: tuple[str, ...] = ()
    witness: Mapping[str, Any] | None = None
    ratio: float | str | None = None
    evaluations: int = 0
    comment: str = ""
    judged: bool = True
    skipped: bool = False
    reused: bool = False
    claim: Result | None = None
    versions: Mapping[str, str] = field(default_factory=dict, metadata=NOT_IN_JSON)

    @property
    def is_tested(self) -> bool:
        return self.verdict.holds or self.verdict.fails

    @property
    def state(self) -> str:
        """Its verdict, or why it has none."""
        if self.skipped:
            return "skipped"
        return (
            "not tested"
            if self.verdict is Verdict.INCONCLUSIVE and not self.claim
            else self.verdict
        )

    def headline(self) -> str:
        where = f"{self.id}{', step' * (self.kind == 'step')}"
        return f"{self.file}:{self.line}: {self.state}: [{where}] {self.summary}"

    def rows(self, *, verbose: bool) -> list[str]:
        """As a compiler would report it, with the details indented beneath."""
        given = f"  given {'; '.join(self.given)}" if self.given else ""
        beneath = [(self.reading or self.latex) + given] if verbose or self.verdict.fails else []
        if verbose:
            beneath += [*self.untested[2:], *self.remedy, *self.warnings, "; ".join(self.scope)]
        beneath.append(self.comment)
        return [" ".join(self.headline().split()), *(f"    {row}" for row in beneath if row)]

    def outline(self) -> list[Block]:
        blocks: list[Block] = []
        if self.latex:
            blocks.append(Formula("", self.reading or self.latex, safe_maths(self.latex)))
        blocks += [Fact("Given", "; ".join(self.given))] if self.given else []
        return blocks + ([Verbatim("To test it", self.comment)] if self.comment else [])


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class TheoremResult(Result):
    """One statement with its proof. `rests_on` names the failed statements that it cites."""

    heading: str
    title: str
    file: str
    line: int
    uses: tuple[str, ...]
    rests_on: tuple[str, ...]
    lines: tuple[LineResult, ...] = field(metadata=NOT_IN_JSON)
    versions: Mapping[str, str] = field(default_factory=dict, metadata=NOT_IN_JSON)

    def outline(self) -> list[Block]:
        return [Verbatim("", row) for line in self.lines for row in line.rows(verbose=True)]
