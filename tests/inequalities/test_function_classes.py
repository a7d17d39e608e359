"""Claims about whole classes of functions, through `bk.lemma`."""

from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest

import boundkit as bk
from boundkit.formulas.notation.read import read_lemma
from boundkit.inequalities.algebra.terms import as_term
from boundkit.inequalities.outcomes import Proved
from boundkit.inequalities.prove import prove
from boundkit.inequalities.vectors import certificates
from boundkit.inequalities.vectors.classes import Sample, modelled
from boundkit.inequalities.vectors.space import UNIT, named

CONVEX = "f is convex and L-smooth"
STRONG = r"f is \mu-strongly convex and L-smooth"
LIPSCHITZ = "f is convex and G-Lipschitz"
STEPS = r"y = x - \nabla f(x)/L; u = y - \nabla f(y)/L"
ANY_STEPS = r"0 < \eta \le 1/L; y = x - \eta\nabla f(x); u = y - \eta\nabla f(y)"


def premises(given):
    return [r"x, z \in \mathbb{R}^d", *given.split("; ")]


@pytest.mark.parametrize(
    ("statement", "true", "false", "given"),
    [
        (r"f(u) - f^* \le L\|x - z\|^2/C", 10, 11, rf"{CONVEX}; \nabla f(z) = 0; {STEPS}"),
        (r"\|\nabla f(u)\| \le L\|x - z\|/C", 3, 3.1, rf"{CONVEX}; \nabla f(z) = 0; {STEPS}"),
        (r"f(u) - f^* \le (1 - \mu/L)^{C}(f(x) - f^*)", 4, 5, f"{STRONG}; {STEPS}"),
        (r"f(u) - f^* \le (1 - \eta\mu)^{C}(f(x) - f^*)", 2, 5, f"{STRONG}; {ANY_STEPS}"),
        (r"f(y) - f^* \le e^{-C\mu/L}(f(x) - f^*)", 1, 3, f"{STRONG}; {STEPS}"),
        (r"\|\nabla f(x) - \nabla f(z)\| \le C G", 2, 1.9, LIPSCHITZ),
        (
            r"f(x) - f(z) \le \langle\nabla f(z), x - z\rangle + L D^2/C",
            2,
            2.1,
            r"f is L-smooth; \|x - z\| \le D",
        ),
        (
            r"f((x + y)/2) - f(z) \le \|x - z\|^2/(4\eta) + \eta G^2/C",
            2,
            8,
            rf"{LIPSCHITZ}; \eta > 0; y = x - \eta\nabla f(x)",
        ),
    ],
)
def test_the_constant_decides_the_verdict(statement, true, false, given):
    proved, refuted = (
        bk.lemma(statement.replace("C", f" {c} "), premises(given)) for c in (true, false)
    )
    assert proved.verdict == "proved"
    assert any("interpolation" in each for each in proved.trusts)
    assert refuted.verdict == "refuted"
    assert refuted.left > refuted.right
    assert refuted.function


def test_a_counterexample_is_in_its_class_by_the_textbook_definition():
    result = bk.lemma(r"f(u) - f^* \le (1 - \mu/L)^5(f(x) - f^*)", premises(f"{STRONG}; {STEPS}"))
    mu, smoothness = result.witness["mu"], result.witness["L"]
    knots = [
        [
            np.array([float(Fraction(x)) for x in np.ravel(knot[key])])
            for key in ("point", "value", "gradient")
        ]
        for knot in result.witness["f"]["points"]
    ]
    assert len(knots) == 4
    for (a, at_a, _), (b, at_b, slope) in permutations(knots, 2):
        rise, square = (at_a - at_b).item() - slope @ (a - b), (a - b) @ (a - b)
        assert mu * square / 2 - 1e-12 <= rise <= smoothness * square / 2 + 1e-12


@pytest.mark.parametrize(("low", "high"), [(0, 2), (1, 3), (-2, 2), (-2, 0)])
def test_the_interpolation_inequalities_admit_just_the_curvatures_of_the_class(low, high):
    def is_admitted(curvature):
        function = modelled("f", "class", as_term(low), as_term(high), None)
        function.samples += [
            Sample(
                str(x),
                named(UNIT) * x,
                named(UNIT) * (curvature * x),
                as_term(curvature * x * x / 2),
            )
            for x in (-1, 2)
        ]
        return all(each.fact.holds_at({}) for each in function.conditions())

    curvatures = [Fraction(k, 4) for k in range(-12, 17)]
    assert [c for c in curvatures if is_admitted(c)] == [c for c in curvatures if low <= c <= high]


def test_a_counterexample_on_a_line_is_drawn_through_its_points():
    given = premises(rf"{CONVEX}; \nabla f(z) = 0; y = x - \nabla f(x)/L")
    result = bk.lemma(r"f(y) - f(z) \le L\|x - z\|^2/7", given)
    graph, points = result.figure().axes[0].lines
    assert len(points.get_xdata()) == 3
    assert np.interp(points.get_xdata(), *graph.get_data()) == pytest.approx(
        points.get_ydata(), abs=1e-3
    )
    assert result.function[0] in str(result)
    assert {label.get_text() for label in points.axes.texts} == {"x", "y", "z"}


def test_a_wrong_choice_of_summands_proves_nothing(monkeypatch):
    monkeypatch.setattr(certificates, "chosen_rows", lambda _, rows, *__: list(rows))
    lemma = read_lemma(r"f(x - \nabla f(x)/L) \le f(x) - \|\nabla f(x)\|^2/L", premises(CONVEX))
    assert not isinstance(prove(lemma, 0.2)[0], Proved)


def test_an_empty_class_is_refused_with_the_reason():
    with pytest.raises(bk.BoundkitError, match="both strongly convex and Lipschitz"):
        bk.lemma(r"f(x) \le f(z)", premises(r"f is \mu-strongly convex and G-Lipschitz"))


def test_a_claim_that_fails_only_at_a_kink_is_not_proved():
    given = premises(r"f is convex; x minimises f; g \in \partial f(x)")
    assert bk.lemma(r"\|g\| \le 0", given).verdict == "inconclusive"
