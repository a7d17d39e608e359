import numpy as np
import pytest

import boundkit as bk

OVER = {"x": bk.spaces.vector(2), "y": bk.spaces.vector(2)}
SMALL = {"evaluations": 300}


def triangle(x, y):
    return np.linalg.norm(x + y), np.linalg.norm(x) + np.linalg.norm(y)


def test_assert_holds_shows_the_witness_and_the_replay():
    assert bk.testing.assert_holds(triangle, OVER, constant=1, **SMALL).verdict == "consistent"
    with pytest.raises(AssertionError, match=r"(?s)x: \[.*bk.falsify\(triangle.*rng=3"):
        bk.testing.assert_holds(triangle, OVER, constant=0.9, rng=3, **SMALL)


def test_assert_fails():
    assert bk.testing.assert_fails(triangle, OVER, constant=0.9, **SMALL).witness
    with pytest.raises(AssertionError, match="Expected the claim to fail"):
        bk.testing.assert_fails(triangle, OVER, constant=1, **SMALL)


@pytest.mark.parametrize("assertion", ["assert_holds", "assert_fails", "assert_property"])
def test_sides_that_cannot_be_evaluated_pass_no_assertion(assertion):
    options = {} if assertion == "assert_property" else SMALL
    with pytest.raises(AssertionError, match="NaN"):
        getattr(bk.testing, assertion)(lambda x, y: (np.nan, 1), OVER, constant=1, **options)


def test_a_property_allows_for_rounding_and_no_more():
    bk.testing.assert_property(triangle, OVER, constant=1)
    with pytest.raises(AssertionError, match=r"(?s)Witness: .*Replay: .*assert_property.*rng=0"):
        bk.testing.assert_property(triangle, OVER, constant=0.97)


def test_a_claim_is_asserted_in_one_line():
    claim = bk.Claim("triangle", statement=r"\|x + y\| \le 0.9 (\|x\| + \|y\|)", constant=0.9)
    claim.search(OVER, **SMALL)(triangle)
    bk.testing.assert_fails(claim)
    with pytest.raises(AssertionError, match="Counterexample"):
        bk.testing.assert_holds(claim)


def test_misuse_is_an_error_and_not_a_failure():
    with pytest.raises(bk.BoundkitError, match="no option 'budget'"):
        bk.testing.assert_property(triangle, OVER, budget="quick")
    with pytest.raises(bk.BoundkitError, match="alone"):
        bk.testing.assert_holds("lemma-B.4", OVER)


def test_a_property_sees_the_same_examples_whatever_has_been_imported(tmp_path, monkeypatch):
    def examples():
        seen = []
        over = {"n": bk.spaces.size(1, 10**5)}
        bk.testing.assert_property(lambda n: (seen.append(n) or 0, 1), over, constant=1)
        return seen

    before = examples()
    (tmp_path / "many_integers.py").write_text(f"NUMBERS = {list(range(1000, 90_000, 997))}")
    monkeypatch.syspath_prepend(tmp_path)
    __import__("many_integers")
    assert examples() == before
