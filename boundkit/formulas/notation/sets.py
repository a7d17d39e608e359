"""Parse what follows ∈ or ∼: a set or a distribution."""

from collections.abc import Callable
from dataclasses import replace

from ..reading.lexemes import Cursor, Lexeme
from . import lexicon
from .distributions import BY_SPELLING, DISTRIBUTIONS
from .expressions import ExpressionParser
from .facts import Fact, declaration, either, relation
from .index_sets import whole_range
from .symbols import take_script, word_of
from .syntax import Syntax

Predicate = Callable[[Syntax], list[Fact]]
"""What a phrase says of any one subject."""

_FIELDS = {"R": "real", "Q": "real", "Z": "integer", "N": "natural"}
_SIGN_MARKS = {"+": ">=", "++": ">", "-": "<=", "--": "<", "*": "!="}
_UNKNOWN_SET = r"a set is read if it is \mathbb{R}, \mathbb{Z}, \mathbb{N}, an interval, [n], " + (
    "a power of one of those, or a simplex. Give any other by inequalities."
)


def take_set(parser: ExpressionParser, cursor: Cursor, sign: Lexeme) -> Predicate:
    if not cursor:
        raise sign.place.error(f"'{sign.text}' needs a set after it.")
    while cursor.text() == "{" and cursor[0].items:
        cursor.push(cursor[0].items, cursor.popleft().gap)
    first, scripts = cursor.popleft(), {}
    while cursor.text() in ("^", "_"):
        mark = cursor.popleft()
        script = take_script(mark, cursor)
        if not first.place.source.is_latex and script.items[0].text == "+" == cursor.text():
            script = replace(script, inside=(*script.items, cursor.popleft()))
        is_sign = script.items and script.items[0].text in (*"+-*", *lexicon.SIGNS)
        scripts["_" if is_sign else mark.text] = script
    if cursor.text() == "+" and not cursor[0].gap and "_" not in scripts:
        scripts["_"] = replace(first, text="{", inside=(cursor.popleft(),))
    if functions := _function_class(parser, first, scripts, cursor):
        return functions
    sizes = _sizes(parser, scripts["^"]) if "^" in scripts else []
    if square := _square_matrices(parser, first, scripts, cursor):
        return square
    if len(sizes) == 2 and sizes[1] == sizes[1].number(1):
        del sizes[1]  # a column is a vector
    if word_of(first) == "Delta" or word_of(first) == "triangle":
        return _simplex(parser, first, scripts, sizes, cursor)
    if first.text == "S" and len(sizes) in (1, 2):
        return _cone_or_sphere(first, scripts.get("_"), sizes)
    entries = _entries(parser, first, scripts.get("_"))
    if cursor.text() == r"\cup" and not sizes:
        others = take_set(parser, cursor, cursor.popleft())
        return lambda x: [declaration(x, 0), either([entries(x), others(x)])]
    removed = _removed(parser, cursor)
    if len(sizes) > 2:
        raise first.place.error("an array may have at most two axes.")

    def said_of(subject: Syntax) -> list[Fact]:
        facts = [replace(fact, entrywise=True) for fact in entries(subject)]
        kind = next((fact for fact in facts if fact.kind == "declaration"), declaration(subject))
        others = [fact for fact in facts if fact is not kind]
        others += [relation(subject, "!=", value) for value in removed]
        return [replace(kind, parts=(subject, *sizes), rank=len(sizes)), *others]

    return said_of


def _function_class(
    parser: ExpressionParser, first: Lexeme, scripts: dict[str, Lexeme], cursor: Cursor
) -> Predicate | None:
    """F_{μ,L}; and Nesterov's S_{μ,L}^{1,1}, F_L^{1,1} (convex) and C_L^{1,1} (only smooth)."""
    above = "".join(lexeme.text for lexeme in scripts["^"].items) if "^" in scripts else ""
    is_class = (first.text, above) == ("F", "") or (
        first.text in ("F", "S", "C") and above == "1,1"
    )
    if not is_class or "_" not in scripts:
        return None
    *moduli, smoothness = parser.listed(scripts["_"])
    if len(moduli) not in {"F": (0, 1), "S": (1,), "C": (0,)}[first.text] or not (moduli or above):
        raise first.place.error(r"write \mathcal{F}_{\mu,L}, or say 'convex and L-smooth'.")
    said: list[tuple[str, tuple[Syntax, ...]]] = [] if first.text == "C" else [("convex", ())]
    said += [("strongly_convex", (mu,)) for mu in moduli if mu != mu.number(0)]
    said += [] if smoothness.kind == "infinity" else [("smooth", (smoothness,))]
    if cursor.text() == "(" and cursor[0].items and cursor[0].items[0].text == "R":
        inside = Cursor(cursor.popleft().items)
        space = take_set(parser, inside, first)(smoothness)
        if inside or len(space) > 1:
            raise first.place.error("only a function on all of a space can be tested.")
        said.append(("domain", space[0].parts[1:]))
    return lambda f: [Fact("function", kind, (f, *parts), f.place) for kind, parts in said]


