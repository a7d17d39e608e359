"""Write a random variable that has no law of its own here as a formula in one that has."""

from collections.abc import Callable
from dataclasses import replace

from .context import ReadingContext
from .expansion import rewritten
from .facts import Fact, relation
from .kinds import Kinds
from .syntax import Syntax

# The standard law and its parameters, the formula in a draw of it, and the premises needed.
_Recipe = tuple[str, tuple[Syntax, ...], Callable[[Syntax], Syntax], list[Fact]]


def with_standard_draws(facts: list[Fact], context: ReadingContext) -> list[Fact]:
    """x ~ N(μ, Σ) becomes μ + Σ^½ x_std, and X_i ~ Ber(p_i) becomes 1[X_std_i < p_i]."""
    laws = [f for f in facts if f.kind == "distribution" and f.text != "independent"]
    kinds = Kinds(facts) if laws else None
    for law in laws:
        if kinds and law.subject.is_symbol and (recipe := _recipe(law, kinds)):
            facts = _redrawn(facts, law, recipe)
            name = law.subject.text
            context.warn(f"{name} was written as a formula in a standard draw, {name}_std.")
    return facts


def _recipe(law: Fact, kinds: Kinds) -> _Recipe | None:
    x, *given = law.parts
    zero, one, made = x.number(0), x.number(1), x.made
    varies = bool(set(x.names()) & {n for p in given for n in p.names()}) and x.kind == "member"

    def shifted(shift: Syntax, first: Syntax, *others: Syntax) -> Syntax:
        scaled = made("mul", first, *others) if others else first
        return scaled if shift == zero else made("add", shift, scaled)

    def root(value: Syntax) -> Syntax:
        return made("function", value, text="sqrt")

    def width(low: Syntax, high: Syntax) -> Syntax:
        return made("add", high, made("neg", low))

    match law.text, given:
        case "sphere", [size]:
            unit = (zero, made("identity", size))
            return "normal", unit, lambda z: made("div", z, made("norm", z)), []
        case "uniform_whole", [low, high]:
            count, needs = width(low, high).plus(1), [relation(low, "<=", high)]
            place = lambda z: made("function", made("mul", count, z), text="floor")  # noqa: E731
            return "uniform", (zero, one), lambda z: shifted(low, place(z)), needs
        case "normal", [mean, spread] if kinds.rank(spread) == 2:
            factors = spread.parts if spread.kind == "mul" else (spread,)
            if any(p.kind == "identity" for p in factors) and not varies:
                moved = "normal", (zero, spread), lambda z: shifted(mean, z), []
                return None if mean == zero else moved
            needs = [relation(spread, ">=L", zero)]
            return (
                "normal",
                (zero, made("identity")),
                lambda z: shifted(mean, root(spread), z),
                needs,
            )
        case "normal", [mean, spread] if varies:
            needs = [relation(spread, ">", zero)]
            return "normal", (zero, one), lambda z: shifted(mean, root(spread), z), needs
        case "bernoulli", [p] if varies:
            needs = [relation(p, ">=", zero), relation(p, "<=", one)]
            heads = lambda z: made("indicator", made("compare", z, p, text="<"))  # noqa: E731
            return "uniform", (zero, one), heads, needs
        case "exponential", [rate] if varies:
            return (
                "exponential",
                (one,),
                lambda z: made("div", z, rate),
                [relation(rate, ">", zero)],
            )
        case "uniform", [low, high] if varies:
            needs = [relation(low, "<", high)]
            return "uniform", (zero, one), lambda z: shifted(low, width(low, high), z), needs
    return None


def _redrawn(facts: list[Fact], law: Fact, recipe: _Recipe) -> list[Fact]:
    name, parameters, formula, needs = recipe
    x = law.subject

    def is_drawn(part: Syntax) -> bool:
        return (part.kind, part.text, len(part.parts)) == (x.kind, x.text, len(x.parts))

    def standard(part: Syntax) -> Syntax:
        return replace(part, text=f"{x.text}_std")

    def written_out(part: Syntax) -> Syntax:
        if is_drawn(part):
            indices = {a.text: b for a, b in zip(x.parts, part.parts, strict=True)}
            return formula(standard(x)).filled(indices)
        is_entry = x.kind == "name" and (part.kind, part.text) == ("member", x.text)
        return part.made("entry", formula(standard(x)), *part.parts) if is_entry else part

    done = []
    for fact in facts:
        if fact == law:
            done.append(replace(law, text=name, parts=(standard(x), *parameters)))
            done += [replace(need, over=law.over, premise=law.premise) for need in needs]
        elif fact.kind != "relation" and fact.parts and is_drawn(fact.subject):
            done.append(replace(fact, parts=(standard(fact.subject), *fact.parts[1:])))
        else:
            done += rewritten([fact], written_out)
    return done
