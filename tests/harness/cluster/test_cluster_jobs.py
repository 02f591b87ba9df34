"""A job on a cluster gives what a local job gives."""

import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path

import pytest
from badline.audio.support.downloads import model_file
from badline.audio.support.errors import BadlineError
from badline.audio.voices.piper import REPOSITORY, repository_path
from badline.harness import generate, keep, run
from badline.harness.calls.plan import make_plan
from badline.harness.cluster import calls_on_cluster, clips_on_cluster
from badline.harness.config.settings import load_settings
from badline.harness.demo_agents.factory import BANK

pytestmark = pytest.mark.slow

LISTENER = "audio:agent/bot.py:listen"
OWN_SOUNDS = {"noise": "noises", "room": "none,room.wav", "burst": "bang.wav", "snr": "30,5"}


@pytest.fixture(scope="module")
def cluster(empty_cluster):
    empty_cluster.log = empty_cluster.folder / "calls"
    empty_cluster.steady = empty_cluster.add_worker(AGENT_KEY="the worker's", CALL_LOG=str(empty_cluster.log))
    return empty_cluster


@pytest.fixture
def address(cluster):
    cluster.wait_for(1)
    return cluster.address


def audio_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*.wav")}


def assert_same_run(remote, local):
    def comparable(finished):
        results = sorted((result.model_dump(exclude={"seconds"}) for result in finished.results), key=lambda r: r["id"])
        return results, finished.summary.model_dump(exclude={"started", "seconds"})

    assert comparable(remote) == comparable(local)
    assert audio_in(remote.folder) == audio_in(local.folder)


def killing(cluster, worker, when, job):
    """The job's result, with the worker killed as soon as `when` holds."""

    def kill():
        try:
            cluster.wait_until(when)
        finally:
            worker.kill()

    with ThreadPoolExecutor(1) as pool:
        killed = pool.submit(kill)
        finished = job()
        killed.result()
    assert worker.wait() == -signal.SIGKILL
    return finished


def test_a_weakness_is_judged_as_it_is_here(address, project):
    shutil.copytree(Path(__file__).parents[2] / "formats" / "v3", "calls")
    remote = run("calls", LISTENER, "remote", cluster=address, callers=2)
    assert remote.summary.gate[0].measure == "max_rate"
    assert_same_run(remote, run("calls", LISTENER, "local", callers=2))


def test_generate_survives_a_killed_worker(cluster, project):
    marker = cluster.folder / "rendering"
    # Its second clip never ends, so it dies with work both finished and in hand.
    stall = f"""
import itertools, pathlib, time
from badline.harness.calls.clip_renderer import ClipRenderer

clip, number = ClipRenderer.clip, itertools.count(1)

def stalling(*arguments):
    if next(number) == 2:
        pathlib.Path({str(marker)!r}).touch()
        time.sleep(60)
    return clip(*arguments)

ClipRenderer.clip = stalling
"""
    doomed, options = cluster.add_worker(stall), OWN_SOUNDS | {"stems": True}
    generate("suite.csv", "local", **options)
    cluster.wait_for(2)

    killing(cluster, doomed, marker.exists, lambda: generate("suite.csv", "remote", cluster=cluster.address, **options))

    assert (len(audio_in("remote/audio")), len(audio_in("remote/stems"))) == (16, 32)
    assert audio_in("remote") == audio_in("local")
    assert Path("remote/manifest.jsonl").read_bytes() == Path("local/manifest.jsonl").read_bytes()


def test_run_survives_a_killed_worker(cluster, project):
    marker = cluster.folder / "calling"
    doomed = cluster.add_worker(DOOMED=str(marker))
    local = run("suite.csv", LISTENER, "local", **OWN_SOUNDS)
    cluster.wait_for(2)

    def mid_run():
        return marker.exists() and len(audio_in("remote/audio")) >= 4

    remote = killing(
        cluster, doomed, mid_run, lambda: run("suite.csv", LISTENER, "remote", cluster=cluster.address, **OWN_SOUNDS)
    )

    assert {result.outcome for result in remote.results} == {"pass", "wrong"}
    assert any(result.control for result in remote.results)
    assert_same_run(remote, local)
    assert not list(cluster.steady.home.rglob("badline-*")), "the job's files are cleared"


def test_workers_judge_by_the_locale(address, project):
    Path("dates.py").write_text("def reply(heard): return {'slots': {'date': '1980-04-03'}}")
    Path("born.csv").write_text("text,slot.date\nThe third of April,03/04/1980\n")
    assert run("born.csv", "dates.py:reply", "remote", cluster=address, text_only=True, locale="en-GB").passed


def test_workers_ask_the_language_model(address, project, scripted_llm):
    Path("goal.yaml").write_text("- {goal: Ask for your balance., intent: balance}")
    server = scripted_llm({"say": "My balance, please."}, {"say": "Goodbye."})
    (result,) = run(
        "goal.yaml", "agent/bot.py:reply", "remote", cluster=address, text_only=True, llm=server.url, llm_cache=False
    ).results
    assert (result.text, result.outcome) == ("My balance, please.", "pass")


def test_stored_clips_travel_and_outlive_their_noise(address, project):
    generate("suite.csv", "clips", noise="noises", snr="30,5")
    shutil.rmtree("noises")
    assert_same_run(run("clips", LISTENER, "remote", cluster=address), run("clips", LISTENER, "local"))


