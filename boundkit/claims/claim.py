"""One statement of a paper, which can be verified and shown."""

from __future__ import annotations

from collections.abc import Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

from ..display.terminal import render_blocks
from ..statements.declaration import Declaration
from ..statements.outline import claim_blocks
from ..statements.typeset import claim_latex

if TYPE_CHECKING:
    from .result import ClaimResult


class Claim(Declaration):
    """A statement, its hypotheses and its source. Attach checks with `experiment` or `search`.

    Formulas are plain text, LaTeX or SymPy, as for `bk.rate`.

    Args:
        id: A short name, such as "lemma-B.4".
        title: A caption, for lists and reports.
        source: Where the statement is printed.
        quantity: What is bounded, in LaTeX.
        at_most: The rate, as an upper bound.
        at_least: The rate, as a lower bound.
        of_order: The rate, as a two-sided bound.
        vanishes: Instead of a rate: the quantity tends to zero along each sweep.
        statement: The whole statement in LaTeX, for a lemma whose sides a search computes.
        constant: The explicit constant. None hides it, as ≲ does.
        probability: Such as "1 - delta". Without it the claim is about the mean.
        tolerance: Relative rounding allowed in measurements, with an explicit constant.
        hypotheses: Conditions on the parameters, in a list or by name. Sweeps stay inside them.
        assumes: Assumptions in prose. They are shown, not checked.
        uses: The statements that its proof cites, or their ids.
        leans_on: Reconstructed assumptions that any verdict depends on.
        trivial: A bound that holds for free. Where the rate is no better, it is vacuous.
        rates: Further named rates. Those that the rate was built from are included anyway.
        repairs: The id of the failed statement that this one replaces.
        if_false: How to word a failure, should the checks find one.
        headline: It is one of the source's main conclusions.
        notes: Remarks in prose, shown with the statement.
    """

    def verify(
        self,
        *,
        rng: Any = 0,
        budget: str = "standard",
        experiment: str | None = None,
        set: Mapping[str, Any] | None = None,
        bound: Any = None,
        jobs: int = 1,
        scheduler: str | None = None,
        store: str | PathLike[str] | None = None,
    ) -> ClaimResult:
        """Run the checks and compute the verdict.

        Args:
            rng: A seed, or a NumPy generator to draw one from.
            budget: "quick", "standard" or "thorough".
            experiment: Run only the check of this name, a conditional or edge-case one too.
            set: Other values for parameters, in any form that `experiment` takes, or "LOW:HIGH".
            bound: Another rate to try on the same experiments.
            jobs: Worker processes. They never change the numbers.
            scheduler: The address of a Dask scheduler to measure on instead.
            store: A folder that keeps measurements as they finish, and is reused.
        """
        from ..running.runner import open_runner
        from .request import Request
        from .verify import verify

        request = Request.of(rng=rng, budget=budget, experiment=experiment, set=set, bound=bound)
        with open_runner(jobs=jobs, scheduler=scheduler, store=store) as runner:
            return verify(self, request, runner)

    def latex(self) -> str:
        """The statement as a paper would set it."""
        return claim_latex(self)

    def __repr__(self) -> str:
        return render_blocks(claim_blocks(self))

    def _repr_html_(self) -> str:
        from ..display import notebook

        return notebook.render_blocks(claim_blocks(self))
