"""A line's verdict. A counterexample accuses it only if nothing about it is in doubt."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...results import Verdict
from ..context import Premise
from ..lines import Line
from ..results import LineResult
from ..symbols import symbols_of
from .answer import Answer

COMMENT = "% boundkit:"


def rule(line: Line, label: str, answer: Answer | None) -> LineResult:
    """`answer` is None for a line that was not put to the engine."""
    result = LineResult(
        verdict=Verdict.INCONCLUSIVE,
        summary=line.untestable,
        id=label,
        file=line.place.file,
        line=line.place.line,
        kind=line.kind,
        latex=line.latex,
        judged=False,
    )
    if line.is_skipped:
        return replace(result, summary="a comment says to skip it", skipped=True)
    if answer is None or not answer.reading:
        summary = line.untestable if answer is None else answer.summary
        return replace(result, summary=summary, comment=_last_resort(line))
    result = replace(
        result,
        reading=answer.reading,
        given=tuple(answer.given),
        warnings=tuple(answer.warnings),
        evaluations=answer.evaluations,
        judged=bool(answer.verdict),
    )
    verdict = Verdict(answer.verdict or Verdict.INCONCLUSIVE)
    if verdict.holds:
        return replace(result, verdict=verdict, summary=answer.summary, ratio=answer.ratio)
    doubts = list(_doubts(line, answer))
    if verdict.fails and not doubts:
        return replace(
            result,
            verdict=verdict,
            summary=_with_witness(answer),
            witness=answer.witness,
            remedy=tuple(answer.mend),
            ratio=answer.ratio,
        )
    names = ", ".join(answer.undeclared)
    reasons = [f"nothing declares {names}"] if names else []
    reasons += doubts
    if not (verdict.fails or names):
        reasons[:0] = [answer.summary.rstrip(".")] if answer.summary else []
    return replace(
        result,
        summary="; ".join(reasons[:2]),
        untested=tuple(reasons),
        comment=_comment(line, answer) if reasons else "",
    )


def _with_witness(answer: Answer) -> str:
    summary = answer.summary
    if answer.witness_text not in summary:
        shown = re.sub(r"the witness shown.*", lambda _: f"{answer.witness_text}.", summary)
        summary = shown if shown != summary else f"{summary} At {answer.witness_text}."
    has_sides = answer.sides and answer.sides not in summary
    return f"{summary.rstrip('.')}: {answer.sides}." if has_sides else summary


def _doubts(line: Line, answer: Answer) -> Iterator[str]:
    context = line.context
    premises = {p.text: p for p in (*context.cautions, *line.standing, *context.given)}
    fresh = {symbol for premise in context.given if premise.fresh for symbol in premise.subjects}

    def where(premise: Premise | None) -> str:
        return _where(line, premise.place.file, premise.place.line) if premise else ""

    for doubt in context.doubts:
        if not doubt.topics or set(doubt.topics) & set(answer.topics):
            yield doubt.reason + _where(line, *doubt.place)
    for text in answer.unread:
        premise = premises.get(text)
        if not (premise and premise.is_incidental):
            yield f'"{text}" cannot be read{where(premise)}'
    for text in answer.clashing:
        premise = premises.get(text)
        if not (premise and fresh & set(premise.subjects)):
            yield f'"{text}" does not fit it{where(premise)}'
    if answer.saved_by:
        first = premises.get(answer.saved_by[0])
        yield f"it may rest on {', '.join(answer.saved_by)}{where(first)}"
    yield from answer.guesses


def _where(line: Line, file: str, number: int) -> str:
    if file != line.place.file:
        return f" ({file}:{number})"
    return f" (line {number})" if number != line.place.line else ""


def _comment(line: Line, answer: Answer) -> str:
    """With nothing in doubt but some symbols, declaring them is enough."""
    missing = [*(_in_its_font(text, line) for text in answer.undeclared.values()), *answer.saved_by]
    if not any(_doubts(line, replace(answer, saved_by=[]))):
        return f"{COMMENT} given {'; '.join(missing)}" if missing else _last_resort(line)
    conditions = dict.fromkeys([*answer.given, *missing])
    return f"{COMMENT} given only {'; '.join(conditions)}".rstrip()


def _in_its_font(declaration: str, line: Line) -> str:
    """The reader names a bold x plainly, and a comment that did so would leave it in doubt."""
    written = symbols_of(line.latex)
    for letter in symbols_of(declaration)[:1]:
        for bold in (rf"\{font}{{{letter}}}" for font in ("mathbf", "bm", "boldsymbol")):
            if bold in written and letter not in written and declaration.startswith(letter):
                return bold + declaration.removeprefix(letter)
    return declaration


def _last_resort(line: Line) -> str:
    return f"{COMMENT} claim claims.py::NAME" if line.kind == "statement" else f"{COMMENT} skip"
