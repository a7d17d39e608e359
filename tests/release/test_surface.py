"""Everything that a release offered is still offered. `surface.json` is the release's record.

After a release, renew the record with `python tests/release/test_surface.py`.
"""

import dataclasses
import inspect
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import boundkit as bk
from boundkit.claims.collection import bundled_claims
from boundkit.cli.main import main

RECORD = Path(__file__).with_name("surface.json")
EXAMPLES = Path(__file__).parents[2] / "examples"
MODULES = ("estimators", "spaces", "strategies", "testing", "blocks")
TABLE = [str(EXAMPLES / "regression.csv"), "--bound", "sigma^2*d/n", "--value", "risk"]
RUNS = {
    "check": ["check", *TABLE, "--where", "method=ridge"],
    "check --by": ["check", *TABLE, "--by", "method"],
    "verify an experiment": ["verify", "hoeffding", "--budget", "quick"],
    "verify a search": ["verify", f"{EXAMPLES / 'claims.py'}::square-is-monotone"],
    "audit": ["audit", str(EXAMPLES / "claims.py"), "--budget", "quick"],
    "list": ["list"],
    "show": ["show", "theorem-3.1"],
    "latex": ["latex", "d/n"],
    "compare, proved": ["compare", "d/n", "sqrt(d/n)", "--assume", "d<=n"],
    "compare, refuted": ["compare", "d/n", "sqrt(d/n)"],
    "simplify": ["simplify", "d/n+sqrt(d/n)", "--assume", "d<=n"],
    "regimes": ["regimes", "d/n+sqrt(d/n)"],
    "solve": ["solve", "d/n", "--for", "n", "--below", "eps"],
}


def public_objects():
    found = {name: getattr(bk, name) for name in bk.__all__ if name not in MODULES}
    for name in MODULES:
        module = getattr(bk, name)
        own = [k for k, v in vars(module).items() if inspect.getmodule(v) is module]
        for member in getattr(module, "__all__", own):
            if not member.startswith("_"):
                found[f"{name}.{member}"] = getattr(module, member)
    for name, kind in list(found.items()):
        if inspect.isclass(kind) and not issubclass(kind, str | Exception):
            members = (member for member in dir(kind) if not member.startswith("_"))
            found |= {f"{name}.{member}": getattr(kind, member) for member in members}
    return found


def names():
    """Each public name, and each way to pass an argument, with its default."""
    for name, value in public_objects().items():
        yield name
        if dataclasses.is_dataclass(value):
            fields = dataclasses.fields(value)
            yield from (f"{name}.{field.name}" for field in fields if field.name[0] != "_")
        elif inspect.isfunction(value) or value is bk.Claim:
            for place, parameter in enumerate(inspect.signature(value).parameters.values()):
                if parameter.kind <= parameter.POSITIONAL_OR_KEYWORD:
                    yield f"{name}({parameter.name} at {place})"
                yield f"{name}({parameter.name})"
                if isinstance(parameter.default, int | float | str | None):
                    yield f"{name}({parameter.name}={parameter.default!r})"
    yield from (f"Verdict.{verdict.name}={verdict.value}" for verdict in bk.Verdict)


def flags(group=main, prefix="boundkit"):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield f"{prefix} {name}"
        options = (option for parameter in command.params for option in parameter.opts)
        yield from (f"{prefix} {name} {option}" for option in options if option.startswith("-"))
        if hasattr(command, "list_commands"):
            yield from flags(command, f"{prefix} {name}")


def ids():
    return (f"{claim.id} {check}" for claim in bundled_claims() for check in ["", *claim.checks])


def keys(data, path=""):
    """The keys of the result itself and of the results inside it."""
    for key, value in data.items():
        yield path + key
        if key in ("parts", "beside", "results", "directions", "checks"):
            yield from (inner for item in value for inner in keys(item, f"{path}{key}."))


def json_keys():
    for name, arguments in RUNS.items():
        outcome = CliRunner().invoke(main, [*arguments, "--json"])
        assert outcome.exit_code != 2, outcome.output
        yield from (f"{name}: {key}" for key in keys(json.loads(outcome.stdout)))


SURFACE = {"names": names, "flags": flags, "ids": ids, "json": json_keys}


@pytest.mark.parametrize("kind", SURFACE)
def test_nothing_that_was_released_is_gone(kind):
    released = json.loads(RECORD.read_text("utf-8"))[kind]
    assert released
    assert set(released) - set(SURFACE[kind]()) == set()


if __name__ == "__main__":
    record = {kind: sorted(set(listed())) for kind, listed in SURFACE.items()}
    RECORD.write_text(json.dumps(record, indent=0) + "\n", encoding="utf-8")
