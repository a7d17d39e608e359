"""Theorem 3.1 and Lemma B.3 pass, and their experiments fail what is too good to be true."""

import numpy as np
import pytest

import boundkit as bk
from boundkit.proofs.adaptrep.linear import stages, target_terms
from boundkit.proofs.adaptrep.procedures import SourceFit

HEAD = "sigma^2*(k + log(1/delta))/n_T"
SPREAD = "sigma*delta_0*sqrt(tr_Sigma*(1 + log(1/delta))/n_T)"
FITTING = "sigma^2*N/(n_S*T)"
SHARED = "sigma*delta_0*sqrt(lambda_max*N/(n_S*T))"
PER_TASK = "sigma*delta_0*sqrt(tr_Sigma*(1 + log(T/delta))/n_S)"


def verdict(claim, experiment, **options):
    return bk.claim(claim).verify(budget="quick", experiment=experiment, **options).verdict


@pytest.mark.parametrize("experiment", ["both-stages", "source-error"])
def test_a_random_span_in_place_of_source_training_violates_theorem_3_1(experiment, monkeypatch):
    rng = np.random.default_rng(0)

    def random_span(tasks, k, *, penalty):
        span = np.linalg.qr(rng.standard_normal((tasks.designs.basis.shape[-1], k))).Q
        return SourceFit(span, np.zeros((len(tasks), k)), 0 * tasks.coordinates, np.inf)

    monkeypatch.setattr(stages, "adaptrep", random_span)
    monkeypatch.setattr(target_terms, "adaptrep", random_span)
    held = {"T": 8, "sigma": 1, "w_norm": 1} if experiment == "both-stages" else {}  # for speed
    assert verdict("theorem-3.1", experiment, set=held) == "violated"


def test_theorem_3_1_holds_at_the_sample_sizes_of_the_papers_simulation():
    result = bk.claim("theorem-3.1").verify(budget="quick", experiment="few-samples")
    assert result.verdict == "consistent"
    assert 0.5 < result.constant < 3


@pytest.mark.parametrize(
    ("experiment", "branch"),
    [
        ("residuals", f"k*r_S + {HEAD}"),
        ("source-error", f"{HEAD} + {SPREAD}"),
        ("known-span", f"k*r_S + {SPREAD}"),
        ("known-span", f"k*r_S + sigma^2*k/n_T + {SPREAD}"),
    ],
)
def test_theorem_3_1_needs_each_term_of_its_first_branch(experiment, branch):
    assert verdict("theorem-3.1", experiment, bound=f"min({branch}, r_T2, r_T3)") == "violated"


def test_a_true_stronger_form_of_theorem_3_1_is_left_alone():
    # The target pays for the span's error in its own direction only, not in all k.
    bound = f"min(r_S + {HEAD} + {SPREAD}, r_T3)"
    assert verdict("theorem-3.1", "source-error", bound=bound) == "consistent"


@pytest.mark.parametrize(
    ("experiment", "bound"),
    [
        ("no-residuals", "sigma^2*(k*d*log(kappa*n_S) + log(1/delta))/(n_S*T)"),
        ("no-residuals", "sigma^2*(k*T + k*d*log(kappa*n_S))/(n_S*T)"),
        ("spiked-spectrum", f"{FITTING} + {PER_TASK}"),
        ("flat-spectrum", f"{FITTING} + {SHARED}"),
    ],
)
def test_lemma_b_3_needs_each_term(experiment, bound):
    assert verdict("lemma-B.3", experiment) == "consistent"
    assert verdict("lemma-B.3", experiment, bound=bound) == "violated"
