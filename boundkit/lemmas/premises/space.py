"""The order in which a lemma's variables are built, and the premises that are left to check."""

from collections.abc import Iterator
from dataclasses import replace

from ...formulas.notation.parsed import Assertion, ParsedLemma, Variable
from ...formulas.notation.trees import free_symbols, inlined
from ...formulas.tree import Symbol, apply
from ..evaluating.program import Program
from ..evaluating.relations import Relation, upright
from .recipes import recipe_for
from .stages import Recipe, every_member, member


class LemmaSpace:
    """The values that meet a lemma's premises. Sizes come first, and recurrences last.

    Attributes:
        sizes, recipes: How to build each size and each other variable, from those before it.
        premises: Every premise, with those that the variables' properties imply.
        built: The premises that the recipes try to meet. The others are constraints.
        watched: The premises that a built value may still fail.
    """

    def __init__(self, original: ParsedLemma) -> None:
        self.original = original
        lemma = inlined(original)
        self.recurrent = {each.name for each in lemma.definitions if each.over}
        fixed = [each for each in lemma.definitions if each.name not in self.recurrent]
        given = [Assertion(member(d.name, d.at), "==", d.value) for d in fixed if d.at]
        given = list(dict.fromkeys([*given, *map(upright, lemma.premises)]))
        self.recurrences = [each for each in lemma.definitions if each.name in self.recurrent]
        self.lemma, self.program = lemma, Program(lemma)
        names = tuple(name for name in original.variables if name not in lemma.variables)
        as_links = tuple(Assertion(Symbol(name), "==", Symbol(name)) for name in names)
        values = inlined(replace(original, links=as_links)).links
        self.defined = {n: self.program.compile(v.left) for n, v in zip(names, values, strict=True)}

        lengths = _lengths(lemma)
        sizes = [replace(v, is_size=True) for name, v in lemma.variables.items() if name in lengths]
        others = [v for name, v in lemma.variables.items() if name not in lengths]
        of_sizes = [premise for premise in given if symbols_of(premise) <= lengths]
        usable = [
            p for p in given if p not in of_sizes and not self._awaits_a_recurrence(p, lengths)
        ]
        self.sizes = _in_order(sizes, of_sizes, lemma)
        self.recipes = _in_order([replace(v, is_size=False) for v in others], usable, lemma)

        implied = {r.variable.name: p for r in self.recipes for p in _definiteness(r.variable)}
        self.premises = [Relation(p, self.program) for p in (*given, *implied.values())]
        self.of_sizes = [each for each in self.premises if each.assertion in of_sizes]
        built, certain = [*implied.values()], [*of_sizes]
        for recipe in self.recipes:
            name = recipe.variable.name
            built += [] if name in self.recurrent else recipe.built
            certain += (
                [] if name in self.recurrent else _certain(recipe, lengths, implied.get(name))
            )
        self.built = {each for each in self.premises if each.assertion in built}
        self.watched = [each for each in self.premises if each.assertion not in certain]

    def _awaits_a_recurrence(self, premise: Assertion, lengths: set[str]) -> bool:
        symbols = symbols_of(premise) - lengths
        return bool(symbols & self.recurrent) and (len(symbols) > 1 or premise.sign == "==")


def symbols_of(assertion: Assertion) -> set[str]:
    limits = [limit for each in assertion.over for limit in (each.low, each.high)]
    bound = {each.index for each in assertion.over}
    return set(free_symbols(assertion.left, assertion.right, *limits)) - bound


def _lengths(lemma: ParsedLemma) -> set[str]:
    """The whole numbers that are the same throughout a batch, as arrays' shapes depend on them."""
    return {name for name, each in lemma.variables.items() if each.is_size and each.whole}


def _in_order(
    variables: list[Variable], premises: list[Assertion], lemma: ParsedLemma
) -> list[Recipe]:
    """Choose from the back: last comes the variable that can best be built from all the others."""

    def merit(recipe: Recipe) -> tuple[int, ...]:
        own = premises_of[recipe.variable.name]
        left = [premise for premise in own if premise not in recipe.built]
        equations = sum(premise.sign == "==" for premise in left)
        is_shared = any(len(symbols_of(premise) & names) > 1 for premise in own)
        is_awkward = bool(recipe.root_of or recipe.linear or recipe.variable.whole) and is_shared
        return -equations, -len(left), bool(recipe.stepwise), -is_awkward, -len(own)

    ordered: list[Recipe] = []
    while variables:
        names = {variable.name for variable in variables}
        premises_of = {name: [p for p in premises if name in symbols_of(p)] for name in names}
        recipes = (recipe_for(v, premises_of[v.name], lemma) for v in reversed(variables))
        ordered.insert(0, best := max(recipes, key=merit))
        variables = [variable for variable in variables if variable is not best.variable]
        premises = [
            premise for premise in premises if premise not in premises_of[best.variable.name]
        ]
    return ordered


def _definiteness(variable: Variable) -> Iterator[Assertion]:
    if "psd" in variable.properties:
        matrix, over = every_member(variable)
        sign = "<" if "pd" in variable.properties else "<="
        yield Assertion(
            apply("zero_matrix", *variable.shape), sign, matrix, loewner=True, over=over
        )


def _certain(recipe: Recipe, lengths: set[str], definite: Assertion | None) -> list[Assertion]:
    """The premises that need no check in floats."""
    later = [recipe.clips, recipe.linear, recipe.solutions, recipe.root_of, recipe.stepwise]
    if any(later) or recipe.sorted_by:
        return recipe.certain
    if recipe.variable.properties:
        return [definite] if definite else []
    own = lengths | {recipe.variable.name}
    return recipe.built if all(symbols_of(each) <= own for each in recipe.built) else []
