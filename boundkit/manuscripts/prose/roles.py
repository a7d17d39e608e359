"""Tell the relations that a sentence asserts from those that it assumes."""

from collections.abc import Sequence
from itertools import pairwise

from ..source.pieces import Maths, Piece
from ..source.tidying import TESTED
from .conditions import defines, is_range, shares_symbols
from .sentences import cue, phrases, skeleton, word_of

CONCLUDES = cue(
    r"""then|(we|one) (also |now |thus |therefore |always |further )?(ha(ve|s)|gets?|obtains?|find
    |see|deduce
    |conclude|arrive at)|it (also )?(holds|follows)|there holds|hence|thus|therefore|consequently
    |(the )?following( \w+)? (holds?|is true)|in particular|impl(y|ies)|gives?|yields?|shows
    |in the sense that|it is (the case|true) that|leads to|becomes|so(?! that)"""
)
SUPPOSES = cue(
    r"""let|suppose|assume|substitute|define|denote|set|put|write|fix|consider|take|pick|choose
    |here|where|case
    |defined (by|as)|given by"""
)
CONDITIONS = cue(
    r"""for|if|when|whenever|provided|given|as (long|soon) as|uniformly (in|over)|assuming|under
    |with|such that|s\.t|satisfying
    |(choos|tak|sett|lett|putt|writ|denot|defin|fix|pick)ing|at(?= \$)|subject to"""
)
_IS_SUCH = cue(r"^the( \S+)+? (is|are) such that")
_IDIOM = cue(r"it is the case|in th(is|at) case")
_ANNOUNCES = cue(r", the( \S+){0,4} (inequality|identity|bound|estimate|bounded as)$")
_LEADS_IN = cue(r"(namely|reads|states that|says that|(bound|estimate)( \w+){1,4} (by|as))$")
_EVERY = cue(r"every|any|all|each")
_BINDING = ("that", "and", "all", "every", "any", "each")
_STILL_SUPPOSING = cue(
    r"(suppose|assume|such that)( \S+)* (for|whenever|if)|(suppose|assume)( that)?$"
)
EXISTS = cue(r"there (is|are|exists?)( \S+){1,12}? (such|so) that")
SUPPOSES_IT = cue(r"(suppose|assume|if|let|where)(?!.* then)")
_STARTS_AFRESH = cue(r";|and|while|whereas|but|moreover")


def antecedent(sentence: Sequence[Piece]) -> int:
    """Where "implies" first follows a relation. Nothing before it is asserted."""
    for position, (piece, following) in enumerate(pairwise(sentence), start=1):
        if _is_testable(piece) and word_of(following) in ("implies", "imply", "iff"):
            return position
    return 0


def _marks(sentence: Sequence[Piece], assuming: bool) -> dict[int, str]:
    """The words at which the sentence turns to a condition, a supposition or a conclusion."""
    marks = {start: "condition" for start, _ in phrases(CONDITIONS, sentence)}
    marks |= {start: "supposition" for start, _ in phrases(SUPPOSES, sentence)}
    if next(phrases(_EVERY, sentence), (2,))[0] <= 1 and 0 not in marks:
        marks[0] = "condition"
    words = [word_of(piece) for piece in sentence]
    for start, _ in phrases(CONCLUDES, sentence):
        # "Suppose that for all t we have ..." and "If ... we have ..., then" conclude nothing yet.
        before = " ".join(words[:start])
        supposed = assuming or _STILL_SUPPOSING.search(before)
        awaits_then = "if" in words[:start] and "then" in words[start + 1 :]
        is_open = "then" not in words[:start] and (supposed or awaits_then)
        if words[start] == "then" or not is_open:
            marks[start] = "conclusion"
    for start, end in phrases(EXISTS, sentence):
        if not assuming and not SUPPOSES_IT.search(" ".join(words[:start])):
            marks = {at: mark for at, mark in marks.items() if not start <= at < end}
            marks |= {start: "supposition", end - 2: "conclusion"}
    for _, end in phrases(_IS_SUCH, sentence):
        if (
            not assuming
            and not SUPPOSES.search(" ".join(words[:end]))
            and "then" not in words[end:]
        ):
            marks[end - 2] = "conclusion"
    if (end := antecedent(sentence)) > 0:
        marks = {at: mark for at, mark in marks.items() if at > end}
        marks |= {0: "supposition", end: "conclusion"}
    for start, end in phrases(_IDIOM, sentence):
        marks = {at: mark for at, mark in marks.items() if not start < at < end}
    return marks


