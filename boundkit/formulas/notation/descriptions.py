"""Parse the words that describe a symbol: "a positive integer", "convex and L-smooth"."""

from dataclasses import dataclass, field, replace

from ..reading.lexemes import Cursor, Lexeme
from ..reading.vocabulary import words
from . import lexicon
from .distributions import BY_SPELLING
from .expressions import ExpressionParser
from .factors import unexpected
from .facts import Fact, declaration, relation
from .lexing import is_prose
from .sets import Predicate, distributed, on_simplex, take_distribution, take_set
from .symbols import word_of
from .syntax import Syntax

ENDS = words("for where with when whenever such then if provided satisfies satisfy satisfying")
_IDLE = words(
    """is are be being a an the both also any all arbitrary fixed denote denotes has
    have having continuously twice global mutually independent independently iid
    identically distributed random variable variables valued entries entrywise componentwise
    elementwise copies copy signs columns sequence sequences point points riemann euler and
    cumulative parameter parameters interval lies lie belongs belong takes take
    values drawn follows follow usual"""
)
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
    "lipschitz gradient": "smooth",
    "gaussian": "normal",
    "spectral": "operator",
}
_PLURALS = {"matrices": "matrix"} | {
    word + "s": word
    for word in words("real number constant scalar integer vector function gradient distribution")
}
_SIGNS = {
    "positive": ">",
    "negative": "<",
    "nonnegative": ">=",
    "nonpositive": "<=",
    "nonzero": "!=",
}
_ORDERS = {"nonincreasing": "<=", "nondecreasing": ">=", "decreasing": "<", "increasing": ">"}
_WITH_A_PARAMETER = words("smooth strongly lipschitz dimensional")
_OF_FUNCTIONS = words("function convex concave continuous differentiable smooth strongly lipschitz")
_SPECIAL = {
    "digamma": "digamma",
    "gamma": "gamma",
    "zeta": "zeta",
    "lambert": "lambert_w",
    "sigmoid": "sigmoid",
    "logistic": "sigmoid",
    "softplus": "softplus",
    "relu": "relu",
    "cdf": "normal_cdf",
    "density": "normal_density",
    "pdf": "normal_density",
    "tail": "normal_tail",
    "entropy": "binary_entropy",
}


@dataclass
class Description:
    words: dict[str, Lexeme] = field(default_factory=dict)
    parameters: dict[str, Syntax] = field(default_factory=dict)  # by the word they belong to
    predicates: list[Predicate] = field(default_factory=list)


def starts_description(cursor: Cursor, parser: ExpressionParser, at: int = 0) -> bool:
    """Whether words come next, perhaps after a parameter, as in "2L-smooth"."""
    for position in range(at, min(len(cursor), at + 12)):
        lexeme = cursor[position]
        if is_prose(lexeme) and not lexeme.is_command:
            word = lexeme.text.lower()
            if position == at:
                return word not in ENDS and word not in ("and", "or", "let")
            return word in _WITH_A_PARAMETER
        if lexeme.text in (",", *lexicon.SIGNS, r"\in", r"\sim"):
            return False
    return False


def take_description(parser: ExpressionParser, cursor: Cursor, found: Description) -> None:
    last, pending = "", None
    while cursor:
        lexeme, following = cursor[0], cursor.peek(1)
        word = word_of(lexeme).lower()
        is_function = "function" in (cursor.text(1), cursor.text(2)) or cursor.text(1) == "of"
        if word in (",", "and"):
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
        elif word in BY_SPELLING and (_has_parameters(cursor) or word == "chi"):
            found.predicates.append(take_distribution(parser, cursor, lexeme))
        elif (word == "with" and cursor.text(1) in ("mean", "parameter", "constant", "rate")) or (
            word == "with" and is_prose(following) and cursor.text(1) not in ("probability", "all")
        ):
            cursor.popleft()
        elif word in ("mean", "variance", "rate", "parameter", "constant") and _is_formula(
            following
        ):
            cursor.popleft()
            lacking = [x for x in found.words if x in _WITH_A_PARAMETER - set(found.parameters)]
            key = lacking[-1] if lacking and word in ("parameter", "constant") else word
            if key == word == "constant" or (key == word == "parameter" and not last):
                break  # "a constant c"
            found.parameters[key] = parser.expression(cursor, lexeme)
        elif word == "a" and following and (is_prose(following) or last in ("", "is")):
            if cursor.text(1).lower() in _WITH_A_PARAMETER and not following.gap:
                pending = parser.expression(cursor, lexeme)
            else:
                cursor.popleft()
        elif word in ENDS or lexeme.text in (r"\forall", ";", ".", *lexicon.SIGNS, r"\in"):
            break
        elif is_prose(lexeme) or (is_function and word in _SPECIAL) or word == "norm":
            cursor.popleft()
            word = _PLURALS.get(word, word)
            if pending:
                found.parameters[word], pending = pending, None
            if word not in _IDLE or word in ("iid", "independent"):
                last = _add_word(found, last, word, lexeme)
            if (last in ("minimiser", "subgradient") and word in (last, "of")) or word.endswith(
                ("ser", "zer", "ses", "zes", "mum")
            ):
                cursor.skip("of")
                found.parameters[last] = parser.expression(cursor, lexeme)
        elif word == "w" and "lambert" in found.words:
            cursor.popleft()
        elif _parameter_follows(cursor) and pending is None:
            pending = parser.expression(cursor, lexeme)
        elif lexeme.is_word and len(lexeme.text) > 2 and lexeme.text not in lexicon.SPELT_OUT:
            raise unexpected(lexeme)
        else:
            break
    if pending:
        found.parameters["matrix"] = pending


