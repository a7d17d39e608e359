"""What an environment is, by its name or by the heading that it prints."""

import re
from collections.abc import Mapping
from typing import Literal

PassageKind = Literal["text", "statement", "proof", "assumption", "definition", "aside"]

DISPLAY = re.compile(
    r"(equation|align|alignat|flalign|eqnarray|gather|multline|displaymath|IEEEeqnarray|dmath"
    r"|empheq)\*?"
)
INSIDE_A_DISPLAY = re.compile(r"aligned|alignedat|split|gathered|multlined")
NOT_PROSE = re.compile(r"(figure|table|tabular|wrapfigure|thebibliography|abstract)\*?")
_PROOF = re.compile(r".*proof.*|pf|pfof|prf|beweis|preuve", re.IGNORECASE)
_HEADINGS: list[tuple[PassageKind, str, str]] = [
    ("statement", "Theorem", r"theorem|thm|theo|satz"),
    ("statement", "Lemma", r"lemma|lem|lmm|lemme"),
    ("statement", "Proposition", r"proposition|prop"),
    ("statement", "Corollary", r"corollary|cor|coro"),
    ("statement", "Claim", r"claim|clm"),
    ("statement", "Fact", r"fact"),
    ("statement", "Observation", r"observation|obs"),
    ("statement", "Conjecture", r"conjecture|conj"),
    ("assumption", "Assumption", r"assumptions?|assump|assum|asm|ass|hypothes[ie]s|hyp"),
    ("assumption", "Condition", r"conditions?|cond|conventions?|setting|setup|model|axiom"),
    ("definition", "Definition", r"definitions?|defn|defi|def|dfn|notations?"),
    ("aside", "Remark", r"remarks?|rem|rmk|note|examples?|exercise|problem|question|solution"),
]


def classify(name: str, theorems: Mapping[str, str]) -> tuple[PassageKind, str] | None:
    """The kind of passage that the environment holds, and its heading."""
    heading = theorems.get(name, "")
    if _PROOF.fullmatch(name) or _PROOF.fullmatch(heading):
        return "proof", "Proof"
    for text in (heading, name):
        for kind, usual, spellings in _HEADINGS:
            if re.search(rf"(\b|my)({spellings})(\b|name)", text, re.IGNORECASE):
                return kind, heading if re.fullmatch(r"[\w ]+", heading) else usual
    if name in theorems:
        return "statement", heading if re.fullmatch(r"[\w ]+", heading) else name.capitalize()
    return None


def is_known(name: str) -> bool:
    """Its name tells what it is, whatever the author's definition does to its looks."""
    return bool(classify(name, {}) or DISPLAY.fullmatch(name) or NOT_PROSE.fullmatch(name))
