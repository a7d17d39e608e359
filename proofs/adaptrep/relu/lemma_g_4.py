"""Lemma G.4: the transfer lemma of the ReLU construction.

Σ = diag(ε I_{d-k}, I_k). A task is A* v/√(2ε) + s, with A* in the first d - k coordinates, s in
the last k, and unit v and s. `frame` holds the first d - k rows of A*.
"""

from typing import Any

import numpy as np
import sympy

import boundkit as bk

from ..citation import cite
from .adapted_error import adapted_error, whitened_complement

_SOURCE = cite("Lemma G.4")
_MISSED = r"\frac{1}{T} \|P^\perp(\Sigma^{1/2} A_0) \, \Sigma^{1/2} A^* V^*\|_F^2"

_MISSED_ON_AVERAGE = r"\frac{\|M A^*\|_F^2}{2 \varepsilon k}"

# The columns of S span the last k coordinates, in any basis. M is P^⊥(Σ^(1/2) A_0) Σ^(1/2).
PREMISES = [
    r"1 \le k \le 3",
    r"d \ge 2 k + 1",
    r"\varepsilon = k/d",
    r"S, R, A_0 \in \mathbb{R}^{d \times k}",
    r"S^\top S = I",
    r"A_0^\top A_0 = I",
    r"Q = I - S S^\top",
    r"A^* = Q R (R^\top Q R)^{-1/2}",
    r"\Sigma = \varepsilon Q + S S^\top",
    r"M = (\sqrt{\varepsilon} Q + S S^\top)"
    r" (I - A_0 (A_0^\top \Sigma A_0)^{-1} A_0^\top \Sigma)",
]
# The same for the searches that minimise over the adaptations, which text cannot say.
CONSTRUCTION = {
    "k": bk.spaces.size(1, 3),
    "d": bk.spaces.size(lambda k: 2 * k + 1, lambda k: 2 * k + 2),
    "epsilon": bk.spaces.positive(high=0.5),  # the paper takes k/d
    "frame": bk.spaces.orthonormal(lambda d, k: d - k, "k"),
    "A_0": bk.spaces.orthonormal("d", "k"),
}


def _root(epsilon: float, frame: np.ndarray) -> np.ndarray:
    return np.repeat([np.sqrt(epsilon), 1.0], frame.shape)


def _tasks(epsilon: float, frame: np.ndarray, v: np.ndarray, s: np.ndarray) -> np.ndarray:
    return np.hstack([v @ frame.T / np.sqrt(2 * epsilon), s])


def _balanced_design(k: int) -> tuple[np.ndarray, np.ndarray]:
    """Every pair v = e_i, s = ±e_j. They have the second moments of the task distribution."""
    axes = np.eye(k, dtype=int)
    return np.repeat(axes, 2 * k, axis=0), np.tile(np.vstack([axes, -axes]), (k, 1))


def _missed(epsilon: float, frame: np.ndarray, A_0: np.ndarray) -> float:
    rows, k = frame.shape
    complement = whitened_complement(_root(epsilon, frame), A_0)
    return float(np.sum((complement[:, :rows] @ frame) ** 2)) / (2 * epsilon * k)


lemma_g_4 = bk.Claim(
    "lemma-G.4",
    title="Transfer lemma for ReLU networks",
    source=_SOURCE,
    statement=rf"{_MISSED} \lesssim \frac{{1}}{{T}} \sum_{{t=1}}^T \mathrm{{err}}(A_0, \theta_t)",
    assumes=["tasks as in equation 19"],
    uses=["lemma-G.2", "proposition-I.2", "lemma-B.4"],
    leans_on=["the minimum in err is over |Δ| ≤ 1; without that limit the right side is always 0"],
    if_false=bk.Finding(
        "firm",
        "It drops the same cross term as Lemma B.4: adaptation can fit every task exactly from "
        "a wrong span.",
        affects="none: a weaker lemma is enough for Lemma G.1",
    ),
)


def _exact_projection(epsilon: Any, frame: Any, A_0: Any) -> Any:
    whiten = sympy.diag(*[sympy.sqrt(epsilon)] * frame.rows, *[1] * frame.cols)
    span = whiten * A_0
    gram = span.T * span
    return whiten - span * gram.adjugate() * span.T * whiten / gram.det(method="berkowitz")


def _exact_square(A: Any) -> Any:
    return sum(entry**2 for entry in A)


def _exact_missed(epsilon: Any, frame: Any, A_0: Any) -> Any:
    project = _exact_projection(epsilon, frame, A_0)
    return _exact_square(project[:, : frame.rows] * frame) / (2 * epsilon * frame.cols)


