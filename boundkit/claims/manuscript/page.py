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
_WORDS = re.compile(
    r"((?:(?:^| )(?:is|are|for|and|with|has|independent)\b|-(?=smooth|Lipschitz|strongly))"
    r"(?: ?(?:[A-Za-z]{2,}|a(?= [a-z]{2}))\b(?![_^(]))* ?)"
)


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
            in_parts=_in_parts,
            plots={line: picture(line.claim.figure) for line in lines if line.claim},
            version=__version__,
        )
    )


def _formulas(line: LineResult) -> list[str]:
    parts = (part for premise in line.given for part in _in_parts(premise))
    return [line.latex, *(text for text, is_maths in parts if is_maths)] if line.latex else []


def _in_parts(premise: str) -> list[tuple[str, bool]]:
    """Its formulas and its words in turn, each with whether it is a formula."""
    parts = enumerate(_WORDS.split(premise))
    return [(text, position % 2 == 0) for position, text in parts if text.strip()]


def _typeset(text: str) -> str | None:
    latex = re.sub(r"\\(bm|pmb)\b", r"\\boldsymbol", text.strip())
    latex = re.sub(r"\\[lr]vert", "|", re.sub(r"(\\math[a-z]+) (\w)", r"\1{\2}", latex))
    return typeset(Formula("", text, safe_maths(latex)))
