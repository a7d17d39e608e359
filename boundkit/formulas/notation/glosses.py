"""Clauses that only say what a piece of notation means, as "ψ is the digamma function" does."""

import re
from collections.abc import Iterator, Sequence

from ..reading.lexemes import Cursor, Lexeme
from ..reading.vocabulary import words
from . import lexicon
from .expressions import ExpressionParser
from .facts import Fact, relation
from .symbols import starts_symbol, take_symbol, word_of

_VERBS = words("is are be denote denotes")
_LONGEST_HEAD = 6  # lexemes before the verb
_ENDS = words(", ; . and where then")
_IDLE = words("the a an usual standard of s on for to in and taken th")

# Each phrase: its words, with | between alternatives; the words that it may have too; its meaning.
_Phrases = Sequence[tuple[str, str, str]]
_NORMAL, _OF_A_LAW = "normal|gaussian|n", "0 1 function distribution random variable probability"
_OF_A_DIVERGENCE = "kullback leibler binary bernoulli ber between distributions means with nats"
_FUNCTIONS: _Phrases = (
    ("digamma", "function", "digamma"),
    ("trigamma", "function", "trigamma"),
    ("gamma function", "euler", "gamma"),
    ("beta function", "euler", "beta_function"),
    ("zeta", "riemann function", "zeta"),
    ("lambert", "w function principal branch", "lambert_w"),
    ("sigmoid|logistic", "sigmoid logistic function", "sigmoid"),
    *((name, "function activation", name) for name in ("softplus", "softmax", "relu")),
    ("error function", "gauss", "erf"),
    ("complementary error function", "", "erfc"),
    ("entropy bits|2", "binary function base measured", "binary_entropy_in_bits"),
    ("entropy nats|natural", "binary function logarithm logarithms measured", "binary_entropy"),
    ("entropy", "binary function", "binary_entropy"),
    (f"{_NORMAL} density|pdf", _OF_A_LAW, "normal_density"),
    (f"{_NORMAL} tail|survival|q|complementary", f"{_OF_A_LAW} upper cdf", "normal_tail"),
    (f"{_NORMAL} cdf|cumulative", _OF_A_LAW, "normal_cdf"),
    (f"{_NORMAL} distribution function", _OF_A_LAW, "normal_cdf"),
    ("kl|kullback divergence", _OF_A_DIVERGENCE, "relative_entropy"),
    ("relative entropy", _OF_A_DIVERGENCE, "relative_entropy"),
    ("total variation", "distance between", "total_variation"),
    ("condition number", "", "condition_number"),
    ("euler|mascheroni constant", "euler mascheroni", "euler_constant"),
    ("harmonic number", "", "harmonic_number"),
    ("euler number", "", "e"),
    ("base natural logarithm", "", "e"),
)
_LOGARITHMS: _Phrases = (
    ("natural|e", "base logarithm logarithms", "e"),
    ("2|binary", "base logarithm logarithms", "2"),
    ("10", "base logarithm logarithms", "10"),
)
_PSEUDOINVERSE: _Phrases = (("pseudoinverse|pseudo|penrose", "moore penrose inverse", "dagger"),)
_OF_NORMS = "norm ell l vector vectors matrix matrices"
_VECTOR_NORMS = {"euclidean": "2", "2": "2", "1": "1"} | dict.fromkeys(
    words("infty infinity sup supremum max maximum"), "infty"
)
_MATRIX_NORMS = (
    dict.fromkeys(words("operator spectral induced"), "op")
    | dict.fromkeys(words("frobenius hilbert schmidt"), "F")
    | dict.fromkeys(words("nuclear trace"), "star")
)
_BRACKETS: dict[str, _Phrases] = {
    r"\langle": (("product", "inner dot scalar euclidean frobenius trace", "inner"),),
    r"\lvert": (
        ("determinant", "", "det"),
        ("absolute value", "", "abs"),
        ("matrix absolute value", "", "modulus"),
    ),
    **dict.fromkeys(
        (r"\odot", r"\circ"),
        (("product", "hadamard schur entrywise elementwise entry element wise", "hadamard"),),
    ),
    r"\otimes": (("kronecker product", "tensor", "kronecker"),),
    "1": (("ones|one", "all vector", "ones"),),
}


def take_gloss(parser: ExpressionParser, cursor: Cursor) -> list[Fact] | None:
    """None if the next clause is of another kind. Meanings are noted in the parser's context."""
    texts = [lexeme.text for lexeme in cursor]
    if _defines_the_modulus(cursor):
        parser.context.special[r"the \lvert"] = "modulus"
        cursor.clear()
        return []
    is_dot = any(item.text == "placeholder" for item in cursor[0].items)
    verbs = _VERBS | {"="} if is_dot else _VERBS
    verb = next((at for at, text in enumerate(texts[:_LONGEST_HEAD]) if text in verbs), 0)
    ends = [at for at, text in enumerate(texts) if at > verb and text in _ENDS]
    for end in reversed([*ends[:2], len(texts)]) if verb else ():
        lexemes = list(cursor)
        facts = _explained(parser, lexemes[:verb], lexemes[verb + 1 : end])
        if facts is not None:
            cursor.clear()
            cursor.extend(lexemes[end:])
            return facts
    return None


