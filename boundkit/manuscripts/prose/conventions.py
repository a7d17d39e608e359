"""What a paper lays down for all its logarithms, norms, vectors and the like."""

import re
from collections.abc import Sequence

from ..context import Doubt
from ..source.pieces import Piece
from .sentences import cue, formulas, quoted, skeleton

TOPICS = {
    "vector": cue(r"vectors?|points|iterates|features"),
    "matrix": cue(r"matri(x|ces)"),
    "function": cue(r"functions?"),
    "sequence": cue(r"sequences?"),
    "step size": cue(r"step[- ]?sizes?|learning rates?"),
    "weight": cue(r"weights?"),
    "number": cue(r"numbers|scalars|quantities|(?<!random )variables|parameters|letters"),
}
_NORM = re.compile(r"(\\left)?\\(\||lVert) ?(\\cdot|\\?\w+) ?(\\right)?\\(\||rVert)")
_BARE_NORM = re.compile(r"(\\\||\\rVert)\}?(?! ?_)(\^|\s*$| [-+=<>\\])")


class Conventions:
    def __init__(self) -> None:
        self.log_base = ""
        self.doubts: dict[str, Doubt] = {}  # the latest on each topic

    def doubt(self, topic: str, pieces: Sequence[Piece]) -> None:
        self.doubts[topic] = Doubt(f"{quoted(pieces)} may apply", pieces[0].place, topics=(topic,))

    def read(self, sentence: Sequence[Piece]) -> None:
        words, written = skeleton(sentence), [maths.text for maths in formulas(sentence)]
        of_logarithms = re.search(r"\blog(arithm)?s?\b", words) or r"\log" in written
        if of_logarithms and re.search(r"\b(base|binary|bits)\b", words):
            if r"\ln" not in written and ("natural" in words or "e" in written):
                self.log_base = ""
            elif re.search(r"base[- ](2|two)|binary log", words) or "2" in written:
                self.log_base = "2"
            else:
                self.doubt("logarithm", sentence)
        hides = re.search(r"(?<!not )\bdepend|logarith|polylog", words)
        if hides and any("sim" in text for text in written):
            self.doubt("hidden constant", sentence)
        if "norm" in words and any(map(_NORM.fullmatch, written)) and not _usual(words, written):
            self.doubt("norm", sentence)


def _usual(words: str, written: list[str]) -> bool:
    """A bare norm is the Euclidean one on vectors, and the operator norm on matrices."""
    is_named = re.search(r"euclidean|operator|spectral", words) or any(
        re.fullmatch(r"\\ell ?[_^] ?\{?2\}?", text) for text in written
    )
    others = len(re.findall(r"frobenius|nuclear|arbitrary|any norm|dual", words))
    subscripted = sum(bool(_NORM.match(text)) and not _NORM.fullmatch(text) for text in written)
    return bool(is_named) and others <= subscripted


def topics_of(latex: str) -> set[str]:
    """The conventions that a formula depends on, whatever its symbols are."""
    present = {
        "number": True,
        "logarithm": r"\log" in latex,
        "hidden constant": "sim" in latex,
        "norm": _BARE_NORM.search(latex),
    }
    return {topic for topic, is_present in present.items() if is_present}
