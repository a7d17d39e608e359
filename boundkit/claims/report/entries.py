"""One statement's place in the report: its declaration, its verdict and its checks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ...display.blocks import Block, Fact, Verbatim, number
from ...results import Result
from ...statements.outline import ROLES, declaration_blocks, finding_blocks
from ...statements.typeset import display_name
from ..claim import Claim
from ..result import ClaimResult, Evidence, verdict_word


@dataclass(frozen=True, eq=False)
class CheckEntry:
    title: str
    result: Result
    introduction: list[Block]
    evidence: list[Block]


@dataclass(frozen=True, eq=False)
class Entry:
    claim: Claim
    result: ClaimResult
    anchor: str
    by_id: dict[str, Entry]  # every entry of the report

    @property
    def name(self) -> str:
        return display_name(self.claim.id)

    @property
    def state(self) -> str:
        return verdict_word(self.result)

    @property
    def shaken(self) -> bool:
        """It shows no failure, but its proof cites a statement that fails."""
        return bool(self.result.rests_on) and self.result.verdict.holds

    @property
    def repairs(self) -> list[Entry]:
        return [e for e in self.by_id.values() if self in e.related([e.claim.repairs])]

    def related(self, ids: Iterable[str]) -> list[Entry]:
        return [self.by_id[id.casefold()] for id in ids if id.casefold() in self.by_id]

    @property
    def facts(self) -> list[Block]:
        result = self.result
        blocks = [*declaration_blocks(self.claim), *finding_blocks(result.finding)]
        outside = [id for id in result.uses if id.casefold() not in self.by_id]
        blocks += [Fact("Also cites", ", ".join(outside))] if outside else []
        if result.constant is not None and result.verdict.holds:
            blocks.append(Fact("Constant seen", number(result.constant)))
        if result.stronger and len(result.parts) > 1:
            blocks += result.stronger.blocks()
        return [*blocks, Verbatim("Replay", result.replay)]

    @cached_property
    def checks(self) -> list[CheckEntry]:
        every = (*self.result.parts, *self.result.beside)
        return [_check(e, e.result, alone=len(every) == 1) for e in every if e.result is not None]


def entries_of(claims: Sequence[Claim], results: Sequence[ClaimResult]) -> list[Entry]:
    by_id: dict[str, Entry] = {}
    entries: dict[str, Entry] = {}
    for claim, result in zip(claims, results, strict=True):
        anchor = re.sub(r"[^A-Za-z0-9.-]", "-", claim.id)
        while anchor in entries or anchor in ("top", "graph"):
            anchor += "-"
        entries[anchor] = by_id[claim.id.casefold()] = Entry(claim, result, anchor, by_id)
    return list(entries.values())


def _check(evidence: Evidence, result: Result, *, alone: bool) -> CheckEntry:
    title = evidence.name
    if evidence.role != "main":
        title += f" ({ROLES[evidence.role]}; does not set the verdict)"
    introduction = [
        ("What was done", evidence.description),
        (ROLES.get(evidence.role, "").capitalize(), evidence.reason),
        ("Outcome", "" if alone else result.summary),
        ("Scope", "; ".join(result.scope)),
    ]
    return CheckEntry(
        title=title,
        result=result,
        introduction=[Fact(label, text) for label, text in introduction if text],
        evidence=replace(result, scope=(), replay="" if alone else result.replay).details(),
    )
