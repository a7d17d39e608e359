"""One bound, checked on each group of a table's rows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ..display.blocks import Block, Detail, Grid, Section, flattened, number
from ..results import Result, Verdict, worst
from ..verdicts.result import CheckResult

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_GROUPS_EXPLAINED = 4  # without --verbose


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class GroupedResult(Result):
    """A verdict for each value of the column `by`. The overall verdict is the worst of them."""

    by: str
    groups: Mapping[str, Result]

    def outline(self) -> list[Block]:
        rows = [
            (
                label,
                group.verdict,
                "" if group.constant is None else number(group.constant),
                _score(group),
            )
            for label, group in self.groups.items()
        ]
        # The groups' warnings are among the whole result's.
        details = {
            label: flattened(replace(group, warnings=()).details())
            for label, group in self.groups.items()
        }
        first, *others = details.values()
        # What every group would repeat, such as the bound, is said once.
        shared = [block for block in first if others and all(block in blocks for blocks in others)]
        doubtful = [label for label, group in self.groups.items() if not group.verdict.holds]
        explained = doubtful[:_GROUPS_EXPLAINED]
        sections: list[Block] = []
        for label, blocks in details.items():
            group = self.groups[label]
            own = Detail([block for block in blocks if block not in shared])
            section = Section(f"{self.by} = {label}: {group.headline()}", [own])
            sections.append(section if label in explained else Detail([section]))
        summary = Grid("", (self.by, "verdict", "constant seen", "stronger forms rejected"), rows)
        return [summary, Detail(shared), *sections]

    def figure(self) -> "Figure | None":
        from ..verdicts.plot import draw_groups

        judged = self._judged()
        return draw_groups(judged) if judged else None

    def _judged(self) -> dict[str, CheckResult]:
        found = {}
        for label, group in self.groups.items():
            if isinstance(group, GroupedResult):
                found |= {f"{label}, {inner}": x for inner, x in group._judged().items()}
            elif isinstance(group, CheckResult):
                found[label] = group
        return found


def combine(by: str, groups: Mapping[str, Result]) -> GroupedResult:
    verdict = worst(result.verdict for result in groups.values())
    counts = [
        f"{kind} for {_named(labels, len(groups))}"
        for kind in reversed(Verdict)
        if (labels := [label for label, result in groups.items() if result.verdict is kind])
    ]
    warnings = (
        warning
        if all(warning in other.warnings for other in groups.values())
        else f"{by} = {label}: {warning}"
        for label, result in groups.items()
        for warning in result.warnings
    )
    return GroupedResult(
        verdict=verdict,
        summary=f"By {by}: {'; '.join(counts)}.",
        warnings=tuple(dict.fromkeys(warnings)),
        by=by,
        groups=groups,
    )


def _score(group: Result) -> str:
    return group.stronger.brief if isinstance(group, CheckResult) and group.stronger else ""


def _named(labels: list[str], total: int) -> str:
    labels = [f"({label})" if "," in label else label for label in labels]
    return ", ".join(labels) if len(labels) <= 4 else f"{len(labels)} of {total} groups"
