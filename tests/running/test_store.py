import os
import random
import resource
import signal
from pathlib import Path

import numpy as np
import pytest

import boundkit as bk
from boundkit.tables.reading.read import read_table

FORMAT_1 = Path(__file__).parent / "store-format-1"


def test_a_run_killed_at_random_moments_resumes_to_the_same_numbers(project, unbroken):
    expected, needed = unbroken
    signals = [signal.SIGKILL, signal.SIGINT, signal.SIGKILL]
    moments = sorted(random.Random(0).sample(range(1, needed - 30, 10), len(signals)))
    for moment, kill in zip(moments, signals, strict=True):
        process = project.start("--store", project.store, env=os.environ | {"PAUSE": "0.01"})
        project.wait_for_calls(max(moment, len(project.calls()) + 1), process)
        process.send_signal(kill)
        process.communicate()
        assert process.returncode == (130 if kill == signal.SIGINT else -signal.SIGKILL)
    assert project.run("--store", project.store) == expected
    assert len(project.calls()) <= needed + len(signals)


def test_a_full_disk_stops_the_run_and_loses_nothing(project, unbroken):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))

    expected, needed = unbroken
    stopped = project.run("--store", project.store, preexec_fn=limit_file_size)
    assert project.exit_code == 2
    assert "the same command resumes" in stopped["error"]
    assert project.run("--store", project.store) == expected
    assert len(project.calls()) == needed + 1


def test_another_bound_or_a_larger_budget_reuses_what_is_stored(project, unbroken):
    assert project.new_calls("--budget", "quick") > 0
    project.new_calls()
    assert len(project.calls()) == unbroken[1]
    assert project.new_calls("--bound", "d/sqrt(n)") < unbroken[1]  # only its aimed rays
    assert project.new_calls("--bound", "d/sqrt(n)") == 0


def test_a_change_in_a_neighbouring_module_is_measured_afresh(project, unbroken):
    project.new_calls()
    neighbour = project.folder / "neighbour.py"
    neighbour.write_text(neighbour.read_text().replace("return ", "return 2 * "))
    assert project.run("--store", project.store)["constant"] == 2 * unbroken[0]["constant"]


def test_a_damaged_record_is_reported_and_measured_again(project, unbroken):
    project.new_calls()
    (file,) = project.store.glob("*/*.jsonl")
    lines = file.read_bytes().splitlines(keepends=True)
    lines[2] = lines[2].replace(b'"value":[', b'"value":[1')
    lines[5] = b"\xff\x00garbage\n"
    file.write_bytes(b"".join(lines))
    assert project.run("--store", project.store) == unbroken[0]
    assert "2 damaged" in project.stderr
    assert f"{file.name} line 3" in project.stderr
    assert len(project.calls()) == unbroken[1] + 2


def test_two_runs_share_a_store_and_export_each_trial_once(project, unbroken, cli_json):
    slow = os.environ | {"PAUSE": "0.005"}
    processes = [project.start("--store", project.store, env=slow) for _ in range(2)]
    assert [project.finish(process) for process in processes] == [unbroken[0]] * 2
    table = project.folder / "table.csv"
    assert cli_json("export", project.store, "--output", table)[1]["rows"] == 21 * 10
    code, checked = cli_json("check", table, "--bound", "d/n", "--value", "value")
    assert (code, checked["warnings"]) == (0, [])
    assert checked["constant"] == pytest.approx(unbroken[0]["constant"])


def one_over_n(scale):
    claim = bk.Claim("c", at_most="1/n")
    claim.experiment(n=[1, 10, 100], exact=True)(lambda n: np.inf if n == 100 else scale / n)
    return claim


def test_export_leaves_out_the_numbers_of_earlier_code(tmp_path, cli_json):
    for scale in (1.0, 2.0):
        one_over_n(scale).verify(store=tmp_path)
    _, latest = cli_json("export", tmp_path)
    assert set(latest["columns"]["value"]) == {2.0, 0.2, "inf"}
    assert "--stale" in latest["warnings"][0]
    assert cli_json("export", tmp_path, "--stale")[1]["rows"] == 6


def test_a_store_of_a_newer_format_is_refused_untouched(tmp_path, cli):
    marker = tmp_path / "boundkit-store.json"
    marker.write_text('{"format": 2}')
    with pytest.raises(bk.BoundkitError, match="store format 2"):
        one_over_n(1.0).verify(store=tmp_path)
    assert cli("export", tmp_path).exit_code == 2
    assert (list(tmp_path.iterdir()), marker.read_text()) == ([marker], '{"format": 2}')


def test_a_damaged_marker_is_reported_and_costs_no_record(tmp_path, caplog):
    one_over_n(1.0).verify(store=tmp_path)
    (tmp_path / "boundkit-store.json").write_text("{")
    one_over_n(1.0).verify(store=tmp_path)
    assert "was damaged" in caplog.text
    assert len(list(tmp_path.glob("*/*.jsonl"))) == 1


def test_a_store_of_format_1_opens_whole(tmp_path, cli_json):
    _, exported = cli_json("export", FORMAT_1, "--output", tmp_path / "table.csv")
    table = read_table(tmp_path / "table.csv")
    assert (exported["rows"], exported["warnings"]) == (3, [])
    rows = zip(*(table.numbers(name) for name in ("n", "value", "half")), strict=True)
    assert sorted(rows) == [(1, 3, 0.5), (10, 0.3, 5), (100, np.inf, 50)]