def _square_matrices(
    parser: ExpressionParser, first: Lexeme, scripts: dict[str, Lexeme], cursor: Cursor
) -> Predicate | None:
    """O(d), Sym(d) and M_d(ℝ)."""
    if first.text not in ("O", "Sym", "M") or not (scripts or cursor.text() == "("):
        return None
    size = parser.whole(next(iter(scripts.values())) if scripts else cursor.popleft())
    if cursor.text() == "(" and [lexeme.text for lexeme in cursor[0].items] == ["R"]:
        cursor.popleft()

    def said_of(x: Syntax) -> list[Fact]:
        kind = declaration(x, 2, size, size)
        if first.text == "O":
            return [
                kind,
                relation(x.made("mul", x.made("transpose", x), x), "==", x.made("identity")),
            ]
        return [kind if first.text == "M" else replace(kind, properties=frozenset({"symmetric"}))]

    return said_of


def _sizes(parser: ExpressionParser, script: Lexeme) -> list[Syntax]:
    groups: list[list[Lexeme]] = [[]]
    items = script.items[0].items if [x.text for x in script.items] == ["("] else script.items
    for position, lexeme in enumerate(items):
        is_cross = lexeme.text == "x" and 0 < position < len(items) - 1
        if lexeme.text in (r"\times", ",", "*") or is_cross:
            groups.append([])
        else:
            groups[-1].append(lexeme)
    return [parser.whole(replace(script, inside=tuple(group))) for group in groups]


def _removed(parser: ExpressionParser, cursor: Cursor) -> list[Syntax]:
    if cursor.text() in (r"\setminus", r"\backslash") and cursor.text(1) == r"\{":
        cursor.popleft()
        return parser.listed(cursor.popleft())
    return []


def _entries(parser: ExpressionParser, first: Lexeme, below: Lexeme | None) -> Predicate:
    if first.text in _FIELDS:
        return _field(parser, _FIELDS[first.text], below)
    if first.text == "C":
        raise first.place.error("complex numbers cannot be tested.")
    if first.text == "{" or first.inside is None:
        raise first.place.error(_UNKNOWN_SET)
    if _is_signs(first):
        return lambda x: _among(x, [-1, 1])
    if ends := whole_range(parser, first):
        return lambda x: in_range(x, *ends)
    parts = parser.listed(first)
    if first.text == r"\{":
        if all(part.offset_form()[0] is None for part in parts):
            return lambda x: _among(x, [part.offset_form()[1] for part in parts])
        return lambda x: [
            relation(x.made("mul", *(_minus(x, p) for p in parts)), "==", x.number(0))
        ]
    if first.text not in ("(", "[") or len(parts) != 2:
        raise first.place.error("an interval has two ends, as in (0, 1].")
    brackets = first.font if first.font in ("(]", "[)") else "()" if first.text == "(" else "[]"

    def between(x: Syntax) -> list[Fact]:
        low = relation(x, ">" if brackets[0] == "(" else ">=", parts[0])
        high = relation(x, "<" if brackets[1] == ")" else "<=", parts[1])
        return [f for f in (low, high) if all(p.kind != "infinity" for p in f.parts[1].walk())]

    return between


def _minus(left: Syntax, right: Syntax) -> Syntax:
    return left.made("add", left, left.made("neg", right))


def _is_signs(group: Lexeme) -> bool:
    text = "".join(lexeme.text for lexeme in group.items)
    return group.text == r"\{" and text in (r"\pm1", "-1,1", "-1,+1", "+1,-1", "1,-1")


def _among(x: Syntax, values: list[int]) -> list[Fact]:
    low, high = min(values), max(values)
    if high - low > 100:
        raise x.place.error("the members of this set are too far apart.")
    gaps = [relation(x, "!=", x.number(n)) for n in range(low, high) if n not in values]
    return [*in_range(x, x.number(low), x.number(high)), *gaps]


def in_range(x: Syntax, low: Syntax, high: Syntax | None) -> list[Fact]:
    facts = [declaration(x, whole=True, text="range"), relation(x, ">=", low)]
    return facts + ([relation(x, "<=", high)] if high else [])


def _field(parser: ExpressionParser, name: str, below: Lexeme | None) -> Predicate:
    sign, bound = None, None
    if below:
        marks = "".join(lexeme.text for lexeme in below.items)
        if marks in _SIGN_MARKS or marks == "0":
            # Authors differ on whether ℝ₊ holds 0, and a counterexample must suit them all.
            sign = ">" if marks == "+" else _SIGN_MARKS.get(marks, ">=")
            if marks == "+":
                parser.context.warn("A set with a + was read as leaving out 0.")
        elif below.items and below.items[0].text in lexicon.SIGNS:
            sign = lexicon.SIGNS[below.items[0].text]
            bound = (
                parser.whole(replace(below, inside=below.items[1:])) if below.items[1:] else None
            )
        else:
            raise below.place.error(_UNKNOWN_SET)

    def said_of(x: Syntax) -> list[Fact]:
        kind = declaration(x, whole=name != "real", text=name)
        if kind.whole and sign == ">" and bound is None:
            return [kind, relation(x, ">=", x.number(1))]
        return [kind, *([relation(x, sign, bound or x.number(0))] if sign else [])]

    return said_of


