"""Gather what the premises say of each function and each random variable."""

from dataclasses import replace

from ..names import symbol_latex
from ..tree import ONE, Apply, Node, Symbol
from . import expansion
from .algebra import TWO, ZERO
from .assertions import assertion_of
from .context import ReadingContext
from .distributions import DISTRIBUTIONS
from .facts import Fact
from .parsed import Assertion, FunctionClass, RandomVariable
from .shaping import Shaper
from .sizes import Shaped
from .syntax import Syntax
from .trees import free_symbols

_NO_LAW = ("independent", "copy")


def with_least_values(facts: list[Fact], context: ReadingContext) -> list[Fact]:
    """f* is the value of f at a minimiser, which is given a name if it has none."""
    parts = [part for fact in facts for formula in fact.parts for part in formula.walk()]
    names = {part.text for part in parts if part.is_symbol}
    for function in sorted(context.functions):
        least = next((p for p in parts if p.kind == "name" and p.text == f"{function}_star"), None)
        if least is None:
            continue
        is_defined = any(
            f.is_equation and f.subject == least and f.parts[1] != least for f in facts
        )
        if is_defined:
            continue
        if any(f.text == "concave" and f.subject.text == function for f in facts):
            raise least.place.error("this is read as a least value; state it of a convex function.")
        points = [f.parts[1] for f in facts if f.text == "minimiser" and f.subject.text == function]
        point = (
            points[0]
            if points
            else least.made("name", text="x_min" if "x_star" in names else "x_star")
        )
        facts = [
            f
            for f in facts
            if (f.is_claim or f.parts != (least, least))
            and (f.kind != "declaration" or f.subject != least)
        ]
        value = least.made("call", point, text=function)
        facts = expansion.rewritten(
            facts, lambda part, old=least, new=value: new if part == old else part
        )
        if not points:
            name = least.made("name", text=function)
            facts.append(Fact("function", "minimiser", (name, point), least.place))
    return facts


def function_classes(
    facts: list[Fact], shaper: Shaper
) -> tuple[dict[str, FunctionClass], list[Assertion]]:
    """The classes, and the premises that their constants are positive."""
    classes: dict[str, FunctionClass] = {}
    premises = []

    def class_of(name: str) -> FunctionClass:
        spelling = shaper.context.spellings.get(name) or symbol_latex(name)
        return classes.get(name) or FunctionClass(
            name, spelling, shaper.shape(name + "(", name + "("), False
        )

    for fact in (fact for fact in facts if fact.kind == "function"):
        name = fact.subject.text
        if fact.subject.kind != "name":
            raise fact.place.error("only a function with a name of its own can be described.")
        found = replace(class_of(name), declared=True)
        if fact.text == "domain":
            said = Shaped(ONE, tuple(map(shaper.scalar, fact.parts[1:])))
            shaper.sizes.require(
                said,
                Shaped(ONE, found.domain),
                fact.place,
                f"{name} takes {{}} here, but {{}} elsewhere",
            )
        elif fact.text == "minimiser":
            found = replace(
                found, minimisers=(*found.minimisers, shaper.point(name, fact.parts[1]).node)
            )
        elif fact.text in ("convex", "concave"):
            found = replace(found, **{fact.text: True})
        elif fact.text:
            constant = shaper.scalar(fact.parts[1])
            if getattr(found, fact.text) not in (None, constant):
                raise fact.place.error(f"{name} already has such a constant.")
            found = replace(found, **{fact.text: constant})
            if free_symbols(constant) and not _may_vanish(fact.parts[1], facts):
                premises.append(Assertion(constant, ">", ZERO, premise=fact.premise))
        classes[name] = found
    for key in list(shaper.shapes):
        if key.endswith("("):
            classes[key[:-1]] = class_of(key[:-1])
    return classes, premises


def _may_vanish(constant: Syntax, facts: list[Fact]) -> bool:
    zero = constant.number(0)
    stated = ((f.text, f.parts) for f in facts if f.kind == "relation" and not f.is_claim)
    return any(each in ((">=", (constant, zero)), ("<=", (zero, constant))) for each in stated)


def with_copies(facts: list[Fact]) -> list[Fact]:
    """Give each "copy of X" the distribution of X."""
    laws = {f.subject: f for f in facts if f.kind == "distribution" and f.text not in _NO_LAW}
    done = []
    for fact in facts:
        if (fact.kind, fact.text) != ("distribution", "copy"):
            done.append(fact)
        elif law := laws.get(fact.parts[1]):
            done.append(replace(fact, text=law.text, parts=(fact.subject, *law.parts[1:])))
            done.append(replace(law, text="independent", parts=law.parts[:1]))
        else:
            raise fact.parts[1].place.error(r"give its distribution, as in X \sim N(0, 1).")
    return done


