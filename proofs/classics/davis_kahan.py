"""The Davis–Kahan theorem: a lemma between matrices, with an eigenvector as a premise."""

import boundkit as bk

davis_kahan = bk.Claim(
    "davis-kahan",
    title="Davis–Kahan theorem for a spiked covariance",
    source=(
        "Davis and Kahan, as stated in rammalahmad.github.io"
        "/atlas/docs/Atlas/HighDimensionalStatistics/code/Chapter4/Thm_4_8.html"
    ),
    statement=r"\theta \|\hat v - \langle \hat v, v \rangle v\|"
    r" \le 2 \|\hat\Sigma - \Sigma\|_{\mathrm{op}}",
    constant=2,
    assumes=["Σ = I + θvvᵀ with |v| = 1", "v̂ is a leading eigenvector of the PSD estimate"],
)

davis_kahan.lemma(
    [
        r"v, \hat v \in \mathbb{R}^d",
        r"\|v\| = 1",
        r"\|\hat v\| = 1",
        r"\theta > 0",
        r"\Sigma = I + \theta v v^\top",
        r"\hat\Sigma \succeq 0",
        r"\hat\Sigma \hat v = \lambda_{\max}(\hat\Sigma) \hat v",
    ],
    name="leading-eigenvector",
    description="The norm on the left is the sine of the angle between the two vectors.",
)
