"""A LaTeX document of every claim's rates. It needs only amsmath, amssymb and graphicx."""

from collections.abc import Iterable

from ..display.tex import as_text
from ..statements.typeset import claim_lines, display_name
from .claim import Claim
from .collection import Collection

_PREAMBLE = r"""\documentclass{article}
\usepackage{amsmath,amssymb,graphicx}
\usepackage[margin=2cm]{geometry}
\setlength{\parindent}{0pt}
% A displayed formula, shrunk only if it is wider than the page.
\newsavebox{\ratebox}
\newcommand{\rate}[1]{\sbox{\ratebox}{$\displaystyle #1$}%
  \[\ifdim\wd\ratebox>\linewidth\resizebox{\linewidth}{!}{\usebox{\ratebox}}%
  \else\usebox{\ratebox}\fi\]}
\begin{document}"""


def document(collections: Iterable[Collection]) -> str:
    lines = [_PREAMBLE]
    for collection in collections:
        lines += ["", rf"\section*{{{as_text(collection.title)}}}", as_text(collection.caveat)]
        lines += [line for claim in collection.claims for line in _claim(claim)]
    return "\n".join([*lines, "", r"\end{document}"])


def _claim(claim: Claim) -> list[str]:
    heading = ": ".join(filter(None, [display_name(claim.id), claim.title]))
    given = [hypothesis.condition.latex() for hypothesis in claim.statements[""].hypotheses]
    return [
        "",
        rf"\subsection*{{{as_text(heading)}}}",
        *([f"Given {', '.join(f'${condition}$' for condition in given)}:"] if given else []),
        *(rf"\rate{{{line}}}" for line in claim_lines(claim)),
    ]
