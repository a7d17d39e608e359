"""A release's random streams and stores serve every later release."""

import json
import platform
import shutil
from pathlib import Path

import numpy as np
import pytest

import boundkit as bk
from boundkit.running.blocks import Job, TrialBlock

HERE = Path(__file__).parent


def test_a_block_has_the_random_numbers_that_it_always_had():
    job = Job("claim", "experiment", lambda n, trials, rng: rng.random(trials), 7)
    drawn = job.run(TrialBlock({"n": 10}, 1, 2, 3))["value"]
    assert drawn.tolist() == [0.991200818651988, 0.34135031144033434, 0.9000774908579202]


@pytest.mark.parametrize(
    ("id", "constant"), [("mean-error", 512.5005002713614), ("estimated-risk", 506.66312142328286)]
)
def test_a_format_1_store_is_resumed_and_nothing_is_measured_again(
    id, constant, tmp_path, monkeypatch
):
    store = shutil.copytree(HERE / "store-format-1", tmp_path / "store")
    versions = json.loads(next(store.glob("*/*.jsonl")).read_text().splitlines()[0])["versions"]
    same_python = versions["python"].split(".")[:2] == list(platform.python_version_tuple()[:2])
    if not same_python or versions["numpy"] != np.__version__:
        pytest.skip("under another Python or NumPy, a store is rightly measured again")
    claim = bk.claim(f"{HERE / 'stored_claims.py'}::{id}")
    monkeypatch.setenv("MEASURING_IS_AN_ERROR", "1")
    assert claim.verify(store=store).constant == pytest.approx(constant, rel=1e-12)
    with pytest.raises(bk.BoundkitError, match="AssertionError"):
        claim.verify(store=store, rng=1)
