"""Attaching experiments, searches and derivations to a statement."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from ..errors import BoundkitError, unknown_name
from ..formulas.condition import conditions, unrelated
from ..formulas.keywords import parameter_name
from ..formulas.rate import Condition, Rate, rate
from .checks import (
    Check,
    Derivation,
    Experiment,
    LemmaCheck,
    Search,
    annotation_of,
    description_of,
    name_of,
    role_of,
)
from .parameters import as_parameter, split_sought
from .statement import Statement, listed

Function = TypeVar("Function", bound=Callable[..., Any])


class Part:
    """A statement that checks can be attached to: a whole claim, or one of its parts."""

    def __init__(self, label: str, statement: Statement, checks: dict[str, Check]) -> None:
        self._label = label
        self._statement = statement
        self._checks = checks  # shared by all parts of a claim

    def experiment(
        self,
        over: Mapping[str, Any] | None = None,
        *,
        name: str | None = None,
        trials: int | None = None,
        block: int | None = None,
        clustered: bool = False,
        exact: bool = False,
        grid: bool | None = None,
        rays: Sequence[Mapping[str, float]] | None = None,
        memory: Any = None,
        cost: Any = None,
        conditional: str = "",
        edge_case: str = "",
        **parameters: Any,
    ) -> Callable[[Function], Function]:
        """Decorate a function that measures the statement's quantity.

        The function takes the parameters that it needs, and `rng`, and returns one number. If it
        also takes `trials`, it returns that many at once. It may return a dict instead: "value"
        is the measurement, a key that is a symbol of the bound gives that symbol trial by trial,
        and any other key is a companion that plots show beside the value. The decorator returns
        the function unchanged, so several can be stacked.

        Args:
            **parameters: Each is `bk.sweep(low, high)`, a list of values, a fixed value, a
                formula or function of the others (rounded up if annotated `int`), or one of
                `bk.spaces`, in which the worst instance is sought at each setting.
            over: More parameters, for names that are options here. `lambda_` stands for λ.
            name: What `--experiment` calls this check; by default, the function's name.
            trials: Trials a point in the first round at the standard budget; by default 30, or
                what the claim's probability needs.
            block: How many trials share a random stream, and one call of a batch function.
            clustered: A block's trials share a draw (one fit, many targets), so they count as
                one for the variance.
            exact: The function is deterministic, and is called once a point.
            grid: Cross all axes, or sweep each from its base. By default, up to three are crossed.
            rays: Joint directions for sweeps, as powers: {"n": 1, "d": 0.5} is n ~ t, d ~ t^0.5.
                By default, those that the bound's terms suggest.
            memory: Bytes that one block needs, as a formula, to refuse what cannot fit.
            cost: The time that one trial takes, as a formula in any unit, to ration aimed rays.
                Without it or a `reach`, no aimed point is larger than the largest declared one.
            conditional: The reconstruction that this experiment leans on. It then has a verdict
                of its own, which does not set the claim's.
            edge_case: Likewise, for a range that the source does not intend.
        """
        if over is not None and not isinstance(over, Mapping):
            raise BoundkitError("Give the experiment its parameters: @claim.experiment(n=...).")
        if unnamed := [key for key in over or () if not isinstance(key, str)]:
            raise BoundkitError(
                f"Each parameter of an experiment has one name, not {unnamed[0]!r}."
            )
        role, reason = role_of(conditional, edge_case)
        for option, count in (("trials", trials), ("block", block)):
            if count is not None and (not isinstance(count, int) or count < 1):
                raise BoundkitError(f"{option} must be a whole number from 1 up, not {count!r}.")
        if self._statement.rate is None and self._statement.direction != "vanishes":
            raise BoundkitError(
                "An experiment needs a rate to test: give at_most, at_least, of_order or vanishes."
            )

        def attach(function: Function) -> Function:
            given = {parameter_name(k): v for k, v in {**(over or {}), **parameters}.items()}
            declared = {
                symbol: as_parameter(symbol, value, annotation_of(function, symbol))
                for symbol, value in given.items()
            }
            settings, sought = split_sought(declared)
            experiment = Experiment(
                name=self._name(name, function),
                statement=self._statement,
                role=role,
                reason=reason,
                description=description_of(function),
                function=function,
                parameters=settings,
                sought=sought,
                trials=trials,
                block=block,
                clustered=clustered,
                exact=exact,
                grid=grid,
                rays=None if rays is None else _rays(rays),
                memory=None if memory is None else rate(memory),
                cost=None if cost is None else rate(cost),
            )
            _require_declared_names(experiment)
            self._add(experiment)
            return function

        return attach

    def search(
        self,
        over: Any,
        *,
        name: str | None = None,
        conditional: str = "",
        edge_case: str = "",
        **options: Any,
    ) -> Callable[[Function], Function]:
        """Decorate a function that returns (left, right), to be searched by `bk.falsify`.

        The statement's constant applies. Its hypotheses bind the search, and one that cannot be
        applied is listed as not checked. The Python sides are tested, not the caption.

        Args:
            over: The space of each of the function's arguments, as for `bk.falsify`.
            name: What `--experiment` calls this check; by default, the function's name.
            conditional, edge_case: As for `experiment`.
            **options: Further arguments of `bk.falsify`.
        """
        if inspect.isfunction(over):
            raise BoundkitError('Give the search its spaces: @claim.search({"x": bk.spaces...}).')
        role, reason = role_of(conditional, edge_case)

        def attach(sides: Function) -> Function:
            self._add(
                Search(
                    name=self._name(name, sides),
                    statement=self._statement,
                    role=role,
                    reason=reason,
                    description=description_of(sides),
                    sides=sides,
                    over=over,
                    options=options,
                )
            )
            return sides

        return attach

    def lemma(
        self,
        given: Iterable[str] | str = (),
        *,
        name: str | None = None,
        statement: str = "",
        macros: str | None = None,
        description: str = "",
        conditional: str = "",
        edge_case: str = "",
    ) -> None:
        """Test the statement from its own text, as `bk.lemma` does.

        Args:
            given: The premises, which say what each symbol is. The hypotheses apply too.
            name: What `--experiment` calls this check; by default the part's name, or "lemma".
            statement: The text to test, where this check is of one case or step of the claim.
            macros: The text of a LaTeX preamble whose macros the texts use.
            description: A sentence about the check, shown beside its verdict.
            conditional, edge_case: As for `experiment`.
        """
        tested = replace(self._statement, written=statement or self._statement.written)
        if not tested.written:
            raise BoundkitError("A lemma is tested from its text: give the claim a statement=.")
        role, reason = role_of(conditional, edge_case)
        self._add(
            LemmaCheck(
                name=name or self._label or "lemma",
                statement=tested,
                role=role,
                reason=reason,
                description=description,
                given=tuple(listed(given)),
                macros=macros,
            )
        )

    def derivation(
        self,
        name: str,
        formula: Any,
        *,
        where: Mapping[str, Any] | None = None,
        gives: Any = None,
        assume: Iterable[Any] = (),
        uses: Iterable[str] = (),
        up_to_logs: bool = False,
        description: str = "",
    ) -> None:
        """State that the rate follows from other rates, to be checked by `bk.compare`.

        The step is shown beside the claim's verdict and does not set it: it checks the algebra,
        and takes the cited statements on trust.

        Args:
            name: What `--experiment` calls this step.
            formula: What the cited statements give.
            where: Symbols to replace, in order, in the formula, the rate and the conditions.
            gives: The rate that should follow, if not the statement's own (one branch, say).
            assume: Conditions beyond the statement's hypotheses.
            uses: The ids of the statements that `formula` comes from.
            up_to_logs: Allow the step to lose logarithmic factors.
            description: A sentence about the step, shown beside its verdict.
        """
        target = self._statement.rate if gives is None else rate(gives)
        if target is None:
            raise BoundkitError(f"The derivation '{name}' needs a rate to arrive at: pass gives=.")

        def substituted(side: Rate) -> Rate:
            for symbol, replacement in (where or {}).items():
                side = side.substitute({symbol: replacement})
            return side

        def restated(given: Iterable[Condition]) -> list[Condition]:
            return [replace(c, left=substituted(c.left), right=substituted(c.right)) for c in given]

        combined, target = substituted(rate(formula)), substituted(target)
        stated = restated(hypothesis.condition for hypothesis in self._statement.hypotheses)
        added = restated(link for item in listed(assume) for link in conditions(item))
        idle = unrelated([*stated, *added], (*combined.symbols, *target.symbols))
        self._add(
            Derivation(
                name=name,
                statement=self._statement,
                role="derivation",
                description=description,
                combined=combined,
                target=target,
                assume=(*(each for each in stated if each not in idle), *added),
                uses=(uses,) if isinstance(uses, str) else tuple(uses),
                up_to_logs=up_to_logs,
            )
        )

    def _name(self, given: str | None, function: Callable[..., Any]) -> str:
        """A part's first check goes by the part's name, and any other by its function's."""
        if given is not None:
            return given
        if self._label and self._label not in self._checks:
            return self._label
        return "-".join(filter(None, [self._label, name_of(function)]))

    def _add(self, check: Check) -> None:
        earlier = self._checks.get(check.name)
        if earlier is not None and not _is_redefinition(earlier, check):
            raise BoundkitError(f"Two checks are named '{check.name}': give one another name=.")
        self._checks[check.name] = check


