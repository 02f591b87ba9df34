"""`--dry-run` refuses what cannot exist, and takes what may."""

import pytest
from badline.harness import BadlineError
from badline.harness.cli import app

HTTP = "http://127.0.0.1:9/chat"


@pytest.fixture
def dry_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "suite.csv").write_text("text,intent\nmy balance,balance\n")
    (tmp_path / "bot.py").write_text("def reply(text):\n    open('called', 'w')\n")
    (tmp_path / "broken.py").write_text("import no_such_package\n")
    return lambda *flags, command="run": app([command, "suite.csv", *flags, "--dry-run"], standalone_mode=False)


@pytest.mark.parametrize("command", ["run", "evolve"])
@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--agent", "demo-bnak"], 'Did you mean "demo-bank"'),
        (["--agent", "missing.yaml"], "missing.yaml"),
        (["--agent", "bot.py"], "names a file but nothing in it"),
        (["--agent", "htp://127.0.0.1/chat"], "no kind of agent"),
        (["--agent", "nonsense"], "not a kind of agent"),
        (["--agent", HTTP, "--asr", "whisper:bse"], 'no Whisper model called "bse"'),
        (["--agent", HTTP, "--asr", "wisper"], "wisper"),
        (["--agent", HTTP, "--asr", "whisper:base@99"], "a window of 99 s"),
        (["--agent", "twilio+ws://127.0.0.1:9", "--asr", "whisper:bse"], "no Whisper model"),
    ],
)
def test_what_cannot_exist_is_refused(dry_run, command, flags, words):
    with pytest.raises(BadlineError, match=words):
        dry_run(*flags, command=command)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("agent", "words"),
    [("gone.py:reply", "no such file"), ("bot.py:rply", "rply"), ("broken.py:reply", "no_such_pack")],
)
def test_a_python_agent_must_load(dry_run, agent, words):
    with pytest.raises(BadlineError, match=words):
        dry_run("--agent", agent)


@pytest.mark.slow
def test_a_python_agent_is_not_called(dry_run, tmp_path, capsys):
    dry_run("--agent", "bot.py:reply", "--text-only")
    assert "1 call from 1 case" in capsys.readouterr().out
    assert not (tmp_path / "called").exists()


@pytest.mark.parametrize("flags", [[], ["--agent", HTTP, "--asr", "whisper:large-v3"], ["--asr", HTTP]])
def test_nothing_is_reached_or_downloaded(dry_run, flags, capsys):
    dry_run(*flags)
    assert "from 1 case" in capsys.readouterr().out
