"""Help and validation must not wait for a model runtime."""

import json
import subprocess
import sys

import pytest
import typer.main
from badline.harness.cli import app

pytestmark = pytest.mark.slow

RUNTIMES = ("ctranslate2", "onnxruntime", "piper", "tokenizers", "torch")

# It notes attempts, so it also sees a runtime that is not installed.
WATCHED = """
import json, sys

class Watcher:
    def find_spec(self, name, *_):
        if name in runtimes:
            print(f"{arguments} imports {name}", file=sys.__stderr__, flush=True)

runtimes, commands = json.loads(sys.argv[1])
arguments = "badline"
sys.meta_path.insert(0, Watcher())
from badline.harness.cli import app

for arguments in commands:
    assert not app(arguments, standalone_mode=False), arguments
"""


def assert_light(commands, folder, runtimes=RUNTIMES):
    arguments = [sys.executable, "-c", WATCHED, json.dumps([runtimes, commands])]
    finished = subprocess.run(arguments, cwd=folder, capture_output=True, text=True)
    assert (finished.returncode, finished.stderr) == (0, "")


def every_command(command, path=()):
    yield path
    for name, child in getattr(command, "commands", {}).items():
        yield from every_command(child, (*path, name))


def test_no_help_imports_one(tmp_path):
    commands = [[*path, "--help"] for path in every_command(typer.main.get_command(app))]
    assert ["spec", "compile", "--help"] in commands
    assert_light(commands, tmp_path, (*RUNTIMES, "numpy"))


def test_the_first_help_reads_no_declaration(tmp_path):
    assert_light([["--help"], ["--version"], ["spec", "--help"]], tmp_path, ["badline.harness.config"])


def test_no_dry_run_imports_one(tmp_path):
    conditions = ["--voice", "piper:en_US-john-medium", "--accent", "french", "--mumble", "0.5", "--room", "car"]
    agent = ["--agent", "demo-bank"]
    commands = [
        ["generate", "bundled:demo", *conditions],
        ["run", "bundled:conversations", *agent, *conditions, "--rewording", "1", "--device", "auto"],
        ["run", "bundled:demo", *agent, "--asr", "openai-whisper:base", "--device", "cuda"],
        ["evolve", "bundled:demo", *agent],
    ]
    assert_light([[*command, "--dry-run"] for command in commands], tmp_path)


def test_the_watcher_sees_an_import(tmp_path):
    with pytest.raises(AssertionError, match="imports tokenizers"):
        assert_light([["run", "bundled:demo", "--agent", "demo-bank", "--text-only", "--min-pass-rate", "0"]], tmp_path)
