"""What a manuscript holds, and how much of it could be tested, without testing any."""

from dataclasses import dataclass
from typing import Any

from ...display.blocks import Block, Detail, Fact, Grid, Verbatim
from ...manuscripts.judging.answer import Answerer
from ...manuscripts.judging.run import judge_lines, problems_of
from ...manuscripts.manuscript import Theorem, read_manuscript
from ...manuscripts.results import LineResult
from ...manuscripts.source.expansion import SourceProblem
from ...results import Output, as_data
from ...running.runner import Runner


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Inventory(Output):
    file: str
    entries: tuple[tuple[Theorem, list[LineResult]], ...]
    problems: tuple[SourceProblem, ...]

    def outline(self) -> list[Block]:
        rows = [
            (str(t.place), t.id, t.heading, _state(t, lines), _steps(lines), ", ".join(t.uses))
            for t, lines in self.entries
        ]
        headers = ("place", "label", "kind", "statement", "steps read", "uses")
        every = [line for _, lines in self.entries for line in lines]
        summary = (
            f"{len(rows)} statements and {sum(line.kind == 'step' for line in every)} steps. "
            "A line that is read can pass, and one that is also declared can be refuted."
        )
        each = [f"{r.file}:{r.line}: {_line_state(r)}: {r.summary or r.reading}" for r in every]
        return [
            *(Verbatim("", str(problem)) for problem in self.problems),
            *([Grid("", headers, rows)] if rows else []),
            Detail([Verbatim("", row) for row in each]),
            Fact(self.file, summary),
        ]

    def to_dict(self) -> dict[str, Any]:
        statements = [
            {
                "id": theorem.id,
                "heading": theorem.heading,
                "title": theorem.title,
                "file": theorem.place.file,
                "line": theorem.place.line,
                "uses": theorem.uses,
                "claim": theorem.claim and theorem.claim.text,
                "lines": [_line_data(line) for line in lines],
            }
            for theorem, lines in self.entries
        ]
        return {"file": self.file, "statements": statements, "problems": as_data(self.problems)}


def inventory(address: str) -> Inventory:
    file, _, label = address.partition("::")
    manuscript = read_manuscript(file)
    manuscript = manuscript.only(label) if label else manuscript
    lines = [(theorem.id, line) for theorem in manuscript.theorems for line in theorem.lines]
    read = iter(judge_lines(lines, Answerer(), Runner()))
    entries = tuple((t, [next(read) for _ in t.lines]) for t in manuscript.theorems)
    return Inventory(file=file, entries=entries, problems=problems_of(manuscript))


def _line_state(line: LineResult) -> str:
    if line.skipped or not line.reading:
        return "skipped" if line.skipped else "not read"
    return "read" if line.untested else "declared"


def _state(theorem: Theorem, lines: list[LineResult]) -> str:
    if theorem.claim is not None:
        return f"claim {theorem.claim.text}"
    return ", ".join(dict.fromkeys(_line_state(r) for r in lines if r.kind == "statement"))


def _steps(lines: list[LineResult]) -> str:
    steps = [line for line in lines if line.kind == "step"]
    return f"{sum(bool(step.reading) for step in steps)} of {len(steps)}" if steps else ""


def _line_data(line: LineResult) -> dict[str, Any]:
    shown = ("file", "line", "kind", "latex", "given", "comment")
    data = {key: as_data(getattr(line, key)) for key in shown}
    return {**data, "state": _line_state(line), "reason": line.summary}
