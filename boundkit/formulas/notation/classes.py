"""Recognise the inequalities that define a class of functions, when said of all points."""

from .facts import Fact
from .syntax import Syntax


def as_a_class(fact: Fact, points: set[str]) -> list[Fact]:
    """‖∇f(u) - ∇f(v)‖ ≤ L‖u - v‖, |f(u) - f(v)| ≤ G‖u - v‖ or ‖∇f(u)‖ ≤ G; else nothing."""
    if (fact.kind, fact.text) != ("relation", "<=") or not (terms := _measured(fact.subject)):
        return []
    first, constant = terms[0], fact.parts[1]
    at = [term.parts[0] for term in terms if len(term.parts) == 1]
    is_of_one_function = all((term.kind, term.text) == (first.kind, first.text) for term in terms)
    is_everywhere = len(at) == len(terms) == len(points) and points == {
        point.text for point in at if point.kind == "name"
    }
    if first.kind not in ("call", "gradient") or not (is_of_one_function and is_everywhere):
        return []
    if len(terms) == 2:
        *factors, distance = constant.parts if constant.kind == "mul" else (constant,)
        if _measured(distance) not in (at, at[::-1]):
            return []
        factors = factors or [constant.number(1)]
        constant = constant.made("mul", *factors) if factors[1:] else factors[0]
    if points & set(constant.names()) or (first.kind, len(terms)) == ("call", 1):
        return []
    kind = "smooth" if (first.kind, len(terms)) == ("gradient", 2) else "lipschitz"
    return [Fact("function", kind, (first.made("name", text=first.text), constant), fact.place)]


def _measured(size: Syntax) -> list[Syntax]:
    """The a and b of ‖a - b‖ or |a - b|, or the a of ‖a‖."""
    is_euclidean = size.kind == "norm" and size.parts[1:] in ((), (size.number(2),))
    if not ((is_euclidean and size.text in ("", "by")) or size.text == "abs"):
        return []
    inside = size.parts[0]
    is_difference = inside.kind == "add" and [p.kind == "neg" for p in inside.parts] == [
        False,
        True,
    ]
    return [inside.parts[0], inside.parts[1].parts[0]] if is_difference else [inside]
