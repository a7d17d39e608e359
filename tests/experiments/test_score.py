"""The stronger forms of a bound, and what a pass says of them."""

import numpy as np
import pytest

import boundkit as bk
from boundkit.statements.bound import Bound
from boundkit.verdicts.stronger.forms import stronger_forms

COLUMNS = {"n": [10, 1e4], "d": [1, 100], "eps": [0.001, 0.1], "s": [0.1, 10], "g": [0.9, 0.999]}


@pytest.mark.parametrize(
    ("formula", "direction", "expected"),
    [
        ("sqrt(d/n)", "upper", ["sqrt(1/n)", "sqrt(d/n^2)"]),
        ("(d + 1)/n", "upper", ["1/n", "d/n", "(sqrt(d) + 1)/n", "(d + 1)/n^(3/2)"]),
        ("log(n)/eps", "upper", ["log(n)/sqrt(eps)"]),
        ("s^2", "upper", ["s^(3/2)", "s^(5/2)"]),
        ("1/(1 - g)^3", "upper", ["1/(1 - g)^(5/2)"]),
        ("min(d, 2)", "upper", ["min(sqrt(d), 2)"]),
        ("min(d, 2)", "lower", ["2", "d", "min(d^(3/2), 2)"]),
    ],
)
def test_the_forms(formula, direction, expected):
    columns = {name: np.array(values, dtype=float) for name, values in COLUMNS.items()}
    forms = stronger_forms(Bound(bk.rate(formula), direction), columns, {})
    assert [str(form.rate) for form in forms] == expected


def test_a_form_is_named_by_the_smallest_term_that_holds_it():
    columns = {name: np.array(values, dtype=float) for name, values in COLUMNS.items()}
    forms = stronger_forms(Bound(bk.rate("(d/n + sqrt(d/n))/eps + s"), "upper"), columns, {})
    assert {"d → sqrt(d) in d/n", "d → 1 in sqrt(d/n)"} <= {form.change for form in forms}


def outcomes(mean, bound, hypotheses=(), **parameters):
    claim, formula = bk.Claim("trial", at_most=bound, hypotheses=hypotheses), bk.rate(mean)
    claim.experiment(**parameters)(
        lambda trials, rng, **point: formula(**point) * rng.gamma(50, 1 / 50, trials)
    )
    score = claim.verify().parts[0].result.stronger
    return score, {form.form: form.outcome for form in score.forms}


def test_each_survivor_has_its_reason():
    score, found = outcomes("s/n", "s/sqrt(n)", n=bk.sweep(10, 10**5), s=2)
    assert found == {"sqrt(s)/sqrt(n)": "held fixed", "s/n": "loose"}
    assert score.brief == "0 of 2"


def test_a_form_that_the_hypotheses_make_equivalent_does_not_count():
    axes = {"n": bk.sweep(100, 10**6), "d": bk.sweep(1, 100)}
    score, found = outcomes("sqrt(d/n)", "sqrt(d/n) + d/n", ["n >= d"], **axes)
    assert found["sqrt(d/n)"] == "equivalent"
    assert found["d/n"] == "rejected"
    assert score.brief == "3 of 3"


def test_a_claim_rejects_what_any_of_its_experiments_rejects():
    claim = bk.Claim("both", at_most="a*b")
    for name, other in ("ab", "ba"):
        sweep = {name: bk.sweep(1e-4, 1), other: 1}
        claim.experiment(sweep, name=name, exact=True)(lambda a, b: a * b)
    result = claim.verify()
    assert [part.result.stronger.brief for part in result.parts] == ["1 of 2", "1 of 2"]
    assert result.stronger.brief == "2 of 2"


def test_a_form_that_only_catches_up_with_the_bound_is_not_rejected():
    axes = {"n": bk.sweep(10, 10**6), "m": bk.sweep(10, 10**6), "s": bk.sweep(1e-6, 1e6)}
    _, found = outcomes("1/n", "1/n + s/m", **axes)
    rejected = [form for form, outcome in found.items() if outcome == "rejected"]
    assert rejected and not [form for form in rejected if form.startswith("1/n +")]


def test_a_rise_that_only_uses_up_a_loose_terms_slack_rejects_nothing():
    forms = bk.claim("lemma-E.6").verify(experiment="fixed-start").parts[0].result.stronger.forms
    outcome = {form.change: form.outcome for form in forms}
    assert outcome["without (mu + L)/beta"] == outcome["without L in (mu + L)/beta"] == "loose"
