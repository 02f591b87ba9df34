"""A job that is stopped and resumed must leave the folder that an unbroken one does."""

import errno
import itertools
import resource
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from badline.harness import BadlineError, compare, load_run, run
from badline.harness.jobs.out_folder import claimed
from badline.harness.records.journal import Journal
from badline.harness.records.results import Result

KILL, CTRL_C, TERM = signal.SIGKILL, signal.SIGINT, signal.SIGTERM


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "stops"),
    [
        ("generate", [(KILL, "job.json", 1), (CTRL_C, "audio/*", 2), (KILL, "stems/*", 4), (KILL, "manifest.csv", 1)]),
        ("run", [(KILL, "*control*", 1), (CTRL_C, "audio/*", 4), (KILL, "audio/*", 4), (KILL, "report.html", 1)]),
        ("evolve", [(CTRL_C, "audio/*", 3), (TERM, "audio/*", 2), (KILL, "audio/*", 4)]),
    ],
)
def test_real_signals_lose_and_double_nothing(project, command, stops):
    project.do(command, "unbroken")
    calls = project.calls_taken()
    for point in stops:
        project.stop(project.arguments(command), *point)
    project.do(command, resume=True, workers=2)
    assert project.content("out") == project.content("unbroken")
    # Only a call that was in hand at a kill reaches the agent again.
    assert calls <= project.calls_taken() <= calls + sum(point[0] == KILL for point in stops)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["generate", "run"])
def test_a_disk_that_fills_at_any_write(project, command, monkeypatch):
    Path("suite.csv").write_text("text,audio,intent\nhello,one.wav,balance\n")
    in_text = {"agent": lambda heard: {"intent": "pay"}, "text_only": True, "snr": None, "noise": None}
    options = in_text if command == "run" else {"snr": 5}
    project.do(command, "unbroken", **options)
    replace = Path.replace
    for room in itertools.count():
        out, writes = f"out-{room}", itertools.count()

        def filling(path, target, out=out, writes=writes, room=room):
            if out in Path(target).parts and next(writes) >= room:
                raise OSError(errno.ENOSPC, "No space left on device")
            return replace(path, target)

        with monkeypatch.context() as full:
            full.setattr(Path, "replace", filling)
            try:
                project.do(command, out, **options)
                break
            except (OSError, BadlineError) as error:
                assert "No space" in str(error)
        project.do(command, out, resume=True, **options)
        assert project.content(out) == project.content("unbroken"), room
    assert room > 8


@pytest.mark.slow
def test_a_real_full_disk(project):
    mount = "mkdir -p disk && mount -t tmpfs -o size=140k tmpfs disk"
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "sh", "-c", mount]).returncode:
        pytest.skip("needs a mount namespace, for a tiny disk of its own")
    project.do("run", "unbroken")
    job = shlex.join([sys.executable, "-m", "badline.harness.cli", *project.arguments("run", "disk/out")])
    script = f"{mount} && {job}; test $? = 2 && cp -a disk/out out"
    done = subprocess.run(["unshare", "-rm", "sh", "-c", script], capture_output=True, text=True)
    assert done.returncode == 0 and "No space left" in done.stderr and "--resume" in done.stderr, done.stderr
    assert Path("out/results.jsonl").read_text()
    project.do("run", resume=True)
    assert project.content("out") == project.content("unbroken")


def test_half_a_line_is_never_followed_by_another(tmp_path):
    path, limits = tmp_path / "results.jsonl", resource.getrlimit(resource.RLIMIT_FSIZE)
    one, two = (Result(id=name, clip=name, case=name, text="", outcome="pass", recipe=None) for name in "ab")
    append = Journal(Result, path, 1).append
    append(one)
    resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size + 50, limits[1]))
    try:
        with pytest.raises(OSError, match=r"results\.jsonl"):
            append(two)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    append(two)
    with path.open("a") as file:
        file.write('{"left by a kill')
    assert Journal(Result, path, 1).latest() == [one, two]


