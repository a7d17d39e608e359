"""Exp3: the regret of an adversarial bandit."""

import numpy as np

import boundkit as bk

exp3 = bk.Claim(
    "exp3",
    title="The regret of Exp3",
    source=(
        "Lattimore and Szepesvári, Bandit Algorithms, Theorem 11.2, from the page at "
        "issuhub.com/view/index/615?pageIndex=160"
    ),
    quantity=r"\mathbb{E} R_T",
    at_most="sqrt(2*T*K*log(K))",
    constant=1,
    hypotheses=["K >= 2"],
    assumes=["K arms with losses in [0, 1], fixed in advance", "a step size of √(2 log K/(TK))"],
    trivial="T",
)


@exp3.experiment(T=bk.sweep(100, 10**4, levels=4), K=[2, 8, 32], gap=[0.1, 0.5], block=30, cost="T")
def one_better_arm(
    T: int, K: int, gap: float, *, trials: int, rng: np.random.Generator
) -> np.ndarray:
    """Every arm loses 1 but the first, which loses 1 - gap. Large losses make noisy estimates."""
    losses = np.append(1 - gap, np.ones(K - 1))
    step = np.sqrt(2 * np.log(K) / (T * K))
    runs = np.arange(trials)
    chances = np.full((trials, K), 1 / K)
    regret = np.zeros(trials)
    for _ in range(T):
        arm = np.sum(chances.cumsum(axis=1)[:, :-1] < rng.random((trials, 1)), axis=1)
        regret += losses[arm] - losses[0]
        chances[runs, arm] *= np.exp(-step * losses[arm] / chances[runs, arm])
        chances /= chances.sum(axis=1, keepdims=True)
    return regret
