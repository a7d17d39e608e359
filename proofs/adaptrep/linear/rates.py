"""The rates of the linear setting, with their terms in the paper's order."""

import boundkit as bk

# What the target pays to fit k weights, and the factor that prices a residual's radius.
_HEAD = "sigma^2/n_T*(k + log(1/delta))"
_SPREAD = "sqrt(tr_Sigma*(1 + log(1/delta))/n_T)"

_N = {"N": "k*T + k*d*log(kappa*n_S) + log(1/delta)"}

r_S = bk.rate(
    "sigma^2*N/(n_S*T) + sigma*delta_0*sqrt(lambda_max*N/(n_S*T))"
    " + sigma*delta_0*sqrt(tr_Sigma*(1 + log(T/delta))/n_S)",
    where=_N,
)
# `source_penalty` as a formula, for experiments whose spectrum is too long to write out.
PENALTY = bk.rate(
    "c_lambda*sigma*(sqrt(lambda_max*N/(n_S*T)) + sqrt(tr_Sigma*(1 + log(T/delta))/n_S))", where=_N
)

# Lemma B.5: the target stage on any given span, for each choice of radii.
CASE_RATES = {
    1: f"miss + {_HEAD} + sigma*delta_0*{_SPREAD}",
    2: f"{_HEAD} + sigma*delta_bar*{_SPREAD}",
    3: "sigma^2/n_T*(d + log(1/delta))",
}


def _target_rate(*, radius: str, source_error: str) -> bk.Rate:
    """min(r_T1, r_T2, r_T3), given r_T1's radius and r_T2's bound on what the span misses."""
    missed = f"(w_norm + delta_0*sqrt(kappa))*sqrt(k*{source_error}/lambda_min)"
    branches = {
        "r_T1": f"k*r_S + {_HEAD} + sigma*{radius}*{_SPREAD}",
        "r_T2": f"{_HEAD} + sigma*(delta_0 + {missed})*{_SPREAD}",
        "r_T3": CASE_RATES[3],
    }
    return bk.rate("min(r_T1, r_T2, r_T3)", where={"r_S": r_S, **branches})


TARGET_RATE = _target_rate(radius="delta_0", source_error="r_S")

WIDER_RADIUS = "delta_0*(1 + sqrt(k)*w_norm)"
REPAIRED_TARGET_RATE = _target_rate(
    radius=WIDER_RADIUS, source_error="(r_S + lambda_max*delta_0^2)"
)