def _rays(given: Any) -> tuple[Mapping[str, float], ...]:
    rays = (given,) if isinstance(given, Mapping) else tuple(given)
    return tuple({parameter_name(name): power for name, power in ray.items()} for ray in rays)


def _is_redefinition(earlier: Check, later: Check) -> bool:
    """Whether a notebook cell was run again, as opposed to a file naming two checks alike."""
    functions = [
        getattr(c, "function", None) or getattr(c, "sides", None) for c in (earlier, later)
    ]
    return functions[0] is not functions[1] and "__file__" not in getattr(
        functions[1], "__globals__", {"__file__": ""}
    )


def _require_declared_names(experiment: Experiment) -> None:
    """Refuse an experiment whose function or rays name parameters that it does not have."""
    place = f"experiment '{experiment.name}'"
    for argument in inspect.signature(experiment.function).parameters.values():
        supplied = parameter_name(argument.name) in (*experiment.declared, "rng", "trials")
        variadic = argument.kind in (argument.VAR_KEYWORD, argument.VAR_POSITIONAL)
        if not (supplied or variadic or argument.default is not argument.empty):
            complaint = unknown_name("parameter", argument.name, experiment.declared, place=place)
            raise BoundkitError(f"{complaint} Its function needs a value for it.")
    axes = list(experiment.axes)
    for symbol in (symbol for ray in experiment.rays or () for symbol in ray):
        if symbol not in axes:
            raise BoundkitError(unknown_name("swept parameter", symbol, axes, place=place))