def _exact_sides(epsilon: Any, frame: Any, A_0: Any) -> Any:
    """The right side is that of one feasible adaptation, so it is never too small."""
    rows, k = frame.shape
    project, unfitted = _exact_projection(epsilon, frame, A_0), sympy.eye(rows + k) - A_0 * A_0.T
    shared = frame.col_join(sympy.zeros(k)) / sympy.sqrt(2 * epsilon)
    errors = []
    for v, s in zip(*_balanced_design(k), strict=True):
        task = shared * sympy.Matrix(v) + sympy.Matrix([0] * rows + list(s))
        overshoot = 2 * _exact_square(unfitted * task) / k  # |e|² over its limit, for an exact fit
        shortfall: Any = 0 if overshoot <= 1 else 1 - 1 / sympy.sqrt(overshoot)
        errors.append(shortfall and shortfall**2 * _exact_square(project * task))
    return _exact_missed(epsilon, frame, A_0), sympy.Add(*errors) / len(errors)


lemma_g_4.lemma(
    [*PREMISES, r"P = I - A_0 A_0^\top"],
    name="every-task",
    statement=rf"{_MISSED_ON_AVERAGE} \lesssim"
    r" \Bigl( \frac{\|P A^*\|_2}{\sqrt{2 \varepsilon}} + \|P S\|_2 - \sqrt{k/2} \Bigr)_+^2",
    description="What A_0 misses of the shared part, against a bound on the error of every "
    "possible task, so that a failure holds for any sample.",
)


@lemma_g_4.search(over=CONSTRUCTION, exact=_exact_sides)
def transfer(epsilon: float, frame: np.ndarray, A_0: np.ndarray) -> tuple[float, float]:
    """What A_0 misses of the shared part, against the mean error after adaptation on the 2k²
    tasks v = e_i, s = ±e_j, which have the second moments of the task distribution."""
    tasks = _tasks(epsilon, frame, *_balanced_design(frame.shape[1]))
    errors = adapted_error(_root(epsilon, frame), A_0, tasks)
    return _missed(epsilon, frame, A_0), float(errors.mean())


lemma_g_4_repaired = bk.Claim(
    "lemma-G.4-repaired",
    title="What is left of the transfer lemma for ReLU networks",
    source=f"our repair of {_SOURCE}",
    constant=1,
    uses=["lemma-G.2"],
    repairs="lemma-G.4",
    notes=[
        "By the first part, a span that fits every source task exactly also fits every target "
        "in S(A*). Lemma G.1(b) needs no more."
    ],
)
targets = lemma_g_4_repaired.part(
    "targets",
    statement=(
        r"\sup_{\theta \in S(A^*)} \mathrm{err}(A_0, \theta) \le "
        r"\sup_{\|v\| = \|s\| = 1} \mathrm{err}(A_0, A^* v / \sqrt{2 \varepsilon} + s)"
    ),
)
frozen = lemma_g_4_repaired.part(
    "frozen",
    statement=(
        rf"{_MISSED} \le \frac{{1}}{{T}} \sum_{{t=1}}^T "
        r"\|P^\perp(\Sigma^{1/2} A_0) \, \Sigma^{1/2} \theta_t\|^2 \text{ as } T \to \infty"
    ),
)

TARGETS = CONSTRUCTION | {
    "v": bk.spaces.sphere("k"),
    "s": bk.spaces.sphere("k"),
    "lengths": bk.spaces.stack(bk.spaces.interval(0, 1), 2),
}


@targets.search(over=TARGETS, name="targets", evaluations=3000)
def target_error(
    epsilon: float,
    frame: np.ndarray,
    A_0: np.ndarray,
    v: np.ndarray,
    s: np.ndarray,
    lengths: np.ndarray,
) -> tuple[float, float]:
    """The error at a target, against the worse of the two source tasks along (v, ±s)."""
    tasks = _tasks(
        epsilon, frame, np.outer([lengths[0], 1, 1], v), np.outer([lengths[1], 1, -1], s)
    )
    errors = adapted_error(_root(epsilon, frame), A_0, tasks)
    return errors[0], errors[1:].max()


frozen.lemma(
    PREMISES,
    statement=_MISSED_ON_AVERAGE + r" \le \frac{1}{2 k^2} \sum_{i,j=1}^k \sum_{s \in \{-1, 1\}}"
    r" \sum_{l=1}^d \bigl( (M A^*)_{li} / \sqrt{2 \varepsilon} + s (M S)_{lj} \bigr)^2",
    description="The lemma as printed, without adaptation, on the tasks v = e_i, s = ±e_j. Only "
    "the tasks' second moments matter then.",
)
