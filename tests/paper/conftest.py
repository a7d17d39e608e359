import numpy as np
import pytest

import boundkit as bk
from boundkit.claims.lemmas import as_read
from boundkit.formulas.notation.trees import inlined
from boundkit.lemmas.evaluating.floats import FLOATS
from boundkit.lemmas.evaluating.program import Program
from boundkit.lemmas.evaluating.scope import Scope
from boundkit.lemmas.premises.solving import run_recurrences


@pytest.fixture
def sides_of():
    """The two sides of a check's text at given values, to compare with other routes."""

    def sides(claim, name, /, **values):
        lemma = inlined(as_read(bk.claim(claim).checks[name]))
        batch = {
            key: np.float64(value) if lemma.variables[key].is_size else np.array([value], float)
            for key, value in values.items()
        }
        scope, link = Scope(Program(lemma), FLOATS, batch), lemma.links[0]
        with np.errstate(all="ignore"):
            run_recurrences(scope, lemma.definitions)
            return tuple(scope[scope.program.compile(x)].item() for x in (link.left, link.right))

    return sides
