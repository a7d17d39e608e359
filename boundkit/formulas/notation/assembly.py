"""Put the facts of a statement and its premises together as one lemma."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...errors import FormulaError
from ..names import symbol_latex
from ..tree import ONE, Apply, Node, Symbol
from . import expansion
from .affine import affine, constant_of
from .assertions import assertion_of
from .context import ReadingContext
from .counts import from_one, limit_names, with_named_sizes, without_quantified_links
from .declaring import counting_names, declared_names, usually_whole
from .definitions import split_definitions
from .described_symbols import function_classes, random_variables, with_copies, with_least_values
from .facts import Fact
from .families import with_distinct_indices, with_implied_quantifiers, with_plain_symbols
from .parsed import Assertion, MatrixProperty, ParsedLemma, Variable
from .ranges import Ranges
from .shaping import Shaper
from .sizes import Shaped
from .standard_draws import with_standard_draws
from .trees import free_symbols, mapped

_IMPLIED: dict[MatrixProperty, tuple[MatrixProperty, ...]] = {
    "pd": ("psd", "symmetric"),
    "psd": ("symmetric",),
    "diagonal": ("symmetric",),
}


def assembled(
    statement: str, given: tuple[str, ...], facts: list[Fact], context: ReadingContext
) -> ParsedLemma:
    whole_by_habit = usually_whole(facts)
    facts = expansion.without_defined_functions(with_copies(facts), context)
    facts = expansion.with_usual_names(with_least_values(facts, context), context)
    facts = with_standard_draws(with_implied_quantifiers(facts), context)
    facts = expansion.without_defined_members(facts)
    facts = expansion.with_marks_read(facts, context)
    facts = with_plain_symbols(expansion.without_defined_names(facts), context)
    facts = with_distinct_indices(expansion.without_defined_names(facts))
    return _Assembly(facts, context, whole_by_habit).lemma(statement, given)


class _Assembly:
    def __init__(
        self, facts: list[Fact], context: ReadingContext, whole_by_habit: set[str]
    ) -> None:
        self.facts, self.context = facts, context
        self.shaper = Shaper(facts, context)
        self.declared = declared_names(facts)
        self.counts = counting_names(facts) | whole_by_habit
        self.declared |= whole_by_habit
        self.whole, self.naturals = set(self.counts), set(self.counts)
        self.properties: dict[str, set[MatrixProperty]] = {}

    def lemma(self, statement: str, given: tuple[str, ...]) -> ParsedLemma:
        listed = [self._declare(fact) for fact in self.facts if fact.kind == "declaration"]
        random, needs, drawn = random_variables(self.facts, self.shaper)
        functions, constants = function_classes(self.facts, self.shaper)
        relations = [
            (fact, assertion_of(fact, self.shaper))
            for fact in self.facts
            if fact.kind == "relation"
        ]
        links = tuple(each for fact, each in relations if fact.is_claim)
        premises = [
            each for fact, each in relations if not fact.is_claim and not self._is_property(each)
        ]
        functions = function_classes(self.facts, self.shaper)[0]
        draft = ParsedLemma(
            statement, given, links, (*premises, *needs, *constants), {}, (), functions, random
        )
        draft = replace(draft, variables=self._variables(draft))
        ranges = Ranges(self.shaper, draft, listed + drawn, self._least(draft))
        for name in dict.fromkeys(ranges.overruns):
            self.context.doubts.append(f"{name} is used beyond the range for which it is declared.")
        lemma = self._with_lengths(draft, ranges)
        lemma = mapped(lemma, self.shaper.sizes.known)
        lemma, sizes = with_named_sizes(lemma, counting_names(self.facts), self.context)
        self.naturals |= sizes
        lemma = split_definitions(self._with_counts(without_quantified_links(lemma)))
        warnings, doubts = (
            tuple(dict.fromkeys(x)) for x in (self.context.warnings, self.context.doubts)
        )
        return replace(lemma, warnings=warnings, doubts=doubts)

    def _declare(self, fact: Fact) -> Assertion:
        subject, sizes, shaper = fact.subject, fact.parts[1:], self.shaper
        array = subject.parts[0] if subject.kind == "entry" else subject
        if not array.is_symbol:
            raise subject.place.error("only a symbol can be declared.")
        assertion = assertion_of(fact, shaper)
        shaper.bound += [each.index.text for each in fact.over]
        value = shaper.value(subject)
        shaper.bound.clear()
        if fact.rank is not None:
            shape = tuple(map(shaper.scalar, sizes)) or tuple(
                shaper.sizes.unknown() for _ in range(fact.rank)
            )
            said = Shaped(ONE, shape[:1] * 2 if fact.text == "square" else shape)
            shaper.sizes.require(
                said, value, fact.place, f"{array.text} is {{}} here, but {{}} elsewhere"
            )
        self.properties.setdefault(array.text, set()).update(fact.properties)
        if fact.whole:
            self.whole.add(array.text)
        if fact.text == "natural":
            self.naturals.add(array.text)
        elif fact.text == "integer" and subject.text not in counting_names(self.facts):
            self.naturals.discard(array.text)
        return assertion

    def _is_property(self, premise: Assertion) -> bool:
        """Note what a premise says of a bare matrix, and whether that is all it says."""
        small, large = (premise.left, premise.right)[:: 1 if premise.sign[0] == "<" else -1]
        names = [_array_name(side, premise) for side in (small, large)]
        for name, side, other in zip(names, (small, large), (large, small), strict=True):
            if name and premise.sign == "==" and other == Apply("transpose", (side,)):
                self.properties.setdefault(name, set()).add("symmetric")
                return True
        if not premise.loewner:
            return False
        for name in filter(None, names):
            self.properties.setdefault(name, set()).add("symmetric")
        if names[1] and isinstance(small, Apply) and small.operation == "zero_matrix":
            self.properties[names[1]].add("pd" if len(premise.sign) == 1 else "psd")
            return True
        return False

    def _variables(self, draft: ParsedLemma) -> dict[str, Variable]:
        variables = {}
        for name, shape in self.shaper.shapes.items():
            if name.endswith("(") or name in draft.random:
                continue
            stated = self.properties.get(name, set())
            properties = frozenset(stated).union(*(_IMPLIED.get(each, ()) for each in stated))
            spelling = self.context.spellings.get(name) or symbol_latex(name)
            ranges = ((ONE, ONE),) * self.shaper.arities.get(name, 0)
            variables[name] = Variable(
                name, spelling, shape, ranges, name in self.whole, name in self.declared, properties
            )
        return variables

    def _least(self, lemma: ParsedLemma) -> dict[str, int]:
        """The lower bounds that premises give outright."""
        least: dict[str, int] = {}
        for each in lemma.premises:
            small, large = (each.left, each.right)[:: 1 if each.sign[0] == "<" else -1]
            bound = constant_of(affine(small))
            if each.sign[0] in "<>" and bound is not None and isinstance(large, Symbol):
                least[large.name] = max(bound + (len(each.sign) == 1), least.get(large.name, bound))
        return least

    def _with_lengths(self, lemma: ParsedLemma, ranges: Ranges) -> ParsedLemma:
        def measured(symbols: Mapping[str, Any]) -> dict[str, Any]:
            for name, each in symbols.items():
                if each.ranges and (name, 0) not in ranges.ends:  # it stands only in a size
                    raise self._not_a_size(name)
            return {
                name: replace(
                    each, ranges=tuple(ranges.ends[name, axis] for axis in range(len(each.ranges)))
                )
                for name, each in symbols.items()
            }

        premises = (*lemma.premises, *dict.fromkeys(ranges.needs))
        return replace(
            lemma,
            premises=premises,
            variables=measured(lemma.variables),
            random=measured(lemma.random),
        )

    def _not_a_size(self, name: str) -> FormulaError:
        return self.context.place.error(
            f"a size or a length depends on {name}, which is not declared as one whole number."
        )

    def _with_counts(self, lemma: ParsedLemma) -> ParsedLemma:
        """Mark the sizes, and say that they and the natural numbers start at 1."""
        symbols = (*lemma.variables.values(), *lemma.random.values())
        sizes = [
            size
            for each in symbols
            for size in (*each.shape, *(end for ends in each.ranges for end in ends))
        ]
        for each in (lemma.variables.get(name) for name in free_symbols(*sizes)):
            if each is None or not each.whole or each.shape or each.ranges:
                raise self._not_a_size(each.name if each else "an index")
        sizes += [size for each in lemma.functions.values() for size in each.domain]
        assertions = (*lemma.links, *lemma.premises)
        sizes += [end for each in assertions for r in each.over for end in (r.low, r.high)]
        for each in assertions:
            bound = {r.index for r in each.over}
            sizes += [
                Symbol(name)
                for side in (each.left, each.right)
                for name in limit_names(side, bound)
            ]
        names, least = set(free_symbols(*sizes)), self._least(lemma)
        variables = {
            name: replace(each, is_size=name in names and each.whole)
            for name, each in lemma.variables.items()
        }
        starts = [
            Assertion(Symbol(name), ">=", ONE)
            for name, each in variables.items()
            if name in self.naturals and name not in least and not (each.shape or each.ranges)
        ]
        shaped = free_symbols(*(size for each in symbols for size in each.shape))
        starts += [Assertion(Symbol(name), ">=", ONE) for name in shaped if least.get(name, 1) < 1]
        for name, each in variables.items():
            if name in self.naturals and (each.shape or each.ranges):
                starts.append(from_one(each))
        return replace(
            lemma,
            variables=variables,
            premises=tuple(
                dict.fromkeys(
                    p
                    for p in (*lemma.premises, *starts)
                    if p.sign not in ("<=", "==") or p.left != p.right
                )
            ),
        )


def _array_name(side: Node, premise: Assertion) -> str | None:
    """The name of a bare matrix, or of a sequence of which the premise covers every member."""
    match side:
        case Symbol(name):
            return name
        case Apply("index", (Symbol(name), Symbol(index))) if index in {
            r.index for r in premise.over
        }:
            return name
    return None
