"""Parse the words that describe a symbol: "a positive integer", "convex and L-smooth"."""

from dataclasses import replace

from ..reading.lexemes import Cursor, Lexeme
from ..reading.vocabulary import words
from . import lexicon
from .chains import take_chain
from .distributions import BY_SPELLING
from .expressions import ExpressionParser
from .factors import unexpected
from .facts import Fact
from .lexing import is_prose
from .meanings import WITH_A_PARAMETER, Description
from .sets import take_distribution, take_set
from .symbols import word_of

ENDS = words("for where with when whenever such then if provided satisfies satisfy satisfying")
_IDLE = words(
    """is are be being a an the both also any all arbitrary fixed denote denotes has
    have having continuously twice global mutually independent independently iid
    identically distributed random variable variables valued entries entrywise componentwise
    elementwise copies copy columns sequence sequences point points and
    parameter parameters interval lies lie belongs belong takes take
    values drawn follows follow usual"""
)
_CONSTANTS = ("parameter", "constant", "modulus")
_OF_A_FUNCTION = ("minimiser", "stationary", "subgradient")
_SYNONYMS = {
    **{f"strictly {word}": word for word in words("positive negative increasing decreasing")},
    "non negative": "nonnegative",
    "non positive": "nonpositive",
    "non zero": "nonzero",
    "non increasing": "nonincreasing",
    "non decreasing": "nondecreasing",
    "non singular": "invertible",
    "nonsingular": "invertible",
    "semi definite": "semidefinite",
    "positive semidefinite": "psd",
    "nonnegative definite": "psd",
    "positive definite": "pd",
    "negative semidefinite": "nsd",
    "negative definite": "nd",
    "spd": "pd",
    "hermitian": "symmetric",
    "orthonormal": "orthogonal",
    "projector": "projection",
    "whole": "integer",
    "probability vector": "simplex",
    "probability distribution": "simplex",
    "probability simplex": "simplex",
    "unit norm": "unit",
    "unit length": "unit",
    "minimizer": "minimiser",
    "minimizes": "minimiser",
    "minimises": "minimiser",
    "minimum": "minimiser",
    "argmin": "minimiser",
    "lipschitz continuous": "lipschitz",
    "lipschitz gradient": "smooth",
    "lipschitz smooth": "smooth",
    "gradient lipschitz": "smooth",
    "non convex": "nonconvex",
    "not necessarily": "possibly",
    "possibly convex": "nonconvex",
    "possibly nonconvex": "nonconvex",
    "bounded below": "bounded_below",
    "bounded from": "bounded",
    "critical": "stationary",
    "gaussian": "normal",
    "signs": "rademacher",
    "rademacher rademacher": "rademacher",
    "skew symmetric": "antisymmetric",
    "anti symmetric": "antisymmetric",
    "row stochastic": "stochastic",
}
_PLURALS = {"matrices": "matrix"} | {
    word + "s": word
    for word in words("real number constant scalar integer vector function gradient distribution")
}


def starts_description(cursor: Cursor, parser: ExpressionParser, at: int = 0) -> bool:
    """Whether words come next, perhaps after a parameter, as in "2L-smooth"."""
    for position in range(at, min(len(cursor), at + 12)):
        lexeme = cursor[position]
        if is_prose(lexeme) and not lexeme.is_command:
            word = lexeme.text.lower()
            if position == at:
                return word not in ENDS and word not in ("and", "or", "let")
            return word in WITH_A_PARAMETER or word == "gradient"
        if lexeme.text in (",", *lexicon.SIGNS, r"\in", r"\sim"):
            return False
    return False