def _is_formula(lexeme: Lexeme | None) -> bool:
    return lexeme is not None and not is_prose(lexeme) and lexeme.text not in (",", ".", ";")


def _has_parameters(cursor: Cursor) -> bool:
    is_next = cursor.text(1) in ("(", "[", r"\{")
    return is_next and cursor.text(2).lower() not in _WITH_A_PARAMETER


def _parameter_follows(cursor: Cursor) -> bool:
    for position, lexeme in enumerate(cursor):
        if position and lexeme.text in (r"\times", "x") and position + 1 < len(cursor):
            return True
        if is_prose(lexeme):
            return lexeme.text.lower() in _WITH_A_PARAMETER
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


def described(parser: ExpressionParser, subject: Syntax, description: Description) -> list[Fact]:
    """What the description says of a subject. Every word must be of use."""
    left, values = dict(description.words), description.parameters

    def has(*wanted: str) -> bool:
        return any([left.pop(word, None) for word in wanted])  # noqa: C419

    facts = [fact for predicate in description.predicates for fact in predicate(subject)]
    if has("iid", "independent"):
        facts.append(Fact("distribution", "independent", (subject,), subject.place))
    special = next((word for word in _SPECIAL if word in left), None)
    if special or {"normal", "distribution", "function"} <= set(left):
        if special in ("cdf", "density", "pdf", "tail", None) and not has("normal"):
            raise subject.place.error("say that it is that of the standard normal distribution.")
        has(
            special or "",
            "standard",
            "normal",
            "function",
            "distribution",
            "of",
            "binary",
            "probability",
        )
        parser.context.special[subject.text] = _SPECIAL[special or "cdf"]
    elif subject.kind == "norm" and subject.parts[0].text == "placeholder":
        label = next(
            (word for word in ("euclidean", "operator", "frobenius", "nuclear") if has(word)), ""
        )
        has("norm" if label else "")
        parser.context.special["matrix norm" if label != "euclidean" else "norm"] = label
    elif has("minimiser"):
        facts.append(Fact("function", "minimiser", (values["minimiser"], subject), subject.place))
    elif _OF_FUNCTIONS & set(left):
        facts += _of_function(subject, left, values)
    elif name := next((BY_SPELLING[word] for word in left if word in BY_SPELLING), None):
        given = [values[key] for key in ("mean", "variance", "parameter", "rate") if key in values]
        if name in ("normal", "exponential") and not has("standard") and not given:
            raise subject.place.error(f"give the parameters of this {name} distribution.")
        has(name, "distribution", "real")
        facts += distributed(subject, name, given)
    elif not any(fact.kind == "distribution" for fact in facts):
        facts += _of_value(subject, left, values)
    if left:
        stray = next(iter(left.values()))
        raise stray.place.error(f"'{stray.text}' is not understood here.")
    return facts


def _of_function(subject: Syntax, left: dict[str, Lexeme], values: dict[str, Syntax]) -> list[Fact]:
    is_gradient = subject.kind == "gradient" or subject.text.endswith("_prime")
    if subject.kind not in ("name", "gradient"):
        raise subject.place.error("only a function with a name of its own can be described.")
    name = subject.made("name", text=subject.text.removesuffix("_prime"))
    facts = [Fact("function", "", (name,), subject.place)]
    for value in (value for word, value in values.items() if word not in _WITH_A_PARAMETER):
        raise value.place.error("this is not understood here.")
    for word in ("function", "continuous", "differentiable", "real"):
        left.pop(word, None)
    for word in ("strongly", "convex", "concave", "smooth", "lipschitz"):
        lexeme = left.pop(word, None)
        if lexeme is None:
            continue
        if word in _WITH_A_PARAMETER and word not in values:
            raise lexeme.place.error("give the constant, as in L-smooth or G-Lipschitz.")
        if (word == "strongly" and "convex" not in left) or (is_gradient and word != "lipschitz"):
            raise lexeme.place.error(f"'{lexeme.text}' is not understood here.")
        kind = "smooth" if is_gradient else {"strongly": "strongly_convex"}.get(word, word)
        facts.append(
            Fact("function", kind, (name, *filter(None, [values.get(word)])), lexeme.place)
        )
    return facts


