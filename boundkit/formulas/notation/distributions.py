"""The named distributions: how they are written, and what their parameters must satisfy."""

from dataclasses import dataclass


@dataclass(frozen=True)
class NamedDistribution:
    """`ranges` has one of "real", "positive", "probability" and "count" for each parameter."""

    latex: str
    spellings: str
    ranges: tuple[str, ...]
    standard: tuple[int, ...] = ()  # the parameters if none are written


DISTRIBUTIONS = {
    # The mean and the variance.
    "normal": NamedDistribution(r"\mathcal{N}", "n normal gaussian", ("real", "positive"), (0, 1)),
    "bernoulli": NamedDistribution(r"\mathrm{Ber}", "ber bern bernoulli", ("probability",)),
    "rademacher": NamedDistribution(r"\mathrm{Rademacher}", "rad rademacher", ()),
    "binomial": NamedDistribution(
        r"\mathrm{Bin}", "b bin binom binomial", ("count", "probability")
    ),
    "poisson": NamedDistribution(r"\mathrm{Poisson}", "po poi pois poisson", ("positive",)),
    # The rate.
    "exponential": NamedDistribution(r"\mathrm{Exp}", "exp exponential", ("positive",), (1,)),
    "uniform": NamedDistribution(r"\mathrm{Unif}", "u unif uniform", ("real", "real")),
    "chi_squared": NamedDistribution(r"\chi^2", "chi", ("count",)),
    # The shape and the rate.
    "gamma": NamedDistribution(r"\mathrm{Gamma}", "gamma", ("positive", "positive")),
    "beta": NamedDistribution(r"\mathrm{Beta}", "beta", ("positive", "positive")),
    # The number of trials, the first success included.
    "geometric": NamedDistribution(r"\mathrm{Geom}", "geo geom geometric", ("probability",)),
    # The centre and the scale.
    "laplace": NamedDistribution(r"\mathrm{Laplace}", "lap laplace", ("real", "positive")),
}

BY_SPELLING = {
    word: name for name, each in DISTRIBUTIONS.items() for word in each.spellings.split()
}
