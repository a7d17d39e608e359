"""A stored number is never reused once something that the experiment read has changed."""

import json
import os
import subprocess
import sys

import pytest

from boundkit.running.records import block_of, encode, measured_of, read_records

CLAIM = """
import functools, importlib, os, tomllib
from pathlib import Path
import numpy as np
import boundkit as bk
{top}
HERE = Path(__file__).parent
claim = bk.Claim("c", at_most="1/n")

@claim.experiment(n=[10, 100, 1000, 10**4, 10**5], exact=True)
def error(n):
    with open(HERE / "calls.log", "a") as log:
        log.write("call ")
    {body}
    return float(scale) / n
"""
CACHED = "@functools.cache\ndef loaded():\n    return (HERE / ('sca' + str('le'))).read_text()"
# What stands above the experiment, its body, the file that it depends on, and that file's text.
READERS = {
    "text": ("", "scale = open('scale.txt').read()", "scale.txt", "{}"),
    "toml": ("", "scale = tomllib.load(open(HERE / 'a.toml', 'rb'))['s']", "a.toml", "s = {}"),
    "path built late": ("", "scale = np.loadtxt(HERE / f'{n > 0}.csv')", "True.csv", "{}"),
    "cached": (CACHED, "scale = loaded()", "scale", "{}"),
    "module": ("", "from helper import scale", "helper.py", "scale = {}"),
    "submodule": ("", "from pack import sub; scale = sub.s", "pack/sub.py", "s = {}"),
    "by name": ("", "scale = importlib.import_module('h' * 2).s", "hh.py", "s = {}"),
    "subprocess": ("", "scale = os.popen('cat ' + FILE).read()", "s.bin", "{}"),
}


class Folder:
    def __init__(self, path):
        self.path = path

    def write(self, name, text):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_text(text)

    def declare(self, top, body):
        self.write("c.py", CLAIM.format(top=top, body=body))

    def verify(self, *options):
        """The constant seen, and how many calls it took."""
        self.write("calls.log", "")
        command = [sys.executable, "-B", "-m", "boundkit", "verify", "c.py::c", "--json"]
        environment = os.environ | {"PYTHONPATH": str(self.path / "site-packages")}
        printed = subprocess.check_output(
            [*command, "--store", "store", *options], cwd=self.path, env=environment
        )
        self.result = json.loads(printed)
        return round(self.result["constant"], 9), len((self.path / "calls.log").read_text().split())

    def forget_inputs(self):
        """Make the records what the first release wrote."""
        for file in self.path.glob("store/*/*.jsonl"):
            records = list(read_records(file))
            keys = ("claim", "experiment", "fingerprint", "seed", "versions", "started")
            lines = (encode({k: r[k] for k in keys}, block_of(r), measured_of(r)) for r in records)
            file.write_bytes(b"".join(lines))


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


@pytest.mark.parametrize("reader", READERS)
def test_an_edited_input_is_measured_again(folder, reader):
    top, body, file, text = READERS[reader]
    folder.declare(f"{top}\nFILE = {file!r}", body)
    folder.write(file, text.format(1))
    options = ("--jobs", "2") if reader == "cached" else ()
    assert folder.verify(*options)[0] == 1
    folder.write(file, text.format("2.0"))
    assert folder.verify()[0] == 2
    if reader in ("text", "by name"):
        assert folder.verify() == (2, 0)


def test_a_file_that_was_looked_for_and_then_appears_is_measured_again(folder):
    folder.declare(
        "OUT, LOCAL = Path('out.d'), Path(__file__).parent / 'local.txt'",
        "OUT.exists() or OUT.mkdir(); scale = LOCAL.read_text() if LOCAL.exists() else 1",
    )
    assert folder.verify()[0] == 1
    assert folder.verify() == (1, 0)
    folder.write("local.txt", "2")
    assert folder.verify()[0] == 2


def test_an_export_leaves_out_what_was_measured_on_earlier_data(folder, cli):
    folder.declare("", "scale = open('scale.txt').read()")
    for scale in "12":
        folder.write("scale.txt", scale)
        folder.verify()
    rows = cli("export", folder.path / "store").stdout.splitlines()
    every = cli("export", folder.path / "store", "--stale").stdout.splitlines()
    assert any(row.endswith(",10,0.2") for row in rows)
    assert len(every) - 1 == 2 * (len(rows) - 1)


def test_an_upgraded_library_without_a_version_attribute_is_measured_again(folder):
    folder.declare("from quiet import scale_of", "scale = scale_of()")
    for version in (1, 2):
        folder.write(
            "site-packages/quiet.py", f"def scale_of():\n    return {version}" + "\n" * version
        )
        folder.write("site-packages/quiet-1.dist-info/top_level.txt", "quiet")
        folder.write("site-packages/quiet-1.dist-info/METADATA", f"Name: quiet\nVersion: {version}")
        assert folder.verify()[0] == version
        assert folder.result["versions"]["quiet"] == str(version)


def test_a_record_knows_the_version_of_scipy_behind_a_ufunc(folder):
    folder.declare("from scipy.special import ndtr", "scale = ndtr(0)")
    folder.verify()
    record = next(read_records(next(folder.path.glob("store/*/*.jsonl"))))
    assert record["inputs"]["library:scipy"] == folder.result["versions"]["scipy"]


@pytest.mark.parametrize(
    ("body", "reused"), [("scale = 1", True), ("scale = (HERE / 's').read_text()", False)]
)
def test_a_record_without_inputs_serves_only_code_that_reads_nothing(folder, body, reused):
    folder.declare("", body)
    folder.write("s", "1")
    folder.verify()
    folder.forget_inputs()
    assert (folder.verify()[1] == 0) == reused
