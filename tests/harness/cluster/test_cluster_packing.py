"""What is sent to a worker. None of this needs Dask."""

import pickle
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from badline.audio.support.errors import BadlineError
from badline.harness.calls.plan import make_plan
from badline.harness.cluster import agent_files, protocol, versions
from badline.harness.cluster import shared_files as shared
from badline.harness.cluster import worker_state as worker_state
from badline.harness.cluster.agent_files import pack_agent
from badline.harness.cluster.packed_call import Packer
from badline.harness.cluster.tasks import make_clips
from badline.harness.config.settings import load_settings


@pytest.fixture
def worker(tmp_path):
    return SimpleNamespace(address="here", local_directory=tmp_path, state=SimpleNamespace(nthreads=1))


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(content)


def test_an_agent_takes_its_modules_and_no_other_file(project):
    write(
        {
            "agent/ears.py": "import tools.sums\nfrom shared import x\nimport json",
            "agent/tools/sums.py": "",
            "agent/plugin.py": "import unused",
            "agent/unused/big.py": "",
            "agent/.env": "KEY=1",
            "agent/tools/credentials.json": "{}",
            "shared.py": "x = 1",
            "other.py": "",
        }
    )
    sent = pack_agent("agent/bot.py:reply").shared.files
    assert set(sent) == {"bot.py", "ears.py", "plugin.py", "tools/sums.py", "shared.py"}


def test_an_agent_in_a_package_takes_the_package(project):
    write({"agent/__init__.py": "", "agent/inner/deep.py": ""})
    for spec in ("agent/bot.py:reply", "agent.bot:reply"):
        agent = pack_agent(f"audio:{spec}")
        assert set(agent.shared.files) == {f"agent/{name}.py" for name in ("__init__", "bot", "ears", "inner/deep")}
        assert agent.spec_at(Path("there", agent.shared.main)) == "audio:there/agent/bot.py:reply"


@pytest.mark.parametrize("spec", ["installed.bot:reply", "demo-bank", "http://127.0.0.1/a.yaml", "sip:a@127.0.0.1"])
def test_other_agents_take_nothing(project, spec):
    assert pack_agent(spec).shared is None


@pytest.mark.parametrize("limit", ["MOST_MODULES", "MOST_MODULE_BYTES"])
def test_an_agent_over_the_limit_is_refused(project, monkeypatch, limit):
    monkeypatch.setattr(agent_files, limit, 1)
    with pytest.raises(BadlineError, match=r"agent/bot\.py and the modules beside it are over the limit"):
        pack_agent("agent/bot.py:reply")


def test_a_packed_call_and_its_shared_files_are_all_that_a_worker_needs(project, worker, monkeypatch):
    monkeypatch.setattr(shared, "CHUNK_BYTES", 1000)
    monkeypatch.setenv("BADLINE_CACHE_MB", "0")
    settings = load_settings({"suite": "suite.csv", "noise": "noises", "room": "room.wav", "burst": "bang.wav"})
    call, place = next(iter(make_plan(settings).calls)), worker_state.WorkerState(worker)
    expected = call.source.clip("turn1", call.case.turns[0]).wav
    packed = pickle.loads(pickle.dumps(Packer().pack(call)))
    assert len(packed.shared["noise"].files) == 1
    for item in packed.shared.values():
        for chunk in item.chunks():
            place.receive(item.key, *chunk)
    shutil.rmtree(project)

    made = make_clips(place, worker_state.Job(settings), packed)

    assert (made.value.id, made.value.recipe) == (call.id, call.recipe)
    assert list(made.files.values()) == [expected]


def test_a_fault_in_a_copy_names_the_users_file(project, worker):
    settings = load_settings({"suite": "suite.csv"})
    call = next(iter(make_plan(settings).calls))
    Path("one.wav").write_text("not audio")
    with pytest.raises(BadlineError, match=f"^{project / 'one.wav'}: this is not audio"):
        make_clips(worker_state.WorkerState(worker), worker_state.Job(settings), Packer().pack(call))


def test_an_edition_covers_all_the_source():
    assert all((folder / "__init__.py").is_file() for folder in versions.SOURCE)


def test_a_worker_that_joins_late_checks_the_version_before_unpickling(worker):
    assert "this job needs 9.9" in str(protocol.perform("9.9", b"unreadable", worker))


def test_a_job_whose_client_has_gone_is_cleared(worker, monkeypatch):
    monkeypatch.setattr(worker_state, "IDLE_SECONDS", 0.01)
    with worker_state.worker_state("job", worker) as place:
        assert place.folder.is_dir()
    place.expiry.join(10)
    assert not place.folder.exists()
