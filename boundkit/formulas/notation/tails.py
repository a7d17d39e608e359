"""Tails and quantiles in mpmath's precision.

Its own incomplete gamma and beta functions take minutes at a million trials. The continued
fractions here (DLMF 8.9.2 and 8.17.22) need about the square root of that many steps.
"""

from collections.abc import Iterator
from itertools import count, islice
from typing import Any

_MOST_STEPS = 5000
_GUARD_BITS = 64  # for the logarithms of large factors, which nearly cancel


def gamma_lower(mp: Any, a: Any, x: Any) -> Any:
    return _gamma_tail(mp, a, x, upper=False)


def gamma_upper(mp: Any, a: Any, x: Any) -> Any:
    return _gamma_tail(mp, a, x, upper=True)


def _gamma_tail(mp: Any, a: Any, x: Any, *, upper: bool) -> Any:
    if a <= 0 or x < 0:
        raise ValueError("The incomplete gamma function needs a > 0 and x >= 0.")
    if x == 0:
        return mp.mpf(upper)
    if a < 50 and x < 50 + mp.prec:  # where the fraction is slow, and the series is not
        return mp.gammainc(a, *((x, mp.inf) if upper else (0, x)), regularized=True)
    tolerance = mp.eps / 4
    with mp.extraprec(_GUARD_BITS):
        front = mp.exp(a * mp.log(x) - x - mp.loggamma(a))
        if x > a + 1:
            steps = ((-k * (k - a), x + 2 * k + 1 - a) for k in count(1))
            small = front / _fraction(x + 1 - a, steps, tolerance)
        else:
            steps = (((k // 2 if k % 2 == 0 else -a - k // 2) * x, a + k) for k in count(1))
            small = front / _fraction(a, steps, tolerance)
        return small if upper == (x > a + 1) else 1 - small


def beta_lower(mp: Any, a: Any, b: Any, x: Any) -> Any:
    if a <= 0 or b <= 0 or not 0 <= x <= 1:
        raise ValueError("The incomplete beta function needs a, b > 0 and x from 0 to 1.")
    if x in (0, 1):
        return x
    tolerance = mp.eps / 4
    with mp.extraprec(_GUARD_BITS):
        log_beta = mp.loggamma(a) + mp.loggamma(b) - mp.loggamma(a + b)
        front = mp.exp(a * mp.log(x) + b * mp.log1p(-x) - log_beta)
        is_small = x * (a + b + 2) < a + 1
        a, b, x = (a, b, x) if is_small else (b, a, 1 - x)

        def numerator(k: int) -> Any:
            m = k // 2
            top = -(a + m) * (a + b + m) if k % 2 else m * (b - m)
            return top * x / ((a + k - 1) * (a + k))

        small = front / a / _fraction(mp.one, ((numerator(k), 1) for k in count(1)), tolerance)
        return small if is_small else 1 - small


def normal_quantile(mp: Any, p: Any) -> Any:
    if not min(p, 1 - p) > 2.0**-1000:
        raise ValueError("The quantile needs p between 0 and 1.")
    with mp.extraprec(_GUARD_BITS - mp.mag(min(p, 1 - p))):  # the digits that 2p - 1 loses
        return mp.sqrt(2) * mp.erfinv(2 * p - 1)


def _fraction(start: Any, steps: Iterator[tuple[Any, Any]], tolerance: Any) -> Any:
    """start + a₁/(b₁ + a₂/(b₂ + ...)), by Lentz's method."""
    value, above, below, settled = start, start, 0, 0
    for top, bottom in islice(steps, _MOST_STEPS):
        above, below = bottom + top / above, 1 / (bottom + top * below)
        value *= above * below
        settled = settled + 1 if abs(above * below - 1) < tolerance / _MOST_STEPS else 0
        if settled == 2 or top == 0:
            return value
    raise ValueError("The continued fraction did not converge.")