def take_description(parser: ExpressionParser, cursor: Cursor, found: Description) -> None:
    last, pending = "", None
    while cursor:
        lexeme, following = cursor[0], cursor.peek(1)
        word = word_of(lexeme).lower()
        if word == "(" and last and all(map(is_prose, lexeme.items)):  # (possibly nonconvex)
            cursor.push(cursor.popleft().items, lexeme.gap)
        elif word in (",", "and"):
            if not starts_description(cursor, parser, 1 + (cursor.text(1) == "and")):
                break
            cursor.popleft()
        elif word == "on" and last in ("uniform", "uniformly"):
            del found.words[last]
            cursor[0] = replace(lexeme, text="uniform")
            found.predicates.append(take_distribution(parser, cursor, lexeme))
        elif word in ("copy", "copies") and cursor.text(1) == "of":
            cursor.popleft()
            original = parser.expression(cursor, cursor.popleft())
            found.predicates.append(
                lambda x, of=original: [Fact("distribution", "copy", (x, of), x.place)]
            )
        elif word == "'" and cursor.text(1) == "s":
            del cursor[1], cursor[0]
        elif word in ("in", "to") and following and not is_prose(following):
            found.predicates.append(take_set(parser, cursor, cursor.popleft()))
        elif lexeme.text == r"\sim" or (word == "from" and following):
            cursor.popleft()
            if cursor.text() == "iid":
                found.words["iid"] = cursor.popleft()
            found.predicates.append(take_distribution(parser, cursor, lexeme))
        elif word == "full" and cursor.text(1) in ("row", "column") and cursor.text(2) == "rank":
            found.words["_".join(cursor.popleft().text for _ in range(3)).lower()] = lexeme
        elif word == "chi" and cursor.text(1) in ("squared", "square"):
            del cursor[1]
            found.words["chi"] = cursor.popleft()
        elif word == "with" and cursor.text(2) == "degrees":
            found.parameters["parameter"] = parser.expression(cursor, cursor.popleft())
            for text in ("degrees", "of", "freedom"):
                cursor.skip(text)
        elif word in BY_SPELLING and (_has_parameters(cursor) or word == "chi"):
            found.predicates.append(take_distribution(parser, cursor, lexeme))
        elif word == "with" and _is_part_of_a_description(parser, cursor):
            cursor.popleft()
        elif word in ("mean", "variance", "rate", *_CONSTANTS) and _is_formula(following):
            cursor.popleft()
            lacking = [x for x in found.words if x in WITH_A_PARAMETER - set(found.parameters)]
            key = lacking[-1] if lacking and word in _CONSTANTS else word
            if key == word == "constant" or (key == word == "parameter" and not last):
                break  # "a constant c"
            found.parameters[key] = value = parser.expression(cursor, lexeme)
            if cursor.text() in lexicon.SIGNS:  # with constant L > 0
                bounds = take_chain(parser, cursor, [(value, ())])[0]
                found.predicates.append(lambda _, bounds=bounds: bounds)
        elif word == "a" and following and (is_prose(following) or last in ("", "is")):
            after = lexeme.place.source.text[lexeme.place.offset + 1 :]
            if after.lstrip("$}").startswith("-"):  # a-smooth
                pending = parser.expression(cursor, lexeme)
            else:
                cursor.popleft()
        elif word in ENDS or lexeme.text in (r"\forall", ";", ".", *lexicon.SIGNS, r"\in"):
            break
        elif is_prose(lexeme) or word == "norm":
            cursor.popleft()
            word = _PLURALS.get(word, word)
            if pending:
                found.parameters[word], pending = pending, None
            if word not in _IDLE or word in ("iid", "independent"):
                last = _add_word(found, last, word, lexeme)
            if last in _OF_A_FUNCTION and last not in found.parameters:
                for text in ("point", "of"):
                    cursor.skip(text)
                found.parameters[last] = parser.expression(cursor, lexeme)
                if last == "subgradient" and cursor.skip("at"):
                    found.parameters["at"] = parser.expression(cursor, lexeme)
        elif _parameter_follows(cursor) and pending is None:
            pending = parser.expression(cursor, lexeme)
        elif lexeme.is_word and len(lexeme.text) > 2 and lexeme.text not in lexicon.SPELT_OUT:
            raise unexpected(lexeme)
        else:
            break
    if pending:
        found.parameters["matrix"] = pending


def _is_part_of_a_description(parser: ExpressionParser, cursor: Cursor) -> bool:
    """Whether "with" goes on about the same subject, or else starts another premise."""
    return cursor.text(1) not in ("probability", "all") and (
        is_prose(cursor.peek(1)) or starts_description(cursor, parser, 1)
    )


def _is_formula(lexeme: Lexeme | None) -> bool:
    return lexeme is not None and not is_prose(lexeme) and lexeme.text not in (",", ".", ";")


def _has_parameters(cursor: Cursor) -> bool:
    is_next = cursor.text(1) in ("(", "[", r"\{")
    return is_next and cursor.text(2).lower() not in WITH_A_PARAMETER


def _parameter_follows(cursor: Cursor) -> bool:
    for position, lexeme in enumerate(cursor):
        if position and lexeme.text in (r"\times", "x") and position + 1 < len(cursor):
            return True
        if is_prose(lexeme):
            return lexeme.text.lower() in (*WITH_A_PARAMETER, "gradient")
        if lexeme.text in (",", *lexicon.SIGNS, r"\in"):
            break
    return False


def _add_word(found: Description, last: str, word: str, lexeme: Lexeme) -> str:
    word = _SYNONYMS.get(word, word)
    while joined := _SYNONYMS.get(f"{last} {word}"):
        lexeme = found.words.pop(last)
        if last in found.parameters:
            found.parameters[joined] = found.parameters.pop(last)
        word, last = joined, next(reversed(found.words), "")
    found.words[word] = lexeme
    return word
