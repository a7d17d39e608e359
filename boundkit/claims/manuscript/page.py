"""A manuscript's report as one page: failures first, and every formula typeset."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...display.blocks import Formula
from ...display.html import picture, templates, typeset
from ...display.tex import safe_maths
from ...manuscripts.results import LineResult, TheoremResult
from ...results import Result
from ...running.engines import Engine
from ...version import __version__
from ..report.graph import arrange

LARGEST_GRAPH = 300  # citations; a larger drawing cannot be read, and each entry lists its own


@dataclass(frozen=True, eq=False)
class TheoremEntry:
    result: TheoremResult
    anchor: str

    @property
    def name(self) -> str:
        return self.result.id

    @property
    def state(self) -> str:
        return self.result.verdict.value

    @property
    def shaken(self) -> bool:
        return bool(self.result.rests_on) and not self.result.verdict.fails


def render(audit: Result, statements: Sequence[TheoremResult], engine: Engine) -> str:
    entries = {s.id: TheoremEntry(s, f"s{at}") for at, s in enumerate(statements, start=1)}
    cited = [
        (entries[used], entry)
        for entry in entries.values()
        for used in entry.result.uses
        if used in entries
    ]
    lines = [line for statement in statements for line in statement.lines]
    texts = list(dict.fromkeys(text for line in lines for text in _formulas(line)))
    images = {texts[position]: image for position, image in engine.map(_typeset, texts)}
    return (
        templates()
        .get_template("manuscript.jinja")
        .render(
            audit=audit,
            entries=entries,
            failures=[line for line in lines if line.verdict.fails],
            graph=arrange(cited) if 0 < len(cited) <= LARGEST_GRAPH else None,
            images=images,
            plots={line: picture(line.claim.figure) for line in lines if line.claim},
            version=__version__,
        )
    )


def _formulas(line: LineResult) -> list[str]:
    return [line.latex, *line.given] if line.latex else []


def _typeset(text: str) -> str | None:
    """A premise's words are set as text, between its symbols."""
    latex = (
        re.sub(r"\\(bm|pmb)\b", r"\\boldsymbol", text)
        .replace(r"\lvert", "|")
        .replace(r"\rvert", "|")
    )
    latex = re.sub(
        r"(?<!\S)(?:(?:is|are|for)(?: [a-z]+\b(?![_^(]))*|independent)(?!\S)", _as_text, latex
    )
    latex = re.sub(r"-(smooth|Lipschitz|strongly convex)", r"\\text{-\1}", latex)
    return typeset(Formula("", text, safe_maths(latex)))


def _as_text(words: re.Match[str]) -> str:
    text, symbol = re.findall(r"(.*?)((?: [b-z])?)$", words[0])[0]
    return rf"\ \text{{{text}}}\ {symbol}"
