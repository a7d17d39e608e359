"""The experiments that filled `store-format-1`. Editing their code makes that store stale."""

import os

import boundkit as bk

plain = bk.Claim("mean-error", at_most="1/n")
estimated = bk.Claim("estimated-risk", at_most="1/n")


@plain.experiment(n=[100, 1000, 10**4, 10**5, 10**6], trials=10)
def chi_square(n, *, trials, rng):
    assert not os.getenv("MEASURING_IS_AN_ERROR")
    return rng.chisquare(500, trials) / n


@estimated.experiment(n=[100, 1000, 10**4, 10**5, 10**6], trials=10)
def gaussian_mean(n, rng):
    assert not os.getenv("MEASURING_IS_AN_ERROR")
    return bk.estimators.excess_risk(rng.normal(size=500) / n**0.5, [0] * 500)
