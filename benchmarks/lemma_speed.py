"""Evaluations a CPU-second: `bk.lemma`'s search, `bk.falsify`, and the bare batched function.

Each lemma is true, so that both searches spend their whole budget, and its sizes are fixed, so that
an evaluation means the same to all three.
"""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

import boundkit as bk
from boundkit.formulas.notation.read import read_lemma
from boundkit.lemmas.judge import judge_lemma

BATCH = 512
spaces = bk.spaces


def pinsker(p: Any, q: Any) -> Any:
    return 2 * (p - q) ** 2, p * np.log(p / q) + (1 - p) * np.log((1 - p) / (1 - q))


def adagrad(a: Any) -> Any:
    return np.sum(a / np.sqrt(np.cumsum(a, -1)), -1), 2 * np.sqrt(np.sum(a, -1))


def young(x: Any, y: Any, c: Any) -> Any:
    x2, y2 = np.sum(x * x, -1), np.sum(y * y, -1)
    return np.sum((x + y) ** 2, -1), (1 + c) * x2 + (1 + 1 / c) * y2


def commutator(A: Any, B: Any) -> Any:
    first, second, both = (np.linalg.norm(M, axis=(-2, -1)) for M in (A, B, A @ B - B @ A))
    return both, np.sqrt(2) * first * second


def weyl(A: Any, E: Any) -> Any:
    moved = np.linalg.eigvalsh(A + E)[..., -1] - np.linalg.eigvalsh(A)[..., -1]
    return np.abs(moved), np.linalg.svd(E, compute_uv=False)[..., 0]


def powers_stormer(A: Any, B: Any) -> Any:
    def root(M: Any) -> Any:
        values, vectors = np.linalg.eigh(M)
        return (vectors * np.sqrt(np.maximum(values, 0))[..., None, :]) @ vectors.swapaxes(-1, -2)

    return np.sum((root(A) - root(B)) ** 2, (-2, -1)), np.linalg.svd(A - B, compute_uv=False).sum(
        -1
    )


SQUARE = r"\in \mathbb{R}^{3 \times 3}"
LEMMAS = {
    pinsker: (
        r"2(p-q)^2 \le p\log\frac{p}{q} + (1-p)\log\frac{1-p}{1-q}",
        [r"p, q \in [0.001, 0.999]"],
        dict.fromkeys("pq", spaces.interval(0.001, 0.999)),
    ),
    adagrad: (
        r"\sum_{t=1}^{10} \frac{a_t}{\sqrt{\sum_{s=1}^t a_s}} \le 2\sqrt{\sum_{t=1}^{10} a_t}",
        ["a_t > 0"],
        {"a": spaces.stack(spaces.positive(), 10)},
    ),
    young: (
        r"\|x+y\|^2 \le (1+c)\|x\|^2 + (1+1/c)\|y\|^2",
        [r"x, y \in \mathbb{R}^5", "c > 0"],
        {"x": spaces.vector(5), "y": spaces.vector(5), "c": spaces.positive()},
    ),
    commutator: (
        r"\|AB - BA\|_F \le \sqrt{2}\|A\|_F\|B\|_F",
        [f"A, B {SQUARE}"],
        dict.fromkeys("AB", spaces.matrix(3, 3)),
    ),
    weyl: (
        r"|\lambda_{\max}(A+E) - \lambda_{\max}(A)| \le \|E\|_{op}",
        [f"A, E {SQUARE}", "A, E symmetric"],
        dict.fromkeys("AE", spaces.symmetric(3)),
    ),
    powers_stormer: (
        r"\|A^{1/2} - B^{1/2}\|_F^2 \le \|A - B\|_*",
        [f"A, B {SQUARE}", r"A, B \succeq 0"],
        dict.fromkeys("AB", spaces.psd(3)),
    ),
}


def per_second(run: Callable[[], int]) -> float:
    started = time.process_time()
    return run() / (time.process_time() - started)


def rates(sides: Any, statement: str, given: list[str], over: Any) -> tuple[float, float, float]:
    draws = [spaces.draw(over, rng=seed) for seed in range(BATCH)]
    batch = {name: np.array([each[name] for each in draws]) for name in over}

    def bare() -> int:
        return sum(len(sides(**batch)[0]) for _ in range(100))

    def from_text() -> int:
        result = judge_lemma(read_lemma(statement, given), prove=False)
        assert result.verdict.holds, result
        return result.evaluations

    return (
        per_second(from_text),
        per_second(lambda: bk.falsify(sides, over, constant=1).evaluations),
        per_second(bare),
    )


def main() -> None:
    bk.lemma("x < 1", "x > 0")  # so that no import is timed
    bk.falsify(lambda x: (x, 1), {"x": spaces.positive()}, constant=1, budget="quick")
    print("lemma            bk.lemma   bk.falsify        bare   lemma/falsify   lemma/bare")
    for sides, arguments in LEMMAS.items():
        text, python, bare = rates(sides, *arguments)
        print(
            f"{sides.__name__:15} {text:9,.0f} {python:12,.0f} {bare:11,.0f} "
            f"{text / python:15.1f} {text / bare:12.2f}"
        )


if __name__ == "__main__":
    with threadpool_limits(1), np.errstate(all="ignore"):
        main()