def asserted(sentence: Sequence[Piece], *, assuming: bool = False) -> list[int]:
    """The positions of the conclusions. With `assuming`, the sentence continues a hypothesis."""
    marks = _marks(sentence, assuming)
    found: list[int] = []
    mode, awaited = "supposition" if assuming else "conclusion", None
    for position, piece in enumerate(sentence):
        mark = marks.get(position)
        if mark == "condition" and mode == "conclusion":
            between = skeleton(sentence[found[-1] + 1 : position]) if found else ";"
            awaited = (
                _conclusion(sentence, position, marks) if _STARTS_AFRESH.search(between) else None
            )
        if mark and not (mark == "condition" and mode == "supposition"):
            mode = mark
        if position == awaited:
            mode = "conclusion"
        if (
            mode == "conclusion"
            and _is_testable(piece)
            and not _qualifies(sentence, position, found)
        ):
            found.append(position)
    return found


def _is_testable(piece: Piece) -> bool:
    return isinstance(piece, Maths) and any(sign.latex in TESTED for sign in piece.signs)


def _qualifies(sentence: Sequence[Piece], position: int, found: list[int]) -> bool:
    """It names the subject ("z = x + y satisfies"), or gives a range ("A ≤ B, 0 < x < 1")."""
    maths, following = sentence[position], skeleton(sentence[position + 1 : position + 2])
    assert isinstance(maths, Maths)
    if following in ("satisfies", "satisfy", "obeys", "has", "be"):
        return True
    if is_range(maths) and skeleton(sentence[position - 1 : position]) in ("after", "within"):
        return True
    if not found or not (is_range(maths) or (defines(maths) and maths.beside)):
        return False
    previous, between = sentence[found[-1]], skeleton(sentence[found[-1] + 1 : position])
    if isinstance(previous, Maths) and is_range(previous) and not maths.beside:
        return False
    return set(between.split()) <= {",", "(", "$"} and (maths.beside or not maths.displayed)


def _conclusion(sentence: Sequence[Piece], start: int, marks: dict[int, str]) -> int | None:
    """What a leading "for" or "if" leads to, where no "then" says so."""
    candidate = None
    for position in range(start + 1, len(sentence)):
        piece, previous = sentence[position], word_of(sentence[position - 1])
        if candidate is not None and (position in marks or word_of(piece) in ("holds", ";")):
            between = skeleton(sentence[candidate + 1 : position]).strip(" ,")
            chosen = sentence[candidate]
            assert isinstance(chosen, Maths)
            ends = between == "" or (between in ("and", "while") and shares_symbols(chosen))
            if ends and marks.get(position) != "conclusion" and not is_range(chosen):
                return candidate
        if marks.get(position) == "conclusion":
            return None
        if not isinstance(piece, Maths) or not _is_testable(piece):
            continue
        has_verb = previous in ("satisfies", "satisfy", "obeys", "obey")
        is_relative = has_verb and word_of(sentence[position - 2]) in ("that", "which")
        is_bound = position - 1 in marks or previous in _BINDING or has_verb
        later = (mark for at, mark in marks.items() if at > position)
        awaits = "conclusion" in later and word_of(sentence[start]) != "for"
        if piece.displayed and not (is_bound or awaits or piece.beside):
            return position
        before = skeleton(sentence[start:position])
        is_announced = (_ANNOUNCES.search(before) or _LEADS_IN.search(before)) and not is_range(
            piece
        )
        if previous in (",", ":", "$") or is_announced or (has_verb and not is_relative):
            candidate = position
    return candidate
