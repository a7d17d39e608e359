"""Words that say nothing of the symbols: they announce a formula, or name what it defines.

Their place in the clause shows them to be harmless, so they need not be in the vocabulary.
"""

import re
from collections.abc import Sequence

from ..source.pieces import Maths, Piece, Word
from ..symbols import symbols_of
from .conditions import defines, subjects_of
from .sentences import cue, formulas, phrases, skeleton, word_of
from .vocabulary import REVERSES

_DEFINITION = "$="
# These restrict, hedge or join, so none of them is ever part of a mere name.
_MEANINGFUL = r"""(non-?)?(positive|negative|zero)|unit|identity(?= matri)|same|only|unique|true
    |\w+est|optim\w+|m(in|ax)im\w+|least|most|roots?|solutions?|symmetric|\S*definite|ortho\w+
    |diagonal|invertible|integers?|whole|natural|even|odd|probabilit\w+|\S+-probability|random
    |asymptotic\w*|approximate\w*|local\w*|limit\w*|almost|eventual\w*|large\w*|small\w*|above
    |previous|opposite|constraints?|conditions?(?! number)|assumptions?|events?|cases?|form
    |is|are|be|ha(s|ve)|and|of|in|on|at|to|by|as|for|with|if|when|where|that|which|then|under
    |satisf\w+|holds?|let|the|an?"""
_FREE = rf"(?!(?:{_MEANINGFUL})(?!\S))[^\W\d][\w'-]*(?: - - \w+)?"
_NAME = rf"(the|its|their|with(?=( \S+){{1,2}} \$=))( {_FREE}){{1,4}}"
_POSSESSIVE = cue(r"its|their|with")
_NAMES_A_DEFINITION = cue(
    rf"""[\w-]+'s( {_FREE}){{1,2}}(?= \$=)
    |{_NAME}( of (the|this|these) {_FREE})?( (,|:|is|are|be|as|by))?(?= \$=)
    |(?<=\$= )((be|is|are|denotes?|for|,) )?{_NAME}( (of|between)( {_FREE}){{1,3}}
    | of(?= (the|\$)))?
    (?=$| (,|;|\)|and|where|with|then|for|the|\$))"""
)

_RESULT = r"""inequalit(y|ies)|identit(y|ies)|bounds?|estimates?|formulas?|relations?|expansion
    |decomposition|representation|equalit(y|ies)|comparison"""
_TERM = r"""(sum|product|norm|coefficient|trace|determinant|logarithm|expression|quantity|ratio
    |entropy|divergence|mean|average|exponential|factorial|difference|distance|remainder|tail
    |moment|loss|potential|term|side)s?|losses|series|quantities|quadratic form"""
_ANNOUNCING = rf"""(the|this|an?|\w+'s)( {_FREE}){{0,4}} ({_RESULT})|chain of
    |by (the|\w+'s)( {_FREE}){{0,3}} (inequality|identity|formula)
    |(the|its|their)( {_FREE}){{0,3}} ({_TERM})|\w+'s function
    |((can|may) be )?(bounded|controlled|estimated)( from)?( above| below)? (as follows|by|as)
    |((can|may) be )?(written|expressed|rewritten|computed|expanded|decomposed|related)( by| as)?
    |(we|one) (can|may) (bound|write|estimate|show)|see( also)?( for (an? proof|details))?
    |(under|with|in) (these|this|that) (conditions|assumptions|hypotheses|notation|case)(?= ,)
    |(in|with respect to) the (l\S+wner|(positive )?semi-?definite|psd) (order|ordering|sense)
    |it is (the case|true|known|easy to (see|check|verify)) that|(as well as|together with)(?=$)
    |(statements?|claims?|assertions?|facts?|properties)(?= (holds?|are|is))|as follows|in turn
    |{_RESULT}|the|following|these|two|three|four|both|each|all|of(?= (the|these))|it|we|one|there
    |is|are|be|must|has|have|holds?|true|valid|satisfied|satisf(y|ies)|obeys?|admits?
    |follows?|then|also|always|thus|therefore|hence|still|simultaneously|clearly|necessarily
    |get|obtain|find|conclude|deduce|claim|that"""
# It fills all the room between two joints of the sentence, and "x is ..." is never one.
_ANNOUNCEMENT = cue(
    rf"""(^|(?<=[,:;•(] )|(?<=then )|(?<=\$ )(?=(the|we|it|one|there) ))
    ({_ANNOUNCING})( ({_ANNOUNCING}))*
    (?=$| (,|:|;|\)|for|if|when|whenever|provided|where|with|as long|as soon)(?!\S))
    |the( {_FREE}){{0,3}} ({_RESULT}|recursion|recurrence|condition|constraint)(?= \$)"""
)
_PARAPHRASE = cue(
    r"""(^|(?<=, )|(?<=then )|(?<=• ))((the|its|their|we can( \w+)? (bound|control|estimate)
    |[\w-]+'s (inequality|approximation|formula|identity|lemma|theorem))( [a-z][\w'-]*| -)+( :)?$
    |[a-z][\w'-]*( [a-z][\w'-]*)*?(?=( ,)? (in the sense that|that is|i\.e|namely)( [,:])?$))
    |(^|(?<=then ))an?( [a-z][\w'-]*| -)+ (by|as)( follows)?( :)?$
    |(^|(?<=[,$] )|(?<=then ))(the|its|their)( [a-z][\w'-]*)+ (is|are|can be|\w+s(?= (the|an?) ))
    ( [a-z][\w'-]*)+(?=( , (that is|i\.e|namely))?( [,:])?$)"""
)
# Words before a colon, with the hypotheses and the formula still to come.
_HEADING = cue(r"^(the|[\w-]+'s)( [a-z][\w'-]*| -)+ :(?= (for|if|whenever) )")
# Such words may say what a symbol is, or when the formula holds.
_HEDGES = cue(
    r"""\w*itera\w+|outputs?|updates?|estimators?|algorithms?|methods?|learner|solutions?|roots?
    |m(in|ax)imi[sz]\w+|optim\w+|projections?|sequences?|points?|choices?|\w+est|resulting|chosen
    |\S*probabilit\w+|surely|events?|expectation|asymptotic\w*|approximate\w*|eventual\w*|limit\w*
    |local\w*|(?<!is )(large|small)|(large|small) enough|some|exists?|if|when|whenever|unless
    |provided|under|for|with|near
    |(?<!add )(?<!adds )up|only
    |at(?! (most|least))|on|in(?! (terms|absolute|the mean))|after|before|until|above(?! (by|as))
    |assum\w+|conditions?|constraints?|equivalent|one(?=( \S+){0,2} of)|(?<=least )one|either
    |reverse\w*|opposite|converse|(?<!we )can(?! be)|may
    |wrong|incorrect|once|(steps?|sizes?|rates?|parameters?|horizon) (is|are) (small|large)
    |sometimes|often|typically|positive|negative|symmetric|equal(?! to)|and|that|which|whose"""
)


