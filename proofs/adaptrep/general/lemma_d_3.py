"""Lemma D.3: the optimisation error of target training. It is Theorem H.1 with α = 1."""

import boundkit as bk

from ..citation import cite
from ..tools.quadratic_model import BEST_ITERATE, DESCENT, MODEL, MODEL_NOTE
from .rates import general_bound

_BOUND = general_bound.definitions["epsilon_OPT"]

claim = bk.Claim(
    "lemma-D.3",
    title="Optimisation error on the target",
    source=cite("Lemma D.3"),
    quantity=r"\min_t \mathcal{L}(g_t) - \mathcal{L}(g)",
    at_most=_BOUND,
    assumes=[
        "Assumption 4.2: the loss is convex and 1-Lipschitz in the prediction",
        "Assumption 4.4: on the target sample, Hessians are at most β and initial gradients at "
        "most L, in root mean square",
        "Assumption 4.5: the adaptations form a convex set that contains 0, of radius at most R",
        "the step size is R/√((L² + β²R²) T_PGD)",
    ],
    uses=["lemma-D.2", "theorem-H.1"],
    leans_on=["Assumptions 4.2, 4.4 and 4.5 are read from the proofs"],
    notes=[MODEL_NOTE],
)

claim.lemma(
    [*MODEL, *DESCENT, r"\alpha = 1", "R = D"],
    name="optimisation-error",
    statement=rf"{BEST_ITERATE} \lesssim {_BOUND.latex()}",
    description="The best iterate against any adaptation θ.",
)
