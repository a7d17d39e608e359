"""Code that ends its process is an error that names its claim, and nothing outlives a run."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import boundkit as bk
from boundkit.running.cluster import require_same_versions
from boundkit.version import core_versions

CLAIMS = """
import ctypes, os, sys
import boundkit as bk

def claim(id, act):
    made = bk.Claim(id, at_most="1/n")
    made.experiment(n=[10, 100, 1000, 10**4, 10**5], exact=True)(lambda n: act() or 1 / n)
    return made

first = claim("first", lambda: None)
quits = claim("quits", lambda: os._exit(0))
crashes = claim("crashes", lambda: ctypes.string_at(0))
last = claim("last", lambda: None)
exits = bk.Claim("exits", statement="x \\le x", constant=1)
exits.search({"x": bk.spaces.positive()})(lambda x: sys.exit(1))
"""


def run(folder, *arguments):
    command = [sys.executable, "-m", "boundkit", *arguments, "--json"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=200)
    return done.returncode, json.loads(done.stdout)


@pytest.mark.parametrize(("id", "jobs"), [("quits", 1), ("crashes", 2), ("exits", 1)])
def test_verify_names_the_claim_that_ended_its_process(tmp_path, id, jobs):
    (tmp_path / "c.py").write_text(CLAIMS)
    code, printed = run(tmp_path, "verify", f"c.py::{id}", f"--jobs={jobs}")
    assert code == 2
    assert f"of {id} " in printed["error"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_audit_goes_on(tmp_path, jobs):
    (tmp_path / "c.py").write_text(CLAIMS)
    code, printed = run(tmp_path, "audit", "c.py", f"--jobs={jobs}")
    assert code == 2
    verdicts = {result["id"]: result["verdict"] for result in printed["results"]}
    errors = dict.fromkeys(["quits", "crashes", "exits"], "error")
    assert verdicts == {"first": "consistent", "last": "consistent", **errors}


def test_a_file_that_exits_while_it_loads_is_an_error(tmp_path):
    (tmp_path / "c.py").write_text("import os\nos._exit(1)")
    code, printed = run(tmp_path, "audit", "c.py")
    assert (code, printed["error"]) == (2, "Loading c.py ended its process, with exit code 1.")


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_no_worker_outlives_its_run(project, ending):
    process = project.start("--jobs", 2, env=os.environ | {"PAUSE": "600"})
    project.wait_for_calls(2, process)
    assert all(map(is_running, project.calls()))
    process.send_signal(ending)
    process.communicate(timeout=60)  # returns once nothing holds its pipes
    assert process.returncode not in (0, 1)
    for _ in range(600):
        if not any(map(is_running, project.calls())):
            return
        time.sleep(0.05)
    pytest.fail("a worker is still running")


def test_a_worker_with_another_numpy_is_named():
    require_same_versions(core_versions(), core_versions())
    with pytest.raises(bk.BoundkitError, match=r"worker has numpy 1\.0, and this process has"):
        require_same_versions(core_versions(), {"numpy": "1.0"})