def _defines_the_modulus(cursor: Cursor) -> bool:
    """Whether all that is left is |A| = (AᵀA)^½."""
    gram = r"\1\^(?:\\top|T|\*)\1"
    formula = rf"([A-Z]):?=(?:{gram}\^(?:1/2|\\frac12)|\\sqrt{gram})"
    is_bracketed = cursor.text() == r"\lvert" and cursor.text(2) in ("(", r"\sqrt")
    return is_bracketed and bool(re.fullmatch(formula, _spelt(list(cursor))))


def _spelt(lexemes: Sequence[Lexeme]) -> str:
    """Without brackets or spaces."""
    return "".join(x.text if x.inside is None else _spelt(x.inside) for x in lexemes)


def _explained(
    parser: ExpressionParser, head: list[Lexeme], phrase: list[Lexeme]
) -> list[Fact] | None:
    first, special, said = head[0], parser.context.special, _words(phrase) - _IDLE
    if first.text == r"\lVert":
        return _of_a_norm(special, head, phrase)
    if word_of(head[-1]).lower() in ("log", "logarithm", "logarithms", "logs"):
        meaning, key = _meaning(_LOGARITHMS, said), "log"
    elif _spelt(head).endswith(("^+", r"\dagger")):  # a sign that has this meaning anyway
        return [] if _meaning(_PSEUDOINVERSE, said - _words(head)) else None
    elif first.text in _BRACKETS:
        meaning, key = _meaning(_BRACKETS[first.text], said - _words(head)), first.text
    else:
        return _of_a_symbol(parser, head, said) if starts_symbol(first) else None
    special.update({f"the {key}": meaning} if meaning else {})
    return [] if meaning else None


def _of_a_symbol(parser: ExpressionParser, head: list[Lexeme], said: set[str]) -> list[Fact] | None:
    rest = Cursor(head[1:])
    symbol = take_symbol(head[0], rest)
    arguments = _words([*rest, *symbol.subscript])
    meaning = _meaning(_FUNCTIONS, said) or _meaning(_FUNCTIONS, said - arguments)
    if not meaning or [lexeme.text for lexeme in rest] not in ([], ["("]):
        return None
    if meaning == "e" or (meaning, symbol.name) == ("euler_constant", "e"):
        return [] if symbol.name == "e" else None
    if meaning in ("euler_constant", "harmonic_number"):
        subject = parser.expression(Cursor(head), head[0])
        one, k = subject.number(1), subject.made("name", text="k_prime")
        if meaning == "euler_constant":
            value = one.made("neg", one.made("function", one, text="digamma"))
        elif len(subject.parts) == 1:
            value = k.made("binder", k, one, subject.parts[0], k.made("div", one, k), text="sum")
        else:
            return None
        return [relation(subject, "==", value)]
    if meaning == "binary_entropy" and not said & {"nats", "natural"}:
        parser.context.doubt(head[0].place, "took the entropy to be in nats; say so, or in bits.")
    below = "".join(lexeme.text for lexeme in symbol.subscript)
    parser.context.special["_".join(filter(None, [symbol.name, below]))] = meaning
    return []


def _of_a_norm(
    special: dict[str, str], head: list[Lexeme], phrase: list[Lexeme]
) -> list[Fact] | None:
    """Note which norm the bars stand for, with the subscript that they have here."""
    own, said = _words(head[1:]), _words(phrase) - _IDLE - _words(head[0].items)
    is_formula = bool(phrase) and phrase[0].text == r"\lVert"
    said = {{"op": "operator", "f": "frobenius"}.get(x, x) for x in said} if is_formula else said
    known = {*_OF_NORMS.split(), *_VECTOR_NORMS, *_MATRIX_NORMS, *own}
    if not (is_formula or "norm" in said) or not said <= known:
        return None
    label = "".join(word_of(item) for lexeme in head[2:] for item in lexeme.items)
    for rank, names in enumerate((_VECTOR_NORMS, _MATRIX_NORMS), 1):
        meanings = {names[word] for word in said if word in names}
        if meanings == {"op"} and rank == 2 and (other := (own | said) & {"1", "infty"}):
            meanings = other
        if len(meanings) > 1:
            return None
        special.update({f"the norm {label.replace('*', 'star')} {rank}": x for x in meanings})
    return [] if said - words(_OF_NORMS) else None


def _meaning(phrases: _Phrases, said: set[str]) -> str:
    for needed, optional, meaning in phrases:
        choices = [set(choice.split("|")) for choice in needed.split()]
        if all(said & each for each in choices) and said <= words(optional).union(*choices):
            return meaning
    return ""


def _words(lexemes: Sequence[Lexeme]) -> set[str]:
    def texts(items: Sequence[Lexeme]) -> Iterator[str]:
        for lexeme in items:
            is_whole = lexeme.is_command or lexeme.text in lexicon.PROSE
            if lexeme.inside is not None:
                yield from (" ", *texts(lexeme.inside), " ")
            else:
                yield " " * bool(lexeme.gap or is_whole) + lexeme.text + " " * is_whole

    return set(re.findall(r"[a-z]+|\d+", "".join(texts(lexemes)).lower()))
