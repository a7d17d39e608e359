"""Lemma B.4: a small source error should force the learned span close to the true one."""

import boundkit as bk

from ..citation import cite
from .truth_premises import MISSED, ORTHOGONAL_RESIDUALS, RESIDUAL_PROJECTION, TRUTH

_SOURCE = cite("Lemma B.4")
_ERROR = r"\|\Sigma^{1/2} (\theta^*_t - \hat\theta_t)\|^2"

TASKS = [
    *TRUTH,
    r"w^*_1, \dots, w^*_T \in \mathbb{R}^k",
    r"s = \lambda_{\min}(\sum_{t=1}^T w^*_t (w^*_t)^\top)",
    r"\theta^*_t = B^* w^*_t + \delta^*_t",
]
DIVERSE = [r"\|w^*_t\| \le 1", r"s \ge T/(2k)"]
RESIDUALS = [
    RESIDUAL_PROJECTION,
    r"r_1, \dots, r_T \in \mathbb{R}^d",
    r"\delta^*_t = Q r_t",
    r"\|\delta^*_t\| \le 1",
]
ADAPTED = [
    r"\hat\delta_1, \dots, \hat\delta_T \in \mathbb{R}^d",
    r"\hat\theta_t = B_0 \Pi (\theta^*_t - \hat\delta_t) + \hat\delta_t",
]

lemma_b_4 = bk.Claim(
    "lemma-B.4",
    title="Transfer lemma",
    source=_SOURCE,
    statement=rf"\|M\|_F^2 \lesssim \frac{{k}}{{T}} \sum_{{t=1}}^T {_ERROR}",
    assumes=[
        MISSED,
        "Assumption 3.2 (diverse source tasks)",
        "each fitted predictor is B_0 w_t plus an adaptation of length at most δ0; "
        "the proof uses nothing else about source training",
    ],
    uses=["proposition-I.2", "proposition-I.3"],
    leans_on=["the statement is illegible, and is read from the last line of its proof"],
    if_false=bk.Finding(
        "firm",
        "The proof drops a cross term that is minus a sum of squares. Residuals that line up "
        "with the task weights let a tilted span fit every source task.",
        affects="the proofs of Theorem 3.1 (r1 and r2), Lemma F.1 and Theorem F.1",
    ),
    notes=[f"The search also keeps to this: {ORTHOGONAL_RESIDUALS}."],
)
lemma_b_4.lemma(
    [*TASKS, *DIVERSE, *RESIDUALS, r"\hat\theta_t = B_0 \Pi \theta^*_t"],
    name="unadapted",
    description="The kindest case, where B_0 has to fit the tasks with no adaptation at all.",
)
lemma_b_4.lemma(
    [*TASKS, *DIVERSE, *RESIDUALS, *ADAPTED, r"\|\hat\delta_t\| \le 1"],
    name="transfer",
    description="Adaptations no longer than the residuals may be, with the best weights on B_0.",
)

lemma_b_4_repaired = bk.Claim(
    "lemma-B.4-repaired",
    title="Transfer lemma, with a term for the adaptations",
    source=f"our repair of {_SOURCE}",
    statement=(
        rf"s \|M\|_F^2 \le 2 \sum_{{t=1}}^T \bigl( {_ERROR}"
        r" + \|\Sigma^{1/2} (I - B_0 \Pi) (\hat\delta_t - \delta^*_t)\|^2 \bigr)"
    ),
    constant=2,
    assumes=[MISSED, "s = s_k(W*)²", "each fitted predictor is B_0 w_t plus an adaptation"],
    uses=["proposition-I.3"],
    repairs="lemma-B.4",
    notes=["The new term does not vanish with more data: it is of order k λmax δ0²."],
)
lemma_b_4_repaired.lemma(
    [*TASKS, *ADAPTED, r"\delta^*_1, \dots, \delta^*_T \in \mathbb{R}^d"],
    name="transfer-with-adaptations",
    description="It needs no diversity, no orthogonality and no bound on the adaptations.",
)
