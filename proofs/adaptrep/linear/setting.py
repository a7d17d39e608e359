"""The hypotheses and assumptions that the statements of the linear setting share."""

# The paper writes n ≫ ρ⁴(d + log(T/δ)). For Gaussian inputs, the covariance comes within the
# 10% that Lemmas B.1 and B.2 promise once the hidden constant is about 500.
SOURCE_SAMPLES = {"source samples": "n_S >= 500*(d + log(T/delta))"}
TARGET_SAMPLES = {"target samples": "n_T >= 500*(d + log(1/delta))"}
# Theorem 3.1 hides a constant in its rate too, and so is held to the sizes of the paper's own runs.
FEW_SAMPLES = {
    "source samples": "n_S >= 2*(d + log(T/delta))",
    "target samples": "n_T >= 2*(d + log(1/delta))",
}
DIVERSE_TASKS = {"task diversity": "T >= k"}
FAILURE_PROBABILITY = {"failure probability": "delta < 1"}
ISOTROPIC_INPUTS = {"unit variance": "rho >= 1", **FAILURE_PROBABILITY}
MODEL = {"low rank": "1 <= k < d", "condition number": "kappa >= 1", **FAILURE_PROBABILITY}

SUB_GAUSSIAN = "Assumption 3.1: the whitened inputs are ρ²-sub-Gaussian"
GAUSSIAN_DATA = f"{SUB_GAUSSIAN} (here Gaussian), and the label noise is N(0, σ²)"
TASKS = "Assumption 3.2: task weights have length Θ(1), and σ_k²(W*) = Ω(T/k)"
RESIDUALS = "every residual has norm at most δ₀ and is Σ-orthogonal to B*"

SOURCE_PROCEDURE = "eq. 4 and its penalty, as Lemma B.3's proof uses them, with B unconstrained"
TARGET_PROCEDURE = "the target's constraint set, as the proofs of Lemmas B.5 and B.6 use it"
FOURTH_POWER = "the power 4 of ρ in the sample size, which is illegible"

SAMPLE_SIZE_NOTE = (
    "The paper hides the constant in its sample sizes. 500 is about what Gaussian inputs need for "
    "the 10% of Lemmas B.1 and B.2."
)
FEW_SAMPLES_NOTE = (
    "The paper hides the constant in its sample sizes. It is 2 here, as in the paper's simulation, "
    "which asks more of the theorem than the 500 that Lemmas B.1 and B.2 need."
)
MOVED_CONSTANT_NOTE = (
    "The lemma promises an error of 10% once the sample size passes a hidden multiple of its "
    "threshold. That constant is moved to the conclusion here: if this rate holds with constant "
    "C, the multiple is 100·C²."
)
PENALTY_NOTE = (
    "c_lambda is the constant hidden in the penalty of eq. 4. The source stage returns the lowest "
    "local minimum from spectral starts, which need not be the global one."
)
EXACT_TARGET_NOTE = (
    "The target stage is solved exactly over its constraint set, which is where projected "
    "gradient descent ends as β grows."
)
