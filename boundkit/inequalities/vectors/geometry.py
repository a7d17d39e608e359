"""What the inner products of any vectors satisfy."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from ..algebra.facts import Fact
from ..algebra.terms import ONE, Term, total
from ..scalars.regions import Region
from ..scalars.signs import Signs
from .classes import Condition
from .description import Description
from .space import UNIT, Vector, gram, named

MOST_PAIRED = 8
_FEW_VECTORS = 3  # the solver can take the exact conditions on so many


def measured_vectors(case: Description) -> list[Vector]:
    """The vectors whose lengths are likely to matter."""
    vectors = list(case.measured)
    for function in case.functions.values():
        vectors += [i.x - j.x for i, j in combinations(function.samples, 2)]
        vectors += [sample.gradient for sample in function.samples]
    if len(case.basis) <= _FEW_VECTORS:
        vectors += map(named, case.basis)
    kept: list[Vector] = []
    for vector in vectors:
        if vector and not vector[UNIT] and vector not in kept and vector * -1 not in kept:
            kept.append(vector)
    return kept[:MOST_PAIRED]


def cauchy_schwarz(vectors: Sequence[Vector]) -> Iterator[Condition]:
    """For each pair, with either sign."""
    for u, v in combinations(vectors, 2):
        lengths = u.square ** Fraction(1, 2) * v.square ** Fraction(1, 2)
        for sign, written in ((1, "-"), (-1, "+")):
            label = f"(‖{u}‖ ‖{v}‖ {written} ⟨{u}, {v}⟩)"
            yield Condition(label, Fact(lengths - sign * u.dot(v)))


def relaxations(case: Description) -> Iterator[Region]:
    """Regions that hold all vectors that meet the premises, if the link has a value for those."""
    yield case.region.where(*_facts_about(measured_vectors(case)))
    if 0 < len(case.basis) <= _FEW_VECTORS:
        sizes = range(1, len(case.basis) + 1)
        chosen = (names for size in sizes for names in combinations(case.basis, size))
        yield case.region.where(*(Fact(_minor(names, names)) for names in chosen))


def without_the_link(case: Description, known: Region, signs: Signs) -> Region:
    """What follows from `known`, with no assumption that the link's vectors have a value."""

    def is_defined(vector: Vector) -> bool:
        return all(signs.has_value(c, known) for _, c in vector.parts)

    facts = list(_facts_about([vector for vector in measured_vectors(case) if is_defined(vector)]))
    facts += [Fact(gram(name, name)) for name in case.basis]
    for function in case.functions.values():
        if all(is_defined(sample.x) for sample in function.samples):
            facts += [each.fact for each in function.conditions()]
    return known.where(*facts)


def _facts_about(vectors: Sequence[Vector]) -> Iterator[Fact]:
    yield from (Fact(vector.square) for vector in vectors)
    yield from (each.fact for each in cauchy_schwarz(vectors))


def _minor(rows: Sequence[str], columns: Sequence[str]) -> Term:
    if not rows:
        return ONE
    return total(
        (-1) ** i * gram(rows[0], column) * _minor(rows[1:], [*columns[:i], *columns[i + 1 :]])
        for i, column in enumerate(columns)
    )
