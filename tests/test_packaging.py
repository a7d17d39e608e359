import ast
from pathlib import Path

import boundkit as bk

ROOT = Path(__file__).parents[1]


def test_every_folder_of_code_is_a_package_so_that_the_wheel_finds_it():
    folders = {path.parent for top in ("boundkit", "proofs") for path in (ROOT / top).rglob("*.py")}
    assert [folder for folder in folders if not (folder / "__init__.py").exists()] == []


def test_every_public_name_loads_and_is_documented():
    assert [name for name in bk.__all__ if not getattr(bk, name).__doc__] == []


def test_the_collections_use_only_the_public_interface():
    public = {"boundkit", *(f"boundkit.{name}" for name in bk.__all__)}
    imported = set()
    for path in (ROOT / "proofs").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                imported.add(node.module)
    assert {name for name in imported if name.startswith("boundkit")} <= public
