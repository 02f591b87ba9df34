"""Clusters that cannot do the job. The tests share a scheduler, and the last one kills it."""

import socket
import sys
from pathlib import Path

import pytest
from badline.audio.support.errors import BadlineError
from badline.harness import generate, run
from badline.harness.calls.plan import make_plan
from badline.harness.cluster import calls_on_cluster, connection, versions
from badline.harness.config.settings import load_settings

pytestmark = pytest.mark.slow


@pytest.fixture
def dead_address():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"tcp://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(connection, "CONNECT_SECONDS", 1)


def text_run(address):
    settings = load_settings({"suite": "suite.csv", "cluster": address, "text_only": True, "repeat": 50})
    return calls_on_cluster(settings, "agent/bot.py:reply", make_plan(settings).calls, Path("out"))


def test_without_dask(project, dead_address, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BadlineError, match=r'pip install "\.\[cluster\]"'):
        generate("suite.csv", "out", cluster=dead_address)


def test_what_cannot_travel(project, dead_address):
    with pytest.raises(BadlineError, match=r"the agent <lambda> is an object in this process.*bot\.py:reply"):
        run("suite.csv", lambda text: text, "out", cluster=dead_address)
    for asr in ("noises", "whisper:noises@15"):
        with pytest.raises(BadlineError, match='the recogniser in the folder "noises" cannot be sent'):
            run("suite.csv", "demo-bank", "out", cluster=dead_address, asr=asr)


def test_no_scheduler(dask, project, dead_address, impatient):
    with pytest.raises(BadlineError, match=f"no Dask scheduler answers at {dead_address}"):
        run("suite.csv", "demo-bank", "out", cluster=dead_address)
    with pytest.raises(BadlineError, match="cannot be used as an address"):
        run("suite.csv", "demo-bank", "out", cluster=dead_address.replace("tcp", "tpc"))
    assert not Path("out").exists()


def test_no_workers(empty_cluster, project, impatient):
    empty_cluster.wait_for(0)
    with pytest.raises(BadlineError, match=f"has no workers. Start some with: dask worker {empty_cluster.address}"):
        run("suite.csv", "demo-bank", "out", cluster=empty_cluster.address)


def test_another_version_on_a_worker(empty_cluster, project, tmp_path):
    record = tmp_path / "old" / "badline-0.0.1.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text("Name: badline\nVersion: 0.0.1\n")
    worker = empty_cluster.add_worker(PYTHONPATH=str(record.parent))
    try:
        empty_cluster.wait_for(1)
        with pytest.raises(BadlineError, match=r"the worker at tcp://127.* has badline 0\.0\.1, and this job needs"):
            run("suite.csv", "demo-bank", "out", cluster=empty_cluster.address)
    finally:
        worker.kill()
        empty_cluster.wait_for(0)


def test_other_source_under_the_same_version_then_losing_every_worker(empty_cluster, project, monkeypatch):
    worker = empty_cluster.add_worker()
    empty_cluster.wait_for(1)
    with monkeypatch.context() as patch:
        patch.setattr(versions, "SOURCE", (Path(__file__),))
        with pytest.raises(BadlineError, match=r"has badline \S+ \(source \w+\), and this job needs"):
            run("suite.csv", "demo-bank", "out", cluster=empty_cluster.address)

    monkeypatch.setattr(connection, "REPLACEMENT_SECONDS", 1)
    with (
        pytest.raises(BadlineError, match=r"has had no workers for 1 s.*--resume"),
        text_run(empty_cluster.address) as job,
    ):
        for _ in job.results():
            worker.kill()


def test_losing_the_scheduler(empty_cluster, project):
    empty_cluster.add_worker()
    empty_cluster.wait_for(1)
    with pytest.raises(BadlineError, match=r"scheduler .* was lost.*--resume"), text_run(empty_cluster.address) as job:
        for _ in job.results():
            empty_cluster.scheduler.kill()
