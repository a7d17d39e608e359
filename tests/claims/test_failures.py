"""Whatever goes wrong, the exit code is never the 1 of a false claim."""

import itertools
import json
import os
import subprocess
import sys

import pytest

import boundkit as bk


def run(*arguments, env=(), **streams):
    command = [sys.executable, "-m", "boundkit", *arguments]
    return subprocess.run(command, env=os.environ | dict(env), stderr=subprocess.PIPE, **streams)


@pytest.mark.parametrize(
    ("error", "code", "words"),
    [
        (KeyError("x"), 2, "Unexpected KeyError at test_failures.py"),
        (MemoryError(), 2, "Out of memory"),
        (PermissionError(13, "Permission denied", "f"), 2, "Permission denied: 'f'"),
        (KeyboardInterrupt(), 130, "Interrupted"),
    ],
)
def test_a_crash_is_no_verdict(cli, monkeypatch, error, code, words):
    def crash(*arguments):
        raise error

    monkeypatch.setattr("boundkit.cli.latex_command._single", crash)
    outcome = cli("latex", "x", "--json")
    assert outcome.exit_code == code
    assert words in json.loads(outcome.stdout)["error"] and words in outcome.stderr


def test_a_closed_pipe_is_no_verdict():
    reading, writing = os.pipe()
    os.close(reading)
    outcome = run("latex", "d/n", stdout=writing)
    os.close(writing)
    assert (outcome.returncode, outcome.stderr) == (141, b"")


def test_a_terminal_without_unicode_gets_escapes():
    table = "n,écart σ\n1,1\n10,0.1\n".encode()
    arguments = ("check", "-", "--bound", "1/n", "--value", "écart σ", "--constant", "1")
    latin = {"PYTHONIOENCODING": "latin-1"}
    outcome = run(*arguments, env=latin, input=table, stdout=subprocess.PIPE)
    assert outcome.returncode == 0 and b"\xe9cart \\u03c3" in outcome.stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["verfy"], "Did you mean 'verify'?"),
        (["verify", "classics"], "boundkit audit classics"),
        (["audit", "lemma-B.2"], "single claim"),
        (["verify", "lemma-B.2", "--store", ""], "A store is a folder"),
        (["verify", "lemma-B.2", "--store", __file__], "A store is a folder"),
        (["verify", "lemma-B.2", "--set", "d=2:9:1e9"], "at most 100,000 levels"),
        # Refused before the missing file is even looked for.
        (["audit", "none.py", "--html", "x" * 300], "Cannot write the report"),
        (["verify", "none.py", "--plot", "x" * 300 + ".png"], "Cannot write the plot"),
    ],
)
def test_a_slip_is_named(cli_json, arguments, words):
    code, printed = cli_json(*arguments)
    assert code == 2 and words in printed["error"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"at_most": r"\Omega(1/n)"}, "use at_least="),
        ({"at_most": r"\tilde O(1/n)", "constant": 1}, "hides logarithms"),
        ({"at_most": "1/n", "constant": 1, "tolerance": "1%"}, "tolerance"),
        ({"at_most": "1/n", "probability": "1 - delta"}, "'delta' in the probability of c"),
    ],
)
def test_a_claim_that_contradicts_itself_is_refused(options, words):
    with pytest.raises(bk.BoundkitError, match=words):
        claim = bk.Claim("c", **options)
        claim.experiment(n=[1, 10])(lambda n: 1 / n)
        claim.verify()


def test_the_trial_at_fault_is_the_one_shown():
    claim, returns = bk.Claim("c", at_most="1/n"), itertools.cycle([0.5, None])
    claim.experiment(n=[1, 10])(lambda n: next(returns))
    with pytest.raises(bk.BoundkitError, match="returned None at n = 1"):
        claim.verify()


def test_too_many_trials_are_refused_at_once(mean_error):
    with pytest.raises(bk.BoundkitError, match="GB of memory"):
        mean_error(trials=10**13).verify()


def test_a_misspelt_search_option_gets_the_nearest():
    claim = bk.Claim("c", constant=1)
    claim.search({"x": bk.spaces.positive()}, evaluatons=3)(lambda x: (x, x))
    with pytest.raises(bk.BoundkitError, match="Did you mean 'evaluations'"):
        claim.verify()


@pytest.mark.parametrize(
    "slip",
    [
        lambda: bk.Claim("c", title=3),
        lambda: bk.Claim("c", if_false="a typo"),
        lambda: bk.Claim("c").search(lambda x: (x, x)),  # as a decorator without its brackets
        lambda: bk.Claim("c", at_most="n").experiment(bk.sweep(1, 10)),
        lambda: bk.Claim("c").verify(set="d=3"),
        lambda: bk.Claim("c").verify(experiment=3),
        lambda: bk.check({"n": [1]}, "1", value="n", by=[3]),
    ],
)
def test_an_argument_of_the_wrong_type_is_bad_input(slip):
    with pytest.raises(bk.BoundkitError):
        slip()


def test_a_claim_stands_for_its_id():
    lemma = bk.Claim("lemma")
    theorem = bk.Claim("theorem", uses=lemma, repairs=lemma, hypotheses=None)
    assert (theorem.uses, theorem.repairs) == (("lemma",), "lemma")
    assert bk.audit(theorem)["theorem"].verdict == "inconclusive"


def test_lambda_is_spelt_with_an_underscore():
    claim = bk.Claim("ridge", at_most=r"1/\lambda")

    @claim.experiment(lambda_=bk.sweep(1, 1e4), a="2*lambda", b=lambda lambda_: lambda_, exact=True)
    def shrunk(lambda_: float, a, b):
        return 1 / (lambda_ + a + b)

    result = claim.verify(set={"lambda_": "1:1e6"})
    assert result.verdict == "consistent" and result.constant == pytest.approx(1 / 4)
    assert claim.verify(bound="1/lambda^2").verdict == "violated"
