"""What the words that describe a symbol say of it."""

from dataclasses import dataclass, field, replace

from ..reading.lexemes import Lexeme
from ..reading.vocabulary import words
from .distributions import BY_SPELLING
from .facts import Fact, declaration, relation
from .sets import Predicate, distributed, on_simplex
from .syntax import Syntax

WITH_A_PARAMETER = words("smooth strongly lipschitz dimensional sparse")
_SIGNS = {
    "positive": ">",
    "negative": "<",
    "nonnegative": ">=",
    "nonpositive": "<=",
    "nonzero": "!=",
}
_ORDERS = {"nonincreasing": "<=", "nondecreasing": ">=", "decreasing": "<", "increasing": ">"}
# Of a function with finite values, whose least value is assumed to exist only where it is used.
_SAY_NOTHING = words("function continuous differentiable closed proper nonconvex bounded_below")
_OF_FUNCTIONS = _SAY_NOTHING | words("convex concave smooth strongly lipschitz")


@dataclass
class Description:
    words: dict[str, Lexeme] = field(default_factory=dict)
    parameters: dict[str, Syntax] = field(default_factory=dict)  # by the word they belong to
    predicates: list[Predicate] = field(default_factory=list)


def described(subject: Syntax, description: Description) -> list[Fact]:
    """What the description says of a subject. Every word must be of use."""
    left, values = dict(description.words), description.parameters

    def has(*wanted: str) -> bool:
        return any([left.pop(word, None) for word in wanted])  # noqa: C419

    facts = [fact for predicate in description.predicates for fact in predicate(subject)]
    if has("iid", "independent"):
        facts.append(Fact("distribution", "independent", (subject,), subject.place))
    if _OF_FUNCTIONS & set(left):
        if has("minimiser"):  # f is convex with minimiser y
            facts.append(
                Fact("function", "minimiser", (subject, values["minimiser"]), subject.place)
            )
        facts += _of_function(subject, left, {k: v for k, v in values.items() if k != "minimiser"})
    elif has("minimiser"):
        facts.append(Fact("function", "minimiser", (values["minimiser"], subject), subject.place))
    elif word := next((x for x in ("stationary", "subgradient") if has(x)), None):
        facts += _of_a_gradient(subject, values[word], values.get("at"), word)
    elif spelling := next((word for word in left if word in BY_SPELLING), None):
        name = BY_SPELLING[spelling]
        given = [values[key] for key in ("mean", "variance", "parameter", "rate") if key in values]
        if name in ("normal", "exponential") and not has("standard") and not given:
            raise subject.place.error(f"give the parameters of this {name} distribution.")
        has(spelling, "distribution", "real")
        facts += distributed(subject, name, given)
    elif not any(fact.kind == "distribution" for fact in facts):
        facts += _of_value(subject, left, values)
    if left:
        stray = next(iter(left.values()))
        raise stray.place.error(f"'{stray.text}' is not understood here.")
    return facts


def _of_a_gradient(x: Syntax, function: Syntax, point: Syntax | None, word: str) -> list[Fact]:
    if function.kind != "name" or (point is None) != (word == "stationary"):
        raise function.place.error("write 'a stationary point of f', or 'a subgradient of f at x'.")
    gradient = x.made("gradient", point or x, text=function.text)
    return [relation(x, "==", gradient) if point else relation(gradient, "==", x.number(0))]


def _of_function(subject: Syntax, left: dict[str, Lexeme], values: dict[str, Syntax]) -> list[Fact]:
    is_gradient = subject.kind == "gradient" or subject.text.endswith("_prime")
    if subject.kind not in ("name", "gradient"):
        raise subject.place.error("only a function with a name of its own can be described.")
    name = subject.made("name", text=subject.text.removesuffix("_prime"))
    facts = [Fact("function", "", (name,), subject.place)]
    for value in (value for word, value in values.items() if word not in WITH_A_PARAMETER):
        raise value.place.error("this is not understood here.")
    for word in (*_SAY_NOTHING, "real"):
        left.pop(word, None)
    for word in ("strongly", "convex", "concave", "smooth", "lipschitz"):
        lexeme = left.pop(word, None)
        if lexeme is None:
            continue
        if word in WITH_A_PARAMETER and word not in values:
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
    ones = x.made("ones")

    def sums_to_one(matrix: Syntax) -> Fact:
        return relation(x.made("mul", matrix, ones), "==", ones)

    def invertible(matrix: Syntax) -> Fact:
        return relation(x.made("function", matrix, text="det"), "!=", zero)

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
        "invertible": [square, invertible(x)],
        "full_column_rank": [declaration(x, 2), invertible(x.made("mul", turned, x))],
        "full_row_rank": [declaration(x, 2), invertible(x.made("mul", x, turned))],
        "identity": [square, relation(x, "==", identity)],
        "orthogonal": [declaration(x, 2), relation(x.made("mul", turned, x), "==", identity)],
        "antisymmetric": [square, relation(x.made("add", x, turned), "==", zero)],
        "stochastic": [declaration(x, 2), relation(x, ">=", zero, entrywise=True), sums_to_one(x)],
        "doubly": [square, sums_to_one(turned)],
        "projection": [symmetric, relation(x.made("mul", x, x), "==", x)],
    }
    if is_interval:
        meanings["unit"] = [
            relation(x, ">=", zero, entrywise=True),
            relation(x, "<=", one, entrywise=True),
        ]
    if "column" in left:
        meanings |= {"column": [], "stochastic": [*meanings["stochastic"][:2], sums_to_one(turned)]}
        if "stochastic" not in left:
            meanings["column"] = meanings["vector"]
    if "diagonal" in left:
        entries = x.made("function", x, text="diag")
        meanings |= {w: [relation(entries, _SIGNS[w], zero, entrywise=True)] for w in _SIGNS}
    if "orthogonal" in left and "projection" in left:
        meanings["orthogonal"] = []
    elif "orthogonal" in left and left["orthogonal"].text.lower() == "orthogonal":
        meanings["orthogonal"].append(square)
    if "integer" in left and "positive" in left:
        meanings["positive"] = [relation(x, ">=", one, entrywise=True)]
    facts = [declaration(x)] if x.is_symbol else []
    if "sparse" in left and "sparse" in values:
        support = x.made("norm", x, zero, text="by")
        meanings["sparse"] = [declaration(x, 1), relation(support, "<=", values["sparse"])]
        values = {word: value for word, value in values.items() if word != "sparse"}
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
