"""Lemma D.2: the empirical risk is Lipschitz in the vector of predictions."""

import boundkit as bk

from ..citation import cite

claim = bk.Claim(
    "lemma-D.2",
    title="Gradient in the predictions",
    source=cite("Lemma D.2"),
    statement=(
        r"\Bigl\| \nabla_{\hat y} \frac{1}{n} \sum_{i=1}^n \ell(\hat y_i, y_i) \Bigr\|^2"
        r" \le \frac{1}{n}"
    ),
    constant=1,
    assumes=["Assumption 4.2: the loss is convex and 1-Lipschitz in the prediction"],
    leans_on=["Assumption 4.2 is read from the proofs"],
)

claim.lemma(
    [r"s \in [-1, 1]^n"],
    name="gradient-size",
    statement=r"\|s/n\|^2 \le \frac{1}{n}",
    description="s holds the loss's slopes at the n predictions, so this covers every such loss.",
)