def on_simplex(x: Syntax, *size: Syntax) -> list[Fact]:
    total = x.made("function", x, text="total")
    nonnegative = relation(x, ">=", x.number(0), entrywise=True)
    return [declaration(x, 1, *size), nonnegative, relation(total, "==", x.number(1))]


def _simplex(
    parser: ExpressionParser, first: Lexeme, scripts: dict, sizes: list[Syntax], cursor: Cursor
) -> Predicate:
    if "_" in scripts or cursor.text() == "(":
        group = scripts.get("_") or cursor.popleft()
        sizes = [parser.whole(group)]
    if len(sizes) > 1:
        raise first.place.error(_UNKNOWN_SET)
    # Δ^{n-1} is named after its dimension, and Δ_n after its number of entries.
    entries = [
        size.offset_form()[0] or size if size.offset_form()[1] == -1 else size for size in sizes
    ]
    return lambda x: on_simplex(x, *entries)


def _cone_or_sphere(first: Lexeme, below: Lexeme | None, sizes: list[Syntax]) -> Predicate:
    stem, step = sizes[0].offset_form()
    if below is None and stem and step == -1:
        return lambda x: [declaration(x, 1, stem), relation(x.made("norm", x), "==", x.number(1))]
    marks = "".join(lexeme.text for lexeme in below.items) if below else ""
    if marks not in ("", "+", "++"):
        raise first.place.error(_UNKNOWN_SET)
    kind = frozenset({("symmetric", "psd", "pd")[len(marks)]})
    return lambda x: [replace(declaration(x, 2, sizes[0], sizes[-1]), properties=kind)]


def take_distribution(parser: ExpressionParser, cursor: Cursor, sign: Lexeme) -> Predicate:
    while cursor.text() == "{" and cursor[0].items:
        cursor.push(cursor[0].items, cursor.popleft().gap)
    first = cursor.popleft() if cursor else sign
    name = BY_SPELLING.get(word_of(first).lower())
    if name is None:
        raise first.place.error(f"the distributions that are read are {', '.join(DISTRIBUTIONS)}.")
    parameters: list[Syntax] = []
    while cursor.text() in ("^", "_"):
        mark = cursor.popleft()
        script = parser.whole(take_script(mark, cursor))
        parameters += [script] if (name, mark.text) == ("chi_squared", "_") else []
    if cursor.text() == "2" and name == "chi_squared":
        cursor.popleft()
    if group := parser.bracket_ahead(cursor):
        cursor.popleft()
        if name == "uniform" and (size := _sphere_size(parser, group)):
            return lambda x: [Fact("distribution", "sphere", (x, size), x.place)]
        group = group.items[0] if len(group.items) == 1 and group.items[0].inside else group
        if name == "uniform" and _is_signs(group):
            name = "rademacher"
        elif name == "uniform" and (ends := whole_range(parser, group)) and ends[1]:
            low, high = ends[0], ends[1]
            return lambda x: [Fact("distribution", "uniform_whole", (x, low, high), x.place)]
        elif group.text == r"\{":
            raise group.place.error("a uniform distribution is read on an interval, [n] or ±1.")
        else:
            parameters = parser.listed(group)
    if name == "geometric" and (cursor.text(), cursor.text(1)) == ("on", r"\{"):
        ends = whole_range(parser, cursor[1])
        if not ends or ends != (ends[0].number(1), None):
            raise cursor[1].place.error(r"a geometric distribution is read on \{1, 2, \dots\}.")
        del cursor[1], cursor[0]
    elif name in ("gamma", "geometric"):
        parser.context.doubt(first.place, f"authors give the {name} distribution several meanings.")
    return lambda x: distributed(x, name, parameters)


def _sphere_size(parser: ExpressionParser, group: Lexeme) -> Syntax | None:
    """The d of (S^{d-1})."""
    if [lexeme.text for lexeme in group.items] != ["S", "^", "{"]:
        return None
    stem, step = parser.whole(group.items[2]).offset_form()
    return stem if step == -1 else None


def distributed(x: Syntax, name: str, parameters: list[Syntax]) -> list[Fact]:
    known = DISTRIBUTIONS[name]
    parameters = parameters or [x.number(value) for value in known.standard]
    if name == "laplace" and len(parameters) == 1:
        parameters = [x.number(0), *parameters]
    if len(parameters) != len(known.ranges):
        raise x.place.error(f"the {name} distribution has {len(known.ranges)} parameters.")
    return [Fact("distribution", name, (x, *parameters), x.place)]
