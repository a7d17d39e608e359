from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

import boundkit as bk
from boundkit.comparing.proving import search
from boundkit.comparing.proving.certificate import (
    Clause,
    Contradiction,
    Inequality,
    Split,
    is_valid,
)
from boundkit.comparing.proving.forms import Form


def inequality(strict=False, **powers):
    return Inequality(Form((name, Fraction(power)) for name, power in powers.items()), strict)


def weighted(*steps):
    return Contradiction(tuple((Fraction(weight), step) for weight, step in steps))


# s ≤ max(a, b), a ≤ 0 and 2b ≤ 0, yet s > 0.
DENIAL, A_SMALL, B_SMALL = inequality(True, s=1), inequality(a=-1), inequality(b=-2)
A_WINS, B_WINS = inequality(a=1, s=-1), inequality(b=1, s=-1)
CHOICE = Clause((A_WINS, B_WINS), "")
FACTS = [CHOICE, *(Clause((each,), "") for each in (DENIAL, A_SMALL, B_SMALL))]
FIRST = weighted((1, DENIAL), (1, A_WINS), (1, A_SMALL))
SECOND = weighted((1, DENIAL), (1, B_WINS), ("1/2", B_SMALL))
PROOF = Split(CHOICE, (FIRST, SECOND))


def with_second(*steps):
    return replace(PROOF, branches=(FIRST, weighted(*steps)))


TAMPERED = {
    "a missing case": replace(PROOF, branches=(FIRST,)),
    "swapped cases": replace(PROOF, branches=(SECOND, FIRST)),
    "an option used without its split": FIRST,
    "a split on an invented fact": Split(Clause((A_WINS,), ""), (FIRST,)),
    "a weight that is off by a hair": with_second(
        (1, DENIAL), (1, B_WINS), (Fraction(1, 2) + Fraction(1, 10**40), B_SMALL)
    ),
    "a missing step": with_second((1, DENIAL), (1, B_WINS)),
    "an invented step": with_second((1, DENIAL), (1, inequality(s=-1))),
    "a negative weight": with_second((1, DENIAL), (-1, DENIAL)),
    "a zero weight": with_second((0, DENIAL)),
    "no steps": with_second(),
    "a float": Split(CHOICE, (FIRST, Contradiction(((1.0, DENIAL), *SECOND.steps[1:])))),
}


def test_the_checker_accepts_a_true_certificate():
    assert is_valid(PROOF, FACTS)


@pytest.mark.parametrize("fault", TAMPERED)
def test_the_checker_rejects(fault):
    assert not is_valid(TAMPERED[fault], FACTS)


def test_zero_at_least_zero_is_no_contradiction():
    up, down = inequality(a=1), inequality(a=-1)
    assert not is_valid(weighted((1, up), (1, down)), [Clause((up,), ""), Clause((down,), "")])


def test_a_fault_in_the_search_cannot_become_a_proof(monkeypatch):
    monkeypatch.setattr(search.Simplex, "solve", lambda self: Contradiction(()))
    with pytest.raises(AssertionError, match="checker rejected"):
        bk.compare("n", "1")


def test_the_printed_certificates_add_up(cli_json):
    given = ("--assume", "n >= d*log(d/epsilon)/epsilon", "--assume", "n, d >= 2, epsilon <= 1/2")
    code, data = cli_json("compare", "d*log(n)/n", "epsilon", *given)
    assert code == 0 and len(data["cases"]) > 1
    for case in data["cases"]:
        total = Counter()
        for step in case["steps"]:
            assert Fraction(step["weight"]) > 0
            for atom, power in step["powers"].items():
                total[atom] += Fraction(step["weight"]) * Fraction(power)
        assert not any(total.values()) and any(step["strict"] for step in case["steps"])