def test_a_piper_file_and_a_definition_travel_and_the_worker_recognises(address, project):
    voice = repository_path("en_US-john-medium")
    for suffix in ("", ".json"):
        Path(f"mine.onnx{suffix}").symlink_to(model_file(REPOSITORY, voice + suffix))
    shutil.copy(BANK, "bank.yaml")
    Path("spoken.csv").write_text("text\nwhat is my balance\n")
    options = {"voice": "piper:mine.onnx", "snr": "20"}

    remote = run("spoken.csv", "bank.yaml", "remote", cluster=address, **options)

    assert remote.summary.agent == "bank.yaml"
    assert "balance" in remote.results[0].heard.lower()
    assert_same_run(remote, run("spoken.csv", "bank.yaml", "local", **options))


def test_keys_are_the_workers_own_and_each_call_is_made_once(cluster, address, project, monkeypatch):
    monkeypatch.setenv("AGENT_KEY", "the client's")
    monkeypatch.chdir("agent")
    Path("suite.csv").write_text("text,intent\nmy balance,balance\nmy card,card\n")
    cluster.log.write_text("")

    remote = run("suite.csv", "bot:reply", "remote", cluster=address, text_only=True, repeat=3)

    assert remote.summary.agent == "bot:reply"
    assert {result.reply for result in remote.results} == {"the worker's"}
    assert len(cluster.log.read_text().splitlines()) == len(remote.results)


def test_a_resumed_job_repeats_no_control_and_no_failure(address, project):
    options = {"suite": "suite.csv", "noise": "noises", "snr": "5"}
    local = list(run(agent=LISTENER, out="local", **options).results)
    control, failure = (next(result for result in local if result.control == wanted) for wanted in (True, False))
    unexplained = failure.model_copy(update={"cause": "unknown", "reason": "as it was first made"})
    settings = load_settings(options | {"cluster": address})

    with calls_on_cluster(settings, LISTENER, make_plan(settings).calls, Path("remote")) as job:
        resumed = {result.id: result for result in job.results([control, unexplained])}

    assert resumed.keys() == {result.id for result in local} - {control.id}
    assert (resumed[failure.id].reason, resumed[failure.id].cause) == (unexplained.reason, failure.cause)


def test_an_expectation_that_no_call_shows_stops_the_job(address, project):
    with pytest.raises(BadlineError) as local:
        run("suite.csv", "agent/bot.py:plain", "local", text_only=True)
    with pytest.raises(type(local.value), match="intent"):
        run("suite.csv", "agent/bot.py:plain", "remote", text_only=True, cluster=address)


def test_a_bad_agent_is_refused_on_entering_in_the_users_words(address, project):
    with (
        pytest.raises(BadlineError, match=r'^agent/bot.py: there is nothing called "replay".*worker at tcp://127'),
        calls_on_cluster(load_settings({"cluster": address}), "agent/bot.py:replay", [], Path("out")),
    ):
        pass
    assert not Path("out").exists()


def test_an_endless_list_is_read_only_a_little_ahead(address, project):
    settings, taken = load_settings({"suite": "suite.csv", "cluster": address, "snr": "clean"}), count()
    call = next(iter(make_plan(settings).calls))

    entries = clips_on_cluster(settings, (call for _ in taken), Path("out"))
    assert all(Path("out", entry.audio_filepath).is_file() for entry in islice(entries, 5))
    entries.close()

    assert next(taken) <= 5 + 2


def test_a_kept_whole_call_says_its_old_and_new_lines_on_a_worker(address, project):
    Path("whole.csv").write_text("text,fact.pin,fact.date of birth,intent\nMy balance.,2580,03/04/1980,balance")
    Path("asking.py").write_text(
        "class Pin:\n"
        "    questions = ['What is your PIN?']\n"
        "    def __call__(self, samples, rate):\n"
        "        text, *self.questions = [*self.questions, 'Goodbye.']\n"
        "        return {'text': text, 'intent': 'transfer'}\n"
        "class Both(Pin):\n"
        "    questions = ['What is your date of birth?', 'What is your PIN?']\n"
    )
    keep(run("whole.csv", "audio:asking.py:Pin", "first", noise="noises", snr=30, locale="en-GB"), "kept")
    shutil.rmtree("noises")
    remote = run("kept", "audio:asking.py:Both", "remote", cluster=address)
    assert [turn.line for turn in remote.results[0].turns] == ["turn1", "date-of-birth-1", "pin-1"]
    assert_same_run(remote, run("kept", "audio:asking.py:Both", "local"))


def test_finer_causes_are_found_as_in_a_local_job(address, project):
    Path("spoken.csv").write_text("text,intent\nMy name is Siobhan Mkhize,named\n")
    Path("names.py").write_text("def reply(text): return {'intent': 'named' if 'Mkhize' in text else 'other'}")
    options = {"voice": "piper:en_US-john-medium", "snr": "clean"}

    remote = run("spoken.csv", "names.py:reply", "remote", cluster=address, **options)

    assert (remote.results[0].cause, remote.results[0].finer_cause) == ("speech", "any_caller")
    assert_same_run(remote, run("spoken.csv", "names.py:reply", "local", **options))
