"""Premises that name the eigenvalues or singular values of a matrix, or say their order."""

from dataclasses import replace

from ..reading.lexemes import Lexeme
from ..reading.vocabulary import words
from . import lexicon
from .expressions import ExpressionParser
from .factors import unexpected
from .facts import Fact, relation
from .index_sets import IndexSet
from .sentences import premise_facts
from .symbols import word_of

_VERBS = words("is are be denote denotes")
_ASCENDING = words("smallest increasing nondecreasing ascending")
_OTHER_WORDS = words(
    """the i j k t h th - , largest eigenvalue eigenvalues singular value values in order ordered
    sorted listed decreasing nonincreasing descending of is are be denote denotes"""
)


def spectral_facts(parser: ExpressionParser, lexemes: list[Lexeme]) -> list[Fact] | None:
    r"""Of "λ_1 ≥ ... ≥ λ_n are the eigenvalues of A"; None if the premise is of another kind."""
    texts = [lexeme.text.lower() for lexeme in lexemes]
    is_singular = "singular" in texts and bool({"value", "values"} & set(texts))
    if not is_singular and not {"eigenvalue", "eigenvalues"} & set(texts):
        return None
    start = next(
        i for i, x in enumerate(texts) if x in _VERBS | {"the", "singular"} or "eigen" in x
    )
    head, matrix = lexemes[:start], None
    for position, lexeme in enumerate(lexemes[start:], start):
        if texts[position - 1] == "of" and position > start and word_of(lexeme)[0].isupper():
            matrix = parser.whole(lexeme)
        elif texts[position] not in _OTHER_WORDS | _ASCENDING:
            raise unexpected(lexeme)
    signs = {lexicon.SIGNS.get(lexeme.text, " ")[0] for lexeme in head}
    is_ascending = "<" in signs or bool(_ASCENDING & set(texts))
    operation = "singular_value" if is_singular else "eigenvalue"
    if head and not signs & {"<", ">"}:
        head = [*head, replace(head[0], text="real", font="", inside=None)]
    said = premise_facts(parser, head) if head else []
    named = [member for fact in said for member, _ in fact.members()]
    if (
        matrix is None
        or not named
        or any(part.text == operation for f in said for part in f.subject.walk())
    ):
        if is_ascending and not any(f.subject.text.endswith(("_min", "_max")) for f in said):
            parser.context.ascending.add(operation)
        return []
    if not (
        signs & {"<", ">"}
        or {"decreasing", "nonincreasing", "descending", "largest", *_ASCENDING} & set(texts)
    ):
        parser.context.doubt(lexemes[0].place, "took these to be counted from the largest.")
    parser.context.ascending.update([operation] * is_ascending)
    index = matrix.made("name", text="i")
    member, value = (
        replace(named[0], parts=(index,)),
        matrix.made("function", matrix, index, text=operation),
    )
    return [replace(relation(member, "==", value), over=(IndexSet(index),))]


def without_orderings(facts: list[Fact], ascending: set[str]) -> list[Fact]:
    r"""`\lambda_1(A) \le \dots \le \lambda_n(A)` is a convention, and no condition on A."""

    def is_ordering(fact: Fact) -> bool:
        if (
            fact.kind != "relation"
            or fact.is_claim
            or not fact.over
            or fact.text not in ("<=", ">=")
        ):
            return False
        this, following = fact.parts
        is_spectral = this.kind == "function" and this.text in ("eigenvalue", "singular_value")
        return is_spectral and following == replace(
            this, parts=(this.parts[0], this.parts[1].plus(1))
        )

    ascending |= {fact.subject.text for fact in facts if is_ordering(fact) and fact.text == "<="}
    return [fact for fact in facts if not is_ordering(fact)]