# Glosses that say what the notation is taken to mean anyway.
_USUAL_NOTATION = {
    r"(\\mathbf|\\mathrm|\\bm)?I(_\\?\w+)?": r"(\$ )?identity( matrix)?",
    r"\\(log|ln)": r"natural logarithm",
    r"\\\|(\\cdot|\w)\\\|(_2)?": r"(usual |standard )?euclidean norm",
    r"\\\|(\\cdot|\w)\\\|_(\\math\w\w|\\text)?F": r"frobenius norm",
    r"\\\|(\\cdot|\w)\\\|(_2|_(\\math\w\w|\\text)?op)?": r"(operator|spectral) norm",
    r"\\langle\\cdot,\\cdot\\rangle": r"(usual |standard |euclidean )*inner product",
    r"\\(operatorname|mathrm)[tT]r(\(.*\))?": r"trace",
    r"\\lambda_(\\max|\\mathrmmax)(\(.*\))?": r"(largest|maximum|maximal) eigenvalue",
    r"\\lambda_(\\min|\\mathrmmin)(\(.*\))?": r"(smallest|minimum|minimal) eigenvalue",
}
_GLOSS = r"((is|be|denotes?|stands for|for) )?(the|its) {}( of (\$|an? (matrix|vector)))?"


def without_idle_words(clause: Sequence[Piece]) -> list[Piece]:
    """Each run of them leaves a comma."""
    pieces = _without_glosses(list(clause))
    for pattern, spell in ((_NAMES_A_DEFINITION, _marking_definitions), (_ANNOUNCEMENT, word_of)):
        text = " ".join(map(spell, pieces))
        for match in reversed(list(pattern.finditer(text))):
            start = text.count(" ", 0, match.start())
            end = start + match[0].count(" ") + 1
            if pattern is _NAMES_A_DEFINITION:
                is_idle = not _POSSESSIVE.search(match[0]) or _is_made_of_them(pieces[: end + 1])
            else:
                is_idle = not re.search(r"(suppose|assume|if|that) $", text[: match.start()])
            if is_idle:
                pieces[start:end] = [Word(",", pieces[start].place)]
    return pieces


def without_paraphrase(opening: Sequence[Piece]) -> Sequence[Piece]:
    """In "then the tail is at most an integral:", the words only tell what the formula says."""
    start, end = next(phrases(_PARAPHRASE, opening), (0, 0))
    is_supposed = re.search(r"\b(suppose|assume|if|let)\b(?!.* then)", skeleton(opening[:start]))
    joint, words = skeleton(opening[start - 1 : start]), skeleton(opening[start:end])
    if not end or _HEDGES.search(words) or REVERSES.search(words) or (is_supposed and joint != ","):
        return opening
    return opening[:start]


def without_heading(opening: Sequence[Piece]) -> Sequence[Piece]:
    """In "the logarithm grows slowly: for x > 0, ...", the statement starts after the colon."""
    _, end = next(phrases(_HEADING, opening), (0, 0))
    return opening if _HEDGES.search(skeleton(opening[:end])) else opening[end:]


def _is_made_of_them(pieces: Sequence[Piece]) -> bool:
    """ "Their sum S = n" says something of them, and "their sum S = a + b" does not."""
    written = formulas(pieces)
    last = max(at for at, maths in enumerate(written) if _marking_definitions(maths) == _DEFINITION)
    theirs = {symbol for maths in written[:last] for symbol in subjects_of(maths)}
    return not theirs or bool(theirs & set(symbols_of(written[last].terms[1])))


def _without_glosses(pieces: list[Piece]) -> list[Piece]:
    for position, piece in reversed(list(enumerate(pieces))):
        if isinstance(piece, Maths):
            text = re.sub(r"\\[lr]Vert", r"\\|", re.sub(r"\\left|\\right|[{} ]", "", piece.text))
            words = skeleton(pieces[position + 1 :])
            for notation, name in _USUAL_NOTATION.items():
                if re.fullmatch(notation, text) and (gloss := re.match(_GLOSS.format(name), words)):
                    pieces[position : position + gloss[0].count(" ") + 2] = [Word(",", piece.place)]
    return pieces


def _marking_definitions(piece: Piece) -> str:
    is_one = isinstance(piece, Maths) and defines(piece) and symbols_of(piece.terms[1])
    return _DEFINITION if is_one else word_of(piece)
