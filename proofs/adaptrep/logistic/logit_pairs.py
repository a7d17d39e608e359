"""A fitted logit a and a true logit b, as equations 13 and 14 compare them."""

LOGITS = [
    r"a, b \in \mathbb{R}",
    r"D = \log(1 + e^a) - \log(1 + e^b) - \frac{a - b}{1 + e^{-b}}",
]
NOTES = [
    "D = KL(sigmoid(b) ‖ sigmoid(a)) is the excess logistic loss at one input.",
    "The paper uses the average over inputs, which follows from this pointwise form.",
    "It prints the divergence's arguments in the other order. The bound is symmetric in them.",
]
