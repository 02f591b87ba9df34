import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from badline.harness import BadlineError, load_run, merge, run
from badline.harness.config.sharding import Shard


def shards(project, command, total, **options):
    return [project.do(command, f"{n}of{total}", shard=f"{n}/{total}", **options) for n in range(1, total + 1)]


@pytest.mark.slow
@pytest.mark.parametrize(("command", "options"), [("generate", {}), ("run", {"repeat": 2})])
def test_merged_shards_equal_the_whole_job_though_one_is_empty(project, command, options):
    project.do(command, "whole", **options)
    calls = project.calls_taken()
    parts = shards(project, command, 4, **options)
    assert sum(bool(part.entries if command == "generate" else part.results) for part in parts) in (2, 3)
    merge([part.folder for part in reversed(parts)], "merged")
    assert (project.content("merged"), project.calls_taken()) == (project.content("whole"), calls)


@pytest.mark.slow
def test_the_gate_is_judged_on_the_whole(project):
    parts = shards(project, "run", 4)
    assert {part.summary.verdict for part in parts} == {"pass", "fail"}
    command = [sys.executable, "-m", "badline.harness.cli", "merge", *(part.folder for part in parts), "--out", "all"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, load_run("all").summary.overall.calls) == (0, 9), done.stderr


@pytest.mark.slow
def test_shards_that_do_not_make_a_whole_are_refused_by_name(project):
    shards(project, "generate", 2)
    project.do("generate", "seeded", shard="2/2", seed=7)
    project.do("generate", "third", shard="2/3")
    project.do("generate", "whole")
    project.do("run", "played", shard="2/2")
    shutil.copytree("1of2", "again")

    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        project.do("generate", "stopped", shard="2/2", progress=interrupt)
    for others, message in (
        ([], "missing: 2/2"),
        (["2of2", "again"], "1of2 and again are both shard 1/2"),
        (["seeded"], r"seeded: the option seed differs from that of 1of2 \(0\)"),
        (["third"], "number of shards"),
        (["played"], "the command differs"),
        (["whole"], "whole: this is not a shard"),
        (["stopped"], "shard 2/2 did not finish.*--resume"),
    ):
        with pytest.raises(BadlineError, match=message):
            merge(["1of2", *others], "merged")
    with pytest.raises(BadlineError, match="is one of the shards"):
        merge(["1of2", "2of2"], "1of2", overwrite=True)
    assert not Path("merged").exists()

    project.do("generate", "stopped", shard="2/2", resume=True)
    assert len(merge(["1of2", "stopped"], "merged").entries) == 9
    next(Path().glob("?of2/audio/*.wav")).unlink()
    with pytest.raises(BadlineError, match="this clip is missing"):
        merge(["1of2", "2of2"], "damaged")
    assert not Path("damaged/manifest.jsonl").exists()


@pytest.mark.parametrize("shard", ["0/2", "3/2", "1/0", "2", "a/b", "1/99999"])
def test_a_shard_that_cannot_be_is_refused(project, shard):
    with pytest.raises(BadlineError, match=f'--shard: "{shard}" cannot be used. Write i/n'):
        project.do("generate", shard=shard)


def test_each_case_has_one_shard_and_they_are_of_like_size():
    held = [{n for n in range(2000) if Shard(number, 4).holds(f"case-{n}")} for number in range(1, 5)]
    assert sum(map(len, held)) == len(set().union(*held)) == 2000 and min(map(len, held)) > 440


@pytest.mark.slow
def test_a_generated_folder_is_played_after_a_move_and_without_the_recordings(project):
    direct = project.do("run", "direct")
    project.do("generate", "clips")
    for folder in ("direct", "clips"):
        assert str(Path.cwd()) not in Path(folder, "cases.jsonl").read_text()
    moved = shutil.move("clips", "../elsewhere")
    for recording in ("one.wav", "two.wav"):
        Path(recording).unlink()
    replayed = run(moved, "audio:bot.py:reply", "replayed")
    assert [(one.id, one.cause) for one in replayed.results] == [(one.id, one.cause) for one in direct.results]
    assert replayed.cases == direct.cases
