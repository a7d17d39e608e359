"""Try to prove each link of a lemma, or to break it exactly."""

from collections.abc import Iterator

from ..formulas.notation.parsed import Assertion, ParsedLemma
from ..formulas.tree import Apply, Node, walk
from .algebra.terms import NoValueError, TooLargeError
from .effort import OutOfEffortError, Work, limited_algebra
from .outcomes import Outcome, Undecided
from .real_numbers import decide_numbers
from .scalars.search import Search
from .scalars.signs import Signs
from .scalars.z3_process import NoSolverError
from .translation import SCALAR_OPERATIONS, InexpressibleError
from .vanishing import by_vanishing_weights
from .vectors.decide import decide_vectors
from .vectors.description import VECTOR_OPERATIONS

_OPERATIONS = SCALAR_OPERATIONS | VECTOR_OPERATIONS
_MOST_SYMBOLS = 24
_MOST_NODES = 2000


def prove(lemma: ParsedLemma, effort: float = 1.0) -> tuple[Outcome, ...]:
    """One outcome for each link of the statement.

    Args:
        lemma: as `read_lemma` returns it. An undeclared symbol may be any real number.
        effort: multiplies the work allowed for each link, which at 1 is a few seconds' worth.
    """
    return tuple(_decide(lemma, link, effort) for link in lemma.links)


def _decide(lemma: ParsedLemma, link: Assertion, effort: float) -> Outcome:
    try:
        _require_expressible(lemma, link)
        if lemma.doubts:
            return Undecided("no proof may rest on a guess at what the text means")
        has_vectors = lemma.functions or any(each.shape for each in lemma.variables.values())
        decide = decide_vectors if has_vectors else decide_numbers
        with limited_algebra(effort):
            work = Work(effort)

            def attempt(case: ParsedLemma, claim: Assertion) -> Outcome:
                return decide(case, claim, Search(Signs(work)))

            outcome = attempt(lemma, link)
            if isinstance(outcome, Undecided) and outcome.undefined and not has_vectors:
                return by_vanishing_weights(lemma, link, attempt) or outcome
            return outcome
    except InexpressibleError as error:
        return Undecided(f"the prover does not handle {error}", applicable=False)
    except NoValueError:
        return Undecided("a part of it has no real value")
    except (TooLargeError, RecursionError):
        return Undecided("its terms grow too large for the prover")
    except NoSolverError:
        return Undecided("z3 could not be started; check that z3-solver is installed")
    except OutOfEffortError:
        return Undecided("the effort allowed ran out")


def _require_expressible(lemma: ParsedLemma, link: Assertion) -> None:
    if lemma.random:
        raise InexpressibleError("random variables")
    if any(each.loewner or each.over for each in (link, *lemma.premises)):
        raise InexpressibleError("matrices, or premises about every entry")
    if any(each.ranges or len(each.shape) > 1 for each in lemma.variables.values()):
        raise InexpressibleError("matrices or sequences")
    if any(len(each.domain) > 1 for each in lemma.functions.values()):
        raise InexpressibleError("functions of matrices")
    nodes = [part for tree in _trees(lemma, link) for part in walk(tree)]
    if len(nodes) > _MOST_NODES or len(lemma.variables) > _MOST_SYMBOLS:
        raise InexpressibleError("lemmas of this size")
    for node in nodes:
        if isinstance(node, Apply) and node.operation not in _OPERATIONS:
            raise InexpressibleError(f"the operation '{node.operation}'")


def _trees(lemma: ParsedLemma, link: Assertion) -> Iterator[Node]:
    for assertion in (link, *lemma.premises):
        yield from (assertion.left, assertion.right)
    yield from (definition.value for definition in lemma.definitions)
