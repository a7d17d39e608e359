"""A test for each statement of the manuscripts and claim files that a project's settings name.

pytest loads this for every project, so nothing else of boundkit is imported until a file is named.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from .claims.request import Request
    from .results import Result

FILES, BUDGET, SEED = "boundkit_files", "boundkit_budget", "boundkit_seed"
_NAMED = pytest.StashKey[list[Path]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini(FILES, "Manuscripts (.tex) and claim files (.py) to test.", type="paths")
    parser.addini(BUDGET, "quick, standard or thorough.", default="standard")
    parser.addini(SEED, "The seed of boundkit's searches and experiments.", default="0")


def pytest_configure(config: pytest.Config) -> None:
    named = config.stash[_NAMED] = [path.resolve() for path in config.getini(FILES)]
    for path in named:
        if not path.is_file() or path.suffix.lower() not in (".tex", ".ltx", ".py"):
            raise pytest.UsageError(f"{FILES} names {path}, which is no .tex or .py file.")
    # Plain `pytest` looks only under testpaths or the current folder, and these may lie elsewhere.
    if named and config.args_source is not pytest.Config.ArgsSource.ARGS:
        folders = [Path(config.invocation_params.dir, each).resolve() for each in config.args]
        outside = (p for p in named if not any(p.is_relative_to(folder) for folder in folders))
        config.args += map(str, outside)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    named = parent.config.stash[_NAMED]
    if named and file_path.resolve() in named:
        return StatementFile.from_parent(parent, path=file_path)
    return None


class StatementFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from .errors import BoundkitError

        try:
            tests = self._claims() if self.path.suffix == ".py" else self._manuscript()
            for name, (line, judge) in tests.items():
                yield StatementTest.from_parent(self, name=name, line=line, judge=judge)
        except BoundkitError as error:
            raise self.CollectError(str(error)) from None

    def _request(self) -> Request:
        from .claims.request import Request

        seed = str(self.config.getini(SEED))
        rng = int(seed) if seed.isdecimal() else seed
        return Request.of(rng=rng, budget=self.config.getini(BUDGET))

    def _claims(self) -> dict[str, tuple[int, Callable[[], Result]]]:
        from functools import partial

        from .claims.collection import collection
        from .claims.verify import verify
        from .running.runner import Runner

        claims, request = collection(str(self.path)).claims, self._request()
        return {claim.id: (1, partial(verify, claim, request, Runner())) for claim in claims}

    def _manuscript(self) -> dict[str, tuple[int, Callable[[], Result]]]:
        import os
        from dataclasses import replace
        from functools import partial

        from .claims.manuscript.audit import run_manuscript
        from .manuscripts.judging.run import problems_of
        from .manuscripts.manuscript import read_manuscript
        from .running.runner import Runner

        whole, request = read_manuscript(os.path.relpath(self.path)), self._request()
        files = [str(path) for path in self.config.stash[_NAMED] if path.suffix == ".py"]
        parts = {
            theorem.id: (
                theorem.place.line,
                replace(whole, theorems=(theorem,), problems=(), comments=()),
            )
            for theorem in whole.theorems
        }
        if any(problem.is_error for problem in problems_of(whole)):
            parts["(source)"] = 1, replace(whole, theorems=())
        return {
            name: (line, partial(run_manuscript, part, files, request, Runner()))
            for name, (line, part) in parts.items()
        }


class StatementTest(pytest.Item):
    """It fails with its statement or a step of the proof, and is skipped if nothing was settled."""

    def __init__(self, *, line: int, judge: Callable[[], Result], **options: Any) -> None:
        super().__init__(**options)
        self._line, self._judge = line, judge

    def runtest(self) -> None:
        from .errors import BoundkitError
        from .results import Verdict

        try:
            result = self._judge()
        except BoundkitError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        if result.verdict.fails or result.verdict is Verdict.ERROR:
            pytest.fail(result.text(verbose=False), pytrace=False)
        for part in (result, *getattr(result, "statements", ())):
            if not part.verdict.holds or part.vacuous:
                untested = (line for line in getattr(result, "lines", ()) if not line.is_tested)
                reason = next(untested, result).headline()
                raise pytest.skip.Exception(reason, _use_item_location=True)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._line - 1, self.name
