"""Whatever z3 does, the caller gets an outcome."""

import subprocess
import sys

import pytest

import boundkit as bk
from boundkit.inequalities.scalars import z3_process

ROOT_OF_TWO = "(declare-const x Real) (assert (and (> x 0.0) (= (* x x) 2.0)))"


def question(script, seconds=5.0):
    options = {"method": "cells", "seed": 0, "afresh": False, "steps": 10**9}
    return {"script": script, "symbols": ["x"], "seconds": seconds, **options}


@pytest.fixture
def z3():
    process = z3_process.Z3Process()
    yield process
    process.stop()


def test_a_process_that_died_is_replaced(z3):
    first = z3.ask(question(ROOT_OF_TWO))
    z3._process.kill()
    second = z3.ask(question(ROOT_OF_TWO))
    assert (second["status"], second["values"]) == ("sat", first["values"])


def test_a_question_that_ends_the_process_is_left_open(z3):
    assert z3.ask(question("(assert"))["status"] == "unknown"
    assert z3.ask(question(ROOT_OF_TWO))["status"] == "sat"


@pytest.mark.skipif(sys.platform == "win32", reason="z3's own timeout serves there")
def test_a_question_that_stalls_is_given_up(z3):
    names = "abcdex"
    cycle = list(zip(names, names[1:] + names[:1], names[2:] + names[:2], strict=True))
    script = "".join(f"(declare-const {a} Real) (assert (> {a} 0.0))" for a in names)
    script += f"(assert (< (+ {' '.join(f'(/ {a} (+ {b} {c}))' for a, b, c in cycle)}) 3.0))"
    assert z3.ask(question(script, seconds=0.1))["status"] == "stalled"
    assert z3.ask(question(ROOT_OF_TWO))["status"] == "sat"


def test_without_z3_the_verdict_is_that_of_the_search(monkeypatch, tmp_path):
    monkeypatch.setattr(z3_process, "_BY_OWNER", {})
    monkeypatch.setattr(z3_process, "_SERVER", tmp_path / "missing.py")
    result = bk.lemma(r"\log x \le x - 1", ["x > 0"], budget="quick")
    assert result.verdict == "consistent"
    assert "z3 could not be started" in result.untested[0]


def test_z3_starts_only_when_it_is_asked():
    program = (
        "import sys, boundkit as bk; from boundkit.inequalities.scalars import z3_process;"
        "assert bk.lemma('x <= 1', ['x > 0'], budget='quick').verdict == 'refuted';"
        "sys.exit('z3' in sys.modules or bool(z3_process._BY_OWNER))"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