@pytest.mark.slow
def test_a_failure_whose_control_was_cut_off_gets_its_cause_and_no_second_chance(project, monkeypatch):
    project.do("run", "unbroken")
    calls = project.calls_taken()

    def gone(*arguments, **options):
        raise BadlineError("The agent has gone.")

    with monkeypatch.context() as broken, pytest.raises(BadlineError, match="has gone"):
        broken.setattr("badline.harness.calls.runner.Runner.call_once", gone)
        project.do("run")
    assert load_run("out").summary.causes == {"unknown": 1}
    project.do("run", resume=True)
    assert (project.content("out"), project.calls_taken()) == (project.content("unbroken"), calls)


@pytest.mark.slow
def test_changed_inputs_are_refused_by_name_and_nothing_is_touched(project):
    project.do("run")
    before = project.content("out")
    shutil.copy("bot.py", "other.py")
    for options, name in (
        ({"snr": "20,10"}, r"option snr has changed .*\(it was 20,10,5\)"),
        ({"shard": "1/2"}, "option shard"),
        ({"http": {"headers": {"key": "secret"}}}, "option http has changed since the job in out began. "),
        ({"agent": "audio:other.py:reply"}, r"the agent has changed .*bot\.py"),
    ):
        with pytest.raises(BadlineError, match=name):
            project.do("run", resume=True, **options)
    with pytest.raises(BadlineError, match=r"the command has changed .*\(it was run\)"):
        project.do("generate", resume=True)
    for file, edit, name in (
        ("suite.csv", lambda old: old.replace(b"bill", b"rent"), "the suite"),
        ("one.wav", lambda old: old[:-2] + b"\1\1", r"content of one\.wav"),
        ("hiss.wav", lambda old: old[:-2] + b"\1\1", r"content of hiss\.wav"),
        ("bot.py", lambda old: old + b"\n", "file or query of the agent"),
    ):
        old = Path(file).read_bytes()
        Path(file).write_bytes(edit(old))
        with pytest.raises(BadlineError, match=name):
            project.do("run", resume=True)
        Path(file).write_bytes(old)
    assert project.content("out") == before


@pytest.mark.slow
def test_a_changed_recogniser_is_refused(project, serve):
    first, second = (f"{serve({'text': 'hello'}).url}/v1" for _ in range(2))
    project.do("run", agent=lambda heard: heard, asr=first, snr=20)
    with pytest.raises(BadlineError, match="the recogniser has changed"):
        project.do("run", agent=lambda heard: heard, asr=second, snr=20, resume=True)


def test_a_run_that_could_not_be_judged_is_not_carried_on(project):
    options = {"agent": lambda heard: "Done.", "out": "out", "text_only": True}
    with pytest.raises(BadlineError, match="intents:"):
        run("suite.csv", **options)
    with pytest.raises(BadlineError, match="--overwrite"):
        run("suite.csv", resume=True, **options)


def test_a_lost_clip_is_made_again_and_half_a_folder_is_not_played(project):
    def interrupt(done, total):
        if done == 4:
            raise KeyboardInterrupt

    project.do("generate", "unbroken")
    with pytest.raises(KeyboardInterrupt):
        project.do("generate", progress=interrupt)
    with pytest.raises(BadlineError, match="did not finish"):
        run("out", "audio:bot.py:reply", "played")
    next(Path("out/audio").iterdir()).write_bytes(b"")
    counts = []
    project.do("generate", resume=True, progress=lambda *count: counts.append(count))
    assert (counts[0], counts[-1], project.content("out")) == ((3, 9), (9, 9), project.content("unbroken"))


@pytest.mark.slow
def test_two_jobs_cannot_write_one_folder(project):
    old = project.do("run", "old")

    def intrude(done, total):
        if done == 1:
            for options in ({}, {"resume": True}, {"overwrite": True}):
                with pytest.raises(BadlineError, match="another job is writing out"):
                    project.do("run", **options)
            with pytest.raises(BadlineError, match="another job is writing out"):
                compare(old, old, "out", overwrite=True)

    project.do("run", progress=intrude)
    assert project.content("out") == project.content("old")
    # As for a job that found the folder empty, and was slow to load its models.
    with pytest.raises(BadlineError, match="is not empty"), claimed(Path("out"), ["audio"], overwrite=False):
        pass
