import os
import subprocess
import sys
from pathlib import Path

import boundkit

PAPER = r"""
\begin{lemma}\label{good} For $x>0$, $x<2x$.\end{lemma}
\begin{lemma}\label{bad} For $x>0$, $x^2<x$.\end{lemma}
\begin{lemma}\label{open} We have $z^2<z$.\end{lemma}
"""
CLAIMS = """
import boundkit as bk
decay = bk.Claim("decay", at_most="1/n")
decay.experiment(n=bk.sweep(10, 10**5), exact=True)(lambda n: 2 / n)
"""


def run_pytest(folder):
    environment = {
        **os.environ,
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "PYTHONPATH": str(Path(boundkit.__file__).parents[1]),
    }
    command = [sys.executable, "-m", "pytest", "-p", "boundkit.pytest_plugin", "-v", "-rs"]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_each_statement_of_the_named_files_is_a_test(tmp_path):
    (tmp_path / "tests").mkdir()
    (tmp_path / "paper.tex").write_text(PAPER)
    (tmp_path / "unnamed.tex").write_text(PAPER)
    (tmp_path / "claims.py").write_text(CLAIMS)
    settings = "testpaths = tests\nboundkit_files = paper.tex claims.py\nboundkit_budget = quick"
    (tmp_path / "pytest.ini").write_text(f"[pytest]\n{settings}")
    printed = run_pytest(tmp_path).stdout
    for expected in ("::good PASSED", "::bad FAILED", "::open SKIPPED", "::decay PASSED"):
        assert expected in printed
    assert "paper.tex:3: refuted" in printed and "unnamed" not in printed


def test_a_project_that_names_no_file_loads_nothing_more(tmp_path):
    (tmp_path / "test_light.py").write_text(
        "import sys\n"
        "def test_light():\n"
        "    assert not {'numpy', 'pylatexenc', 'boundkit.claims'} & sys.modules.keys()\n"
    )
    assert "1 passed" in run_pytest(tmp_path).stdout
