from fractions import Fraction

import mpmath
import numpy as np
import pytest

from boundkit.formulas.evaluation import evaluate
from boundkit.formulas.functions import OPERATIONS
from boundkit.formulas.intervals import Intervals, ends
from boundkit.formulas.tree import Number, Symbol, apply

X = Symbol("x")


@pytest.mark.parametrize("name", OPERATIONS)
def test_an_enclosure_holds_the_float_values_inside_it(name):
    rng, intervals = np.random.default_rng(0), Intervals(80)
    two = name in ("div", "pow") or OPERATIONS[name].fewest == 2
    node = apply(name, X, Number("1.5")) if two else apply(name, X)
    enclosed = 0
    for low in rng.uniform(-1.5, 3, 30):
        box = intervals.enclose(node, {"x": intervals.between(low, low + 0.25)})
        if box is not None:
            least, most = map(float, ends(box))
            values = evaluate(node, {"x": np.linspace(low, low + 0.25, 9)})
            slack = 1e-12 * max(abs(least), abs(most))
            assert least - slack <= values.min() and values.max() <= most + slack
            enclosed += 1
    assert enclosed >= 5


@pytest.mark.parametrize("bits", [53, 100, 200])
def test_exp_and_log_hold_the_true_value_at_tiny_arguments(bits):
    intervals = Intervals(bits)
    for power in range(10, 3 * bits, 7):
        for tiny in (Fraction(1, 2**power), Fraction(-1, 2**power)):
            for name, x in (("exp", tiny), ("log", 1 + tiny)):
                box = intervals.apply(name, intervals.number(x))
                with mpmath.workprec(8 * bits):
                    low, high = map(mpmath.mp.make_mpf, box._mpi_)
                    true = getattr(mpmath, name)(mpmath.mpf(x.numerator) / x.denominator)
                    assert low <= true <= high


def test_a_range_that_may_hold_an_undefined_point_has_no_enclosure():
    intervals = Intervals()
    around_zero = {"x": intervals.between(-1, 1)}
    for node in (apply("log", X), apply("sqrt", X), apply("div", X, X), apply("pow", X, X)):
        assert intervals.enclose(node, around_zero) is None
    assert ends(intervals.enclose(apply("pow", X, Number("2")), around_zero)) == (0, 1)
