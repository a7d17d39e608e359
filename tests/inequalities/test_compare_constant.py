"""`boundkit compare` with an explicit constant."""

import json
import shlex

import pytest
from click.testing import CliRunner

import boundkit as bk
from boundkit.cli.compare_command import command


def run(*arguments):
    return CliRunner().invoke(command, [*arguments, "--json"])


@pytest.mark.parametrize(("constant", "verdict"), [("2", "proved"), ("199/100", "refuted")])
def test_the_constant_decides_the_verdict(constant, verdict):
    result = json.loads(run("(a + b)^2", "a^2 + b^2", "--constant", constant).output)
    assert result["verdict"] == verdict
    assert shlex.split(result["replay"])[-2:] == ["--constant", constant]


def test_a_whole_step_is_taken_with_its_assumptions():
    step = r"\sqrt[3]{d/n} \ge \log_2(1 + d/n)"
    assert run(step, "--constant", "1", "--assume", "n >= d").exit_code == 0
    assert run(step, "--constant", "1").exit_code == 1


@pytest.mark.parametrize(
    "more",
    [["--constant", "x"], ["--constant", "0"], ["--constant", "1", "--assume", "a <~ b"]],
)
def test_what_is_not_explicit_is_refused(more):
    assert isinstance(run("a", "b", *more).exception, bk.BoundkitError)


def test_a_step_written_with_a_plain_sign_is_told_that_its_constant_was_ignored():
    (warning,) = json.loads(run(r"3a \le a").output)["warnings"]
    assert "ignored" in warning
    assert "--constant" in warning
    assert bk.compare("3a", r"x \le a").warnings == (warning,)
    assert not bk.compare("3a", r"x \lesssim a").warnings