def random_variables(
    facts: list[Fact], shaper: Shaper
) -> tuple[dict[str, RandomVariable], list[Assertion], list[Assertion]]:
    """The variables, what their parameters must satisfy, and which members are spoken of."""
    stated = [fact for fact in facts if fact.kind == "distribution"]
    independent = {
        fact.subject.text if fact.parts else "" for fact in stated if fact.text == "independent"
    }
    variables: dict[str, RandomVariable] = {}
    needs, drawn = [], []
    for fact in (fact for fact in stated if fact.text != "independent"):
        subject = fact.subject.parts[0] if fact.subject.kind == "entry" else fact.subject
        if not subject.is_symbol or fact.text not in DISTRIBUTIONS:
            raise fact.place.error("only a symbol can be given a distribution.")
        drawn.append(assertion_of(fact, shaper))
        if {each.index.text for each in fact.over} & {x for p in fact.parts[1:] for x in p.names()}:
            raise fact.place.error("the copies of a random variable must share their parameters.")
        shape = shaper.shapes[subject.text]
        parameters = _parameters(fact, shaper, shape if subject is fact.subject else ())
        spelling = shaper.context.spellings.get(subject.text) or symbol_latex(subject.text)
        ranges = ((ONE, ONE),) * len(subject.parts)
        found = RandomVariable(subject.text, spelling, fact.text, parameters, shape, ranges)
        if variables.setdefault(subject.text, found) != found:
            raise fact.place.error(f"{subject.text} already has a distribution.")
        needs += [replace(each, premise=fact.premise) for each in _needs(found)]
    for fact in stated:
        if (
            fact.text == "independent"
            and fact.parts
            and fact.subject.is_symbol
            and fact.subject.text not in variables
        ):
            raise fact.place.error(r"give its distribution, as in X \sim N(0, 1).")
    is_several = len(variables) > 1 or any(each.ranges for each in variables.values())
    if is_several and "" not in independent and not set(variables) <= independent:
        shaper.context.doubts.append("The random variables were taken to be independent; say so.")
    _refuse_unnamed(facts, set(variables), shaper.context)
    return variables, needs, drawn


def _refuse_unnamed(facts: list[Fact], random: set[str], context: ReadingContext) -> None:
    """An expectation is over named distributions, and a random variable is only inside one."""
    averages = ("probability", "expectation", "variance")

    def check(part: Syntax, is_averaged: bool) -> None:
        is_average = part.kind in averages or (part.kind, part.text) == ("function", "covariance")
        if is_average and not any(p.is_symbol and p.text in random for p in part.walk()):
            raise part.place.error(
                r"nothing here has a distribution; give one, as in X \sim N(0, 1)."
            )
        if part.is_symbol and part.text in random and not is_averaged:
            raise part.place.error(
                f"{part.text} is random, so it belongs in a probability or an expectation."
            )
        for inner in part.parts:
            check(inner, is_averaged or is_average)

    for fact in facts:
        for side in fact.parts if fact.kind == "relation" else fact.parts[1:]:
            check(side, False)


def _parameters(fact: Fact, shaper: Shaper, shape: tuple[Node, ...]) -> tuple[Node, ...]:
    if not shape or fact.text != "normal":
        return tuple(map(shaper.scalar, fact.parts[1:]))
    mean, spread = map(shaper.value, fact.parts[1:])
    if not (mean.rank or spread.rank):  # said of each entry
        return mean.node, spread.node
    match spread.node:
        case Apply("identity", (size,)) if mean.node == ZERO and shaper.sizes.match(size, shape[0]):
            return ZERO, ONE
        case Apply("matrix_scale", (variance, Apply("identity", (size,)))):
            if mean.node == ZERO and shaper.sizes.match(size, shape[0]):
                return ZERO, variance
    raise fact.place.error(r"a Gaussian vector is read as N(0, \sigma^2 I); shift or multiply it.")


def _needs(variable: RandomVariable) -> list[Assertion]:
    needs = []
    for value, kind in zip(
        variable.parameters, DISTRIBUTIONS[variable.distribution].ranges, strict=True
    ):
        match value:
            case Apply("pow", (Symbol() as deviation, exponent)) if exponent == TWO:
                value = deviation
        if free_symbols(value) and kind == "positive":
            needs.append(Assertion(value, ">", ZERO))
        elif free_symbols(value) and kind == "probability":
            is_strict = variable.distribution == "geometric"
            needs += [
                Assertion(value, ">" if is_strict else ">=", ZERO),
                Assertion(value, "<=", ONE),
            ]
    if variable.distribution == "uniform" and free_symbols(*variable.parameters):
        needs.append(Assertion(variable.parameters[0], "<", variable.parameters[1]))
    return needs
