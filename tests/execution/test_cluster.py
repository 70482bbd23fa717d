import os
import subprocess
import sys
from functools import partial

import polars as pl
import pytest
from toy_learner import SuffixLearner, toy_language

from wuglab.errors import WuglabError
from wuglab.execution import Pool, cluster
from wuglab.scoring.crossvalidation import Design, Plan
from wuglab.scoring.wug_test import fit_fold

distributed = pytest.importorskip("distributed")


@pytest.fixture
def local():
    """A scheduler on loopback, with no workers."""
    with distributed.LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        scheduler_port=0,
        protocol="tcp",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    ) as started:
        yield started


@pytest.fixture
def workers(local, tmp_path):
    """Two worker processes, each in an empty folder of its own."""
    command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address]
    command += ["--host=127.0.0.1", "--nthreads=2", "--no-nanny", "--no-dashboard"]
    command += ["--dashboard-address=127.0.0.1:0"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    started = []
    for name in "ab":
        (tmp_path / name).mkdir()
        started.append(subprocess.Popen(command, cwd=tmp_path / name, env=environment))
    yield started
    for worker in started:
        worker.kill()
        worker.wait()


def test_a_cluster_that_loses_a_worker_midway_gives_the_local_result(local, workers, tmp_path, monkeypatch):
    calls = Plan(
        toy_language().with_columns(pos=pl.lit("V")), Design(SuffixLearner(), derived="keep")
    ).calls()

    def die_once(note, *arguments):
        if not note.exists():
            note.touch()
            os._exit(9)
        return fit_fold(*arguments)

    with Pool(scheduler=local.scheduler_address) as pool:
        risky = [*calls[:5], partial(die_once, tmp_path / "died", *calls[5].args), *calls[6:]]
        results = pool.run(risky, "", tmp_path / "fits")
        monkeypatch.setattr(cluster, "source_version", lambda modules: "another release")
        with pytest.raises(WuglabError, match="another version"):
            pool.run(calls[:1], "")

    assert {worker.poll() for worker in workers} == {9, None}
    assert all(result.equals(call()) for result, call in zip(results, calls, strict=True))
    assert len(list((tmp_path / "fits").iterdir())) == len(calls)


def test_an_address_that_is_none_gets_a_plain_message():
    with pytest.raises(WuglabError, match="No Dask scheduler answers"):
        Pool(scheduler="pigeon://127.0.0.1")


def test_a_scheduler_that_goes_away_gets_a_plain_message(local):
    def items():
        yield 1
        local.close()

    with Pool(scheduler=local.scheduler_address) as pool, pytest.raises(WuglabError, match="went away"):
        list(pool.map(abs, items()))
