"""Read a question as a lemma, leaving out the premises that cannot be read with it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from ...errors import BoundkitError
from ...formulas.notation.parsed import ParsedLemma
from ...formulas.notation.read import premise_subjects, read_lemma
from ..source.expansion import RUNAWAY
from ..symbols import symbols_of
from .question import Question


@dataclass
class Framing:
    lemma: ParsedLemma | None = None
    error: str = ""  # why the formula itself cannot be read
    given: list[str] = field(default_factory=list)
    unread: dict[str, str] = field(default_factory=dict)  # premises that were left out, and why
    clashing: list[str] = field(default_factory=list)  # readable, but about another symbol so named


@lru_cache(maxsize=4096)
def complaint(premise: str) -> str:
    """Why the premise cannot be read, or nothing."""
    try:
        premise_subjects(premise)
    except BoundkitError as error:
        return _reason(error)
    return ""


def frame(question: Question, optional: Sequence[str]) -> Framing:
    """`optional` premises come from elsewhere, and give way to the line's own."""
    every = [*question.given, *question.unrelated, *optional]
    framing = Framing(unread={text: why for text in every if (why := complaint(text))})
    own = [text for text in question.given if text not in framing.unread]
    others = [text for text in optional if text not in framing.unread and text not in own]
    if _read(question.latex, own + others, framing):
        return framing
    while not _read(question.latex, own, framing):
        blamed = framing.given[:1]
        if not blamed:
            break
        framing.unread[blamed[0]] = framing.error
        own.remove(blamed[0])
    for text in others:  # one of them may be what the formula needs, as a definition is
        attempt = Framing()
        if _read(question.latex, [*(framing.given if framing.lemma else own), text], attempt):
            framing.lemma, framing.given, framing.error = attempt.lemma, attempt.given, ""
        else:
            framing.clashing.append(text)
    return framing


def _read(latex: str, given: list[str], framing: Framing) -> bool:
    """After a failure, `framing.given` holds the premise at fault, if one is."""
    try:
        framing.lemma, framing.given, framing.error = read_lemma(latex, given), list(given), ""
    except BoundkitError as error:
        position = getattr(error, "premise", None)
        framing.lemma, framing.error = None, _reason(error)
        framing.given = [] if position is None else [given[position]]
    else:
        _blame_unknown_functions(latex, framing)
    return framing.lemma is not None


def _blame_unknown_functions(latex: str, framing: Framing) -> None:
    """A premise about a function with no formula, as "z = Π(y)" is, would only stop the search."""
    assert framing.lemma is not None
    symbols = {**framing.lemma.variables, **framing.lemma.functions}
    for name in (symbols[each].latex for each in framing.lemma.undeclared):
        call = re.compile(rf"(?<![\\A-Za-z]){re.escape(name)} ?(\\left|\\[bB]igg?l?)?\(")
        about = [text for text in framing.given if call.search(text)]
        if about and not set(symbols_of(name)[:1]) & set(symbols_of(latex)):
            framing.lemma, framing.error, framing.given = None, f"nothing defines {name}", about[:1]
            return


def _reason(error: BoundkitError) -> str:
    reason = str(getattr(error, "reason", error)).splitlines()[0].rstrip(".")
    if RUNAWAY in reason:
        return "it holds a macro that runs away"
    # The reader's advice is for the command line, and a manuscript defines its own macros.
    return re.sub(r"If it is a macro of yours.*", r"Define it with \\providecommand", reason)
