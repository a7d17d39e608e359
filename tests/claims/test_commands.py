import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import boundkit as bk
from boundkit.cli.main import COMMANDS

EXAMPLE = Path(__file__).parents[2] / "examples" / "claims.py"
MIXED = """
import sys
import boundkit as bk

print("loading")
cites = {"crashes": [], "exits": [], "false": [], "middle": ["false"], "top": ["middle"]}
claims = [bk.Claim(id, at_most="1/n", uses=uses) for id, uses in cites.items()]
functions = [lambda n: 1 / 0, lambda n: sys.exit(0), lambda n: 1.0, lambda n: 2 / n,
             lambda n: print("measuring") or 3 / n]
for claim, function in zip(claims, functions):
    claim.experiment(n=bk.sweep(10, 10**4), exact=True)(function)
"""


@pytest.mark.parametrize("name", ["mean_error", "mean-error", "MEAN-ERROR"])
def test_a_users_claim_goes_by_its_variable_or_its_id(cli_json, name):
    code, result = cli_json("verify", f"{EXAMPLE}::{name}", "--budget", "quick")
    assert (code, result["id"], result["verdict"]) == (0, "mean-error", "consistent")


def test_the_replay_command_gives_the_same_result(cli_json):
    options = ["--bound", "d / n^(3/2)", "--set", "d=4", "--seed", "7", "--budget", "quick"]
    code, first = cli_json("verify", f"{EXAMPLE}::mean_error", *options)
    _, again = cli_json(*shlex.split(first["replay"])[1:])
    assert (code, first["verdict"]) == (1, "violated")
    assert (again["constant"], again["summary"]) == (first["constant"], first["summary"])


def test_several_claims_exit_with_the_worst_verdict_and_share_a_plot(cli_json, tmp_path):
    ids = [f"{EXAMPLE}::hoeffding", f"{EXAMPLE}::square_is_monotone"]
    code, result = cli_json("verify", *ids, "--budget", "quick", "--plot", tmp_path / "p.png")
    assert (code, [r["verdict"] for r in result["results"]]) == (1, ["consistent", "refuted"])
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["verify", "theorem-3.2"], "Did you mean 'theorem-3.1'"),
        (["verify", f"{EXAMPLE}::hoefding"], "Did you mean 'hoeffding'"),
        (["verify", EXAMPLE], "declares several claims"),
        (["verify", "missing.py::x"], "Unknown file"),
        (["verify", f"{EXAMPLE}::hoeffding", "--experiment", "coin"], "Did you mean 'fair-coin'"),
        (["verify", f"{EXAMPLE}::hoeffding", "--set", "delta=5"], "confidence: delta < 1"),
        (["verify", f"{EXAMPLE}::hoeffding", "--set", "delta"], "NAME=VALUE"),
        (["verify", f"{EXAMPLE}::hoeffding", "--plot", "nowhere/p.png"], "no folder"),
        (["verify", f"{EXAMPLE}::square_is_monotone", "--bound", "n"], "no experiment"),
        (["audit", "clasics"], "Did you mean 'classics'"),
        (["latex", "lemma-B.44"], "Unknown claim"),
    ],
)
def test_bad_input_exits_2_with_its_cause(cli, cli_json, arguments, complaint):
    outcome = cli(*arguments)
    assert (outcome.exit_code, outcome.stdout) == (2, "")
    assert complaint in outcome.stderr
    assert complaint in cli_json(*arguments)[1]["error"]


@pytest.mark.parametrize(
    ("source", "complaint"),
    [("x = 1\ny = (", "bad.py:2: SyntaxError"), ("\n1/0", "bad.py:2: Zero"), ("", "no claim")],
)
def test_a_file_that_does_not_load_names_its_line(cli, tmp_path, source, complaint):
    (tmp_path / "bad.py").write_text(source)
    outcome = cli("verify", f"{tmp_path / 'bad.py'}::x")
    assert outcome.exit_code == 2
    assert complaint in outcome.stderr


def test_an_audit_outlives_crashes_and_traces_failed_premises(cli_json, tmp_path):
    (tmp_path / "mixed.py").write_text(MIXED)
    code, audit = cli_json("audit", tmp_path / "mixed.py")
    found = {result["id"]: (result["verdict"], result["rests_on"]) for result in audit["results"]}
    assert code == 1
    assert found == {
        "crashes": ("error", []),
        "exits": ("error", []),
        "false": ("violated", []),
        "middle": ("consistent", ["false"]),
        "top": ("consistent", ["false"]),
    }


def test_an_audit_gives_each_claim_the_result_of_verify():
    audited = bk.audit(EXAMPLE, budget="quick", rng=3)["mean-error"]
    assert (
        audited.constant
        == bk.claim(f"{EXAMPLE}::mean-error").verify(budget="quick", rng=3).constant
    )


def test_list_and_show_describe_claims_without_running_them(cli, cli_json):
    assert "lemma-B.4-repaired" in [claim["id"] for claim in cli_json("list")[1]["claims"]]
    assert "lemma-B.4" in cli_json("show", "THEOREM-3.1")[1]["uses"]
    assert "n: 10 to 1e6" in cli("show", f"{EXAMPLE}::hoeffding").stdout


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_has_an_example(cli, command):
    assert f"  boundkit {command} " in cli(command, "--help").stdout.partition("Example")[2]


def test_the_command_starts_without_the_heavy_libraries():
    code = "import sys, boundkit.cli.main; print({'numpy', 'sympy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_show_says_where_a_search_looks(cli):
    assert "theta: vector(d)" in cli("show", "lemma-G.2").stdout
    assert r"a \in \mathbb{R}^n" in cli("show", "khintchine").stdout


def test_a_mistyped_id_is_not_a_formula_and_a_difference_is_not_an_id(cli):
    for slip in ("theorem3.1", "Theorem 3.1", "theorm-3.1"):
        outcome = cli("latex", slip)
        assert outcome.exit_code == 2 and "theorem-3.1" in outcome.stderr
    assert cli("latex", "kappa-1").stdout.splitlines()[0] == r"\kappa - 1"
