"""Each formula, in an author's spelling, has the value that NumPy gives it independently."""

import math

import numpy as np
import pytest
import scipy.linalg
from numpy.linalg import det, eigvalsh, inv, norm, svd
from scipy import special

from boundkit.formulas.notation.read import read_lemma
from boundkit.formulas.notation.trees import inlined
from boundkit.lemmas.evaluating.floats import FLOATS
from boundkit.lemmas.evaluating.program import Program
from boundkit.lemmas.evaluating.scope import Scope

rng = np.random.default_rng(0)
x, y, p, q, n, k, d, m = 1.7, -0.6, 0.3, 0.8, 5, 2, 3, 4
u, v = rng.normal(size=(2, d))
a, b = rng.uniform(0.5, 2, (2, n))
w = rng.normal(size=(n, d))
M, N = rng.normal(size=(m, d)), rng.normal(size=(d, d))
A, B = (root @ root.T + np.eye(d) for root in rng.normal(size=(2, d, d)))
EYE = np.eye(d)
VALUES = {name: globals()[name] for name in "xypquvabwMNAB"}
SIZES = {"n": n, "k": k, "d": d, "m": m}
GIVEN = [
    r"x, y, p, q \in \mathbb{R}",
    "n, k are positive integers",
    r"u, v \in \mathbb{R}^d",
    r"a_1, \dots, a_n, b_1, \dots, b_n > 0",
    r"w_1, \dots, w_n \in \mathbb{R}^d",
    r"A, B, N \in \mathbb{R}^{d \times d}",
    r"M \in \mathbb{R}^{m \times d}",
    r"h(s) = s^2 + 1",
    r"S_t = \sum_{s \le t} a_s",
]
PAIRS = [(i, j) for i in range(n) for j in range(n)]