def _of_value(x: Syntax, left: dict[str, Lexeme], values: dict[str, Syntax]) -> list[Fact]:
    zero, one, turned = x.number(0), x.number(1), x.made("transpose", x)
    square = declaration(x, 2, text="square")
    symmetric = replace(square, properties=frozenset({"symmetric"}))
    half = x.made("div", x.plus(1) if "odd" in left else x, x.number(2))
    parity = [
        declaration(x, whole=True),
        relation(x.made("function", half, text="floor"), "==", half),
    ]
    identity = x.made("identity")
    is_interval = "unit" in left and "in" in left and "vector" not in left
    meanings = {
        **{word: [declaration(x)] for word in ("real", "in", *["constant"] * (x.kind == "name"))},
        **{word: [declaration(x, 0)] for word in ("number", "scalar")},
        **{word: [relation(x, sign, zero, entrywise=True)] for word, sign in _SIGNS.items()},
        **{
            word: [replace(square, properties=frozenset({word}))]
            for word in ("symmetric", "psd", "pd", "diagonal")
        },
        "nonzero": [relation(x, "!=", zero)],
        "integer": [declaration(x, whole=True, text="integer")],
        "natural": [declaration(x, whole=True, text="natural")],
        "even": parity,
        "odd": parity,
        "vector": [declaration(x, 1)],
        "dimensional": [declaration(x, 1, *filter(None, [values.get("dimensional")]))],
        "unit": [declaration(x, 1), relation(x.made("norm", x), "==", one)],
        "simplex": on_simplex(x),
        "matrix": [declaration(x, 2)],
        "square": [square],
        "nsd": [symmetric, relation(x, "<=L", zero)],
        "nd": [symmetric, relation(x, "<L", zero)],
        "invertible": [square, relation(x.made("function", x, text="det"), "!=", zero)],
        "identity": [square, relation(x, "==", identity)],
        "orthogonal": [declaration(x, 2), relation(x.made("mul", turned, x), "==", identity)],
        "projection": [symmetric, relation(x.made("mul", x, x), "==", x)],
    }
    if is_interval:
        meanings["unit"] = [
            relation(x, ">=", zero, entrywise=True),
            relation(x, "<=", one, entrywise=True),
        ]
    if "orthogonal" in left and "projection" in left:
        meanings["orthogonal"] = []
    elif "orthogonal" in left and left["orthogonal"].text.lower() == "orthogonal":
        meanings["orthogonal"].append(square)
    if "integer" in left and "positive" in left:
        meanings["positive"] = [relation(x, ">=", one, entrywise=True)]
    facts = [declaration(x)] if x.is_symbol else []
    for word, value in values.items():
        sizes = [part for part in value.parts if part.text != "x"] if value.kind == "mul" else []
        if word != "dimensional" and len(sizes) != 2:
            raise value.place.error("this is not understood here.")
        facts += [declaration(x, 2, *sizes)] if word != "dimensional" else []
    for word in list(left):
        if word in _ORDERS:
            facts.append(_monotone(x, _ORDERS[word]))
        elif word in meanings:
            facts += [fact for fact in meanings[word] if x.is_symbol or fact.kind == "relation"]
            if not x.is_symbol and word in ("psd", "pd"):
                facts.append(relation(x, ">=L" if word == "psd" else ">L", zero))
            elif not x.is_symbol and word == "symmetric":
                facts.append(relation(x, "==", turned))
            elif not x.is_symbol and word in ("integer", "natural", "diagonal"):
                continue
        else:
            continue
        del left[word]
    return facts


def _monotone(x: Syntax, sign: str) -> Fact:
    if x.kind == "name":
        x = x.made("member", x.made("name", text="i"), text=x.text)
    if x.kind != "member" or len(x.parts) != 1:
        raise x.place.error("only a sequence can be said to increase or decrease.")
    return relation(replace(x, parts=(x.parts[0].plus(1),)), sign, x)
