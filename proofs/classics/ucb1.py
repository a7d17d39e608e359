"""UCB1: the regret of a stochastic bandit, with all trials run side by side."""

from typing import cast

import numpy as np
from scipy.optimize import bisect

import boundkit as bk

ucb1 = bk.Claim(
    "ucb1",
    title="The regret of UCB1",
    source=(
        "Auer, Cesa-Bianchi and Fischer (2002), as stated in "
        "github.com/atanuc073/Reinforcement-Learning-Algorithms, ucb_tutorial/UCB1_PROOF.md"
    ),
    quantity=r"\mathbb{E} R_T",
    at_most="(K - 1)*(8*log(T)/Delta + (1 + pi^2/3)*Delta)",
    constant=1,
    hypotheses=["Delta <= 1", "T >= K"],
    assumes=["K arms with rewards in [0, 1]; all but the best fall short of it by Δ"],
    trivial="Delta*T",
)


@ucb1.experiment(
    T=bk.sweep(100, 10**4, levels=4), Delta=[0.2, 0.4, 0.8], K=[2, 5], block=30, cost="T"
)
def bernoulli_arms(
    T: int, K: int, Delta: float, *, trials: int, rng: np.random.Generator
) -> np.ndarray:
    """Bernoulli rewards with means on either side of 1/2. The last arm is the best."""
    means = np.append(np.full(K - 1, (1 - Delta) / 2), (1 + Delta) / 2)
    runs = np.arange(trials)
    pulls = np.ones((trials, K))
    wins = (rng.random((trials, K)) < means).astype(float)
    for t in range(K, T):
        arm = np.argmax(wins / pulls + np.sqrt(2 * np.log(t) / pulls), axis=1)
        pulls[runs, arm] += 1
        wins[runs, arm] += rng.random(trials) < means[arm]
    return Delta * (T - pulls[:, -1])


@ucb1.experiment(
    T=bk.sweep(10**3, 10**9, reach=10**16),
    Delta=bk.sweep(1e-3, 1, levels=4, reach=1e-6),
    K=bk.sweep(2, 1000, levels=4, reach=10**6),
    exact=True,
    cost="1",
)
def constant_rewards(T: int, K: int, Delta: float) -> float:
    """Rewards without noise. UCB1 then levels the arms' indices, which gives each bad arm's
    pulls to within one, at any horizon."""

    def lead(pulls: float) -> float:
        bonus = np.sqrt(2 * np.log(T) / np.array([pulls, T - (K - 1) * pulls]))
        return bonus[0] - Delta - bonus[1]

    pulls = 1.0 if lead(1) <= 0 else cast(float, bisect(lead, 1, T / K))
    return Delta * (K - 1) * np.floor(pulls)
