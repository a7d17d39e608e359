"""Turns of phrase, put into the plain words that the rest of the reader knows."""

import re
from collections.abc import Callable, Sequence

from ..source.pieces import Maths, Piece, Word
from ..symbols import symbols_of
from .sentences import FORMULA, cue, formulas, phrases, sentences


def _any(_: Maths) -> bool:
    return True


def _is_relation(maths: Maths) -> bool:
    return bool(maths.signs)


def _is_term(maths: Maths) -> bool:
    return not maths.signs


def _is_numeric(maths: Maths) -> bool:
    return not symbols_of(maths.text)


_OPERATION = r"""expand|multiply|divide|add|subtract|sum|rearrange|square|combine|collect|cancel
    |complete|telescope|simplify|factor"""
# The phrase, its plain form, and what its formulas must be. A "$" keeps the formula.
_PLAIN: list[tuple[re.Pattern[str], str, Callable[[Maths], bool]]] = [
    (
        cue(
            r"""(no matter (how|which|what)|(regardless|irrespective) of|whatever|however(?= we))
            ( the (value|choice) of| we (choose|pick))? \$
            ( (is|are) (chosen|picked)| we (take|choose|pick)| may be)?"""
        ),
        "for $",
        _is_relation,
    ),
    (cue(r"(on|in|over) the( whole)? (interval|range|domain) \$"), "for $", _is_relation),
    (cue(r"from \$ on(wards?)?"), "for $", _is_relation),
    (cue(r"^(say|imagine)( that)?(?= \$)"), "suppose", _any),
    (cue(r"^the choice \$ (gives|yields|leads to)"), "for $ we get", _is_relation),
    (cue(r"(with|using) the (shorthand|notation|abbreviation) \$"), "for $", _is_relation),
    (
        cue(r"(so (large|small) that|(large|small) enough (so )?that) \$"),
        "such that $",
        _is_relation,
    ),
    (cue(r"solves the( \w+)? inequality \$"), "satisfies $", _is_relation),
    (cue(r"(?<=of )the( probability)? simplex \$"), "$", _any),
    (cue(r"(with|under|using) the( usual)? convention( that)? \$"), "", _is_numeric),
    (cue(r"(with no|without( any)?) (further|other) (assumption|condition)s?"), "", _any),
    (cue(r"\( (see|cf)( (,|also|e\.g|lemma|theorem|section|chapter|[a-z]?[\d.]+))* \)"), "", _any),
    (cue(rf"(if|when|once) we(?= ({_OPERATION}) )"), "we", _any),
    (cue(r"(is an? (special|particular) case|an instance) of(?= \S+ inequality)"), "is by", _any),
    (cue(r"(it is enough|it suffices|we need only) to (note|observe)"), "note", _any),
    (cue(r"(?<=\[ref\] )with \$ (in place of|instead of|replaced by) \$"), "", _is_term),
    (cue(r"(this|which|it) reads"), "we get", _any),
]


def plain_sentences(pieces: Sequence[Piece]) -> list[list[Piece]]:
    return [plain for sentence in sentences(pieces) if (plain := _reworded(sentence))]


def _reworded(sentence: list[Piece]) -> list[Piece]:
    for pattern, plain, fits in _PLAIN:
        for start, end in reversed(list(phrases(pattern, sentence))):
            kept, place = formulas(sentence[start:end]), sentence[start].place
            if all(map(fits, kept)):
                words = plain.split()
                sentence[start:end] = [kept[0] if w == FORMULA else Word(w, place) for w in words]
    return sentence
