"""Runs the examples in the README and docs/: each page's Python blocks and `$ boundkit` lines."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from boundkit.results import Verdict

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```", re.DOTALL | re.MULTILINE)
SESSION = re.compile(r"^\$ (boundkit (?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
NUMBER = re.compile(r"\d+(?:\.\d+)?(?:e-?\d+)?")
VERDICT = re.compile(rf"\b({'|'.join(verdict.upper() for verdict in Verdict)})\b")


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=lambda p: p.name
)
def test_the_examples_run_and_give_the_verdicts_and_numbers_shown(page, cli, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "example"}
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            # A block that opens with a file's name is one that the reader is told to save.
            if saved := re.match(r"# (\w+\.py)\n", text):
                Path(saved[1]).write_text(text, encoding="utf-8")
            exec(compile(text, page.name, "exec"), namespace)
            continue
        for command, shown in SESSION.findall(text):
            outcome = cli(*shlex.split(command.replace("\\\n", " "), comments=True)[1:])
            assert (outcome.exit_code == 2) == shown.startswith("Error"), (command, outcome.stderr)
            if verdict := VERDICT.search(shown):
                assert VERDICT.search(outcome.stdout)[1] == verdict[1], command
            assert numbers_not_printed(shown, outcome.output) == [], (command, outcome.output)


def numbers_not_printed(shown, printed):
    """A page may leave numbers out, but those that it shows were printed, in that order."""
    remaining = iter(NUMBER.findall(printed))
    return [number for number in NUMBER.findall(shown) if number not in remaining]


def test_a_stale_number_in_a_page_is_noticed():
    assert numbers_not_printed("n^0.50 ...\nrose 2300-fold", "n^0.50 in 3 s, rose 2300-fold") == []
    assert numbers_not_printed("rose 2300-fold", "rose 230-fold") == ["2300"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
