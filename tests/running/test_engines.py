import functools
import json
import os
import subprocess
import sys
import threading
import time
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import boundkit as bk
from boundkit.running.shipping import pack

EXAMPLE = Path(__file__).parents[2] / "examples" / "claims.py"


def test_two_workers_give_the_numbers_of_one(project, unbroken):
    process = project.start("--jobs", 2)
    assert project.finish(process) == unbroken[0]
    assert str(process.pid) not in project.calls()


def test_an_audit_is_the_same_on_two_workers(tmp_path):
    def audited(jobs):
        claims = [bk.claim(f"{EXAMPLE}::{id}") for id in ("mean-error", "square-is-monotone")]
        claims += [bk.claim("lemma-B.2"), bk.claim("proposition-I.2")]
        data = bk.audit(claims, budget="quick", jobs=jobs, store=tmp_path / str(jobs)).to_dict()
        return json.loads(json.dumps(data), object_hook=lambda found: found | {"seconds": None})

    assert audited(2) == audited(1)


def many_experiments(fourth):
    claim = bk.Claim("several", at_most="1/n")
    for name, draw in zip("abcd", [np.abs, np.square, np.exp, fourth], strict=True):
        measure = functools.partial(lambda f, n, trials, rng: f(rng.random(trials)) / n, draw)
        claim.experiment(n=bk.sweep(10, 10**4), name=name)(measure)
    claim.derivation("step", "1/(n + 1)")
    return claim


def test_workers_that_take_whole_experiments_give_the_numbers_of_one():
    def verified(jobs):
        data = many_experiments(np.cos).verify(budget="quick", jobs=jobs).to_dict()
        return json.loads(json.dumps(data), object_hook=lambda found: found | {"seconds": None})

    assert verified(2) == verified(1)


@pytest.mark.parametrize(
    ("fault", "message"),
    [(lambda _: 1 / 0, "ZeroDivisionError"), (lambda _: os._exit(1), "'d'.*ended a worker")],
)
def test_a_fault_in_one_of_many_experiments_is_named(fault, message):
    with pytest.raises(bk.BoundkitError, match=message):
        many_experiments(fault).verify(budget="quick", jobs=2)


def test_helpers_that_functools_made_can_be_sent():
    @functools.singledispatch
    def depth(item):
        return 0

    depth.register(list, lambda item: 1 + depth(item[0]))

    class Model:
        @functools.cached_property
        def layers(self):
            return [[depth]]

    assert pack(lambda: depth(Model().layers)).open()() == 2


def test_an_error_on_a_worker_reaches_the_user_as_a_message(project):
    (project.folder / "neighbour.py").write_text("def draw(d, trials, rng):\n    return 1 / 0\n")
    assert "raised ZeroDivisionError at n = " in project.run("--jobs", 2)["error"]


@pytest.fixture
def cluster(tmp_path_factory):
    """A scheduler and two workers on loopback, in a folder that lacks the user's files."""
    pytest.importorskip("distributed")
    folder = tmp_path_factory.mktemp("cluster")
    contact = folder / "scheduler.json"
    shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *shared, "--scheduler-file", contact]
        environment = os.environ | {"PAUSE": "0.05"}
        return subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL)

    scheduler = start("scheduler", "--port", "0")
    workers = [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
    try:
        from distributed import Client

        with Client(scheduler_file=str(contact), timeout=90, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=90)
        yield json.loads(contact.read_text())["address"], workers
    finally:
        for process in (*workers, scheduler):
            process.kill()
            process.wait()


def test_a_cluster_that_loses_a_worker_gives_the_same_numbers(project, unbroken, cluster):
    address, (doomed, survivor) = cluster
    process = project.start("--scheduler", address)
    while str(doomed.pid) not in project.calls():
        project.wait_for_calls(len(project.calls()) + 10, process)
    doomed.kill()
    assert project.finish(process) == unbroken[0]
    calls = Counter(project.calls())
    assert calls.keys() == {str(doomed.pid), str(survivor.pid)}
    assert calls[str(doomed.pid)] < calls[str(survivor.pid)]


def test_a_cluster_that_loses_its_last_worker_gives_up(project, cluster, monkeypatch, caplog):
    address, workers = cluster
    monkeypatch.setattr("boundkit.running.cluster.PATIENCE_SECONDS", 3)

    def kill_the_workers():
        while not project.calls():
            time.sleep(0.01)
        for worker in workers:
            worker.kill()

    threading.Thread(target=kill_the_workers, daemon=True).start()
    with pytest.raises(bk.BoundkitError, match="has no workers"):
        bk.claim(f"{project.folder / 'mine.py'}::claim").verify(scheduler=address)
    assert "waiting" in caplog.text
