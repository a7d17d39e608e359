import pytest

from boundkit.manuscripts.manuscript import read_manuscript

PREAMBLE = r"\documentclass{article}\newtheorem{lemma}{Lemma}\newcommand{\R}{\mathbb{R}}"


@pytest.fixture
def paper(tmp_path, monkeypatch):
    """Write a manuscript whose body starts on line 2, and return its name."""
    monkeypatch.chdir(tmp_path)

    def write(body, preamble="", name="paper.tex"):
        text = rf"{PREAMBLE}{preamble}\begin{{document}}" + f"\n{body}\n" + r"\end{document}"
        (tmp_path / name).write_text(text, encoding="utf-8")
        return name

    return write


@pytest.fixture
def lines(paper):
    """The lines of a manuscript, as they are read and before they are judged."""

    def read(body, preamble=""):
        theorems = read_manuscript(paper(body, preamble)).theorems
        return [line for theorem in theorems for line in theorem.lines]

    return read


@pytest.fixture
def audit(paper, cli_json):
    """The exit code and the JSON of a quick audit."""

    def run(body, *arguments, preamble=""):
        return cli_json("audit", paper(body, preamble), "--budget", "quick", *arguments)

    return run