SCALARS = [
    ("(2n-1)!! + (2k)!!", 945 + 8),
    (r"\frac pq + \tfrac12 x + \frac1x", p / q + x / 2 + 1 / x),
    (r"\nicefrac{x}{y} - {p \over q}", x / y - p / q),
    (r"p\log\frac pq + (1-p)\ln\frac{1-p}{1-q}", special.rel_entr([p, 1 - p], [q, 1 - q]).sum()),
    (r"\log{\left(x + 1 \right)}^{2}", math.log(x + 1) ** 2),
    (
        r"\log^2 x + \log x^2 + \log\log x",
        math.log(x) ** 2 + 2 * math.log(x) + math.log(math.log(x)),
    ),
    (r"\log_2 x + \log_{10}(p) + \lg q", math.log2(x) + math.log10(p) + math.log2(q)),
    (r"\log 2x \log p", math.log(2 * x) * math.log(p)),
    (r"\ln 1/p", -math.log(p)),
    (r"e^{-x^2/2q^2} + \mathrm{e}^y", math.exp(-(x**2) / (2 * q * q)) + math.exp(y)),
    (r"\exp\big(-2x/\sqrt{q}\big) \exp\{y\}", math.exp(-2 * x / math.sqrt(q) + y)),
    (r"\sqrt[3]{x} \sqrt2 \sqrt\pi", x ** (1 / 3) * math.sqrt(2 * math.pi)),
    (r"-x^2 + 2^{-x} + x^{-1/2}", -(x**2) + 2**-x + x**-0.5),
    (r"x^10 + 1e-3", x**10 + 0.001),
    (r"x(1 - p)^2 y", x * (1 - p) ** 2 * y),
    (r"x/q/p + 1/2 x", x / q / p + x / 2),
    (r"\left|{x y - 1}\right| + \lvert y \rvert + ||y| - |x||", abs(x * y - 1) + x),
    (r"\max\{x, y\} \min(p, q, 1) + (x \vee 2) (p \wedge q)", x * p + 2 * p),
    (r"(y)_+ + [x]_+ + (x - p)^+ + y_-", 2 * x - p - y),
    (r"\lfloor x \rfloor + \lceil y \rceil + \operatorname{sgn}(y)", 0),
    (r"\sin x \cos x + \tanh^2 y", math.sin(x) * math.cos(x) + math.tanh(y) ** 2),
    (r"\cot x + \operatorname{artanh}(p)", 1 / math.tan(x) + math.atanh(p)),
    (r"\operatorname{arcosh} x + \mathrm{arsinh}(y)", math.acosh(x) + math.asinh(y)),
    (r"n! + \binom nk + {n \choose 1} + (n-k)!", 120 + 10 + 5 + 6),
    (r"\Gamma(x) + \ln\Gamma(p) + \zeta(x)", math.gamma(x) + math.lgamma(p) + special.zeta(x)),
    (r"\Phi^{-1}(p) + \tan^{-1} x", special.ndtri(p) + math.atan(x)),
    (r"\Gamma'(x)", math.gamma(x) * special.digamma(x)),
    (
        r"\Phi(-x) + \operatorname{erf}(y) + \mathrm{erfc}(x)",
        special.ndtr(-x) + math.erf(y) + math.erfc(x),
    ),
    (r"\mathbb{1}\{x > 0\} + 2\mathbf{1}_{\{y \ge 0\}} + 4\mathbb{I}[p < q < 1]", 5),
    (r"h(x + 1) h(y)^2", ((x + 1) ** 2 + 1) * (y * y + 1) ** 2),
    (r"\underbrace{x + y}_{\text{bias}} \cdot 2", 2 * (x + y)),
    ("x**2/2 - exp(-x) + abs(y)", x * x / 2 - math.exp(-x) - y),
    (
        "sqrt(p*q) + log2(x) + x^-1 + 2^(x+1)",
        math.sqrt(p * q) + math.log2(x) + 1 / x + 2 ** (x + 1),
    ),
    ("xlogx + pq", x * math.log(x) + p * q),
    ("√x + x² − π·y", math.sqrt(x) + x * x - math.pi * y),
]
SUMS = [
    (r"\sum_{i=1}^n a_i b_i", a @ b),
    (r"\sum\limits_{i\in[n]} \frac{a_i}{b_i}", sum(a / b)),
    (r"\sum_i a_i^2 \sum_i b_i + \sum a_j", sum(a * a) * sum(b) + sum(a)),
    (r"\sum_{i=1}^n a_i + 1", sum(a) + 1),
    (r"\sum_{i<j} a_i b_j", sum(a[i] * b[j] for i, j in PAIRS if i < j)),
    (r"\sum_{1 \le i \le j \le n} a_i b_j", sum(a[i] * b[j] for i, j in PAIRS if i <= j)),
    (r"\sum_{i \ne j} a_i b_j", sum(a) * sum(b) - a @ b),
    (r"\sum_{i=1}^n a_i \sum_{\substack{j=1 \\ j \ne i}}^n b_j", sum(a) * sum(b) - a @ b),
    (r"\sum_{i,j=1}^n |a_i - b_j|", sum(abs(a[i] - b[j]) for i, j in PAIRS)),
    (r"\sum_{1 \le i, j \le n} a_i b_j", sum(a) * sum(b)),
    (r"\sum_{i=1}^n \sum_{j>i} a_i b_j", sum(a[i] * b[j] for i, j in PAIRS if j > i)),
    (r"\sum_{t=1}^n \frac{a_t}{\sqrt{\sum_{s=1}^t a_s}}", sum(a / np.sqrt(np.cumsum(a)))),
    (r"\sum_{s=1}^n b_s/S_s", sum(b / np.cumsum(a))),
    (r"\sum_{t=2}^n (a_t - a_{t-1})", a[-1] - a[0]),
    (r"\sum_{i=1}^{n-1} a_{i+1} b_{n-i}", a[1:] @ b[-2::-1]),
    (r"\sum_{j=0}^{k} \binom nj p^j", 1 + 5 * p + 10 * p * p),
    (r"\prod_{i=1}^n a_i \prod_{i=1}^n b_i", a.prod() * b.prod()),
    (r"\left(\prod_i a_i\right)^{1/n}", a.prod() ** 0.2),
    (r"\max_{1\le i\le n} a_i - \min_{i \in \{1,\dots,n\}} b_i", a.max() - b.min()),
    (r"\underset{i \le k}{\max}\, a_i + \max_{t=1,2,\dots,n} b_t", a[:2].max() + b.max()),
    (r"\max_i \min_j (a_i - b_j)", a.max() - b.max()),
    (r"a_1 + a_2 + \cdots + a_n", sum(a)),
    (r"a_1 b_1 + \dots + a_n b_n - a_1 \cdots a_n", a @ b - a.prod()),
    (r"1 + \frac12 + \dots + \frac1n", 137 / 60),
    (r"\min\{a_1, \ldots, a_n\}", a.min()),
    ("sum_{i=1}^n a_i^2 + prod_i b_i", a @ a + b.prod()),
    ("∑ᵢ aᵢ bᵢ", a @ b),
    (r"\min_{i \ne j} |a_i - a_j|", np.diff(np.sort(a)).min()),
    (r"\max_{i<j} (a_i - b_j)", max(a[i] - b[j] for i, j in PAIRS if i < j)),
    (r"\sum_{i=1}^n \max_{j \ne i} a_j", sum(np.delete(a, i).max() for i in range(n))),
    (r"\sum_{i : a_i > 1} b_i + \min_{i : a_i > 1} b_i", sum(b[a > 1]) + min(b[a > 1])),
    (r"\min_{s \in \{-1, 1\}} |x - sy| + \sum_{s \in \{1, p\}} s^2", x + y + 1 + p * p),
]
VECTORS = [
    (
        r"\|u\| + \lVert v \rVert_2^2 + \left\Vert u \right\Vert^2_1",
        norm(u) + v @ v + norm(u, 1) ** 2,
    ),
    (r"||u||_\infty \|v\|_{x} \|u\|_{\ell_3}", norm(u, np.inf) * norm(v, x) * norm(u, 3)),
    (r"\langle u, v\rangle + \left< u, u \right> + u \cdot v", 2 * u @ v + u @ u),
    (r"u^T v + u^\top v + u'v + u^{\mathsf T} v + u^\intercal v", 5 * u @ v),
    (r"(u - v)^\top A (u + v) \, u^\top v", (u - v) @ A @ (u + v) * (u @ v)),
    (
        r"\|u\|_A + \|v\|_{A^{-1}}^2 + \langle u, v\rangle_B",
        (u @ A @ u) ** 0.5 + v @ inv(A) @ v + u @ B @ v,
    ),
    (r"\big| \|u\| - \|v\| \big|", abs(norm(u) - norm(v))),
    (r"\frac{u}{\|u\|} - 2xv", u / norm(u) - 2 * x * v),
    (r"\sum_i u_i v_i + \max_j |u_j| + (Mu)_k", u @ v + abs(u).max() + (M @ u)[1]),
    (r"\mathbf{1}^\top u + \|u \odot v\|_0", u.sum() + d),
    (r"\sum_{t=1}^n \sum_{i=1}^k w_{t,i}", w[:, :2].sum()),
    (r"\sum_{u=1}^n u a_u + \|u\|", np.arange(1, 6) @ a + norm(u)),
    (r"\sum_{t=1}^n a_t w_t", a @ w),
    (r"\sum_{t=1}^n w_t w_t^\top", w.T @ w),
    (r"\sum_t \langle w_t, u\rangle^2", sum((w @ u) ** 2)),
    (r"\sum_{i=1}^d u(i) v[i]", u @ v),
    (r"\tanh(u) + \max(v, 0) + \exp(u)", np.tanh(u) + np.maximum(v, 0) + np.exp(u)),
    (r"\sum_t \operatorname{softmax}(w_t)", special.softmax(w, 1).sum(0)),
    ("<u, v> + norm(u - v) + ||u||_1", u @ v + norm(u - v) + norm(u, 1)),
    ("⟨u, v⟩ ‖u‖₂² + uᵀAv", u @ v * (u @ u) + u @ A @ v),
]
MATRICES = [
    (r"\det\begin{pmatrix} x & y \\ 2 & p \end{pmatrix}", x * p - 2 * y),
    (
        r"\|\begin{bmatrix} x & y \\ 0 & 1 \\ \end{bmatrix} \begin{bmatrix} p \\ q \end{bmatrix}\|",
        math.hypot(x * p + y * q, q),
    ),
    (
        r"\begin{pmatrix} A & 0 \\ M & MM^\top \end{pmatrix}",
        np.block([[A, np.zeros((d, m))], [M, M @ M.T]]),
    ),
    (r"MA \otimes NB", np.kron(M @ A, N @ B)),
    (r"MAM^T", M @ A @ M.T),
    (r"N'N + N^{-\top} + N^{-T}", N.T @ N + 2 * inv(N).T),
    (r"A^{-1} uu^\top A^{-1} / x", inv(A) @ np.outer(u, u) @ inv(A) / x),
    (r"(A + xI)^{-1} - I_d", inv(A + x * EYE) - EYE),
    (r"N^3 + N^{-2} + N^k", N @ N @ N + inv(N @ N) + N @ N),
    (r"A^{1/2} B \sqrt{A}", scipy.linalg.sqrtm(A) @ B @ scipy.linalg.sqrtm(A)),
    (
        r"e^{N} + \exp(-A) + \log B",
        scipy.linalg.expm(N) + scipy.linalg.expm(-A) + scipy.linalg.logm(B),
    ),
    (r"M^\dagger", np.linalg.pinv(M)),
    (r"A \circ B + \operatorname{diag}(u)", A * B + np.diag(u)),
    (
        r"\mathrm{Tr}(AB) + \operatorname{tr} N + \text{trace}[A]^2",
        np.trace(A @ B + N) + np.trace(A) ** 2,
    ),
    (r"\det(A)^{1/d} + \log\det B + \det N", det(A) ** (1 / 3) + math.log(det(B)) + det(N)),
    (r"\lambda_{\max}(A) - \lambda_\min(B) + \lambda_k(A)", eigvalsh(A)[1:].sum() - eigvalsh(B)[0]),
    (r"\sigma_{\min}(M) + \sigma_1(M) + \operatorname{rank}(M)", svd(M)[1][::2].sum() + 3),
    (r"\sum_{i=1}^d \lambda_i(A) \sigma_i(N)", eigvalsh(A)[::-1] @ svd(N)[1]),
    (
        r"\|M\|_F + \|M\|_{\mathrm{op}} + \|N\|_2 + \|M\|_*",
        norm(M) + norm(M, 2) + norm(N, 2) + norm(M, "nuc"),
    ),
    (r"\|M\|_1 + \|M\|_\infty + \|M\|_{\max}", norm(M, 1) + norm(M, np.inf) + abs(M).max()),
    (
        r"\langle A, N \rangle + \prod_i A_{ii} + \sum_{i,j} M_{ij}",
        (A * N).sum() + A.diagonal().prod() + M.sum(),
    ),
    (r"\|M\|_{2 \to \infty} + \|M\|_{1 \to 2}", norm(M, axis=1).max() + norm(M, axis=0).max()),
    (r"A \bullet N + \det \operatorname{diag}(a_1, \dots, a_n)", (A * N).sum() + a.prod()),
    ("tr(A @ B) + lambda_max(A) + det(inv(A))", np.trace(A @ B) + eigvalsh(A)[-1] + 1 / det(A)),
]


@pytest.mark.parametrize(("formula", "expected"), SCALARS + SUMS + VECTORS + MATRICES)
def test_a_formula_has_its_value(formula, expected):
    lemma = inlined(read_lemma(f"{formula} = 0", GIVEN))
    values = {name: np.asarray(value)[None] for name, value in VALUES.items()}
    program = Program(lemma)
    scope = Scope(
        program, FLOATS, values | {name: np.float64(size) for name, size in SIZES.items()}
    )
    with np.errstate(all="ignore"):
        value = scope[program.compile(lemma.links[0].left)]
    assert not lemma.undeclared
    np.testing.assert_allclose(np.squeeze(value), expected, rtol=1e-9, atol=1e-12)
